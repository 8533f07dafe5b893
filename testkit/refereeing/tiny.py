"""Mines of a few cells, crowded with all that makes the rules hard, and sheets to try on them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

from sheetkit.galactic.coach.players import roll_dice
from sheetkit.galactic.rules.mines import Cell, Element, Ground, Mine, Rock
from sheetkit.galactic.rules.pieces import FACES, Face, Pattern, Piece, RollSheet
from sheetkit.galactic.rules.sheets import (
    STANDARD_SCORING,
    Mark,
    Markings,
    Rolls,
    Sheet,
    haul_of,
    track_lengths,
)
from testkit.refereeing.enumeration import AllGames, Ending, Standing

# With labels, every choice of rounds is another sheet, so the digging is held to the first few.
LABELLED_ROUNDS = 3
_LABELS = (Mark.LITHIUM, Mark.EXPLOSION, *(Mark(str(round + 1)) for round in range(LABELLED_ROUNDS)))
_PATTERNS = ("#", "##", "##", "###", "##/#.", "##/##", "###/#..", "####", "# + #", "## + #")
_GROUND: tuple[Ground, ...] = (
    *(Element.LITHIUM, Element.EXPLODIUM, Element.URANIUM, Element.GETTERITE) * 2,
    Element.GOLD,
    Rock.EMPTY,
)


def tiny_sheet(random: Random, size: int) -> Sheet:
    """Of any outline, perhaps in several parts, with one boulder and only some cells open."""
    rows, columns = random.choice(((2, 4), (3, 3), (2, 5)) if size < 8 else ((3, 4), (2, 6)))
    grid = [Cell(row, column) for row in range(rows) for column in range(columns)]
    boulder, *diggable = random.sample(grid, size + 1)
    cells = {cell: random.choice(_GROUND) for cell in diggable} | {boulder: Rock.BOULDER}

    def bonus() -> tuple[Element, ...]:
        # Mostly Gold, or no mine so small would reach the purchase.
        return random.choice(((), (Element.GOLD,) * 2, (Element.GOLD,) * 2, (random.choice(list(Element)),)))

    def face() -> Face:
        return tuple(map(_pattern, random.sample(_PATTERNS, random.choice((1, 1, 2)))))

    mine = Mine(
        columns,
        rows,
        cells,
        frozenset(random.sample(diggable, random.randint(2, size))),
        {row: bonus() for row in range(rows)},
        {column: bonus() for column in range(columns)},
        {boulder: bonus()},
    )
    small = ("#", "#", "##", "# + #")
    return Sheet(
        mine,
        {
            **track_lengths(STANDARD_SCORING),
            Element.GETTERITE: 6,
            Element.LITHIUM: 2,
            Element.EXPLODIUM: 2,
            Element.URANIUM: 2,
        },
        {
            element: {circle: _pattern(random.choice(small)) for circle in (1, 2)}
            for element in (Element.LITHIUM, Element.EXPLODIUM)
        },
        tuple(random.sample((Element.LITHIUM, Element.EXPLODIUM, Element.URANIUM, Element.GETTERITE), 2)),
        RollSheet(tuple(face() for _ in FACES), tuple(face() for _ in FACES)),
    )


def cases(seed: str, size: int, labelled: bool, count: int) -> Iterator[tuple[Sheet, Markings, Standing]]:
    """Sheets of one tiny mine, each with its standing among all the games that the mine allows.

    Half are endings of games. The others are one or two changes away from one, where errors would hide.
    """
    random = Random(seed)
    sheet = tiny_sheet(random, size)
    rolls: Rolls = roll_dice(random)
    if not labelled and random.random() < 0.5:
        unknown = random.randrange(3)
        rolls = (*rolls[:unknown], None, *rolls[unknown + 1 :])
    endings = AllGames(sheet, rolls, labelled, LABELLED_ROUNDS if labelled else len(rolls)).endings()
    played = [
        Markings(dict(sorted(marks)), rolls, {}, numbers, None, purchase, used)
        for marks, numbers, purchase, used in endings
        if marks
    ]
    by_standing = [
        [markings for markings in played if endings[_ending(markings)] is standing] for standing in Standing
    ]
    for _, changes in product(range(count // 4 if played else 0), (0, 0, 1, 2)):
        markings = random.choice(random.choice([group for group in by_standing if group]))
        for _ in range(changes):
            markings = _changed(sheet, markings, labelled, random)
        if markings.marks:
            yield sheet, markings, endings.get(_ending(markings), Standing.ILLEGAL)


def _changed(sheet: Sheet, markings: Markings, labelled: bool, random: Random) -> Markings:
    marks = dict(markings.marks)
    cell = random.choice(sorted(sheet.mine.diggable))
    mark = random.choice(_LABELS if labelled else (Mark.DUG, Mark.EXPLOSION))
    markings = random.choice(
        (
            replace(markings, marks=marks | {cell: mark}),
            replace(markings, marks=marks | {cell: mark}),
            replace(markings, marks={other: marks[other] for other in marks if other != cell}),
            replace(markings, uranium_used=random.randint(0, 2)),
            replace(markings, gold_purchase=random.choice((None, *sheet.gold_shop))),
            replace(markings, getterite=markings.getterite[::-1]),
        )
    )
    # One number for each Getterite, as in the enumeration.
    numbers = (*markings.getterite, *random.choices(FACES, k=6))
    return replace(markings, getterite=numbers[: haul_of(sheet, markings)[Element.GETTERITE]])


def _ending(markings: Markings) -> Ending:
    return Ending(
        frozenset(markings.marks.items()), markings.getterite, markings.gold_purchase, markings.uranium_used
    )


def _pattern(text: str) -> Pattern:
    return tuple(Piece.parse(piece) for piece in text.split(" + "))
