"""The players, who last from table to table: what they are called, their devices and their printed sheets."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import from_text, to_text
from sheetkit.galactic.formats.pages import DigPage, names_from_json, names_to_json
from sheetkit.galactic.judge.ranking import Seating, seat_of
from sheetkit.messages import listed
from sheetkit.scoreboard import player_key
from sheetkit.tables import store
from sheetkit.tables.database import Database, erase
from sheetkit.tables.entries import NotFoundError, QuestionError, Role, StoredEntry, Visitor, title_of


class Device(NamedTuple):
    device: str
    role: Role
    player: str | None = None
    # By the host. Only then does it get the player's sheets that other devices sent.
    agreed: bool = False
    # A player who is on another device, until the host has answered.
    asks_for: str | None = None
    # When it last picked a name.
    since: str | None = None


class Renaming(NamedTuple):
    key: str
    written: str
    name: str


class PrintedKit(NamedTuple):
    title: str
    # Any one of its sheets, with the layout's names.
    page: DigPage


class Roster:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self.devices: dict[str, Device] = {}
        self._agreed_players: set[str] = set()
        self.renamings: dict[str, Renaming] = {}
        self.seating = Seating()
        # By their ids, the latest last.
        self.kits: dict[int, PrintedKit] = {}

    async def load(self) -> None:
        self.devices, self.renamings, self.seating = await self._database.run(_read)
        agreed = (each.player for each in self.devices.values() if each.agreed)
        self._agreed_players = set(map(self.key_of, agreed)) - {""}

    def called(self, name: str) -> str:
        """After all renaming and merging, which never goes in a circle."""
        key = None
        while key != player_key(name) and (renaming := self.renamings.get(key := player_key(name))):
            name = renaming.name
        return name

    def key_of(self, name: str | None) -> str:
        """The same for all the names of one player, and empty for none."""
        return player_key(self.called(name or ""))

    def device_of(self, visitor: Visitor) -> Device:
        return self.devices.get(visitor.device, Device(visitor.device, visitor.role))

    @property
    def players(self) -> list[str]:
        return [self.called(each.player) for each in self.devices.values() if each.player]

    def player_of(self, sheet: StoredEntry) -> str:
        """As a key. With no name, a guest's sheet is taken for their own, but the host's for nobody's."""
        sender = self.devices.get(sheet.owner) if sheet.from_guest else None
        return self.key_of(sheet.entry.record.name or (sender.player if sender else None))

    def is_own(self, visitor: Visitor, sheet: StoredEntry) -> bool:
        """Its sender looks after a sheet until the host has agreed on which device its player is."""
        device, player = self.device_of(visitor), self.player_of(sheet)
        sent = sheet.owner == visitor.device
        if player and player == self.key_of(device.player):
            return sent or bool(device.agreed)
        return sent and (visitor.is_host or player not in self._agreed_players)

    def requests(self, sheets: Iterable[StoredEntry]) -> dict[str, str]:
        """By device, the names that wait for the host: they are on another device, or on its sheets."""
        senders = defaultdict(set)
        for sheet in sheets:
            senders[self.player_of(sheet)].add(sheet.owner)
        requests = {}
        for device, role, player, agreed, asks_for, _ in self.devices.values():
            if asks_for:
                requests[device] = asks_for
            elif player and not agreed and role == Role.GUEST and senders[self.key_of(player)] - {device}:
                requests[device] = self.called(player)
        return requests

    async def pick(self, visitor: Visitor, name: str, ask: bool) -> None:
        """A player who is on another device needs the host's consent. Without `ask`, nothing happens then."""
        async with self._lock:
            device = self.device_of(visitor)._replace(role=visitor.role, since=store.now().isoformat())
            name, key = self.called(name), self.key_of(name)
            if key and key == self.key_of(device.player):
                await self._put_device(device._replace(player=name, asks_for=None))
            elif visitor.is_host or key not in map(player_key, self.players):
                await self._put_device(device._replace(player=name or None, agreed=False, asks_for=None))
            elif ask:
                await self._put_device(device._replace(asks_for=name))

    async def answer(self, device_id: str, name: str, agrees: bool) -> None:
        """About the name that it asks for, or the one that it has."""
        async with self._lock:
            device, key = self.devices.get(device_id), self.key_of(name)
            if not (device and key and key in map(self.key_of, (device.asks_for, device.player))):
                raise NotFoundError("This device no longer asks for that name.")
            if agrees:
                device = device._replace(player=name, agreed=True)
            elif key == self.key_of(device.player):
                device = device._replace(player=None, agreed=False)
            await self._put_device(device._replace(asks_for=None))

    async def rename(self, old: str, new: str, ask: bool) -> None:
        """To another player's name, it merges the two. With `ask`, not if they have met."""
        if not (old and new):
            raise SheetkitError("a player needs a name.")
        async with self._lock:
            old = self.called(old)
            rows = [Renaming(player_key(old), old, new)]
            if self.key_of(new) == player_key(old):
                rows.append(Renaming(player_key(new), new, new))
            elif ask and (tables := await self._tables_with({player_key(old), self.key_of(new)})):
                raise QuestionError(
                    f"Both {old} and {self.called(new)} played at {listed(tables)}, so they seem to be two "
                    "players. As one, they would have two results in a game, and a season counts neither."
                )
            await self._write("INSERT OR REPLACE INTO renamings VALUES (?, ?, ?)", rows)

    async def erase(self, table: int, sheets: Sequence[int | None] | None) -> None:
        """These sheets or else the whole table, and the players who have no others."""
        async with self._lock:
            await self._database.run(erase, self.called, table, sheets)
            await self.load()

    async def take_back(self, written: str) -> None:
        async with self._lock:
            await self._write("DELETE FROM renamings WHERE key = ?", [(player_key(written),)])

    async def load_kits(self) -> None:
        self.kits = await self._database.run(_read_kits)

    async def remember_kit(self, sheets: Sequence[tuple[DigPage, str | None]], title: str) -> None:
        """A sheet that is printed again without its name keeps it."""
        kits = {page.kit: page for page, _ in sheets}.values()
        rows = [(it.kit, title, to_text(it), json.dumps(names_to_json(it.sheet.names))) for it in kits]
        async with self._lock:
            await self._write("INSERT OR REPLACE INTO kits VALUES (?, ?, ?, ?)", rows)
            await self.load_kits()
            await self._write(
                "INSERT INTO seats VALUES (?, ?, ?, ?) ON CONFLICT (kit, number) "
                "DO UPDATE SET name = coalesce(excluded.name, name), code = excluded.code",
                ((*seat_of(page), name or None, to_text(page)) for page, name in sheets),
            )

    async def printed_pages(self) -> Iterable[DigPage]:
        """Decoded only if they are looked at."""
        rows = await self._database.run(lambda each: each.execute("SELECT code FROM seats").fetchall())
        return (page for (code,) in rows if isinstance(page := from_text(code), DigPage))

    async def _tables_with(self, players: set[str]) -> list[str]:
        games = await self._database.run(store.names_by_game)
        met = (title_of(at, name) for at, name, names in games if players <= set(map(self.key_of, names)))
        return list(dict.fromkeys(met))

    async def _put_device(self, device: Device) -> None:
        await self._write("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?, ?, ?)", [device])

    async def _write(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        await self._database.run(lambda connection: connection.executemany(statement, rows).close())
        await self.load()


def _read_kits(connection: Connection) -> dict[int, PrintedKit]:
    return {
        kit: PrintedKit(title, page.with_names(names_from_json(json.loads(names))))
        for kit, title, code, names in connection.execute("SELECT * FROM kits ORDER BY rowid")
        if isinstance(page := from_text(code), DigPage)
    }


def _read(connection: Connection) -> tuple[dict[str, Device], dict[str, Renaming], Seating]:
    seats = connection.execute("SELECT kit, number, name FROM seats ORDER BY kit, number")
    return (
        {row[0]: Device(*row) for row in connection.execute("SELECT * FROM devices")},
        {row[0]: Renaming(*row) for row in connection.execute("SELECT * FROM renamings")},
        Seating(((kit, number), name) for kit, number, name in seats),
    )
