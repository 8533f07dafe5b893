"""A table that plays on a sheet which sheetkit did not print."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import cache, partialmethod
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image

from sheetkit.galactic.coach.lesson import Lesson
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.rules.sheets import Markings
from sheetkit.results.reader import read_file
from sheetkit.tables.own_sheets import layouts_in
from sheetkit.vision.matching import blank_in
from testkit.foreign_sheets import filled_in, foreign_sheet, photo_of
from tests.players import ROLLS
from tests.web.conftest import TABLE
from tests.web.standins import own_sheet, sheet
from tests.web.tables.test_erasing import files_with
from tests.web.tables.test_folders import exported, opened, sent, served


@cache
def game(seed: int) -> SheetRecord:
    foreign = foreign_sheet("upright")
    return SheetRecord(foreign.page, Player(tries=2).play(foreign.sheet, ROLLS, Random(seed)).markings())


def layout(club):
    foreign = foreign_sheet("upright")
    upload = club.host.post("/api/design/uploads", content=foreign.pdf).json()["upload"]
    return {"text": foreign.layout("blank.pdf", ("getterite",)), "files": {"blank.pdf": upload}}


@pytest.fixture
def club(club):
    assert club.host.change(TABLE, layout=layout(club))["own_sheet"] == "Lantern Hill"
    return club


def forget_uploads(club):
    for path in (club.folder / "uploads").iterdir():
        path.unlink()


def test_the_table_keeps_the_layout_and_its_picture_until_it_is_erased(club):
    trace = foreign_sheet("upright").pdf[-900:-800]
    forget_uploads(club)
    club.start()
    guest = club.device()
    state = guest.look(guest.hand_in(own_sheet(game(1))))
    assert (state["label"], state["verdict"]) == ("Player 1", "legal")
    assert guest.get(state["view"]["paper"]["picture"]).status_code == 200
    tapped = {field["name"]: field["box"] for field in state["view"]["paper"]["fields"]}
    assert tapped["getterite.1"] and tapped["pearl_choice"] is None and "track.gold" not in tapped
    assert guest.look(guest.hand_in(sheet(2)))["label"] == "Sheet 2"

    assert files_with(club, trace)
    club.host.delete(TABLE, params={"erase": True}).raise_for_status()
    assert not files_with(club, trace)
    assert club.host.look()["own_sheet"] is None


def test_guests_with_the_very_same_game_each_count_and_each_can_retake(club):
    guests = [club.device() for _ in range(3)]
    addresses = [guest.hand_in(own_sheet(game(1)), take=take) for take, guest in enumerate(guests)]
    assert club.host.column("rank") == [1, 1, 1]
    assert not any("twice" in note for note in club.host.look(addresses[1])["view"]["notes"])

    guests[1].change(addresses[1], corrections={"getterite.7": "6"})
    for take, query in ((7, {}), (8, {"replaces": 2, "ask": True})):
        (change,) = guests[1].upload(own_sheet(game(1)), take=take, **query)["changes"]
        assert (change["action"], change["sheet"]) == ("replaced", 2)
    assert guests[1].look(addresses[1])["corrections"] == {"getterite.7": "6"}
    assert None not in club.host.column("rank")

    (change,) = guests[0].upload(own_sheet(game(2)))["changes"]
    assert (change["action"], change["earlier"]["id"]) == ("added", 1)


def test_the_hosts_stack_replaces_a_result_only_by_its_name(club):
    def outcome(seed, **query):
        (change,) = club.host.upload(own_sheet(game(seed)), **query)["changes"]
        return change["action"], change["earlier"] and change["earlier"]["id"]

    club.device().hand_in(own_sheet(game(1)), take=9)
    assert outcome(1) == ("added", None)
    assert outcome(2, name="North") == ("added", None)
    # It may be a retake, so the host is asked.
    assert outcome(1, take=2) == ("added", 2)
    assert outcome(2, name="North", take=3) == ("replaced", None)
    assert len(club.host.column("id")) == 4


def test_a_hint_is_remembered_when_a_guest_sends_the_sheet_anew(club, monkeypatch):
    monkeypatch.setattr(Lesson, "__init__", partialmethod(Lesson.__init__, effort=0.03))
    guest = club.device()
    address = guest.hand_in(own_sheet(replace(game(1), markings=Markings())))
    club.host.change(TABLE, hints=True, rolls=ROLLS[:1])
    guest.post(f"{address}/review", params={"wait": True}).raise_for_status()
    guest.delete(address)
    assert guest.look(guest.hand_in(own_sheet(game(1))))["hinted"]


def test_an_export_opens_as_a_table_that_reads_more_photos(club, tmp_path):
    for take in (1, 2):
        club.device().hand_in(own_sheet(game(1)), take=take)
    folder = exported(club, TABLE, tmp_path / "night")
    forget_uploads(club)
    table = opened(club, folder)
    assert served(club, table) == served(club, TABLE)
    assert club.host.change(table, current=True)["own_sheet"] == "Lantern Hill"
    assert club.host.look(f"{table}/sheets/3")["view"]["paper"]["picture"]
    club.device().hand_in(own_sheet(game(1)), take=3)
    assert club.host.column("rank") == [1, 1, 1]

    next(path for path in (folder / "saved/layouts").iterdir() if not path.suffix).unlink()
    assert sent(club.host, folder).json()["error"].startswith("Saved/layouts is damaged.")


def test_the_next_table_may_play_on_it_too_and_the_host_may_stop(club):
    first = club.host.look()["id"]
    assert club.host.post("/api/tables", json={}).json()["own_sheet"] is None
    club.device().upload(own_sheet(game(1)), status=422)
    assert club.host.post("/api/tables", json={"layout_of": first}).json()["own_sheet"] == "Lantern Hill"
    address = club.device().hand_in(own_sheet(game(1)))
    assert club.host.change(TABLE, layout=None)["own_sheet"] is None
    club.device().upload(own_sheet(game(2)), status=422)
    assert club.host.look(address)["view"]["paper"]


def test_only_the_host_chooses_and_only_a_layout_with_its_blank(club):
    assert club.device().patch(TABLE, json={"layout": None}).status_code == 403
    for unfit, cause in (
        ({"text": "game: galactic"}, 'no "blank"'),
        ({**layout(club), "files": {}}, "blank.pdf has not been uploaded"),
    ):
        assert cause in club.host.patch(TABLE, json={"layout": unfit, "name": "Other"}).json()["error"]
    assert [club.host.look()[key] for key in ("name", "own_sheet")] == ["Table 1", "Lantern Hill"]


@pytest.mark.parametrize("format_", ["JPEG", "PNG"])
def test_guests_get_no_camera_data_with_the_blank(club, format_):
    foreign, exif, file = foreign_sheet("upright"), Image.Exif(), BytesIO()
    exif[ExifTags.Base.Artist], exif[ExifTags.Base.Orientation] = "12 Lantern Hill", 6
    upright = Image.fromarray(blank_in(foreign.pdf, 1, "").picture).reduce(2)
    upright.transpose(Image.Transpose.ROTATE_90).save(file, format_, exif=exif)
    upload = club.host.post("/api/design/uploads", content=file.getvalue()).json()["upload"]
    club.host.change(TABLE, layout={"text": foreign.layout("blank", ()), "files": {"blank": upload}})
    forget_uploads(club)
    assert not files_with(club, b"12 Lantern Hill")
    photo = photo_of(filled_in(foreign, 1)[0])
    assert [seen.reading.page for seen in read_file(photo, layouts=kept_layouts(club))] == [foreign.page]


def kept_layouts(club):
    with closing(sqlite3.connect(club.folder / "sheetkit.db")) as connection:
        files = dict(connection.execute("SELECT name, content FROM layout_files"))
    return [layout.source for layout in layouts_in(files)]
