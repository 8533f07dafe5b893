"""What happens to a sheet between the printer and the camera."""

import io
from dataclasses import replace

import cv2
import numpy as np
import PIL.Image
import pytest
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.reader import network
from sheetkit.galactic.rules.mines import PEARL_CHOICES, Element
from sheetkit.results.reader import read_file
from testkit import mishaps
from testkit.answering import by_correcting, by_tapping
from testkit.synthetic.camera import jpeg, plain_table, stage
from testkit.synthetic.stains import lay_paper
from tests.galactic.reader.small_photos import (
    GAME,
    PAGE,
    POSE,
    PX_PER_MM,
    assert_scored,
    decoded,
    desk_with,
    finished_sheet,
    photo_of,
    rng,
    scan,
)
from tests.players import first_seat, seat

HIDE_NOTHING = [kind for kind in mishaps.ON_THE_PAPER if kind not in ("thumb", "under a leaf")]


@pytest.mark.parametrize("kind", HIDE_NOTHING)
def test_a_mishap_changes_nothing(tmp_path, kind):
    desk = desk_with()
    mishaps.ON_THE_PAPER[kind](desk, PAGE, desk.play(GAME), rng())
    assert_scored(scan(tmp_path, photo_of(desk.finished())))


@pytest.mark.parametrize("circles", ["outlined", "filled", "solid"])
def test_a_circle_that_is_scribbled_out_does_not_count(tmp_path, circles):
    page, game = seat(first_seat(lambda game: game.pearl_choice and game.counts[Element.TITANIUM] < 7))
    desk = desk_with(page, circles=circles)
    desk.play(game)
    other = next(each for each in PEARL_CHOICES if game.counts[each] != game.counts[game.pearl_choice])
    for name in (
        fields.track(Element.TITANIUM, game.counts[Element.TITANIUM] + 1),
        fields.pearl_choice(other),
    ):
        desk.scribe.circle(name)
        desk.scribe.scribble_out(name)
    result = scan(tmp_path, photo_of(desk.finished()))
    assert (result.findings, result.score.points) == ((), game.score().points)
    assert result.record.markings.tracks == game.markings().tracks


@pytest.mark.parametrize("lean", [{"slant": 0.45}, *({"turn": turn} for turn in (0.6, 1.57, -1.57, 3.14))])
def test_writing_may_lean_or_lie_on_its_side(tmp_path, lean):
    desk = desk_with(**lean)
    desk.play(GAME)
    assert_scored(scan(tmp_path, photo_of(desk.finished())))


def test_what_lies_under_a_leaf_is_covered_and_one_question(tmp_path):
    sheet = finished_sheet()
    lay_paper(sheet, PX_PER_MM, Rect(-20, 191, 150, 60), 0, rng())
    result = scan(tmp_path, photo_of(sheet))
    assert ["are covered" in doubt.message for doubt in result.doubts] == [True]
    assert result.findings == ()


@pytest.mark.parametrize("keeps_log", [True, False])
def test_a_hand_whose_ones_look_like_twos_is_asked_and_ends_at_the_true_score(tmp_path, keeps_log):
    page, game = seat(first_seat(lambda game: {1, 2} <= set(game.getterite)))
    desk = desk_with(page, keeps_log=keeps_log)
    hand = desk.scribe.hand
    desk.scribe.hand = lambda label, random: hand("2" if label == "1" else label, random)
    truth = SheetRecord(page, desk.play(game))
    result = scan(tmp_path, photo := photo_of(desk.finished()))
    assert (result.status, result.findings) == ("review", ())
    assert all(doubt.field != "roll_sheet" for doubt in result.doubts)
    for end in (by_tapping(next(read_file(photo)).reading, truth), by_correcting(result, truth)):
        assert (end.status, end.findings, end.total) == ("scored", (), game.score().total)


def test_true_answers_clear_pen_tip_dots_that_were_taken_for_digs(tmp_path):
    desk = desk_with(pen="felt", dot_mm=1)
    truth = SheetRecord(PAGE, desk.play(GAME))
    desk.scribe.habit = replace(desk.scribe.habit, digs=("dots",))
    for cell in sorted(PAGE.sheet.mine.diggable - truth.markings.marks.keys())[::3]:
        desk.scribe.piece([cell], GAME.steps[0].mark)
    result = scan(tmp_path, photo := photo_of(desk.finished()))
    for end in (by_tapping(next(read_file(photo)).reading, truth), by_correcting(result, truth)):
        assert (end.status, end.findings, end.total) == ("scored", (), GAME.score().total)


def test_a_copiers_compact_pdf_reads_the_same(tmp_path):
    """What is dark is a sharp stencil, and all the rest a coarse picture under it."""
    sheet = finished_sheet()
    is_dark = cv2.cvtColor(sheet, cv2.COLOR_RGB2GRAY) < 150
    under = np.where(is_dark[..., None], cv2.medianBlur(sheet, 9), sheet)
    coarse = decoded(jpeg(cv2.resize(under, (1169, 827), interpolation=cv2.INTER_AREA), 40))
    stencil = np.dstack([sheet // 64 * 64, is_dark * np.uint8(255)])
    canvas = Canvas(file := io.BytesIO(), (297 * mm, 210 * mm))
    for layer in (coarse, stencil):
        canvas.drawImage(ImageReader(PIL.Image.fromarray(layer)), 0, 0, 297 * mm, 210 * mm, mask="auto")
    canvas.save()
    assert_scored(scan(tmp_path, file.getvalue(), "copier.pdf"))


def on_a_pile(*shifts):
    table, under = plain_table(rng()), desk_with(seat(2)[0]).finished()
    for shift in shifts:
        table = stage(under, (297, 210), table, replace(POSE, fill=0.66, shift=shift, rotation_degrees=7))
    return photo_of(table=table, fill=0.66, shift=(0, -0.3))


@pytest.mark.parametrize(
    "shifts", [[(0, -0.9)], [(0.5, 0.3)], [(-0.4, -0.9), (0.6, 0.9)], [(-0.35, -0.3), (0.1, 0.2)]]
)
def test_only_the_top_sheet_of_a_pile_is_read(tmp_path, shifts):
    assert_scored(scan(tmp_path, on_a_pile(*shifts)))


@pytest.mark.parametrize(("sideways", "upright", "turn"), [(1, 5, 0), (8, 48, 0), (48, 0, np.pi / 2)])
def test_a_few_characters_that_look_turned_do_not_turn_the_sheet(sideways, upright, turn):
    turns = np.array([np.pi / 2] * sideways + [0] * upright) - np.arange(4)[:, None] * np.pi / 2
    sides = np.stack([np.cos(turns), np.sin(turns)], axis=-1)
    assert network.turn_of(sides, np.ones(sideways + upright)) == pytest.approx(turn, abs=0.05)
