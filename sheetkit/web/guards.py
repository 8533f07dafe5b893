"""What every request passes before a route sees it, and the headers that every answer gets."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sheetkit.reading.limits import MAX_MEGABYTES
from sheetkit.tables.visitors import Role, Visitor, digest_of, new_secret
from sheetkit.web.access import Access
from sheetkit.web.addresses import OwnNames
from sheetkit.web.refusals import Kind, Refusal

# A layout or record may have 1 MB, and escaping it for JSON can multiply that.
MAX_BODY_MB = 4
# A phone that has sent nothing for this long has left, and must not keep its place in the queue.
STALL_S = 30
_FILE_ROUTE = re.compile(r"/api/tables/[^/]+/photos|/api/design/uploads|/api/folders")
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
        self._app, self._access, self._names = app, access, OwnNames(access.lan)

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
        if not parts or parts[1] not in self._names:
            raise Refusal(Kind.FORBIDDEN, "sheetkit does not go by this name. Use the link that it printed.")
        origin = request.headers.get("origin", f"http://{host}").lower()
        elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin != f"http://{host}" or (elsewhere and request.scope["path"] != "/"):
            raise Refusal(Kind.FORBIDDEN, "sheetkit takes no requests from other sites. Use its own page.")

    def _admit(self, request: Request, cookies: dict[str, str]) -> Response | None:
        """Notes who is asking. A link's secret moves into a cookie, and out of the address bar."""
        access = self._access
        key = request.query_params.get("key") if access.lan and request.scope["path"] == "/" else None
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offered = (
            key,
            bearer if scheme.lower() == "bearer" else None,
            request.cookies.get(access.cookie("key")),
        )
        roles = set(map(access.role_for, offered))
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
    return HTMLResponse(
        page, refusal.status_code, {**(refusal.headers or {}), "Content-Security-Policy": policy}
    )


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
                headers.append(
                    "Set-Cookie", f"{name}={value}; Max-Age={_COOKIE_S}; Path=/; HttpOnly; SameSite=Lax"
                )
        await send(message)

    return sending
