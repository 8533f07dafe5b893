"""What kind of picture a file holds, how large it may be, and what it can turn out to show."""

import io
import math
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, Protocol, runtime_checkable

from sheetkit.errors import SheetkitError
from sheetkit.messages import Message, WayOut

# A file, or its content: the web app never writes a photo to the disk.
Source = Path | bytes

RAW = "this is a raw photo ({}), which sheetkit does not read. Export it as a JPEG."
_ARCHIVE = "this is a {} archive. Unpack it, and give the photos or scans in it."
# Word and Excel files are zips too, but hold no scans.
_OFFICE_PARTS = rb"\[Content_Types\]|_rels/|docProps/|word/|xl/|ppt/|mimetype"
# What holds photos but is not read. These come first, as some begin like a TIFF or have a PDF inside.
_REFUSED = {
    rb"\xff\x0a|\0\0\0\x0cJXL ": "this is a JPEG XL file, which sheetkit does not read. Save it as a JPEG.",
    rb"II\*\0.{4}CR": RAW.format("CR2"),
    rb".{4}ftypcrx ": RAW.format("CR3"),
    rb"FUJIFILMCCD-RAW": RAW.format("RAF"),
    rb"IIR[OS]|MMOR": RAW.format("ORF"),
    rb"IIU\0": RAW.format("RW2"),
    rb"PK\x03\x04.{26}(?!" + _OFFICE_PARTS + rb")": _ARCHIVE.format("zip"),
    rb"7z\xbc\xaf": _ARCHIVE.format("7z"),
    rb"Rar!\x1a": _ARCHIVE.format("RAR"),
    rb".{257}ustar": _ARCHIVE.format("tar"),
}
_FORMATS = {
    rb"\xff\xd8\xff": "JPEG",
    rb"\x89PNG": "PNG",
    rb"II[*+]\0|MM\0[*+]": "TIFF",
    rb"BM": "BMP",
    rb"RIFF.{4}WEBP": "WEBP",
    rb".{4}ftypavif": "AVIF",
    rb".{4}ftyp(hei[cxms]|hevc|mif1|msf1)": "HEIF",
    rb"(?!PK).*%PDF-": "PDF",
}
_NOT_A_PHOTO = Message(
    "this is not a photo or a scan. Give a JPEG, HEIC, PNG, WebP, TIFF or PDF", WayOut.SCORE_RECORD, "."
)
_HEAD_BYTES = 1024


def format_of(source: Source) -> str:
    """Pillow's name for it, or "PDF". Any other file is refused."""
    head = _head(source)
    if refusal := _match(head, _REFUSED):
        raise SheetkitError(refusal)
    if format_ := _match(head, _FORMATS):
        return format_
    raise SheetkitError(_NOT_A_PHOTO)


def holds_photos(source: Source) -> bool:
    return _match(_head(source), _REFUSED | _FORMATS) is not None


def stream_of(source: Source) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def _head(source: Source) -> bytes:
    with stream_of(source) as file:
        return file.read(_HEAD_BYTES)


def _match(head: bytes, patterns: dict[bytes, str]) -> str | None:
    return next((name for pattern, name in patterns.items() if re.match(pattern, head, re.DOTALL)), None)


MAX_MEGAPIXELS = 210
MAX_MEGABYTES = 100
MAX_PAGES = 1000
# JPEG's own limit. A decoder's memory also grows with the length of a row, and with their number.
MAX_SIDE_PX = 65_535
# With the file and the program beside it, a process then stays under 1.5 GB.
_DECODER_BYTES = 1.1e9
NO_MEMORY = "memory ran out while reading this picture. Close other programs, or save it as a smaller JPEG."


def checked_format(source: Source) -> str:
    try:
        if not (size := len(source) if isinstance(source, bytes) else source.stat().st_size):
            raise SheetkitError("the file is empty. Copy it from the phone again.")
        format_ = format_of(source)
    except FileNotFoundError:
        raise SheetkitError("there is no such file. Check the name and the folder.") from None
    except OSError as error:
        raise SheetkitError(f"the file cannot be opened: {error.strerror}.") from None
    if size > MAX_MEGABYTES * 10**6:
        raise SheetkitError(
            f"the file has {_millions(size)} MB, and the limit is {MAX_MEGABYTES} MB. Save it smaller."
        )
    return format_


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise SheetkitError(f"the file has more than {MAX_PAGES:,} pages, which is the limit. Split it.")


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise SheetkitError(
            f"the picture has {_millions(width * height)} megapixels, and the limit is {MAX_MEGAPIXELS}. "
            "Take it again at the camera's usual size."
        )
    if max(width, height) > MAX_SIDE_PX:
        raise SheetkitError(
            f"the picture is {max(width, height):,} pixels long, and the limit is {MAX_SIDE_PX:,}. "
            "Save each sheet as a picture of its own."
        )


def check_memory(pixels: int, bytes_per_pixel: float) -> None:
    """Before decoding, since a decoder that runs out of memory reports a broken file."""
    most_megapixels = int(_DECODER_BYTES / bytes_per_pixel / 10**6)
    if pixels > most_megapixels * 10**6:
        raise SheetkitError(
            f"the picture has {_millions(pixels)} megapixels, and saved this way it takes so much memory "
            f"that the limit is {most_megapixels}. Save it smaller, or as an ordinary JPEG."
        )
    # Raises MemoryError if so much cannot be had. Memory that is never written to costs nothing.
    import numpy as np

    np.empty(int(pixels * bytes_per_pixel), np.uint8)


def _millions(count: int) -> str:
    """Rounded up, so that what is over a limit never reads as the limit itself."""
    return f"{math.ceil(count / 10**5) / 10:,.1f}".removesuffix(".0")


# A TIFF's pages. Pillow reaches a page only through all before it, and takes a preview for a page.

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
    from PIL.ExifTags import Base

    pages, previews = list[bytes](), list[bytes]()
    with stream_of(source) as file:
        for header, tags in _directories(file):
            is_page = not tags.get(Base.NewSubfileType, 0) & _NO_PAGE
            if Base.DNGVersion in tags:
                raise SheetkitError(RAW.format("DNG"))
            is_from_sensor = tags.get(Base.PhotometricInterpretation) in _SENSOR_VALUES
            if is_from_sensor or (Base.SubIFDs in tags and not is_page):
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
    parts = ("Q", "HHQ8s", "Q") if is_big else ("H", "HHI4s", "I")
    count, entry, place = (struct.Struct(order + part) for part in parts)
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


# What a photo can turn out to show. A reader may also give a page that the whole table shares.

# The scale of a flattened page.
PX_PER_MM = 5


@runtime_checkable
class Seen(Protocol):
    """What one player hands in, as its game's reader saw it."""

    game: ClassVar[str]

    @property
    def picture(self) -> object: ...


@dataclass(frozen=True)
class Unreadable:
    """The cause and the way out, without the file's name."""

    message: str


@dataclass(frozen=True)
class EmptyPage(Unreadable):
    """No fault among a scan's other pages, where it is the back of a sheet."""
