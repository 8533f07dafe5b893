"""Who may ask what: the host and guests, how phones join, and what every request passes first."""

import asyncio
import re
import secrets
import socket
import time
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import numpy as np
import psutil
import zxingcpp
from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field
from starlette.datastructures import MutableHeaders
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sheetkit.tables.database import put_setting, secret_name
from sheetkit.tables.entries import Role, Visitor, digest_of, new_secret
from sheetkit.vision.files import MAX_MEGABYTES
from sheetkit.web.refusals import Kind, Refusal

LOOPBACK = "127.0.0.1"
ADVICE = (
    "Put the phones on the same Wi-Fi as this computer, and turn off any VPN.",
    "Let sheetkit (Python) through this computer's firewall, for private networks.",
    "A guest Wi-Fi, as in a café or hotel, keeps its devices apart. Use the main network.",
    "Or turn on a phone's hotspot, and join it with this computer and the others. It needs no internet.",
)
# Interfaces of containers, virtual machines and tunnels, which a phone at the table seldom reaches.
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "lxc", "lxd", "cni",
    "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "bridge",
)  # fmt: skip
_WIRELESS = ("wl", "wi-fi", "wifi", "en0")
# A host who turns to a hotspot gets a new address while we run.
_REFRESH_S = 2


@dataclass(frozen=True)
class Address:
    ip: str
    interface: str


def own_addresses() -> list[Address]:
    """From the list of interfaces, without loopback. The one that a phone most likely reaches is first."""
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    found = [
        Address(entry.address, name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name not in down and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def link_to(ip: str, port: int, secret: str | None = None) -> str:
    return f"http://{ip}:{port}/" + (f"?key={secret}" if secret else "")


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, name = IPv4Address(address.ip), address.interface.lower()
    return (
        name.startswith(_VIRTUAL),
        ip.is_link_local,
        not ip.is_private,
        not name.startswith(_WIRELESS),
        not address.ip.startswith("192.168."),
    )


# The light border that a camera needs, in modules.
_QUIET = 3
_HALVES = {"00": " ", "10": "▀", "01": "▄", "11": "█"}
# Black on white whatever the terminal's theme, as some cameras do not read the inverse.
_INKED, _PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[0m"


def modules_of(text: str) -> list[str]:
    """Rows of 1 for dark and 0 for light, with the border."""
    symbol = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="L")
    dark = np.asarray(symbol.to_image(scale=1, add_quiet_zones=False)) < 128
    return ["".join(map(str, row)) for row in np.pad(dark, _QUIET).astype(int)]


def in_blocks(text: str, colour: bool) -> str:
    """Two rows to a line, which makes the modules square."""
    rows = modules_of(text)
    lines = (
        "".join(_HALVES[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue="0" * len(rows))
    )
    return "\n".join(f"  {_INKED}{line}{_PLAIN}" if colour else f"  {line}" for line in lines)


@dataclass
class Access:
    """The two secrets are drawn apart, so neither follows from the other."""

    lan: bool
    secrets: dict[Role, str]
    guests_seen: set[str] = field(default_factory=set)

    def role_for(self, secret: str | None) -> Role | None:
        if not self.lan:
            return Role.HOST
        given = digest_of(secret or "")
        roles = (role for role in Role if secrets.compare_digest(given, digest_of(self.secrets[role])))
        return next(roles, None)

    def cookie(self, purpose: str) -> str:
        """Cookies are shared among ports, so two servers on one computer must not use the same names."""
        return f"sheetkit-{purpose}-{digest_of(self.secrets[Role.HOST])[:6]}"


async def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


CurrentVisitor = Annotated[Visitor, Depends(visitor_of)]


async def require_host(visitor: CurrentVisitor) -> None:
    visitor.require_host()


# A layout or record may have 1 MB, and escaping it for JSON can multiply that.
MAX_BODY_MB = 4
# A phone that has sent nothing for this long has left, and must not keep its place in the queue.
STALL_S = 30
_FILE_ROUTE = re.compile(r"/api/tables/[^/]+/photos|/api/design/(uploads|trial)|/api/folders")
_HOST_HEADER = re.compile(r"(\[[0-9a-f:]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")
# The longest that browsers keep a cookie.
_COOKIE_S = 400 * 24 * 3600
_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
_NO_SECRET = "This device has not joined. Scan the QR code on the host's screen."


class Guards:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        # What a Host header may call this computer.
        self._names, self._addresses = {"localhost", LOOPBACK, "[::1]"}, set[str]()
        if access.lan:
            self._names.add(f"{socket.gethostname().lower().partition('.')[0]}.local")
        self._next_look = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, cookies = Request(scope), dict[str, str]()
        limit_mb = MAX_MEGABYTES if _FILE_ROUTE.fullmatch(scope["path"]) else MAX_BODY_MB
        try:
            self._refuse_strangers(request)
            answer = self._admit(request, cookies)
            length = request.headers.get("content-length", "")
            _refuse_over(int(length) if length.isdecimal() else 0, limit_mb)
        except Refusal as refusal:
            is_page = refusal.kind is Kind.NO_SECRET and scope["path"] == "/"
            answer = _locked_page(refusal) if is_page else refusal.response()
        send = _with_headers(send, cookies)
        try:
            await (answer or self._app)(scope, _capped(receive, limit_mb), send)
        except asyncio.CancelledError:
            # Only Ctrl-C cancels a request. Its page then keeps trying, and gets through after a restart.
            with suppress(RuntimeError):
                await Refusal(Kind.BUSY, "sheetkit is stopping. Try again.").response()(scope, receive, send)

    def _refuse_strangers(self, request: Request) -> None:
        """Another site's page could reach us by pointing its name at this computer, or by a plain form."""
        host = request.headers.get("host", "").lower()
        parts = _HOST_HEADER.fullmatch(host)
        if not parts or not (parts[1] in self._names or self._is_own_address(parts[1])):
            raise Refusal(Kind.FORBIDDEN, "sheetkit does not go by this name. Use the link that it printed.")
        origin = request.headers.get("origin", f"http://{host}").lower()
        elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin != f"http://{host}" or (elsewhere and request.scope["path"] != "/"):
            raise Refusal(Kind.FORBIDDEN, "sheetkit takes no requests from other sites. Use its own page.")

    def _is_own_address(self, ip: str) -> bool:
        if self._access.lan and time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _REFRESH_S
            self._addresses = {address.ip for address in own_addresses()}
        return ip in self._addresses

    def _admit(self, request: Request, cookies: dict[str, str]) -> Response | None:
        """Notes who is asking. A link's secret moves into a cookie, and out of the address bar."""
        access = self._access
        key = request.query_params.get("key") if access.lan and request.scope["path"] == "/" else None
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        token = bearer if scheme.lower() == "bearer" else None
        roles = set(map(access.role_for, (key, token, request.cookies.get(access.cookie("key")))))
        # The host stays the host after trying the guests' link.
        role = next((role for role in Role if role in roles), None)
        if role is None:
            raise Refusal(Kind.NO_SECRET, _NO_SECRET)
        device = request.cookies.get(access.cookie("device"))
        if not device:
            device = cookies[access.cookie("device")] = new_secret()
        elif role is Role.GUEST:
            access.guests_seen.add(digest_of(device))
        request.state.visitor = Visitor(role, digest_of(device))
        if key is None:
            return None
        cookies[access.cookie("key")] = access.secrets[role]
        return RedirectResponse("/", 303)


def _locked_page(refusal: Refusal) -> Response:
    """It carries its own style, as no file is served without the secret."""
    page = Path(__file__).with_name("locked.html").read_text(encoding="utf-8")
    policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    headers = {**(refusal.headers or {}), "Content-Security-Policy": policy}
    return HTMLResponse(page, refusal.status_code, headers)


def _refuse_over(size: int, limit_mb: int) -> None:
    if size > limit_mb * 10**6:
        is_file = limit_mb == MAX_MEGABYTES
        way_out = "Save a photo as a JPEG, or send a PDF in parts" if is_file else "Send less at a time"
        what = "file" if is_file else "request"
        raise Refusal(Kind.TOO_LARGE, f"This {what} is larger than the limit of {limit_mb} MB. {way_out}.")


def _capped(receive: Receive, limit_mb: int) -> Receive:
    size, more = 0, True

    async def counting() -> Message:
        nonlocal size, more
        try:
            async with asyncio.timeout(STALL_S if more else None):
                message = await receive()
        except TimeoutError:
            raise Refusal(Kind.TOO_SLOW, "The upload stalled. Move nearer the Wi-Fi, and retry.") from None
        size, more = size + len(message.get("body", b"")), message.get("more_body", False)
        _refuse_over(size, limit_mb)
        return message

    return counting


def _with_headers(send: Send, cookies: dict[str, str]) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
            for name, value in cookies.items():
                cookie = f"{name}={value}; Max-Age={_COOKIE_S}; Path=/; HttpOnly; SameSite=Lax"
                headers.append("Set-Cookie", cookie)
        await send(message)

    return sending


router = APIRouter(prefix="/api", tags=["joining"])


class Me(BaseModel):
    role: Role
    lan: bool = Field(description="Whether phones can join.")


class Link(BaseModel):
    address: str
    interface: str
    url: str
    qr: list[str] = Field(description="The QR symbol's rows, with 1 for a dark module.")


class Invitation(BaseModel):
    links: list[Link] = Field(description="One for each address, the likeliest first. None without --lan.")
    guests: int = Field(description="The devices that have got through since the start.")
    advice: list[str] = Field(description="What to try when none does.")


@router.get("/me")
async def who_is_asking(request: Request, visitor: CurrentVisitor) -> Me:
    return Me(role=visitor.role, lan=request.app.state.access.lan)


@router.get("/invitation", dependencies=[Depends(require_host)])
async def get_invitation(request: Request, role: Role = Role.GUEST) -> Invitation:
    """The links by which a phone joins in that role. For the host only."""
    access: Access = request.app.state.access
    addresses = own_addresses() if access.lan else []
    links = [
        Link(address=address.ip, interface=address.interface, url=url, qr=modules_of(url))
        for address in sorted(addresses, key=lambda address: address.ip != request.app.state.address)
        for url in [link_to(address.ip, request.scope["server"][1], access.secrets[role])]
    ]
    return Invitation(links=links, guests=len(access.guests_seen), advice=list(ADVICE))


@router.post("/invitation", dependencies=[Depends(require_host)])
async def renew_invitation(request: Request) -> Invitation:
    """Draws a new secret for the guests, who must all scan again. For the host only."""
    access: Access = request.app.state.access
    secret = new_secret()
    await request.app.state.database.run(put_setting, secret_name(Role.GUEST), secret)
    access.secrets[Role.GUEST] = secret
    access.guests_seen.clear()
    return await get_invitation(request)
