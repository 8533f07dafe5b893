"""Loads a layout, and prints a kit from it, shows it as a picture or plays it for its balance."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetkit import gempacked, options
from sheetkit.api.arguments import COMMAND_LINE, public
from sheetkit.documents.layout import Layout
from sheetkit.documents.output import HTML, PDF, PNG, FileKind, atomic_write, fresh_path, png_bytes
from sheetkit.drawing.orders import MAX_PLAYERS, Kit, PrintOrder, fresh_seed
from sheetkit.errors import SheetkitError
from sheetkit.games import GAMES, read_layout
from sheetkit.messages import Option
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
    from sheetkit.api.inspect import why_names_are_kept

    return PDF.why_kept(old, new) or why_names_are_kept(old, new)


def preview_png(layout: Layout, order: PrintOrder, width_px: int = WIDTH_PX) -> bytes:
    """The first Dig Sheet of this order, or its `roll` or `aid`; or a box's `cards` or `tokens`."""
    if width_px not in WIDTHS_PX:
        raise SheetkitError(
            Option("width"), f" is {width_px}, and must be from {WIDTHS_PX[0]} to {WIDTHS_PX[-1]:,}."
        )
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
    from sheetkit.galactic.formats.code import looks_like_code

    if output is None:
        return fresh_path(OUTPUT / f"{'sheet' if looks_like_code(layout) else Path(layout).stem}{ending}")
    if Path(output).suffix.lower() not in (*kind.suffixes, ""):
        raise SheetkitError(
            f"{what} is {kind.label}, so {output} would be misnamed. End the name in {kind.suffixes[0]}."
        )
    return Path(output)
