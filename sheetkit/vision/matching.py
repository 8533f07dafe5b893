"""Finds a page in a photo by the picture of its blank."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import PIL.Image

from sheetkit.documents.pictures import bitmap_of
from sheetkit.errors import SheetkitError
from sheetkit.vision.photos import photos_in
from sheetkit.vision.pixels import Image

_BLANK_PX = 2000


@dataclass(frozen=True, eq=False)
class Reference:
    picture: Image


# A layout is read again at every keystroke, and a worker gets its blanks anew with every photo.
@lru_cache(maxsize=16)
def blank_in(content: bytes, page: int, name: str) -> Reference:
    """Upright as a viewer shows it. `page` is from 1, and `name` stands for the file in errors."""
    if b"%PDF-" in content[:1024]:
        try:
            pictures = [each.load(_BLANK_PX) for each in photos_in(content, slice(page - 1, page))]
        except SheetkitError as error:
            raise SheetkitError(f"{name}: ", error.message) from None
    else:
        bitmap = bitmap_of(content, name, 2 * _BLANK_PX, "PDF, PNG or JPEG")
        on_paper = PIL.Image.alpha_composite(PIL.Image.new("RGBA", bitmap.size, "white"), bitmap)
        pictures = [np.asarray(on_paper.convert("RGB"))][page - 1 :]
    if not pictures:
        raise SheetkitError(f"{name} has no page {page}.")
    return Reference(pictures[0])
