"""The whole GemPacked box against 110 plain cards with backs from protograf. Needs Linux or macOS.

protograf is no dependency. Install it in an environment of its own, and name that environment's Python.
"""

import argparse
import compileall
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pypdfium2

import sheetkit

LEAST_RATIO = 6
MOST_BYTES = 1_000_000
_PLAIN_CARDS = """
from protograf import *

Create(filename="protograf.pdf", paper="A4", margin=0.9)
Deck(cards=110, card_size="poker", grid_marks=True)
Card("*", rectangle(x=0.5, y=0.5, width=5.35, height=7.9, fill="tomato"), text("Red Square", x=3.2, y=4.5))
CardBack("*", rectangle(x=0.5, y=0.5, width=5.35, height=7.9, fill="gold"))
Save()
"""


def timed(command: list[str], folder: Path) -> tuple[float, float]:
    """CPU and wall seconds of one whole process, start-up included."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    wall_s, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall_s


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="a Python that has protograf")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    ours = ["print", "gempacked", "--seed", "benchmark", "-o", "sheetkit.pdf"]
    commands = {
        "sheetkit": [sys.executable, "-m", "sheetkit", *ours],
        "protograf": [str(options.python.absolute()), "plain.py"],
    }
    # pip compiled protograf when it installed it, and does the same for sheetkit outside a checkout.
    compileall.compile_dir(Path(sheetkit.__file__).parent, quiet=1)
    cpu_s, sizes = {}, {}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "plain.py").write_text(_PLAIN_CARDS, "utf-8")
        # In turns, so that a busy spell on the machine falls on both.
        turns = [{name: timed(c, folder) for name, c in commands.items()} for _ in range(options.repeats)]
        print("program     CPU s  wall s  pages     kB")
        for name in commands:
            cpu_s[name], wall_s = (median(turn[name][index] for turn in turns) for index in (0, 1))
            pdf = (folder / f"{name}.pdf").read_bytes()
            sizes[name], pages = len(pdf), len(pypdfium2.PdfDocument(pdf))
            print(f"{name:10} {cpu_s[name]:6.2f} {wall_s:7.2f} {pages:6} {sizes[name] / 1000:6.0f}")
    ratio = cpu_s["protograf"] / cpu_s["sheetkit"]
    met = ratio >= LEAST_RATIO and sizes["sheetkit"] < MOST_BYTES
    print(f"{ratio:.1f} times as fast by CPU time, at least {LEAST_RATIO}: {'met' if met else 'MISSED'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
