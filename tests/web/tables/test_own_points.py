"""Cards with points of their own, at a table."""

from functools import partial

import pytest

from tests.web import standins
from tests.web.standins import cards


@pytest.fixture(autouse=True)
def own_points(monkeypatch):
    monkeypatch.setattr(standins, "Face", partial(standins.Face, has_own_points=True))


def test_the_points_are_asked_for_once_and_outlast_a_retake_a_round_and_a_restart(club):
    address = club.host.hand_in(cards("nova"))
    (doubt,) = club.host.look(address)["view"]["doubts"]
    assert (doubt["field"], doubt["message"].endswith("How many does it show?")) == ("points.nova", True)
    assert "0 to 99" in club.host.patch(address, json={"corrections": {"points.nova": "100"}}).json()["error"]
    state = club.host.change(address, corrections={"points.nova": "9"})
    assert (state["total"], state["doubts"]) == (9, 0)
    assert "Set Nova to 9 points" in str(club.host.get(f"{address}/history").json())
    club.host.upload(cards("nova", "nova"), replaces=1)
    club.host.upload(cards("nova", "sun"), replaces=1, round=2)
    club.stop()
    club.start()
    state = club.host.look(address)
    assert (state["rounds"], [doubt["field"] for doubt in state["view"]["doubts"]]) == (
        [18, 9],
        ["points.sun"],
    )


def test_the_print_route_takes_cards(host):
    for names in ("sun,nova", ["sun", "nova"]):
        kit = host.post("/api/print/kits", json={"layout": "gempacked", "cards": names}).json()
        assert (kit["cards"], kit["tokens"]) == (4, 0)
    assert "only for GemPacked" in host.post("/api/print/kits", json={"cards": "sun"}).json()["error"]
