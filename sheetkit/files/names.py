"""A list of players: one name a line, or the names alone out of a class list. What is unclear is asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sheetkit.files.name_columns import Column, Tab, key_of, name_in
from sheetkit.files.spreadsheets import Row, tabs_in
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH
from sheetkit.files.syntax.problems import FileError, FileRemark, Place, Problems, quoted
from sheetkit.files.syntax.text import read_bytes, refusal
from sheetkit.language import listed
from sheetkit.messages import Message, Option, joined

# Enough to tell a column by.
_CELLS_SHOWN = 3
_ROWS_SHOWN = 10


@dataclass(frozen=True)
class Candidate:
    """A column that could hold names."""

    # What to give to choose it: "B", or "Class 5b!B" in a workbook with several lists.
    column: str
    heading: str
    first_cells: list[str]

    def __str__(self) -> str:
        heading = f" {quoted(self.heading)}" if self.heading else ""
        return f"  {self.column}{heading}: {', '.join(map(quoted, self.first_cells))}"


class UnclearListError(FileError):
    cause = ""
    candidates: tuple[Candidate, ...] = ()


def load_names(
    path: str | Path, notes: list[FileRemark] | None = None, columns: Sequence[str] = ()
) -> list[str]:
    return names_in(read_bytes(path, "a list of names"), str(path), notes, columns)


def names_in(
    data: bytes, source: str, notes: list[FileRemark] | None = None, columns: Sequence[str] = ()
) -> list[str]:
    """`columns` are headings or letters. Several make up one name, unless they are lists of their own."""
    notes = [] if notes is None else notes
    headings = [each.rpartition("!")[2] for each in columns if not re.fullmatch("(.*!)?[A-Za-z]{1,2}", each)]
    tabs = [Tab(title, rows, headings) for title, rows in tabs_in(data, source, notes).items()]
    if not (tabs := [tab for tab in tabs if tab.candidates]):
        raise refusal(source, "this file has no names. Give one a line.", 1)
    class_list = _ClassList(source, tabs)
    names, problems = [], Problems()
    for tab, parts in class_list.chosen(columns) if columns else [class_list.clear()]:
        players, left_out, odd = tab.sorted_rows(parts)
        if odd and not columns:
            raise class_list.unclear(f"it is unclear whether these are all players: {_lines(odd, parts)}.")
        if not columns and parts[0].heading and not parts[0].is_known:
            notes.append(FileRemark(source, None, f"the names are those under {quoted(parts[0].heading)}."))
        for rows, remark in ((left_out, "left out, as no player"), (odd, "check that these are players")):
            notes += [FileRemark(source, None, f"{remark}: {_lines(rows, parts)}.")] if rows else []
        for row in players:
            names.append(name := name_in(row, parts))
            if len(name) > MAX_NAME_LENGTH:
                limit = f"the limit is {MAX_NAME_LENGTH} characters"
                problems.add(
                    Place(source, row.line), f"this name is too long: {limit}. Give one name a line."
                )
    problems.raise_if_any()
    if not names:
        raise refusal(source, "this file has no names. Give one a line.", 1)
    return names


@dataclass(frozen=True)
class _ClassList:
    source: str
    tabs: list[Tab]

    @property
    def lists(self) -> list[Tab]:
        return [tab for tab in self.tabs if tab.is_a_list] or self.tabs

    def clear(self) -> tuple[Tab, list[Column]]:
        tab, *others = self.lists
        if others:
            raise self.unclear("it is unclear which tab has the names.")
        if not (columns := tab.clear_columns()):
            raise self.unclear("it is unclear which columns have the names.")
        return tab, columns

    def chosen(self, wanted: Sequence[str]) -> Iterator[tuple[Tab, list[Column]]]:
        """Another tab, or a heading that comes again, begins another list."""
        (tab, column), *rest = map(self._column, wanted)
        parts = [column]
        for next_tab, column in rest:
            if next_tab is not tab or (column.key and column.key in [part.key for part in parts]):
                yield tab, parts
                tab, parts = next_tab, []
            parts.append(column)
        yield tab, parts

    def _column(self, wanted: str) -> tuple[Tab, Column]:
        title, _, name = wanted.strip().rpartition("!")
        tabs = [tab for tab in self.tabs if tab.title.strip().casefold() == title.strip("'").casefold()]
        tabs, name = (tabs, name) if title and tabs else (self.lists, wanted.strip())
        columns = [(tab, column) for tab in tabs for column in tab.columns]
        found = [(tab, column) for tab, column in columns if column.letter == name.upper()] or [
            (tab, column) for tab, column in columns if column.key and column.key == key_of(name)
        ]
        if len(found) != 1:
            raise self.unclear(
                f"{'several columns are' if found else 'no filled column is'} {quoted(wanted)}."
            )
        return found[0]

    def unclear(self, cause: str) -> UnclearListError:
        candidates = tuple(
            Candidate(
                f"{tab.title}!" * (len(self.lists) > 1) + each.letter, each.heading, each.cells[:_CELLS_SHOWN]
            )
            for tab in self.lists
            for each in tab.candidates
        )
        way_out = Message(
            f"{Place(self.source)}: {cause} Choose with ",
            Option("name-column"),
            ", by heading or letter, and twice for first and last name:",
        )
        error = UnclearListError(joined("\n", [way_out, *map(str, candidates)]))
        error.cause, error.candidates = cause, candidates
        return error


def _lines(rows: Sequence[Row], columns: Sequence[Column]) -> str:
    shown = [f"{quoted(name_in(row, columns) or ''.join(row.cells))} (line {row.line})" for row in rows]
    return listed(shown[:_ROWS_SHOWN] + [f"{len(rows) - _ROWS_SHOWN} more"] * (len(rows) > _ROWS_SHOWN))
