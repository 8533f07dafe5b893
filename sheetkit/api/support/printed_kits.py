"""The kits that were printed, read back from their PDFs."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from sheetkit.api.support.options import FilePath
from sheetkit.errors import SheetkitError
from sheetkit.judging.seating import Seating, seat_of
from sheetkit.messages import WayOut
from sheetkit.paper.pages import DigPage

KitOption = FilePath | Iterable[FilePath] | None


@dataclass(frozen=True)
class PrintedKits:
    pages: tuple[DigPage, ...]
    seating: Seating


def load_kits(paths: KitOption) -> PrintedKits:
    sheets: list[tuple[DigPage, str | None]] = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths or ():
        from sheetkit.printing.inspection import pages_in

        pages = pages_in(os.fspath(path), trusting=True)
        if not (found := [(page.content, page.name) for page in pages if isinstance(page.content, DigPage)]):
            raise SheetkitError(f"{path}: this PDF has no Dig Sheet.", WayOut.GIVE_KIT)
        sheets += found
    seating = Seating((seat_of(page), name) for page, name in sheets)
    return PrintedKits(tuple(page for page, _ in sheets), seating)
