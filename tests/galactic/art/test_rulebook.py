"""What the rulebook shows is what the rules say."""

from dataclasses import replace

import pytest
import zxingcpp

from sheetkit.galactic.art.document import BookPrint
from sheetkit.galactic.art.rulebook import DIGS, RING, dig_pictured, draw_rulebook_page, example_on, stages_of
from sheetkit.galactic.rules.mines import Element, outer_edge
from sheetkit.galactic.rules.pieces import Die, Piece, RollSheet, mask_of
from sheetkit.galactic.rules.play import Dig, Game, IllegalMove, Step
from tests.drawing.pixels import picture_of, text_of
from tests.galactic.art.samples import HOUSE_RULES, ORDINARY


def rules_page(page, example, number, **more):
    return BookPrint(page, lambda pen: draw_rulebook_page(pen, page, example, number), **more)


def played(picture):
    mine, (earlier,), fresh = dig_pictured(picture)
    faces = ((tuple(Piece.covering(step.cells) for step in fresh),),) * 6
    mine = replace(mine, open=outer_edge(mine.cells))
    game = Game(replace(ORDINARY.sheet, mine=mine, roll_sheet=RollSheet(faces, faces)))
    game.filled = mask_of(earlier.cells)
    game.roll(1, 1)
    game.dig_pattern(Die.BLUE, [Dig(step.cells) for step in fresh])
    return game


@pytest.mark.parametrize(("right", "wrong"), [pictures for _, *pictures in DIGS])
def test_each_pictured_dig_is_as_legal_as_its_sign_says(right, wrong):
    played(right)
    with pytest.raises(IllegalMove, match=r"open side|share an edge|a boulder"):
        played(wrong)


def test_the_pictured_boulder_is_surrounded_only_with_its_diagonals():
    assert [played(picture).boulders for picture in RING[1:]] == [1, 0]


def test_an_example_collects_after_a_whole_pattern_but_after_each_bonus_piece():
    steps = [Step(2, source, ()) for source in (Die.WHITE, Die.WHITE, Element.LITHIUM, Element.LITHIUM)]
    assert [len(stage) for stage in stages_of(steps)] == [2, 1, 1]


def test_the_rulebook_plays_by_house_rules_and_its_pictured_codes_cannot_be_read():
    example = example_on(HOUSE_RULES.sheet)
    assert example.game.round == 6 and "After round 6" in text_of(rules_page(HOUSE_RULES, example, 4))
    assert not zxingcpp.read_barcodes(picture_of(rules_page(HOUSE_RULES, example, 1)))
