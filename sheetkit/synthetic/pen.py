"""Pens, and the ink that they leave on a page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil, sqrt

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.paper.rect import Rect
from sheetkit.reading.pixels import Image, pixels, size_of
from sheetkit.synthetic.glyphs import Stroke
from sheetkit.synthetic.noise import clouds, grain

Colour = tuple[int, int, int]
_SUBPIXEL_BITS = 4
_LINE_EDGES_PX = 1.45
_BLUE, _BLACK, _RED, _GREEN = (25, 45, 150), (25, 25, 30), (200, 30, 40), (20, 120, 65)
_BRIGHT = (_BLUE, _BLACK, _RED, _GREEN, (120, 40, 160), (235, 110, 20), (225, 50, 140), (20, 140, 200))


@dataclass(frozen=True)
class WritingTool:
    colour: Colour
    width_mm: float
    opacity: float
    # How much the paper's tooth breaks up the line.
    roughness: float

    @property
    def weight(self) -> float:
        """How heavy its line looks."""
        return self.opacity * (1 - sum(self.colour) / 765) * sqrt(self.width_mm)


# Colours, then the ranges of width and opacity, then roughness.
_PENS: Mapping[str, tuple[tuple[Colour, ...], tuple[float, float], tuple[float, float], float]] = {
    "pencil": (((60, 60, 66),), (0.35, 0.7), (0.5, 0.85), 0.22),
    "ballpoint": ((_BLUE, _BLUE, _BLACK, _RED), (0.28, 0.45), (0.7, 0.95), 0.1),
    "gel": ((_BLUE, _BLACK, *_BRIGHT), (0.4, 0.7), (0.9, 1), 0.02),
    "felt": (_BRIGHT, (0.8, 1.3), (0.8, 0.97), 0.03),
    "crayon": (_BRIGHT, (1.1, 1.9), (0.55, 0.85), 0.35),
    "dry_erase": ((_BLUE, _BLACK, _RED, _GREEN), (1.7, 2.1), (0.7, 0.95), 0.06),
}
EVERYDAY_PENS = ("pencil", "ballpoint", "gel", "felt")


def pick_pen(kind: str, random: Generator) -> WritingTool:
    colours, widths, opacities, roughness = _PENS[kind]
    colour = colours[random.integers(len(colours))]
    return WritingTool(colour, random.uniform(*widths), random.uniform(*opacities), roughness)


class InkLayer:
    """All that one pen writes on one page."""

    def __init__(self, pen: WritingTool, size: tuple[int, int], px_per_mm: float, random: Generator) -> None:
        self.pen = pen
        self._px_per_mm = px_per_mm
        self._random = random
        self._coverage = np.zeros(size[::-1], np.uint8)
        self._stamps: list[tuple[Image, Rect]] = []

    def draw(self, strokes_mm: Iterable[Stroke], strength: float = 1, smear_mm: float = 0) -> None:
        lines = [stroke * self._px_per_mm - 0.5 for stroke in strokes_mm]
        width_px = self.pen.width_mm * self._px_per_mm * self._random.uniform(0.9, 1.1)
        # OpenCV's smooth lines come in few widths. A wider one, paler in proportion, has the same ink.
        thickness = 1 if width_px < _LINE_EDGES_PX else 2 * ceil((width_px - _LINE_EDGES_PX) / 2)
        strength *= width_px / (thickness // 2 * 2 + _LINE_EDGES_PX)
        margin = thickness + 2 + 3 * smear_mm * self._px_per_mm
        points = np.vstack(lines)
        left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.maximum(points.max(axis=0) + margin, 0).astype(int)
        area = self._coverage[top:bottom, left:right]
        if not area.size:
            return
        patch = np.zeros_like(area)
        for line in lines:
            fixed = np.round((line - (left, top)) * (1 << _SUBPIXEL_BITS)).astype(np.int32)
            pressure = 255 * strength * self._random.uniform(0.85, 1)
            cv2.polylines(patch, [fixed], False, (pressure,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
        if smear_mm:
            smear = cv2.GaussianBlur(patch, (0, 0), smear_mm * self._px_per_mm)
            patch = pixels(cv2.addWeighted(patch, 0.45, smear, 1.1, 0))
        np.maximum(area, patch, out=area)

    def stamp(self, picture: Image, box_mm: Rect) -> None:
        """Ready-made ink: an RGB picture of the share of light that it lets through."""
        self._stamps.append((picture, box_mm))

    def smear(self, at_mm: tuple[float, float]) -> None:
        """A sleeve drags wet ink sideways, and takes some of it along."""
        x, y, reach = (round(mm * self._px_per_mm) for mm in (*at_mm, 12))
        area = self._coverage[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
        dragged = cv2.blur(area, (round(self._random.uniform(3, 7) * self._px_per_mm), 3))
        area[:] = cv2.addWeighted(area, 0.7, dragged, 0.4, 0)

    def lay_on(self, page: Image) -> None:
        where = np.flatnonzero(self._coverage)
        size = size_of(page)
        pressure = 1 + 0.09 * clouds(size, 4 * self._px_per_mm, self._random).ravel()[where]
        tooth = 1 + self.pen.roughness * grain(size, self._random).ravel()[where]
        cover = np.clip(self._coverage.ravel()[where] / 255 * self.pen.opacity * pressure * tooth, 0, 1)
        flat = page.reshape(-1, 3)
        flat[where] = flat[where] * (1 - cover[:, None] * (1 - np.array(self.pen.colour) / 255))
        for picture, box in self._stamps:
            left, top, width, height = (round(mm * self._px_per_mm) for mm in box)
            area = page[top : top + height, left : left + width]
            how = cv2.INTER_AREA if height < len(picture) else cv2.INTER_LINEAR
            area[:] = cv2.multiply(
                area, cv2.resize(picture, (width, height), interpolation=how), scale=1 / 255
            )
