"""From what each field looks like to what it means, going by the habits of that one sheet."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sheetkit.galactic.formats.fields import FieldName, Group, Kind, kind_of, parse
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, HIDDEN, MARKED, UNCLEAR, Guess
from sheetkit.galactic.reader import network
from sheetkit.galactic.reader.network import COVERED, DOT, LINE, SHADED, SMUDGED, STRAY, STRUCK, Array, Looks
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.sheets import Mark

# As `training/calibration.py` has fitted it on unseen writers.
CALIBRATION = Path(__file__).with_name("calibration.json")
# What a character with no like is compared with.
_NO_LIKE = 0.02
# With less, its neighbours would outvote a wrong number that is clearly written.
_NO_NEIGHBOUR = 0.25


class Calibration(NamedTuple):
    # What the first look counts for. Training crops are far worse than photos, which leaves it too modest.
    first_look: float
    # What a character's close-up counts for, and the characters that are like it, and those that touch it.
    close_up: float
    alike: float
    touching: float
    # How fast two shapes stop counting as alike.
    likeness: float


@cache
def calibration() -> Calibration:
    return Calibration(**json.loads(CALIBRATION.read_text(encoding="utf-8")))


def chances_of(looks: Looks, weights: Calibration) -> Array:
    """For each field, the chance of each of the classes."""
    first = network.softmax(looks.scores * weights.first_look)
    is_written, characters = first[looks.written, -1:], np.zeros((len(first), len(network.CHARACTERS)))
    # The cells of one piece carry the same character.
    places = np.reshape([parse(looks.names[row]).cell or (np.nan, np.nan) for row in looks.written], (-1, 2))
    touching = np.abs(places[:, None] - places[None]).sum(axis=2) == 1
    # One hand writes a character much the same each time, so it should be like most of the others.
    directions = looks.shapes / np.linalg.norm(looks.shapes, axis=1, keepdims=True).clip(1e-9)
    likeness = np.exp(weights.likeness * (directions @ directions.T - 1)) * (1 - np.eye(len(directions)))
    which = network.softmax(own := weights.close_up * looks.close_ups)
    for _ in range(3):
        votes = which * is_written
        alike = np.log((likeness @ votes + _NO_LIKE) / (votes.sum(axis=0) - votes + 0.5))
        beside = np.log(touching @ votes + _NO_NEIGHBOUR)
        which = network.softmax(own + weights.alike * alike + weights.touching * beside)
    characters[looks.written] = is_written * which
    return np.hstack([first[:, :-1], characters])


class Habit(NamedTuple):
    """A way of marking, which a player either keeps to, or leaves on a sheet only by accident."""

    looks: tuple[str, ...]
    # Of the crops that the networks learnt from.
    trained_share: float
    # With this share of the sheet's marks, it is as likely a habit as not.
    even_share: float = 0
    # What it is if it is no habit, and the chance that it is a mark even so.
    otherwise: str = UNCLEAR
    least_chance: float = 0


_DIGITS = tuple("123456789")
_SLIP = Habit((STRAY,), 0.02, 0.3, BLANK, 0.05)
_HABITS: Mapping[Kind, Sequence[Habit]] = {
    Kind.CELL: (
        Habit(_DIGITS, 0.3),
        Habit(tuple("LRTP"), 0.1),
        Habit((DOT,), 0.06, 0.07, BLANK, 0.3),
        Habit((LINE,), 0.09, 0.05, BLANK, 0.3),
        Habit((SHADED, STRUCK), 0.04, 0.2),
        Habit((SMUDGED,), 0.02),
        _SLIP,
    ),
    Kind.CIRCLE: (Habit((SHADED,), 0.13, 0.1), Habit((STRUCK,), 0.04, 0.13), _SLIP),
    # A used Uranium's box is often filled in by people who outline their circles.
    Kind.TICK: (),
    Kind.DIGIT: (),
}
# The meaning of any other look is a mark, or the character that it is.
_NO_MARKS = {BLANK: BLANK, STRAY: BLANK, STRUCK: UNCLEAR, SMUDGED: UNCLEAR, COVERED: HIDDEN}
# How sharply the share of marks tells a habit, and how many marks it takes to begin to tell.
_SHARPNESS, _FEW_MARKS = 6, 5
# A look that a sheet lacks still counts as so many of its marks.
_NEVER_SEEN = 0.05
# Whoever numbers their digs writes this many different digits. One odd character, repeated, is no habit.
_MANY_DIGITS = 7
# Ink this much lighter than the sheet's own, as a logarithm, may be erased or left from the last game.
_FAINT = 0.75
_NEGLIGIBLE = 1e-9


def interpret(names: Sequence[str], chances: Array, weights: Array) -> dict[str, Guess]:
    is_marked = _total(chances, tuple(_NO_MARKS)) < 0.1
    usual_weight = np.median(weights[is_marked]) if is_marked.any() else -np.inf
    rubbed_out = 0.5 / (1 + np.exp(np.clip((weights - usual_weight + _FAINT) * 14, -30, 30)))
    chances, guesses = _with_spent_uranium(names, chances), dict[str, Guess]()
    # A designer's pale picture in a circle looks rubbed out.
    pictured = np.array([[parse(name).group in (Group.PEARL_CHOICE, Group.GOLD_PURCHASE)] for name in names])
    chances[:, _columns((BLANK, SMUDGED))] += pictured * chances[:, _columns((SMUDGED,))] * (0.97, -0.97)
    for kind, habits in _HABITS.items():
        rows = [row for row, name in enumerate(names) if kind_of(name) is kind]
        own = _by_habits(chances[rows], habits)
        values, meanings = _meanings(kind, own)
        meant = own @ meanings
        faded = meant * ~np.isin(values, (BLANK, UNCLEAR, HIDDEN)) * rubbed_out[rows, None]
        meant -= faded
        meant[:, values.index(BLANK)] += faded.sum(axis=1)
        for row, each in zip(rows, meant.tolist(), strict=True):
            guesses[names[row]] = {
                v: chance for v, chance in zip(values, each, strict=True) if chance > _NEGLIGIBLE
            }
    return guesses


def _columns(looks: Sequence[str]) -> list[int]:
    return [network.CLASSES.index(look) for look in looks]


def _total(chances: Array, looks: Sequence[str]) -> Array:
    return np.asarray(chances[:, _columns(looks)].sum(axis=1))


def _by_habits(chances: Array, habits: Sequence[Habit]) -> Array:
    """An upright stroke is a 1 among numbers and a line among lines. Estimates the sheet's own shares."""
    adjusted = chances
    for _ in range(8 if habits and len(chances) else 0):
        counts, factors = adjusted.sum(axis=0), np.ones(len(network.CLASSES))
        for habit in habits:
            columns = _columns(habit.looks)
            factors[columns] = (counts[columns].sum() + _NEVER_SEEN) / len(chances) / habit.trained_share
        digits = np.minimum(counts[_columns(_DIGITS)], 1).sum()
        factors[_columns(_DIGITS)] *= min(1, (digits + 0.5) / _MANY_DIGITS) ** 3
        adjusted = chances * factors / (chances @ factors)[:, None]
    return adjusted


def _meanings(kind: Kind, chances: Array) -> tuple[list[str], Array]:
    """The values that a field may have, and on this sheet, the chance that each look means each."""
    plain = {Kind.CELL: Mark.DUG.value, Kind.DIGIT: UNCLEAR}.get(kind, MARKED)
    means = {
        look: look if look in (*network.CHARACTERS, CROSSED_OFF) else plain
        for look in network.CLASSES_OF[kind]
    }
    table = {look: {value: 1.0} for look, value in (means | _NO_MARKS).items()}
    marks = len(chances) - _total(chances, (BLANK, SMUDGED, COVERED)).sum() + _FEW_MARKS
    for habit in (habit for habit in _HABITS[kind] if habit.even_share):
        odds = (_total(chances, habit.looks).sum() / marks / habit.even_share) ** _SHARPNESS
        chance = max(odds / (1 + odds), habit.least_chance)
        table |= {look: {plain: chance, habit.otherwise: 1 - chance} for look in habit.looks}
    values = list(dict.fromkeys(value for each in table.values() for value in each))
    return values, np.array([[table.get(look, {}).get(v, 0) for v in values] for look in network.CLASSES])


_URANIUM = FieldName(Group.TRACK, element=Element.URANIUM)
# How much a plain marked circle looks crossed off, over all habits and at the least.
_MISTAKEN, _NEVER = 0.003, 0.0001
# Whoever ticks one Uranium's box seldom spends another by a cross on its circle.
_SURELY_TICKED, _ON_THE_CIRCLE_ALONE = 0.99, 0.01
# With a pen so thick that this share of circles look crossed off, a real cross cannot be ruled out.
_BLOTTED, _MAY_BE_SPENT = 0.2, 0.1


def _with_spent_uranium(names: Sequence[str], chances: Array) -> Array:
    """A cross on an outlined circle spends a Uranium and takes any other back, unless they all look so."""
    chances, kinds = chances.copy(), np.array([kind_of(name).value for name in names])
    crossed, marked, shaded, struck = _columns((CROSSED_OFF, MARKED, SHADED, STRUCK))
    is_uranium = np.array([_URANIUM.covers(parse(name)) for name in names])
    others = (kinds == Kind.CIRCLE.value) & ~is_uranium
    usual = chances[others, crossed].sum() / max(1, (1 - chances[others, 0]).sum())
    boxes = kinds == Kind.TICK.value
    if chances[others, shaded].sum() > chances[others, marked].sum():
        # A box that is coloured in to its corners looks scribbled out.
        chances[boxes, shaded] += chances[boxes, struck]
        chances[boxes, struck] = 0
    ticks = _total(chances[boxes], (MARKED, SHADED)).max(initial=0) > _SURELY_TICKED
    own = chances[is_uranium]
    either = own[:, crossed] + own[:, marked]
    spent = own[:, crossed] * _MISTAKEN / (usual + _NEVER) * (_ON_THE_CIRCLE_ALONE if ticks else 1)
    share = spent / (spent + own[:, marked]).clip(1e-12)
    if usual > _BLOTTED and not ticks:
        share = np.maximum(share, np.minimum(own[:, crossed], _MAY_BE_SPENT))
    chances[is_uranium, crossed], chances[is_uranium, marked] = either * share, either * (1 - share)
    chances[others, marked if usual > _BLOTTED / 2 else struck] += chances[others, crossed]
    chances[others, crossed] = 0
    return chances
