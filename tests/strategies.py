"""Hypothesis strategies for anything that can be printed, up to the limits."""

from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from sheetkit.drawing.paper import Paper
from sheetkit.galactic.formats.code import CodeError, encode
from sheetkit.galactic.formats.format1 import INKS
from sheetkit.galactic.formats.pages import DigPage, RollPage
from sheetkit.galactic.rules.mines import (
    FUELS,
    GOLD_FOR_PURCHASE,
    METALS,
    Cell,
    Element,
    Mine,
    Rock,
    outer_edge,
)
from sheetkit.galactic.rules.pieces import FACES, Piece, Roll, RollSheet
from sheetkit.galactic.rules.sheets import (
    GETTERITE_BOXES,
    MAX_BONUS_ELEMENTS,
    MAX_BOULDERS,
    MAX_FUEL_CIRCLES,
    MAX_MINE_SIDE,
    MAX_OPTIONS,
    MAX_PIECE_SIDE,
    MAX_PIECES,
    MAX_SHOP_ELEMENTS,
    STANDARD_ROUNDS,
    STANDARD_SCORING,
    Sheet,
    track_lengths,
)

# The bulk of a sheet comes from a seed: cell by cell, Hypothesis is slow and draws nearly empty mines.
_randoms = st.randoms(use_true_random=True)
_sides = st.integers(1, MAX_MINE_SIDE) | st.sampled_from([10, MAX_MINE_SIDE])
_kits = st.integers(0, 2**32 - 1)
dice = st.builds(Roll, st.sampled_from(FACES), st.sampled_from(FACES))
dice_logs = st.lists(dice, min_size=STANDARD_ROUNDS, max_size=STANDARD_ROUNDS).map(tuple)


def _piece(random, most_squares):
    box = range(MAX_PIECE_SIDE)
    cells = {Cell(random.choice(box), random.choice(box))}
    # The smaller of two draws: mostly playable pieces, and now and then a huge one.
    for _ in range(min(random.randrange(most_squares), random.randrange(most_squares))):
        edge = {near for cell in cells for near in cell.beside() if near.row in box and near.column in box}
        cells.add(random.choice(sorted(edge - cells)))
    return Piece.covering(cells)


def _pattern(random, most_squares):
    return tuple(_piece(random, most_squares) for _ in range(random.choice([1, 1, 1, 2, 2, 3, MAX_PIECES])))


@st.composite
def roll_sheets(draw, most_squares=MAX_PIECE_SIDE**2):
    random, squares = draw(_randoms), min(most_squares, draw(st.sampled_from([5, 3, 8, MAX_PIECE_SIDE**2])))

    def die():
        return tuple(
            tuple(_pattern(random, squares) for _ in range(random.randint(1, MAX_OPTIONS))) for _ in FACES
        )

    return RollSheet(die(), die())


@st.composite
def mines(draw, sides=_sides):
    """Any outline: with holes, in several parts, and with rows or columns that lie wholly outside."""
    random, columns, rows = draw(_randoms), draw(sides), draw(sides)
    gaps, richness = draw(st.sampled_from([0, 0.1, 0.4])), draw(st.sampled_from([0.7, 0, 1]))
    grid = [Cell(row, column) for row in range(rows) for column in range(columns)]
    outline = [cell for cell in grid if random.random() >= gaps] or grid
    cells = {
        cell: random.choice(list(Element)) if random.random() < richness else Rock.EMPTY for cell in outline
    }
    boulders = sorted(random.sample(outline, draw(st.integers(0, min(MAX_BOULDERS, len(outline) // 3)))))
    cells.update(dict.fromkeys(boulders, Rock.BOULDER))
    diggable = [cell for cell in outline if cell not in boulders]
    open_cells = outer_edge(cells)
    if not open_cells or draw(st.booleans()):
        open_cells = frozenset(random.sample(diggable, random.randint(1, len(diggable))))
    least = draw(st.integers(0, MAX_BONUS_ELEMENTS))

    def bonuses(keys):
        sizes = {key: random.randint(least, MAX_BONUS_ELEMENTS) for key in keys}
        return {key: tuple(random.choices(list(Element), k=size)) for key, size in sizes.items() if size}

    return Mine(
        columns, rows, cells, open_cells, bonuses(range(rows)), bonuses(range(columns)), bonuses(boulders)
    )


@st.composite
def sheets(draw, mines=mines(), most_squares=MAX_PIECE_SIDE**2):  # noqa: B008
    """Every one is free of problems, and fits its code."""
    random, squares = draw(_randoms), min(most_squares, draw(st.sampled_from([4, 2, MAX_PIECE_SIDE**2])))
    sizes = {fuel: draw(st.integers(0, MAX_FUEL_CIRCLES) | st.just(MAX_FUEL_CIRCLES)) for fuel in FUELS}
    sizes |= {Element.GETTERITE: draw(st.sampled_from(GETTERITE_BOXES)), **track_lengths(STANDARD_SCORING)}
    circles = {metal: [sizes[metal]] if random.random() < 0.8 else [] for metal in METALS}
    circles[Element.LITHIUM] = [n for n in range(1, sizes[Element.LITHIUM] + 1) if random.random() < 0.6]
    circles[Element.EXPLODIUM] = range(1, sizes[Element.EXPLODIUM] + 1)
    bonus_digs = {
        element: {circle: _pattern(random, squares) for circle in earning}
        for element, earning in circles.items()
        if earning
    }
    for_sale = [element for element in Element if element is not Element.GOLD]
    sheet = Sheet(
        draw(mines),
        {element: sizes[element] for element in Element},
        bonus_digs,
        tuple(random.sample(for_sale, draw(st.integers(0, MAX_SHOP_ELEMENTS)))),
        draw(roll_sheets(most_squares)),
    )
    assert not sheet.problems()
    try:
        encode(DigPage(sheet, 0, 1))
    except CodeError:
        assume(False)
    return sheet


def with_rules(sheet, rounds, scoring):
    """With the tracks, the metals' digs and the shop that follow from the points."""
    capacity = {**sheet.capacity, **track_lengths(scoring)}
    digs = {
        element: {capacity[element]: digs[max(digs)]} if element in METALS else digs
        for element, digs in sheet.bonus_digs.items()
    }
    shop = sheet.gold_shop if capacity[Element.GOLD] >= GOLD_FOR_PURCHASE else ()
    return replace(sheet, rounds=rounds, scoring=scoring, capacity=capacity, bonus_digs=digs, gold_shop=shop)


def dig_pages(sheets=sheets()):  # noqa: B008
    return st.builds(
        DigPage, sheets, _kits, st.integers(1, 5000), st.sampled_from(Paper), st.sampled_from(INKS)
    )


def roll_pages():
    return st.builds(
        RollPage, roll_sheets(most_squares=8), _kits, st.sampled_from(Paper), st.sampled_from(INKS)
    )
