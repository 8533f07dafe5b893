"""Runs the networks that read handwriting. `training/` builds them."""

import threading
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.reading.galactic.classes import CLASSES
from sheetkit.reading.pixels import Image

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
    # For `crops.character_at`.
    places: NDArray[np.float64]
    # These point the same way for crops that look alike.
    features: NDArray[np.float64]


def network_input(crops: Image) -> NDArray[np.float32]:
    """Channels first; paper is near 0 and ink is positive."""
    return np.ascontiguousarray((240 - crops.transpose(0, 3, 1, 2).astype(np.float32)) / 64)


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
