"""Writes files whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from sheetkit.errors import SheetkitError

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


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """The file appears, or replaces an old one, only if the block ends well. Missing folders are made."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device cannot be replaced, and a folder fails here with the right cause.
            with target.open("wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(target))) as file:
                yield file
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, f"{error.strerror or error}.")
        raise SheetkitError(f"{path} cannot be written: {cause}") from None


def fresh_path(path: str | Path) -> Path:
    """The path itself if it is free, or else the first of name-2, name-3 and so on that is."""
    path = Path(path)
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    # Beside the target, as a rename is atomic only within one disk.
    draft = target.with_name(f".sheetkit-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
