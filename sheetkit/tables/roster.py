"""The players, who last from table to table: what they are called, their devices and their printed sheets."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from sheetkit.errors import SheetkitError
from sheetkit.judging.players import player_key
from sheetkit.judging.seating import Seating, seat_of
from sheetkit.paper.code import from_text, to_text
from sheetkit.paper.pages import DigPage
from sheetkit.tables.database import Database
from sheetkit.tables.refusals import NotFoundError
from sheetkit.tables.visitors import Visitor


class Device(NamedTuple):
    device: str
    # Devices of one holder share their sheets.
    holder: str
    player: str | None = None
    # A player who is on another device, until the host has answered.
    asks_for: str | None = None


class Renaming(NamedTuple):
    key: str
    written: str
    name: str


class Roster:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self._devices: dict[str, Device] = {}
        self.renamings: dict[str, Renaming] = {}
        self.seating = Seating()

    async def load(self) -> None:
        self._devices, self.renamings, self.seating = await self._database.run(_read)

    def called(self, name: str) -> str:
        """After all renaming and merging, which never goes in a circle."""
        key = None
        while key != player_key(name) and (renaming := self.renamings.get(key := player_key(name))):
            name = renaming.name
        return name

    def device_of(self, visitor: Visitor) -> Device:
        device = self._devices.get(visitor.device, Device(visitor.device, visitor.device))
        return device._replace(player=device.player and self.called(device.player))

    def recognised(self, visitor: Visitor) -> Visitor:
        holder = self.device_of(visitor).holder
        shared = frozenset(each.device for each in self._devices.values() if each.holder == holder)
        return replace(visitor, other_devices=shared)

    @property
    def players(self) -> list[str]:
        return [self.called(each.player) for each in self._devices.values() if each.player]

    @property
    def requests(self) -> list[Device]:
        return [each for each in self._devices.values() if each.asks_for]

    async def pick(self, visitor: Visitor, name: str, ask: bool) -> None:
        """A player who is on another device needs the host's consent. Without `ask`, nothing happens then."""
        async with self._lock:
            device, name = self.device_of(visitor), self.called(name)
            holders = self._holders_of(name)
            if not holders or device.holder in holders or visitor.is_host:
                await self._put_device(device._replace(player=name or None, asks_for=None))
            elif ask:
                await self._put_device(device._replace(asks_for=name))

    async def answer(self, device_id: str, name: str, agrees: bool) -> None:
        async with self._lock:
            if not (device := self._devices.get(device_id)) or device.asks_for != name:
                raise NotFoundError("This device no longer asks for that name.")
            if agrees:
                device = device._replace(
                    holder=next(iter(self._holders_of(name)), device.holder), player=name
                )
            await self._put_device(device._replace(asks_for=None))

    async def rename(self, old: str, new: str) -> None:
        """To another player's name, it merges the two."""
        if not (old and new):
            raise SheetkitError("a player needs a name.")
        async with self._lock:
            old = self.called(old)
            rows = [Renaming(player_key(old), old, new)]
            if player_key(self.called(new)) == player_key(old):
                rows.append(Renaming(player_key(new), new, new))
            await self._write("INSERT OR REPLACE INTO renamings VALUES (?, ?, ?)", rows)

    async def take_back(self, written: str) -> None:
        async with self._lock:
            await self._write("DELETE FROM renamings WHERE key = ?", [(player_key(written),)])

    async def remember_kit(self, sheets: Sequence[tuple[DigPage, str | None]]) -> None:
        """A sheet that is printed again without its name keeps it."""
        async with self._lock:
            await self._write(
                "INSERT INTO seats VALUES (?, ?, ?, ?) ON CONFLICT (kit, number) "
                "DO UPDATE SET name = coalesce(excluded.name, name), code = excluded.code",
                ((*seat_of(page), name or None, to_text(page)) for page, name in sheets),
            )

    async def printed_pages(self) -> Iterable[DigPage]:
        """Decoded only if they are looked at."""
        rows = await self._database.run(lambda each: each.execute("SELECT code FROM seats").fetchall())
        return (page for (code,) in rows if isinstance(page := from_text(code), DigPage))

    def _holders_of(self, name: str) -> list[str]:
        return [
            each.holder
            for each in self._devices.values()
            if each.player and player_key(self.called(each.player)) == player_key(self.called(name))
        ]

    async def _put_device(self, device: Device) -> None:
        await self._write("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?)", [device])

    async def _write(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        await self._database.run(lambda connection: connection.executemany(statement, rows).close())
        await self.load()


def _read(connection: Connection) -> tuple[dict[str, Device], dict[str, Renaming], Seating]:
    seats = connection.execute("SELECT kit, number, name FROM seats ORDER BY kit, number")
    return (
        {row[0]: Device(*row) for row in connection.execute("SELECT * FROM devices")},
        {row[0]: Renaming(*row) for row in connection.execute("SELECT * FROM renamings")},
        Seating(((kit, number), name) for kit, number, name in seats),
    )
