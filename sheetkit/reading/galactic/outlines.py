"""Puts back the printed outlines that a scan has lost. A field without one looks like glare."""

from collections.abc import Mapping

import numpy as np

from sheetkit.paper.fields import OUTLINES, Kind, kind_of
from sheetkit.paper.rect import Rect
from sheetkit.reading.detections import PX_PER_MM
from sheetkit.reading.galactic.light import PAPER
from sheetkit.reading.pixels import Image, cut_out


def draw_outlines(even: Image, boxes: Mapping[str, Rect]) -> None:
    for name, box in boxes.items():
        outline, around = OUTLINES[kind_of(name)], box.grown(1)
        patch = cut_out(even, around, PX_PER_MM)
        right, down = (
            np.abs((np.arange(length) + round(start * PX_PER_MM) + 0.5) / PX_PER_MM - centre)
            for length, start, centre in zip(patch.shape[1::-1], around[:2], box.centre, strict=True)
        )
        measure = np.hypot if kind_of(name) is Kind.CIRCLE else np.maximum
        off_line_mm = np.abs(measure(right, down[:, None]) - box.width / 2)
        cover = np.clip((outline.width_mm / 2 - off_line_mm) * PX_PER_MM + 0.5, 0, 1)
        np.minimum(patch, (PAPER * (1 - outline.strength * cover[..., None])).astype(np.uint8), out=patch)
