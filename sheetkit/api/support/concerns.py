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
    from sheetkit.printing.drawing.fonts import font_warnings

    return (Concern("warning", message, [key]) for key in texts for message in font_warnings(texts[key]))
