"""What games score, and what one more of each element should add to that."""

from math import comb
from typing import NamedTuple

import numpy as np

from sheetkit.coaching.arrays import CIRCLES, COLUMN, ELEMENTS, Array, Field, Games, exact
from sheetkit.galactic.elements import (
    FUELS,
    GEMS,
    GETTERITE_VALUES,
    METALS,
    PEARL_CHOICES,
    TRACK_VALUES,
    Element,
)

_METALS, _FUELS, _GEMS, PEARL_COLUMNS = (
    [COLUMN[each] for each in group] for group in (METALS, FUELS, GEMS, PEARL_CHOICES)
)
_PLAIN = [COLUMN[each] for each in (Element.GOLD, Element.DIAMOND, Element.STELLARITE)]
GETTERITE, PEARL, URANIUM = COLUMN[Element.GETTERITE], COLUMN[Element.SPACE_PEARL], COLUMN[Element.URANIUM]
_NEBULITE, _CRESCENTITE = COLUMN[Element.NEBULITE], COLUMN[Element.CRESCENTITE]
_LINEARITE, _BOULDERITE = COLUMN[Element.LINEARITE], COLUMN[Element.BOULDERITE]
_EVERY = np.arange(len(ELEMENTS))
# By element and count. A Getterite's count is that of different numbers.
_VALUES = np.array(
    [
        (0, *values, *values[-1:] * CIRCLES)[: CIRCLES + 1]
        for element in ELEMENTS
        for values in [GETTERITE_VALUES if element is Element.GETTERITE else TRACK_VALUES.get(element, (0,))]
    ],
    np.float32,
)
_RISES = np.diff(_VALUES, axis=1)
_MOST_LEFT, _LEVELS = 12, 16


def _odds() -> tuple[Array, Array]:
    """By the number held, the number left and their chance: for each circle, the chance that it is filled,
    and that one particular element is what fills it."""
    ends = np.zeros((CIRCLES + 1, _MOST_LEFT + 1, _LEVELS + 1, CIRCLES + _MOST_LEFT + 1))
    for left, level in np.ndindex(_MOST_LEFT + 1, _LEVELS + 1):
        more = [
            comb(left, k) * level**k * (_LEVELS - level) ** (left - k) / _LEVELS**left
            for k in range(left + 1)
        ]
        for held in range(CIRCLES + 1):
            ends[held, left, level, held : held + left + 1] = more
    one_fewer = np.maximum(np.arange(_MOST_LEFT + 1) - 1, 0)
    filled, decisive = 1 - ends.cumsum(axis=3), ends[:, one_fewer]
    return exact(filled[..., :CIRCLES]).reshape(-1, CIRCLES), exact(decisive[..., :CIRCLES]).reshape(
        -1, CIRCLES
    )


_FILLED, _DECISIVE = _odds()


class Worth(NamedTuple):
    """A row for each game."""

    # By element: points, and the cells of bonus digs and the Uranium that it may earn.
    points: Array
    cells: Array
    kept: Array
    expected: Array
    line: Array
    boulder: Array
    # Of the bonus digs that are not earned yet.
    cells_to_come: Array


def lacking_of(field: Field, games: Games) -> Array:
    """For each goal, how many of its cells are not filled."""
    return np.asarray((1 - games.filled) @ field.goals.T)


def totals_of(field: Field, games: Games) -> Array:
    counts, reached = games.counts, lacking_of(field, games) == 0
    values, boulders = _VALUES[_EVERY, counts], reached @ field.is_boulder
    pearl_factor = np.where(games.pearl >= 0, counts[np.arange(games.size), games.pearl], 0)
    return np.asarray(
        _VALUES[_METALS[0], counts[:, _METALS].min(axis=1)]
        + values[:, _PLAIN].sum(axis=1)
        + _VALUES[GETTERITE, np.bitwise_count(games.numbers)]
        + values[:, PEARL] * pearl_factor
        + values[:, _NEBULITE] * (counts[:, _GEMS] >= 2).sum(axis=1)
        + values[:, _CRESCENTITE] * counts[:, _FUELS].min(axis=1)
        + values[:, _LINEARITE] * (reached.sum(axis=1) - boulders)
        + values[:, _BOULDERITE] * boulders
        + counts[:, URANIUM]
        - games.spent
    )


def worth_of(field: Field, games: Games, left: Array, coming: Array, lines: Array, boulders: Array) -> Worth:
    """The slopes of the expected score, taking the tracks as independent of one another."""
    level = np.rint(coming * _LEVELS / np.maximum(left, 1)).astype(np.intp)
    held = games.counts.copy()
    held[:, GETTERITE] = np.bitwise_count(games.numbers)
    index = (held * (_MOST_LEFT + 1) + np.minimum(left, _MOST_LEFT).astype(np.intp)) * (_LEVELS + 1) + level
    on_track = np.arange(CIRCLES) < field.capacity[:, None]
    filled, decisive = (odds.take(index, axis=0) * on_track for odds in (_FILLED, _DECISIVE))
    value, points = (np.einsum("gec,ec->ge", odds, _RISES) for odds in (filled, decisive))
    expected, kept = (np.einsum("gec->ge", odds) for odds in (filled, decisive))

    def in_sets(family: list[int], place: int) -> Array:
        return np.asarray(
            filled[:, family[place - 1]] * filled[:, family[place - 2]] * decisive[:, family[place]]
        )

    rows = np.arange(games.size)
    pearl = np.where(
        games.pearl >= 0, games.pearl, np.take(PEARL_COLUMNS, expected[:, PEARL_COLUMNS].argmax(axis=1))
    )
    points[:, PEARL] *= expected[rows, pearl]
    points[:, _NEBULITE] *= filled[:, _GEMS, 1].sum(axis=1)
    points[:, _CRESCENTITE] *= filled[:, _FUELS].prod(axis=1).sum(axis=1)
    points[:, _LINEARITE] *= lines
    points[:, _BOULDERITE] *= boulders
    for place in range(3):
        points[:, _METALS[place]] = exact(in_sets(_METALS, place)) @ _RISES[_METALS[0]]
        points[:, _FUELS[place]] = value[:, _CRESCENTITE] * in_sets(_FUELS, place).sum(axis=1)
    points[:, _GEMS] += value[:, [_NEBULITE]] * decisive[:, _GEMS, 1]
    points[rows, pearl] += value[:, PEARL] * kept[rows, pearl]
    sizes = field.bonus_cells[:, :CIRCLES]
    to_come = np.einsum("gec,ec->g", filled, sizes) - (sizes.cumsum(axis=1) - sizes)[
        _EVERY, np.minimum(games.counts, CIRCLES - 1)
    ].sum(axis=1)
    cells = np.einsum("gec,ec->ge", decisive, sizes)
    return Worth(points, cells, kept, expected, value[:, _LINEARITE], value[:, _BOULDERITE], to_come)
