"""Runs one command, and turns whatever stops it into one message and an exit code."""

import glob
import logging
import os
from collections.abc import Iterator, Sequence
from typing import cast

import typer
from typer.core import TyperGroup, TyperOption

from sheetkit.cli import FAILED, INTERRUPTED, NOT_AN_OPTION
from sheetkit.cli.commands import app
from sheetkit.cli.streams import LogMessages, Streams, lines_of
from sheetkit.errors import SheetkitError
from sheetkit.library.arguments import with_home


def run(arguments: Sequence[str]) -> int:
    streams = Streams()
    status = FAILED
    output_log = logging.getLogger("sheetkit.files.output")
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
        cause = misuse.format_message()
        error = [f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See `{_help_command(misuse)} --help`."]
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
        for command in (parent.commands.values() if isinstance(parent, TyperGroup) else [parent])
        for option in command.params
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


def _help_command(misuse: typer.TyperException) -> str:
    context = getattr(misuse, "ctx", None)
    return str(context.command_path) if context else "sheetkit"


def _explain_in_json(arguments: Sequence[str], error: str, streams: Streams) -> None:
    from sheetkit.coaching.reviews import Review
    from sheetkit.judging.results import Scoreboard
    from sheetkit.judging.standings import Standings
    from sheetkit.reports.as_json import SCHEMA, to_json
    from sheetkit.reports.galactic.review import review_to_json
    from sheetkit.reports.standings import standings_to_json

    documents = {
        "inspect": {"schema": SCHEMA, "pages": [], "error": error},
        "gempacked": {"schema": SCHEMA, "error": error},
        "standings": standings_to_json(Standings(error=error)),
        "coach": review_to_json(Review(error=error)),
        "layout": {"schema": SCHEMA, "error": error},
    }
    if list(arguments[:2]) == ["layout", "check"]:
        from sheetkit.api.check import Check, check_json

        documents["layout"] = check_json(Check(None), error)
    try:
        streams.document(documents.get(arguments[0]) or to_json(Scoreboard(error=error)))
    except SheetkitError as refusal:
        streams.message(str(refusal))
