"""All that a sheet may say, going by its photo or by the record that was read from one.

A cost is the negative logarithm of a chance, so costs add up.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from math import exp, log, prod, sqrt

from sheetkit.galactic.formats import fields, pages
from sheetkit.galactic.formats.fields import Group, parse
from sheetkit.galactic.formats.pages import Guess, Obstacle, Reading, SheetRecord
from sheetkit.galactic.referee import misfit_rounds
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, PEARL_CHOICES, Cell, Element
from sheetkit.galactic.rules.pieces import FACES, Die, Roll
from sheetkit.galactic.rules.sheets import MAX_ROUNDS, Mark, Markings, Sheet, haul_of, padded

PEARL_CHOICE, GOLD_PURCHASE, URANIUM_USED = "pearl_choice", "gold_purchase", "uranium_used"
DUG, EXPLODED = Mark.DUG.value, Mark.EXPLOSION.value
LABELS = tuple(mark.value for mark in Mark if mark is not Mark.EXPLOSION)
DIGITS = tuple(map(str, FACES))
# Tracks fill from the left. This is how often a player leaves a gap, or marks two choices.
_UNTIDY = 0.01


def cost_of(chance: float) -> float:
    return -log(max(chance, 1e-300))


# However sure the reader is, a character may be any other. Until a person has looked, none costs more.
# Whether a field is marked at all is far surer, so there, a dearer value is not considered.
MISREAD_COST = cost_of(0.0001)
# The reader's chances for characters hold down to the first. Beyond it, only this share of their cost counts.
TRUSTED_COST, _BEYOND_TRUST = cost_of(0.001), 0.17
# Of any other value of a field that a record lists as unsure: it may be asked about, but is never taken.
_ASKABLE_COST = cost_of(0.002)
# Of a value that a reading leaves out; and of a mark that is missed, or a cross on a Uranium's circle.
_FARTHEST_COST, _MISSED_COST = cost_of(1e-9), cost_of(0.00001)
# The rules settle a mark with no question down to this chance. Below it, they may only ask.
SETTLED_COST = cost_of(0.01)
# A mark with another reading this likely is a guess: no finding rests on it, and no record states it.
UNSURE_COST = cost_of(0.1)
# A hand whose 1 looks like a 2 writes it so everywhere, and each time costs only this share.
_ALIKE_SHARE = 0.12
# Likewise for a face that a whole log lacks; and for a Getterite number that looks like several others.
_UNWRITTEN_SHARE, _HARD_TO_READ_SHARE = 0.3, 0.7
# Cells, as a rule.
_MOST_IN_A_ROUND = 6
# What is struck out or rubbed out is most often taken back. A Uranium's crossed circle is mostly spent.
_TAKEN_BACK, _SPENT = 0.75, 0.95
# A round after the game's last is this much less likely to have been written than it looks.
_LATE_ROUND_CHANCE = 0.01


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
# Of each value of each choice.
Costs = Mapping[str, Mapping[str, float]]


def interpretation_of(sheet: Sheet, markings: Markings) -> Interpretation:
    return {
        **{
            fields.cell(cell): str(markings.marks.get(cell, pages.BLANK)) for cell in sorted(sheet.mine.cells)
        },
        **{fields.track(element): str(markings.tracks.get(element, 0)) for element in CIRCLED_ELEMENTS},
        **dict.fromkeys(getterite_boxes(sheet), pages.BLANK),
        **dict(zip(getterite_boxes(sheet), map(str, markings.getterite), strict=False)),
        PEARL_CHOICE: str(markings.pearl_choice or pages.BLANK),
        GOLD_PURCHASE: str(markings.gold_purchase or pages.BLANK),
        URANIUM_USED: str(markings.uranium_used),
        **{
            fields.roll(number, die): str(roll.of(die)) if roll else pages.BLANK
            for number, roll in enumerate(padded(markings.rolls, sheet.rounds), 1)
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
            harmless = (pages.BLANK, pages.UNCLEAR, pages.HIDDEN, *[EXPLODED] * (name in surrounded))
            blank = sum(guess.get(value, 0) for value in harmless)
            guess = {**guess, **dict.fromkeys(harmless, 0), pages.BLANK: blank}
        yield _cell(name, guess, sheet.rounds)

    for element in CIRCLED_ELEMENTS:
        names = [fields.track(element, circle) for circle in range(1, sheet.capacity[element] + 1)]
        # No question is asked about circles alone, so a count that could not be settled is not considered.
        costs = _costs(_counts([_marked(guesses[name]) for name in names]), SETTLED_COST)
        yield Choice(fields.track(element), costs, tuple(names))

    for name in getterite_boxes(sheet):
        yield Choice(name, _costs(_spread(guesses[name], (pages.BLANK, *DIGITS))), (name,))

    yield _one_of(PEARL_CHOICE, {item: fields.pearl_choice(item) for item in PEARL_CHOICES}, guesses)
    yield _one_of(GOLD_PURCHASE, {item: fields.gold_purchase(item) for item in sheet.gold_shop}, guesses)

    numbers = range(1, sheet.capacity[Element.URANIUM] + 1)
    boxes = [fields.uranium_used(number) for number in numbers]
    circles = [fields.track(Element.URANIUM, number) for number in numbers]
    # Crossed off in its box, on its circle or both, a Uranium is used once.
    used = [
        1 - (1 - _marked(guesses[box])) * (1 - guesses[circle].get(pages.CROSSED_OFF, 0))
        for box, circle in zip(boxes, circles, strict=True)
    ]
    yield Choice(URANIUM_USED, _costs(_counts(used)), tuple(boxes))

    for name in (fields.roll(number, die) for number in range(1, sheet.rounds + 1) for die in Die):
        # A die that cannot be made out is just not known.
        faces = {face: guesses[name].get(face, 0) for face in DIGITS}
        unknown = 1 - sum(faces.values())
        yield Choice(
            name, _costs({pages.BLANK: unknown * (cost_of(unknown) < SETTLED_COST), **faces}), (name,)
        )


def surrounded_boulders(reading: Reading) -> list[str]:
    """Their fields, but for those that a person has looked at."""
    return [
        name
        for goal in reading.page.sheet.mine.goals
        if goal.kind == "boulder"
        and all(reading.guesses[fields.cell(cell)].get(pages.BLANK, 0) < 0.5 for cell in goal.cells)
        and (name := fields.cell(Cell.parse(goal.name))) not in reading.confirmed
    ]


def _cell(name: str, guess: Guess, rounds: int) -> Choice:
    """Whether it is dug counts first. Its label only says in which way."""
    labels = {label: guess[label] for label in LABELS if label in guess}
    costs = _costs(_spread({**guess, DUG: sum(labels.values())}, (pages.BLANK, DUG, EXPLODED)))
    if DUG in costs:
        plain = labels.pop(DUG, 0) + guess.get(pages.UNCLEAR, 0) + guess.get(pages.HIDDEN, 0)
        late = {late: _LATE_ROUND_CHANCE * labels.get(late, 0) for late in LABELS[rounds:MAX_ROUNDS]}
        by_label = _costs({DUG: plain, **labels, **late})
        if costs[DUG]:
            # A mark that hardly shows has no label to go by.
            by_label[DUG] = min(by_label.get(DUG, 1), 1)
        dug = costs.pop(DUG)
        costs |= {label: dug + cost for label, cost in by_label.items()}
    return Choice(name, dict(sorted(costs.items(), key=lambda item: item[1])), (name,))


def _spread(guess: Guess, values: Sequence[str]) -> dict[str, float]:
    """What cannot be seen might be any of the values, of which the first is blank."""
    unclear, hidden = guess.get(pages.UNCLEAR, 0), guess.get(pages.HIDDEN, 0) / len(values)
    shares = (_TAKEN_BACK, *[(1 - _TAKEN_BACK) / (len(values) - 1)] * (len(values) - 1))
    return {
        value: guess.get(value, 0) + hidden + unclear * share
        for value, share in zip(values, shares, strict=True)
    }


def _marked(guess: Guess) -> float:
    spent = _SPENT * guess.get(pages.CROSSED_OFF, 0)
    return min(1, _spread(guess, (pages.BLANK, pages.MARKED))[pages.MARKED] + spent)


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
    chances = {pages.BLANK: prod(1 - chance for chance in marked.values())}
    for element, chance in marked.items():
        others = (max(1 - marked[other], _UNTIDY) for other in marked if other is not element)
        chances[element.value] = chance * prod(others)
    return Choice(name, _costs(chances), tuple(places.values()))


def _costs(chances: Mapping[str, float], most: float = _FARTHEST_COST) -> dict[str, float]:
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    best, least = cost_of(chances[ranked[0]]), chances[ranked[0]] * exp(-most)
    return {value: cost_of(chances[value]) - best for value in ranked if chances[value] >= least}


class Transcript:
    def __init__(self, reading: Reading, choices: Iterable[Choice], unread: Collection[str] = ()) -> None:
        """`unread` are the fields that somebody else's sheet has no box for."""
        self.reading = reading
        self.sheet = reading.page.sheet
        self.choices = {choice.name: choice for choice in choices}
        self.as_read: Interpretation = {name: choice.best for name, choice in self.choices.items()}
        self.unread = {
            name for name, choice in self.choices.items() if any(f in unread for f in choice.fields)
        }
        self.cells = {fields.cell(cell): cell for cell in sorted(self.sheet.mine.cells)}
        self._surrounded = surrounded_boulders(reading)
        self.boxes = getterite_boxes(self.sheet)
        self.dice = [[fields.roll(number, die) for die in Die] for number in range(1, self.sheet.rounds + 1)]

    @classmethod
    def of_photo(cls, reading: Reading) -> "Transcript":
        unread = {name for name, obstacle in reading.obstacles.items() if obstacle is Obstacle.NO_FIELD}
        if unread:
            obstacles = {name: each for name, each in reading.obstacles.items() if name not in unread}
            guesses = {**reading.guesses, **{name: {pages.BLANK: 1} for name in unread}}
            reading = replace(reading, guesses=guesses, obstacles=obstacles)
        return cls(reading, choices_in(reading), unread)

    @classmethod
    def of_record(cls, record: SheetRecord) -> "Transcript":
        """It is as a photo that the reader was sure of, but for the fields that it lists as unsure."""
        values = interpretation_of(record.page.sheet, record.markings)
        changed = {name for name, value in record.read_as.items() if values.get(name, value) != value}
        checked = frozenset(name for name, done in (record.checked or {}).items() if done).union(changed)
        reading = Reading(record.page, {name: {value: 1} for name, value in values.items()}, {}, checked)
        costs = {name: {value: 0.0} for name, value in values.items()}
        possible = fields.values_on(record.page.sheet)
        for name in record.read_as.keys() & values.keys() - checked - set(record.checked or ()):
            if parse(name).group is not Group.ROLL:
                costs[name] |= {other: _ASKABLE_COST for other in possible[name] if other != values[name]}
            if is_label(name, values[name]):
                # So cheap to set aside that no finding rests on it.
                costs[name][DUG if parse(name).cell else pages.BLANK] = UNSURE_COST / 2
        return cls(reading, (Choice(name, each, (name,)) for name, each in costs.items()))

    @cached_property
    def prices(self) -> Costs:
        """The costs for a reader that can be wrong, however sure it is."""
        missing, alike = self._labels_written_alike()
        # Characters of like shape vouch for each other, so one odd way to write a cross misleads each time.
        like_crosses = Counter(self.as_read[c] for c in self.cells if self.look(c, EXPLODED) < MISREAD_COST)
        written = {self.as_read[name] for name in chain(self.cells, *self.dice)}
        unwritten = set(DIGITS) - written if self.as_read[self.dice[-1][0]] else ()
        prices = {}
        for name, choice in self.choices.items():
            most = _MISSED_COST if name == URANIUM_USED or choice.best == pages.BLANK else MISREAD_COST
            prices[name] = own = {value: cost for value, cost in choice.costs.items() if cost <= most}
            for value in self._mistaken_for(choice):
                cost = self.look(name, value)
                own[value] = min(cost, TRUSTED_COST + _BEYOND_TRUST * (cost - TRUSTED_COST), MISREAD_COST)
                if (choice.best, value) in alike:
                    own[value] *= _ALIKE_SHARE
                elif value in missing and value.isdigit() and name in self.cells and choice.best in LABELS:
                    own[value] *= 2 * _ALIKE_SHARE
                elif name not in self.cells and value in unwritten:
                    own[value] = min(own[value], _UNWRITTEN_SHARE * cost)
                elif name in self.boxes and sum(each < SETTLED_COST for each in choice.costs.values()) > 2:
                    own[value] = min(own[value], _HARD_TO_READ_SHARE * cost)
                elif value == EXPLODED and choice.best in LABELS and cost < MISREAD_COST:
                    own[value] /= sqrt(like_crosses[choice.best])
        return prices

    def _labels_written_alike(self) -> tuple[set[str], set[tuple[str, str]]]:
        """The labels that a sheet of numbers all but lacks, and each number with one it may stand for."""
        counts, numbers = Counter(self.as_read[name] for name in self.cells), LABELS[: self.sheet.rounds]
        crowded = {number for number in numbers if counts[number] > _MOST_IN_A_ROUND}
        # One may have come out right, or be a misreading itself.
        missing = {label for label in (*numbers, *"LRTP" * bool(crowded)) if counts[label] <= bool(crowded)}
        if not missing or 2 * len(missing.intersection(numbers)) >= len(numbers):
            return set(), set()
        misfits, _ = misfit_rounds(self.sheet, replace(self.markings(self.as_read), rolls=()))
        return missing, {*product(map(str, misfits), missing), *product(crowded, missing.difference(numbers))}

    def changes(self) -> Iterator[tuple[float, str, str]]:
        """Each other value that may bear on the score, with its price. Labels and dice never do."""
        for name, own in self.prices.items():
            if len(own) > 1 and parse(name).group is not Group.ROLL:
                ranked = sorted(own, key=lambda value: (value != self.as_read[name], own[value]))
                spare = [value for value in ranked if value in LABELS][1:] if name in self.cells else []
                yield from ((own[value], name, value) for value in ranked[1:] if value not in spare)

    def expected_misreadings(self) -> float:
        """How many labels and dice the reader itself expects to have wrong."""
        labels = (choice.costs for name, choice in self.choices.items() if is_label(name, choice.best))
        return sum(1 - 1 / sum(exp(-cost) for cost in costs.values()) for costs in labels)

    def markings(self, values: Interpretation) -> Markings:
        rolls = [
            Roll(int(values[blue]), int(values[white])) if values[blue] and values[white] else None
            for blue, white in self.dice
        ]
        while rolls and rolls[-1] is None:
            rolls.pop()
        counts = {element: int(values[fields.track(element)]) for element in CIRCLED_ELEMENTS}
        markings = Markings(
            marks={cell: Mark(values[name]) for name, cell in self.cells.items() if values[name]},
            rolls=tuple(rolls),
            getterite=tuple(int(values[name]) for name in self.boxes if values[name]),
            pearl_choice=Element(values[PEARL_CHOICE]) if values[PEARL_CHOICE] else None,
            gold_purchase=Element(values[GOLD_PURCHASE]) if values[GOLD_PURCHASE] else None,
            uranium_used=int(values[URANIUM_USED]),
        )
        unread = [element for element in CIRCLED_ELEMENTS if fields.track(element) in self.unread]
        if unread and any(counts.values()):
            # Beside the tracks that are checked, these would be miscounts.
            haul = haul_of(self.sheet, markings)
            counts |= {element: haul[element] for element in unread}
        return replace(markings, tracks={element: count for element, count in counts.items() if count})

    def guesses_in(self, values: Interpretation, margin: float = UNSURE_COST) -> list[str]:
        """The labels and dice that could well be another."""
        return [
            name
            for name, value in values.items()
            if is_label(name, value)
            and any(cost < margin for other, cost in self.choices[name].costs.items() if other != value)
        ]

    def look(self, name: str, value: str) -> float:
        """The cost by looks alone."""
        return self.choices[name].costs.get(value, _FARTHEST_COST)

    def _mistaken_for(self, choice: Choice) -> Collection[str]:
        reading, group = self.reading, parse(choice.name).group
        if choice.name in reading.confirmed:
            return ()
        if group is not Group.ROLL and any(field in reading.obstacles for field in choice.fields):
            return self._values[choice.name]
        cell = self.cells.get(choice.name)
        beside = [reading.guesses.get(fields.cell(other), {}) for other in (cell.beside() if cell else ())]
        if choice.best == pages.BLANK:
            # A mark that is half in the next cell may be this one's.
            has_ink_beside = any(0.1 < guess.get(pages.BLANK, 0) < 0.9 for guess in beside)
            return (DUG,) if has_ink_beside and cell in self.sheet.mine.diggable else ()
        if group is Group.CELL:
            # Whoever has answered for the crosses has looked at them all.
            crosses = () if Group.MARKS in reading.confirmed else (EXPLODED,)
            # A cross on a surrounded boulder may tick off its bonus, and a piece is struck out as a whole.
            may_be_none = choice.best in (DUG, EXPLODED) and choice.name in self._surrounded
            may_be_none |= any(guess.get(pages.UNCLEAR, 0) > 0.5 for guess in beside)
            return (*LABELS, *crosses, *[pages.BLANK] * may_be_none)
        return DIGITS if group in (Group.GETTERITE, Group.ROLL) else ()

    @cached_property
    def _values(self) -> Mapping[str, tuple[str, ...]]:
        return fields.values_on(self.sheet)


def is_label(name: str, value: str) -> bool:
    """A round number, a letter or a die of the log: it bears on the verdict, and never on the score."""
    group = parse(name).group
    return value not in (pages.BLANK, DUG, EXPLODED) and (group is Group.CELL or group is Group.ROLL)


def without(markings: Markings, labels: Iterable[str]) -> Markings:
    """With these cells plainly dug, and the rolls of these dice unknown."""
    names = list(map(parse, labels))
    plain = {name.cell: Mark.DUG for name in names if name.cell}
    unknown = {name.number for name in names}
    rolls = tuple(None if number in unknown else roll for number, roll in enumerate(markings.rolls, 1))
    return replace(markings, marks={**markings.marks, **plain}, rolls=rolls)
