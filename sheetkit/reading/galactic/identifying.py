"""Finds the pages in a photo, and tells from its code which each one is."""

from dataclasses import dataclass

import cv2

from sheetkit.errors import SheetkitError
from sheetkit.paper.code import ForeignCodeError, decode
from sheetkit.paper.pages import DigPage, RollPage
from sheetkit.reading.detections import PX_PER_MM, Unreadable
from sheetkit.reading.galactic import advice
from sheetkit.reading.galactic.locating import Location
from sheetkit.reading.galactic.surface import Surface
from sheetkit.reading.galactic.symbol import read_symbol
from sheetkit.reading.galactic.views import View
from sheetkit.reading.pixels import pixels


@dataclass(frozen=True)
class LocatedPage:
    page: DigPage
    view: View
    location: Location
    surface: Surface


def identify(view: View, locations: list[Location]) -> list[LocatedPage | RollPage | Unreadable]:
    """Never empty: with no page in view, it says why."""
    whole = [location for location in locations if location.is_enough]
    return [_page_at(view, location) for location in whole] or [
        Unreadable(advice.no_sheet(view.grey, locations))
    ]


def _page_at(view: View, location: Location) -> LocatedPage | RollPage | Unreadable:
    if location.px_per_mm < advice.LEAST_PX_PER_MM:
        return Unreadable(advice.TOO_SMALL)
    # Sampling a much finer photo would skip thin strokes.
    if (shrink := int(location.px_per_mm / PX_PER_MM + 0.4)) > 1:
        smaller = cv2.resize(view.image, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        return _page_at(View(pixels(smaller), view.streaks), location.scaled(1 / shrink))
    surface = Surface.through(location.points_mm, location.points_px)
    symbol = read_symbol(view.grey, surface)
    if symbol is None:
        return Unreadable(advice.no_code(view.grey, surface, location))
    try:
        page = decode(symbol)
    except ForeignCodeError:
        return Unreadable(advice.NOT_OURS)
    except SheetkitError as error:
        return Unreadable(error.message)
    return page if isinstance(page, RollPage) else LocatedPage(page, view, location, surface)
