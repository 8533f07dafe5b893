"""Writes files whole or not at all, and loses no file that is in their place."""

import codecs
import errno
import filecmp
import logging
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from sheetkit.errors import SheetkitError
from sheetkit.messages import one_line

if TYPE_CHECKING:
    from PIL.Image import Image

# A CSV file is known by its first line, which has a column for each game of a season.
_HEAD_BYTES = 1 << 18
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
    # A pattern that matches the start of a file that sheetkit wrote, and of no other.
    signature: bytes | None = None
    # Why an old file with that signature must be kept, if it must. It is given the old and the new.
    why_kept: Callable[[Path, Path], str | None] = lambda old, new: None


def _why_pdf_is_kept(old: Path, new: Path) -> str | None:
    content = old.read_bytes()
    # A tablet appends what is written on the pages, with an end marker of its own.
    return None if b"/Creator (sheetkit)" in content and content.count(b"%%EOF") == 1 else _FOREIGN


_FOREIGN = "was written or changed by another program"
PDF = FileKind("a PDF", (".pdf",), b"%PDF-", rb"%PDF-.*\n%.* ReportLab", _why_pdf_is_kept)
PNG = FileKind("a PNG", (".png",), b"\x89PNG", rb"(?s).{,99}tEXtSoftware\0sheetkit")
HTML = FileKind(
    "a web page",
    (".html", ".htm"),
    b"<!doctype html>",
    rb"""(?s).{,300}content="default-src 'none';( img-src data:;)? style-src 'unsafe-inline'">\n<title>""",
)
CSV = FileKind(
    "a CSV file",
    (".csv",),
    codecs.BOM_UTF8 + b"id,file,",
    codecs.BOM_UTF8 + rb"(id,file|name,rank),.*,provisional,pending\r\n",
)
SCHEMA = FileKind("a JSON Schema", (), b'{\n "$schema"', rb'.*\n.*\n "title": "sheetkit layout"')
# Tabletop Simulator's own are indented by two.
SAVED_OBJECT = FileKind("a saved object", (".json",), b"{", rb'{\n "SaveName"')
# Whoever began it, it is somebody's work.
LAYOUT = FileKind("a layout", (".yaml", ".yml"), b"#")


@contextmanager
def atomic_write(path: str | Path, kind: FileKind | None = None) -> Iterator[BinaryIO]:
    """The file appears, or replaces an old one, only if the block ends well. Missing folders are made.

    Give the `kind` unless the name is surely sheetkit's own. An old file that is more than an earlier output
    is then kept beside the new one, and a warning is logged.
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
        was_there = target.exists()
        with nameless_file(target.parent) as file:
            yield file
            with _draft(target, file) as draft:
                if kind and (why := _why_kept(target, draft, kind, was_there)):
                    kept = _keep(target)
                    message = f"The old {path} {why}, so it is kept beside the new one, as {kept.name}."
                    logging.getLogger(__name__).warning(one_line(message))
                draft.replace(target)


def png_bytes(picture: "Image", **options: object) -> bytes:
    """With the signature by which a later run knows it."""
    from PIL.PngImagePlugin import PngInfo

    png, info = BytesIO(), PngInfo()
    info.add_text("Software", "sheetkit")
    picture.save(png, "PNG", pnginfo=info, **options)
    return png.getvalue()


def check_replaceable(path: str | Path, kind: FileKind | None) -> None:
    with _explained(path):
        if not (old := Path(path)).is_file():
            return
        if not (old.stat().st_mode & stat.S_IWUSR and os.access(old, os.W_OK)):
            raise SheetkitError(f"{path} is read-only, and is left as it is. Choose another name.")
        if kind is None or old.suffix.lower() in kind.suffixes:
            return
        head = _head(old)
    if head and not head.startswith(kind.start) and not _is_signed(head, kind):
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


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def _is_signed(head: bytes, kind: FileKind) -> bool:
    return kind.signature is not None and re.match(kind.signature, head) is not None


def _why_kept(old: Path, new: Path, kind: FileKind, was_there: bool) -> str | None:
    if not old.is_file() or not (head := _head(old)) or filecmp.cmp(old, new, shallow=False):
        return None
    if not was_there:
        return "was written by another run meanwhile"
    return kind.why_kept(old, new) if _is_signed(head, kind) else _FOREIGN


def _keep(old: Path) -> Path:
    """As a copy, so that the old file is in its place until the new one takes it."""
    wanted = old.with_stem(f"{old.stem}-old")
    with old.open("rb") as content, _draft(old, content) as draft:
        draft.replace(kept := fresh_path(wanted))
    return without_twin(kept, wanted)


@contextmanager
def _draft(target: Path, content: BinaryIO) -> Iterator[Path]:
    """Whole on the disk, and beside the target, as a rename is atomic only within one disk."""
    draft = target.with_name(f".sheetkit-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            content.seek(0)
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
