"""How often `sheetkit scan` gives the exact holding, on composited photos of GemPacked cards."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from numpy.random import Generator

import sheetkit
from sheetkit.drawing.paper import Ink
from sheetkit.games import load_layout
from sheetkit.gempacked.art.exports import Finish, render_pieces
from sheetkit.gempacked.formats import Side
from sheetkit.gempacked.rules.box import Box, BoxDesign, Piece, deal_box
from sheetkit.gempacked.rules.components import ACTION_CARDS, GOALS, Holding, Item
from sheetkit.vision.pixels import Image, pixels
from testkit.card_table import Arrangement, Lie, arrange, markers_showing, stage_cards
from testkit.composites import HARD_CONDITIONS, Materials, everyday, hard, through_a_messenger
from testkit.synthetic.camera import expose
from testkit.synthetic.photo import clutter, printed, sheen

LEAST_EXACT = 0.99
TRAPS = ("face down", "no marker showing", "bare back")
_PX_PER_MM = 9
# A covered card shows at least this share of itself, or nobody could know that it is there.
_LEAST_SHOWING = 0.04


@dataclass(frozen=True)
class Outcome:
    condition: str
    exact: bool
    status: sheetkit.Status
    cpu_s: float


@cache
def default_box() -> Box:
    design = load_layout("gempacked").source
    assert isinstance(design, BoxDesign)
    return deal_box(design, Random(1))


def surroundings(data: Path) -> Materials:
    def pictures(folder: str) -> dict[str, Image]:
        paths = sorted((data / folder).glob("*.jpg"))
        return {path.stem: pixels(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)) for path in paths}  # type: ignore[arg-type]

    return Materials([], pictures("light"), list(pictures("tables").values()), data)


def composite(materials: Materials, suite: str, seed: str, number: int) -> tuple[bytes, Counter[Item], str]:
    """A JPEG, the cards that are truly in it, and the condition that it stands for."""
    chance = Random(f"{seed} {suite} {number}")
    random = np.random.default_rng(chance.getrandbits(64))
    scene = (hard if suite == "hard" else everyday)(materials, number, random)
    arrangement = list(Arrangement)[number % len(Arrangement)]
    box, ink = (
        default_box(),
        chance.choices(list(Ink), (6, 1, 2, 1))[0] if scene.ink is Ink.COLOUR else scene.ink,
    )
    held = chance.sample(
        [piece for piece in box.cards if piece.item not in ACTION_CARDS], chance.randint(3, 15)
    )
    sides = [
        (piece, Side.BACK if piece.item in GOALS and chance.random() < 0.8 else Side.FRONT) for piece in held
    ]
    lies = arrange(len(held), arrangement, box.look.card_size_mm, random)
    trap = TRAPS[number % len(TRAPS)] if suite == "traps" else None
    victim = next((index for index, piece in enumerate(held) if piece.item not in GOALS), 0)
    if trap == "no marker showing":
        sides.insert(0, sides.pop(victim))
        lies = [_covered(lies[1:], box.look.card_size_mm, random), *lies[1:]]
    elif trap == "face down":
        sides[victim] = (held[victim], Side.BACK)
    pictures = _pictures(sides, ink, random)
    if trap == "bare back":
        pictures[int(random.integers(len(held)))][:] = 250
    laid = list(zip(pictures, lies, strict=True))
    laid += _pips(chance.sample(box.tokens, chance.randint(0, 4)), lies, ink, random)
    table = clutter(scene.table, random)
    # The camera bends the whole spread as one sheet, which moves far cards much as their own curl would.
    view = stage_cards(laid, _PX_PER_MM, table, replace(scene.pose, fold_mm=0))
    photo = expose(view, scene.light, scene.exposure, random)
    condition = trap or (HARD_CONDITIONS[number % len(HARD_CONDITIONS)] if suite == "hard" else arrangement)
    return (
        through_a_messenger(photo) if scene.shrunk else photo,
        Counter(p.item for p in held),
        condition.removesuffix(" and fold"),
    )


def _pictures(sides: Sequence[tuple[Piece, Side]], ink: Ink, random: Generator) -> list[Image]:
    """Printed too dark or too pale, cut up to half a millimetre off, and some in shiny sleeves."""
    darkness, shine, spare = random.uniform(0.8, 1.3), random.random() < 0.3, round(0.5 * _PX_PER_MM)
    pictures = []
    for picture in render_pieces(sides, default_box().look, Finish(ink), _PX_PER_MM, spare / _PX_PER_MM):
        left, top = random.integers(0, 2 * spare + 1, 2).tolist()
        cut = picture.crop((left, top, picture.width - 2 * spare + left, picture.height - 2 * spare + top))
        card = printed(np.asarray(cut), darkness, random)
        pictures.append(sheen(card, random.uniform(0.1, 0.35), random) if shine else card)
    return pictures


def _pips(pips: Sequence[Piece], lies: Sequence[Lie], ink: Ink, random: Generator) -> list[tuple[Image, Lie]]:
    """Left over, beside the cards."""
    right, pictures = (
        max(lie.x for lie in lies) + 70,
        _pictures([(pip, Side.FRONT) for pip in pips], ink, random),
    )
    return [(pip, Lie(right, lies[0].y + 24 * n, random.uniform(0, 360))) for n, pip in enumerate(pictures)]


def _covered(above: Sequence[Lie], size_mm: tuple[float, float], random: Generator) -> Lie:
    """A place under the other cards where part of a card shows, but no whole marker."""
    points = (np.mgrid[0:20, 0:20].reshape(2, -1).T / 20 - 0.475) * size_mm
    covers = [lie.corners(size_mm).astype(np.float32) for lie in above]
    while True:
        host = above[int(random.integers(len(above)))]
        lie = Lie(
            host.x + random.normal(0, 12), host.y + random.normal(0, 12), host.degrees + random.normal(0, 25)
        )
        if markers_showing([lie, *above], size_mm, margin_mm=-1.5)[0]:
            continue
        showing = [
            all(cv2.pointPolygonTest(c, (x, y), False) < 0 for c in covers) for x, y in lie.on_table(points)
        ]
        if np.mean(showing) >= _LEAST_SHOWING:
            return lie


def run(materials: Materials, suite: str, seed: str, number: int, folder: Path) -> Outcome:
    photo, truth, condition = composite(materials, suite, seed, number)
    path = folder / f"{suite}-{number:03}.jpg"
    path.write_bytes(photo)
    start = time.process_time()
    (result,) = sheetkit.scan(path, jobs=1).results
    cpu_s = time.process_time() - start
    exact = isinstance(result.record, Holding) and Counter(result.record.rounds[0].cards) == truth
    if exact == (result.status is sheetkit.Status.SCORED) and (exact or suite == "traps"):
        path.unlink()
    else:
        doubts = [doubt.read for doubt in result.doubts]
        print(
            f"{path.name}: {condition}, {'exact' if exact else 'wrong'}, {result.status} {doubts}", flush=True
        )
    print(f"{number + 1} done", end="\r", file=sys.stderr)
    return Outcome(condition, exact, result.status, cpu_s)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds light/*.jpg and tables/*.jpg")
    parser.add_argument("--suite", choices=("everyday", "hard", "traps"), default="everyday")
    parser.add_argument("--photos", type=int, default=200)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--keep", type=Path, help="an existing folder for the photos that went badly")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    materials = surroundings(options.data)
    if not materials.lights or not materials.tables:
        parser.error(f"{options.data} has no light/*.jpg or no tables/*.jpg")
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        outcomes = [run(materials, options.suite, options.seed, n, folder) for n in range(options.photos)]
    print(f"{'composited photos':20} photos  exact  scored  wrong yet scored  CPU s")
    for condition in (*dict.fromkeys(outcome.condition for outcome in outcomes), "all"):
        some = [outcome for outcome in outcomes if condition in (outcome.condition, "all")]
        scored = [outcome for outcome in some if outcome.status is sheetkit.Status.SCORED]
        exact, wrong = sum(outcome.exact for outcome in some), sum(not outcome.exact for outcome in scored)
        cpu_s = float(np.median([outcome.cpu_s for outcome in some]))
        print(f"{condition:20} {len(some):6} {exact:6} {len(scored):7} {wrong:17} {cpu_s:6.2f}")
    return int(bool(wrong) or (options.suite == "everyday" and exact < LEAST_EXACT * len(outcomes)))


if __name__ == "__main__":
    sys.exit(main())
