"""Worker processes, as the referee holds the GIL and PDFium is not thread-safe."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from typing import Any

# The workers fill the cores already, so their libraries' own threads would only contend.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
_ORPHAN_CHECK_S = 0.5
# Not the nicest, or a busy computer would never finish.
_NICE = 10


def new_executor(size: int) -> Any:
    """loky's, whose workers do not run the caller's script again, so it needs no `__main__` guard."""
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(size, initializer=_start, initargs=(os.getpid(),), env=_ONE_THREAD)


def in_the_background(task: Callable[[], Any]) -> Any:
    """In a worker, which from then on gives way to all other processes."""
    import psutil

    if multiprocessing.parent_process():
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", _NICE))
    return task()


def _start(parent: int) -> None:
    # Ctrl-C reaches every process of the terminal. The main one answers it and ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A process that is killed outright cannot end its workers."""
    import psutil

    try:
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_ORPHAN_CHECK_S)
    finally:
        os._exit(1)
