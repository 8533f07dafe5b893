"""A bent sheet on a table, seen through a pinhole camera with a slightly bad lens."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sheetkit.reading.pixels import Image, pixels, size_of
from sheetkit.synthetic.noise import clouds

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
