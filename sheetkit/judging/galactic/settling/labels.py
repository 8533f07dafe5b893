"""Round numbers, letters and the dice log: they decide the verdict, and never the score."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Mark, Markings, padded
from sheetkit.galactic.pieces import FACES, ROUNDS, Die, Roll
from sheetkit.judging.galactic.settling.choices import spread
from sheetkit.judging.galactic.settling.odds import cost_of
from sheetkit.paper import fields
from sheetkit.paper.reading import BLANK, HIDDEN, UNCLEAR, Guess, Reading

Value = Mark | Roll | None
# An odd mark may be anything, also what it does not resemble: each reading has this share of the doubt.
_ANYTHING = 0.01
_LABELS: tuple[Mark, ...] = tuple(mark for mark in Mark if mark is not Mark.EXPLOSION)


@dataclass(frozen=True, eq=False)
class Label:
    # A cell, or the number of a round in the log.
    place: Cell | int
    # Best first, at a cost of 0.
    costs: Mapping[Value, float]

    @cached_property
    def best(self) -> Value:
        return next(iter(self.costs))

    @property
    def vague(self) -> Value:
        """The value that rules out no game."""
        return Mark.DUG if isinstance(self.place, Cell) else None

    @cached_property
    def certainty(self) -> float:
        """The cost of the next best reading."""
        return list(self.costs.values())[1]


def cell_label(reading: Reading, cell: Cell) -> Label:
    guess = reading.guesses[fields.cell(cell)]
    chances = {mark: guess.get(mark, 0) for mark in _LABELS}
    chances[Mark.DUG] += guess.get(UNCLEAR, 0) + guess.get(HIDDEN, 0)
    return Label(cell, _costs(_widened(chances, sum(guess.values())).items()))


def roll_labels(reading: Reading) -> Iterator[Label]:
    for number in range(1, ROUNDS + 1):
        blue, white = (_die_chances(reading.guesses[fields.roll(number, die)]) for die in Die)
        chances: dict[Value, float] = {Roll(a, b): blue[a] * white[b] for a, b in product(FACES, FACES)}
        # Half a roll, or one that cannot be made out, is no use to the referee.
        chances[None] = max(1 - sum(chances.values()), 0)
        yield Label(number, _costs(chances.items()))


def is_numbered(markings: Markings) -> bool:
    return sum(bool(mark.round) for mark in markings.marks.values()) > len(markings.marks) / 2


def relabelled(markings: Markings, values: Mapping[Label, Value]) -> Markings:
    marks, rolls = dict(markings.marks), list(padded(markings.rolls))
    for label, value in values.items():
        if isinstance(label.place, Cell) and isinstance(value, Mark):
            marks[label.place] = value
        elif isinstance(label.place, int) and not isinstance(value, Mark):
            rolls[label.place - 1] = value
    while rolls and rolls[-1] is None:
        rolls.pop()
    return replace(markings, marks=marks, rolls=tuple(rolls))


def _die_chances(guess: Guess) -> dict[int, float]:
    chances = spread(guess, (BLANK, *map(str, FACES)))
    written = 1 - chances[BLANK]
    doubt = max(0, written - max(chances[str(face)] for face in FACES))
    return {face: max(chances[str(face)], _ANYTHING * doubt) for face in FACES}


def _widened(chances: Mapping[Mark, float], total: float) -> dict[Mark, float]:
    best = max(chances.values())
    floor = _ANYTHING * min(total - best, best)
    return {mark: max(chance, floor) for mark, chance in chances.items()}


def _costs(chances: Iterable[tuple[Value, float]]) -> dict[Value, float]:
    # A tie goes to the vague reading.
    ranked = sorted(chances, key=lambda item: (-item[1], item[0] not in (None, Mark.DUG)))
    least = cost_of(ranked[0][1])
    return {value: cost_of(chance) - least for value, chance in ranked}
