"""Reads what every game sees in each picture of a file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import cv2

from sheetkit.errors import SheetkitError
from sheetkit.games import GAMES
from sheetkit.vision.files import NO_MEMORY, Source, Unreadable
from sheetkit.vision.photos import Photo, photos_in


def read_file(path: Source, pages: slice = slice(None), layouts: Sequence[object] = ()) -> Iterator[Any]:
    """One detection for each sheet, or for each page that has none. A bad file is `Unreadable`."""
    try:
        for photo in photos_in(path, pages):
            yield from _read(photo, layouts)
    except SheetkitError as error:
        yield Unreadable(error.message)


def _read(photo: Photo, layouts: Sequence[object]) -> list[Any]:
    photo, found = replace(photo, decode=cache(photo.decode)), list[Any]()
    try:
        for reader in (game.reader for game in GAMES.values() if game.has_photos):
            if all(isinstance(each, Unreadable) for each in found):
                found = list(reader.read(photo, layouts)) or found
            elif reader.may_be_in(photo):
                found += reader.read(photo, layouts)
        return found
    except (MemoryError, cv2.error) as error:
        if isinstance(error, cv2.error) and "alloc" not in str(error):
            raise
        return [Unreadable(NO_MEMORY)]
