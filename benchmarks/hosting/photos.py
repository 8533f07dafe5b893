"""12 MP photos of one table's sheets: each player has a mine of their own, and all share the dice."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from sheetkit.galactic.art.document import DigPrint
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Markings
from sheetkit.games import load_layout
from testkit import composites
from testkit.synthetic.photo import Desk, photo_of_game

_SEED = "one table"


def table_photos(count: int, data: Path | None, folder: Path, jobs: int) -> list[Path]:
    """Composited from `data`, or without it from strokes drawn in code. Those in `folder` are used again."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(partial(_photo, data, folder), range(count)))


def _photo(data: Path | None, folder: Path, number: int) -> Path:
    path = folder / f"{'composited' if data else 'drawn'}-{number}.jpg"
    if not path.exists():
        path.write_bytes(_composited(data, number) if data else _drawn(number))
    return path


def _play(page: DigPage, random: Random) -> Game:
    return Player(tries=4).play(page.sheet, roll_dice(Random(_SEED)), random)


def _composited(data: Path, number: int) -> bytes:
    def author(desk: Desk, page: DigPage, game: Game, random: Random) -> Markings:
        return composites.honestly(desk, page, _play(page, random), random)

    return composites.composite(data, composites.everyday, author, _SEED, number)[0]


def _drawn(number: int) -> bytes:
    layout = load_layout("galactic")
    assert isinstance(layout.source, Design)
    page = next(deal(layout.source, f"{_SEED} {number}", matching=False))
    return photo_of_game(DigPrint(page, layout.name), _play(page, Random(number)), number)
