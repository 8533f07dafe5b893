"""A sheet's fields as a person sees them: what each is called, what it holds, and a correction in words."""

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import CIRCLED_ELEMENTS, Element
from sheetkit.paper import fields
from sheetkit.paper.fields import FieldName, Group
from sheetkit.paper.reading import BLANK, Reading
from sheetkit.records import SheetRecord
from sheetkit.reports.galactic.places import field_values
from sheetkit.tables.galactic.corrections import AS_LOGGED, DICE_ORDER, ROLL_SHEET, SWAPPED

_MARK_LABELS = {
    BLANK: "Not dug",
    ".": "Dug",
    "X": "Exploded",
    "L": "Lithium dig",
    "R": "Rhodium dig",
    "T": "Titanium dig",
    "P": "Platinum dig",
}
# Half a roll is no part of a record, and is shown if it is at least this plain.
_PLAIN_DIE = 0.9


def field_label(name: str) -> str:
    """As within a sentence."""
    match fields.parse(name):
        case FieldName(cell=Cell() as cell):
            return f"cell {cell}"
        case FieldName(Group.TRACK, element=Element() as element, number=circle):
            return f"{element.label} circle {circle}" if circle else f"{element.label} circles"
        case FieldName(Group.GETTERITE, number=box):
            return f"Getterite box {box}"
        case FieldName(Group.ROLL, number=number, die=die):
            return f"round {number}, {die} die" if die else f"the dice of round {number}"
    return name.replace(".", " ").replace("_", " ").capitalize()


def value_label(field: str, value: str) -> str:
    if fields.parse(field).group is Group.CELL:
        return _MARK_LABELS.get(value, f"Round {value}")
    if field == DICE_ORDER:
        return {AS_LOGGED: "The dice are right", SWAPPED: "Swap blue and white"}[value]
    if field == Group.PHOTO:
        return "It is read right"
    if field == ROLL_SHEET:
        return f"We played with {value}"
    return value.replace("_", " ").capitalize() if value else "Blank"


def correction_text(name: str, value: str) -> str:
    """Such as "cell C1 to round 4", to follow "corrected"."""
    label, field = value_label(name, value), fields.parse(name)
    if field.group in (Group.PHOTO, Group.MARKS, Group.ROLLS, Group.ROLL_SHEET):
        return f'the reading with the answer "{label}"'
    if field.group is Group.ROLL and value and not field.die:
        label = "blue {}, white {}".format(*value.split("-"))
    is_name = value in (*Element, "L", "R", "T", "P")
    return f"{field_label(name)} to {label if is_name else label.lower()}"


def values_shown(record: SheetRecord, reading: Reading) -> dict[str, str]:
    """Of each field that can be tapped."""
    sheet, markings, guesses = record.page.sheet, record.markings, reading.guesses
    boxes = [fields.getterite(box) for box in range(1, sheet.capacity[Element.GETTERITE] + 1)]
    # A record closes the gaps between its numbers, so they go back into the boxes that look filled.
    filled = sorted(boxes, key=lambda box: guesses[box].get(BLANK, 0))[: len(markings.getterite)]
    dice = {
        name: face
        for name, guess in guesses.items()
        if fields.parse(name).group is Group.ROLL
        for face, chance in guess.items()
        if face.isdigit() and chance > _PLAIN_DIE
    }
    values = {
        **dice,
        **field_values(markings),
        **dict.fromkeys(boxes, BLANK),
        **dict(zip(sorted(filled, key=boxes.index), map(str, markings.getterite), strict=True)),
        **{fields.track(element): str(markings.tracks.get(element, 0)) for element in CIRCLED_ELEMENTS},
        "pearl_choice": markings.pearl_choice or BLANK,
        "gold_purchase": markings.gold_purchase or BLANK,
        "uranium_used": str(markings.uranium_used),
    }
    return {name: values.get(name, BLANK) for name in fields.values_on(sheet)}
