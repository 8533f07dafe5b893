"""All that is wrong or poor in a layout."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sheetkit.api.print_kit import load_layout
from sheetkit.api.support.games import TOOLS
from sheetkit.api.support.options import FilePath
from sheetkit.files.attachments import Uploads
from sheetkit.files.layouts import ParsedLayout, read_layout, read_layout_text
from sheetkit.files.syntax.problems import FileRemark, Place
from sheetkit.files.values import Layout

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
    parsed = read_layout(os.fspath(layout))
    # This loader also keeps the kit and the number of a code.
    return _checked(parsed if parsed.files else replace(parsed, layout=load_layout(layout)))


def check_text(text: str, name: str = "layout.yaml", uploads: Uploads | None = None) -> Check:
    """It may extend a built-in layout and name uploads, but no file."""
    return _checked(read_layout_text(text, name, uploads))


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


def _checked(parsed: ParsedLayout) -> Check:
    if (layout := parsed.layout) is None:
        return Check(None, parsed.errors, files=parsed.files)
    found: dict[str, list[FileRemark]] = {"error": [], "warning": [], "note": list(layout.notes)}
    for level, message, parts, cells in TOOLS[layout.game].concerns(layout, parsed.places):
        place = next(
            (parsed.places[part] for part in parts if part in parsed.places), Place(parsed.source, 1)
        )
        found[level].append(replace(FileRemark.at(place, message), cells=cells))
    if found["error"]:
        return Check(None, tuple(found["error"]), files=parsed.files)
    warnings = sorted(found["warning"], key=lambda warning: (warning.file, warning.line))
    return Check(layout, (), tuple(warnings), tuple(found["note"]), parsed.files)
