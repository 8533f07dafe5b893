"""What scanners add to a page: dither, streaks, and the empty backs of sheets."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sheetkit.vision.pixels import Image, Points, pixels

# Print and handwriting have under a third of this many separate specks to a square millimetre.
_SPECKS_PER_MM2 = 0.35
_SPECK_DEPTH = 28
_BLURS_PX = (0.7, 0.85, 1.0, 1.2, 1.5, 1.9, 2.4)
_MOTTLE = 18
_SAMPLE_MM = 120


def without_dither(image: Image, px_per_mm: float) -> Image:
    """Blurred just enough to merge the dots. A picture that has none is returned as it is."""
    side = max(1, round(_SAMPLE_MM * px_per_mm))
    top, left = (max(0, (length - side) // 2) for length in image.shape[:2])
    sample = pixels(cv2.cvtColor(image[top : top + side, left : left + side], cv2.COLOR_RGB2GRAY))
    most = _SPECKS_PER_MM2 * sample.size / px_per_mm**2
    if _count_specks(sample) < most:
        return image
    specks = ((blur, _count_specks(pixels(cv2.GaussianBlur(sample, (0, 0), blur)))) for blur in _BLURS_PX)
    blur = next((blur for blur, count in specks if count < most), _BLURS_PX[-1])
    # The few dots of a pale grey stay as a mottle. A wider blur takes that out, away from strokes.
    merged = cv2.GaussianBlur(image, (0, 0), blur)
    wider = cv2.GaussianBlur(merged, (0, 0), 2 * blur)
    has_strokes = cv2.dilate(cv2.absdiff(merged, wider), np.ones((5, 5), np.uint8)) > _MOTTLE
    return pixels(np.where(has_strokes, merged, wider))


def _count_specks(grey: Image) -> int:
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
    return int(cv2.connectedComponents((depth > _SPECK_DEPTH).view(np.uint8), connectivity=4)[0]) - 1


_SIDE_PX = 900
# Of each side. A scanner's shadows, staples and punched holes are there.
_MARGIN = 0.075
_DARKEST_PAPER = 150
# As a share of the paper's white. Print that shows through from the front is lighter.
_INK = 0.62
# Dust covers less.
_MOST_INKED = 0.0015


def is_empty(grey: Image) -> bool:
    top, left = (int(_MARGIN * side) for side in grey.shape)
    inner = grey[top : grey.shape[0] - top, left : grey.shape[1] - left]
    if (scale := _SIDE_PX / max(inner.shape)) < 1 and scale * min(inner.shape) >= 1:
        inner = cv2.resize(inner, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)  # type: ignore[assignment]
    paper = np.percentile(inner, 90)
    return bool(paper > _DARKEST_PAPER and np.mean(inner < _INK * paper) < _MOST_INKED)


# A streak never stops: it darkens every light place along it, or lightens every dark one, from one edge of
# the scan to the other. No line that a player draws or that crosses a field in print does that.

_Levels = NDArray[np.float32]
_Indices = NDArray[np.intp]

_WIDEST_MM = 5.5
# A scanner that straightens a page turns its streaks by this much, about 3.5 degrees, at most.
_MOST_SLOPE = 0.06
_SAMPLED_ROWS, _MOST_CANDIDATES = 128, 8
# In grey levels against its surroundings: the least that shows, and what counts in full.
_FAINTEST, _STRONG = 9, 48
# What a row costs a candidate if the streak should show in it and does not.
_GAP_COST = 150
# As shares of the paper's white: where a dark streak must show, and where a pale one must.
_LIGHT, _DARK = 0.7, 0.55
# A thin printed line is no darker than this.
_PRINTED = 0.8
# It may fade to this share of its usual strength, and below that in this share of rows.
_FADED, _MOST_GAPS = 0.3, 0.02
# It shows in at least so many separate places. A dark one does in both margins.
_FEWEST_DARK_PLACES, _FEWEST_PALE_PLACES = 2, 6
_FEWEST_DARK_ROWS = 0.04
# With less of the print's contrast left than this, a streak is opaque.
_SEE_THROUGH = 0.3
# Columns that differ by less than this many grey levels are alike.
_ALIKE = 10


@dataclass(frozen=True)
class Streak:
    """One that has been taken out."""

    # As shares of the picture's width and height.
    ends: Points
    # How much of its width showed nothing of the page.
    opaque_mm: float

    def distances_px(self, points_px: Points, size: tuple[int, int]) -> Points:
        start, end = self.ends * size
        right, down = (end - start) / np.linalg.norm(end - start)
        return np.asarray(np.abs((points_px - start) @ (-down, right)))


def without_streaks(image: Image, px_per_mm: float) -> tuple[Image, list[Streak]]:
    """A picture that has none is returned as it is."""
    streaks: list[Streak] = []
    grey = pixels(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
    paper = float(np.percentile(grey[::8, ::8], 90))
    widest = round(_WIDEST_MM * px_per_mm) | 1
    if min(grey.shape) < 4 * widest:
        return image, streaks
    mended, around = image.copy(), np.arange(-widest * 3 // 2, widest * 3 // 2)
    # Each is looked for as if it ran down the picture.
    for lines, greys, order in ((mended, grey, 1), (mended.swapaxes(0, 1), grey.T, -1)):
        rows = np.arange(len(greys))[:, None]
        for is_pale in (False, True):
            for path in _candidates(greys, paper, widest, is_pale):
                columns = (path[:, None] + around).clip(0, greys.shape[1] - 1)
                if (span := _span(greys[rows, columns], paper, widest, is_pale)) is None:
                    continue
                band = rows, columns[:, span]
                if not _never_stops(greys[band], paper, is_pale):
                    continue
                lines[band], opaque_px = _mended(lines[band].astype(np.float32), paper, is_pale)
                greys[band] = cv2.cvtColor(lines[band], cv2.COLOR_RGB2GRAY)
                across = band[1][[0, -1]].mean(axis=1) / greys.shape[1]
                streaks.append(Streak(np.column_stack([across, (0, 1)])[:, ::order], opaque_px / px_per_mm))
    return mended if streaks else image, streaks


def _depths(rows: Image, paper: float, widest: int, is_pale: bool) -> tuple[Image, NDArray[np.bool_]]:
    """How far each pixel stands out from those beside it, and whether a streak there would have to."""
    kernel = np.ones((1, widest), np.uint8)
    ground = pixels(cv2.morphologyEx(rows, cv2.MORPH_OPEN if is_pale else cv2.MORPH_CLOSE, kernel))
    return pixels(cv2.absdiff(ground, rows)), ground < _DARK * paper if is_pale else ground > _LIGHT * paper


def _candidates(grey: Image, paper: float, widest: int, is_pale: bool) -> Iterator[_Indices]:
    """The straight lines that are most like streaks, each as its column in every row."""
    height, width = grey.shape
    rows = np.linspace(2, height - 3, _SAMPLED_ROWS).astype(int)
    sample = pixels(np.mean([grey[rows + step] for step in (-1, 0, 1)], axis=0, dtype=np.float32))
    depths, must_show = _depths(sample, paper, widest, is_pale)
    # A pixel to either side allows for the steps between slopes.
    is_gap = cv2.dilate(depths, np.ones((1, 3), np.uint8)) < _FAINTEST
    shown = depths.clip(0, _STRONG).astype(np.int16) * must_show
    reach = int(_MOST_SLOPE * height / 2) + 1
    slopes = np.linspace(-_MOST_SLOPE, _MOST_SLOPE, 2 * reach + 1)
    shifts = np.rint(slopes[:, None] * (rows - height / 2)).astype(int) + reach

    def summed(votes: NDArray[np.int16], shifts: _Indices, columns: slice) -> NDArray[np.int16]:
        """Along each slope, through each of these columns in the middle row."""
        shifted = sliding_window_view(np.pad(votes, ((0, 0), (reach, reach))), width, 1)[..., columns]
        sums = [shifted[np.arange(len(rows)), shift].sum(axis=0, dtype=np.int16) for shift in shifts]
        return np.array(sums)

    scores = summed(np.where(is_gap & must_show, np.int16(-_GAP_COST), shown), shifts, slice(None)).clip(0)
    for _ in range(_MOST_CANDIDATES):
        best, column = int(scores.max()), int(scores.argmax()) % width
        if best < _FEWEST_DARK_ROWS * _SAMPLED_ROWS * _STRONG:
            return
        # Many lines fit inside a wide streak. Along its own, it has the sharpest edges.
        near = slice(max(0, column - widest), column + widest)
        fitting = np.flatnonzero(scores[:, max(0, column - 2) : column + 3].max(axis=1) > best / 2)
        edges = np.diff(summed(shown, shifts[fitting], near).astype(np.float32))
        slope = fitting[(edges**2).sum(axis=1).argmax()]
        yield np.rint(column + slopes[slope] * (np.arange(height) - height / 2)).astype(np.intp)
        # Leaves a neighbouring streak, but not this one again.
        clear = np.flatnonzero(np.pad(scores[slope], 1) == 0) - 1
        first, last = clear[clear < max(column - 2, 0)][-1], clear[clear > min(column + 2, width - 1)][0]
        scores[:, max(0, first - 2) : last + 3] = 0


def _span(strip: Image, paper: float, widest: int, is_pale: bool) -> slice | None:
    """The columns of the streak in the strip's middle, with a clean one on each side."""
    depths, must_show = _depths(pixels(cv2.blur(strip, (1, 3))), paper, widest, is_pale)
    middle = strip.shape[1] // 2
    depths = depths[must_show[:, middle]]
    if len(depths) < _FEWEST_DARK_ROWS * len(strip):
        return None
    usual = np.percentile(depths, 25, axis=0)
    middle += int(usual[middle - 1 : middle + 2].argmax()) - 1
    floor = float(np.percentile(usual, 30))
    clean = np.flatnonzero(usual <= floor + max(3, 0.1 * (usual[middle] - floor)))
    before, after = clean[clean < middle], clean[clean > middle]
    if usual[middle] < floor + _FAINTEST or not len(before) or not len(after):
        return None
    # One more column holds the streak's soft edge.
    return slice(max(0, before[-1] - 1), after[0] + 2)


def _never_stops(band: Image, paper: float, is_pale: bool) -> bool:
    """Whether the band's middle stands out wherever both its sides would let it."""
    levels = cv2.blur(band.astype(np.float32), (1, 3))
    middle = band.shape[1] // 2
    sides, inside = levels[:, [0, -1]], levels[:, middle - 1 : middle + 2]
    own, ground = inside.max(axis=1) if is_pale else inside.min(axis=1), sides.mean(axis=1)
    must_show = sides.max(axis=1) < _PRINTED * paper if is_pale else sides.min(axis=1) > _LIGHT * paper
    must_show &= np.ptp(sides, axis=1) < 4 * _ALIKE
    places = np.count_nonzero(np.diff(must_show.view(np.int8), prepend=0) > 0)
    if places < (_FEWEST_PALE_PLACES if is_pale else _FEWEST_DARK_PLACES):
        return False
    # The darkest print is never as dark under a pale streak, nor paper as light under a dark one.
    extreme, beside = np.quantile([own, ground], _MOST_GAPS / 2 if is_pale else 1 - _MOST_GAPS / 2, axis=1)
    if (extreme - beside if is_pale else beside - extreme) < _FAINTEST:
        return False
    # As a share of the way to white, or to black.
    own, ground = own[must_show], ground[must_show]
    strengths = (own - ground) / (paper - ground) if is_pale else 1 - own / ground
    return bool(np.mean(strengths < _FADED * np.median(strengths)) < _MOST_GAPS)


def _mended(band: _Levels, paper: float, is_pale: bool) -> tuple[Image, int]:
    """The band without its streak, and how many columns were opaque. Its first and last are clean."""
    width = band.shape[1]
    is_clean = np.isin(np.arange(width), (0, width - 1))
    guess, sides = _filled(band, is_clean), band[:, [0, -1]].mean(axis=2)
    agree = np.ptp(sides, axis=1) < 2 * _ALIKE
    ends = []
    for rows, usual, level in (
        (agree & (sides[:, 0] > _LIGHT * paper), 60, paper),
        (agree & (sides[:, 0] < _DARK * paper), 40, 0),
    ):
        # By how much each column changes light print, and dark: usually, and at its darkest.
        change = np.zeros((2, width, 3))
        if rows.any():
            changes = (band - guess)[rows]
            # A player's line along the streak can darken most rows, and those are not the usual ones.
            depths = changes.min(axis=(1, 2))
            is_usual = depths > np.percentile(depths, 85) - 2 * _STRONG
            change = np.array([np.percentile(changes[is_usual], usual, 0), np.percentile(changes, 12, 0)])
            level = float(np.median(sides[rows]))
        ends.append((level, change.astype(np.float32)))
    (white, on_white), (black, on_black) = ends
    contrast = 1 + (on_white - on_black) / max(white - black, 1)
    undone, darkest = (
        black + (band - black - on_black[i]) / contrast[i].clip(_SEE_THROUGH / 2) for i in (0, 1)
    )

    shows = contrast[0].min(axis=1) > _SEE_THROUGH
    steps = np.abs(np.diff((on_black if is_pale else on_white)[0], axis=0)).max(axis=1)
    is_even = shows & (np.maximum(np.append(steps, np.inf), np.append(np.inf, steps)) < _ALIKE)
    mended = _filled(np.where(is_even[:, None], undone, band), is_clean | is_even)
    # What is darker than the streak can explain is a player's line that runs along it.
    uneven = (contrast[1] > _SEE_THROUGH) & ~(is_clean | is_even)[:, None]
    mended = np.where(uneven, np.minimum(mended, darkest + _ALIKE), mended)
    # A dark streak has made nothing lighter, and a pale one nothing darker.
    mended = np.minimum(mended, band) if is_pale else np.maximum(mended, band)
    return pixels(mended.clip(0, 255)), int((contrast[0].max(axis=1) <= _SEE_THROUGH).sum())


def _filled(band: _Levels, is_known: NDArray[np.bool_]) -> _Levels:
    """The other columns lie evenly between the known ones."""
    known = np.flatnonzero(is_known)
    place = np.interp(np.arange(len(is_known)), known, np.arange(len(known)))
    share = (place % 1).astype(np.float32)[:, None]
    before, after = (band[:, known[index.astype(int)]] for index in (np.floor(place), np.ceil(place)))
    return np.asarray(before + (after - before) * share)
