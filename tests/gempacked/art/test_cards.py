"""The box's PDF and pictures, read back from their pixels."""

import json
from collections import Counter

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image

import sheetkit
from sheetkit.gempacked import prints as dealing
from sheetkit.gempacked.formats import face_of
from sheetkit.gempacked.rules.box import Box, deal_cards

PX_PER_MM = 3.2
POINT_MM = 25.4 / 72
TAGS = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h10))


def printed(tmp_path, layout="gempacked", **options):
    kit = sheetkit.print_kit(layout, tmp_path / "box.pdf", seed="test", **options)
    return kit, sheetkit.inspect(kit.path)


def grey(kit, page, px_per_mm=PX_PER_MM):
    with pypdfium2.PdfDocument(kit.path) as pdf:
        return pdf[page.page - 1].render(scale=px_per_mm * POINT_MM, grayscale=True).to_numpy().copy()


def cut(pixels, piece):
    x, y, width, height = (round(mm * PX_PER_MM) for mm in piece["box"])
    return pixels[y : y + height, x : x + width]


def read(card):
    """The face that a cut card shows."""
    _, ids, _ = TAGS.detectMarkers(cv2.resize(255 - card, None, fx=2, fy=2))
    (face,) = {face_of(int(id_)) for id_ in ids.ravel()}
    return face


def test_the_whole_box_is_in_one_small_file_that_a_seed_repeats(tmp_path):
    kit, pages = printed(tmp_path)
    assert [page.kind for page in pages] == ["cards"] * 28 + ["tokens"] * 2 + ["other"]
    sides = Counter((piece["id"], piece["side"]) for page in pages for piece in page.pieces)
    assert sides == Counter((id_, side) for id_ in range(1, 211) for side in ("front", "back"))
    assert {len(piece["recipe"]) > 0 for piece in pages[26].pieces} == {True}
    content = kit.path.read_bytes()
    assert len(content) < 1_000_000
    assert sheetkit.print_kit("gempacked", kit.path, seed="test").path.read_bytes() == content


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("duplex", "per_page"), [("long", None), ("short", None), ("short", 9)])
def test_every_back_lies_behind_its_front(tmp_path, paper, duplex, per_page):
    kit, pages = printed(tmp_path, players=2, paper=paper, duplex=duplex, per_page=per_page)
    axis = 0 if duplex == "long" else 1
    for fronts, backs in zip(pages[:-1:2], pages[1::2], strict=True):
        for front, back in zip(fronts.pieces, backs.pieces, strict=True):
            assert (front["id"], front["side"], back["side"]) == (back["id"], "front", "back")
            box = list(front["box"])
            box[axis] = fronts.size_mm[axis] - box[axis] - box[axis + 2]
            assert back["box"] == pytest.approx(box, abs=0.02)
    # The last leaf of cards is part filled, and each of its backs is of one card alone.
    fronts, backs = [page for page in pages if page.kind == "cards"][-2:]
    above, below = grey(kit, fronts), grey(kit, backs)
    through = np.flip(below, 1 - axis)
    for piece in fronts.pieces:
        front, back = read(cut(above, piece)), read(np.flip(cut(through, piece), 1 - axis).copy())
        assert (front.card, front.copy, front.side) == (piece["card"], piece["copy"], "front")
        assert (back.card, back.copy, back.side) == (front.card, front.copy, "back")


@pytest.mark.parametrize("options", [{}, {"bleed": 3, "paper": "letter"}, {"duplex": "fold"}])
def test_every_cut_has_crop_marks_within_the_margin(tmp_path, options):
    kit, pages = printed(tmp_path, players=3, only="cards", **options)
    page, px = pages[-1], 6
    ink = grey(kit, page, px) < 200
    margin = round(6.2 * px)
    assert ink.sum() == ink[margin:-margin, margin:-margin].sum()
    boxes = np.array([piece["box"] for piece in page.pieces])
    low, high = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    clear = options.get("bleed", 2) + 1.2
    for axis, lines in ((0, ink), (1, ink.T)):
        for level in (low[:, 1 - axis].min() - clear, high[:, 1 - axis].max() + clear):
            for at in {*low[:, axis], *high[:, axis]}:
                assert lines[round(level * px), round(at * px) - 2 : round(at * px) + 2].any()


def test_the_offset_moves_only_the_backs(tmp_path):
    _, plain = printed(tmp_path, only="tokens")
    _, moved = printed(tmp_path, only="tokens", back_offset="1.5,-0.5")
    assert moved[0].pieces == plain[0].pieces
    assert np.subtract(moved[1].pieces[0]["box"], plain[1].pieces[0]["box"]) == pytest.approx(
        [1.5, -0.5, 0, 0]
    )
    assert printed(tmp_path, only="tokens", sides="backs")[1][0].pieces == plain[1].pieces


def test_the_calibration_bar_is_100_mm(tmp_path):
    kit = sheetkit.print_kit("gempacked", tmp_path / "c.pdf", only="calibration")
    assert kit.pages == 2
    ink = grey(kit, sheetkit.PageInfo(1, "other", (210, 297)), 5) < 128
    assert ink.sum(axis=1).max() / 5 == pytest.approx(100, abs=0.41)


def test_nine_on_letter_warns_of_the_margin(tmp_path):
    for paper, warnings in (("a4", 0), ("letter", 1)):
        kit, pages = printed(tmp_path, players=2, only="cards", sides="fronts", per_page=9, paper=paper)
        assert (len(pages[0].pieces), len(kit.warnings)) == (9, warnings)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 6}, "2 to 5 players"),
        ({"per_page": 12}, "holds 9 of these"),
        ({"bleed": float("nan")}, "--bleed"),
        ({"back_offset": "left"}, "right and down"),
        ({"duplex": "fold", "sides": "backs"}, "both sides on one page"),
        ({"format": "png"}, "must name a folder"),
        ({"cards": "novva"}, 'Did you mean "nova"'),
        ({"cards": " "}, "names no card"),
        ({"cards": "red_dwarf", "players": 2}, "has no Red Dwarf"),
        ({"cards": "nova", "only": "tokens"}, "--only"),
        ({"matching": True}, "only for Dig Sheets"),
    ],
)
def test_a_wrong_option_is_named(tmp_path, options, words):
    with pytest.raises(sheetkit.SheetkitError, match=words):
        printed(tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_a_card_too_large_for_the_paper_says_by_how_much(tmp_path):
    (layout := tmp_path / "big.yaml").write_text("game: gempacked\ncard_size: 200 x 280 mm\n")
    with pytest.raises(sheetkit.SheetkitError, match=r"200 x 280 mm is too large for A4, by 2\.7 mm"):
        printed(tmp_path, layout)


@pytest.fixture
def few(monkeypatch):
    box = deal_cards(sheetkit.load_layout("gempacked").source, "test")
    small = Box((*box.cards[:2], box.cards[-1]), box.tokens[:1], box.look)
    monkeypatch.setattr(dealing, "deal_cards", lambda design, seed: small)
    return "gempacked"


def test_print_on_demand_gets_a_front_and_a_back_for_each_card(tmp_path, few):
    sheetkit.print_kit(few, tmp_path, format="png")
    for folder, cards in (
        ("fronts", ["red_square"] * 2 + ["rocket_11"]),
        ("backs", [None, None, "rocket_11"]),
    ):
        pictures = [Image.open(path).convert("L") for path in sorted((tmp_path / folder).iterdir())]
        assert {picture.size for picture in pictures} == {(825, 1125)}
        assert [read(np.array(picture.reduce(3))).card for picture in pictures] == cards


def test_tabletop_simulator_finds_each_card_in_its_slot(tmp_path, few):
    sheetkit.print_kit(few, tmp_path, format="tts", only="cards")
    deck, rocket = json.loads((tmp_path / "gempacked.json").read_text())["ObjectStates"]
    assert (deck["DeckIDs"], rocket["CardID"]) == ([100, 101], 102)
    assert deck["CustomDeck"]["1"]["FaceURL"] == (tmp_path / "cards-1-fronts.png").as_uri()
    sheet = np.array(Image.open(tmp_path / "cards-1-fronts.png").convert("L"))
    assert max(sheet.shape) <= 4096
    slots = [slot for row in np.vsplit(sheet, 7) for slot in np.hsplit(row, 10)]
    assert [read(slots[slot]).card for slot in (1, 2, 69)] == ["red_square", "rocket_11", None]


@pytest.mark.parametrize("cards", ["red_square,nova", ["Red Squares", "nova"]])
def test_chosen_cards_are_printed_alone(tmp_path, cards):
    kit, pages = printed(tmp_path, cards=cards)
    fronts = Counter(piece["card"] for page in pages for piece in page.pieces if piece["side"] == "front")
    assert (fronts, {page.kind for page in pages}) == ({"red_square": 12, "nova": 2}, {"cards"})
    assert (kit.cards, kit.tokens) == (14, 0)
