"""How well sheets that sheetkit did not print are read by their blanks, and what a photo of one costs."""

import argparse
import os
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

import sheetkit
from sheetkit.documents.layouts import Layout
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import Reading, SheetRecord, SheetSeen
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.galactic.judge.transcripts import interpretation_of
from sheetkit.galactic.reports import rect_of
from sheetkit.galactic.rules.sheets import Markings
from sheetkit.games import load_layout, record_to_yaml
from sheetkit.results.reader import read_file
from sheetkit.results.saved_games import Entry
from sheetkit.scoreboard import Result
from sheetkit.tables import galactic
from testkit import composites, foreign_sheets
from testkit.answering import by_tapping, has_points_of
from testkit.foreign_sheets import CHOICES, FIVE_STYLES, STYLES, foreign_sheet
from testkit.real_ink import Split
from testkit.tables import judge_table

# By name: how many photos. The last two are beyond what is promised.
ROWS = {"everyday": 100, "wrong": 50, "hard": 50, "tiny": 10}
# Which fields a layout gives, each for five photos in turn.
_FIELDS = {"all": None, "choices": CHOICES, "none": ()}
_TURNS = ("all", "choices", "all", "none", "all")
_PATIENCE = 12


def style_of(row: str, number: int) -> str:
    """Shifted in each turn, so that every style meets every hard condition."""
    return "tiny" if row == "tiny" else FIVE_STYLES[(number + number // 5) % len(FIVE_STYLES)]


def layout_of(folder: Path, row: str, number: int) -> Layout:
    return _prepared(folder / f"{style_of(row, number)}-{_TURNS[number // 5 % len(_TURNS)]}.yaml")


def photo_of(options: argparse.Namespace, row: str, number: int) -> Path:
    """Beside its true record. A wrong sheet is its layout's with 1, 2, 4 or 20 pairs of cells swapped."""
    photo = Path(options.keep, f"{row}-{number:03}.jpg")
    if not photo.exists():
        foreign = foreign_sheet(style_of(row, number), (1, 2, 4, 20)[number % 4] if row == "wrong" else 0)
        scene = composites.hard if row == "hard" else composites.everyday
        picture, record = foreign_sheets.composite(
            options.data, foreign, scene, options.ink, f"{options.seed} {row}", number
        )
        photo.with_suffix(".yaml").write_text(record_to_yaml(record), encoding="utf-8")
        photo.write_bytes(picture)
    return photo


def outcome_of(options: argparse.Namespace, row: str, number: int) -> Counter[str]:
    photo, layout = photo_of(options, row, number), layout_of(options.keep, row, number)
    start = time.process_time()
    (result,) = sheetkit.scan(photo, layout=layout).results
    scanned = time.process_time()
    cv2.imread(str(photo))
    outcome = Counter(photos=1, scan_us=round(1e6 * (scanned - start)), unreadable=int(result.score is None))
    outcome["decode_us"] = round(1e6 * (time.process_time() - scanned))
    outcome["named"] = "another mine" in str(result.error)
    if row == "wrong" or result.score is None:
        if row != "wrong" or not outcome["named"]:
            print(f"  {photo.name}: {result.error or result.status}", flush=True)
        return outcome
    # An honest game is legal by construction, so its record needs only scoring.
    (truth,) = sheetkit.score(photo.with_suffix(".yaml"), effort=0.001).results
    assert isinstance(truth.record, SheetRecord)
    answered = end = result
    if result.doubts:
        seen = next(read_file(photo, layouts=[layout.source]))
        assert isinstance(seen, SheetSeen)
        answered, end = (answer(seen.reading, truth.record) for answer in (_without_fields, by_tapping))
    assert isinstance(result.record, SheetRecord)
    geometry = geometry_of(result.record.page)
    asked = [each for each in result.doubts if not each.fields or rect_of(each.fields[0], geometry)]
    faults = {
        "wrong": not has_points_of(truth, answered),
        "asked": bool(asked or answered.doubts),
        "confident_wrong": not answered.doubts and not has_points_of(truth, answered),
        "accused": bool(result.findings or answered.findings),
        "stays_wrong": not has_points_of(truth, end) or bool(end.findings or end.doubts),
    }
    if any(faults.values()):
        remarks = [each.message for each in (*(answered.doubts or asked), *answered.findings)]
        print(f"  {photo.name}: {[key for key in faults if faults[key]]}. {remarks}", flush=True)
    return outcome + Counter(faults)


def _without_fields(reading: Reading, truth: SheetRecord) -> Result:
    """After true answers to what the layout has no field for, and to nothing else."""
    entry, geometry = Entry("", replace(truth, markings=Markings()), reading), geometry_of(reading.page)
    written = interpretation_of(truth.page.sheet, truth.markings)
    for _ in range(_PATIENCE):
        (result,) = judge_table([entry.submission], JudgeOptions()).results
        names = [name for doubt in result.doubts for name in doubt.fields if not rect_of(name, geometry)]
        if not names:
            break
        for name in names:
            entry = galactic.corrected(entry, name, written[name]) or entry
    return result


def line_for(name: str, outcomes: Sequence[Counter[str]], is_wrong_sheet: bool) -> str:
    total = sum(outcomes, Counter[str]())
    read, head = total["photos"] - total["unreadable"], f"{name:10}{total['photos']:4} photos: "
    if is_wrong_sheet:
        return f"{head}given a score {read}, refused as another mine {total['named']}"
    return (
        f"{head}every line right {read - total['wrong']}, "
        f"nothing asked that a field could answer {read - total['asked']}, unreadable {total['unreadable']}, "
        f"wrong yet scored {total['confident_wrong']}, accused {total['accused']}, "
        f"wrong after true answers {total['stays_wrong']}, "
        f"{total['scan_us'] / total['decode_us']:.1f} times cv2.imread"
    )


@cache
def _prepared(path: Path) -> Layout:
    """A process loads its networks and prepares each blank once, which is no part of a photo's cost."""
    layout = load_layout(path)
    next(read_file(path.with_suffix(".pdf"), layouts=[layout.source]))
    return layout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="handwriting, light and tables")
    parser.add_argument("--rows", nargs="*", choices=list(ROWS), default=list(ROWS), help="default: all")
    parser.add_argument("--ink", type=Split, choices=list(Split), default=Split.REPORTING, help="whose ink")
    parser.add_argument("--share", type=float, default=1, help="of each row's photos, for a quick look")
    parser.add_argument("--seed", default="fresh")
    parser.add_argument("--keep", type=Path, help="a folder in which the photos stay, and are used again")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        options.keep = options.keep or Path(scratch)
        options.keep.mkdir(parents=True, exist_ok=True)
        for style in STYLES:
            for name, groups in _FIELDS.items():
                foreign_sheet(style).write(options.keep, f"{style}-{name}", groups)
        with ProcessPoolExecutor(options.jobs, initializer=cv2.setNumThreads, initargs=(1,)) as pool:
            for row in options.rows:
                numbers = range(max(1, round(ROWS[row] * options.share)))
                outcomes = list(pool.map(partial(outcome_of, options, row), numbers))
                print(line_for(row, outcomes, row == "wrong"), flush=True)
                for style in FIVE_STYLES if row == "everyday" else ():
                    if own := [outcomes[number] for number in numbers if style_of(row, number) == style]:
                        print(line_for(f"  {style}", own, False), flush=True)


if __name__ == "__main__":
    main()
