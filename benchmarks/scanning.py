"""How often a photo gets the right score, and what reading one costs. docs/measurements.md has the method."""

import argparse
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

import sheetkit
from benchmarks import scan_speed
from sheetkit.files.records import record_to_yaml
from sheetkit.reading.photos import is_photo
from sheetkit.records import SheetRecord
from sheetkit.synthetic.scribe import EVERYDAY_DIGS
from testkit import composites, faulty


@dataclass(frozen=True)
class Row:
    name: str
    photos: int
    scene: composites.SceneMaker
    author: composites.Author = composites.honestly


ROWS = (
    Row("everyday", 300, composites.everyday),
    Row("hard", 300, composites.hard),
    Row("children", 100, composites.children),
    Row("dry-erase", 100, composites.dry_erase),
    Row("faulty", 100, faulty.clearly_written, faulty.with_a_fault),
)


def outcome_of(photo: Path, truth_effort: float = 1) -> Counter[str]:
    """Holds the scan against the true record, which has the photo's name and ends in .yaml."""
    (result,) = sheetkit.scan(photo).results
    (truth,) = sheetkit.score(photo.with_suffix(".yaml"), effort=truth_effort).results
    if truth.score is None:
        raise SystemExit(f"{photo.with_suffix('.yaml')}: {truth.error}")
    right = result.score is not None and result.score.points == truth.score.points
    scored = result.status == "scored"
    outcome = Counter(
        photos=1,
        right=right,
        unasked=scored,
        unreadable=result.score is None,
        confident_wrong=scored and (not right or (bool(result.findings) and not truth.findings)),
        faulty=bool(truth.findings),
        found=bool(truth.findings and result.findings),
        let_through=scored and bool(truth.findings) and not result.findings,
    )
    if isinstance(result.record, SheetRecord) and isinstance(truth.record, SheetRecord):
        read, written = result.record.markings.marks, truth.record.markings.marks
        outcome["marks"] = len(read.keys() | written.keys())
        outcome["marks_right"] = sum(read.get(cell) == mark for cell, mark in written.items())
    if not right or outcome["confident_wrong"] or outcome["let_through"]:
        remarks = [doubt.message for doubt in result.doubts] + [found.message for found in result.findings]
        print(
            f"  {photo.name}: {result.status}, {result.total} for {truth.total}. {result.error or remarks}",
            flush=True,
        )
    return outcome


def composite_and_scan(data: Path, folder: Path, seed: str, row: Row, number: int) -> Counter[str]:
    photo = folder / f"{row.name}-{number:03}.jpg"
    if not photo.exists():
        picture, record = composites.composite(data, row.scene, row.author, f"{seed} {row.name}", number)
        photo.with_suffix(".yaml").write_text(record_to_yaml(record), encoding="utf-8")
        photo.write_bytes(picture)
    # An honest game is legal by construction, so its record needs only scoring.
    return outcome_of(photo, truth_effort=0.001 if row.author is composites.honestly else 1)


def line_for(name: str, outcomes: Sequence[Counter[str]]) -> str:
    total = sum(outcomes, Counter[str]())
    photos = total["photos"]
    faults = f"; faults found {total['found']} of {total['faulty']}, let through {total['let_through']}"
    marks_right = total["marks_right"] / max(total["marks"], 1)
    return (
        f"{name:16}{photos:4} photos: every line right {total['right'] / photos:.1%}, "
        f"no question {total['unasked'] / photos:.1%}, unreadable {total['unreadable']}, "
        f"wrong or accused yet scored {total['confident_wrong']}, "
        f"marks as written {marks_right:.2%}{faults if total['faulty'] else ''}"
    )


def lines_for(row: Row, outcomes: Sequence[Counter[str]]) -> Iterator[str]:
    yield line_for(row.name, outcomes)
    if row.scene is composites.hard:
        for index, condition in enumerate(composites.HARD_CONDITIONS[: len(outcomes)]):
            yield line_for(f"  {condition}", outcomes[index :: len(composites.HARD_CONDITIONS)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="handwriting, light and tables to composite photos from")
    parser.add_argument("--own", type=Path, help="a folder of your photos, each beside its true record")
    parser.add_argument("--rows", nargs="*", choices=[row.name for row in ROWS], help="default: all")
    parser.add_argument("--share", type=float, default=1, help="of each row's photos, for a quick look")
    parser.add_argument("--seed", default="fresh")
    parser.add_argument("--keep", type=Path, help="a folder in which the photos stay, and are used again")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--no-speed", action="store_true")
    options = parser.parse_args()
    if not options.data and not options.own:
        parser.error("give --data, --own or both")

    pool = ProcessPoolExecutor(options.jobs, initializer=cv2.setNumThreads, initargs=(1,))
    with TemporaryDirectory() as scratch, pool:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for row in ROWS if options.data else ():
            if options.rows is None or row.name in options.rows:
                work: Callable[[int], Counter[str]] = partial(
                    composite_and_scan, options.data, folder, options.seed, row
                )
                outcomes = list(pool.map(work, range(max(1, round(row.photos * options.share)))))
                print(*lines_for(row, outcomes), sep="\n", flush=True)
        if options.own:
            photos = [
                path
                for path in sorted(options.own.glob("*"))
                if path.with_suffix(".yaml").is_file() and is_photo(path)
            ]
            if not photos:
                parser.error(f"{options.own} has no photo with a .yaml record of the same name beside it")
            print(line_for("your own", list(pool.map(outcome_of, photos))))
        # Every third everyday photo has round numbers.
        numbered = sorted(folder.glob("everyday-*.jpg"))[:: len(EVERYDAY_DIGS)]
        if len(numbered) > scan_speed.FEW and not options.no_speed:
            print(*scan_speed.measure(numbered), sep="\n")


if __name__ == "__main__":
    main()
