"""Layouts to start from: the built-in ones, and commented starters."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from sheetkit.api.support.options import FilePath
from sheetkit.errors import SheetkitError
from sheetkit.files import starters
from sheetkit.files.attachments import Uploads
from sheetkit.files.finding import built_in_layouts, find_layout
from sheetkit.files.layouts import load_layout, read_layout_text
from sheetkit.files.output import LAYOUT, atomic_write
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH, tidy_name
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.syntax.text import decoded
from sheetkit.files.values import Layout
from sheetkit.galactic.sheet import Sheet
from sheetkit.messages import Option, Phrasebook, WayOut
from sheetkit.paper.code import looks_like_code
from sheetkit.scores import GameId


class BuiltIn(NamedTuple):
    name: str
    title: str
    game: str
    summary: str
    text: str


def layout_from_text(text: str, name: str = "layout.yaml", uploads: Uploads | None = None) -> Layout:
    """It may extend a built-in layout, and no file. `name` stands for the file in errors."""
    return read_layout_text(text, name, uploads).checked()


def text_of_file(data: bytes, name: str) -> tuple[str, list[FileRemark]]:
    """With a note where its encoding is a guess."""
    notes: list[FileRemark] = []
    return decoded(data, name, "a layout", notes), notes


def built_ins() -> list[BuiltIn]:
    """By game, each with its standard layout first."""
    found = []
    for name, path in built_in_layouts().items():
        layout = load_layout(path)
        found.append(BuiltIn(name, layout.name, layout.game, layout.description, path.read_text("utf-8")))
    return sorted(found, key=lambda each: (each.game, each.name != each.game))


def starter(phrasebook: Phrasebook, origin: str, title: str | None = None) -> str:
    """Commented YAML: a fresh layout of a game, a copy of another built-in, or the sheet of a code."""
    return phrasebook.say(WayOut.CHECK_LAYOUT) + _starter(origin, title)


def _starter(origin: str, title: str | None) -> str:
    if looks_like_code(origin):
        sheet = load_layout("".join(origin.split())).source
        assert isinstance(sheet, Sheet)
        return starters.sheet_starter(sheet, title)
    try:
        path = find_layout(origin, None)
    except SheetkitError as error:
        raise SheetkitError(error.message, " A Dig Sheet's code will do too.") from None
    if path.stem in tuple(GameId):
        return starters.blank_starter(GameId(path.stem), title)
    return starters.copy_starter(path.read_text("utf-8"), title)


def write_starter(file: FilePath, origin: str, force: bool, phrasebook: Phrasebook) -> Path:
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
    text = starter(phrasebook, origin, " ".join(word[0].title() + word[1:] for word in words) or None)
    with atomic_write(path, LAYOUT) as out:
        out.write(text.encode())
    return path
