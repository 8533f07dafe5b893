"""Shows each field to the networks that read handwriting. `training/` builds them."""

import threading
from collections.abc import Mapping, Sequence
from itertools import compress
from math import atan2, cos, exp, pi, sin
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

_ANYWHERE = (BLANK, SHADED, STRUCK, STRAY, SMUDGED, COVERED)
PLAIN_LOOKS = (*_ANYWHERE, MARKED, CROSSED_OFF, DOT, LINE)
CLASSES = (*PLAIN_LOOKS, *CHARACTERS)
CLASSES_OF: Mapping[Kind, tuple[str, ...]] = {
    Kind.CELL: (*_ANYWHERE, DOT, LINE, *CHARACTERS),
    Kind.CIRCLE: (*_ANYWHERE, MARKED, CROSSED_OFF),
    Kind.TICK: (*_ANYWHERE, MARKED),
    Kind.DIGIT: (*_ANYWHERE, *"123456"),
}
ALLOWED = {kind: np.isin(CLASSES, allowed) for kind, allowed in CLASSES_OF.items()}

# These two see a whole field. They give a score for each plain look and one for any character, then the
# logarithm of the ink's weight, and the character's place.
CELLS, CIRCLES = (Path(__file__).with_name(f"{name}.onnx") for name in ("cells", "circles"))
ROUND_KINDS = (Kind.CIRCLE, Kind.TICK)
LOOKS = len(PLAIN_LOOKS) + 1
# This one sees a character in close-up. It gives a score for each, the cosine and sine of its turn, and
# then its shape, which points the same way for the same character by the same hand.
HANDWRITING = Path(__file__).with_name("handwriting.onnx")

CROP_PX, CLOSE_UP_PX = 40, 32
PAPER_LEVEL, INK_LEVELS = 240, 64
# A crop's side over its field's. It shows where a stroke that crosses the border belongs.
_CONTEXT = {Kind.CELL: 1.3, Kind.CIRCLE: 1.65, Kind.TICK: 1.65, Kind.DIGIT: 1.4}
# A close-up's side over its character's. Under the least side, a flat page has no more detail to give.
CLOSE_UP_CONTEXT, LEAST_CLOSE_UP_MM = 1.36, 5.5
# Small batches stay in the processor's cache.
_BATCH = 20
_MAY_BE_CHARACTER = 0.005
# Writing that is turned by less, in radians, reads as it is. A few odd characters do not turn a sheet.
_UPRIGHT, _ODD_CHARACTERS = 0.2, 1.5
# Below this mean cosine, the other sides are tried: upside down, many characters look like upright ones.
_SURELY_UPRIGHT = 0.96
# An OpenCV network keeps its work in itself, so each thread needs its own.
_local = threading.local()

Array = NDArray[np.float64]


def readable_fields(geometry: Geometry) -> dict[str, Rect]:
    return {name: box for name, box in geometry.fields.items() if kind_of(name) in _CONTEXT}


def field_window(name: str, box: Rect) -> Rect:
    return Rect.around(*box.centre, box.width * _CONTEXT[kind_of(name)])


def close_up_window(character: Rect) -> Rect:
    return Rect.around(*character.centre, max(character.width * CLOSE_UP_CONTEXT, LEAST_CLOSE_UP_MM))


def character_at(window: Rect, place: Sequence[float], quarters: int) -> Rect:
    """In half sides of a crop that is turned so: right of the middle, below it, and the size's logarithm."""
    half, (x, y) = window.width / 2, window.centre
    right, down, size = (min(max(value, -0.9), 0.7) for value in place)
    offset = complex(right, down) * 1j**quarters * half
    return Rect.around(x + offset.real, y + offset.imag, exp(size) * half)


def crops_of(page: Image, windows: Sequence[Rect], side_px: int, turn: float = 0) -> Image:
    """Turned so that writing which is `turn` radians clockwise stands upright."""
    # Sampled at twice the size, or a thin line could fall between the pixels.
    side, way = 2 * side_px, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crops, large = (
        np.empty((len(windows), side_px, side_px, 3), np.uint8),
        np.empty((side, side, 3), np.uint8),
    )
    for crop, window in zip(crops, windows, strict=True):
        a, b = (window.width * PX_PER_MM / side * part(turn) for part in (cos, sin))
        x, y = (mm * PX_PER_MM - 0.5 for mm in window.centre)
        matrix = np.array([[a, -b, x - (a - b) * (side - 1) / 2], [b, a, y - (a + b) * (side - 1) / 2]])
        cv2.warpAffine(page, matrix, (side, side), large, way, cv2.BORDER_REPLICATE)
        cv2.resize(large, (side_px, side_px), crop, interpolation=cv2.INTER_AREA)
    return pixels(crops)


def run(model: Path, crops: Image) -> Array:
    """A row of the network's outputs for each crop."""
    networks = vars(_local).setdefault("networks", {})
    if model not in networks:
        # From bytes, because OpenCV cannot open every path on Windows.
        networks[model] = cv2.dnn.readNetFromONNX(np.frombuffer(model.read_bytes(), np.uint8))
    # One bare crop more gives the columns even where there is no other.
    padded = np.pad(crops, ((0, not len(crops)), (1, 1), (1, 1), (0, 0)), constant_values=PAPER_LEVEL)
    side, outputs = padded.shape[1] // 2, []
    # OpenCV is faster with 12 channels, those of each block of 2 x 2 pixels.
    blocks = padded.reshape(-1, side, 2, side, 2, 3).transpose(0, 5, 2, 4, 1, 3).reshape(-1, 12, side, side)
    for start in range(0, len(blocks), _BATCH):
        networks[model].setInput(
            (PAPER_LEVEL - blocks[start : start + _BATCH].astype(np.float32)) / INK_LEVELS
        )
        outputs.append(networks[model].forward().copy())
    return np.concatenate(outputs)[: len(crops)].astype(np.float64)


class Looks(NamedTuple):
    """What the networks made of a page. What cannot be in a field scores -inf."""

    # These have a row for each field.
    names: Sequence[str]
    # For each of PLAIN_LOOKS, and for any character. They become chances only by calibration.
    scores: Array
    # The logarithm of how heavy the ink is.
    weights: Array
    # The rows that may hold a character. The rest have a row for each of them.
    written: NDArray[np.intp]
    # For each of CHARACTERS.
    close_ups: Array
    shapes: Array


def look_at(even: Image, boxes: Mapping[str, Rect], turn: float = 0) -> Looks:
    """`even` is a flat, evenly lit page. `turn` is that of its writing, once it is known."""
    names, windows = list(boxes), [field_window(name, box) for name, box in boxes.items()]
    # A cell is only ever turned onto its side, as its outline would else look like strokes.
    quarters = round(turn / (pi / 2))
    is_round = np.array([kind_of(name) in ROUND_KINDS for name in names])
    fields = np.empty((len(names), LOOKS + 4))
    for model, rows, side in ((CIRCLES, is_round, 0), (CELLS, ~is_round, quarters)):
        fields[rows] = run(model, crops_of(even, list(compress(windows, rows)), CROP_PX, side * pi / 2))
    plain, characters = np.split(np.array([ALLOWED[kind_of(name)] for name in names]), [LOOKS - 1], axis=1)
    scores = np.where(np.column_stack([plain, ~is_round]), fields[:, :LOOKS], -np.inf)

    is_character = softmax(scores)[:, -1]
    written = np.flatnonzero(is_character > _MAY_BE_CHARACTER)
    frames = [
        close_up_window(character_at(windows[row], fields[row, -3:].tolist(), quarters)) for row in written
    ]
    close_ups, turns, shapes = _close_ups(even, frames, turn)
    # A cross looks the same from every side.
    weights = is_character[written] * (1 - softmax(close_ups)[:, 0])
    if not turn and weights @ (turns[:, 0] - _SURELY_UPRIGHT) + _ODD_CHARACTERS < 0:
        sides = [turns, *(_close_ups(even, frames, side * pi / 2)[1] for side in (1, 2, 3))]
        if found := turn_of(sides, weights):
            return look_at(even, boxes, found)
    close_ups = np.where(characters[written], close_ups, -np.inf)
    return Looks(names, scores, fields[:, LOOKS], written, close_ups, shapes)


def _close_ups(even: Image, frames: Sequence[Rect], turn: float) -> list[Array]:
    output = run(HANDWRITING, crops_of(even, frames, CLOSE_UP_PX, turn))
    return np.split(output, [len(CHARACTERS), len(CHARACTERS) + 2], axis=1)


def turn_of(sides: Sequence[Array], weights: Array) -> float:
    """How far all the writing is turned. Each side is a quarter turn on, with each character's turn there."""
    sums = weights @ np.array(sides)
    sums[0, 0] += _ODD_CHARACTERS
    side = int(sums[:, 0].argmax())
    turn = side * pi / 2 + atan2(sums[side, 1], sums[side, 0])
    return turn if abs(turn) > _UPRIGHT else 0


def softmax(scores: Array) -> Array:
    chances = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-np.inf))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
