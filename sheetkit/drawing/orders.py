"""What to print, what a kit's id is hashed from, and what was printed."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, NamedTuple

from sheetkit.documents.languages import language_named
from sheetkit.documents.layout import Layout
from sheetkit.documents.output import atomic_write, fresh_path
from sheetkit.documents.text import Attachments, Folder, read_attachment
from sheetkit.drawing.paper import Ink
from sheetkit.galactic.dealing.design import Deposit, Design, FacePool
from sheetkit.galactic.rules import pieces
from sheetkit.galactic.rules.mine import Cell, Mine
from sheetkit.galactic.rules.sheet import Sheet
from sheetkit.gempacked.rules.box import Piece
from sheetkit.messages import Message, Option, Phrasebook
from sheetkit.options import KIT, OUTPUT, FilePath, Progress, quietly

if TYPE_CHECKING:
    from sheetkit.drawing.pen import Edition


MAX_PLAYERS = 5000


@dataclass(frozen=True)
class PrintOrder:
    """The options as they were given. Each game checks them."""

    # For what a page itself says of them.
    phrasebook: Phrasebook
    # With none, the PDF gets a new name in output/.
    output: FilePath | BinaryIO | None = None
    players: int | None = None
    seed: str | int | None = None
    matching: bool = False
    paper: str | None = None
    ink: str | None = None
    names: Sequence[str] | FilePath | None = None
    tables: int = 1
    only: str | None = None
    duplex: str | None = None
    sides: str | None = None
    bleed: float | None = None
    back_offset: str | Sequence[float] | None = None
    per_page: int | None = None
    format: str | None = None
    progress: Progress = quietly
    games: int | None = None
    sheets: str | int | Sequence[int] | None = None
    language: FilePath | None = None
    font: FilePath | None = None
    markers: bool = True
    name_column: str | Sequence[str] | None = None
    # The names on earlier sheets, by kit and number. By default those of the kits in the output's folder.
    printed: Mapping[tuple[int, int], str | None] | None = None
    # Where the files of `language` and `font` are.
    attachments: Attachments = field(default_factory=Folder)

    def given(self, *options: str) -> dict[str, object]:
        return {option: getattr(self, option.replace("-", "_")) for option in options}

    def edition(self, layout: Layout) -> "Edition":
        from sheetkit.drawing.fonts import Fonts
        from sheetkit.drawing.own_font import OwnFont
        from sheetkit.drawing.pen import Edition

        language = (
            layout.language
            if self.language is None
            else language_named(os.fspath(self.language), self.attachments)
        )
        name = self.font and os.fspath(self.font)
        own = OwnFont(read_attachment(self.attachments, name, "a font"), name) if name else None
        return Edition(language, Fonts(own), layout.art, layout.author)

    def lighter_inks(self, ink: Ink) -> str:
        if ink.is_low:
            return ""
        return self.phrasebook.say(
            Message(" To save ink, set ", Option("ink"), " to low, or to toner for a laser.")
        )

    def path(self, usual_name: str) -> Path:
        if isinstance(self.output, str | os.PathLike):
            return Path(self.output)
        return Path(usual_name) if self.output else fresh_path(OUTPUT / usual_name)

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        if self.output is None or isinstance(self.output, str | os.PathLike):
            with atomic_write(path, KIT) as file:
                yield file
        else:
            yield self.output


@dataclass(frozen=True)
class Kit:
    """A printed kit. The same layout and seed give it again."""

    path: Path
    # The short names that are printed on the sheets.
    name: str
    # None for a GemPacked box.
    roll_sheet: str | None
    # None for a sheet that was printed again from its code.
    seed: str | None
    dig_sheets: int
    pages: int
    warnings: tuple[str, ...] = ()
    cards: int = 0
    tokens: int = 0
    # What to do with the file.
    advice: str = "Print single-sided, at actual size."
    # On the Dig Sheets of each game, in order.
    names: tuple[str, ...] = ()
    # The name of each game's kit.
    games: tuple[str, ...] = ()
    # Of paper. Fewer than the pages, where both sides are printed.
    leaves: int = 0


class Concern(NamedTuple):
    level: Literal["error", "warning", "note"]
    message: str
    # The parts of the layout that it is about, the likeliest first.
    parts: Sequence[str]
    cells: tuple[Cell, ...] = ()


def missing_letters(texts: Mapping[str, Sequence[str]]) -> Iterator[Concern]:
    """From the texts that are printed, by their keys."""
    from sheetkit.drawing.fonts import Fonts

    return (
        Concern("warning", f"{cause} Spell it another way, or print with a font that has it.", [key])
        for key in texts
        for cause in Fonts().shortfalls(texts[key])
    )


# What a kit's id and its deal are hashed from. Prints depend on the keys here, so they never change.


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=_plain, sort_keys=True).encode()).hexdigest()


def kit_of(digest: str) -> int:
    return int(digest[:8], 16)


def _plain(it: object) -> object:
    """For what JSON has no form of. Give a new field a default in `_unless`, so that it changes no kit."""
    match it:
        case Design():
            return (
                {"columns": it.columns, "rows": it.rows, "cells": _pairs(it.cells), **_tracks(it)}
                | {"dealt_boulders": it.dealt_boulders, "blue": it.blue, "white": it.white}
                | {"row_bonus": it.row_bonus, "column_bonus": it.column_bonus}
                | {"boulder_bonus": it.boulder_bonus, **_unless(None, open=it.open)}
                | _unless([], deposits=_pairs(it.deposits), pinned_row_bonus=_pairs(it.pinned_row_bonus))
                | _unless([], pinned_column_bonus=_pairs(it.pinned_column_bonus))
                | _unless([], pinned_boulder_bonus=_pairs(it.pinned_boulder_bonus))
            )
        case Sheet():
            return {"mine": it.mine, "roll_sheet": it.roll_sheet, **_tracks(it)}
        case Mine():
            return (
                {"columns": it.columns, "rows": it.rows, "cells": _pairs(it.cells), "open": it.open}
                | _unless([], row_bonus=_pairs(it.row_bonus), column_bonus=_pairs(it.column_bonus))
                | _unless([], boulder_bonus=_pairs(it.boulder_bonus))
            )
        case Deposit():
            return _unless(None, count=it.count, depth=it.depth) | _unless(1, vein=it.vein)
        case FacePool():
            return {"patterns": it.patterns} | _unless(1, options=it.options)
        case pieces.RollSheet():
            return {"blue": it.blue, "white": it.white}
        case pieces.Piece():
            return {"cells": it.cells}
        case Piece():
            return {"item": it.item, "deck": it.deck, "copy": it.copy} | _unless((), recipe=it.recipe)
        case frozenset() | range():
            return sorted(it)
    raise TypeError(f"{type(it).__name__} has no place in a kit's id")


def _tracks(it: Design | Sheet) -> dict[str, object]:
    digs = {element: _pairs(patterns) for element, patterns in it.bonus_digs.items()}
    return {"capacity": _pairs(it.capacity), "bonus_digs": _pairs(digs), "gold_shop": it.gold_shop}


def _pairs(mapping: Mapping[Any, object]) -> list[object]:
    """The same in whatever order a layout's keys were written."""
    return [(key, mapping[key]) for key in sorted(mapping)]


def _unless(default: object, **fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value != default}
