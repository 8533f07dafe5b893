"""Prints that no release has made, so that old ones, future ones and designers' own read too."""

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.drawing.paper import ART_STRENGTH, Rect
from sheetkit.galactic.formats.fields import CLEAR_MM, Group, Kind, kind_of, parse
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.reader.network import readable_fields
from sheetkit.vision.pixels import Image, cut_out, pixels, size_of
from testkit.synthetic.camera import clouds

_WHITE = (255, 255, 255)
_PICTURED = (Group.PEARL_CHOICE, Group.GOLD_PURCHASE)


def with_other_icons(blank: Image, geometry: Geometry, px_per_mm: float, random: Generator) -> Image:
    """Made-up icons, or ours turned about and in other colours."""
    image, made_up, line_art = blank.copy(), random.random() < 0.8, random.random() < 0.25
    brightness = 1.35 if random.random() < 0.3 and not line_art else 1
    for name, box in readable_fields(geometry).items():
        if parse(name).group in _PICTURED and made_up:
            inside = cut_out(image, box.grown(-0.17 * box.width), px_per_mm)
            side = min(inside.shape[:2])
            inside[:side, :side] = _paled(
                _icon(side, line_art, random), random.uniform(0.6, 1.05) * brightness
            )
        if kind_of(name) is not Kind.CELL:
            continue
        left, top, side, _ = (round(mm * px_per_mm) for mm in box.grown(-0.5))
        cell = image[top : top + side, left : left + side]
        if made_up:
            cell[:] = _paled(_icon(side, line_art, random), random.uniform(0.6, 1.05) * brightness)
        else:
            turned = np.rot90(cell[:, :: random.choice((1, -1))], int(random.integers(4)))
            cell[:] = turned[..., random.permutation(3)]
    return image


def with_strong_print(blank: Image, geometry: Geometry, px_per_mm: float, random: Generator) -> Image:
    """As on somebody else's sheet: tints, and icons or figures at any strength, in every field."""
    image, strength, has_figures = blank.copy(), random.uniform(1, 3.6), random.random() < 0.5
    for name, box in readable_fields(geometry).items():
        inside = cut_out(image, box.grown(-0.5), px_per_mm)
        side = min(inside.shape[:2])
        if kind_of(name) is Kind.CELL:
            icon = (
                _icon(side, False, random)
                if random.random() < 0.6
                else np.full((side, side, 3), 255, np.uint8)
            )
            inside[:side, :side] = _paled(icon, strength if not has_figures else min(strength, 1.5))
        if has_figures and random.random() < 0.6:
            size, shade = side * random.uniform(0.35, 0.65), (int(255 - 65 * strength),) * 3
            corner = (round(side / 2 - size * 0.35), round(side / 2 + size * 0.35))
            figure = str(random.choice(list("123456789ADGLPRSTU+")))
            cv2.putText(inside, figure, corner, cv2.FONT_HERSHEY_SIMPLEX, size / 30, shade, 2, cv2.LINE_AA)
    return image


def with_other_background(blank: Image, geometry: Geometry, px_per_mm: float, random: Generator) -> Image:
    """A busy picture, dark or pale, up to the fields. Now and then it shows, paled, in them too."""
    picture = _picture(size_of(blank), px_per_mm, random)
    in_fields = np.zeros(blank.shape[:2], np.uint8)
    for name, box in readable_fields(geometry).items():
        clear = box.grown(0.2 if kind_of(name) is Kind.CELL else CLEAR_MM)
        left, top, right, bottom = (round(mm * px_per_mm) for mm in (*clear[:2], clear.right, clear.bottom))
        if kind_of(name) is Kind.CIRCLE:
            middle = ((left + right) // 2, (top + bottom) // 2)
            cv2.circle(in_fields, middle, (right - left) // 2, (1,), -1)
        else:
            in_fields[top:bottom, left:right] = 1
    around = _paled(picture, random.choice((0.6, 1, 2, 3.5)))
    if random.random() < 0.6:
        around = pixels(cv2.min(around, blank))
    if random.random() < 0.4:
        blank = pixels(cv2.min(blank, _paled(picture, random.uniform(0.3, 0.9))))
    return pixels(cv2.copyTo(blank, in_fields, around))


def with_uneven_grid(blank: Image, geometry: Geometry, px_per_mm: float, random: Generator) -> Image:
    """Some lines fall on one more row of a printer's or scanner's dots than others."""
    image = blank.copy()
    cells: list[Rect] = [box for name, box in geometry.fields.items() if kind_of(name) is Kind.CELL]
    for lines, across in ((image, 1), (image.swapaxes(0, 1), 0)):
        for edge in sorted({box[across] for box in cells}):
            if random.random() < 0.45:
                starts = [box[1 - across] for box in cells if box[across] == edge]
                start, end = (round(mm * px_per_mm) for mm in (min(starts), max(starts) + cells[0].width))
                first = round((edge + random.uniform(-0.35, 0.1)) * px_per_mm)
                line = lines[first : first + random.integers(1, 4), start:end]
                line[:] = np.minimum(line, random.integers(50, 170))
    return image


def _paled(art: Image, share: float) -> Image:
    """To this share of the most that a field may have."""
    strength = ART_STRENGTH * share
    return pixels(cv2.convertScaleAbs(art, alpha=strength, beta=255 * (1 - strength)))


def _picture(size: tuple[int, int], px_per_mm: float, random: Generator) -> Image:
    """Clouds of colour, with stars, blots and lines."""
    feature_px = random.uniform(0.5, 6) * px_per_mm / 4
    colours = [clouds((size[0] // 4, size[1] // 4), max(feature_px, 1), random) for _ in range(4)]
    small = np.dstack(colours[:3]) * random.uniform(5, 40) + colours[3][..., None] * random.uniform(10, 60)
    picture = cv2.resize(np.clip(small + random.uniform(70, 200, 3), 0, 255).astype(np.uint8), size)
    for x, y in random.uniform(0, 1, (random.integers(500), 2)) * size:
        colour = _WHITE if random.random() < 0.4 else random.integers(0, 256, 3).tolist()
        axes = (np.exp(random.normal(0, 1, 2)) * px_per_mm).astype(int).tolist()
        width = int(random.choice((-1, -1, 2)))
        cv2.ellipse(picture, (int(x), int(y)), axes, random.uniform(0, 180), 0, 360, colour, width)
    return pixels(picture)


def _icon(side: int, line_art: bool, random: Generator) -> Image:
    """Up to three shapes, one within the other: plain, cut into facets, hatched, cracked or mottled."""
    icon = np.full((side, side, 3), 255, np.uint8)
    colour = random.integers(0, 256, 3) if random.random() < 0.8 else np.full(3, random.integers(160))
    edge = (random.integers(0, 60, 3) if line_art or random.random() < 0.6 else colour // 2).tolist()
    for shrink in (1, 0.6, 0.3)[: random.choice((0, 0, 1, 1, 2, 2, 3))]:
        shape = _shape(side, shrink, random)
        middle = shape.mean(axis=0).astype(np.int32)
        paint = np.full_like(icon, 255 if line_art else colour)
        match random.integers(7):
            case 0 | 1:
                for corner in range(0, len(shape) - 1, 1 + len(shape) // 7):
                    facet = np.array([shape[corner], shape[corner + 1], middle])
                    if line_art or not corner % 3:
                        cv2.polylines(paint, [facet], True, edge, 1, cv2.LINE_AA)
                    else:
                        cv2.fillPoly(paint, [facet], (colour * random.uniform(0.3, 1.5)).tolist())
            case 2:
                rows, columns = np.indices((side, side))
                paint[(rows + columns * random.choice((-1, 1))) % random.integers(6, 14) < 2] = edge
            case 3:
                cracks = middle + np.cumsum(random.normal(0, side / 12, (3, 3, 2)), axis=1)
                cv2.polylines(paint, list(cracks.astype(np.int32)), False, edge, 2, cv2.LINE_AA)
            case 4 if not line_art:
                mottle = clouds((side, side), random.uniform(5, 40), random)[..., None] * 60
                paint = np.clip(paint + mottle, 0, 255).astype(np.uint8)
        cv2.copyTo(paint, cv2.fillPoly(np.zeros((side, side), np.uint8), [shape], (1,)), icon)
        if line_art or random.random() < 0.8:
            cv2.polylines(icon, [shape], True, edge, int(random.integers(1, 4)), cv2.LINE_AA)
        colour = random.integers(0, 256, 3) if random.random() < 0.5 else (colour + 255) // 2
    return icon


def _shape(side: int, shrink: float, random: Generator) -> np.ndarray:
    """A polygon, a star, a lump or an oval."""
    corners = int(random.choice((*range(3, 14), 24, 24, 24)))
    angles = np.arange(corners) * 2 * np.pi / corners + random.uniform(0, 6.3)
    radii = np.full(corners, random.uniform(0.28, 0.48) * shrink)
    if corners < 24:
        radii *= random.choice(
            (
                np.where(np.arange(corners) % 2, random.uniform(0.5, 1.1), 1),
                random.uniform(0.8, 1.05, corners),
            )
        )
    outline = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]) * random.uniform(0.7, 1.1, 2)
    return np.asarray(side * (0.5 + random.normal(0, 0.12 * (1 - shrink), 2) + outline), np.int32)
