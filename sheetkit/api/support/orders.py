"""What to print, and what was printed."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sheetkit.api.support.options import KIT, OUTPUT, FilePath, Progress, quietly
from sheetkit.files.attachments import Attachments, Folder, read_attachment
from sheetkit.files.languages import language_named
from sheetkit.files.output import atomic_write, fresh_path
from sheetkit.files.values import Layout
from sheetkit.messages import Message, Option, Phrasebook
from sheetkit.paper.pages import Ink

if TYPE_CHECKING:
    from sheetkit.printing.drawing.edition import Edition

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
        from sheetkit.printing.drawing.edition import Edition
        from sheetkit.printing.drawing.fonts import Fonts
        from sheetkit.printing.drawing.own_font import OwnFont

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
