"""`sheetkit serve` as a process, and a phone that talks to it."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self

import psutil

LOOPBACK = "127.0.0.1"
_PATIENCE_S = 600


class Server:
    def __init__(self, data: Path, jobs: int) -> None:
        # Its temporary files would land beside its database, where they can be looked for.
        data.mkdir(parents=True, exist_ok=True)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sheetkit", "serve", "--port", "0", "--data", data, "--jobs", str(jobs)],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env=os.environ | {"TMPDIR": str(data)},
        )
        assert self.process.stdout
        link = re.search(rf"{LOOPBACK}:(\d+)", self.process.stdout.readline())
        if not link:
            raise SystemExit("sheetkit serve did not start")
        self.port = int(link[1])
        Phone(self.port).ask("GET", "/api/me")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.process.terminate()
        self.process.communicate()

    def family(self) -> list[psutil.Process]:
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def megabytes(self) -> float:
        """Resident, of all its processes together. Libraries that they share are counted for each."""
        total = 0
        for process in self.family():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 10**6


class Phone:
    """As the page does, it keeps its cookie, asks only for what has changed, and waits when told to."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._cookie: dict[str, str] = {}
        self._known: dict[str, str] = {}
        self.times_busy = 0

    def ask(self, method: str, path: str, body: bytes | dict[str, Any] | None = None) -> Any:
        """Gives the JSON, or else the bytes, of an answer that is no refusal."""
        headers = dict(self._cookie)
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        if tag := self._known.get(path):
            headers["If-None-Match"] = tag
        while True:
            with closing(HTTPConnection(LOOPBACK, self._port, timeout=_PATIENCE_S)) as connection:
                connection.request(method, path, body, headers)
                answer = connection.getresponse()
                content = answer.read()
            if answer.status != HTTPStatus.SERVICE_UNAVAILABLE:
                break
            self.times_busy += 1
            time.sleep(int(answer.headers["Retry-After"]))
        if answer.status >= HTTPStatus.BAD_REQUEST:
            raise RuntimeError(f"{method} {path}: {answer.status} {content!r}")
        if cookie := answer.headers["Set-Cookie"]:
            self._cookie = {"Cookie": cookie.partition(";")[0]}
        if "?" not in path and method == "GET" and (tag := answer.headers["ETag"]):
            self._known[path] = tag
        return json.loads(content) if content and "json" in answer.headers.get_content_type() else content
