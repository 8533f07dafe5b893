"""Fits what the networks' scores count for, on real ink that they never saw."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from rich.progress import track
from scipy.optimize import minimize

from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import BLANK, SheetSeen
from sheetkit.galactic.reader.habits import CALIBRATION, Calibration, chances_of
from sheetkit.galactic.reader.network import CLASSES, Looks, look_at, readable_fields
from sheetkit.results.reader import read_file
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.surface import evened, paper_white
from testkit import composites
from testkit.real_ink import Sitting, Split, pick_sitting, sittings_in
from training.handwriting import held_out_sittings

# What the networks made of a sheet, and what each field that is not blank truly shows.
Example = tuple[Looks, dict[str, str]]
# No one field, which may be illegible, is to decide the fit.
_LEAST_CHANCE = 1e-7


def calibrate(data: Path, photos: int) -> None:
    weights = fitted(list(looked_at(data, photos)))
    CALIBRATION.write_text(json.dumps(weights._asdict()) + "\n", encoding="utf-8")


def looked_at(data: Path, count: int) -> Iterator[Example]:
    """Half by the tuning sittings, and half by the many writers whom training leaves out."""
    groups = (sittings_in(data, Split.TUNING), held_out_sittings(data))
    for number in track(range(count), "Calibrating"):
        scene = partial(_scene, groups[number % 2])
        photo, _, _, written = composites.composite_with_classes(data, scene, "calibration", number)
        (seen,) = read_file(photo)
        assert isinstance(seen, SheetSeen)
        page = seen.picture()
        even = evened(page, paper_white(page, PX_PER_MM))
        yield look_at(even, readable_fields(geometry_of(seen.reading.page))), written


def fitted(examples: Sequence[Example]) -> Calibration:
    """The weights that make the truth likeliest."""
    truths = [[CLASSES.index(shown.get(name, BLANK)) for name in looks.names] for looks, shown in examples]

    def loss(weights: np.ndarray) -> float:
        chances = (chances_of(looks, Calibration(*weights)) for looks, _ in examples)
        true = (each[np.arange(len(each)), truth] for each, truth in zip(chances, truths, strict=True))
        return -float(np.mean([np.log(each + _LEAST_CHANCE).sum() for each in true]))

    start = Calibration(first_look=1, close_up=1, alike=0.5, touching=0.5, likeness=5)
    best = minimize(loss, start, method="L-BFGS-B", bounds=[(0.01, 30)] * len(start), tol=1e-4)
    return Calibration(*best.x.round(2).tolist())


def _scene(
    sittings: list[Sitting], materials: composites.Materials, number: int, random: Generator
) -> composites.Scene:
    scene = composites.everyday(materials, number, random)
    scene = replace(composites.at_3_megapixels(scene), kept_as=1 + number // 2 % 2, split=Split.TUNING)
    return composites.in_ink_of(pick_sitting(sittings, random), scene, "numbers", random.uniform(4.5, 8))
