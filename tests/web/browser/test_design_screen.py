import re
import time
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

import sheetkit

FILE = """\
# Für Zoë
game: galactic
name: 007
seed: 1:30
mine: |
  ?? ?? ?? ?? ??   # the surface
  ?? gold ?? ?? ??
  ?? ?? ?? ?? ??
  ?? ?? ?? ?? ??
  ?? ?? ?? ?? ??   # the bottom
capacity: {uranium: 6}  # more flights
"""


def cell(page: Page, name: str) -> Locator:
    return page.locator(f"[data-cell={name}]")


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def centre(page: Page, name: str) -> dict[str, float]:
    box = cell(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def swipe(page: Page, start: str, end: str) -> None:
    """One finger, so quick that it skips cells, and would fling a page."""
    cell(page, start).scroll_into_view_if_needed()
    screen, now = page.context.new_cdp_session(page), time.time()
    first, last = centre(page, start), centre(page, end)
    middle = {axis: (first[axis] + last[axis]) / 2 for axis in first}
    touches = (("Start", [first]), ("Move", [middle]), ("Move", [last]), ("End", []))
    for frame, (kind, points) in enumerate(touches):
        touch = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now + frame / 60}
        screen.send("Input.dispatchTouchEvent", touch)


def opened(page: Page, data: bytes) -> Page:
    page.locator("main [type=file]").set_input_files({"name": "zoe.yaml", "mimeType": "", "buffer": data})
    expect(page.get_by_role("heading", name="007")).to_be_visible()
    return page


def saved(page: Page, name: str) -> Path:
    with page.expect_download() as download:
        button(page, name).click()
    return Path(download.value.path())


def test_a_mine_is_painted_with_a_finger_then_saved_and_printed(visit, tmp_path):
    page = opened(visit("design"), FILE.replace("\n", "\r\n").encode("utf-16"))
    sheet, yaml = page.get_by_alt_text("A sheet of 007"), page.get_by_label("YAML")
    first_sheet = sheet.get_attribute("src")

    page.get_by_label("Diamond", exact=True).tap()
    swipe(page, "A4", "D4")
    expect(yaml).to_have_value(
        painted := FILE.replace(
            "??\n  ?? ?? ?? ?? ??\n  ?? ?? ?? ?? ??   ", "??\n  Di Di Di Di ??\n  ?? ?? ?? ?? ??   "
        )
    )
    expect(sheet).not_to_have_attribute("src", first_sheet)
    button(page, "Undo").tap()
    expect(yaml).to_have_value(FILE)
    button(page, "Redo").tap()

    page.get_by_label("Boulder", exact=True).tap()
    for name in ("D1", "E1", "D2", "E2"):
        cell(page, name).tap()
    expect(cell(page, "E1")).to_have_attribute("aria-label", "E1 Boulder, has a warning")
    expect(page.get_by_role("region", name="Check")).to_contain_text("boulder at E1 cannot be surrounded")
    painted = painted.replace(
        "?? ??   # the surface\n  ?? gold ?? ?? ??", "## ##   # the surface\n  ?? gold ?? ## ##"
    )

    # The one that was dealt stays.
    painted += "boulders: 1\n"

    page.reload()
    expect(cell(page, "B4")).to_have_attribute("aria-label", "B4 Diamond")
    (file := tmp_path / "zoe.yaml").write_bytes(saved(page, "Save").read_bytes())
    assert file.read_text("utf-8") == painted

    page.get_by_role("main").get_by_role("link", name="Print").tap()
    page.get_by_label("A4").tap()
    kit = sheetkit.print_kit(file, tmp_path / "kit.pdf", paper="a4")
    assert saved(page, "Download the PDF").read_bytes() == kit.path.read_bytes()


def test_mouse_keyboard_and_yaml_change_the_same_text(visit):
    page = opened(visit("design", laptop=True), FILE.encode("cp1252"))
    yaml = page.get_by_label("YAML")
    page.get_by_label("Outside", exact=True).click()
    page.mouse.move(**centre(page, "E1"))
    page.mouse.down()
    page.mouse.move(**centre(page, "E2"))
    page.mouse.up()
    for key in ("ArrowDown", "Space", "Shift+ArrowLeft", "Control+z", "Control+Shift+z"):
        page.keyboard.press(key)
    expect(cell(page, "D3")).to_be_focused()
    for name in ("Rows: one fewer", "Rows: one fewer", "Columns: one more", "Rows: one more"):
        button(page, name).click()
    mine = """\
  ?? ?? ?? ?? -- ??   # the surface
  ?? gold ?? ?? -- ??
  ?? ?? ?? -- -- ??
  ?? ?? ?? ?? ?? ??
  # the bottom
"""
    expect(yaml).to_have_value(
        text := FILE[: FILE.index("  ??")] + mine + FILE[FILE.index("capacity") :] + "boulders: 1\n"
    )

    yaml.fill(text.replace("gold", "Gd"))
    expect(page.get_by_role("region", name="Check")).to_contain_text('Did you mean "Au"')
    expect(cell(page, "B2")).to_have_attribute("aria-label", 'B2 "Gd", not an element, has an error')
    button(page, "Line 7").click()
    assert (
        yaml.evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)")
        == "  ?? Gd ?? ?? -- ??"
    )
    page.get_by_label("Lithium", exact=True).click()
    cell(page, "B2").click()
    expect(yaml).to_have_value(text := text.replace("gold", "Li"))
    button(page, "Dealt boulders: one fewer").click()
    expect(yaml).to_have_value(text := text.replace("boulders: 1", "boulders: 0"))

    place = text.index("?? ?? ?? -- --") + 3
    yaml.evaluate("(area, place) => (area.focus(), area.setSelectionRange(place, place))", place)
    page.keyboard.insert_text("?? ?? ")
    for key, caret in (("Control+z", place), ("Control+Shift+z", place + 6)):
        page.keyboard.press(key)
        assert yaml.evaluate("area => area.selectionStart") == caret


def test_two_tabs_lose_nothing_of_each_other(visit):
    first = visit("design", laptop=True)
    # The starter has its name only once it is checked.
    expect(first.get_by_role("heading", name="My Mine")).to_be_visible()
    opened(first, FILE.encode())
    second = first.context.new_page()
    # As a phone's tab that sleeps.
    second.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    second.goto("/#/design")
    expect(second.get_by_alt_text("A sheet of 007")).to_be_visible()
    cell(first, "A1").click()
    cell(second, "E5").click()
    expect(second.get_by_text("your change was put aside")).to_be_visible()
    expect(cell(second, "A1")).to_have_attribute("aria-label", "A1 Gold, open")
    expect(cell(second, "E5")).to_have_attribute("aria-label", "E5 Dealt, open")

    button(second, "Open").click()
    second.get_by_role("dialog").get_by_role("button", name="007").click()
    expect(first.get_by_text("Another tab has changed this design")).to_be_visible()
    expect(cell(first, "E5")).to_have_attribute("aria-label", "E5 Gold, open")
    second.close()

    first.reload()
    for name, earlier in (("My Mine", "A mine of my own"), ("007", "  Au ?? ?? ?? ??   # the surface")):
        button(first, "Open").click()
        first.get_by_role("dialog").get_by_role("button", name=name).last.click()
        assert earlier in first.get_by_label("YAML").input_value()


def test_print_has_the_design_as_it_stands(visit):
    visit.allow("net::ERR_FAILED")
    page = opened(visit("design"), FILE.encode())
    page.route("**/api/design/check", lambda route: route.abort(), times=1)
    page.get_by_label("YAML").fill(FILE.replace("1:30", "later"))
    expect(page.get_by_text("Not checked")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Print").tap()
    expect(page.get_by_label("Seed")).to_have_value("later")
    kit = saved(page, "Download the PDF").read_bytes()

    other = page.context.new_page()
    other.goto("/#/design")
    other.get_by_label("YAML").fill(FILE.replace("007", "008"))
    expect(page.get_by_role("heading", name="008")).to_be_visible()
    expect(page.get_by_label("Seed")).to_have_value("1:30")
    other.close()
    with page.expect_download() as download:
        page.get_by_role("button", name="Again: 007").tap()
    assert Path(download.value.path()).read_bytes() == kit


def test_a_small_phone_with_large_text_has_the_brushes_in_view_and_nothing_overflows(visit):
    page = visit("design", viewport={"width": 320, "height": 568})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    overflowing = """() => [...document.querySelectorAll("main *")]
        .filter((each) => !each.closest(".brush-name, .code") && each.getBoundingClientRect().right > 320)
        .map((each) => each.outerHTML.slice(0, 80))"""
    expect(page.get_by_text("Ready to print")).to_be_visible()
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    brush, tabs = page.get_by_label("Uranium", exact=True), page.get_by_role("navigation")
    assert brush.bounding_box()["y"] + brush.bounding_box()["height"] <= tabs.bounding_box()["y"]
    assert page.evaluate(overflowing) == []

    page.goto("/#/print")
    page.get_by_text("More options").tap()
    for game in ("Gem Getter Galactic", "GemPacked Cards"):
        page.get_by_label(game).tap()
        assert page.evaluate(overflowing) == []


def test_a_built_in_is_renamed_and_balanced_through_a_dropped_request_and_a_reload(visit):
    visit.allow("net::ERR_FAILED")
    page = visit("design")
    cell(page, "C3").tap()
    button(page, "New").tap()
    page.get_by_role("dialog").get_by_role("button", name="Pebble").tap()
    button(page, "Replace").tap()
    page.get_by_role("button", name="Rename Pebble").tap()
    page.get_by_label("Name", exact=True).fill("<b>Mine</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>Mine</b>")

    page.get_by_label("100", exact=True).tap()
    page.route("**/api/design/balances/*", lambda route: route.abort())
    button(page, "Run balance").tap()
    expect(page.get_by_text("Still trying")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Still trying")).to_be_visible()
    page.unroute("**/api/design/balances/*")
    expect(page.frame_locator("iframe").get_by_role("heading", level=1)).to_contain_text("<b>Mine</b>")
    outdated = page.get_by_text("The layout has changed")
    expect(outdated).to_be_hidden()
    cell(page, "C3").tap()
    expect(outdated).to_be_visible()


def choose(page: Page, label: str, *files: tuple[str, str]) -> None:
    with page.expect_file_chooser() as chooser:
        button(page, label).tap()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files])


def square(colour: str) -> str:
    return f'<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="{colour}"/></svg>'


def test_designs_that_inherit_their_mine_get_their_own_files_and_are_painted(visit):
    page = visit("design")
    text = "game: galactic\nname: 007\nlanguage: da.po\nart: {icons: {gold: a/i.svg, diamond: b/i.svg}}\n"
    opened(page, text.encode())
    button(page, "Art").tap()
    choose(page, "Upload its files", ("da.po", 'msgid "Name"\nmsgstr "Navn"'), ("i.svg", square("red")))
    expect(page.get_by_text("i.svg could be a/i.svg or b/i.svg")).to_be_visible()
    choose(page, "Add a/i.svg", ("i.svg", square("red")))
    expect(button(page, "Replace a/i.svg")).to_be_visible()
    choose(page, "Add b/i.svg", ("i.svg", square("blue")))
    expect(button(page, "Replace b/i.svg")).to_be_visible()
    choose(page, "Choose a picture", ("logo.svg", square("green")))
    expect(page.get_by_label("YAML")).to_have_value(re.compile("logo.svg"))
    expect(page.get_by_alt_text("A sheet of 007")).to_be_visible()
    expect(page.get_by_role("grid")).to_have_attribute("aria-disabled", "false")
    cell(page, "B2").tap()
    expect(cell(page, "B2")).to_have_attribute("aria-label", re.compile("B2 Gold"))

    second = {"name": "b.yaml", "mimeType": "", "buffer": b"game: galactic\nart: {logo: logo.svg}"}
    page.locator("main [type=file]").set_input_files(second)
    button(page, "Replace").tap()
    check = page.get_by_role("region", name="Check")
    expect(check).to_contain_text("logo.svg has not been uploaded")
    page.reload()
    button(page, "Open").tap()
    page.get_by_role("dialog").get_by_role("button", name="007").tap()
    expect(page.get_by_alt_text("A sheet of 007")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Print").tap()
    assert saved(page, "Download the PDF").read_bytes().count(b"/Subtype /Image") >= 3


def test_nothing_scrolls_sideways_on_a_narrow_phone(visit):
    page = visit("design", viewport={"width": 360, "height": 740})
    expect(page.get_by_text("Ready to print")).to_be_visible()
    for width in (320, 344, 360, 375, 390, 412):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_label("YAML").fill(f"game: galactic\nart: {{logo: {'long' * 30}.png}}")
    expect(page.get_by_role("region", name="Check")).to_contain_text("has not been uploaded")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
