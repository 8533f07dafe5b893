import json
from dataclasses import replace

from sheetkit.galactic.formats.pages import HIDDEN, Obstacle, Reading, SheetRecord
from sheetkit.results.saved_games import Entry, entry_from_json, entry_to_json
from tests.players import seat


def test_what_hides_a_field_is_saved_and_older_entries_have_nothing():
    page, game = seat(1)
    reading = Reading(page, {"getterite.1": {HIDDEN: 1.0}}, {"getterite.1": Obstacle.GLARE})
    saved = entry_to_json(Entry("photo", SheetRecord(page, game.markings()), reading))
    assert entry_from_json(saved).reading == reading
    older = {key: value for key, value in json.loads(saved).items() if key != "obstacles"}
    assert entry_from_json(json.dumps(older)).reading == replace(reading, obstacles={})
