"""Who was given which sheet, who competes, who wins, and whether that could still change."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.rules.mines import PEARL_CHOICES, Cell, Element
from sheetkit.galactic.rules.pieces import FACES
from sheetkit.galactic.rules.scoring import best_total
from sheetkit.galactic.rules.sheets import MAX_FUEL_CIRCLES, Mark, haul_of
from sheetkit.messages import Mention, Message, WayOut, counted, joined, kit_name, listed
from sheetkit.scoreboard import Record, Result, Scoreboard, ranks_by
from sheetkit.scores import Note, Verdict

# Whether two records are of one game on one sheet. Photocopies share a code, so the marks decide.

# A new photo of a sheet has nearly all the marks of the old. Two games on one mine share about 55 %.
_LEAST_OVERLAP = 0.85
# On a sheet that sheetkit did not print, a whole table plays one mine with the same dice.
_LEAST_SHARED_OVERLAP = 0.95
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
    if earlier.page.places or later.page.places:
        # The same cells, and nearly all with the same marks.
        one, other = earlier.markings.marks, later.markings.marks
        if len(one.keys() & other.keys()) < _LEAST_SHARED_OVERLAP * max(len(one), len(other)):
            return False
        if len(one.items() & other.items()) < _LEAST_OVERLAP * len(one):
            return False
    if len(_digs(earlier) & _digs(later)) < _LEAST_OVERLAP * len(earlier.markings.marks):
        return False
    # A wiped sheet is played again, and good players then dig much the same cells.
    return not any(_mostly_differ(part(earlier), part(later)) for part in (_dice, _round_numbers))


def _mostly_differ(one: Mapping[Hashable, object], other: Mapping[Hashable, object]) -> bool:
    shared = one.keys() & other.keys()
    differing = sum(one[key] != other[key] for key in shared)
    return len(shared) >= _ENOUGH_TO_COMPARE and 2 * differing > len(shared)


def _dice(record: SheetRecord) -> dict[Hashable, object]:
    """In either order, as a correction may swap blue and white."""
    return {index: sorted(roll) for index, roll in enumerate(record.markings.rolls) if roll}


def _round_numbers(record: SheetRecord) -> dict[Hashable, object]:
    return {cell: mark for cell, mark in record.markings.marks.items() if mark.round}


def _digs(record: SheetRecord) -> set[tuple[Cell, bool]]:
    return {(cell, mark is Mark.EXPLOSION) for cell, mark in record.markings.marks.items()}


# Doubts about these can change a verdict, and never a score.
_VERDICT_ONLY = {Group.ROLL, Group.ROLLS, Group.ROLL_SHEET}


def best_case_of(result: Result) -> float:
    """Never too low. Infinite for a doubt about the sheet as a whole."""
    doubted = {fields.parse(doubt.field) for doubt in result.doubts}
    kinds = {name.group for name in doubted} - _VERDICT_ONLY
    if not kinds or not isinstance(result.record, SheetRecord):
        return result.total or 0
    sheet, markings = result.record.page.sheet, result.record.markings
    cells = {name.cell for name in doubted if name.cell}
    if Group.MARKS in kinds:
        return math.inf

    sure = {cell: mark for cell, mark in markings.marks.items() if cell not in cells}
    least = replace(markings, marks=sure)
    most = replace(markings, marks=sure | dict.fromkeys(cells, Mark.DUG))
    if kinds & {Group.URANIUM_USED, Group.TRACK}:
        least, most = replace(least, uranium_used=MAX_FUEL_CIRCLES), replace(most, uranium_used=0)
    doubted_numbers = sum(name.group is Group.GETTERITE for name in doubted)
    unused_numbers = [number for number in FACES if number not in markings.getterite]
    numbers = tuple(dict.fromkeys((*markings.getterite, *unused_numbers[:doubted_numbers])))
    is_open = markings.gold_purchase is None or Group.GOLD_PURCHASE in kinds
    purchases = (None, *sheet.gold_shop) if is_open else (markings.gold_purchase,)
    choices = (None, *PEARL_CHOICES) if Group.PEARL_CHOICE in kinds else (markings.pearl_choice,)

    def total(purchase: Element | None, choice: Element | None) -> int:
        low, high = (
            haul_of(sheet, replace(each, gold_purchase=purchase, pearl_choice=choice))
            for each in (least, most)
        )
        return best_total(
            replace(low, getterite=tuple(set(low.getterite))[doubted_numbers:]),
            replace(high, getterite=numbers[: high[Element.GETTERITE]]),
        )

    return max(total(purchase, choice) for purchase in purchases for choice in choices)


# A class can share one photocopied sheet, so a note names only so many of the others.
NAMED_TWINS = 3


def rank_sheets(given: Sequence[Result]) -> Scoreboard:
    """All sheets share one ranking, whichever kit they come from, and tallies with them."""
    results, copies = _note_repeats(given)
    competing = {index for index, result in enumerate(results) if _competes(result) and index not in copies}
    totals = [results[index].total or 0 for index in competing]
    ranks = dict(zip(competing, ranks_by(totals), strict=True))
    top, has_rivals = max(totals, default=0), len(results) - len(copies) > 1
    for index, result in enumerate(results):
        if index not in copies:
            result = replace(result, rank=ranks.get(index))
            results[index] = replace(result, could_change_winner=_is_open(result, top, has_rivals))
    return Scoreboard(tuple(results))


def _competes(result: Result) -> bool:
    if result.record is None or result.waits:
        return False
    return result.verdict is not Verdict.ILLEGAL or result.record.accepted


def _is_open(result: Result, top: int, has_rivals: bool) -> bool:
    assert result.record
    if result.rank != 1:
        return bool(result.doubts) and best_case_of(result) >= top
    unproven = result.verdict is Verdict.UNPROVEN and not result.record.accepted
    return bool(result.doubts) or (unproven and has_rivals)


def _note_repeats(results: Sequence[Result]) -> tuple[list[Result], set[int]]:
    """Notes on the sheets that were given more than once, and which of them are mere copies."""
    prints: defaultdict[object, list[int]] = defaultdict(list)
    for index, result in enumerate(results):
        if isinstance(result.record, SheetRecord):
            prints[print_of(result.record)].append(index)
    noted, copies = list(results), set()
    for indexes in prints.values():
        if len(indexes) == 1:
            continue
        originals: defaultdict[object, list[Result]] = defaultdict(list)
        # Of two photos of one sheet, the one with a name stands for it, and else the one without a doubt.
        for index in sorted(indexes, key=lambda at: (not results[at].name, bool(results[at].doubts))):
            result = results[index]
            alike = originals[result.total, _competes(result)]
            if original := next((other for other in alike if _are_copies(result.record, other.record)), None):
                copies.add(index)
                message = Message(Mention(original.id), ". It is ranked once, under that name.")
            else:
                alike.append(result)
                if result.number is None:
                    continue
                others = [Mention(results[at].id) for at in indexes[: NAMED_TWINS + 1] if at != index]
                more = " and others" if len(indexes) > NAMED_TWINS + 1 else ""
                ranked = f"{more}. Those that differ are each ranked"
                message = Message(joined(", ", others[:NAMED_TWINS]), ranked, WayOut.DROP_OLD_READING, ".")
            which = "this sheet" if result.number is None else f"sheet {result.number} of kit {result.kit}"
            twice = f"Given twice: {which} is also given as "
            note = Note("duplicate", Message(twice, message))
            noted[index] = replace(result, notes=(*result.notes, note))
    return noted, copies


def _are_copies(one: Record | None, other: Record | None) -> bool:
    return is_shown_again(one, other) and is_shown_again(other, one)


# By kit and number.
Seat = tuple[int, int]


class Seating:
    def __init__(self, seats: Iterable[tuple[Seat, str | None]] = ()) -> None:
        self.names: dict[Seat, str | None] = {}
        for seat, name in seats:
            # A spoiled sheet may be printed again without its name.
            self.names[seat] = name or self.names.get(seat)

    def named(self, record: Record) -> Record:
        """A name that a person gave stays."""
        if record.name or not isinstance(record, SheetRecord):
            return record
        return replace(record, name=self.names.get(seat_of(record.page)))

    def notes_on(self, records: Sequence[Record | None]) -> Iterator[Note]:
        seen = [
            seat_of(each.page) for each in records if isinstance(each, SheetRecord) and not each.page.places
        ]
        printed, played = ({kit for kit, _ in seats} for seats in (self.names, seen))
        for kit in sorted(played - printed) if self.names else ():
            sheets = counted(sum(other == kit for other, _ in seen), "sheet is", "sheets are")
            given = listed(sorted(map(kit_name, printed)), "or")
            advice = "Give that kit's PDF too, to have their names."
            yield Note("other_kit", f"{sheets} of kit {kit_name(kit)}, not of {given}. {advice}")
        if missing := self.missing(seen):
            yield Note("missing", f"Missing: {listed(missing)}.")

    def missing(self, seen: Sequence[Seat]) -> list[str]:
        """Of the kits that were played. Beside named sheets, those with no name are spares."""
        played, present = {kit for kit, _ in seen}, set(seen)
        with_names = {kit for (kit, _), name in self.names.items() if name}
        return [
            f"{name} (sheet {number})" if name else f"sheet {number}"
            for (kit, number), name in self.names.items()
            if kit in played and (kit, number) not in present and (name or kit not in with_names)
        ]


def seat_of(page: DigPage) -> Seat:
    return page.kit, page.number
