"""The options that commands share, and where results, messages and progress go."""

import io
import json
import logging
import os
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.cli import NOT_AN_OPTION
from sheetkit.errors import SheetkitError
from sheetkit.messages import one_line

if TYPE_CHECKING:
    from rich.progress import Progress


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


# A short run stays quiet. In a log, where lines pile up, a long one speaks less often.
_QUIET_S = 1
_TERMINAL_PAUSE_S = 0.1
_LOG_PAUSE_S = 3


class Streams:
    """For one run of one command."""

    def __init__(self) -> None:
        self.has_result = False
        self._next_progress = time.monotonic() + _QUIET_S
        self._bar: Progress | None = None
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A console that is not UTF-8 shows an escape for a letter that it lacks.
                stream.reconfigure(errors="backslashreplace")

    def result(self, text: str) -> None:
        self._clear_bar()
        self.has_result = True
        try:
            _write(sys.stdout, text)
        except BrokenPipeError:
            # The reader has seen enough, as `head` does.
            pass
        except OSError as error:
            raise SheetkitError(f"the results cannot be written: {error.strerror}.") from None

    def document(self, mapping: dict[str, Any]) -> None:
        """In ASCII, which is the same JSON on every console."""
        self.result(json.dumps(mapping) + "\n")

    def message(self, *lines: str) -> None:
        self._clear_bar()
        self._say("".join(f"{one_line(line)}\n" for line in lines))

    def progress(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._next_progress or done == total:
            return
        count = f"{done}/{total}" if total else str(done)
        with suppress(OSError):
            self._bar = self._bar or _started_bar()
            if self._bar:
                (task,) = self._bar.tasks
                # Set directly: `update` cannot go back to a total that is not known.
                task.total = total or None
                self._bar.update(task.id, description=stage, completed=done, count=count, refresh=True)
            else:
                self._say(f"{stage} {count}\n")
        self._next_progress = now + (_TERMINAL_PAUSE_S if self._bar else _LOG_PAUSE_S)

    def _clear_bar(self) -> None:
        if self._bar:
            with suppress(OSError):
                self._bar.stop()
            self._bar = None

    def _say(self, text: str) -> None:
        with suppress(OSError):
            _write(sys.stderr, text)


class LogMessages(logging.Handler):
    """Shows what is logged below the command as one of its messages."""

    def __init__(self, streams: Streams) -> None:
        super().__init__()
        self._streams = streams

    def emit(self, record: logging.LogRecord) -> None:
        self._streams.message(record.getMessage())


def lines_of(error: SheetkitError) -> list[str]:
    """Only the errors of a file take several."""
    from sheetkit.documents.problems import FileError

    text = COMMAND_LINE.say(error.message)
    return text.split("\n") if isinstance(error, FileError) else [text]


def _started_bar() -> "Progress | None":
    """None where a line cannot be drawn over, as in a log."""
    if not (sys.stderr and sys.stderr.isatty()):
        return None
    # Only now, so that a short run does not wait for it.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    console = Console(stderr=True)
    if not console.is_interactive:
        return None
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", count="")
    bar.start()
    # A hidden cursor would stay hidden if the run were killed.
    console.show_cursor()
    return bar


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Python flushes again as it exits, and would print this error then.
        with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise
