"""Layouts to start from, and checking one."""

import json
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sheetkit import galactic, gempacked
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.kits import load_printable
from sheetkit.documents import schemas
from sheetkit.documents.layout_files import ParsedLayout, built_in_layouts, find_layout
from sheetkit.documents.layouts import COMMON_KEYS, Layout, colour_schema, with_games
from sheetkit.documents.output import LAYOUT, atomic_write
from sheetkit.documents.problems import FileRemark, Place
from sheetkit.documents.text import Uploads, decoded
from sheetkit.documents.yaml import MAX_NAME_LENGTH, tidy_name
from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.layouts import BLANK_MINE, sheet_lines
from sheetkit.galactic.files.mines import ELEMENT_WORDS
from sheetkit.galactic.files.patterns import FACE
from sheetkit.galactic.formats.code import looks_like_code
from sheetkit.galactic.rules.sheets import Sheet
from sheetkit.games import GAMES, load_layout, read_layout, read_layout_text
from sheetkit.gempacked.files.layouts import BLANK_BOX
from sheetkit.messages import Option, Phrasebook, WayOut
from sheetkit.options import FilePath
from sheetkit.scores import SCHEMA

# Commented layouts for a designer to start from.
_BLANKS: dict[str, str] = {galactic.GAME: BLANK_MINE, gempacked.GAME: BLANK_BOX}


def layout_schema() -> schemas.Schema:
    def table_of(game: str) -> schemas.Schema:
        return schemas.table(with_games(GAMES[game].layouts.keys, GAMES))

    return {
        # The draft that editors support best.
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sheetkit layout",
        "description": "A mine for Gem Getter Galactic, or a box of GemPacked Cards.",
        "type": "object",
        "required": ["game"],
        "properties": with_games(COMMON_KEYS, GAMES),
        "if": {"properties": {"game": {"const": gempacked.GAME}}, "required": ["game"]},
        "then": table_of(gempacked.GAME),
        "else": table_of(galactic.GAME),
        "definitions": {"colour": colour_schema(), "element": ELEMENT_WORDS, "face": FACE},
    }


@dataclass(frozen=True)
class BuiltIn:
    name: str
    title: str
    game: str
    summary: str

    @property
    def text(self) -> str:
        return built_in_layouts()[self.name].read_text("utf-8")


def layout_from_text(text: str, name: str = "layout.yaml", uploads: Uploads | None = None) -> Layout:
    """It may extend a built-in layout, and no file. `name` stands for the file in errors."""
    return read_layout_text(text, name, uploads).checked()


def text_of_file(data: bytes, name: str) -> tuple[str, list[FileRemark]]:
    """With a note where its encoding is a guess."""
    notes: list[FileRemark] = []
    return decoded(data, name, "a layout", notes), notes


def built_ins() -> list[BuiltIn]:
    """By game, each with its standard layout first."""
    layouts = {name: load_layout(path) for name, path in built_in_layouts().items()}
    found = (BuiltIn(name, each.name, each.game, each.description) for name, each in layouts.items())
    return sorted(found, key=lambda each: (each.game, each.name != each.game))


def starter(phrasebook: Phrasebook, origin: str, title: str | None = None) -> str:
    """Commented YAML: a fresh layout of a game, a copy of another built-in, or the sheet of a code."""
    if looks_like_code(origin):
        sheet = load_layout("".join(origin.split())).source
        assert isinstance(sheet, Sheet)
        text = "\n".join(sheet_lines(sheet)) + "\n"
    else:
        try:
            path = find_layout(origin, None)
        except SheetkitError as error:
            raise SheetkitError(error.message, " A Dig Sheet's code will do too.") from None
        text = _BLANKS.get(path.stem) or path.read_text("utf-8")
    if title:
        is_plain = re.fullmatch(r"[^\W\d_][\w ]*", title) and title.lower() != "null"
        line = f"name: {title if is_plain else json.dumps(title, ensure_ascii=False)}"
        text = re.sub("(?m)^name:.*$", lambda _: line, text, count=1)
    return phrasebook.say(WayOut.CHECK_LAYOUT) + text


def write_starter(file: FilePath, origin: str, force: bool) -> Path:
    """The layout is titled after its file."""
    path = Path(file)
    if looks_like_code(os.fspath(file)):
        raise SheetkitError(
            "this is a sheet's code. Name the file to write, and give the code after ", Option("from"), "."
        )
    if path.is_dir() or not path.name:
        raise SheetkitError(f"{path} is a folder. Name the file to write, as in my-mine.yaml.")
    if path.suffix.lower() not in (".yaml", ".yml"):
        if path.suffix.lower() == ".json":
            raise SheetkitError(f"a starter has comments, which JSON cannot hold. Name it {path.stem}.yaml.")
        path = path.with_name(f"{path.name}.yaml")
    if os.path.lexists(path) and not force:
        raise SheetkitError(
            f"{path} already exists. Choose another name, or add ", Option("force"), " to replace it."
        )
    words = tidy_name(re.sub("[-_\ud800-\udfff]", " ", path.stem))[:MAX_NAME_LENGTH].split()
    text = starter(COMMAND_LINE, origin, " ".join(word[0].title() + word[1:] for word in words))
    with atomic_write(path, LAYOUT) as out:
        out.write(text.encode())
    return path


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
    return _checked(parsed if parsed.files else replace(parsed, layout=load_printable(layout)))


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
    for level, message, parts, cells in GAMES[layout.game].printer.concerns(layout, parsed.places):
        places = (parsed.places[part] for part in parts if part in parsed.places)
        place = next(places, Place(parsed.source, 1))
        found[level].append(replace(FileRemark.at(place, message), cells=cells))
    if found["error"]:
        return Check(None, tuple(found["error"]), files=parsed.files)
    warnings = sorted(found["warning"], key=lambda warning: (warning.file, warning.line))
    return Check(layout, (), tuple(warnings), tuple(found["note"]), parsed.files)


# Files are polled by name, which outlasts an editor that saves by renaming, and works on any disk.
POLL_S = 0.15


def checks_on_save(layout: FilePath) -> Iterator[Check]:
    """Endless, starting with the layout as it is now."""
    files = check_layout(layout).files
    if not files:
        raise SheetkitError("a sheet's code never changes.", WayOut.START_FROM_CODE)
    while True:
        # Before the reading, so that a save during it is not missed.
        before = _stamps(files)
        try:
            check = check_layout(layout)
        except SheetkitError:
            gone = FileRemark(str(layout), None, "this file is gone. Save it again.")
            check = Check(None, (gone,), files=files)
        if set(check.files) - set(files):
            files = check.files
            continue
        yield check
        # Until the files have changed and then held still, as a save may take several steps.
        last = now = before
        while now == before or now != last:
            time.sleep(POLL_S)
            last, now = now, _stamps(before)


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, ...] | None]:
    stamps: dict[Path, tuple[int, ...] | None] = dict.fromkeys(files)
    for path in stamps:
        with suppress(OSError, ValueError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return stamps
