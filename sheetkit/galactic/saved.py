"""What a saved game holds of Galactic: the host's settings, and readings with their corrections."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from sheetkit.documents.layouts import Layout, RecordContext
from sheetkit.galactic.dealing.design import Design, supply_of
from sheetkit.galactic.files.records import parse_rolls
from sheetkit.galactic.formats import pages
from sheetkit.galactic.formats.code import from_text, roll_page_of, to_text
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.pages import DigPage, Reading, RollPage, SheetRecord, Tally
from sheetkit.galactic.judge.corrections import Corrections, with_correction
from sheetkit.galactic.judge.dice import JudgeOptions, roll_text
from sheetkit.galactic.judge.doubts import ALL_CROSSES, READ_RIGHT
from sheetkit.galactic.judge.ranking import Seating, seat_of
from sheetkit.galactic.judge.settle import first_reading
from sheetkit.galactic.judge.transcripts import Transcript, getterite_boxes, interpretation_of
from sheetkit.galactic.rules.mines import NO_NAMES, Element, Names
from sheetkit.galactic.rules.sheets import Mark, Markings, Rolls, Sheet
from sheetkit.scoreboard import Record, Result
from sheetkit.scores import Note


@dataclass(frozen=True)
class Settings:
    """What was said about a game. None, or nothing, where it was not said."""

    rolls: Rolls = ()
    one_game: bool | None = None
    roll_sheet: RollPage | None = None
    roll_sheets_seen: tuple[RollPage, ...] = ()
    effort: float | None = None
    confirmed: bool | None = None
    asks_host: bool | None = None
    # The printed sheets, each with its player's name.
    kit: tuple[tuple[DigPage, str | None], ...] = ()
    # The digests of the files that were scanned, so that one which lies in the folder is not read again.
    photos: tuple[str, ...] = ()
    # Of any game. A folder keeps them apart from the rest, as they have files of their own.
    layouts: tuple[Layout, ...] = ()

    @property
    def _said(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def over(self, saved: "Settings") -> "Settings":
        """What is said here wins. Kits, photos and the Roll Sheets among them add up."""
        merged = replace(
            saved, **{name: value for name, value in self._said.items() if value not in (None, ())}
        )
        kit, games = (*saved.kit, *self.kit), {each.game for each in self.layouts}
        names = Seating((seat_of(page), name) for page, name in kit).names
        # The host vouched for the dice and the Roll Sheet as they were then.
        is_as_vouched = (merged.rolls, merged.roll_sheet) == (saved.rolls, saved.roll_sheet)

        def stays(layout: Layout) -> bool:
            """One game may be played on several sheets, each with a layout of its own."""
            picture = _picture_of(layout)
            return picture not in map(_picture_of, self.layouts) if picture else layout.game not in games

        return replace(
            merged,
            roll_sheets_seen=tuple(dict.fromkeys((*saved.roll_sheets_seen, *self.roll_sheets_seen))),
            confirmed=merged.confirmed if is_as_vouched else self.confirmed,
            # Whoever gives the dice has answered for them.
            asks_host=self.asks_host if self.rolls else merged.asks_host,
            kit=tuple({seat_of(page): (page, names[seat_of(page)]) for page, _ in kit}.values()),
            photos=tuple(dict.fromkeys((*saved.photos, *self.photos))),
            layouts=(*filter(stays, saved.layouts), *self.layouts),
        )

    @property
    def options(self) -> JudgeOptions:
        return JudgeOptions(
            self.rolls,
            bool(self.one_game),
            self.roll_sheet,
            self.roll_sheets_seen,
            self.effort or 1,
            confirmed=bool(self.confirmed),
            asks_host=bool(self.asks_host),
        )

    @cached_property
    def seating(self) -> Seating:
        return Seating((seat_of(page), name) for page, name in self.kit)

    def context(self, folder: Path | None = None) -> RecordContext:
        return RecordContext(pages=[page for page, _ in self.kit], folder=folder, layouts=self.layouts)

    def fitted(self, record: Record) -> tuple[Record, list[Note]]:
        """With its player's name and its layout's names, and a tally within the layout's tracks."""
        if isinstance(record, SheetRecord | Tally):
            record = record.with_names(self.names_for(record))
        if isinstance(record, SheetRecord) and not record.page.places:
            blanks = (mine.blank for _, mine in self._mines if isinstance(mine, Design) and mine.blank)
            record = record.with_places(next((it.places for it in blanks if it.page == record.page), None))
        if not (isinstance(record, Tally) and (mine := self._mine_of(record))):
            return self.seating.named(record), []
        haul = record.haul
        counts = {element: min(haul[element], mine.capacity[element]) for element in Element}
        lost = [
            Note("beyond_track", f"{element.label}: the layout's track holds {kept}, so the rest is lost.")
            for element, kept in counts.items()
            if kept < haul[element]
        ]
        kept = replace(haul, counts=counts, getterite=haul.getterite[: counts[Element.GETTERITE]])
        return replace(record, haul=kept) if lost else record, lost

    def names_for(self, record: SheetRecord | Tally) -> Names:
        """Those of its kit, or else its own, or else those of its layout."""
        if isinstance(record, Tally):
            return mine.names if (mine := self._mine_of(record)) else record.names
        printed = (page.sheet.names for page, _ in self.kit if page.kit == record.page.kit)
        if known := next(filter(None, printed), record.names):
            return known
        return themes.pop() if len(themes := self._themes_of(record)) == 1 else NO_NAMES

    def notes_on_names(self, records: Sequence[Record | None]) -> Iterator[Note]:
        sheets = [record for record in records if isinstance(record, SheetRecord)]
        for title, mine in self._mines if sheets else ():
            if mine.names and not any(could_print(mine, each.page.sheet) for each in sheets):
                yield Note("names_unused", f"No sheet here fits the layout {title}, so none has its names.")
        for record in sheets:
            if not record.names and len(self._themes_of(record)) > 1:
                cause = f"Kit {record.kit} fits several of the layouts, so it has the standard names."
                yield Note("names_unclear", f"{cause} Give the kit's PDF, or only its own layout.")

    def _mine_of(self, tally: Tally) -> Design | Sheet | None:
        return next((mine for _, mine in reversed(self._mines) if mine.scoring == tally.haul.scoring), None)

    def _themes_of(self, record: SheetRecord) -> set[Names]:
        return {mine.names for _, mine in self._mines if could_print(mine, record.page.sheet)}

    @property
    def _mines(self) -> list[tuple[str, Design | Sheet]]:
        return [(each.name, each.source) for each in self.layouts if isinstance(each.source, Design | Sheet)]

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._said.items() if name != "layouts"} | {
            "rolls": " ".join(map(roll_text, self.rolls)),
            "roll_sheet": self.roll_sheet and to_text(self.roll_sheet),
            "roll_sheets_seen": list(map(to_text, self.roll_sheets_seen)),
            "kit": [
                {"sheet": to_text(page), "name": name, **pages.names_to_json(page.sheet.names)}
                for page, name in self.kit
            ],
        }


NO_SETTINGS = Settings()


def _picture_of(layout: Layout) -> tuple[bytes, int] | None:
    blank = layout.source.blank if isinstance(layout.source, Design) else None
    return (blank.content, blank.page_number) if blank else None


def could_print(source: Design | Sheet, sheet: Sheet) -> bool:
    """A code does not say which layout it is from, but it has that layout's rules, mine and supply."""
    if isinstance(source, Sheet):
        return source == sheet
    mine = sheet.mine
    held = Counter(chain(map(mine.element_at, mine.cells), *(goal.bonus for goal in mine.goals)))
    return (
        source.sheet(mine, sheet.roll_sheet) == sheet
        and source.cells.keys() == mine.cells.keys()
        and all(ground in (None, mine.cells[cell]) for cell, ground in source.cells.items())
        and all(held[element] == count for element, count in supply_of(source).items())
    )


def settings_of(document: Mapping[str, Any]) -> Settings:
    kit = tuple(
        (page.with_names(pages.names_from_json(seat)), seat["name"] and str(seat["name"]))
        for seat in document["kit"]
        if isinstance(page := from_text(seat["sheet"]), DigPage)
    )
    if (effort := document["effort"]) is not None and not 0 < effort < math.inf:
        raise ValueError(effort)
    return Settings(
        parse_rolls(document["rolls"]) if document["rolls"] else (),
        document["one_game"],
        roll_page_of(document["roll_sheet"]) if document["roll_sheet"] else None,
        tuple(map(roll_page_of, document["roll_sheets_seen"])),
        effort,
        document["confirmed"],
        document["asks_host"],
        kit,
        tuple(map(str, document["photos"])),
    )


def record_to_keep(result: Result) -> Record:
    """It has every mark as it was read, and lists the unsure fields under `read_as`."""
    record = result.record
    assert record is not None
    if not isinstance(record, SheetRecord):
        return record
    values = interpretation_of(record.page.sheet, record.markings)
    unsure = {name: values[name] for name in result.guessed}
    return replace(record, read_as={**record.read_as, **unsure})


def corrected(record: SheetRecord, reading: Reading, corrections: Corrections) -> tuple[SheetRecord, Reading]:
    """As they are judged."""
    reading, checked = with_correction(reading, corrections), record.checked or {}
    reading = replace(reading, confirmed=reading.confirmed.union(filter(checked.get, checked)))
    return replace(record, markings=first_reading(reading), checked=checked), reading


def answers_in(
    record: Record, first: Record, reading: Reading | None
) -> tuple[Record, dict[str, str]] | None:
    """Edits to the `first` record, as corrections of its reading. None if that no longer applies."""
    if not (isinstance(record, SheetRecord) and isinstance(first, SheetRecord) and reading):
        return None
    if record.checked is None or record.page != first.page:
        return None
    # A doubt whose line was taken out has been answered too.
    answered = {
        name for name in {**(first.checked or {}), **record.checked} if record.checked.get(name, True)
    }
    bare = replace(record, markings=Markings(), checked=dict.fromkeys(sorted(answered), True), read_as={})
    return bare, dict(_typed_corrections(reading, first, record, answered))


def _typed_corrections(
    reading: Reading, first: SheetRecord, record: SheetRecord, answered: set[str]
) -> Iterator[tuple[str, str]]:
    sheet = record.page.sheet
    was, now = (interpretation_of(sheet, each.markings) for each in (first, record))
    news = answered - {name for name, done in (first.checked or {}).items() if done}
    certain = news | {name for name in now if now[name] != was[name]}
    if not certain.isdisjoint(boxes := getterite_boxes(sheet)):
        # A record closes the gaps between its numbers, so they may stand in other boxes than on the paper.
        as_read = Transcript.of_photo(reading).as_read
        certain |= {name for name in boxes if as_read[name] != now[name]}
    if Group.MARKS in news:
        # The crosses that the record has are explosions, and no others are.
        yield Group.MARKS.value, ALL_CROSSES.read
        certain |= {name for name, value in now.items() if value == Mark.EXPLOSION}
    if Group.PHOTO in news:
        yield Group.PHOTO.value, READ_RIGHT
        certain |= now.keys() - (record.checked or {}).keys()
    yield from ((name, value) for name, value in now.items() if name in certain)
