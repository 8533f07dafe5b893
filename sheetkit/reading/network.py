"""Runs the handwriting network. `training/` builds it."""

import threading
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.paper.fields import Kind
from sheetkit.reading.looks import LOOKS, LOOKS_OF
from sheetkit.reading.pixels import Image

MODEL = Path(__file__).with_name("handwriting.onnx")
# The network is surer than it should be of handwriting unlike its training data, and less sure of
# circles and ticks, whose training crops are far worse than photos.
_TEMPERATURE = {Kind.CELL: 1.15, Kind.DIGIT: 1.2, Kind.CIRCLE: 0.85, Kind.TICK: 0.85}
# Small batches stay in the processor's cache.
_BATCH = 20
_ALLOWED = {kind: np.array([look in allowed for look in LOOKS]) for kind, allowed in LOOKS_OF.items()}
# An OpenCV network keeps its work in itself, so each thread needs its own.
_local = threading.local()


def network_input(crops: Image) -> NDArray[np.float32]:
    """Channels first; paper is near 0 and ink is positive."""
    return np.ascontiguousarray((240 - crops.transpose(0, 3, 1, 2).astype(np.float32)) / 64)


def classify(crops: Image, kinds: Sequence[Kind]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each crop, the chance of each of LOOKS, and the logarithm of how heavy its ink is."""
    if not hasattr(_local, "network"):
        # From bytes, because OpenCV cannot open every path on Windows.
        _local.network = cv2.dnn.readNetFromONNX(np.frombuffer(MODEL.read_bytes(), np.uint8))
    outputs = []
    for start in range(0, len(crops), _BATCH):
        _local.network.setInput(network_input(crops[start : start + _BATCH]))
        outputs.append(_local.network.forward().copy())
    output = np.concatenate(outputs).astype(np.float64)
    scores = output[:, :-1] / [[_TEMPERATURE[kind]] for kind in kinds]
    scores = np.where([_ALLOWED[kind] for kind in kinds], scores, -np.inf)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True), output[:, -1]
