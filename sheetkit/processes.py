"""Worker processes, as the referee holds the GIL and PDFium is not thread-safe."""

import signal
from collections.abc import Callable
from typing import Any

# The workers fill the cores already, so their libraries' own threads would only contend.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")


def new_executor(size: int, prepare: Callable[[], None] | None = None) -> Any:
    """loky's, whose workers do not run the caller's script again, so it needs no `__main__` guard."""
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(size, initializer=_start, initargs=(prepare,), env=_ONE_THREAD)


def _start(prepare: Callable[[], None] | None) -> None:
    # Ctrl-C reaches every process of the terminal. The main one answers it and ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if prepare:
        prepare()
