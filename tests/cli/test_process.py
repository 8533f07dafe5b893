"""What only a process of its own can show."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.players import record, saved


@pytest.fixture
def sheet(tmp_path):
    return saved(tmp_path / "a.yaml", record(1, name="Żaneta 李"))


def sheetkit(*arguments, python=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([sys.executable, *python, "-m", "sheetkit", *arguments], text=True, **options)


def test_help_and_score_load_no_heavy_library(sheet):
    for arguments in (["--help"], ["score", sheet]):
        done = sheetkit(*arguments, python=["-X", "importtime"], encoding="utf-8")
        loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert (done.returncode, "typer" in loaded) == (0, True)
        assert not loaded & {"cv2", "numpy", "reportlab", "PIL", "jinja2", "loky", "rich.progress"}


def test_a_console_that_is_not_utf8_still_gets_the_ranking(sheet):
    done = sheetkit("score", sheet, sheet, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert r"Winner: \u017baneta \u674e" in done.stdout


def test_a_closed_pipe_is_no_error(sheet):
    reader, writer = os.pipe()
    os.close(reader)
    done = sheetkit("score", sheet, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_message(sheet):
    with Path("/dev/full").open("w") as full:
        done = sheetkit("score", sheet, "--json", stdout=full)
    assert (done.returncode, done.stderr) == (2, "the results cannot be written: No space left on device.\n")
