"""Doubts and corrections."""

import json
from dataclasses import replace

import pytest

from sheetkit.galactic.formats.fields import values_on
from sheetkit.galactic.formats.pages import HIDDEN
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import Mark, haul_of
from tests.players import ROLLS, first_seat, record, total, with_dug_boulder
from tests.web.conftest import TABLE
from tests.web.standins import cards, roll_sheet_of, sheet

COVERED = {HIDDEN: 1.0}


def cells_with(written, element):
    mine, marks = written.page.sheet.mine, written.markings.marks
    return [cell for cell, mark in marks.items() if mine.element_at(cell) is element and mark != "X"]


def doubted(state):
    return [doubt["field"] for doubt in state["view"]["doubts"]]


def answer_first(device, address, index=0):
    doubt = device.look(address)["view"]["doubts"][0]
    assert not any(sign in doubt["message"] for sign in ("--", "`", "record"))
    return device.change(address, corrections={doubt["field"]: doubt["answers"][index]["value"]})


def test_a_correction_is_answered_with_its_score_and_can_be_taken_back(club):
    guest, written = club.device(), record(first_seat(lambda game: game.counts[Element.DIAMOND] > 3))
    address, cell = guest.hand_in(sheet(written)), cells_with(written, Element.DIAMOND)[0]
    before = guest.look(address)["total"]
    marks = {other: mark for other, mark in written.markings.marks.items() if other != cell}
    expected = score_of(haul_of(written.page.sheet, replace(written.markings, marks=marks))).total
    assert guest.change(address, corrections={f"cell.{cell}": ""})["total"] == expected < before
    assert club.host.column("corrected") == [True]
    undone = guest.change(address, corrections={f"cell.{cell}": None})
    assert (undone["total"], undone["corrected"]) == (before, False)


def test_settling_one_doubt_leaves_the_others_standing_also_after_a_restart(club):
    one, other = list(record(1).markings.marks.items())[:2]
    names = [f"cell.{cell}" for cell, _ in (one, other)]
    address = club.host.hand_in(sheet(1, dict.fromkeys(names, COVERED)))
    assert sorted(doubted(club.host.look(address))) == sorted(names)
    assert all(doubt["box"] for doubt in club.host.look(address)["view"]["doubts"])
    assert doubted(club.host.change(address, corrections={names[0]: one[1]})) == [names[1]]
    club.start()
    assert doubted(club.host.look(address)) == [names[1]]
    settled = club.host.change(address, corrections={names[1]: other[1]})
    assert (settled["status"], settled["verdict"], settled["total"]) == ("scored", "legal", total(1))


def test_every_answer_to_a_covered_field_ends_its_doubt(club):
    shop = record(1).page.sheet.gold_shop[0]
    for take, name in enumerate(
        ("track.gold.2", "getterite.1", "uranium_used.1", "pearl_choice.gold", f"gold_purchase.{shop}")
    ):
        address = club.host.hand_in(sheet(1, {name: COVERED}), take=take)
        (doubt,) = (doubt for doubt in club.host.look(address)["view"]["doubts"] if doubt["field"] == name)
        for answer in doubt["answers"][:2]:
            assert name not in doubted(club.host.change(address, corrections={name: answer["value"]}))


def test_every_field_shows_the_value_that_it_was_given(club):
    address = club.host.hand_in(sheet(1))
    boulders = {f"cell.{cell}" for cell in record(1).page.sheet.mine.boulders}
    wanted = {name: values[-1] for name, values in values_on(record(1).page.sheet).items()}
    wanted |= {"getterite.1": "", "roll.2.blue": ""} | dict.fromkeys(boulders, "")
    fields = club.host.change(address, corrections=wanted)["view"]["paper"]["fields"]
    assert {field["name"]: field["value"] for field in fields} == wanted


def test_a_sheet_of_crosses_is_settled_by_naming_its_explosions(club):
    honest = record(first_seat(lambda game: game.counts[Element.EXPLODIUM]))
    crossed = replace(honest.markings, marks=dict.fromkeys(honest.markings.marks, Mark.EXPLOSION))
    address = club.host.hand_in(sheet(replace(honest, markings=crossed)))
    assert doubted(club.host.look(address)) == ["marks"]
    explosions = {f"cell.{cell}": "X" for cell, mark in honest.markings.marks.items() if mark == "X"}
    settled = club.host.change(address, corrections=explosions)
    assert (settled["doubts"], settled["total"]) == (0, total(honest.page.number))
    # A retake shows all those crosses again.
    assert club.host.hand_in(sheet(replace(honest, markings=crossed)), take=2) == address


def test_the_players_word_ends_a_doubt_about_missing_explosions(club):
    honest = record(first_seat(lambda game: game.counts[Element.EXPLODIUM]))
    marks = {cell: Mark.DUG if mark == "X" else mark for cell, mark in honest.markings.marks.items()}
    circles = {**honest.markings.tracks, Element.GOLD: 0}
    address = club.host.hand_in(sheet(record(honest.page.number, marks=marks, tracks=circles)))
    assert doubted(club.host.look(address)) == ["marks"]
    settled = answer_first(club.host, address)
    assert settled["doubts"] == 0 and settled["findings"] > 0


def test_a_log_with_its_dice_swapped_is_mended_with_one_tap(club):
    address = club.host.hand_in(sheet(record(1, rolls=tuple(Roll(*reversed(roll)) for roll in ROLLS))))
    assert doubted(club.host.look(address)) == ["rolls"]
    answer_first(club.host, address, 1)
    assert [club.host.look(address)[key] for key in ("verdict", "doubts")] == ["legal", 0]


def test_a_swap_that_the_other_logs_overrule_is_left_to_the_host(club):
    swapped = tuple(Roll(*reversed(roll)) for roll in ROLLS)
    address, *_ = [club.host.hand_in(sheet(record(number, rolls=swapped))) for number in (1, 2, 3)]
    answer_first(club.host, address, 1)
    (doubt,) = club.host.look(address)["view"]["doubts"]
    assert [answer["label"] for answer in doubt["answers"]] == ["The dice are right"]
    assert "the host can put right" in doubt["message"]
    club.host.change(TABLE, rolls=ROLLS)
    assert club.host.column("verdict") == ["legal"] * 3


def test_only_the_host_answers_for_the_roll_sheet_and_then_it_convicts(club):
    guest = club.device()
    club.host.upload(roll_sheet_of(record(1, "other")))
    address = guest.hand_in(sheet(1))
    name = club.host.look()["roll_sheets"][0]["name"]
    assert [doubt["answers"] for doubt in guest.look(address)["view"]["doubts"]] == [[]]
    assert guest.patch(address, json={"corrections": {"roll_sheet": name}}).status_code == 403
    (doubt,) = club.host.look(address)["view"]["doubts"]
    assert doubt["answers"][0]["label"] == f"We played with {name}"
    settled = answer_first(club.host, address)
    assert (settled["doubts"], settled["verdict"], settled["rank"]) == (0, "illegal", None)
    club.start()
    assert (club.host.look()["confirmed"], club.host.column("verdict")) == (True, ["illegal"])
    club.host.change(address, corrections={"roll_sheet": None})
    assert (club.host.look()["confirmed"], doubted(club.host.look(address))) == (False, ["roll_sheet"])


def test_a_sheet_that_ignores_the_hosts_dice_does_not_lead_and_waits_for_the_host(club):
    guest, swapped = club.device(), [roll[::-1] for roll in ROLLS]
    club.host.change(TABLE, rolls=swapped)
    address = guest.hand_in(sheet(1))
    club.host.enter({"game": "galactic", "tracks": {"gold": 1}})
    assert guest.patch(address, json={"corrections": {"rolls": "blue, white"}}).status_code == 403
    assert [guest.look(address)[key] for key in ("rank", "verdict", "doubts")] == [None, "unproven", 1]
    assert (guest.look()["provisional"], guest.look()["set_up_doubts"]) == (True, 1)
    club.host.change(TABLE, confirmed=True)
    assert guest.look(address)["verdict"] == "illegal"
    assert not club.host.change(TABLE, rolls=ROLLS)["confirmed"]
    assert [guest.look(address)[key] for key in ("rank", "verdict")] == [1, "legal"]


def test_a_lone_cross_on_a_surrounded_boulder_is_a_tick_or_a_fault_as_its_player_says(club):
    number = first_seat(lambda game: game.haul().boulders)
    written = record(number)
    goals = written.page.sheet.mine.goals
    name = next(
        g.name for g in goals if g.kind == "boulder" and set(g.cells) <= written.markings.marks.keys()
    )
    address = club.host.hand_in(sheet(number, {f"cell.{name}": {"X": 0.99, "": 0.01}}))
    (doubt,) = club.host.look(address)["view"]["doubts"]
    states = [club.host.change(address, corrections={doubt["field"]: a["value"]}) for a in doubt["answers"]]
    assert [(state["doubts"], state["verdict"]) for state in states] == [(0, "legal"), (0, "illegal")]


def test_doubts_about_cards_end_one_by_one_or_when_the_hand_is_edited(club):
    address = club.host.hand_in(cards("sun", face_down=3))
    assert answer_first(club.host, address)["doubts"] == 2
    edited = club.host.change(address, record={"game": "gempacked", "cards": ["sun", "nova"]})
    assert [edited[key] for key in ("total", "doubts", "corrected", "typed")] == [7, 0, True, False]


def test_a_round_that_is_tapped_onto_a_photographed_hand_is_marked_and_its_pips_are_not(club):
    address = club.host.hand_in(cards("sun"))
    rounds = [{"cards": ["sun"], "pips": 2}, {"cards": ["nova"]}]
    changed = (club.host.change(address, record={"game": "gempacked", "rounds": rounds[:n]}) for n in (1, 2))
    assert [state["corrected"] for state in changed] == [False, True]


def test_a_tie_of_cards_asks_for_the_pips(club):
    ada, ben = (club.host.hand_in(cards("nova"), take=take, name=name) for take, name in enumerate("AB"))
    assert doubted(club.host.look(ada)) == ["pips"]
    assert club.host.look(ada)["view"]["doubts"][0]["message"].endswith("How many are left?")
    assert "from 0 to 100" in club.host.patch(ada, json={"corrections": {"pips": "101"}}).json()["error"]
    club.host.change(ada, corrections={"pips": "1"})
    club.host.change(ben, corrections={"pips": "4"})
    assert (club.host.column("label"), club.host.column("rank")) == (["B", "A"], [1, 2])


@pytest.mark.parametrize(
    "change",
    [
        {"corrections": {"cell.Z99": "1"}},
        {"corrections": {"getterite.1": "2", "track.gold": "99"}},
        {"record": {"game": "gempacked", "cards": []}},
        {"name": "x" * 201},
        {"corrections": {"roll_sheet": "\ud800"}},
    ],
)
def test_a_wrong_change_changes_nothing(club, change):
    address = club.host.hand_in(sheet(1))
    before = club.host.look(address)
    as_json = {"Content-Type": "application/json"}
    assert club.host.patch(address, content=json.dumps(change), headers=as_json).status_code == 422
    assert club.host.look(address) == before


def test_a_guest_changes_only_their_own_sheet_and_accepts_none(club):
    ada, ben = club.device(), club.device()
    address = ada.hand_in(sheet(1))
    assert [device.look(address)["editable"] for device in (ada, ben, club.host)] == [True, False, True]
    refused = [
        ben.patch(address, json={"name": "Ben"}),
        ada.patch(address, json={"accepted": True}),
        ben.delete(address),
        ada.delete(address, params={"erase": True}),
        ada.patch(TABLE, json={"rolls": []}),
        ada.delete(TABLE),
        ada.post("/api/tables", json={}),
        ada.get("/api/tables"),
    ]
    assert {answer.status_code for answer in refused} == {403}


def test_the_hosts_acceptance_ranks_an_illegal_sheet_until_its_player_changes_it(club):
    guest = club.device()
    address = guest.hand_in(sheet(with_dug_boulder(record(1))))
    assert (guest.column("rank"), club.host.change(address, accepted=True)["rank"]) == ([None], 1)
    assert guest.change(address, name="Ada")["rank"] == 1
    assert guest.change(address, corrections={"track.gold": "1"})["rank"] is None
