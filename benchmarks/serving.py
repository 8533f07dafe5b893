"""The web app under a rush of phones, against `sheetkit scan`; or killed outright amid uploads."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.hosting.photos import table_photos
from benchmarks.hosting.rush import rush, scan
from testkit.hosting.kills import kill_repeatedly

MOST_JOBS = 4
MOST_MEGABYTES = 1500
MOST_TIME_RATIO = 1.5
# A ranking that takes longer than this feels stuck.
SLOWEST_RANKING_S = 1
_PHOTOS_A_KILL = 8


def measure_rush(photos: Sequence[Path], scratch: Path, jobs: int, rounds: int) -> bool:
    """In turns, so that a busy spell on the machine falls on both."""
    runs = [(scan(photos, jobs), rush(photos, scratch / f"rush-{n}", jobs)) for n in range(rounds)]
    (_, scanned), rushes = runs[0][0], [served for _, served in runs]
    files = [photo.name for photo in photos]
    same = min(sum(served.results[file] == scanned[file] for file in files) for served in rushes)
    told = min(
        sum(served.acknowledged[file] == scanned[file]["score"]["total"] for file in files)
        for served in rushes
    )
    ratio = median(served.seconds / scan_s for (scan_s, _), served in runs)
    delays_s = sorted(delay for served in rushes for delay in served.ranking_delays_s)
    nearly_all_s = delays_s[len(delays_s) * 99 // 100]
    megabytes = max(served.megabytes for served in rushes)
    sizes_mb = sum(photo.stat().st_size for photo in photos) / 10**6
    print(
        f"{len(photos)} photos of 12 MP, {sizes_mb:.0f} MB in all; {jobs} workers on {os.cpu_count()} cores"
    )
    print(f"the total of `sheetkit scan` in the answer to the upload: {told} of {len(photos)}")
    print(f"its whole result in the end, with verdict, doubts and rank: {same} of {len(photos)}")
    seconds = ", ".join(f"{served.seconds:.1f} s against {scan_s:.1f} s" for (scan_s, _), served in runs)
    print(f"time: {ratio:.2f} times that of `sheetkit scan` ({seconds})")
    print(
        f"the ranking, asked for {len(delays_s)} times meanwhile: median {1000 * median(delays_s):.0f} ms, "
        f"99 % within {1000 * nearly_all_s:.0f} ms, slowest {1000 * delays_s[-1]:.0f} ms"
    )
    print(f"peak memory of the server and its workers: {megabytes:.0f} MB")
    print(f"answers of busy: {sum(served.times_busy for served in rushes)}")
    is_quick = ratio <= MOST_TIME_RATIO and delays_s[-1] <= SLOWEST_RANKING_S
    return same == told == len(photos) and is_quick and megabytes < MOST_MEGABYTES


def measure_kills(photos: Sequence[Path], scratch: Path, jobs: int, times: int) -> bool:
    ledger = kill_repeatedly(photos, scratch / "killed", jobs, times)
    of_photos = sum(has_picture for _, has_picture in ledger.acknowledged.values())
    print(f"killed {times} times, with {ledger.photos_cut_off} photos under way")
    print(f"acknowledged: {of_photos} photos and {len(ledger.acknowledged) - of_photos} typed hands")
    print(f"lost or changed: {len(ledger.lost)}", *sorted(ledger.lost))
    print(f"files left beside the database: {len(ledger.stray_files)}; workers left: {ledger.orphans}")
    return of_photos >= times and not (ledger.lost or ledger.stray_files or ledger.orphans)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="handwriting, light and tables; default: drawn in code")
    parser.add_argument("--keep", type=Path, help="a folder in which the photos stay, and are used again")
    parser.add_argument("--phones", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=3, help="of the rush; the median ratio counts")
    parser.add_argument("--kills", type=int, help="kill the server this often, in place of the rush")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, MOST_JOBS))
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        count = _PHOTOS_A_KILL if options.kills else options.phones
        photos = table_photos(count, options.data, options.keep or scratch, options.jobs)
        if options.kills:
            met = measure_kills(photos, scratch, options.jobs, options.kills)
        else:
            met = measure_rush(photos, scratch, options.jobs, options.rounds)
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
