"""`sheetkit serve` itself. Nothing here listens or connects beyond loopback."""

import asyncio
import socket

import pytest

from sheetkit.cli.commands import run
from sheetkit.tables.database import Database
from sheetkit.tables.entries import Role
from sheetkit.web import app as server
from sheetkit.web.guards import LOOPBACK, Address
from testkit.hosting.kills import kill_repeatedly


@pytest.fixture
def serve(tmp_path, monkeypatch, capsys):
    """Runs the command up to where it would start serving. Gives its status, its words and what it binds."""
    asked, listening = [], server._listening

    def on_loopback(host, port):
        asked.append(host)
        return listening(LOOPBACK, port)

    monkeypatch.setattr(server, "_listening", on_loopback)
    monkeypatch.setattr(server, "own_addresses", lambda: [Address("10.0.0.7", "a"), Address("10.0.0.8", "b")])

    async def stop_at_once(self, sockets):
        assert isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)
        self.config.app.state.database.close()

    monkeypatch.setattr(server.uvicorn.Server, "serve", stop_at_once)

    def command(*options):
        status = run(["serve", "--data", str(tmp_path), "--port", "0", *options])
        return status, "".join(capsys.readouterr()), asked

    return command


def test_without_lan_it_binds_loopback_alone(serve):
    status, said, binds = serve()
    assert (status, binds) == (0, [LOOPBACK])
    assert f"http://{LOOPBACK}:" in said and "key=" not in said


def test_with_lan_it_prints_the_code_both_links_and_the_advice(serve, tmp_path):
    _, said, binds = serve("--lan", "--address", "10.0.0.8")
    database = Database(tmp_path)
    database.close()
    guests, host = (line for line in said.splitlines() if "key=" in line)
    assert "http://10.0.0.8:" in guests and database.secrets[Role.GUEST] in guests
    assert f"http://{LOOPBACK}:" in host and database.secrets[Role.HOST] in host
    assert all(word in said for word in ("█", "firewall", "guest Wi-Fi", "hotspot", "--address: 10.0.0.7"))
    assert binds == ["0.0.0.0"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--lan", "--address", "10.9.9.9"], "Choose from 10.0.0.7, 10.0.0.8"),
        (["--address", "10.0.0.7"], "needs --lan"),
        (["--port", "70000"], "from 1 to 65535"),
        (["--jobs", "0"], "--jobs is 0"),
    ],
)
def test_a_wrong_option_is_explained(serve, options, message):
    status, said, _ = serve(*options)
    assert status == 2 and message in said


def test_a_port_in_use_is_explained(serve):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        status, said, _ = serve("--port", str(port))
    assert status == 2 and f"port {port} is in use" in said and "--port" in said


def test_killed_outright_it_loses_nothing_acknowledged_and_leaves_no_photo(root, tmp_path):
    photos = [
        path for path in sorted((root / "tests/galactic/reader/format1").iterdir()) if path.suffix != ".yaml"
    ]
    ledger = kill_repeatedly(photos, tmp_path, jobs=1, times=1)
    assert any(has_picture for _, has_picture in ledger.acknowledged.values())
    assert (ledger.lost, ledger.stray_files, ledger.orphans) == (set(), set(), 0)
    kept = (tmp_path / "sheetkit.db").read_bytes()
    assert not any(photo.read_bytes()[20_000:20_200] in kept for photo in photos)
