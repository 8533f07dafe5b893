"""Finished sheets as an office's scanner, copier or fax gives them back."""

import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
import PIL.Image
from numpy.random import Generator
from numpy.typing import NDArray

from sheetkit.drawing.paper import Ink
from sheetkit.galactic.formats.pages import FRAME, SheetRecord
from sheetkit.vision.pixels import Image, pixels, size_of
from testkit import composites
from testkit.synthetic.camera import grain

# "dithered" scatters dots by error diffusion, and "screened" sets them in a regular pattern.
Tones = Literal["colour", "grey", "dithered", "screened", "black and white"]
_FORMATS = {".jpg": "JPEG", ".png": "PNG", ".tif": "TIFF", ".pdf": "PDF"}
_SCREEN = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) * 255 / 16
_MM_PER_INCH = 25.4


@dataclass(frozen=True)
class Streak:
    """What dirt on the glass draws from one edge of the scan to the other."""

    # A point that it passes, from the paper's top left.
    through_mm: tuple[float, float]
    upright: bool = False
    width_mm: float = 0.3
    colour: tuple[int, int, int] = (0, 0, 0)
    opacity: float = 0.8
    # Against the picture's edge. It is 0 unless the scanner has straightened the page.
    skew_degrees: float = 0


@dataclass(frozen=True)
class Scanner:
    dpi: int = 200
    tones: Tones = "colour"
    suffix: str = ".jpg"
    skew_degrees: float = 0
    quarter_turns: int = 0
    streaks: tuple[Streak, ...] = ()
    # How far into the artwork the scan is cropped. None keeps the paper's margins.
    crop_mm: float | None = None
    # What bare paper comes out as. Over 255, pale tones are lost.
    paper: float = 250
    gamma: float = 1
    blur_mm: float = 0.06
    noise: float = 2
    # In black and white, what is darker than this turns black.
    threshold: int = 150
    quality: int = 80


def pick_scanner(number: int, random: Generator) -> Scanner:
    """Half have streaks, a quarter are dithered, and a fifth are cropped."""
    tones: Tones = ("colour", "grey", "colour", "dithered", "colour", "grey", "colour", "screened")[
        number % 8
    ]
    is_dotted = tones in ("dithered", "screened")
    is_cropped = number % 5 == 4
    skew_degrees = random.uniform(-2, 2)
    # A scanner that crops also straightens the page, which leaves its streaks askew.
    is_straightened = is_cropped or random.random() < 0.25
    count = int(random.choice(4, p=(0.5, 0.3, 0.15, 0.05)))
    return Scanner(
        dpi=int(random.choice((200, 300) if is_dotted else (100, 120, 150, 200, 300))),
        tones=tones,
        suffix=str(random.choice((".tif", ".pdf") if is_dotted else (".jpg", ".jpg", ".pdf", ".tif"))),
        skew_degrees=random.uniform(-0.1, 0.1) if is_straightened else skew_degrees,
        quarter_turns=int(random.integers(4)),
        streaks=_pick_streaks(count, skew_degrees if is_straightened else 0, random),
        crop_mm=float(random.choice((0, 1, 2))) if is_cropped else None,
        paper=random.uniform(238, 262),
        gamma=random.uniform(0.9, 1.25),
        blur_mm=random.uniform(0.03, 0.1),
        noise=random.uniform(0.5, 3),
        quality=int(random.integers(60, 93)),
    )


def _pick_streaks(count: int, skew_degrees: float, random: Generator) -> tuple[Streak, ...]:
    upright = random.random() < 0.5
    streaks = []
    for _ in range(count):
        # A speck on the glass hides a thin line; a smear only shades a wide one.
        is_wide = random.random() < 0.25
        colours = ((0, 0, 0), (0, 0, 0), (70, 70, 70), (255, 255, 255), (255, 255, 255), (200, 0, 160))
        streaks.append(
            Streak(
                (random.uniform(16, 270), random.uniform(10, 203)),
                upright,
                random.uniform(1, 3) if is_wide else random.uniform(0.12, 0.8),
                colours[random.integers(len(colours))],
                random.uniform(0.15, 0.6) if is_wide else random.uniform(0.3, 1),
                skew_degrees,
            )
        )
    return tuple(streaks)


def office_scan(
    data: Path, scene: composites.SceneMaker, author: composites.Author, seed: str, number: int
) -> tuple[bytes, str, SheetRecord]:
    """A file's content and suffix, and the record of what is written on the sheet."""
    desk, record, _, random = composites.filled_in(data, scene, author, seed, number)
    scanner = pick_scanner(number, random)
    return scanned(desk.finished(), desk.px_per_mm, scanner, random), scanner.suffix, record


def in_any_ink(materials: composites.Materials, number: int, random: Generator) -> composites.Scene:
    # The pen goes by the number, as does the scanner's kind: each must meet all the others.
    scene = composites.everyday(materials, int(random.integers(1000)), random)
    return replace(scene, ink=(Ink.COLOUR, *Ink)[random.integers(len(Ink) + 1)])


def scanned(sheet: Image, px_per_mm: float, scanner: Scanner, random: Generator) -> bytes:
    """`sheet` is the whole paper."""
    return stack_of([scanned_side(sheet, px_per_mm, scanner, random)], scanner)


def scanned_side(sheet: Image, px_per_mm: float, scanner: Scanner, random: Generator) -> PIL.Image.Image:
    scale = scanner.dpi / _MM_PER_INCH
    turn = cv2.getRotationMatrix2D((sheet.shape[1] / 2, sheet.shape[0] / 2), scanner.skew_degrees, 1)
    fed = cv2.warpAffine(sheet, turn, size_of(sheet), borderValue=(255, 255, 255))
    for streak in scanner.streaks:
        _draw(streak, pixels(fed), px_per_mm)
    fed = cv2.GaussianBlur(fed, (0, 0), scanner.blur_mm * px_per_mm)
    shrink = scale / px_per_mm
    seen = cv2.resize(fed, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA if shrink < 1 else 1)
    if scanner.crop_mm is not None:
        kept = np.array(FRAME.grown(-scanner.crop_mm)[2:]) * scale
        left, top = np.round((size_of(pixels(seen)) - kept) / 2).astype(int)
        seen = seen[top : seen.shape[0] - top, left : seen.shape[1] - left]
    if scanner.tones != "colour":
        seen = cv2.cvtColor(seen, cv2.COLOR_RGB2GRAY)
    tone = (scanner.paper * (np.arange(256) / 255) ** scanner.gamma).astype(np.float32)
    noise = scanner.noise * grain(size_of(pixels(seen)), random)
    levels = cv2.LUT(seen, tone) + (noise[..., None] if seen.ndim == 3 else noise)
    return _in_tones(np.rot90(levels.clip(0, 255).astype(np.uint8), scanner.quarter_turns), scanner)


def stack_of(sides: list[PIL.Image.Image], scanner: Scanner) -> bytes:
    """One file. Only a TIFF or a PDF holds more than one side."""
    first, *rest = sides
    options: dict[str, object] = {"save_all": True, "append_images": rest} if rest else {}
    if scanner.suffix == ".tif":
        options["compression"] = "group4" if first.mode == "1" else "packbits"
    elif first.mode != "1":
        options["quality"] = scanner.quality
    file = io.BytesIO()
    first.save(file, _FORMATS[scanner.suffix], dpi=(scanner.dpi, scanner.dpi), **options)
    return file.getvalue()


def back_of(sheet: Image, show_through: float, specks: int, random: Generator) -> Image:
    """The empty side, through which this share of the print shows."""
    back = cv2.convertScaleAbs(cv2.blur(sheet[:, ::-1], (3, 3)), None, show_through, 255 * (1 - show_through))
    for x, y in random.uniform(0, 1, (specks, 2)) * size_of(sheet):
        cv2.circle(back, (int(x), int(y)), int(random.integers(1, 4)), (60, 60, 60), -1)
    return pixels(back)


def _draw(streak: Streak, page: Image, px_per_mm: float) -> None:
    across_mm, along_mm = streak.through_mm if streak.upright else streak.through_mm[::-1]
    lines = page if streak.upright else page.swapaxes(0, 1)
    rows = np.arange(len(lines))[:, None]
    middle = across_mm * px_per_mm + (rows - along_mm * px_per_mm) * np.tan(np.radians(streak.skew_degrees))
    half = streak.width_mm * px_per_mm / 2
    columns = middle.astype(int) + np.arange(-int(half) - 1, int(half) + 3)
    cover: NDArray[np.float64] = np.clip(half + 0.5 - np.abs(columns - middle), 0, 1) * streak.opacity
    band = rows, columns.clip(0, lines.shape[1] - 1)
    lines[band] = lines[band] * (1 - cover[..., None]) + cover[..., None] * streak.colour


def screened(grey: Image) -> PIL.Image.Image:
    height, width = grey.shape
    return PIL.Image.fromarray(grey > np.tile(_SCREEN, (height // 4 + 1, width // 4 + 1))[:height, :width])


def _in_tones(levels: Image, scanner: Scanner) -> PIL.Image.Image:
    if scanner.tones == "screened":
        return screened(levels)
    if scanner.tones == "black and white":
        return PIL.Image.fromarray(levels > scanner.threshold)
    picture = PIL.Image.fromarray(np.ascontiguousarray(levels))
    return picture.convert("1") if scanner.tones == "dithered" else picture
