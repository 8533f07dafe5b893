"""The coach at a table."""

from dataclasses import replace
from functools import partialmethod

import pytest

from sheetkit.galactic.coach.lesson import Lesson
from sheetkit.galactic.rules.sheets import Markings
from tests.players import ROLLS, record, total
from tests.web.conftest import TABLE
from tests.web.standins import cards, sheet


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(Lesson, "__init__", partialmethod(Lesson.__init__, effort=0.03))


def review(device, address):
    return device.post(f"{address}/review", params={"wait": True})


def test_a_player_reviews_only_their_own_dig_sheet(club):
    guest = club.device()
    address = guest.hand_in(sheet(1))
    assert review(guest, address).json()["review"]["total"] == total(1)
    assert review(club.device(), address).status_code == 403
    assert "GemPacked cards" in review(guest, guest.hand_in(cards("sun"))).json()["error"]
    assert guest.column("hinted") == [False, False]


def test_a_hint_needs_the_host_and_shows_in_the_ranking_for_good(club):
    guest = club.device()
    club.host.change(TABLE, rolls=ROLLS[:1])
    address = guest.hand_in(sheet(replace(record(1), markings=Markings())))
    assert "hints are off" in review(guest, address).json()["error"]
    assert guest.patch(TABLE, json={"hints": True}).status_code == 403 and guest.column("hinted") == [False]
    club.host.change(TABLE, hints=True)
    assert review(guest, address).json()["review"]["hint"][0]["round"] == 1
    guest.delete(address)
    guest.hand_in(sheet(1))
    club.start()
    assert club.host.column("hinted") == [True]
