import json

import pytest


def test_trades_from_options_has_the_promised_shape(run):
    done = run("gempacked", "trades", "--hand", "Red Pip, blue-pip", "--grid", "purple square", "--json")
    buy = {"action": "buy", "card": "purple_square", "pay": ["red_pip", "blue_pip"], "receive": []}
    assert (done.status, done.json["actions"]) == (0, [buy])
    assert done.json["best"] == {"gain": 1, "steps": [buy], "proven": True}


def test_an_option_replaces_the_files_key(run, root):
    example = root / "examples" / "trades.yaml"
    assert "The best run gains 7 points" in run("gempacked", "trades", example).out
    assert "No trade is legal" in run("gempacked", "trades", example, "--hand", "").out


def test_a_seed_deals_one_opening_which_trades_can_read(run, tmp_path):
    opening = run("gempacked", "setup", "--players", 4, "--seed", "a", "--json").json
    assert opening == run("gempacked", "setup", "--players", 4, "--seed", "a", "--json").json
    assert opening["grid"] != run("gempacked", "setup", "--players", 4, "--seed", "b", "--json").json["grid"]
    assert (len(opening["grid"]), opening["tokens"]) == (12, {"gold": 50, "blue": 30})
    table = {
        "hand": opening["goals"][0]["recipe"],
        **{key: opening[key] for key in ("grid", "pool", "goals")},
    }
    (tmp_path / "table.json").write_text(json.dumps(table))
    actions = run("gempacked", "trades", "table.json", "--json").json["actions"]
    assert opening["goals"][0]["card"] in [action["card"] for action in actions]


def test_set_up_for_advanced_play_says_who_starts(run):
    text = run("gempacked", "setup", "--players", 2, "--advanced", "--round", 2).out
    assert "Player 2, who starts   none" in text and "the first lies face down" in text


def test_a_simulation_is_seeded_and_reports_every_seat(run):
    arguments = ("gempacked", "simulate", "--players", 3, "--games", 4, "--seed", "a")
    summary = run(*arguments, "--json").json
    assert summary == run(*arguments, "--json").json
    assert (summary["games"], sum(summary["wins_by_seat"])) == (4, pytest.approx(1, abs=0.001))
    assert summary["cards"]["nova"]["offered"] == 1
    assert f"{summary['turns']['mean']:.1f}" in run(*arguments).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("setup --players 1", "2 to 5 players, not 1"),
        ("simulate --players 6", "2 to 5 players, not 6"),
        ("setup --players 2 --advanced --round 4", "no round 4"),
        ("setup --players 2 --layout galactic", "Galactic layout"),
        ("simulate --games 0", "--games is 0"),
        ("trades", "no table"),
        ("trades --hand red_pop", '--hand: "red_pop" is not'),
        ("trades missing.yaml", "missing.yaml"),
    ],
)
def test_a_wrong_call_is_one_message_and_one_document(run, arguments, message):
    done = run("gempacked", *arguments.split(), "--json")
    assert done.status == 2 and message in done.err and message in done.json["error"]


def test_set_up_deals_from_the_layouts_own_seed_as_print_does(run, tmp_path):
    (tmp_path / "box.yaml").write_text("game: gempacked\nseed: ours\n")
    arguments = ("gempacked", "setup", "--players", 3, "--layout", "box.yaml", "--json")
    assert run(*arguments).json == run(*arguments, "--seed", "ours").json
