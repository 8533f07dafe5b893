"""How large a photo or a scan may be."""

import math

import numpy as np

from sheetkit.errors import SheetkitError

MAX_MEGAPIXELS = 210
MAX_MEGABYTES = 100
MAX_PAGES = 1000
# JPEG's own limit. A decoder's memory also grows with the length of a row, and with their number.
MAX_SIDE_PX = 65_535
# With the file and the program beside it, a process then stays under 1.5 GB.
_DECODER_BYTES = 1.1e9
NO_MEMORY = "memory ran out while reading this picture. Close other programs, or save it as a smaller JPEG."


def check_bytes(size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise SheetkitError(
            f"the file has {_millions(size)} MB, and the limit is {MAX_MEGABYTES} MB. Save it smaller."
        )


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
    np.empty(int(pixels * bytes_per_pixel), np.uint8)


def _millions(count: int) -> str:
    """Rounded up, so that what is over a limit never reads as the limit itself."""
    return f"{math.ceil(count / 10**5) / 10:,.1f}".removesuffix(".0")
