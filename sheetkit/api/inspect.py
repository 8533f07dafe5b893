"""What a printed page holds, and where."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from sheetkit.api.support.options import FilePath, Progress
from sheetkit.gempacked.cards import Pip
from sheetkit.paper.code import from_text, looks_like_code, roll_sheet_name, to_text
from sheetkit.paper.geometry import geometry_of
from sheetkit.paper.pages import DigPage, Page, kit_name
from sheetkit.paper.rect import Rect
from sheetkit.paper.two_up import Half
from sheetkit.printing.gempacked.manifest import Manifest
from sheetkit.reports.galactic.sheets import roll_sheet_to_mapping, sheet_to_mapping

Boxes = Mapping[str, tuple[float, float, float, float]]


@dataclass(frozen=True)
class PageInfo:
    """One page, under the names that it has in JSON. A box is x, y, width and height in millimetres."""

    page: int
    kind: Literal["dig_sheet", "roll_sheet", "cards", "tokens", "other"]
    size_mm: tuple[float, float]
    code: str | None = None
    kit: str | None = None
    number: int | None = None
    paper: str | None = None
    ink: str | None = None
    roll_sheet_name: str | None = None
    roll_sheet: Mapping[str, Any] | None = None
    sheet: Mapping[str, Any] | None = None
    fields: Boxes = field(default_factory=dict)
    extras: Boxes = field(default_factory=dict)
    markers: Boxes = field(default_factory=dict)
    code_box: tuple[float, float, float, float] | None = None
    pieces: tuple[Mapping[str, Any], ...] = ()
    name: str | None = None
    seed: str | None = None


def inspect(source: FilePath, progress: Progress) -> tuple[PageInfo, ...]:
    text = os.fspath(source)
    # Unlike Path.exists, os.path.exists takes a name that is too long for no file at all.
    if looks_like_code(text) and not os.path.exists(text):  # noqa: PTH110
        page = from_text(text)
        return (_describe(1, page.paper.size_mm, page),)
    return tuple(_pages_of(Path(text), progress))


def _pages_of(path: Path, progress: Progress) -> Iterator[PageInfo]:
    from sheetkit.printing.inspection import pages_in

    for number, size_mm, page, name, seed, half in pages_in(path):
        if isinstance(page, Manifest):
            yield _describe_pieces(number, size_mm, page)
        elif page:
            yield replace(_describe(number, size_mm, page, half), name=name, seed=seed)
        else:
            yield PageInfo(number, "other", size_mm)
        progress("Inspecting", number, 0)


def _describe_pieces(number: int, size_mm: tuple[float, float], page: Manifest) -> PageInfo:
    pieces = tuple(vars(piece) for piece in page.pieces)
    kind: Literal["cards", "tokens"] = "tokens" if page.pieces[0].card in tuple(Pip) else "cards"
    return PageInfo(number, kind, size_mm, kit=page.kit, paper=page.paper, ink=page.ink, pieces=pieces)


def _describe(number: int, size_mm: tuple[float, float], page: Page, half: Half | None = None) -> PageInfo:
    geometry, placed = geometry_of(page), half.placed if half else Rect.rounded
    dig_page = page if isinstance(page, DigPage) else None
    roll_sheet = page.sheet.roll_sheet if isinstance(page, DigPage) else page.roll_sheet
    return PageInfo(
        number,
        "dig_sheet" if dig_page else "roll_sheet",
        size_mm,
        code=to_text(page),
        kit=kit_name(page.kit),
        number=dig_page.number if dig_page else None,
        paper=str(page.paper),
        ink=str(page.ink),
        roll_sheet_name=roll_sheet_name(roll_sheet),
        roll_sheet=roll_sheet_to_mapping(roll_sheet),
        sheet=sheet_to_mapping(dig_page.sheet) if dig_page else None,
        fields={name: placed(box) for name, box in geometry.fields.items()},
        extras={name: placed(box) for name, box in geometry.extras.items()},
        markers={str(marker): placed(box) for marker, box in geometry.markers.items()},
        code_box=placed(geometry.code),
    )
