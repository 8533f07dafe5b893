"""What to print, the seed and the id of a kit, and what was printed."""

import hashlib
import json
import os
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, NamedTuple

from sheetkit.documents.languages import language_named
from sheetkit.documents.layouts import Layout
from sheetkit.documents.output import PDF, FileKind, atomic_write, fresh_path
from sheetkit.documents.text import Attachments, Folder, read_attachment
from sheetkit.drawing.paper import Ink
from sheetkit.messages import Message, Option, Phrasebook
from sheetkit.options import OUTPUT, PrintOptions, Progress, quietly

if TYPE_CHECKING:
    from sheetkit.drawing.pen import Edition


MAX_PLAYERS = 5000
# No two of these look alike, so a seed can be copied from a screen by hand.
_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SEED_LENGTH = 8


@dataclass(frozen=True)
class PrintOrder(PrintOptions):
    """The options as they were given. Each game checks them."""

    # For what a page itself says of them.
    phrasebook: Phrasebook
    # Takes the PDF in place of `output`.
    stream: BinaryIO | None = None
    progress: Progress = quietly
    # Tells when a PDF that is in the way must be kept.
    kind: FileKind = PDF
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

        language = layout.language
        if self.language is not None:
            language = language_named(os.fspath(self.language), self.attachments)
        name = self.font and os.fspath(self.font)
        own = OwnFont(read_attachment(self.attachments, name, "a font"), name) if name else None
        return Edition(language, Fonts(own), layout.art, layout.author)

    def lighter_inks(self, ink: Ink) -> str:
        advice = Message(" To save ink, set ", Option("ink"), " to low, or to toner for a laser.")
        return "" if ink.is_low else self.phrasebook.say(advice)

    def path(self, usual_name: str) -> Path:
        if self.output is not None:
            return Path(self.output)
        return Path(usual_name) if self.stream else fresh_path(OUTPUT / usual_name)

    def writing(self, path: Path) -> AbstractContextManager[BinaryIO]:
        return nullcontext(self.stream) if self.stream else atomic_write(path, self.kind)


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
    cells: tuple[Any, ...] = ()


def missing_letters(texts: Mapping[str, Sequence[str]]) -> Iterator[Concern]:
    """From the texts that are printed, by their keys."""
    from sheetkit.drawing.fonts import Fonts

    return (
        Concern("warning", f"{cause} Spell it another way, or print with a font that has it.", [key])
        for key in texts
        for cause in Fonts().shortfalls(texts[key])
    )


def fresh_seed() -> str:
    return "".join(secrets.choice(_SEED_LETTERS) for _ in range(_SEED_LENGTH))


def seed_of(given: str | int | None, layout: Layout) -> str:
    """The one given, else the layout's own, else a fresh one."""
    seed = layout.seed if given is None else given
    return fresh_seed() if seed is None else str(seed)


def digest_of(*values: object, plain: Callable[[Any], object]) -> str:
    """What a kit's id and its deal come from. `plain` gives a JSON form for a game's own types.

    Printed kits depend on it, so no key may change. A new field goes in `unless`, with its default.
    """
    return hashlib.sha256(json.dumps(values, default=plain, sort_keys=True).encode()).hexdigest()


def kit_of(digest: str) -> int:
    return int(digest[:8], 16)


def unless(default: object, **fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value != default}
