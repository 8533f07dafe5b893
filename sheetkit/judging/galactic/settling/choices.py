"""The things that decide a score, each with the values that the photo allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import CIRCLED_ELEMENTS, PEARL_CHOICES, Element
from sheetkit.galactic.markings import Mark
from sheetkit.galactic.pieces import FACES
from sheetkit.judging.galactic.settling.odds import CONCEIVABLE_COST, UNCLEAR_COST, cost_of
from sheetkit.paper import fields
from sheetkit.paper.reading import BLANK, CROSSED_OFF, HIDDEN, MARKED, UNCLEAR, Guess, Reading

PEARL_CHOICE, GOLD_PURCHASE, URANIUM_USED = "pearl_choice", "gold_purchase", "uranium_used"
# Tracks fill from the left. This is how often a player leaves a gap, or marks two choices.
_UNTIDY = 0.01
_DUG_MARKS = frozenset(mark.value for mark in Mark if mark is not Mark.EXPLOSION)
_CELL_VALUES = (BLANK, Mark.DUG.value, Mark.EXPLOSION.value)


@dataclass(frozen=True)
class Choice:
    """A cell (blank, dug or exploded), a track's count, a Getterite number, or a choice of the player."""

    name: str
    # Best first, at a cost of 0.
    costs: Mapping[str, float]
    # Where on the page it is read from.
    fields: tuple[str, ...]

    @property
    def best(self) -> str:
        return next(iter(self.costs))


# A value for each choice, by its name.
Interpretation = Mapping[str, str]


def choices_in(reading: Reading) -> Iterator[Choice]:
    sheet, guesses = reading.page.sheet, reading.guesses
    surrounded = surrounded_boulders(reading)
    for cell in sorted(sheet.mine.cells):
        name = fields.cell(cell)
        chances = _cell_chances(guesses[name])
        if cell not in sheet.mine.diggable:
            # A boulder under a thumb is no loss, and a cross on a surrounded one may tick off its bonus.
            harmless = guesses[name].get(UNCLEAR, 0) + guesses[name].get(HIDDEN, 0)
            harmless += chances.pop(Mark.EXPLOSION) if name in surrounded else 0
            chances[BLANK] += 2 * harmless
        yield _choice(name, chances, [name])

    for element in CIRCLED_ELEMENTS:
        names = [fields.track(element, circle) for circle in range(1, sheet.capacity[element] + 1)]
        yield _choice(fields.track(element), _counts([_marked(guesses[name]) for name in names]), names)

    for box in range(1, sheet.capacity[Element.GETTERITE] + 1):
        name = fields.getterite(box)
        yield _choice(name, spread(guesses[name], (BLANK, *map(str, FACES))), [name])

    yield _one_of(PEARL_CHOICE, {item: fields.pearl_choice(item) for item in PEARL_CHOICES}, guesses)
    yield _one_of(GOLD_PURCHASE, {item: fields.gold_purchase(item) for item in sheet.gold_shop}, guesses)

    numbers = range(1, sheet.capacity[Element.URANIUM] + 1)
    boxes = [fields.uranium_used(number) for number in numbers]
    circles = [fields.track(Element.URANIUM, number) for number in numbers]
    # Crossed off in its box, on its circle or both, a Uranium is used once.
    used = [
        1 - (1 - _marked(guesses[box])) * (1 - guesses[circle].get(CROSSED_OFF, 0))
        for box, circle in zip(boxes, circles, strict=True)
    ]
    yield _choice(URANIUM_USED, _counts(used), boxes)


def surrounded_boulders(reading: Reading) -> list[str]:
    """Their fields, but for one that a person has confirmed as exploded, which alone is certain."""
    guesses = reading.guesses
    return [
        name
        for goal in reading.page.sheet.mine.goals
        if goal.kind == "boulder"
        and all(guesses[fields.cell(cell)].get(BLANK, 0) < 0.5 for cell in goal.cells)
        and guesses[name := fields.cell(Cell.parse(goal.name))] != {Mark.EXPLOSION: 1}
    ]


def spread(guess: Guess, values: Sequence[str]) -> dict[str, float]:
    """What cannot be seen might be any of the values."""
    unseen = (guess.get(UNCLEAR, 0) + guess.get(HIDDEN, 0)) / len(values)
    return {value: guess.get(value, 0) + unseen for value in values}


def _cell_chances(guess: Guess) -> dict[str, float]:
    dug = sum(chance for value, chance in guess.items() if value in _DUG_MARKS)
    return spread({**guess, Mark.DUG: dug}, _CELL_VALUES)


def _marked(guess: Guess) -> float:
    return min(1, spread(guess, (BLANK, MARKED))[MARKED] + guess.get(CROSSED_OFF, 0))


def _counts(marked: Sequence[float]) -> dict[str, float]:
    anyhow = [1.0]
    for chance in marked:
        anyhow = [a * (1 - chance) + b * chance for a, b in zip([*anyhow, 0], [0, *anyhow], strict=True)]
    return {
        str(count): prod(marked[:count]) * prod(1 - chance for chance in marked[count:]) + _UNTIDY * chance
        for count, chance in enumerate(anyhow)
    }


def _one_of(name: str, places: Mapping[Element, str], guesses: Mapping[str, Guess]) -> Choice:
    marked = {element: _marked(guesses[field]) for element, field in places.items()}
    chances = {BLANK: prod(1 - chance for chance in marked.values())}
    for element, chance in marked.items():
        others = (max(1 - marked[other], _UNTIDY) for other in marked if other is not element)
        chances[element.value] = chance * prod(others)
    return _choice(name, chances, list(places.values()))


def _choice(name: str, chances: Mapping[str, float], read_from: Sequence[str]) -> Choice:
    best = max(chances.values())
    costs = sorted(
        ((value, cost_of(chance / best)) for value, chance in chances.items()), key=lambda item: item[1]
    )
    # Past what is unclear, a mark's look counts double against the wish to make the sheet add up.
    kept = {value: cost + max(0, cost - UNCLEAR_COST) for value, cost in costs if cost <= CONCEIVABLE_COST}
    return Choice(name, kept, tuple(read_from))
