"""The commands. Each imports what it needs only when it runs, and any failure is one message."""

import glob
import logging
import os
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer
from typer.core import TyperGroup, TyperOption

import sheetkit
from sheetkit import options as models
from sheetkit.api.arguments import with_home
from sheetkit.cli import CLEAN, FAILED, INTERRUPTED, NOT_AN_OPTION, REMARKS, layouts
from sheetkit.cli.layouts import gempacked_app
from sheetkit.cli.streams import Json, LogMessages, Streams, command, lines_of
from sheetkit.errors import SheetkitError
from sheetkit.messages import counted, one_line, printable
from sheetkit.options import Help, refuse_to_overwrite, same_file
from sheetkit.scores import SCHEMA, StyledLine, line_label

if TYPE_CHECKING:
    from sheetkit import Kit, PageInfo, Review, Scoreboard


def kit_summary(kit: "Kit") -> str:
    counts = {"Dig Sheet": kit.dig_sheets, "card": kit.cards, "token": kit.tokens}
    things = " and ".join(counted(count, thing) for thing, count in counts.items() if count)
    content = ", with ".join(filter(None, (counted(kit.pages, "page") if kit.pages else "", things)))
    content += f". It takes {counted(kit.leaves, 'leaf', 'leaves')} of paper" * bool(kit.leaves)
    roll_sheet = f", Roll Sheet {kit.roll_sheet}" if kit.roll_sheet else ""
    lines = [one_line(str(kit.path)), f"Kit {kit.name}{roll_sheet}: {content}. {kit.advice}"]
    lines += [f"Game {number}: kit {name}" for number, name in enumerate(kit.games, 1) if len(kit.games) > 1]
    if kit.names:
        # All of them, to show a wrong column, row or encoding before any paper is spent.
        lines.append(f"Names: {'; '.join(map(one_line, kit.names))}")
    if kit.seed is not None:
        lines.append(f"Seed: {kit.seed}")
    return printable("\n".join(lines)) + "\n"


def pages_document(pages: Sequence["PageInfo"], error: str | None = None) -> dict[str, Any]:
    return {"schema": SCHEMA, "pages": [vars(page) for page in pages], "error": error}


def page_summary(page: "PageInfo", with_places: bool) -> str:
    from sheetkit.documents.templating import template
    from sheetkit.galactic.rules import mines

    names = mines.Names(tuple((key, one, many) for key, (one, many) in page.names.items()))
    signs = {None: "--", "empty": "..", "boulder": "##"} | {each: each.symbol for each in mines.Element}
    helpers = {"mines": mines, "signs": signs, "label": line_label}
    return printable(
        template("inspect.txt").render(page=page, with_places=with_places, names=names, **helpers)
    )


def print_(
    streams: Streams,
    layout: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="A built-in name, a YAML file or a sheet's code.")
    ] = "galactic",
    *,
    options: models.PrintOptions,
) -> int:
    """Make one PDF with all that a table needs."""
    kit = sheetkit.print_kit(layout, **vars(options), progress=streams.progress)
    for warning in kit.warnings:
        streams.message(warning)
    if options.seed is not None and kit.seed is None:
        streams.message("--seed has no effect here: a code describes its sheet in full.")
    streams.result(kit_summary(kit))
    if options.only is None and options.sheets is None:
        alike = {"--paper": options.paper, "--ink": options.ink, "--language": options.language}
        given = (str(word) for pair in alike.items() if pair[1] for word in pair)
        command = shlex.join(["sheetkit", "print", layout, "--only", "rules", *given])
        streams.result(f"New to the game? Print its rulebook: {printable(one_line(command))}\n")
    return CLEAN


def inspect(
    streams: Streams,
    source: Annotated[str, typer.Argument(metavar="PDF|CODE", help="A printed kit, or one page's code.")],
    json: Json = False,
) -> int:
    """Show what a printed page holds, and where."""
    pages = sheetkit.inspect(source, progress=streams.progress)
    if json:
        streams.document(pages_document(pages))
    else:
        streams.result("\n".join(page_summary(page, with_places=len(pages) == 1) for page in pages))
    return CLEAN


Replay = Annotated[bool, Help("Show each legal game round by round.")]
Csv = Annotated[str | None, Help("Also write the results as CSV.", "FILE")]
_KEPT = "Report, with the records and overlays beside it"


def scan(
    streams: Streams,
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos, PDFs or folders of them.")],
    options: models.ScanOptions,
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
    options: models.ScoreOptions,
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
    options: models.StandingsOptions,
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
    options: models.CoachOptions,
    json: Json = False,
) -> int:
    """Review a finished game, or get a hint for the next round."""
    from sheetkit.galactic.coach.lesson import TableReview

    review = sheetkit.coach(game, **vars(options), progress=streams.progress)
    if json:
        streams.document(sheetkit.to_json(review))
    elif isinstance(review, TableReview):
        texts = (f"{one_line(each.name or id)}\n{review_text(each)}" for id, each in review.sheets.items())
        streams.result("\n".join(texts))
    else:
        streams.result(review_text(review))
    sheets = review.sheets if isinstance(review, TableReview) else {}
    for id, each in sheets.items():
        streams.message(*(f"{each.name or id}: {note.message}" for note in each.notes))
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

    lines: list[StyledLine] = [[(words.headline(review), "bold")]]
    lines += [[(each, "")] for each in words.summary(review)]
    lines += [[("Finding: ", "bold red"), (each.message, "")] for each in review.findings]
    renamed = review.sheet.names.put_in if review.sheet else str
    for advice in words.advice_in(review):
        lines += [[], [(advice.title, "bold")]]
        for caption, diagram in advice.diagrams.items():
            lines.append([(f"  {caption}: {diagram.remark}", "")])
            lines += [step_line(step, renamed) for step in diagram.round.steps]
        lines += [[(f"  {advice.message}", "")]] if advice.message else []
    return styled_text(lines)


# The commands. Each imports what it needs only when it runs, and any failure is one message.

DEFAULT_PORT = 8437


def serve(
    streams: Streams,
    port: Annotated[int, Help("The port; 0 for any free one.", "P")] = DEFAULT_PORT,
    lan: Annotated[bool, Help("Let phones on this network join, by a QR code.")] = False,
    data: Annotated[str | None, Help("Where tables are kept. Default: your data folder.", "DIR")] = None,
    address: Annotated[str | None, Help("Which of this computer's addresses the QR code has.", "IP")] = None,
    jobs: Annotated[int | None, Help("How many cores read photos. Default: up to 4.", "N")] = None,
) -> int:
    """Start the web app: score from phones, share a ranking, print and design."""
    from sheetkit.web import app

    app.serve(port, lan, Path(data) if data else None, address, jobs, streams.result, _qr_symbol)
    return CLEAN


def _qr_symbol(link: str) -> str:
    from rich.console import Console

    from sheetkit.web.guards import in_blocks

    symbol = in_blocks(link, colour=Console().color_system in ("standard", "256", "truecolor"))
    try:
        symbol.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return "This terminal cannot draw the QR code. The host's screen shows it, under Table."
    return symbol


app = typer.Typer(
    help="Print, photograph and score Gem Getter Galactic and GemPacked Cards. Start with: sheetkit demo",
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(gempacked_app, name="gempacked")
app.add_typer(layouts.app, name="layout")


@app.callback(invoke_without_command=True)
def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        context.obj.result(f"sheetkit {metadata.version('sheetkit')}\n")
        raise typer.Exit


@command(app)
def demo(streams: Streams, output: Annotated[str, Help("Where files go.", "DIR")] = "output") -> int:
    """Print a kit, play a game on it, and scan a composited photo of that."""
    streams.message("Printing a kit, playing a game on its first sheet, and scanning a photo of that...")
    from sheetkit.api.demo import run_demo

    done = run_demo(Path(output))
    streams.message(f"Kit: {done.kit.path}", f"Photo: {done.photo}")
    status = report(streams, done.board)
    if done.agrees:
        streams.result(f"The scan agrees with the game that was played: {done.played.total} points.\n")
        return status
    streams.result(f"The scan does not agree with the game, which scored {done.played.total} points.\n")
    return max(status, REMARKS)


for each in (print_, scan, score, standings, coach, inspect, serve):
    command(app)(each)


def run(arguments: Sequence[str]) -> int:
    streams = Streams()
    status = FAILED
    output_log = logging.getLogger("sheetkit.documents.output")
    output_log.addHandler(messages := LogMessages(streams))
    try:
        # Unlike `get_group`, this adds the options for shell completion.
        group = cast(TyperGroup, typer.main.get_command(app))
        words = list(_prepared(arguments or ["--help"], group))
        status = group.main(words, "sheetkit", standalone_mode=False, obj=streams) or 0
        # Typer catches Ctrl-C itself, and gives this status for it.
        error = ["Interrupted."] if status == INTERRUPTED else []
    except KeyboardInterrupt:
        status, error = INTERRUPTED, ["Interrupted."]
    except SheetkitError as refusal:
        error = lines_of(refusal)
    except typer.TyperException as misuse:
        cause, context = misuse.format_message(), getattr(misuse, "ctx", None)
        called = context.command_path if context else "sheetkit"
        error = [f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See `{called} --help`."]
    except OSError as failure:
        error = [f"{failure.filename or 'sheetkit'}: {failure.strerror or failure}."]
    except MemoryError:
        error = ["memory ran out. Give fewer files at a time, or lower --jobs."]
    finally:
        output_log.removeHandler(messages)
    if error := [line.replace(NOT_AN_OPTION, "") for line in error]:
        streams.message(*error)
        if "--json" in arguments and not streams.has_result:
            _explain_in_json(arguments, "\n".join(error), streams)
    return status


def _prepared(arguments: Sequence[str], group: TyperGroup) -> Iterator[str]:
    """Expands ~ and *.jpg where the shell does not, and keeps -north.jpg from being an option."""
    takes_value = {"-h": False, "--help": False, "--": False} | {
        name: not option.is_flag
        for parent in group.commands.values()
        for leaf in (parent.commands.values() if isinstance(parent, TyperGroup) else [parent])
        for option in leaf.params
        if isinstance(option, TyperOption)
        for name in option.opts
    }
    for before, argument in zip(("", *arguments), arguments, strict=False):
        option, equals, value = argument.partition("=") if argument.startswith("--") else ("", "", argument)
        if (option or before) != "--seed":
            argument = option + equals + with_home(value)
        if takes_value.get(before) or argument in takes_value:
            yield argument
            continue
        expand = os.name == "nt" and not os.path.lexists(argument)
        for word in (expand and sorted(glob.glob(argument))) or [argument]:  # noqa: PTH207
            yield NOT_AN_OPTION + word if word.startswith("-") and os.path.lexists(word) else word


def _explain_in_json(arguments: Sequence[str], error: str, streams: Streams) -> None:
    document: dict[str, Any]
    match arguments:
        case ["layout", "check", *_]:
            from sheetkit.api.layouts import Check, check_json

            document = check_json(Check(None), error)
        case ["layout" | "gempacked", *_]:
            document = {"schema": SCHEMA, "error": error}
        case ["inspect", *_]:
            document = pages_document((), error)
        case ["standings", *_]:
            document = sheetkit.to_json(sheetkit.Standings(error=error))
        case ["coach", *_]:
            document = sheetkit.to_json(sheetkit.Review(error=error))
        case _:
            document = sheetkit.to_json(sheetkit.Scoreboard(error=error))
    try:
        streams.document(document)
    except SheetkitError as refusal:
        streams.message(str(refusal))
