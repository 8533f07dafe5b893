"""The glyphs that the network learns from."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from sheetkit.reading.looks import CROSS, LABELS
from sheetkit.synthetic.glyphs import Glyph, Stroke, drawn_glyph, normalised
from sheetkit.synthetic.writers import load_writers

# The `unipen` writers are kept out: their terms are unclear, and the benchmark needs unseen writers.
TRAINING_SOURCES = ("pendigits", "omniglot")
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


class MixedHand:
    """A hand that is somebody else's for every character: real strokes, traced scans, fonts or a model."""

    def __init__(self, data: Path, fonts: Path) -> None:
        self._pen: dict[str, list[Glyph]] = defaultdict(list)
        for writer in load_writers(data / "strokes.jsonl.gz", TRAINING_SOURCES):
            for label, glyphs in writer.items():
                self._pen[label].extend(glyphs)
        self._scanned: dict[str, list[Glyph]] = defaultdict(list)
        with np.load(data / "bitmaps.npz") as bitmaps:
            for image, label in zip(bitmaps["images"], bitmaps["labels"], strict=True):
                large = cv2.resize(image, (56, 56), interpolation=cv2.INTER_CUBIC)
                self._scanned[str(label)].append(_traced(large > 110))
        self._typeset: dict[str, list[Glyph]] = defaultdict(list)
        for label, glyph in _font_glyphs(fonts):
            self._typeset[label].append(glyph)

    def __call__(self, label: str, random: Generator) -> Glyph:
        sources = (self._pen[label], self._scanned[label], self._typeset[label])
        # A small set gets a small share, or the network would learn it by heart.
        shares = np.array([min(len(glyphs), 400) ** 0.5 for glyphs in sources] + [20])
        choice = random.choice(len(shares), p=shares / shares.sum())
        if choice == len(sources):
            return _bent(drawn_glyph(label, random, shake=random.uniform(2, 6)), random)
        return _bent(sources[choice][random.integers(len(sources[choice]))], random)


def _bent(glyph: Glyph, random: Generator) -> Glyph:
    waves, phases = random.normal(0, 3.2, (2, 2)), random.uniform(0, 6.3, 2)
    depth = random.uniform(0, 0.075)
    stretch = np.array([[np.exp(random.normal(0, 0.2)), 0], [random.normal(0, 0.12), 1]])
    strokes = []
    for stroke in glyph:
        if random.random() < 0.08:
            # The flick of a pen that lands or lifts while it moves.
            flick = random.normal(0, 0.09, 2)
            stroke = np.vstack(
                [stroke, stroke[-1] + flick] if random.random() < 0.6 else [stroke[0] + flick, stroke]
            )
        if 1 < len(glyph) <= 3:
            # Strokes rarely meet where they should.
            stroke = stroke + random.normal(0, 0.025, 2)
        strokes.append((stroke + depth * np.sin(stroke @ waves + phases)) @ stretch)
    return normalised(strokes)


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
