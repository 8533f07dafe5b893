"""What kind of file this is. Its first bytes decide, not its name."""

import io
import re
from pathlib import Path
from typing import BinaryIO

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
