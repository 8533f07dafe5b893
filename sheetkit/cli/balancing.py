"""The `layout balance` command."""

from typing import Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN, NOT_AN_OPTION, gempacked
from sheetkit.cli.streams import Streams
from sheetkit.scores import GameId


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
    from sheetkit.api.galactic.balance import report_path, write_balance
    from sheetkit.api.support.options import refuse_given
    from sheetkit.reports.galactic.balance import balance_json, balance_text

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
