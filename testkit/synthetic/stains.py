"""What gets onto a sheet besides ink: drinks, water, correction fluid and other paper. All work in place."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.vision.pixels import Image, size_of

Array = NDArray[np.float32]
Place = tuple[float, float]

# Coffee, tea, red wine and juice.
_DRINKS = ((150, 100, 50), (150, 100, 50), (120, 80, 45), (190, 140, 70), (150, 60, 90), (235, 170, 60))
_DYES = ((140, 100, 180), (110, 90, 150), (90, 130, 190), (190, 110, 170), (120, 115, 120))


def cup_ring(page: Image, px_per_mm: float, through_mm: Place, random: Generator) -> None:
    """Broad on one side and broken on the other, and darkest where it dried last, at its edges."""
    radius, angle = random.uniform(22, 45), random.uniform(0, 2 * np.pi)
    centre = through_mm[0] + radius * np.cos(angle), through_mm[1] + radius * np.sin(angle)
    area, distance, around = _polar(page, px_per_mm, centre, radius + 4)
    half_width = random.uniform(0.4, 1.6) * (1 + 0.6 * _waves(around, random)).clip(0, None)
    depth = half_width - np.abs(distance - radius)
    wet = (depth * 4).clip(0, 1) * (1 + random.uniform(0, 0.9) * (1 - depth * 2).clip(0, 1))
    wet = wet * random.uniform(0.2, 0.65) + (distance < radius) * np.float32(max(0, random.normal(0, 0.05)))
    _dye(area, wet, _DRINKS[random.integers(len(_DRINKS))])


def drop(page: Image, px_per_mm: float, at_mm: Place, run_mm: float, random: Generator) -> None:
    """The print runs so far and pales, and its dye gathers in a line around the drop."""
    radius = random.uniform(3.5, 11)
    area, distance, around = _polar(page, px_per_mm, at_mm, radius * 1.4 + 1)
    if not area.size:
        return
    depth = radius * (1 + 0.1 * _waves(around, random)) - distance
    run = 255 - (255 - cv2.GaussianBlur(area, (0, 0), run_mm * px_per_mm)) * random.uniform(0.65, 1)
    inside = (depth / random.uniform(0.2, 1.5)).clip(0, 1)[..., None]
    area[:] = area * (1 - inside) + run * inside
    tide = np.exp(-(np.minimum(np.abs(depth) / random.uniform(0.2, 0.6), 6) ** 2)) * random.uniform(
        0.15, 0.65
    )
    dyes = _DYES if random.random() < 0.75 else _DRINKS
    _dye(area, tide + inside[..., 0] * max(0, random.normal(0.03, 0.12)), dyes[random.integers(len(dyes))])


def paint_over(page: Image, px_per_mm: float, box: Rect, random: Generator) -> None:
    """Correction fluid: a white patch with a raised edge, through which the mark may still show."""
    radius = min(box.width * 0.62, random.uniform(4.2, 5.6))
    area, distance, around = _polar(page, px_per_mm, box.centre, radius * 1.4 + 1)
    depth = radius * (1 + 0.08 * _waves(around, random)) - distance
    edge = np.exp(-(np.minimum(np.abs(depth) * 4, 6) ** 2)) * np.cos(around - random.uniform(0, 6.3)).clip(
        0, 1
    )
    cover = (depth * 4).clip(0, 1)[..., None] * random.uniform(0.85, 1)
    area[:] = area * (1 - cover) + (255 - random.uniform(0, 14, 3)) * cover
    _dye(area, edge * random.uniform(0, 0.3), (90, 90, 90))


def lay_paper(page: Image, px_per_mm: float, leaf: Rect, degrees: float, random: Generator) -> Image:
    """Plain or ruled, with its shadow. Returns how much it hides of each pixel, up to 255."""
    size = (leaf.width * px_per_mm, leaf.height * px_per_mm)
    corners = cv2.boxPoints((tuple(mm * px_per_mm for mm in leaf.centre), size, degrees)).astype(np.int32)
    hidden = np.zeros(page.shape[:2], np.uint8)
    cv2.fillConvexPoly(hidden, corners, (255,))
    shade, width = (int(random.integers(120, 235)),) * 3, max(1, round(random.uniform(0.2, 0.8) * px_per_mm))
    cv2.polylines(page, [corners], True, shade, width, cv2.LINE_AA)
    tint = random.uniform(0, 12 if random.random() < 0.8 else 70, 3)
    cv2.fillConvexPoly(page, corners, (random.uniform(232, 255) - tint).tolist(), cv2.LINE_AA)
    if random.random() < 0.25:
        for share in np.arange(0.1, 1, 8 / leaf.height):
            ends = corners[[0, 3]] * (1 - share) + corners[[1, 2]] * share
            cv2.polylines(page, [ends.astype(np.int32)], False, (170, 190, 220), 1, cv2.LINE_AA)
    return hidden


def _polar(page: Image, px_per_mm: float, at_mm: Place, reach_mm: float) -> tuple[Image, Array, Array]:
    """The part of the page around a place, with each pixel's distance and direction from it."""
    xs, ys = (
        np.arange(max(0, int((mm - reach_mm) * px_per_mm)), min(side, int((mm + reach_mm) * px_per_mm)))
        for mm, side in zip(at_mm, size_of(page), strict=True)
    )
    area = page[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(xs) and len(ys) else page[: len(ys), : len(xs)]
    right, down = np.ix_(
        *((each / px_per_mm - mm).astype(np.float32) for each, mm in ((ys, at_mm[1]), (xs, at_mm[0])))
    )[::-1]
    return area, np.hypot(right, down), np.arctan2(down, right)


def _waves(around: Array, random: Generator) -> Array:
    """A smooth change of about 1 along a circle."""
    phases = random.uniform(0, 6.3, 3).tolist()
    return np.asarray(sum(np.sin(around * n + phases[n - 1]) / n for n in (1, 2, 3)), np.float32)


def _dye(area: Image, strength: Array, colour: tuple[int, int, int]) -> None:
    area[:] = area * (1 - strength.clip(0, 1)[..., None] * (1 - np.array(colour, np.float32) / 255))
