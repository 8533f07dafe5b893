"""How the time, memory and size of `sheetkit print` grow with the players. Needs Linux or macOS."""

import argparse
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

FEW, MANY, MOST = 50, 500, 5000
MAX_TIME_RATIO = 11
MAX_MEMORY_MB = 300
MAX_KB_A_SHEET = 15
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Run:
    cpu_s: float
    wall_s: float
    memory_mb: float
    kb_a_sheet: float


def print_kit(players: int, pdf: Path) -> Run:
    """One whole process, start-up included."""
    program = "from sheetkit.cli import main; main()"
    options = ["print", "--players", str(players), "--seed", "benchmark", "-o", str(pdf)]
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-c", program, *options], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall_s = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"sheetkit {' '.join(options)} ended with status {process.returncode}")
    memory_mb = usage.ru_maxrss * _MAXRSS_BYTES / 1e6
    return Run(usage.ru_utime + usage.ru_stime, wall_s, memory_mb, pdf.stat().st_size / players / 1000)


def summary(runs: list[Run]) -> Run:
    """Median times, and the worst memory and size."""
    return Run(
        median(run.cpu_s for run in runs),
        median(run.wall_s for run in runs),
        max(run.memory_mb for run in runs),
        max(run.kb_a_sheet for run in runs),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help=f"runs of {FEW} and of {MANY} players")
    parser.add_argument("--limit", action="store_true", help=f"also print for {MOST} players, once")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        pdf = Path(folder, "kit.pdf")
        # In turns, so that a busy spell on the machine falls on both sizes.
        pairs = [(print_kit(FEW, pdf), print_kit(MANY, pdf)) for _ in range(options.repeats)]
        runs = {FEW: summary([few for few, _ in pairs]), MANY: summary([many for _, many in pairs])}
        if options.limit:
            runs[MOST] = print_kit(MOST, pdf)
    print("players   CPU s  wall s  peak MB  kB a sheet")
    for players, run in runs.items():
        print(f"{players:7} {run.cpu_s:7.2f} {run.wall_s:7.2f} {run.memory_mb:8.0f} {run.kb_a_sheet:11.1f}")
    targets = (
        (f"CPU time, {MANY} sheets over {FEW}", runs[MANY].cpu_s / runs[FEW].cpu_s, MAX_TIME_RATIO),
        (f"peak MB for {MANY}", runs[MANY].memory_mb, MAX_MEMORY_MB),
        (f"kB a sheet for {MANY}", runs[MANY].kb_a_sheet, MAX_KB_A_SHEET),
    )
    for name, value, limit in targets:
        print(f"{name}: {value:.1f}, at most {limit}: {'met' if value <= limit else 'MISSED'}")
    return int(any(value > limit for _, value, limit in targets))


if __name__ == "__main__":
    sys.exit(main())
