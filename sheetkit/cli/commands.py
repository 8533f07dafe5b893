"""The commands. Each imports what it needs only when it runs, and any failure is one message."""

import glob
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, cast

import typer
from typer.core import TyperGroup, TyperOption

from sheetkit.api.arguments import COMMAND_LINE, with_home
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
from sheetkit.cli.streams import LogMessages, Streams, lines_of
from sheetkit.errors import SheetkitError

DEFAULT_PORT = 8437


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(metavar="P", help="The port; 0 for any free one.")] = DEFAULT_PORT,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network join, by a QR code.")
    ] = False,
    data: Annotated[
        str | None, typer.Option(metavar="DIR", help="Where tables are kept. Default: your data folder.")
    ] = None,
    address: Annotated[
        str | None, typer.Option(metavar="IP", help="Which of this computer's addresses the QR code has.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", metavar="N", help="How many cores read photos. Default: up to 4."),
    ] = None,
) -> int:
    """Start the web app: score from phones, share a ranking, print and design."""
    from sheetkit.web import app

    app.serve(port, lan, Path(data) if data else None, address, jobs, context.obj.result, _qr_symbol)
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


# The commands and their options. Each imports what it needs only when it runs, and returns its status.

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


@app.command()
def demo(
    context: typer.Context,
    output: Annotated[str, typer.Option("--output", "-o", metavar="DIR", help="Where files go.")] = "output",
) -> int:
    """Print a kit, play a game, make a photo of it and scan that."""
    streams: Streams = context.obj
    streams.message("Printing a kit, playing a game on its first sheet, and scanning a photo of that...")
    from sheetkit.api.demo import run_demo

    done = run_demo(Path(output), COMMAND_LINE)
    streams.message(f"Kit: {done.kit.path}", f"Photo: {done.photo}")
    status = scores.report(streams, done.board)
    if done.agrees:
        streams.result(f"The scan agrees with the game that was played: {done.played.total} points.\n")
        return status
    streams.result(f"The scan does not agree with the game, which scored {done.played.total} points.\n")
    return max(status, REMARKS)


app.command("print")(prints.print_)
for command in (
    scores.scan,
    scores.score,
    scores.standings,
    scores.coach,
    prints.inspect,
    serve,
):
    app.command()(command)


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
        cause = misuse.format_message()
        error = [f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See `{_help_command(misuse)} --help`."]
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
        for command in (parent.commands.values() if isinstance(parent, TyperGroup) else [parent])
        for option in command.params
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


def _help_command(misuse: typer.TyperException) -> str:
    context = getattr(misuse, "ctx", None)
    return str(context.command_path) if context else "sheetkit"


def _explain_in_json(arguments: Sequence[str], error: str, streams: Streams) -> None:
    from sheetkit.galactic.coach.review import Review, review_to_json
    from sheetkit.results.exports import SCHEMA, standings_to_json, to_json
    from sheetkit.results.standings import Standings
    from sheetkit.scoreboard import Scoreboard

    documents = {
        "inspect": {"schema": SCHEMA, "pages": [], "error": error},
        "gempacked": {"schema": SCHEMA, "error": error},
        "standings": standings_to_json(Standings(error=error)),
        "coach": review_to_json(Review(error=error)),
        "layout": {"schema": SCHEMA, "error": error},
    }
    if list(arguments[:2]) == ["layout", "check"]:
        from sheetkit.api.layouts import Check, check_json

        documents["layout"] = check_json(Check(None), error)
    try:
        streams.document(documents.get(arguments[0]) or to_json(Scoreboard(error=error)))
    except SheetkitError as refusal:
        streams.message(str(refusal))
