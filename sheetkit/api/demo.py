"""The whole path with no printer, pen or camera: print a kit, play a game, and scan a photo of it."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from sheetkit.api.kits import load_printable, print_kit
from sheetkit.api.scans import scan
from sheetkit.documents.output import atomic_write, fresh_path, without_twin
from sheetkit.drawing.orders import Kit
from sheetkit.galactic import GAME
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.play import Game
from sheetkit.scoreboard import Scoreboard
from sheetkit.scores import Score

SEED = "demo"
# Composited by `python -m testkit.demo_photo`, so that users need not install a simulated pen and camera.
PHOTO = Path(__file__).with_name("demo-photo.jpg")


@dataclass(frozen=True)
class Demo:
    kit: Kit
    photo: Path
    played: Score
    board: Scoreboard

    @property
    def agrees(self) -> bool:
        """Whether the scan gave every line of the score that was played."""
        return [result.score and result.score.points for result in self.board.results] == [self.played.points]


def demo_game() -> tuple[DigPage, Game]:
    design = load_printable(GAME).source
    assert isinstance(design, Design)
    page, random = next(deal(design, SEED, matching=False)), Random(SEED)
    return page, Player().play(page.sheet, roll_dice(random), random)


def run_demo(folder: Path) -> Demo:
    pdf, jpeg = folder / "demo-kit.pdf", folder / PHOTO.name
    kit = print_kit(GAME, fresh_path(pdf), seed=SEED)
    kit = replace(kit, path=without_twin(kit.path, pdf))
    with atomic_write(photo := fresh_path(jpeg)) as file:
        file.write(PHOTO.read_bytes())
    photo = without_twin(photo, jpeg)
    return Demo(kit, photo, demo_game()[1].score(), scan(photo, output=folder))
