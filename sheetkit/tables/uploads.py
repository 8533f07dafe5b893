"""An entry that comes in, with the pictures that may be kept of it."""

import io
from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image

from sheetkit.tables.entries import Entry

_JPEG_QUALITY = 82


@dataclass(frozen=True)
class Upload:
    entry: Entry
    # JPEGs that are made from pixels, so nothing of the camera's or the place's is in them.
    pictures: Mapping[str, bytes]


def jpeg_of(picture: Image.Image) -> bytes:
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return jpeg.getvalue()
