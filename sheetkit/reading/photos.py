"""Opens photos and scans."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from sheetkit.errors import SheetkitError
from sheetkit.reading import limits
from sheetkit.reading.formats import Source, format_of, holds_photos
from sheetkit.reading.pictures import decode_picture, size_of_picture
from sheetkit.reading.pixels import Image
from sheetkit.reading.tiff import page_headers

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
        return holds_photos(source)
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
    limits.check_size(*size)


def photos_in(source: Source, pages: slice = slice(None)) -> Iterator[Photo]:
    """A page that is damaged or too large is refused when it is loaded, so that the others are still read."""
    indices, photo_at = _pages_of(source)
    return map(photo_at, indices[pages])


def _pages_of(source: Source) -> tuple[range, Callable[[int], Photo]]:
    format_ = _checked_format(source)
    with _decoding(format_):
        if format_ == "PDF":
            from sheetkit.reading import pdf_pages

            count = pdf_pages.count_pages(source)
            limits.check_pages(count)
            return range(count), lambda index: Photo(
                format_,
                partial(pdf_pages.long_side_of_page, source, index),
                partial(pdf_pages.render_page, source, index),
            )
        # Only a TIFF's further frames are pages. In other formats they are previews, depth maps or animation.
        headers: Sequence[bytes] = (format_ == "TIFF" and page_headers(source)) or [b""]
        return range(len(headers)), lambda index: Photo(
            format_,
            lambda: max(size_of_picture(source, format_, headers[index])),
            partial(decode_picture, source, format_, headers[index]),
        )


def _checked_format(source: Source) -> str:
    try:
        if not (size := len(source) if isinstance(source, bytes) else source.stat().st_size):
            raise SheetkitError("the file is empty. Copy it from the phone again.")
        format_ = format_of(source)
    except FileNotFoundError:
        raise SheetkitError("there is no such file. Check the name and the folder.") from None
    except OSError as error:
        raise SheetkitError(f"the file cannot be opened: {error.strerror}.") from None
    limits.check_bytes(size)
    return format_


@contextmanager
def _decoding(format_: str) -> Iterator[None]:
    try:
        yield
    except SheetkitError:
        raise
    except Exception as error:  # Decoders raise every kind of error on a damaged file.
        if isinstance(error, MemoryError) or "memory" in str(error).lower():
            raise SheetkitError(limits.NO_MEMORY) from None
        if "password" in str(error).lower():
            raise SheetkitError("the PDF is locked with a password. Save a copy without one.") from None
        if isinstance(error, ImportError):
            raise
        raise SheetkitError(f"this {format_} file is cut off or damaged. Copy or send it again.") from None
