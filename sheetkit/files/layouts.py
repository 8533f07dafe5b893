"""Reads a layout from its name, its file, its text or a sheet's code, and follows what it extends."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from sheetkit.errors import SheetkitError
from sheetkit.files.colours import PALETTE, read_palette
from sheetkit.files.finding import built_in_layouts, exists, find_layout, spellings_of
from sheetkit.files.galactic.designs import DESIGN_KEYS, extend, finished
from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.games import GALACTIC, GEMPACKED, game_of
from sheetkit.files.gempacked.box_keys import BOX_KEYS
from sheetkit.files.gempacked.boxes import NO_BOX, extended_box
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.document import load_document, parse_document
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH, Node, is_empty, is_null, keys_of, name_of, text_of
from sheetkit.files.syntax.problems import FileError, FileRemark, Mistake, Place, Problems
from sheetkit.files.syntax.text import decoded
from sheetkit.files.values import STANDARD_PALETTE, Layout, Palette
from sheetkit.gempacked.box import BoxDesign
from sheetkit.paper.code import from_text, looks_like_code
from sheetkit.paper.pages import DigPage

MAX_EXTENDS = 20
# The title of a mine that its designer did not name; the name of the one that it replaces would mislead.
UNNAMED = "Uncharted Rock"
_KIND = "a layout"
_LINE = schemas.TEXT | {"maxLength": MAX_NAME_LENGTH}

COMMON_KEYS = {
    "game": {"description": "Which game this is a layout of.", **schemas.word([GALACTIC, GEMPACKED])},
    "name": schemas.key("The title that is printed.", _LINE, example="Pebble"),
    "description": schemas.key("One line on how it plays.", _LINE, example="Small and quick."),
    "seed": schemas.key("Any text. It prints the same kit each time, unless --seed gives another.", _LINE),
    "extends": schemas.key(
        "A built-in layout, or a file relative to this one, that gives all that is left out here.",
        schemas.TEXT,
    ),
}
LAYOUT_KEYS = {**COMMON_KEYS, **DESIGN_KEYS, "colours": PALETTE}
BOX_LAYOUT_KEYS = {**COMMON_KEYS, **BOX_KEYS}


@dataclass(frozen=True)
class ParsedLayout:
    """All that was learnt from a layout's files. It has either a layout or errors."""

    source: str
    layout: Layout | None
    errors: tuple[FileRemark, ...] = ()
    # Where each part was given. See `Draft.places`.
    places: Mapping[str, Place] = field(default_factory=dict)
    # Those that were read, and those that were looked for in vain.
    files: tuple[Path, ...] = ()

    def checked(self) -> Layout:
        if self.layout is None:
            raise FileError.of(self.errors)
        return self.layout


@dataclass(frozen=True)
class _Layer:
    """What a layout and its ancestors have said so far."""

    design: Draft | BoxDesign
    name: str = UNNAMED
    description: str = ""
    seed: str | None = None
    palette: Palette = STANDARD_PALETTE


def load_layout(name_or_path_or_code: str | Path = GALACTIC) -> Layout:
    """Raises a SheetkitError that lists every error in the file, one a line."""
    return read_layout(name_or_path_or_code).checked()


def read_layout(name_or_path_or_code: str | Path) -> ParsedLayout:
    """Raises only where there is nothing to read."""
    text = str(name_or_path_or_code)
    if looks_like_code(text) and not exists(Path(text)):
        return ParsedLayout("the code", _layout_of_code(text))
    try:
        path = find_layout(text, Path())
    except ValueError as error:
        raise SheetkitError(str(error)) from None
    return _Reader().reading(str(path), lambda reader: reader.read_file(path, ()))


def read_layout_text(text: str, name: str) -> ParsedLayout:
    """It may extend a built-in layout, and never causes any other file to be looked at."""

    def read(reader: _Reader) -> _Layer:
        plain = decoded(text.encode(errors="replace"), name, _KIND)
        return reader.read(parse_document(plain, name, _KIND, reader.problems), ())

    return _Reader().reading(name, read)


@cache
def default_box() -> BoxDesign:
    design = load_layout(GEMPACKED).source
    assert isinstance(design, BoxDesign)
    return design


def _layout_of_code(text: str) -> Layout:
    page = from_text(text)
    if not isinstance(page, DigPage):
        raise SheetkitError("this is the code of a Roll Sheet, which has no mine. Use a Dig Sheet's code.")
    return Layout(UNNAMED, page.sheet)


class _Reader:
    def __init__(self) -> None:
        self.problems = Problems()
        self._files: list[Path] = []
        self._places: dict[str, Place] = {}

    def reading(self, source: str, read: Callable[["_Reader"], _Layer]) -> ParsedLayout:
        try:
            layer = read(self)
            draft = layer.design
            design = finished(draft, Place(source, 1), self.problems) if isinstance(draft, Draft) else draft
            places = self._places | (draft.places if isinstance(draft, Draft) else {})
            self.problems.raise_if_any()
        except FileError as error:
            return ParsedLayout(source, None, error.remarks, files=tuple(self._files))
        layout = Layout(
            layer.name, design, description=layer.description, seed=layer.seed, palette=layer.palette
        )
        return ParsedLayout(source, layout, (), places, tuple(self._files))

    def read_file(self, path: Path, children: tuple[Path, ...]) -> _Layer:
        self._files.append(path)
        return self.read(load_document(path, _KIND, self.problems), (*children, path))

    def read(self, document: Node, chain: tuple[Path, ...]) -> _Layer:
        """`chain` ends in this document's file, and is empty for one that has none."""
        problems = self.problems
        game = game_of(document, _KIND, problems)
        keys = keys_of(document, _KIND, BOX_LAYOUT_KEYS if game == GEMPACKED else LAYOUT_KEYS, problems)
        layer = self._with_words(self._parent(game, keys.get("extends"), chain), keys)
        if isinstance(layer.design, BoxDesign):
            self._places |= {key: node.place for key, node in keys.items()}
            return replace(layer, design=extended_box(layer.design, keys, problems))
        self._places |= {key: keys[key].place for key in COMMON_KEYS if key in keys}
        extend(layer.design, keys, problems)
        if "colours" in keys:
            with problems.noting():
                layer = replace(layer, palette=read_palette(layer.palette, keys["colours"], problems))
        return layer

    def _with_words(self, layer: _Layer, keys: Mapping[str, Node]) -> _Layer:
        if "mine" in keys:
            layer = replace(layer, name=UNNAMED, description="")
        if "name" in keys and not is_null(keys["name"]):
            with self.problems.noting():
                layer = replace(layer, name=name_of(keys["name"]), description="")
        if "description" in keys and not is_null(keys["description"]):
            with self.problems.noting():
                layer = replace(layer, description=name_of(keys["description"], "the description"))
        if "seed" in keys and not is_null(keys["seed"]):
            with self.problems.noting():
                layer = replace(layer, seed=name_of(keys["seed"], "the seed"))
        return layer

    def _parent(self, game: str, extends: Node | None, chain: tuple[Path, ...]) -> _Layer:
        standard = built_in_layouts()[game]
        if chain and _same_file(chain[-1], standard):
            return _Layer(NO_BOX if game == GEMPACKED else Draft())
        if extends and not is_empty(extends):
            with self.problems.noting():
                parent = self._read_parent(self._extended_path(extends, chain), chain)
                if isinstance(parent.design, BoxDesign) != (game == GEMPACKED):
                    raise Mistake(
                        extends.place, f'this extends a layout of the other game. Name one of "{game}".'
                    )
                return parent
        # After a bad `extends` too, so that the other keys are still checked.
        return self._read_parent(standard, ())

    def _read_parent(self, path: Path, children: tuple[Path, ...]) -> _Layer:
        parent = self.read_file(path, children)
        if path in built_in_layouts().values():
            # A remark should point to a line that its reader can change.
            self._places = {}
            if isinstance(parent.design, Draft):
                parent.design.places = {}
        return parent

    def _extended_path(self, extends: Node, chain: tuple[Path, ...]) -> Path:
        text, folder = text_of(extends, "extends"), chain[-1].parent if chain else None
        try:
            path = find_layout(text, folder)
        except ValueError as error:
            self._files += spellings_of(text, folder) if folder else ()
            raise Mistake(extends.place, str(error)) from None
        if not path.is_file():
            raise Mistake(extends.place, f'"{path}" is not a file. Name a layout to extend.')
        if any(_same_file(path, child) for child in chain):
            loop = " extends ".join(link.name for link in (*chain, path))
            raise Mistake(extends.place, f'"extends" goes round in a loop: {loop}. Take one of them out.')
        if len(chain) > MAX_EXTENDS:
            raise Mistake(extends.place, f'the chain of "extends" is too long: the limit is {MAX_EXTENDS}.')
        return path


def _same_file(one: Path, other: Path) -> bool:
    """An editor that saves by renaming takes a file away for a moment."""
    try:
        return one.samefile(other)
    except OSError:
        return False
