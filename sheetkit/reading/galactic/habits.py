"""From what each field looks like to what it means, going by the habits of that one sheet."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sheetkit.galactic.elements import Element
from sheetkit.galactic.markings import Mark
from sheetkit.paper.fields import FieldName, Group, Kind, kind_of, parse
from sheetkit.paper.reading import BLANK, CROSSED_OFF, HIDDEN, MARKED, UNCLEAR, Guess
from sheetkit.reading.galactic import classes
from sheetkit.reading.galactic.classes import CLASSES, CLASSES_OF

Chances = NDArray[np.float64]

# Ways of marking that a player tends to keep to or to avoid, with their shares of the training data.
_CELL_HABITS = (
    (tuple("123456789"), 0.23),
    (tuple("LRTP"), 0.12),
    ((classes.DOT,), 0.08),
    ((classes.LINE,), 0.11),
    ((classes.SHADED,), 0.03),
)
_DIGITS, _MANY_DIGITS = [CLASSES.index(digit) for digit in "123456789"], 7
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
    marked = 1 - _total(chances, (BLANK, classes.SMUDGED, classes.COVERED))

    def shading(among: NDArray[np.bool_], correction: int) -> float:
        shaded = _total(chances[among], (classes.SHADED,)).sum()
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
        name: _guess(kind, dict(zip(CLASSES, row, strict=True)), means_it[kind], faint)
        for name, kind, row, faint in zip(names, kinds, chances.tolist(), faintness.tolist(), strict=True)
    }


def _total(chances: Chances, some_looks: Sequence[str]) -> Chances:
    return np.asarray(chances[:, [CLASSES.index(look) for look in some_looks]].sum(axis=1))


def _by_habit(chances: Chances) -> Chances:
    """An upright stroke is a 1 among numbers and a line among lines. Estimates the sheet's own shares."""
    adjusted = chances
    for _ in range(8):
        factors = np.ones(len(CLASSES))
        for habit, trained_share in _CELL_HABITS:
            share = (_total(adjusted, habit).sum() + 0.3) / len(chances)
            factors[[CLASSES.index(look) for look in habit]] = share / trained_share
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
    crossed_off = CLASSES.index(CROSSED_OFF)
    spent_or_not = chances[:, crossed_off] + chances[:, CLASSES.index(MARKED)]
    weighed = (
        chances[:, crossed_off] * (_MISTAKEN / (_MISTAKEN / 3 + never_spent[:, crossed_off].mean())) ** 1.5
    )
    odds = (
        weighed * (_ON_THE_CIRCLE_ALONE if ticks_boxes else 1) / chances[:, CLASSES.index(MARKED)].clip(1e-12)
    )
    odds = np.minimum(odds, odds**_SURER)
    share = odds / (1 + odds)
    if never_spent[:, crossed_off].mean() > _BLOTTED and not ticks_boxes:
        share = np.maximum(share, np.minimum(chances[:, crossed_off], _MAY_BE_SPENT))
    chances[:, crossed_off], chances[:, CLASSES.index(MARKED)] = (
        spent_or_not * share,
        spent_or_not * (1 - share),
    )
    return chances


def _by_faint_tracing(chances: Chances) -> Chances:
    """A fine, pale pen vanishes in the printed ring. Where marked circles barely show, blank ones may lie."""
    blank = chances[:, CLASSES.index(BLANK)]
    missed = blank[blank < 0.8].mean() if (blank < 0.8).sum() >= _FEW_CIRCLES else 0
    if missed > _BARELY_SEEN:
        overlooked = blank * min(0.4, 3 * missed)
        chances[:, CLASSES.index(BLANK)] -= overlooked
        chances[:, CLASSES.index(MARKED)] += overlooked
    return chances


def _guess(kind: Kind, seen: dict[str, float], shading_is_meant: float, faintness: float) -> Guess:
    plain = Mark.DUG.value if kind is Kind.CELL else MARKED
    meanings = {
        classes.DOT: plain,
        classes.LINE: plain,
        classes.SHADED: plain if shading_is_meant else UNCLEAR,
        classes.SMUDGED: UNCLEAR,
        classes.COVERED: HIDDEN,
    }
    guess = {BLANK: 0.0, UNCLEAR: 0.0}
    for look in CLASSES_OF[kind]:
        value = meanings.get(look, look)
        doubted = 0 if value in (BLANK, UNCLEAR, HIDDEN) else faintness / 2
        guess[value] = guess.get(value, 0) + seen[look] * (1 - doubted)
        guess[BLANK] += seen[look] * doubted
    return {value: chance for value, chance in guess.items() if chance > _NEGLIGIBLE}
