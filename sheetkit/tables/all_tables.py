"""All the tables of one database, their seasons, and each as the files of a saved game."""

import asyncio
import re
import zipfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from io import BytesIO
from pathlib import PurePosixPath
from sqlite3 import Connection
from weakref import WeakValueDictionary

from PIL import Image

from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.pages import DigPage, RollPage, SheetRecord
from sheetkit.galactic.judge.ranking import seat_of
from sheetkit.gempacked.rules.components import Holding
from sheetkit.messages import Phrasebook, counted
from sheetkit.results import saved_games
from sheetkit.results.saved_games import SavedGame, SavedSheet
from sheetkit.results.standings import Measure, PlayedGame, Standings, standings_of
from sheetkit.scoreboard import Result, Scoreboard
from sheetkit.tables import entries, store
from sheetkit.tables.changes import MOST_SHEETS
from sheetkit.tables.database import Database
from sheetkit.tables.entries import NotFoundError, Writer
from sheetkit.tables.galactic import NAME, SHEET, upload_of_scanned
from sheetkit.tables.gempacked import cards_picture, pictures_of
from sheetkit.tables.live import NO_TABLE, LiveTable, read_first
from sheetkit.tables.own_sheets import NO_LAYOUTS, kept_of_folder
from sheetkit.tables.roster import Roster
from sheetkit.workers import Pool, Priority

# The host starts the next game while the slowest player is still counting.
OPEN_TO_LATE_RESULTS = timedelta(minutes=30)
CLOSED = "This table is closed. The host has moved on to another."
# The current table, and a past one or two that the host looks at.
_KEPT_IN_MEMORY = 3


class Tables:
    def __init__(self, database: Database, pool: Pool) -> None:
        self.database, self.pool, self.roster = database, pool, Roster(database)
        # All three are known once `find_current` has run.
        self.current = 0
        self.current_season: int | None = None
        self._just_closed: dict[int, datetime] = {}
        # Weak, so that a table which a request still uses is never loaded a second time.
        self._tables: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()
        self._recent: deque[LiveTable] = deque(maxlen=_KEPT_IN_MEMORY)
        self._loading = asyncio.Lock()

    async def find_current(self) -> None:
        found = await self.database.run(store.current_table, store.now() - OPEN_TO_LATE_RESULTS)
        self.current, self.current_season, self._just_closed = found

    async def start(
        self, name: str, roll_sheet: RollPage | None, current: bool, layouts_of: int | None
    ) -> LiveTable:
        title = (await self.table(layouts_of)).blank_title if layouts_of else None

        def add(connection: Connection) -> int:
            table_id = store.add_table(connection, name, roll_sheet, current)
            store.put_layouts(connection, table_id, title, store.layout_files(connection, layouts_of or 0))
            return table_id

        table_id = await self.database.run(add)
        await self.find_current()
        table = await self.table(table_id)
        await table.judge.finish()
        return table

    async def reopen(self, table: LiveTable) -> None:
        async with table.changing():
            await self.database.run(store.make_current, table.info.id)
            await self.find_current()

    def open_to(self, visitor: entries.Visitor, table_id: int, late: bool = False) -> int:
        """`late` is for a guest's own result, which a table still takes when it has just closed."""
        closed = self._just_closed.get(table_id) if late else None
        is_in_time = closed and store.now() < closed + OPEN_TO_LATE_RESULTS
        if table_id == self.current or visitor.is_host or is_in_time:
            return table_id
        raise entries.ForbiddenError(CLOSED)

    async def table(self, table_id: int) -> LiveTable:
        table = self._tables.get(table_id) or await self._load(table_id)
        if table in self._recent:
            self._recent.remove(table)
        self._recent.append(table)
        return table

    async def delete(self, table_id: int, writer: Writer, erase: bool = False) -> None:
        """Without loading it, so that a damaged table can go too. Unless erased, it can be brought back."""
        async with self._loading, AsyncExitStack() as stack:
            if table := self._tables.get(table_id):
                await stack.enter_async_context(table.changing())
            info, version, sheets = await self._listing(table_id)
            if info.removed and not erase:
                raise NotFoundError(NO_TABLE)
            if writer.seen is not None and writer.seen < version:
                cause = f"{info.title} has changed meanwhile, and now has {counted(sheets, 'sheet')}."
                raise entries.StaleError(f"{cause} So it was not deleted. Look at it again.")
            if not info.removed:
                await self.database.run(store.remove_table, table_id, _stamp_after(version, writer))
            self._unload(table_id)
            await self.find_current()
            if erase:
                await self.roster.erase(table_id, None)
                await self.database.overwrite_traces()

    async def bring_back(self, table_id: int, writer: Writer) -> LiveTable:
        """One that was current is so again, unless play has gone on at the table that took its place."""
        async with self._loading, AsyncExitStack() as stack:
            info, version, _ = await self._listing(table_id)
            if info.removed:
                stand_in = await self.database.run(store.unused_stand_in, table_id)
                if loaded := self._tables.get(stand_in or 0):
                    # A sheet may be on its way there.
                    await stack.enter_async_context(loaded.changing())
                    stand_in = None if loaded.version else stand_in
                await self.database.run(store.bring_back, table_id, _stamp_after(version, writer), stand_in)
                self._unload(stand_in or 0)
                await self.find_current()
        return await self.table(table_id)

    def _unload(self, table_id: int) -> None:
        if table := self._tables.pop(table_id, None):
            table.deleted = True

    async def _listing(self, table_id: int) -> store.Listing:
        if not (found := await self.database.run(store.list_tables, table_id)):
            raise NotFoundError(NO_TABLE)
        return found[0]

    async def _load(self, table_id: int) -> LiveTable:
        async with self._loading:
            if table := self._tables.get(table_id):
                return table
            if (stored := await self.database.run(store.load_table, table_id)) is None:
                raise NotFoundError(NO_TABLE)
            await read_first(stored.sheets)
            table = self._tables[table_id] = LiveTable(self.database, self.pool, self.roster, stored)
            return table


def _stamp_after(version: int, writer: Writer) -> entries.Stamp:
    return entries.Stamp(version + 1, store.now(), writer.visitor)


# A projector asks again and again.
remembered_standings = lru_cache(maxsize=4)(standings_of)


async def standings_in(tables: Tables, season: int, by: Measure) -> Standings:
    rows = await tables.database.run(store.stored_outcomes, season)
    uses, stored = Counter(name for _, name, _ in rows), []
    for table, name, outcomes in rows:
        if outcomes is None:
            live = await tables.table(table)
            await live.judge.finish()
            outcomes = live.outcomes()
        title = f"{name} (table {table})" if name and uses[name] > 1 else entries.title_of(table, name)
        stored.append((title, outcomes))

    def renamed(game: PlayedGame) -> PlayedGame:
        own = (replace(each, name=each.name and tables.roster.called(each.name)) for each in game.outcomes)
        return replace(game, outcomes=tuple(own))

    def standings() -> Standings:
        games = (game for title, text in stored for game in store.outcomes_from_json(title, text))
        return remembered_standings(tuple(map(renamed, games)), by)

    return await asyncio.to_thread(standings)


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
    layouts = await table.database.run(store.layout_files, table.info.id)

    def files() -> dict[str, bytes]:
        kit = _kit_of(table, sheets.values(), printed)
        found = layouts | saved_games.settings_files(replace(settings, kit=(*kit, *settings.kit)))
        for number, result in enumerate(board.results, 1):
            stem = f"{number}-{file_stem(result.name or result.file)}"
            if not (result.record and (sheet := sheets.get(result.file))):
                found |= saved_games.unread_files(stem, result)
                continue
            if result.name:
                # A folder knows nothing of renamed and merged players.
                result = replace(result, record=replace(result.record, name=table.roster.called(result.name)))
            found |= saved_games.sheet_files(stem, sheet.entry, result)
            for part in sheet.pictures:
                if jpeg := pictures.get((sheet.id, part)):
                    found[picture_file(stem, part)] = jpeg
        return found

    return await asyncio.to_thread(lambda: zipped(files()))


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def file_stem(name: str) -> str:
    """Only letters, digits and dashes, so that a name is never a path."""
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_STEM] or "sheet"


def _kit_of(
    table: LiveTable, sheets: Iterable[entries.StoredEntry], printed: Iterable[DigPage]
) -> list[tuple[DigPage, str | None]]:
    """The sheets that were printed here with the table's, so that the folder knows who is missing."""
    records = (each.entry.record for each in sheets)
    kits = {record.page.kit: record.names for record in records if isinstance(record, SheetRecord)}
    pages = (page.with_names(kits[page.kit]) for page in (printed if kits else ()) if page.kit in kits)
    return [(page, table.roster.seating.names.get(seat_of(page))) for page in pages]


_LAYOUT_FILE = re.compile(rf"{saved_games.LAYOUTS}/([0-9a-f]{{64}}|layouts\.json)")
_NOT_READ = "This photo could not be read."
_SKIPPED = "This file may hold a result, but it is no record, so it was not opened."


async def open_folder(
    tables: Tables, name: str, files: Mapping[str, bytes], writer: Writer, phrasebook: Phrasebook
) -> LiveTable:
    """As a past table. Nothing is stored until all of it has been read."""
    game = await asyncio.to_thread(saved_games.load_saved_game, files)
    if not game.sheets and not game.unread:
        raise SheetkitError("this folder has no records. Choose one that a scan wrote, or a table's export.")
    if (records := len(game.sheets)) > MOST_SHEETS:
        raise entries.TooLargeError(f"This folder has {records} records, and a table holds {MOST_SHEETS}.")
    uploads = await asyncio.to_thread(lambda: [_saved_upload(sheet, files) for sheet in game.sheets])
    settings, device = game.settings, writer.visitor.device
    failures = [(entries.new_secret(), each, None) for each in _failures_in(game, files, phrasebook)]
    layouts = {name: content for name, content in files.items() if _LAYOUT_FILE.fullmatch(name)}
    kept = await tables.pool.run(Priority.QUEUED, kept_of_folder, layouts) if layouts else NO_LAYOUTS

    def add(connection: Connection) -> int:
        table_id = store.add_table(connection, name, None, current=False)
        store.put_scan_settings(connection, table_id, settings)
        store.put_layouts(connection, table_id, *kept)
        store.replace_unread(connection, table_id, (), device, failures)
        return table_id

    table = await tables.table(await tables.database.run(add))
    changes = []
    for each in uploads:
        sheet = entries.StoredEntry(None, device, (entries.digest_of(each.entry.file),), each.entry)
        changes.append(entries.Change(sheet, each.pictures))
    async with table.changing():
        set_up = replace(table.info, rolls=settings.rolls, roll_sheet=settings.roll_sheet)
        await table.save(writer, changes, replace(set_up, confirmed=bool(settings.confirmed)))
    return table


def picture_file(stem: str, part: str) -> str:
    """Only a table has pictures of later rounds."""
    return saved_games.picture_name(stem if part in (SHEET, cards_picture(1)) else f"{stem}.{part}")


def _saved_upload(sheet: SavedSheet, files: Mapping[str, bytes]) -> entries.Upload:
    """A result whose picture is lost or damaged counts all the same."""
    entry, record, stem = sheet.entry, sheet.entry.record, PurePosixPath(sheet.picture).stem
    pictures = dict[str, bytes]()
    if isinstance(record, SheetRecord):
        with suppress(KeyError, entries.UnreadableError):
            upload = upload_of_scanned(record, files[sheet.picture])
            pictures.update(upload.pictures)
            # An older scan kept no reading, so its record stands in. A typed record is judged as it is.
            if not entry.reading and record.checked is not None:
                entry = replace(upload.entry, file=entry.file, notes=entry.notes)
    elif isinstance(record, Holding):
        for part in pictures_of(entry):
            with suppress(KeyError, OSError, ValueError, Image.DecompressionBombError):
                picture = Image.open(BytesIO(files[picture_file(stem, part)]), formats=["JPEG"])
                pictures[part] = entries.jpeg_of(picture.convert("RGB"))
    return entries.Upload(entry, pictures)


def _failures_in(game: SavedGame, files: Mapping[str, bytes], phrasebook: Phrasebook) -> Iterator[Result]:
    for each in game.unread:
        if each.file.endswith(saved_games.UNREAD_SUFFIX):
            # Only its first line, as the rest is about deleting the file.
            photo, _, cause = files[each.file].partition(b"\n")[0].rpartition(saved_games.unread_start(""))
            file = photo.decode(errors="replace") or each.file
            yield Result(file, error=cause.decode(errors="replace") or _NOT_READ)
        else:
            yield replace(each, error=phrasebook.say(each.error or ""))
    yield from (Result(name, error=_SKIPPED) for name in game.skipped)
