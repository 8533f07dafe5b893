"""Finds cards that have no markers: the bare back of a one-sided print, or a card from another game."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from sheetkit.paper.card_markers import MARKER_INSET_MM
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
# Where this much of a card's printed frame is bare, something lies on it.
_HIDDEN_FRAME_MM = 5
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def blank_cards(table: Image, cards: Sequence[LaidCard]) -> list[Points]:
    """The corners of each."""
    scale = _COARSE_PX_PER_MM / PX_PER_MM
    coarse = cv2.resize(table, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    coarse = cv2.GaussianBlur(coarse, (0, 0), 0.7)
    gain = _PAPER_LEVEL / max(1, min(_paper_level(table, cards, card.tags[0].centre) for card in cards))
    weak, strong = np.array(_EDGES) / np.clip(gain, 1, _MOST_GAIN)
    edges = cv2.Canny(coarse, weak, strong)
    smooth = pixels(cv2.bitwise_not(cv2.dilate(edges, np.ones((3, 3), np.uint8))))
    known = _mask_of(cards, smooth, inset_mm=0)
    reach = np.ones((4 * _EDGE_MM * _COARSE_PX_PER_MM + 1,) * 2, np.uint8)
    beside_known, within_known = pixels(cv2.dilate(known, reach)), pixels(cv2.erode(known, reach))
    size = np.sort(cards[0].size_mm)
    found: list[Points] = []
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
                found.append(corners)
            continue
        if sides_mm[1] > np.hypot(*size):
            continue
        region = pixels(cv2.drawContours(np.zeros_like(smooth), [contour], 0, (1,), cv2.FILLED)) & smooth
        if cv2.mean(coarse, region)[0] < _PAPER_SHARE * _paper_level(table, cards, middle):
            continue
        on, off = (_area_mm2(region & mask) for mask in (within_known, 1 - beside_known))
        outline = np.asarray(contour, np.int32).reshape(-1, 2)
        free = np.mean(beside_known[outline[:, 1], outline[:, 0]] == 0)
        sticks_out = _FREE_EDGE_SHARE < free < 1 and _has_free_corner(outline, beside_known)
        if sticks_out or min(on, off) > _ACROSS_MM2:
            found.append(corners)
    for stretch in _bare_frame(cards, smooth):
        middle = stretch.mean(axis=0)
        x, y = np.round(stretch.T * _COARSE_PX_PER_MM).astype(int)
        is_paper = coarse[y, x].mean() > _PAPER_SHARE * _paper_level(table, cards, middle)
        # One card can hide the frame in several places.
        if is_paper and all(np.linalg.norm(corners.mean(axis=0) - middle) > size[1] for corners in found):
            found.append(middle + _SQUARE * _LEAST_EDGE_MM)
    return found


def _mask_of(cards: Sequence[LaidCard], like: Image, inset_mm: float) -> Image:
    mask = np.zeros_like(like)
    for card in cards:
        ways = (card.corners[[1, 3]] - card.corners[0]) / np.array(card.size_mm)[:, None]
        corners = card.corners - inset_mm * _SQUARE @ ways
        cv2.fillConvexPoly(mask, np.round(corners * _COARSE_PX_PER_MM).astype(np.int32), (1,))
    return mask


def _bare_frame(cards: Sequence[LaidCard], smooth: Image) -> Iterator[Points]:
    """Whichever card lies on top, a printed frame runs all round the cards. These stretches show none."""
    windows = _mask_of(cards, smooth, MARKER_INSET_MM)
    frame = windows - pixels(cv2.erode(windows, np.ones((3, 3), np.uint8)))
    bare = pixels(cv2.erode(smooth, np.ones((2 * _EDGE_MM * _COARSE_PX_PER_MM + 1,) * 2, np.uint8)))
    for stretch in cv2.findContours(frame & bare, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        points = np.asarray(stretch, float).reshape(-1, 2) / _COARSE_PX_PER_MM
        if np.hypot(*np.ptp(points, axis=0)) > _HIDDEN_FRAME_MM:
            yield points


def _area_mm2(mask: Image) -> float:
    return int(np.count_nonzero(mask)) / _COARSE_PX_PER_MM**2


def _has_free_corner(outline: cv2.typing.MatLike, beside_known: Image) -> bool:
    """Two straight edges at a right angle, away from the known cards. Veins and grain make no such thing."""
    simplified = cv2.approxPolyDP(outline, _CORNER_SLACK_MM * _COARSE_PX_PER_MM, closed=True)
    polygon = np.asarray(simplified, np.int32).reshape(-1, 2)
    edges = (np.roll(polygon, -1, axis=0) - polygon) @ (1, 1j) / _COARSE_PX_PER_MM
    before = np.roll(edges, 1)
    long = np.minimum(np.abs(edges), np.abs(before)) > _LEAST_EDGE_MM
    square = np.abs(np.cos(np.angle(edges) - np.angle(before))) < 0.12
    return bool((long & square & (beside_known[polygon[:, 1], polygon[:, 0]] == 0)).any())


def _paper_level(table: Image, cards: Sequence[LaidCard], point: Points) -> float:
    """The nearest marker's light squares are bare paper. The very lightest is a phone's sharpening."""
    tags = (tag for card in cards for tag in card.tags)
    tag = min(tags, key=lambda tag: float(np.linalg.norm(tag.centre - point)))
    side = 2 * round(tag.side * PX_PER_MM / 2)
    x, y = tag.centre * PX_PER_MM
    return float(np.percentile(cv2.getRectSubPix(table, (side, side), (x, y)), 70))
