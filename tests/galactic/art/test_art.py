"""What a player sees."""

import re
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from sheetkit.documents.languages import language_named
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.pen import Edition
from sheetkit.galactic.art.document import AidPrint, DigPrint, RollPrint, render_page
from sheetkit.galactic.art.rulebook import PAGES, example_on
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import RollPage
from sheetkit.galactic.rules.mines import Cell, Element, Names, Rock
from sheetkit.results.reader import read_file
from tests.drawing.pixels import crop, darkest, picture_of, text_of
from tests.galactic.art.samples import EXTREME, HOUSE_RULES, ISLANDS, ORDINARY, PUZZLE, ROLL_SHEET
from tests.galactic.art.test_rulebook import rules_page


def kit_in(ink):
    return (
        DigPrint(replace(ORDINARY, ink=ink), "Rock"),
        RollPage(ROLL_SHEET, 1, ink=ink),
        AidPrint(ORDINARY.sheet, ink=ink),
    )


def test_pale_grey_icons_are_told_apart_by_silhouette():
    page = replace(ORDINARY, ink=Ink.GREY)
    picture, boxes = darkest(picture_of(DigPrint(page, ""))), geometry_of(page).fields
    shapes = {}
    for cell, ground in page.sheet.mine.cells.items():
        shape = crop(picture, boxes[f"cell.{cell}"].grown(-0.5)) < 245
        # Boulders differ by their craters.
        assert (shape == shapes.setdefault(ground, shape)).mean() > (0.85 if ground is Rock.BOULDER else 0.99)
    assert not shapes.pop(Rock.EMPTY).any()
    assert set(shapes) == {*Element, Rock.BOULDER}
    assert min(shape.mean() for shape in shapes.values()) > 0.17
    for (one, first), (other, second) in combinations(shapes.items(), 2):
        assert (first & second).sum() / (first | second).sum() < 0.85, (one, other)


def test_grey_pages_have_no_colour():
    for page in kit_in(Ink.GREY):
        picture = render_page(page, 3)
        assert (picture == picture[..., :1]).all()


def test_low_ink_pages_use_under_half_the_ink():
    for low, colour in zip(kit_in(Ink.LOW), kit_in(Ink.COLOUR), strict=True):
        assert (255 - render_page(low, 3)).mean() < (255 - render_page(colour, 3)).mean() / 2


def test_only_open_cells_are_shown_as_open():
    page = replace(ISLANDS, ink=Ink.LOW)
    picture, boxes = picture_of(DigPrint(page, "")).astype(int), geometry_of(page).fields
    green = picture[..., 1] - picture[..., 0] > 20
    shown = set()
    for cell in page.sheet.mine.cells:
        box = boxes[f"cell.{cell}"]
        above = Rect(box.x + 2.8, box.y - 2.8, box.width - 5.6, 2.6)
        below = above.moved(0, box.height + 3)
        edges = [
            edge
            for edge, other in ((above, -1), (below, 1))
            if f"cell.{Cell(cell.row + other, cell.column)}" not in boxes
        ]
        frame = Rect.around(box.x + 0.19 * box.width, box.y + 0.19 * box.width, 0.3)
        if any(crop(green, place).any() for place in (*edges, frame)):
            shown.add(str(cell))
    assert shown == {"A1", "C2", "I3"}


def test_a_dig_sheet_names_its_kit_number_and_roll_sheet():
    text = text_of(DigPrint(ORDINARY, "Twin Moons"))
    for words in ("Twin Moons", "K7QF", roll_sheet_name(ROLL_SHEET), *(element.label for element in Element)):
        assert words in text
    assert "4321" in text_of(DigPrint(replace(ORDINARY, number=4321), ""))


def test_tracks_show_their_values():
    text = text_of(DigPrint(ORDINARY, ""))
    for values in ("2 5 10 16 23 33 45", "4 8 12 16 20 24 28", "2 5 9 14 21 30", "2× 5× 7× 10× 13×"):
        assert values in text


@pytest.mark.parametrize(
    "name", ["Żółć Łukasz", "Příliš Řehoř", "Αλέξανδρος", "Дмитрий Їжак", "<b>x</b> (=1+1\\"]
)
def test_names_and_titles_are_real_text(name):
    assert text_of(DigPrint(ORDINARY, name, name)).count(name) == 2


@pytest.mark.parametrize("name", ["Al", "Wolfeschlegelsteinhausenbergerdorff", "Ågjy " * 400])
def test_a_name_changes_nothing_outside_its_box(name):
    changed = darkest(picture_of(DigPrint(ORDINARY, "", name))) != darkest(picture_of(DigPrint(ORDINARY, "")))
    assert crop(changed, geometry_of(ORDINARY).fields["name"].grown(-0.5)).sum() == changed.sum() > 0


def test_the_roll_sheet_says_which_pieces_to_take():
    text = text_of(RollPage(ROLL_SHEET, ORDINARY.kit))
    labels = text.replace("Turn or flip", "").replace("or pass", "").replace("Roll both dice", "").split()
    assert [labels.count(word) for word in ("or", "both", "all")] == [1, 2, 2]
    for words in ("BLUE DIE", "WHITE DIE", "K7QF", roll_sheet_name(ROLL_SHEET)):
        assert words in text


def test_the_roll_sheet_draws_every_square_of_the_blue_die():
    picture = picture_of(RollPage(ROLL_SHEET, 1, ink=Ink.LOW))
    middles = (np.abs(picture.astype(int) - (237, 243, 251)) <= 1).all(axis=2)
    _, _, stats, _ = cv2.connectedComponentsWithStats(middles.astype(np.uint8))
    assert (stats[1:, cv2.CC_STAT_AREA] > 500).sum() == 4 + 4 + 4 + 5 + 5 + 5 + 4


def test_the_aid_gives_every_track_and_this_sheets_shop():
    text = text_of(AidPrint(EXTREME.sheet))
    assert "Titanium, Diamond, Getterite, Crescentite," in text
    for element in Element:
        assert element.label in text
    for line in EXTREME.sheet.scoring.values():
        assert " · ".join(map(str, line.points)) in text


def test_icons_in_the_mine_have_their_colour():
    picture, boxes = picture_of(DigPrint(ORDINARY, "")), geometry_of(ORDINARY).fields
    for cell, ground in ORDINARY.sheet.mine.cells.items():
        if isinstance(ground, Element) and ground is not Element.PLATINUM:
            assert (np.ptp(crop(picture, boxes[f"cell.{cell}"]), axis=2) > 60).mean() > 0.1, ground


def test_the_sheet_and_the_aid_show_house_rules():
    sheet, aid = text_of(DigPrint(HOUSE_RULES, "")), text_of(AidPrint(HOUSE_RULES.sheet))
    sheet, aid = (" ".join(text.replace("\N{MINUS SIGN}", "-").split()) for text in (sheet, aid))
    for words in ("3 8 15 24 35 48 63 80", "-1 -3 -6 -99", "2× 3× × your number of Gold", "4+", "3 ×"):
        assert words in sheet
    for words in ("Play 6 rounds", "-1 · -3 · -6 · -99", "sets of the three metals", "unused one: 3."):
        assert words in aid
    assert [text.count("can cost points") for text in (sheet, aid)] == [1, 2]
    assert "full rows" not in sheet + aid and "kinds of gem" not in sheet + aid


def test_a_puzzle_shows_its_medals_and_its_dice():
    assert "BRONZE 143 SILVER 187 GOLD 231" in " ".join(text_of(DigPrint(PUZZLE, "")).split())
    picture, boxes = picture_of(DigPrint(replace(PUZZLE, ink=Ink.LOW), "")), geometry_of(PUZZLE).panels
    for number, roll in enumerate(PUZZLE.rolls, 1):
        for die, pips in zip(("blue", "white"), roll, strict=True):
            face = darkest(crop(picture, boxes[f"roll.{number}.{die}"].grown(-0.6))) < 128
            assert cv2.connectedComponents(face.astype(np.uint8))[0] - 1 == pips


@pytest.fixture(scope="module")
def example():
    return example_on(ORDINARY.sheet)


@pytest.mark.parametrize(
    ("code", "standard"),
    [
        ("en", "Diamond|Uranium|[Bb]oulders?"),
        ("de", "Diamant|Uran|Felsen"),
        ("fr", "Diamant|Uranium|[Rr]ochers?"),
        ("es", "Diamante|Uranio|[Rr]ocas?"),
    ],
)
def test_a_layouts_names_are_on_every_page_in_every_language(code, standard, example):
    names = Names((("diamond", "Fish", "Fish"), ("uranium", "Sub", "Subs"), ("boulder", "Reef", "Reefs")))
    page, edition = (
        replace(ORDINARY, sheet=replace(ORDINARY.sheet, names=names)),
        Edition(language_named(code, None)),
    )
    texts = [
        text_of(RollPrint(RollPage(ROLL_SHEET, 1), edition=edition, names=names)),
        text_of(DigPrint(page, "", edition=edition)),
        text_of(AidPrint(page.sheet, edition=edition)),
        " ".join(
            text_of(rules_page(page, example, index + 1, edition=edition)) for index in range(len(PAGES))
        ),
    ]
    assert "Sub" in texts[0] and all(name in text for text in texts[1:] for name in ("Fish", "Sub", "Reefs"))
    assert re.findall(rf"\b(?:{standard})\b", " ".join(texts)) == []


@pytest.mark.parametrize("ink", [Ink.COLOUR, Ink.GREY, Ink.TONER])
def test_no_icon_looks_like_a_mark_on_a_dark_print(ink):
    picture = 255 * (render_page(DigPrint(replace(ORDINARY, ink=ink), ""), 7) / 255) ** 1.5
    seen = next(read_file(cv2.imencode(".jpg", picture[..., ::-1].astype(np.uint8))[1].tobytes()))
    assert [name for name, guess in seen.reading.guesses.items() if guess.get("", 0) < 0.7] == []
