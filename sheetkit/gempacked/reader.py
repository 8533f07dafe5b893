"""Reads one player's cards from a photo, and finds what could be a card that was missed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.errors import SheetkitError
from sheetkit.gempacked import formats
from sheetkit.gempacked.formats import CardsSeen, Outline, SeenCard, Spread, Suspect, Trouble
from sheetkit.vision.files import Unreadable
from sheetkit.vision.photos import CLOSER_LOOK_PX, Photo
from sheetkit.vision.pixels import Image, Points, pixels, size_of
from sheetkit.vision.surface import detector_parameters, enlarged, find_quads, sides_of

# Markers are found best in about this size, and those of a wide spread only in the full one.
_SMALL_LOOK_PX = 2000
# Tags differ in 10 squares or more, so a damaged one is refused long before it turns into another.
_CORRECTED_SQUARES = 2


@dataclass(frozen=True)
class Tag:
    id: int
    # Clockwise, from the one that points at the card's corner.
    corners: Points

    @property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def axes(self) -> Points:
        """Along its top edge and down its left one, each as long as a side."""
        return sides_of(self.corners)

    @property
    def side(self) -> float:
        return float(abs(np.linalg.det(self.axes)) ** 0.5)


def find_tags(grey: Image) -> list[Tag]:
    tags = _detect(grey, _parameters())
    if (shrink := round(max(grey.shape) / _SMALL_LOOK_PX)) > 1:
        small = pixels(cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA))
        tags += [Tag(tag.id, enlarged(tag.corners, shrink)) for tag in _detect(small, _parameters())]
    distinct: list[Tag] = []
    for tag in tags:
        if all(np.linalg.norm(tag.centre - other.centre) > other.side / 2 for other in distinct):
            distinct.append(tag)
    return distinct


def shows_cards(image: Image) -> bool:
    """A quick look, which spares a sheet's photo the full search. It passes over faint and tiny outlines."""
    parameters = _parameters()
    parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 13
    parameters.adaptiveThreshConstant, parameters.minMarkerPerimeterRate = 20, 0.035
    return bool(_detect(pixels(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)), parameters))


def _detect(grey: Image, parameters: cv2.aruco.DetectorParameters) -> list[Tag]:
    quads = find_quads(pixels(cv2.bitwise_not(grey)), _dictionary(), parameters)
    return [Tag(id_, corners) for id_, corners in quads if id_ >= formats.FIRST_ID]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h10)
    dictionary.maxCorrectionBits = _CORRECTED_SQUARES
    return dictionary


def _parameters() -> cv2.aruco.DetectorParameters:
    parameters = detector_parameters()
    parameters.adaptiveThreshWinSizeMin, parameters.adaptiveThreshWinSizeMax = 9, 21
    parameters.adaptiveThreshWinSizeStep = 12
    parameters.minMarkerPerimeterRate = 0.02
    parameters.maxMarkerPerimeterRate = 1
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_CONTOUR
    return parameters


# The table from straight above. All markers are squares of one size, and that fixes the perspective.

PX_PER_MM = 4
# How far beyond the outermost markers other cards are looked for.
_REACH_MM = 350
_LONGEST_VIEW_MM = 1500
_STEPS = 8
# Markers that lie close together say little about tilt, so none is assumed until they show some.
_TILT_COST = 0.2
# A marker on a curled card may be this far from square before it counts for less.
_BENT_MM = 0.25
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_SQUARE = _CORNERS @ (1, 1j) * formats.MARKER_MM / 2


@dataclass(frozen=True)
class Plane:
    """Millimetres of a poker card, from the top left of the part of the table that is looked at."""

    from_photo: Points
    size_mm: tuple[float, float]

    @classmethod
    def under(cls, tags: Sequence[Tag], photo: Image) -> "Plane":
        corners = np.vstack([tag.corners for tag in tags])
        matrix = _fitted(corners, float(np.median([tag.side for tag in tags])), max(photo.shape))
        width, height = size_of(photo)
        lattice = np.mgrid[0:width:17j, 0:height:17j].reshape(2, -1).T
        below_horizon = lattice[lattice @ matrix[2, :2] + matrix[2, 2] > 0.05]
        seen, marked = _mapped(matrix, np.vstack([below_horizon, corners])), _mapped(matrix, corners)
        low = np.maximum(seen.min(axis=0), marked.min(axis=0) - _REACH_MM)
        size = np.minimum(seen.max(axis=0), marked.max(axis=0) + _REACH_MM) - low
        across, down = np.minimum(size, _LONGEST_VIEW_MM)
        return cls(np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ matrix, (across, down))

    def flatten(self, photo: Image, photo_px_per_mm: float) -> Image:
        """At PX_PER_MM. What lies outside the photo is black."""
        # Sampling a much finer photo would skip parts of the rings.
        shrink = max(1, int(photo_px_per_mm / PX_PER_MM / 1.2))
        small = cv2.resize(photo, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        enlarge = np.array([[shrink, 0, (shrink - 1) / 2], [0, shrink, (shrink - 1) / 2], [0, 0, 1]])
        matrix = np.diag([PX_PER_MM, PX_PER_MM, 1]) @ self.from_photo @ enlarge
        return pixels(cv2.warpPerspective(small, matrix, [round(mm * PX_PER_MM) for mm in self.size_mm]))


def _mapped(matrix: Points, points: Points) -> Points:
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(projected[:, :2] / projected[:, 2:])


def _fitted(corners_px: Points, side_px: float, long_side_px: int) -> Points:
    """Gauss-Newton on stretch, shear and tilt. Turning and moving the table changes nothing."""
    x, y = corners_px.mean(axis=0) / long_side_px
    centred = np.array([[1 / long_side_px, 0, -x], [0, 1 / long_side_px, -y], [0, 0, 1]])
    scale = np.diag([*[formats.MARKER_MM * long_side_px / side_px] * 2, 1])

    def matrix_of(terms: Points) -> Points:
        return np.asarray(scale @ [[terms[0], terms[1], 0], [0, terms[2], 0], [*terms[3:], 1]] @ centred)

    def misfits(terms: Points) -> Points:
        quads = (_mapped(matrix_of(terms), corners_px) @ (1, 1j)).reshape(-1, 4)
        quads -= quads.mean(axis=1, keepdims=True)
        turns = quads @ _SQUARE.conj()
        errors = (quads - np.outer(turns / np.abs(turns), _SQUARE)).ravel()
        errors /= np.maximum(1, np.abs(errors) / _BENT_MM) ** 0.5
        return np.concatenate([errors.real, errors.imag, _TILT_COST * terms[3:]])

    terms, nudge = np.array([1.0, 0, 1, 0, 0]), 1e-5
    for _ in range(_STEPS):
        now = misfits(terms)
        slopes = np.column_stack([(misfits(terms + nudge * unit) - now) / nudge for unit in np.eye(5)])
        terms = terms - np.clip(np.linalg.lstsq(slopes, now)[0], -0.3, 0.3)
    return matrix_of(terms)


_TO_CENTRE_MM = formats.MARKER_INSET_MM + formats.MARKER_MM / 2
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
    spans = {
        (a, b): span
        for a, b in combinations(range(len(tags)), 2)
        if formats.face_of(tags[a].id) == formats.face_of(tags[b].id) and (span := _span(tags[a], tags[b]))
    }
    size_mm = _size_mm([(span, _is_numbered(tags[a])) for (a, _), span in spans.items()])
    groups: list[list[Tag]] = [[tag] for tag in tags]
    middles = [_middle(tag, size_mm) for tag in tags]
    for distance, a, b in sorted((float(np.linalg.norm(middles[a] - middles[b])), a, b) for a, b in spans):
        first, second = (next(g for g in groups if any(tag is tags[i] for tag in g)) for i in (a, b))
        # A numbered card is almost always the only one of its number, so it gets the benefit of the doubt.
        near = distance < _MISPLACED_MM or _is_numbered(tags[a])
        if first is not second and near and all(_span(one, other) for one in first for other in second):
            first.extend(second)
            second.clear()
    return [LaidCard(tuple(group), size_mm, _corners(group, size_mm)) for group in groups if group]


def _is_numbered(tag: Tag) -> bool:
    return bool((face := formats.face_of(tag.id)) and face.card)


def _heading(tag: Tag) -> complex:
    along, down = tag.axes @ (1, 1j)
    return complex((along - 1j * down) / abs(along - 1j * down))


def _span(one: Tag, other: Tag) -> tuple[float, float] | None:
    """The width and height of a card with both markers, 0 where they span none; None if there is none."""
    turn = float(np.angle(_heading(other) / _heading(one)))
    quarters = round(turn / (np.pi / 2))
    is_twisted = abs(turn - quarters * np.pi / 2) > _TWIST
    if is_twisted or not quarters or (quarters % 2 == 0) != (one.id == other.id):
        return None
    offset = complex((other.centre - one.centre) @ (1, 1j)) / _heading(one)
    spanned = (quarters != -1, quarters != 1)
    order = 1 if formats.runs_across(one.id) else -1
    sides = []
    for length, is_spanned, least in zip(
        (offset.real, offset.imag), spanned, formats.POKER_MM[::order], strict=True
    ):
        side = length + 2 * _TO_CENTRE_MM
        if side < _LEAST_SHARE * least if is_spanned else abs(length) > _MISPLACED_MM:
            return None
        sides.append(side * is_spanned)
    width, height = sides[::order]
    return width, height


def _size_mm(spans: Sequence[tuple[tuple[float, float], bool]]) -> tuple[float, float]:
    """A layout may choose any shape, so it is measured on the cards that show two markers."""
    sides = []
    for axis, poker in enumerate(formats.POKER_MM):
        # Backs are all alike, and two of them side by side could pass for one large card.
        lengths = [span[axis] for span, is_numbered in spans if is_numbered and span[axis]]
        shortest = min((span[axis] for span, _ in spans if span[axis]), default=poker)
        sides.append(float(np.median(lengths)) if lengths else shortest)
    return sides[0], sides[1]


def _diagonal(tag: Tag, size_mm: tuple[float, float]) -> complex:
    """From the marker's centre to the card's, in the marker's own directions."""
    along, down = size_mm if formats.runs_across(tag.id) else size_mm[::-1]
    return complex(along / 2 - _TO_CENTRE_MM, down / 2 - _TO_CENTRE_MM)


def _middle(tag: Tag, size_mm: tuple[float, float]) -> Points:
    offset = _heading(tag) * _diagonal(tag, size_mm)
    return np.asarray(tag.centre + np.array([offset.real, offset.imag]))


def _corners(tags: Sequence[Tag], size_mm: tuple[float, float]) -> Points:
    """The rectangle that fits the corners of all its markers best."""
    width, height = size_mm
    first = _heading(tags[0]) * (1 if formats.runs_across(tags[0].id) else -1j)
    on_card, on_table = [], []
    for tag in tags:
        turn = 1j ** round(float(np.angle(_heading(tag) / first)) / (np.pi / 2))
        on_card.append(turn * (_SQUARE - _diagonal(tag, size_mm)))
        on_table.append(tag.corners @ (1, 1j))
    card, table = np.concatenate(on_card), np.concatenate(on_table)
    turn = np.vdot(card - card.mean(), table - table.mean())
    outline = _CORNERS @ (width / 2, 1j * height / 2)
    corners = (outline - card.mean()) * turn / abs(turn) + table.mean()
    return np.column_stack([corners.real, corners.imag])


# Finds the rings round every card. Those on no known card's edge give away a card that was missed.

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
    reach = round((formats.RING_MM + formats.RING_HOLE_MM) / 4 * PX_PER_MM - 0.2)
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


def _distances(these: Points, those: Points) -> Points:
    return np.asarray(np.abs((these @ (1, 1j))[:, None] - those @ (1, 1j)))


def _in_rows(rings: Points) -> Points:
    in_step = np.abs(_distances(rings, rings) - formats.RING_PITCH_MM) < _PITCH_SLACK_MM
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
    off_mm = np.abs((from_middle - np.array(card.size_mm) / 2 + formats.RING_INSET_MM).max(axis=1))
    from_marker = _distances(rings, np.array([tag.centre for tag in card.tags])).min(axis=1)
    return np.asarray(off_mm < _EDGE_SLACK_MM + _EDGE_SLACK_SHARE * from_marker)


@cache
def _template() -> Image:
    half, fine = round((formats.RING_MM / 2 + 0.25) * PX_PER_MM), 5
    steps = (np.arange((2 * half + 1) * fine) - half * fine - fine // 2) / (fine * PX_PER_MM)
    radius = np.hypot(*np.meshgrid(steps, steps))
    ring = ((radius > formats.RING_HOLE_MM / 2) & (radius < formats.RING_MM / 2)).astype(np.uint8) * 255
    soft = cv2.GaussianBlur(ring, (0, 0), _BLUR_MM * PX_PER_MM * fine)
    return np.asarray(soft[fine // 2 :: fine, fine // 2 :: fine], np.uint8).copy()


_COARSE_PX_PER_MM = 2
# Canny's thresholds. Bare paper stays below them, and its edge on any table but a white one is above.
_EDGES = (20, 50)
_SIZE_SLACK = 0.07
# The line of an edge eats this much of what it encloses.
_EDGE_MM = 2
# A whole card fills its rectangle. One that is partly covered must be bare paper, and show this much.
_WHOLE_SHARE = 0.88
_LEAST_BARE_SHARE = 0.12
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
        if parent >= 0 or share < _LEAST_BARE_SHARE:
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
        on, off = (np.count_nonzero(region & mask) for mask in (within_known, 1 - beside_known))
        outline = np.asarray(contour, np.int32).reshape(-1, 2)
        free = np.mean(beside_known[outline[:, 1], outline[:, 0]] == 0)
        sticks_out = _FREE_EDGE_SHARE < free < 1 and _has_free_corner(outline, beside_known)
        if sticks_out or min(on, off) / _COARSE_PX_PER_MM**2 > _ACROSS_MM2:
            found.append(corners)
    for stretch in _bare_frame(cards, smooth):
        middle = stretch.mean(axis=0)
        x, y = np.round(stretch.T * _COARSE_PX_PER_MM).astype(int)
        is_paper = coarse[y, x].mean() > _PAPER_SHARE * _paper_level(table, cards, middle)
        # One card can hide the frame in several places.
        if is_paper and all(np.linalg.norm(corners.mean(axis=0) - middle) > size[1] for corners in found):
            found.append(middle + _CORNERS * _LEAST_EDGE_MM)
    return found


def _mask_of(cards: Sequence[LaidCard], like: Image, inset_mm: float) -> Image:
    mask = np.zeros_like(like)
    for card in cards:
        ways = (card.corners[[1, 3]] - card.corners[0]) / np.array(card.size_mm)[:, None]
        corners = card.corners - inset_mm * _CORNERS @ ways
        cv2.fillConvexPoly(mask, np.round(corners * _COARSE_PX_PER_MM).astype(np.int32), (1,))
    return mask


def _bare_frame(cards: Sequence[LaidCard], smooth: Image) -> Iterator[Points]:
    """Whichever card lies on top, a printed frame runs all round the cards. These stretches show none."""
    windows = _mask_of(cards, smooth, formats.MARKER_INSET_MM)
    frame = windows - pixels(cv2.erode(windows, np.ones((3, 3), np.uint8)))
    bare = pixels(cv2.erode(smooth, np.ones((2 * _EDGE_MM * _COARSE_PX_PER_MM + 1,) * 2, np.uint8)))
    for stretch in cv2.findContours(frame & bare, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        points = np.asarray(stretch, float).reshape(-1, 2) / _COARSE_PX_PER_MM
        if np.hypot(*np.ptp(points, axis=0)) > _HIDDEN_FRAME_MM:
            yield points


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


_PICTURE_PX = 1600
# No card fits in a picture narrower than this.
_SLIVER_PX = 32
# A mirrored marker passes for another about once in ten thousand, so a few of them prove nothing.
_SURELY_UNMIRRORED = 3
# With rings beside fewer of the markers than this, the rings of a covered card could be missed too.
_LEAST_RINGED = 0.7
_RING_MARGIN_MM = 3
_TWO_BOXES = "these cards are from two boxes, with different points for a {}. Photograph one box's cards."
_NEWER = "these cards were printed by a newer sheetkit. Upgrade sheetkit to scan them."


def read_cards(photo: Photo) -> list[CardsSeen | Unreadable]:
    """Empty if the photo shows no card's marker."""
    try:
        image = photo.load(CLOSER_LOOK_PX)
    except SheetkitError:
        return []
    if min(image.shape[:2]) < _SLIVER_PX:
        return []
    grey = pixels(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
    tags = find_tags(grey)
    if len(tags) < _SURELY_UNMIRRORED and len(mirrored := find_tags(grey[:, ::-1].copy())) > len(tags):
        image, grey, tags = image[:, ::-1].copy(), grey[:, ::-1].copy(), mirrored
    ours = [tag for tag in tags if formats.face_of(tag.id)]
    if len(tags) - len(ours) >= _SURELY_UNMIRRORED:
        return [Unreadable(_NEWER)]
    if not ours:
        return []
    kinds = {(face.card, face.has_own_points) for tag in ours if (face := formats.face_of(tag.id))}
    if mixed := sorted(card.label for card, is_own in kinds if card and is_own and (card, False) in kinds):
        return [Unreadable(_TWO_BOXES.format(mixed[0]))]
    scale = min(1, _PICTURE_PX / max(grey.shape))
    picture = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return [CardsSeen(_spread(grey, ours), pixels(picture))]


def _spread(grey: Image, tags: list[Tag]) -> Spread:
    plane = Plane.under(tags, grey)
    cards = cards_of([Tag(tag.id, _mapped(plane.from_photo, tag.corners)) for tag in tags])
    table = plane.flatten(grey, float(np.median([tag.side for tag in tags])) / formats.MARKER_MM)
    rings, to_photo = find_rings(table), np.linalg.inv(plane.from_photo).astype(float)

    def outline(corners_mm: Points) -> Outline:
        return tuple((x, y) for x, y in (_mapped(to_photo, corners_mm) / size_of(grey)).tolist())

    suspects = [Suspect(Trouble.UNREAD, outline(_around(stray))) for stray in stray_rings(rings, cards)]
    suspects += [Suspect(Trouble.UNMARKED, outline(corners)) for corners in blank_cards(table, cards)]
    markers = np.array([tag.centre for card in cards for tag in card.tags])
    rings_beside = (_distances(markers, rings) < _TO_CENTRE_MM + 1).sum(axis=1)
    if np.mean(rings_beside >= _LEAST_IN_A_ROW) < _LEAST_RINGED:
        suspects.append(Suspect(Trouble.UNCLEAR, outline(_around(np.vstack([c.corners for c in cards])))))
    seen = [
        SeenCard(face, outline(card.corners), tuple(outline(tag.corners) for tag in card.tags))
        for card in cards
        if (face := formats.face_of(card.tags[0].id))
    ]
    seen.sort(key=lambda card: min(card.markers))
    face_down = [Suspect(Trouble.FACE_DOWN, card.outline) for card in seen if not card.face.card]
    return Spread(tuple(card for card in seen if card.face.card), (*face_down, *suspects))


def _around(points_mm: Points) -> Points:
    middle, (width, height), degrees = cv2.minAreaRect(points_mm.astype(np.float32))
    size = width + 2 * _RING_MARGIN_MM, height + 2 * _RING_MARGIN_MM
    return np.asarray(cv2.boxPoints((middle, size, degrees)), float)
