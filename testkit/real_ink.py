"""Real ink, cut from photos and scans, and a scribe who writes with it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.pages import MARKED
from sheetkit.galactic.reader import network
from sheetkit.vision.pixels import Image, pixels
from testkit.synthetic.scribe import Scribe, WritingTool

# A glyph's longer side, in a patch of 64 pixels.
GLYPH_PX = 48
DIGITS = tuple("123456789")
NOUGHT, FILL = "O", "fill"


class Split(StrEnum):
    TRAINING = "training"
    # For calibrating the networks and choosing thresholds.
    TUNING = "tuning"
    # For published figures, and nothing else.
    REPORTING = "reporting"


# One writer whom the networks never see, and the pencil of one whom they do.
_TUNING_SITTINGS = ("hekzam/0", *(f"kubiesa/01_{number:02}" for number in (4, 8, 13, 18, 22, 26)))


@dataclass(frozen=True)
class Patch:
    # The share of light that the ink lets through.
    image: Image
    # Over the usual size in its sitting.
    size: float


@dataclass(frozen=True)
class Sitting:
    """One photo or form: one hand, one pen and one light."""

    name: str
    patches: Mapping[str, Sequence[Patch]]

    @property
    def writer(self) -> str:
        return self.name.split("/")[0]

    @property
    def has_every_digit(self) -> bool:
        return all(digit in self.patches for digit in DIGITS)

    def matching_pen(self, glyph_mm: float) -> WritingTool:
        """For what the sitting has no patch of, beside digits of this height."""
        colours, widths = [], []
        for patch in (patch for digit in DIGITS for patch in self.patches[digit][:3]):
            soft = cv2.GaussianBlur(patch.image, (0, 0), 0.7)
            darkness = 1 - soft.mean(axis=2) / 255
            ink = darkness > darkness.max() / 2
            outlines = cv2.findContours(ink.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
            length = sum(cv2.arcLength(outline, True) for outline in outlines) / 2
            colours.append(soft[ink].mean(axis=0))
            widths.append(darkness.sum() / darkness[ink].mean() / length)
        red, green, blue = np.median(colours, axis=0).astype(int).tolist()
        return WritingTool((red, green, blue), float(np.median(widths)) * glyph_mm / GLYPH_PX, 1, 0.12)


@cache
def sittings_in(data: Path, split: Split) -> list[Sitting]:
    """From the data folder's `ink.npz`, which docs/training.md describes."""
    sittings: dict[str, dict[str, list[Patch]]] = defaultdict(lambda: defaultdict(list))
    with np.load(data / "ink.npz") as ink:
        labels, names, sizes, uses = (ink[key].tolist() for key in ("label", "sitting", "rel", "use"))
        for image, label, name, size, use in zip(ink["patch"], labels, names, sizes, uses, strict=True):
            if _split_of(name, use) is split:
                sittings[name][FILL if label == "shade" else label].append(Patch(image.copy(), size))
    return [Sitting(name, dict(sittings[name])) for name in sorted(sittings)]


def _split_of(sitting: str, use: str) -> Split:
    if sitting in _TUNING_SITTINGS:
        return Split.TUNING
    return Split.TRAINING if use == "train" else Split.REPORTING


def pick_sitting(sittings: Sequence[Sitting], random: Generator) -> Sitting:
    """One that can fill a sheet. Every writer has the same chance."""
    whole = [sitting for sitting in sittings if sitting.has_every_digit]
    writer = random.choice(sorted({sitting.writer for sitting in whole}))
    own = [sitting for sitting in whole if sitting.writer == writer]
    return own[random.integers(len(own))]


class InkScribe(Scribe):
    """Takes over from a scribe, and writes with a sitting's own ink wherever it has a patch that fits."""

    def __init__(self, scribe: Scribe, sitting: Sitting) -> None:
        super().__init__(scribe.geometry, scribe.ink, scribe.hand, scribe.habit, scribe.random)
        self._patches = sitting.patches
        self._unused: dict[str, list[int]] = defaultdict(list)

    def character(self, field: str, label: str, size: float, stray: float = 1) -> None:
        if label not in self._patches:
            super().character(field, label, size, stray)
            return
        box, patch = self.geometry.fields[field], self._next(label)
        side = box.width * size * float(np.clip(patch.size, 0.8, 1.2))
        x, y = self.gestures.spot(box, stray)
        self.places[field] = Rect.around(x, y, side)
        self._stamp(_leaning(patch, self.habit.slant, self.habit.turn), self.places[field])
        self.looks[field] = label

    def circle(self, field: str, style: str | None = None) -> None:
        label = {"outlined": NOUGHT, "filled": FILL, "solid": FILL}.get(style or self.habit.circles, "")
        if label not in self._patches:
            super().circle(field, style)
            return
        box, patch = self.geometry.fields[field], self._next(label)
        side = box.width * (
            self.random.uniform(0.95, 1.2) if label == NOUGHT else self.random.uniform(0.8, 1.05)
        )
        # A nought that follows a printed circle is rounder than one in a number.
        columns = np.flatnonzero(patch.image.min(axis=(0, 2)) < max(200, patch.image.min() / 2 + 128))
        width = side * float(np.clip(GLYPH_PX / (np.ptp(columns) + 1), 1, 2)) ** 0.7
        x, y = self.gestures.spot(box, 0.55)
        self._stamp(patch, Rect(x - width / 2, y - side / 2, width, side))
        self.looks[field] = MARKED if label == NOUGHT else network.SHADED

    def _next(self, label: str) -> Patch:
        """No patch comes twice until all have come, as nobody writes the very same digit twice."""
        if not self._unused[label]:
            self._unused[label] = self.random.permutation(len(self._patches[label])).tolist()
        return self._patches[label][self._unused[label].pop()]

    def _stamp(self, patch: Patch, glyph: Rect) -> None:
        width, height = (side * len(patch.image) / GLYPH_PX for side in (glyph.width, glyph.height))
        x, y = glyph.centre
        self.ink.stamp(patch.image, Rect(x - width / 2, y - height / 2, width, height))


def _leaning(patch: Patch, slant: float, turn: float) -> Patch:
    if not (slant or turn):
        return patch
    side, (cos, sin) = len(patch.image), (np.cos(turn), np.sin(turn))
    lean, middle = np.array([[cos, -sin], [sin, cos]]) @ [[1, -slant], [0, 1]], np.full(2, (side - 1) / 2)
    matrix = np.column_stack([lean, middle - lean @ middle])
    return Patch(
        pixels(cv2.warpAffine(patch.image, matrix, (side, side), borderValue=(255,) * 3)), patch.size
    )
