"""One self-contained page for a whole table. It is written sheet by sheet, so it is never all in memory."""

import base64
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from PIL import Image

from sheetkit.galactic.cells import cell_names
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.paper import fields
from sheetkit.paper.geometry import geometry_of
from sheetkit.paper.reading import BLANK, CROSSED_OFF, UNCLEAR
from sheetkit.paper.rect import Rect
from sheetkit.records import SheetRecord
from sheetkit.reports import labels
from sheetkit.reports.galactic import diagrams
from sheetkit.reports.galactic.places import rect_of
from sheetkit.reports.overlay import draw_overlay
from sheetkit.reports.templating import template

# Opens the flattened photo of the result at this index, if it has one.
Pictures = Callable[[int], Image.Image | None]

_JPEG_QUALITY = 72
_CROP_MARGIN_MM = 2.5
_VALUE_LABELS = {BLANK: "blank", UNCLEAR: "unclear", CROSSED_OFF: "crossed off", ".": "dug", "-": "blank"}


@dataclass(frozen=True)
class _Sheet:
    index: int
    result: Result
    picture: str | None = None
    name_crop: str | None = None
    doubt_crops: tuple[str | None, ...] = ()
    ground: diagrams.Ground | None = None


def write_report(board: Scoreboard, pictures: Pictures, out: BinaryIO) -> None:
    indexes = {id(result): index for index, result in enumerate(board.results)}

    def sheets(in_full: bool) -> Iterator[_Sheet]:
        for result in board.ranking:
            index = indexes[id(result)]
            yield _sheet(index, result, pictures(index), in_full)

    chunks = template("report.html").generate(
        board=board,
        sheets=sheets,
        wording=labels,
        diagrams=diagrams,
        cell_names=cell_names,
        value_label=lambda value: _VALUE_LABELS.get(value, value.replace("_", " ")),
    )
    for chunk in chunks:
        out.write(chunk.encode("utf-8", "replace"))


def _sheet(index: int, result: Result, picture: Image.Image | None, in_full: bool) -> _Sheet:
    if not isinstance(result.record, SheetRecord):
        return _Sheet(index, result, _data_uri(picture) if picture and in_full else None)
    ground = diagrams.ground_of(result.record.page.sheet.mine)
    if picture is None:
        return _Sheet(index, result, ground=ground)
    geometry = geometry_of(result.record.page)
    px_per_mm = picture.width / geometry.size_mm[0]

    def crop(box: Rect, image: Image.Image = picture) -> str:
        left, top, right, bottom = (round(mm * px_per_mm) for mm in (box.x, box.y, box.right, box.bottom))
        return _data_uri(image.crop((left, top, right, bottom)))

    name_crop = crop(geometry.fields[fields.NAME].grown(0.8))
    if not in_full:
        return _Sheet(index, result, name_crop=name_crop)
    doubted = (rect_of(doubt.field, geometry) for doubt in result.doubts)
    return _Sheet(
        index,
        result,
        crop(geometry.frame.grown(_CROP_MARGIN_MM), draw_overlay(picture, result, caption=False)),
        name_crop,
        tuple(crop(box.grown(_CROP_MARGIN_MM)) if box else None for box in doubted),
        ground,
    )


def _data_uri(image: Image.Image) -> str:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.getvalue()).decode()
