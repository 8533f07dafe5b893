"""Chromium at a phone's size, against a real server on loopback.

`page` is the host's phone, on the first screen; `visit()` gives more devices. A console error, an uncaught
exception or a request to another host fails the test.
"""

import re
import socket
import threading
from collections.abc import Iterator
from dataclasses import dataclass

import httpx
import pytest
import uvicorn
from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Page, expect, sync_playwright

from sheetkit.results import reader
from sheetkit.tables.entries import Role
from sheetkit.web.app import create_app
from sheetkit.web.guards import LOOPBACK
from sheetkit.workers import Pool
from tests.web import standins
from tests.web.browser.steps import PATIENCE_MS, installed

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
# Browsers trust 127.0.0.1 as they do https. Under this name, pages get only what a phone on a LAN would.
# It resolves inside Chromium alone, so call the server through `server.client`, not `page.request`.
LAN_NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"
FLAGS = (
    f"--host-resolver-rules=MAP {LAN_NAME} {LOOPBACK}, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The address bar's pop-ups cost each device two more renderers. The rest are from Playwright's own
    # list, which this one replaces.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,LensOverlay,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,"
    "HttpsFirstBalancedModeAutoEnable,SuppressFullscreenFromUnfocusedView,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch",
)


@dataclass(frozen=True)
class Server:
    # As the browser knows it.
    url: str
    secrets: dict[Role, str]
    # The host's, outside the browser.
    client: httpx.Client


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    """Per module, as Playwright keeps an event loop running, which other tests cannot work beside."""
    path = installed("chromium", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory) -> Iterator[Server]:
    """As with --lan, so that there are guests, but listening on loopback alone."""
    app = create_app(tmp_path_factory.mktemp("data"), lan=True)
    secrets = app.state.access.secrets
    running = uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=1))
    with socket.create_server((LOOPBACK, 0)) as listener:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(
                base_url=f"http://{LOOPBACK}:{port}",
                headers={"Authorization": f"Bearer {secrets[Role.HOST]}"},
                timeout=PATIENCE_MS / 1000,
                trust_env=False,
            ) as client:
                yield Server(f"http://{LAN_NAME}:{port}", secrets, client)
        finally:
            running.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def standin_reader() -> Iterator[None]:
    """The module's photos are those of `standins`, and its server starts no worker."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pool, "run", standins.run_here)
        patch.setattr(reader, "read_file", standins.read_file)
        yield


@pytest.fixture
def fresh_table(server) -> None:
    server.client.post("/api/tables", json={}).raise_for_status()


class Devices:
    def __init__(self, browser: Browser, server: Server) -> None:
        self._browser, self._server = browser, server
        self._contexts: list[BrowserContext] = []
        self._expected: set[str] = set()
        self.faults: list[str] = []

    def __call__(self, screen: str = "", *, guest: bool = False, laptop: bool = False, **options) -> Page:
        """A new device that has joined, and shows #/`screen`. `options` are those of a browser context."""
        url = self._server.url
        # Without a graphics card, a spinner alone keeps a core busy.
        options = {"reduced_motion": "reduce"} | (LAPTOP if laptop else PHONE) | options
        context = self._browser.new_context(base_url=url, **options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._heard)
        context.on("weberror", lambda error: self.faults.append(f"uncaught: {error.error}"))
        context.on("request", lambda request: self._requested(request.url))
        page = context.new_page()
        page.goto(f"/?key={self._server.secrets[Role.GUEST if guest else Role.HOST]}#/{screen}")
        return page

    def allow(self, *failures: int | str) -> None:
        """Chromium logs each failed request. Name the statuses, or net:: errors, that the test provokes."""
        self._expected.update(map(str, failures))

    def close(self) -> None:
        for context in self._contexts:
            context.close()

    def _heard(self, message: ConsoleMessage) -> None:
        failure = re.match(r"Failed to load resource: .*?(\d{3}|net::\w+)", message.text)
        if message.type == "error" and not (failure and failure[1] in self._expected):
            self.faults.append(f"console: {message.text} ({message.location.get('url')})")

    def _requested(self, url: str) -> None:
        if not url.removeprefix("blob:").startswith((f"{self._server.url}/", "data:")):
            self.faults.append(f"request to another host: {url}")


@pytest.fixture
def visit(browser, server) -> Iterator[Devices]:
    devices = Devices(browser, server)
    yield devices
    devices.close()
    assert not devices.faults


@pytest.fixture
def page(visit) -> Page:
    return visit()
