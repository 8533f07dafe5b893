"""A table may hold photos of both print formats."""

from dataclasses import replace

import sheetkit
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.sheets import Markings
from tests.players import record, total
from tests.web.standins import sheet

NEW = record(1)
OLD = replace(NEW, page=replace(NEW.page, format=1))


def dice_box(state):
    return next(
        tuple(each["box"]) for each in state["view"]["paper"]["fields"] if each["name"] == "roll.1.blue"
    )


def test_a_stored_photo_keeps_the_places_of_its_format_and_a_reprint_is_a_retake(club):
    address = club.host.hand_in(sheet(OLD))
    club.start()
    old = club.host.look(address)
    club.host.upload(sheet(NEW), take=2)
    new = club.host.look(address)
    assert dice_box(old) == geometry_of(OLD.page).fields["roll.1.blue"]
    assert dice_box(new) == geometry_of(NEW.page).fields["roll.1.blue"] != dice_box(old)
    assert (old["total"], new["total"], club.host.look()["sheets"]) == (total(1), total(1), 1)


def test_only_what_is_on_the_page_can_be_corrected(club):
    page = next(deal(sheetkit.load_layout("pebble").source, "table", matching=False))
    state = club.host.look(club.host.hand_in(sheet(SheetRecord(page, Markings()))))
    tracks = {each["name"] for each in state["view"]["paper"]["fields"] if each["name"].startswith("track")}
    assert tracks == {"track.gold", "track.diamond", "track.stellarite", "track.lithium"}
