"""The options that several commands share."""

from typing import Annotated

import typer

from sheetkit.cli import NOT_AN_OPTION

Rolls = Annotated[
    str | None,
    typer.Option(metavar='"3-5 1-1 ..."', help="The dice, blue then white; ? for a round that is not known."),
]
OneGame = Annotated[
    bool | None,
    typer.Option(
        "--one-game/--no-one-game", help="All sheets shared their dice: judge each by the majority's log."
    ),
]
RollSheet = Annotated[
    str | None, typer.Option(metavar="CODE", help="The Roll Sheet that was used, if not the printed pairing.")
]
Effort = Annotated[float | None, typer.Option(metavar="N", help="Let the referee search N times as long.")]
Replay = Annotated[bool, typer.Option("--replay", help="Show each legal game round by round.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Csv = Annotated[str | None, typer.Option("--csv", metavar="FILE", help="Also write the results as CSV.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", metavar="N", help="How many cores to use. Default: all.")
]
Language = Annotated[
    str | None,
    typer.Option(metavar="en|de|fr|es|FILE.po", help="Of the printed words. Default: the layout's."),
]
Kits = Annotated[
    list[str] | None,
    typer.Option(
        "--kit", metavar="PDF", help="A printed kit, which names its sheets' players. May be repeated."
    ),
]


def as_typed(argument: str) -> str:
    return argument.removeprefix(NOT_AN_OPTION)
