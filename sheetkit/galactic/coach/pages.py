"""A review, or those of a whole table, as one page with no script."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from sheetkit.documents.html import template
from sheetkit.galactic import reports
from sheetkit.galactic.art.theme import icon_svg
from sheetkit.galactic.coach import review as words
from sheetkit.galactic.coach.review import Mistake, Review
from sheetkit.galactic.rules.mine import NO_NAMES, Element, cell_names
from sheetkit.messages import printable
from sheetkit.scores import SCHEMA, Note, plain

_MOST_MISTAKES = 4
# What was done, and what to tell the players.
_MISTAKES = {
    Mistake.BLAST: ("Blasted treasure away", "Aim an explosion at plain rock, where it finishes a line."),
    Mistake.HAZARD: ("Dug up a hazard", "Look at what each cell holds before you dig it."),
    Mistake.GOAL: (
        "Left a bonus unfinished",
        "Look for a row, a column or a boulder that lacks a cell or two.",
    ),
    Mistake.BONUS_DIG: ("Missed a free dig", "Go first for the elements whose next circle shows a piece."),
    Mistake.ELEMENT: ("Passed by better treasure", "Check what the next circle of each track would pay."),
    Mistake.CELLS: ("Dug fewer cells than they could", "Try the larger pattern first."),
    Mistake.URANIUM: ("Spent a Uranium too soon", "Keep it for a round in which the dice offer little."),
    Mistake.NUMBER: ("Wrote a Getterite number twice", "Only different numbers score."),
    Mistake.PEARL: (
        "Chose a poor multiplier for Space Pearls",
        "Choose what you will have most of at the end.",
    ),
}


class CommonMistake(NamedTuple):
    kind: Mistake
    headline: str
    tip: str
    # The ids of the sheets that have it in a costly round.
    sheets: list[str]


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

    @property
    def mistakes(self) -> list[CommonMistake]:
        """Those that most made, and two at least."""
        names = next((each.sheet.names for each in self.reviews if each.sheet), NO_NAMES)
        found = []
        for kind, texts in _MISTAKES.items():
            ids = [id for id, its in self.sheets.items() if any(kind in each.mistakes for each in its.rounds)]
            headline, tip = map(names.put_in, texts)
            found += [CommonMistake(kind, headline, tip, ids)] * (len(ids) > 1)
        return sorted(found, key=lambda each: -len(each.sheets))[:_MOST_MISTAKES]


def table_review_to_json(table: TableReview) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "reviews": [{"id": id, **words.review_to_json(review)} for id, review in table.sheets.items()],
        "mistakes": [plain(each._asdict()) for each in table.mistakes],
        "notes": plain(table.notes),
        "report": plain(table.report),
        "error": table.error,
    }


def review_html(review: Review | TableReview) -> bytes:
    """The notes must be in words already."""
    page = template("review.html" if isinstance(review, Review) else "table_review.html")
    values = {"review" if isinstance(review, Review) else "table": review}
    icons = {each: f"data:image/svg+xml,{quote(icon_svg(each))}" for each in Element}
    helpers = {"words": words, "diagrams": reports, "steps": reports, "cell_names": cell_names}
    return printable(page.render(icons=icons, **helpers, **values)).encode()
