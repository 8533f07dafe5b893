"""A page as the reader has it, flat and evenly lit, after a camera or an office scanner."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from PIL.Image import fromarray

from sheetkit.galactic.reader import flat_page
from sheetkit.galactic.reader.network import readable_fields
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.pixels import Image, pixels, size_of
from sheetkit.vision.scanners import without_dither, without_streaks
from sheetkit.vision.surface import PAPER, evened, paper_white
from testkit.office import screened
from testkit.synthetic.camera import Exposure, creased, expose, hard_shadow, jpeg, soft_light
from training.pages import FilledPage

_SCANNED = 0.22
# A lighter pen does not survive pure black and white, and its marks would have no right answer.
_BOLD_PEN = 0.42


def captured(page: FilledPage, random: Generator) -> Image:
    if page.blank is not None:
        return _without_print(_flat(_photographed(page, random, least_detail=1.8), page), page, random)
    image = _scanned(page, random) if random.random() < _SCANNED else _photographed(page, random)
    if random.random() < 0.07:
        image = _vivid(image, random)
    if page.pen_weight > _BOLD_PEN and random.random() < 0.16:
        even = _flat(_black_and_white(image, random), page)
        if flat_page.is_legible(even, page.page, page.geometry):
            return flat_page.in_greys(even, readable_fields(page.geometry))
    return _flat(image, page)


def _without_print(even: Image, page: FilledPage, random: Generator) -> Image:
    """The blank never lies quite right, and no ink shows on black."""
    assert page.blank is not None
    shift = np.column_stack([np.eye(2), random.normal(0, 0.5, 2)])
    blank = cv2.warpAffine(_flat(page.blank, page), shift, size_of(even), borderMode=cv2.BORDER_REPLICATE)
    blank = cv2.GaussianBlur(blank, (0, 0), random.uniform(0.7, 1.4))
    blank = cv2.erode(blank, np.ones((random.choice((1, 3, 3)),) * 2, np.uint8))
    floor = (int(random.uniform(30, 110)),) * 3
    left = cv2.min(cv2.divide(cv2.max(even, floor), cv2.max(blank, floor), scale=PAPER), (PAPER,) * 3)
    flat_page.draw_outlines(pixels(left), readable_fields(page.geometry))
    return pixels(left)


def _flat(image: Image, page: FilledPage) -> Image:
    flat = _resized(image, page, PX_PER_MM, cv2.INTER_LINEAR)
    return evened(flat, paper_white(flat, PX_PER_MM))


def _photographed(page: FilledPage, random: Generator, least_detail: float = 2.9) -> Image:
    """A tilt is left as less detail in one direction."""
    detail = random.uniform(least_detail, 6.2) * np.array([1, random.uniform(0.72, 1)])[random.permutation(2)]
    image = _resized(page.image, page, detail)
    if random.random() < 0.06:
        image = creased(image, random)
    light = hard_shadow(random.uniform(0.3, 0.8), random) if random.random() < 0.45 else soft_light(random)
    level, warmth = random.uniform(0.55, 0.98), random.uniform(-0.05, 0.3)
    exposure = Exposure(
        white=(level, level * (1 - warmth * 0.4), min(1, level * (1 - warmth))),
        veil=random.uniform(0, 0.25) ** 1.5,
        blur_px=random.uniform(0.35, 0.95),
        motion_px=random.uniform(0, 3.5) * (random.random() < 0.2),
        noise=random.uniform(0.3, 4),
        sharpening=max(0, random.uniform(-0.6, 1.2)),
        quality=int(random.integers(62, 98)),
    )
    if random.random() < 0.3:
        # Halving a 12 MP photo takes most of its noise and blur away.
        exposure = replace(exposure, noise=exposure.noise / 3, blur_px=0.5, quality=95)
    photo = _decoded(expose(image, light, exposure, random))
    return _grey(photo) if random.random() < 0.06 else photo


def _scanned(page: FilledPage, random: Generator) -> Image:
    """At 100 dpi or more, often with the paper burnt to white."""
    tone = np.clip(np.arange(256) / 255 * random.uniform(0.96, 1.08), 0, 1) ** random.uniform(0.8, 1.4)
    image = pixels(cv2.LUT(page.image, np.round(255 * tone).astype(np.uint8)))
    if page.pen_weight > _BOLD_PEN / 2 and random.random() < 0.25:
        px_per_mm = random.choice((5.9, 7.9, 7.9, 7.9))
        grey = fromarray(_resized(image, page, px_per_mm, cv2.INTER_LINEAR)).convert("L")
        dots = screened(np.asarray(grey)) if random.random() < 0.4 else grey.convert("1")
        return without_dither(np.asarray(dots.convert("RGB")), px_per_mm)
    how = (cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_LINEAR)[random.integers(3)]
    px_per_mm = random.choice((3.94, 3.94, 4.7, 5.9, 7))
    image = _resized(image, page, px_per_mm, how)
    if (chance := random.random()) < 0.2:
        image = without_streaks(_streaked(image, 1, random), px_per_mm)[0]
    elif chance < 0.4:
        # Faint ones may be overlooked.
        image = _streaked(image, 0.3, random)
    image = _grey(image) if random.random() < 0.45 else image
    return _decoded(jpeg(image, int(random.integers(45, 98))))


def _streaked(image: Image, strongest: float, random: Generator) -> Image:
    """Dust on a feeder's glass draws a straight line, dark or pale, along the whole page."""
    image = image.copy()
    lines = image if random.random() < 0.5 else image.swapaxes(0, 1)
    for _ in range(random.integers(2, 7)):
        start, strength = random.integers(len(lines)), random.uniform(0.15, 1) * strongest
        line = lines[start : start + random.choice((1, 1, 2, 3))]
        line[:] = line * (1 - strength) + 255 * strength * (random.random() < 0.4)
    return image


def _vivid(image: Image, random: Generator) -> Image:
    saturation, contrast = random.uniform(1.2, 2), random.uniform(1.1, 1.6)
    image = pixels(cv2.addWeighted(image, saturation, _grey(image), 1 - saturation, 0))
    return pixels(cv2.LUT(image, np.round(255 * (np.arange(256) / 255) ** contrast).astype(np.uint8)))


def _black_and_white(image: Image, random: Generator) -> Image:
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    if random.random() < 0.5:
        around = cv2.blur(grey, (int(random.integers(25, 80)),) * 2) * random.uniform(0.8, 0.92)
    else:
        around = cv2.blur(cv2.dilate(grey, np.ones((41, 41), np.uint8)), (9, 9)) * random.uniform(0.62, 0.76)
    return pixels(cv2.cvtColor((grey > around).astype(np.uint8) * 255, cv2.COLOR_GRAY2RGB))


def _resized(
    image: Image, page: FilledPage, px_per_mm: float | np.ndarray, how: int = cv2.INTER_AREA
) -> Image:
    size = np.round(np.array(page.geometry.size_mm) * px_per_mm).astype(int).tolist()
    return pixels(cv2.resize(image, size, interpolation=how))


def _grey(image: Image) -> Image:
    return pixels(cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB))


def _decoded(photo: bytes) -> Image:
    image = cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR_RGB)
    assert image is not None
    return pixels(image)
