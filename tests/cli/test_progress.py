import io
import re
import sys
from types import SimpleNamespace

import pytest

from sheetkit.cli import streams

ERASE_LINE, HIDE_CURSOR, SHOW_CURSOR = "\x1b[2K", "\x1b[?25l", "\x1b[?25h"


@pytest.fixture
def show(monkeypatch):
    """`show((second, stage, done, total), ...)` gives the streams, and what standard error holds."""

    def show(*calls, terminal=True, kind="xterm"):
        clock, screen = SimpleNamespace(now=0), io.StringIO()
        screen.isatty = lambda: terminal
        monkeypatch.setenv("TERM", kind)
        monkeypatch.setattr(sys, "stderr", screen)
        monkeypatch.setattr(streams, "time", SimpleNamespace(monotonic=lambda: clock.now))
        shown = streams.Streams()
        for clock.now, *progress in calls:
            shown.progress(*progress)
        return shown, screen

    return show


@pytest.mark.parametrize("terminal", [True, False])
def test_a_short_run_is_quiet(show, terminal):
    _, screen = show((0.1, "Reading", 1, 3), (0.9, "Reading", 2, 3), (5, "Reading", 3, 3), terminal=terminal)
    assert screen.getvalue() == ""


@pytest.mark.parametrize(("terminal", "kind"), [(False, "xterm"), (True, "dumb")])
def test_a_log_gets_a_plain_line_now_and_then(show, terminal, kind):
    _, screen = show(*((second, "Reading", second, 9) for second in range(9)), terminal=terminal, kind=kind)
    assert screen.getvalue() == "Reading 1/9\nReading 4/9\nReading 7/9\n"


def test_a_terminal_gets_one_bar_that_is_gone_before_a_message(show):
    shown, screen = show((2, "Reading", 1, 4), (3, "Checking", 7, 0))
    *_, first, second = re.sub(r"\x1b\[[\d;]*m", "", screen.getvalue()).split(ERASE_LINE)
    assert re.fullmatch(r"Reading ━.* 1/4\r", first)
    assert re.fullmatch(r"Checking .* 7", second)
    assert screen.getvalue().rfind(SHOW_CURSOR) > screen.getvalue().rfind(HIDE_CURSOR)
    shown.message("Done.")
    assert screen.getvalue().endswith(f"{ERASE_LINE}Done.\n")
