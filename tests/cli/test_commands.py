import re
from importlib import metadata
from pathlib import Path

import pytest
import typer

import sheetkit
from sheetkit.cli import streams
from sheetkit.cli.commands import app
from sheetkit.galactic.formats.code import to_text
from tests.players import record, saved, seat, total, with_dug_boulder


def test_every_option_is_documented_under_its_command(root):
    manual = (root / "docs" / "commands.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", manual, re.DOTALL | re.MULTILINE))
    for name, command in typer.main.get_group(app).commands.items():
        text = "".join(body for heading, body in sections.items() if f"`{name}`" in heading)
        parameters = [
            each for part in getattr(command, "commands", {name: command}).values() for each in part.params
        ]
        options = [option for parameter in parameters for option in parameter.opts if option[0] == "-"]
        assert options
        assert [option for option in options if not re.search(f"`{option}[ `]", text)] == [], name


def test_version_and_help(run):
    assert run("--version").out == f"sheetkit {metadata.version('sheetkit')}\n"
    assert "inspect" in run().out


def test_the_exit_code_tells_clean_from_remarks_from_failure(run):
    good, bad = saved(Path("good.yaml"), record(1)), saved(Path("bad.yaml"), with_dug_boulder(record(2)))
    Path("tally.yaml").write_text("game: galactic\ntracks: {gold: 1}\nlines: 0\nboulders: 0\n")
    Path("broken.yaml").write_text("game: galactic\nsheeet: x\n")
    assert (run("score", good, "tally.yaml").status, run("score", good, bad).status) == (0, 1)
    failed = run("score", "broken.yaml", good, "--json")
    assert failed.status == 2
    assert failed.err.startswith("broken.yaml:")
    assert failed.json["results"][1]["score"]["total"] == total(1)


def test_a_file_may_start_with_a_dash(run):
    names = [saved(Path(name), record(number)) for number, name in enumerate(["-o é.yaml", "--b.yaml"], 1)]
    assert [result["file"] for result in run("score", *names, "--json").json["results"]] == names


@pytest.mark.parametrize(
    "call",
    [
        "score a.yaml --rolls 9-9",
        "score a.yaml --effort much",
        "scan a.jpg --roll-sheet nonsense",
        "scan a.jpg --no-such-option",
        "scan",
        "inspect missing.pdf",
        "inspect SK" + "A" * 40,
    ],
)
def test_a_wrong_call_gives_one_message_and_one_document(run, call):
    failed = run(*call.split(), "--json")
    assert (failed.status, failed.json["schema"]) == (2, 1)
    assert failed.err == failed.json["error"] + "\n"
    assert run(*call.split()).out == ""


def test_results_survive_a_csv_that_cannot_be_written(run):
    good = saved(Path("good.yaml"), record(1))
    assert run("score", good, "--csv", "new/out.csv").status == 0
    assert f",{total(1)}," in Path("new/out.csv").read_text(encoding="utf-8")
    for target in ("new", good):
        failed = run("score", good, "--json", "--csv", target)
        assert (failed.status, failed.json["winners"]) == (2, [good])
        assert target in failed.json["error"]
    assert run("score", good).status == 0


def test_print_shows_the_seed_and_inspect_gives_the_promised_keys(run):
    printed = run("print", "--players", 1, "--ink", "COLOR", "-o", "new/kit.pdf")
    assert (printed.status, bool(re.search(r"Seed: \w{8}\n", printed.out))) == (0, True)
    pages = run("inspect", "new/kit.pdf", "--json").json["pages"]
    assert [(page["page"], page["kind"]) for page in pages] == [
        (1, "roll_sheet"),
        (2, "dig_sheet"),
        (3, "other"),
    ]
    page = pages[1]
    assert (page["size_mm"], page["number"], page["kit"] in printed.out) == ([297, 210], 1, True)
    assert list(page["sheet"]) == [
        *("columns", "rows", "cells", "open", "row_bonus", "column_bonus", "boulder_bonus"),
        *("capacity", "bonus_digs", "gold_shop", "roll_sheet", "rounds", "scoring"),
    ]
    assert page["sheet"]["roll_sheet"]["white"]["4"] == [["#", "#", "#", "#"]]
    assert page["sheet"]["bonus_digs"]["lithium"]["2"] == ["#"]
    assert len(page["fields"]["cell.E5"]) == len(page["extras"]["points.total"]) == 4
    assert run("inspect", page["code"].lower(), "--json").json["pages"] == [page | {"page": 1, "seed": None}]


def test_inspect_draws_the_mine_of_a_code(run):
    page = seat(2)[0]
    text = run("inspect", to_text(page)).out
    assert text.startswith("Page 1: Dig Sheet no. 2, 297 x 210 mm")
    row, column = page.sheet.mine.boulders[0]
    assert re.search(rf"^ +{row + 1} (.*)", text, re.MULTILINE)[1].split()[column] == "##"


def test_a_long_run_shows_progress_on_standard_error(run, monkeypatch):
    monkeypatch.setattr(streams, "_QUIET_S", 0)
    printed = run("print", "--only", "roll", "--tables", 2)
    assert printed.err.startswith("Printing 1/2\n")
    assert "Printing" not in printed.out


def test_ctrl_c_leaves_the_old_file_and_no_other(run, monkeypatch):
    def interrupt(*progress):
        raise KeyboardInterrupt

    monkeypatch.setattr(streams.Streams, "progress", interrupt)
    Path("kit.pdf").write_text("old")
    stopped = run("print", "-o", "kit.pdf")
    assert (stopped.status, stopped.err) == (130, "Interrupted.\n")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_the_command_line_and_the_library_agree(run):
    good = saved(Path("good.yaml"), record(1))
    assert run("score", good, "--json").json == sheetkit.to_json(sheetkit.score(good))
