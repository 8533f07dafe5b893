"""Loads a layout and prints a kit from it."""

import os
from dataclasses import replace
from pathlib import Path

from sheetkit.api.galactic.printing import Reprint
from sheetkit.api.support import options
from sheetkit.api.support.games import TOOLS
from sheetkit.api.support.options import FilePath
from sheetkit.api.support.orders import MAX_PLAYERS, Kit, PrintOrder
from sheetkit.files import layouts
from sheetkit.files.values import Layout
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper.code import from_text
from sheetkit.paper.pages import DigPage


def load_layout(layout: FilePath) -> Layout:
    loaded = layouts.load_layout(text := os.fspath(layout))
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
    layout = layout if isinstance(layout, Layout) else load_layout(layout)
    kit = TOOLS[layout.game].print(layout, order)
    return replace(kit, warnings=(*map(str, layout.notes), *map(order.phrasebook.say, kit.warnings)))
