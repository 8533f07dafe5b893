"""Rebuilds the shipped networks, and their calibration: python -m training DATA DOWNLOADS"""

import argparse
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import torch
from rich.progress import track

from sheetkit.galactic.reader.network import CELLS, CIRCLES, CLOSE_UP_PX, CROP_PX, HANDWRITING
from testkit.real_ink import Sitting, Split, sittings_in
from training import networks
from training.calibration import calibrate
from training.characters import CharacterWriter, Pairs, written_pairs
from training.fitting import fit, learning_rates
from training.handwriting import MixedHand
from training.lessons import FieldLesson, HandwritingLesson
from training.samples import PageSamples, Samples, page_samples

PAGES, PAIRS, CALIBRATION_SHEETS = 2800, 120_000, 240
HANDWRITING_STEPS, CELL_STEPS, CIRCLE_STEPS = 16_000, 20_000, 13_000
_PAIRS_A_TASK = 500
_writers: list[tuple[MixedHand, Sequence[Sitting]]] = []


def train(data: Path, downloads: Path, share: float) -> None:
    writers = MixedHand(data, downloads), sittings_in(data, Split.TRAINING)
    with ProcessPoolExecutor(initializer=_start_worker, initargs=writers) as pool:
        count = _part(PAGES, share)
        pages = _joined(track(pool.map(_page, range(count), chunksize=5), "Filling in sheets", total=count))
        writer = CharacterWriter(
            pool.map(_pairs, range(_part(PAIRS / _PAIRS_A_TASK, share))), pages.backgrounds
        )
    characters = HandwritingLesson(writer, pages.close_ups)
    for network, lesson, steps, side_px, path in (
        (networks.circles_network, FieldLesson(pages.circles), CIRCLE_STEPS, CROP_PX, CIRCLES),
        (networks.cells_network, FieldLesson(pages.cells), CELL_STEPS, CROP_PX, CELLS),
        (networks.handwriting_network, characters, HANDWRITING_STEPS, CLOSE_UP_PX, HANDWRITING),
    ):
        print(f"Training {path.name}", flush=True)
        torch.manual_seed(0)
        networks.export(fit(network(), lesson, learning_rates(_part(steps, share))), side_px, path)


def _part(count: float, share: float) -> int:
    return max(2, round(count * share))


def _joined(pages: Iterable[PageSamples]) -> PageSamples:
    return PageSamples(*map(Samples.joined, zip(*pages, strict=True)))


def _start_worker(hand: MixedHand, sittings: Sequence[Sitting]) -> None:
    cv2.setNumThreads(1)
    _writers.append((hand, sittings))


def _page(number: int) -> PageSamples:
    return page_samples(*_writers[0], number)


def _pairs(number: int) -> Pairs:
    return written_pairs(_writers[0][0], _PAIRS_A_TASK, number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("downloads", type=Path)
    parser.add_argument("--share", type=float, default=1, help="of the pages and steps")
    options = parser.parse_args()
    train(options.data, options.downloads, options.share)
    calibrate(options.data, _part(CALIBRATION_SHEETS, options.share))


if __name__ == "__main__":
    main()
