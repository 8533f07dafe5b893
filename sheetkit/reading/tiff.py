"""A TIFF's pages. Pillow reaches a page only through all before it, and takes a preview for a page."""

import struct
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

from PIL.ExifTags import Base

from sheetkit.errors import SheetkitError
from sheetkit.reading.formats import RAW, Source, stream_of
from sheetkit.reading.limits import check_pages

# In NewSubfileType: a smaller copy of another picture, or a mask for one.
_NO_PAGE = 0b101
# In PhotometricInterpretation: a camera sensor's own values.
_SENSOR_VALUES = (32803, 34892)
_SHORT = 3


def page_headers(source: Source) -> list[bytes]:
    """For each page, a header with which the file would begin at that page."""
    if isinstance(source, bytes):
        return _page_headers(source)
    status = source.stat()
    return _remembered(source, (status.st_ino, status.st_size, status.st_mtime_ns))


class WithHeader:
    """A file that reads as if it began with another header."""

    def __init__(self, file: BinaryIO, header: bytes) -> None:
        self._file, self._header = file, header

    def read(self, size: int = -1) -> bytes:
        patch = self._header[self._file.tell() :]
        data = self._file.read(size)
        return patch[: len(data)] + data[len(patch) :]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


@lru_cache(4)
def _remembered(path: Path, version: object) -> list[bytes]:
    """A stack is read a page at a time, and each would go through the whole file again."""
    return _page_headers(path)


def _page_headers(source: Source) -> list[bytes]:
    pages, previews = list[bytes](), list[bytes]()
    with stream_of(source) as file:
        for header, tags in _directories(file):
            is_page = not tags.get(Base.NewSubfileType, 0) & _NO_PAGE
            if Base.DNGVersion in tags:
                raise SheetkitError(RAW.format("DNG"))
            if tags.get(Base.PhotometricInterpretation) in _SENSOR_VALUES or (
                Base.SubIFDs in tags and not is_page
            ):
                raise SheetkitError(RAW.format("NEF, ARW or the like"))
            (pages if is_page else previews).append(header)
            check_pages(max(len(pages), len(previews)))
    return pages or previews


def _directories(file: BinaryIO) -> Iterator[tuple[bytes, dict[int, int]]]:
    """The header that leads to each, and its tags. Only tags of one small number have their true value."""
    start = file.read(4)
    order = "<" if start.startswith(b"II") else ">"
    is_big = b"+" in start
    start += file.read(4 * is_big)
    count, entry, place = (
        struct.Struct(order + part) for part in (("Q", "HHQ8s", "Q") if is_big else ("H", "HHI4s", "I"))
    )
    seen = {0}
    while (offset := place.unpack(file.read(place.size))[0]) not in seen:
        seen.add(offset)
        file.seek(offset)
        (entries,) = count.unpack(file.read(count.size))
        tags = {
            tag: struct.unpack_from(order + ("H" if kind == _SHORT else "I"), value)[0]
            for tag, kind, _, value in entry.iter_unpack(file.read(min(entries, 2**16) * entry.size))
        }
        yield start + place.pack(offset), tags
