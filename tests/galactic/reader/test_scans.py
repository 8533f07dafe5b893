"""One finished sheet, as scanners, faxes and scanning apps give it back."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageEnhance, ImageOps

import sheetkit
from sheetkit.galactic.art.document import DigPrint, render_page
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import Obstacle, RollPage
from sheetkit.results.reader import read_file
from testkit.office import Scanner, Streak, back_of, scanned, scanned_side, stack_of
from testkit.synthetic.camera import jpeg
from testkit.synthetic.scribe import WritingTool
from tests.drawing.pixels import pdf_of
from tests.galactic.reader.small_photos import (
    GAME,
    PAGE,
    PX_PER_MM,
    assert_read_exactly,
    assert_scored,
    decoded,
    desk_with,
    finished_sheet,
    photo_of,
    rng,
    scan,
)
from tests.players import kinds

GEOMETRY = geometry_of(PAGE)
BLACK_PEN = WritingTool((20, 20, 30), 0.5, 0.95, 0.02)
WHITE = (255, 255, 255)
UNDUG = GEOMETRY.fields[f"cell.{min(PAGE.sheet.mine.diggable - GAME.markings().marks.keys())}"].centre


def scan_of(sheet=None, **how):
    sheet = finished_sheet() if sheet is None else sheet
    return scanned(sheet, PX_PER_MM, Scanner(**{"dpi": 150, **how}), rng())


def written(**habit):
    desk = desk_with(**habit)
    desk.play(GAME)
    return desk.finished()


@pytest.mark.parametrize(
    "streaks",
    [
        pytest.param([Streak(UNDUG), Streak(UNDUG, upright=True, opacity=1)], id="an undug cell"),
        pytest.param(
            [
                Streak(GEOMETRY.fields[name].centre, skew_degrees=1.5)
                for name in ("uranium_used.2", "getterite.6")
            ],
            id="skewed, through boxes",
        ),
        pytest.param(
            [
                Streak(GEOMETRY.fields["track.gold.8"].centre, True, width_mm=3, opacity=0.5),
                Streak(GEOMETRY.fields["getterite.1"].centre, False, 2.5, WHITE, 0.6),
            ],
            id="wide",
        ),
        pytest.param(
            [Streak(GEOMETRY.markers[id_].centre, False, 0.6, WHITE, 1) for id_ in (0, 1, 4)],
            id="every marker and the code",
        ),
    ],
)
def test_a_streak_changes_nothing(tmp_path, streaks):
    assert_read_exactly(scan(tmp_path, scan_of(streaks=tuple(streaks), skew_degrees=0.4)))


def test_a_dot_under_an_opaque_streak_is_not_ruled_out():
    (seen,) = read_file(scan_of(streaks=(Streak(UNDUG, width_mm=1.5, opacity=1),)))
    name = next(name for name, box in GEOMETRY.fields.items() if box.centre == UNDUG)
    assert seen.reading.obstacles[name] is Obstacle.STREAK
    assert 0.5 < seen.reading.guesses[name][""] < 0.95


@pytest.mark.parametrize(
    "how",
    [
        {"dpi": 100},
        {"dpi": 200, "tones": "dithered", "suffix": ".tif", "paper": 240, "streaks": (Streak(UNDUG),)},
        {"dpi": 200, "tones": "screened", "suffix": ".pdf", "quarter_turns": 1},
    ],
    ids=["100 dpi", "dithered", "screened"],
)
def test_a_coarse_scan_reads_the_same(tmp_path, how):
    assert_scored(scan(tmp_path, scan_of(skew_degrees=0.7, **how)))


@pytest.mark.parametrize(("dpi", "skew_degrees"), [(120, 0), (150, 0), (150, 0.2)])
def test_a_blank_sheet_with_uneven_grid_lines_scores_nothing(tmp_path, dpi, skew_degrees):
    page = pypdfium2.PdfDocument(pdf_of(DigPrint(PAGE, "")))[0]
    # With no smoothing, each line is a whole number of pixels wide.
    coarse = page.render(scale=dpi / 72, no_smoothpath=True).to_pil().rotate(skew_degrees, fillcolor="white")
    result = scan(tmp_path, jpeg(np.asarray(coarse.convert("RGB")), 85))
    assert (result.status, result.total, result.record.markings.marks) == ("scored", 0, {})
    assert "blank" in kinds(result)


def test_black_and_white_reads_the_same_where_the_pen_holds(tmp_path):
    black_and_white = scan_of(
        written(pen=BLACK_PEN, circles="filled"), tones="black and white", suffix=".pdf"
    )
    assert_scored(scan(tmp_path, black_and_white))
    assert set(next(read_file(black_and_white)).reading.obstacles.values()) == {Obstacle.BLACK_AND_WHITE}


def test_a_fax_with_half_as_many_rows_reads_the_same(tmp_path):
    grey = Image.fromarray(written(pen=BLACK_PEN)).convert("L").resize((2385, 810), Image.Resampling.BOX)
    fax = io.BytesIO()
    grey.point(lambda level: 255 * (level > 165), "1").save(fax, "TIFF", compression="group3", dpi=(204, 98))
    assert_scored(scan(tmp_path, fax.getvalue()))


@pytest.mark.parametrize(
    ("pen", "threshold"),
    [
        (BLACK_PEN, 215),
        (WritingTool((130, 130, 130), 0.4, 0.7, 0.5), 150),
        (WritingTool(WHITE, 0.4, 0, 0), 150),
    ],
    ids=["pictures turn black", "pencil crumbles", "pencil vanishes"],
)
def test_black_and_white_that_loses_the_marks_asks_for_grey(tmp_path, pen, threshold):
    result = scan(
        tmp_path, scan_of(written(pen=pen), tones="black and white", suffix=".png", threshold=threshold)
    )
    assert "in grey or colour" in result.error


@pytest.mark.parametrize(
    "how", [{"crop_mm": 0}, {"crop_mm": 2, "quarter_turns": 3, "streaks": (Streak(UNDUG, skew_degrees=1),)}]
)
def test_a_scan_cropped_into_the_artwork_reads_the_same(tmp_path, how):
    assert_read_exactly(scan(tmp_path, scan_of(**how)))


def test_a_scan_may_be_cropped_at_two_sides_only(tmp_path):
    cut_px = round((GEOMETRY.frame.y + 2) * PX_PER_MM)
    assert_read_exactly(scan(tmp_path, jpeg(finished_sheet()[cut_px:-cut_px], 90)))


def test_a_roll_sheet_may_be_cropped_and_mirrored():
    page = RollPage(PAGE.sheet.roll_sheet, kit=7)
    cropped = Image.open(io.BytesIO(scan_of(render_page(page, PX_PER_MM), crop_mm=2)))
    assert list(read_file(jpeg(np.asarray(ImageOps.mirror(cropped)), 90))) == [page]


def test_a_vivid_filter_changes_nothing(tmp_path):
    vivid = ImageEnhance.Contrast(
        ImageEnhance.Color(Image.fromarray(decoded(photo_of()))).enhance(3)
    ).enhance(1.5)
    assert_read_exactly(scan(tmp_path, jpeg(np.asarray(vivid), 90)))


def side(sheet, scanner):
    return scanned_side(sheet, PX_PER_MM, scanner, rng())


@pytest.mark.parametrize("scanner", [Scanner(100, suffix=".pdf"), Scanner(200, "dithered", ".tif")])
def test_empty_backs_are_skipped_with_a_note(tmp_path, scanner):
    back = back_of(finished_sheet(), show_through=0.25, specks=40, random=rng())
    dirty = replace(scanner, streaks=(Streak(UNDUG, width_mm=0.6),))
    (tmp_path / "stack").write_bytes(stack_of([side(back, dirty), side(finished_sheet(), scanner)], scanner))
    board = sheetkit.scan(tmp_path / "stack", jobs=1)
    assert [(result.page, result.total) for result in board.results] == [(2, GAME.score().total)]
    assert [(note.kind, note.message[-16:]) for note in board.notes] == [("skipped", "s empty: page 1.")]


@pytest.mark.parametrize("sides", [1, 3])
def test_nothing_but_empty_sides_is_unreadable(tmp_path, sides):
    scanner = Scanner(100, suffix=".tif")
    back = side(back_of(finished_sheet(), show_through=0.25, specks=5, random=rng()), scanner)
    assert "it is empty" in scan(tmp_path, stack_of([back] * sides, scanner), jobs=1).error


def test_a_page_with_a_few_lines_of_text_is_not_empty(tmp_path):
    letter = np.full_like(finished_sheet(), 255)
    for line in range(4):
        cv2.putText(letter, "Scores of the chess club, by hand", (400, 400 + 70 * line), 0, 1.6, (30,) * 3, 3)
    assert "did not print" in scan(tmp_path, scan_of(letter, dpi=100)).error
