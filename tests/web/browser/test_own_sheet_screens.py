"""From the picture of a blank sheet to a score, with real photos and the real reader."""

import io
import json
import zipfile
from dataclasses import replace
from functools import cache

import pytest
from PIL import Image
from playwright.sync_api import expect

import sheetkit
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import haul_of
from testkit.foreign_sheets import filled_in, foreign_sheet, photo_of
from tests.web.browser import own_sheets
from tests.web.browser.own_sheets import give_blank, go_on
from tests.web.browser.steps import button, choose, expect_total, overflowing, press

pytestmark = pytest.mark.usefixtures("fresh_table")


@cache
def played():
    page, record = filled_in(foreign_sheet("upright"), seed=1)
    return photo_of(page), record


def text_of(page) -> str:
    return page.evaluate("JSON.parse(localStorage['sheetkit.draft']).text")


def corners_in(page):
    return json.loads(text_of(page).partition("corners: ")[2].partition("\n")[0])


def open_layout(page, text: str) -> None:
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files({"name": "hill.yaml", "mimeType": "text/plain", "buffer": text.encode()})
    page.get_by_role("link", name="Change how it is read").click()


def test_a_blank_picture_becomes_a_layout_that_scores_the_guests_photos(visit, tmp_path):
    foreign, (photo, record) = foreign_sheet("upright"), played()
    page = visit("design", laptop=True)
    page.get_by_role("link", name="Set up a sheet").click()
    give_blank(page, foreign.pdf)
    go_on(page, "grid")
    own_sheets.lay_grid(page, foreign)
    go_on(page, "mine")
    assert own_sheets.paint_mine(page, foreign) < len(foreign.sheet.mine.cells) / 3
    page.reload()
    expect(page.locator(".bar")).to_contain_text("Every cell is painted")
    go_on(page, "bonuses")
    own_sheets.give_bonuses(page, foreign)
    go_on(page, "boxes")
    for row in ("gold_purchase", "uranium_used", "name"):
        own_sheets.mark_row(page, foreign, row)
    go_on(page, "shapes")
    own_sheets.draw_roll_sheet(page, foreign)
    go_on(page, "test")
    choose(page, "Take a test photo", photo)
    expect(page.locator(".trial")).to_contain_text("for the player")
    expect(page.locator(".mine .mark.read")).to_have_count(len(record.markings.marks))

    with page.expect_download() as download:
        press(page, "Download, with its picture")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    saved = sheetkit.load_layout(tmp_path / "my-sheet.yaml").source.blank.page.sheet
    assert (saved.mine, saved.roll_sheet) == (foreign.sheet.mine, foreign.sheet.roll_sheet)
    press(page, "Play on it at the table")
    expect(page.get_by_text("Played on My Sheet")).to_be_visible()

    guest = visit(guest=True)
    expect(guest.get_by_text("This table plays on My Sheet")).to_be_visible()
    choose(guest, "Take a photo", photo)
    markings, questions = record.markings, guest.locator(".doubt")
    answers = {f"getterite.{box}": number for box, number in enumerate(markings.getterite, 1)}
    answers["pearl_choice"] = markings.pearl_choice
    assert markings.getterite and haul_of(foreign.sheet, markings)[Element.SPACE_PEARL]
    expect(questions).to_have_count(len(answers))
    for word in ("guess", "photo", "Something else"):
        expect(questions.filter(has_text=word)).to_have_count(0)
    for left, (field, value) in enumerate(answers.items(), 1):
        guest.locator(f'.doubt [data-key="{field}={value}"]').tap()
        expect(questions).to_have_count(len(answers) - left)
    expect_total(guest, score_of(haul_of(foreign.sheet, markings)).total)
    expect(guest.locator(".result")).to_contain_text("Legal")

    guest.locator(f'[data-key="cell.{min(markings.marks)}"]').tap()
    guest.get_by_role("dialog").get_by_role("button", name="Not dug").tap()
    expect(guest.locator(".result")).not_to_contain_text("Legal")


def test_a_phone_is_told_what_is_wrong_and_sets_corners_by_finger_and_keyboard(visit):
    foreign, page = foreign_sheet("upright"), visit("design/own")
    give_blank(page, b"words", "notes.png")
    expect(page.get_by_role("alert")).to_contain_text("notes.png is damaged, or is no PDF, PNG or JPEG")
    Image.new("RGB", (900, 1200), "white").save(white := io.BytesIO(), "PNG")
    give_blank(page, white.getvalue(), "white.png")
    expect(page.get_by_role("alert")).to_contain_text("too little")
    expect(page.get_by_text("Next: grid")).to_have_attribute("aria-disabled", "true")
    give_blank(page, foreign.pdf)
    go_on(page, "grid")

    own_sheets.drag_corner(page, "Top left", (95, 90))
    expect(page.get_by_role("alert")).to_contain_text("These corners make no grid")
    press(page, "Undo")
    expect(page.get_by_role("alert")).to_be_hidden()
    x, y = corners_in(page)[1]
    for key in ("ArrowLeft", "Shift+ArrowDown"):
        button(page, "Top right corner").press(key)
    assert corners_in(page)[1] == [x - 0.1, y + 1]

    # The picture slides to the right under the finger, so the corner moves a little to the left.
    glass, touch = page.locator(".magnifier svg").nth(1), page.context.new_cdp_session(page)
    glass.scroll_into_view_if_needed()
    box = glass.bounding_box()
    for kind, right in (("touchStart", 10), ("touchMove", 30), ("touchMove", 50), ("touchEnd", None)):
        points = [{"x": box["x"] + right, "y": box["y"] + 20}] if right else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert corners_in(page)[1] == [pytest.approx(x - 0.1 - 7 * 40 / box["width"], abs=0.02), y + 1]
    for step in ("mine", "bonuses", "boxes", "shapes", "test"):
        go_on(page, step)
        if step == "boxes":
            press(page, "Place it without tapping")
            expect(page.get_by_text("A box lies on the mine")).to_be_hidden()
            for _ in range(20):
                page.keyboard.press("Shift+ArrowUp")
            expect(page.get_by_text("A box lies on the mine")).to_be_visible()
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    expect(page.get_by_role("alert")).to_contain_text("64 cells left to paint")
    expect(button(page, "Play on it at the table")).to_be_disabled()
    assert not overflowing(page)


def test_an_opened_layout_asks_for_its_picture_and_keeps_all_else(visit, tmp_path):
    foreign, page = foreign_sheet("upright"), visit("design", laptop=True)
    open_layout(page, "# Mine.\n" + foreign.layout("hill.pdf"))
    expect(page.get_by_role("alert")).to_contain_text("The picture hill.pdf is not here")
    give_blank(page, foreign.pdf, "hill.pdf")
    go_on(page, "grid")
    go_on(page, "mine")
    page.get_by_role("radio", name="Way in").check()
    page.locator(f'[data-cell="{(closed := min(foreign.sheet.mine.open))}"]').click()
    expect(page.get_by_role("checkbox", name="Top")).not_to_be_checked()

    before = sheetkit.load_layout(foreign.write(tmp_path, "hill")).source.blank.page
    (tmp_path / "hill.yaml").write_text(text_of(page))
    after = sheetkit.load_layout(tmp_path / "hill.yaml").source.blank.page
    assert after.sheet == replace(
        before.sheet, mine=replace(before.sheet.mine, open=before.sheet.mine.open - {closed})
    )
    assert after.places == before.places and text_of(page).startswith("# Mine.\n")

    page.goto("/#/table")
    press(page, "Own sheet")
    page.get_by_role("button", name="Lantern Hill").click()
    expect(page.get_by_text("Played on Lantern Hill")).to_be_visible()
    press(page, "New table", "Start")
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(page, "Own sheet")
    expect(page.get_by_role("dialog")).to_contain_text("This table plays on Lantern Hill")
