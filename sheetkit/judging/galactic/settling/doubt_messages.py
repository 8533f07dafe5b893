"""Puts doubts, and what the rules settled, into words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sheetkit.galactic.markings import Mark
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.messages import Message, WayOut
from sheetkit.paper import fields
from sheetkit.paper.fields import Group
from sheetkit.paper.reading import Obstacle

# The answer to a doubt about the whole photo.
READ_RIGHT = "read right"

_MARKS = {"": "undug", Mark.DUG: "dug", Mark.EXPLOSION: "exploded"}
# What a field is, and how to get a better picture.
_OBSTACLES = {
    Obstacle.GLARE: ("hidden by glare", "Take the photo again with no flash, tilted away from the lamp"),
    Obstacle.COVERED: ("covered", "Move fingers and dice off the sheet and take the photo again"),
    Obstacle.OUTSIDE: ("outside the photo", "Take it again with the whole sheet in the frame"),
    Obstacle.STREAK: ("under a scanner's streak", "Clean the glass and scan the sheet again"),
    Obstacle.BLUR: ("blurred", "Hold the phone still and take the photo again"),
    Obstacle.BLACK_AND_WHITE: ("unclear in pure black and white", "Scan the sheet in grey or colour"),
}
_HIDDEN, _UNCLEAR = (
    ("covered, or hidden by glare", "Take the photo again"),
    ("unclear", "Take a sharper photo"),
)


def unclear_doubt(field: str, read: str, totals: Mapping[str, int]) -> Doubt:
    """`totals` are those of the other readings."""
    return _may_be(
        field,
        read,
        list(totals),
        f"The total would be {' or '.join(dict.fromkeys(map(str, totals.values())))}.",
    )


def shaky_doubt(field: str, read: str, alternatives: Sequence[str]) -> Doubt:
    return _may_be(field, read, alternatives, "The sheet does not add up as it is read.")


def boulder_doubt(field: str) -> Doubt:
    stake = "A cross may only tick off the boulder's bonus, but no explosion may cover a boulder."
    return _may_be(field, "", [Mark.EXPLOSION.value], stake)


def clearing_doubt(field: str, read: str, looks: str, needed: str) -> Doubt:
    message = f"{_place(field)} is read as {_shown(field, looks)}, but the sheet would add up if it were "
    message = Message(message, f"{_shown(field, needed)}. Look at the paper", WayOut.CHECK_FIELD, ".")
    return Doubt(field, read, (needed if read == looks else looks,), message, (field,))


def hidden_doubt(field: str, read: str, alternatives: Sequence[str], obstacle: Obstacle | None) -> Doubt:
    cause, retake = _OBSTACLES[obstacle] if obstacle else _HIDDEN
    message = Message(f"{_place(field)} is {cause}. {retake}, or ", WayOut.CORRECT_FIELD, ".")
    return Doubt(field, read, tuple(alternatives), message, retake=True)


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


def photo_doubt(obstacle: Obstacle | None) -> Doubt:
    cause, retake = _OBSTACLES[obstacle] if obstacle else _UNCLEAR
    message = f"The sheet does not add up as it is read, but its marks may be {cause}. {retake}, or compare "
    return Doubt(
        Group.PHOTO.value,
        READ_RIGHT,
        (),
        Message(message, "every mark with the paper", WayOut.CHECK_FIELD, "."),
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
