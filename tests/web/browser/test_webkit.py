"""An evening's main steps in Safari's engine, in a narrow window. The photos are stand-ins."""

import pytest

from sheetkit.tables.entries import Role
from tests.web.browser.steps import OVERFLOWING
from tests.web.browser.webkit import WebKit, webkit
from tests.web.standins import cards, photo, sheet

pytestmark = pytest.mark.usefixtures("standin_reader")

LISTEN = """void (window.faults = [], onerror = (text) => faults.push(text),
  onunhandledrejection = ({reason}) => faults.push(String(reason)))"""
CUT_OFF_PHOTOS = """void (window.fetch = ((fetch) => (path, options) =>
  path.includes("/photos") ? Promise.reject(new TypeError()) : fetch(path, options))(fetch))"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as browser:
        browser.call("/window/rect", width=390, height=900)
        yield browser


def join(browser: WebKit, server, role: Role) -> None:
    browser.call("/url", url=f"{server.client.base_url}/?key={server.secrets[role]}")
    browser.run(LISTEN)


def shows(browser: WebKit, text: str) -> None:
    browser.see(text)
    assert browser.run(f"[faults, ({OVERFLOWING})()]") == [[], []]


def test_a_guest_scores_a_photo_that_outlasts_a_reload_then_a_tally(browser, server):
    join(browser, server, Role.GUEST)
    browser.type('//input[@type = "text"]', "Ada")
    browser.run(CUT_OFF_PHOTOS)
    browser.choose("Take a photo", photo(cards("nova", face_down=1)))
    shows(browser, "No connection")
    browser.run("import('/static/screens/score/unsent.js').then((unsent) => unsent.kept()).then(() => null)")
    browser.call("/refresh")
    browser.run(LISTEN)
    browser.see("6 points")
    browser.call("/url", url=f"{server.client.base_url}/#/score/1/1")
    shows(browser, "lies face down")
    browser.choose("Take the photo again", photo(cards("nova", "sun")))
    shows(browser, "The new photo gives 7 points")

    browser.press("Score")
    browser.press("Galactic tally")
    browser.press("4 Gold")
    shows(browser, "Boulders surrounded")
    browser.press("Score it")
    browser.see("4 Gold")
    server.client.patch("/api/tables/current", json={"rolls": [[3, 5]]}).raise_for_status()
    browser.press("Table")
    shows(browser, "Ada")


def test_the_host_corrects_a_sheet_rolls_and_prints(browser, server, fresh_table):
    join(browser, server, Role.HOST)
    browser.choose("Take a photo", photo(sheet()))
    shows(browser, "Legal")
    browser.call(browser.find('//*[@class = "mine"]/button[contains(@aria-label, ": Round")]') + "/click")
    browser.press("– Not dug")
    shows(browser, "Corrected by hand")
