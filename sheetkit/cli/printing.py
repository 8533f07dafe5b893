"""The `print` and `inspect` commands."""

from typing import Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN
from sheetkit.cli.options import Json, Language, as_typed
from sheetkit.cli.streams import Streams


def print_(
    context: typer.Context,
    layout: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="A built-in name, a YAML file or a sheet's code.")
    ] = "galactic",
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many Dig Sheets, up to 5000 (default: 4); or the cards for 2 to 5 (default: all).",
        ),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The same seed gives the same kit. Default: a fresh one."),
    ] = None,
    matching: Annotated[bool, typer.Option("--matching", help="Give every player the same mine.")] = False,
    paper: Annotated[str | None, typer.Option(metavar="a4|letter", help="Default: a4.")] = None,
    ink: Annotated[str | None, typer.Option(metavar="colour|low|grey|toner", help="Default: colour.")] = None,
    language: Language = None,
    font: Annotated[
        str | None, typer.Option(metavar="FILE", help="A font for the characters that ours lacks.")
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A sheet for each name: one a line, or a class list as CSV or xlsx."
        ),
    ] = None,
    name_column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="The heading or letter of the names. Give it twice for first and last name.",
        ),
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="A kit for each of N games, in one PDF.")
    ] = None,
    sheets: Annotated[
        str | None, typer.Option(metavar="5|5-6", help="Only these Dig Sheets of the kit with that seed.")
    ] = None,
    tables: Annotated[int, typer.Option(metavar="N", help="How many Roll Sheets and rules aids.")] = 1,
    only: Annotated[
        str | None,
        typer.Option(
            metavar="KIND",
            help="Print one kind: dig, roll, aid or rules; for GemPacked also cards, tokens or calibration.",
        ),
    ] = None,
    duplex: Annotated[
        str | None,
        typer.Option(
            metavar="long|short|fold", help="Cards: the edge to flip on, or fold-over. Default: long."
        ),
    ] = None,
    sides: Annotated[
        str | None, typer.Option(metavar="both|fronts|backs", help="Cards: default both.")
    ] = None,
    bleed: Annotated[
        float | None,
        typer.Option(metavar="MM", help="Cards: bleed round each. Default: they share their cuts."),
    ] = None,
    back_offset: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Cards: move the backs right and down, in millimetres.")
    ] = None,
    per_page: Annotated[
        int | None,
        typer.Option(metavar="N", help="2 Dig Sheets a leaf; or so many cards a page, such as 9."),
    ] = None,
    no_markers: Annotated[
        bool, typer.Option("--no-markers", help="Cards: plain, and not for scanning.")
    ] = False,
    format_: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="pdf|png|tts",
            help="Cards: a PDF, or a folder of PNGs or for Tabletop Simulator.",
        ),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Default: a new file in output/.")
    ] = None,
) -> int:
    """Make one PDF with all that a table needs."""
    streams: Streams = context.obj
    kit = sheetkit.print_kit(
        as_typed(layout),
        output,
        players=players,
        seed=seed,
        matching=matching,
        paper=paper,
        ink=ink,
        names=names,
        name_column=name_column or None,
        tables=tables,
        only=only,
        duplex=duplex,
        sides=sides,
        bleed=bleed,
        back_offset=back_offset,
        per_page=per_page,
        format=format_,
        games=games,
        sheets=sheets,
        language=language,
        font=font,
        markers=not no_markers,
        progress=streams.progress,
    )
    from sheetkit.cli.summaries import kit_summary

    for warning in kit.warnings:
        streams.message(warning)
    if seed is not None and kit.seed is None:
        streams.message("--seed has no effect here: a code describes its sheet in full.")
    streams.result(kit_summary(kit))
    return CLEAN


def inspect(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="PDF|CODE", help="A printed kit, or one page's code.")],
    json: Json = False,
) -> int:
    """Show what a printed page holds, and where."""
    streams: Streams = context.obj
    pages = sheetkit.inspect(as_typed(source), progress=streams.progress)
    from sheetkit.cli.summaries import page_summary, pages_document

    if json:
        streams.document(pages_document(pages))
    else:
        streams.result("\n".join(page_summary(page, with_places=len(pages) == 1) for page in pages))
    return CLEAN
