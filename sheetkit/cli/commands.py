"""The commands and their options. Each imports what it needs only when it runs, and returns its status."""

from pathlib import Path
from typing import Annotated

import typer

from sheetkit.cli import (
    REMARKS,
    coaching,
    gempacked,
    layouts,
    printing,
    scoring,
    serving,
    standings,
)
from sheetkit.cli.streams import Streams
from sheetkit.library.phrases import COMMAND_LINE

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
    status = scoring.report(streams, done.board)
    if done.agrees:
        streams.result(f"The scan agrees with the game that was played: {done.played.total} points.\n")
        return status
    streams.result(f"The scan does not agree with the game, which scored {done.played.total} points.\n")
    return max(status, REMARKS)


app.command("print")(printing.print_)
for command in (
    scoring.scan,
    scoring.score,
    standings.standings,
    coaching.coach,
    printing.inspect,
    serving.serve,
):
    app.command()(command)
