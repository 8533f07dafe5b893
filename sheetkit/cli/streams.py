"""Makes commands of functions and options models, and is where results, messages and progress go."""

import inspect
import io
import json
import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Any, TextIO, get_args

import typer

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.cli import NOT_AN_OPTION
from sheetkit.errors import SheetkitError
from sheetkit.messages import one_line
from sheetkit.options import Help

if TYPE_CHECKING:
    from rich.progress import Progress


Json = Annotated[bool, Help("Print one JSON document.")]
GamesSeed = Annotated[str | None, Help("The same seed gives the same games. Default: a fresh one.", "TEXT")]
Games = Annotated[int, Help("How many games to play.", "N")]
_SHORT_FLAGS = {"output": ["-o"], "jobs": ["-j"]}
_KEYWORD = inspect.Parameter.KEYWORD_ONLY


def command(app: typer.Typer) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """For a function that takes the `Streams` first, and returns its status.

    A parameter named `options` gets an options model, each of whose fields is an option of the command.
    """

    def register(function: Callable[..., int]) -> Callable[..., int]:
        _, *parameters = inspect.signature(function).parameters.values()
        model = function.__annotations__.get("options")
        shared = [
            inspect.Parameter(each.name, _KEYWORD, default=each.default, annotation=each.type)
            for each in (fields(model) if model else ())
        ]
        if model:
            # The command's own options are listed before the model's `output`.
            at = [each.name for each in parameters].index("options")
            last = [each.name for each in shared].index("output")
            parameters = [*parameters[:at], *shared[:last], *parameters[at + 1 :], *shared[last:]]

        def run(context: typer.Context, **typed: Any) -> int:
            values = {each.name: _value(each, typed[each.name]) for each in parameters}
            if model:
                values["options"] = model(**{each.name: values.pop(each.name) for each in shared})
            return function(context.obj, **values)

        offered = [inspect.signature(run).parameters["context"], *map(_offered, parameters)]
        vars(run)["__signature__"] = inspect.Signature(offered)
        app.command(function.__name__.rstrip("_"), help=function.__doc__)(run)
        return function

    return register


def _offered(parameter: inspect.Parameter) -> inspect.Parameter:
    """As Typer takes it. One that has no `Help` is in Typer's own terms already."""
    kind, about = get_args(parameter.annotation)
    if not isinstance(about, Help):
        return parameter.replace(kind=_KEYWORD)
    name, default = parameter.name.replace("_", "-"), parameter.default
    flag = f"--{name}"
    if about.value is None:
        flag = {False: flag, True: f"--no-{name}", None: f"{flag}/--no-{name}"}[default]
        default = None if default is None else False
    elif kind not in (int, int | None, float, float | None):
        kind = list[str] | None if about.repeats else str | None
    option = typer.Option(flag, *_SHORT_FLAGS.get(name, ()), metavar=about.value, help=about.text)
    return parameter.replace(kind=_KEYWORD, default=default, annotation=Annotated[kind, option])


def _value(parameter: inspect.Parameter, typed: Any) -> Any:
    if isinstance(typed, list):
        return [_value(parameter, each) for each in typed]
    if isinstance(typed, str):
        return typed.removeprefix(NOT_AN_OPTION)
    return not typed if parameter.default is True else typed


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
