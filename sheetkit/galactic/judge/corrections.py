"""A correction makes a field of a reading certain. The rest stays as it was seen, with its doubts."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from sheetkit.documents.problems import quoted
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields, pages
from sheetkit.galactic.formats.fields import FieldName, Group
from sheetkit.galactic.formats.pages import Guess, Reading, SheetRecord
from sheetkit.galactic.judge.doubts import ALL_CROSSES, NO_CROSSES, READ_RIGHT
from sheetkit.galactic.reports import field_values
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, Cell, Element
from sheetkit.galactic.rules.pieces import FACES, Die
from sheetkit.galactic.rules.sheets import Mark, Sheet

# By the names that doubts use, oldest first, as a later one may overrule part of an earlier one.
Corrections = Mapping[str, str]

HABIT, DICE_ORDER, ROLL_SHEET = "marks", "rolls", "roll_sheet"
AS_LOGGED, SWAPPED = "blue, white", "white, blue"
_TICKS = (pages.BLANK, pages.MARKED, pages.CROSSED_OFF)
_ROLL_SHEET_NAME = re.compile("[A-Za-z0-9 ]{1,40}")
# A photo leaves room for a value that it gives this chance.
_POSSIBLE = 0.2


def check(reading: Reading, name: str, value: str) -> None:
    """A doubt may also be about one circle, a whole roll, or the sheet as a whole."""
    rolls = (pages.BLANK, *(f"{blue}-{white}" for blue, white in product(FACES, FACES)))
    allowed = {
        **dict.fromkeys(reading.guesses, _TICKS),
        **fields.values_on(reading.page.sheet),
        **{f"roll.{number}": rolls for number in range(1, reading.page.sheet.rounds + 1)},
        HABIT: (ALL_CROSSES.read, NO_CROSSES.read, READ_RIGHT),
        Group.PHOTO: (READ_RIGHT,),
        DICE_ORDER: (AS_LOGGED, SWAPPED),
        ROLL_SHEET: (value,) if _ROLL_SHEET_NAME.fullmatch(value) else ("a name such as Vega 42",),
    }
    if name not in allowed:
        raise SheetkitError(
            f"this sheet has no field {quoted(name)}. Name one such as cell.C1 or track.gold."
        )
    if value not in allowed[name]:
        raise SheetkitError(f"{name} is one of {', '.join(map(repr, allowed[name]))}, not {quoted(value)}.")


def with_correction(reading: Reading, corrections: Corrections) -> Reading:
    guesses = dict(reading.guesses)
    if corrections.get(HABIT, READ_RIGHT) != READ_RIGHT:
        # Either answer says that no cross which was seen is an explosion.
        cells = map(fields.cell, reading.page.sheet.mine.diggable)
        guesses |= {cell: _merged(guesses[cell], Mark.EXPLOSION, Mark.DUG) for cell in cells}
    confirmed: set[str] = set()
    for name, value in corrections.items():
        changes = dict(_changes(reading.page.sheet, guesses, name, value))
        guesses |= changes
        confirmed |= set() if name == DICE_ORDER else {name, *changes}
    seen = {name for name in confirmed & guesses.keys() if not guesses[name].get(pages.HIDDEN)}
    obstacles = {name: obstacle for name, obstacle in reading.obstacles.items() if name not in seen}
    return Reading(reading.page, guesses, obstacles, frozenset(confirmed))


def still_fitting(corrections: Corrections, old: Reading, new: Reading, has_gone_on: bool) -> Corrections:
    """Those that a new photo of the sheet does not outdate. `has_gone_on` says that it has more digs."""
    kept: dict[str, str] = {}
    # By what the photos show, so a log that was swapped is compared as swapped.
    before, after = dict(old.guesses), dict(new.guesses)
    for name, value in corrections.items():
        if name == DICE_ORDER:
            for guesses in (before, after):
                guesses |= dict(_changes(new.page.sheet, guesses, name, value))
        if name in (DICE_ORDER, ROLL_SHEET):
            fits = True
        elif name in (HABIT, Group.PHOTO):
            # "Read right" was said of the old photo, and a later dig may be an explosion.
            fits = value != READ_RIGHT and not has_gone_on
        else:
            fits = all(
                _fits(_likeliest(said), before[field], after[field], has_gone_on)
                for field, said in _changes(new.page.sheet, after, name, value)
            )
        if fits:
            kept[name] = value
    return kept


def _fits(value: str, before: Guess, after: Guess, has_gone_on: bool) -> bool:
    if _likeliest(after) in (pages.HIDDEN, pages.UNCLEAR):
        # A blank that cannot be seen may have been filled since.
        return value != pages.BLANK or not has_gone_on
    return _likeliest(after) == _likeliest(before) or after.get(value, 0) >= _POSSIBLE


def _likeliest(guess: Guess) -> str:
    return max(guess, key=guess.__getitem__)


def _changes(
    sheet: Sheet, guesses: Mapping[str, Guess], name: str, value: str
) -> Iterator[tuple[str, Guess]]:
    match wanted := fields.parse(name):
        case FieldName(Group.TRACK, element=Element() as element, number=None):
            for circle in _places(sheet, element):
                field = fields.track(element, circle)
                yield field, _outlined(guesses[field]) if circle <= int(value) else {pages.BLANK: 1.0}
        case FieldName(Group.URANIUM_USED, number=int(box)):
            yield from _used(guesses, box, bool(value))
        case FieldName(Group.URANIUM_USED):
            for box in _places(sheet, Element.URANIUM):
                yield from _used(guesses, box, box <= int(value))
        case FieldName(Group.PEARL_CHOICE | Group.GOLD_PURCHASE, element=None):
            for field in guesses:
                if wanted.covers(option := fields.parse(field)):
                    yield field, {pages.MARKED if option.element == value else pages.BLANK: 1.0}
        case FieldName(Group.ROLL, number=int(number), die=None):
            for die, face in zip(Die, value.split("-") if value else (pages.BLANK, pages.BLANK), strict=True):
                yield fields.roll(number, die), {face: 1.0}
        case FieldName(Group.ROLLS) if value == SWAPPED:
            turns = range(1, sheet.rounds + 1)
            for turn, (die, other) in product(turns, zip(Die, reversed(Die), strict=True)):
                yield fields.roll(turn, die), guesses[fields.roll(turn, other)]
        case _ if name in guesses:
            yield name, {value: 1.0}


def _used(guesses: Mapping[str, Guess], box: int, is_used: bool) -> Iterator[tuple[str, Guess]]:
    """A cross on its circle also uses a Uranium, so the box must now speak alone."""
    circle = fields.track(Element.URANIUM, box)
    yield circle, _merged(guesses[circle], pages.CROSSED_OFF, pages.MARKED)
    yield fields.uranium_used(box), {pages.MARKED if is_used else pages.BLANK: 1.0}


def _outlined(guess: Guess) -> Guess:
    """Surely collected, and as likely to be crossed off as it was."""
    crossed = guess.get(pages.CROSSED_OFF, 0)
    return {pages.MARKED: 1 - crossed, pages.CROSSED_OFF: crossed}


def _merged(guess: Guess, value: str, into: str) -> Guess:
    return {**guess, value: 0.0, into: guess.get(into, 0) + guess.get(value, 0)}


def _places(sheet: Sheet, element: Element) -> range:
    return range(1, sheet.capacity[element] + 1)


_MARK_LABELS = {
    pages.BLANK: "Not dug",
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
        case FieldName(Group.PEARL_CHOICE | Group.GOLD_PURCHASE as group, element=element):
            choice = "Space Pearl choice" if group is Group.PEARL_CHOICE else "Gold purchase"
            return f"{choice} {element.label}" if element else choice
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
    if value in tuple(Element):
        return Element(value).label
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
    filled = sorted(boxes, key=lambda box: guesses[box].get(pages.BLANK, 0))[: len(markings.getterite)]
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
        **dict.fromkeys(boxes, pages.BLANK),
        **dict(zip(sorted(filled, key=boxes.index), map(str, markings.getterite), strict=True)),
        **{fields.track(element): str(markings.tracks.get(element, 0)) for element in CIRCLED_ELEMENTS},
        "pearl_choice": markings.pearl_choice or pages.BLANK,
        "gold_purchase": markings.gold_purchase or pages.BLANK,
        "uranium_used": str(markings.uranium_used),
    }
    return {name: values.get(name, pages.BLANK) for name in fields.values_on(sheet)}
