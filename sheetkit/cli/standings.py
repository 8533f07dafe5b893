"""The `standings` command."""

from dataclasses import replace
from typing import Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN, FAILED, REMARKS
from sheetkit.cli.options import Csv, Jobs, Json, Kits, as_typed
from sheetkit.cli.scoring import check_csv
from sheetkit.cli.streams import Streams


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
    from sheetkit.api.support.options import refuse_to_overwrite
    from sheetkit.files.output import CSV, atomic_write
    from sheetkit.reports.standings import standings_to_csv
    from sheetkit.reports.terminal import standings_text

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
