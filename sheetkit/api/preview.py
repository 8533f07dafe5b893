"""A layout as a picture."""

from collections.abc import Iterable
from pathlib import Path

from sheetkit.api.support import options
from sheetkit.api.support.games import TOOLS
from sheetkit.api.support.options import FilePath
from sheetkit.api.support.orders import PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.files.output import PNG, atomic_write, png_bytes
from sheetkit.files.values import Layout
from sheetkit.messages import Option

# About 150 dpi on A4.
WIDTH_PX = 1750
WIDTHS_PX = range(100, 5001)


def preview_png(layout: Layout, order: PrintOrder, width_px: int = WIDTH_PX) -> bytes:
    """The first Dig Sheet of this order, or its `roll` or `aid`; or a box's `cards` or `tokens`."""
    if width_px not in WIDTHS_PX:
        raise SheetkitError(
            Option("width"), f" is {width_px}, and must be from {WIDTHS_PX[0]} to {WIDTHS_PX[-1]:,}."
        )
    # A preview is made at every save, so speed counts for more than size.
    return png_bytes(TOOLS[layout.game].preview(layout, order, width_px), compress_level=2)


def preview_path(layout: str, output: FilePath | None) -> Path:
    return options.output_path(layout, output, ".png", "a preview", PNG)


def save_preview(png: bytes, path: Path, inputs: Iterable[Path]) -> None:
    options.refuse_to_overwrite(path, inputs)
    with atomic_write(path, PNG) as file:
        file.write(png)
