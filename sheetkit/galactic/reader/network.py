"""Shows each field to the networks that read handwriting. `training/` builds them."""

import threading
from collections.abc import Mapping, Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, MARKED
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.pixels import Image, cut_out

DOT = "dot"
# A stroke, a tick, a line through the piece or around it.
LINE = "line"
# Coloured in or scribbled out: only the rest of the sheet can tell which.
SHADED = "shaded"
# Half erased, or under a thumb, a die or glare.
SMUDGED = "smudged"
COVERED = "covered"
LABELS = tuple("123456789LRTP")
CROSS = "X"
CHARACTERS = (CROSS, *LABELS)

# The network's outputs, in order.
CLASSES = (BLANK, SHADED, SMUDGED, COVERED, MARKED, CROSSED_OFF, DOT, LINE, *CHARACTERS)

_ANYWHERE = (BLANK, SHADED, SMUDGED, COVERED)
CLASSES_OF: Mapping[Kind, tuple[str, ...]] = {
    Kind.CELL: (*_ANYWHERE, DOT, LINE, *CHARACTERS),
    Kind.CIRCLE: (*_ANYWHERE, MARKED, CROSSED_OFF),
    Kind.TICK: (*_ANYWHERE, MARKED),
    Kind.DIGIT: (*_ANYWHERE, *"123456"),
}


CROP_PX = 40
_PAPER = 240
# A crop's side over its field's. It shows where a stroke that crosses the border belongs.
_CONTEXT = {Kind.CELL: 1.3, Kind.CIRCLE: 1.65, Kind.TICK: 1.65, Kind.DIGIT: 1.4}
# A close-up's side over its character's. Under the least side, a flat page has no more detail to give.
_CLOSE_UP_CONTEXT, _LEAST_CLOSE_UP_MM = 1.45, 6.5


def readable_fields(geometry: Geometry) -> dict[str, Rect]:
    return {name: box for name, box in geometry.fields.items() if kind_of(name) in _CONTEXT}


def field_window(name: str, box: Rect) -> Rect:
    return Rect.around(*box.centre, box.width * _CONTEXT[kind_of(name)])


def close_up_window(character: Rect) -> Rect:
    return Rect.around(*character.centre, max(character.width * _CLOSE_UP_CONTEXT, _LEAST_CLOSE_UP_MM))


def character_at(window: Rect, place: Sequence[float]) -> Rect:
    """The network gives it in half sides: right of the middle, below it, and the size's logarithm."""
    half, (x, y) = window.width / 2, window.centre
    right, down, size = (min(max(value, -0.7), 0.7) for value in place)
    return Rect.around(x + right * half, y + down * half, exp(size) * half)


def crops_of(page: Image, px_per_mm: float, windows: Sequence[Rect], side_px: int = CROP_PX) -> Image:
    crops = np.empty((len(windows), side_px, side_px, 3), np.uint8)
    for crop, window in zip(crops, windows, strict=True):
        side = round(window.width * px_per_mm)
        left, top = (max(0, round(centre * px_per_mm - side / 2)) for centre in window.centre)
        patch = page[top : top + side, left : left + side]
        how = cv2.INTER_AREA if side > side_px else cv2.INTER_LINEAR
        crop[:] = cv2.resize(patch, (side_px, side_px), interpolation=how)
    return crops


# Format 2 allows bright pictures, and the networks learnt on pale ones. This share of the colour is removed.
_FADE = 0.7
_LUMA = np.array((0.299, 0.587, 0.114), np.float32)
# A pen is darker than a picture, or of another hue. From surely a pen's to likely a picture's: the grey
# level, the brightest channel, and the cosine between the hues.
_PICTURE_GREYS, _PICTURE_BRIGHTEST, _PICTURE_HUES = (110, 160), (160, 195), (0.6, 0.9)
# A picture covers more of a cell's middle than this leaves, even a ring, and a pen's mark less.
_PICTURE_PERCENTILE = 72
# Colour that is narrower than the first is a stroke, unless the second reaches it from a broad patch.
_STROKE, _WITH_TIPS = (cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side_px,) * 2) for side_px in (7, 11))
# A phone's vivid filter shows where this percentile of the pictures has more colour than any print.
_PALER_PICTURES, _PRINTED_TINT = 35, 85


def with_pale_pictures(even: Image, boxes: Sequence[Rect]) -> Image:
    """Fades the bright colour that fills the middle of each box. The photo says which, so any art will do."""
    paler = even.copy()
    patches = [cut_out(paler, box, PX_PER_MM) for box in boxes]
    found = [_tints_of(patch) for patch in patches]
    strongest = np.percentile([own.max() for _, own in found] or [0], _PALER_PICTURES)
    unfiltered = np.float32(_PRINTED_TINT / max(strongest, _PRINTED_TINT))
    for patch, (filtered, own) in zip(patches, found, strict=True):
        brightest, tints = patch[..., 0] + filtered[..., 0], filtered * unfiltered
        levels = brightest[..., None] - tints
        cosines = tints @ own / np.maximum(np.sqrt((tints * tints) @ np.full(3, own @ own)), 1)
        share = _FADE * np.interp(levels @ _LUMA, _PICTURE_GREYS, (0, 1))
        share *= np.interp(brightest, _PICTURE_BRIGHTEST, (0, 1)) * np.interp(cosines, _PICTURE_HUES, (0, 1))
        broad = cv2.min(tints, cv2.dilate(cv2.erode(tints, _STROKE), _WITH_TIPS))
        patch[:] = levels + share[..., None] * broad
    return paler


def _tints_of(patch: Image) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """How far each channel lies under the brightest: in every pixel, and in the picture as a whole."""
    levels, margin = patch.astype(np.float32), len(patch) // 6
    tints = np.maximum(np.maximum(levels[..., 0], levels[..., 1]), levels[..., 2])[..., None] - levels
    return tints, np.percentile(tints[margin:-margin:2, margin:-margin:2], _PICTURE_PERCENTILE, axis=(0, 1))


HANDWRITING = Path(__file__).with_name("handwriting.onnx")
# Most circles and boxes are plainly blank or marked, which a far smaller network can see.
GLANCE = Path(__file__).with_name("glance.onnx")
# After the classes' scores come the logarithm of the ink's weight, and a character's place in the crop.
MEASURES = 4
# Small batches stay in the processor's cache.
_BATCH = 20
# An OpenCV network keeps its work in itself, so each thread needs its own.
_local = threading.local()


class Output(NamedTuple):
    """A row for each crop."""

    # For each of CLASSES. They become chances only by calibration.
    scores: NDArray[np.float64]
    # The logarithm of how heavy the ink is.
    weights: NDArray[np.float64]
    # For `character_at`.
    places: NDArray[np.float64]
    # These point the same way for crops that look alike.
    features: NDArray[np.float64]


def network_input(crops: Image) -> NDArray[np.float32]:
    """Channels first; paper is near 0 and ink is positive."""
    return np.ascontiguousarray((_PAPER - crops.transpose(0, 3, 1, 2).astype(np.float32)) / 64)


def run(model: Path, crops: Image) -> Output:
    networks = vars(_local).setdefault("networks", {})
    if model not in networks:
        # From bytes, because OpenCV cannot open every path on Windows.
        networks[model] = cv2.dnn.readNetFromONNX(np.frombuffer(model.read_bytes(), np.uint8))
    outputs = []
    for start in range(0, len(crops), _BATCH):
        networks[model].setInput(network_input(crops[start : start + _BATCH]))
        outputs.append(networks[model].forward().copy())
    output = np.concatenate(outputs).astype(np.float64)
    scores, measures, features = np.split(output, [len(CLASSES), len(CLASSES) + MEASURES], axis=1)
    return Output(scores, measures[:, 0], measures[:, 1:], features)


Array = NDArray[np.float64]

IS_CHARACTER = np.isin(CLASSES, CHARACTERS)
_ALLOWED = {kind: np.isin(CLASSES, allowed) for kind, allowed in CLASSES_OF.items()}
_PLAIN_CLASSES, _PLAIN = np.isin(CLASSES, (BLANK, MARKED)), 0.9995
# The small network's training crops are far worse than photos, which leaves it too modest.
GLANCE_TEMPERATURE = 0.65
_MAY_BE_CHARACTER, _SURE_CHARACTER = 0.02, 0.998
_UNSURE_CIRCLE = 0.02
# 0 on a circle and on what is traced along it, and 1 from a millimetre farther out.
_RADIUS_PX = np.hypot(*np.indices((CROP_PX, CROP_PX, 1))[:2] - (CROP_PX - 1) / 2)
_AROUND_CIRCLE = np.interp(_RADIUS_PX, (15.5, 17.5), (0, 1))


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
    if glanced.any():
        glance = run(GLANCE, crops[glanced])
        scores[glanced], weights[glanced] = glance.scores + ruled_out[glanced], glance.weights
        plain = softmax(scores[glanced] / GLANCE_TEMPERATURE)[:, _PLAIN_CLASSES]
        glanced[glanced] = plain.max(axis=1) >= _PLAIN

    rows = np.flatnonzero(~glanced)
    first = run(HANDWRITING, crops[rows])
    scores[rows], weights[rows] = first.scores + ruled_out[rows], first.weights

    # A ring that is finely traced shows better with nothing around it.
    is_circle = np.array([kind_of(name) is Kind.CIRCLE for name in names])
    blank = softmax(scores)[:, CLASSES.index(BLANK)]
    if (rings := is_circle & (np.minimum(blank, 1 - blank) > _UNSURE_CIRCLE)).any():
        alone = crops[rings] * (1 - _AROUND_CIRCLE) + _PAPER * _AROUND_CIRCLE
        scores[rings] = run(HANDWRITING, alone.astype(np.uint8)).scores + ruled_out[rings]

    characters = softmax(scores[rows])[:, IS_CHARACTER]
    may_be = characters.sum(axis=1) > _MAY_BE_CHARACTER
    unsure = may_be & (characters.max(axis=1) < _SURE_CHARACTER * characters.sum(axis=1))
    closer = [
        close_up_window(character_at(windows[row], place))
        for row, place in zip(rows[unsure].tolist(), first.places[unsure].tolist(), strict=True)
    ]
    close_ups = first.scores.copy()
    if closer:
        close_ups[unsure] = run(HANDWRITING, crops_of(even, PX_PER_MM, closer)).scores
    return Looks(names, scores, weights, glanced, rows[may_be], close_ups[may_be], first.features[may_be])


def softmax(scores: Array) -> Array:
    chances = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-np.inf))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
