"""What a scan costs in whole processes on one core, against a bare decode. Needs Linux."""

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
_ROUNDS = 3


def measure(photos: Sequence[Path]) -> Iterator[str]:
    """CPU times, taken in turns so that a busy spell on the machine falls on all of them."""
    photos = photos[:MANY]
    cv2.setNumThreads(1)
    # As pip leaves it. Where Python may not write bytecode, each start would compile the source again.
    compileall.compile_dir(Path(sheetkit.__file__).parent, quiet=1)
    decodes, extras, singles, single_mb, few_mb, many_mb = [], [], [], [], [], []
    for _ in range(_ROUNDS):
        decodes.append(mean(map(_decode_s, photos)))
        (few_s, few_peak), (many_s, many_peak) = _scan(photos[:FEW]), _scan(photos)
        extras.append((many_s - few_s) / (len(photos) - FEW))
        few_mb.append(few_peak)
        many_mb.append(many_peak)
        for photo in photos[:FEW]:
            single_s, peak = _scan([photo])
            singles.append(single_s)
            single_mb.append(peak)
    decode_s = median(decodes)
    yield f"cv2.imread of a 12 MP photo: {decode_s * 1000:.0f} ms"
    yield f"one more photo in a batch: {median(extras) / decode_s:.2f} times that"
    yield f"one photo's whole process: {median(singles) / decode_s:.1f} times that, {max(single_mb):.0f} MB"
    yield f"peak memory for {FEW} photos: {max(few_mb):.0f} MB; for {len(photos)}: {max(many_mb):.0f} MB"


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
