"""The `coach` command."""

from typing import Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN, FAILED, REMARKS
from sheetkit.cli.options import Jobs, Json, Kits, Rolls, RollSheet, as_typed
from sheetkit.cli.streams import Streams
from sheetkit.printable import one_line


def coach(
    context: typer.Context,
    game: Annotated[
        str,
        typer.Argument(
            metavar="PHOTO|RECORD|DIR", help="One Dig Sheet, finished or not, or a folder of them."
        ),
    ],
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
    from sheetkit.reports.galactic.table_review import TableReview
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
    elif isinstance(review, TableReview):
        texts = (f"{one_line(each.name or id)}\n{review_text(each)}" for id, each in review.sheets.items())
        streams.result("\n".join(texts))
    else:
        streams.result(review_text(review))
    sheets = review.sheets if isinstance(review, TableReview) else {}
    streams.message(
        *(f"{each.name or id}: {note.message}" for id, each in sheets.items() for note in each.notes)
    )
    streams.message(*(note.message for note in review.notes), *(review.error or "").splitlines())
    if review.report:
        streams.message(f"Page: {review.report}")
    reviews = review.reviews if isinstance(review, TableReview) else [review]
    has_remarks = any(each.findings or any(note.kind == "doubts" for note in each.notes) for each in reviews)
    return FAILED if review.error else REMARKS if has_remarks else CLEAN
