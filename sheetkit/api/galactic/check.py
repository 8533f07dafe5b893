"""What is legal in a mine, but poor."""

from collections.abc import Iterator, Mapping

from sheetkit.api.galactic.art_check import art_concerns
from sheetkit.api.support.concerns import Concern, missing_letters
from sheetkit.files.syntax.problems import Place
from sheetkit.files.values import Layout
from sheetkit.galactic.analysis.design_warnings import FlawKind, flaws_of
from sheetkit.galactic.dealing.design import Design


def mine_concerns(layout: Layout, places: Mapping[str, Place]) -> Iterator[Concern]:
    for flaw in flaws_of(layout.source, places) if isinstance(layout.source, Design) else ():
        yield Concern(
            "note" if flaw.kind is FlawKind.HARMLESS else "warning", flaw.message, flaw.parts, flaw.cells
        )
    yield from missing_letters(
        {"name": [layout.name], "description": [layout.description], "author": [layout.author]}
    )
    if layout.art:
        yield from art_concerns(layout)
