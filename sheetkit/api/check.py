"""All that is wrong or poor in a layout."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from sheetkit.api.print_kit import load_layout
from sheetkit.api.support.options import FilePath
from sheetkit.errors import SheetkitError
from sheetkit.files.layouts import ParsedLayout, read_layout, read_layout_text
from sheetkit.files.syntax.problems import FileRemark, Place
from sheetkit.files.values import Layout
from sheetkit.galactic.analysis.design_warnings import Severity, flaws_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.gempacked.box import BoxDesign, deal_box
from sheetkit.gempacked.needs import PLAYERS
from sheetkit.gempacked.setup import set_up
from sheetkit.paper.pages import Paper
from sheetkit.printing.gempacked.imposition import Press, grid_for

SCHEMA = 1


@dataclass(frozen=True)
class Check:
    """With errors there is no layout. A warning is legal but poor, and a note is only worth knowing."""

    layout: Layout | None
    errors: tuple[FileRemark, ...] = ()
    warnings: tuple[FileRemark, ...] = ()
    notes: tuple[FileRemark, ...] = ()
    # A change to any of these could change the outcome.
    files: tuple[Path, ...] = ()


def check_layout(layout: FilePath) -> Check:
    """From a built-in name, a file or a sheet's code. Raises only where there is nothing to read."""
    reading = read_layout(os.fspath(layout))
    # The public loader also keeps the kit and the number of a code.
    return _checked(reading if reading.files else replace(reading, layout=load_layout(layout)))


def check_text(text: str, name: str = "layout.yaml") -> Check:
    """It may extend a built-in layout, and no file."""
    return _checked(read_layout_text(text, name))


def check_json(check: Check, error: str | None = None) -> dict[str, Any]:
    """`error` is what kept the layout from being read at all."""

    def listed(remarks: tuple[FileRemark, ...]) -> list[dict[str, Any]]:
        return [vars(remark) | {"cells": list(map(str, remark.cells))} for remark in remarks]

    return {
        "schema": SCHEMA,
        "name": check.layout and check.layout.name,
        "errors": listed(check.errors),
        "warnings": listed(check.warnings),
        "notes": listed(check.notes),
        "error": error,
    }


def _checked(reading: ParsedLayout) -> Check:
    from sheetkit.printing.drawing.fonts import font_warnings

    def remark(message: str, *parts: str) -> FileRemark:
        places = (reading.places[part] for part in parts if part in reading.places)
        return FileRemark.at(next(places, Place(reading.source, 1)), message)

    if (layout := reading.layout) is None:
        return Check(None, reading.errors, files=reading.files)
    warnings: list[FileRemark] = []
    notes: list[FileRemark] = []
    texts = {"name": [layout.name]}
    if isinstance(box := layout.source, BoxDesign):
        misfits = dict(_misfits(box))
        if Paper.A4 in misfits:
            return Check(None, (remark(misfits[Paper.A4], "card_size"),), files=reading.files)
        warnings += [remark(message, "card_size") for message in misfits.values()]
        warnings += [remark(message, key) for key, message in _short_tables(box)]
        texts["titles"] = list(box.look.titles.values())
    else:
        texts["description"] = [layout.description]
    for flaw in flaws_of(layout.source, reading.places) if isinstance(layout.source, Design) else ():
        found = replace(remark(flaw.message, *flaw.parts), cells=flaw.cells)
        (notes if flaw.fault is Severity.HARMLESS else warnings).append(found)
    warnings += [remark(message, key) for key in texts for message in font_warnings(texts[key])]
    warnings.sort(key=lambda warning: (warning.file, warning.line))
    return Check(layout, (), tuple(warnings), tuple(notes), reading.files)


def _misfits(box: BoxDesign) -> Iterator[tuple[Paper, str]]:
    for paper in Paper:
        try:
            grid_for(box.look.card_size_mm, Press(paper))
        except SheetkitError as error:
            yield paper, str(error)


def _short_tables(box: BoxDesign) -> Iterator[tuple[str, str]]:
    """With the key at fault, for the smallest table that the leanest deal cannot serve."""
    leanest = replace(
        box,
        cards={deck: {card: count[:1] for card, count in box.cards[deck].items()} for deck in box.cards},
        pips={deck: {pip: count[:1] for pip, count in box.pips[deck].items()} for deck in box.pips},
    )
    dealt = deal_box(leanest, Random(0))
    for players in PLAYERS:
        try:
            set_up(dealt, players, Random(0))
        except SheetkitError as error:
            yield "pips" if '"pips"' in str(error) else "cards", f"{players} players cannot set up: {error}"
            return
