"""The layouts that a table keeps, so as to read photos of sheets that sheetkit did not print."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sheetkit.documents.layouts import Layout
from sheetkit.documents.text import Uploads
from sheetkit.errors import SheetkitError
from sheetkit.games import read_layout_text
from sheetkit.messages import listed
from sheetkit.results import saved_games


class KeptLayouts(NamedTuple):
    # Of those that have a blank.
    title: str | None
    # As a saved game has them.
    files: Mapping[str, bytes]


NO_LAYOUTS = KeptLayouts(None, {})


def layout_with_blank(text: str, uploads: Uploads) -> Layout:
    layout = read_layout_text(text, "layout.yaml", uploads).checked()
    if not _has_blank(layout):
        raise SheetkitError('this layout has no "blank". Set up its sheet on the Design screen.')
    return layout


def kept_of_text(text: str, uploads: Uploads) -> KeptLayouts:
    layout = layout_with_blank(text, uploads)
    return KeptLayouts(layout.name, saved_games.layout_files([layout]))


def kept_of_folder(files: Mapping[str, bytes]) -> KeptLayouts:
    titles = [layout.name for layout in layouts_in(files) if _has_blank(layout)]
    return KeptLayouts(listed(titles) if titles else None, files)


def layouts_in(files: Mapping[str, bytes]) -> tuple[Layout, ...]:
    """Best in a worker, as a blank is decoded."""
    with TemporaryDirectory() as folder:
        (Path(folder) / saved_games.LAYOUTS).mkdir(parents=True)
        for name, content in files.items():
            (Path(folder) / name).write_bytes(content)
        try:
            return saved_games.saved_layouts(Path(folder))
        except SheetkitError:
            raise SheetkitError(f"{saved_games.LAYOUTS} is damaged. Give the game's layouts again.") from None


def _has_blank(layout: Layout) -> bool:
    return getattr(layout.source, "blank", None) is not None
