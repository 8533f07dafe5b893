"""Reads a text file in whatever way an editor or a spreadsheet saved it."""

import codecs
import re
import unicodedata
from pathlib import Path

from sheetkit.files.syntax.problems import FileError, FileRemark

MAX_BYTES = 1_000_000
# As in Unicode's stream-safe text.
_MOST_ACCENTS = 30
# UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_LINE_BREAK = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
# They come along with text that is pasted from a web page or joined from several files.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")


def read_text(path: str | Path, kind: str) -> str:
    """With plain line breaks and no trailing spaces. `kind` says what the file should be: "a layout"."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise _refusal(path, "there is no such file. Check its name and folder.") from None
    except IsADirectoryError:
        raise _refusal(path, f"this is a folder, and {kind} is a file.") from None
    except OSError as error:
        raise _refusal(path, f"this cannot be read: {error.strerror}.") from None
    except ValueError:
        raise _refusal(repr(str(path)), "this cannot be the name of a file.") from None
    return decoded(data, str(path), kind)


def decoded(data: bytes, source: str, kind: str) -> str:
    if len(data) > MAX_BYTES:
        raise _refusal(source, f"this file is over 1 MB, which is the limit for {kind}.")
    try:
        # DOS tools end a file with Ctrl-Z.
        text = _LINE_BREAK.sub("\n", _decode(data).rstrip("\x1a"))
    except UnicodeDecodeError:
        text = "\x00"
    if stray := _NOT_TEXT.search(text):
        line = text.count("\n", 0, stray.start()) + 1
        raise _refusal(source, f"this is not plain text, as {kind} must be. Save it as UTF-8.", line)
    text = unicodedata.normalize("NFC", _without_heaps(_INVISIBLE.sub("", text)))
    return "\n".join(map(str.rstrip, text.split("\n")))


def _without_heaps(text: str) -> str:
    """Sorting the accents on one letter takes quadratic time, and no script has more than a few."""
    accents = "".join(each for each in set(text) if unicodedata.category(each).startswith("M"))
    return re.sub(f"([{accents}]{{{_MOST_ACCENTS}}})[{accents}]+", r"\1", text) if accents else text


def _refusal(source: str | Path, message: str, line: int | None = None) -> FileError:
    return FileError.of([FileRemark(str(source), line, message)])


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 without a mark: the high byte of every space, digit and line break is zero.
    zeros_first, zeros_second = data[::2].count(0), data[1::2].count(0)
    if max(zeros_first, zeros_second) > len(data) // 50 + min(zeros_first, zeros_second):
        return data.decode("utf-16-be" if zeros_first > zeros_second else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")
