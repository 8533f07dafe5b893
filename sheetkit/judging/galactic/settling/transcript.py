"""All that a sheet may say, going by its photo or by the record that was read from one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from math import inf

from sheetkit.galactic.elements import CIRCLED_ELEMENTS, Element
from sheetkit.galactic.markings import Mark, Markings
from sheetkit.galactic.pieces import ROUNDS, Die, Roll
from sheetkit.judging.galactic.settling import odds
from sheetkit.judging.galactic.settling.choices import (
    DIGITS,
    DUG,
    EXPLODED,
    GOLD_PURCHASE,
    LABELS,
    PEARL_CHOICE,
    URANIUM_USED,
    Choice,
    Interpretation,
    choices_in,
    getterite_boxes,
    interpretation_of,
    surrounded_boulders,
)
from sheetkit.paper import fields
from sheetkit.paper.fields import Group, parse
from sheetkit.paper.reading import BLANK, Reading
from sheetkit.records import SheetRecord

_ROUND_LABELS = LABELS[:ROUNDS]
_LETTERS = {label for label in LABELS if label.isalpha()}
# Whoever numbers their digs writes this many different numbers.
_MANY_NUMBERS = 5
# Of setting aside a label that a record lists as unsure: so low that no finding rests on the label.
_UNSURE_LABEL_COST = odds.UNSURE_COST / 2


class Transcript:
    def __init__(self, reading: Reading, choices: Iterable[Choice]) -> None:
        self.reading = reading
        self.sheet = reading.page.sheet
        self.choices = {choice.name: choice for choice in choices}
        self.as_read: Interpretation = {name: choice.best for name, choice in self.choices.items()}
        self.cells = {fields.cell(cell): cell for cell in sorted(self.sheet.mine.cells)}
        self.boxes = getterite_boxes(self.sheet)
        self.dice = [[fields.roll(number, die) for die in Die] for number in range(1, ROUNDS + 1)]

    @classmethod
    def of_photo(cls, reading: Reading) -> "Transcript":
        return cls(reading, choices_in(reading))

    @classmethod
    def of_record(cls, record: SheetRecord) -> "Transcript":
        """It is as a photo that the reader was sure of, but for the labels that it lists as unsure."""
        values = interpretation_of(record.page.sheet, record.markings)
        changed = {name for name, value in record.read_as.items() if values.get(name, value) != value}
        checked = frozenset(name for name, done in (record.checked or {}).items() if done).union(changed)
        reading = Reading(record.page, {name: {value: 1} for name, value in values.items()}, {}, checked)
        costs = {name: {value: 0.0} for name, value in values.items()}
        for name in record.read_as.keys() & values.keys() - checked - set(record.checked or ()):
            if is_label(name, values[name]):
                costs[name][DUG if parse(name).cell else BLANK] = _UNSURE_LABEL_COST
        return cls(reading, (Choice(name, each, (name,)) for name, each in costs.items()))

    @cached_property
    def prices(self) -> Mapping[str, Mapping[str, float]]:
        """The costs for a reader that can be wrong, however sure it is."""
        seen = {self.as_read[name] for name in self.cells}.intersection(_ROUND_LABELS)
        missing = set(_ROUND_LABELS) - seen if len(seen) >= _MANY_NUMBERS else set()
        surrounded = surrounded_boulders(self.reading)
        prices = {}
        for name, choice in self.choices.items():
            prices[name] = own = dict(choice.costs)
            is_box = parse(name).group in (Group.GETTERITE, Group.ROLL) and name not in self.reading.obstacles
            most = odds.MISREAD_BOX_COST if is_box else odds.MISREAD_COST
            for value in self._mistaken_for(choice, name in surrounded):
                cost = choice.costs.get(value, inf)
                if value in missing and name in self.cells and choice.best in LABELS:
                    cost = min(cost, odds.CONCEIVABLE_COST) * odds.MISSING_ROUND_SHARE
                elif value in _LETTERS and cost > odds.UNSURE_COST:
                    cost *= odds.LETTER_SHARE
                own[value] = min(cost, most)
        return prices

    def markings(self, values: Interpretation) -> Markings:
        rolls = [
            Roll(int(values[blue]), int(values[white])) if values[blue] and values[white] else None
            for blue, white in self.dice
        ]
        while rolls and rolls[-1] is None:
            rolls.pop()
        counts = {element: int(values[fields.track(element)]) for element in CIRCLED_ELEMENTS}
        return Markings(
            marks={cell: Mark(values[name]) for name, cell in self.cells.items() if values[name]},
            rolls=tuple(rolls),
            tracks={element: count for element, count in counts.items() if count},
            getterite=tuple(int(values[name]) for name in self.boxes if values[name]),
            pearl_choice=Element(values[PEARL_CHOICE]) if values[PEARL_CHOICE] else None,
            gold_purchase=Element(values[GOLD_PURCHASE]) if values[GOLD_PURCHASE] else None,
            uranium_used=int(values[URANIUM_USED]),
        )

    def guesses_in(self, values: Interpretation, margin: float = odds.UNSURE_COST) -> list[str]:
        """The labels and dice that could well be another."""
        return [
            name
            for name, value in values.items()
            if is_label(name, value)
            and any(cost < margin for other, cost in self.choices[name].costs.items() if other != value)
        ]

    def _mistaken_for(self, choice: Choice, is_surrounded: bool) -> Collection[str]:
        reading, group = self.reading, parse(choice.name).group
        if choice.name in reading.confirmed:
            return ()
        if group is not Group.ROLL and any(field in reading.obstacles for field in choice.fields):
            return self._values[choice.name]
        if choice.best == BLANK:
            return ()
        if group is Group.CELL:
            # Whoever has answered for the crosses has looked at them all.
            crosses = () if Group.MARKS in reading.confirmed else (EXPLODED,)
            # A cross on a surrounded boulder may only tick off its bonus.
            return (*LABELS, *crosses, *[BLANK] * is_surrounded)
        return DIGITS if group in (Group.GETTERITE, Group.ROLL) else ()

    @cached_property
    def _values(self) -> Mapping[str, tuple[str, ...]]:
        return fields.values_on(self.sheet)


def is_label(name: str, value: str) -> bool:
    """A round number, a letter or a die of the log: it bears on the verdict, and never on the score."""
    group = parse(name).group
    return value not in (BLANK, DUG, EXPLODED) and (group is Group.CELL or group is Group.ROLL)


def without(markings: Markings, labels: Iterable[str]) -> Markings:
    """With these cells plainly dug, and the rolls of these dice unknown."""
    names = list(map(parse, labels))
    plain = {name.cell: Mark.DUG for name in names if name.cell}
    unknown = {name.number for name in names}
    rolls = tuple(None if number in unknown else roll for number, roll in enumerate(markings.rolls, 1))
    return replace(markings, marks={**markings.marks, **plain}, rolls=rolls)
