from dataclasses import fields, replace

import pytest

from sheetkit import load_layout
from sheetkit.drawing.orders import digest_of
from sheetkit.galactic.dealing.design import Deposit
from sheetkit.galactic.prints import deal
from sheetkit.galactic.prints import plain as plain_mine
from sheetkit.gempacked.prints import box_kit
from sheetkit.gempacked.prints import plain as plain_piece
from sheetkit.gempacked.rules.box import deal_cards


# These ids are on paper. Never regenerate them.
@pytest.mark.parametrize(
    ("layout", "kit", "kit_of_its_code"),
    [
        ("galactic", 0x47219072, 0x9FB5EFEA),
        ("giant", 0xC8650548, 0x0E705B03),
        ("examples/ice-cave.yaml", 0xCEF3BEE8, 0xEAA0B20B),
    ],
)
def test_a_layout_and_a_seed_keep_their_kit(root, monkeypatch, layout, kit, kit_of_its_code):
    monkeypatch.chdir(root)
    page = next(deal(load_layout(layout).source, "7", False))
    assert (page.kit, next(deal(page.sheet, "7", False)).kit) == (kit, kit_of_its_code)


def test_a_box_keeps_its_kit():
    assert box_kit(deal_cards(load_layout("gempacked").source, "7")) == 0x56D58039


def test_every_field_counts_towards_the_kit(standard_design, page):
    piece = deal_cards(load_layout("gempacked").source, "7").cards[0]
    sheet, pool = page.sheet, standard_design.blue[0]
    for value in (standard_design, Deposit(), pool, sheet, sheet.mine, sheet.roll_sheet, piece):
        plain = plain_piece if value is piece else plain_mine
        # Own names for the elements, and the picture of a blank, change no deal.
        for field in (field for field in fields(value) if field.name not in ("names", "blank")):
            other = {"other": {}} if isinstance(getattr(value, field.name), dict) else "other"
            changed = replace(value, **{field.name: other})
            assert digest_of(changed, plain=plain) != digest_of(value, plain=plain), field.name
