"""The commands of the guides run as they are written."""

import re
import shlex
from pathlib import Path

import pytest
import xlsxwriter

import sheetkit
from sheetkit.web import app as server
from testkit.classroom import games_of, played_and_scanned
from tests.players import record, saved


@pytest.fixture
def follow(run, root, monkeypatch):
    """Runs a guide's commands, and calls `play` once all is printed."""
    # The server has tests of its own. Here it is enough that its options are taken.
    monkeypatch.setattr(server, "serve", lambda *arguments, **options: None)

    def follow(guide, play):
        commands = re.findall(r"^sheetkit (.*)", (root / "docs" / guide).read_text("utf-8"), re.MULTILINE)
        played = None
        for command in commands:
            played = played or (not command.startswith("print") and play())
            done = run(*shlex.split(command, comments=True))
            assert done.status in (0, 1), done.err
        return played

    return follow


def scan_games(kit, *files):
    totals = []
    for file, sheets in zip(files, games_of(Path(kit)), strict=True):
        pdf, game = played_and_scanned(sheets[:2], file)
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_bytes(pdf)
        totals.append(game)
    return totals


def test_a_first_game(follow):
    (totals,) = follow("first-game.md", lambda: scan_games("game.pdf", "photos/stack.pdf"))
    assert f">{totals['']}<" in Path("night/report.html").read_text("utf-8")


@pytest.mark.sweep
def test_a_class(follow, run):
    with xlsxwriter.Workbook("class.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["Name", "Ada", "Ben"])
    games = follow("class.md", lambda: scan_games("kit.pdf", "game-1.pdf", "game-2.pdf", "game-3.pdf"))
    rows = [line.split(",") for line in Path("standings.csv").read_text("utf-8-sig").splitlines()[1:]]
    assert {row[0]: int(row[4]) for row in rows} == {
        n: sum(game[n] for game in games) for n in ("Ada", "Ben")
    }
    Path("kit.pdf").rename("moved.pdf")
    folders = ["game-1", "game-2", "game-3"]
    records = {path: path.read_text("utf-8") for path in Path().glob("game-?/*.yaml")}
    # Only a doubt that the scan itself had makes them provisional, and the record settles it.
    pending = " ".join(note.message for note in sheetkit.standings(folders).pending)
    for path, text in records.items():
        assert (path.name in pending) == text.startswith("# Check")
        path.write_text(text.replace(": no\n", ": yes\n"), "utf-8")
    table = sheetkit.standings(folders)
    assert not table.provisional
    assert {row.name: row.points for row in table.standings} == {row[0]: int(row[4]) for row in rows}
    reviewed = run("coach", "game-1", "--effort", "0.02", "--jobs", "1")
    assert (reviewed.status, "Ada\n" in reviewed.out, "Ben\n" in reviewed.out) == (0, True, True)
    Path("moved.pdf").rename("kit.pdf")
    assert games_of(Path("spare.pdf")) == [games_of(Path("kit.pdf"))[0][1:]]


def test_a_season(follow):
    months = {"january": 1, "february": 2}
    follow("season.md", lambda: [saved(Path(m, "a.yaml"), record(n, name="Ada")) for m, n in months.items()])
    assert "Ada leads" in Path("season.html").read_text("utf-8")
