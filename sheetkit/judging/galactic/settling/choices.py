"""The things that a record holds, each with the values that the photo allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import CIRCLED_ELEMENTS, PEARL_CHOICES, Element
from sheetkit.galactic.markings import Mark, Markings, padded
from sheetkit.galactic.pieces import FACES, ROUNDS, Die
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.galactic.settling.odds import (
    CONCEIVABLE_COST,
    MISREAD_COST,
    SETTLED_COST,
    UNSURE_COST,
    cost_of,
)
from sheetkit.paper import fields
from sheetkit.paper.reading import BLANK, CROSSED_OFF, HIDDEN, MARKED, UNCLEAR, Guess, Reading

PEARL_CHOICE, GOLD_PURCHASE, URANIUM_USED = "pearl_choice", "gold_purchase", "uranium_used"
DUG, EXPLODED = Mark.DUG.value, Mark.EXPLOSION.value
LABELS = tuple(mark.value for mark in Mark if mark is not Mark.EXPLOSION)
DIGITS = tuple(map(str, FACES))
# Tracks fill from the left. This is how often a player leaves a gap, or marks two choices.
_UNTIDY = 0.01


@dataclass(frozen=True)
class Choice:
    """A cell's mark, a track's count, a Getterite number, a die of the log, or a choice of the player."""

    name: str
    # By looks alone. Best first, at a cost of 0.
    costs: Mapping[str, float]
    # Where on the page it is read from.
    fields: tuple[str, ...]

    @property
    def best(self) -> str:
        return next(iter(self.costs))


# A value for each choice, by its name.
Interpretation = Mapping[str, str]


def interpretation_of(sheet: Sheet, markings: Markings) -> Interpretation:
    return {
        **{fields.cell(cell): str(markings.marks.get(cell, BLANK)) for cell in sorted(sheet.mine.cells)},
        **{fields.track(element): str(markings.tracks.get(element, 0)) for element in CIRCLED_ELEMENTS},
        **dict.fromkeys(getterite_boxes(sheet), BLANK),
        **dict(zip(getterite_boxes(sheet), map(str, markings.getterite), strict=False)),
        PEARL_CHOICE: str(markings.pearl_choice or BLANK),
        GOLD_PURCHASE: str(markings.gold_purchase or BLANK),
        URANIUM_USED: str(markings.uranium_used),
        **{
            fields.roll(number, die): str(roll.of(die)) if roll else BLANK
            for number, roll in enumerate(padded(markings.rolls), 1)
            for die in Die
        },
    }


def getterite_boxes(sheet: Sheet) -> list[str]:
    return [fields.getterite(box) for box in range(1, sheet.capacity[Element.GETTERITE] + 1)]


def choices_in(reading: Reading) -> Iterator[Choice]:
    sheet, guesses = reading.page.sheet, reading.guesses
    surrounded = surrounded_boulders(reading)
    for cell in sorted(sheet.mine.cells):
        name = fields.cell(cell)
        guess = guesses[name]
        if cell not in sheet.mine.diggable:
            # A boulder under a thumb is no loss, and a cross on a surrounded one may tick off its bonus.
            harmless = (BLANK, UNCLEAR, HIDDEN, *[EXPLODED] * (name in surrounded))
            blank = sum(guess.get(value, 0) for value in harmless)
            # Nobody rubs out a mark there, so a clear one is a mark.
            blank *= cost_of(blank) < MISREAD_COST
            guess = {**guess, **dict.fromkeys(harmless, 0), BLANK: blank}
        yield _cell(name, guess)

    for element in CIRCLED_ELEMENTS:
        names = [fields.track(element, circle) for circle in range(1, sheet.capacity[element] + 1)]
        # No question is asked about circles alone, so a count that could not be settled is not considered.
        costs = _costs(_counts([_marked(guesses[name]) for name in names]), SETTLED_COST)
        # The reader overlooks a faint circle far more easily than it sees one that is not there.
        read = int(next(iter(costs)))
        costs = {count: cost for count, cost in costs.items() if int(count) >= read or cost <= UNSURE_COST}
        yield Choice(fields.track(element), costs, tuple(names))

    for name in getterite_boxes(sheet):
        yield Choice(name, _costs(_spread(guesses[name], (BLANK, *DIGITS))), (name,))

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
    yield Choice(URANIUM_USED, _costs(_counts(used)), tuple(boxes))

    for name in (fields.roll(number, die) for number in range(1, ROUNDS + 1) for die in Die):
        # A die that cannot be made out is just not known.
        faces = {face: guesses[name].get(face, 0) for face in DIGITS}
        yield Choice(name, _costs({BLANK: 1 - sum(faces.values()), **faces}), (name,))


def surrounded_boulders(reading: Reading) -> list[str]:
    """Their fields, but for those that a person has looked at."""
    return [
        name
        for goal in reading.page.sheet.mine.goals
        if goal.kind == "boulder"
        and all(reading.guesses[fields.cell(cell)].get(BLANK, 0) < 0.5 for cell in goal.cells)
        and (name := fields.cell(Cell.parse(goal.name))) not in reading.confirmed
    ]


def _cell(name: str, guess: Guess) -> Choice:
    """Whether it is dug counts first. Its label only says in which way."""
    labels = {label: guess[label] for label in LABELS if label in guess}
    costs = _costs(_spread({**guess, DUG: sum(labels.values())}, (BLANK, DUG, EXPLODED)))
    if DUG in costs:
        plain = labels.pop(DUG, 0) + guess.get(UNCLEAR, 0) + guess.get(HIDDEN, 0)
        by_label = _costs({DUG: plain, **labels})
        if costs[DUG]:
            # A mark that hardly shows has no label to go by.
            by_label[DUG] = min(by_label.get(DUG, 1), 1)
        dug = costs.pop(DUG)
        costs |= {label: dug + cost for label, cost in by_label.items()}
    return Choice(name, dict(sorted(costs.items(), key=lambda item: item[1])), (name,))


def _spread(guess: Guess, values: Sequence[str]) -> dict[str, float]:
    """What cannot be seen might be any of the values."""
    unseen = (guess.get(UNCLEAR, 0) + guess.get(HIDDEN, 0)) / len(values)
    return {value: guess.get(value, 0) + unseen for value in values}


def _marked(guess: Guess) -> float:
    return min(1, _spread(guess, (BLANK, MARKED))[MARKED] + guess.get(CROSSED_OFF, 0))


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
    return Choice(name, _costs(chances), tuple(places.values()))


def _costs(chances: Mapping[str, float], most: float = CONCEIVABLE_COST) -> dict[str, float]:
    least = cost_of(max(chances.values()))
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    costs = ((value, cost_of(chances[value]) - least) for value in ranked)
    # Past what is unclear, a mark's look counts double against the wish to make the sheet add up.
    return {value: cost + max(0, cost - MISREAD_COST) for value, cost in costs if cost <= most}
