"""The `layout` and `gempacked` commands: the tools for designing and trying out a game."""

import shlex
import time
from dataclasses import replace
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import sheetkit
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.cli import CLEAN, FAILED
from sheetkit.cli.streams import Games, GamesSeed, Json, Streams, command, lines_of
from sheetkit.errors import SheetkitError
from sheetkit.gempacked import GAME as GEMPACKED
from sheetkit.messages import counted, one_line, printable
from sheetkit.options import Help, Ink, Jobs, Paper, refuse_given
from sheetkit.scores import SCHEMA

if TYPE_CHECKING:
    from sheetkit.api.layouts import Check


app = typer.Typer(help="Design your own mine or box.", rich_markup_mode=None)

_ANY_LAYOUT = "A YAML file, a built-in name or a sheet's code."
LayoutFile = Annotated[str, typer.Argument(metavar="FILE", help=_ANY_LAYOUT)]


@command(app)
def list_(streams: Streams, json: Json = False) -> int:
    """Show the built-in layouts."""
    from sheetkit.api.layouts import built_ins

    layouts = built_ins()
    if json:
        listed = [
            {"name": each.name, "title": each.title, "game": each.game, "description": each.summary}
            for each in layouts
        ]
        streams.document({"schema": SCHEMA, "layouts": listed, "error": None})
        return CLEAN
    names, titles = max(len(each.name) for each in layouts), max(len(each.title) for each in layouts)
    lines = (f"{each.name:{names}}  {each.title:{titles}}  {each.summary}".rstrip() for each in layouts)
    streams.result("\n".join(lines) + "\n")
    streams.message(
        "Print one with `sheetkit print NAME`, or copy it with `sheetkit layout new FILE --from NAME`."
    )
    return CLEAN


@command(app)
def new(
    streams: Streams,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The YAML file to write.")],
    origin: Annotated[
        str,
        typer.Option(
            "--from",
            metavar="NAME|CODE",
            help="galactic or gempacked for a fresh start, another built-in to copy, or a Dig Sheet's code.",
        ),
    ] = "galactic",
    force: Annotated[bool, Help("Replace the file if it exists.")] = False,
) -> int:
    """Write a commented layout to start from."""
    from sheetkit.api.layouts import write_starter

    path = write_starter(file, origin, force)
    streams.result(one_line(str(path)) + "\n")
    streams.message(f"Edit it, and watch it change: sheetkit layout preview {shlex.quote(str(path))} --watch")
    return CLEAN


@command(app)
def check(streams: Streams, file: LayoutFile, json: Json = False) -> int:
    """Report every error, and warn of what is legal but poor."""
    from sheetkit.api.layouts import check_json, check_layout

    found = check_layout(file)
    if json:
        streams.document(check_json(found))
    else:
        streams.result(printable("\n".join([*_remarks(found), _verdict(found), ""])))
    return FAILED if found.errors else CLEAN


@command(app)
def preview(
    streams: Streams,
    file: LayoutFile,
    watch: Annotated[bool, Help("Draw it again on each save, until Ctrl-C.")] = False,
    seed: Annotated[
        str | None, Help("Shows what `print` deals from it. Default: a fresh one.", "TEXT")
    ] = None,
    only: Annotated[
        str | None, Help("dig (the default), roll, aid or rules; or cards or tokens.", "KIND")
    ] = None,
    paper: Paper = None,
    ink: Ink = None,
    width: Annotated[int | None, Help("Default: 1750.", "PIXELS")] = None,
    output: Annotated[str | None, Help("Default: a new PNG in output/.", "FILE")] = None,
) -> int:
    """Draw a layout as a PNG."""
    from sheetkit.api.kits import WIDTH_PX, preview_path, preview_png, save_preview
    from sheetkit.api.layouts import check_layout, checks_on_save
    from sheetkit.drawing.orders import PrintOrder, fresh_seed

    fresh = fresh_seed()
    path, width_px = preview_path(file, output), WIDTH_PX if width is None else width
    for count, found in enumerate(checks_on_save(file) if watch else [check_layout(file)]):
        if watch:
            streams.message(f"{time.strftime('%H:%M:%S')} {_verdict(found)}")
        streams.message(*_remarks(found))
        try:
            if found.layout:
                dealt = (found.layout.seed or fresh) if seed is None else seed
                order = PrintOrder(COMMAND_LINE, seed=dealt, paper=paper, ink=ink, only=only)
                save_preview(preview_png(found.layout, order, width_px), path, found.files)
                streams.result(one_line(str(path)) + "\n")
                streams.message(f"Seed: {dealt}")
        except SheetkitError as error:
            # At the start it is the call that is wrong. Later, a viewer may just be holding the picture open.
            if not count:
                raise
            streams.message(*lines_of(error))
        if watch and not count:
            streams.message("Watching for saves. Ctrl-C stops.")
    return FAILED if found.errors else CLEAN


@command(app)
def balance(
    streams: Streams,
    layout: Annotated[str, typer.Argument(metavar="LAYOUT", help=_ANY_LAYOUT)],
    games: Games = 300,
    seed: GamesSeed = None,
    jobs: Jobs = None,
    output: Annotated[str | None, Help("Default: a new page in output/.", "FILE")] = None,
    json: Json = False,
) -> int:
    """Play a mine hundreds of times, and write a report with plots and advice."""
    from sheetkit.api.kits import report_path
    from sheetkit.galactic.balance.report import balance_json, balance_text, write_balance

    if (loaded := sheetkit.load_layout(layout)).game == GEMPACKED:
        refuse_given({"output": output}, "is only for a mine, as a box's figures go to the terminal")
        streams.message(
            "This is a box, so `sheetkit gempacked simulate` plays it. That command has more options."
        )
        return simulate(streams, games=games, seed=seed, layout=layout, jobs=jobs, json=json)
    found = write_balance(loaded, path := report_path(layout, output), games, seed, jobs, streams.progress)
    if json:
        streams.document(balance_json(found) | {"report": str(path)})
    else:
        streams.result(balance_text(found))
        streams.message("", f"Report: {path}", f"Seed: {found.seed}")
    return CLEAN


@command(app)
def schema(
    streams: Streams, output: Annotated[str | None, Help("Default: standard output.", "FILE")] = None
) -> int:
    """Give the JSON Schema with which editors complete and check layouts."""
    from sheetkit.api.layouts import layout_schema
    from sheetkit.documents import output as files

    text = dumps(layout_schema(), indent=1) + "\n"
    if output is None:
        streams.result(text)
        return CLEAN
    with files.atomic_write(output, files.SCHEMA) as out:
        out.write(text.encode())
    address = Path(output).resolve().as_uri()
    streams.message("Put this line at the top of a layout:", f"# yaml-language-server: $schema={address}")
    return CLEAN


def _remarks(found: "Check") -> list[str]:
    kinds = (("", found.errors), ("warning: ", found.warnings), ("note: ", found.notes))
    return [
        str(replace(remark, message=kind + remark.message)) for kind, remarks in kinds for remark in remarks
    ]


def _verdict(found: "Check") -> str:
    if found.layout is None:
        return f"{counted(len(found.errors), 'error')}."
    warnings = f", with {counted(len(found.warnings), 'warning')}" if found.warnings else ""
    return f"{found.layout.name} is ready to print{warnings}."


gempacked_app = typer.Typer(
    help="Aids for GemPacked Cards: set up a table, find trades, simulate games.", rich_markup_mode=None
)

Layout = Annotated[str, Help("The box: a built-in name or a file.", "LAYOUT")]
Players = Annotated[int, Help("From 2 to 5.", "N")]


@command(gempacked_app)
def setup(
    streams: Streams,
    players: Players,
    seed: Annotated[
        str | None, Help("Give the seed that the box was printed with, to get its Rockets.", "TEXT")
    ] = None,
    advanced: Annotated[bool, Help("Set up a round of Advanced Play.")] = False,
    round: Annotated[int | None, Help("Which round of Advanced Play. Default: 1.", "N")] = None,
    layout: Layout = "gempacked",
    json: Json = False,
) -> int:
    """List what to take from the box, and deal an opening table."""
    from sheetkit.drawing.orders import seed_of
    from sheetkit.gempacked.coach.aids import deal_opening, opening_document, opening_text

    box = sheetkit.load_layout(layout)
    seed = seed_of(seed, box)
    opening = deal_opening(box, players, seed, 1 if advanced and round is None else round)
    if json:
        streams.document(opening_document(opening, seed))
    else:
        streams.result(opening_text(opening, seed))
    return CLEAN


@command(gempacked_app)
def trades(
    streams: Streams,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="YAML or JSON with hand, grid, pool and goals.")
    ] = None,
    hand: Annotated[
        list[str] | None, Help('Your Pips and cards: "2 x red pip, blue square".', "LIST", repeats=True)
    ] = None,
    grid: Annotated[list[str] | None, Help("The cards in the grid.", "LIST", repeats=True)] = None,
    pool: Annotated[list[str] | None, Help("The Pips in the Common Pool.", "LIST", repeats=True)] = None,
    goals: Annotated[
        list[str] | None,
        typer.Option(
            "--goals", "--goal", metavar="LIST", help='"sun, nova, rocket_9: red square + blue pip".'
        ),
    ] = None,
    effort: Annotated[float, Help("Search N times as long for the best run.", "N")] = 1,
    json: Json = False,
) -> int:
    """List every legal trade, and the run of them that gains most points."""
    from sheetkit.documents.problems import FileRemark
    from sheetkit.gempacked.coach.aids import find_trades, trades_document, trades_text

    given = {"hand": hand, "grid": grid, "pool": pool, "goals": goals}
    notes: list[FileRemark] = []
    typed = {key: texts for key, texts in given.items() if texts}
    found = find_trades(file, typed, effort, COMMAND_LINE, notes)
    streams.message(*map(str, notes))
    if json:
        streams.document(trades_document(*found))
    else:
        streams.result(trades_text(*found, COMMAND_LINE))
    return CLEAN


@command(gempacked_app)
def simulate(
    streams: Streams,
    players: Players = 4,
    games: Games = 200,
    seed: GamesSeed = None,
    advanced: Annotated[bool, Help("Play three rounds to a game.")] = False,
    layout: Layout = "gempacked",
    jobs: Jobs = None,
    json: Json = False,
) -> int:
    """Play games between computer players, and report how the box plays."""
    from sheetkit.drawing.orders import fresh_seed
    from sheetkit.gempacked.coach import aids

    seed = fresh_seed() if seed is None else seed
    box = sheetkit.load_layout(layout)
    summary = aids.simulate(box, players, games, seed, advanced, jobs, streams.progress)
    if json:
        streams.document(aids.summary_document(summary, seed, advanced))
    else:
        streams.result(aids.summary_text(summary, seed, advanced))
    return CLEAN
