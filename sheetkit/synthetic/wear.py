"""What happens to a sheet besides writing: the printer, and things that lie on it."""

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.reading.pixels import Image, pixels, size_of
from sheetkit.synthetic.noise import clouds, grain

_SKINS = ((236, 190, 165), (205, 150, 115), (150, 100, 70), (95, 62, 45))
_DICE = ((245, 245, 240), (40, 80, 190), (200, 40, 40), (30, 30, 35))
_PIPS = ((0, 0), (-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))


def printed(page: Image, darkness: float, random: Generator) -> Image:
    """As a home printer makes it: ink spreads, toner is grainy, and black is not quite black.

    `darkness` is 1 for a true print, more for a dark one and less for a pale one.
    """
    tone = (np.arange(256) / 255) ** darkness
    black = random.uniform(0.06, 0.16) + max(0, 1 - darkness) * 0.45
    page = pixels(cv2.LUT(page, np.round(255 * (black + (1 - black) * tone)).astype(np.uint8)))
    spread = cv2.erode(page, np.ones((2, 2), np.uint8))
    share = random.uniform(0, 0.35)
    page = pixels(cv2.addWeighted(page, 1 - share, spread, share, 0))
    toner = cv2.convertScaleAbs(grain(size_of(page), random), alpha=random.uniform(8, 45))
    speckle = cv2.multiply(cv2.bitwise_not(page), cv2.cvtColor(toner, cv2.COLOR_GRAY2RGB), scale=1 / 512)
    return pixels(cv2.subtract(page, speckle))


def sheen(page: Image, strength: float, random: Generator) -> Image:
    """A lamp mirrored in graphite or film: over part of the page, dark marks turn pale."""
    shine = np.clip(clouds((64, 48), 22, random) * 0.7 + 0.2, 0, 1) * strength * 255
    veil = cv2.resize(cv2.cvtColor(shine.astype(np.uint8), cv2.COLOR_GRAY2RGB), size_of(page))
    return pixels(cv2.add(page, cv2.multiply(cv2.bitwise_not(page), veil, scale=1 / 255)))


def clutter(table: Image, random: Generator) -> Image:
    """Pens, mugs, scraps of paper and dark squares that are no markers."""
    table = table.copy()
    for _ in range(random.integers(9)):
        x, y = (random.uniform(0, 1, 2) * size_of(table)).tolist()
        width, height = ((260, 12), (45, 45), (200, 140), (30, 30))[random.integers(4)]
        colour = ((245, 245, 240), (20, 20, 20), random.integers(0, 256, 3).tolist())[random.integers(3)]
        corners = cv2.boxPoints(((x, y), (width, height), random.uniform(0, 180))).astype(np.int32)
        cv2.fillConvexPoly(table, corners, colour, cv2.LINE_AA)
        if random.random() < 0.3:
            cv2.circle(table, (int(x), int(y)), 70, colour, -1, cv2.LINE_AA)
    return table


def cover(page: Image, px_per_mm: float, thing: str, at_mm: tuple[float, float], random: Generator) -> Image:
    """Put a "thumb", a "die" or "glare" on the page. Returns how much it hides of each pixel, up to 255."""
    hidden = np.zeros(page.shape[:2], np.uint8)
    reach = int(24 * px_per_mm)
    x, y = (round(value * px_per_mm) for value in at_mm)
    window = np.s_[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
    rows, columns = np.mgrid[: hidden[window].shape[0], : hidden[window].shape[1]].astype(np.float32)
    right, down = (columns - min(x, reach)) / px_per_mm, (rows - min(y, reach)) / px_per_mm
    angle = random.uniform(0, np.pi)
    u, v = right * np.cos(angle) + down * np.sin(angle), down * np.cos(angle) - right * np.sin(angle)
    if thing == "glare":
        distance = np.hypot(u / random.uniform(7, 17), v / random.uniform(6, 12))
        alpha, paint = np.clip((1.3 - distance) * 2.2, 0, 1), np.full((*u.shape, 3), 255.0)
    else:
        if thing == "thumb":
            distance = np.hypot(u / random.uniform(9, 19), v / random.uniform(6.5, 10))
            colour = _SKINS[random.integers(len(_SKINS))]
            paint = np.array(colour) * (1 - random.uniform(0, 0.3) * distance[..., None] ** 2)
        else:
            half = random.uniform(5.5, 8.5)
            distance = ((u / half) ** 8 + (v / half) ** 8) ** (1 / 8)
            colour = _DICE[random.integers(len(_DICE))]
            paint = np.full((*u.shape, 3), colour, np.float64)
            number = int(random.integers(1, 7))
            for across, along in _PIPS[1 - number % 2 :][:number]:
                pip = np.hypot(u - across * half / 2, v - along * half / 2) < half / 5.5
                paint[pip] = 20 if colour[1] > 200 else 245
        alpha = np.clip((1 - distance) * 30, 0, 1)
        shadow = 1 - random.uniform(0, 0.45) * np.clip((1.25 - distance) * 4, 0, 1)
        page[window] = page[window] * shadow[..., None]
    page[window] = np.clip(page[window] * (1 - alpha[..., None]) + paint * alpha[..., None], 0, 255)
    hidden[window] = alpha * 255
    return hidden
