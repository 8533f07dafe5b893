"""One player's cards, laid on a table and photographed."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.gempacked.formats import MARKER_INSET_MM, MARKER_MM, scale_of
from sheetkit.vision.pixels import Image, Points, pixels, size_of
from testkit.synthetic.camera import Pose, stage

Size = tuple[float, float]
_MARGIN_MM = 14
_SHADOW_MM = 0.8
_TRIES = 300
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


class Arrangement(StrEnum):
    SPREAD = "spread"
    CASCADE = "cascade"
    FAN = "fan"
    HEAP = "heap"


@dataclass(frozen=True)
class Lie:
    """Where a card's middle is, in millimetres, and how far it is turned clockwise."""

    x: float
    y: float
    degrees: float = 0

    def on_table(self, points_mm: Points) -> Points:
        """From the card's middle."""
        turned = (points_mm @ (1, 1j)) * np.exp(1j * np.radians(self.degrees)) + complex(self.x, self.y)
        return np.column_stack([turned.real, turned.imag])

    def corners(self, size_mm: Size) -> Points:
        return self.on_table(_SQUARE * size_mm / 2)


def arrange(count: int, arrangement: Arrangement, size_mm: Size, random: Generator) -> list[Lie]:
    """From the bottom card up, each with the whole of at least one marker showing."""
    lies: list[Lie] = []
    for index in range(count):
        for attempt in range(_TRIES):
            lie = _lie(index, count, arrangement, size_mm, random, looseness=1 + attempt / 60)
            if all(markers_showing([*lies, lie], size_mm)):
                break
        else:
            lie = Lie(max(other.x for other in lies) + 2 * size_mm[1], 0)
        lies.append(lie)
    return lies


def markers_showing(lies: Sequence[Lie], size_mm: Size, margin_mm: float = 1) -> list[int]:
    """For each card, how many of its markers no later card comes near."""
    scale = scale_of(size_mm)
    centres = _SQUARE * (np.array(size_mm) / 2 - (MARKER_INSET_MM + MARKER_MM / 2) * scale)
    square = _SQUARE * (MARKER_MM / 2 + margin_mm) * scale
    covers = [lie.corners(size_mm).astype(np.float32) for lie in lies]
    return [
        sum(
            not any(cv2.intersectConvexConvex(marker, cover)[0] > 0 for cover in covers[index + 1 :])
            for marker in (lie.on_table(centre + square).astype(np.float32) for centre in centres)
        )
        for index, lie in enumerate(lies)
    ]


def stage_cards(cards: Sequence[tuple[Image, Lie]], px_per_mm: float, table: Image, pose: Pose) -> Image:
    """The pictures, from the bottom one up, as the camera sees them before light and lens."""
    corners = np.vstack([lie.corners(_size_mm(card, px_per_mm)) for card, lie in cards])
    low, extent = corners.min(axis=0) - _MARGIN_MM, np.ptp(corners, axis=0) + 2 * _MARGIN_MM
    width, height = np.round(extent * px_per_mm).astype(int)
    # Colour, and how much of the table it hides. A shadow is black that hides a little.
    layer = np.zeros((height, width, 4), np.uint8)
    for card, lie in cards:
        _lay(layer, card, (lie.corners(_size_mm(card, px_per_mm)) - low) * px_per_mm, px_per_mm)
    seen = stage(layer, (extent[0], extent[1]), np.zeros((1, 1, 4), np.uint8), pose)
    return _over(seen, pixels(cv2.resize(table, pose.size)))


def _size_mm(card: Image, px_per_mm: float) -> Size:
    return card.shape[1] / px_per_mm, card.shape[0] / px_per_mm


def _lay(layer: Image, card: Image, corners_px: Points, px_per_mm: float) -> None:
    left, top, width, height = cv2.boundingRect(corners_px.astype(np.float32))
    pad = round(4 * _SHADOW_MM * px_per_mm)
    window = layer[top - pad : top + height + pad, left - pad : left + width + pad]
    own = (_SQUARE + 1) / 2 * size_of(card) - 0.5
    matrix = cv2.getAffineTransform(
        own[:3].astype(np.float32), (corners_px[:3] - (left - pad, top - pad)).astype(np.float32)
    )
    laid = pixels(cv2.warpAffine(cv2.cvtColor(card, cv2.COLOR_RGB2RGBA), matrix, size_of(window)))
    side = round(2 * _SHADOW_MM * px_per_mm) | 1
    laid[..., 3] = np.maximum(laid[..., 3], cv2.blur(laid[..., 3], (side, side)) // 2)
    window[:] = _over(laid, window)


def _over(top: Image, below: Image) -> Image:
    depth = below.shape[2]
    through = cv2.merge([cv2.bitwise_not(cv2.extractChannel(top, 3))] * depth)
    colour = top if depth == 4 else cv2.cvtColor(top, cv2.COLOR_RGBA2RGB)
    return pixels(cv2.add(colour, cv2.multiply(below, through, scale=1 / 255)))


def _lie(
    index: int, count: int, arrangement: Arrangement, size_mm: Size, random: Generator, looseness: float
) -> Lie:
    width, height = size_mm
    x, y, degrees = random.normal(0, 1, 3)
    if arrangement is Arrangement.SPREAD:
        row, column = divmod(index, int(np.ceil(np.sqrt(1.6 * count))))
        turn = 5 * degrees + 180 * (random.random() < 0.3)
        return Lie(column * (width + 8) + 3 * x, row * (height + 8) + 3 * y, turn)
    if arrangement is Arrangement.CASCADE:
        column, row = divmod(index, 5)
        return Lie(column * (width + 16) + 2 * row + x, row * 0.24 * height * looseness + 2 * y, 2 * degrees)
    if arrangement is Arrangement.FAN:
        row, place = divmod(index, 8)
        angle = np.radians(12 * looseness * (place - min(count, 8) / 2) + degrees)
        return Lie(height * np.sin(angle), height * (1.5 * row - np.cos(angle)) + y, np.degrees(angle))
    reach = 0.42 * width * np.sqrt(count) * looseness
    x, y = random.uniform(-reach, reach, 2)
    return Lie(1.2 * x, 0.8 * y, random.uniform(0, 360))
