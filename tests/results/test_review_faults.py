"""The review of a sheet that breaks a rule."""

import sheetkit
from sheetkit.cli.commands import review_text
from sheetkit.galactic.referee import Rule
from sheetkit.galactic.reports import RULE_TEXTS
from sheetkit.galactic.rules.mines import cell_names
from tests.players import saved, with_boulder_in_round


def test_every_rule_that_makes_a_sheet_illegal_is_explained():
    assert set(Rule) - RULE_TEXTS.keys() == {Rule.ROUND_LEFT_OUT, Rule.BONUS_LEFT_OUT}


def test_a_review_shows_the_rule_the_dig_the_way_out_and_the_rounds_after_it(tmp_path):
    (written, boulder), page = with_boulder_in_round(6), tmp_path / "review.html"
    review = sheetkit.coach(saved(tmp_path / "a.yaml", written), effort=0.03, jobs=1, output=page)
    digs = {
        number: cell_names(cell for cell, mark in written.markings.marks.items() if mark.round == number)
        for number in range(6, 10)
    }
    html = page.read_text(encoding="utf-8")
    for text in (review_text(review), html):
        assert RULE_TEXTS[Rule.BOULDER_DUG] in text
        assert f"Marked {digs[6]}. The rule is broken at {boulder}." in text
    assert all(f"Marked {dig}." in html for dig in digs.values())
    assert "correct it and ask again" in html and "No dig." not in html
