"""Shapes, dice and lists in a player's words."""

from collections import Counter
from collections.abc import Iterable

from sheetkit.galactic.board import cells_of
from sheetkit.galactic.cells import cell_names
from sheetkit.galactic.pieces import Piece, Roll, RollSheet, shapes_of
from sheetkit.galactic.referee.shapes import groups_of
from sheetkit.language import listed

# By drawing: the name of one, and of several.
_NAMES = {
    Piece.parse(drawing).shape: (one, several)
    for drawing, one, several in (
        ("#", "a single square", "single squares"),
        ("##", "a domino", "dominoes"),
        ("###", "a line of 3", "lines of 3"),
        ("##/#.", "a corner of 3", "corners of 3"),
        ("####", "a line of 4", "lines of 4"),
        ("##/##", "a 2x2 block", "2x2 blocks"),
        ("###/.#.", "a T", "Ts"),
        ("###/#..", "an L", "Ls"),
        (".##/##.", "an S", "S shapes"),
        ("#####", "a line of 5", "lines of 5"),
        ("####/#...", "a long L", "long Ls"),
        ("###/.#./.#.", "a tall T", "tall Ts"),
        ("##./.#./.##", "a tall Z", "tall Zs"),
        ("###/##.", "a P", "Ps"),
        ("###/#.#", "a U", "Us"),
        ("###/#../#..", "a V", "Vs"),
        ("#../##./.##", "a W", "Ws"),
        ("####/.#..", "a Y", "Ys"),
        ("###./..##", "an N", "Ns"),
        (".##/##./.#.", "an F", "Fs"),
        (".#./###/.#.", "a cross", "crosses"),
        ("###/###", "a 2x3 block", "2x3 blocks"),
    )
}
_NUMBERS = {2: "two", 3: "three", 4: "four"}


def names_of(cells: int) -> str:
    return cell_names(cells_of(cells))


def pieces_named(pieces: Iterable[Piece], joint: str = "and") -> str:
    names = []
    for shape, count in Counter(sorted(shapes_of(pieces), key=len, reverse=True)).items():
        odd = f"of {len(shape)} squares ({shape})"
        one, several = _NAMES.get(shape, (f"a shape {odd}", f"shapes {odd}"))
        names.append(one if count == 1 else f"{_NUMBERS.get(count, count)} {several}")
    return listed(names, joint)


def figure_named(cells: int) -> str:
    """What the cells look like, such as "an L" or "a domino and a single square"."""
    return pieces_named(Piece.covering(cells_of(group)) for group in groups_of(cells))


def dice_named(roll: Roll) -> str:
    return f"blue {roll.blue} and white {roll.white}"


def offer_named(roll_sheet: RollSheet, roll: Roll) -> str:
    names = dict.fromkeys(pieces_named(pattern, "with") for _, pattern in roll_sheet.offered(roll))
    return f"{dice_named(roll)} offer {listed(list(names), 'or')}"
