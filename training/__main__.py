"""Rebuilds the shipped networks, and their calibration: python -m training DATA DOWNLOADS"""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from sheetkit.galactic.reader.network import CIRCLES, HANDWRITING, ROUND_KINDS
from testkit.real_ink import Split, sittings_in
from training.calibration import calibrate
from training.characters import CharacterWriter
from training.fitting import fit, learning_rates
from training.handwriting import MixedHand
from training.networks import circles_network, export, handwriting_network
from training.samples import KINDS, Background, Samples, page_samples

PAGES, GLYPHS, STEPS, CIRCLE_STEPS, CALIBRATION_SHEETS = 2000, 7000, 22000, 9000, 240
RATE = 3e-3


def train_handwriting(
    samples: Samples, backgrounds: Sequence[Background], hand: MixedHand, steps: int
) -> None:
    torch.manual_seed(0)
    random = np.random.default_rng(3)
    fresh = partial(CharacterWriter(hand, backgrounds, GLYPHS, random).samples, 72)
    stored = samples.take(~_are_round(samples))
    for average in fit(handwriting_network(), stored, 56, fresh, learning_rates(RATE, steps), random):
        export(average, HANDWRITING)


def train_circles(samples: Samples, steps: int) -> None:
    torch.manual_seed(0)
    stored, random = samples.take(_are_round(samples)), np.random.default_rng(2)
    for average in fit(circles_network(), stored, 128, None, learning_rates(RATE, steps), random):
        export(average, CIRCLES)


def _are_round(samples: Samples) -> np.ndarray:
    return np.isin(samples.kinds, [KINDS.index(kind) for kind in ROUND_KINDS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("downloads", type=Path)
    parser.add_argument("--share", type=float, default=1, help="of the pages and steps, for a trial")
    options = parser.parse_args()
    pages, steps, circle_steps, sheets = (
        max(2, round(count * options.share)) for count in (PAGES, STEPS, CIRCLE_STEPS, CALIBRATION_SHEETS)
    )
    hand = MixedHand(options.data, options.downloads)
    samples, backgrounds = page_samples(hand, sittings_in(options.data, Split.TRAINING), pages)
    train_circles(samples, circle_steps)
    train_handwriting(samples, backgrounds, hand, steps)
    calibrate(options.data, sheets)


if __name__ == "__main__":
    main()
