"""The public functions that print, and tell what was printed."""

from collections.abc import Sequence

from sheetkit.api import inspect as inspecting
from sheetkit.api import print_kit as printing
from sheetkit.api.inspect import PageInfo
from sheetkit.api.support.options import FilePath, Progress, quietly
from sheetkit.api.support.orders import Kit, PrintOrder
from sheetkit.files.values import Layout
from sheetkit.library.arguments import public
from sheetkit.library.phrases import COMMAND_LINE


@public
def load_layout(layout: FilePath = "galactic") -> Layout:
    """From a built-in name, a YAML file or a Dig Sheet's code."""
    return layout if isinstance(layout, Layout) else printing.load_layout(layout)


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
    duplex: str | None = None,
    sides: str | None = None,
    bleed: float | None = None,
    back_offset: str | Sequence[float] | None = None,
    per_page: int | None = None,
    format: str | None = None,
    games: int | None = None,
    sheets: str | int | Sequence[int] | None = None,
    language: FilePath | None = None,
    font: FilePath | None = None,
    markers: bool = True,
    progress: Progress = quietly,
) -> Kit:
    """Writes one PDF: the Roll Sheets, the Dig Sheets, then the rules aids; or a GemPacked box.

    `names` is a list, or a file with a class list. `name_column` chooses its columns, by heading or letter.
    Without `output`, the PDF gets a new name in output/.
    """
    order = PrintOrder(
        COMMAND_LINE, output, players, seed, matching, paper, ink, names, tables, only,
        duplex, sides, bleed, back_offset, per_page, format, progress, games, sheets, language, font, markers,
        name_column,
    )  # fmt: skip
    return printing.print_kit(layout, order)


@public
def inspect(source: FilePath, *, progress: Progress = quietly) -> tuple[PageInfo, ...]:
    """Every page of a PDF, or the one page that a code describes."""
    return inspecting.inspect(source, progress)
