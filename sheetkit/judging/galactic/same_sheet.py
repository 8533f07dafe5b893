"""Whether two records are of one game on one sheet. Photocopies share a code, so the marks decide."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Mark
from sheetkit.records import Record, SheetRecord

# A new photo of a sheet has nearly all the marks of the old. Two games on one mine share about 55 %.
_LEAST_OVERLAP = 0.85
# Fewer dice or round numbers than this may all be misread.
_ENOUGH_TO_COMPARE = 3
# A mine is looked up in this many parts.
_PARTS = 7
# A part that more games than this share tells nothing.
_GAMES_FOR_A_KEY = 32
_GAMES_TO_COMPARE = 4


class GameIndex:
    """Finds a game that is given again. The work for each game does not grow with their number."""

    def __init__(self) -> None:
        self._sheets: dict[str, dict[Hashable, list[SheetRecord]]] = {}
        self._games: defaultdict[Hashable, deque[str]] = defaultdict(lambda: deque(maxlen=_GAMES_FOR_A_KEY))

    def add(self, id: str, records: Sequence[SheetRecord]) -> str | None:
        """Gives the earlier game that has most of these sheets. If none has, this one is remembered."""
        records = [record for record in records if record.markings.marks]
        keys = list(dict.fromkeys(key for record in records for key in _keys_of(record)))
        shared = Counter(game for key in keys for game in self._games[key])
        for game, _ in shared.most_common(_GAMES_TO_COMPARE):
            earlier = self._sheets[game]
            again = sum(
                any(is_shown_again(old, new) for old in earlier.get(print_of(new), ())) for new in records
            )
            if 2 * again > len(records):
                return game
        self._sheets[id] = {}
        for record in records:
            self._sheets[id].setdefault(print_of(record), []).append(record)
        for key in keys:
            self._games[key].append(id)
        return None


def _keys_of(record: SheetRecord) -> Iterator[Hashable]:
    """Two readings of one sheet share some of these, as a few misread cells cannot spoil every part."""
    marks, printed = record.markings.marks, hash(print_of(record))
    labels = tuple(marks.get(cell) for cell in sorted(record.page.sheet.mine.cells))
    yield printed, record.markings.rolls
    for values in (labels, tuple(map(bool, labels))):
        yield printed, values
        yield from ((printed, part, values[part::_PARTS]) for part in range(_PARTS))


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
