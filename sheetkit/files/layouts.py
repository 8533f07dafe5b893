"""Finds a layout by its name, its file or a sheet's code, and follows what it extends."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sheetkit.errors import SheetkitError
from sheetkit.files import words
from sheetkit.files.boxes import BOX_KEYS, NO_BOX, extended_box
from sheetkit.files.designs import DESIGN_KEYS, NO_DESIGN, extended, finished
from sheetkit.files.document import load_document
from sheetkit.files.games import GALACTIC, GEMPACKED, game_of
from sheetkit.files.nodes import Node, is_empty, is_null, keys_of, name_of, text_of
from sheetkit.files.problems import Mistake, Place, Problems, quoted
from sheetkit.files.values import Layout
from sheetkit.galactic.design import Design
from sheetkit.gempacked.box import BoxDesign
from sheetkit.paper.code import from_text, looks_like_code
from sheetkit.paper.pages import DigPage

LAYOUT_KEYS = ("game", "name", "extends", *DESIGN_KEYS)
BOX_LAYOUT_KEYS = ("game", "name", "extends", *BOX_KEYS)
MAX_EXTENDS = 20
# The title of a mine that its designer did not name; the name of the one that it replaces would mislead.
UNNAMED = "Uncharted Rock"
_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class _Draft:
    name: str
    design: Design | BoxDesign


def load_layout(name_or_path_or_code: str | Path = GALACTIC) -> Layout:
    """Raises a SheetkitError that lists every error in the file, one a line."""
    text = str(name_or_path_or_code)
    if looks_like_code(text) and not _exists(Path(text)):
        return _layout_of_code(text)
    try:
        path = _find(text, Path())
    except ValueError as error:
        raise SheetkitError(str(error)) from None
    problems = Problems()
    draft = _read(path, (), problems)
    problems.raise_if_any()
    if isinstance(draft.design, BoxDesign):
        return Layout(draft.name, draft.design)
    with problems.noting():
        return Layout(draft.name, finished(draft.design, Place(str(path), 1)))
    raise problems.error()


@cache
def default_box() -> BoxDesign:
    design = load_layout(GEMPACKED).source
    assert isinstance(design, BoxDesign)
    return design


def built_in_layouts() -> dict[str, Path]:
    package = Path(__file__).resolve().parents[1]
    # A wheel has them inside the package, and a checkout beside it.
    folder = package / "layouts" if (package / "layouts").is_dir() else package.parent / "layouts"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def _layout_of_code(text: str) -> Layout:
    page = from_text(text)
    if not isinstance(page, DigPage):
        raise SheetkitError("this is the code of a Roll Sheet, which has no mine. Use a Dig Sheet's code.")
    return Layout(UNNAMED, page.sheet)


def _find(text: str, folder: Path) -> Path:
    built_in = built_in_layouts()
    if (name := words.match(text, built_in)) and "." not in text:
        return built_in[name]
    # A layout that was written on Windows may part its folders with backslashes.
    for spelling in (text, text.replace("\\", "/")):
        for suffix in ("", *_SUFFIXES):
            if text and _exists(path := folder / (spelling + suffix)):
                return path
    wanted = folder / text
    try:
        beside = sorted(path.name for path in wanted.parent.iterdir() if path.suffix in _SUFFIXES)
    except (OSError, ValueError):
        beside = []
    near = words.nearest(wanted.name, [*built_in, *beside])
    advice = f'Did you mean "{near}"?' if near else f"Give a YAML file, or one of: {', '.join(built_in)}."
    shown = f'"{text}"' if text.isprintable() and len(text) < 300 else quoted(text)
    raise ValueError(f"{shown} is neither a built-in layout nor a file. {advice}")


def _exists(path: Path) -> bool:
    # Unlike Path.exists, this takes a name that is too long for no file at all.
    return os.path.exists(path)  # noqa: PTH110


def _read(path: Path, children: tuple[Path, ...], problems: Problems) -> _Draft:
    document = load_document(path, "a layout", problems)
    game = game_of(document, "a layout", problems)
    keys = keys_of(document, "a layout", BOX_LAYOUT_KEYS if game == GEMPACKED else LAYOUT_KEYS, problems)
    parent = _parent(path, game, keys.get("extends"), children, problems)
    name = UNNAMED if "mine" in keys else parent.name
    if "name" in keys and not is_null(keys["name"]):
        with problems.noting():
            name = name_of(keys["name"])
    if isinstance(parent.design, BoxDesign):
        return _Draft(name, extended_box(parent.design, keys, problems))
    return _Draft(name, extended(parent.design, keys, problems))


def _parent(
    path: Path, game: str, extends: Node | None, children: tuple[Path, ...], problems: Problems
) -> _Draft:
    standard = built_in_layouts()[game]
    if path.samefile(standard):
        return _Draft(UNNAMED, NO_BOX if game == GEMPACKED else NO_DESIGN)
    if extends and not is_empty(extends):
        chain = (*children, path)
        with problems.noting():
            parent = _read(_extended_path(extends, chain), chain, problems)
            if isinstance(parent.design, BoxDesign) != (game == GEMPACKED):
                raise Mistake(
                    extends.place, f'this extends a layout of the other game. Name one of "{game}".'
                )
            return parent
    # After a bad `extends` too, so that the other keys are still checked.
    return _read(standard, (), problems)


def _extended_path(extends: Node, chain: tuple[Path, ...]) -> Path:
    try:
        path = _find(text_of(extends, "extends"), chain[-1].parent)
    except ValueError as error:
        raise Mistake(extends.place, str(error)) from None
    if not path.is_file():
        raise Mistake(extends.place, f'"{path}" is not a file. Name a layout to extend.')
    if any(path.samefile(child) for child in chain):
        loop = " extends ".join(link.name for link in (*chain, path))
        raise Mistake(extends.place, f'"extends" goes round in a loop: {loop}. Take one of them out.')
    if len(chain) > MAX_EXTENDS:
        raise Mistake(extends.place, f'the chain of "extends" is too long: the limit is {MAX_EXTENDS}.')
    return path
