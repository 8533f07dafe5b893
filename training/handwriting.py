"""The glyphs that the network learns from."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from functools import partial
from itertools import accumulate
from math import sqrt
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from sheetkit.galactic.reader.network import CROSS, LABELS
from sheetkit.vision.pixels import pixels
from testkit.real_ink import GLYPH_PX, Patch, Sitting, Split, sittings_in
from testkit.synthetic.strokes import Glyph, Stroke, drawn_glyph, glyph_from, normalised
from testkit.writers import load_writers
from training.forms import RARE_FORMS

PATCH_PX = 64
# The `unipen` writers are kept out: their terms are unclear, and the benchmark needs unseen writers.
_STROKE_FILES = {"pendigits": "strokes", "omniglot": "strokes", "uji": "more_strokes"}
# A source counts for at most so many glyphs of a character: fewer where they are by few hands, or coarse.
_WORTH = {"mnist": 800, "pendigits": 500, "bhmsds": 300, "nist": 150, "optdigits": 150}
_USUAL_WORTH, _DRAWN_WORTH = 200, 220
# The makers of these changed the strokes' width, so only the path of the pen is taken.
_DISTORTED = ("semeion", "optdigits")
_MNIST_A_DIGIT = 4000
# One in so many of the NIST writers is kept for calibrating.
_HELD_OUT_WRITERS = 6
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


class MixedHand:
    """A hand that is somebody else's for every character: real strokes, traced scans, fonts or a model."""

    def __init__(self, data: Path, downloads: Path) -> None:
        by_source: Callable[[], Any] = partial(defaultdict, list)
        # By label, then by source. A scan is traced when it is first wanted.
        self._glyphs: dict[str, dict[str, list[Glyph | np.ndarray]]] = defaultdict(by_source)
        self._pictures: dict[str, dict[str, list[np.ndarray]]] = defaultdict(by_source)
        for source, file in _STROKE_FILES.items():
            for writer in load_writers(data / f"{file}.jsonl.gz", [source]):
                for label, glyphs in writer.items():
                    self._glyphs[label][source].extend(glyphs)
        for label, glyph in _font_glyphs(downloads):
            self._glyphs[label]["fonts"].append(glyph)
        for source, label, picture in (*_mnist(downloads), *_bitmaps(data), *_ink(data)):
            self._glyphs[label][source].append(picture)
            if source not in _DISTORTED:
                self._pictures[label][source].append(picture)

    def __call__(self, label: str, random: Generator) -> Glyph:
        sources, rare = self._glyphs[label], RARE_FORMS.get(label, ())
        choice = _choose([*_worths(sources), 20 * len(rare), _DRAWN_WORTH], random)
        shake = random.uniform(2, 6)
        if choice == len(sources):
            return _bent(glyph_from(rare[random.integers(len(rare))], random, shake * 0.7), random)
        if choice > len(sources):
            return _bent(_hurried(drawn_glyph(label, random, shake=shake), random), random)
        glyphs = list(sources.values())[choice]
        index = random.integers(len(glyphs))
        if isinstance(glyph := glyphs[index], np.ndarray):
            glyph = glyphs[index] = _traced(cv2.GaussianBlur(glyph, (0, 0), 0.7) > 100)
        return _bent(_hurried(glyph, random), random)

    def picture(self, label: str, random: Generator) -> np.ndarray:
        """A character as it was scanned or photographed, with 255 for its darkest ink."""
        sources = self._pictures[label]
        pictures = list(sources.values())[_choose(_worths(sources), random)]
        return pictures[random.integers(len(pictures))]


def held_out_sittings(data: Path) -> list[Sitting]:
    """Forms by writers whom `MixedHand` leaves out, as grey ink."""
    patches: dict[str, dict[str, list[Patch]]] = defaultdict(lambda: defaultdict(list))
    for _, label, writer, picture in _more_bitmaps(data, held_out=True):
        image = cv2.cvtColor(cv2.convertScaleAbs(picture, alpha=-0.6, beta=255), cv2.COLOR_GRAY2RGB)
        patches[writer][label].append(Patch(pixels(image), 1))
    return [Sitting(f"nist/{writer}", dict(patches[writer])) for writer in sorted(patches)]


def _worths(sources: Mapping[str, Sized]) -> list[int]:
    return [min(len(glyphs), _WORTH.get(source, _USUAL_WORTH)) for source, glyphs in sources.items()]


def _choose(worths: Sequence[int], random: Generator) -> int:
    """A small set gets a small share, or the network would learn it by heart."""
    bounds = list(accumulate(map(sqrt, worths)))
    return bisect(bounds, random.random() * bounds[-1])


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


def _ink(data: Path) -> Iterator[tuple[str, str, np.ndarray]]:
    for sitting in sittings_in(data, Split.TRAINING):
        for label, patches in sitting.patches.items():
            for patch in patches:
                darkness = 255 - patch.image.mean(axis=2)
                full = np.percentile(darkness, 99)
                yield sitting.writer, label, np.minimum(darkness * 255 / full, 255).astype(np.uint8)


def _bitmaps(data: Path) -> Iterator[tuple[str, str, np.ndarray]]:
    return ((source, label, picture) for source, label, _, picture in _more_bitmaps(data, held_out=False))


def _more_bitmaps(data: Path, held_out: bool) -> Iterator[tuple[str, str, str, np.ndarray]]:
    with np.load(data / "more_bitmaps.npz") as file:
        images = file["images"]
        labels, sources, writers = (file[key].tolist() for key in ("labels", "source", "writer"))
    nist = sorted({writer for writer, source in zip(writers, sources, strict=True) if source == "nist"})
    kept_out = set(nist[::_HELD_OUT_WRITERS])
    for image, label, source, writer in zip(images, labels, sources, writers, strict=True):
        if (source == "nist" and writer in kept_out) == held_out:
            yield source, label, writer, _as_patch(image)


def _as_patch(image: np.ndarray) -> np.ndarray:
    """Centred, at the size of real ink's patches."""
    left, top, width, height = cv2.boundingRect((image > 60).astype(np.uint8))
    scale = GLYPH_PX / max(width, height)
    x, y = (
        (PATCH_PX - 1) / 2 - (start + (side - 1) / 2) * scale
        for start, side in ((left, width), (top, height))
    )
    return cv2.warpAffine(image, np.array([[scale, 0, x], [0, scale, y]]), (PATCH_PX, PATCH_PX))


def _mnist(folder: Path) -> Iterator[tuple[str, str, np.ndarray]]:
    paths = sorted(folder.rglob("*-images-idx3-ubyte"))
    if not paths:
        raise SystemExit(f"{folder} holds no MNIST files. docs/training.md says how to get them.")
    for path in paths:
        images = np.fromfile(path, np.uint8, offset=16).reshape(-1, 28, 28)
        labels = np.fromfile(
            path.with_name(path.name.replace("images-idx3", "labels-idx1")), np.uint8, offset=8
        )
        for digit in range(1, 10):
            for image in images[labels == digit][:_MNIST_A_DIGIT]:
                yield "mnist", str(digit), _as_patch(image)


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
