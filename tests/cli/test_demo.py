"""The real path from print to score. These tests share the demo's one photo."""

import json
import subprocess
import sys

import pytest

import sheetkit

# No __main__ guard, as in most people's scripts.
SCRIPT = """
import json, sheetkit
print("started")
board = sheetkit.scan(["empty.jpg", "demo-photo.jpg"], jobs=2, output="again")
print(json.dumps(sheetkit.to_json(board)))
"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    command = [sys.executable, "-m", "sheetkit", "demo", "-o", folder]
    return folder, subprocess.run(command, capture_output=True, text=True)


def test_the_demo_reads_the_score_that_was_played(demo):
    folder, done = demo
    assert done.returncode == 0, done.stdout + done.stderr
    kept = sheetkit.score(folder / "demo-photo.yaml").results[0]
    assert f"agrees with the game that was played: {kept.total} points" in done.stdout
    assert kept.verdict is sheetkit.Verdict.LEGAL
    assert sheetkit.inspect(folder / "demo-kit.pdf")[1].kit == kept.kit
    assert all((folder / name).stat().st_size for name in ("demo-photo.overlay.jpg", "report.html"))


def test_a_script_scans_a_batch_on_several_cores_past_a_bad_file(demo):
    folder, _ = demo
    (folder / "empty.jpg").touch()
    (folder / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], cwd=folder, capture_output=True, text=True)
    assert done.stderr == ""
    _, document = done.stdout.splitlines()
    assert [result["status"] for result in json.loads(document)["results"]] == ["unreadable", "scored"]
    assert (folder / "again" / "demo-photo.yaml").read_text() == (folder / "demo-photo.yaml").read_text()
