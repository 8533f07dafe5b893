"""The reviews of a whole table, as JSON and as one page with no script."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sheetkit.coaching.reviews import Review
from sheetkit.galactic.cells import cell_names
from sheetkit.judging.remarks import Note
from sheetkit.printable import printable
from sheetkit.reports.as_json import SCHEMA
from sheetkit.reports.galactic import review as words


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
        "notes": [asdict(note) for note in table.notes],
        "report": str(table.report) if table.report else None,
        "error": table.error,
    }


def table_review_html(table: TableReview) -> bytes:
    from sheetkit.reports.galactic import diagrams, labels
    from sheetkit.reports.templating import template

    page = template("table_review.html").render(
        table=table, words=words, diagrams=diagrams, steps=labels, cell_names=cell_names
    )
    return printable(page).encode()
