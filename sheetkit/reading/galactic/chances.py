"""From the networks' scores to honest chances, with the help of the rest of the sheet's handwriting."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from sheetkit.paper.fields import Kind, kind_of, parse
from sheetkit.reading.galactic.looking import GLANCE_TEMPERATURE, IS_CHARACTER, Array, Looks, softmax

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
        looks.glanced, GLANCE_TEMPERATURE, [_TEMPERATURE[kind_of(n)] for n in looks.names]
    )
    chances = softmax(looks.scores / temperatures[:, None])
    rows, allowed = looks.written, np.isfinite(looks.scores[looks.written][:, IS_CHARACTER])
    share = chances[rows][:, IS_CHARACTER].sum(axis=1, keepdims=True)
    which = softmax(np.where(allowed, evidence(looks) @ _weights(), -np.inf))
    chances[np.ix_(rows, IS_CHARACTER)] = share * which
    return chances


def evidence(looks: Looks) -> Array:
    """For each written field and character: the first look, the close-up, its like, and its neighbours."""
    scores = looks.scores[looks.written]
    allowed = np.isfinite(scores[:, IS_CHARACTER])
    first, close = (
        _logarithms(np.where(allowed, each[:, IS_CHARACTER], -np.inf)) for each in (scores, looks.close_ups)
    )
    is_written = softmax(scores)[:, IS_CHARACTER].sum(axis=1, keepdims=True) > _IS_WRITTEN
    votes = softmax((first + close) / 2) * is_written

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
    return np.asarray(np.log(softmax(scores).clip(1e-12)))


@cache
def _weights() -> Array:
    return np.array(list(json.loads(CALIBRATION.read_text(encoding="utf-8")).values()))
