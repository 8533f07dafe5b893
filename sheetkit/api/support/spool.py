"""Holds a scan's pictures until the table is judged, so that memory does not grow with the batch."""

import io
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

from sheetkit.api.support.options import FilePath
from sheetkit.files.output import nameless_file
from sheetkit.judging.submissions import Submission
from sheetkit.reading.detections import Seen

if TYPE_CHECKING:
    from PIL.Image import Image

_JPEG_QUALITY = 90
# Where a picture starts, and its size.
Place = tuple[int, int]


class Spool:
    """In the output folder, as the system's temporary one may be in memory. With none, it keeps nothing."""

    def __init__(self, output: FilePath | None) -> None:
        self.folder: Path | None = None
        self.error: str | None = None
        self._file: BinaryIO = io.BytesIO()
        # One for each result.
        self.places: list[Place | None] = []
        if output is not None:
            try:
                self._file, self.folder = nameless_file(Path(output)), Path(output)
            except OSError as error:
                cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
                self.error = f"nothing can be kept in {output}: {cause}. Choose another folder."

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        with suppress(OSError):
            self._file.close()

    def put(self, jpeg: bytes) -> Place | None:
        """If the disk refuses it, the sheet is scored all the same, and its overlay reports the loss."""
        with suppress(OSError):
            start = self._file.seek(0, io.SEEK_END)
            self._file.write(jpeg)
            self._file.flush()
            return start, len(jpeg)
        return None

    def get(self, index: int) -> bytes | None:
        """The picture of the result at this index."""
        if place := self.places[index]:
            with suppress(OSError):
                self._file.seek(place[0])
                return self._file.read(place[1])
        return None


def picture_to_keep(seen: Seen, submission: Submission) -> bytes:
    from sheetkit.reports.pictures import PICTURES

    return to_jpeg(PICTURES[seen.game].picture_of(seen))


def to_jpeg(picture: "Image") -> bytes:
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return jpeg.getvalue()


def from_jpeg(jpeg: bytes | None) -> "Image | None":
    from PIL import Image

    return Image.open(io.BytesIO(jpeg)) if jpeg else None
