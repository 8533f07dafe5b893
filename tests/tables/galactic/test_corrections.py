"""What a correction does to a reading."""

from sheetkit.galactic.elements import Element
from sheetkit.judging.galactic.settling import first_reading
from sheetkit.paper.reading import CROSSED_OFF
from sheetkit.tables.galactic.corrections import corrected
from tests.players import record
from tests.web.standins import reading_of


def test_the_uranium_used_overrules_a_cross_on_its_circle_and_leaves_the_circle():
    reading = reading_of(record(1, tracks={}), {"track.uranium.1": {CROSSED_OFF: 1.0}})
    assert first_reading(corrected(reading, {"track.uranium": "2"})).uranium_used == 1
    markings = first_reading(corrected(reading, {"uranium_used": "0"}))
    assert (markings.uranium_used, markings.tracks[Element.URANIUM]) == (0, 1)
