"""Labelled crops of whole pages."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import log
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from rich.progress import track

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.pages import BLANK
from sheetkit.galactic.reader.network import (
    CHARACTERS,
    CLASSES,
    COVERED,
    CROP_PX,
    SMUDGED,
    STRAY,
    close_up_window,
    crops_of,
    field_window,
)
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.pixels import Image
from testkit.real_ink import Sitting
from testkit.synthetic.strokes import Hand
from training.capturing import captured
from training.pages import FilledPage, filled_page

KINDS = list(Kind)
NOWHERE, UPRIGHT = (np.nan,) * 4, 1
# Most circles are easy, and close-ups are cheaper to make one at a time, so fewer of both are kept.
_KEPT_CIRCLES, _KEPT_CLOSE_UPS = 0.8, 0.3
_KEPT_BACKGROUNDS = 14
# A pale character would be lost on an icon that a filter has made darker than this.
_DARKEST_BACKGROUND = 120


def place_in(window: Rect, character: Rect) -> tuple[float, float, float]:
    """The reverse of `character_at`."""
    half = window.width / 2
    right, down = (own - middle for own, middle in zip(character.centre, window.centre, strict=True))
    return right / half, down / half, log(character.width / half)


class Samples(NamedTuple):
    crops: Image
    kinds: NDArray[np.int64]
    close_up: NDArray[np.bool_]
    classes: NDArray[np.int64]
    # The logarithm of the pen's weight, then a character's `place_in` the crop and the cosine of its
    # turn. NaN where there is none.
    measures: NDArray[np.float32]

    @classmethod
    def of(cls, crops: Image, labels: Sequence[tuple[Kind, bool, str, Sequence[float]]]) -> Self:
        kinds, close_up, looks, measures = zip(*labels, strict=True)
        return cls(
            crops,
            np.array([KINDS.index(kind) for kind in kinds]),
            np.array(close_up),
            np.array([CLASSES.index(look) for look in looks]),
            np.array(measures, np.float32),
        )

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, indices: np.ndarray) -> Self:
        return type(self)(*(column[indices] for column in self))


class Background(NamedTuple):
    """A blank cell or box, at twice a crop's detail."""

    image: Image
    kind: Kind
    field_mm: float
    window_mm: float
    is_grey: bool


def page_samples(hand: Hand, sittings: Sequence[Sitting], pages: int) -> tuple[Samples, list[Background]]:
    samples, backgrounds = [], []
    with ProcessPoolExecutor(initializer=_start_worker, initargs=(hand, sittings)) as pool:
        made = pool.map(_samples_of_page, range(pages), chunksize=10)
        for some, blanks in track(made, "Filling in sheets", total=pages):
            samples.append(some)
            backgrounds += blanks
    return Samples.joined(samples), backgrounds


_writers: list[tuple[Hand, Sequence[Sitting]]] = []


def _start_worker(hand: Hand, sittings: Sequence[Sitting]) -> None:
    cv2.setNumThreads(1)
    _writers.append((hand, sittings))


def _samples_of_page(number: int) -> tuple[Samples, list[Background]]:
    random = np.random.default_rng([1, number])
    return _samples_of(filled_page(*_writers[0], random), random)


def _samples_of(page: FilledPage, random: Generator) -> tuple[Samples, list[Background]]:
    flat, windows = captured(page, random), misaligned_windows(page, random)
    kept, labels = [], []
    for name, look in page.looks.items():
        kind, window = kind_of(name), windows[name]
        if kind is Kind.CIRCLE and random.random() > _KEPT_CIRCLES:
            continue
        weight = np.nan if look in (BLANK, STRAY, SMUDGED, COVERED) else np.log(page.pen_weight)
        place = page.places[name] if look in CHARACTERS else None
        kept.append(window)
        labels.append(
            (kind, False, look, (weight, *((*place_in(window, place), UPRIGHT) if place else NOWHERE)))
        )
        if place and random.random() < _KEPT_CLOSE_UPS:
            kept.append(rough_close_up(place, random))
            labels.append((kind, True, look, (np.nan, *NOWHERE)))

    blank = [n for n, look in page.looks.items() if look == BLANK and kind_of(n) in (Kind.CELL, Kind.DIGIT)]
    blank = random.permutation(blank)[:_KEPT_BACKGROUNDS].tolist()
    images = crops_of(flat, PX_PER_MM, [windows[name] for name in blank], 2 * CROP_PX)
    is_grey = not np.ptp(flat[::50, ::50], axis=2).any()
    return Samples.of(crops_of(flat, PX_PER_MM, kept), labels), [
        Background(image, kind_of(name), page.geometry.fields[name].width, windows[name].width, is_grey)
        for name, image in zip(blank, images, strict=True)
        if np.percentile(image[20:-20, 20:-20].mean(axis=2), 10) > _DARKEST_BACKGROUND
    ]


def misaligned_windows(page: FilledPage, random: Generator) -> dict[str, Rect]:
    error_mm = random.uniform(0.05, 0.35)
    return {
        name: field_window(name, page.geometry.fields[name]).moved(*random.normal(0, error_mm, 2))
        for name in page.looks
    }


def rough_close_up(character: Rect, random: Generator) -> Rect:
    """As when the first look has placed the character only roughly."""
    right, down, size = random.standard_normal(3).tolist()
    x, y = character.centre
    return close_up_window(Rect.around(x + 0.4 * right, y + 0.4 * down, character.width * (1 + 0.09 * size)))
