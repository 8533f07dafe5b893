"""Random layouts that use every key, as YAML, and the whole way from one to a scanned score."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import pypdfium2
import yaml

import sheetkit
from sheetkit.api.layouts import check_text
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.formats.code import from_text
from sheetkit.galactic.rules.mines import FUELS, METALS, Cell, Element, column_name
from sheetkit.galactic.rules.play import Game
from tests.galactic.reader.small_photos import PX_PER_MM, desk_with, photo_of

ELEMENTS = [element.value for element in Element]
PIECES = ["#", "##", "###", "##/#.", "####", "##/##", "###/.#.", ".##/##.", "#####", "###/#.#", ".#./###/.#."]


def random_layout(seed: int) -> str:
    """The first draw that passes `check`. Every fourth seed has a mine of 14 x 14."""
    random = Random(seed)
    for _ in range(100):
        text = yaml.safe_dump(drawn_keys(random, largest=seed % 4 == 0), allow_unicode=True)
        if check_text(text).layout:
            return text
    raise AssertionError(f"no draw of seed {seed} passes")


def drawn_keys(random: Random, largest: bool = False) -> dict:
    """Well formed, though the counts and depths may not fit the mine."""
    columns, rows = (14, 14) if largest else (random.randint(3, 13), random.randint(3, 13))
    signs = _signs(random, columns, rows)
    diggable = [cell for cell, sign in signs.items() if sign != "##"]
    boulders = [cell for cell in signs if cell not in diggable]
    sizes = {fuel.value: random.randint(0, 8) for fuel in FUELS} | {"getterite": random.randint(6, 9)}

    def some(choices, most):
        return random.sample(list(choices), random.randint(0, min(most, len(choices))))

    def bonuses(names):
        return {name: some(ELEMENTS, 2) for name in some(names, 4)} | {"others": random.randint(0, 2)}

    def pattern():
        return " + ".join(random.choices(PIECES, k=random.choice([1, 1, 1, 2, 3])))

    def face():
        pool = {"pool": [pattern() for _ in range(3)], "options": random.randint(1, 2)}
        return random.choice([pattern(), f"{pattern()} or {pattern()}", pool])

    def deposit():
        top = random.randint(1, 3)
        parts = {"count": random.randint(0, 9), "vein": random.randint(1, 4), "depth": f"{top}-{top + 3}"}
        return dict(some(parts.items(), 3))

    picture = [
        " ".join(signs.get(Cell(row, column), "--") for column in range(columns)) for row in range(rows)
    ]
    sides = ["north", "east", "south", "west", "edge", "holes", *map(str, some(diggable, 3))]
    digs = {metal.value: {7: pattern()} for metal in some(METALS, 3)}
    digs["lithium"] = {circle: pattern() for circle in some(range(1, sizes["lithium"] + 1), 3)}
    digs["explodium"] = {1: pattern()} if sizes["explodium"] else "none"
    return {
        "game": "galactic",
        "seed": "1:30",
        "author": "Zoë & <Co>",
        "language": ("en", "de", "fr", "es")[columns % 4],
        "extends": random.choice(["galactic", "ring", "shaft"]),
        "name": random.choice(["Żółta Skała", "Ωμέγα", "<b>x</b>", "007"]),
        "description": "Dig deep. " * random.randint(1, 19),
        "colours": {part: f"#{random.getrandbits(24):06x}" for part in ("sky", "rock", "accent")},
        "mine": "\n".join(picture) + "\n",
        "open": random.sample(sides, random.randint(1, 3)),
        "boulders": random.randint(0, len(signs) // 30),
        "elements": {element: deposit() for element in some(ELEMENTS, 5)},
        "bonuses": {
            "row": bonuses(sorted({cell.row + 1 for cell in diggable})),
            "column": bonuses(sorted({column_name(cell.column) for cell in diggable})),
            "boulder": bonuses([str(cell) for cell in boulders]),
        },
        "rounds": 9 - rows % 3,
        "scoring": {"diamond": {"points": [1, 2, 3, 5, 8, 13, -21], "times": ("none", "lines")[columns % 2]}},
        "names": {"gold": "Coin", "boulder": ["Reef", "Reefs"]},
        "capacity": sizes,
        "bonus_digs": digs,
        "gold_shop": some([element for element in ELEMENTS if element != "gold"], 6),
        "roll_sheet": {die: {number: face() for number in some(range(1, 7), 6)} for die in ("blue", "white")},
    }


def _signs(random: Random, columns: int, rows: int) -> dict[Cell, str]:
    cells = {Cell(row, column) for row in range(rows) for column in range(columns)}
    # Bites out of the edge make bays and islands, and those inside make holes.
    for _ in range(random.randint(1, 2 + len(cells) // 30)):
        top, left = random.randrange(rows), random.randrange(columns)
        height, width = random.randint(1, 1 + rows // 3), random.randint(1, 1 + columns // 3)
        cells -= {Cell(top + down, left + right) for down in range(height) for right in range(width)}
    pins = ["..", "##", "##", *(element.symbol for element in random.sample(list(Element), 4))]
    return {cell: random.choice(pins) if random.random() < 0.1 else "??" for cell in sorted(cells)}


@dataclass(frozen=True)
class Trip:
    code: str
    game: Game
    result: sheetkit.Result


def round_trip(seed: int, folder: Path) -> Trip:
    """Prints a layout, deletes its file, plays on the PDF's page, and scans a photo of that."""
    random = Random(seed)
    layout, pdf, photo = folder / "layout.yaml", folder / "kit.pdf", folder / "photo.jpg"
    layout.write_text(random_layout(seed), encoding="utf-8")
    paper, ink = random.choice(["a4", "letter"]), random.choice(["colour", "colour", "low", "grey"])
    sheetkit.print_kit(layout, pdf, players=1, seed=seed, only="dig", paper=paper, ink=ink)
    layout.unlink()
    (printed,) = sheetkit.inspect(pdf)
    page = from_text(printed.code)
    game = Player(tries=2).play(page.sheet, roll_dice(random)[: page.sheet.rounds], random)

    desk = desk_with(page, pen=random.choice(["gel", "ballpoint"]), seed=seed, sloppiness=0.04)
    document = pypdfium2.PdfDocument(pdf.read_bytes())
    picture = document[0].render(scale=PX_PER_MM * 25.4 / 72 * (1 - 1e-6), rev_byteorder=True).to_numpy()
    desk.paper = np.array(picture[:, :, :3])
    document.close()
    desk.play(game)
    photo.write_bytes(photo_of(desk.finished(), size=(2400, 1800), rotation_degrees=random.uniform(-8, 8)))
    (result,) = sheetkit.scan(photo, effort=0.05).results
    return Trip(printed.code, game, result)
