"""Finds cards that have no markers: the bare back of a one-sided print, or a card from another game."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from sheetkit.reading.gempacked.grouping import LaidCard
from sheetkit.reading.gempacked.plane import PX_PER_MM
from sheetkit.reading.pixels import Image, Points, pixels

_COARSE_PX_PER_MM = 2
# Canny's thresholds. Bare paper stays below them, and its edge on any table but a white one is above.
_EDGES = (20, 50)
_SIZE_SLACK = 0.07
# The line of an edge eats this much of what it encloses.
_EDGE_MM = 2
# A whole card fills its rectangle. One that is partly covered must be bare paper, and show this much.
_WHOLE_SHARE = 0.88
_LEAST_SHARE = 0.12
_PAPER_SHARE = 0.7
# A gap between cards is walled in by them, and a card that sticks out from under them is not.
_FREE_EDGE_SHARE = 0.3
_CORNER_SLACK_MM = 1.5
_LEAST_EDGE_MM = 15
# Dim photos are brightened until paper has this level, so that their edges count as much.
_PAPER_LEVEL = 200
# With more, noise would count as edges too.
_MOST_GAIN = 2
# More bare paper than this both on and off the known cards is something that lies across them.
_ACROSS_MM2 = 100
# A strip of a card fills this much of its rectangle. The white round a low-ink figure fills less.
_STRIP_FILL = 0.7


def blank_cards(table: Image, cards: Sequence[LaidCard]) -> Iterator[Points]:
    """The corners of each."""
    scale = _COARSE_PX_PER_MM / PX_PER_MM
    coarse = cv2.resize(table, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    coarse = cv2.GaussianBlur(coarse, (0, 0), 0.7)
    gain = _PAPER_LEVEL / max(1, min(_paper_level(table, card) for card in cards))
    weak, strong = np.array(_EDGES) / np.clip(gain, 1, _MOST_GAIN)
    edges = cv2.Canny(coarse, weak, strong)
    smooth = pixels(cv2.bitwise_not(cv2.dilate(edges, np.ones((3, 3), np.uint8))))
    known = np.zeros_like(smooth)
    for card in cards:
        cv2.fillConvexPoly(known, np.round(card.corners * _COARSE_PX_PER_MM).astype(np.int32), (1,))
    reach = np.ones((4 * _EDGE_MM * _COARSE_PX_PER_MM + 1,) * 2, np.uint8)
    beside_known, within_known = pixels(cv2.dilate(known, reach)), pixels(cv2.erode(known, reach))
    size = np.sort(cards[0].size_mm)
    contours, family = cv2.findContours(smooth, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    for contour, (*_, parent) in zip(contours, family[0] if contours else (), strict=True):
        share = cv2.contourArea(contour) / _COARSE_PX_PER_MM**2 / (size - _EDGE_MM).prod()
        if parent >= 0 or share < _LEAST_SHARE:
            continue
        rectangle = cv2.minAreaRect(contour)
        sides_mm = np.sort(rectangle[1]) / _COARSE_PX_PER_MM + _EDGE_MM
        corners = np.asarray(cv2.boxPoints(rectangle), float) / _COARSE_PX_PER_MM
        middle = corners.mean(axis=0)
        nearest = min(cards, key=lambda card: float(np.linalg.norm(card.corners.mean(axis=0) - middle)))
        if (np.abs(sides_mm / size - 1) < _SIZE_SLACK).all() and share > _WHOLE_SHARE:
            # In low ink, a card's own margin of bare paper has its shape.
            if np.linalg.norm(nearest.corners.mean(axis=0) - middle) > 2 * _EDGE_MM:
                yield corners
            continue
        if sides_mm[1] > np.hypot(*size):
            continue
        region = pixels(cv2.drawContours(np.zeros_like(smooth), [contour], 0, (1,), cv2.FILLED)) & smooth
        if cv2.mean(coarse, region)[0] < _PAPER_SHARE * _paper_level(table, nearest):
            continue
        on, off = (_area_mm2(region & mask) for mask in (within_known, 1 - beside_known))
        outline = np.asarray(contour, np.int32).reshape(-1, 2)
        free = np.mean(beside_known[outline[:, 1], outline[:, 0]] == 0)
        sticks_out = _FREE_EDGE_SHARE < free < 1 and _has_free_corner(outline, beside_known)
        if sticks_out or min(on, off) > _ACROSS_MM2 or (on > off and _is_strip(region, size)):
            yield corners


def _area_mm2(mask: Image) -> float:
    return int(np.count_nonzero(mask)) / _COARSE_PX_PER_MM**2


def _is_strip(region: Image, size_mm: Points) -> bool:
    """As a card in a cascade shows: solid, and as long as one of its sides, once slivers are trimmed off."""
    side = 2 * _EDGE_MM * _COARSE_PX_PER_MM + 1
    body = pixels(cv2.morphologyEx(region, cv2.MORPH_OPEN, np.ones((side, side), np.uint8)))
    if not body.any():
        return False
    sides_mm = np.sort(cv2.minAreaRect(cv2.findNonZero(body))[1]) / _COARSE_PX_PER_MM
    spans_a_card = (np.abs((sides_mm[1] + _EDGE_MM) / size_mm - 1) < _SIZE_SLACK).any()
    return bool(spans_a_card and _area_mm2(body) > _STRIP_FILL * sides_mm.prod())


def _has_free_corner(outline: cv2.typing.MatLike, beside_known: Image) -> bool:
    """Two straight edges at a right angle, away from the known cards. Veins and grain make no such thing."""
    simplified = cv2.approxPolyDP(outline, _CORNER_SLACK_MM * _COARSE_PX_PER_MM, closed=True)
    polygon = np.asarray(simplified, np.int32).reshape(-1, 2)
    edges = (np.roll(polygon, -1, axis=0) - polygon) @ (1, 1j) / _COARSE_PX_PER_MM
    before = np.roll(edges, 1)
    long = np.minimum(np.abs(edges), np.abs(before)) > _LEAST_EDGE_MM
    square = np.abs(np.cos(np.angle(edges) - np.angle(before))) < 0.12
    return bool((long & square & (beside_known[polygon[:, 1], polygon[:, 0]] == 0)).any())


def _paper_level(table: Image, card: LaidCard) -> float:
    """A marker's light squares are bare paper. The very lightest of them is a phone's sharpening."""
    side = 2 * round(card.tags[0].side * PX_PER_MM / 2)
    x, y = card.tags[0].centre * PX_PER_MM
    return float(np.percentile(cv2.getRectSubPix(table, (side, side), (x, y)), 70))
