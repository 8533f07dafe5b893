"""Stand-ins for photos, as a real one costs seconds: a file's text says what the reader sees in it."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import sheetkit
from sheetkit.galactic.formats.fields import markable
from sheetkit.galactic.formats.pages import BLANK, Reading, RollPage, SheetSeen
from sheetkit.galactic.reports import field_values
from sheetkit.vision.files import PX_PER_MM, Unreadable
from tests.players import record, seat

# What a test wants the reader to see, by the word that stands for it.
SIGHTS = {}


def seen(shown, guesses=()):
    values = field_values(shown.markings)
    sure = {field: {values.get(field, BLANK): 1.0} for field in markable(shown.page.sheet)}
    shape = (210 * PX_PER_MM, 297 * PX_PER_MM, 3)
    return SheetSeen(Reading(shown.page, sure | dict(guesses)), lambda: np.full(shape, 255, np.uint8))


def detection(word):
    page = seat(1)[0]
    if word in SIGHTS:
        return SIGHTS[word]
    if word == "roll":
        return RollPage(page.sheet.roll_sheet, page.kit)
    if word == "cat":
        return Unreadable("no sheet is in it.")
    if word == "mispaired":
        page = replace(page, sheet=replace(page.sheet, roll_sheet=seat(1, "other")[0].sheet.roll_sheet))
        return seen(replace(record(1), page=page))
    return seen(record(int(word)))


def photo(name, shows):
    if not isinstance(shows, str):
        word = f"sight-{len(SIGHTS)}"
        SIGHTS[word], shows = shows, word
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(shows)
    return name


def scan(*photos, **options):
    return sheetkit.scan(photos, jobs=1, **options)


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())
