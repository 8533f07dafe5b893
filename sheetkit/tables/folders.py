"""Opens the folder of a saved game as a table, with all that it was judged by."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from sqlite3 import Connection

from PIL import Image

from sheetkit.errors import SheetkitError
from sheetkit.judging.results import Result
from sheetkit.messages import Phrasebook
from sheetkit.records import Holding, SheetRecord
from sheetkit.tables import store
from sheetkit.tables.all_tables import Tables
from sheetkit.tables.galactic.entries import SHEET, upload_of_scanned
from sheetkit.tables.gempacked.entries import cards_picture, pictures_of
from sheetkit.tables.live import LiveTable
from sheetkit.tables.refusals import TooLargeError, UnreadableError
from sheetkit.tables.retakes import MOST_SHEETS
from sheetkit.tables.saved_games import (
    UNREAD_SUFFIX,
    SavedGame,
    SavedSheet,
    load_saved_game,
    picture_name,
    unread_start,
)
from sheetkit.tables.stored import Change, StoredEntry, Writer
from sheetkit.tables.unread import add_unread
from sheetkit.tables.uploads import Upload, jpeg_of
from sheetkit.tables.visitors import digest_of, new_secret

_NOT_READ = "This photo could not be read."
_SKIPPED = "This file may hold a result, but it is no record, so it was not opened."


async def open_folder(
    tables: Tables, name: str, files: Mapping[str, bytes], writer: Writer, phrasebook: Phrasebook
) -> LiveTable:
    """As a past table. Nothing is stored until all of it has been read."""
    game = await asyncio.to_thread(load_saved_game, files)
    if not game.sheets and not game.unread:
        raise SheetkitError("this folder has no records. Choose one that a scan wrote, or a table's export.")
    if len(game.sheets) > MOST_SHEETS:
        raise TooLargeError(f"This folder has {len(game.sheets)} records, and a table holds {MOST_SHEETS}.")
    uploads = await asyncio.to_thread(lambda: [_upload_of(sheet, files) for sheet in game.sheets])
    settings, device = game.settings, writer.visitor.device
    failures = list(_failures_in(game, files, phrasebook))

    def add(connection: Connection) -> int:
        table_id = store.add_table(connection, name, None, current=False)
        store.put_scan_settings(connection, table_id, settings)
        for failure in failures:
            add_unread(connection, table_id, device, new_secret(), failure)
        return table_id

    table = await tables.table(await tables.database.run(add))
    changes = [
        Change(StoredEntry(None, device, (digest_of(each.entry.file),), each.entry), each.pictures)
        for each in uploads
    ]
    async with table.changing():
        set_up = replace(
            table.info,
            rolls=settings.rolls,
            roll_sheet=settings.roll_sheet,
            confirmed=bool(settings.confirmed),
        )
        await table.save(writer, changes, set_up)
    return table


def picture_file(stem: str, part: str) -> str:
    """Only a table has pictures of later rounds."""
    return picture_name(stem if part in (SHEET, cards_picture(1)) else f"{stem}.{part}")


def _upload_of(sheet: SavedSheet, files: Mapping[str, bytes]) -> Upload:
    """A result whose picture is lost or damaged counts all the same."""
    entry, record, stem = sheet.entry, sheet.entry.record, PurePosixPath(sheet.picture).stem
    pictures = dict[str, bytes]()
    if isinstance(record, SheetRecord):
        with suppress(KeyError, UnreadableError):
            upload = upload_of_scanned(record, files[sheet.picture])
            pictures.update(upload.pictures)
            # An older scan kept no reading, so its record stands in. A typed record is judged as it is.
            if not entry.reading and record.checked is not None:
                entry = replace(upload.entry, file=entry.file, notes=entry.notes)
    elif isinstance(record, Holding):
        for part in pictures_of(entry):
            with suppress(KeyError, OSError, ValueError, Image.DecompressionBombError):
                picture = Image.open(BytesIO(files[picture_file(stem, part)]), formats=["JPEG"])
                pictures[part] = jpeg_of(picture.convert("RGB"))
    return Upload(entry, pictures)


def _failures_in(game: SavedGame, files: Mapping[str, bytes], phrasebook: Phrasebook) -> Iterator[Result]:
    for each in game.unread:
        if each.file.endswith(UNREAD_SUFFIX):
            # Only its first line, as the rest is about deleting the file.
            photo, _, cause = files[each.file].partition(b"\n")[0].rpartition(unread_start(""))
            file = photo.decode(errors="replace") or each.file
            yield Result(file, error=cause.decode(errors="replace") or _NOT_READ)
        else:
            yield replace(each, error=phrasebook.say(each.error or ""))
    yield from (Result(name, error=_SKIPPED) for name in game.skipped)
