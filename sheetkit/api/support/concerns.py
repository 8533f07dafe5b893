"""What a game can hold against a layout that has been read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from sheetkit.galactic.cells import Cell


class Concern(NamedTuple):
    level: Literal["error", "warning", "note"]
    message: str
    # The parts of the layout that it is about, the likeliest first.
    parts: Sequence[str]
    cells: tuple[Cell, ...] = ()


def missing_letters(texts: Mapping[str, Sequence[str]]) -> Iterator[Concern]:
    """From the texts that are printed, by their keys."""
    from sheetkit.printing.drawing.fonts import Fonts

    return (
        Concern("warning", f"{cause} Spell it another way, or print with a font that has it.", [key])
        for key in texts
        for cause in Fonts().shortfalls(texts[key])
    )
