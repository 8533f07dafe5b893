"""What only a process of its own can show."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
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
        assert not loaded & {"sheetkit.galactic.prints", "sheetkit.galactic.coach", "sheetkit.tables"}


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


def test_a_name_that_the_locale_cannot_spell_is_scanned_and_kept(tmp_path, root):
    shutil.copy(root / "tests/galactic/reader/format1/letter-grey-dots.jpg", tmp_path / "Zoë.jpg")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = sheetkit("scan", "Zoë.jpg", "-o", "né", cwd=tmp_path, env=plain)
    assert (done.returncode < 2, "Traceback" in done.stderr) == (True, False)
    assert (tmp_path / "né/Zoë.yaml").is_file()


@pytest.mark.skipif(os.name == "nt", reason="Windows has other signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_killed_scan_leaves_no_worker_and_no_hidden_file(tmp_path, root, name):
    photos = [root / "tests/galactic/reader/format1/letter-grey-dots.jpg"] * 200
    command = [sys.executable, "-m", "sheetkit", "scan", *photos, "-j", "2", "-o", tmp_path]
    with psutil.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as scan:
        assert scan.stderr.readline().startswith(b"Reading")
        workers = scan.children(recursive=True)
        scan.send_signal(getattr(signal, name))
        # The pipe closes when the last process that holds it has ended.
        said = scan.communicate(timeout=60)[1]
    assert len(workers) >= 2 and b"Traceback" not in said
    assert list(tmp_path.iterdir()) == []
