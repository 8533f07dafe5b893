"""Who gets a Dig Sheet, and under which number."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from sheetkit.api.support import options
from sheetkit.api.support.orders import MAX_PLAYERS, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.files.names import load_names
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.judging.players import player_key
from sheetkit.judging.seating import Seat, seat_of
from sheetkit.language import listed
from sheetkit.messages import Message, Option
from sheetkit.paper.pages import DigPage, kit_name

_SPAN = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?", re.ASCII)
_NEW_SHOWN = 3


def seats_of(
    order: PrintOrder, default: int, kits: Sequence[int], notes: list[FileRemark | str]
) -> dict[int, str]:
    """The name on each sheet of these kits, by its number. Those beyond the list get an empty one."""
    names = _names(order, notes)
    if len(names) > MAX_PLAYERS:
        raise SheetkitError(Option("names"), f" has {len(names):,} names, and the limit is {MAX_PLAYERS:,}.")
    players = (len(names) or default) if order.players is None else order.players
    if options.within("players", players, MAX_PLAYERS) < len(names):
        option = Option("players")
        raise SheetkitError(
            Option("names"), f" has {len(names)} names, but ", option, f" is {players}. Leave ", option,
            " out, or raise it.",
        )  # fmt: skip
    if order.printed is not None:
        printed = list(order.printed.items())
    else:
        printed = list(_printed_beside(order, kits)) if names else []
    taken: dict[int, set[str]] = {}
    for (kit, number), name in printed:
        if name and kit in kits:
            taken.setdefault(number, set()).add(player_key(name))
    seats = _numbered(names + [""] * (players - len(names)), taken)
    if list(seats) != list(range(1, players + 1)):
        new = [
            f"{name or 'a spare'} has sheet {number}" for number, name in seats.items() if number not in taken
        ]
        shown = f" So {listed(new[:_NEW_SHOWN] + ['so on'] * (len(new) > _NEW_SHOWN))}." if new else ""
        notes.append(f"This kit was printed before, and each of its numbers keeps its name.{shown}")
    return (
        seats if order.sheets is None else {each: seats.get(each, "") for each in sheet_numbers(order.sheets)}
    )


def _names(order: PrintOrder, notes: list[FileRemark | str]) -> list[str]:
    if not isinstance(order.names, str | os.PathLike):
        options.refuse_given(order.given("name-column"), Message("needs a class list in ", Option("names")))
        return list(order.names or ())
    columns = [order.name_column] if isinstance(order.name_column, str) else order.name_column or ()
    names = load_names(Path(order.names), remarks := list[FileRemark](), columns)
    notes += remarks
    return names


def _numbered(names: Sequence[str], taken: dict[int, set[str]]) -> dict[int, str]:
    """In the order of the list. A name keeps the number that it has alone, and the others get free ones."""
    own: dict[str, list[int]] = {}
    for number, (key, *others) in sorted(taken.items()):
        if not others:
            own.setdefault(key, []).append(number)
    free = (number for number in count(1) if number not in taken)
    return {kept.pop(0) if (kept := own.get(player_key(name))) else next(free): name for name in names}


def _printed_beside(order: PrintOrder, kits: Sequence[int]) -> Iterator[tuple[Seat, str | None]]:
    """A kit's PDF is the only memory of its names."""
    from pypdfium2 import PdfiumError

    from sheetkit.printing.inspection import pages_of
    from sheetkit.printing.pdfium import opened

    titles = tuple(f", kit {kit_name(kit)}" for kit in kits)
    for path in filter(Path.is_file, order.path("kit.pdf").parent.glob("*.[pP][dD][fF]") if kits else ()):
        pages = []
        # Whatever else lies there is none of our business.
        with suppress(OSError, PdfiumError, SheetkitError), opened(path) as document:
            if document.get_metadata_value("Title").endswith(titles):
                pages = pages_of(document, str(path), trusting=True)
        yield from ((seat_of(page.content), page.name) for page in pages if isinstance(page.content, DigPage))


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


def sheet_numbers(sheets: str | int | Sequence[int]) -> list[int]:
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
