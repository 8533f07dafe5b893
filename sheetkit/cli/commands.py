"""The commands and their options. Each imports what it needs only when it runs, and returns its status."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import sheetkit
from sheetkit.cli import CLEAN, FAILED, NOT_AN_OPTION, REMARKS, gempacked, layouts, serving
from sheetkit.cli.streams import Streams
from sheetkit.library.phrases import COMMAND_LINE
from sheetkit.printable import one_line

if TYPE_CHECKING:
    from sheetkit import Scoreboard

app = typer.Typer(
    help="Print, photograph and score Gem Getter Galactic and GemPacked Cards. Start with: sheetkit demo",
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(gempacked.app, name="gempacked")
app.add_typer(layouts.app, name="layout")
app.command()(serving.serve)

Rolls = Annotated[
    str | None,
    typer.Option(metavar='"3-5 1-1 ..."', help="The dice, blue then white; ? for a round that is not known."),
]
OneGame = Annotated[
    bool, typer.Option("--one-game", help="All sheets shared their dice: judge each by the majority's log.")
]
RollSheet = Annotated[
    str | None, typer.Option(metavar="CODE", help="The Roll Sheet that was used, if not the printed pairing.")
]
Effort = Annotated[float, typer.Option(metavar="N", help="Let the referee search N times as long.")]
Replay = Annotated[bool, typer.Option("--replay", help="Show each legal game round by round.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Csv = Annotated[str | None, typer.Option("--csv", metavar="FILE", help="Also write the results as CSV.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", metavar="N", help="How many cores to use. Default: all.")
]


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
    status = _report(streams, done.board)
    if done.agrees:
        streams.result(f"The scan agrees with the game that was played: {done.played.total} points.\n")
        return status
    streams.result(f"The scan does not agree with the game, which scored {done.played.total} points.\n")
    return max(status, REMARKS)


@app.command("print")
def print_(
    context: typer.Context,
    layout: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="A built-in name, a YAML file or a sheet's code.")
    ] = "galactic",
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many Dig Sheets, up to 5000 (default: 4); or the cards for 2 to 5 (default: all).",
        ),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The same seed gives the same kit. Default: a fresh one."),
    ] = None,
    matching: Annotated[bool, typer.Option("--matching", help="Give every player the same mine.")] = False,
    paper: Annotated[str | None, typer.Option(metavar="a4|letter", help="Default: a4.")] = None,
    ink: Annotated[str | None, typer.Option(metavar="colour|low|grey", help="Default: colour.")] = None,
    names: Annotated[
        str | None, typer.Option(metavar="FILE", help="Print one named sheet for each line of the file.")
    ] = None,
    tables: Annotated[int, typer.Option(metavar="N", help="How many Roll Sheets and rules aids.")] = 1,
    only: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="Print one kind: dig, roll or aid; or cards, tokens, aid or calibration."
        ),
    ] = None,
    duplex: Annotated[
        str | None,
        typer.Option(
            metavar="long|short|fold", help="Cards: the edge to flip on, or fold-over. Default: long."
        ),
    ] = None,
    sides: Annotated[
        str | None, typer.Option(metavar="both|fronts|backs", help="Cards: default both.")
    ] = None,
    bleed: Annotated[
        float | None,
        typer.Option(metavar="MM", help="Cards: bleed round each. Default: they share their cuts."),
    ] = None,
    back_offset: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Cards: move the backs right and down, in millimetres.")
    ] = None,
    per_page: Annotated[
        int | None,
        typer.Option(metavar="N", help="Cards: so many a page, such as 9. Default: 8 poker cards."),
    ] = None,
    format_: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="pdf|png|tts",
            help="Cards: a PDF, or a folder of PNGs or for Tabletop Simulator.",
        ),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Default: a new file in output/.")
    ] = None,
) -> int:
    """Make one PDF with all that a table needs."""
    streams: Streams = context.obj
    kit = sheetkit.print_kit(
        _as_typed(layout),
        output,
        players=players,
        seed=seed,
        matching=matching,
        paper=paper,
        ink=ink,
        names=names,
        tables=tables,
        only=only,
        duplex=duplex,
        sides=sides,
        bleed=bleed,
        back_offset=back_offset,
        per_page=per_page,
        format=format_,
        progress=streams.progress,
    )
    from sheetkit.cli.summaries import kit_summary

    for warning in kit.warnings:
        streams.message(warning)
    if seed is not None and kit.seed is None:
        streams.message("--seed has no effect here: a code describes its sheet in full.")
    streams.result(kit_summary(kit))
    return CLEAN


@app.command()
def scan(
    context: typer.Context,
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos, PDFs or folders of them.")],
    rolls: Rolls = None,
    one_game: OneGame = False,
    roll_sheet: RollSheet = None,
    effort: Effort = 1,
    replay: Replay = False,
    json: Json = False,
    csv: Csv = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="DIR", help="Keep records, overlays and an HTML report here."),
    ] = None,
    jobs: Jobs = None,
) -> int:
    """Read, check and score photos of finished sheets, or of a player's cards."""
    streams: Streams = context.obj
    files = list(map(_as_typed, photos))
    _check_csv(csv, files)
    board = sheetkit.scan(
        files,
        rolls=rolls,
        one_game=one_game,
        roll_sheet=roll_sheet,
        effort=effort,
        output=output,
        jobs=jobs,
        progress=streams.progress,
    )
    return _report(streams, _with_csv(board, csv), json, replay)


@app.command()
def score(
    context: typer.Context,
    records: Annotated[
        list[str], typer.Argument(metavar="RECORD...", help="YAML or JSON records, or folders of them.")
    ],
    rolls: Rolls = None,
    one_game: OneGame = False,
    roll_sheet: RollSheet = None,
    layout: Annotated[
        str | None,
        typer.Option(
            "--layout",
            metavar="LAYOUT",
            help="Hold tallies to this layout's tracks, and holdings to its box.",
        ),
    ] = None,
    effort: Effort = 1,
    replay: Replay = False,
    json: Json = False,
    csv: Csv = None,
    jobs: Jobs = None,
) -> int:
    """Check and score typed or corrected records."""
    streams: Streams = context.obj
    files = list(map(_as_typed, records))
    _check_csv(csv, files)
    board = sheetkit.score(
        files,
        rolls=rolls,
        one_game=one_game,
        roll_sheet=roll_sheet,
        layout=layout,
        effort=effort,
        jobs=jobs,
        progress=streams.progress,
    )
    return _report(streams, _with_csv(board, csv), json, replay)


@app.command()
def inspect(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="PDF|CODE", help="A printed kit, or one page's code.")],
    json: Json = False,
) -> int:
    """Show what a printed page holds, and where."""
    streams: Streams = context.obj
    pages = sheetkit.inspect(_as_typed(source), progress=streams.progress)
    from sheetkit.cli.summaries import page_summary, pages_document

    if json:
        streams.document(pages_document(pages))
    else:
        streams.result("\n".join(page_summary(page, with_places=len(pages) == 1) for page in pages))
    return CLEAN


def _as_typed(argument: str) -> str:
    return argument.removeprefix(NOT_AN_OPTION)


def _check_csv(target: str | None, inputs: list[str]) -> None:
    """Before the work: in `--csv photos/*.jpg`, the first photo is not among those to read."""
    from sheetkit.api.support.options import same_file
    from sheetkit.files.output import CSV, check_replaceable

    if target is not None and not any(same_file(target, source) for source in inputs):
        check_replaceable(target, CSV)


def _with_csv(board: "Scoreboard", target: str | None) -> "Scoreboard":
    if target is None:
        return board
    from sheetkit.api.support.options import refuse_to_overwrite
    from sheetkit.files.output import CSV, atomic_write
    from sheetkit.reports.as_csv import scoreboard_to_csv

    try:
        refuse_to_overwrite(target, [result.file for result in board.results])
        with atomic_write(target, CSV) as file:
            file.write(scoreboard_to_csv(board))
    except sheetkit.SheetkitError as error:
        return replace(board, error=" ".join(filter(None, (board.error, str(error)))))
    return board


def _report(streams: Streams, board: "Scoreboard", json: bool = False, replay: bool = False) -> int:
    if json:
        streams.document(sheetkit.to_json(board))
    else:
        from sheetkit.reports.terminal import scoreboard_text

        streams.result(scoreboard_text(board, replay))
    for note in board.notes:
        streams.message(note.message)
    if board.report:
        streams.message(f"Report, with the records and overlays beside it: {board.report}")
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
