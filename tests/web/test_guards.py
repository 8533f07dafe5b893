"""Who gets in."""

import asyncio
import socket
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import zxingcpp

from sheetkit.tables.entries import Role
from sheetkit.web import guards
from sheetkit.web.guards import Access, in_blocks, link_to
from sheetkit.web.refusals import Refusal


@pytest.fixture(autouse=True)
def _interfaces(monkeypatch):
    """These are only ever named in a header."""
    listed = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.7", "wlan0": "192.168.1.5"}
    listed["eth1"] = "192.168.9.9"
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in listed.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth1": SimpleNamespace(isup=False)})


def decoded(rows):
    modules = np.array([[255 * (module == "0") for module in row] for row in rows], np.uint8)
    (symbol,) = zxingcpp.read_barcodes(np.kron(modules, np.ones((4, 4), np.uint8)))
    return symbol.text


def test_with_lan_every_request_needs_a_secret(club):
    stranger = club.device(None)
    for path in ("/", "/?key=wrong", "/?key=é", "/static/app.js", "/openapi.json", "/api/me", "/nowhere"):
        assert stranger.get(path).status_code == 401
    assert "Scan the code" in stranger.get("/").text
    assert stranger.post("/api/tables/current/records", json={}).json()["kind"] == "no_secret"


def test_a_link_moves_its_secret_into_a_cookie_that_scripts_cannot_read(club):
    phone = club.device(None)
    answer = phone.get("/", params={"key": club.secrets[Role.GUEST]}, follow_redirects=False)
    assert answer.headers["location"] == "/"
    assert all("HttpOnly" in cookie for cookie in answer.headers.get_list("set-cookie"))
    assert phone.get("/api/me").json() == {"role": "guest", "lan": True}


def test_the_host_stays_host_after_opening_the_guests_link(club):
    club.host.get("/", params={"key": club.secrets[Role.GUEST]})
    assert club.host.get("/api/me").json()["role"] == "host"


def test_the_secrets_outlast_a_restart_until_the_host_renews_the_guests(club):
    before = dict(club.secrets)
    club.start()
    assert club.secrets == before
    guest = club.device()
    club.host.post("/api/invitation")
    assert guest.get("/api/me").status_code == 401
    club.start()
    assert [club.secrets[role] == before[role] for role in (Role.HOST, Role.GUEST)] == [True, False]


def test_without_lan_loopback_is_the_host_and_no_other_name_is_ours(club):
    club.start(lan=False)
    visitor = club.device(None)
    assert visitor.get("/api/me").json() == {"role": "host", "lan": False}
    assert visitor.get("/api/me", headers={"Host": "192.168.1.5:8437"}).status_code == 403
    assert visitor.get("/api/invitation").json()["links"] == []


def test_foreign_hosts_and_origins_are_refused_even_with_the_secret(club):
    secret = {"Authorization": f"Bearer {club.secrets[Role.HOST]}"}

    def status(**headers):
        return club.host.get("/api/me", headers=secret | headers).status_code

    for host in (
        "elsewhere.test",
        "localhost.elsewhere.test",
        "192.168.9.9",
        "localhost:1@elsewhere.test",
        "",
    ):
        assert status(Host=host) == 403
    for origin in ("http://elsewhere.test", "null", "http://localhost:9", "https://localhost"):
        assert status(Origin=origin) == 403
    assert status(**{"Sec-Fetch-Site": "cross-site"}) == 403
    for host in ("127.0.0.1:8437", "[::1]:8437", "LOCALHOST", "192.168.1.5:8437"):
        assert status(Host=host, Origin=f"http://{host}") == 200


def test_the_invitation_offers_the_wireless_address_first_and_counts_who_got_through(club):
    invitation = club.host.get("/api/invitation").json()
    assert [link["address"] for link in invitation["links"]] == ["192.168.1.5", "10.0.0.7", "172.17.0.1"]
    link = invitation["links"][0]
    assert decoded(link["qr"]) == link["url"] == f"http://192.168.1.5:80/?key={club.secrets[Role.GUEST]}"
    assert all(word in " ".join(invitation["advice"]) for word in ("firewall", "guest Wi-Fi", "hotspot"))
    assert club.device().get("/api/invitation?role=host").status_code == 403
    assert (invitation["guests"], club.host.get("/api/invitation").json()["guests"]) == (0, 1)


def test_the_terminals_code_reads_as_its_link():
    link = link_to("192.168.1.5", 8437, "secret")
    lines = [line[2:] for line in in_blocks(link, colour=False).split("\n")]
    rows = ["".join(str(int(block in half)) for block in line) for line in lines for half in ("▀█", "▄█")]
    assert decoded(rows) == link


def test_pages_may_load_nothing_from_elsewhere(club):
    assert "default-src 'self'" in club.host.get("/").headers["content-security-policy"]
    assert [club.host.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]


def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_its_length(club):
    body = b" " * (guards.MAX_BODY_MB * 10**6 + 1)
    for content in (body, iter([body])):
        answer = club.host.post("/api/tables/current/records", content=content)
        assert (answer.status_code, answer.json()["kind"]) == (413, "too_large")


def test_a_request_that_ctrl_c_cuts_short_is_told_to_try_again():
    sent = []

    async def cancelled(*request):
        raise asyncio.CancelledError

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "path": "/api/me", "headers": [(b"host", b"localhost")]}
    asyncio.run(guards.Guards(cancelled, Access(False, {Role.HOST: ""}))(scope, None, send))
    assert sent[0]["status"] == 503


def test_an_upload_that_stalls_is_given_up(monkeypatch):
    monkeypatch.setattr(guards, "STALL_S", 0.01)
    with pytest.raises(Refusal, match="stalled"):
        asyncio.run(guards._capped(asyncio.Event().wait, 1)())
