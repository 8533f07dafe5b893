"""The `coach` command."""

from typing import Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN, FAILED, REMARKS
from sheetkit.cli.options import Jobs, Json, Kits, Rolls, RollSheet, as_typed
from sheetkit.cli.streams import Streams


def coach(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="PHOTO|RECORD", help="One Dig Sheet, finished or not.")],
    rolls: Rolls = None,
    roll_sheet: RollSheet = None,
    kit: Kits = None,
    effort: Annotated[float, typer.Option(metavar="N", help="Let the coach search N times as long.")] = 1,
    json: Json = False,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also write a web page, with pictures."),
    ] = None,
    jobs: Jobs = None,
) -> int:
    """Review a finished game, or get a hint for the next round."""
    from sheetkit.reports.terminal import review_text

    streams: Streams = context.obj
    review = sheetkit.coach(
        as_typed(game),
        rolls=rolls,
        roll_sheet=roll_sheet,
        kit=kit,
        effort=effort,
        output=output,
        jobs=jobs,
        progress=streams.progress,
    )
    if json:
        streams.document(sheetkit.to_json(review))
    else:
        streams.result(review_text(review))
    streams.message(*(note.message for note in review.notes), *filter(None, [review.error]))
    if review.report:
        streams.message(f"Page: {review.report}")
    has_remarks = review.findings or any(note.kind == "doubts" for note in review.notes)
    return FAILED if review.error else REMARKS if has_remarks else CLEAN
