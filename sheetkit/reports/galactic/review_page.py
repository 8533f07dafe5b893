"""A review as one page with no script."""

from urllib.parse import quote

from sheetkit.coaching.reviews import Review
from sheetkit.galactic.cells import cell_names
from sheetkit.galactic.elements import Element
from sheetkit.printable import printable
from sheetkit.printing.galactic.icon_pictures import icon_svg
from sheetkit.reports.galactic import diagrams, labels
from sheetkit.reports.galactic.review import advice_in, games_in, headline, summary
from sheetkit.reports.templating import template


def review_html(review: Review) -> bytes:
    """The notes must be in words already."""
    assert review.sheet
    mine = review.sheet.mine
    elements = {cell: each for cell, each in mine.cells.items() if isinstance(each, Element)}
    page = template("review.html").render(
        review=review,
        headline=headline(review),
        summary=summary(review),
        advice=advice_in(review),
        games=games_in(review),
        ground=diagrams.ground_of(mine),
        elements=elements,
        icons={each: f"data:image/svg+xml,{quote(icon_svg(each))}" for each in set(elements.values())},
        diagrams=diagrams,
        steps=labels,
        cell_names=cell_names,
    )
    return printable(page).encode()
