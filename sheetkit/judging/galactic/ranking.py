"""Who competes, who wins, and whether that could still change."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sheetkit.judging.galactic.best_case import best_case_of
from sheetkit.judging.galactic.same_sheet import is_shown_again, print_of
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.messages import Mention, Message, WayOut, joined
from sheetkit.records import Record, SheetRecord
from sheetkit.scores import Verdict

# A class can share one photocopied sheet, so a note names only so many of the others.
NAMED_TWINS = 3


def rank_sheets(given: Sequence[Result]) -> Scoreboard:
    """All sheets share one ranking, whichever kit they come from, and tallies with them."""
    results, copies = _note_repeats(given)
    competing = {index for index, result in enumerate(results) if _competes(result) and index not in copies}
    totals = sorted(results[index].total or 0 for index in competing)
    top, has_rivals = max(totals, default=0), len(results) - len(copies) > 1
    for index, result in enumerate(results):
        if index in competing:
            result = replace(result, rank=1 + len(totals) - bisect_right(totals, result.total or 0))
        if index not in copies:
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
        for index in sorted(
            indexes, key=lambda index: (not results[index].name, bool(results[index].doubts))
        ):
            result = results[index]
            alike = originals[result.total, _competes(result)]
            if original := next((other for other in alike if _are_copies(result.record, other.record)), None):
                copies.add(index)
                message = Message(Mention(original.id), ". It is ranked once, under that name.")
            else:
                alike.append(result)
                others = [
                    Mention(results[other].id) for other in indexes[: NAMED_TWINS + 1] if other != index
                ]
                more = " and others" if len(indexes) > NAMED_TWINS + 1 else ""
                message = Message(
                    joined(", ", others[:NAMED_TWINS]),
                    f"{more}. Those that differ are each ranked",
                    WayOut.DROP_OLD_READING,
                    ".",
                )
            twice = f"Given twice: sheet {result.number} of kit {result.kit} is also given as "
            note = Note("duplicate", Message(twice, message))
            noted[index] = replace(result, notes=(*result.notes, note))
    return noted, copies


def _are_copies(one: Record | None, other: Record | None) -> bool:
    return is_shown_again(one, other) and is_shown_again(other, one)
