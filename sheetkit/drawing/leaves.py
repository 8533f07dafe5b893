"""Where pieces lie on a page, where their backs must lie, and where to cut. Nothing here draws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import floor
from typing import NamedTuple

from sheetkit.drawing.paper import Ink, Paper, Rect
from sheetkit.drawing.paths import Point
from sheetkit.errors import SheetkitError
from sheetkit.messages import Option

Size = tuple[float, float]

# No home printer reaches nearer to the paper's edge.
INK_MARGIN_MM = 6.4
# Many duplex printers need about this much.
_ROOMY_MARGIN_MM = 12
# What nine poker cards leave on Letter.
_TIGHT_MARGIN_MM = 6.35
# Pieces that touch are each other's bleed, as all have the same edge. This much runs round the block.
_OUTER_BLEED_MM = 2
_MARK_GAP_MM = 0.4
_SHORTEST_MARK_MM = 2
_LONGEST_MARK_MM = 5
_FOLD_GUTTER_MM = 4
# Sums of inches in millimetres are not exact.
_ROUNDING_MM = 1e-6


class Duplex(StrEnum):
    LONG = "long"
    SHORT = "short"
    FOLD = "fold"


class Sides(StrEnum):
    BOTH = "both"
    FRONTS = "fronts"
    BACKS = "backs"


@dataclass(frozen=True)
class Press:
    """How the pages will be printed."""

    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR
    duplex: Duplex = Duplex.LONG
    sides: Sides = Sides.BOTH
    # Around each piece. With none, neighbours share a cut.
    bleed_mm: float = 0
    # Right and down, as one looks at a page of backs.
    back_offset_mm: Point = (0, 0)
    per_page: int | None = None
    has_markers: bool = True

    @property
    def page_mm(self) -> Size:
        """Upright, so that no printer driver turns the page and with it the flip."""
        height, width = self.paper.size_mm
        return width, height

    @property
    def pages_a_leaf(self) -> int:
        return 2 if self.sides is Sides.BOTH and self.duplex is not Duplex.FOLD else 1


class Place(NamedTuple):
    """A trimmed box, and how far the piece in it is turned clockwise."""

    box: Rect
    degrees: int


@dataclass(frozen=True)
class Grid:
    fronts: tuple[Place, ...]
    bleed_mm: float
    # False where the pieces leave no room for crop marks within the printable area.
    keeps_margin: bool


def grid_for(size_mm: Size, press: Press, per_page: int | None = None) -> Grid:
    """As many as fit within roomy margins, or `per_page`. Margins shrink only where they must."""
    roomy = max(_ROOMY_MARGIN_MM, INK_MARGIN_MM + press.bleed_mm + _MARK_GAP_MM + _SHORTEST_MARK_MM)
    tight = _TIGHT_MARGIN_MM + press.bleed_mm
    for margin in (roomy, tight):
        places = max((_places(size_mm, press, margin, degrees) for degrees in (0, 90)), key=len)
        if len(places) >= (per_page or 1):
            first, last, (width, height) = places[0].box, places[-1].box, press.page_mm
            edge = min(first.x, first.y, width - last.right, height - last.bottom)
            spare = edge - INK_MARGIN_MM - _MARK_GAP_MM - _SHORTEST_MARK_MM
            bleed = press.bleed_mm or (min(_OUTER_BLEED_MM, spare) if spare >= 0 else _OUTER_BLEED_MM / 2)
            return Grid(tuple(places[:per_page]), bleed, spare >= press.bleed_mm)
    paper = f"{'half a page of ' * (press.duplex is Duplex.FOLD)}{press.paper.title()}"
    paper += f" with {press.bleed_mm:g} mm of bleed" if press.bleed_mm else ""
    if places:
        cause = f" is {press.per_page}, but {paper} holds {len(places)} of these cards at most."
        raise SheetkitError(Option("per-page"), cause)
    room = sorted(_room(press, tight))
    excess = max(side - most for side, most in zip(sorted(size_mm), room, strict=True))
    raise SheetkitError(
        f"a card of {size_mm[0]:g} x {size_mm[1]:g} mm is too large for {paper}, by "
        f"{excess:.1f} mm: {room[0]:.1f} x {room[1]:.1f} mm is the most that fits. "
        "Make card_size smaller in the layout."
    )


def behind(front: Place, press: Press) -> Place:
    """The place of the back, such that the cut piece, turned over sideways, stands upright."""
    (width, height), box = press.page_mm, front.box
    if press.duplex is Duplex.SHORT:
        box, degrees = box._replace(y=height - box.bottom), 180 - front.degrees
    else:
        box, degrees = box._replace(x=width - box.right), -front.degrees
    return Place(box.moved(*press.back_offset_mm), degrees % 360)


def beyond_print_mm(box: Rect, press: Press) -> float:
    """How far it reaches into the margin that a home printer leaves bare."""
    width, height = press.page_mm
    return max(0, round(INK_MARGIN_MM - min(box.x, box.y, width - box.right, height - box.bottom), 1))


def crop_marks(boxes: Sequence[Rect], bleed_mm: float, page_mm: Size) -> Iterator[tuple[Point, Point]]:
    """Both ends of every cut, outside the block that the pieces make."""
    xs = sorted({round(x, 3) for box in boxes for x in (box.x, box.right)})
    ys = sorted({round(y, 3) for box in boxes for y in (box.y, box.bottom)})
    for start, end in _spans(ys[0], ys[-1], bleed_mm, page_mm[1]):
        yield from (((x, start), (x, end)) for x in xs)
    for start, end in _spans(xs[0], xs[-1], bleed_mm, page_mm[0]):
        yield from (((start, y), (end, y)) for y in ys)


def _spans(first: float, last: float, bleed_mm: float, length_mm: float) -> Iterator[tuple[float, float]]:
    gap = bleed_mm + _MARK_GAP_MM
    for start, outward, room in ((first - gap, -1, first - gap), (last + gap, 1, length_mm - last - gap)):
        # With no room in the printable area, the mark lies beyond it, where a print shop still prints it.
        reach = room - INK_MARGIN_MM if room - INK_MARGIN_MM >= _SHORTEST_MARK_MM / 2 else room
        yield start, start + outward * min(_LONGEST_MARK_MM, reach)


def _room(press: Press, margin_mm: float) -> Size:
    width, height = press.page_mm
    if press.duplex is Duplex.FOLD:
        return width / 2 - _gutter(press) - margin_mm, height - 2 * margin_mm
    return width - 2 * margin_mm, height - 2 * margin_mm


def _gutter(press: Press) -> float:
    return max(_FOLD_GUTTER_MM, press.bleed_mm + 1)


def _places(size_mm: Size, press: Press, margin_mm: float, degrees: int) -> list[Place]:
    width, height = size_mm[::-1] if degrees else size_mm
    gap = 2 * press.bleed_mm
    columns, rows = (
        max(0, floor((room + gap + _ROUNDING_MM) / (side + gap)))
        for room, side in zip(_room(press, margin_mm), (width, height), strict=True)
    )
    block_width, block_height = columns * (width + gap) - gap, rows * (height + gap) - gap
    middle, top = press.page_mm[0] / 2, (press.page_mm[1] - block_height) / 2
    left = middle - (block_width + _gutter(press) if press.duplex is Duplex.FOLD else block_width / 2)
    return [
        Place(Rect(left + column * (width + gap), top + row * (height + gap), width, height), degrees)
        for row in range(rows)
        for column in range(columns)
    ]
