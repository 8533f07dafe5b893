"""Doubts in words: about marks, about a habit of marking, and about what could not be seen."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Group, Kind, kind_of, parse
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, HIDDEN, MARKED, Obstacle, Reading
from sheetkit.galactic.judge.bookkeeping import crosses_to_spare, track_mismatches
from sheetkit.galactic.judge.dice import CachedReferee
from sheetkit.galactic.judge.search import missing_in
from sheetkit.galactic.judge.transcripts import (
    DIGITS,
    DUG,
    EXPLODED,
    GOLD_PURCHASE,
    URANIUM_USED,
    Interpretation,
    Transcript,
    surrounded_boulders,
)
from sheetkit.galactic.rules.mines import GOLD_FOR_PURCHASE, Element
from sheetkit.galactic.rules.sheets import Mark, Markings, Sheet, haul_of
from sheetkit.messages import Message, WayOut
from sheetkit.scores import Doubt, Note, Verdict

# The answer to a doubt about the whole photo.
READ_RIGHT = "read right"

_MARKS = {"": "undug", Mark.DUG: "dug", Mark.EXPLOSION: "exploded"}
# What a field is, and how to get a better picture.
_OBSTACLES = {
    Obstacle.GLARE: ("hidden by glare", "Take the photo again with no flash, tilted away from the lamp"),
    Obstacle.COVERED: ("covered", "Take the photo again with nothing on the sheet"),
    Obstacle.OUTSIDE: ("outside the photo", "Take it again with the whole sheet in the frame"),
    Obstacle.STREAK: ("under a scanner's streak", "Clean the glass and scan the sheet again"),
    Obstacle.BLUR: ("blurred", "Hold the phone still and take the photo again"),
    Obstacle.BLACK_AND_WHITE: ("unclear in pure black and white", "Scan the sheet in grey or colour"),
}
_HIDDEN = ("covered, or hidden by glare", "Take the photo again")
_UNCLEAR = ("unclear", "Take a sharper photo")


def unclear_doubt(field: str, read: str, totals: Mapping[str, int]) -> Doubt:
    """`totals` are those of the other readings."""
    others = " or ".join(dict.fromkeys(map(str, totals.values())))
    return _may_be(field, read, list(totals), f"The total would be {others}.")


def shaky_doubt(field: str, read: str, alternatives: Sequence[str]) -> Doubt:
    return _may_be(field, read, alternatives, "The sheet does not add up as it is read.")


def clearing_doubt(field: str, read: str, looks: str, needed: str) -> Doubt:
    message = f"{_place(field)} is read as {_shown(field, looks)}, but the sheet would add up if it were "
    message = Message(message, f"{_shown(field, needed)}. Look at the paper", WayOut.CHECK_FIELD, ".")
    return Doubt(field, read, (needed if read == looks else looks,), message, (field,))


def unchecked_doubt(field: str, read: str | None) -> Doubt:
    """With no reading, it is about the sheet as a whole."""
    was = (
        f"{_place(field)} was read as {_shown(field, read)}, but is"
        if read is not None
        else f"{_place(field)} is"
    )
    message = Message(f"{was} not checked yet. Look at the paper", WayOut.CHECK_FIELD, ".")
    return Doubt(field, READ_RIGHT if read is None else read, (), message, () if read is None else (field,))


def many_doubts(doubts: Sequence[Doubt], obstacle: Obstacle | None) -> Doubt:
    """It can be answered like the first of them."""
    first = doubts[0]
    cause, retake = _OBSTACLES[obstacle] if obstacle else _HIDDEN if first.retake else _UNCLEAR
    message = f"{_place(first.field)} and {len(doubts) - 1} more fields are {cause}. {retake}, or "
    return replace(
        first,
        message=Message(message, WayOut.CORRECT_FIELDS, "."),
        fields=tuple(dict.fromkeys(name for doubt in doubts for name in doubt.fields)),
        retake=True,
    )


def settled_note(field: str, value: str, other: str) -> Note:
    outcome = f"it is {_shown(field, value)}, not {_shown(field, other)}"
    return Note("settled", f"{_place(field)} is unclear. Going by the rest of the sheet, {outcome}.")


def _may_be(field: str, read: str, alternatives: Sequence[str], stake: str) -> Doubt:
    others = " or ".join(_shown(field, value) for value in alternatives)
    message = f"{_place(field)} is unclear: read as {_shown(field, read)}, but it may be {others}. {stake}"
    return Doubt(field, read, tuple(alternatives), message, (field,))


def _place(field: str) -> str:
    group, cell, element, number, die = fields.parse(field)
    label = element.label if element else ""
    match group:
        case Group.CELL:
            return f"Cell {cell}"
        case Group.TRACK:
            return f"{label} circle {number}" if number else f"The number of {label} circles"
        case Group.GETTERITE:
            return f"Getterite box {number}"
        case Group.ROLL:
            return f"The {die} die of round {number}"
        case Group.URANIUM_USED:
            return f"The box of Uranium {number}" if number else "The number of Uranium used"
        case Group.MARKS:
            return "Which cells exploded"
        case Group.PHOTO:
            return "What was read from the photo"
    return f"The {group.replace('_', ' ').capitalize()} {label}".rstrip()


def _shown(field: str, value: str) -> str:
    if fields.parse(field).cell:
        return _MARKS.get(value, value)
    return value.replace("_", " ").title() if value else "blank"


# Explosions can be half of a short game's marks, but never this share and more than all of them cover.
_MOSTLY = 0.7

# A way of marking that leaves the explosions in doubt is one doubt, not one for every cell.
ALL_CROSSES = Doubt(
    "marks",
    "crosses mean dug",
    ("some crosses are explosions",),
    Message(
        "Nearly every dug cell has a cross, so explosions cannot be told apart. All count as dug.",
        WayOut.NAME_EXPLOSIONS,
    ),
)
NO_CROSSES = Doubt(
    "marks",
    "no explosions",
    ("some marks are explosions",),
    Message(
        "Explodium was collected, but no cell has a cross. All marks count as dug.", WayOut.NAME_EXPLOSIONS
    ),
)


def crosses_mean_dug(sheet: Sheet, markings: Markings) -> bool:
    crosses = sum(mark is Mark.EXPLOSION for mark in markings.marks.values())
    return crosses > _MOSTLY * len(markings.marks) and crosses_to_spare(sheet, markings) < -2


def crossed_boulders(reading: Reading) -> Iterator[Doubt]:
    """A cross on a surrounded boulder ticks off its bonus, if a habit. A lone one may be an explosion."""
    names = surrounded_boulders(reading)
    crossed = [name for name in names if reading.guesses[name].get(Mark.EXPLOSION, 0) > 0.5]
    if len(crossed) == 1:
        stake = "A cross may only tick off the boulder's bonus, but no explosion may cover a boulder."
        yield _may_be(crossed[0], "", [EXPLODED], stake)


def without_crosses(markings: Markings) -> Markings:
    return replace(
        markings, marks={c: Mark.DUG if m is Mark.EXPLOSION else m for c, m in markings.marks.items()}
    )


def may_hide_explosions(sheet: Sheet, markings: Markings, referee: CachedReferee) -> bool:
    """Explodium with no cross is the player's own loss only if the rest of the sheet bears that out."""
    if Mark.EXPLOSION in markings.marks.values() or not haul_of(sheet, markings)[Element.EXPLODIUM]:
        return False
    if any(track_mismatches(sheet, markings)):
        return True
    ruling = referee.try_out(markings)
    # Dots fit many games, so one that leaves the explosions out proves little.
    only_dots = not any(mark.round for mark in markings.marks.values())
    return ruling.verdict is not Verdict.LEGAL or (only_dots and bool(ruling.faults))


# This many doubts with one cause are one doubt. With no known cause, it takes more.
_MANY, _MANY_UNCLEAR = 3, 6
# An obstacle on this share of the fields is one of the whole photo.
_WIDESPREAD = 0.3


def unseen(transcript: Transcript, values: Interpretation, unchecked: Collection[str]) -> Iterator[Doubt]:
    """On each field that is hidden in the photo, or that the record holds in doubt."""
    for name in unchecked:
        yield unchecked_doubt(name, values.get(name))
    reading = transcript.reading
    for name, choice in transcript.choices.items():
        place, value = parse(name), values[name]
        if place.group is Group.ROLL or place.cell in transcript.sheet.mine.boulders:
            continue
        for number, field in enumerate(choice.fields, 1):
            if reading.guesses[field].get(HIDDEN, 0) < 0.5:
                continue
            # A cross on its circle uses a Uranium.
            spendable = place.element is Element.URANIUM
            if field == name:
                read, options = value, (DUG, EXPLODED) if kind_of(field) is Kind.CELL else DIGITS
            else:
                marked = number <= int(value) if value.isdigit() else parse(field).element == value
                read, options = MARKED if marked else BLANK, (MARKED, *[CROSSED_OFF] * spendable)
            others = tuple(other for other in (BLANK, *options) if other != read)
            cause, retake = _OBSTACLES[reading.obstacles[field]] if field in reading.obstacles else _HIDDEN
            message = Message(f"{_place(field)} is {cause}. {retake}, or ", WayOut.CORRECT_FIELD, ".")
            yield Doubt(field, read, others, message, (name, *[URANIUM_USED] * spendable), retake=True)


def not_on_the_sheet(transcript: Transcript, game: Markings) -> Iterator[Doubt]:
    """What the score needs, of all that a layout has no box for."""
    sheet, haul = transcript.sheet, haul_of(transcript.sheet, game)
    possible = fields.values_on(sheet) if transcript.unread else {}
    needed: dict[str, tuple[str, ...]] = {name: (name,) for name in missing_in(transcript, haul)}
    # An extra circle or number shows a purchase.
    shown = [
        transcript.boxes[-1] if each is Element.GETTERITE else fields.track(each) for each in sheet.gold_shop
    ]
    if (
        haul[Element.GOLD] >= GOLD_FOR_PURCHASE
        and shown
        and (not game.tracks or transcript.unread.intersection(shown))
    ):
        # What is bought may need a number or a choice of its own.
        bought = (haul_of(sheet, replace(game, gold_purchase=each)) for each in sheet.gold_shop)
        more = {
            name for each in bought for name in missing_in(transcript, each)
        } & transcript.unread - needed.keys()
        needed = {GOLD_PURCHASE: (GOLD_PURCHASE, *sorted(more)), **needed}
    if haul[Element.URANIUM] and not game.uranium_used:
        needed[URANIUM_USED] = (URANIUM_USED,)
    for name in filter(transcript.unread.__contains__, needed):
        read, *others = possible[name][: haul[Element.URANIUM] + 1 if name == URANIUM_USED else None]
        message = Message(
            f"{_place(name)} is not read from this sheet. Look at the paper", WayOut.CHECK_FIELD, "."
        )
        yield Doubt(name, read, tuple(others), message, needed[name])


def on_the_whole(reading: Reading, may_be_misread: bool) -> Doubt | None:
    """For a sheet that does not add up, where any part of it may have been misread."""
    commonest = Counter(reading.obstacles.values()).most_common(1)
    obstacle = next((each for each, count in commonest if count >= _WIDESPREAD * len(reading.guesses)), None)
    if Group.PHOTO in reading.confirmed or not (obstacle or may_be_misread):
        return None
    cause, retake = _OBSTACLES[obstacle] if obstacle else _UNCLEAR
    message = f"The sheet does not add up as it is read, but its marks may be {cause}. {retake}, or compare "
    message = Message(message, "every mark with the paper", WayOut.CHECK_FIELD, ".")
    return Doubt(Group.PHOTO.value, READ_RIGHT, (), message, retake=True)


def one_for_each_cause(transcript: Transcript, doubts: Sequence[Doubt]) -> tuple[Doubt, ...]:
    causes: defaultdict[Obstacle | None, list[Doubt]] = defaultdict(list)
    for doubt in filter(lambda doubt: doubt.fields and doubt.field not in transcript.unread, doubts):
        choice = transcript.choices.get(doubt.field)
        found = map(transcript.reading.obstacles.get, choice.fields if choice else [doubt.field])
        causes[next(filter(None, found), None)].append(doubt)
    kept = list(doubts)
    for obstacle, group in causes.items():
        if len(group) >= (_MANY if obstacle else _MANY_UNCLEAR):
            kept[kept.index(group[0])] = many_doubts(group, obstacle)
            kept = [doubt for doubt in kept if doubt not in group]
    return tuple(kept)
