"""A review, or those of a whole table, as one page with no script."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sheetkit.documents.html import template
from sheetkit.galactic import reports
from sheetkit.galactic.art.theme import icon_svg
from sheetkit.galactic.coach import review as words
from sheetkit.galactic.coach.review import Review
from sheetkit.galactic.rules.mine import Element, cell_names
from sheetkit.messages import printable
from sheetkit.scores import SCHEMA, Note, plain


def review_html(review: Review) -> bytes:
    """The notes must be in words already."""
    assert review.sheet
    mine = review.sheet.mine
    elements = {cell: each for cell, each in mine.cells.items() if isinstance(each, Element)}
    icons = {each: f"data:image/svg+xml,{quote(icon_svg(each))}" for each in set(elements.values())}
    return _page("review.html", review=review, elements=elements, icons=icons)


@dataclass(frozen=True)
class TableReview:
    """Of every Dig Sheet in a folder."""

    # By the id of each sheet's result, in the order of the ranking.
    sheets: Mapping[str, Review]
    # Among them, why a sheet has no review.
    notes: tuple[Note, ...] = ()
    # The page, when one was written.
    report: Path | None = None
    # What could not be read or written, one a line.
    error: str | None = None

    @property
    def reviews(self) -> tuple[Review, ...]:
        return tuple(self.sheets.values())


def table_review_to_json(table: TableReview) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "reviews": [{"id": id, **words.review_to_json(review)} for id, review in table.sheets.items()],
        "notes": plain(table.notes),
        "report": str(table.report) if table.report else None,
        "error": table.error,
    }


def table_review_html(table: TableReview) -> bytes:
    return _page("table_review.html", table=table)


def _page(name: str, **values: object) -> bytes:
    page = template(name).render(
        words=words, diagrams=reports, steps=reports, cell_names=cell_names, **values
    )
    return printable(page).encode()
