"""A layout's `blank`: the picture of a sheet that sheetkit did not print, and where its fields are."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from sheetkit.documents import schemas, yaml
from sheetkit.documents.problems import Mistake, Problems, match, nearest, quoted
from sheetkit.documents.yaml import Node, Text
from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Design, any_blank, deal_roll_sheet, deal_sheet
from sheetkit.galactic.files.mines import Draft
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import own_kit
from sheetkit.galactic.formats.pages import BlankSheet, DigPage
from sheetkit.galactic.rules.pieces import NO_ROLL_SHEET
from sheetkit.galactic.rules.sheets import Sheet
from sheetkit.messages import listed
from sheetkit.vision.files import MAX_PAGES

_PAGES = range(1, MAX_PAGES + 1)
_PERCENT = {"type": "number", "minimum": 0, "maximum": 100}
_KEYS = {
    "picture": schemas.key("A PDF, PNG or JPEG of the blank sheet, relative to this file.", schemas.TEXT),
    "page": schemas.key("Which page of a PDF. Default: 1.", schemas.whole(_PAGES)),
    "corners": schemas.key(
        "Of the whole grid, clockwise from A1's outer corner: x and y, in percent of the picture.",
        schemas.listing(schemas.listing(_PERCENT, 2, 2), 4, 4),
    ),
    "fields": schemas.key(
        "Other boxes to read, by names such as getterite.1: x, y, width and height, in percent.",
        {"type": "object", "additionalProperties": schemas.listing(_PERCENT, 4, 4)},
    ),
}
BLANK = schemas.key(
    "A sheet that sheetkit did not print, so that photos of it can be scanned.",
    schemas.table(_KEYS),
    schemas.NONE,
)
ROLL_SHEET = "Roll Sheet patterns"


def dealt_parts(design: Design) -> Iterator[str]:
    blank = any_blank(design)
    if blank.free or design.dealt_boulders:
        yield "cells"
    if blank.slots:
        yield "bonuses"
    if any(len(pool.patterns) > pool.options for pool in (*design.blue, *design.white)):
        yield ROLL_SHEET


def only_page(design: Design) -> DigPage:
    """Of a design that pins its mine."""
    is_known = ROLL_SHEET not in dealt_parts(design)
    sheet = deal_sheet(design, deal_roll_sheet(design, Random(0)) if is_known else NO_ROLL_SHEET, Random(0))
    return DigPage(sheet, kit=own_kit(sheet), number=1)


def read_blank(draft: Draft, node: Node, problems: Problems) -> None:
    """Keys that are left out are inherited, so the same art with another mine needs only its picture."""
    given = yaml.filled(yaml.keys_of(node, "blank", _KEYS, problems))
    draft.blank = {} if yaml.is_empty(node) else draft.blank | given
    if given.keys() & {"picture", "page"}:
        draft.pictured = draft.design.cells
    if "picture" in given:
        draft.picture = draft.attachment(given["picture"])


def blank_sheet_of(draft: Draft, problems: Problems) -> BlankSheet | None:
    """None where the layout came without its files."""
    design, keys = draft.design, draft.blank
    place = draft.places.get("blank") or next(iter(keys.values())).place
    if missing := [f'"{key}"' for key in ("picture", "corners") if key not in keys]:
        raise Mistake(place, f"a blank needs its {listed(missing)}.")
    if dealt := [part for part in dealt_parts(design) if part != ROLL_SHEET]:
        advice = 'Type them in as they are on the paper: no "??" in "mine", and a list for each of "bonuses".'
        raise Mistake(place, f"this layout has a blank, but leaves its {listed(dealt)} to chance. {advice}")
    if draft.pictured != design.cells and all(draft.pictured.values()):
        advice = 'Give this one its own "picture" under "blank", or write "blank: none".'
        raise Mistake(draft.places["mine"], f"the blank that this inherits shows another mine. {advice}")
    page = only_page(design)
    corners = [_percents(each, "a corner", "x, y") for each in yaml.items_of(keys["corners"], "corners")]
    if len(corners) != 4:
        raise Mistake(keys["corners"].place, f"a grid has 4 corners, each as [x, y], not {len(corners)}.")
    boxes = _boxes(keys["fields"], page.sheet, problems) if "fields" in keys else {}
    number = yaml.number_of(keys["page"], "the page", _PAGES) if "page" in keys else 1
    if draft.picture is None:
        return None
    # Only now, as these load OpenCV.
    from sheetkit.galactic.reader.tiles import places_on
    from sheetkit.vision.matching import blank_in

    name, at = yaml.text_of(keys["picture"], "the picture"), keys["picture"]
    try:
        picture, at = blank_in(draft.picture, number, name).picture, keys["corners"]
        places = places_on(picture, page.sheet.mine, corners, boxes)
    except SheetkitError as error:
        raise Mistake(at.place, error.message) from None
    return BlankSheet(name, draft.picture, number, replace(page, places=places), places)


def _boxes(node: Node, sheet: Sheet, problems: Problems) -> Mapping[str, Rect]:
    names = [*fields.markable(sheet), fields.NAME]

    def name_of(key: Text) -> str:
        if name := match(key.text, names):
            return name
        near = nearest(key.text, names)
        advice = f'Did you mean "{near}"?' if near else "Names look like getterite.1 and track.gold.3."
        raise Mistake(key.place, f"{quoted(key.text)} is not a field of this sheet. {advice}")

    def box_of(name: str, value: Node) -> Rect:
        box = Rect(*_percents(value, name, "x, y, width, height"))
        if not min(box.width, box.height) or round(max(box.right, box.bottom)) > 100:
            raise Mistake(value.place, f"{name} needs a width and a height that keep it within the picture.")
        return box

    return problems.each_pair(yaml.filled(yaml.pairs_of(node, "fields", name_of, problems)), box_of)


def _percents(node: Node, what: str, parts: str) -> tuple[float, ...]:
    try:
        numbers = [float(yaml.text_of(item, what).rstrip(" %")) for item in yaml.items_of(node, what)]
    except ValueError:
        numbers = [math.nan]
    if len(numbers) != len(parts.split()) or not all(0 <= number <= 100 for number in numbers):
        raise Mistake(node.place, f"{what} must be [{parts}], each in percent of the picture: 0 to 100.")
    return tuple(numbers)
