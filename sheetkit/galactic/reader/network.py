"""Shows each field to the networks that read handwriting. `training/` builds them."""

import threading
from collections.abc import Mapping, Sequence
from itertools import compress
from math import cos, exp, pi, sin
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.fields import Group, Kind, kind_of, parse
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, MARKED
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.pixels import Image, pixels

DOT = "dot"
# A stroke, a tick, a line through the piece or around it.
LINE = "line"
# Coloured in. It may be a scribble over a mark: only the rest of the sheet can tell.
SHADED = "shaded"
# A mark with lines or a scribble over it.
STRUCK = "struck"
# The touch of a pen's tip, or a stroke that only passes through.
STRAY = "stray"
# Half erased or painted over.
SMUDGED = "smudged"
# Under a thumb, a die, paper or glare.
COVERED = "covered"
LABELS = tuple("123456789LRTP")
CROSS = "X"
CHARACTERS = (CROSS, *LABELS)

# The networks' outputs, in order.
_ANYWHERE = (BLANK, SHADED, STRUCK, STRAY, SMUDGED, COVERED)
CLASSES = (*_ANYWHERE, MARKED, CROSSED_OFF, DOT, LINE, *CHARACTERS)
CLASSES_OF: Mapping[Kind, tuple[str, ...]] = {
    Kind.CELL: (*_ANYWHERE, DOT, LINE, *CHARACTERS),
    Kind.CIRCLE: (*_ANYWHERE, MARKED, CROSSED_OFF),
    Kind.TICK: (*_ANYWHERE, MARKED),
    Kind.DIGIT: (*_ANYWHERE, *"123456"),
}

CROP_PX = 40
BLOCKS = CROP_PX // 2 + 1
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


def character_at(window: Rect, place: Sequence[float], quarters: int) -> Rect:
    """In half sides of a crop that is turned so: right of the middle, below it, and the size's logarithm."""
    half, (x, y) = window.width / 2, window.centre
    right, down, size = (min(max(value, -0.7), 0.7) for value in place)
    offset = complex(right, down) * 1j**quarters * half
    return Rect.around(x + offset.real, y + offset.imag, exp(size) * half)


def crop_of(page: Image, px_per_mm: float, window: Rect, turn: float) -> Image:
    """Turned so that writing which is `turn` radians clockwise stands upright."""
    across = window.width * px_per_mm / CROP_PX * np.array([[cos(turn), -sin(turn)], [sin(turn), cos(turn)]])
    corner = np.multiply(window.centre, px_per_mm) - 0.5 - across.sum(axis=1) * (CROP_PX - 1) / 2
    way, matrix = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, np.column_stack([across, corner])
    return pixels(
        cv2.warpAffine(page, matrix, (CROP_PX, CROP_PX), flags=way, borderMode=cv2.BORDER_REPLICATE)
    )


def crops_of(page: Image, px_per_mm: float, windows: Sequence[Rect], side_px: int = CROP_PX) -> Image:
    crops = np.empty((len(windows), side_px, side_px, 3), np.uint8)
    for crop, window in zip(crops, windows, strict=True):
        side = round(window.width * px_per_mm)
        left, top = (max(0, round(centre * px_per_mm - side / 2)) for centre in window.centre)
        patch = page[top : top + side, left : left + side]
        how = cv2.INTER_AREA if side > side_px else cv2.INTER_LINEAR
        crop[:] = cv2.resize(patch, (side_px, side_px), interpolation=how)
    return crops


HANDWRITING = Path(__file__).with_name("handwriting.onnx")
# Circles and tick boxes hold no characters, so a far smaller network does for them.
CIRCLES = Path(__file__).with_name("circles.onnx")
ROUND_KINDS = (Kind.CIRCLE, Kind.TICK)
# After the classes' scores come the logarithm of the ink's weight, and a character's place and uprightness.
MEASURES = 5
# Small batches stay in the processor's cache.
_BATCH = 20
# An OpenCV network keeps its work in itself, so each thread needs its own.
_local = threading.local()


Array = NDArray[np.float64]


class Output(NamedTuple):
    """A row for each crop."""

    # For each of CLASSES. They become chances only by calibration.
    scores: Array
    # The logarithm of how heavy the ink is.
    weights: Array
    # For `character_at`.
    places: Array
    # The cosine of the character's turn.
    uprightness: Array
    # These point the same way for crops that look alike.
    features: Array


def network_input(crops: Image) -> NDArray[np.float32]:
    """Paper is near 0, and ink positive. OpenCV is faster with 12 channels, each block of 2 x 2 pixels'."""
    padded = np.pad(crops, ((0, 0), (1, 1), (1, 1), (0, 0)), constant_values=_PAPER)
    blocks = padded.reshape(len(crops), BLOCKS, 2, BLOCKS, 2, 3).transpose(0, 5, 2, 4, 1, 3)
    return np.asarray((_PAPER - blocks.reshape(-1, 12, BLOCKS, BLOCKS).astype(np.float32)) / 64)


def run(model: Path, crops: Image) -> Output:
    networks = vars(_local).setdefault("networks", {})
    if model not in networks:
        # From bytes, because OpenCV cannot open every path on Windows.
        networks[model] = cv2.dnn.readNetFromONNX(np.frombuffer(model.read_bytes(), np.uint8))
    # With no crops, it still gives the columns.
    outputs, batches = [], range(0, len(crops), _BATCH)
    for batch in [crops[start : start + _BATCH] for start in batches] or [
        np.zeros((1, *crops.shape[1:]), np.uint8)
    ]:
        networks[model].setInput(network_input(batch))
        outputs.append(networks[model].forward().copy())
    output = np.concatenate(outputs)[: len(crops)].astype(np.float64)
    scores, measures, features = np.split(output, [len(CLASSES), len(CLASSES) + MEASURES], axis=1)
    return Output(scores, measures[:, 0], measures[:, 1:4], measures[:, 4], features)


IS_CHARACTER = np.isin(CLASSES, CHARACTERS)
_ALLOWED = {kind: np.isin(CLASSES, allowed) for kind, allowed in CLASSES_OF.items()}
_MAY_BE_CHARACTER, _SURE_CHARACTER = 0.02, 0.995
# With a mean ease or uprightness under this, these turns are tried on a sample of the characters.
_UPRIGHT, _TURNS = 0.9, [pi / 2 * quarters for quarters in (0, 1, -1, 2, 0.33, -0.33, 0.6, -0.6)]
# A few odd characters may read better turned, by this much in all.
_FEW_CHARACTERS, _SAMPLED, _LUCK = 3, 24, 1.8


class Looks(NamedTuple):
    """What the networks made of a page. A class that cannot be in a field scores -inf."""

    # These have a row for each field.
    names: Sequence[str]
    scores: Array
    weights: Array
    # The rows that may hold a character. The rest have a row for each of them.
    written: NDArray[np.intp]
    # For each of CHARACTERS. Where only one of the two looks counts, it stands for both.
    first_looks: Array
    close_ups: Array
    features: Array


def look_at(even: Image, boxes: Mapping[str, Rect], turn: float | None = None) -> Looks:
    """`even` is a flat, evenly lit page. `turn` is that of its writing, once it is known."""
    names, windows = list(boxes), [field_window(name, box) for name, box in boxes.items()]
    # A field is only ever turned onto its side, as its outline would else look like strokes.
    quarters = round((turn or 0) / (pi / 2))
    crops = np.rot90(crops_of(even, PX_PER_MM, windows), quarters, axes=(1, 2))
    is_round = np.array([kind_of(name) in ROUND_KINDS for name in names])
    circles, first = run(CIRCLES, crops[is_round]), run(HANDWRITING, crops[~is_round])
    ruled_out = np.where([_ALLOWED[kind_of(name)] for name in names], 0, -np.inf)
    scores, weights = ruled_out.copy(), np.empty(len(names))
    for rows, output in ((is_round, circles), (~is_round, first)):
        scores[rows], weights[rows] = scores[rows] + output.scores, output.weights

    characters = softmax(scores[~is_round])[:, IS_CHARACTER]
    may_be = characters.sum(axis=1) > _MAY_BE_CHARACTER
    written, characters = np.flatnonzero(~is_round)[may_be], characters[may_be]
    first = Output(*(column[may_be] for column in first))
    places = zip(written, first.places.tolist(), strict=True)
    frames = [close_up_window(character_at(windows[row], place, quarters)) for row, place in places]
    labels = characters[:, 1:].sum(axis=1) > 0.5
    if (
        turn is None
        and labels.sum() >= _FEW_CHARACTERS
        and min(_ease(first, labels), first.uprightness[labels].mean()) < _UPRIGHT
    ):
        return look_at(even, boxes, _turn_of(even, list(compress(frames, labels))))

    is_slanting = (turn or 0) != quarters * pi / 2
    closer = (characters.max(axis=1) < _SURE_CHARACTER * characters.sum(axis=1)) | is_slanting
    # The score hangs on these, and little else on the sheet vouches for them.
    closer |= np.array([parse(names[row]).group is Group.GETTERITE for row in written], bool)
    close = _close_ups(even, list(compress(frames, closer)), turn or 0)
    close_ups = first.scores.copy()
    close_ups[closer] = close.scores
    first = close if is_slanting else first
    both = ((each + ruled_out[written])[:, IS_CHARACTER] for each in (first.scores, close_ups))
    return Looks(names, scores, weights, written, next(both), next(both), first.features)


def _ease(output: Output, rows: NDArray[np.bool_] | slice = slice(None)) -> float:
    """How surely these crops read as labels, from 0 to 1."""
    return float(softmax(output.scores[rows][:, IS_CHARACTER])[:, 1:].max(axis=1).mean())


def _close_ups(even: Image, windows: Sequence[Rect], turn: float) -> Output:
    crops = pixels([crop_of(even, PX_PER_MM, window, turn) for window in windows])
    return run(HANDWRITING, crops.reshape(-1, CROP_PX, CROP_PX, 3))


def _turn_of(even: Image, windows: Sequence[Rect]) -> float:
    """How far all the writing on a sheet is turned: the way up in which some of it reads most surely."""
    some, luck = windows[:: len(windows) // _SAMPLED + 1], _LUCK / len(windows)
    return max(_TURNS, key=lambda turn: _ease(_close_ups(even, some, turn)) + luck * (not turn))


def softmax(scores: Array) -> Array:
    chances = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-np.inf))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
