"""Draws on a photo what was read, and where the findings and doubts are."""

import base64
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from sheetkit.drawing.paper import Rect, face_path
from sheetkit.galactic.formats.pages import MARKED
from sheetkit.galactic.reports import Ground
from sheetkit.messages import printable
from sheetkit.results import terminal
from sheetkit.scoreboard import Result

_JPEG_QUALITY = 72


def data_uri(image: Image.Image) -> str:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.getvalue()).decode()


@dataclass(frozen=True)
class Figures:
    picture: str | None = None
    name_crop: str | None = None
    doubt_crops: tuple[str | None, ...] = ()
    ground: Ground | None = None


# Each kind differs in shape as well as colour: a reading is a small tag, a finding a solid frame with
# "!", and a doubt a dashed frame with "?".

READ, FINDING, DOUBT, INK, PAPER = "#0b57d0", "#c5161d", "#b25e00", "#1b1f33", "#ffffff"
TAG_MM = 3.8
_FRAME_MM = 0.8
_DASH_MM = 1.6
_LINE_MM = 6
_MARGIN_MM = 6


def captioned(picture: Image.Image, result: Result, width_mm: float, key: str) -> Image.Image:
    """`key` says what a blue tag shows. The caption is a strip below, so the picture's places stay put."""
    px_per_mm = picture.width / width_mm
    lines = list(_caption_lines(result, key, picture.width, px_per_mm))
    strip = round((len(lines) + 1) * _LINE_MM * px_per_mm)
    overlay = Image.new("RGB", (picture.width, picture.height + strip), PAPER)
    overlay.paste(picture)
    pen = Annotator(ImageDraw.Draw(overlay), px_per_mm)
    for index, (tag, colour, text) in enumerate(lines):
        y = picture.height / px_per_mm + (index + 0.8) * _LINE_MM
        if tag:
            pen.tag(_MARGIN_MM + 3, y, tag, colour, 1.25 * TAG_MM)
        pen.text(_MARGIN_MM + 9, y, text)
    return overlay


def _caption_lines(
    result: Result, key: str, width_px: int, px_per_mm: float
) -> Iterator[tuple[str, str, str]]:
    summary = f"{terminal.sheet_label(result)}: {result.total} points, {terminal.verdict_label(result)}."
    entries = [(MARKED, READ, f"{summary} A blue tag shows {key}.")]
    entries += [(f"!{number}", FINDING, item.message) for number, item in enumerate(result.findings, 1)]
    entries += [(f"?{number}", DOUBT, item.message) for number, item in enumerate(result.doubts, 1)]
    font, room = _font("Roboto", round(3.8 * px_per_mm)), width_px - (2 * _MARGIN_MM + 9) * px_per_mm
    for tag, colour, message in entries:
        line = ""
        for word in printable(message).split():
            if line and font.getlength(f"{line} {word}") > room:
                yield tag, colour, line
                tag = line = ""
            line = f"{line} {word}".lstrip()
        yield tag, colour, line


@cache
def _font(name: str, size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face_path(name), size_px)


class Annotator:
    """Draws in millimetres."""

    def __init__(self, draw: ImageDraw.ImageDraw, px_per_mm: float) -> None:
        self.draw = draw
        self.scale = px_per_mm

    def text(self, x: float, y: float, text: str) -> None:
        font = _font("Roboto", round(3.8 * self.scale))
        self.draw.text((x * self.scale, y * self.scale), text, INK, font, anchor="lm")

    def tag(self, x: float, y: float, label: str, colour: str, size_mm: float) -> None:
        x, y, size = x * self.scale, y * self.scale, size_mm * self.scale
        font = _font("RobotoBold", round(0.85 * size))
        width = size if label == MARKED else max(size, font.getlength(label) + size / 2)
        self.draw.rounded_rectangle(
            (x - width / 2, y - size / 2, x + width / 2, y + size / 2), size / 4, colour, PAPER
        )
        if label == MARKED:
            tick = [(x + dx * size, y + dy * size) for dx, dy in ((-0.26, 0), (-0.07, 0.2), (0.26, -0.22))]
            self.draw.line(tick, PAPER, max(1, round(size / 8)))
        else:
            self.draw.text((x, y), "•" if label == "." else label, PAPER, font, anchor="mm")

    def frame(self, box: Rect, colour: str, dashed: bool) -> None:
        self.outline(box.corners, colour, dashed)

    def outline(self, corners: Sequence[tuple[float, float]], colour: str, dashed: bool) -> None:
        for (x, y), (end_x, end_y) in pairwise((*corners, corners[0])):
            # An odd number of steps puts a dash in both corners.
            steps = round(math.hypot(end_x - x, end_y - y) / _DASH_MM) | 1 if dashed else 1
            points = [
                ((x + (end_x - x) * step / steps) * self.scale, (y + (end_y - y) * step / steps) * self.scale)
                for step in range(steps + 1)
            ]
            for dash in list(pairwise(points))[::2]:
                self.draw.line(dash, colour, round(_FRAME_MM * self.scale))
