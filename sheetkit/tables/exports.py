"""A table as the folder of a saved game, which gives the same results when it is scored or opened."""

import asyncio
import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sheetkit.judging.galactic.dice import roll_text
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.seating import seat_of
from sheetkit.paper.code import to_text
from sheetkit.paper.pages import DigPage
from sheetkit.records import SheetRecord
from sheetkit.reports.as_record import RECORD_SUFFIX
from sheetkit.tables import store
from sheetkit.tables.folders import picture_file
from sheetkit.tables.galactic.entries import NAME
from sheetkit.tables.live import LiveTable
from sheetkit.tables.saved_games import Settings, settings_files, sheet_files, unread_files
from sheetkit.tables.stored import StoredEntry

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

    def files() -> dict[str, bytes]:
        kit = _kit_of(table, sheets.values(), printed)
        found = settings_files(replace(settings, kit=(*kit, *settings.kit)))
        for number, result in enumerate(board.results, 1):
            stem = f"{number}-{file_stem(result.name or result.file)}"
            if not (result.record and (sheet := sheets.get(result.file))):
                found |= unread_files(stem, result)
                continue
            found |= sheet_files(stem, sheet.entry, _as_called(table, result))
            record = f"{stem}{RECORD_SUFFIX}"
            found[record] = f"# {_command(settings)}\n".encode() + found[record]
            for part in sheet.pictures:
                if jpeg := pictures.get((sheet.id, part)):
                    found[picture_file(stem, part)] = jpeg
        return found

    return await asyncio.to_thread(lambda: _zipped(files()))


def file_stem(name: str) -> str:
    """Only letters, digits and dashes, so that a name is never a path."""
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_STEM] or "sheet"


def _kit_of(
    table: LiveTable, sheets: Iterable[StoredEntry], printed: Iterable[DigPage]
) -> list[tuple[DigPage, str | None]]:
    """The sheets that were printed here with the table's, so that the folder knows who is missing."""
    kits = {record.page.kit for each in sheets if isinstance(record := each.entry.record, SheetRecord)}
    names = table.roster.seating.names
    return [(page, names.get(seat_of(page))) for page in (printed if kits else ()) if page.kit in kits]


def _as_called(table: LiveTable, result: Result) -> Result:
    """A folder knows nothing of renamed and merged players."""
    if result.record and result.name:
        return replace(result, record=replace(result.record, name=table.roster.called(result.name)))
    return result


def _command(settings: Settings) -> str:
    """For a record that is taken out of its folder."""
    command = "sheetkit score FOLDER" + " --one-game" * bool(settings.one_game)
    if any(settings.rolls):
        command += f' --rolls "{" ".join(map(roll_text, settings.rolls))}"'
    return f"{command} --roll-sheet {to_text(settings.roll_sheet)}" if settings.roll_sheet else command


def _zipped(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return archive.getvalue()
