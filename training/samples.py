"""Labelled crops of whole pages."""

from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.pages import BLANK
from sheetkit.galactic.reader import network
from sheetkit.galactic.reader.network import CHARACTERS, CLASSES, CLOSE_UP_PX, CROP_PX, crops_of
from sheetkit.vision.pixels import Image
from testkit.real_ink import Sitting
from testkit.synthetic.strokes import Hand
from training.capturing import captured
from training.pages import filled_page

KINDS = list(Kind)
# How far off the first look places a character, and by what share it mistakes its size.
PLACE_ERROR_MM, SIZE_ERROR = 0.3, 0.08
_NO_INK = (BLANK, network.STRAY, network.SMUDGED, network.COVERED)
_KEPT_BACKGROUNDS = 10
# A pale character would be lost on an icon that a filter has made darker than this.
_DARKEST_BACKGROUND = 120


class Samples(NamedTuple):
    crops: Image
    kinds: NDArray[np.int64]
    classes: NDArray[np.int64]
    measures: NDArray[np.float32]

    @classmethod
    def of(cls, crops: Image, labels: Sequence[tuple[str, str, Sequence[float]]], measures: int) -> Self:
        """A label is the field's name, what it shows, and its measures."""
        return cls(
            crops,
            np.array([KINDS.index(kind_of(name)) for name, _, _ in labels], np.int64),
            np.array([CLASSES.index(look) for _, look, _ in labels], np.int64),
            np.array([each for _, _, each in labels], np.float32).reshape(len(labels), measures),
        )

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, indices: np.ndarray) -> Self:
        return type(self)(*(column[indices] for column in self))


class PageSamples(NamedTuple):
    # Their measures are the logarithm of the pen's weight, and a character's place. NaN where there is none.
    cells: Samples
    circles: Samples
    close_ups: Samples
    # Blank cells and boxes at twice a crop's detail. Their measures are the field's side and the crop's.
    backgrounds: Samples


def page_samples(hand: Hand, sittings: Sequence[Sitting], number: int) -> PageSamples:
    random = np.random.default_rng([1, number])
    page = filled_page(hand, sittings, random)
    flat, boxes, error_mm = captured(page, random), page.geometry.fields, random.uniform(0.05, 0.35)
    windows = {
        name: network.field_window(name, boxes[name]).moved(*random.normal(0, error_mm, 2))
        for name in page.looks
    }
    places = {name: page.places[name] for name, look in page.looks.items() if look in CHARACTERS}
    labels = []
    for name, look in page.looks.items():
        place = _place_in(windows[name], places[name]) if name in places else (np.nan,) * 3
        labels.append((name, look, (np.nan if look in _NO_INK else log(page.pen_weight), *place)))
    fields = Samples.of(crops_of(flat, list(windows.values()), CROP_PX), labels, 4)
    is_round = np.array([kind_of(name) in network.ROUND_KINDS for name in windows])

    frames = [_rough_close_up(place, random) for place in places.values()]
    close_ups = crops_of(flat, frames, CLOSE_UP_PX, page.turn)

    blank = [name for name, look in page.looks.items() if look == BLANK]
    blank = [name for name in random.permutation(blank).tolist() if kind_of(name) not in network.ROUND_KINDS]
    blank = blank[:_KEPT_BACKGROUNDS]
    images = crops_of(flat, [windows[name] for name in blank], 2 * CROP_PX)
    sides = [(name, BLANK, (boxes[name].width, windows[name].width)) for name in blank]
    is_pale = [
        np.percentile(image[20:-20, 20:-20].mean(axis=2), 10) > _DARKEST_BACKGROUND for image in images
    ]
    return PageSamples(
        fields.take(~is_round),
        fields.take(is_round),
        Samples.of(close_ups, [(name, page.looks[name], ()) for name in places], 0),
        Samples.of(images, sides, 2).take(np.array(is_pale, bool)),
    )


def _place_in(window: Rect, character: Rect) -> tuple[float, float, float]:
    """The reverse of `character_at`."""
    half = window.width / 2
    right, down = (own - middle for own, middle in zip(character.centre, window.centre, strict=True))
    return right / half, down / half, log(character.width / half)


def _rough_close_up(character: Rect, random: Generator) -> Rect:
    x, y = character.centre + random.normal(0, PLACE_ERROR_MM, 2)
    return network.close_up_window(Rect.around(x, y, character.width * (1 + random.normal(0, SIZE_ERROR))))
