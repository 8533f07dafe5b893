"""Pens, and filling in a sheet the way that one player would."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import CROSSED_OFF, MARKED
from sheetkit.galactic.reader import network
from sheetkit.galactic.rules.mines import Cell, Element, connected_groups
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.sheets import Mark, Markings
from sheetkit.vision.pixels import Image, pixels, size_of
from testkit.synthetic.camera import clouds, grain
from testkit.synthetic.strokes import Gestures, Hand, Stroke, curve_through, drawn_glyph

Colour = tuple[int, int, int]
_SUBPIXEL_BITS = 4
_LINE_EDGES_PX = 1.45
# What takes back a mark stays within a cell, and runs over a circle or a box.
_SMALL_FIELD_MM = 8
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


MarkedPiece = tuple[Sequence[Cell], Mark]

EVERYDAY_DIGS = ("numbers", "dots", "lines")
# A number in one cell of a piece, with dots or a line for the rest; a slash in each cell; a ring for a dot.
OTHER_DIGS = ("numbered_dots", "numbered_lines", "strokes", "rings")
CHILDREN_DIGS = ("shaded", "ticked", "outlined")
CIRCLE_STYLES = ("outlined", "filled", "ticked", "crossed")


@dataclass(frozen=True)
class Habit:
    # Each piece is marked in one of these ways.
    digs: tuple[str, ...] = ("numbers",)
    circles: str = "outlined"
    # Whether bonus digs get their letters when other pieces get no numbers.
    letters: bool = True
    keeps_log: bool = True
    # "box", "circle" or "both".
    crosses_uranium: str = "box"
    # A character's height in a cell, as a share of the cell.
    size: float = 0.6
    dot_mm: float = 1.1
    # How far inside its piece an outline runs.
    inset_mm: float = 1.5
    sloppiness: float = 0.06
    # How far characters lean beyond the usual, and how far they are turned, in radians.
    slant: float = 0
    turn: float = 0


class Scribe:
    """Keeps, in `looks`, what each field that it marked shows, and in `places` where its character is."""

    def __init__(
        self, geometry: Geometry, ink: InkLayer, hand: Hand, habit: Habit, random: Generator
    ) -> None:
        self.geometry, self.ink, self.hand, self.habit, self.random = geometry, ink, hand, habit, random
        self.gestures = Gestures(
            random, habit.sloppiness, random.normal(0.05 + habit.slant, 0.09), habit.turn
        )
        self.looks: dict[str, str] = {}
        self.places: dict[str, Rect] = {}
        self._stroke_angle = random.choice((-0.8, -0.8, 0.8, 0, 1.57))
        self._ring_size = random.uniform(0.88, 1.18)

    def fill(self, pieces: Iterable[MarkedPiece], markings: Markings) -> None:
        for cells, mark in pieces:
            self.piece(cells, mark)
        for element, count in markings.tracks.items():
            for circle in range(1, count + 1):
                self.circle(fields.track(element, circle))
        for box, number in enumerate(markings.getterite, 1):
            self.digit(fields.getterite(box), number)
        for round_number, roll in enumerate(markings.rolls if self.habit.keeps_log else (), 1):
            for die, number in zip(Die, roll or (), strict=False):
                self.digit(fields.roll(round_number, die), number)
        if markings.pearl_choice:
            self.circle(fields.pearl_choice(markings.pearl_choice))
        if markings.gold_purchase:
            self.circle(fields.gold_purchase(markings.gold_purchase))
        for number in range(1, markings.uranium_used + 1):
            self.spend_uranium(number)

    def piece(self, cells: Sequence[Cell], mark: Mark) -> None:
        style = self.habit.digs[self.random.integers(len(self.habit.digs))]
        boxes = {cell: self.geometry.fields[fields.cell(cell)] for cell in cells}
        labelled = style == "numbers" or (self.habit.letters and mark.round is None)
        if mark is Mark.EXPLOSION or (labelled and mark is not Mark.DUG):
            numbered = set(cells)
        elif style.startswith("numbered") and mark is not Mark.DUG:
            numbered = {cells[int(self.random.integers(len(cells)))]}
        else:
            numbered = set()
        plain = {cell: box for cell, box in boxes.items() if cell not in numbered}
        if plain and style == "outlined":
            self._put(
                map(fields.cell, plain),
                network.LINE,
                self.gestures.around(boxes, self.habit.inset_mm + self.random.uniform(-0.2, 0.2)),
            )
        elif plain and style.endswith("lines") and len(cells) > 1:
            self._put(
                map(fields.cell, plain),
                network.LINE,
                self.gestures.through(plain if _joined(plain) else boxes),
            )
        else:
            for cell, box in plain.items():
                self.mark(fields.cell(cell), *self._plain_mark(style, box))
        for cell in sorted(numbered):
            size = self.habit.size * (1.12 if mark is Mark.EXPLOSION else 1)
            self.character(fields.cell(cell), mark.value, size)

    def circle(self, field: str, style: str | None = None) -> None:
        box = self.geometry.fields[field]
        match style or self.habit.circles:
            case "outlined":
                self.mark(
                    field, MARKED, self.gestures.ring(self.hand("O", self.random), box, self._ring_size)
                )
            case "filled":
                self.mark(field, network.SHADED, self.gestures.shade(box, 0.85, self.ink.pen.width_mm, True))
            case "solid":
                radius_mm = box.width * self.random.uniform(0.42, 0.58)
                self.mark(field, network.SHADED, self.gestures.disc(box, radius_mm, self.ink.pen.width_mm))
            case "ticked":
                self.mark(field, MARKED, self.gestures.write(drawn_glyph("tick", self.random), box, 0.9))
            case "stroked":
                self.mark(field, MARKED, self.gestures.stroke(box, -0.8, 1.15))
            case _:
                self.mark(field, MARKED, self._write("X", box, self.random.uniform(0.75, 1.05)))

    def digit(self, field: str, number: int) -> None:
        size = min(0.5 + self.habit.size * 0.42, 0.92)
        self.character(field, str(number), size, stray=0.8)

    def character(self, field: str, label: str, size: float, stray: float = 1) -> None:
        strokes = self._write(label, self.geometry.fields[field], size, stray)
        points = np.vstack(strokes)
        x, y = (points.min(axis=0) + points.max(axis=0)) / 2
        self.places[field] = Rect.around(x, y, np.ptp(points, axis=0).max())
        self.mark(field, label, strokes)

    def spend_uranium(self, number: int) -> None:
        outlined = self.habit.circles == "outlined"
        if outlined and self.habit.crosses_uranium != "box":
            self.cross_off(fields.track(Element.URANIUM, number))
        if not outlined or self.habit.crosses_uranium != "circle":
            self.circle(fields.uranium_used(number), "crossed" if outlined else None)

    def cross_off(self, field: str) -> None:
        box = self.geometry.fields[field]
        self.mark(field, CROSSED_OFF, self._write("X", box, self.random.uniform(0.85, 1.2), stray=0.7))

    def scribble_out(self, field: str) -> None:
        box = self.geometry.fields[field]
        size = self.random.uniform(0.6, 0.9) if box.width > _SMALL_FIELD_MM else self.random.uniform(1, 1.5)
        self.mark(field, network.STRUCK, self.gestures.zigzag(box, size))

    def strike_out(self, field: str, lines: int) -> None:
        box = self.geometry.fields[field]
        size = self.random.uniform(0.75, 1) if box.width > _SMALL_FIELD_MM else self.random.uniform(1.2, 1.6)
        self.mark(field, network.STRUCK, self.gestures.strikes(box, size, lines))

    def rest_pen(self, field: str) -> None:
        """The tip touches the paper, and may skid a little."""
        box = self.geometry.fields[field]
        spot = box.centre + self.random.uniform(-0.33, 0.33, 2) * box.width
        skid = self.random.normal(0, self.random.choice((0.08, 0.15, 0.4)), (4, 2))
        self.ink.draw([spot + skid])
        self.looks.setdefault(field, network.STRAY)

    def slip(self, field: str) -> None:
        """A long stroke through this field, and whatever else lies in its way."""
        box, angle = self.geometry.fields[field], self.random.uniform(0, np.pi)
        along, across = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        middle = box.centre + self.random.uniform(-0.35, 0.35, 2) * box.width
        ends = (
            middle + sign * self.random.uniform(7, 35) * (along + across * self.random.normal(0, 0.2))
            for sign in (-1, 1)
        )
        line = curve_through(np.array([next(ends), middle, next(ends)]), steps=40)
        self.ink.draw([line], self.random.uniform(0.55, 1))
        for name, other in self.geometry.fields.items():
            if (np.abs(line - other.centre).max(axis=1) < 0.42 * other.width).any():
                self.looks.setdefault(name, network.STRAY)

    def half_erase(self, field: str, label: str) -> None:
        """A mark in a field that had none, rubbed until it is faint and soft."""
        strokes = self._write(label, self.geometry.fields[field], self.habit.size)
        self.ink.draw(strokes, self.random.uniform(0.25, 0.45), smear_mm=self.random.uniform(0.5, 0.9))
        self.looks[field] = network.SMUDGED

    def strike(self, extra: str) -> None:
        """Cross off a bonus or a round."""
        box = self.geometry.extras[extra]
        slash = self.gestures.stroke(box, -0.7, min(1.2, 1.3 * box.height / box.width))
        self.ink.draw(slash if self.random.random() < 0.3 else self._write("X", box, 1))

    def text(self, box: Rect, text: str) -> None:
        """Points, a name or a doodle. Zeros are written as O."""
        width = min(box.width / len(text), box.height * 0.62)
        for index, character in enumerate(text.replace("0", "O")):
            x = box.centre[0] + (index - (len(text) - 1) / 2) * width
            place = Rect.around(x, box.centre[1], box.height)
            strokes = self._write(character, place, min(0.72, 1.35 * width / box.height), stray=0.4)
            self.ink.draw([(stroke - (x, 0)) * (0.8, 1) + (x, 0) for stroke in strokes])

    def mark(self, field: str, look: str, strokes: list[Stroke]) -> None:
        self._put([field], look, strokes)

    def _put(self, names: Iterable[str], look: str, strokes: list[Stroke]) -> None:
        self.ink.draw(strokes)
        self.looks.update(dict.fromkeys(names, look))

    def _write(self, label: str, box: Rect, size: float, stray: float = 1) -> list[Stroke]:
        return self.gestures.write(self.hand(label, self.random), box, size, stray)

    def _plain_mark(self, style: str, box: Rect) -> tuple[str, list[Stroke]]:
        pen_mm = self.ink.pen.width_mm
        if style == "shaded":
            return network.SHADED, self.gestures.shade(box, self.random.uniform(0.7, 0.95), pen_mm)
        if style == "ticked":
            return network.LINE, self.gestures.write(drawn_glyph("tick", self.random), box, self.habit.size)
        if style == "strokes" or style.endswith("lines"):
            return network.LINE, self.gestures.stroke(box, self._stroke_angle, self.habit.size * 1.2)
        radius_mm = self.habit.dot_mm + 0.5 * (style == "rings")
        return network.DOT, self.gestures.dot(box, radius_mm, pen_mm, hollow=style == "rings")


def _joined(cells: Iterable[Cell]) -> bool:
    groups = connected_groups(cells)
    return len(groups) == 1 and len(groups[0]) > 1
