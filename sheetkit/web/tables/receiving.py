"""Takes photos in, within the limits, and has them read. A photo is only ever in memory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Request

from sheetkit.api.scan import CUT_SHORT
from sheetkit.errors import SheetkitError
from sheetkit.reading.detections import Unreadable
from sheetkit.reading.photos import check_head
from sheetkit.tables.pool import CutShortError, Pool, Priority
from sheetkit.tables.uploads import Found, read_photo
from sheetkit.web.phrases import for_the_web
from sheetkit.web.refusals import Kind, Refusal

# A class of sixty can send at once, in photos of the usual 5 MB.
MOST_PHOTOS, MOST_MEGABYTES = 64, 400
# A phone's EXIF data and preview can fill the first few hundred kB of a JPEG.
_HEAD_CHECKS = (2**10, 2**17, 2**20)
# A scanner's stack takes its turns with everybody else's photos.
_PAGES_AT_A_TIME = 4
_BUSY = "sheetkit is busy with other photos. Try again in a moment."


class Intake:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._photos = self._bytes = 0

    @asynccontextmanager
    async def receiving(self, request: Request) -> AsyncIterator[bytes]:
        """The request's photo, which holds its place in the queue until the block ends."""
        if self._photos >= MOST_PHOTOS:
            raise Refusal(Kind.BUSY, _BUSY)
        held = 0

        def hold(size: int) -> None:
            nonlocal held
            if size > held:
                if self._bytes + size - held > MOST_MEGABYTES * 10**6:
                    raise Refusal(Kind.BUSY, _BUSY)
                self._bytes, held = self._bytes + size - held, size

        async def whole() -> bytes:
            photo = bytearray()
            async for chunk in request.stream():
                hold(len(photo) + len(chunk))
                photo += chunk
                if any(len(photo) - len(chunk) < mark <= len(photo) for mark in _HEAD_CHECKS):
                    _check(bytes(photo))
            return bytes(photo)

        self._photos += 1
        try:
            hold(int(request.headers.get("content-length", 0)))
            yield await whole()
        finally:
            self._photos -= 1
            self._bytes -= held

    async def read(self, photo: bytes, most_pages: int) -> list[Found]:
        found: list[Found] = []
        first, count = 0, 1
        while first < count:
            pages = slice(first, first + _PAGES_AT_A_TIME)
            try:
                more, count = await self._pool.run(Priority.QUEUED, read_photo, photo, pages, most_pages)
            except CutShortError:
                more = [Unreadable(CUT_SHORT)]
            if count > most_pages:
                raise Refusal(
                    Kind.TOO_LARGE, f"This file has {count} pages, and a table holds {most_pages} sheets."
                )
            found += more
            first = pages.stop
        return found


def _check(head: bytes) -> None:
    try:
        check_head(head)
    except SheetkitError as error:
        raise Refusal(Kind.UNREADABLE, for_the_web(str(error))) from None
