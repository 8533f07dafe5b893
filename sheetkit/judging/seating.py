"""Who was given which sheet, by the kits as they were printed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sheetkit.judging.remarks import Note
from sheetkit.language import counted, listed
from sheetkit.paper.pages import DigPage, kit_name
from sheetkit.records import Record, SheetRecord

# By kit and number.
Seat = tuple[int, int]


class Seating:
    def __init__(self, seats: Iterable[tuple[Seat, str | None]] = ()) -> None:
        self.names: dict[Seat, str | None] = {}
        for seat, name in seats:
            # A spoiled sheet may be printed again without its name.
            self.names[seat] = name or self.names.get(seat)

    def named(self, record: Record) -> Record:
        """A name that a person gave stays."""
        if record.name or not isinstance(record, SheetRecord):
            return record
        return replace(record, name=self.names.get(seat_of(record.page)))

    def notes_on(self, records: Sequence[Record | None]) -> Iterator[Note]:
        seen = [seat_of(record.page) for record in records if isinstance(record, SheetRecord)]
        printed, played = ({kit for kit, _ in seats} for seats in (self.names, seen))
        for kit in sorted(played - printed) if self.names else ():
            sheets = counted(sum(other == kit for other, _ in seen), "sheet is", "sheets are")
            given = listed(sorted(map(kit_name, printed)), "or")
            advice = "Give that kit's PDF too, to have their names."
            yield Note("other_kit", f"{sheets} of kit {kit_name(kit)}, not of {given}. {advice}")
        if missing := self.missing(seen):
            yield Note("missing", f"Missing: {listed(missing)}.")

    def missing(self, seen: Sequence[Seat]) -> list[str]:
        """Of the kits that were played. Beside named sheets, those with no name are spares."""
        played, present = {kit for kit, _ in seen}, set(seen)
        with_names = {kit for (kit, _), name in self.names.items() if name}
        return [
            f"{name} (sheet {number})" if name else f"sheet {number}"
            for (kit, number), name in self.names.items()
            if kit in played and (kit, number) not in present and (name or kit not in with_names)
        ]


def seat_of(page: DigPage) -> Seat:
    return page.kit, page.number
