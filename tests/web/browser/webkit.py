"""The system's WebKit, which is Safari's engine, on a virtual screen and driven by WebDriver."""

import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from sheetkit.web.guards import LOOPBACK
from tests.web.browser.steps import PATIENCE_MS, installed

# It has no updater and no telemetry. These keep it from the desktop's services and from any proxy.
ALONE = {
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "NO_AT_BRIDGE": "1",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}


class DriverError(Exception):
    pass


def patiently(attempt: Callable):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        try:
            return attempt()
        except (DriverError, httpx.ConnectError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


class WebKit:
    def __init__(self, client: httpx.Client, folder: Path) -> None:
        self._client, self._folder, self._session = client, folder, "/session"
        self._session += "/" + patiently(lambda: self.call("", capabilities={}))["sessionId"]

    def call(self, path: str, method: str = "POST", **arguments):
        answer = self._client.request(
            method, self._session + path, json=arguments if method == "POST" else None
        )
        if answer.is_error:
            raise DriverError(path, arguments, answer.text)
        return answer.json()["value"]

    def run(self, script: str):
        return self.call("/execute/sync", script=f"return {script}", args=[])

    def find(self, xpath: str) -> str:
        """Waits for it, and gives its path."""
        (element,) = patiently(lambda: self.call("/element", using="xpath", value=xpath)).values()
        return f"/element/{element}"

    def see(self, text: str) -> None:
        self.find(f'//body[contains(., "{text}")]')

    def press(self, name: str) -> None:
        named = f'[normalize-space() = "{name}" or @aria-label = "{name}"][not(ancestor::*[@data-held])]'
        xpath = f"(//button | //a | //input){named}"

        def attempt() -> None:
            element = self.find(xpath)
            # WebDriver would leave it at the edge, under the tabs.
            found = f"document.evaluate(`{xpath}`, document).iterateNext()"
            self.run(f"{found}?.scrollIntoView({{block: 'center'}})")
            self.call(f"{element}/click")

        patiently(attempt)

    def type(self, xpath: str, text: str) -> None:
        self.call(f"{self.find(xpath)}/value", text=text)

    def choose(self, name: str, photo: bytes) -> None:
        (file := self._folder / "photo.jpg").write_bytes(photo)
        self.press(name)
        self.type('//input[@type = "file"]', str(file))


@contextmanager
def webkit(folder: Path) -> Iterator[WebKit]:
    driver, xvfb = installed("webkit2gtk-driver", "WebKitWebDriver"), installed("xvfb", "Xvfb")
    with ExitStack() as stack:

        def start(*command: str, **options) -> subprocess.Popen:
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)
            return process

        screen = start(xvfb, "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        display = f":{screen.stdout.readline().strip()}"
        with socket.create_server((LOOPBACK, 0)) as free:
            port = free.getsockname()[1]
        own = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display}
        start(driver, f"--port={port}", env=own | ALONE)
        client = httpx.Client(
            base_url=f"http://{LOOPBACK}:{port}", timeout=PATIENCE_MS / 1000, trust_env=False
        )
        browser = WebKit(stack.enter_context(client), folder)
        stack.callback(browser.call, "", "DELETE")
        yield browser
