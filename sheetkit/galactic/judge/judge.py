"""A sheet or a tally to a result."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.pages import Reading, SheetRecord, SheetSeen, Tally
from sheetkit.galactic.judge import bookkeeping, transcripts
from sheetkit.galactic.judge.dice import CachedReferee, CheckedGame, Dice, SetUp, check_setups, set_up_doubt
from sheetkit.galactic.judge.settle import Settled, first_reading, settle, with_unsure_marks_asked
from sheetkit.galactic.judge.transcripts import GOLD_PURCHASE, Transcript, interpretation_of, without
from sheetkit.galactic.referee import Fault, Rule, rule_on
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import NO_ROLL_SHEET, RollSheet
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import Markings, Sheet, haul_of
from sheetkit.messages import Message, WayOut
from sheetkit.scoreboard import Case, Result, Submission
from sheetkit.scores import Doubt, Finding, Note, Verdict

_FAULT_FIELDS = {
    Rule.URANIUM_OVERSPENT: "uranium_used",
    Rule.URANIUM_NOT_HELD: "uranium_used",
    Rule.GETTERITE_NUMBER: "getterite",
    Rule.GOLD_PURCHASE: "gold_purchase",
    Rule.PEARL_CHOICE: "pearl_choice",
}
_OF_THE_SET_UP = (Group.ROLLS, Group.ROLL_SHEET)


def submission_of_sheet(file: str, seen: SheetSeen) -> Submission:
    record = SheetRecord(seen.reading.page, first_reading(seen.reading), checked={})
    return Submission(file, record, reading=seen.reading)


def judge_record(case: Case) -> Result:
    result, record = case.submission.unjudged(), case.submission.record
    if isinstance(record, Tally):
        return _judge_tally(result, record)
    assert isinstance(record, SheetRecord)
    return _judge_sheet(result, record, case.submission.reading, case.set_up)


def _judge_sheet(result: Result, record: SheetRecord, reading: Reading | None, set_up: SetUp) -> Result:
    sheet, checks = record.page.sheet, record.checked or {}
    referee = CachedReferee(sheet, effort=set_up.effort)
    if any(checks.get(name) for name in _OF_THE_SET_UP):
        set_up = replace(set_up, confirmed=True)
    transcript = Transcript.of_photo(reading) if reading else Transcript.of_record(record)
    answered = transcript.reading.confirmed
    # The set-up is doubted anew, as it may have been put right since.
    unchecked = [name for name in checks if name not in (*answered, *_OF_THE_SET_UP)]
    is_typed = record.checked is None and not reading
    settled = Settled(record.markings) if is_typed else _settled(transcript, unchecked, set_up, referee)
    result = _judge_settled(result, sheet, settled, set_up, referee, answered)
    is_open = result.verdict is Verdict.UNPROVEN and not record.accepted
    if is_open and any(set_up.dice.unchecked) and any(each.field in _OF_THE_SET_UP for each in result.doubts):
        result = replace(result, waits=True)
    if not is_typed:
        doubted = [name for doubt in result.doubts for name in doubt.fields or [doubt.field]]
        values = interpretation_of(sheet, settled.markings)
        given = {name: True for name in sorted(answered) if name in fields.checkable(sheet)}
        read_as = {name: values[name] for name in doubted if name in values}
        record = replace(record, checked=given | dict.fromkeys(doubted, False), read_as=read_as)
    return replace(result, record=replace(record, markings=settled.markings), guessed=settled.guessed)


def _judge_settled(
    result: Result,
    sheet: Sheet,
    settled: Settled,
    set_up: SetUp,
    referee: CachedReferee,
    answered: Collection[str],
) -> Result:
    markings, dice = settled.markings, set_up.dice
    doubts, notes = [*result.doubts, *settled.doubts], [*result.notes, *settled.notes]
    if settled.too_uncertain:
        return _judge_uncertain(replace(result, doubts=tuple(doubts), notes=tuple(notes)), sheet, settled)

    candidates = bookkeeping.purchase_candidates(sheet, markings)
    if len(candidates) == 1:
        markings = replace(markings, gold_purchase=candidates[0])
        notes.append(_purchase_note(candidates[0]))
    open_purchases = (
        tuple(dict.fromkeys(candidates)) if len(candidates) > 1 and GOLD_PURCHASE not in answered else ()
    )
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
            *bookkeeping.track_mismatches(sheet, markings, excused=open_purchases),
            *bookkeeping.missing_choices(haul),
        ),
        doubts=(*doubts, *checked.doubts),
        notes=(*notes, *_game_notes(sheet, checked, dice)),
        replay=ruling.replay,
        replay_rolls=ruling.rolls if ruling.replay else (),
        as_checked=(checked.sheet, checked.markings),
    )


def _judge_uncertain(result: Result, sheet: Sheet, settled: Settled) -> Result:
    """Only a boulder that is clearly dug is wrong whatever the rest of the mine holds."""
    markings = settled.markings
    doubted = {name for doubt in result.doubts for name in doubt.fields}.union(settled.guessed)
    findings = tuple(
        _finding(fault)
        for fault in rule_on(sheet, markings, effort=0, explained=False).faults
        if fault.rule is Rule.BOULDER_DUG
        and doubted.isdisjoint(map(fields.cell, fault.cells))
        and all(doubt.field != Group.PHOTO for doubt in result.doubts)
    )
    score = score_of(haul_of(sheet, bookkeeping.with_purchase(sheet, markings)))
    return replace(
        result, score=score, verdict=Verdict.ILLEGAL if findings else Verdict.UNPROVEN, findings=findings
    )


def _settled(
    transcript: Transcript, unchecked: Collection[str], set_up: SetUp, referee: CachedReferee
) -> Settled:
    """Under the first set-up that bears the sheet out. Borrowed dice may help to read it, and no more."""
    dice, attempts = set_up.dice, []
    for roll_sheet in set_up.roll_sheets:
        sheet = replace(referee.sheet, roll_sheet=roll_sheet)
        for borrowing in (True, False) if any(dice.borrowed) else (False,):
            attempt = replace(referee, sheet=sheet, rolls=dice.with_borrowed if borrowing else dice.table)
            settled = settle(transcript, unchecked, attempt, thorough=not borrowing)
            if not settled.too_uncertain and not attempt.objects(
                bookkeeping.with_purchase(sheet, settled.markings)
            ):
                return settled
        attempts.append((settled, sheet))
    settled, sheet = min(attempts, key=lambda attempt: attempt[0].far_fetched)
    if settled.far_fetched and not set_up.confirmed:
        as_read = transcript.markings(transcript.as_read)
        game = bookkeeping.with_purchase(sheet, as_read)
        if doubt := set_up_doubt(sheet, game, dice, set_up.effort):
            # The cause may also be digits that are all misread alike, so the record states only sure ones.
            unsure = transcript.guesses_in(transcript.as_read, transcripts.SETTLED_COST)
            # The Roll Sheet that it was printed with is rarely wrong, so unsure marks are asked first.
            is_paired = doubt.field == Group.ROLL_SHEET and sheet.roll_sheet == referee.sheet.roll_sheet
            if is_paired and not set_up_doubt(sheet, without(game, unsure), dice, 0):
                return with_unsure_marks_asked(transcript)
            return Settled(as_read, (doubt,), too_uncertain=True, guessed=tuple(unsure))
    return settled


def _judge_tally(result: Result, tally: Tally) -> Result:
    note = Note("tally", "A tally is scored from its counts. With no marks, its digs cannot be checked.")
    return replace(
        result,
        score=score_of(tally.haul),
        verdict=Verdict.UNPROVEN,
        findings=(*bookkeeping.overspent_uranium(tally.haul), *bookkeeping.missing_choices(tally.haul)),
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
    message = (
        "The Gold shop has no mark, and more than one extra circle could be the purchase "
        f"({' or '.join(element.label for element in elements)}). None is scored."
    )
    choices = tuple(map(str, elements))
    return Doubt(GOLD_PURCHASE, "", choices, Message(message, WayOut.NAME_PURCHASE), (GOLD_PURCHASE,))


def _game_notes(printed: Sheet, checked: CheckedGame, dice: Dice) -> Iterator[Note]:
    ruling, markings = checked.ruling, checked.markings
    if not markings.marks:
        yield Note("blank", "The mine is blank: no cell is marked.")
        return
    if checked.sheet.roll_sheet == NO_ROLL_SHEET:
        cause = "This sheet's layout gives no Roll Sheet, so the shapes of the digs are not checked."
        yield Note("no_roll_sheet", f'{cause} To have them checked, type all its faces under "roll_sheet".')
        return
    if printed.roll_sheet not in (checked.sheet.roll_sheet, NO_ROLL_SHEET):
        used, paired = roll_sheet_name(checked.sheet.roll_sheet), roll_sheet_name(printed.roll_sheet)
        yield Note("roll_sheet_replaced", f"Judged by Roll Sheet {used}, in place of the printed {paired}.")
    if any(markings.rolls[printed.rounds :]):
        message = f"This game has {printed.rounds} rounds, so the dice of later rounds were not used."
        yield Note("dice_unused", message)
    yield from dice.notes
    yield from checked.notes
    legal = ruling.verdict is Verdict.LEGAL
    played = range(1, (ruling.rounds_played if legal else printed.rounds) + 1)
    known = {number for number, roll in enumerate(markings.rolls, 1) if roll}
    if unknown := [number for number in played if number not in known]:
        which = f" of round{'s' * (len(unknown) > 1)} {', '.join(map(str, unknown))}" if known else ""
        meaning = ", so legal means legal for some dice" if legal else ""
        yield Note("dice_unknown", Message(f"The dice{which} are not known{meaning}.", WayOut.GIVE_DICE))
    if ruling.stopped_early:
        message = f"The game stopped after round {ruling.rounds_played}, and is scored as it stands."
        yield Note("stopped_early", message)
    if ruling.verdict is Verdict.UNPROVEN and not checked.doubts:
        cause = "The search ran out of budget before it found a legal game or ruled one out. "
        advice = Message("Write round numbers in the cells next time", WayOut.SEARCH_LONGER, ".")
        yield Note("unproven", Message(cause, advice))
