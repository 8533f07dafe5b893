"""The rows of a list, as a spreadsheet or an editor saved it."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.syntax.text import decoded, refusal

_KIND = "a list of names"
_ZIP, _OLD_OFFICE, _RTF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"
_WAY_OUT = "Save it as plain text with one name a line, or as CSV or xlsx."
# By a file that is in the zip.
_NO_SPREADSHEETS = {"word/document.xml": "a Word file", "Index/Document.iwa": "a Pages or Numbers file"}
_MOST_UNPACKED_BYTES = 20_000_000
_MOST_ROWS = 20_000
# As in "O'Neil, Jr., Bob".
_MOST_PARTS = 3


class Row(NamedTuple):
    line: int
    cells: list[str]


def tables_in(data: bytes, source: str, notes: list[FileRemark] | None) -> Iterator[list[Row]]:
    """A workbook's sheets, or a text as one table. A list that was typed has one column."""
    if data.startswith(_RTF):
        raise refusal(source, f"this is an RTF file. {_WAY_OUT} TextEdit has Format, Make Plain Text.")
    if data.startswith((_ZIP, _OLD_OFFICE)):
        yield from _sheets(data, source)
        return
    lines = decoded(data, source, _KIND, notes).split("\n")
    if declared := re.fullmatch(r'"?sep=(.)"?[,;]*', lines[0], re.IGNORECASE):
        yield _split(["", *lines[1:]], declared[1])
        return
    filled = [line for line in lines if line.strip(",; \t")]
    for separator in "\t;,":
        rows = _split(lines, separator)
        # Whoever types "Smith, Ann" leaves a space, and a spreadsheet does not.
        parted = [row for row in rows if len(row.cells) > 1 and not (separator == "," and _is_spaced(row))]
        if parted and 2 * len(parted) >= len(filled):
            yield rows
            return
    yield [Row(number, [line]) for number, line in enumerate(lines, 1)]


def _is_spaced(row: Row) -> bool:
    return len(row.cells) <= _MOST_PARTS and all(cell.startswith(" ") for cell in row.cells[1:])


def _split(lines: list[str], separator: str) -> list[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator)
    try:
        return [Row(reader.line_num, cells) for cells in reader]
    except csv.Error:
        return []


def _sheets(data: bytes, source: str) -> Iterator[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_zip(zipfile.ZipFile(io.BytesIO(data)), source)
        elif "WordDocument".encode("utf-16-le") in data:
            raise refusal(source, f"this is a Word file. {_WAY_OUT}")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False, nrows=_MOST_ROWS)
                yield [Row(number, list(map(_as_shown, row))) for number, row in enumerate(rows, 1)]
    except (CalamineError, zipfile.BadZipFile):
        raise refusal(
            source, f"this is no spreadsheet, or it is damaged or has a password. {_WAY_OUT}"
        ) from None


def _check_zip(archive: zipfile.ZipFile, source: str) -> None:
    for member, what in _NO_SPREADSHEETS.items():
        if member in archive.namelist():
            raise refusal(source, f"this is {what}. {_WAY_OUT}")
    if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
        raise refusal(source, f"this spreadsheet is over 20 MB when unpacked, which is the limit. {_WAY_OUT}")


def _as_shown(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
