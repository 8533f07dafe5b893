"""The whole path with no printer, pen or camera: print a kit, play a game, photograph it, scan it."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from sheetkit.api.kits import load_printable, print_kit
from sheetkit.api.scans import scan
from sheetkit.documents.output import atomic_write, fresh_path, without_twin
from sheetkit.drawing.orders import Kit
from sheetkit.galactic import GAME
from sheetkit.galactic.art.document import DigPrint
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.prints import deal
from sheetkit.scoreboard import Scoreboard
from sheetkit.scores import Score
from sheetkit.synthetic.photo import photo_of_game

SEED = "demo"
_PHOTO_SEED = 1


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


def run_demo(folder: Path) -> Demo:
    layout = load_printable(GAME)
    pdf, jpeg = folder / "demo-kit.pdf", folder / "demo-photo.jpg"
    kit = print_kit(layout, fresh_path(pdf), seed=SEED)
    kit = replace(kit, path=without_twin(kit.path, pdf))

    assert isinstance(layout.source, Design)
    page = next(deal(layout.source, SEED, matching=False))
    random = Random(SEED)
    game = Player().play(page.sheet, roll_dice(random), random)
    with atomic_write(photo := fresh_path(jpeg)) as file:
        file.write(photo_of_game(DigPrint(page, layout.name), game, _PHOTO_SEED))
    photo = without_twin(photo, jpeg)
    return Demo(kit, photo, game.score(), scan(photo, output=folder))
