"""What several pages show: the sky, panels, markers, the code, dice, patterns and boulders."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

import zxingcpp

from sheetkit.documents.layouts import BACKGROUND
from sheetkit.drawing import paths
from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import Point, Rgb
from sheetkit.drawing.pen import draw_own_background, draw_own_logo, words
from sheetkit.galactic.art.theme import BLUE_DIE, FIGURES, ICON_UNITS, SheetPen, draw_icon
from sheetkit.galactic.formats.code import encode
from sheetkit.galactic.formats.fields import OUTLINES, Kind, kind_of
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import CODE_QUIET_MODULES, MARKER_QUIET_MM, Page, marker_squares
from sheetkit.galactic.rules.mines import Rock
from sheetkit.galactic.rules.pieces import Die, Pattern, Piece

CARD_CORNER_MM = 1.6
_STARS = 900
# Where each lies as a share of the frame, and its radius.
_NEBULAE = ((0.04, 0.12, 75), (0.55, 0.72, 70), (0.56, 0.08, 48), (0.02, 0.78, 45), (0.98, 0.6, 60))
# So many that no step between two of them shows.
_NEBULA_LAYERS = 48
_PLANET = Rgb.of("f08a5d")


def draw_background(pen: SheetPen, frame: Rect, starless: Sequence[Rect]) -> None:
    """`starless` is where words will stand."""
    if not pen.theme.solid:
        return
    random = Random(1)
    with pen.inside(paths.rounded(frame, 2)):
        pen.draw(paths.rounded(frame, 2), pen.theme.sky)
        if draw_own_background(pen, frame, pen.theme.on_sky):
            return
        for layer in range(1, _NEBULA_LAYERS + 1):
            depth = layer / _NEBULA_LAYERS
            for (across, down, radius), colour in zip(_NEBULAE, pen.theme.nebulae, strict=True):
                centre = frame.x + across * frame.width, frame.y + down * frame.height
                glow = pen.theme.sky.mixed(colour, depth * depth * (3 - 2 * depth))
                pen.draw(paths.circle(*centre, radius * (1.3 - 1.2 * depth)), glow)
        for index in range(_STARS):
            x, y = random.uniform(frame.x, frame.right), random.uniform(frame.y, frame.bottom)
            if any(box.holds(x, y) for box in starless):
                continue
            if index % 14:
                glow = pen.theme.sky.lighter(random.uniform(0.35, 0.9))
                pen.draw(paths.star([random.uniform(0.1, 0.28)], 6, (x, y)), glow)
            else:
                size = random.uniform(0.7, 1.3)
                pen.draw(paths.star([size, size / 4], 8, (x, y)), pen.theme.quiet_on_sky)


def draw_scenery(pen: SheetPen, figure: str, x: float, y: float, scale: float, degrees: float = 0) -> None:
    if BACKGROUND not in pen.edition.art and pen.ink is not Ink.TONER:
        with pen.at(x, y, scale, degrees):
            FIGURES.draw(pen, figure, planet=_PLANET if pen.theme.solid else _PLANET.lighter(0.6))


def draw_logo(pen: SheetPen, x: float, y: float, size_mm: float) -> float:
    """Gives its width."""
    if width := draw_own_logo(pen, Rect(x, y - 0.62 * size_mm, 10 * size_mm, 1.24 * size_mm), pen.theme.sky):
        return width
    first = pen.text("GEM GETTER", x, y, size_mm, pen.theme.on_sky, Font.DISPLAY) + size_mm / 4
    return first + pen.text("GALACTIC", x + first, y, size_mm, pen.theme.accent, Font.DISPLAY)


def draw_card(pen: SheetPen, box: Rect, colour: Rgb = paths.RULE, corner_mm: float = CARD_CORNER_MM) -> None:
    """Pale enough for fields to lie on."""
    if pen.theme.solid:
        pen.draw(paths.rounded(box, corner_mm), colour.lighter(0.93))
    else:
        edge = paths.RULE if pen.ink.is_grey else colour.lighter(0.3)
        pen.draw(paths.rounded(box.grown(-0.1), corner_mm), paths.WHITE, edge.pale(), 0.2)


_FIELD_CORNER_MM = 0.7
_QUIET_CORNER_MM = 0.8


def draw_markers(pen: SheetPen, geometry: Geometry, is_picture: bool = False) -> None:
    """In a picture of a sheet they have no pattern, so that it is never scanned as one."""
    for marker_id, box in geometry.markers.items():
        squares = [[True]] if is_picture else marker_squares(marker_id)
        # A little more than the quiet zone, so that the rounded corners stay clear of it.
        pen.draw(paths.rounded(box.grown(MARKER_QUIET_MM + 0.25), _QUIET_CORNER_MM), paths.WHITE)
        with pen.at(box.x, box.y, box.width / len(squares)):
            pen.draw(paths.runs(squares), paths.BLACK)


def draw_code(pen: SheetPen, page: Page, box: Rect, is_picture: bool = False) -> None:
    """In a picture of a sheet its middle rows are upside down, so it holds nothing."""
    # Without eci=0, the writer announces binary data, and the largest code outgrows version 13.
    symbol = zxingcpp.create_barcode(encode(page), zxingcpp.BarcodeFormat.QRCode, ec_level="M", eci=0)
    image = memoryview(symbol.to_image(add_quiet_zones=False))  # type: ignore[arg-type]
    side, pixels = len(image), image.tobytes()
    rows = [[not pixel for pixel in pixels[start : start + side]] for start in range(0, side * side, side)]
    module_mm = box.width / (side + 2 * CODE_QUIET_MODULES)
    inner = box.grown(-CODE_QUIET_MODULES * module_mm)
    pen.draw(paths.rounded(box.grown(0.25), _QUIET_CORNER_MM), paths.WHITE)
    with pen.at(inner.x, inner.y, module_mm):
        pen.draw(paths.runs(rows[:8] + rows[-9:7:-1] + rows[-8:] if is_picture else rows), paths.BLACK)


def draw_field(pen: SheetPen, name: str, box: Rect) -> None:
    """Any field but a cell, as bare paper."""
    kind = kind_of(name)
    outline = OUTLINES[kind]
    path = paths.ellipse(box) if kind is Kind.CIRCLE else paths.rounded(box, _FIELD_CORNER_MM)
    pen.draw(path, paths.WHITE, paths.WHITE.darker(outline.strength), outline.width_mm)


def draw_grid(pen: SheetPen, cells: Iterable[Rect]) -> None:
    edges: set[tuple[Point, ...]] = set()
    for box in cells:
        corners = [(round(x, 2), round(y, 2)) for x, y in box.corners]
        edges.update(tuple(sorted((corners[index - 1], corners[index]))) for index in range(4))
    outline = OUTLINES[Kind.CELL]
    path = paths.merged(paths.line(*edge) for edge in sorted(edges))
    pen.draw(path, stroke=paths.WHITE.darker(outline.strength), width_mm=outline.width_mm)


DIE_NAMES = {Die.BLUE: words("blue"), Die.WHITE: words("white")}
_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))


def draw_die(pen: SheetPen, die: Die, number: int, box: Rect) -> None:
    solid = die is Die.BLUE and pen.theme.solid
    ink = BLUE_DIE if die is Die.BLUE else paths.TEXT
    edge_mm = (0.015 if pen.ink is Ink.TONER else 0.03) * box.width
    pen.draw(paths.rounded(box, 0.18 * box.width), ink if solid else paths.WHITE, ink.darker(0.3), edge_mm)
    with pen.at(*box.centre, 0.26 * box.width):
        for x, y in _CORNERS[: number - number % 2] + ((0, 0),) * (number % 2):
            pen.draw(paths.circle(x, y, 0.34), paths.WHITE if solid else ink)


@dataclass(frozen=True)
class _Arrangement:
    """Pieces in centred lines, measured in squares."""

    lines: tuple[Pattern, ...]

    @property
    def gap(self) -> float:
        """Wide enough that two pieces never look like one, also where large pieces make squares small."""
        return max(0.6, *(max(piece.width, piece.height) / 4 for pieces in self.lines for piece in pieces))

    @property
    def width(self) -> float:
        return max(map(self.width_of, self.lines))

    @property
    def height(self) -> float:
        return sum(_height(pieces) + self.gap for pieces in self.lines) - self.gap

    def width_of(self, pieces: Pattern) -> float:
        return sum(piece.width + self.gap for piece in pieces) - self.gap

    def square_in(self, box: Rect) -> float:
        return min(box.width / self.width, box.height / self.height)


def largest_square(pattern: Pattern, box: Rect) -> float:
    return max(arrangement.square_in(box) for arrangement in _arrangements(pattern))


def draw_pattern(
    pen: SheetPen, pattern: Pattern, box: Rect, square_mm: float, colour: Rgb, crossed: bool = False
) -> Rect:
    """In the middle of the box, with squares of `square_mm` or as near as fits. Gives the room it took."""
    square_mm = min(square_mm, largest_square(pattern, box))
    arrangement = next(each for each in _arrangements(pattern) if each.square_in(box) >= square_mm)
    with pen.at(*box.centre, square_mm):
        top = -arrangement.height / 2
        for pieces in arrangement.lines:
            left = -arrangement.width_of(pieces) / 2
            for piece in pieces:
                _draw_piece(pen, piece, left, top + (_height(pieces) - piece.height) / 2, colour, crossed)
                left += piece.width + arrangement.gap
            top += _height(pieces) + arrangement.gap
    return Rect.around(*box.centre, arrangement.width * square_mm, arrangement.height * square_mm)


def _draw_piece(pen: SheetPen, piece: Piece, left: float, top: float, colour: Rgb, crossed: bool) -> None:
    squares = [Rect(left + cell.column, top + cell.row, 1, 1) for cell in piece.cells]
    edge = colour.darker(0.5)
    colour = paths.WHITE.darker(0.2) if pen.ink is Ink.TONER else colour
    fill = colour.lighter(0.4 if pen.theme.solid else 0.75)
    pen.draw(paths.merged(map(paths.rectangle, squares)), fill, edge, 0.05 if pen.ink is Ink.TONER else 0.08)
    for square in squares:
        if crossed:
            corners = square.grown(-0.28).corners
            pen.draw(paths.line(*corners[::2]) + paths.line(*corners[1::2]), stroke=edge, width_mm=0.1)
        else:
            pen.draw(paths.rectangle(square.grown(-0.2)), colour.lighter(0.62 if pen.theme.solid else 0.92))


def _arrangements(pattern: Pattern) -> list[_Arrangement]:
    """From one line of pieces to one piece a line."""
    # Four pieces go two by two, never three and one.
    return [
        _Arrangement(tuple(pattern[start : start + count] for start in range(0, len(pattern), count)))
        for count in range(len(pattern), 0, -1)
        if (count, len(pattern)) != (3, 4)
    ]


def _height(pieces: Pattern) -> float:
    return max(piece.height for piece in pieces)


# More than this cannot be told at a glance, so such boulders go by their cell's name alone.
MOST_CRATERS = 9


def draw_boulder(pen: SheetPen, craters: int, x: float, y: float, size_mm: float, pale: bool = False) -> None:
    """The craters are white, as no pen is."""

    def art() -> None:
        icon = pen.theme.icons[Rock.BOULDER]
        stone = icon.colour.pale() if pale else icon.colour.lighter(0.45 if pen.ink.is_low else 0.1)
        edge = stone if pale else stone.darker(0.5)
        stone = stone.lighter(0.3) if pen.ink is Ink.TONER else stone
        with pen.outlined(icon.body, stone, edge, 4):
            pen.draw(icon.lit, stone.lighter(0.3))

    if Rock.BOULDER in pen.edition.art:
        draw_icon(pen, Rock.BOULDER, x, y, size_mm, pale)
    else:
        with pen.at(x, y, size_mm / ICON_UNITS):
            pen.stamp(("boulder", pale), art)
    if 0 < craters <= MOST_CRATERS:
        with pen.at(x, y, size_mm / ICON_UNITS):
            pen.draw(paths.merged(FIGURES.outline(f"crater-{n + 1}") for n in range(craters)), paths.WHITE)
