"""What a record may refer to."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sheetkit.gempacked.box import BoxDesign
from sheetkit.paper.pages import DigPage


@dataclass(frozen=True)
class RecordContext:
    box: BoxDesign | None = None
    # Those of the printed kits that were given.
    pages: Iterable[DigPage] = ()
    # Where a layout's file is looked for. With none, no file is.
    folder: Path | None = None


NO_CONTEXT = RecordContext()
