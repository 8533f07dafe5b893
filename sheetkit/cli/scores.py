"""The `scan`, `score`, `standings` and `coach` commands."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN, FAILED, REMARKS
from sheetkit.cli.streams import (
    Csv,
    Effort,
    Jobs,
    Json,
    Kits,
    OneGame,
    Replay,
    Rolls,
    RollSheet,
    Streams,
    as_typed,
)
from sheetkit.messages import one_line

if TYPE_CHECKING:
    from sheetkit import Scoreboard


_KEPT = "Report, with the records and overlays beside it"


def scan(
    context: typer.Context,
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos, PDFs or folders of them.")],
    rolls: Rolls = None,
    one_game: OneGame = None,
    roll_sheet: RollSheet = None,
    kit: Kits = None,
    effort: Effort = None,
    replay: Replay = False,
    json: Json = False,
    csv: Csv = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="DIR", help="Keep the whole game here, with an HTML report."),
    ] = None,
    jobs: Jobs = None,
) -> int:
    """Read, check and score photos of finished sheets, or of a player's cards."""
    streams: Streams = context.obj
    files = list(map(as_typed, photos))
    check_csv(csv, files)
    board = sheetkit.scan(
        files,
        rolls=rolls,
        one_game=one_game,
        roll_sheet=roll_sheet,
        kit=kit,
        effort=effort,
        output=output,
        jobs=jobs,
        progress=streams.progress,
    )
    return report(streams, _with_csv(board, csv), json, replay)


def score(
    context: typer.Context,
    records: Annotated[
        list[str], typer.Argument(metavar="RECORD...", help="YAML or JSON records, or folders of them.")
    ],
    rolls: Rolls = None,
    one_game: OneGame = None,
    roll_sheet: RollSheet = None,
    layout: Annotated[
        str | None,
        typer.Option(
            "--layout",
            metavar="LAYOUT",
            help="Hold tallies to this layout's tracks, and holdings to its box.",
        ),
    ] = None,
    kit: Kits = None,
    effort: Effort = None,
    replay: Replay = False,
    json: Json = False,
    csv: Csv = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="Write an HTML report here. The game's own folder also keeps the options.",
        ),
    ] = None,
    jobs: Jobs = None,
) -> int:
    """Check and score typed or corrected records."""
    streams: Streams = context.obj
    files = list(map(as_typed, records))
    check_csv(csv, files)
    board = sheetkit.score(
        files,
        rolls=rolls,
        one_game=one_game,
        roll_sheet=roll_sheet,
        layout=layout,
        kit=kit,
        effort=effort,
        output=output,
        jobs=jobs,
        progress=streams.progress,
    )
    return report(streams, _with_csv(board, csv), json, replay, "Report")


def check_csv(target: str | None, inputs: list[str]) -> None:
    """Before the work: in `--csv photos/*.jpg`, the first photo is not among those to read."""
    from sheetkit.documents.output import CSV, check_replaceable
    from sheetkit.options import same_file

    if target is not None and not any(same_file(target, source) for source in inputs):
        check_replaceable(target, CSV)


def _with_csv(board: "Scoreboard", target: str | None) -> "Scoreboard":
    if target is None:
        return board
    from sheetkit.documents.output import CSV, atomic_write
    from sheetkit.options import refuse_to_overwrite
    from sheetkit.results.exports import scoreboard_to_csv

    try:
        refuse_to_overwrite(target, [result.file for result in board.results])
        with atomic_write(target, CSV) as file:
            file.write(scoreboard_to_csv(board))
    except sheetkit.SheetkitError as error:
        return replace(board, error=" ".join(filter(None, (board.error, str(error)))))
    return board


def report(
    streams: Streams, board: "Scoreboard", json: bool = False, replay: bool = False, kept: str = _KEPT
) -> int:
    if json:
        streams.document(sheetkit.to_json(board))
    else:
        from sheetkit.results.terminal import scoreboard_text

        streams.result(scoreboard_text(board, replay))
    for note in board.notes:
        streams.message(note.message)
    if board.report:
        streams.message(f"{kept}: {board.report}")
    failures = [result for result in board.results if result.error]
    for result in failures:
        # The error of a record names its file and line already.
        named = str(result.error).startswith(f"{one_line(result.id)}:")
        streams.message(*str(result.error).split("\n") if named else [f"{result.id}: {result.error}"])
    if board.error:
        streams.message(board.error)
    if failures or board.error:
        return FAILED
    return REMARKS if any(result.findings or result.doubts for result in board.results) else CLEAN


def standings(
    context: typer.Context,
    games: Annotated[
        list[str],
        typer.Argument(metavar="GAME...", help="Each a folder of photos or records, or a scanner's file."),
    ],
    by: Annotated[str, typer.Option(metavar="points|wins|rating", help="What to rank by.")] = "points",
    kit: Kits = None,
    json: Json = False,
    csv: Csv = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Also write a web page, with a plot.")
    ] = None,
    jobs: Jobs = None,
) -> int:
    """Rank the players over an evening, a term or a season."""
    from sheetkit.documents.output import CSV, atomic_write
    from sheetkit.options import refuse_to_overwrite
    from sheetkit.results.exports import standings_to_csv
    from sheetkit.results.terminal import standings_text

    streams: Streams = context.obj
    check_csv(csv, paths := list(map(as_typed, games)))
    table = sheetkit.standings(paths, by=by, kit=kit, output=output, jobs=jobs, progress=streams.progress)
    if csv is not None:
        try:
            refuse_to_overwrite(csv, paths)
            with atomic_write(csv, CSV) as file:
                file.write(standings_to_csv(table))
        except sheetkit.SheetkitError as error:
            table = replace(table, error="\n".join(filter(None, (table.error, str(error)))))
    if json:
        streams.document(sheetkit.to_json(table))
    else:
        streams.result(standings_text(table))
    streams.message(*(note.message for note in table.notes), *(table.error or "").splitlines())
    if table.report:
        streams.message(f"Page: {table.report}")
    return FAILED if table.error else REMARKS if table.provisional else CLEAN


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
    from sheetkit.galactic.coach.pages import TableReview
    from sheetkit.results.terminal import review_text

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
