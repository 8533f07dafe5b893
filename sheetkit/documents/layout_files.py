"""Reads a layout from its name, its file, its text or a sheet's code, and follows what it extends."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from sheetkit.documents import layouts, problems
from sheetkit.documents.languages import language_named
from sheetkit.documents.layouts import KnownGame, Layout, LayoutDraft, LayoutFile, LayoutFormat
from sheetkit.documents.problems import FileError, FileRemark, Mistake, Place, Problems, quoted
from sheetkit.documents.text import Attachments, Folder, pasted, read_attachment, read_text
from sheetkit.documents.yaml import Node, Text, is_empty, is_null, keys_of, name_of, parse_document, text_of
from sheetkit.errors import SheetkitError

_SUFFIXES = (".yaml", ".yml", ".json")


def built_in_layouts() -> dict[str, Path]:
    package = Path(__file__).resolve().parents[1]
    # A wheel has them inside the package, and a checkout beside it.
    folder = package / "layouts" if (package / "layouts").is_dir() else package.parent / "layouts"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def find_layout(text: str, folder: Path | None) -> Path:
    """Without a folder, only among the built-ins. An error says what might have been meant."""
    built_in = built_in_layouts()
    if (name := problems.match(text, built_in)) and "." not in text:
        return built_in[name]
    shown = f'"{text}"' if text.isprintable() and len(text) < 300 else quoted(text)
    if folder is None:
        advice = problems.advice(text, built_in)
        raise SheetkitError(f"{shown} is not a built-in layout, and a file cannot be used here. {advice}")
    # Unlike Path.exists, this takes a name that is too long for no file at all.
    if found := next(filter(os.path.exists, spellings_of(text, folder)), None):
        return found
    wanted = folder / text
    try:
        beside = sorted(path.name for path in wanted.parent.iterdir() if path.suffix in _SUFFIXES)
    except (OSError, ValueError):
        beside = []
    near = problems.nearest(wanted.name, [*built_in, *beside])
    advice = f'Did you mean "{near}"?' if near else f"Give a YAML file, or one of: {', '.join(built_in)}."
    raise SheetkitError(f"{shown} is neither a built-in layout nor a file. {advice}")


def spellings_of(text: str, folder: Path) -> list[Path]:
    # A layout that was written on Windows may part its folders with backslashes.
    names = dict.fromkeys((text, text.replace("\\", "/"))) if text else ()
    return [folder / (name + suffix) for name in names for suffix in ("", *_SUFFIXES)]


MAX_EXTENDS = 20
_KIND = "a layout"


@dataclass(frozen=True)
class ParsedLayout:
    """All that was learnt from a layout's files. It has either a layout or errors."""

    source: str
    layout: Layout | None
    errors: tuple[FileRemark, ...] = ()
    # Where each part was given. See `LayoutDraft.places`.
    places: Mapping[str, Place] = field(default_factory=dict)
    # Those that were read, and those that were looked for in vain.
    files: tuple[Path, ...] = ()

    def checked(self) -> Layout:
        if self.layout is None:
            raise FileError.of(self.errors)
        return self.layout


def standard_layout(format_: LayoutFormat[Any]) -> Layout:
    """The built-in one that has the game's name."""
    game = format_.blank().game
    reader = LayoutReader({game: SimpleNamespace(telling_keys=(), layouts=format_)})
    return reader.of_file(built_in_layouts()[game]).checked()


class LayoutReader:
    """Reads one layout, of any of these games."""

    def __init__(self, games: Mapping[str, KnownGame], uploads: Attachments | None = None) -> None:
        self._games, self._uploads = games, uploads
        self.problems = Problems()
        self._files: list[Path] = []
        self._places: dict[str, Place] = {}
        self._texts: list[LayoutFile] = []
        self._attached: dict[str, Path] = {}

    def of_file(self, path: Path) -> ParsedLayout:
        return self._parsed(str(path), lambda: self._read_file(path, ()))

    def of_text(self, text: str, name: str) -> ParsedLayout:
        return self._parsed(name, lambda: self._read(pasted(text, name, _KIND), name, ()))

    def of_copies(self, copies: Sequence[tuple[str, Attachments | None]], name: str) -> ParsedLayout:
        """From the texts of `Layout.files`, each with the place where its attachments are now."""

        def read() -> LayoutDraft:
            (text, self._uploads), *children = copies
            draft = self._read(text, name, ())
            for text, attachments in children:
                self._uploads = attachments
                draft = self._read(text, name, (), draft)
            return draft

        return self._parsed(name, read)

    def _parsed(self, source: str, read: Callable[[], LayoutDraft]) -> ParsedLayout:
        try:
            draft = read()
            design = self._games[draft.game].layouts.finished(draft, Place(source, 1), self.problems)
            self.problems.raise_if_any()
        except FileError as error:
            return ParsedLayout(source, None, error.remarks, files=tuple(self._files))
        layout = Layout(
            draft.name,
            design,
            description=draft.description,
            seed=draft.seed,
            palette=draft.palette,
            author=draft.author,
            language=draft.language,
            art=draft.art,
            notes=tuple(self.problems.notes),
            files=tuple(self._texts),
        )
        return ParsedLayout(source, layout, (), self._places | draft.places, tuple(self._files))

    def _read_file(self, path: Path, children: tuple[Path, ...]) -> LayoutDraft:
        self._files.append(path)
        # The encoding of our own files is known.
        is_ours = path in built_in_layouts().values()
        text = path.read_text("utf-8") if is_ours else read_text(path, _KIND, self.problems.notes)
        return self._read(text, str(path), (*children, path))

    def _read(
        self, text: str, source: str, chain: tuple[Path, ...], parent: LayoutDraft | None = None
    ) -> LayoutDraft:
        """`chain` ends in this text's file, and is empty for one that has none."""
        problems = self.problems
        document = parse_document(text, source, _KIND, problems, layouts.game_line(self._games))
        game = layouts.game_of(document, _KIND, self._games, problems)
        keys = keys_of(document, _KIND, self._games[game].layouts.keys, problems)
        draft = parent or self._parent(game, keys.get("extends"), chain)
        self._attached = {}
        self._texts.append(LayoutFile(text, self._attached))
        self._places |= {key: keys[key].place for key in layouts.COMMON_KEYS if key in keys}
        self._read_words(draft, keys)
        files = Folder(chain[-1].parent) if chain else self._uploads
        if "language" in keys and not is_empty(keys["language"]):
            with self._attachment(keys["language"], "the language", files) as name:
                draft.language = language_named(name, files)
        if "art" in keys and not is_empty(keys["art"]):
            with problems.noting():
                self._read_art(draft, keys["art"], files)
        draft.attachment = partial(self._content, files)
        self._games[game].layouts.extend(draft, keys, problems)
        return draft

    def _content(self, files: Attachments | None, node: Node) -> bytes | None:
        with self._attachment(node, "a picture's file", files) as name:
            return read_attachment(files, name, "a picture") if files else None

    def _read_words(self, draft: LayoutDraft, keys: Mapping[str, Node]) -> None:
        if any(key in keys for key in self._games[draft.game].layouts.renaming_keys):
            draft.name, draft.description = layouts.UNNAMED, ""
        if "name" in keys and not is_null(keys["name"]):
            draft.description = ""
        for key in ("name", "description", "seed", "author"):
            if key in keys and not is_null(keys[key]):
                with self.problems.noting():
                    setattr(draft, key, name_of(keys[key], f"the {key}"))

    def _read_art(self, draft: LayoutDraft, art: Node, files: Attachments | None) -> None:
        groups = self._games[draft.game].layouts.art_groups
        for what, node, longest_px in layouts.pictures_wanted(art, groups, self.problems):
            self._places[f"art {what}"] = node.place
            draft.art.pop(what, None)
            if files and not is_empty(node):
                from sheetkit.documents.pictures import picture_from

                with self._attachment(node, "a picture's file", files) as name:
                    data = read_attachment(files, name, "a picture")
                    draft.art[what] = picture_from(data, name, longest_px)
                    notes = (FileRemark.at(node.place, each) for each in draft.art[what].warnings)
                    self.problems.notes += [note for note in notes if note not in self.problems.notes]

    @contextmanager
    def _attachment(self, node: Node, what: str, files: Attachments | None) -> Iterator[str]:
        """What is wrong with the file is told at the line that names it."""
        name = node.text.strip() if isinstance(node, Text) else ""
        is_file = "." in name or bool(name and what != "the language")
        with self.problems.noting():
            try:
                self._files += [files.path_of(name)] if isinstance(files, Folder) and is_file else []
                yield name
                self._attached |= {name: files.path_of(name)} if files and is_file else {}
            except SheetkitError as error:
                cause = error.message if name else f"{what} must be one line of text."
                raise Mistake(node.place, cause) from None

    def _parent(self, game: str, extends: Node | None, chain: tuple[Path, ...]) -> LayoutDraft:
        standard = built_in_layouts().get(game)
        if extends and not is_empty(extends):
            with self.problems.noting():
                parent = self._read_parent(self._extended_path(extends, chain), chain)
                if parent.game != game:
                    raise Mistake(
                        extends.place, f'this extends a layout of the other game. Name one of "{game}".'
                    )
                return parent
        # After a bad `extends` too, so that the other keys are still checked.
        if standard and not (chain and _same_file(chain[-1], standard)):
            parent = self._read_parent(standard, ())
            self._texts.clear()
            return parent
        blank: LayoutDraft = self._games[game].layouts.blank()
        return blank

    def _read_parent(self, path: Path, children: tuple[Path, ...]) -> LayoutDraft:
        parent = self._read_file(path, children)
        if path in built_in_layouts().values():
            # A remark should point to a line that its reader can change.
            self._places, parent.places = {}, {}
        return parent

    def _extended_path(self, extends: Node, chain: tuple[Path, ...]) -> Path:
        text, folder = text_of(extends, "extends"), chain[-1].parent if chain else None
        try:
            path = find_layout(text, folder)
        except SheetkitError as error:
            self._files += spellings_of(text, folder) if folder else ()
            raise Mistake(extends.place, error.message) from None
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
