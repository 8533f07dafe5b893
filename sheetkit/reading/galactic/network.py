"""Runs the networks that read handwriting. `training/` builds them."""

import threading
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.paper.fields import Kind
from sheetkit.paper.reading import BLANK, MARKED
from sheetkit.reading.galactic.classes import CLASSES, CLASSES_OF
from sheetkit.reading.pixels import Image

HANDWRITING = Path(__file__).with_name("handwriting.onnx")
# Most circles and boxes are plainly blank or marked, which a far smaller network can see.
GLANCE = Path(__file__).with_name("glance.onnx")
_PLAIN_LOOKS, _PLAIN = [CLASSES.index(BLANK), CLASSES.index(MARKED)], 0.9995
# A network is surer than it should be of handwriting unlike its training data, and less sure of
# blanks, circles and ticks, whose training crops are far worse than photos.
_TEMPERATURE = {
    HANDWRITING: {Kind.CELL: 1.2, Kind.DIGIT: 1.2, Kind.CIRCLE: 0.75, Kind.TICK: 0.7},
    GLANCE: {Kind.DIGIT: 0.6, Kind.CIRCLE: 0.65, Kind.TICK: 0.7},
}
# Small batches stay in the processor's cache.
_BATCH = 20
_ALLOWED = {kind: np.array([look in allowed for look in CLASSES]) for kind, allowed in CLASSES_OF.items()}
# An OpenCV network keeps its work in itself, so each thread needs its own.
_local = threading.local()


def network_input(crops: Image) -> NDArray[np.float32]:
    """Channels first; paper is near 0 and ink is positive."""
    return np.ascontiguousarray((240 - crops.transpose(0, 3, 1, 2).astype(np.float32)) / 64)


def classify(crops: Image, kinds: Sequence[Kind]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each crop, the chance of each of LOOKS, and the logarithm of how heavy its ink is."""
    chances, weights = np.zeros((len(crops), len(CLASSES))), np.zeros(len(crops))
    # A glance misses a faint line along a cell's side.
    rest = [index for index, kind in enumerate(kinds) if kind is not Kind.CELL]
    for model in (GLANCE, HANDWRITING):
        if rest:
            chances[rest], weights[rest] = _run(model, crops[rest], [kinds[index] for index in rest])
        rest = np.flatnonzero(chances[:, _PLAIN_LOOKS].max(axis=1) < _PLAIN).tolist()
    return chances, weights


def _run(model: Path, crops: Image, kinds: Sequence[Kind]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    networks = vars(_local).setdefault("networks", {})
    if model not in networks:
        # From bytes, because OpenCV cannot open every path on Windows.
        networks[model] = cv2.dnn.readNetFromONNX(np.frombuffer(model.read_bytes(), np.uint8))
    outputs = []
    for start in range(0, len(crops), _BATCH):
        networks[model].setInput(network_input(crops[start : start + _BATCH]))
        outputs.append(networks[model].forward().copy())
    output = np.concatenate(outputs).astype(np.float64)
    scores = output[:, :-1] / [[_TEMPERATURE[model][kind]] for kind in kinds]
    scores = np.where([_ALLOWED[kind] for kind in kinds], scores, -np.inf)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True), output[:, -1]
