"""The `layout` commands."""

import json
import shlex
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import sheetkit
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.cli import CLEAN, FAILED, NOT_AN_OPTION, gempacked
from sheetkit.cli.streams import Streams, lines_of
from sheetkit.errors import SheetkitError
from sheetkit.messages import one_line, printable
from sheetkit.scores import GameId

if TYPE_CHECKING:
    from sheetkit.api.layouts import Check


def balance(
    context: typer.Context,
    layout: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="A YAML file, a built-in name or a sheet's code.")
    ],
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 300,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The same seed gives the same games. Default: a fresh one."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", metavar="N", help="How many cores to use. Default: all.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Default: a new page in output/.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON document.")] = False,
) -> int:
    """Play a mine hundreds of times, and write a report with plots and advice."""
    from sheetkit.galactic.balance.report import balance_json, balance_text, report_path, write_balance
    from sheetkit.options import refuse_given

    streams: Streams = context.obj
    loaded = sheetkit.load_layout(layout := layout.removeprefix(NOT_AN_OPTION))

    def play_mine() -> int:
        path = report_path(layout, output)
        found = write_balance(loaded, path, games, seed, jobs, streams.progress)
        if as_json:
            streams.document(balance_json(found) | {"report": str(path)})
        else:
            streams.result(balance_text(found))
            streams.message("", f"Report: {path}", f"Seed: {found.seed}")
        return CLEAN

    def play_box() -> int:
        refuse_given({"output": output}, "is only for a mine, as a box's figures go to the terminal")
        streams.message(
            "This is a box, so `sheetkit gempacked simulate` plays it. That command has more options."
        )
        return gempacked.simulate(context, games=games, seed=seed, layout=layout, jobs=jobs, json=as_json)

    return {GameId.GALACTIC: play_mine, GameId.GEMPACKED: play_box}[loaded.game]()


app = typer.Typer(help="Design your own mine or box.", rich_markup_mode=None)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
LayoutFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A YAML file, a built-in name or a sheet's code.")
]


@app.command("list")
def list_(context: typer.Context, as_json: Json = False) -> int:
    """Show the built-in layouts."""
    from sheetkit.api.layouts import SCHEMA, built_ins

    streams: Streams = context.obj
    layouts = built_ins()
    if as_json:
        listed = [
            {"name": each.name, "title": each.title, "game": each.game, "description": each.summary}
            for each in layouts
        ]
        streams.document({"schema": SCHEMA, "layouts": listed, "error": None})
        return CLEAN
    names, titles = (max(len(each[column]) for each in layouts) for column in (0, 1))
    lines = (f"{each.name:{names}}  {each.title:{titles}}  {each.summary}".rstrip() for each in layouts)
    streams.result("\n".join(lines) + "\n")
    streams.message(
        "Print one with `sheetkit print NAME`, or copy it with `sheetkit layout new FILE --from NAME`."
    )
    return CLEAN


@app.command()
def new(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The YAML file to write.")],
    origin: Annotated[
        str,
        typer.Option(
            "--from",
            metavar="NAME|CODE",
            help="galactic or gempacked for a fresh start, another built-in to copy, or a Dig Sheet's code.",
        ),
    ] = "galactic",
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> int:
    """Write a commented layout to start from."""
    from sheetkit.api.layouts import write_starter

    streams: Streams = context.obj
    path = write_starter(file.removeprefix(NOT_AN_OPTION), origin, force, COMMAND_LINE)
    streams.result(one_line(str(path)) + "\n")
    streams.message(f"Edit it, and watch it change: sheetkit layout preview {shlex.quote(str(path))} --watch")
    return CLEAN


@app.command()
def check(context: typer.Context, file: LayoutFile, as_json: Json = False) -> int:
    """Report every error, and warn of what is legal but poor."""
    from sheetkit.api.layouts import check_json, check_layout

    streams: Streams = context.obj
    found = check_layout(file.removeprefix(NOT_AN_OPTION))
    if as_json:
        streams.document(check_json(found))
    else:
        streams.result(printable("\n".join([*_remarks(found), _verdict(found), ""])))
    return FAILED if found.errors else CLEAN


@app.command()
def preview(
    context: typer.Context,
    file: LayoutFile,
    watch: Annotated[bool, typer.Option("--watch", help="Draw it again on each save, until Ctrl-C.")] = False,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Shows what `print` deals from it. Default: a fresh one."),
    ] = None,
    only: Annotated[
        str | None,
        typer.Option(metavar="KIND", help="dig (the default), roll, aid or rules; or cards or tokens."),
    ] = None,
    paper: Annotated[str | None, typer.Option(metavar="a4|letter", help="Default: a4.")] = None,
    ink: Annotated[str | None, typer.Option(metavar="colour|low|grey|toner", help="Default: colour.")] = None,
    width: Annotated[int | None, typer.Option(metavar="PIXELS", help="Default: 1750.")] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Default: a new PNG in output/.")
    ] = None,
) -> int:
    """Draw a layout as a PNG."""
    from sheetkit.api.kits import WIDTH_PX, preview_path, preview_png, save_preview
    from sheetkit.api.layouts import check_layout, checks_on_save
    from sheetkit.drawing.orders import PrintOrder
    from sheetkit.galactic.prints import fresh_seed

    streams: Streams = context.obj
    file, fresh = file.removeprefix(NOT_AN_OPTION), fresh_seed()
    path, width_px = preview_path(file, output), WIDTH_PX if width is None else width
    for count, found in enumerate(checks_on_save(file) if watch else [check_layout(file)]):
        if watch:
            streams.message(f"{time.strftime('%H:%M:%S')} {_verdict(found)}")
        for remark in _remarks(found):
            streams.message(remark)
        try:
            if found.layout:
                dealt = (found.layout.seed or fresh) if seed is None else seed
                png = preview_png(
                    found.layout,
                    PrintOrder(COMMAND_LINE, seed=dealt, paper=paper, ink=ink, only=only),
                    width_px,
                )
                save_preview(png, path, found.files)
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


app.command()(balance)


@app.command()
def schema(
    context: typer.Context,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
) -> int:
    """Give the JSON Schema with which editors complete and check layouts."""
    from sheetkit.api.layouts import layout_schema
    from sheetkit.documents.output import SCHEMA, atomic_write

    streams: Streams = context.obj
    text = json.dumps(layout_schema(), indent=1) + "\n"
    if output is None:
        streams.result(text)
        return CLEAN
    with atomic_write(output, SCHEMA) as out:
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
    from sheetkit.messages import counted

    if found.layout is None:
        return f"{counted(len(found.errors), 'error')}."
    warnings = f", with {counted(len(found.warnings), 'warning')}" if found.warnings else ""
    return f"{found.layout.name} is ready to print{warnings}."
