"""Prints a kit from a layout, and tells what the pages of a printed PDF hold."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from sheetkit import gempacked, options
from sheetkit.api.arguments import COMMAND_LINE, public
from sheetkit.documents.layouts import Layout
from sheetkit.documents.output import HTML, PDF, PNG, FileKind, atomic_write, fresh_path, png_bytes
from sheetkit.drawing.orders import MAX_PLAYERS, Kit, PrintOrder, fresh_seed
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.pdfium import opened
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import CodeError, from_text, looks_like_code, roll_sheet_name, to_text
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import DigPage, Half, Page
from sheetkit.galactic.judge.ranking import seat_of
from sheetkit.galactic.printed import Printed, dig_sheets, marked, printed_on, size_of
from sheetkit.galactic.reports import roll_sheet_to_mapping, sheet_to_mapping
from sheetkit.games import GAMES, read_layout
from sheetkit.gempacked.formats import KEY, Manifest
from sheetkit.gempacked.rules.components import Pip
from sheetkit.messages import Option, WayOut, kit_name
from sheetkit.options import OUTPUT, FilePath, Progress, quietly

# About 150 dpi on A4.
WIDTH_PX = 1750
WIDTHS_PX = range(100, 5001)
_PLAYERS_OF_A_BOX = 4


@public
def load_layout(layout: FilePath = "galactic") -> Layout:
    """From a built-in name, a YAML file or a Dig Sheet's code."""
    return load_printable(layout)


def load_printable(layout: Layout | FilePath) -> Layout:
    if isinstance(layout, Layout):
        return layout
    parsed = read_layout(text := os.fspath(layout))
    if parsed.files:
        return parsed.checked()
    # Only a Dig Sheet has a code.
    from sheetkit.galactic.prints import reprint_of

    return reprint_of(parsed.checked(), text)


@public
def print_kit(
    layout: Layout | FilePath = "galactic",
    output: FilePath | None = None,
    *,
    players: int | None = None,
    seed: str | int | None = None,
    matching: bool = False,
    paper: str | None = None,
    ink: str | None = None,
    names: Sequence[str] | FilePath | None = None,
    name_column: str | Sequence[str] | None = None,
    tables: int = 1,
    only: str | None = None,
    cards: str | Sequence[str] | None = None,
    duplex: str | None = None,
    sides: str | None = None,
    bleed: float | None = None,
    back_offset: str | Sequence[float] | None = None,
    per_page: int | None = None,
    format: str | None = None,
    games: int | None = None,
    puzzles: int | None = None,
    sheets: str | int | Sequence[int] | None = None,
    language: FilePath | None = None,
    font: FilePath | None = None,
    markers: bool = True,
    progress: Progress = quietly,
) -> Kit:
    """Writes one PDF: the Roll Sheets, the Dig Sheets, then the rules aids; a book of puzzles; or a box.

    `names` is a list, or a file with a class list. `name_column` chooses its columns, by heading or letter.
    Without `output`, the PDF gets a new name in output/.
    """
    given = dict(locals())
    del given["layout"]
    if output is not None:
        inputs = (path for path in (layout, names, language, font) if isinstance(path, str))
        options.refuse_to_overwrite(output, inputs)
    return printed_kit(layout, PrintOrder(COMMAND_LINE, kind=PDF._replace(why_kept=_why_kept), **given))


def printed_kit(layout: Layout | FilePath, order: PrintOrder) -> Kit:
    options.within("tables", order.tables, MAX_PLAYERS)
    layout = load_printable(layout)
    kit = GAMES[layout.game].printer.print(layout, order)
    return replace(kit, warnings=(*map(str, layout.notes), *map(order.phrasebook.say, kit.warnings)))


def _why_kept(old: Path, new: Path) -> str | None:
    return PDF.why_kept(old, new) or why_names_are_kept(old, new)


def preview_png(layout: Layout, order: PrintOrder, width_px: int = WIDTH_PX) -> bytes:
    """The first Dig Sheet of this order, or its `roll` or `aid`; or a box's `cards` or `tokens`."""
    if width_px not in WIDTHS_PX:
        cause = f" is {width_px}, and must be from {WIDTHS_PX[0]} to {WIDTHS_PX[-1]:,}."
        raise SheetkitError(Option("width"), cause)
    # A preview is made at every save, so speed counts for more than size.
    return png_bytes(GAMES[layout.game].printer.preview(layout, order, width_px), compress_level=2)


def preview_path(layout: str, output: FilePath | None) -> Path:
    return _output_path(layout, output, ".png", "a preview", PNG)


def save_preview(png: bytes, path: Path, inputs: Iterable[Path]) -> None:
    options.refuse_to_overwrite(path, inputs)
    with atomic_write(path, PNG) as file:
        file.write(png)


@public
def balance(
    layout: Layout | FilePath = "galactic",
    *,
    games: int = 300,
    seed: str | int | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> dict[str, Any]:
    """Plays a layout many times, and gives the figures as plain values. `output` is a mine's report."""
    loaded, text = load_printable(layout), fresh_seed() if seed is None else str(seed)
    if loaded.game == gempacked.GAME:
        from sheetkit.gempacked.coach.aids import simulate, summary_document

        options.refuse_given({"output": output}, "is only for a mine")
        summary = simulate(loaded, _PLAYERS_OF_A_BOX, games, text, False, jobs, progress)
        return summary_document(summary, text, False)

    from sheetkit.galactic.balance import report

    if output is None:
        found = report.balance(loaded, games=games, seed=text, jobs=jobs, progress=progress)
        return report.balance_json(found)
    path = report_path("" if isinstance(layout, Layout) else str(layout), output)
    found = report.write_balance(loaded, path, games, text, jobs, progress)
    return report.balance_json(found) | {"report": str(path)}


def report_path(layout: str, output: FilePath | None) -> Path:
    """Settled before the games, so that a wrong name costs no wait."""
    if output is not None:
        options.refuse_to_overwrite(output, [layout])
    return _output_path(layout, output, "-balance.html", "the report", HTML)


def _output_path(layout: str, output: FilePath | None, ending: str, what: str, kind: FileKind) -> Path:
    """For one file that is made from a layout."""
    if output is None:
        return fresh_path(OUTPUT / f"{'sheet' if looks_like_code(layout) else Path(layout).stem}{ending}")
    if Path(output).suffix.lower() not in (*kind.suffixes, ""):
        cause = f"{what} is {kind.label}, so {output} would be misnamed."
        raise SheetkitError(f"{cause} End the name in {kind.suffixes[0]}.")
    return Path(output)


MAX_PAGES = 1000

Boxes = Mapping[str, tuple[float, float, float, float]]


@dataclass(frozen=True)
class PageInfo:
    """One page, under the names that it has in JSON. A box is x, y, width and height in millimetres."""

    page: int
    kind: Literal["dig_sheet", "roll_sheet", "cards", "tokens", "other"]
    size_mm: tuple[float, float]
    code: str | None = None
    kit: str | None = None
    number: int | None = None
    paper: str | None = None
    ink: str | None = None
    roll_sheet_name: str | None = None
    roll_sheet: Mapping[str, Any] | None = None
    sheet: Mapping[str, Any] | None = None
    fields: Boxes = field(default_factory=dict)
    extras: Boxes = field(default_factory=dict)
    markers: Boxes = field(default_factory=dict)
    code_box: tuple[float, float, float, float] | None = None
    pieces: tuple[Mapping[str, Any], ...] = ()
    name: str | None = None
    seed: str | None = None
    # Only a puzzle has these: blue and white for each round, and the points that each medal needs.
    rolls: tuple[tuple[int, int], ...] | None = None
    medals: Mapping[str, int] | None = None
    # The layout's own words for elements and the boulder: for one, and for several. A code has none.
    names: Mapping[str, tuple[str, str]] = field(default_factory=dict)


@public
def inspect(source: FilePath, *, progress: Progress = quietly) -> tuple[PageInfo, ...]:
    """Every page of a PDF, or the one page that a code describes."""
    text = os.fspath(source)
    # Unlike Path.exists, os.path.exists takes a name that is too long for no file at all.
    if looks_like_code(text) and not os.path.exists(text):  # noqa: PTH110
        page = from_text(text)
        return (_describe(1, page.paper.size_mm, page),)
    pages = []
    for number, size_mm, content, name, seed, half in pages_in(Path(text)):
        if isinstance(content, Manifest):
            pages.append(_describe_pieces(number, size_mm, content))
        elif content:
            pages.append(replace(_describe(number, size_mm, content, half), name=name, seed=seed))
        else:
            pages.append(PageInfo(number, "other", size_mm))
        progress("Inspecting", number, 0)
    return tuple(pages)


def pages_in(path: Path | str, trusting: bool = False) -> list[Printed]:
    try:
        Path(path).open("rb").close()
        with opened(Path(path)) as document:
            return list(_pages_of(document, str(path), trusting))
    except OSError as error:
        raise SheetkitError(f"{path}: cannot be read: {error.strerror or 'not a file'}.") from None
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise SheetkitError(f"{path}: this PDF is encrypted. Save a copy without a password.") from None
        cause = f"{path}: this is not a PDF, or it is damaged or cut off."
        raise SheetkitError(cause, WayOut.GIVE_KIT) from None


def why_names_are_kept(old: Path, new: Path) -> str | None:
    """Only its PDF tells whose each printed sheet is."""

    def names(path: Path) -> set[object]:
        return {(seat_of(page), name) for page, name in dig_sheets(pages_in(path, trusting=True)) if name}

    try:
        named = names(old)
    except SheetkitError:
        return "could not be read"
    return "holds the names of other sheets" if named and not named <= names(new) else None


def _pages_of(document: pypdfium2.PdfDocument, path: str, trusting: bool) -> Iterator[Printed]:
    if len(document) > MAX_PAGES and not trusting:
        cause = f"{path}: this PDF has {len(document):,} pages, and the limit is {MAX_PAGES:,}."
        raise SheetkitError(f"{cause} Split it.")
    for index in range(len(document)):
        try:
            with closing(document[index]) as page:
                if pieces := Manifest.from_text(marked(page, KEY)):
                    yield Printed(index + 1, size_of(page), pieces)
                else:
                    yield from printed_on(page, index + 1, trusting)
        except pypdfium2.PdfiumError:
            raise SheetkitError(f"{path}: page {index + 1} is damaged. Print the kit again.") from None
        except CodeError as error:
            raise CodeError(f"{path}: page {index + 1}: ", error.message) from None


def _describe_pieces(number: int, size_mm: tuple[float, float], page: Manifest) -> PageInfo:
    pieces = tuple(vars(piece) for piece in page.pieces)
    kind: Literal["cards", "tokens"] = "tokens" if page.pieces[0].card in tuple(Pip) else "cards"
    return PageInfo(number, kind, size_mm, kit=page.kit, paper=page.paper, ink=page.ink, pieces=pieces)


def _describe(number: int, size_mm: tuple[float, float], page: Page, half: Half | None = None) -> PageInfo:
    geometry, placed = geometry_of(page), half.placed if half else Rect.rounded
    dig_page = page if isinstance(page, DigPage) else None
    roll_sheet = page.sheet.roll_sheet if isinstance(page, DigPage) else page.roll_sheet
    return PageInfo(
        number,
        "dig_sheet" if dig_page else "roll_sheet",
        size_mm,
        code=to_text(page),
        kit=kit_name(page.kit),
        number=dig_page.number if dig_page else None,
        paper=str(page.paper),
        ink=str(page.ink),
        roll_sheet_name=roll_sheet_name(roll_sheet),
        roll_sheet=roll_sheet_to_mapping(roll_sheet),
        sheet=sheet_to_mapping(dig_page.sheet) if dig_page else None,
        fields={name: placed(box) for name, box in geometry.fields.items()},
        extras={name: placed(box) for name, box in geometry.extras.items()},
        markers={str(marker): placed(box) for marker, box in geometry.markers.items()},
        code_box=placed(geometry.code),
        rolls=(dig_page.rolls or None) if dig_page else None,
        medals=dig_page.medals._asdict() if dig_page and dig_page.medals else None,
        names={key: (one, many) for key, one, many in dig_page.sheet.names.entries} if dig_page else {},
    )
