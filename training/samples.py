"""Makes labelled crops: python -m training.samples DATA DOWNLOADS OUT.npz"""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from rich.progress import track

from sheetkit.paper.fields import Kind, kind_of
from sheetkit.paper.reading import BLANK
from sheetkit.reading.detections import PX_PER_MM
from sheetkit.reading.galactic.classes import CLASSES
from sheetkit.reading.galactic.crops import crops_of
from sheetkit.reading.galactic.light import evened, paper_white
from sheetkit.reading.pixels import Image, pixels
from sheetkit.synthetic.camera import creased
from sheetkit.synthetic.optics import Exposure, expose, hard_shadow, soft_light
from training.handwriting import MixedHand
from training.pages import FilledPage, filled_page

# Most circles are easy, so fewer of them are kept.
_KEPT_CIRCLES = 0.35


def photographed(page: FilledPage, random: Generator) -> Image:
    """The page as the reader has it after flattening. A tilt is left as less detail in one direction."""
    detail = random.uniform(2.7, 6.2) * np.array([1, random.uniform(0.7, 1)])[random.permutation(2)]
    size_mm = np.array(page.geometry.size_mm)
    image = creased(page.image, random) if random.random() < 0.1 else page.image
    image = pixels(
        cv2.resize(image, np.round(size_mm * detail).astype(int).tolist(), interpolation=cv2.INTER_AREA)
    )
    light = hard_shadow(random.uniform(0.3, 0.8), random) if random.random() < 0.45 else soft_light(random)
    level, warmth = random.uniform(0.55, 0.98), random.uniform(-0.05, 0.3)
    exposure = Exposure(
        white=(level, level * (1 - warmth * 0.4), min(1, level * (1 - warmth))),
        veil=random.uniform(0, 0.25) ** 1.5,
        blur_px=random.uniform(0.35, 1.0),
        motion_px=random.uniform(0, 3.5) * (random.random() < 0.2),
        noise=random.uniform(0.3, 4.2),
        sharpening=max(0, random.uniform(-0.6, 1.2)),
        quality=int(random.integers(62, 98)),
    )
    if random.random() < 0.15:
        exposure = replace(exposure, white=(1, 1, 1), veil=0, noise=0.1, blur_px=0.3, motion_px=0, quality=98)
    photo = cv2.imdecode(
        np.frombuffer(expose(image, light, exposure, random), np.uint8), cv2.IMREAD_COLOR_RGB
    )
    assert photo is not None
    if random.random() < 0.08:
        photo = cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    flat = pixels(cv2.resize(photo, np.round(size_mm * PX_PER_MM).astype(int).tolist()))
    return evened(flat, paper_white(flat, PX_PER_MM))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("downloads", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--pages", type=int, default=800)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    hand = MixedHand(options.data, options.downloads)
    crops, labels = [], []
    for number in track(range(options.pages), "Filling in sheets"):
        random = np.random.default_rng([options.seed, number])
        page = filled_page(hand, random)
        misalignment_mm = random.uniform(0.05, 0.35)
        boxes = {
            name: page.geometry.fields[name].moved(*random.normal(0, misalignment_mm, 2))
            for name in page.looks
            if kind_of(name) is not Kind.CIRCLE or random.random() < _KEPT_CIRCLES
        }
        crops.append(crops_of(photographed(page, random), PX_PER_MM, boxes))
        for name in boxes:
            look = page.looks[name]
            weight = np.log(page.pen_weight) if look != BLANK else np.nan
            labels.append((list(Kind).index(kind_of(name)), CLASSES.index(look), weight))
    kinds, looks, weights = np.array(labels).T
    np.savez(options.out, crops=np.concatenate(crops), kinds=kinds, looks=looks, weights=weights)


if __name__ == "__main__":
    main()
