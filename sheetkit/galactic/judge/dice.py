"""Which dice and Roll Sheet judge each sheet. They are suspected before the player is."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.pages import DigPage, RollPage, SheetRecord
from sheetkit.galactic.referee import Rule, Ruling, misfit_rounds, rule_on
from sheetkit.galactic.rules.pieces import NO_ROLL_SHEET, Roll, RollSheet
from sheetkit.galactic.rules.sheets import MAX_ROUNDS, Markings, Rolls, Sheet, padded
from sheetkit.messages import Message, WayOut, listed
from sheetkit.scoreboard import Submission
from sheetkit.scores import Doubt, Note, Verdict

# It takes this many rounds to tell two games from one game that was logged carelessly.
_ENOUGH_ROUNDS = 3


@dataclass(frozen=True)
class Dice:
    # They overrule the sheet's own log.
    table: Rolls = ()
    # Taken from other players' logs, so never held against this one.
    borrowed: Rolls = ()
    notes: tuple[Note, ...] = ()
    # They are borrowed from the sheets of its kit, which nobody has said to be one game.
    is_assumed: bool = False
    # The sheet's own log is mostly unlike the table's.
    is_foreign: bool = False
    # Those of the table's that the host logged, and has yet to check.
    unchecked: Rolls = ()

    @property
    def with_borrowed(self) -> Rolls:
        return overruled(self.borrowed, self.table)

    def beyond_doubt(self, log: Rolls) -> Rolls:
        """Without the unchecked rounds, except where the sheet's own log bears them out."""
        rounds = zip(overruled(log, self.table), padded(self.unchecked), padded(log), strict=True)
        return tuple(None if hosts and hosts != own else roll for roll, hosts, own in rounds)


def dice_for(records: Sequence[SheetRecord], given: Rolls = (), one_game: bool = False) -> list[Dice]:
    """Round by round: the dice given, else the majority's in one game, else the sheet's own log."""
    logs = [padded(record.markings.rolls) for record in records]
    given = padded(given)
    if one_game and not all(given[: max((record.page.sheet.rounds for record in records), default=0)]):
        return _in_one_game(records, logs, given)
    if any(given):
        return [_shared(given, log) for log in logs]
    kits: defaultdict[int, list[Rolls]] = defaultdict(list)
    for record, log in zip(records, logs, strict=True):
        kits[record.page.kit].append(log)
    loans = {kit: _loan(kit_logs) for kit, kit_logs in kits.items()}
    return [Dice() if any(log) else loans[record.page.kit] for record, log in zip(records, logs, strict=True)]


def roll_text(roll: Roll | None) -> str:
    return f"{roll.blue}-{roll.white}" if roll else "?"


def overruled(log: Rolls, table: Rolls) -> Rolls:
    return tuple(roll or own for roll, own in zip(padded(table), padded(log), strict=True))


def _in_one_game(records: Sequence[SheetRecord], logs: Sequence[Rolls], given: Rolls) -> list[Dice]:
    votes = _votes(_ballots(records))
    majority = tuple(map(_majority, votes))
    compared = [index for index, each in enumerate(votes) if each.total() > 1]
    disputed = {index: sorted(votes[index]) for index in compared if not majority[index]}
    if len(compared) >= _ENOUGH_ROUNDS and 2 * len(disputed) > len(compared):
        note = Note(
            "not_one_game",
            f"These sheets are not from one game: their dice logs disagree on {len(disputed)} of "
            f"{len(compared)} rounds. No sheet is judged by another's log.",
        )
        return [replace(dice := _shared(given, log), notes=(note, *dice.notes)) for log in logs]
    # One log that was read from a photo may be misread, so alone it decides nothing.
    typed = _votes([padded(record.markings.rolls) for record in records if record.checked is None])
    firm = tuple(
        roll if roll and (each[roll] > 1 or roll in sure) else None
        for roll, each, sure in zip(majority, votes, typed, strict=True)
    )
    table = overruled(firm, given)
    disputed = {index: rolls for index, rolls in disputed.items() if not given[index]}
    return [
        replace(
            _shared(table, log, disputed),
            borrowed=tuple(
                None if known else roll for roll, known in zip(majority, overruled(log, table), strict=True)
            ),
        )
        for log in logs
    ]


def _votes(logs: Sequence[Rolls]) -> list[Counter[Roll]]:
    return [Counter(roll for log in logs if (roll := log[index])) for index in range(MAX_ROUNDS)]


def _ballots(records: Iterable[SheetRecord]) -> list[Rolls]:
    """A sheet that was given twice votes once."""
    logs = {
        (record.page.kit, record.page.number, record.name, frozenset(record.markings.marks), log): log
        for record in records
        for log in [padded(record.markings.rolls)]
    }
    return list(logs.values())


def _majority(votes: Counter[Roll]) -> Roll | None:
    return next((roll for roll, count in votes.items() if 2 * count > votes.total()), None)


def _shared(table: Rolls, log: Rolls, disputed: dict[int, list[Roll]] | None = None) -> Dice:
    notes = []
    differences = [
        f"round {index + 1} has {roll_text(own)}, not {roll_text(roll)}"
        for index, (roll, own) in enumerate(zip(table, log, strict=True))
        if roll and own and roll != own
    ]
    if differences:
        message = f"This sheet's dice log differs from the table's: {'; '.join(differences)}."
        notes.append(Note("log_differs", f"{message} The table's dice were used."))
    for index, rolls in (disputed or {}).items():
        if log[index]:
            message = (
                f"The logs differ on round {index + 1} ({', '.join(map(roll_text, rolls))}), with no "
                f"majority. This sheet's own {roll_text(log[index])} was used"
            )
            notes.append(Note("log_differs", Message(message, WayOut.SETTLE_DICE, ".")))
    compared = sum(bool(roll and own) for roll, own in zip(table, log, strict=True))
    is_foreign = compared >= _ENOUGH_ROUNDS and 2 * len(differences) > compared
    return Dice(table, notes=tuple(notes), is_foreign=is_foreign)


def _loan(logs: Sequence[Rolls]) -> Dice:
    votes = _votes(logs)
    if any(len(round_votes) > 1 for round_votes in votes):
        message = "The other sheets of this kit have logs that differ, so no dice were borrowed from them."
        return Dice(notes=(Note("logs_disagree", message),))
    return Dice(borrowed=tuple(next(iter(round_votes), None) for round_votes in votes), is_assumed=True)


@dataclass(frozen=True)
class JudgeOptions:
    """What the host tells us about the game that the sheets were played in."""

    rolls: Rolls = ()
    one_game: bool = False
    # Named by the host: it replaces every printed pairing.
    roll_sheet: RollPage | None = None
    # Found among the photos.
    roll_sheets_seen: tuple[RollPage, ...] = ()
    effort: float = 1
    # The host has vouched for the order of the dice and the Roll Sheet, so a sheet that ignores them fails.
    confirmed: bool = False
    # The dice were logged during the game, by a host who is asked about them before a sheet fails by them.
    asks_host: bool = False


@dataclass(frozen=True)
class SetUp:
    dice: Dice
    # The likeliest first.
    roll_sheets: tuple[RollSheet, ...]
    effort: float
    confirmed: bool


def set_ups_for(submissions: Sequence[Submission], options: JudgeOptions) -> list[SetUp | None]:
    """None for a tally."""
    records = [submission.record for submission in submissions]
    sheets = [record for record in records if isinstance(record, SheetRecord) and not record.page.rolls]
    unchecked = options.rolls if options.asks_host and not options.confirmed else ()
    dice = (replace(each, unchecked=unchecked) for each in dice_for(sheets, options.rolls, options.one_game))
    kits = {sheet.page.kit for sheet in sheets}

    def set_up(record: SheetRecord) -> SetUp:
        if record.page.rolls:
            return _as_printed(record, options)
        roll_sheets = _roll_sheets_for(record.page, options, kits)
        return SetUp(next(dice), roll_sheets, options.effort, options.confirmed)

    return [set_up(record) if isinstance(record, SheetRecord) else None for record in records]


def _as_printed(puzzle: SheetRecord, options: JudgeOptions) -> SetUp:
    """Its medals hold only for its own dice and Roll Sheet, so nothing overrules those."""
    rolls, roll_sheet = padded(puzzle.page.rolls), puzzle.page.sheet.roll_sheet
    differs = any(overruled(rolls, given) != rolls for given in (options.rolls, puzzle.markings.rolls))
    differs |= options.roll_sheet is not None and options.roll_sheet.roll_sheet != roll_sheet
    note = Note("as_printed", "A puzzle is judged by its printed dice and Roll Sheet. Others were not used.")
    return SetUp(Dice(rolls, notes=(note,) * differs), (roll_sheet,), options.effort, confirmed=True)


def _roll_sheets_for(page: DigPage, options: JudgeOptions, kits: Collection[int]) -> tuple[RollSheet, ...]:
    """There are several when the photos may come from more than one table."""
    printed = page.sheet.roll_sheet
    if options.roll_sheet:
        return (options.roll_sheet.roll_sheet,)
    seen = options.roll_sheets_seen
    candidates = list(dict.fromkeys(roll_page.roll_sheet for roll_page in seen))
    if not candidates or printed in candidates:
        return (printed,)
    if printed != NO_ROLL_SHEET and not options.one_game and all(roll_page.kit in kits for roll_page in seen):
        # Each Roll Sheet has its own kit here, so this sheet may be from a table of its own.
        candidates.append(printed)
    return tuple(candidates)


@dataclass(frozen=True)
class CachedReferee:
    """A copy made with `replace`, for another Roll Sheet or other dice, shares the memory."""

    sheet: Sheet
    # The table's dice, which overrule the sheet's own log.
    rolls: Rolls = ()
    effort: float = 1
    heard: dict[object, Ruling] = field(default_factory=dict)

    @property
    def checks_shapes(self) -> bool:
        return self.sheet.roll_sheet != NO_ROLL_SHEET

    def rule(self, markings: Markings) -> Ruling:
        """The full ruling, with its faults in words."""
        return self._ruling(markings, self.effort, explained=True)

    def try_out(self, markings: Markings) -> Ruling:
        """The verdict without its reasons."""
        return self._ruling(markings, self.effort, explained=False)

    def counted_faults(self, markings: Markings) -> int:
        return len(self._ruling(markings, 0, explained=False).faults)

    def objects(self, markings: Markings) -> bool:
        ruling = self.try_out(markings)
        return ruling.verdict is Verdict.ILLEGAL or bool(ruling.faults)

    def _ruling(self, markings: Markings, effort: float, explained: bool) -> Ruling:
        markings = replace(markings, rolls=overruled(markings.rolls, self.rolls), tracks={})
        case = (self.sheet.roll_sheet, frozenset(markings.marks.items()), repr(replace(markings, marks={})))
        for key in ((case, effort, explained), (case, effort), case):
            if key in self.heard:
                return self.heard[key]
        if not self.checks_shapes:
            return self.heard.setdefault(case, _by_counting_alone(self.sheet, markings))
        ruling = rule_on(self.sheet, markings, effort, explained)
        # More effort cannot better a clean game, and only an illegal ruling has more to explain.
        if ruling.verdict is Verdict.LEGAL and not ruling.faults:
            self.heard[case] = ruling
        elif ruling.verdict is Verdict.ILLEGAL:
            self.heard[case, effort, explained] = ruling
        else:
            self.heard[case, effort] = ruling
        return ruling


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
    if sheet.roll_sheet == NO_ROLL_SHEET:
        return None
    sure = replace(markings, rolls=dice.beyond_doubt(markings.rolls))
    markings = replace(markings, rolls=overruled(markings.rolls, dice.table))
    misfits, tested = map(len, misfit_rounds(sheet, markings))
    repeated = _unexplained_misfits(sheet, markings) >= MIN_MISFITS
    swapped = replace(markings, rolls=tuple(roll and Roll(roll.white, roll.blue) for roll in markings.rolls))
    if swapped != markings:
        shapes_agree = repeated and not _unexplained_misfits(sheet, swapped)
        if shapes_agree or rule_on(sheet, swapped, effort).verdict is Verdict.LEGAL:
            message = "The digs do not fit the dice as given, but all fit with blue and white swapped. "
            message = Message(message, "Check which die was which", WayOut.ORDER_DICE, ".")
            return Doubt("rolls", "blue, white", ("white, blue",), message)
    if dice.is_foreign:
        message = (
            "The digs do not fit the table's dice, and the sheet's own log is mostly unlike them, "
            "so it may be from another game. Check that it is from this one."
        )
        return Doubt("rolls", "blue, white", (), message)
    if repeated and (misfits >= SUSPICIOUS_MISFITS or 2 * misfits > tested):
        name = roll_sheet_name(sheet.roll_sheet)
        message = f"{misfits} of {tested} rounds fit nothing that the dice offer on Roll Sheet {name}. "
        advice = Message(
            "If the table used another one, ", WayOut.CHANGE_ROLL_SHEET, ". Else check the dice."
        )
        return Doubt("roll_sheet", name, (), Message(message, advice))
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
