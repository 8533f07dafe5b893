"""Results go to standard output; messages and progress to standard error."""

import io
import json
import os
import sys
import time
from contextlib import suppress
from typing import Any, TextIO

from sheetkit.errors import SheetkitError
from sheetkit.reports.text import printable

# A short run stays quiet. In a log, where lines pile up, a long one speaks less often.
_QUIET_S = 1
_TERMINAL_PAUSE_S = 0.1
_LOG_PAUSE_S = 3
_BAR_WIDTH = 24


class Streams:
    """For one run of one command."""

    def __init__(self) -> None:
        self.has_result = False
        self._next_progress = time.monotonic() + _QUIET_S
        self._bar_length = 0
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

    def message(self, text: str) -> None:
        self._clear_bar()
        self._say(printable(text) + "\n")

    def progress(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._next_progress or done == total:
            return
        count = f"{done}/{total}" if total else str(done)
        if not (sys.stderr and sys.stderr.isatty()):
            self._next_progress = now + _LOG_PAUSE_S
            self._say(f"{stage} {count}\n")
            return
        self._next_progress = now + _TERMINAL_PAUSE_S
        bar = f" [{'#' * (_BAR_WIDTH * done // total):-<{_BAR_WIDTH}}]" if total else ""
        line = f"{stage}{bar} {count}".ljust(self._bar_length)
        self._bar_length = len(line)
        self._say(f"\r{line}")

    def _clear_bar(self) -> None:
        if self._bar_length:
            self._say(f"\r{' ' * self._bar_length}\r")
            self._bar_length = 0

    def _say(self, text: str) -> None:
        with suppress(OSError):
            _write(sys.stderr, text)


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
