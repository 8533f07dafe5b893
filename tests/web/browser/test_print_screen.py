import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.sync_api import Page, expect

import sheetkit
from sheetkit.web.printing.kits import page_picture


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
