"""Who competes, who wins, and whether that could still change."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from sheetkit.judging.galactic.best_case import best_case_of
from sheetkit.judging.gempacked.holdings import rank_holdings
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.records import Holding, SheetRecord
from sheetkit.scores import Verdict

# Two photos of one sheet may differ in a cell or two. Two games on photocopies share far fewer.
SAME_SHEET_OVERLAP = 0.9
# A class can share one photocopied sheet, so a note names only so many of the others.
NAMED_TWINS = 3


def rank(results: Sequence[Result]) -> Scoreboard:
    """Each game is ranked by itself, and the results keep their order."""
    are_cards = [isinstance(result.record, Holding) for result in results]
    cards = rank_holdings(list(compress(results, are_cards)))
    sheets = _rank_sheets([result for result in results if not isinstance(result.record, Holding)])
    ranked = {True: iter(cards.results), False: iter(sheets.results)}
    merged = tuple(next(ranked[is_cards]) for is_cards in are_cards)
    return Scoreboard(merged, provisional=cards.provisional or sheets.provisional)


def _rank_sheets(results: Sequence[Result]) -> Scoreboard:
    """All sheets share one ranking, whichever kit they come from, and tallies with them."""
    results, copies = _note_repeats(results)
    competing = {index for index, result in enumerate(results) if _competes(result) and index not in copies}
    totals = sorted(results[index].total or 0 for index in competing)
    ranked = tuple(
        replace(result, rank=1 + len(totals) - bisect_right(totals, result.total or 0))
        if index in competing
        else result
        for index, result in enumerate(results)
    )
    counted = [result for index, result in enumerate(ranked) if index not in copies]
    return Scoreboard(ranked, provisional=_is_provisional(counted, max(totals, default=0)))


def _competes(result: Result) -> bool:
    return result.record is not None and (result.verdict is not Verdict.ILLEGAL or result.record.accepted)


def _is_provisional(results: Sequence[Result], top: int) -> bool:
    for result in results:
        if result.record is None:
            continue
        if result.rank == 1:
            if result.doubts or (result.verdict is Verdict.UNPROVEN and not result.record.accepted):
                return True
        elif result.doubts and best_case_of(result) >= top:
            return True
    return False


def _note_repeats(results: Sequence[Result]) -> tuple[list[Result], set[int]]:
    """Notes on the sheets that were given more than once, and which of them are mere copies."""
    prints: defaultdict[object, list[int]] = defaultdict(list)
    for index, result in enumerate(results):
        if isinstance(result.record, SheetRecord):
            page = result.record.page
            prints[page.kit, page.number, frozenset(page.sheet.mine.cells.items())].append(index)
    noted, copies = list(results), set()
    for indexes in prints.values():
        if len(indexes) == 1:
            continue
        originals: defaultdict[object, list[Result]] = defaultdict(list)
        # Of two photos of one sheet, the one that was read without doubt stands for it.
        for index in sorted(indexes, key=lambda index: bool(results[index].doubts)):
            result = results[index]
            alike = originals[result.total, _competes(result)]
            if original := next((other for other in alike if _same_game(result, other)), None):
                copies.add(index)
                message = f"is also given as {original.id}. It is ranked once, under that name."
            else:
                alike.append(result)
                others = [results[other].id for other in indexes[: NAMED_TWINS + 1] if other != index]
                more = " and others" if len(indexes) > NAMED_TWINS + 1 else ""
                message = (
                    f"is also given as {', '.join(others[:NAMED_TWINS])}{more}. "
                    "Those that differ are each ranked, so leave out any that is an old reading."
                )
            note = Note("duplicate", f"Given twice: sheet {result.number} of kit {result.kit} {message}")
            noted[index] = replace(result, notes=(*result.notes, note))
    return noted, copies


def _same_game(one: Result, other: Result) -> bool:
    assert isinstance(one.record, SheetRecord) and isinstance(other.record, SheetRecord)
    if one.name and other.name and one.name != other.name:
        return False
    cells, other_cells = one.record.markings.marks.keys(), other.record.markings.marks.keys()
    return len(cells & other_cells) >= SAME_SHEET_OVERLAP * len(cells | other_cells)
