"""The `gempacked` commands."""

from typing import Annotated

import typer

import sheetkit
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.cli import CLEAN, NOT_AN_OPTION
from sheetkit.cli.streams import Streams

app = typer.Typer(
    help="Aids for GemPacked Cards: set up a table, find trades, simulate games.", rich_markup_mode=None
)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Layout = Annotated[
    str, typer.Option("--layout", metavar="LAYOUT", help="The box: a built-in name or a file.")
]
Players = Annotated[int, typer.Option(metavar="N", help="From 2 to 5.")]


@app.command()
def setup(
    context: typer.Context,
    players: Players,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Give the seed that the box was printed with, to get its Rockets."),
    ] = None,
    advanced: Annotated[bool, typer.Option("--advanced", help="Set up a round of Advanced Play.")] = False,
    round: Annotated[
        int | None, typer.Option(metavar="N", help="Which round of Advanced Play. Default: 1.")
    ] = None,
    layout: Layout = "gempacked",
    json: Json = False,
) -> int:
    """List what to take from the box, and deal an opening table."""
    from sheetkit.galactic.prints import seed_of
    from sheetkit.gempacked.coach.aids import deal_opening, opening_document, opening_text

    streams: Streams = context.obj
    box = sheetkit.load_layout(layout)
    seed = seed_of(seed, box)
    opening = deal_opening(box, players, seed, 1 if advanced and round is None else round)
    if json:
        streams.document(opening_document(opening, seed))
    else:
        streams.result(opening_text(opening, seed))
    return CLEAN


@app.command()
def trades(
    context: typer.Context,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="YAML or JSON with hand, grid, pool and goals.")
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help='Your Pips and cards: "2 x red pip, blue square".'),
    ] = None,
    grid: Annotated[list[str] | None, typer.Option(metavar="LIST", help="The cards in the grid.")] = None,
    pool: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="The Pips in the Common Pool.")
    ] = None,
    goals: Annotated[
        list[str] | None,
        typer.Option(
            "--goals", "--goal", metavar="LIST", help='"sun, nova, rocket_9: red square + blue pip".'
        ),
    ] = None,
    effort: Annotated[float, typer.Option(metavar="N", help="Search N times as long for the best run.")] = 1,
    json: Json = False,
) -> int:
    """List every legal trade, and the run of them that gains most points."""
    from sheetkit.documents.problems import FileRemark
    from sheetkit.gempacked.coach.aids import find_trades, trades_document, trades_text

    streams: Streams = context.obj
    given = {"hand": hand, "grid": grid, "pool": pool, "goals": goals}
    notes: list[FileRemark] = []
    found = find_trades(
        file and file.removeprefix(NOT_AN_OPTION),
        {key: texts for key, texts in given.items() if texts},
        effort,
        COMMAND_LINE,
        notes,
    )
    for note in notes:
        streams.message(str(note))
    if json:
        streams.document(trades_document(*found))
    else:
        streams.result(trades_text(*found, COMMAND_LINE))
    return CLEAN


@app.command()
def simulate(
    context: typer.Context,
    players: Players = 4,
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 200,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The same seed gives the same games. Default: a fresh one."),
    ] = None,
    advanced: Annotated[bool, typer.Option("--advanced", help="Play three rounds to a game.")] = False,
    layout: Layout = "gempacked",
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", metavar="N", help="How many cores to use. Default: all.")
    ] = None,
    json: Json = False,
) -> int:
    """Play games between computer players, and report how the box plays."""
    from sheetkit.galactic.prints import fresh_seed
    from sheetkit.gempacked.coach import aids
    from sheetkit.gempacked.coach.aids import summary_document, summary_text

    streams: Streams = context.obj
    seed = fresh_seed() if seed is None else seed
    summary = aids.simulate(
        sheetkit.load_layout(layout), players, games, seed, advanced, jobs, streams.progress
    )
    if json:
        streams.document(summary_document(summary, seed, advanced))
    else:
        streams.result(summary_text(summary, seed, advanced))
    return CLEAN
