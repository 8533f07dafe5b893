import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

import sheetkit
from sheetkit.galactic.printed import sheets_in
from sheetkit.web.prints import page_picture


def downloaded(page: Page) -> bytes:
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PDF").tap()
    return Path(download.value.path()).read_bytes()


def test_the_kit_on_view_is_the_kit_that_downloads(visit, server, tmp_path):
    page = visit("print")
    page.get_by_label("Layout").select_option("pebble")
    page.get_by_role("button", name="Players: one fewer").tap()
    page.get_by_label("A4").tap()
    page.get_by_label("Low ink").tap()
    seed = page.get_by_label("Seed").input_value()
    kit = sheetkit.print_kit("pebble", tmp_path / "kit.pdf", players=3, seed=seed, paper="a4", ink="low")
    expect(page.get_by_text(f"Kit {kit.name} · 3 Dig Sheets · 5 pages")).to_be_visible()

    with page.expect_response("**/pages/3") as picture:
        page.get_by_role("button", name="Next page").tap()
    expect(page.get_by_alt_text("Page 3 of")).to_be_visible()
    pdf = downloaded(page)
    assert pdf == kit.path.read_bytes()
    assert server.client.get(picture.value.url.removeprefix(server.url)).content == page_picture(pdf, 2, 1600)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    page.get_by_role("link", name="Use its Roll Sheet").tap()
    expect(page.get_by_role("heading", name=f"Roll Sheet {kit.roll_sheet}")).to_be_visible()


def test_a_latecomer_gets_a_sheet_of_the_same_kit(visit, tmp_path):
    page = visit("print", locale="en-GB")
    page.get_by_label("Layout").select_option("pebble")
    page.get_by_text("More options").tap()
    page.get_by_label("Names").fill("Ann\n\n" + "B" * 201)
    expect(page.get_by_label("Names")).to_have_accessible_description(re.compile("Line 3 .* has 201 char"))
    page.get_by_label("Names").fill("Ann\nBen")
    page.get_by_label("The same mine").tap()
    seed = page.get_by_label("Seed").input_value()

    def kit(players: int) -> bytes:
        order = {"players": players, "seed": seed, "names": ["Ann", "Ben"], "matching": True, "paper": "a4"}
        return sheetkit.print_kit("pebble", tmp_path / f"{players}.pdf", **order).path.read_bytes()

    page.reload()
    expect(page.get_by_label("The same mine")).to_be_visible()
    assert downloaded(page) == kit(4)

    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=1))
    page.reload()
    expect(page.get_by_label("Seed")).not_to_have_value(seed)
    page.get_by_label("GemPacked Cards").tap()
    page.get_by_role("button", name="Change: Pebble").tap()
    page.get_by_role("button", name="Players: one more").tap()
    assert downloaded(page) == kit(5)


def test_a_guest_prints_a_box_and_does_not_design(visit, tmp_path):
    page = visit("print", guest=True, locale="en-US")
    page.get_by_label("GemPacked Cards").tap()
    page.get_by_label("2", exact=True).tap()
    page.get_by_label("Printing").select_option("fold")
    page.get_by_label("Seed").fill("box")
    expect(page.get_by_text("Fold on the dashed line")).to_be_visible()
    kit = sheetkit.print_kit(
        "gempacked", tmp_path / "box.pdf", players=2, seed="box", duplex="fold", paper="letter"
    )
    assert downloaded(page) == kit.path.read_bytes()

    assert page.get_by_role("navigation").get_by_role("link").all_inner_texts() == ["Score", "Table", "Print"]
    page.goto("/#/design")
    expect(page.get_by_role("alert")).to_contain_text("Only the host")


def test_a_lost_connection_is_said_and_can_be_tried_again(visit):
    visit.allow("net::ERR_FAILED")
    page = visit("print")
    expect(page.get_by_alt_text("Page 2 of")).to_be_visible()
    page.route("**/api/print/kits", lambda route: route.abort(), times=1)
    page.get_by_label("Grey").tap()
    expect(page.get_by_role("alert")).to_contain_text("sheetkit does not answer")
    expect(page.get_by_role("button", name="Download the PDF")).to_be_disabled()
    page.get_by_role("button", name="Try again").tap()
    expect(page.get_by_role("button", name="Download the PDF")).to_be_enabled()


def give_list(page: Page, text: str) -> None:
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[accept*=csv]").set_input_files(file)


def test_a_second_shorter_class_list_gets_its_own_kit_and_fewer_sheets(visit):
    visit.allow("422")
    page = visit("print")
    page.get_by_label("Layout").select_option("pebble")
    page.get_by_text("More options").tap()
    page.get_by_label("Names").fill("Ann\nBen\nCy\nDi\nEd")
    first = sheets_in(downloaded(page))
    expect(page.get_by_text("Ann, Ben … Ed")).to_be_visible()

    give_list(page, "Surname,Known as\nBerg,Ida\nLee,Tom\nTotal,\n")
    page.get_by_label("Known as").tap()
    page.get_by_label("Surname").tap()
    page.get_by_role("button", name="Take these names").tap()
    expect(page.get_by_label("Names", exact=True)).to_have_value("Ida Berg\nTom Lee")
    expect(page.get_by_text('Left out, as no player: "Total"')).to_be_visible()
    second = sheets_in(downloaded(page))
    assert [(sheet.number, name) for sheet, name in second] == [(1, "Ida Berg"), (2, "Tom Lee")]
    assert second[0][0].kit != first[0][0].kit

    page.get_by_label("Language").select_option("de")
    page.get_by_role("button", name=re.compile("Change: .*Ann")).tap()
    expect(page.get_by_label("Language")).to_have_value("")
    page.get_by_label("Names", exact=True).fill("Ann\nAsa\nBen")
    late = [(sheet.kit, sheet.number) for sheet, _ in sheets_in(downloaded(page))]
    assert late == [(first[0][0].kit, number) for number in (1, 6, 2)]


def test_two_tabs_each_keep_their_form(visit):
    page = visit("print")
    other = page.context.new_page()
    other.goto(page.url)
    for tab, name in ((page, "Ann"), (other, "Ben")):
        tab.get_by_text("More options").tap()
        tab.get_by_label("Names").fill(name)
    page.reload()
    expect(page.get_by_label("Names")).to_have_value("Ann")
    page.get_by_label("Grey").tap()
    other.close()
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.get_by_label("Names")).to_have_value("Ben")
    expect(page.get_by_label("Grey")).to_be_checked()


@pytest.mark.parametrize("laptop", [False, True])
def test_the_reason_for_no_kit_is_beside_the_button(visit, laptop):
    visit.allow("422")
    page = visit("print", laptop=laptop)
    page.get_by_label("Layout").select_option("giant")
    page.get_by_text("More options").click()
    page.get_by_label("Two Dig Sheets a leaf").click()
    expect(page.get_by_role("alert")).to_contain_text("Print one a leaf")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.get_by_label("Only these Dig Sheets").fill("1-5000")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 200")


def test_the_puzzle_of_the_day_and_the_rulebook_download(visit, tmp_path):
    page = visit("print", locale="en-GB")
    page.get_by_label("Layout").select_option("pebble")
    page.get_by_label("Kit or puzzles").select_option("1")
    page.get_by_role("button", name="Use today's date").tap()
    day = page.get_by_label("Seed").input_value()
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", day)
    book = sheetkit.print_kit("pebble", tmp_path / "book.pdf", puzzles=1, seed=day)
    expect(page.get_by_alt_text(re.compile(f"Page 2 of .* kit {book.name}"))).to_be_visible()
    assert downloaded(page) == book.path.read_bytes()

    with page.expect_download() as download:
        page.get_by_role("button", name="Get the rulebook").tap()
    rules = sheetkit.print_kit("pebble", tmp_path / "rules.pdf", puzzles=1, seed=day, only="rules")
    assert Path(download.value.path()).read_bytes() == rules.path.read_bytes()
