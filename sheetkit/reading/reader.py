"""Reads every sheet, or else the cards, in each picture of a file."""

from collections.abc import Iterator

import cv2

from sheetkit.errors import SheetkitError
from sheetkit.reading.detections import Detection, Unreadable
from sheetkit.reading.formats import Source
from sheetkit.reading.galactic.reader import read_sheets
from sheetkit.reading.gempacked.reader import read_cards
from sheetkit.reading.limits import NO_MEMORY
from sheetkit.reading.photos import Photo, photos_in

# A game is looked for only where those before it read nothing, so that cards never slow a sheet down.
_READERS = (read_sheets, read_cards)


def read_file(path: Source, pages: slice = slice(None)) -> Iterator[Detection]:
    """One detection for each sheet, or for each page that has none. A bad file is `Unreadable`."""
    try:
        for photo in photos_in(path, pages):
            yield from _read(photo)
    except SheetkitError as error:
        yield Unreadable(error.message)


def _read(photo: Photo) -> list[Detection]:
    found: list[Detection] = []
    for read in _READERS:
        try:
            found = read(photo) or found
        except (MemoryError, cv2.error) as error:
            if isinstance(error, cv2.error) and "alloc" not in str(error):
                raise
            return [Unreadable(NO_MEMORY)]
        if not all(isinstance(each, Unreadable) for each in found):
            break
    return found
