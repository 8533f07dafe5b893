"""Draws on a photo what was read, and where the findings and doubts are."""

import base64
import io
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from sheetkit.drawing.paper import face_path
from sheetkit.messages import printable
from sheetkit.scoreboard import Result, verdict_label

_JPEG_QUALITY = 72


def data_uri(image: Image.Image) -> str:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.getvalue()).decode()


@dataclass(frozen=True)
class Figures:
    """What a report shows of one result. Pictures are data URIs."""

    picture: str | None = None
    # The picture in words, for those who cannot see it.
    shows: str = ""
    name_crop: str | None = None
    doubt_crops: tuple[str | None, ...] = ()
    # Gives markup, whose ids have this number.
    replay: Callable[[int], str] | None = None


# Each kind differs in shape as well as colour: a reading is a small tag, a finding a solid frame with
# "!", and a doubt a dashed frame with "?".

READ, FINDING, DOUBT, INK, PAPER = "#0b57d0", "#c5161d", "#b25e00", "#1b1f33", "#ffffff"
# As a tag's label, this is drawn and not lettered.
TICK = "✓"
TAG_MM = 3.8
_FRAME_MM = 0.8
_DASH_MM = 1.6
_LINE_MM = 6
_MARGIN_MM = 6


def captioned(picture: Image.Image, result: Result, label: str, width_mm: float, key: str) -> Image.Image:
    """`key` says what a blue tag shows. The caption is a strip below, so the picture's places stay put."""
    px_per_mm = picture.width / width_mm
    summary = f"{label}: {result.total} points, {verdict_label(result)}. A blue tag shows {key}."
    lines = list(_caption_lines(result, summary, picture.width, px_per_mm))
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
    result: Result, summary: str, width_px: int, px_per_mm: float
) -> Iterator[tuple[str, str, str]]:
    entries = [(TICK, READ, summary)]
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


@dataclass(frozen=True)
class Annotator:
    """Draws in millimetres, each of `scale` pixels."""

    draw: ImageDraw.ImageDraw
    scale: float

    def text(self, x: float, y: float, text: str) -> None:
        font = _font("Roboto", round(3.8 * self.scale))
        self.draw.text((x * self.scale, y * self.scale), text, INK, font, anchor="lm")

    def tag(self, x: float, y: float, label: str, colour: str, size_mm: float) -> None:
        x, y, size = x * self.scale, y * self.scale, size_mm * self.scale
        font = _font("RobotoBold", round(0.85 * size))
        width = size if label == TICK else max(size, font.getlength(label) + size / 2)
        box = x - width / 2, y - size / 2, x + width / 2, y + size / 2
        self.draw.rounded_rectangle(box, size / 4, colour, PAPER)
        if label == TICK:
            tick = [(x + dx * size, y + dy * size) for dx, dy in ((-0.26, 0), (-0.07, 0.2), (0.26, -0.22))]
            self.draw.line(tick, PAPER, max(1, round(size / 8)))
        else:
            self.draw.text((x, y), "•" if label == "." else label, PAPER, font, anchor="mm")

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
