"""Light, and what a phone's lens, sensor and software do to a picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.reading.pixels import Image, pixels, size_of
from sheetkit.synthetic.noise import clouds, grain


@dataclass(frozen=True)
class Exposure:
    # What white paper in full light comes out as, from 0 to 1.
    white: tuple[float, float, float] = (0.92, 0.9, 0.86)
    # Stray light, or sheen on pencil and film, as a share of white.
    veil: float = 0.02
    blur_px: float = 1.0
    motion_px: float = 0
    noise: float = 3
    sharpening: float = 0.4
    quality: int = 90


def soft_light(random: Generator) -> Image:
    """An uneven room, as a small picture in which white is full light."""
    level = 0.88 + 0.07 * clouds((160, 120), 90, random)
    return pixels(cv2.cvtColor(np.clip(level * 255, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2RGB))


def hard_shadow(depth: float, random: Generator) -> Image:
    """The shadow of a phone and a hand, taking `depth` of the light."""
    shape = np.zeros((450, 600), np.uint8)
    x, y = random.uniform(150, 450), random.uniform(130, 320)
    phone = ((x, y), (random.uniform(130, 220), random.uniform(280, 520)), random.uniform(0, 180))
    cv2.fillConvexPoly(shape, cv2.boxPoints(phone).astype(np.int32), (255,))
    for _ in range(3):
        finger = (int(x + random.normal(0, 80)), int(y + random.normal(0, 80)))
        cv2.ellipse(shape, (finger, (36, 110), random.uniform(0, 180)), (255,), -1)
    shade = cv2.GaussianBlur(shape, (0, 0), random.uniform(0.8, 5))[..., None] / 255
    return np.asarray(255 * (1 - shade * np.clip(depth * random.uniform(0.95, 1.05, 3), 0, 0.85)), np.uint8)


def expose(scene: Image, light: Image, exposure: Exposure, random: Generator) -> bytes:
    """The scene under the light, as the JPEG that a phone saves."""
    size = size_of(scene)
    gain = (light * np.array(exposure.white)).astype(np.uint8)
    image = cv2.convertScaleAbs(scene, alpha=1 - exposure.veil, beta=255 * exposure.veil)
    image = cv2.multiply(image, cv2.resize(gain, size), scale=1 / 255)
    image = cv2.GaussianBlur(image, (0, 0), exposure.blur_px)
    if exposure.motion_px > 1:
        image = cv2.filter2D(image, -1, _streak(exposure.motion_px, random.uniform(0, np.pi)))
    noise = np.clip(grain(size, random) * exposure.noise + 128.5, 0, 255).astype(np.uint8)
    image = cv2.addWeighted(image, 1, cv2.merge([noise, np.roll(noise, 1, axis=0), noise]), 1, -128)
    if exposure.sharpening:
        soft = cv2.GaussianBlur(image, (0, 0), 1.5 * exposure.blur_px)
        image = cv2.addWeighted(image, 1 + exposure.sharpening, soft, -exposure.sharpening, 0)
    return jpeg(pixels(image), exposure.quality)


def jpeg(image: Image, quality: int) -> bytes:
    bgr = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _streak(length_px: float, angle: float) -> cv2.typing.MatLike:
    reach = int(length_px / 2) + 1
    down, right = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    along, across = right * np.cos(angle) + down * np.sin(angle), down * np.cos(angle) - right * np.sin(angle)
    kernel = np.clip(1 - np.abs(across), 0, 1) * np.clip(length_px / 2 + 0.5 - np.abs(along), 0, 1)
    return np.asarray(kernel / kernel.sum(), np.float32)
