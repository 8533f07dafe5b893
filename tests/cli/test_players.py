"""From a class list to the paper, and from the paper back to the names."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import yaml

import sheetkit
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.formats.code import from_text
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.games import record_to_mapping
from tests.players import ROLLS, record, saved, total

NAMES = ["Ada", "Ben", "李明"]


def codes(pdf):
    return [page.code for page in sheetkit.inspect(pdf) if page.kind == "dig_sheet"]


def tally(folder, name, diamonds):
    Path(folder).mkdir(exist_ok=True)
    content = {"game": "galactic", "name": name, "tracks": {"diamond": diamonds}, "lines": 0, "boulders": 0}
    Path(folder, f"{len(list(Path(folder).iterdir()))}.yaml").write_text(yaml.safe_dump(content))


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    """Its sheets are those of `tests.players`."""
    return sheetkit.print_kit(
        "galactic", tmp_path_factory.mktemp("kit") / "kit.pdf", seed="table", names=NAMES
    )


def test_an_evening_has_a_kit_for_each_game_and_each_player_keeps_their_number(run):
    Path("class.csv").write_text("Name;Notes\nAda;asthma\nBen;\n")
    done = run("print", "pebble", "--names", "class.csv", "--games", 3, "--seed", "x", "-o", "night.pdf")
    assert "Names: Ada; Ben" in done.out
    pages = sheetkit.inspect("night.pdf")
    digs = [page for page in pages if page.kind == "dig_sheet"]
    assert [(page.name, page.number) for page in digs] == [("Ada", 1), ("Ben", 2)] * 3
    assert len({page.kit for page in digs}) == 3
    seeds = [page.seed for page in pages if page.kind == "roll_sheet"]
    run("print", "pebble", "--seed", seeds[2], "--sheets", 2, "-o", "again.pdf")
    assert codes("again.pdf") == [digs[-1].code]


def test_a_latecomers_sheets_are_those_of_a_larger_kit(run):
    run("print", "pebble", "--seed", "x", "--players", 6, "-o", "all.pdf")
    run("print", "pebble", "--seed", "x", "--sheets", "5-6", "-o", "late.pdf")
    assert codes("late.pdf") == codes("all.pdf")[4:] and len(sheetkit.inspect("late.pdf")) == 2
    assert "as in 5 or 5-6" in run("print", "--sheets", "6-5").err


def test_a_name_that_no_font_covers_gets_a_warning_and_still_comes_back(kit):
    assert "left empty" in kit.warnings[0]
    assert sheetkit.score(record_to_mapping(record(3)), kit=kit.path).results[0].name == "李明"


def test_a_kit_names_the_sheets_and_says_whose_is_missing(run, kit):
    short = record_to_mapping(record(2)) | {"sheet": f"{kit.name.lower()} 2"}
    Path("ben.yaml").write_text(yaml.safe_dump(short))
    stranger = saved(Path("other.yaml"), record(1, seed="other"))
    board = run(
        "score", saved(Path("a.yaml"), record(1)), "ben.yaml", stranger, "--kit", kit.path, "--json"
    ).json
    assert [result["name"] for result in board["results"]] == ["Ada", "Ben", None]
    assert board["results"][1]["score"]["total"] == total(2)
    assert [note["kind"] for note in board["notes"]] == ["other_kit", "missing"]
    assert board["notes"][1]["message"] == "Missing: 李明 (sheet 3)."
    assert "Give its PDF with --kit" in run("score", "ben.yaml").err


def test_a_record_may_name_a_layout_that_pins_everything(run, root):
    shutil.copy(root / "examples/typed-sheet.yaml", "mine.yaml")
    page = from_text(codes(sheetkit.print_kit("mine.yaml", "kit.pdf", players=1).path)[0])
    game = Player(tries=2).play(page.sheet, ROLLS, Random(1))
    typed = record_to_mapping(SheetRecord(page, game.markings())) | {"sheet": None}
    Path("night").mkdir()
    Path("night/a.yaml").write_text(yaml.safe_dump(typed | {"layout": "../mine.yaml"}))
    (result,) = sheetkit.score("night").results
    assert (result.verdict, result.total) == ("legal", game.score().total)
    assert "to chance" in sheetkit.score(typed | {"layout": "galactic"}).results[0].error


def test_standings_rank_the_rest_whatever_is_wrong_with_one_game(run, kit):
    for number in (1, 2):
        saved(Path("one", f"{number}.yaml"), record(number))
    shutil.copytree("one", "copy")
    for name, diamonds in (("ada", 2), ("Ben", 1), ("Cy", 7), ("Cy", 3)):
        tally("two", name, diamonds)
    Path("empty").mkdir()
    done = run(
        "standings",
        "one",
        "two",
        "two/",
        "copy",
        "empty",
        "--kit",
        kit.path,
        "--json",
        "--csv",
        "s.csv",
        "-o",
        "s.html",
    )
    assert (done.status, done.json["games"]) == (2, ["one", "two"])
    assert {row["name"]: (row["games"], row["points"]) for row in done.json["standings"]} == {
        "Ada": (2, total(1) + 8),
        "Ben": (2, total(2) + 4),
    }
    assert {note["kind"] for note in done.json["notes"]} == {"same_game", "same_name", "missing"}
    assert done.json["error"].startswith("empty: this folder has no photos or records")
    assert "Ada" in Path("s.csv").read_text("utf-8-sig") and "<svg" in Path("s.html").read_text("utf-8")
    assert "leads, with" in run("standings", "two").out


def test_a_corrected_record_gets_a_report_with_its_picture(run):
    run("demo", "-o", "night")
    (path,) = Path("night").glob("*.yaml")
    (result,) = sheetkit.score(path).results
    saved(path, replace(result.record, name="Corrected Cleo"))
    assert run("score", "night", "-o", "night").status == 0
    report = Path("night/report.html").read_text("utf-8")
    assert "Corrected Cleo" in report and "data:image/" in report
    assert "Corrected Cleo" not in Path("night/set-aside/report.html").read_text("utf-8")


def test_balance_gives_what_its_command_gives(run):
    printed = run("layout", "balance", "pebble", "--games", 3, "--seed", "s", "--json").json
    assert sheetkit.balance("pebble", games=3, seed="s") | {"report": printed["report"]} == printed
