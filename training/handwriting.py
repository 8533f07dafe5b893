"""The glyphs that the network learns from."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from math import sqrt
from pathlib import Path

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
_WORTH = {"mnist": 2000, "pendigits": 900, "bhmsds": 300, "nist": 150, "semeion": 160}
_USUAL_WORTH, _DRAWN_WORTH, _RARE_WORTH = 200, 400, 30
# The makers of these changed the strokes' width, so only the path of the pen is taken.
_DISTORTED = ("semeion", "optdigits")
# A traced scan falls into more strokes than this, which must stay joined.
_WHOLE_STROKES, _POINTS = 3, 32
# One in so many of the NIST writers is kept for calibrating.
_HELD_OUT_WRITERS = 6
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


# A source, a label, the writer if known, and a picture.
_Scan = tuple[str, str, str, np.ndarray]
# One character as each writer wrote it, a few times. An unknown writer wrote it once.
_Writers = list[list[Glyph | np.ndarray]]


class MixedHand:
    """A hand that is somebody else's for every character: real strokes, traced scans, fonts or a model."""

    def __init__(self, data: Path, downloads: Path) -> None:
        # By label, then by source. A scan is traced when it is first wanted.
        self._glyphs: dict[str, dict[str, _Writers]] = defaultdict(partial(defaultdict, list))
        self._pictures: dict[str, dict[str, _Writers]] = defaultdict(partial(defaultdict, list))
        for source, file in _STROKE_FILES.items():
            for writer in load_writers(data / f"{file}.jsonl.gz", [source]):
                for label, glyphs in writer.items():
                    self._glyphs[label][source].append(list(glyphs))
        for label, glyph in _font_glyphs(downloads):
            self._glyphs[label]["fonts"].append([glyph])
        scans: dict[tuple[str, str, str], list[np.ndarray]] = defaultdict(list)
        for source, label, name, picture in (*_mnist(downloads), *_more_bitmaps(data, False), *_ink(data)):
            scans[source, label, name or str(len(scans))].append(picture)
        for (source, label, _), pictures in scans.items():
            self._glyphs[label][source].append(list(pictures))
            if source not in _DISTORTED:
                self._pictures[label][source].append(list(pictures))
        self._worths = {label: _worths(sources) for label, sources in self._glyphs.items()}
        self._picture_worths = {label: _worths(sources) for label, sources in self._pictures.items()}

    def __call__(self, label: str, random: Generator) -> Glyph:
        return self.glyphs(label, 1, random)[0]

    def glyphs(self, label: str, count: int, random: Generator) -> list[Glyph]:
        """All by one hand."""
        sources, rare = list(self._glyphs[label].values()), RARE_FORMS.get(label, ())
        choice = _choose([*self._worths[label], _RARE_WORTH * len(rare), _DRAWN_WORTH], random)
        shake = random.uniform(2, 6)
        if choice == len(sources):
            glyphs = [glyph_from(rare[random.integers(len(rare))], random, shake * 0.7)] * count
        elif choice > len(sources):
            glyphs = [drawn_glyph(label, random, shake=shake)] * count
        else:
            written, glyphs = sources[choice][random.integers(len(sources[choice]))], []
            for index in random.integers(len(written), size=count):
                if isinstance(glyph := written[index], np.ndarray):
                    glyph = written[index] = _traced(cv2.GaussianBlur(glyph, (0, 0), 0.7) > 100)
                glyphs.append(glyph)
        haste, seed = random.uniform(0, 1), random.integers(1 << 60)
        hurried = (_hurried(glyph, haste, np.random.default_rng(seed), random) for glyph in glyphs)
        return [_bent(glyph, np.random.default_rng(seed)) for glyph in hurried]

    def pictures(self, label: str, random: Generator) -> list[Glyph | np.ndarray]:
        """Two by one hand, as they were scanned or photographed, with 255 for the darkest ink."""
        writers = list(self._pictures[label].values())[_choose(self._picture_worths[label], random)]
        written = writers[random.integers(len(writers))]
        return [written[index] for index in random.integers(len(written), size=2)]


def held_out_sittings(data: Path) -> list[Sitting]:
    """Forms by writers whom `MixedHand` leaves out, as grey ink."""
    patches: dict[str, dict[str, list[Patch]]] = defaultdict(lambda: defaultdict(list))
    for _, label, writer, picture in _more_bitmaps(data, held_out=True):
        image = cv2.cvtColor(cv2.convertScaleAbs(picture, alpha=-0.6, beta=255), cv2.COLOR_GRAY2RGB)
        patches[writer][label].append(Patch(pixels(image), 1))
    return [Sitting(f"nist/{writer}", dict(patches[writer])) for writer in sorted(patches)]


def _worths(sources: Mapping[str, _Writers]) -> list[int]:
    return [min(sum(map(len, each)), _WORTH.get(source, _USUAL_WORTH)) for source, each in sources.items()]


def _choose(worths: Sequence[int], random: Generator) -> int:
    """A small set gets a small share, or the network would learn it by heart."""
    bounds = list(accumulate(map(sqrt, worths)))
    return bisect(bounds, random.random() * bounds[-1])


def _hurried(glyph: Glyph, haste: float, habit: Generator, random: Generator) -> Glyph:
    """The pen veers, cuts corners, and stops short or runs on. That opens loops, or closes gaps."""
    if len(glyph) > _WHOLE_STROKES:
        return glyph
    # Now and then, it stays down between strokes.
    glyph = [np.vstack(glyph)] if len(glyph) == 2 and habit.random() < 0.1 else glyph
    strokes, knots = [], np.linspace(0, 1, 7)
    for stroke in glyph:
        points = stroke @ np.array([1, 1j])
        lengths = np.cumsum(np.abs(np.diff(points, prepend=points[0])))
        if lengths[-1] < 0.2:
            strokes.append(stroke)
            continue
        noise = haste * (0.85 * habit.standard_normal((3, 7)) + 0.5 * random.standard_normal((3, 7)))
        start, end = noise[2, :2] * min(0.13, 0.1 * lengths[-1])
        along = np.linspace(max(start, 0), lengths[-1] - max(end, 0), _POINTS)
        points = np.interp(along, lengths, points)
        changes = np.interp(np.linspace(0, 1, _POINTS - 1), knots, 0.2 * noise[0] + 0.13j * noise[1])
        steps = np.diff(points) * np.exp(changes)
        reach = 1 + 2 * int(min(abs(noise[2, 2]) * 2, 2))
        steps = np.convolve(np.pad(steps, reach // 2, "edge"), np.ones(reach) / reach, "valid")
        for index, over in ((0, start), (-1, end)):
            steps[index] *= 1 + max(-over, 0) * 0.7 / (along[1] - along[0])
        moved = np.cumsum([0, *steps])
        moved += points.mean() - moved.mean()
        strokes.append(np.column_stack([moved.real, moved.imag]))
    return strokes


def _bent(glyph: Glyph, random: Generator) -> Glyph:
    waves, phases = random.normal(0, 3.2, (2, 2)), random.uniform(0, 6.3, 2)
    depth = random.uniform(0, 0.06)
    stretch = np.array([[np.exp(random.normal(0, 0.17)), 0], [random.normal(-0.03, 0.11), 1]])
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


def _ink(data: Path) -> Iterator[_Scan]:
    for sitting in sittings_in(data, Split.TRAINING):
        for label, patches in sitting.patches.items():
            for patch in patches:
                darkness = 255 - patch.image.mean(axis=2)
                full = np.percentile(darkness, 99)
                picture = np.minimum(darkness * 255 / full, 255).astype(np.uint8)
                yield sitting.writer, label, sitting.name, picture


def _more_bitmaps(data: Path, held_out: bool) -> Iterator[_Scan]:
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


def _mnist(folder: Path) -> Iterator[_Scan]:
    paths = sorted(folder.rglob("*-images-idx3-ubyte"))
    if not paths:
        raise SystemExit(f"{folder} holds no MNIST files. docs/training.md says how to get them.")
    for path in paths:
        images = np.fromfile(path, np.uint8, offset=16).reshape(-1, 28, 28)
        labels = np.fromfile(
            path.with_name(path.name.replace("images-idx3", "labels-idx1")), np.uint8, offset=8
        )
        for digit in range(1, 10):
            for image in images[labels == digit]:
                yield "mnist", str(digit), "", _as_patch(image)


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
