"""A sheet at a table: what is kept of its photo, and how it is corrected and known again."""

from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from sheetkit.files.records import record_from_mapping
from sheetkit.galactic.markings import Mark, Markings
from sheetkit.judging.galactic.same_sheet import is_shown_again
from sheetkit.judging.galactic.settling.habits import ALL_CROSSES, crosses_mean_dug
from sheetkit.judging.submissions import Submission
from sheetkit.paper import fields
from sheetkit.paper.geometry import geometry_of
from sheetkit.reading.detections import PX_PER_MM, SheetSeen
from sheetkit.records import Record, SheetRecord
from sheetkit.tables.entries import Entry
from sheetkit.tables.galactic import corrections
from sheetkit.tables.galactic.corrections import HABIT
from sheetkit.tables.uploads import Upload, jpeg_of

SHEET, NAME = "sheet", "name"
# A name box has writing when this share of it is this much darker than its paper.
_INKED_SHARE, _INK_DARKNESS = 0.004, 0.75


def upload_of(seen: SheetSeen, submission: Submission) -> Upload:
    page, picture = seen.reading.page, Image.fromarray(seen.picture())
    name, inside = (
        picture.crop((box.x * PX_PER_MM, box.y * PX_PER_MM, box.right * PX_PER_MM, box.bottom * PX_PER_MM))
        for box in map(geometry_of(page).fields[fields.NAME].grown, (0.5, -0.8))
    )
    grey = np.asarray(inside.convert("L"))
    is_named = (grey < _INK_DARKNESS * np.median(grey)).mean() > _INKED_SHARE
    pictures = {SHEET: jpeg_of(picture), **({NAME: jpeg_of(name)} if is_named else {})}
    return Upload(Entry("", SheetRecord(page, Markings()), seen.reading), pictures)


def corrected(entry: Entry, name: str, value: str) -> Entry | None:
    if not entry.reading:
        return None
    corrections.check(entry.reading, name, value)
    record = entry.submission.record
    assert isinstance(record, SheetRecord)
    # Where every cell has a cross, naming one explosion says that the other crosses are none.
    implies = value == Mark.EXPLOSION and crosses_mean_dug(record.page.sheet, record.markings)
    implied = {HABIT: ALL_CROSSES.read} if implies else {}
    return replace(entry, corrections={**entry.corrections, **implied, name: value})


def retyped(entry: Entry, record: Record) -> Entry:
    return replace(entry, record=record, edited=entry.edited or record != entry.record)


def is_retake(entry: Entry, photo: Entry) -> bool:
    # A new photo may repeat what was corrected, such as a cross in every cell, or get it right.
    versions = (entry, replace(entry, corrections={})) if entry.corrections else (entry,)
    return any(is_shown_again(each.submission.record, photo.submission.record) for each in versions)


def pictures_of(entry: Entry) -> set[str]:
    return {SHEET, NAME}


def saved_record(mapping: dict[str, Any]) -> Record:
    return record_from_mapping(mapping)
