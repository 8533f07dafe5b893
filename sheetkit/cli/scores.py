"""The `scan`, `score`, `standings` and `coach` commands."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN, FAILED, REMARKS
from sheetkit.cli.streams import Json, Streams
from sheetkit.messages import one_line
from sheetkit.options import (
    CoachOptions,
    Help,
    ScanOptions,
    ScoreOptions,
    StandingsOptions,
    refuse_to_overwrite,
    same_file,
)
from sheetkit.scores import StyledLine

if TYPE_CHECKING:
    from sheetkit import Review, Scoreboard


Replay = Annotated[bool, Help("Show each legal game round by round.")]
Csv = Annotated[str | None, Help("Also write the results as CSV.", "FILE")]
_KEPT = "Report, with the records and overlays beside it"


def scan(
    streams: Streams,
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos, PDFs or folders of them.")],
    options: ScanOptions,
    replay: Replay = False,
    json: Json = False,
    csv: Csv = None,
) -> int:
    """Read, check and score photos of finished sheets, or of a player's cards."""
    _check_csv(csv, photos)
    board = sheetkit.scan(photos, **vars(options), progress=streams.progress)
    return report(streams, _with_csv(board, csv), json, replay)


def score(
    streams: Streams,
    records: Annotated[
        list[str], typer.Argument(metavar="RECORD...", help="YAML or JSON records, or folders of them.")
    ],
    options: ScoreOptions,
    replay: Replay = False,
    json: Json = False,
    csv: Csv = None,
) -> int:
    """Check and score typed or corrected records."""
    _check_csv(csv, records)
    board = sheetkit.score(records, **vars(options), progress=streams.progress)
    return report(streams, _with_csv(board, csv), json, replay, "Report")


def _check_csv(target: str | None, inputs: list[str]) -> None:
    """Before the work: in `--csv photos/*.jpg`, the first photo is not among those to read."""
    from sheetkit.documents.output import CSV, check_replaceable

    if target is not None and not any(same_file(target, source) for source in inputs):
        check_replaceable(target, CSV)


def _write_csv(target: str, inputs: Iterable[str], content: bytes) -> str | None:
    """Returns what went wrong, so that the results are still shown."""
    from sheetkit.documents.output import CSV, atomic_write

    try:
        refuse_to_overwrite(target, inputs)
        with atomic_write(target, CSV) as file:
            file.write(content)
    except sheetkit.SheetkitError as error:
        return str(error)
    return None


def _with_csv(board: "Scoreboard", target: str | None) -> "Scoreboard":
    from sheetkit.results.exports import scoreboard_to_csv

    files = (result.file for result in board.results)
    if target is not None and (error := _write_csv(target, files, scoreboard_to_csv(board))):
        return replace(board, error=" ".join(filter(None, (board.error, error))))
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
    streams: Streams,
    games: Annotated[
        list[str],
        typer.Argument(metavar="GAME...", help="Each a folder of photos or records, or a scanner's file."),
    ],
    options: StandingsOptions,
    json: Json = False,
    csv: Csv = None,
) -> int:
    """Rank the players over an evening, a term or a season."""
    from sheetkit.results.exports import standings_to_csv
    from sheetkit.results.terminal import standings_text

    _check_csv(csv, games)
    table = sheetkit.standings(games, **vars(options), progress=streams.progress)
    if csv is not None and (error := _write_csv(csv, games, standings_to_csv(table))):
        table = replace(table, error="\n".join(filter(None, (table.error, error))))
    if json:
        streams.document(sheetkit.to_json(table))
    else:
        streams.result(standings_text(table))
    streams.message(*(note.message for note in table.notes), *(table.error or "").splitlines())
    if table.report:
        streams.message(f"Page: {table.report}")
    return FAILED if table.error else REMARKS if table.provisional else CLEAN


def coach(
    streams: Streams,
    game: Annotated[
        str,
        typer.Argument(
            metavar="PHOTO|RECORD|DIR", help="One Dig Sheet, finished or not, or a folder of them."
        ),
    ],
    options: CoachOptions,
    json: Json = False,
) -> int:
    """Review a finished game, or get a hint for the next round."""
    from sheetkit.galactic.coach.pages import TableReview

    review = sheetkit.coach(game, **vars(options), progress=streams.progress)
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


def review_text(review: "Review") -> str:
    from sheetkit.galactic.coach import review as words
    from sheetkit.galactic.reports import step_line
    from sheetkit.results.terminal import styled_text

    lines: list[StyledLine] = [
        [(words.headline(review), "bold")],
        *([(each, "")] for each in words.summary(review)),
    ]
    lines += [[("Finding: ", "bold red"), (each.message, "")] for each in review.findings]
    renamed = review.sheet.names.put_in if review.sheet else str
    for advice in words.advice_in(review):
        lines += [[], [(advice.title, "bold")]]
        for caption, diagram in advice.diagrams.items():
            lines += [
                [(f"  {caption}: {diagram.remark}", "")],
                *(step_line(step, renamed) for step in diagram.round.steps),
            ]
        lines += [[(f"  {advice.message}", "")]] if advice.message else []
    return styled_text(lines)
