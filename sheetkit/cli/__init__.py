"""The command line: a thin shell over the public functions."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

CLEAN, REMARKS, FAILED, INTERRUPTED = 0, 1, 2, 130
# Put before a file's name that starts with a dash. No real argument can hold this character.
NOT_AN_OPTION = "\0"
_OBJECTS_BETWEEN_COLLECTIONS = 250_000


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Our matrices are tiny, and OpenBLAS's idle threads spin for longer than a photo takes to read.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and the referee make many small objects and few cycles, so frequent collections find nothing.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Nor is it worth going through them all once more as the program ends.
    atexit.register(gc.freeze)
    # A kill and a closed terminal then tidy up as Ctrl-C does. Under `nohup`, the second stays ignored.
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            with suppress(ValueError):  # Only the main thread may.
                signal.signal(number, signal.default_int_handler)
    try:
        # Imported here, so that Ctrl-C gives no traceback while the libraries load either.
        from sheetkit.cli.commands import run

        sys.exit(run(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(INTERRUPTED)
