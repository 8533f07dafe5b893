"""Reviews and hints. benchmarks/coach.py measures how strong they are."""

import json
import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import sheetkit
from sheetkit.galactic.coach.engine import Search
from sheetkit.galactic.coach.lesson import TableReview, facts_for, reason_of
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.coach.review import CostlyRound, Mistake, Review
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.play import Game, Step
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.games import record_to_mapping
from testkit.coaching import rounds_with_a_bad_one
from tests.galactic.tiny import dig, new_game
from tests.players import ROLLS, record, seat

QUICK = {"effort": 0.1, "jobs": 1}
PAGE = seat(1)[0]


def mapping_of(game, **changes):
    return record_to_mapping(SheetRecord(PAGE, replace(game.markings(), **changes)))


@cache
def after(rounds):
    return Player(tries=2).play(PAGE.sheet, ROLLS[:rounds], Random(3))


def kinds(review):
    return [note.kind for note in review.notes]


def test_a_review_has_a_legal_best_game_and_is_the_same_on_any_number_of_cores():
    review = sheetkit.coach(mapping_of(after(9)), **QUICK)
    (best,) = sheetkit.score(review.best.record).results
    assert (best.verdict, best.findings, best.total) == ("legal", (), review.best.total)
    assert review.total < review.par <= review.best.total and review.hint is None
    assert review.rank in ("Apprentice", "Digger")
    assert review.rounds and sum(each.loss for each in review.rounds) <= review.best.total - review.total
    assert list(review.ranks.values()) == sorted(review.ranks.values()) and len(review.ranks) == 5
    assert [replace(review, total=total).rank for total in (0, 205, review.par)] == [
        "Apprentice",
        "Crew chief",
        "Star miner",
    ]
    assert [each.loss for each in review.rounds] == sorted(
        (each.loss for each in review.rounds), reverse=True
    )
    again = sheetkit.coach(mapping_of(after(9)), effort=0.1, jobs=2)
    assert json.dumps(sheetkit.to_json(again)) == json.dumps(sheetkit.to_json(review))


@pytest.mark.parametrize("seed", (0, 1))
def test_a_bad_round_is_named_whatever_the_later_dice(seed):
    search = Search(PAGE.sheet, 0.3, seed=1)
    *_, game = rounds_with_a_bad_one(search, Game(PAGE.sheet), ROLLS[:4], 4, Random(seed), draws=100)
    early = sheetkit.coach(mapping_of(game), jobs=1)
    assert (early.rounds[0].round, early.par, kinds(early)) == (4, None, ["unfinished"])
    later = search.good_round(game, ROLLS[0])
    assert early.rounds[0] in sheetkit.coach(mapping_of(later), jobs=1).rounds


def test_the_players_own_game_is_the_best_found_if_none_beats_it():
    own = Search(PAGE.sheet, 0.5).best_found(ROLLS)
    assert sheetkit.coach(mapping_of(own), effort=0.01, jobs=1).best.total == own.score().total


def test_following_the_hints_makes_a_legal_game_with_dots_too():
    marks = {}
    for number in (1, 2, 3):
        dotted = {cell: mark if mark is Mark.EXPLOSION else Mark.DUG for cell, mark in marks.items()}
        for written in (dotted, marks):
            review = sheetkit.coach(
                mapping_of(Game(PAGE.sheet), marks=written, rolls=ROLLS[:number]), **QUICK
            )
            assert (review.verdict, {step.round for step in review.hint}) == ("legal", {number})
        marks = marks | {cell: step.mark for step in review.hint for cell in step.cells}


def test_a_hint_first_digs_the_bonus_that_is_owed():
    game = next(after(n) for n in range(1, 9) if after(n).steps[-1].mark.round is None)
    last = game.steps[-1]
    marks = {cell: mark for cell, mark in game.markings().marks.items() if cell not in last.cells}
    review = sheetkit.coach(mapping_of(game, marks=marks, tracks={}), rolls=ROLLS[: game.round + 1], **QUICK)
    assert (len(review.owed), review.hint[0].source, review.hint[0].round) == (1, last.source, last.round)
    assert review.hint[-1].round == game.round + 1


def test_with_dots_or_no_dice_it_gives_what_still_holds():
    game = after(9)
    dots = {
        cell: mark if mark is Mark.EXPLOSION else Mark.DUG for cell, mark in game.markings().marks.items()
    }
    dotted = sheetkit.coach(mapping_of(game, marks=dots), **QUICK)
    assert (dotted.rounds, kinds(dotted)) == ((), ["order_unknown"]) and dotted.best.total >= dotted.par
    blind = sheetkit.coach(mapping_of(game, rolls=()), **QUICK)
    assert (blind.best, blind.rounds, kinds(blind)) == (
        None,
        (),
        ["dice_unknown"],
    ) and blind.par > blind.total


def test_an_illegal_sheet_is_reviewed_up_to_its_fault():
    marks = dict(after(9).markings().marks) | {PAGE.sheet.mine.boulders[0]: Mark.ROUND_6}
    review = sheetkit.coach(mapping_of(after(9), marks=marks), **QUICK)
    assert (review.verdict, review.rank, review.replay[-1].round) == ("illegal", None, 5)
    assert review.rounds and all(each.round < 6 for each in review.rounds)
    assert "up to round 5" in review.notes[0].message


@pytest.mark.parametrize(
    ("given", "refusal"),
    [
        ({"game": "galactic", "tracks": {"gold": 1}}, "a tally"),
        ({"game": "gempacked", "cards": ["sun"]}, "GemPacked cards"),
        ("nowhere.yaml", "nowhere.yaml"),
        (".", "is a folder"),
    ],
)
def test_what_shows_no_digs_is_refused(given, refusal):
    with pytest.raises(sheetkit.SheetkitError, match=refusal):
        sheetkit.coach(given)


def reason(better, played):
    return reason_of(facts_for(better, played, [10] * 15))


def test_a_reason_names_what_the_better_dig_finishes_and_earns():
    better, played = (new_game("Cr .. ..", ".. .. ..", ".. .. ..", bonuses={"1": "Cr"}) for _ in range(2))
    dig(better, "A1 B1 C1"), dig(played, "B3")
    assert reason(better, played) == (
        "The better dig earns your first and second Crescentite, finishes row 1 and digs 2 more cells."
    )


def test_a_reason_points_at_the_cell_that_a_bonus_lacked():
    better, played = (new_game(".. ..", "-- ..", "-- ..", "-- ..", bonuses={"1": "Di"}) for _ in range(2))
    dig(better, "A1 B1"), dig(played, "A1")
    first, *_ = facts_for(better, played, [10] * 15)
    assert first.words == "One more cell (B1) would have finished row 1 and paid 1 Diamond."
    assert list(map(str, first.cells)) == ["B1"]


def test_a_reason_names_what_a_blast_destroyed_and_is_empty_where_nothing_shows():
    def blasted(cells):
        game = new_game(".. .. .. .. ..", ".. Di Ex .. ..", ".. Au .. .. ..", ".. .. .. .. ..")
        game.roll(1, 1)
        game.steps = (Step(1, Element.EXPLODIUM, tuple(map(Cell.parse, cells.split()))),)
        return game

    assert reason(blasted("D2 D3"), blasted("B2 B3")) == "Your blast destroyed 1 Diamond and 1 Gold."
    assert reason(blasted("D2 D3"), blasted("C1 D1")) == ""


def test_a_table_names_the_mistakes_that_most_made():
    def made(*kinds):
        return Review(rounds=(CostlyRound(1, (), (), 9, "", kinds),))

    blast, goal, pearl = Mistake.BLAST, Mistake.GOAL, Mistake.PEARL
    table = TableReview(
        {"a": made(blast, goal), "b": made(goal, pearl), "c": made(goal, blast), "d": Review()}
    )
    found = [(each["kind"], each["sheets"]) for each in sheetkit.to_json(table)["mistakes"]]
    assert found == [("goal", ["a", "b", "c"]), ("blast", ["a", "c"])]


def test_the_page_shows_a_name_as_text(tmp_path):
    given = record_to_mapping(record(1, name="<b>Ada"))
    page = sheetkit.coach(given, output=tmp_path / "review.html", **QUICK).report.read_text("utf-8")
    assert "&lt;b&gt;Ada" in page and "Best found" in page and "You played" in page and "Dug before" in page


def test_a_bot_sees_the_board_and_takes_back_its_moves():
    def seen():
        return game.marks, game.haul, game.score(), set(game.legal_moves())

    game, random, made = sheetkit.Game(PAGE), Random(0), []
    assert {game.mine[cell] for cell in PAGE.sheet.mine.boulders} == {"boulder"}
    assert {"empty", "gold"} < set(game.mine.values())
    assert game.open_cells == PAGE.sheet.mine.open and isinstance(game.open_cells, set)
    for roll in ROLLS[:3]:
        game.roll(*roll)
        while not game.needs_roll:
            made.append((seen(), move := random.choice(list(game.legal_moves()))))
            game.push(move)
            assert set(move.cells) <= game.marks.keys()
    record, twin = game.record(), game.copy()
    assert {str(cell): mark for cell, mark in game.marks.items()} == record["marks"]
    assert game.haul["gold"] == record["tracks"]["gold"] and sum(game.haul.values()) > 0
    for before, move in reversed(made):
        assert (game.pop(), seen()) == (move, before)
    with pytest.raises(sheetkit.SheetkitError, match="no move to take back"):
        game.pop()
    assert twin.record() == record and twin.pop() == made[-1][1]


def test_the_manuals_bot_plays_a_legal_game(root, capsys):
    (code,) = re.findall(r"```python\n(.*?)```", (root / "docs/bots.md").read_text("utf-8"), re.DOTALL)
    exec(code, names := {})
    assert len(code.splitlines()) <= 20
    (result,) = sheetkit.score(names["game"].record()).results
    assert result.verdict == "legal" and str(result.total) in capsys.readouterr().out
