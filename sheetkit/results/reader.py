"""Reads every sheet, and the cards, in each picture of a file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import cv2

from sheetkit.errors import SheetkitError
from sheetkit.galactic.reader.sheets import FIRST_LOOK_PX, read_sheets
from sheetkit.gempacked.reader import read_cards, shows_cards
from sheetkit.vision.detections import Detection, Unreadable
from sheetkit.vision.files import NO_MEMORY, Source
from sheetkit.vision.photos import Photo, photos_in


def read_file(path: Source, pages: slice = slice(None)) -> Iterator[Detection]:
    """One detection for each sheet, or for each page that has none. A bad file is `Unreadable`."""
    try:
        for photo in photos_in(path, pages):
            yield from _read(photo)
    except SheetkitError as error:
        yield Unreadable(error.message)


def _read(photo: Photo) -> list[Detection]:
    # Both games take their first look at the same picture.
    photo = replace(photo, decode=cache(photo.decode))
    try:
        sheets = read_sheets(photo)
        if all(isinstance(each, Unreadable) for each in sheets):
            return read_cards(photo) or sheets
        return sheets + read_cards(photo) if shows_cards(photo.load(FIRST_LOOK_PX)) else sheets
    except (MemoryError, cv2.error) as error:
        if isinstance(error, cv2.error) and "alloc" not in str(error):
            raise
        return [Unreadable(NO_MEMORY)]
