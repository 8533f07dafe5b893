"""A holding's photos and questions."""

from typing import Any

from sheetkit.gempacked.rules.cards import Holding
from sheetkit.scoreboard import Result
from sheetkit.tables.entries import StoredEntry
from sheetkit.tables.gempacked import CHECKED, cards_picture, pictures_of
from sheetkit.tables.live import LiveTable
from sheetkit.web.refusals import sentence
from sheetkit.web.tables.dependencies import picture_link


def view_of(table: LiveTable, sheet: StoredEntry, result: Result, is_host: bool) -> dict[str, Any]:
    photos = [picture_link(table, sheet, name) for name in sorted(pictures_of(sheet.entry))]
    return {"doubts": _card_questions(table, sheet, result), "findings": [], "photos": photos}


def round_points(record: Holding) -> list[int]:
    return [hand.points for hand in record.rounds] if record.advanced else []


def _card_questions(table: LiveTable, sheet: StoredEntry, result: Result) -> list[dict[str, Any]]:
    """Those of the photos, then the one about the Pips that a tie adds."""
    of_photos = sheet.entry.open_card_doubts
    questions: list[dict[str, Any]] = [
        {
            "field": item.field,
            "message": sentence(item.doubt.message),
            "photo": picture_link(table, sheet, cards_picture(item.round)),
            "box": item.box,
            "retake": True,
            "round": item.round,
            "answers": [{"value": CHECKED, "label": "The count is right"}],
        }
        for item in of_photos
    ]
    return questions + [
        {"field": doubt.field, "message": sentence(doubt.message), "answers": [], "is_count": True}
        for doubt in result.doubts[len(of_photos) :]
    ]
