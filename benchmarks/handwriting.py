"""How often one mark is misread, and how often surely. docs/training.md has the method."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import cv2
from numpy.random import Generator

from sheetkit.galactic.formats.fields import Kind, kind_of, parse
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, MARKED, Reading, SheetSeen
from sheetkit.galactic.reader import network
from sheetkit.galactic.reader.sheets import read_sheets
from sheetkit.vision.photos import photos_in
from testkit import composites
from testkit.real_ink import Split, pick_sitting, sittings_in

DIGIT_MM = (5, 7.5)
_PENCIL_WRITER = "kubiesa"
# Whether the likeliest reading is right, and its chance.
Outcome = tuple[bool, float]


def scene_of(
    split: Split, materials: composites.Materials, number: int, random: Generator
) -> composites.Scene:
    sitting = pick_sitting(sittings_in(materials.folder, split), random)
    scene = composites.everyday(materials, number, random)
    return composites.in_ink_of(sitting, scene, "numbers", DIGIT_MM[number % len(DIGIT_MM)])


def outcomes_of(
    reading: Reading, written: Mapping[str, str], digit_mm: float, writer: str
) -> Iterator[tuple[str, Outcome]]:
    for name, guess in reading.guesses.items():
        kind, truth, cell = kind_of(name), written.get(name, BLANK), parse(name).cell
        best = max(guess, key=guess.__getitem__)
        if kind in (Kind.CIRCLE, Kind.TICK):
            # Only a Uranium's circle is ever crossed off, so elsewhere the two mean the same.
            marked = guess.get(MARKED, 0) + guess.get(CROSSED_OFF, 0)
            yield (
                "circles and tick boxes",
                ((marked > 0.5) == (truth != BLANK), max(marked, guess.get(BLANK, 0))),
            )
        elif truth == BLANK:
            yield "blank cells and boxes", (best == truth, guess[best])
        elif truth in network.CHARACTERS:
            outcome = (best == truth, guess[best])
            if cell is None:
                yield "digits in boxes", outcome
            elif not truth.isdigit():
                yield "letters and crosses (strokes)", outcome
            else:
                yield f"digits in cells, {digit_mm} mm", outcome
                if writer == _PENCIL_WRITER and reading.page.sheet.mine.element_at(cell):
                    yield "digits in pencil on an icon", outcome


def line_for(kind: str, outcomes: Sequence[Outcome]) -> str:
    parts = [f"{kind:32}{len(outcomes):6}: right {sum(right for right, _ in outcomes) / len(outcomes):.2%}"]
    for level in (0.9, 0.99):
        sure = [right for right, chance in outcomes if chance >= level]
        parts.append(
            f"at {level} or more {len(sure) / len(outcomes):.1%}, of which wrong {sure.count(False)}"
        )
    return "; ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", type=Split, choices=list(Split), default=Split.REPORTING)
    parser.add_argument("--photos", type=int, default=100)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for number in range(options.photos):
        photo, _, scene, written = composites.composite_with_classes(
            options.data, partial(scene_of, options.split), "handwriting", number
        )
        (seen,) = read_sheets(next(photos_in(photo)))
        assert isinstance(seen, SheetSeen) and scene.sitting
        for kind, outcome in outcomes_of(
            seen.reading, written, DIGIT_MM[number % len(DIGIT_MM)], scene.sitting.writer
        ):
            outcomes[kind].append(outcome)
    for kind in sorted(outcomes):
        print(line_for(kind, outcomes[kind]))


if __name__ == "__main__":
    main()
