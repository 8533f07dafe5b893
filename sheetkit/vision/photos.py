"""Opens photos and scans."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np
import PIL.Image
from PIL.ExifTags import Base
from PIL.TiffImagePlugin import TiffImageFile

from sheetkit.errors import SheetkitError
from sheetkit.vision import files
from sheetkit.vision.files import Source, WithHeader, format_of, page_headers, stream_of
from sheetkit.vision.pixels import Image

# Measured. These decoders keep several copies of the picture.
_BYTES_PER_PIXEL = {"WEBP": 17, "AVIF": 13}
# A phone's HEIC has 8 bits and coarse colour.
_PHONE_HEIF_BYTES, _HEIF_BYTES = 5.2, 14
_STRIP_PIXELS = 2**18
_JPEG_END = b"\xff\xd9"
# Starts the finest pass over one channel of a progressive JPEG. Without it, the picture is whole but coarse.
_LAST_PASS = re.compile(rb"\xff\xda\x00\x08\x01(.).[\x01-\x3f]\x3f[\x00\x10]", re.DOTALL)
# Bytes that a JPEG decoder takes for more of the picture: none begins a marker.
_JPEG_FILLING = Random(0).randbytes(4096).replace(b"\xff", b"")
# A fax has half as many rows to the inch as columns.
_MOST_STRETCH = 4


def size_of_picture(source: Source, format_: str, header: bytes = b"") -> tuple[int, int]:
    with _opened_heif(source) if format_ == "HEIF" else _opened(source, format_, header) as picture:
        width, height = picture.size
        return width, height


def decode_picture(source: Source, format_: str, header: bytes, long_side_px: int) -> Image:
    """`header` chooses a TIFF's page."""
    if format_ == "HEIF":
        return _decode_heif(source, long_side_px)
    try:
        return _decode(source, format_, header, long_side_px)
    except OSError:
        if format_ != "JPEG":
            raise
    # Some apps leave out the end marker. Only in a file that is cut off does it matter what follows.
    with stream_of(source) as file:
        content = file.read()
    # A download that broke off is padded with zeros.
    content = content[: len(content.rstrip(b"\0")) + 4]
    with _opened(content, format_, header) as image:
        if image.info.get("progressive") and len(set(_LAST_PASS.findall(content))) < len(image.getbands()):
            raise EOFError
    ended = _decode(content + _JPEG_END, format_, header, long_side_px)
    filled = _decode(content + _JPEG_FILLING + _JPEG_END, format_, header, long_side_px)
    if not np.array_equal(ended, filled) or (ended[-1] == 128).all():
        raise EOFError
    return ended


@contextmanager
def _opened(source: Source, format_: str, header: bytes) -> Iterator[PIL.Image.Image]:
    """Through the format's own opener: `PIL.Image.open` would refuse a huge file before we can name it."""
    if PIL.Image.MAX_IMAGE_PIXELS:
        PIL.Image.MAX_IMAGE_PIXELS = max(PIL.Image.MAX_IMAGE_PIXELS, files.MAX_MEGAPIXELS * 10**6)
    PIL.Image.preinit()
    if format_ not in PIL.Image.OPEN:
        PIL.Image.init()
    with stream_of(source) as file:
        stream = WithHeader(file, header) if header else file
        yield PIL.Image.OPEN[format_][0](stream, "")  # type: ignore[arg-type]


def _decode(source: Source, format_: str, header: bytes, long_side_px: int) -> Image:
    with _opened(source, format_, header) as picture:
        files.check_size(*picture.size)
        pixels = math.prod(picture.size)
        shrink = max(1, max(picture.size) // long_side_px)
        picture.draft("RGB", (max(1, picture.width // shrink), max(1, picture.height // shrink)))
        files.check_memory(pixels, _bytes_per_pixel(picture, math.prod(picture.size) / pixels))
        picture.load()
        image = _reduced(
            picture.size, lambda top, end: picture.crop((0, top, picture.width, end)), long_side_px
        )
        return _with_square_pixels(image, picture) if isinstance(picture, TiffImageFile) else image


def _bytes_per_pixel(picture: PIL.Image.Image, decoded_share: float) -> float:
    """At the peak of decoding."""
    kept = decoded_share * (1 if picture.mode in ("1", "L", "P") else 4)
    if isinstance(picture, TiffImageFile):
        tags = picture.tag_v2
        rows = tags.get(Base.TileLength) or tags.get(Base.RowsPerStrip) or picture.height
        strip = min(rows / picture.height, 1) * max(sum(tags.get(Base.BitsPerSample, ())) / 8, kept)
        return float(kept * (1 + (tags.get(Base.Orientation, 1) != 1)) + strip)
    if picture.info.get("progressive"):
        # Every coefficient waits for the last pass.
        samples = [across * down for _, across, down, _ in getattr(picture, "layer", ())]
        return float(kept + 2 * sum(samples) / max(samples))
    return _BYTES_PER_PIXEL.get(picture.format or "", kept)


@contextmanager
def _opened_heif(source: Source) -> Iterator[Any]:
    """Not through Pillow, whose copy would take a 200 MP photo past the limit."""
    import pillow_heif

    with stream_of(source) as file:
        yield pillow_heif.open_heif(file)


def _decode_heif(source: Source, long_side_px: int) -> Image:
    with _opened_heif(source) as heif:
        files.check_size(*heif.size)
        is_usual = (heif.mode, heif.info["bit_depth"], heif.info.get("chroma")) == ("RGB", 8, 420)
        files.check_memory(math.prod(heif.size), _PHONE_HEIF_BYTES if is_usual else _HEIF_BYTES)
        data = memoryview(heif.data)

        def rows(top: int, end: int) -> PIL.Image.Image:
            size, rest = (heif.size[0], end - top), data[top * heif.stride :]
            return PIL.Image.frombytes(heif.mode, size, rest, "raw", heif.mode, heif.stride)

        return _reduced(heif.size, rows, long_side_px)


def _reduced(size: tuple[int, int], crop: Callable[[int, int], PIL.Image.Image], long_side_px: int) -> Image:
    """A strip at a time, as each change of mode makes a copy."""
    (width, height), shrink = size, max(1, max(size) // long_side_px)
    rows = shrink * max(1, _STRIP_PIXELS // (width * shrink))

    def strips() -> Iterator[PIL.Image.Image]:
        return (crop(top, min(top + rows, height)) for top in range(0, height, rows))

    # Pillow would clip deep greys to white.
    is_deep = crop(0, 1).mode.startswith(("I", "F"))
    white = max(1e-6, *(float(np.asarray(strip).max()) for strip in strips())) if is_deep else 255
    image = np.empty((math.ceil(height / shrink), math.ceil(width / shrink), 3), np.uint8)
    for top, strip in zip(range(0, len(image), rows // shrink), strips(), strict=True):
        if is_deep:
            strip = PIL.Image.fromarray((np.asarray(strip, np.float32) * (255 / white)).astype(np.uint8))
        if strip.has_transparency_data:
            paper = PIL.Image.new("RGBA", strip.size, "white")
            strip = PIL.Image.alpha_composite(paper, strip.convert("RGBA"))
        strip = strip if strip.mode == "RGB" else strip.convert("RGB")
        image[top : top + rows // shrink] = np.asarray(strip.reduce(shrink) if shrink > 1 else strip)
    return image


def _with_square_pixels(image: Image, picture: TiffImageFile) -> Image:
    across, down = (float(picture.tag_v2.get(tag) or 1) for tag in (Base.XResolution, Base.YResolution))
    if not 1.2 < max(across / down, down / across) <= _MOST_STRETCH:
        return image
    height, width = image.shape[:2]
    size = round(width * max(1, down / across)), round(height * max(1, across / down))
    return np.asarray(PIL.Image.fromarray(image).resize(size, PIL.Image.Resampling.BILINEAR))


# Half of a 12 MP photo: quick to decode, and enough for a sheet that fills the frame. All games share it.
FIRST_LOOK_PX = 1700
# Enough for the smallest marks and markers.
CLOSER_LOOK_PX = 3400
# Pillow reads these headers in Python.
_PLAIN_HEADERS = ("JPEG", "PNG", "TIFF", "BMP")


@dataclass(frozen=True)
class Photo:
    """One picture of a file. It is decoded on demand, as most need only a fraction of their pixels."""

    format: str
    measure: Callable[[], int]
    decode: Callable[[int], Image]

    @property
    def long_side_px(self) -> int:
        with _decoding(self.format):
            return self.measure()

    def load(self, long_side_px: int) -> Image:
        """RGB, with a long side of this length or more where the picture has that, and less than twice it."""
        with _decoding(self.format):
            return self.decode(long_side_px)


def is_photo(source: Source) -> bool:
    """Also true of a raw photo or an archive, so that it is refused by name and not passed over."""
    try:
        return files.holds_photos(source)
    except OSError:
        # Reading it will say what is wrong.
        return True


def may_have_pages(source: Source) -> bool:
    try:
        return format_of(source) in ("PDF", "TIFF")
    except SheetkitError:
        return False


def page_count(source: Source) -> int:
    """1 for a file that cannot be read: reading it will say why."""
    try:
        return len(_pages_of(source)[0])
    except SheetkitError:
        return 1


def check_head(head: bytes) -> None:
    """Refuses what a file's first kB or more already show to be of no use. It runs no native decoder."""
    size = 0, 0
    if (format_ := format_of(head)) in _PLAIN_HEADERS:
        # The header may end further on.
        with suppress(SheetkitError), _decoding(format_):
            size = size_of_picture(head, format_)
    files.check_size(*size)


def photos_in(source: Source, pages: slice = slice(None)) -> Iterator[Photo]:
    """A page that is damaged or too large is refused when it is loaded, so that the others are still read."""
    indices, photo_at = _pages_of(source)
    return map(photo_at, indices[pages])


def _pages_of(source: Source) -> tuple[range, Callable[[int], Photo]]:
    format_ = files.checked_format(source)
    with _decoding(format_):
        if format_ == "PDF":
            from sheetkit.vision import pdf_pages

            count = pdf_pages.count_pages(source)
            files.check_pages(count)
            return range(count), lambda index: Photo(
                format_,
                partial(pdf_pages.long_side_of_page, source, index),
                partial(pdf_pages.picture_of_page, source, index),
            )
        # Only a TIFF's further frames are pages. In other formats they are previews, depth maps or animation.
        headers: Sequence[bytes] = (format_ == "TIFF" and page_headers(source)) or [b""]
        return range(len(headers)), lambda index: Photo(
            format_,
            lambda: max(size_of_picture(source, format_, headers[index])),
            partial(decode_picture, source, format_, headers[index]),
        )


@contextmanager
def _decoding(format_: str) -> Iterator[None]:
    try:
        yield
    except SheetkitError:
        raise
    except Exception as error:  # Decoders raise every kind of error on a damaged file.
        if isinstance(error, MemoryError) or "memory" in str(error).lower():
            raise SheetkitError(files.NO_MEMORY) from None
        if "password" in str(error).lower():
            raise SheetkitError("the PDF is locked with a password. Save a copy without one.") from None
        if isinstance(error, ImportError):
            raise
        raise SheetkitError(f"this {format_} file is cut off or damaged. Copy or send it again.") from None
