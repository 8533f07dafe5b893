"""Rebuilds the shipped networks, and their calibration: python -m training DATA DOWNLOADS"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from sheetkit.galactic.reader.network import GLANCE, HANDWRITING, network_input
from testkit.real_ink import Split, sittings_in
from training.calibration import calibrate
from training.characters import CharacterWriter
from training.fitting import fit, learning_rates
from training.handwriting import MixedHand
from training.networks import export, glance_network, handwriting_network, resume
from training.samples import Background, Samples, page_samples

# Training goes on from these. They know real ink and the first release's art already.
START = Path(__file__).with_name("start")
PAGES, GLYPHS, STEPS, GLANCE_STEPS = 800, 7000, 6000, 2000
CALIBRATION_PHOTOS = 120
RATE, GLANCE_RATE = 3e-4, 6e-4
# From scratch, it takes so many times the pages, the steps and the rates.
_FROM_SCRATCH = 5


def train_handwriting(
    samples: Samples,
    backgrounds: Sequence[Background],
    hand: MixedHand,
    rates: Iterable[float],
    start: Path | None,
    out: Path,
) -> None:
    random = np.random.default_rng(3)
    fresh = partial(CharacterWriter(hand, backgrounds, GLYPHS, random).samples, 56)
    network = _started(handwriting_network, samples, start and start / HANDWRITING.name)
    for average in fit(network, samples, 40, fresh, rates, random):
        export(average, out / HANDWRITING.name)


def train_glance(samples: Samples, rates: Iterable[float], start: Path | None, out: Path) -> None:
    samples = samples.take(~samples.close_up)
    network = _started(glance_network, samples, start and start / GLANCE.name)
    for average in fit(network, samples, 128, None, rates, np.random.default_rng(2)):
        export(average, out / GLANCE.name)


def _started(build: Callable[[], nn.Sequential], samples: Samples, weights: Path | None) -> nn.Sequential:
    torch.manual_seed(0)
    network = build()
    if weights:
        some = np.random.default_rng(0).choice(len(samples.crops), 1024)
        resume(network, weights, torch.from_numpy(network_input(samples.crops[some])))
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("downloads", type=Path)
    parser.add_argument("--share", type=float, default=1, help="of the pages and steps, for a trial")
    parser.add_argument("--from-scratch", action="store_true", help="without the networks in training/start")
    options = parser.parse_args()
    times = _FROM_SCRATCH if options.from_scratch else 1
    pages, steps, glance_steps, photos = (
        max(2, round(count * options.share))
        for count in (times * PAGES, times * STEPS, times * GLANCE_STEPS, CALIBRATION_PHOTOS)
    )
    start, out = None if options.from_scratch else START, HANDWRITING.parent
    hand = MixedHand(options.data, options.downloads)
    samples, backgrounds = page_samples(hand, sittings_in(options.data, Split.TRAINING), pages)
    train_glance(samples, learning_rates(times * GLANCE_RATE, glance_steps), start, out)
    train_handwriting(samples, backgrounds, hand, learning_rates(times * RATE, steps), start, out)
    calibrate(options.data, photos)


if __name__ == "__main__":
    main()
