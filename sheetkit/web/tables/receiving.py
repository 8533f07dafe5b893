"""Takes the body of an upload in, within the limits. A photo is only ever in memory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Request

from sheetkit.errors import SheetkitError
from sheetkit.reading.photos import check_head
from sheetkit.tables.refusals import UnreadableError
from sheetkit.web.refusals import Kind, Refusal

# A class of sixty can send at once, in photos of the usual 5 MB.
MOST_PHOTOS, MOST_MEGABYTES = 64, 400
# A phone's EXIF data and preview can fill the first few hundred kB of a JPEG.
_HEAD_CHECKS = (2**10, 2**17, 2**20)
_BUSY = "sheetkit is busy with other photos. Try again in a moment."


class Receiver:
    def __init__(self) -> None:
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
                    check_head(bytes(photo))
            return bytes(photo)

        self._photos += 1
        try:
            hold(int(request.headers.get("content-length", 0)))
            try:
                photo = await whole()
            except SheetkitError as error:
                raise UnreadableError(error.message) from None
            yield photo
        finally:
            self._photos -= 1
            self._bytes -= held
