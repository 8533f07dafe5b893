"""A list of players: one name a line, or the names alone out of a spreadsheet's columns."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile, zip_longest
from math import isclose
from pathlib import Path
from statistics import mode
from typing import NamedTuple
from xml.etree import ElementTree

from sheetkit.documents.problems import FileError, FileRemark, Place, Problems, quoted
from sheetkit.documents.text import decoded, read_bytes, refusal
from sheetkit.documents.yaml import MAX_NAME_LENGTH, tidy_name
from sheetkit.messages import Message, Option, counted, joined, listed

_KIND = "a list of names"
_ZIP, _OLD_OFFICE, _RTF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"
_WAY_OUT = "Save it as plain text with one name a line, or as CSV or xlsx."
# By a file that is in the zip.
_NO_SPREADSHEETS = {"word/document.xml": "a Word file", "Index/Document.iwa": "a Pages or Numbers file"}
_MOST_UNPACKED_BYTES = 20_000_000
# A tab is unpacked as a full rectangle, so one stray cell in its far corner would take gigabytes.
_MOST_ROWS, _MOST_COLUMNS = 6000, 104
# As in "O'Neil, Jr., Bob".
_MOST_PARTS = 3


class Row(NamedTuple):
    line: int
    cells: list[str]


def letter_of(column: int) -> str:
    return (letter_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def tabs_in(data: bytes, source: str, notes: list[FileRemark]) -> dict[str, list[Row]]:
    """A workbook's tabs by their names, or a text as one tab. A list that was typed has one column."""
    if data.startswith(_RTF):
        raise refusal(source, f"this is an RTF file. {_WAY_OUT} TextEdit has Format, Make Plain Text.")
    if data.startswith((_ZIP, _OLD_OFFICE)):
        return dict(_tabs(data, source, notes))
    text = decoded(data, source, _KIND, notes)
    if re.search(r"<(html|table|\?xml)\b", text, re.IGNORECASE):
        raise refusal(source, "this is HTML or XML. Open it in a spreadsheet, and save it as CSV or xlsx.")
    return {"": _rows(text.split("\n"))}


def _rows(lines: list[str]) -> list[Row]:
    if declared := re.fullmatch(r'"?sep=(.)"?[,;]*', lines[0], re.IGNORECASE):
        return _split(["", *lines[1:]], declared[1])
    filled = [line for line in lines if line.strip(",; \t")]
    for separator in "\t;,":
        rows = _split(lines, separator)
        # Whoever types "Smith, Ann" leaves a space, and a spreadsheet does not.
        parted = [row for row in rows if len(row.cells) > 1 and not (separator == "," and _is_spaced(row))]
        if parted and 2 * len(parted) >= len(filled):
            return rows
    return [Row(number, [line]) for number, line in enumerate(lines, 1)]


def _is_spaced(row: Row) -> bool:
    return len(row.cells) <= _MOST_PARTS and all(cell.startswith(" ") for cell in row.cells[1:])


def _split(lines: list[str], separator: str) -> list[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator)
    try:
        return [Row(reader.line_num, cells[:_MOST_COLUMNS]) for cells in reader]
    except csv.Error:
        return []


def _tabs(data: bytes, source: str, notes: list[FileRemark]) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_zip(archive := zipfile.ZipFile(io.BytesIO(data)), source)
            data = _trimmed(archive, source, notes)
        elif "WordDocument".encode("utf-16-le") in data:
            raise refusal(source, f"this is a Word file. {_WAY_OUT}")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False, nrows=_MOST_ROWS)
                yield sheet.name, [Row(line, list(map(_as_shown, row))) for line, row in enumerate(rows, 1)]
    except (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, RuntimeError):
        cause = "this is no spreadsheet, or it is damaged or has a password."
        raise refusal(source, f"{cause} {_WAY_OUT}") from None


def _check_zip(archive: zipfile.ZipFile, source: str) -> None:
    for member, what in _NO_SPREADSHEETS.items():
        if member in archive.namelist():
            raise refusal(source, f"this is {what}. {_WAY_OUT}")
    if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
        raise refusal(source, f"this spreadsheet is over 20 MB when unpacked, which is the limit. {_WAY_OUT}")


def _trimmed(archive: zipfile.ZipFile, source: str, notes: list[FileRemark]) -> bytes:
    """The workbook without hidden rows and far cells, which calamine can neither tell nor skip."""
    letters, hidden, far = set(map(letter_of, range(_MOST_COLUMNS))), 0, 0
    with zipfile.ZipFile(trimmed := io.BytesIO(), "w") as copy:
        # Without its styles a date stays a number, so none can be out of range.
        for name in set(archive.namelist()) - {"xl/styles.xml"}:
            content = archive.read(name)
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                tab = ElementTree.fromstring(content)
                for row in tab.iterfind("{*}sheetData/{*}row"):
                    near = [cell for cell in row if _is_near(cell.get("r", "A1"), letters)]
                    is_hidden = row.get("hidden") in ("1", "true")
                    hidden += is_hidden and any(map(len, row))
                    far += sum(map(bool, map(len, row))) - sum(map(bool, map(len, near)))
                    row[:] = [] if is_hidden else near
                content = ElementTree.tostring(tab)
            copy.writestr(name, content)
    if hidden:
        rows = counted(hidden, "hidden row is", "hidden rows are")
        notes.append(FileRemark(source, None, f"{rows} left out."))
    if far:
        corner = f"{letter_of(_MOST_COLUMNS - 1)}{_MOST_ROWS}"
        notes.append(FileRemark(source, None, f"cells beyond {corner} are not read."))
    return trimmed.getvalue()


def _is_near(cell: str, letters: set[str]) -> bool:
    place = re.fullmatch(r"([A-Z]+)([0-9]{1,7})", cell)
    return place is not None and place[1] in letters and int(place[2]) <= _MOST_ROWS


def _as_shown(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


# A list of players: one name a line, or the names alone out of a class list. What is unclear is asked.


def _words(text: str) -> set[str]:
    return set(text.split())


# Headings in lower case, without accents or spaces. With any other heading, the user is asked.
# These say whose name it is.
_PLAYER = _words("""studentname pupilname playername childname student students pupil pupils player players
child participant member schuler schulerin spieler eleve joueur alumno alumna jugador uczen ученик""")
# Beside "Vorname", "Name" is the last name, and beside "Apellidos", "Nombre" is the first.
_WHOLE_OR_PART = _words("name nom nombre naam nome")
_ONLY_WHOLE = _words("""fullname displayname names nombrecompleto nomcomplet nomprenom nometprenom
nombreyapellidos imieinazwisko nazwiskoiimie фио jmenoaprijmeni lastfirst lastnamefirstname namevorname""")
_WHOLE = _PLAYER | _WHOLE_OR_PART | _ONLY_WHOLE
_FIRST = _words("firstname givenname forename first vorname prenom imie имя jmeno voornaam")
_LAST = _words("""lastname surname familyname last nachname familienname nomdefamille apellido apellidos
nazwisko фамилия prijmeni achternaam cognome""")
_HEADINGS = _WHOLE | _FIRST | _LAST
# A title and a few lines about the class may stand above the headings.
_HEADINGS_WITHIN = 12
# Rows that are surely no player. Other rows of figures are known by their form, and asked about.
_SUMMARY = re.compile(
    r"(class|grand|sub|max)?(totals?|sum|average|mean|median|maximum|minimum|points(possible)?|date)"
)
_LABEL = re.compile(r"[\d:]|\b(totals?|average|mean|scores?|points|date)\b", re.IGNORECASE)
# A spreadsheet puts quotes round a name with a comma or a quote in it.
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_DATE = re.compile(r"\d+\W\w+\W\d+")
# A figure, a date, an address, a code or a spreadsheet's error.
_NO_NAME = re.compile(rf"[\d\W]*|[^@]*@.*|\w{{0,3}}\d+\w?|{_DATE.pattern}.*|#[A-Z/0]+[!?]?")
_NUMBER = re.compile(r"-?\d{1,9}([.,]\d+)?")


def key_of(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading.casefold())))


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    # Those that are filled, below the heading.
    cells: list[str]

    @property
    def key(self) -> str:
        return key_of(self.heading)

    @property
    def is_known(self) -> bool:
        return self.key in _HEADINGS

    @property
    def has_words(self) -> bool:
        return _mostly(map(_is_word, self.cells))

    @property
    def has_full_names(self) -> bool:
        return _mostly(" " in cell or "," in cell for cell in self.cells)

    @property
    def looks_like_names(self) -> bool:
        """Unlike remarks, they have capitals; unlike a class or a yes, they differ."""
        capitals = (len(cell) > 1 and _has_capitals(cell) for cell in self.cells)
        return self.has_words and _mostly(capitals) and 2 * len(set(self.cells)) > len(self.cells)


class Tab:
    def __init__(self, title: str, rows: Sequence[Row], asked: Iterable[str]) -> None:
        """`asked` are headings that the user has named."""
        self.title = title
        tidied = (Row(line, [_tidied(cell) for cell in cells]) for line, cells in rows if any(cells))
        filled = [row for row in tidied if any(row.cells)]
        self.is_typed = all(_width(row) == 1 for row in filled)
        if self.is_typed and not title:
            filled = [Row(line, ["".join(cells)]) for line, cells in filled]
        known = _HEADINGS | set(map(key_of, asked))
        start, self.has_headings = (_typed_start if self.is_typed else _table_start)(filled, known)
        self.above, self.rows = filled[:start], filled[start + self.has_headings :]
        self.headings = filled[start] if self.has_headings else Row(0, [])
        self.columns = [
            Column(index, _cell(self.headings, index), list(filter(None, cells)))
            for index, cells in enumerate(zip_longest(*(row.cells for row in self.rows)))
            if any(cells)
        ]
        self.candidates = [each for each in self.columns if self.is_typed or any(map(_is_word, each.cells))]

    @property
    def is_a_list(self) -> bool:
        """Rather than a cover or a page of figures."""
        long = (column for column in self.candidates if len(column.cells) > 1)
        return any(each.is_known for each in self.candidates) or any(each.looks_like_names for each in long)

    def clear_columns(self) -> list[Column]:
        """Those that make up a name, in order; none where another choice would be as good."""
        wordy = [column for column in self.candidates if self.is_typed or column.has_words]
        whole, first, last = ([it for it in wordy if it.key in keys] for keys in (_WHOLE, _FIRST, _LAST))
        parts, others = first + last, [column for column in wordy if not column.is_known]
        rivals = [column for column in others if column.looks_like_names]
        if len(first) > 1 or len(last) > 1 or any(part.key in each.key for part in parts for each in rivals):
            return []
        if first and last:
            # As the "van" of a Dutch name.
            low, high = sorted(part.index for part in parts)
            is_split = any(low < each.index < high and each not in rivals for each in others)
            return [] if is_split or not all(self._holds(each, first[0]) for each in whole) else parts
        if len(whole) > 1:
            return []
        if whole and parts:
            if whole[0].has_full_names and self._holds(whole[0], parts[0]):
                return whole
            return first + whole + last if whole[0].key in _WHOLE_OR_PART else []
        if not (known := whole + parts):
            return self.candidates if len(self.candidates) == 1 else []
        # Remarks are few. A second block may be short too, but stands apart.
        filled = {column.index for column in self.columns}
        rivals = [it for it in rivals if 2 * len(it.cells) > len(self.rows) or it.index - 1 not in filled]
        if whole and whole[0].has_full_names:
            # Such as a parent's, unless the heading says whose they are.
            rivals = [each for each in rivals if each.has_full_names or each.index < whole[0].index]
            rivals = [] if whole[0].key in _PLAYER else rivals
        return [] if rivals or (last and others) else known

    def _holds(self, whole: Column, part: Column) -> bool:
        return _mostly(_cell(row, part.index) in _cell(row, whole.index) for row in self.rows)

    def sorted_rows(self, columns: Sequence[Column]) -> tuple[list[Row], list[Row], list[Row]]:
        """The players; the rows that surely are none; and those of the players that may be none."""
        rows = [row for row in self.rows if name_in(row, columns)]
        if self.is_typed and not self.has_headings:
            return rows, self.above, []
        heading = name_in(self.headings, columns)
        repeats = [row for row in rows if name_in(row, columns) == heading]
        summaries = [row for row in rows if _SUMMARY.fullmatch(key_of(name_in(row, columns)))]
        lines = {row.line for row in repeats + summaries}
        players = [row for row in rows if row.line not in lines]
        odd = self._odd_lines(players, columns)
        # A heading that comes again may open another class.
        odd.update([row.line for repeat in repeats[:1] for row in players if row.line > repeat.line][:1])
        return players, summaries + self.above * self.is_typed, [row for row in players if row.line in odd]

    def _odd_lines(self, rows: list[Row], columns: Sequence[Column]) -> set[int]:
        """Dates, maxima, totals and titles stand at the edge of a block, and differ from the players."""

        def few(is_odd: Callable[[Row], bool]) -> set[int]:
            lines = {row.line for row in rows if is_odd(row)}
            return lines if 2 * len(lines) <= len(rows) else set()

        labels = few(lambda row: bool(_LABEL.search(name_in(row, columns))))
        if self.is_typed:
            return labels
        sums = {row.line for row in rows[-3:] if _sums_up(row, rows)}
        odd = sums.union(labels, *map(few, self._oddities(columns)))
        order, filled = [row.line for row in rows], {row.line for row in [self.headings, *self.rows]}
        bare = {row.line for row in rows if _width(row) == 1}
        titles = bare if 2 * len(bare) < len(rows) else set()
        after_gaps = {line for line in odd | titles if line - 1 not in filled}
        edges = {*takewhile(odd.__contains__, order), *takewhile(odd.__contains__, order[::-1])}
        return labels | after_gaps | edges

    def _oddities(self, columns: Sequence[Column]) -> Iterator[Callable[[Row], bool]]:
        indices = [column.index for column in columns]
        # Such as a class or an address.
        wordless = (column for column in self.columns if not column.has_words)
        codes = [column.index for column in wordless if not any(map(_is_number, column.cells))]
        figures = [column.index for column in self.columns if _mostly(map(_is_number, column.cells))]

        def has_only_figures(row: Row) -> bool:
            rest = [cell for index, cell in enumerate(row.cells) if index not in indices]
            return any(rest) and not any(map(_is_word, rest)) and not any(_cell(row, each) for each in codes)

        yield lambda row: not _has_capitals(name_in(row, columns))
        yield lambda row: not any(row.cells[: min(indices)])
        yield lambda row: has_only_figures(row) and (bool(codes) or " " not in name_in(row, columns))
        yield lambda row: any(_DATE.match(_cell(row, index)) for index in figures)


def name_in(row: Row, columns: Sequence[Column]) -> str:
    return " ".join(filter(None, (_cell(row, column.index) for column in columns)))


def _typed_start(rows: Sequence[Row], known: set[str]) -> tuple[int, bool]:
    """The first row that counts, and whether it is a heading. Far down, "Player" is a player."""
    for index, row in enumerate(rows[:_HEADINGS_WITHIN]):
        is_under_title = index <= 1 or row.line > rows[index - 1].line + 1
        if key_of("".join(row.cells)) in known and is_under_title:
            return index, True
    # As "Your name" or "Pupil names".
    words = {key_of(word) for row in rows[:1] for word in "".join(row.cells).split()}
    return int(not words.isdisjoint(("name", "names"))), False


def _table_start(rows: Sequence[Row], known: set[str]) -> tuple[int, bool]:
    top = [(index, row) for index, row in enumerate(rows[:_HEADINGS_WITHIN]) if not _is_label(row)]
    usual = mode(_width(row) for row in rows if _width(row) > 1)
    first = next((index for index, row in top if _width(row) >= usual), 0)
    counts = {index: sum(key_of(cell) in known for cell in row.cells) for index, row in top}
    # A title such as "Players" has its row to itself, and "Students, 28" is a fact about the class.
    headed = [index for index, row in top if counts[index] and _width(row) >= max(2, usual - 1)]
    headed = [at for at in headed if _width(rows[at]) > 2 or not any(map(_is_number, rows[at].cells))]
    if headed:
        return max(headed, key=lambda index: (counts[index], _width(rows[index]))), True
    # A word above figures or addresses is a heading, and so is "Your name".
    return first, any(
        known.intersection(map(key_of, cell.split()))
        or not any(_is_word(_cell(row, index)) for row in rows[first + 1 :] or rows)
        for index, cell in enumerate(rows[first].cells)
        if _is_word(cell) and any(_cell(row, index) for row in rows[first + 1 :])
    )


def _is_label(row: Row) -> bool:
    """As in "Name:, Mrs Hill"."""
    filled = list(filter(None, row.cells))
    return filled[0].endswith(":") and not filled[-1].endswith(":")


def _sums_up(row: Row, rows: Sequence[Row]) -> bool:
    for index, cell in enumerate(row.cells):
        cells = [*(_cell(each, index) for each in rows if each.line < row.line), cell]
        if _is_number(cell):
            *above, last = (float(each.replace(",", ".")) for each in cells if _is_number(each))
            # Numbering has 1 + 2 = 3.
            is_sum = len(above) > 1 and last == sum(above) > max(above) + 1
            if is_sum or (above and last % 1 and isclose(last, sum(above) / len(above), abs_tol=0.051)):
                return True
    return False


def _mostly(facts: Iterable[bool]) -> bool:
    listed = list(facts)
    return 2 * sum(listed) >= len(listed)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_word(cell: str) -> bool:
    return not _NO_NAME.fullmatch(cell)


def _has_capitals(name: str) -> bool:
    return not name.rpartition(" ")[2].islower()


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _tidied(cell: str) -> str:
    # Empty cells beside the names leave their separators behind.
    name = cell and tidy_name(cell).strip(",; ")
    return inside[1].replace('""', '"').strip() if (inside := _QUOTED.fullmatch(name)) else name


# Enough to tell a column by.
_CELLS_SHOWN = 3
_ROWS_SHOWN = 10
_NO_NAMES = "this file has no names. Give one a line."
_TOO_LONG = f"this name is too long: the limit is {MAX_NAME_LENGTH} characters. Give one name a line."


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
    class_list = _ClassList(source, [tab for tab in tabs if tab.candidates])
    if not class_list.tabs:
        raise refusal(source, _NO_NAMES, 1)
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
                problems.add(Place(source, row.line), _TOO_LONG)
    problems.raise_if_any()
    if not names:
        raise refusal(source, _NO_NAMES, 1)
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
        by_letter = [(tab, column) for tab, column in columns if letter_of(column.index) == name.upper()]
        by_heading = [(tab, column) for tab, column in columns if column.key and column.key == key_of(name)]
        if len(found := by_letter or by_heading) != 1:
            cause = "several columns are" if found else "no filled column is"
            raise self.unclear(f"{cause} {quoted(wanted)}.")
        return found[0]

    def unclear(self, cause: str) -> UnclearListError:
        candidates = []
        for tab in self.lists:
            title = f"{tab.title}!" * (len(self.lists) > 1)
            for each in tab.candidates:
                first_cells = each.cells[:_CELLS_SHOWN]
                candidates.append(Candidate(title + letter_of(each.index), each.heading, first_cells))
        how = ", by heading or letter, and twice for first and last name:"
        way_out = Message(f"{Place(self.source)}: {cause} Choose with ", Option("name-column"), how)
        error = UnclearListError(joined("\n", [way_out, *map(str, candidates)]))
        error.cause, error.candidates = cause, tuple(candidates)
        return error


def _lines(rows: Sequence[Row], columns: Sequence[Column]) -> str:
    shown = [f"{quoted(name_in(row, columns) or ''.join(row.cells))} (line {row.line})" for row in rows]
    return listed(shown, most=_ROWS_SHOWN)
