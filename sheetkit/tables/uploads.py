"""From a photo in memory to entries, each with the pictures that may be kept of it. Runs in a worker."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image

from sheetkit.api.scan import failure_message, use_one_thread
from sheetkit.galactic.markings import Markings
from sheetkit.judging.gempacked.spreads import submission_of
from sheetkit.paper import fields
from sheetkit.paper.geometry import geometry_of
from sheetkit.paper.pages import RollPage
from sheetkit.paper.rect import Rect
from sheetkit.paper.spread import Outline
from sheetkit.reading.detections import PX_PER_MM, CardsSeen, SheetSeen, Unreadable
from sheetkit.records import SheetRecord
from sheetkit.tables.entries import CardDoubt, Entry

SHEET, NAME = "sheet", "name"
_JPEG_QUALITY = 82
# Around the cards, as a share of the photo. The rest of the room is not kept.
_CARDS_MARGIN = 0.04
# A name box has writing when this share of it is this much darker than its paper.
_INKED_SHARE, _INK_DARKNESS = 0.004, 0.75


@dataclass(frozen=True)
class Upload:
    entry: Entry
    # JPEGs that are made from pixels, so nothing of the camera's or the place's is in them.
    pictures: Mapping[str, bytes]


Found = Upload | RollPage | Unreadable


def cards_picture(round_number: int) -> str:
    return f"cards-{round_number}"


def read_photo(photo: bytes, pages: slice, most_pages: int) -> tuple[list[Found], int]:
    """What some pages show, and how many the file has. With more than `most_pages`, none is read."""
    # Imported here, so that the process which hands out the photos never loads OpenCV.
    from sheetkit.reading.photos import page_count
    from sheetkit.reading.reader import read_file

    use_one_thread()
    found: list[Found] = []
    count = page_count(photo)
    try:
        for detection in read_file(photo, pages) if count <= most_pages else ():
            if isinstance(detection, SheetSeen):
                found.append(_sheet(detection))
            else:
                found.append(_cards(detection) if isinstance(detection, CardsSeen) else detection)
    except Exception as error:  # Whatever one odd picture sets off, its sender is told what to do.
        found.append(Unreadable(failure_message(error)))
    return found, count


def _sheet(seen: SheetSeen) -> Upload:
    page, picture = seen.reading.page, Image.fromarray(seen.picture())
    name, inside = (
        picture.crop((box.x * PX_PER_MM, box.y * PX_PER_MM, box.right * PX_PER_MM, box.bottom * PX_PER_MM))
        for box in map(geometry_of(page).fields[fields.NAME].grown, (0.5, -0.8))
    )
    grey = np.asarray(inside.convert("L"))
    is_named = (grey < _INK_DARKNESS * np.median(grey)).mean() > _INKED_SHARE
    pictures = {SHEET: _jpeg(picture), **({NAME: _jpeg(name)} if is_named else {})}
    return Upload(Entry("", SheetRecord(page, Markings()), seen.reading), pictures)


def _cards(seen: CardsSeen) -> Upload:
    from sheetkit.reports.gempacked.overlay import mark_spread

    spread, submission = seen.spread, submission_of("", seen.spread, None)
    kept = _around([*(card.outline for card in spread.cards), *(item.outline for item in spread.suspects)])
    marked = mark_spread(Image.fromarray(seen.picture), spread)
    width, height = marked.size
    picture = marked.crop((kept.x * width, kept.y * height, kept.right * width, kept.bottom * height))

    def within_kept(box: Rect) -> Rect:
        x, y = (box.x - kept.x) / kept.width, (box.y - kept.y) / kept.height
        return Rect(x, y, box.width / kept.width, box.height / kept.height)

    doubts = tuple(
        CardDoubt(1, number, doubt, within_kept(_around([suspect.outline])))
        for number, (doubt, suspect) in enumerate(zip(submission.doubts, spread.suspects, strict=True), 1)
    )
    entry = Entry("", submission.record, card_doubts=doubts, notes=submission.notes)
    return Upload(entry, {cards_picture(1): _jpeg(picture)})


def _around(outlines: Iterable[Outline]) -> Rect:
    points = np.clip([point for outline in outlines for point in outline] or [(0, 0), (1, 1)], 0, 1)
    left, top = np.maximum(points.min(axis=0) - _CARDS_MARGIN, 0).tolist()
    right, bottom = np.minimum(points.max(axis=0) + _CARDS_MARGIN, 1).tolist()
    return Rect(left, top, right - left, bottom - top)


def _jpeg(picture: Image.Image) -> bytes:
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return jpeg.getvalue()
