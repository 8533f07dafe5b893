"""Kills the server outright amid uploads, again and again, and looks for what it had acknowledged."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import count
from pathlib import Path
from random import Random
from threading import Semaphore

import psutil

from testkit.hosting.running import Phone, Server

_OWN_FILES = ("sheetkit.db", "sheetkit.db-journal", "sheetkit.lock")
# After an answer to a photo, so that the kill falls anywhere in the work on the next.
_LATEST_KILL_S = 0.15
_PATIENCE_S = 120
_WORKERS_END_S = 15


@dataclass
class Ledger:
    # By the sheet's address: its total, and whether it came from a photo.
    acknowledged: dict[str, tuple[int, bool]] = field(default_factory=dict)
    lost: set[str] = field(default_factory=set)
    photos_cut_off: int = 0
    stray_files: set[str] = field(default_factory=set)
    orphans: int = 0


def kill_repeatedly(photos: Sequence[Path], data: Path, jobs: int, times: int) -> Ledger:
    """Each life of the server has a table of its own, and the last life looks through them all."""
    ledger, random = Ledger(), Random(1)
    for _ in range(times):
        with Server(data, jobs) as server:
            _live_and_die(server, photos, ledger, random)
        ledger.stray_files.update(path.name for path in data.iterdir() if path.name not in _OWN_FILES)
    with Server(data, jobs) as server:
        ledger.lost = {
            address for address, facts in ledger.acknowledged.items() if not _is_kept(server, address, *facts)
        }
    return ledger


def _live_and_die(server: Server, photos: Sequence[Path], ledger: Ledger, random: Random) -> None:
    table = f"/api/tables/{Phone(server.port).ask('POST', '/api/tables', {})['id']}"
    answered = Semaphore(0)

    def send(route: str, body: bytes | dict[str, object]) -> bool:
        with suppress(OSError, HTTPException):
            for sheet in Phone(server.port).ask("POST", f"{table}/{route}", body)["sheets"]:
                ledger.acknowledged[f"{table}/sheets/{sheet['id']}"] = sheet["total"], route == "photos"
            return True
        return False

    def send_photo(photo: Path) -> bool:
        sent = send("photos", photo.read_bytes())
        answered.release()
        return sent

    def keep_writing() -> None:
        """Photos leave the database idle most of the time, so hands of cards come in between."""
        for number in count():
            if not send("records", {"game": "gempacked", "cards": ["red_square"] * (number % 3)}):
                return

    with ThreadPoolExecutor(len(photos) + 1) as threads:
        sent = threads.map(send_photo, photos)
        writing = threads.submit(keep_writing)
        for _ in range(random.randint(1, max(1, len(photos) // 2))):
            answered.acquire(timeout=_PATIENCE_S)
        time.sleep(random.uniform(0, _LATEST_KILL_S))
        _, *workers = server.family()
        server.process.kill()
        ledger.photos_cut_off += list(sent).count(False)
        writing.result()
    deadline = time.monotonic() + _WORKERS_END_S
    while any(map(_lives, workers)) and time.monotonic() < deadline:
        time.sleep(0.1)
    ledger.orphans += sum(map(_lives, workers))


def _lives(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def _is_kept(server: Server, address: str, total: int, has_picture: bool) -> bool:
    phone = Phone(server.port)
    try:
        same_score = phone.ask("GET", f"{address}?wait=true")["total"] == total
        return same_score and (
            not has_picture or phone.ask("GET", f"{address}/pictures/sheet")[-2:] == b"\xff\xd9"
        )
    except RuntimeError:
        return False
