"""The rows of a list, as a spreadsheet or an editor saved it."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from sheetkit.documents.problems import FileRemark
from sheetkit.documents.text import decoded, refusal
from sheetkit.messages import counted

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
        raise refusal(
            source, f"this is no spreadsheet, or it is damaged or has a password. {_WAY_OUT}"
        ) from None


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
        notes.append(
            FileRemark(source, None, f"{counted(hidden, 'hidden row is', 'hidden rows are')} left out.")
        )
    if far:
        corner = f"{letter_of(_MOST_COLUMNS - 1)}{_MOST_ROWS}"
        notes.append(FileRemark(source, None, f"cells beyond {corner} are not read."))
    return trimmed.getvalue()


def _is_near(cell: str, letters: set[str]) -> bool:
    place = re.fullmatch(r"([A-Z]+)([0-9]{1,7})", cell)
    return place is not None and place[1] in letters and int(place[2]) <= _MOST_ROWS


def _as_shown(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
