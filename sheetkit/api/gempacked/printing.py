"""Prints a GemPacked box, as a PDF or as pictures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from sheetkit.api.support import options
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.errors import SheetkitError
from sheetkit.files.output import atomic_write, fresh_path
from sheetkit.gempacked.box import Box
from sheetkit.paper.card_markers import Side
from sheetkit.paper.pages import Ink, Paper
from sheetkit.printing.gempacked.imposition import Duplex, Press, Sides

if TYPE_CHECKING:
    from sheetkit.printing.gempacked.pages import Page

MAX_BLEED_MM = 10
MAX_OFFSET_MM = 10
MAX_PER_PAGE = 99
# At 300 dpi, a larger picture would take more memory than a print is allowed.
MAX_PICTURE_MM = 300
_NUMBER = r"\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*(?:mm)?\s*"
_TIGHT = (
    "These pages give up the margin: a home printer may clip the outer cards, and will lose the outer crop "
    "marks. Fewer cards a page, or less bleed, keeps both."
)
_FLIPS = {"longedge": "long", "shortedge": "short", "foldover": "fold", "none": "fold"}


class BoxPart(StrEnum):
    CARDS = "cards"
    TOKENS = "tokens"
    AID = "aid"
    CALIBRATION = "calibration"


class Format(StrEnum):
    PDF = "pdf"
    PNG = "png"
    TTS = "tts"


@dataclass(frozen=True)
class Order:
    """The options of `print` that concern a box, as they were given."""

    paper: str | None = None
    ink: str | None = None
    only: str | None = None
    tables: int = 1
    duplex: str | None = None
    sides: str | None = None
    bleed: float | None = None
    back_offset: str | Sequence[float] | None = None
    per_page: int | None = None
    format: str | None = None

    @property
    def only_for_cards(self) -> dict[str, object]:
        return {
            "--duplex": self.duplex,
            "--sides": self.sides,
            "--bleed": self.bleed,
            "--back-offset": self.back_offset,
            "--per-page": self.per_page,
            "--format": None if str(self.format).lower() == Format.PDF else self.format,
        }


@dataclass(frozen=True)
class Printed:
    path: Path
    box: Box
    pages: int
    how: str
    warnings: tuple[str, ...] = ()


def print_box(
    box: Box, title: str, kit: str, order: Order, output: FilePath | None, progress: Progress
) -> Printed:
    press, format_ = _press(order), options.choice("--format", order.format or "pdf", Format)
    part = options.choice("--only", order.only, BoxPart) if order.only is not None else None
    box = Box(
        box.cards if part in (None, BoxPart.CARDS) else (),
        box.tokens if part in (None, BoxPart.TOKENS) else (),
        box.look,
    )
    name = f"gempacked-{kit}" + (".pdf" if format_ is Format.PDF else f"-{format_}")
    path = fresh_path(options.OUTPUT / name) if output is None else Path(output)
    if format_ is not Format.PDF:
        _check_pictures(box, order, format_, path)
        return _export(box, title, press, order, format_, path, progress)

    from sheetkit.printing.gempacked.pages import PiecePage, write_pages

    pages = _pages(box, press, part, order.tables)
    with atomic_write(path) as file:
        write_pages(pages, box, press, title, kit, file, lambda done: progress("Printing", done, len(pages)))
    warnings: tuple[str, ...] = ()
    if any(isinstance(page, PiecePage) and not page.keeps_margin for page in pages):
        warnings = (_TIGHT,)
    return Printed(path, box, len(pages), _how(press), warnings)


def _press(order: Order) -> Press:
    flip = "".join(filter(str.isalpha, (order.duplex or "long").lower()))
    press = Press(
        options.choice("--paper", order.paper or "a4", Paper),
        options.choice("--ink", order.ink or "colour", Ink),
        options.choice("--duplex", _FLIPS.get(flip, order.duplex or "long"), Duplex),
        options.choice("--sides", order.sides or "both", Sides),
        order.bleed or 0,
        _offset(order.back_offset),
        None if order.per_page is None else options.within("--per-page", order.per_page, MAX_PER_PAGE),
    )
    if not 0 <= press.bleed_mm <= MAX_BLEED_MM:
        raise SheetkitError(
            f"--bleed is {press.bleed_mm:g}, and must be from 0 to {MAX_BLEED_MM} millimetres."
        )
    if press.duplex is Duplex.FOLD and (press.sides is not Sides.BOTH or any(press.back_offset_mm)):
        raise SheetkitError("--duplex fold puts both sides on one page. Leave out --sides and --back-offset.")
    return press


def _offset(offset: str | Sequence[float] | None) -> tuple[float, float]:
    if offset is None:
        return 0, 0
    text = offset if isinstance(offset, str) else ",".join(f"{mm:f}" for mm in offset)
    if not (numbers := re.fullmatch(rf"{_NUMBER}[,;x ]{_NUMBER}", text)):
        raise SheetkitError(
            f'--back-offset is millimetres right and down, as in 1.5,-0.5, not "{text}". '
            "--only calibration prints a page to measure them."
        )
    right, down = map(float, numbers.groups())
    if max(abs(right), abs(down)) > MAX_OFFSET_MM:
        raise SheetkitError(
            f"--back-offset is {text}, and the limit is {MAX_OFFSET_MM} millimetres each way."
        )
    return right, down


def _pages(box: Box, press: Press, part: BoxPart | None, tables: int) -> list["Page"]:
    from sheetkit.printing.gempacked.pages import CalibrationPage, aid_pages, piece_pages

    if part is BoxPart.CALIBRATION:
        if press.duplex is Duplex.FOLD:
            raise SheetkitError("--duplex fold needs no calibration: both sides are on one page.")
        return [CalibrationPage(side) for side in _sides(press)]
    pages: list[Page] = list(piece_pages(box, press))
    if part is BoxPart.AID or (part is None and press.sides is not Sides.BACKS):
        pages += aid_pages(tables, press)
    if not pages:
        raise SheetkitError(f"this layout has no {part}, so there is nothing to print. Leave out --only.")
    return pages


def _sides(press: Press) -> tuple[Side, ...]:
    return tuple(side for side in Side if press.sides in (f"{side}s", Sides.BOTH))


def _how(press: Press) -> str:
    if press.duplex is Duplex.FOLD:
        return "Print single-sided, at actual size. Fold on the dashed line, glue, then cut."
    if press.sides is not Sides.BOTH:
        return "Print single-sided, at actual size."
    return f"Print on both sides, flipped on the {press.duplex} edge, at actual size."


def _check_pictures(box: Box, order: Order, format_: Format, folder: Path) -> None:
    idle = {
        "--paper": order.paper,
        "--duplex": order.duplex,
        "--back-offset": order.back_offset,
        "--per-page": order.per_page,
        "--tables": None if order.tables == 1 else order.tables,
    } | ({"--bleed": order.bleed, "--sides": order.sides} if format_ is Format.TTS else {})
    options.refuse_given(idle, f"does not apply to --format {format_}")
    if not box.cards and not box.tokens:
        raise SheetkitError(f"--format {format_} has only cards and tokens. Print the {order.only} as a PDF.")
    width, height = box.look.card_size_mm
    if max(width, height) > MAX_PICTURE_MM:
        raise SheetkitError(
            f"a card of {width:g} x {height:g} mm is too large for a picture: "
            f"the limit is {MAX_PICTURE_MM} mm a side. Make card_size smaller in the layout."
        )
    if folder.suffix.lower() in (".pdf", ".png", ".json") or folder.is_file():
        raise SheetkitError(f"--format {format_} writes many files, so -o must name a folder, not {folder}.")


def _export(
    box: Box, title: str, press: Press, order: Order, format_: Format, folder: Path, progress: Progress
) -> Printed:
    from sheetkit.printing.gempacked import exports, tabletop

    files: Iterator[tuple[str, bytes]]
    if format_ is Format.PNG:
        bleed_mm = exports.BLEED_MM if order.bleed is None else order.bleed
        files = exports.png_files(box, press.ink, _sides(press), bleed_mm)
        how = f"They are PNGs at {exports.DPI} dpi, with {bleed_mm:g} mm of bleed."
    else:
        files = tabletop.tabletop_files(box, press.ink, title, folder)
        how = (
            f"Copy {tabletop.SAVED_OBJECT} to Tabletop Simulator's Saves/Saved Objects, and leave the sheets."
        )
    for done, (name, content) in enumerate(files, 1):
        with atomic_write(folder / name) as file:
            file.write(content)
        progress("Drawing", done, 0)
    return Printed(folder, box, 0, how)
