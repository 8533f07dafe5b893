"""Text files as editors save them, and the files that a layout or a print names."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Protocol

from sheetkit.documents.problems import FileError, FileRemark
from sheetkit.errors import SheetkitError

MAX_BYTES = 1_000_000
# As in Unicode's stream-safe text.
_MOST_ACCENTS = 30
# What editors and spreadsheets save. Each further candidate is one more way to misjudge a short file.
_ENCODINGS = (
    "ascii utf-8 utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be "
    "cp1250 cp1251 cp1252 cp1254 cp932 cp949 gb18030"
)
# Most such files are Western, and a short one fits several code pages about equally well.
_ODDS: dict[str | None, float] = {"Windows-1252": 1.3}
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_LINE_BREAK = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
# They come along with text that is pasted from a web page or joined from several files.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")


def read_text(path: str | Path, kind: str, notes: list[FileRemark] | None = None) -> str:
    """With plain line breaks and no trailing spaces. `kind` says what the file should be: "a layout"."""
    return decoded(read_bytes(path, kind), str(path), kind, notes)


def read_bytes(path: str | Path, kind: str, most: int = MAX_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise refusal(path, "there is no such file. Check its name and folder.") from None
    except IsADirectoryError:
        raise refusal(path, f"this is a folder, and {kind} is a file.") from None
    except OSError as error:
        raise refusal(path, f"this cannot be read: {error.strerror}.") from None
    except ValueError:
        raise refusal(repr(str(path)), "this cannot be the name of a file.") from None
    _check_size(data, str(path), kind, most)
    return data


def decoded(data: bytes, source: str, kind: str, notes: list[FileRemark] | None = None) -> str:
    """An encoding that is not Unicode is a guess, so it is named in `notes`."""
    # Slow to load, and most commands read no file of the user's.
    import chardet

    _check_size(data, source, kind)
    # Saved files may have a UTF-8 mark before text of any kind, or end in Ctrl-Z, which passes for binary.
    data = data.removeprefix("\ufeff".encode())
    sample = data.rstrip(b"\x1a")
    guesses = chardet.detect_all(sample, True, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS.split())
    encoding = max(guesses, key=lambda each: each["confidence"] * _ODDS.get(each["encoding"], 1))["encoding"]
    try:
        text = data.decode(encoding) if encoding else "\x00"
    except UnicodeDecodeError:
        text = "\x00"
    if notes is not None and not text.isascii() and not str(encoding).lower().startswith("utf"):
        advice = f"this file was read as {encoding}. If any letters look wrong, save it as UTF-8."
        notes.append(FileRemark(source, None, advice))
    return _tidied(text, source, kind)


def pasted(text: str, source: str, kind: str) -> str:
    """Text that came without a file, under the same limits."""
    _check_size(data := text.encode(errors="replace"), source, kind)
    return _tidied(data.decode(), source, kind)


def _check_size(data: bytes, source: str, kind: str, most: int = MAX_BYTES) -> None:
    if len(data) > most:
        raise refusal(source, f"this file is over {most / 1e6:g} MB, which is the limit for {kind}.")


def _tidied(text: str, source: str, kind: str) -> str:
    # DOS tools end a file with Ctrl-Z.
    text = _LINE_BREAK.sub("\n", text.rstrip("\x1a"))
    if stray := _NOT_TEXT.search(text):
        line = text.count("\n", 0, stray.start()) + 1
        raise refusal(source, f"this is not plain text, as {kind} must be. Save it as UTF-8.", line)
    text = unicodedata.normalize("NFC", _without_heaps(_INVISIBLE.sub("", text)))
    return "\n".join(map(str.rstrip, text.split("\n")))


def _without_heaps(text: str) -> str:
    """Sorting the accents on one letter takes quadratic time, and no script has more than a few."""
    accents = "".join(each for each in set(text) if unicodedata.category(each).startswith("M"))
    return re.sub(f"([{accents}]{{{_MOST_ACCENTS}}})[{accents}]+", r"\1", text) if accents else text


def refusal(source: str | Path, message: str, line: int | None = None) -> FileError:
    return FileError.of([FileRemark(str(source), line, message)])


MAX_ATTACHMENT_BYTES = 40_000_000


class Attachments(Protocol):
    def path_of(self, name: str) -> Path: ...


@dataclass(frozen=True)
class Folder:
    folder: Path = Path()

    def path_of(self, name: str) -> Path:
        # A layout may have been written on Windows.
        return self.folder / name.replace("\\", "/")


@dataclass(frozen=True)
class Uploads:
    """Each is stored under a digest of its name, so that no name can lead to any other file."""

    folder: Path
    # For each file that a design names, the name of its upload. Without this, the two names are the same.
    files: Mapping[str, str] | None = None

    def of(self, files: Mapping[str, str] | None) -> "Uploads":
        """Those of one design."""
        return Uploads(self.folder, files)

    def place_for(self, name: str) -> Path:
        plain = unicodedata.normalize("NFC", PureWindowsPath(name).as_posix()).casefold()
        return self.folder / hashlib.sha256(plain.encode(errors="replace")).hexdigest()

    def path_of(self, name: str) -> Path:
        upload = name if self.files is None else self.files.get(name)
        # A browser gives no folder with a file's name.
        for each in (upload, PureWindowsPath(upload).name) if upload else ():
            if (path := self.place_for(each)).is_file():
                return path
        raise SheetkitError(f"the file {name} has not been uploaded. Add it under Art, on the Design screen.")


def read_attachment(attachments: Attachments, name: str, kind: str) -> bytes:
    path = attachments.path_of(name)
    # Reading a device or a pipe might never end.
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110 - it never raises
        raise SheetkitError(f"{name} is not a plain file. Name {kind}.")
    return read_bytes(path, kind, MAX_ATTACHMENT_BYTES)
