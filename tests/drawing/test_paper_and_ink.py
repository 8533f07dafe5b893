"""Toner, two sheets a leaf, the rulebooks, and pages that pair up."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import sheetkit
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.pdfium import render_pdf
from sheetkit.galactic.art.rulebook import example_on
from sheetkit.galactic.referee import rule_on


@pytest.fixture
def printed(tmp_path):
    return lambda layout, **options: sheetkit.print_kit(layout, tmp_path / "kit.pdf", seed="ink", **options)


def pages_of(kit, scale=2):
    return [
        np.asarray(page.render(scale=scale).to_pil().convert("RGB"))
        for page in pypdfium2.PdfDocument(kit.path.read_bytes())
    ]


def words_on(kit):
    return " ".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(kit.path.read_bytes())
    )


def test_toner_is_light_has_no_colour_and_counts_as_low(printed):
    kit = printed("galactic", ink="toner", players=1)
    assert all(1 - page.mean() / 255 <= 0.07 and np.ptp(page, axis=2).max() == 0 for page in pages_of(kit))
    assert {page.ink for page in sheetkit.inspect(kit.path)} == {"low", None} and "toner" not in kit.advice
    assert (
        1 - np.mean([page.mean() for page in pages_of(printed("gempacked", ink="toner", players=2))]) / 255
        <= 0.07
    )
    assert "toner" in printed("galactic").advice


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_two_sheets_a_leaf_are_inspected_and_scanned_one_by_one(printed, paper):
    kit = printed("galactic", names=["Ada", "Ben", "Cy"], per_page=2, paper=paper, only="dig")
    pages = sheetkit.inspect(kit.path)
    assert (kit.leaves, [(page.page, page.number, page.name) for page in pages]) == (
        2,
        [(1, 1, "Ada"), (1, 2, "Ben"), (2, 3, "Cy")],
    )
    leaf, (width, height) = pages_of(kit, 4 * 25.4 / 72)[0], pages[0].size_mm
    for page, half in zip(
        pages, (Rect(0, 0, width, height / 2), Rect(0, height / 2, width, height / 2)), strict=False
    ):
        assert page.fields["cell.E5"][2] >= 8
        for x, y, *_ in page.markers.values():
            assert half.holds(x, y) and leaf[round(4 * (y + 0.5)), round(4 * (x + 0.5))].max() < 60
    results = sheetkit.scan(kit.path, kit=kit.path, jobs=1).results
    assert [(result.name, result.total, result.doubts) for result in results] == [
        (n, 0, ()) for n in ("Ada", "Ben", "Cy")
    ]


def test_two_a_leaf_is_refused_where_the_cells_would_be_too_small(printed):
    with pytest.raises(sheetkit.SheetkitError, match=r"cells 6 mm wide, and they need 8"):
        printed("giant", per_page=2)


@pytest.mark.parametrize("layout", ["galactic", "pebble", "ring", "shaft", "twins", "giant", "gempacked"])
def test_a_rulebook_has_pages_that_are_never_taken_for_a_game(printed, layout):
    kit = printed(layout, only="rules")
    assert [page.kind for page in sheetkit.inspect(kit.path)] == ["other"] * (
        3 if layout == "gempacked" else 4
    )
    assert "unofficial" in words_on(kit) and "photo" in words_on(kit)


def test_the_rulebooks_game_is_legal_and_its_score_is_printed(printed):
    (page,) = sheetkit.deal(seed="ink", players=1)
    game, chain = example_on(page.sheet)
    assert rule_on(page.sheet, game.markings()).verdict == "legal" and chain[-1].mark.round is None
    assert f"TOTAL {game.score().total}" in words_on(printed("galactic", only="rules"))


def test_a_layout_shows_and_teaches_only_what_it_uses(printed):
    (page,) = sheetkit.deal("pebble", seed="ink", players=1)
    assert page.sheet.elements == {"gold", "diamond", "stellarite", "getterite", "lithium"}
    kit = printed("pebble", players=1, only="dig")
    (blank,) = sheetkit.scan(kit.path).results
    assert (blank.total, blank.doubts, blank.findings) == (0, (), ())
    words = words_on(printed("pebble")) + words_on(printed("pebble", only="rules"))
    assert "Lithium" in words and not [
        name for name in ("Rhodium", "Uranium", "Pearl", "Nebulite") if name in words
    ]


def test_fronts_and_backs_pair_up_and_a_large_offset_is_warned_of(printed):
    fronts, backs = (
        printed("gempacked", players=2, sides=sides, back_offset=(1, 1)) for sides in ("fronts", "backs")
    )
    assert (fronts.pages, fronts.leaves, backs.warnings) == (backs.pages, backs.pages, ())
    both = printed("gempacked", players=2, back_offset=(10, 0))
    assert both.leaves == fronts.pages and "--back-offset pushes" in both.warnings[0]
    assert both.path.read_bytes().startswith(b"%PDF-1.7")


def test_plain_cards_have_no_markers(printed):
    kit = printed("gempacked", players=2, markers=False, only="cards", sides="fronts")
    page = sheetkit.inspect(kit.path)[0]
    assert (page.kind, page.pieces[0]["markers"]) == ("cards", ())
    Image.fromarray(render_pdf(kit.path.read_bytes(), 5)).save(photo := kit.path.with_suffix(".png"))
    assert [result.status for result in sheetkit.scan(photo).results] == ["unreadable"]
