"""What the reader relies on: the markers, the code and the outlines of the fields."""

from collections.abc import Iterable

import zxingcpp

from sheetkit.paper.code import encode
from sheetkit.paper.fields import OUTLINES, Kind, kind_of
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.markers import CODE_QUIET_MODULES, MARKER_QUIET_MM, marker_squares
from sheetkit.paper.pages import Page
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, WHITE
from sheetkit.printing.drawing.paths import Point, ellipse, line, merged, rounded, runs
from sheetkit.printing.galactic.theme import SheetPen

_FIELD_CORNER_MM = 0.7
_QUIET_CORNER_MM = 0.8


def draw_markers(pen: SheetPen, geometry: Geometry) -> None:
    for marker_id, box in geometry.markers.items():
        squares = marker_squares(marker_id)
        # A little more than the quiet zone, so that the rounded corners stay clear of it.
        pen.draw(rounded(box.grown(MARKER_QUIET_MM + 0.25), _QUIET_CORNER_MM), WHITE)
        with pen.at(box.x, box.y, box.width / len(squares)):
            pen.draw(runs(squares), BLACK)


def draw_code(pen: SheetPen, page: Page, box: Rect) -> None:
    # Without eci=0, the writer announces binary data, and the largest code outgrows version 13.
    symbol = zxingcpp.create_barcode(encode(page), zxingcpp.BarcodeFormat.QRCode, ec_level="M", eci=0)
    rows = memoryview(symbol.to_image(add_quiet_zones=False))  # type: ignore[arg-type]
    side, pixels = len(rows), rows.tobytes()
    module_mm = box.width / (side + 2 * CODE_QUIET_MODULES)
    inner = box.grown(-CODE_QUIET_MODULES * module_mm)
    pen.draw(rounded(box.grown(0.25), _QUIET_CORNER_MM), WHITE)
    with pen.at(inner.x, inner.y, module_mm):
        starts = range(0, side * side, side)
        pen.draw(runs([not pixel for pixel in pixels[start : start + side]] for start in starts), BLACK)


def draw_field(pen: SheetPen, name: str, box: Rect) -> None:
    """Any field but a cell, as bare paper."""
    kind = kind_of(name)
    outline = OUTLINES[kind]
    path = ellipse(box) if kind is Kind.CIRCLE else rounded(box, _FIELD_CORNER_MM)
    pen.draw(path, WHITE, WHITE.darker(outline.strength), outline.width_mm)


def draw_grid(pen: SheetPen, cells: Iterable[Rect]) -> None:
    edges: set[tuple[Point, ...]] = set()
    for box in cells:
        corners = [(round(x, 2), round(y, 2)) for x, y in box.corners]
        edges.update(tuple(sorted((corners[index - 1], corners[index]))) for index in range(4))
    outline = OUTLINES[Kind.CELL]
    path = merged(line(*edge) for edge in sorted(edges))
    pen.draw(path, stroke=WHITE.darker(outline.strength), width_mm=outline.width_mm)
