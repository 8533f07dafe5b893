"""A photo that could not be read keeps its table provisional, by name, until it is retaken or dismissed."""

import pytest

from tests.web.conftest import TABLE
from tests.web.standins import cards, nothing, photo


def unread(device):
    return [each["label"] for each in device.look()["unread"]]


def test_it_is_named_in_the_ranking_and_the_csv_until_it_is_dismissed(club):
    club.host.upload(cards("nova"), name="Ada")
    club.host.upload(nothing(), name="Ben", file="b.jpg", status=422)
    club.start()
    table = club.host.look()
    assert table["provisional"] and "Ben (b.jpg)" in table["pending"][0] and len(table["ranking"]) == 1
    assert "Ben (b.jpg)" in club.host.get(f"{TABLE}/results.csv").text
    address = f"{TABLE}/unread/{table['unread'][0]['id']}"
    assert unread(guest := club.device()) == [] and guest.delete(address).status_code == 404
    club.host.delete(address).raise_for_status()
    assert not club.host.look()["provisional"]
    club.host.post(f"{address}/restore").raise_for_status()
    assert club.host.look()["provisional"]


@pytest.mark.parametrize(
    ("failed", "later", "is_retake"),
    [
        ({"attempt": "a"}, {"attempt": "a"}, True),
        ({"name": "Ben"}, {"name": "ben"}, True),
        ({"file": "ben.jpg"}, {"file": "ben.jpg"}, True),
        ({"file": "image.jpg"}, {"file": "image.jpg"}, False),
        ({"file": "a.jpg"}, {"file": "b.jpg"}, False),
        ({"name": "Ben", "file": "a.jpg"}, {"name": "Ada", "file": "a.jpg"}, False),
    ],
)
def test_only_a_retake_ends_one_of_the_hosts(club, failed, later, is_retake):
    club.host.upload(nothing(), status=422, **failed)
    club.host.upload(cards("nova"), **later)
    assert club.host.look()["provisional"] is not is_retake


def test_a_guest_has_one_however_often_they_try_and_any_result_of_theirs_ends_it(club):
    ada, ben = club.device(), club.device()
    ada.put("/api/players/me", json={"name": "Ada"}).raise_for_status()
    for take in (1, 2):
        ada.upload(nothing(), take=take, status=422)
    ben.upload(cards("nova"))
    assert unread(club.host) == unread(ada) == ["Ada (photo)"]
    ada.enter({"game": "gempacked", "cards": ["sun"]})
    assert not club.host.look()["provisional"]


def test_each_page_of_a_stack_counts_once_and_is_retaken_by_itself(club):
    for attempt in "ab":
        club.host.upload(nothing(), nothing(), file="stack.pdf", attempt=attempt, status=422)
    assert unread(club.host) == ["stack.pdf, page 1", "stack.pdf, page 2"]
    club.host.upload(cards("nova"), attempt=club.host.look()["unread"][0]["attempt"])
    assert unread(club.host) == ["stack.pdf, page 2"]


def test_a_failed_retake_leaves_nothing_open_but_a_failed_round_does(club):
    club.host.upload(cards("nova"), name="Ada")
    club.host.upload(nothing(), replaces=1, status=422)
    club.host.upload(nothing(), only="roll_sheet", status=422)
    assert unread(club.host) == []
    club.host.upload(nothing(), replaces=1, round=2, status=422)
    assert unread(club.host) == ["Ada (photo)"]
    club.host.upload(cards("sun"), replaces=1, round=2)
    assert unread(club.host) == []


def test_a_file_that_is_refused_by_its_start_counts_too(club):
    assert club.host.post(f"{TABLE}/photos?file=a.dng", content=b"x" * 2000).status_code == 422
    assert club.host.post(f"{TABLE}/photos", content=photo(cards("nova"))).status_code == 200
    assert unread(club.host) == ["a.dng"]


def test_it_is_not_lost_when_deleting_the_table_is_undone(club):
    club.host.upload(cards("nova"), name="Ada")
    club.host.delete(TABLE)
    club.device().upload(nothing(), name="Ben", file="b.jpg", status=422)
    assert club.host.post("/api/tables/1/restore").json()["current"]
    assert unread(club.host) == ["Ben (b.jpg)"] and club.host.look()["provisional"]
