"""A list of players: one name a line, or the names alone out of a class list."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from sheetkit.files.spreadsheets import Row, tables_in
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH, tidy_name
from sheetkit.files.syntax.problems import FileRemark, Place, Problems, quoted
from sheetkit.files.syntax.text import read_bytes, refusal
from sheetkit.language import listed

# Headings in lower case, without accents or spaces. The plainest come first.
_WHOLE = """fullname studentname pupilname playername childname displayname name names nom nombre
nombrecompleto nomcomplet nomprenom nometprenom nombreyapellidos imieinazwisko nazwiskoiimie фио naam nome
jmenoaprijmeni lastfirst lastnamefirstname namevorname student students pupil pupils player players child
participant member schuler schulerin spieler eleve joueur alumno alumna jugador uczen ученик"""
_FIRST = "firstname givenname forename first vorname prenom imie имя jmeno voornaam"
_LAST = """lastname surname familyname last nachname familienname nomdefamille apellido apellidos nazwisko
фамилия prijmeni achternaam cognome"""
# A title and a few lines about the class may stand above the headings.
_HEADINGS_WITHIN = 12
# A spreadsheet puts quotes round a name with a comma or a quote in it.
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_NO_NAME = re.compile(r"[\d\W]*|.*@.*|\w{0,3}\d+\w?")

# Each name with its line.
Named = list[tuple[int, str]]
# Those of the whole, the first and the last name.
Columns = list[int | None]


def load_names(path: str | Path, notes: list[FileRemark] | None = None) -> list[str]:
    return names_in(read_bytes(path, "a list of names"), str(path), notes)


def names_in(data: bytes, source: str, notes: list[FileRemark] | None = None) -> list[str]:
    tables = [filled for table in tables_in(data, source, notes) if (filled := _filled(table))]
    headed = [(table, headings) for table in tables if (headings := _headings_in(table))]
    found = _under_headings(*headed[0]) if headed else _without_headings(tables[0], source) if tables else []
    if not found:
        raise refusal(source, "this file has no names. Give one a line.", 1)
    problems = Problems()
    for line, name in found:
        if len(name) > MAX_NAME_LENGTH:
            limit = f"the limit is {MAX_NAME_LENGTH} characters"
            problems.add(Place(source, line), f"this name is too long: {limit}. Give one name a line.")
    problems.raise_if_any()
    return [name for _, name in found]


def _filled(table: Sequence[Row]) -> list[Row]:
    rows = (Row(line, list(map(tidy_name, cells))) for line, cells in table)
    return [row for row in rows if any(cell.strip(",; ") for cell in row.cells)]


def _headings_in(table: Sequence[Row]) -> tuple[int, Columns] | None:
    # A title, such as "Players", has its row to itself.
    is_wide = 2 * sum(_width(row) > 1 for row in table) >= len(table)
    for index, row in sorted(enumerate(table[:_HEADINGS_WITHIN]), key=lambda item: _width(item[1]) == 1):
        keys = list(map(_key, row.cells))
        columns = [
            next((keys.index(word) for word in words.split() if word in keys), None)
            for words in (_WHOLE, _FIRST, _LAST)
        ]
        if columns != [None] * 3 and not (is_wide and _width(row) == 1):
            return index, columns
    return None


def _under_headings(table: Sequence[Row], headings: tuple[int, Columns]) -> Named:
    index, columns = headings
    named = []
    for row in table[index + 1 :]:
        whole, first, last = ("" if column is None else _cell(row, column) for column in columns)
        # Beside "Vorname", "Name" is the last name, and beside "Apellidos", "Nombre" is the first.
        parts = (first, last) if None not in columns[1:] else (first, whole) if first else (whole, last)
        is_whole = " " in whole and all(part in whole for part in parts)
        if (name := whole if is_whole else " ".join(filter(None, parts))) and row.cells != table[index].cells:
            named.append((row.line, _unquoted(name)))
    return named


def _without_headings(table: Sequence[Row], source: str) -> Named:
    if all(_width(row) == 1 for row in table):
        return [(row.line, _unquoted("".join(row.cells))) for row in table]
    rows = table[next(index for index, row in enumerate(table) if _width(row) > 1) :]
    columns = {
        column: [_cell(row, column) for row in rows] for column in range(max(len(row.cells) for row in rows))
    }
    body = slice(len(rows) > 1, None)
    wordy = [
        column
        for column, cells in columns.items()
        if any(not _NO_NAME.fullmatch(cell) for cell in cells[body])
    ]
    if len(wordy) != 1:
        shown = [
            f"{column + 1} starts with {quoted(next(filter(None, cells)))}"
            for column, cells in columns.items()
            if any(cells)
        ]
        advice = 'Put "Name" above it, or "First name" and "Last name" above two.'
        raise refusal(
            source,
            f"it is unclear which column has the names: column {listed(shown)}. {advice}",
            rows[0].line,
        )
    # A word above numbers or addresses is a heading.
    has_headings = any(
        not _NO_NAME.fullmatch(cells[0]) for column, cells in columns.items() if column not in wordy
    )
    return [(row.line, name) for row in rows[has_headings:] if (name := _cell(row, wordy[0]))]


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading.casefold())))


def _unquoted(text: str) -> str:
    # Empty cells beside the names leave their separators behind.
    name = text.strip(",; ")
    return cell[1].replace('""', '"').strip() if (cell := _QUOTED.fullmatch(name)) else name
