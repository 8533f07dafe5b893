"""A bent sheet on a table, its light, and what a phone's camera makes of it."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sheetkit.vision.pixels import Image, pixels, size_of

_TILE = 509


def clouds(size: tuple[int, int], feature_px: float, random: Generator) -> NDArray[np.float32]:
    """Smooth noise of (width, height), with a standard deviation near 1."""
    small = random.standard_normal((int(size[1] / feature_px) + 2, int(size[0] / feature_px) + 2), np.float32)
    return np.asarray(cv2.resize(small, size, interpolation=cv2.INTER_CUBIC), np.float32)


def grain(size: tuple[int, int], random: Generator) -> NDArray[np.float32]:
    """Noise of (width, height) that differs from pixel to pixel, with a standard deviation of 1."""
    tile = np.roll(_tile(), tuple(random.integers(_TILE, size=2)), axis=(0, 1))
    return np.tile(tile, (size[1] // _TILE + 1, size[0] // _TILE + 1))[: size[1], : size[0]]


@cache
def _tile() -> NDArray[np.float32]:
    return np.random.default_rng(0).standard_normal((_TILE, _TILE), np.float32)


Array = NDArray[np.float64]
TWELVE_MEGAPIXELS = (4032, 3024)
# As a share of the photo's long side: a phone's main camera.
_FOCAL_LENGTH = 0.78
_MESH_PX = 12


@dataclass(frozen=True)
class Pose:
    size: tuple[int, int] = TWELVE_MEGAPIXELS
    rotation_degrees: float = 0
    tilt_degrees: float = 0
    # Which way the camera leans, and which way the paper bends.
    tilt_towards: float = 0
    curl_towards: float = 0
    curl_mm: float = 0
    fold_mm: float = 0
    # How much of the frame the sheet fills, in the direction that is tightest.
    fill: float = 0.9
    # Where the sheet sits in the room that is left, from -1 to 1.
    shift: tuple[float, float] = (0, 0)
    distortion: float = 0


def plain_table(random: Generator) -> Image:
    streaks = cv2.resize(clouds((30, 900), 5, random), (1200, 900), interpolation=cv2.INTER_CUBIC)
    return pixels(np.clip(np.array((150, 105, 68)) * (1 + 0.07 * streaks[..., None]), 0, 255))


def stage(page: Image, size_mm: tuple[float, float], table: Image, pose: Pose) -> Image:
    """The page as the camera sees it, before light and lens. `table` may be an earlier scene."""
    x, y = _page_points(size_mm, pose)
    px_per_mm = page.shape[1] / size_mm[0]
    # Sampling a page that is finer than the photo would make its lines ragged.
    step = px_per_mm * float(np.median(np.hypot(np.diff(x), np.diff(y)))) * x.shape[1] / pose.size[0]
    if step > 1.4:
        page = pixels(cv2.resize(page, None, fx=1.1 / step, fy=1.1 / step, interpolation=cv2.INTER_AREA))
    maps = [
        cv2.resize(((points / length + 0.5) * count - 0.5).astype(np.float32), pose.size)
        for points, length, count in zip((x, y), size_mm, size_of(page), strict=True)
    ]
    scene = cv2.resize(table, pose.size)
    cv2.remap(page, maps[0], maps[1], cv2.INTER_LINEAR, scene, cv2.BORDER_TRANSPARENT)
    return pixels(scene)


def creased(page: Image, random: Generator) -> Image:
    """A fold down the middle leaves a dark line, and one half catches less light."""
    across = np.linspace(-1, 1, page.shape[1])
    light = 1 - random.uniform(0.1, 0.25) * np.exp(-((across / 0.002) ** 2))
    light -= random.uniform(0.04, 0.14) * (across > 0) * np.exp(-np.abs(across) * 3)
    return np.asarray(page * light[None, :, None].astype(np.float32), np.uint8)


def _height_mm(x: Array, y: Array, size_mm: tuple[float, float], pose: Pose) -> Array:
    u, v = np.clip(2 * x / size_mm[0], -1.1, 1.1), np.clip(2 * y / size_mm[1], -1.1, 1.1)
    cos, sin = np.cos(pose.curl_towards), np.sin(pose.curl_towards)
    along = (u * cos + v * sin) / (abs(cos) + abs(sin))
    curl = np.abs(along) ** 2.5 * np.where(along > 0, 1, 0.5)
    return np.asarray(pose.curl_mm * curl + pose.fold_mm * np.clip(1 - np.abs(u) * 1.6, 0, 1))


def _page_points(size_mm: tuple[float, float], pose: Pose) -> tuple[Array, Array]:
    """For a coarse mesh of the photo, the point of the page that it shows, from the page's centre."""
    axis = np.array([np.cos(pose.tilt_towards), np.sin(pose.tilt_towards), 0])
    tilt = cv2.Rodrigues(axis * np.radians(pose.tilt_degrees))[0]
    turn = np.asarray(tilt @ cv2.Rodrigues(np.array([0, 0, np.radians(pose.rotation_degrees)]))[0])
    half_view = np.array(pose.size) / max(pose.size) / 2 / _FOCAL_LENGTH
    eye = -turn.T @ _page_position(size_mm, turn, half_view, pose)

    columns, rows = pose.size[0] // _MESH_PX, pose.size[1] // _MESH_PX
    u, v = np.meshgrid((np.arange(columns) + 0.5) / columns * 2 - 1, (np.arange(rows) + 0.5) / rows * 2 - 1)
    u, v = u * half_view[0], v * half_view[1]
    bulge = 1 + pose.distortion * (u**2 + v**2)
    rays = np.stack([u * bulge, v * bulge, np.ones_like(u)], axis=-1) @ turn
    slopes = rays[..., :2] / np.maximum(rays[..., 2:], 0.05)
    height = np.zeros_like(u)
    for _ in range(5):
        x, y = np.moveaxis(eye[:2] + slopes * (-height - eye[2])[..., None], -1, 0)
        height = _height_mm(x, y, size_mm, pose)
    return x, y


def _page_position(size_mm: tuple[float, float], turn: Array, half_view: Array, pose: Pose) -> Array:
    """Where the page's centre is before the camera, when it is framed as the pose asks."""
    x, y = np.array([-1, 1, 1, -1]) * size_mm[0] / 2, np.array([-1, -1, 1, 1]) * size_mm[1] / 2
    corners = np.column_stack([x, y, -_height_mm(x, y, size_mm, pose)]) @ turn.T
    position = np.array([0, 0, 400.0])
    for _ in range(25):
        seen = (corners + position)[:, :2] / (corners + position)[:, 2:]
        middle, half = (seen.max(axis=0) + seen.min(axis=0)) / 2, np.ptp(seen, axis=0) / 2
        position[:2] += 0.7 * (np.array(pose.shift) * (half_view - half) - middle) * position[2]
        position *= ((half / half_view).max() / pose.fill) ** 0.6
    return position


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
