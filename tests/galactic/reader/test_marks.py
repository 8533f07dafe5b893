"""The ways in which people mark a sheet."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import Phase, given, settings

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.formats import fields
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.vision.pixels import size_of
from testkit.synthetic.camera import jpeg
from testkit.synthetic.scribe import InkLayer, Scribe, WritingTool
from tests.galactic.reader.small_photos import (
    GAME,
    PAGE,
    PX_PER_MM,
    assert_read_exactly,
    assert_scored,
    desk_with,
    photo_of,
    rng,
    scan,
)
from tests.players import ROLLS, rules, seat
from tests.strategies import dig_pages

# The search for a game among dots is the referee's business, and is tested there.
QUICK = {"effort": 0.05}
PIECES = [(step.cells, step.mark) for step in GAME.steps]
UNDUG = min(
    cell
    for cell in PAGE.sheet.mine.diggable - GAME.markings().marks.keys()
    if PAGE.sheet.mine.element_at(cell) is Element.DIAMOND
)


def scanned(tmp_path, desk, **options):
    return scan(tmp_path, photo_of(desk.finished()), **(QUICK | options))


@pytest.mark.parametrize(
    ("pen", "digs", "circles"),
    [
        ("pencil", ("dots",), "outlined"),
        ("gel", ("lines",), "filled"),
        ("felt", ("numbers",), "ticked"),
        ("pencil", ("numbers", "dots", "lines"), "crossed"),
        ("ballpoint", ("numbered_dots", "numbered_lines"), "outlined"),
        (WritingTool((225, 50, 140), 0.5, 0.9, 0.02), ("strokes", "rings"), "outlined"),
        ("crayon", ("shaded",), "filled"),
        ("crayon", ("ticked",), "ticked"),
        ("felt", ("outlined",), "outlined"),
    ],
)
def test_any_pen_and_habit_reads_the_same(tmp_path, pen, digs, circles):
    desk = desk_with(pen=pen, digs=digs, circles=circles)
    desk.play(GAME)
    assert_scored(scanned(tmp_path, desk))


def test_circles_traced_too_faintly_to_see_are_no_miscount(tmp_path):
    desk = desk_with(pen=WritingTool((200, 30, 40), 0.17, 0.75, 0.1), sloppiness=0.03)
    desk.play(GAME)
    result = scan(tmp_path, photo_of(desk.finished(), size=(1600, 1200)), **QUICK)
    assert result.findings == () or result.status == "review"
    assert result.total == GAME.score().total or result.status == "review"


def test_marks_may_stray_over_the_border(tmp_path):
    desk = desk_with(sloppiness=0.13, size=0.8)
    desk.play(GAME)
    assert_scored(scanned(tmp_path, desk))


def test_doodles_in_the_margin_change_nothing(tmp_path):
    desk = desk_with(pen="gel")
    desk.play(GAME)
    for box in (Rect(1, 40, 13, 13), Rect(283, 120, 13, 13), Rect(60, 0, 80, 6)):
        desk.scribe.text(box, "X8O")
    assert_read_exactly(scanned(tmp_path, desk))


def test_dry_erase_reads_through_smears_and_ghosts(tmp_path):
    desk = desk_with(pen="dry_erase", size=0.75)
    last = Player().play(PAGE.sheet, ROLLS, Random(99))
    ghost = InkLayer(replace(desk.scribe.ink.pen, opacity=0.08), size_of(desk.paper), PX_PER_MM, rng())
    earlier = Scribe(desk.geometry, ghost, desk.scribe.hand, desk.scribe.habit, rng())
    earlier.fill([(step.cells, step.mark) for step in last.steps], last.markings())
    ghost.lay_on(desk.paper)
    desk.play(GAME)
    desk.scribe.ink.smear(desk.geometry.fields[fields.cell(GAME.steps[0].cells[0])].centre)
    assert_scored(scanned(tmp_path, desk))


@pytest.mark.parametrize(
    ("habit", "used"),
    [({"crosses_uranium": where}, 1) for where in ("box", "circle", "both")] + [({"circles": "crossed"}, 0)],
)
def test_a_uranium_is_used_once_however_it_is_crossed_off(tmp_path, habit, used):
    page, game = next(seat(n) for n in range(1, 40) if seat(n)[1].counts[Element.URANIUM] >= 2)
    desk = desk_with(page, **habit)
    desk.scribe.fill(
        [(step.cells, step.mark) for step in game.steps], replace(game.markings(), uranium_used=used)
    )
    markings = scanned(tmp_path, desk).record.markings
    assert (markings.uranium_used, markings.tracks[Element.URANIUM]) == (used, game.counts[Element.URANIUM])


@pytest.mark.parametrize("drawn_as", [Mark.EXPLOSION, Mark.DUG])
def test_a_habit_that_hides_the_explosions_is_one_doubt(tmp_path, drawn_as):
    page, game = next(seat(n) for n in range(1, 40) if seat(n)[1].counts[Element.EXPLODIUM] >= 2)
    desk = desk_with(page, digs=("dots",))
    desk.scribe.fill([(step.cells, drawn_as) for step in game.steps], game.markings())
    result = scanned(tmp_path, desk)
    assert [doubt.field for doubt in result.doubts] == ["marks"]
    assert (result.status, result.verdict, result.findings) == ("review", "unproven", ())


def corrected(how, markings, **habit):
    desk = desk_with(**habit)
    desk.scribe.fill(PIECES, markings)
    if how == "scribbled":
        desk.scribe.piece([UNDUG], Mark.ROUND_4)
        desk.scribe.scribble_out(fields.cell(UNDUG))
    else:
        desk.scribe.half_erase(fields.cell(UNDUG), "4")
    return desk


@pytest.mark.parametrize("how", ["scribbled", "erased"])
def test_the_rules_settle_a_correction(tmp_path, how):
    result = scanned(tmp_path, corrected(how, GAME.markings(), pen="gel"))
    assert_read_exactly(result)
    assert [str(UNDUG) in note.message for note in result.notes if note.kind == "settled"] == [True]


def test_a_scribbled_number_that_nothing_settles_is_a_doubt(tmp_path):
    desk = desk_with(keeps_log=False)
    desk.play(GAME)
    desk.scribe.scribble_out("getterite.2")
    result = scanned(tmp_path, desk)
    assert [doubt.field for doubt in result.doubts] == ["getterite.2"]
    assert result.findings == ()


def test_a_clear_illegal_dig_stays_a_finding(tmp_path):
    # A mark on a surrounded one may only tick off its bonus.
    dug = GAME.markings().marks.keys()
    boulder = next(cell for cell in PAGE.sheet.mine.boulders if 0 < len(dug & set(cell.beside())) < 3)
    desk = desk_with()
    desk.play(GAME)
    desk.scribe.piece([boulder], Mark.ROUND_9)
    result = scanned(tmp_path, desk)
    assert (result.status, result.verdict, rules(result)) == ("scored", "illegal", ["boulder_dug"])


def test_a_clear_miscount_stays_a_finding(tmp_path):
    desk = desk_with()
    desk.play(GAME)
    desk.scribe.circle(fields.track(Element.TITANIUM, GAME.counts[Element.TITANIUM] + 1))
    result = scanned(tmp_path, desk)
    assert (result.verdict, result.total, rules(result)) == ("legal", GAME.score().total, ["track_mismatch"])
    assert not any("Titanium" in note.message for note in result.notes)


def test_a_sheet_whose_icons_were_redrawn_still_reads(tmp_path):
    desk = desk_with(pen="pencil")
    for name, box in desk.geometry.fields.items():
        if name.startswith("cell."):
            left, top, side, _ = (round(mm * PX_PER_MM) for mm in box.grown(-0.6))
            y, x = np.mgrid[:side, :side] / side - 0.5
            petals = 0.3 + 0.08 * np.cos((3 + sum(name.encode()) % 5) * np.arctan2(y, x))
            art = np.where((np.hypot(x, y) < petals)[..., None], np.roll((192, 215, 245), left), 255)
            desk.paper[top : top + side, left : left + side] = art
    desk.play(GAME)
    assert_scored(scanned(tmp_path, desk))


# Shrinking a failure would take minutes of photos.
@pytest.mark.sweep
@settings(max_examples=8, phases=[Phase.generate])
@given(dig_pages())
def test_any_sheet_survives_print_and_scan(tmp_path_factory, page):
    game = Player(tries=1).play(page.sheet, roll_dice(Random(0)), Random(0))
    desk = desk_with(page, pen="gel", sloppiness=0.04)
    desk.play(game)
    result = scan(tmp_path_factory.mktemp("any"), jpeg(desk.finished(), 90), **QUICK)
    assert result.record.page == page
    assert result.record.markings.marks.keys() == game.markings().marks.keys()
    assert result.score.points == game.score().points


def test_a_whole_piece_scribbled_out_is_no_habit_of_shading(tmp_path):
    desk = desk_with(pen="gel")
    desk.play(GAME)
    for cell in sorted(PAGE.sheet.mine.diggable - GAME.markings().marks.keys())[:5]:
        desk.scribe.piece([cell], Mark.ROUND_4)
        desk.scribe.scribble_out(fields.cell(cell))
    result = scanned(tmp_path, desk)
    assert (result.total, result.findings) == (GAME.score().total, ())


def test_a_line_around_each_piece_may_run_on_the_grid(tmp_path):
    desk = desk_with(pen="felt", digs=("outlined",), inset_mm=0, letters=False)
    desk.play(GAME)
    result = scanned(tmp_path, desk)
    assert (result.total, result.findings) == (GAME.score().total, ())
