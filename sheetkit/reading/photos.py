"""Opens photos and scans. The content decides what a file is, not its name."""

import io
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import PIL.Image

from sheetkit.errors import SheetkitError
from sheetkit.messages import Message, WayOut
from sheetkit.reading.pixels import Image

# A file, or its content: the web app never writes a photo to the disk.
Source = Path | bytes

MAX_MEGAPIXELS = 210
MAX_MEGABYTES = 100
MAX_PAGES = 1000
# Enough for the smallest marks and markers.
CLOSER_LOOK_PX = 3400
# What a PDF page counts as: about 350 dpi for A4.
_PDF_LONG_SIDE_PX = 4000
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
_SIGNATURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
    b"BM": "BMP",
}
_NOT_A_PHOTO = Message(
    "this is not a photo or a scan. Give a JPEG, HEIC, PNG, WebP, TIFF or PDF", WayOut.SCORE_RECORD, "."
)
_HEAD_BYTES = 1024
# PDFium must never run in two threads at once.
_PDFIUM = threading.Lock()


@dataclass(frozen=True)
class Photo:
    """One picture of a file. It is decoded on demand, as most need only a fraction of their pixels."""

    long_side_px: int
    # RGB, with a long side of the given length or more where the picture has that, and less than twice it.
    load: Callable[[int], Image]


def is_photo(path: Source) -> bool:
    try:
        return _format_of(path) is not None
    except OSError:
        # Reading it will say what is wrong.
        return True


def may_have_pages(path: Source) -> bool:
    return _format_of(path) in ("PDF", "TIFF")


def page_count(path: Source) -> int:
    """1 for a file that cannot be read: reading it will say why."""
    try:
        return max(1, len(list(photos_in(path)))) if may_have_pages(path) else 1
    except (SheetkitError, OSError):
        return 1


def check_head(head: bytes) -> None:
    """Refuses what a file's first kB or more already show to be of no use. It runs no native decoder."""
    if (format_ := _format_of(head)) is None:
        raise SheetkitError(_NOT_A_PHOTO)
    if format_ not in _SIGNATURES.values():
        return
    try:
        with _decoding(format_), _open(head, format_) as picture:
            size = picture.size
    except SheetkitError:
        # The header may end further on.
        return
    _check_pixels(math.prod(size))


def photos_in(path: Source) -> Iterator[Photo]:
    try:
        size, format_ = len(path) if isinstance(path, bytes) else path.stat().st_size, _format_of(path)
    except FileNotFoundError:
        raise SheetkitError("there is no such file. Check the name and the folder.") from None
    except OSError as error:
        raise SheetkitError(f"the file cannot be opened: {error.strerror}.") from None
    if not size:
        raise SheetkitError("the file is empty. Copy it from the phone again.")
    if size > MAX_MEGABYTES * 10**6:
        raise SheetkitError(
            f"the file has {size / 10**6:.0f} MB, and the limit is {MAX_MEGABYTES} MB. Save it smaller."
        )
    if format_ is None:
        raise SheetkitError(_NOT_A_PHOTO)
    yield from _pdf_pages(path) if format_ == "PDF" else _pictures(path, format_)


def _format_of(path: Source) -> str | None:
    with io.BytesIO(path) if isinstance(path, bytes) else path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head[4:8] == b"ftyp":
        return "AVIF" if head[8:12] == b"avif" else "HEIF" if head[8:12] in _HEIF_BRANDS else None
    if head[:4] == b"RIFF":
        return "WEBP" if head[8:12] == b"WEBP" else None
    found = next((name for start, name in _SIGNATURES.items() if head.startswith(start)), None)
    return found or ("PDF" if b"%PDF-" in head else None)


@contextmanager
def _decoding(format_: str) -> Iterator[None]:
    try:
        yield
    except SheetkitError:
        raise
    except Exception as error:  # Decoders raise every kind of error on a damaged file.
        if "password" in str(error).lower():
            raise SheetkitError("the PDF is locked with a password. Save a copy without one.") from None
        raise SheetkitError(f"this {format_} file is cut off or damaged. Copy or send it again.") from None


def _open(path: Source, format_: str) -> PIL.Image.Image:
    """Through the format's own opener: `PIL.Image.open` would refuse a huge file before we can name it."""
    if PIL.Image.MAX_IMAGE_PIXELS:
        PIL.Image.MAX_IMAGE_PIXELS = max(PIL.Image.MAX_IMAGE_PIXELS, MAX_MEGAPIXELS * 10**6)
    if format_ == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    PIL.Image.preinit()
    if format_ not in PIL.Image.OPEN:
        PIL.Image.init()
    file, name = (io.BytesIO(path), "") if isinstance(path, bytes) else (path, str(path))
    return PIL.Image.OPEN[format_][0](file, name)  # type: ignore[arg-type]


def _pictures(path: Source, format_: str) -> Iterator[Photo]:
    with _decoding(format_), _open(path, format_) as picture:
        sizes = [picture.size]
        # Only a TIFF's further frames are pages. In other formats they are previews, depth maps or animation.
        while format_ == "TIFF" and len(sizes) <= MAX_PAGES:
            try:
                picture.seek(len(sizes))
            except EOFError:
                break
            sizes.append(picture.size)
    _check_pages(len(sizes))
    _check_pixels(max(map(math.prod, sizes)))
    for index, size in enumerate(sizes):
        yield Photo(max(size), partial(_decode, path, format_, index))


def _decode(path: Source, format_: str, index: int, long_side_px: int) -> Image:
    with _decoding(format_), _open(path, format_) as picture:
        if index:
            picture.seek(index)
        shrink = max(1, max(picture.size) // long_side_px)
        picture.draft("RGB", (max(1, picture.width // shrink), max(1, picture.height // shrink)))
        rgb = _as_rgb(picture)
        shrink = max(rgb.size) // long_side_px
        return np.asarray(rgb.reduce(shrink) if shrink > 1 else rgb)


def _as_rgb(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith(("I", "F")):
        # Pillow would clip deep greys to white.
        deep = np.asarray(picture, np.float32)
        picture = PIL.Image.fromarray((deep * (255 / max(float(deep.max()), 1e-6))).astype(np.uint8))
    if picture.has_transparency_data:
        picture = PIL.Image.alpha_composite(
            PIL.Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")
        )
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _pdf_pages(path: Source) -> Iterator[Photo]:
    import pypdfium2

    def render(index: int, long_side_px: int) -> Image:
        with _PDFIUM, _decoding("PDF"), pypdfium2.PdfDocument(path) as document:
            page = document[index]
            bitmap = page.render(scale=long_side_px / max(page.get_size()), rev_byteorder=True)
            return np.array(bitmap.to_numpy()[..., :3])

    with _PDFIUM, _decoding("PDF"), pypdfium2.PdfDocument(path) as document:
        pages = len(document)
    _check_pages(pages)
    for index in range(pages):
        yield Photo(_PDF_LONG_SIDE_PX, partial(render, index))


def _check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise SheetkitError(f"the file has more than {MAX_PAGES:,} pages, which is the limit. Split it.")


def _check_pixels(pixels: int) -> None:
    if (megapixels := pixels / 10**6) > MAX_MEGAPIXELS:
        raise SheetkitError(
            f"the picture has {megapixels:.0f} megapixels, and the limit is {MAX_MEGAPIXELS}. "
            "Take it again at the camera's usual size."
        )
