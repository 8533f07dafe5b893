"""From what each field looks like to what it means, going by the habits of that one sheet."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import FieldName, Group, Kind, kind_of, parse
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, HIDDEN, MARKED, UNCLEAR, Guess
from sheetkit.galactic.reader import network
from sheetkit.galactic.reader.network import Array, Looks
from sheetkit.galactic.rules.mines import Cell, Element, connected_groups
from sheetkit.galactic.rules.sheets import Mark, Sheet
from sheetkit.vision.pixels import Image, Points

# What each of `evidence` counts for, as `training/calibration.py` has fitted it on real ink.
CALIBRATION = Path(__file__).with_name("calibration.json")
# The training crops of circles and ticks are far worse than photos, which leaves the network too modest.
_TEMPERATURE = {Kind.CELL: 1.0, Kind.DIGIT: 1.0, Kind.CIRCLE: 0.75, Kind.TICK: 0.7}
# How fast two characters stop counting as alike, and what a lone one is compared with.
_LIKENESS, _NO_VOTE = 8.0, 0.05
_IS_WRITTEN = 0.5


def chances_of(looks: Looks) -> Array:
    """For each field, the chance of each class."""
    temperatures = np.where(
        looks.glanced, network.GLANCE_TEMPERATURE, [_TEMPERATURE[kind_of(n)] for n in looks.names]
    )
    chances = network.softmax(looks.scores / temperatures[:, None])
    rows, allowed = looks.written, np.isfinite(looks.scores[looks.written][:, network.IS_CHARACTER])
    share = chances[rows][:, network.IS_CHARACTER].sum(axis=1, keepdims=True)
    which = network.softmax(np.where(allowed, evidence(looks) @ _weights(), -np.inf))
    chances[np.ix_(rows, network.IS_CHARACTER)] = share * which
    return chances


def evidence(looks: Looks) -> Array:
    """For each written field and character: the first look, the close-up, its like, and its neighbours."""
    scores = looks.scores[looks.written]
    allowed = np.isfinite(scores[:, network.IS_CHARACTER])
    first, close = (
        _logarithms(np.where(allowed, each[:, network.IS_CHARACTER], -np.inf))
        for each in (scores, looks.close_ups)
    )
    is_written = network.softmax(scores)[:, network.IS_CHARACTER].sum(axis=1, keepdims=True) > _IS_WRITTEN
    votes = network.softmax((first + close) / 2) * is_written

    # One hand writes a character much the same each time.
    directions = looks.features / np.linalg.norm(looks.features, axis=1, keepdims=True).clip(1e-9)
    alike = np.exp(_LIKENESS * (directions @ directions.T - 1))
    np.fill_diagonal(alike, 0)
    # The cells of one piece carry the same character.
    places = np.array([parse(looks.names[row]).cell or (np.nan, np.nan) for row in looks.written]).reshape(
        -1, 2
    )
    touching = np.abs(places[:, None] - places[None]).sum(axis=2) == 1
    others = (np.log(ties @ votes + _NO_VOTE) for ties in (alike, touching))
    return np.stack([first, close, *others], axis=2)


def _logarithms(scores: Array) -> Array:
    return np.asarray(np.log(network.softmax(scores).clip(1e-12)))


@cache
def _weights() -> Array:
    return np.array(list(json.loads(CALIBRATION.read_text(encoding="utf-8")).values()))


Chances = NDArray[np.float64]

# Ways of marking that a player tends to keep to or to avoid, with their shares of the training data.
_CELL_HABITS = (
    (tuple("123456789"), 0.23),
    (tuple("LRTP"), 0.12),
    ((network.DOT,), 0.08),
    ((network.LINE,), 0.11),
    ((network.SHADED,), 0.03),
)
_DIGITS, _MANY_DIGITS = [network.CLASSES.index(digit) for digit in "123456789"], 7
# A piece or a circle or two, coloured in among others that are not, is a correction. More is a habit.
_CORRECTED_CELLS, _CORRECTED_CIRCLES = 6, 2
_SHADING_HABIT, _MOSTLY_SHADED = 0.2, 0.6
# Ink this much lighter than the sheet's own, as a logarithm, may be erased or left from the last game.
_FAINT = 0.75
# How often the network takes a plain marked circle for a crossed-off one, over all habits.
_MISTAKEN = 0.01
# A real cross hardly ever looks less likely than not, so a faint likeness counts for little.
_SURER = 2.2
# Whoever ticks one Uranium's box seldom spends another by a cross on its circle.
_SURELY_TICKED, _ON_THE_CIRCLE_ALONE = 0.99, 0.01
# With a pen so thick that this share of circles look crossed off, a real cross cannot be ruled out.
_BLOTTED, _MAY_BE_SPENT = 0.2, 0.1
# On an ordinary sheet, a marked circle has a far smaller chance than this of being blank.
_BARELY_SEEN, _FEW_CIRCLES = 0.05, 5
_NEGLIGIBLE = 1e-9
_URANIUM = FieldName(Group.TRACK, element=Element.URANIUM)


def interpret(names: Sequence[str], chances: Chances, weights: Chances) -> dict[str, Guess]:
    kinds = [kind_of(name) for name in names]
    cells = np.array([kind is Kind.CELL for kind in kinds])
    chances = chances.copy()
    chances[cells] = _by_habit(chances[cells])
    marked = 1 - _total(chances, (BLANK, network.SMUDGED, network.COVERED))

    def shading(among: NDArray[np.bool_], correction: int) -> float:
        shaded = _total(chances[among], (network.SHADED,)).sum()
        total = marked[among].sum()
        return float(shaded > min(max(correction + 0.5, _SHADING_HABIT * total), _MOSTLY_SHADED * total))

    circles = np.array([kind is Kind.CIRCLE for kind in kinds])
    never_spent = circles & (marked > 0.5) & [not _URANIUM.covers(parse(name)) for name in names]
    ticks = marked[[kind is Kind.TICK for kind in kinds]].max(initial=0) > _SURELY_TICKED
    chances[circles] = _by_faint_tracing(_by_circle_habit(chances[circles], chances[never_spent], ticks))
    # A used Uranium's box is often filled in by people who outline their circles.
    means_it = {
        Kind.CELL: shading(cells, _CORRECTED_CELLS),
        Kind.CIRCLE: shading(circles, _CORRECTED_CIRCLES),
        Kind.TICK: 1.0,
        Kind.DIGIT: 0.0,
    }
    usual_weight = np.median(weights[marked > 0.9]) if (marked > 0.9).any() else -np.inf
    faintness = 1 / (1 + np.exp(np.clip((weights - usual_weight + _FAINT) * 12, -30, 30)))
    return {
        name: _guess(kind, dict(zip(network.CLASSES, row, strict=True)), means_it[kind], faint)
        for name, kind, row, faint in zip(names, kinds, chances.tolist(), faintness.tolist(), strict=True)
    }


def _total(chances: Chances, some_looks: Sequence[str]) -> Chances:
    return np.asarray(chances[:, [network.CLASSES.index(look) for look in some_looks]].sum(axis=1))


def _by_habit(chances: Chances) -> Chances:
    """An upright stroke is a 1 among numbers and a line among lines. Estimates the sheet's own shares."""
    adjusted = chances
    for _ in range(8):
        factors = np.ones(len(network.CLASSES))
        for habit, trained_share in _CELL_HABITS:
            share = (_total(adjusted, habit).sum() + 0.3) / len(chances)
            factors[[network.CLASSES.index(look) for look in habit]] = share / trained_share
        # Whoever numbers their digs writes many different digits. One odd character, repeated, is no habit.
        digits = np.minimum(adjusted[:, _DIGITS].sum(axis=0), 1).sum()
        factors[_DIGITS] *= min(1, (digits + 0.5) / _MANY_DIGITS) ** 2
        adjusted = chances * factors
        adjusted /= adjusted.sum(axis=1, keepdims=True)
    return adjusted


def _by_circle_habit(chances: Chances, never_spent: Chances, ticks_boxes: bool) -> Chances:
    """If even circles that are never spent look crossed off, that is just how this player marks them."""
    if not len(never_spent):
        return chances
    crossed_off = network.CLASSES.index(CROSSED_OFF)
    spent_or_not = chances[:, crossed_off] + chances[:, network.CLASSES.index(MARKED)]
    weighed = (
        chances[:, crossed_off] * (_MISTAKEN / (_MISTAKEN / 3 + never_spent[:, crossed_off].mean())) ** 1.5
    )
    odds = (
        weighed
        * (_ON_THE_CIRCLE_ALONE if ticks_boxes else 1)
        / chances[:, network.CLASSES.index(MARKED)].clip(1e-12)
    )
    odds = np.minimum(odds, odds**_SURER)
    share = odds / (1 + odds)
    if never_spent[:, crossed_off].mean() > _BLOTTED and not ticks_boxes:
        share = np.maximum(share, np.minimum(chances[:, crossed_off], _MAY_BE_SPENT))
    chances[:, crossed_off], chances[:, network.CLASSES.index(MARKED)] = (
        spent_or_not * share,
        spent_or_not * (1 - share),
    )
    return chances


def _by_faint_tracing(chances: Chances) -> Chances:
    """A fine, pale pen vanishes in the printed ring. Where marked circles barely show, blank ones may lie."""
    blank = chances[:, network.CLASSES.index(BLANK)]
    missed = blank[blank < 0.8].mean() if (blank < 0.8).sum() >= _FEW_CIRCLES else 0
    if missed > _BARELY_SEEN:
        overlooked = blank * min(0.4, 3 * missed)
        chances[:, network.CLASSES.index(BLANK)] -= overlooked
        chances[:, network.CLASSES.index(MARKED)] += overlooked
    return chances


def _guess(kind: Kind, seen: dict[str, float], shading_is_meant: float, faintness: float) -> Guess:
    plain = Mark.DUG.value if kind is Kind.CELL else MARKED
    meanings = {
        network.DOT: plain,
        network.LINE: plain,
        network.SHADED: plain if shading_is_meant else UNCLEAR,
        network.SMUDGED: UNCLEAR,
        network.COVERED: HIDDEN,
    }
    guess = {BLANK: 0.0, UNCLEAR: 0.0}
    for look in network.CLASSES_OF[kind]:
        value = meanings.get(look, look)
        doubted = 0 if value in (BLANK, UNCLEAR, HIDDEN) else faintness / 2
        guess[value] = guess.get(value, 0) + seen[look] * (1 - doubted)
        guess[BLANK] += seen[look] * doubted
    return {value: chance for value, chance in guess.items() if chance > _NEGLIGIBLE}


# Some children only draw a line around each piece. On the grid lines, no single cell shows whose it is.

# The band along a cell's side in which a fence is looked for: from just outside to well inside.
_ACROSS_MM = np.arange(-0.7, 2.05, 0.2)
_ALONG = np.linspace(0.15, 0.85, 12)
# Ink in that band beyond the grid line's own, as the width of a black line.
_FENCE_MM = 0.085
# With fewer fenced sides than this share, they are stray strokes and no habit.
_HABIT = 0.2
_MOST_LOOSE_ENDS = 0.15
_SIDES = np.array([((0, 0), (1, 0)), ((0, 0), (0, 1)), ((1, 0), (1, 1)), ((0, 1), (1, 1))])
# The chance that a fenced area was dug. A small one may be a gap between the pieces around it.
_SURE, _LIKELY, _EVEN, _SMALL_CELLS = 0.995, 0.94, 0.5, 2


def outlined_cells(
    page: Image, px_per_mm: float, sheet: Sheet, boxes: Mapping[str, Rect]
) -> dict[Cell, float]:
    """The chance that each cell is dug, going by the lines around it. Empty unless that is the habit."""
    cells = sorted(sheet.mine.diggable)
    squares = np.array([boxes[fields.cell(cell)] for cell in cells])
    ink_mm = _ink_along_sides(page, px_per_mm, squares)
    ends = _ends_of_sides(squares)
    is_fenced = ink_mm > _grid_ink(ink_mm, ends) + _FENCE_MM
    if is_fenced.mean() < _HABIT or _share_of_loose_ends(ends[is_fenced]) > _MOST_LOOSE_ENDS:
        return {}
    fences = {
        (cell, other)
        for cell, sides in zip(cells, is_fenced, strict=True)
        for other, fenced in zip(cell.beside(), sides, strict=True)
        if fenced
    }
    largest = max(len(piece) for _, pattern in sheet.roll_sheet.patterns() for piece in pattern)
    # A fence that is faint or strays can leave a piece open.
    chances = {cell: 1 - _LIKELY for cell, sides in zip(cells, is_fenced, strict=True) if sides.sum() >= 2}
    for area in connected_groups(sheet.mine.diggable, fences):
        rim = {(cell, other) for cell in area for other in cell.beside() if other not in area}
        # One faint stretch does not open a fence.
        if len(area) <= 2 * largest and len(rim - fences) <= len(rim) // 8:
            # A gap would have no line towards a boulder or the mine's edge, and none of its own.
            own = any(
                other not in sheet.mine.diggable or (other, cell) not in fences
                for cell, other in rim & fences
            )
            chances |= dict.fromkeys(area, _SURE if own else _LIKELY if len(area) > _SMALL_CELLS else _EVEN)
    return chances


def _ends_of_sides(boxes: Points) -> NDArray[np.int64]:
    """For each cell, its top, left, right and bottom side: the column and row of the corner at each end."""
    corners = np.rint((boxes[:, :2] - boxes[0, :2]) / boxes[:, 2:]).astype(np.int64)
    return np.asarray(corners[:, None, None] + _SIDES)


def _grid_ink(ink_mm: Points, ends: NDArray[np.int64]) -> Points:
    """What the grid alone has along each side. A coarse scan makes some whole lines a pixel heavier."""
    is_upright = ends[..., 0, 0] == ends[..., 1, 0]
    _, lines = np.unique(
        np.where(is_upright, 2 * ends[..., 0, 0] + 1, 2 * ends[..., 0, 1]), return_inverse=True
    )
    lines = lines.reshape(ink_mm.shape)
    lightest = np.array([np.percentile(ink_mm[lines == line], 10) for line in range(lines.max() + 1)])
    # A few lines may be fenced from end to end.
    return np.asarray(np.minimum(lightest, np.percentile(lightest, 70))[lines])


def _share_of_loose_ends(fences: NDArray[np.int64]) -> float:
    """Of the corners that fences touch. A line around a piece has none, and a heavy stretch of grid two."""
    _, counts = np.unique(np.unique(fences, axis=0).reshape(-1, 2), axis=0, return_counts=True)
    return float(np.mean(counts == 1))


def _ink_along_sides(page: Image, px_per_mm: float, boxes: Points) -> Points:
    """For each cell, its top, left, right and bottom side: the ink that most of the side's length has."""
    x, y, side = (boxes[:, index, None, None] for index in range(3))
    along, across = np.broadcast_arrays(_ALONG[:, None] * side, _ACROSS_MM)
    xs = np.stack([x + along, x + across, x + side - across, x + along], axis=1)
    ys = np.stack([y + across, y + along, y + along, y + side - across], axis=1)
    band = page[(ys * px_per_mm).astype(int), (xs * px_per_mm).astype(int)].min(axis=-1).astype(np.float32)
    # Against the band's own lightest part, so that noise and uneven light cancel.
    paper = np.partition(band.reshape(*band.shape[:2], -1), -40, axis=-1)[..., -40, None, None]
    ink_mm = (1 - band / np.maximum(paper, 1)).sum(axis=-1) * (_ACROSS_MM[1] - _ACROSS_MM[0])
    return np.asarray(np.sort(ink_mm, axis=-1)[..., 2:5].mean(axis=-1), float)
