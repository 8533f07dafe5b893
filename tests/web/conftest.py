"""The app as with --lan, with no socket, no worker process and the stand-in reader."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from sheetkit.results import reader
from sheetkit.tables.entries import Role
from sheetkit.web.app import create_app
from sheetkit.workers import Pool
from tests.web import standins

TABLE = "/api/tables/current"


class Device(TestClient):
    def upload(self, *things, take=1, status=200, **query):
        answer = self.post(f"{TABLE}/photos", content=standins.photo(*things, take=take), params=query)
        assert answer.status_code == status, answer.text
        return answer.json()

    def hand_in(self, *things, **query) -> str:
        """Gives the sheet's address."""
        (row,) = self.upload(*things, **query)["sheets"]
        return f"{TABLE}/sheets/{row['id']}"

    def enter(self, record) -> str:
        (row,) = self.post(f"{TABLE}/records", json=record).raise_for_status().json()["sheets"]
        return f"{TABLE}/sheets/{row['id']}"

    def look(self, address=TABLE):
        return self.get(address, params={"wait": True}).raise_for_status().json()

    def change(self, address, **changes):
        return self.patch(address, json=changes).raise_for_status().json()

    def column(self, key):
        return [row[key] for row in self.look()["ranking"]]


class Club:
    def __init__(self, folder: Path) -> None:
        self.folder, self._running = folder, ExitStack()
        # The names of the functions that were given to a worker.
        self.tasks: list[str] = []

    def start(self, lan: bool = True) -> None:
        self.stop()
        self.app = create_app(self.folder, lan)
        self.secrets = self.app.state.access.secrets
        self._portal = self._running.enter_context(TestClient(self.app)).portal
        self.host = self.device(Role.HOST)

    def stop(self) -> None:
        self._running.close()

    def device(self, role: Role | None = Role.GUEST) -> Device:
        """With no role, it has not joined."""
        device = Device(self.app, base_url="http://localhost")
        # All on the one event loop, as in a server.
        device.portal = self._portal
        if role:
            device.get("/", params={"key": self.secrets[role]}, follow_redirects=False)
        return device


@pytest.fixture
def club(tmp_path, monkeypatch) -> Iterator[Club]:
    club = Club(tmp_path / "data")

    async def run_here(pool, priority, work, *arguments):
        club.tasks.append(work.__name__)
        return await standins.run_here(pool, priority, work, *arguments)

    monkeypatch.setattr(Pool, "run", run_here)
    monkeypatch.setattr(reader, "read_file", standins.read_file)
    club.start()
    yield club
    club.stop()


@pytest.fixture(scope="session")
def host(tmp_path_factory) -> Iterator[TestClient]:
    """With real workers."""
    app = create_app(tmp_path_factory.mktemp("data"), lan=True)
    headers = {"Authorization": f"Bearer {app.state.access.secrets[Role.HOST]}"}
    with TestClient(app, base_url="http://localhost", headers=headers) as client:
        yield client


@pytest.fixture
def as_guest(host) -> dict[str, str]:
    """Headers that make a request a guest's."""
    return {"Authorization": f"Bearer {host.app.state.access.secrets[Role.GUEST]}"}
