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
from sheetkit.galactic.formats.pages import SheetRecord, SheetSeen
from sheetkit.galactic.judge.settle import first_reading
from sheetkit.games import record_to_yaml
from sheetkit.results.reader import read_file
from sheetkit.scoreboard import Result
from sheetkit.vision.photos import is_photo
from testkit import composites, faulty, mishaps, office, other_prints
from testkit.answering import by_correcting, by_tapping, has_points_of
from testkit.real_ink import Split

# A file's content and suffix, and what is written on its sheet.
Made = tuple[bytes, str, SheetRecord]
# From the data folder, a seed and a number.
Maker = Callable[[Path, str, int], Made]


@dataclass(frozen=True)
class Row:
    name: str
    photos: int
    make: Maker


def rows_of(split: Split, format_: int | None = None) -> list[Row]:
    def varied(scene: composites.SceneMaker) -> composites.SceneMaker:
        return partial(composites.varied, scene, format_, split)

    def photos(scene: composites.SceneMaker, author: composites.Author = composites.honestly) -> Maker:
        return partial(_photo, varied(scene), author)

    return [
        Row("real-ink", 300, photos(partial(composites.real_ink, split=split))),
        Row("everyday", 100, photos(composites.everyday)),
        Row("hard", 100, photos(composites.hard)),
        Row("office", 100, partial(_office_scan, varied(office.in_any_ink))),
        Row("prints", 100, photos(other_prints.other_print)),
        Row("mishaps", 100, partial(_mishap, varied(partial(mishaps.scene_with_mishap, split=split)))),
        Row("children", 100, photos(composites.children)),
        Row("dry-erase", 100, photos(composites.dry_erase)),
        Row("faulty", 100, photos(partial(faulty.in_real_ink, split=split), faulty.with_a_fault)),
    ]


def _photo(
    scene: composites.SceneMaker, author: composites.Author, data: Path, seed: str, number: int
) -> Made:
    picture, record = composites.composite(data, scene, author, seed, number)
    return picture, ".jpg", record


def _mishap(scene: composites.SceneMaker, data: Path, seed: str, number: int) -> Made:
    return _photo(scene, partial(mishaps.with_mishap, number), data, seed, number)


def _office_scan(scene: composites.SceneMaker, data: Path, seed: str, number: int) -> Made:
    return office.office_scan(data, scene, composites.honestly, seed, number)


def outcome_of(photo: Path, truth_effort: float = 1) -> Counter[str]:
    """Holds the scan against the true record, which has the photo's name and ends in .yaml."""
    # The other sheets of a pile are blank, and one of them may show.
    result = max(sheetkit.scan(photo).results, key=lambda each: each.total or 0)
    (truth,) = sheetkit.score(photo.with_suffix(".yaml"), effort=truth_effort).results
    if truth.score is None:
        raise SystemExit(f"{photo.with_suffix('.yaml')}: {truth.error}")
    scored, is_faulty = result.status == "scored", bool(truth.findings)
    outcome = Counter(
        photos=1,
        right=has_points_of(truth, result),
        unasked=scored,
        unreadable=result.score is None,
        confident_wrong=scored and not has_points_of(truth, result),
        accused=bool(result.findings) and not is_faulty,
        many_questions=len(result.doubts) > 3,
        faulty=is_faulty,
        found=is_faulty and bool(result.findings) and scored,
        let_through=is_faulty and scored and not result.findings,
    )
    if result.doubts and isinstance(truth.record, SheetRecord):
        sheets = (each for each in read_file(photo) if isinstance(each, SheetSeen))
        seen = max(sheets, key=lambda each: len(first_reading(each.reading).marks))
        ends = (by_correcting(result, truth.record), by_tapping(seen.reading, truth.record))
        outcome["stays_wrong"] = not all(_is_true_end(truth, end) for end in ends)
    if faults := [
        key for key in ("confident_wrong", "accused", "let_through", "stays_wrong") if outcome[key]
    ]:
        remarks = [doubt.message for doubt in result.doubts] + [found.message for found in result.findings]
        print(f"  {photo.name}: {faults}, {result.total} for {truth.total}. {remarks}", flush=True)
    return outcome


def _is_true_end(truth: Result, end: Result) -> bool:
    same_verdict = (end.verdict == "illegal") == (truth.verdict == "illegal")
    same_verdict &= bool(end.findings) == bool(truth.findings)
    return has_points_of(truth, end) and same_verdict and not end.doubts


def composite_and_scan(data: Path, folder: Path, seed: str, row: Row, number: int) -> Counter[str]:
    stem = f"{row.name}-{number:03}"
    photo = next((path for path in folder.glob(f"{stem}.*") if path.suffix != ".yaml"), None)
    if not photo:
        picture, suffix, record = row.make(data, f"{seed} {row.name}", number)
        photo = folder / f"{stem}{suffix}"
        photo.with_suffix(".yaml").write_text(record_to_yaml(record), encoding="utf-8")
        photo.write_bytes(picture)
    # An honest game is legal by construction, so its record needs only scoring.
    return outcome_of(photo, truth_effort=1 if row.name == "faulty" else 0.001)


def line_for(name: str, outcomes: Sequence[Counter[str]]) -> str:
    total = Counter({key: sum(each[key] for each in outcomes) for key in set[str]().union(*outcomes)})
    photos = total["photos"]
    faults = f"; found with no question {total['found']}, let through {total['let_through']}"
    return (
        f"{name:23}{photos:4} photos: every line right {total['right'] / photos:.1%}, "
        f"no question {total['unasked'] / photos:.1%}, more than three {total['many_questions']}, "
        f"unreadable {total['unreadable']}, "
        f"wrong yet scored {total['confident_wrong']}, accused {total['accused']}, "
        f"wrong after true answers {total['stays_wrong']}{faults if total['faulty'] else ''}"
    )


def lines_for(row: Row, outcomes: Sequence[Counter[str]]) -> Iterator[str]:
    yield line_for(row.name, outcomes)
    by_row = {"hard": composites.HARD_CONDITIONS, "prints": other_prints.KINDS, "mishaps": mishaps.KINDS}
    kinds = by_row.get(row.name, ())
    for index, kind in enumerate(kinds[: len(outcomes)]):
        yield line_for(f"  {kind}", outcomes[index :: len(kinds)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="handwriting, light and tables to composite photos from")
    parser.add_argument("--own", type=Path, help="a folder of your photos, each beside its true record")
    names = [row.name for row in rows_of(Split.REPORTING)]
    parser.add_argument("--rows", nargs="*", choices=names, help="default: all")
    parser.add_argument(
        "--ink", type=Split, choices=list(Split), default=Split.REPORTING, help="whose writing"
    )
    parser.add_argument("--share", type=float, default=1, help="of each row's photos, for a quick look")
    parser.add_argument(
        "--format", type=int, choices=(1, 2), help="the same few sheets in this print format, to compare them"
    )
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
        for row in rows_of(options.ink, options.format) if options.data else ():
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
        in_real_ink = sorted(folder.glob("real-ink-*.jpg"))
        if len(in_real_ink) > scan_speed.FEW and not options.no_speed:
            print(*scan_speed.each_photo(in_real_ink[:100]), *scan_speed.processes(in_real_ink), sep="\n")


if __name__ == "__main__":
    main()
