"""Whether two records are of one piece of paper. Photocopies share a code, so the marks decide."""

from collections.abc import Hashable

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Mark
from sheetkit.records import Record, SheetRecord

# A new photo of a sheet has nearly all the marks of the old. Two games on one mine share about 55 %.
_LEAST_OVERLAP = 0.85


def print_of(record: SheetRecord) -> Hashable:
    return record.page.kit, record.page.number, frozenset(record.page.sheet.mine.cells.items())


def is_shown_again(earlier: Record | None, later: Record | None) -> bool:
    """The later one may have more marks, as the game may have gone on."""
    if not isinstance(earlier, SheetRecord) or not isinstance(later, SheetRecord):
        return False
    if print_of(earlier) != print_of(later) or (earlier.name and later.name and earlier.name != later.name):
        return False
    return len(_digs(earlier) & _digs(later)) >= _LEAST_OVERLAP * len(earlier.markings.marks)


def _digs(record: SheetRecord) -> set[tuple[Cell, bool]]:
    return {(cell, mark is Mark.EXPLOSION) for cell, mark in record.markings.marks.items()}
