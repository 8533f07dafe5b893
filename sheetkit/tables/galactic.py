"""A sheet at a table: what is kept of its photo, and how it is corrected and known again."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image

from sheetkit.galactic.formats import fields, pages
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import DigPage, Reading, RollPage, SheetRecord, SheetSeen, Tally
from sheetkit.galactic.judge import corrections
from sheetkit.galactic.judge.corrections import HABIT, correction_text, values_shown
from sheetkit.galactic.judge.doubts import ALL_CROSSES, crosses_mean_dug
from sheetkit.galactic.judge.ranking import is_shown_again, print_of
from sheetkit.galactic.judge.transcripts import Transcript
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.sheets import Mark, Markings
from sheetkit.messages import listed
from sheetkit.results.saved_games import Entry
from sheetkit.scoreboard import Record, Submission
from sheetkit.tables.entries import UnreadableError, Upload, jpeg_of
from sheetkit.vision.files import PX_PER_MM

SHEET, NAME = "sheet", "name"
# A name box has writing when this share of it is this much darker than its paper.
_INKED_SHARE, _INK_DARKNESS = 0.004, 0.75
_LIKELY = 0.5
_MOST_NAMED = 3


def upload_of(seen: SheetSeen, submission: Submission) -> Upload:
    page = seen.reading.page
    entry = Entry("", SheetRecord(page, Markings()), seen.reading)
    return Upload(entry, _pictures(page, Image.fromarray(seen.picture())))


def upload_of_scanned(record: SheetRecord, flat_jpeg: bytes) -> Upload:
    """As a photo that the reader was sure of, but for the record's open doubts."""
    transcript = Transcript.of_record(record)
    blank = Reading(record.page, {name: {pages.BLANK: 1.0} for name in fields.markable(record.page.sheet)})
    reading = replace(corrections.with_correction(blank, transcript.as_read), confirmed=frozenset())
    checked = {name: name in transcript.reading.confirmed for name in record.checked or ()}
    try:
        size = tuple(round(side * PX_PER_MM) for side in geometry_of(record.page).size_mm)
        picture = Image.open(BytesIO(flat_jpeg), formats=["JPEG"]).convert("RGB").resize((size[0], size[1]))
    except (OSError, ValueError, Image.DecompressionBombError):
        raise UnreadableError("Its picture is damaged. Scan it again.") from None
    entry = Entry("", replace(record, markings=Markings(), checked=checked, read_as={}), reading)
    return Upload(entry, _pictures(record.page, picture))


def _pictures(page: DigPage, picture: Image.Image) -> dict[str, bytes]:
    if fields.NAME not in (boxes := geometry_of(page).fields):
        return {SHEET: jpeg_of(picture)}
    name, inside = (
        picture.crop((box.x * PX_PER_MM, box.y * PX_PER_MM, box.right * PX_PER_MM, box.bottom * PX_PER_MM))
        for box in map(boxes[fields.NAME].grown, (0.5, -0.8))
    )
    grey = np.asarray(inside.convert("L"))
    is_named = (grey < _INK_DARKNESS * np.median(grey)).mean() > _INKED_SHARE
    return {SHEET: jpeg_of(picture), **({NAME: jpeg_of(name)} if is_named else {})}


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


def own_page(entry: Entry) -> DigPage | None:
    """Where sheetkit did not print it."""
    return entry.record.page if isinstance(entry.record, SheetRecord) and entry.record.page.places else None


def numbered(photo: Entry, number: int) -> Entry:
    """All who play on a blank have the very same page. A number of their own tells their sheets apart."""
    if not (photo.reading and isinstance(photo.record, SheetRecord) and own_page(photo)):
        return photo
    page = replace(photo.record.page, number=number)
    return replace(photo, record=replace(photo.record, page=page), reading=replace(photo.reading, page=page))


def _as_if_of(entry: Entry, photo: Entry) -> Entry:
    return numbered(photo, page.number) if (page := own_page(entry)) else photo


def retaken(entry: Entry, photo: Entry) -> Entry:
    photo = _as_if_of(entry, photo)
    if not (entry.reading and photo.reading and entry.corrections and is_retake(entry.named(None), photo)):
        return photo
    has_gone_on = _digs_in(photo) > max(map(_digs_in, (entry, replace(entry, corrections={}))))
    kept = corrections.still_fitting(entry.corrections, entry.reading, photo.reading, has_gone_on)
    return replace(photo, corrections={**kept, **photo.corrections})


def _digs_in(entry: Entry) -> int:
    record = entry.submission.record
    return len(record.markings.marks) if isinstance(record, SheetRecord) else 0


def says_nothing_new(old: Entry, new: Entry, shown: Record | None) -> bool:
    reading = old.submission.reading
    values = values_shown(shown, reading) if isinstance(shown, SheetRecord) and reading else {}
    return old.corrections.keys() <= new.corrections.keys() and all(
        value in (old.corrections.get(name), values.get(name)) for name, value in new.corrections.items()
    )


def is_retake(entry: Entry, photo: Entry) -> bool:
    """Only a printed sheet says whose it is."""
    # A new photo may repeat what was corrected, such as a cross in every cell, or get it right.
    versions = (entry, replace(entry, corrections={})) if entry.corrections else (entry,)
    shown = _as_if_of(entry, photo).submission.record
    return any(is_shown_again(each.submission.record, shown) for each in versions)


def retake_question(entry: Entry, photo: Entry) -> str | None:
    if isinstance(entry.record, SheetRecord) and not is_retake(entry.named(None), photo):
        return "This photo lacks many of the result's marks, so it may show another game on the same sheet."
    return None


def are_other_prints(one: Entry, other: Entry) -> bool:
    records = one.record, _as_if_of(one, other).record
    return len({print_of(each) for each in records if isinstance(each, SheetRecord)}) > 1


def is_blank(photo: Entry) -> bool:
    """What is hidden may have marks."""
    record, guesses = photo.submission.record, photo.reading.guesses.values() if photo.reading else ()
    if not isinstance(record, SheetRecord) or any(guess.get(pages.HIDDEN, 0) > _LIKELY for guess in guesses):
        return False
    return not (record.markings.marks or record.markings.getterite or any(record.markings.tracks.values()))


def title_of(entry: Entry) -> str:
    if not isinstance(entry.record, SheetRecord):
        return "a Galactic tally"
    number, kit = entry.record.number, entry.record.kit
    return f"own sheet {kit}" if number is None else f"Sheet {number} of kit {kit}"


def roll_page_of(photo: Entry) -> RollPage | None:
    page = photo.record.page if isinstance(photo.record, SheetRecord) else None
    return RollPage(page.sheet.roll_sheet, page.kit) if page else None


def parts_of(entry: Entry) -> Mapping[str, object]:
    return {"record": replace(entry.record, name=None, accepted=False)}


def changes_between(old: Entry, new: Entry) -> Iterator[str]:
    assert isinstance(new.record, SheetRecord | Tally)
    return map(new.record.names.put_in, _changes_between(old, new))


def _changes_between(old: Entry, new: Entry) -> Iterator[str]:
    if parts_of(old) != parts_of(new):
        before, after = _counts_in(old.record), _counts_in(new.record)
        changed = (name for name in before if before[name] != after.get(name, before[name]))
        changes = [f"{name} from {before[name]} to {after[name]}" for name in changed]
        yield f"changed {listed(changes)}" if changes else "edited it"
    if made := [each for each in new.corrections.items() if each not in old.corrections.items()]:
        yield f"corrected {_some(made)}"
    if undone := [each for each in old.corrections.items() if each[0] not in new.corrections]:
        yield f"undid the correction of {_some(undone)}"


def _some(made: list[tuple[str, str]]) -> str:
    texts = [correction_text(*each) for each in made]
    return listed(texts, most=_MOST_NAMED if len(texts) > _MOST_NAMED + 1 else None)


def _counts_in(record: Record) -> dict[str, object]:
    if not isinstance(record, Tally):
        return {}
    haul = record.haul
    return {
        **{element.label: haul[element] for element in Element},
        Element.GETTERITE.label: ", ".join(map(str, haul.getterite)) or haul[Element.GETTERITE] or "none",
        "the Space Pearl choice": haul.pearl_choice.label if haul.pearl_choice else "none",
        "full rows and columns": haul.lines,
        "boulders surrounded": haul.boulders,
        "Uranium used": haul.uranium_used,
    }


def pictures_of(entry: Entry) -> set[str]:
    return {SHEET, NAME}
