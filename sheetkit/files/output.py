"""Writes files whole or not at all, and never over a file of another kind."""

import codecs
import errno
import filecmp
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sheetkit.errors import SheetkitError

_HEAD_BYTES = 32
_NOT_ALLOWED = "writing there is not allowed. Choose another folder, or close the program that has it open."
_IN_THE_WAY = "a file is in the way of its folder. Choose another folder."
_CAUSES = {
    errno.ENOSPC: "the disk is full. Free some space, or choose another disk.",
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.EROFS: "the disk is read-only. Choose another folder.",
    errno.EISDIR: "it is a folder. Give the name of a file.",
    errno.ENOTDIR: _IN_THE_WAY,
    errno.EEXIST: _IN_THE_WAY,
}


class FileKind(NamedTuple):
    """An old file is of this kind if it has such a name, or starts like one of ours."""

    label: str
    suffixes: tuple[str, ...]
    start: bytes


PDF = FileKind("a PDF", (".pdf",), b"%PDF-")
PNG = FileKind("a PNG", (".png",), b"\x89PNG")
HTML = FileKind("a web page", (".html", ".htm"), b"<!doctype html>")
CSV = FileKind("a CSV file", (".csv",), codecs.BOM_UTF8 + b"id,file,")
SCHEMA = FileKind("a JSON Schema", (), b'{\n "$schema"')


@contextmanager
def atomic_write(path: str | Path, kind: FileKind | None = None) -> Iterator[BinaryIO]:
    """The file appears, or replaces an old one, only if the block ends well. Missing folders are made.

    Give the `kind` where the user chose the name.
    """
    check_replaceable(path, kind)
    target = Path(path)
    with _explained(path):
        if target.exists() and not target.is_file():
            # A pipe or a device cannot be replaced, and a folder fails here with the right cause.
            with target.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(target))
        with nameless_file(target.parent) as file:
            yield file
            _replace(target, file)


def check_replaceable(path: str | Path, kind: FileKind | None) -> None:
    with _explained(path):
        if not (old := Path(path)).is_file():
            return
        if not (old.stat().st_mode & stat.S_IWUSR and os.access(old, os.W_OK)):
            raise SheetkitError(f"{path} is read-only, and is left as it is. Choose another name.")
        if kind is None or old.suffix.lower() in kind.suffixes:
            return
        with old.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    if head and not head.startswith(kind.start):
        raise SheetkitError(f"{path} is not {kind.label}, and would be lost. Choose another name.")


def nameless_file(folder: Path) -> BinaryIO:
    """On that folder's disk. It goes with the process, even if that is killed outright."""
    folder.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryFile(prefix=".sheetkit-", dir=folder)


def fresh_path(path: str | Path) -> Path:
    """The path itself if it is free, or else the first of name-2, name-3 and so on that is."""
    path = Path(path)
    names = (path.with_stem(numbered(path.stem, number)) for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def without_twin(written: Path, wanted: Path) -> Path:
    """A file that `fresh_path` named is dropped if an earlier one has the same bytes."""
    for number in count(1):
        earlier = wanted.with_stem(numbered(wanted.stem, number))
        if earlier == written or not os.path.lexists(earlier):
            break
        try:
            if filecmp.cmp(earlier, written, shallow=False):
                written.unlink()
                return earlier
        except OSError:
            continue
    return written


def numbered(stem: str, number: int) -> str:
    return f"{stem}-{number}" if number > 1 else stem


@contextmanager
def _explained(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, f"{error.strerror or error}.")
        raise SheetkitError(f"{path} cannot be written: {cause}") from None


def _replace(target: Path, content: BinaryIO) -> None:
    # Beside the target, as a rename is atomic only within one disk.
    draft = target.with_name(f".sheetkit-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            content.seek(0)
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
