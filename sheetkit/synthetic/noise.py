"""Random fields the size of a page or a photo, made cheaply."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

_TILE = 509


def clouds(size: tuple[int, int], feature_px: float, random: Generator) -> NDArray[np.float32]:
    """Smooth noise of (width, height), with a standard deviation near 1."""
    small = random.standard_normal((int(size[1] / feature_px) + 2, int(size[0] / feature_px) + 2), np.float32)
    return np.asarray(cv2.resize(small, size, interpolation=cv2.INTER_CUBIC), np.float32)


def grain(size: tuple[int, int], random: Generator) -> NDArray[np.float32]:
    """Noise of (width, height) that differs from pixel to pixel, with a standard deviation of 1."""
    tile = np.roll(_tile(), tuple(random.integers(_TILE, size=2)), axis=(0, 1))
    return np.tile(tile, (size[1] // _TILE + 1, size[0] // _TILE + 1))[: size[1], : size[0]]


@cache
def _tile() -> NDArray[np.float32]:
    return np.random.default_rng(0).standard_normal((_TILE, _TILE), np.float32)
