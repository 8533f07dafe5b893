"""Fresh close-ups, each a character laid straight onto a blank field: far cheaper than whole pages."""

from collections.abc import Iterable
from functools import cache
from math import pi
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from sheetkit.galactic.reader.network import CHARACTERS, CLOSE_UP_CONTEXT, CLOSE_UP_PX, LEAST_CLOSE_UP_MM
from testkit.real_ink import GLYPH_PX
from testkit.synthetic.scribe import WritingTool, pick_pen
from testkit.synthetic.strokes import Glyph
from training.fitting import any_rows, colours_first, normal, uniform
from training.handwriting import PATCH_PX, MixedHand
from training.samples import PLACE_ERROR_MM, SIZE_ERROR, Samples

_LABELS = (*"123456789" * 3, *"1149", *"LRTP" * 2, *"LXXXX")
_HEIGHTS_MM = (3.6, 9.5)
_PENS = (*["pencil"] * 6, *["ballpoint"] * 4, "gel", "gel", "felt", "felt", "crayon", "dry_erase")
_PICTURES, _WRITTEN_OVER = 0.35, 0.03
_SLANTED, _TURNED = 0.12, 0.14
_SUBPIXEL_BITS = 4
# What one pixel of a close-up takes in.
_PIXEL_BLUR_PX = 0.45
# Shaking the points of a mesh this coarse bends the character.
_MESH = 4


class Pairs(NamedTuple):
    """A row for each pair of one character by one hand."""

    characters: np.ndarray
    # These have two columns. First, how much of each pixel the ink covers, up to 255.
    covers: np.ndarray
    heights_mm: np.ndarray
    # The share of each colour that the ink takes away.
    inks: np.ndarray


def written_pairs(hand: MixedHand, count: int, number: int) -> Pairs:
    random = np.random.default_rng([2, number])
    labels, rows = random.choice(_LABELS, count).tolist(), []
    for label in labels:
        # A scan has its own width of line, which few pens match.
        is_picture = random.random() < _PICTURES * (1 if label.isdigit() else 0.3)
        for each in hand.pictures(label, random) if is_picture else hand.glyphs(label, 2, random):
            pen = pick_pen(_PENS[random.integers(len(_PENS))], random)
            height_mm = max(np.exp(random.uniform(*np.log(_HEIGHTS_MM))), 4.2 * pen.width_mm)
            cover = (
                _scanned(each, random)
                if isinstance(each, np.ndarray)
                else _drawn(each, pen, height_mm, random)
            )
            blur_px = np.hypot(random.uniform(0.07, 0.26) * GLYPH_PX / height_mm, _PIXEL_BLUR_PX)
            cover = cv2.GaussianBlur(
                cover * np.float32(pen.opacity * random.uniform(0.72, 1.1)), (0, 0), blur_px
            )
            rows.append((cv2.convertScaleAbs(cover), height_mm, 1 - np.array(pen.colour) / 255))
    covers, heights, inks = (np.array(column) for column in zip(*rows, strict=True))
    return Pairs(
        np.array([CHARACTERS.index(label) for label in labels]),
        covers.reshape(count, 2, PATCH_PX, PATCH_PX),
        heights.reshape(count, 2).astype(np.float32),
        inks.reshape(count, 2, 3).astype(np.float32),
    )


def _scanned(picture: np.ndarray, random: Generator) -> np.ndarray:
    """Thinner or broader than it was."""
    soft = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), random.uniform(0.4, 1.4))
    soft = np.maximum(soft / max(soft.max(), 1) - random.uniform(0, 0.4), 0)
    return np.asarray(np.minimum(soft / max(soft.max(), 1e-3) * random.uniform(255, 400), 255))


def _drawn(glyph: Glyph, pen: WritingTool, height_mm: float, random: Generator) -> np.ndarray:
    if random.random() < _WRITTEN_OVER:
        glyph = [*glyph, *(stroke + random.normal(0, 0.035, 2) for stroke in glyph)]
    width_px = pen.width_mm * random.uniform(0.7, 1.25) * GLYPH_PX / height_mm
    thickness = max(1, round(width_px - 1))
    lines = [
        ((line * GLYPH_PX + (PATCH_PX - 1) / 2) * (1 << _SUBPIXEL_BITS)).astype(np.int32) for line in glyph
    ]
    drawn = np.zeros((PATCH_PX, PATCH_PX), np.uint8)
    cv2.polylines(drawn, lines, False, (255,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
    # OpenCV's smooth lines come in few widths.
    strength = min(1.15, width_px / ((thickness + 1) // 2 * 2 * (thickness > 1) + 1.45))
    top, left = random.integers(len(_tooth()) - PATCH_PX, size=2)
    tooth = 1 + _tooth()[top : top + PATCH_PX, left : left + PATCH_PX] * np.float32(0.05 + pen.roughness)
    pressure = random.normal(strength, strength * random.uniform(0.05, 0.4), (5, 5)).clip(0.2 * strength)
    return np.asarray(drawn * tooth.clip(0) * cv2.resize(pressure.astype(np.float32), (PATCH_PX, PATCH_PX)))


@cache
def _tooth() -> np.ndarray:
    return (
        cv2.GaussianBlur(np.random.default_rng(0).standard_normal((512, 512), np.float32), (0, 0), 1.3) * 4.5
    )


class CharacterWriter:
    """Works on a whole batch at once. Points are complex numbers, in millimetres from the field's middle."""

    def __init__(self, pairs: Iterable[Pairs], backgrounds: Samples) -> None:
        self._pairs = Pairs(
            *(torch.from_numpy(np.concatenate(column)) for column in zip(*pairs, strict=True))
        )
        self._papers, self._sides_mm = (
            torch.from_numpy(backgrounds.crops),
            torch.from_numpy(backgrounds.measures),
        )
        steps = (torch.arange(CLOSE_UP_PX) + 0.5) / CLOSE_UP_PX - 0.5
        self._pixels = torch.complex(*torch.meshgrid(steps, steps, indexing="xy"))

    def close_ups(self, pairs: int) -> tuple[Tensor, Tensor, Tensor]:
        """The crops, their characters and their turns. Those of the second half pair with the first's."""
        rows, count = any_rows(self._pairs.covers, pairs), 2 * pairs
        covers, heights, inks = (column[rows].transpose(0, 1).flatten(0, 1) for column in self._pairs[1:])
        papers = any_rows(self._papers, count)
        field_mm, paper_mm = self._sides_mm[papers].T
        heights = torch.minimum(heights, 0.92 * field_mm)
        # Errors are mostly small, and now and then not.
        errors = torch.exp(0.4 * normal(count))
        place = _scattered(count) * 0.075 * field_mm
        middle = place + _scattered(count) * PLACE_ERROR_MM * errors
        window = (heights * torch.exp(SIZE_ERROR * errors * normal(count)) * CLOSE_UP_CONTEXT).clamp(
            LEAST_CLOSE_UP_MM
        )
        points = self._pixels * window[:, None, None]
        # The reader turns a close-up until the writing is upright, and the print with it.
        on_paper = points * _turning(_some_turns(count))[:, None, None] + middle[:, None, None]
        paper = _sampled(colours_first(self._papers[papers]), on_paper / paper_mm[:, None, None], "border")

        turns = _some_turns(count)
        on_glyph = (points + (middle - place)[:, None, None]) * (_turning(-turns) / heights)[:, None, None]
        cover = _sampled(covers[:, None] / 255, self._bent(on_glyph) * GLYPH_PX / PATCH_PX, "zeros")
        is_grey = (paper.amax(dim=1) - paper.amin(dim=1)).amax(dim=(1, 2)) < 1
        dullness = torch.where(is_grey, 1, uniform(0.1, 0.6, count))
        inks = torch.lerp(inks, inks.mean(dim=1, keepdim=True), dullness[:, None])
        crops = paper * (1 - cover * inks[:, :, None, None])
        crops += normal(count, 1, CLOSE_UP_PX, CLOSE_UP_PX) * uniform(0, 1.8, count, 1, 1, 1) ** 2
        return crops, self._pairs.characters[rows].repeat(2), turns

    def _bent(self, points: Tensor) -> Tensor:
        count = len(points)
        turn, slant, stretch = normal(3, count, 1, 1)
        slant = 0.04 + 0.11 * slant * torch.where(uniform(0, 1, count, 1, 1) < _SLANTED, 2.4, 1)
        points = torch.complex(
            points.real * torch.exp(0.03 + 0.13 * stretch) + slant * points.imag, points.imag
        )
        mesh = normal(count, 2, _MESH, _MESH) * uniform(0.005, 0.05, count, 1, 1, 1)
        mesh = functional.interpolate(mesh, points.shape[1:], mode="bilinear", align_corners=True)
        return points * _turning(0.08 * turn) + torch.complex(mesh[:, 0], mesh[:, 1])


def _some_turns(count: int) -> Tensor:
    """In radians, clockwise: mostly none, or a slant, a side or upside down."""
    kind = uniform(0, 1, count) / _TURNED
    sides = torch.where(kind < 0.08, pi, pi / 2 * normal(count).sign()) + 0.15 * normal(count)
    return torch.where(kind < 0.45, sides, uniform(-1, 1, count)) * (kind < 1)


def _turning(turns: Tensor) -> Tensor:
    return torch.complex(turns.cos(), turns.sin())


def _scattered(count: int) -> Tensor:
    return torch.complex(normal(count), normal(count))


def _sampled(images: Tensor, points: Tensor, beyond: str) -> Tensor:
    """The images reach from -0.5 to 0.5."""
    return functional.grid_sample(
        images, 2 * torch.view_as_real(points), padding_mode=beyond, align_corners=False
    )
