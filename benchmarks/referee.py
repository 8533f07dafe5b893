"""Measures the referee: `python -m benchmarks.referee`. Exits with 1 if a target is missed."""

import argparse
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import median

import cv2
import numpy as np

from sheetkit.galactic.referee import Ruling, rule_on
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Markings, Sheet
from sheetkit.scores import Verdict
from testkit.refereeing.checks import replays, spoiled, standing_of
from testkit.refereeing.enumeration import Standing
from testkit.refereeing.games import PLAYERS, STYLES, games
from testkit.refereeing.tiny import cases

PROVED_TARGETS = {"labels": 1.0, "labels, no dice": 0.99, "numbers on bonus digs": 1.0, "dots": 0.9}
CAUGHT_TARGET = 0.99
# The styles that have no target get this share of the games.
OTHER_STYLES_SHARE = 0.2
GAMES_PER_TINY_MINE = 25
SHEETS_PER_TINY_MINE = 200
PHOTO_PX = (4000, 3000)

Target = tuple[str, bool]


def timed(sheet: Sheet, markings: Markings) -> tuple[Ruling, float]:
    start = time.process_time()
    ruling = rule_on(sheet, markings)
    return ruling, 1000 * (time.process_time() - start)


def imread_ms() -> float:
    """Of a stand-in for a photo: blotches at two scales with a little sensor noise, at a phone's quality."""
    random = np.random.default_rng(0)
    width, height = PHOTO_PX
    photo = random.normal(128, 2, (height, width, 3)).astype(np.float32)
    for blotch_px, contrast in ((200, 40), (10, 15)):
        blotches = random.normal(0, contrast, (height // blotch_px, width // blotch_px, 3))
        photo += cv2.resize(blotches.astype(np.float32), PHOTO_PX, interpolation=cv2.INTER_CUBIC)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "photo.jpg"
        cv2.imwrite(str(path), photo.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 90])
        times = []
        for _ in range(9):
            start = time.process_time()
            cv2.imread(str(path))
            times.append(1000 * (time.process_time() - start))
        print(f"cv2.imread, 12 MP, {path.stat().st_size / 1e6:.1f} MB: median {median(times):.0f} ms")
    return median(times)


def legal_games(played: Sequence[tuple[str, Game]], seed: str, photo_ms: float) -> Iterator[Target]:
    print(f"\nLegal games proved ({', '.join(PLAYERS)})")
    for name, style in STYLES.items():
        random = Random(seed)
        sample = played if name in PROVED_TARGETS else played[: max(1, int(len(played) * OTHER_STYLES_SHARE))]
        proved: Counter[str] = Counter()
        times, out_of_budget, wrong = [], [], 0
        for manner, game in sample:
            markings = style(game, random)
            ruling, ms = timed(game.sheet, markings)
            times.append(ms)
            if ruling.verdict is Verdict.UNPROVEN:
                out_of_budget.append(ms)
            elif standing_of(ruling) is Standing.COMPLETE and replays(game.sheet, markings, ruling):
                proved[manner] += 1
            else:
                wrong += 1
        by_manner = ", ".join(str(proved[manner]) for manner in PLAYERS)
        print(
            f"  {name:22} {proved.total()}/{len(sample)} ({by_manner}), "
            f"{wrong} wrong; median {median(times):.1f} ms = {median(times) / photo_ms:.2f} of imread"
            + (f"; a whole budget {median(out_of_budget):.0f} ms" if out_of_budget else ""),
            flush=True,
        )
        yield f"{name}: no legal game accused, every replay passes", not wrong
        if share := PROVED_TARGETS.get(name):
            yield f"{name}: {share:.0%} proved", proved.total() >= share * len(sample)
        if name == "labels":
            yield "labels: faster than imread", median(times) < photo_ms


def spoiled_games(played: Sequence[tuple[str, Game]], seed: str, photo_ms: float) -> Iterator[Target]:
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    times = []
    for name, sheet, markings, standing in spoiled([game for _, game in played], len(played), seed):
        ruling, ms = timed(sheet, markings)
        tally = tallies[name]
        if standing is Standing.ILLEGAL:
            times.append(ms)
            tally["illegal"] += 1
            tally["caught"] += ruling.verdict is Verdict.ILLEGAL
            tally["one finding"] += ruling.verdict is Verdict.ILLEGAL and len(ruling.faults) == 1
        else:
            tally["still legal"] += 1
            tally["agreed"] += standing_of(ruling) is standing
    total = sum(tallies.values(), Counter[str]())
    columns = ("illegal", "caught", "one finding", "still legal", "agreed")
    print(f"\n{'Spoiled games':26}" + "".join(f"{column:>13}" for column in columns))
    for name, tally in (*tallies.items(), ("all", total)):
        print(f"  {name:24}" + "".join(f"{tally[column]:13}" for column in columns))
    print(f"  median {median(times):.1f} ms = {median(times) / photo_ms:.2f} of imread", flush=True)
    yield f"spoiled: {CAUGHT_TARGET:.0%} caught", total["caught"] >= CAUGHT_TARGET * total["illegal"]
    yield "spoiled: those still legal are judged so", total["agreed"] == total["still legal"]
    yield "spoiled: faster than imread", median(times) < photo_ms


def tiny_mines(mines: int, seed: str) -> Iterator[Target]:
    sheets: Counter[Standing] = Counter()
    agreed = 0
    for index in range(mines):
        size, labelled = (5, 5, 6, 6)[index % 4], index % 2 == 0
        for sheet, markings, standing in cases(f"{seed}/{index}", size, labelled, SHEETS_PER_TINY_MINE):
            sheets[standing] += 1
            agreed += standing_of(rule_on(sheet, markings)) is standing
    kinds = ", ".join(f"{sheets[standing]} {standing.name.lower()}" for standing in Standing)
    print(f"\nTiny mines: {mines}; agreed on {agreed}/{sheets.total()} sheets ({kinds})")
    yield "tiny mines: agrees with the enumeration", agreed == sheets.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="games for each measurement")
    parser.add_argument("--seed", default="benchmark")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    photo_ms = imread_ms()
    played = list(games(arguments.games, arguments.seed))
    targets = [
        *legal_games(played, arguments.seed, photo_ms),
        *spoiled_games(played, arguments.seed, photo_ms),
        *tiny_mines(max(1, arguments.games // GAMES_PER_TINY_MINE), arguments.seed),
    ]
    missed = [name for name, met in targets if not met]
    print("\nMissed: " + "; ".join(missed) if missed else f"\nAll {len(targets)} targets met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
