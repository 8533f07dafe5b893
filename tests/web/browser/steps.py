"""What the browser tests do again and again."""

import os
import shutil

import pytest
from playwright.sync_api import Locator, Page, expect

# Only a failing test waits this long.
PATIENCE_MS = 60_000
# Whatever sticks out of the screen, or out of the card or the button that it is in.
OVERFLOWING = """() => [...document.querySelectorAll("body *")].filter((element) => {
  const [own, frame] = [element, element.parentElement.closest(".card, .button, .track, dialog, body")]
    .map((each) => each.getBoundingClientRect());
  const isShown = own.width > 1 && !element.closest("svg > *, .visually-hidden, .none");
  const spills = element.matches(".button, .badge, span") && element.scrollWidth > own.width + 2;
  return isShown && (spills || own.right > frame.right + 2 || own.left < frame.left - 2);
}).map((element) => element.outerHTML.slice(0, 120))"""


def installed(package: str, *names: str) -> str:
    """The path of a program of one of these names, which that Debian package has."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        reason = f"this test needs {names[0]} on PATH (on Debian: apt install {package})"
        (pytest.fail if os.environ.get("SHEETKIT_REQUIRE_BROWSER") else pytest.skip)(reason)
    return path


def button(within: Page | Locator, name: str) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


def press(within: Page | Locator, *names: str) -> None:
    for name in names:
        button(within, name).click()


def choose(page: Page, name: str, *photos: bytes) -> None:
    """Presses a camera button, and hands it the photos."""
    files = [
        {"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": photo} for n, photo in enumerate(photos)
    ]
    with page.expect_file_chooser() as chooser:
        button(page, name).first.click()
    chooser.value.set_files(files)


def expect_total(page: Page, total: int) -> None:
    expect(page.locator(".total b")).to_have_text(str(total))


def overflowing(page: Page) -> list[str]:
    return page.evaluate(OVERFLOWING)
