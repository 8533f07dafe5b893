"""Puts doubts, and what the rules settled, into words."""

from collections.abc import Sequence

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Mark
from sheetkit.galactic.pieces import Die, Roll
from sheetkit.judging.galactic.settling.labels import Label, Value
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.messages import Message, WayOut
from sheetkit.paper import fields
from sheetkit.paper.fields import Group

_MARKS = {"": "undug", Mark.DUG: "dug", Mark.EXPLOSION: "exploded"}


def unclear_doubt(field: str, read: str, alternatives: Sequence[str], stake: str) -> Doubt:
    others = " or ".join(_shown(field, value) for value in alternatives)
    message = f"{_place(field)} is unclear: read as {_shown(field, read)}, but it may be {others}. {stake}"
    return Doubt(field, read, tuple(alternatives), message)


def hidden_doubt(field: str, read: str, alternatives: Sequence[str]) -> Doubt:
    cause = f"{_place(field)} is covered, or hidden by glare. Take the photo again, or "
    return Doubt(field, read, tuple(alternatives), Message(cause, WayOut.CORRECT_FIELD, "."))


def label_doubt(label: Label, value: Value) -> Doubt:
    field, read, other = _label_change(label, value)
    return unclear_doubt(field, read, [other], "Read that way, the sheet may keep the rules.")


def settled_note(field: str, value: str, other: str, witness: str) -> Note:
    outcome = f"it is {_shown(field, value)}, not {_shown(field, other)}"
    return Note("settled", f"{_place(field)} is unclear. Going by {witness}, {outcome}.")


def label_note(label: Label, value: Value) -> Note:
    field, read, other = _label_change(label, value)
    return settled_note(field, other, read, "the rules")


def _label_change(label: Label, value: Value) -> tuple[str, str, str]:
    if isinstance(label.place, Cell):
        return fields.cell(label.place), str(label.best), str(value)
    if isinstance(label.best, Roll) and isinstance(value, Roll):
        changed = [die for die in Die if label.best.of(die) != value.of(die)]
        if len(changed) == 1:
            return (
                fields.roll(label.place, changed[0]),
                str(label.best.of(changed[0])),
                str(value.of(changed[0])),
            )
    read, other = ("-".join(map(str, roll)) if isinstance(roll, Roll) else "" for roll in (label.best, value))
    return f"roll.{label.place}", read, other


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
            return f"The {die} die of round {number}" if die else f"The roll of round {number}"
        case Group.URANIUM_USED:
            return f"The box of Uranium {number}" if number else "The number of Uranium used"
    return f"The {group.replace('_', ' ').capitalize()} {label}".rstrip()


def _shown(field: str, value: str) -> str:
    if fields.parse(field).cell:
        return _MARKS.get(value, value)
    return value.replace("_", " ").title() if value else "blank"
