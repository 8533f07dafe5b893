"""The flattened photo of a sheet, with what was read in each field, and the crops of it that reports show."""

from functools import partial
from typing import Any

from PIL import Image, ImageDraw

from sheetkit.drawing.paper import Rect
from sheetkit.galactic import reports
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.geometry import Geometry, geometry_of
from sheetkit.galactic.formats.pages import MARKED, SheetRecord, SheetSeen
from sheetkit.galactic.reports import field_values, rect_of
from sheetkit.galactic.rules.mines import Mine, cell_names
from sheetkit.scoreboard import Result
from sheetkit.vision import overlay
from sheetkit.vision.overlay import Annotator, Figures

_CROP_MARGIN_MM = 2.5
_SHOWS = "The sheet, flattened, with what was read in each field"


def picture_of(seen: SheetSeen) -> Image.Image:
    return Image.fromarray(seen.picture())


def draw_overlay(picture: Image.Image, result: Result) -> Image.Image:
    annotated, geometry = _annotated(picture, result)
    key = "what was read; a field with none was read as blank"
    return overlay.captioned(annotated, result, reports.sheet_label(result), geometry.size_mm[0], key)


def figures_of(result: Result, picture: Image.Image | None, in_full: bool) -> Figures:
    if not isinstance(result.record, SheetRecord):
        return Figures()
    replay = partial(_replay, result, result.record.page.sheet.mine) if result.replay else None
    if picture is None:
        return Figures(replay=replay)
    geometry = geometry_of(result.record.page)
    px_per_mm = picture.width / geometry.size_mm[0]

    def crop(box: Rect, image: Image.Image = picture) -> str:
        left, top, right, bottom = (round(mm * px_per_mm) for mm in (box.x, box.y, box.right, box.bottom))
        return overlay.data_uri(image.crop((left, top, right, bottom)))

    name_crop = crop(box.grown(0.8)) if (box := geometry.fields.get(fields.NAME)) else None
    if not in_full:
        return Figures(name_crop=name_crop)
    doubted = (rect_of(doubt.field, geometry) for doubt in result.doubts)
    doubt_crops = tuple(crop(box.grown(_CROP_MARGIN_MM)) if box else None for box in doubted)
    frame = geometry.frame.grown(_CROP_MARGIN_MM * bool(geometry.markers))
    whole = crop(frame, _annotated(picture, result)[0])
    return Figures(whole, _SHOWS, name_crop, doubt_crops, replay)


def _replay(result: Result, mine: Mine, index: int) -> str:
    from sheetkit.documents.templating import template

    helpers = {"steps": reports, "diagrams": reports, "cell_names": cell_names}
    macros: Any = template("replay.html").make_module(helpers)
    markup: str = macros.replay(index, result, mine)
    return markup


def _annotated(picture: Image.Image, result: Result) -> tuple[Image.Image, Geometry]:
    assert isinstance(result.record, SheetRecord)
    geometry, annotated = geometry_of(result.record.page), picture.convert("RGB")
    pen = Annotator(ImageDraw.Draw(annotated), picture.width / geometry.size_mm[0])
    _draw_remarks(pen, result, geometry)
    _draw_readings(pen, result.record, geometry)
    return annotated, geometry


def _draw_readings(pen: Annotator, record: SheetRecord, geometry: Geometry) -> None:
    for field, value in field_values(record.markings).items():
        if box := geometry.fields.get(field):
            # In a corner, where it hides the least of the player's own mark.
            size_mm = overlay.TAG_MM if fields.parse(field).cell else 0.85 * overlay.TAG_MM
            inset = size_mm / 2 + 0.2 if fields.parse(field).cell else 0.6
            text = overlay.TICK if value == MARKED else value
            pen.tag(box.x + inset, box.y + inset, text, overlay.READ, size_mm)


def _draw_remarks(pen: Annotator, result: Result, geometry: Geometry) -> None:
    places = [
        (f"!{number}", overlay.FINDING, [*(fields.cell(cell) for cell in finding.cells), finding.field])
        for number, finding in enumerate(result.findings, 1)
    ] + [(f"?{number}", overlay.DOUBT, [doubt.field]) for number, doubt in enumerate(result.doubts, 1)]
    tags: list[tuple[Rect, str, str]] = []
    for label, colour, names in places:
        boxes = [
            box if name and fields.parse(name).cell else box.grown(1)
            for name in names
            if (box := rect_of(name, geometry))
        ]
        for box in boxes:
            pen.outline(box.corners, colour, dashed=colour == overlay.DOUBT)
        tags += [(box, label, colour) for box in boxes[:1]]
    for index, (box, label, colour) in enumerate(tags):
        earlier = sum(other == box for other, _, _ in tags[:index])
        pen.tag(box.right - 2.4 - 7 * earlier, box.bottom - 1.6, label, colour, 1.25 * overlay.TAG_MM)
