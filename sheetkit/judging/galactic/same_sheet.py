"""Whether two records are of one game on one sheet. Photocopies share a code, so the marks decide."""

from collections.abc import Hashable, Mapping

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Mark
from sheetkit.records import Record, SheetRecord

# A new photo of a sheet has nearly all the marks of the old. Two games on one mine share about 55 %.
_LEAST_OVERLAP = 0.85
# Fewer dice or round numbers than this may all be misread.
_ENOUGH_TO_COMPARE = 3


def print_of(record: SheetRecord) -> Hashable:
    return record.page.kit, record.page.number, frozenset(record.page.sheet.mine.cells.items())


def is_shown_again(earlier: Record | None, later: Record | None) -> bool:
    """The later one may have more marks, as the game may have gone on."""
    if not isinstance(earlier, SheetRecord) or not isinstance(later, SheetRecord):
        return False
    if print_of(earlier) != print_of(later) or (earlier.name and later.name and earlier.name != later.name):
        return False
    if len(_digs(earlier) & _digs(later)) < _LEAST_OVERLAP * len(earlier.markings.marks):
        return False
    # A wiped sheet is played again, and good players then dig much the same cells.
    return not any(_mostly_differ(part(earlier), part(later)) for part in (_dice, _round_numbers))


def _mostly_differ(one: Mapping[Hashable, object], other: Mapping[Hashable, object]) -> bool:
    shared = one.keys() & other.keys()
    return len(shared) >= _ENOUGH_TO_COMPARE and 2 * sum(one[key] != other[key] for key in shared) > len(
        shared
    )


def _dice(record: SheetRecord) -> dict[Hashable, object]:
    """In either order, as a correction may swap blue and white."""
    return {index: sorted(roll) for index, roll in enumerate(record.markings.rolls) if roll}


def _round_numbers(record: SheetRecord) -> dict[Hashable, object]:
    return {cell: mark for cell, mark in record.markings.marks.items() if mark.round}


def _digs(record: SheetRecord) -> set[tuple[Cell, bool]]:
    return {(cell, mark is Mark.EXPLOSION) for cell, mark in record.markings.marks.items()}
