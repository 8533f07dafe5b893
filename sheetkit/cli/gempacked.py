"""The `gempacked` commands."""

from typing import Annotated

import typer

import sheetkit
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.cli import CLEAN
from sheetkit.cli.streams import Games, GamesSeed, Json, Streams, command
from sheetkit.options import Help, Jobs

app = typer.Typer(
    help="Aids for GemPacked Cards: set up a table, find trades, simulate games.", rich_markup_mode=None
)

Layout = Annotated[str, Help("The box: a built-in name or a file.", "LAYOUT")]
Players = Annotated[int, Help("From 2 to 5.", "N")]


@command(app)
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


@command(app)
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


@command(app)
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
