"""Fits what the networks' scores count for, on real ink that they never saw."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from rich.progress import track

from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import SheetSeen
from sheetkit.galactic.reader.habits import CALIBRATION, evidence
from sheetkit.galactic.reader.network import CHARACTERS, Array, Looks, look_at, readable_fields
from sheetkit.results.reader import read_file
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.surface import evened, paper_white
from testkit import composites
from testkit.real_ink import Sitting, Split, pick_sitting, sittings_in
from training.handwriting import held_out_sittings

_EVIDENCE = ("first", "close-up", "alike", "touching")


def calibrate(data: Path, photos: int) -> None:
    examples = [
        example for looks, written in looked_at(data, photos) for example in _examples(looks, written)
    ]
    CALIBRATION.write_text(
        json.dumps(dict(zip(_EVIDENCE, fitted(examples), strict=True))) + "\n", encoding="utf-8"
    )


def looked_at(data: Path, count: int) -> Iterator[tuple[Looks, dict[str, str]]]:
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


def fitted(examples: Sequence[tuple[Array, int]]) -> list[float]:
    """The weights that make the true characters likeliest."""
    table, truth = (torch.from_numpy(np.array(column)) for column in zip(*examples, strict=True))
    weights = torch.full((len(_EVIDENCE),), 0.3, dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = torch.nn.functional.cross_entropy(table @ weights, truth)
        value.backward()
        return value

    optimiser.step(loss)
    return [round(weight, 3) for weight in weights.tolist()]


def _examples(looks: Looks, written: dict[str, str]) -> Iterator[tuple[Array, int]]:
    for row, table in zip(looks.written, evidence(looks), strict=True):
        if (truth := written.get(looks.names[row])) in CHARACTERS:
            yield table, CHARACTERS.index(truth)


def _scene(
    sittings: list[Sitting], materials: composites.Materials, number: int, random: Generator
) -> composites.Scene:
    scene = composites.everyday(materials, number, random)
    scene = replace(composites.at_3_megapixels(scene), kept_as=1 + number // 2 % 2, split=Split.TUNING)
    return composites.in_ink_of(pick_sitting(sittings, random), scene, "numbers", random.uniform(4.5, 8))
