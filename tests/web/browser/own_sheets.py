"""Setting up a sheet on the Design screen as a person would, by pointing at its picture."""

import numpy as np
from playwright.sync_api import Page, expect

from sheetkit.galactic.rules.mines import Cell, Rock, column_name
from testkit.foreign_sheets import ForeignSheet
from tests.web.browser.steps import button, press

CORNERS = ("Top left", "Top right", "Bottom right", "Bottom left")


def go_on(page: Page, step: str) -> None:
    page.get_by_role("link", name=f"Next: {step}").click()
    expect(page.locator(f".own-{step}")).to_be_visible()


def give_blank(page: Page, content: bytes, name: str = "lantern hill.pdf") -> None:
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def on_screen(page: Page, percents) -> list[float]:
    """To the nearest pixel."""
    page.locator(".view").scroll_into_view_if_needed()
    box = page.locator(".blank").bounding_box()
    return np.round(
        np.multiply(percents, (box["width"], box["height"])) / 100 + (box["x"], box["y"])
    ).tolist()


def drag_corner(page: Page, corner: str, percents) -> None:
    button(page, f"{corner} corner").hover()
    page.mouse.down()
    page.mouse.move(*on_screen(page, percents), steps=2)
    page.mouse.up()


def lay_grid(page: Page, foreign: ForeignSheet) -> None:
    for corner, percents in zip(CORNERS, foreign.corners, strict=True):
        drag_corner(page, corner, percents)
    for label, count in (("Columns", foreign.sheet.mine.columns), ("Rows", foreign.sheet.mine.rows)):
        page.get_by_role("spinbutton", name=label).fill(str(count))
        page.keyboard.press("Tab")


def paint_mine(page: Page, foreign: ForeignSheet) -> int:
    """It takes every offer unseen. Gives the number of cells that it had to tap."""
    taps, unpainted = 0, page.locator(".board .dealt")
    while unpainted.count():
        cell = page.locator(f'[data-cell="{(name := unpainted.first.get_attribute("data-cell"))}"]')
        ground = foreign.sheet.mine.cells.get(Cell.parse(name))
        brush = {None: "Outside", Rock.EMPTY: "Plain rock", Rock.BOULDER: "Boulder"}.get(ground)
        page.get_by_role("radio", name=brush or ground.label, exact=True).check()
        cell.click()
        taps += 1
        if (offer := page.locator(".bar .primary")).count():
            offer.click()
    return taps


def give_bonuses(page: Page, foreign: ForeignSheet) -> None:
    mine = foreign.sheet.mine
    paid = {
        **{f"row {row + 1}": mine.row_bonus[row] for row in range(mine.rows)},
        **{f"column {column_name(column)}": mine.column_bonus[column] for column in range(mine.columns)},
        **{f"boulder {cell}": mine.boulder_bonus[cell] for cell in sorted(mine.boulders)},
    }
    for payer, bonus in paid.items():
        expect(page.locator(".bar")).to_contain_text(f"What does {payer} pay?")
        press(page, *(element.label for element in bonus))


def mark_row(page: Page, foreign: ForeignSheet, row: str) -> None:
    """With taps that are a little off the middle."""
    page.get_by_label("Row of boxes").select_option(row)
    boxes = [box for name, box in foreign.boxes.items() if name.startswith(row)]
    for box in dict.fromkeys((boxes[0], boxes[-1])):
        page.mouse.click(*on_screen(page, 100 * np.add(box.centre, 1) / foreign.style.size_mm))


def draw_roll_sheet(page: Page, foreign: ForeignSheet) -> None:
    for face in (*foreign.sheet.roll_sheet.blue, *foreign.sheet.roll_sheet.white):
        for pad, pattern in zip(page.locator(".pad").all(), face, strict=False):
            left = 0
            for piece in pattern:
                for row, column in piece.cells:
                    pad.locator(f'[data-cell="{Cell(row, left + column)}"]').click()
                left += piece.width + 1
        press(page, "Next face")
