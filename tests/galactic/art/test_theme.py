"""A layout's colours print, stay legible, and stay out of the fields."""

from itertools import product

import numpy as np
import pytest

from sheetkit.documents.layouts import Palette
from sheetkit.drawing.paper import Ink
from sheetkit.drawing.paths import BLACK, TEXT, WHITE
from sheetkit.galactic.art.document import AidPrint, DigPrint, RollPrint, render_page
from sheetkit.galactic.art.theme import contrast, theme_of
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import RollPage
from tests.drawing.pixels import crop, picture_of, text_of
from tests.galactic.art.samples import ISLANDS, ORDINARY

PALETTE = Palette("#0b3d2e", "#cd853f", "#ffe08a")


def test_contrast_is_wcags():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(WHITE.mixed(BLACK, 1 - 0x76 / 255), WHITE) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("ink", [Ink.COLOUR, Ink.LOW])
def test_lettering_and_arrows_show_whatever_is_chosen(ink):
    for digits in product(("00", "77", "aa", "ff"), repeat=3):
        theme = theme_of(ink, Palette(*["#" + "".join(digits)] * 3))
        for ground in (theme.sky, *theme.nebulae):
            assert min(contrast(ground, theme.on_sky), contrast(ground, theme.quiet_on_sky)) >= 4.5
            assert contrast(ground, theme.accent) >= 3
        assert contrast(theme.entry, TEXT if theme.solid else theme.rock) >= 3


@pytest.mark.parametrize(
    ("page", "parts"),
    [
        (DigPrint(ORDINARY, "", palette=PALETTE), ("sky", "rock", "accent")),
        (RollPrint(RollPage(ORDINARY.sheet.roll_sheet, 1), PALETTE), ("sky", "accent")),
        (AidPrint(ORDINARY.sheet, palette=PALETTE), ("sky", "accent")),
    ],
    ids=["dig", "roll", "aid"],
)
def test_the_chosen_colours_are_on_the_page(page, parts):
    picture = render_page(page, 6).astype(int)
    for part in parts:
        wanted = list(bytes.fromhex(getattr(PALETTE, part)[1:]))
        assert (np.abs(picture - wanted).max(axis=2) <= 1).sum() > 100, part


def test_colours_and_description_change_no_field_marker_or_code():
    geometry = geometry_of(ISLANDS)
    plain = picture_of(DigPrint(ISLANDS, ""))
    garish = picture_of(DigPrint(ISLANDS, "", "", "W" * 200, Palette("#ff0000", "#000000", "#0000ff")))
    assert not np.array_equal(plain, garish)
    for box in (*geometry.fields.values(), *geometry.markers.values(), geometry.code):
        assert np.array_equal(crop(plain, box), crop(garish, box))


def test_the_description_is_real_text():
    assert "Żółta <b>skała</b>" in text_of(DigPrint(ORDINARY, "", "", "Żółta <b>skała</b>"))
