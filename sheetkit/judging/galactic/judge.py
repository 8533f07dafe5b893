"""A sheet or a tally to a result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from sheetkit.galactic.elements import Element
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.markings import Markings
from sheetkit.galactic.pieces import ROUNDS, RollSheet
from sheetkit.galactic.referee import Fault, Rule, rule_on
from sheetkit.galactic.scoring import score_of
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.galactic.bookkeeping import (
    missing_choices,
    overspent_uranium,
    purchase_candidates,
    track_mismatches,
    with_purchase,
)
from sheetkit.judging.galactic.cached_referee import CachedReferee
from sheetkit.judging.galactic.dice import Dice
from sheetkit.judging.galactic.set_ups import SetUp
from sheetkit.judging.galactic.settling import Settled, first_reading, settle
from sheetkit.judging.galactic.setup_check import CheckedGame, check_setups
from sheetkit.judging.remarks import Doubt, Finding, Note
from sheetkit.judging.results import Result
from sheetkit.judging.submissions import Case, Submission
from sheetkit.messages import Message, WayOut
from sheetkit.paper import fields
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.reading import Reading
from sheetkit.records import SheetRecord, Tally
from sheetkit.scores import Verdict

if TYPE_CHECKING:
    from sheetkit.reading.detections import SheetSeen

_FAULT_FIELDS = {
    Rule.URANIUM_OVERSPENT: "uranium_used",
    Rule.URANIUM_NOT_HELD: "uranium_used",
    Rule.GETTERITE_NUMBER: "getterite",
    Rule.GOLD_PURCHASE: "gold_purchase",
    Rule.PEARL_CHOICE: "pearl_choice",
}


def submission_of_sheet(file: str, seen: "SheetSeen") -> Submission:
    return Submission(file, SheetRecord(seen.reading.page, first_reading(seen.reading)), reading=seen.reading)


def judge_record(case: Case) -> Result:
    result, record = case.submission.unjudged(), case.submission.record
    if isinstance(record, Tally):
        return _judge_tally(result, record)
    assert isinstance(record, SheetRecord)
    return _judge_sheet(result, record, case.submission.reading, case.set_up)


def _judge_sheet(result: Result, record: SheetRecord, reading: Reading | None, set_up: SetUp) -> Result:
    sheet = record.page.sheet
    referee = CachedReferee(sheet, effort=set_up.effort)
    settled = _settled(reading, set_up, referee) if reading else Settled(record.markings)
    markings, dice = settled.markings, set_up.dice.with_log(settled.markings.rolls)
    result = replace(result, record=replace(record, markings=markings))
    doubts, notes = [*result.doubts, *settled.doubts], [*result.notes, *settled.notes]
    if settled.too_uncertain:
        return _judge_uncertain(replace(result, doubts=tuple(doubts), notes=tuple(notes)), sheet, markings)

    candidates = purchase_candidates(sheet, markings)
    if len(candidates) == 1:
        markings = replace(markings, gold_purchase=candidates[0])
        notes.append(_purchase_note(candidates[0]))
    open_purchases = tuple(dict.fromkeys(candidates)) if len(candidates) > 1 else ()
    if open_purchases:
        doubts.append(_purchase_doubt(open_purchases))

    haul = haul_of(sheet, markings)
    checked = check_setups(
        list(_versions(sheet, markings, set_up.roll_sheets, open_purchases)), dice, referee, set_up.confirmed
    )
    ruling = checked.ruling
    return replace(
        result,
        score=score_of(haul),
        verdict=ruling.verdict,
        findings=(
            *map(_finding, ruling.faults),
            *track_mismatches(sheet, markings, excused=open_purchases),
            *missing_choices(haul),
        ),
        doubts=(*doubts, *checked.doubts),
        notes=(*notes, *_game_notes(sheet, checked, dice)),
        replay=ruling.replay,
        replay_rolls=ruling.rolls if ruling.replay else (),
    )


def _judge_uncertain(result: Result, sheet: Sheet, markings: Markings) -> Result:
    """Only a boulder that is clearly dug is wrong whatever the rest of the mine holds."""
    doubted = {doubt.field for doubt in result.doubts}
    findings = tuple(
        _finding(fault)
        for fault in rule_on(sheet, markings, effort=0, explained=False).faults
        if fault.rule is Rule.BOULDER_DUG and doubted.isdisjoint(map(fields.cell, fault.cells))
    )
    score = score_of(haul_of(sheet, with_purchase(sheet, markings)))
    return replace(
        result, score=score, verdict=Verdict.ILLEGAL if findings else Verdict.UNPROVEN, findings=findings
    )


def _settled(reading: Reading, set_up: SetUp, referee: CachedReferee) -> Settled:
    """Under the first set-up that bears the sheet out. Borrowed dice may help to read it, and no more."""
    attempts = []
    for roll_sheet in set_up.roll_sheets:
        sheet = replace(referee.sheet, roll_sheet=roll_sheet)
        for borrowing in (True, False) if set_up.dice.borrowed else (False,):
            attempt = replace(
                referee, sheet=sheet, rolls=set_up.dice.rolls if borrowing else set_up.dice.table
            )
            settled = settle(reading, attempt)
            if not attempt.objects(with_purchase(sheet, settled.markings)):
                return settled
            if not borrowing:
                attempts.append(settled)
    return attempts[0]


def _judge_tally(result: Result, tally: Tally) -> Result:
    note = Note("tally", "A tally is scored from its counts. With no marks, its digs cannot be checked.")
    return replace(
        result,
        score=score_of(tally.haul),
        verdict=Verdict.UNPROVEN,
        findings=(*overspent_uranium(tally.haul), *missing_choices(tally.haul)),
        notes=(*result.notes, note),
    )


def _versions(
    sheet: Sheet, markings: Markings, roll_sheets: Sequence[RollSheet], purchases: Sequence[Element]
) -> Iterator[tuple[Sheet, Markings]]:
    """Each version of the game that the referee should check."""
    for roll_sheet in roll_sheets:
        for purchase in (markings.gold_purchase, *purchases):
            yield replace(sheet, roll_sheet=roll_sheet), replace(markings, gold_purchase=purchase)


def _finding(fault: Fault) -> Finding:
    cells = tuple(map(str, sorted(fault.cells)))
    return Finding(str(fault.rule), fault.message, cells, fault.round, _FAULT_FIELDS.get(fault.rule))


def _purchase_note(element: Element) -> Note:
    extra = "number" if element is Element.GETTERITE else "circle"
    return Note(
        "purchase_inferred",
        f"The Gold shop has no mark, so the one extra {element.label} {extra} is taken as the purchase.",
    )


def _purchase_doubt(elements: Sequence[Element]) -> Doubt:
    return Doubt(
        "gold_purchase",
        "",
        tuple(map(str, elements)),
        Message(
            "The Gold shop has no mark, and more than one extra circle could be the purchase "
            f"({' or '.join(element.label for element in elements)}). None is scored.",
            WayOut.NAME_PURCHASE,
        ),
    )


def _game_notes(printed: Sheet, checked: CheckedGame, dice: Dice) -> Iterator[Note]:
    ruling, markings = checked.ruling, checked.markings
    if not markings.marks:
        yield Note("blank", "The mine is blank: no cell is marked.")
        return
    if checked.sheet.roll_sheet != printed.roll_sheet:
        used, paired = roll_sheet_name(checked.sheet.roll_sheet), roll_sheet_name(printed.roll_sheet)
        yield Note("roll_sheet_replaced", f"Judged by Roll Sheet {used}, in place of the printed {paired}.")
    yield from dice.notes
    yield from checked.notes
    legal = ruling.verdict is Verdict.LEGAL
    played = range(1, (ruling.rounds_played if legal else ROUNDS) + 1)
    known = {number for number, roll in enumerate(markings.rolls, 1) if roll}
    if unknown := [number for number in played if number not in known]:
        which = f" of round{'s' * (len(unknown) > 1)} {', '.join(map(str, unknown))}" if known else ""
        meaning = ", so legal means legal for some dice" if legal else ""
        yield Note("dice_unknown", Message(f"The dice{which} are not known{meaning}.", WayOut.GIVE_DICE))
    if ruling.stopped_early:
        message = f"The game stopped after round {ruling.rounds_played}, and is scored as it stands."
        yield Note("stopped_early", message)
    if ruling.verdict is Verdict.UNPROVEN and not checked.doubts:
        yield Note(
            "unproven",
            Message(
                "The search ran out of budget before it found a legal game or ruled one out. "
                "Write round numbers in the cells next time",
                WayOut.SEARCH_LONGER,
                ".",
            ),
        )
