"""What the HTML report shows of one result's photo."""

import base64
import io
from dataclasses import dataclass

from PIL import Image

from sheetkit.reports.galactic.diagrams import Ground

_JPEG_QUALITY = 72


def data_uri(image: Image.Image) -> str:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.getvalue()).decode()


@dataclass(frozen=True)
class Figures:
    picture: str | None = None
    name_crop: str | None = None
    doubt_crops: tuple[str | None, ...] = ()
    ground: Ground | None = None
