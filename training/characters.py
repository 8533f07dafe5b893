"""Fresh crops of characters, each written straight onto a blank field: far cheaper than whole pages."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.fields import Kind
from sheetkit.galactic.formats.pages import BLANK
from sheetkit.galactic.reader.network import CHARACTERS, CLASSES_OF, CROP_PX, CROSS, crop_of
from sheetkit.vision.pixels import Image, pixels
from testkit.real_ink import GLYPH_PX
from testkit.synthetic.scribe import WritingTool, pick_pen
from testkit.synthetic.strokes import Glyph
from training.handwriting import PATCH_PX, MixedHand
from training.samples import NOWHERE, Background, Samples, place_in, rough_close_up

Item = TypeVar("Item")

_LABELS = {
    Kind.CELL: (*"123456789" * 3, *"114499", *"LRTP" * 2, *"X" * 6),
    Kind.DIGIT: tuple(label for label in CLASSES_OF[Kind.DIGIT] if label in CHARACTERS),
}
_HEIGHTS_MM = {Kind.CELL: (3.8, 10), Kind.DIGIT: (3.6, 6.4)}
_PENS = (*["pencil"] * 6, *["ballpoint"] * 4, "gel", "gel", "felt", "felt", "crayon", "dry_erase")
_BOXES, _CLOSE_UPS, _PICTURES = 0.17, 0.55, 0.33
_SLANTED, _TURNED, _TURNS = 0.12, 0.17, np.radians((15, 20, 30, 45, 60, 90, 90, 90, 90, 180)).tolist()
# Or a network could tell a character by how its crop was made.
_LEFT_BLANK = 0.08
_SUBPIXEL_BITS = 4
# A coarse mesh over the crop, from -0.5 to 0.5. Shaking its points bends the character.
_MESH = np.stack(np.meshgrid(*[(np.arange(5, dtype=np.float32) - 2) / 3] * 2), axis=-1)
_MESH_PX = round(CROP_PX * 5 / 3 / 2) * 2
_INSIDE = np.s_[(_MESH_PX - CROP_PX) // 2 : (_MESH_PX + CROP_PX) // 2]


class CharacterWriter:
    def __init__(
        self, hand: MixedHand, backgrounds: Sequence[Background], glyphs: int, random: Generator
    ) -> None:
        """Keeps so many `glyphs` of each character ready."""
        self._hand, self._random = hand, random
        self._backgrounds = {kind: [one for one in backgrounds if one.kind is kind] for kind in _LABELS}
        self._lines = {
            label: [_in_pixels(hand(label, random)) for _ in range(glyphs)] for label in CHARACTERS
        }
        self._pens = [pick_pen(kind, random) for kind in _PENS * 200]
        self._tooth = cv2.GaussianBlur(random.standard_normal((512, 512), np.float32), (0, 0), 1.3) * 4.5

    def samples(self, count: int) -> Samples:
        crops, labels = zip(*(self._sample() for _ in range(count)), strict=True)
        return Samples.of(np.array(crops), labels)

    def _sample(self) -> tuple[Image, tuple[Kind, bool, str, Sequence[float]]]:
        random = self._random
        kind = Kind.DIGIT if random.random() < _BOXES else Kind.CELL
        background, label = _any_of(self._backgrounds[kind], random), _any_of(_LABELS[kind], random)
        pen = _any_of(self._pens, random)
        least, most = _HEIGHTS_MM[kind]
        height_mm = least * (most / least) ** random.random()
        height_mm = min(max(height_mm, 4.2 * pen.width_mm), 0.92 * background.field_mm)
        stray = np.clip(random.normal(0, 0.075, 2), -0.25, 0.25) * background.field_mm
        character = Rect.around(float(stray[0]), float(stray[1]), height_mm)
        close_up = random.random() < _CLOSE_UPS
        window = rough_close_up(character, random) if close_up else Rect.around(0, 0, background.window_mm)
        turn = self._turn(label, close_up)
        # The reader turns a close-up until the writing is upright, and the print with it.
        paper = _seen_through(window, background, turn if close_up else 0)
        if not close_up and random.random() < _LEFT_BLANK:
            return paper, (kind, False, BLANK, (np.nan, *NOWHERE))

        cover, weight = self._ink(label, pen, height_mm)
        # The lens's blur, and what a pixel of the crop takes in.
        blur_mm = np.hypot(random.uniform(0.07, 0.24), 0.3 * window.width / CROP_PX)
        cover = cv2.GaussianBlur(cover, (0, 0), blur_mm * GLYPH_PX / height_mm)
        cover = cv2.remap(
            cover, self._bend(window, character, 0 if close_up else turn), None, cv2.INTER_LINEAR
        )
        absorbed = 1 - np.array(pen.colour, np.float32) / 255
        absorbed += (absorbed.mean() - absorbed) * (1 if background.is_grey else random.uniform(0.1, 0.6))
        crop = pixels(paper * (1 - np.minimum(cover, 1)[..., None] * absorbed))
        measures = (np.nan, *NOWHERE) if close_up else (weight, *place_in(window, character), np.cos(turn))
        return crop, (kind, close_up, label, measures)

    def _turn(self, label: str, close_up: bool) -> float:
        """In radians. A cross looks the same from every side."""
        random = self._random
        if (label == CROSS and not close_up) or random.random() > _TURNED:
            return 0
        return float(_any_of(_TURNS, random) * random.choice((-1, 1)) + random.normal(0, 0.13))

    def _ink(self, label: str, pen: WritingTool, height_mm: float) -> tuple[np.ndarray, float]:
        """How much of each pixel the ink covers, and the logarithm of its weight."""
        random = self._random
        fading = random.uniform(0.7, 1)
        if random.random() < _PICTURES * (1 if label.isdigit() else 0.3) and pen.width_mm < 1:
            return self._hand.picture(label, random) * np.float32(fading * pen.opacity / 255), np.nan
        width_px = pen.width_mm * GLYPH_PX / height_mm
        thickness = max(1, round(width_px - 1))
        drawn = np.zeros((PATCH_PX, PATCH_PX), np.uint8)
        lines = _any_of(self._lines[label], random)
        cv2.polylines(drawn, lines, False, (255,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
        # OpenCV's smooth lines come in few widths.
        strength = (
            fading * pen.opacity * min(1.15, width_px / ((thickness + 1) // 2 * 2 * (thickness > 1) + 1.45))
        )
        top, left = random.integers(len(self._tooth) - PATCH_PX, size=2)
        tooth = 1 + self._tooth[top : top + PATCH_PX, left : left + PATCH_PX] * np.float32(
            0.05 + pen.roughness
        )
        pressure = cv2.resize(random.normal(1, 0.17, (4, 4)).astype(np.float32), (PATCH_PX, PATCH_PX))
        return drawn * (tooth * pressure * np.float32(strength / 255)), np.log(pen.weight * fading)

    def _bend(self, window: Rect, character: Rect, turned: float) -> np.ndarray:
        """For each pixel of the crop, where it lies in the glyph's picture."""
        random = self._random
        turn, slant, stretch = (random.standard_normal(3) * (0.08, 0.12, 0.13)).tolist()
        slant *= 2.2 if random.random() < _SLANTED else 1
        lean = _rotation(turned) @ np.array([[1.03 + stretch, turn], [slant - turn + 0.04, 1]])
        offsets = (_MESH * window.width + np.subtract(window.centre, character.centre)) / character.width
        points = offsets @ lean + random.normal(0, 0.03, _MESH.shape)
        mesh = (points * GLYPH_PX + (PATCH_PX - 1) / 2).astype(np.float32)
        return np.asarray(cv2.resize(mesh, (_MESH_PX, _MESH_PX))[_INSIDE, _INSIDE])


def _any_of(items: Sequence[Item], random: Generator) -> Item:
    return items[int(random.random() * len(items))]


def _in_pixels(glyph: Glyph) -> list[np.ndarray]:
    return [
        ((stroke * GLYPH_PX + (PATCH_PX - 1) / 2) * (1 << _SUBPIXEL_BITS)).astype(np.int32)
        for stroke in glyph
    ]


def _rotation(angle: float) -> np.ndarray:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _seen_through(window: Rect, background: Background, turn: float) -> Image:
    middle = background.window_mm / 2
    return crop_of(
        background.image, len(background.image) / background.window_mm, window.moved(middle, middle), turn
    )
