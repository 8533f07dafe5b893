import re
import shlex
from pathlib import Path

import pytest
import yaml

from sheetkit.api.kits import load_printable
from sheetkit.api.layouts import layout_from_text
from sheetkit.galactic.balance import report
from sheetkit.galactic.balance.report import balance_html, balance_json
from sheetkit.galactic.formats.code import to_text
from tests.random_layouts import random_layout

SQUARE = "mine: |\n" + "  ?? ?? ?? ?? ?? ??\n" * 6


def figures_of(text, games=5):
    found = report.balance(layout_from_text("game: galactic\n" + text), games=games, seed="test", jobs=1)
    return balance_json(found), balance_html(found)


def advice_of(text):
    return {f"{each['headline']}. {each['detail']}": each["kind"] for each in figures_of(text)[0]["advice"]}


def test_the_result_is_the_same_for_any_number_of_jobs(run):
    alone, shared = (
        run(
            "layout",
            "balance",
            "pebble",
            "--games",
            32,
            "--seed",
            "s",
            "-j",
            jobs,
            "--json",
            "-o",
            f"{jobs}.html",
        )
        for jobs in (1, 2)
    )
    assert (alone.status, alone.json["games"], alone.json["report"]) == (0, 32, "1.html")
    assert alone.json | {"report": ""} == shared.json | {"report": ""}
    assert Path("1.html").read_bytes() == Path("2.html").read_bytes()


def test_a_sheets_code_is_balanced_and_the_report_lands_in_output(run, page):
    done = run("layout", "balance", to_text(page), "--games", 1)
    assert (done.status, done.out.splitlines()[0]) == (0, "Uncharted Rock: 1 game")
    assert "Seed: " in done.err
    assert Path("output/sheet-balance.html").read_text("utf-8").count(": a boulder") == 5


def test_a_box_is_simulated(run):
    done = run("layout", "balance", "gempacked", "--games", 3, "--json")
    assert (done.status, done.json["games"], done.json["players"]) == (0, 3, 4)
    assert "gempacked simulate" in done.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pebble", "--games", 0], "--games is 0"),
        (["pebble", "--jobs", 0], "--jobs is 0"),
        (["pebble", "-o", "report.pdf"], "End the name in .html"),
        (["peble"], 'Did you mean "pebble"'),
        (["gempacked", "-o", "box.html"], "only for a mine"),
    ],
)
def test_a_wrong_call_names_its_cause_and_writes_nothing(run, arguments, cause):
    done = run("layout", "balance", *arguments, "--json")
    assert done.status == 2
    assert cause in done.json["error"]
    assert not [path for path in Path().rglob("*") if path.is_file()]


def test_the_figures_agree_with_one_another():
    figures, _ = figures_of("")
    for player in ("planner", "greedy"):
        points = sum(line[player] for line in figures["points"].values())
        assert points == pytest.approx(figures["scores"][player]["mean"])
    assert {name: each["supply"] for name, each in figures["elements"].items()} == load_printable(
        "galactic"
    ).source.capacity
    assert figures["bonus_digs"]["titanium"]["7"] == figures["elements"]["titanium"]["filled"]


def test_a_mine_whose_every_game_is_known_gets_exactly_its_figures():
    faces = ", ".join(f'{number}: "##"' for number in range(1, 7))
    figures, _ = figures_of(
        "mine: Di Di Di\nbonuses: {row: 0, column: 0}\n"
        f"roll_sheet: {{blue: {{{faces}}}, white: {{{faces}}}}}"
    )
    assert (figures["scores"]["planner"]["mean"], figures["planning_gain"]) == (12, 1)
    assert figures["cells"] == {"A1": 1, "B1": 1, "C1": 1}
    assert figures["fallback"] == {"single": 1, "pass": 7}
    assert {"cleared", "stuck", "little_skill", "few_games"} <= {each["kind"] for each in figures["advice"]}


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        (
            SQUARE + "boulders: 0",
            "never_pays",
            "Boulderite never pays. It scored in none of 5 games. The mine has no",
        ),
        ("capacity: {uranium: 0}", "never_pays", "It needs Uranium, which the mine lacks"),
        (
            "mine: |\n  Di Di Di Di Di\n  Di Di Au St Ge\nbonuses: {row: 0, column: 0}",
            "dominant",
            "Diamond outweighs",
        ),
        ('roll_sheet: {blue: {3: "#"}}', "unused_face", "blue 3"),
        ("mine: ?? ?? ?? -- Di\nopen: [A1]", "undug", "under 4 % of games: E1."),
        ("mine: ?? ?? ?? -- Di\nopen: [A1]", "unearned_bonus", "row 1 and column E"),
        ("elements: {lithium: 3}", "unearned_dig", "Lithium 5 (0 %)"),
        ("elements: {diamond: 30}", "always_full", "Diamond (30 for 7)"),
    ],
)
def test_a_planted_flaw_is_named(text, kind, words):
    assert [found for advice, found in advice_of(text).items() if words in advice] == [kind]


def test_the_report_needs_nothing_else_and_keeps_a_name_as_text():
    _, page = figures_of('name: "<script>x</script>"\nextends: pebble', games=1)
    assert "&lt;script&gt;x" in page
    assert not re.search(r"<script|https?:|src=|href=", page)


@pytest.mark.parametrize("seed", range(1, 7))
def test_any_valid_layout_gets_a_report(seed):
    found = report.balance(layout_from_text(random_layout(seed)), games=1, seed="test")
    assert "What gets dug" in balance_html(found)


def test_the_docs_name_every_key_of_the_json(root):
    manual = (root / "docs/json.md").read_text("utf-8")
    # What every document has, and then what is said of this one.
    manual = manual.split("\n## ")[0] + manual.split("`balance` gives")[1].split("\n## ")[0]
    figures, _ = figures_of("extends: pebble", games=1)
    assert [key for key in figures if f"`{key}`" not in manual] == []


def test_the_guides_commands_take_its_mine_from_idea_to_print(run, root):
    guide = (root / "docs/designing.md").read_text("utf-8")
    shown, keys = [], {}
    for language, block in re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL):
        if language == "yaml":
            # A block that names the game is the whole file, and any other changes some of its keys.
            keys = yaml.safe_load(block) if "game:" in block else keys | yaml.safe_load(block)
            Path("tadpole.yaml").write_text(block if "game:" in block else yaml.safe_dump(keys), "utf-8")
        for line in block.splitlines() if language == "sh" else ():
            _, *words = shlex.split(line, comments=True)
            done = run(*words, *(["--games", 5] if "balance" in words else []))
            assert done.status == 0, line
            shown += [done.out] * ("balance" in words)
    assert ["Boulderite never pays" in out for out in shown] == [True, False]
    assert Path("tadpole.pdf").read_bytes().startswith(b"%PDF")
