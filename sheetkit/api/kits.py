"""Loads a layout, and prints a kit from it or shows it as a picture."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sheetkit import options
from sheetkit.documents import layout_files
from sheetkit.documents.layout import Layout
from sheetkit.documents.output import PNG, atomic_write, png_bytes
from sheetkit.drawing.orders import MAX_PLAYERS, Kit, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import from_text
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.prints import Reprint
from sheetkit.galactic.rules.sheet import Sheet
from sheetkit.games import TOOLS
from sheetkit.messages import Option
from sheetkit.options import FilePath


def load_printable(layout: FilePath) -> Layout:
    loaded = layout_files.load_layout(text := os.fspath(layout))
    if isinstance(loaded.source, Sheet) and isinstance(page := from_text(text), DigPage):
        return Reprint(loaded.name, loaded.source, page)
    return loaded


def print_kit(layout: Layout | FilePath, order: PrintOrder) -> Kit:
    if isinstance(order.output, str | os.PathLike):
        inputs = [
            path for path in (layout, order.names, order.language, order.font) if isinstance(path, str | Path)
        ]
        options.refuse_to_overwrite(order.output, inputs)
    options.within("tables", order.tables, MAX_PLAYERS)
    layout = layout if isinstance(layout, Layout) else load_printable(layout)
    kit = TOOLS[layout.game].print(layout, order)
    return replace(kit, warnings=(*map(str, layout.notes), *map(order.phrasebook.say, kit.warnings)))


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
