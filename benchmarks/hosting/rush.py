"""Every phone sends its photo at the same moment, and all keep watching the ranking."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Barrier, Event
from typing import Any

from testkit.hosting.running import Phone, Server

TABLE = "/api/tables/current"
# As the page does.
_POLL_S = 1.5
_MEMORY_SAMPLE_S = 0.25


@dataclass(frozen=True)
class Rush:
    # From the first byte sent until the ranking is final.
    seconds: float
    megabytes: float
    ranking_delays_s: list[float]
    times_busy: int
    # By file: in the answer to each upload, and in the end.
    acknowledged: dict[str, int]
    results: dict[str, Any]


def scan(photos: Sequence[Path], jobs: int) -> tuple[float, dict[str, Any]]:
    command = [sys.executable, "-m", "sheetkit", "scan", "--one-game", "--json", "--jobs", str(jobs)]
    start = time.perf_counter()
    done = subprocess.run(
        [*command, *(photo.name for photo in photos)], cwd=photos[0].parent, capture_output=True
    )
    return time.perf_counter() - start, _by_file(json.loads(done.stdout))


def rush(photos: Sequence[Path], data: Path, jobs: int) -> Rush:
    """On a server that has just started, so its workers' start counts, as it does for `scan`."""
    bodies = [photo.read_bytes() for photo in photos]
    together, over, delays_s = Barrier(len(photos) + 1), Event(), list[float]()
    with Server(data, jobs) as server, ThreadPoolExecutor(2 * len(photos) + 1) as threads:
        phones = [Phone(server.port) for _ in photos]

        def send(phone: Phone, photo: Path, body: bytes) -> int:
            phone.ask("GET", "/api/me")
            together.wait()
            return int(phone.ask("POST", f"{TABLE}/photos?file={photo.name}", body)["sheets"][0]["total"])

        def watch(phone: Phone, pause_s: float) -> None:
            while not over.wait(pause_s):
                asked, pause_s = time.perf_counter(), _POLL_S
                phone.ask("GET", TABLE)
                delays_s.append(time.perf_counter() - asked)

        def peak_megabytes() -> float:
            return max(server.megabytes() for _ in iter(lambda: over.wait(_MEMORY_SAMPLE_S), True))

        totals = threads.map(send, phones, photos, bodies)
        together.wait()
        start = time.perf_counter()
        watching = threads.map(watch, phones, (_POLL_S * n / len(phones) for n in range(len(phones))))
        peak = threads.submit(peak_megabytes)
        try:
            acknowledged = {photo.name: total for photo, total in zip(photos, totals, strict=True)}
            results = _by_file(Phone(server.port).ask("GET", f"{TABLE}/results.json"))
            seconds = time.perf_counter() - start
        finally:
            over.set()
        list(watching)
        busy = sum(phone.times_busy for phone in phones)
        return Rush(seconds, peak.result(), sorted(delays_s), busy, acknowledged, results)


def _by_file(document: dict[str, Any]) -> dict[str, Any]:
    return {result["file"]: result for result in document["results"]}
