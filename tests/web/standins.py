"""Photos that say in words what they show, and a reader that takes their word, as real ones cost seconds."""

import json
from dataclasses import replace
from random import Random

import numpy as np

from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.formats.code import from_text, to_text
from sheetkit.galactic.formats.fields import markable
from sheetkit.galactic.formats.pages import BLANK, Reading, RollPage, SheetSeen
from sheetkit.galactic.reports import field_values
from sheetkit.games import record_from_mapping, record_to_mapping
from sheetkit.gempacked.formats import CardsSeen, Face, SeenCard, Side, Spread, Suspect, Trouble
from sheetkit.gempacked.rules.components import Card
from sheetkit.results.judge import judge
from sheetkit.vision.files import PX_PER_MM, EmptyPage, Unreadable
from tests.players import ROLLS, record

_JPEG = b"\xff\xd8\xff"
_SQUARE = ((0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6))

# By the case, which is kept too, so that no address in its text is used again.
_JUDGED = {}


async def run_here(pool, priority, work, *arguments):
    """For `Pool.run`. Many tests have the same sheet judged, and one that fits no dice takes seconds."""
    if work is not judge:
        return work(*arguments)
    if (key := repr(arguments)) not in _JUDGED:
        _JUDGED[key] = work(*arguments), arguments
    return _JUDGED[key][0]


def photo(*things, take=1) -> bytes:
    """Another `take` has other bytes."""
    return _JPEG + json.dumps([take, things]).encode()


def sheet(written=1, looks=None):
    """A seat's number or a record, with the fields that look otherwise than they are."""
    written = record(written) if isinstance(written, int) else written
    return ["sheet", record_to_mapping(written), looks or {}]


def own_sheet(written):
    """One that is found only by its blank."""
    return ["own", record_to_mapping(written)]


def on_a_photocopy(number=1):
    """Another player's game on the same print."""
    original = record(number)
    return replace(original, markings=Player(tries=2).play(original.page.sheet, ROLLS, Random(99)).markings())


def cards(*names, face_down=0):
    return ["cards", names, face_down]


def roll_sheet_of(written):
    return ["roll", to_text(RollPage(written.page.sheet.roll_sheet, written.page.kit))]


def nothing(message="no sheet is in it."):
    return ["nothing", message]


def reading_of(written, looks) -> Reading:
    values = field_values(written.markings)
    names = markable(written.page.sheet)
    return Reading(written.page, {name: {values.get(name, BLANK): 1.0} for name in names} | looks)


def read_file(source, pages=slice(None), layouts=()):
    content = source if isinstance(source, bytes) else source.read_bytes()
    return (_detection(thing, layouts) for thing in json.loads(content.removeprefix(_JPEG))[1])


def _detection(thing, layouts):
    match thing:
        case ["own", mapping]:
            written = record_from_mapping(mapping)
            pages = [each.blank.page for each in layouts if each.blank.page.sheet == written.page.sheet]
            if not pages:
                return Unreadable("no sheet is in it.")
            width, height = (round(mm * PX_PER_MM) for mm in pages[0].places.size_mm)
            paper = np.full((height, width, 3), 255, np.uint8)
            return SheetSeen(reading_of(replace(written, page=pages[0]), {}), lambda: paper)
        case ["sheet", mapping, looks]:
            paper = np.full((210 * PX_PER_MM, 297 * PX_PER_MM, 3), 255, np.uint8)
            return SheetSeen(reading_of(record_from_mapping(mapping), looks), lambda: paper)
        case ["cards", names, face_down]:
            faces = (Face(Card(name), Side.FRONT, copy) for copy, name in enumerate(names))
            seen = tuple(SeenCard(face, _SQUARE, (_SQUARE,)) for face in faces)
            spread = Spread(seen, (Suspect(Trouble.FACE_DOWN, _SQUARE),) * face_down)
            return CardsSeen(spread, np.zeros((300, 400, 3), np.uint8))
        case ["empty"]:
            return EmptyPage("it is empty.")
        case ["roll", code]:
            return from_text(code)
    return Unreadable(thing[1])
