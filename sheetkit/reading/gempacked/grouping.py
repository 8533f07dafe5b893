"""Sorts the markers on a flattened table into cards, and works out where each card's edges are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sheetkit.paper.card_markers import MARKER_INSET_MM, MARKER_MM, POKER_MM, face_of, runs_across
from sheetkit.reading.gempacked.tags import Tag
from sheetkit.reading.pixels import Points

_TO_CENTRE_MM = MARKER_INSET_MM + MARKER_MM / 2
# Markers of one card agree on its direction to within this, even if it is bent.
_TWIST = np.radians(20)
# How far a marker may be from where the card's other markers put it.
_MISPLACED_MM = 12
# A card is at least as large as a poker card, once it is measured by its markers.
_LEAST_SHARE = 0.85


@dataclass(frozen=True)
class LaidCard:
    tags: tuple[Tag, ...]
    size_mm: tuple[float, float]
    # Clockwise. A card is the same when it is turned half round, so the first is top left or bottom right.
    corners: Points


def cards_of(tags: Sequence[Tag]) -> list[LaidCard]:
    """Markers of one face are one card, unless no single card could carry them where they are."""
    size_mm = _size_mm(tags)
    groups: list[list[Tag]] = [[tag] for tag in tags]
    pairs = [
        (float(np.linalg.norm(_middle(tags[a], size_mm) - _middle(tags[b], size_mm))), a, b)
        for a, b in _pairs(tags)
    ]
    for distance, a, b in sorted(pairs):
        first, second = (next(g for g in groups if any(tag is tags[i] for tag in g)) for i in (a, b))
        # A numbered card is almost always the only one of its number, so it gets the benefit of the doubt.
        face = face_of(tags[a].id)
        near = distance < _MISPLACED_MM or (face is not None and face.card is not None)
        if first is not second and near and all(_span(one, other) for one in first for other in second):
            first.extend(second)
            second.clear()
    return [LaidCard(tuple(group), size_mm, _corners(group, size_mm)) for group in groups if group]


def _pairs(tags: Sequence[Tag]) -> Iterator[tuple[int, int]]:
    for a, b in combinations(range(len(tags)), 2):
        if face_of(tags[a].id) == face_of(tags[b].id) and _span(tags[a], tags[b]):
            yield a, b


def _heading(tag: Tag) -> complex:
    along, down = tag.axes @ (1, 1j)
    return complex((along - 1j * down) / abs(along - 1j * down))


def _span(one: Tag, other: Tag) -> tuple[float, float] | None:
    """The width and height of a card with both markers, 0 where they span none; None if there is none."""
    turn = float(np.angle(_heading(other) / _heading(one)))
    quarters = round(turn / (np.pi / 2))
    if (
        abs(turn - quarters * np.pi / 2) > _TWIST
        or not quarters
        or (quarters % 2 == 0) != (one.id == other.id)
    ):
        return None
    offset = complex((other.centre - one.centre) @ (1, 1j)) / _heading(one)
    spanned = (quarters != -1, quarters != 1)
    order = 1 if runs_across(one.id) else -1
    sides = []
    for length, is_spanned, least in zip(
        (offset.real, offset.imag), spanned, list(POKER_MM)[::order], strict=True
    ):
        side = length + 2 * _TO_CENTRE_MM
        if side < _LEAST_SHARE * least if is_spanned else abs(length) > _MISPLACED_MM:
            return None
        sides.append(side * is_spanned)
    width, height = sides[::order]
    return width, height


def _size_mm(tags: Sequence[Tag]) -> tuple[float, float]:
    """A layout may choose any shape, so it is measured on the cards that show two markers."""
    spans = [span for a, b in _pairs(tags) if (span := _span(tags[a], tags[b]))]
    numbered = [
        span
        for a, b in _pairs(tags)
        if (face := face_of(tags[a].id)) and face.card and (span := _span(tags[a], tags[b]))
    ]
    sides = []
    for axis, poker in enumerate(POKER_MM):
        # Backs are all alike, and two of them side by side could pass for one large card.
        lengths = [span[axis] for span in numbered if span[axis]]
        shortest = min((span[axis] for span in spans if span[axis]), default=poker)
        sides.append(float(np.median(lengths)) if lengths else shortest)
    return sides[0], sides[1]


def _diagonal(tag: Tag, size_mm: tuple[float, float]) -> complex:
    """From the marker's centre to the card's, in the marker's own directions."""
    along, down = size_mm if runs_across(tag.id) else size_mm[::-1]
    return complex(along / 2 - _TO_CENTRE_MM, down / 2 - _TO_CENTRE_MM)


def _middle(tag: Tag, size_mm: tuple[float, float]) -> Points:
    offset = _heading(tag) * _diagonal(tag, size_mm)
    return np.asarray(tag.centre + np.array([offset.real, offset.imag]))


def _corners(tags: Sequence[Tag], size_mm: tuple[float, float]) -> Points:
    """The rectangle that fits the corners of all its markers best."""
    width, height = size_mm
    first = _heading(tags[0]) * (1 if runs_across(tags[0].id) else -1j)
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    on_card, on_table = [], []
    for tag in tags:
        turn = 1j ** round(float(np.angle(_heading(tag) / first)) / (np.pi / 2))
        on_card.append(turn * (square * MARKER_MM / 2 - _diagonal(tag, size_mm)))
        on_table.append(tag.corners @ (1, 1j))
    card, table = np.concatenate(on_card), np.concatenate(on_table)
    turn = np.vdot(card - card.mean(), table - table.mean())
    outline = square.real * width / 2 + 1j * square.imag * height / 2
    corners = (outline - card.mean()) * turn / abs(turn) + table.mean()
    return np.column_stack([corners.real, corners.imag])
