"""Scoring from a phone, with real photos and the real reader."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

from sheetkit.galactic.formats import fields
from sheetkit.galactic.rules.mines import Element
from testkit.synthetic.photo import cover
from tests.galactic.reader.small_photos import GAME, PAGE, PX_PER_MM, desk_with, finished_sheet, photo_of, rng
from tests.web.browser.steps import choose

pytestmark = pytest.mark.usefixtures("fresh_table")

TOTAL = GAME.score().total
MARKS = GAME.markings().marks
MINE = PAGE.sheet.mine
UNDER_THE_DIE = max(
    MINE.diggable - MARKS.keys(),
    key=lambda cell: min(abs(cell.row - dug.row) + abs(cell.column - dug.column) for dug in MARKS),
)
A_DIAMOND = next(
    cell for cell, mark in MARKS.items() if MINE.element_at(cell) is Element.DIAMOND and mark != "X"
)


@cache
def with_a_die_on_it() -> bytes:
    sheet = finished_sheet()
    cover(sheet, PX_PER_MM, "die", desk_with().geometry.fields[fields.cell(UNDER_THE_DIE)].centre, rng())
    return photo_of(sheet)


def test_a_photo_is_scored_a_doubt_settled_and_a_cell_corrected(visit):
    page = visit(guest=True)
    page.get_by_label("Player's name").fill("<b>Ada</b>")
    choose(page, "Take a photo", with_a_die_on_it())
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Ada</b>")

    doubt = page.get_by_role("region", name="Doubt 1")
    expect(doubt).to_contain_text(f"Cell {UNDER_THE_DIE} is covered")
    expect(doubt.get_by_role("img", name="The place in the photo")).to_be_visible()
    doubt.get_by_role("button", name="Not dug").tap()
    expect(doubt).to_be_hidden()
    result, total = page.locator(".result"), page.locator(".total b")
    expect(result).to_contain_text("Legal")
    expect(total).to_have_text(str(TOTAL))
    expect(page.get_by_role("row", name=re.compile("^Gold"))).to_contain_text(
        GAME.score().lines["gold"].arithmetic
    )

    slider = page.get_by_role("slider", name="Round of the replay")
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuetext", re.compile("^Round 9"))

    cell = page.get_by_role("button", name=f"Cell {A_DIAMOND}, Diamond")
    cell.tap()
    page.get_by_role("dialog").get_by_role("button", name="Not dug").tap()
    expect(total).not_to_have_text(str(TOTAL))
    expect(page.get_by_text("The score is now").first).to_be_attached()
    expect(result).not_to_contain_text("Legal")
    expect(result).to_contain_text("Corrected by hand")

    # The same by keyboard, whose focus outlasts the new drawing.
    expect(cell).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Undo the correction").press("Enter")
    expect(total).to_have_text(str(TOTAL))
    page.keyboard.press("ArrowDown" if A_DIAMOND.row < 5 else "ArrowUp")
    expect(page.locator(".mine :focus")).to_have_attribute(
        "data-key", re.compile(f"^cell.{str(A_DIAMOND)[0]}")
    )
    expect(cell).not_to_be_focused()


def test_answers_come_likeliest_first_with_the_guess_marked_and_fit_a_finger(visit, server):
    page = visit(guest=True, viewport={"width": 320, "height": 640})
    choose(page, "Take a photo", with_a_die_on_it())
    doubt = page.get_by_role("region", name="Doubt 1")
    expect(doubt).to_be_visible()
    (judged,) = server.client.get("/api/tables/current/results.json").json()["results"][0]["doubts"]
    answers = doubt.locator('[data-key*="="]').all()
    assert [each.get_attribute("data-key").partition("=")[2] for each in answers] == [
        judged["read"],
        *judged["alternatives"],
    ]
    assert ["Best guess" in each.inner_text() for each in answers] == [True] + [False] * (len(answers) - 1)
    boxes = [each.bounding_box() for each in doubt.get_by_role("button").all()]
    assert min(box[side] for box in boxes for side in ("width", "height")) >= 44


def test_a_stack_gets_through_a_busy_server_and_a_failed_photo_says_what_to_do(visit):
    visit.allow(422, 503, "net::ERR_FAILED")
    page = visit(guest=True)
    busy = {"status": 503, "headers": {"Retry-After": "0.1"}, "json": {"error": "Busy.", "kind": "busy"}}
    troubles = [lambda route: route.fulfill(**busy), lambda route: route.abort()]
    page.route("**/photos?*", lambda route: troubles.pop()(route), times=2)
    choose(page, "Choose photos", with_a_die_on_it(), b"no picture")
    outbox = page.get_by_role("region", name="Photos being sent")
    expect(outbox).to_contain_text("1 of 2 photos read")
    expect(outbox).to_contain_text("Give a JPEG")
    expect(page.locator(".player")).to_have_count(1)
    assert not troubles
