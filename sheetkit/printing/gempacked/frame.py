"""What the reader relies on: a card's edge, its rings and its four markers."""

from functools import cache

from sheetkit.paper.card_markers import (
    MARKER_INSET_MM,
    MARKER_MM,
    MARKER_QUIET_MM,
    RING_HOLE_MM,
    RING_MM,
    Face,
    marker_ids,
    marker_squares,
    ring_centres,
)
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, WHITE, Rgb
from sheetkit.printing.drawing.paths import CLOSE, Path, circle, merged, rectangle, rounded, runs
from sheetkit.printing.gempacked.theme import NIGHT, CardPen

# From the cut to the inner edge of a marker's quiet zone.
NOTCH_MM = MARKER_INSET_MM + MARKER_MM + MARKER_QUIET_MM + 0.5
_NOTCH_CORNER_MM = 1.4
_PLAIN_EDGE_MM = 3.2


def window(pen: CardPen, card: Rect) -> Path:
    """The part of a card that is left for art: all within the edge, less a notch for each marker."""
    return _notched(card) if pen.theme.has_markers else rounded(card.grown(-_PLAIN_EDGE_MM), 2.4)


@cache
def _notched(card: Rect) -> Path:
    near, notch, round_ = MARKER_INSET_MM, NOTCH_MM, _NOTCH_CORNER_MM
    path: Path = ()
    ways = (1, 1), (-1, 1), (-1, -1), (1, -1)
    for (x, y), (right, down) in zip(card.corners, ways, strict=True):
        route = [(near, 2 * notch), (near, notch), (notch, notch), (notch, near), (2 * notch, near)]
        route = route[:: right * down]
        for before, bend, after in zip(route, route[1:], route[2:], strict=False):
            ends = [
                tuple(at + round_ * ((to > at) - (to < at)) for at, to in zip(bend, other, strict=True))
                for other in (before, after)
            ]
            start, corner, end = ((x + right * a, y + down * b) for a, b in (ends[0], bend, ends[1]))
            path += ("L" if path else "M", start), ("S", (*corner, *end))
    return path + CLOSE


def draw_edge(pen: CardPen, card: Rect, glow: Rgb) -> None:
    """On a card that is dark already, or in low ink bare. `glow` tints the rings. The markers stay blank."""
    tint = glow.lighter(0.62) if pen.theme.solid else NIGHT.mixed(glow, 0.35)
    is_toner = pen.ink is Ink.TONER
    tint = NIGHT.lighter(0.58) if is_toner else tint
    if not pen.theme.has_markers:
        pen.draw(window(pen, card), stroke=tint, width_mm=0.5)
        return
    pen.draw(_rings(card.width, card.height), stroke=tint, width_mm=(RING_MM - RING_HOLE_MM) / 2)
    if not pen.theme.solid:
        # The line joins the four quiet zones. Alone, each would be a dark square, like a sheet's marker.
        pen.draw(
            rounded(card.grown(-MARKER_INSET_MM - 0.1), 1), stroke=NIGHT, width_mm=0.3 if is_toner else 0.6
        )
        pen.draw(merged(rounded(box.grown(MARKER_QUIET_MM), 1) for box in _marker_boxes(card)), NIGHT)
    pen.draw(merged(map(rectangle, _marker_boxes(card))), WHITE)


def draw_markers(pen: CardPen, card: Rect, face: Face) -> None:
    ids = marker_ids(face)
    for corner, box in enumerate(_marker_boxes(card)):
        with pen.at(*box.corners[corner], MARKER_MM / 8, degrees=90 * corner):
            pen.draw(_squares(ids[corner % 2]), BLACK)


@cache
def _marker_boxes(card: Rect) -> list[Rect]:
    centres = card.grown(-MARKER_INSET_MM - MARKER_MM / 2).corners
    return [Rect.around(x, y, MARKER_MM) for x, y in centres]


@cache
def _squares(marker_id: int) -> Path:
    return runs(marker_squares(marker_id))


@cache
def _rings(width: float, height: float) -> Path:
    return merged(circle(x, y, (RING_MM + RING_HOLE_MM) / 4) for x, y in ring_centres(width, height))
