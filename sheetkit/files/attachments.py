"""The files that a layout or a print names: pictures, translations and fonts."""

import hashlib
import os
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Protocol

from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.text import read_bytes

MAX_BYTES = 40_000_000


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
    return read_bytes(path, kind, MAX_BYTES)
