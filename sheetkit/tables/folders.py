"""A table as the files of a saved game, and a saved game opened as a table."""

import asyncio
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from sqlite3 import Connection

from PIL import Image

from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.judge.ranking import seat_of
from sheetkit.gempacked.rules.cards import Holding
from sheetkit.messages import Phrasebook
from sheetkit.results.saved_games import (
    UNREAD_SUFFIX,
    SavedGame,
    SavedSheet,
    load_saved_game,
    picture_name,
    settings_files,
    sheet_files,
    unread_files,
    unread_start,
)
from sheetkit.scoreboard import Result, Scoreboard
from sheetkit.tables import store
from sheetkit.tables.all_tables import Tables
from sheetkit.tables.changes import MOST_SHEETS
from sheetkit.tables.entries import (
    Change,
    StoredEntry,
    TooLargeError,
    UnreadableError,
    Upload,
    Writer,
    digest_of,
    jpeg_of,
    new_secret,
)
from sheetkit.tables.galactic import NAME, SHEET, upload_of_scanned
from sheetkit.tables.gempacked import cards_picture, pictures_of
from sheetkit.tables.live import LiveTable

_LONGEST_STEM = 40


async def folder_zip(table: LiveTable, board: Scoreboard) -> bytes:
    """`board` is the table's, in the words of the command line."""
    sheets, settings = {sheet.entry.file: sheet for sheet in table.sheets.values()}, table.settings
    pictures = {
        (sheet.id, part): await table.database.run(store.picture, sheet.id, part, version)
        for sheet in sheets.values()
        for part, version in sheet.pictures.items()
        if part != NAME
    }
    printed = await table.roster.printed_pages()

    def zipped() -> bytes:
        kit = _kit_of(table, sheets.values(), printed)
        found = settings_files(replace(settings, kit=(*kit, *settings.kit)))
        for number, result in enumerate(board.results, 1):
            stem = f"{number}-{file_stem(result.name or result.file)}"
            if not (result.record and (sheet := sheets.get(result.file))):
                found |= unread_files(stem, result)
                continue
            if result.name:
                # A folder knows nothing of renamed and merged players.
                result = replace(result, record=replace(result.record, name=table.roster.called(result.name)))
            found |= sheet_files(stem, sheet.entry, result)
            for part in sheet.pictures:
                if jpeg := pictures.get((sheet.id, part)):
                    found[picture_file(stem, part)] = jpeg
        with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in found.items():
                archive.writestr(name, content)
        return file.getvalue()

    return await asyncio.to_thread(zipped)


def file_stem(name: str) -> str:
    """Only letters, digits and dashes, so that a name is never a path."""
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_STEM] or "sheet"


def _kit_of(
    table: LiveTable, sheets: Iterable[StoredEntry], printed: Iterable[DigPage]
) -> list[tuple[DigPage, str | None]]:
    """The sheets that were printed here with the table's, so that the folder knows who is missing."""
    records = (each.entry.record for each in sheets)
    kits = {record.page.kit: record.names for record in records if isinstance(record, SheetRecord)}
    pages = (page.with_names(kits[page.kit]) for page in (printed if kits else ()) if page.kit in kits)
    return [(page, table.roster.seating.names.get(seat_of(page))) for page in pages]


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
    uploads = await asyncio.to_thread(lambda: [_saved_upload(sheet, files) for sheet in game.sheets])
    settings, device = game.settings, writer.visitor.device
    failures = [(new_secret(), each, None) for each in _failures_in(game, files, phrasebook)]

    def add(connection: Connection) -> int:
        table_id = store.add_table(connection, name, None, current=False)
        store.put_scan_settings(connection, table_id, settings)
        store.replace_unread(connection, table_id, (), device, failures)
        return table_id

    table = await tables.table(await tables.database.run(add))
    changes = [
        Change(StoredEntry(None, device, (digest_of(each.entry.file),), each.entry), each.pictures)
        for each in uploads
    ]
    async with table.changing():
        set_up = replace(table.info, rolls=settings.rolls, roll_sheet=settings.roll_sheet)
        await table.save(writer, changes, replace(set_up, confirmed=bool(settings.confirmed)))
    return table


def picture_file(stem: str, part: str) -> str:
    """Only a table has pictures of later rounds."""
    return picture_name(stem if part in (SHEET, cards_picture(1)) else f"{stem}.{part}")


def _saved_upload(sheet: SavedSheet, files: Mapping[str, bytes]) -> Upload:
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
