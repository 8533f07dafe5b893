"""Checks a layout again whenever it, or a file that it extends, is saved."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from sheetkit.api.check import Check, check_layout
from sheetkit.api.support.options import FilePath
from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.messages import WayOut

# Files are polled by name, which outlasts an editor that saves by renaming, and works on any disk.
POLL_S = 0.15

_Stamps = dict[Path, tuple[int, ...] | None]


def checks_on_save(layout: FilePath) -> Iterator[Check]:
    """Endless, starting with the layout as it is now."""
    files = check_layout(layout).files
    if not files:
        raise SheetkitError("a sheet's code never changes.", WayOut.START_FROM_CODE)
    while True:
        # Before the reading, so that a save during it is not missed.
        before = _stamps(files)
        try:
            check = check_layout(layout)
        except SheetkitError:
            check = Check(
                None, (FileRemark(str(layout), None, "this file is gone. Save it again."),), files=files
            )
        if set(check.files) - set(files):
            files = check.files
            continue
        yield check
        _wait_for_save(before)


def _wait_for_save(before: _Stamps) -> None:
    """Until the files have changed and then held still, as a save may take several steps."""
    last = before
    while True:
        time.sleep(POLL_S)
        now = _stamps(before)
        if now == last != before:
            return
        last = now


def _stamps(files: Iterable[Path]) -> _Stamps:
    def stamp(path: Path) -> tuple[int, ...] | None:
        try:
            status = path.stat()
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    return {path: stamp(path) for path in files}
