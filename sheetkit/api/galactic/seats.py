"""Who gets a Dig Sheet, and under which number."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from sheetkit.api.support import options
from sheetkit.api.support.orders import MAX_PLAYERS, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.files.names import load_names
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.judging.players import player_key
from sheetkit.language import listed
from sheetkit.messages import Option

_SPAN = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?", re.ASCII)


def seats_of(order: PrintOrder, default: int, notes: list[FileRemark]) -> dict[int, str]:
    """The name on each sheet, by its number. Those beyond the list get an empty one."""
    is_file = isinstance(order.names, str | os.PathLike)
    names = load_names(Path(order.names), notes) if is_file else list(order.names or ())  # type: ignore[arg-type]
    if len(names) > MAX_PLAYERS:
        raise SheetkitError(Option("names"), f" has {len(names):,} names, and the limit is {MAX_PLAYERS:,}.")
    players = (len(names) or default) if order.players is None else order.players
    if options.within("players", players, MAX_PLAYERS) < len(names):
        option = Option("players")
        raise SheetkitError(
            Option("names"), f" has {len(names)} names, but ", option, f" is {players}. Leave ", option,
            " out, or raise it.",
        )  # fmt: skip
    numbers = range(1, players + 1) if order.sheets is None else _numbers(order.sheets)
    return {number: names[number - 1] if number <= len(names) else "" for number in numbers}


def namesake_warnings(seats: dict[int, str]) -> list[str]:
    numbers: dict[str, list[int]] = {}
    for number, name in seats.items():
        numbers.setdefault(player_key(name), []).append(number)
    return [
        f'Sheets {listed(list(map(str, alike)))} have the name "{seats[alike[0]]}", so standings cannot tell '
        "their players apart. Add an initial."
        for key, alike in numbers.items()
        if key and len(alike) > 1
    ]


def _numbers(sheets: str | int | Sequence[int]) -> list[int]:
    text = str(sheets) if isinstance(sheets, str | int) else ",".join(map(str, sheets))
    numbers: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*([-–])\s*", r"\1", text).strip()):
        if not (span := _SPAN.fullmatch(part)) or int(span[1]) > int(span[2] or span[1]):
            raise SheetkitError(Option("sheets"), f' is a number or a range, as in 5 or 5-6, not "{text}".')
        first, last = (
            options.within("sheets", int(end), MAX_PLAYERS) for end in (span[1], span[2] or span[1])
        )
        numbers.update(range(first, last + 1))
    return sorted(numbers)
