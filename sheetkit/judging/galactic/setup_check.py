"""Asks the referee, and suspects the dice and the set-up before the player."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetkit.galactic.markings import Markings
from sheetkit.galactic.pieces import Roll
from sheetkit.galactic.referee import Rule, Ruling, misfit_rounds, rule_on
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.galactic.cached_referee import CachedReferee
from sheetkit.judging.galactic.dice import Dice, overruled, roll_text
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.language import listed
from sheetkit.messages import Message, WayOut
from sheetkit.paper.code import roll_sheet_name
from sheetkit.scores import Verdict

# One round that fits nothing is a slip, however short the game.
MIN_MISFITS = 2
# Roll Sheets of one layout share many patterns, and bonus digs excuse some shapes. So under the wrong one,
# often only this many rounds of nine are sure to fit nothing.
SUSPICIOUS_MISFITS = 3
# Counting shows these under any Roll Sheet, and with the dice either way round.
_CERTAIN_RULES = (
    Rule.BOULDER_DUG, Rule.OUTSIDE_MINE, Rule.OPEN_SIDE, Rule.NOT_CONNECTED, Rule.BONUS_NOT_EARNED,
    Rule.EXPLOSION_NOT_EARNED, Rule.URANIUM_OVERSPENT, Rule.GETTERITE_NUMBER, Rule.GOLD_PURCHASE,
    Rule.PEARL_CHOICE,
)  # fmt: skip


@dataclass(frozen=True)
class CheckedGame:
    ruling: Ruling
    # The sheet and the markings that the ruling is about.
    sheet: Sheet
    markings: Markings
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()


def check_setups(
    versions: Sequence[tuple[Sheet, Markings]], dice: Dice, referee: CachedReferee, confirmed: bool
) -> CheckedGame:
    """Of several versions of what was played, the first that is not illegal stands; else the first."""
    checks = []
    for sheet, markings in versions:
        checked = _under_dice(replace(referee, sheet=sheet), markings, dice)
        if checked.ruling.verdict is not Verdict.ILLEGAL:
            return checked
        checks.append(checked)
    first = checks[0]
    if not confirmed and (doubt := set_up_doubt(*versions[0], dice, referee.effort)):
        markings = (
            replace(first.markings, rolls=()) if dice.is_foreign or any(dice.unchecked) else first.markings
        )
        return replace(first, ruling=_by_counting_alone(first.sheet, markings), doubts=(doubt,))
    return first


def _under_dice(referee: CachedReferee, markings: Markings, dice: Dice) -> CheckedGame:
    sheet = referee.sheet
    own, rolled = (
        replace(markings, rolls=overruled(markings.rolls, r)) for r in (dice.table, dice.with_borrowed)
    )
    ruling = referee.rule(rolled)
    if rolled == own:
        return CheckedGame(ruling, sheet, rolled)
    message = "This sheet has no dice log, so it borrows the log of the others of its kit."
    if ruling.verdict is not Verdict.LEGAL or ruling.faults:
        free = referee.rule(own)
        if ruling.verdict is not Verdict.LEGAL or (
            free.verdict is Verdict.LEGAL and len(free.faults) < len(ruling.faults)
        ):
            outcome = "could not be proved with" if ruling.verdict is Verdict.UNPROVEN else "does not fit"
            message = Message(
                f"This sheet has no dice log, and {outcome} the log of the others of its kit. That is not "
                "held against it.",
                WayOut.JUDGE_AS_ONE_GAME,
            )
            ruling, rolled = free, own
    return CheckedGame(ruling, sheet, rolled, notes=(Note("dice_borrowed", message),) * dice.is_assumed)


def set_up_doubt(sheet: Sheet, markings: Markings, dice: Dice, effort: float) -> Doubt | None:
    """For a sheet that breaks the rules with these dice."""
    sure = replace(markings, rolls=dice.beyond_doubt(markings.rolls))
    markings = replace(markings, rolls=overruled(markings.rolls, dice.table))
    misfits, tested = map(len, misfit_rounds(sheet, markings))
    repeated = _unexplained_misfits(sheet, markings) >= MIN_MISFITS
    swapped = replace(markings, rolls=tuple(roll and Roll(roll.white, roll.blue) for roll in markings.rolls))
    if swapped != markings:
        shapes_agree = repeated and not _unexplained_misfits(sheet, swapped)
        if shapes_agree or rule_on(sheet, swapped, effort).verdict is Verdict.LEGAL:
            return Doubt(
                "rolls",
                "blue, white",
                ("white, blue",),
                Message(
                    "The digs do not fit the dice as given, but all fit with blue and white swapped. "
                    "Check which die was which",
                    WayOut.ORDER_DICE,
                    ".",
                ),
            )
    if dice.is_foreign:
        message = (
            "The digs do not fit the table's dice, and the sheet's own log is mostly unlike them, "
            "so it may be from another game. Check that it is from this one."
        )
        return Doubt("rolls", "blue, white", (), message)
    if repeated and (misfits >= SUSPICIOUS_MISFITS or 2 * misfits > tested):
        name = roll_sheet_name(sheet.roll_sheet)
        return Doubt(
            "roll_sheet",
            name,
            (),
            Message(
                f"{misfits} of {tested} rounds fit nothing that the dice offer on Roll Sheet {name}. If the "
                "table used another one, ",
                WayOut.CHANGE_ROLL_SHEET,
                ". Else check the dice.",
            ),
        )
    if sure != markings and rule_on(sheet, sure, effort, explained=False).verdict is not Verdict.ILLEGAL:
        return _hosts_dice_doubt(sheet, markings, effort)
    return None


def _hosts_dice_doubt(sheet: Sheet, markings: Markings, effort: float) -> Doubt | None:
    """For a sheet that could be legal with other dice than the host's."""
    ruling = rule_on(sheet, markings, effort)
    if ruling.verdict is not Verdict.ILLEGAL:
        return None
    rounds = misfit_rounds(sheet, markings)[0] or sorted({each.round for each in ruling.faults if each.round})
    dice = [f"round {number} ({roll_text(markings.rolls[number - 1])})" for number in rounds]
    which = f" in {listed(dice)}" if dice else ""
    message = f"The digs do not fit the table's dice{which}. A roll may have been logged wrongly."
    return Doubt("rolls", "blue, white", (), message)


def _unexplained_misfits(sheet: Sheet, markings: Markings) -> int:
    """The rounds that fit neither die, less those for which a Uranium could have chosen another face."""
    misfits, _ = misfit_rounds(sheet, markings)
    on_no_face, _ = misfit_rounds(sheet, replace(markings, rolls=()))
    return len(misfits) - min(markings.uranium_used, len(set(misfits) - set(on_no_face)))


def _by_counting_alone(sheet: Sheet, markings: Markings) -> Ruling:
    """Under a doubtful set-up, only the faults that no set-up could excuse still count."""
    faults = tuple(
        fault for fault in rule_on(sheet, markings, effort=0).faults if fault.rule in _CERTAIN_RULES
    )
    return Ruling(Verdict.ILLEGAL if faults else Verdict.UNPROVEN, faults)
