"""The glyphs that the network learns from."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from sheetkit.reading.galactic.classes import CROSS, LABELS
from sheetkit.synthetic.glyphs import Glyph, Stroke, drawn_glyph, glyph_from, normalised
from testkit.writers import load_writers
from training.forms import RARE_FORMS

# The `unipen` writers are kept out: their terms are unclear, and the benchmark needs unseen writers.
TRAINING_SOURCES = ("pendigits", "omniglot")
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


class MixedHand:
    """A hand that is somebody else's for every character: real strokes, traced scans, fonts or a model."""

    def __init__(self, data: Path, downloads: Path) -> None:
        self._pen: dict[str, list[Glyph]] = defaultdict(list)
        for writer in load_writers(data / "strokes.jsonl.gz", TRAINING_SOURCES):
            for label, glyphs in writer.items():
                self._pen[label].extend(glyphs)
        self._scanned: dict[str, list[np.ndarray]] = defaultdict(list)
        for image, label in _mnist(downloads):
            self._scanned[label].append(image)
        self._typeset: dict[str, list[Glyph]] = defaultdict(list)
        for label, glyph in _font_glyphs(downloads):
            self._typeset[label].append(glyph)

    def __call__(self, label: str, random: Generator) -> Glyph:
        pen, scanned, typeset = self._pen[label], self._scanned[label], self._typeset[label]
        rare = RARE_FORMS.get(label, ())
        # A small set gets a small share, or the network would learn it by heart.
        shares = np.sqrt([min(len(pen), 400), min(len(scanned), 800), len(typeset), 10 * len(rare), 250])
        shake = random.uniform(2, 6)
        match random.choice(len(shares), p=shares / shares.sum()):
            case 0:
                glyph = _hurried(pen[random.integers(len(pen))], random)
            case 1:
                image = scanned[random.integers(len(scanned))]
                glyph = _traced(cv2.resize(image, (56, 56), interpolation=cv2.INTER_CUBIC) > 110)
            case 2:
                glyph = typeset[random.integers(len(typeset))]
            case 3:
                glyph = glyph_from(rare[random.integers(len(rare))], random, shake * 0.7)
            case _:
                glyph = _hurried(drawn_glyph(label, random, shake=shake), random)
        return _bent(glyph, random)


def _hurried(glyph: Glyph, random: Generator) -> Glyph:
    """Now and then, the pen stays down between strokes."""
    return [np.vstack(glyph)] if len(glyph) == 2 and random.random() < 0.08 else glyph


def _bent(glyph: Glyph, random: Generator) -> Glyph:
    waves, phases = random.normal(0, 3.2, (2, 2)), random.uniform(0, 6.3, 2)
    depth = random.uniform(0, 0.075)
    stretch = np.array([[np.exp(random.normal(0, 0.2)), 0], [random.normal(-0.04, 0.14), 1]])
    # One half grows at the other's cost, as a 6's loop does.
    swell = random.normal(0, 0.22, 2)
    strokes = []
    for stroke in glyph:
        if random.random() < 0.1:
            # The flick of a pen that lands or lifts while it moves.
            flick = random.normal(0, 0.09, 2)
            stroke = np.vstack(
                [stroke, stroke[-1] + flick] if random.random() < 0.6 else [stroke[0] + flick, stroke]
            )
        if 1 < len(glyph) <= 3:
            # Strokes rarely meet where they should.
            stroke = stroke + random.normal(0, 0.025, 2)
        stroke = stroke + swell * stroke**2
        strokes.append((stroke + depth * np.sin(stroke @ waves + phases)) @ stretch)
    return normalised(strokes)


def _mnist(folder: Path) -> Iterator[tuple[np.ndarray, str]]:
    paths = sorted(folder.rglob("*-images-idx3-ubyte"))
    if not paths:
        raise SystemExit(f"{folder} holds no MNIST files. docs/training.md says how to get them.")
    for path in paths:
        images = np.fromfile(path, np.uint8, offset=16).reshape(-1, 28, 28)
        labels = np.fromfile(
            path.with_name(path.name.replace("images-idx3", "labels-idx1")), np.uint8, offset=8
        )
        yield from zip(images, map(str, labels), strict=True)


def _font_glyphs(folder: Path) -> Iterator[tuple[str, Glyph]]:
    paths = sorted(folder.rglob("*-latin-400-normal.woff"))
    if not paths:
        raise SystemExit(f"{folder} holds no fonts. docs/training.md says how to get them.")
    for path in paths:
        font = ImageFont.truetype(path, 90)
        for character in (*LABELS, CROSS, "x", "O", "o"):
            canvas = Image.new("L", (260, 260))
            ImageDraw.Draw(canvas).text((70, 50), character, fill=255, font=font)
            yield character.upper(), _traced(np.asarray(canvas.crop(canvas.getbbox())) > 100)


def _traced(ink: np.ndarray) -> Glyph:
    """The path of a pen through the middle of the ink."""
    skeleton = {(int(x), int(y)) for y, x in np.argwhere(skeletonize(np.pad(ink, 1)))}
    left = set(skeleton)

    def neighbours(point: tuple[int, int], among: set[tuple[int, int]]) -> list[tuple[int, int]]:
        return [near for dx, dy in _STEPS if (near := (point[0] + dx, point[1] + dy)) in among]

    strokes: list[Stroke] = []
    while left:
        path = [min(left, key=lambda point: (len(neighbours(point, left)), point))]
        left.remove(path[0])
        while onward := neighbours(path[-1], left):
            path.append(onward[0])
            left.remove(onward[0])
        others = skeleton.difference(path[:3], path[-3:])
        path = neighbours(path[0], others)[:1] + path + neighbours(path[-1], others)[:1]
        strokes.append(np.array([*path[::3], path[-1]], float))
    return normalised(strokes)
