"""Shows the networks each field of a page, and each unsure character again in close-up."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sheetkit.paper.fields import Kind, kind_of
from sheetkit.paper.reading import BLANK, MARKED
from sheetkit.paper.rect import Rect
from sheetkit.reading.detections import PX_PER_MM
from sheetkit.reading.galactic import network
from sheetkit.reading.galactic.classes import CHARACTERS, CLASSES, CLASSES_OF
from sheetkit.reading.galactic.crops import character_at, close_up_window, crops_of, field_window
from sheetkit.reading.pixels import Image

Array = NDArray[np.float64]

IS_CHARACTER = np.isin(CLASSES, CHARACTERS)
_ALLOWED = {kind: np.isin(CLASSES, allowed) for kind, allowed in CLASSES_OF.items()}
_PLAIN_CLASSES, _PLAIN = np.isin(CLASSES, (BLANK, MARKED)), 0.9995
# The small network's training crops are far worse than photos, which leaves it too modest.
GLANCE_TEMPERATURE = 0.65
_MAY_BE_CHARACTER, _SURE_CHARACTER = 0.02, 0.998


class Looks(NamedTuple):
    """What the networks made of a page. A class that cannot be in a field scores -inf."""

    # These have a row for each field.
    names: Sequence[str]
    scores: Array
    weights: Array
    # Whether the small network settled it.
    glanced: NDArray[np.bool_]
    # The rows that may hold a character. The rest have a row for each of them.
    written: NDArray[np.intp]
    # Where the first look was sure, its own scores again.
    close_ups: Array
    features: Array


def look_at(even: Image, boxes: Mapping[str, Rect]) -> Looks:
    """`even` is a flat, evenly lit page."""
    names, windows = list(boxes), [field_window(name, box) for name, box in boxes.items()]
    crops = crops_of(even, PX_PER_MM, windows)
    ruled_out = np.where([_ALLOWED[kind_of(name)] for name in names], 0, -np.inf)
    scores, weights = np.empty_like(ruled_out), np.empty(len(names))

    # A glance misses a faint line along a cell's side.
    glanced = np.array([kind_of(name) is not Kind.CELL for name in names])
    glance = network.run(network.GLANCE, crops[glanced])
    scores[glanced], weights[glanced] = glance.scores + ruled_out[glanced], glance.weights
    glanced[glanced] = softmax(scores[glanced] / GLANCE_TEMPERATURE)[:, _PLAIN_CLASSES].max(axis=1) >= _PLAIN

    rows = np.flatnonzero(~glanced)
    first = network.run(network.HANDWRITING, crops[rows])
    scores[rows], weights[rows] = first.scores + ruled_out[rows], first.weights

    characters = softmax(scores[rows])[:, IS_CHARACTER]
    may_be = characters.sum(axis=1) > _MAY_BE_CHARACTER
    unsure = may_be & (characters.max(axis=1) < _SURE_CHARACTER * characters.sum(axis=1))
    closer = [
        close_up_window(character_at(windows[row], place))
        for row, place in zip(rows[unsure].tolist(), first.places[unsure].tolist(), strict=True)
    ]
    close_ups = first.scores.copy()
    if closer:
        close_ups[unsure] = network.run(network.HANDWRITING, crops_of(even, PX_PER_MM, closer)).scores
    return Looks(names, scores, weights, glanced, rows[may_be], close_ups[may_be], first.features[may_be])


def softmax(scores: Array) -> Array:
    chances = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-np.inf))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
