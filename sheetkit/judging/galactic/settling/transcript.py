"""Turns an interpretation of a sheet into the markings that a record holds."""

from functools import cached_property

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import CIRCLED_ELEMENTS, Element
from sheetkit.galactic.markings import Mark, Markings
from sheetkit.judging.galactic.settling.choices import (
    GOLD_PURCHASE,
    PEARL_CHOICE,
    URANIUM_USED,
    Choice,
    Interpretation,
    choices_in,
)
from sheetkit.judging.galactic.settling.labels import Label, cell_label, relabelled, roll_labels
from sheetkit.paper import fields
from sheetkit.paper.reading import Reading


class Transcript:
    """All that one photo allows a sheet to say."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.sheet = reading.page.sheet
        self.choices: dict[str, Choice] = {choice.name: choice for choice in choices_in(reading)}
        self._cells = {fields.cell(cell): cell for cell in sorted(self.sheet.mine.cells)}
        self._cell_labels: dict[Cell, Label] = {}

    @cached_property
    def as_read(self) -> Interpretation:
        return {name: choice.best for name, choice in self.choices.items()}

    @cached_property
    def _roll_labels(self) -> tuple[Label, ...]:
        return tuple(roll_labels(self.reading))

    def unlabelled(self, interpretation: Interpretation) -> Markings:
        """Enough to score."""
        boxes = range(1, self.sheet.capacity[Element.GETTERITE] + 1)
        counts = {element: int(interpretation[fields.track(element)]) for element in CIRCLED_ELEMENTS}
        return Markings(
            marks={
                cell: Mark(interpretation[name]) for name, cell in self._cells.items() if interpretation[name]
            },
            tracks={element: count for element, count in counts.items() if count},
            getterite=tuple(
                int(number) for box in boxes if (number := interpretation[fields.getterite(box)])
            ),
            pearl_choice=Element(interpretation[PEARL_CHOICE]) if interpretation[PEARL_CHOICE] else None,
            gold_purchase=Element(interpretation[GOLD_PURCHASE]) if interpretation[GOLD_PURCHASE] else None,
            uranium_used=int(interpretation[URANIUM_USED]),
        )

    def labels(self, interpretation: Interpretation) -> list[Label]:
        dug = [cell for name, cell in self._cells.items() if interpretation[name] == Mark.DUG]
        for cell in dug:
            if cell not in self._cell_labels:
                self._cell_labels[cell] = cell_label(self.reading, cell)
        return [*(self._cell_labels[cell] for cell in dug), *self._roll_labels]

    def markings(self, interpretation: Interpretation, vague_below: float = 0) -> Markings:
        """With each label as it looks, but for those with a certainty under `vague_below`."""
        values = {
            label: label.vague if label.certainty < vague_below else label.best
            for label in self.labels(interpretation)
        }
        return relabelled(self.unlabelled(interpretation), values)
