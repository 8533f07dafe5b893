"""The commands. Each imports what it needs only when it runs, and any failure is one message."""

import glob
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperGroup, TyperOption

import sheetkit
from sheetkit.api.arguments import with_home
from sheetkit.cli import (
    CLEAN,
    FAILED,
    INTERRUPTED,
    NOT_AN_OPTION,
    REMARKS,
    gempacked,
    layouts,
    prints,
    scores,
)
from sheetkit.cli.streams import LogMessages, Streams, command, lines_of
from sheetkit.errors import SheetkitError
from sheetkit.options import Help
from sheetkit.scores import SCHEMA

DEFAULT_PORT = 8437


def serve(
    streams: Streams,
    port: Annotated[int, Help("The port; 0 for any free one.", "P")] = DEFAULT_PORT,
    lan: Annotated[bool, Help("Let phones on this network join, by a QR code.")] = False,
    data: Annotated[str | None, Help("Where tables are kept. Default: your data folder.", "DIR")] = None,
    address: Annotated[str | None, Help("Which of this computer's addresses the QR code has.", "IP")] = None,
    jobs: Annotated[int | None, Help("How many cores read photos. Default: up to 4.", "N")] = None,
) -> int:
    """Start the web app: score from phones, share a ranking, print and design."""
    from sheetkit.web import app

    app.serve(port, lan, Path(data) if data else None, address, jobs, streams.result, _qr_symbol)
    return CLEAN


def _qr_symbol(link: str) -> str:
    from rich.console import Console

    from sheetkit.web.guards import in_blocks

    symbol = in_blocks(link, colour=Console().color_system in ("standard", "256", "truecolor"))
    try:
        symbol.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return "This terminal cannot draw the QR code. The host's screen shows it, under Table."
    return symbol


app = typer.Typer(
    help="Print, photograph and score Gem Getter Galactic and GemPacked Cards. Start with: sheetkit demo",
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(gempacked.app, name="gempacked")
app.add_typer(layouts.app, name="layout")


@app.callback(invoke_without_command=True)
def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        context.obj.result(f"sheetkit {metadata.version('sheetkit')}\n")
        raise typer.Exit


@command(app)
def demo(streams: Streams, output: Annotated[str, Help("Where files go.", "DIR")] = "output") -> int:
    """Print a kit, play a game on it, and scan a composited photo of that."""
    streams.message("Printing a kit, playing a game on its first sheet, and scanning a photo of that...")
    from sheetkit.api.demo import run_demo

    done = run_demo(Path(output))
    streams.message(f"Kit: {done.kit.path}", f"Photo: {done.photo}")
    status = scores.report(streams, done.board)
    if done.agrees:
        streams.result(f"The scan agrees with the game that was played: {done.played.total} points.\n")
        return status
    streams.result(f"The scan does not agree with the game, which scored {done.played.total} points.\n")
    return max(status, REMARKS)


for each in (prints.print_, scores.scan, scores.score, scores.standings, scores.coach, prints.inspect, serve):
    command(app)(each)


def run(arguments: Sequence[str]) -> int:
    streams = Streams()
    status = FAILED
    output_log = logging.getLogger("sheetkit.documents.output")
    output_log.addHandler(messages := LogMessages(streams))
    try:
        # Unlike `get_group`, this adds the options for shell completion.
        group = cast(TyperGroup, typer.main.get_command(app))
        words = list(_prepared(arguments or ["--help"], group))
        status = group.main(words, "sheetkit", standalone_mode=False, obj=streams) or 0
        # Typer catches Ctrl-C itself, and gives this status for it.
        error = ["Interrupted."] if status == INTERRUPTED else []
    except KeyboardInterrupt:
        status, error = INTERRUPTED, ["Interrupted."]
    except SheetkitError as refusal:
        error = lines_of(refusal)
    except typer.TyperException as misuse:
        cause, context = misuse.format_message(), getattr(misuse, "ctx", None)
        called = context.command_path if context else "sheetkit"
        error = [f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See `{called} --help`."]
    except OSError as failure:
        error = [f"{failure.filename or 'sheetkit'}: {failure.strerror or failure}."]
    except MemoryError:
        error = ["memory ran out. Give fewer files at a time, or lower --jobs."]
    finally:
        output_log.removeHandler(messages)
    if error := [line.replace(NOT_AN_OPTION, "") for line in error]:
        streams.message(*error)
        if "--json" in arguments and not streams.has_result:
            _explain_in_json(arguments, "\n".join(error), streams)
    return status


def _prepared(arguments: Sequence[str], group: TyperGroup) -> Iterator[str]:
    """Expands ~ and *.jpg where the shell does not, and keeps -north.jpg from being an option."""
    takes_value = {"-h": False, "--help": False, "--": False} | {
        name: not option.is_flag
        for parent in group.commands.values()
        for leaf in (parent.commands.values() if isinstance(parent, TyperGroup) else [parent])
        for option in leaf.params
        if isinstance(option, TyperOption)
        for name in option.opts
    }
    for before, argument in zip(("", *arguments), arguments, strict=False):
        option, equals, value = argument.partition("=") if argument.startswith("--") else ("", "", argument)
        if (option or before) != "--seed":
            argument = option + equals + with_home(value)
        if takes_value.get(before) or argument in takes_value:
            yield argument
            continue
        expand = os.name == "nt" and not os.path.lexists(argument)
        for word in (expand and sorted(glob.glob(argument))) or [argument]:  # noqa: PTH207
            yield NOT_AN_OPTION + word if word.startswith("-") and os.path.lexists(word) else word


def _explain_in_json(arguments: Sequence[str], error: str, streams: Streams) -> None:
    document: dict[str, Any]
    match arguments:
        case ["layout", "check", *_]:
            from sheetkit.api.layouts import Check, check_json

            document = check_json(Check(None), error)
        case ["layout" | "gempacked", *_]:
            document = {"schema": SCHEMA, "error": error}
        case ["inspect", *_]:
            document = prints.pages_document((), error)
        case ["standings", *_]:
            document = sheetkit.to_json(sheetkit.Standings(error=error))
        case ["coach", *_]:
            document = sheetkit.to_json(sheetkit.Review(error=error))
        case _:
            document = sheetkit.to_json(sheetkit.Scoreboard(error=error))
    try:
        streams.document(document)
    except SheetkitError as refusal:
        streams.message(str(refusal))
