"""Photos of sheets that sheetkit did not print, read by their blanks."""

import re
import shutil
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

import sheetkit
from sheetkit.drawing.pdfium import render_pdf
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.formats.pages import HIDDEN, Obstacle, Places
from sheetkit.galactic.judge.ranking import is_shown_again
from sheetkit.galactic.rules.mines import Rock
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import haul_of
from sheetkit.results.reader import read_file
from testkit import foreign_sheets
from testkit.foreign_sheets import CHOICES, FIVE_STYLES, PX_PER_MM, foreign_sheet, photo_of
from testkit.synthetic.camera import Pose, jpeg, plain_table, stage
from testkit.synthetic.photo import cover
from testkit.synthetic.scribe import Habit
from tests.galactic.reader import small_photos
from tests.galactic.reader.small_photos import decoded, rng, scan


@cache
def played(style="upright", swaps=0, seed=0):
    return foreign_sheets.filled_in(foreign_sheet(style, swaps), seed)


@cache
def photo(*sheet):
    return photo_of(played(*sheet)[0])


@pytest.fixture
def layout(tmp_path):
    def write(style="upright", swaps=0, groups=None):
        (folder := tmp_path / "layouts").mkdir(exist_ok=True)
        return foreign_sheet(style, swaps).write(folder, f"{style}-{swaps}", groups)

    return write


def assert_scored(result, record):
    assert (result.error, result.doubts, result.findings, result.verdict) == (None, (), (), "legal")
    assert result.score.points == score_of(haul_of(record.page.sheet, record.markings)).points
    assert result.record.markings.marks.keys() == record.markings.marks.keys()


@pytest.mark.parametrize("style", FIVE_STYLES)
def test_a_game_is_scored(tmp_path, layout, style):
    assert_scored(scan(tmp_path, photo(style), layout=layout(style)), played(style)[1])


def in_grey(page):
    return cv2.cvtColor(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


@pytest.mark.parametrize(
    "take",
    [
        lambda page: photo_of(page, rotation_degrees=200, tilt_degrees=35, curl_mm=8, fold_mm=3),
        lambda page: jpeg(decoded(photo_of(page))[:, ::-1], 90),
        lambda page: photo_of(in_grey(page)),
        lambda page: jpeg(cv2.resize(page, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA), 90),
    ],
    ids=["tilted and curled", "mirrored", "printed in grey", "scanned"],
)
def test_any_view_gives_the_same_score(tmp_path, layout, take):
    page, record = played("tinted")
    assert_scored(scan(tmp_path, take(page), layout=layout("tinted")), record)


def test_shading_in_the_smallest_cells_is_digging(tmp_path, layout):
    page, record = foreign_sheets.filled_in(
        foreign_sheet("tiny"), habit=Habit(digs=("shaded",), letters=False)
    )
    result = scan(tmp_path, photo_of(page, size=(4032, 3024)), layout=layout("tiny"))
    assert result.record.markings.marks.keys() == record.markings.marks.keys()
    assert result.findings == ()


@pytest.mark.parametrize("degrees", [1.5, 90])
def test_the_blank_may_be_a_skewed_or_sideways_scan(tmp_path, degrees):
    foreign = foreign_sheet("upright")
    picture = Image.fromarray((render_pdf(foreign.pdf, 6) * (0.93, 0.9, 0.84)).astype(np.uint8))
    turned = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    turned.save(tmp_path / "scan.jpg")
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]

    def moved(points_mm):
        return 50 + 100 * (6 * np.array(points_mm) - np.divide(picture.size, 2)) @ turn.T / turned.size

    text = foreign.layout("scan.jpg", ()).replace(
        str(foreign.corners), str(moved(np.multiply(foreign.corners, foreign.style.size_mm) / 100).tolist())
    )
    for name in (name for name in foreign.boxes if name.startswith(CHOICES)):
        corners = moved(foreign.boxes[name].corners)
        text += f"    {name}: {[*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist()]}\n"
    (tmp_path / "scan.yaml").write_text(text, encoding="utf-8")
    assert_scored(scan(tmp_path, photo(), layout=tmp_path / "scan.yaml"), played()[1])


@pytest.mark.parametrize("style", ["icons", "busy"])
def test_the_blank_itself_has_no_marks(layout, style):
    path = layout(style)
    (result,) = sheetkit.scan(path.with_suffix(".pdf"), layout=path).results
    assert (result.total, result.doubts, result.record.markings.marks) == (0, (), {})


def test_what_has_no_field_is_asked(tmp_path, layout):
    result = scan(tmp_path, photo(), layout=layout(groups=()))
    assert (result.status, result.findings) == ("review", ())
    assert all(doubt.field.startswith(CHOICES) for doubt in result.doubts)
    assert result.record.markings.marks == played()[1].markings.marks


@pytest.mark.parametrize("style", FIVE_STYLES)
def test_the_same_art_with_two_cells_swapped_is_refused(tmp_path, layout, style):
    result = scan(tmp_path, photo(style), layout=layout(style, swaps=1))
    mines = [foreign_sheet(style, swaps).sheet.mine.cells for swaps in (0, 1)]
    assert (result.status, "another mine" in result.error) == ("unreadable", True)
    named = set(re.findall(r"\b[A-J]\d+\b", result.error))
    assert named <= {str(cell) for cell in mines[0] if mines[0][cell] != mines[1][cell]}


def test_one_figure_more_than_the_blank_has_is_no_mark(tmp_path):
    foreign = foreign_sheet("icons")
    mine = foreign.sheet.mine
    cell = next(cell for cell in played("icons")[1].markings.marks if mine.element_at(cell))
    poorer = replace(foreign.sheet, mine=replace(mine, cells={**mine.cells, cell: Rock.EMPTY}))
    result = scan(
        tmp_path, photo("icons"), layout=foreign_sheets.drawn(foreign.style, poorer).write(tmp_path)
    )
    assert f"differs in {cell}." in result.error


def test_a_sheet_without_its_layout_is_refused_with_both_ways_out(tmp_path, layout):
    for given, cause in ((None, "did not print"), (layout("grey"), "another sheet than grey-0.pdf")):
        error = scan(tmp_path, photo(), layout=given).error
        assert (cause in error, '"blank"' in error, "tally" in error) == (True, True, True)


def test_a_scan_in_pure_black_and_white_is_refused_as_that(tmp_path, layout):
    scanned = jpeg(np.where(in_grey(played()[0]) > 170, 255, 0).astype(np.uint8), 90)
    assert "pure black and white" in scan(tmp_path, scanned, layout=layout()).error


def test_each_photo_finds_its_own_layout_and_our_prints_need_none(tmp_path, layout):
    layouts = [layout("upright", 1), layout("grey"), layout()]
    for sheet in (("upright",), ("upright", 1), ("grey",)):
        assert_scored(scan(tmp_path, photo(*sheet), layout=layouts), played(*sheet)[1])
    small_photos.assert_read_exactly(scan(tmp_path, small_photos.photo_of(), layout=layouts))


def test_two_sheets_in_one_photo_give_two_results(layout):
    scene, games = plain_table(rng()), [played(), played("upright", 0, 1)]
    for (page, _), shift in zip(games, (-0.95, 0.95), strict=True):
        scene = stage(page, (210, 297), scene, Pose((3000, 2000), fill=0.92, shift=(shift, 0)))
    seen = read_file(jpeg(scene, 90), layouts=[sheetkit.load_layout(layout()).source])
    dug = [
        {name for name, guess in each.reading.guesses.items() if "cell" in name and guess[""] < 0.5}
        for each in seen
    ]
    assert sorted(map(sorted, dug)) == sorted(sorted(map(fields.cell, it.markings.marks)) for _, it in games)


@pytest.mark.parametrize("thing", ["thumb", "die", "glare"])
@pytest.mark.parametrize("style", ["tinted", "icons"])
def test_a_hidden_cell_is_a_doubt_and_no_other_mine(layout, style, thing):
    page = played(style)[0].copy()
    cover(page, PX_PER_MM, thing, foreign_sheet(style).boxes["cell.E5"].centre, rng())
    (seen,) = read_file(photo_of(page), layouts=[sheetkit.load_layout(layout(style)).source])
    assert seen.reading.guesses["cell.E5"].get(HIDDEN, 0) > 0.5
    assert len(seen.reading.obstacles) <= 9


def test_what_lies_outside_the_photo_is_not_guessed(layout):
    cut = jpeg(played()[0][: 190 * PX_PER_MM : 2, ::2], 90)
    (seen,) = read_file(cut, layouts=[sheetkit.load_layout(layout(groups=CHOICES)).source])
    assert seen.reading.obstacles["getterite.1"] is Obstacle.OUTSIDE


def test_a_folder_keeps_its_layouts_and_can_be_moved(tmp_path, layout):
    night, games = tmp_path / "night", [(), ("grey",), ("upright", 0, 1)]
    for number, game in enumerate(games):
        (tmp_path / f"{number}.jpg").write_bytes(photo(*game))
    sheetkit.scan(tmp_path / "0.jpg", layout=layout(), output=night)
    sheetkit.scan(tmp_path / "1.jpg", layout=layout("grey"), output=night)
    shutil.rmtree(tmp_path / "layouts")
    night = night.rename(tmp_path / "moved")
    assert sheetkit.scan(tmp_path / "2.jpg", output=night).error is None
    board = sheetkit.score(night, output=night)
    for result, game in zip(board.results, games, strict=True):
        assert_scored(result, played(*game)[1])
        assert (result.number, result.rank is None, [note.kind for note in result.notes]) == (None, False, [])
    assert (night / "report.html").read_text("utf-8").count("data:image/jpeg") >= len(games)
    assert sheetkit.coach(night / "0.yaml", effort=0.05, jobs=1).total == board.results[0].total


def test_a_second_photo_of_one_game_counts_once(tmp_path, layout):
    (tmp_path / "a.jpg").write_bytes(photo())
    (tmp_path / "b.jpg").write_bytes(photo_of(played()[0], seed=1, rotation_degrees=80))
    results = sheetkit.scan([tmp_path / "a.jpg", tmp_path / "b.jpg"], layout=layout(), jobs=1).results
    assert [result.rank for result in results] == [1, None]


def test_two_players_who_dig_much_the_same_are_two():
    record = played()[1].with_places(Places((1, 1), (), {}))
    marks = dict(list(record.markings.marks.items())[:-5])
    assert not is_shown_again(replace(record, markings=replace(record.markings, marks=marks)), record)


def test_without_a_roll_sheet_nobody_is_accused_and_the_coach_says_why(tmp_path, layout):
    text = (path := layout()).read_text("utf-8")
    path.write_text(text[: text.index("roll_sheet:")] + text[text.index("blank:") :], encoding="utf-8")
    result, record = scan(tmp_path, photo(), layout=path), played()[1]
    assert (result.status, result.verdict, result.findings) == ("scored", "unproven", ())
    assert result.total == score_of(haul_of(record.page.sheet, record.markings)).total
    assert [note.kind for note in result.notes] == ["no_roll_sheet"]
    with pytest.raises(sheetkit.SheetkitError, match="roll_sheet"):
        sheetkit.coach(tmp_path / "photo.jpg", layout=path)
    assert_scored(scan(tmp_path, photo(), layout=path, roll_sheet=to_text(record.page)), record)
