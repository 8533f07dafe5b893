"""Composited photos of one player's cards."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import sheetkit
from sheetkit.drawing.paper import Ink
from sheetkit.galactic.art.document import DigPrint, render_page
from sheetkit.galactic.reader.markers import locate
from sheetkit.gempacked.art.exports import Finish, render_pieces
from sheetkit.gempacked.formats import Side
from sheetkit.gempacked.rules.box import Deck, Piece
from sheetkit.gempacked.rules.components import Card
from sheetkit.results.saved_games import load_saved_game
from testkit.card_table import Lie, stage_cards
from testkit.synthetic.camera import Exposure, Pose, expose, plain_table, soft_light

PX_PER_MM = 6
LOOK = sheetkit.load_layout("gempacked").source.look
RED, OTHER_RED = ((Piece(Card.RED_DIAMOND, Deck.GOLD, copy), Side.FRONT) for copy in (1, 2))
NOVA = Piece(Card.NOVA, Deck.GOLD, 1), Side.BACK
FACE_DOWN = RED[0], Side.BACK
CASCADE = [Lie(0, 0), Lie(5, 22, 4), Lie(30, 40, 200)]


def pictures(sides, ink=Ink.COLOUR, look=LOOK):
    return [np.array(picture) for picture in render_pieces(sides, look, Finish(ink), PX_PER_MM)]


def scanned(tmp_path, cards, lies, mirrored=False, table=None, **options):
    random = np.random.default_rng(1)
    pose = Pose((1400, 1050), rotation_degrees=100, tilt_degrees=20)
    table = plain_table(random) if table is None else table
    scene = stage_cards(list(zip(cards, lies, strict=True)), PX_PER_MM, table, pose)
    scene = scene[:, ::-1].copy() if mirrored else scene
    (photo := tmp_path / "cards.jpg").write_bytes(expose(scene, soft_light(random), Exposure(), random))
    (result,) = sheetkit.scan(photo, **options).results
    return result


@pytest.mark.parametrize(("ink", "mirrored"), [(Ink.COLOUR, True), (Ink.LOW, False), (Ink.GREY, False)])
def test_two_copies_count_twice_and_four_markers_once(tmp_path, ink, mirrored):
    result = scanned(tmp_path, pictures([RED, OTHER_RED, NOVA], ink), CASCADE, mirrored)
    assert result.record.rounds[0].cards == ("red_diamond", "red_diamond", "nova")
    assert (result.status, result.total) == ("scored", 16)


def test_a_card_that_was_printed_twice_counts_twice(tmp_path):
    result = scanned(tmp_path, pictures([RED, RED]), [Lie(0, 0), Lie(72, 3, 180)])
    assert (result.status, result.total) == ("scored", 10)
    assert [note.kind for note in result.notes] == ["reprinted_card"]


def test_cards_of_another_shape_need_no_layout(tmp_path):
    cards = pictures([RED, OTHER_RED, NOVA], look=replace(LOOK, card_size_mm=(70, 120)))
    result = scanned(tmp_path, cards, CASCADE)
    assert (result.status, result.total) == ("scored", 16)


def test_a_face_down_card_is_one_doubt(tmp_path):
    result = scanned(tmp_path, pictures([RED, NOVA, FACE_DOWN]), CASCADE)
    assert (result.total, [doubt.read for doubt in result.doubts]) == (11, ["face_down"])


def test_a_card_that_shows_no_marker_is_a_doubt(tmp_path):
    lies = [Lie(0, 0), Lie(0, -45, 90), Lie(0, 45, 90)]
    result = scanned(tmp_path, pictures([OTHER_RED, RED, NOVA]), lies)
    assert (result.total, {doubt.read for doubt in result.doubts}) == (11, {"unread"})


def test_the_bare_back_of_a_one_sided_print_is_a_doubt(tmp_path):
    red, nova = pictures([RED, NOVA])
    result = scanned(tmp_path, [np.full_like(red, 250), red, nova], [Lie(-30, -20, 8), Lie(0, 0), Lie(70, 0)])
    assert (result.total, [doubt.read for doubt in result.doubts]) == (11, ["unmarked"])


def test_the_kept_record_scores_the_same(tmp_path):
    scanned(tmp_path, pictures([RED, NOVA]), CASCADE[:2], output=tmp_path / "kept")
    assert sheetkit.score(tmp_path / "kept" / "cards.yaml").results[0].total == 11
    assert Image.open(tmp_path / "kept" / "cards.overlay.jpg").width == 1400
    assert "data:image/jpeg" in (tmp_path / "kept" / "report.html").read_text("utf-8")


@pytest.mark.parametrize("ink", [Ink.COLOUR, Ink.LOW])
def test_cards_are_never_taken_for_a_sheet(ink):
    sides = [(Piece(card, Deck.GOLD, 1), Side.FRONT) for card in list(Card)[:8]]
    assert locate(np.hstack(pictures(sides, ink))[..., 1].copy()) == []


@pytest.mark.parametrize("ink", [Ink.COLOUR, Ink.LOW])
def test_a_bare_back_in_a_fan_is_a_doubt(tmp_path, ink):
    cards = pictures([RED, OTHER_RED, RED, NOVA], ink)
    cards[2][:] = 250
    fan = [
        Lie(89 * np.sin(turn), -89 * np.cos(turn), np.degrees(turn)) for turn in np.radians([0, 12, 24, 36])
    ]
    result = scanned(tmp_path, cards, fan)
    assert (result.total, [doubt.read for doubt in result.doubts]) == (16, ["unmarked"])


@pytest.mark.parametrize("bare", [Lie(0, 25, 3), Lie(0, 100, 10)], ids=["on a card", "alone"])
def test_a_bare_back_on_a_white_table_is_a_doubt(tmp_path, bare):
    red, nova = pictures([RED, NOVA])
    white = np.full((1050, 1400, 3), 245, np.uint8)
    result = scanned(
        tmp_path, [red, nova, np.full_like(red, 250)], [Lie(0, 0), Lie(70, 0), bare], table=white
    )
    assert (result.total, [doubt.read for doubt in result.doubts]) == (11, ["unmarked"])


def test_cards_beside_a_dig_sheet_are_a_result_of_their_own(tmp_path, page):
    sheet = np.array(render_page(DigPrint(page, "Mine"), PX_PER_MM))
    laid = zip([sheet, *pictures([RED, NOVA])], [Lie(0, 0), Lie(160, -50, 5), Lie(160, 50, -8)], strict=True)
    random = np.random.default_rng(1)
    scene = stage_cards(list(laid), PX_PER_MM, plain_table(random), Pose((2200, 2200), tilt_degrees=8))
    (photo := tmp_path / "both.jpg").write_bytes(expose(scene, soft_light(random), Exposure(), random))
    results = sheetkit.scan(photo).results
    assert [(each.game, each.total, each.doubts) for each in results] == [
        ("galactic", 0, ()),
        ("gempacked", 11, ()),
    ]


@pytest.fixture
def own_box(tmp_path):
    """It extends a file in another folder, and names a picture."""
    (folder := tmp_path / "designs" / "mine").mkdir(parents=True)
    Image.new("RGB", (40, 40), "red").save(folder / "logo.png")
    (folder.parent / "base.yaml").write_text("game: gempacked\npoints: {nova: 9}")
    (folder / "box.yaml").write_text("game: gempacked\nextends: ../base.yaml\nart: {logo: logo.png}")
    return folder / "box.yaml"


def own_pictures(box, sides):
    return pictures(sides, look=sheetkit.load_layout(box).source.look)


def test_a_card_with_its_own_points_is_not_scored_without_its_layout(tmp_path, own_box):
    kept = tmp_path / "kept"
    result = scanned(tmp_path, own_pictures(own_box, [RED, NOVA]), CASCADE[:2], output=kept)
    ((field, message),) = [(doubt.field, doubt.message) for doubt in result.doubts]
    assert (result.status, result.total, field, "--layout" in message) == ("review", 5, "points.nova", True)
    assert sheetkit.score(kept).results[0].status == "review"
    (result,) = sheetkit.score(kept, layout=own_box).results
    assert (result.status, result.total) == ("scored", 14)
    (record := kept / "cards.yaml").write_text(record.read_text().replace("name: null", "name: Ada"))
    assert sheetkit.standings(kept, layout=own_box).standings[0].points == 14


def test_a_folder_keeps_the_layout_and_standard_cards_keep_their_points(tmp_path, own_box):
    kept = tmp_path / "kept"
    assert scanned(tmp_path, pictures([NOVA]), CASCADE[:1], output=kept).total == 6
    cards = own_pictures(own_box, [RED, NOVA])
    assert scanned(tmp_path, cards, CASCADE[:2], output=kept, layout=own_box).total == 14
    shutil.rmtree(tmp_path / "designs")
    assert scanned(tmp_path, cards[1:], CASCADE[:1], output=kept).total == 9
    assert sorted(result.total for result in sheetkit.score(kept).results) == [6, 9, 14]
    (layout,) = load_saved_game(kept).settings.layouts
    assert layout.art["logo"].image.size == (40, 40)
    files = {
        path.relative_to(kept).as_posix(): path.read_bytes() for path in kept.rglob("*") if path.is_file()
    }
    assert load_saved_game(files).settings.layouts[0].source == layout.source


def test_one_card_from_two_boxes_is_refused(tmp_path, own_box):
    result = scanned(tmp_path, pictures([NOVA]) + own_pictures(own_box, [NOVA]), CASCADE[:2])
    assert "two boxes" in result.error
