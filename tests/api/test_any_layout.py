"""Random valid layouts, from YAML to a scanned score. LAYOUTS=40 in the environment tries that many."""

import os
from collections import Counter
from random import Random

import pytest
import yaml

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.layouts import check_text, layout_from_text, starter
from sheetkit.galactic.dealing.design import depths_of
from sheetkit.galactic.files.layouts import LAYOUT_KEYS
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.prints import deal
from tests.random_layouts import drawn_keys, random_layout, round_trip

LAYOUTS = int(os.environ.get("LAYOUTS", "3"))


def test_the_random_layouts_use_every_key_that_needs_no_file():
    assert drawn_keys(Random(0)).keys() == LAYOUT_KEYS.keys() - {"art", "blank"}


@pytest.mark.parametrize("seed", range(LAYOUTS))
def test_any_layout_is_printed_played_photographed_and_scored_right(tmp_path, seed):
    trip = round_trip(seed, tmp_path)
    result = trip.result
    assert result.error is None
    assert to_text(result.record.page) == trip.code
    assert result.record.markings.marks.keys() == trip.game.markings().marks.keys()
    assert result.score.points == trip.game.score().points
    assert result.findings == ()


@pytest.mark.parametrize("seed", range(2 * LAYOUTS))
def test_what_a_layout_asks_for_is_on_its_sheet_and_survives_a_starter(seed):
    text = random_layout(seed)
    design, asked = layout_from_text(text).source, yaml.safe_load(text)["elements"]
    page = next(deal(design, str(seed), matching=False))
    mine, depths = page.sheet.mine, depths_of(design)
    bonuses = (*mine.row_bonus.values(), *mine.column_bonus.values(), *mine.boulder_bonus.values())
    held = Counter([*mine.cells.values(), *(element for bonus in bonuses for element in bonus)])
    for element, deposit in asked.items():
        assert held[element] == deposit.get("count", held[element])
        low, high = map(int, deposit.get("depth", "0-999").split("-"))
        dealt = [cell for cell in mine.cells if mine.cells[cell] == element and design.cells[cell] is None]
        assert all(low <= depths.get(cell, 0) <= high for cell in dealt)
    copy = check_text(starter(COMMAND_LINE, to_text(page)))
    assert copy.errors == ()
    assert next(deal(copy.layout.source, "another seed", matching=False)).sheet == page.sheet
