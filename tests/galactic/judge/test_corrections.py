"""What a correction does to a reading."""

from sheetkit.galactic.formats.pages import CROSSED_OFF
from sheetkit.galactic.judge.corrections import with_correction
from sheetkit.galactic.judge.settle import first_reading
from sheetkit.galactic.rules.mines import Element
from tests.players import record
from tests.web.standins import reading_of


def test_the_uranium_used_overrules_a_cross_on_its_circle_and_leaves_the_circle():
    reading = reading_of(record(1, tracks={}), {"track.uranium.1": {CROSSED_OFF: 1.0}})
    assert first_reading(with_correction(reading, {"track.uranium": "2"})).uranium_used == 1
    markings = first_reading(with_correction(reading, {"uranium_used": "0"}))
    assert (markings.uranium_used, markings.tracks[Element.URANIUM]) == (0, 1)
