"""Finds the rings round every card. Those on no known card's edge give away a card that was missed."""

from collections.abc import Iterator, Sequence
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.paper.card_markers import (
    MARKER_INSET_MM,
    MARKER_MM,
    RING_HOLE_MM,
    RING_INSET_MM,
    RING_MM,
    RING_PITCH_MM,
)
from sheetkit.reading.gempacked.grouping import LaidCard
from sheetkit.reading.gempacked.plane import PX_PER_MM
from sheetkit.reading.pixels import Image, Points

_LIKENESS = 0.66
_BLUR_MM = 0.2
# In grey levels. Below it, a ring is the grain of the table or of the sensor.
_LEAST_DEPTH = 6
_PITCH_SLACK_MM = 0.6
# Eyes and letters can pass for a ring or two, but not for three in step.
_LEAST_IN_A_ROW = 3
# Three rings are in a line or round a corner, to within this cosine.
_CROOKED = 0.2
# An edge is known well beside a marker, and less well the farther it is from one.
_EDGE_SLACK_MM = 1.2
_EDGE_SLACK_SHARE = 0.035
_MOST_RINGS = 4000
# Two stretches of edge that are nearer than this are reported as one card.
_ONE_PLACE_MM = 30


def find_rings(table: Image) -> Points:
    """Those that stand in a row, light on dark or, in low ink, dark on light."""
    template = _template()
    likeness = cv2.matchTemplate(table, template, cv2.TM_CCOEFF_NORMED)
    strength = np.abs(likeness)
    peaks = (strength > _LIKENESS) & (strength == cv2.dilate(strength, np.ones((7, 7), np.uint8)))
    rows, columns = np.nonzero(peaks)
    signs = np.sign(likeness[rows, columns])
    half = len(template) // 2
    rows, columns = rows + half, columns + half
    # A polka dot is much like a blurred ring, but has no hole.
    reach = round((RING_MM + RING_HOLE_MM) / 4 * PX_PER_MM - 0.2)
    steps = (0, reach), (reach, 0), (0, -reach), (-reach, 0)
    rim = np.mean([table[rows + down, columns + right] for down, right in steps], axis=0)
    deep = signs * (rim - table[rows, columns]) > _LEAST_DEPTH
    best = np.argsort(-strength[rows - half, columns - half][deep])[:_MOST_RINGS]
    centres, signs = np.column_stack([columns, rows])[deep][best] / PX_PER_MM, signs[deep][best]
    return np.vstack([_in_rows(centres[signs == sign]) for sign in (1, -1)])


def stray_rings(rings: Points, cards: Sequence[LaidCard]) -> Iterator[Points]:
    """The rings of each place where an edge shows that belongs to none of the cards."""
    for card in cards:
        rings = rings[~_on_edge(rings, card)]
    rings = _in_rows(rings)
    while len(rings):
        near = np.arange(len(rings)) == 0
        while (grown := (_distances(rings, rings[near]) < _ONE_PLACE_MM).any(axis=1)).sum() > near.sum():
            near = grown
        yield rings[near]
        rings = rings[~near]


def share_with_rings(rings: Points, cards: Sequence[LaidCard]) -> float:
    """Of the markers that were read, how many have the rings beside them found too."""
    markers = np.array([tag.centre for card in cards for tag in card.tags])
    beside = _distances(markers, rings) < MARKER_INSET_MM + MARKER_MM / 2 + 1
    return float(np.mean(beside.sum(axis=1) >= _LEAST_IN_A_ROW))


def _distances(these: Points, those: Points) -> Points:
    return np.asarray(np.abs((these @ (1, 1j))[:, None] - those @ (1, 1j)))


def _in_rows(rings: Points) -> Points:
    in_step = np.abs(_distances(rings, rings) - RING_PITCH_MM) < _PITCH_SLACK_MM
    kept = np.zeros(len(rings), bool)
    for middle in np.flatnonzero(in_step.sum(axis=1) >= 2):
        beside = np.flatnonzero(in_step[middle])
        ways = rings[beside] - rings[middle]
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        cosines = ways @ ways.T
        fitting = ((cosines < -1 + _CROOKED**2) | (np.abs(cosines) < _CROOKED)).any(axis=1)
        kept[beside[fitting]] = True
        kept[middle] |= fitting.any()
    return rings[kept]


def _on_edge(rings: Points, card: LaidCard) -> NDArray[np.bool_]:
    ways = (card.corners[[1, 3]] - card.corners[0]) / np.array(card.size_mm)[:, None]
    from_middle = np.abs((rings - card.corners.mean(axis=0)) @ ways.T)
    off_mm = np.abs((from_middle - np.array(card.size_mm) / 2 + RING_INSET_MM).max(axis=1))
    from_marker = _distances(rings, np.array([tag.centre for tag in card.tags])).min(axis=1)
    return np.asarray(off_mm < _EDGE_SLACK_MM + _EDGE_SLACK_SHARE * from_marker)


@cache
def _template() -> Image:
    half, fine = round((RING_MM / 2 + 0.25) * PX_PER_MM), 5
    steps = (np.arange((2 * half + 1) * fine) - half * fine - fine // 2) / (fine * PX_PER_MM)
    radius = np.hypot(*np.meshgrid(steps, steps))
    ring = ((radius > RING_HOLE_MM / 2) & (radius < RING_MM / 2)).astype(np.uint8) * 255
    soft = cv2.GaussianBlur(ring, (0, 0), _BLUR_MM * PX_PER_MM * fine)
    return np.asarray(soft[fine // 2 :: fine, fine // 2 :: fine], np.uint8).copy()
