"""What a scan costs on one core, against a bare decode. Needs Linux."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median

import cv2

import sheetkit

FEW, MANY = 4, 40


def each_photo(photos: Sequence[Path]) -> Iterator[str]:
    """CPU times in this process, taken in turns so that a busy spell on the machine falls on both."""
    cv2.setNumThreads(1)
    sheetkit.scan(photos[0], jobs=1)
    decodes, scans = [], []
    for photo in photos:
        decodes.append(_decode_s(photo))
        start = time.process_time()
        sheetkit.scan(photo, jobs=1)
        scans.append(time.process_time() - start)
    yield f"cv2.imread of a 12 MP photo: {mean(decodes) * 1000:.0f} ms"
    ratios = (f"{measure.__name__} {measure(scans) / mean(decodes):.2f}" for measure in (mean, median, max))
    yield f"a scan of each of {len(photos)}, in times that: {', '.join(ratios)}"


def processes(photos: Sequence[Path]) -> Iterator[str]:
    # As pip leaves it. Where Python may not write bytecode, each start would compile the source again.
    compileall.compile_dir(Path(sheetkit.__file__).parent, quiet=1)
    ratio = median(_scan([photo])[0] / _decode_s(photo) for photo in photos[:FEW])
    yield f"one photo's whole process: {ratio:.1f} times that"
    for some in (photos[:FEW], photos[:MANY]):
        yield f"peak memory for {len(some)} photos: {_scan(some)[1]:.0f} MB"


def _decode_s(photo: Path) -> float:
    start = time.process_time()
    cv2.imread(str(photo))
    return time.process_time() - start


def _scan(photos: Sequence[Path]) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    core = {min(os.sched_getaffinity(0))}
    command = [sys.executable, "-m", "sheetkit", "scan", "--jobs", "1", "--json", *map(str, photos)]
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, core),
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"sheetkit scan ended with status {process.returncode}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
