"""Photos of finished sheets, composited from real handwriting, real light and real table tops."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.drawing.paper import Ink, Paper
from sheetkit.drawing.pen import STANDARD, Edition
from sheetkit.galactic.art.document import DigPrint, render_page
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import from_text, to_text
from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Mark, Markings
from sheetkit.games import load_layout
from sheetkit.vision.pixels import Image, pixels, size_of
from testkit import format1
from testkit.real_ink import InkScribe, Sitting, Split, pick_sitting, sittings_in
from testkit.synthetic import scribe as pen
from testkit.synthetic.camera import Exposure, Pose, creased, expose, hard_shadow, jpeg, stage
from testkit.synthetic.photo import Desk, clutter, sheen
from testkit.synthetic.scribe import CHILDREN_DIGS, CIRCLE_STYLES, EVERYDAY_DIGS, Habit, Scribe
from testkit.writers import Writer, hand_of, load_writers

# No model is trained on these writers.
UNSEEN_WRITERS = ("unipen",)
HARD_CONDITIONS = ("1600 px", "38 degrees", "curl and fold", "shadow", "grey print")
_CORRECTED_SHARE = 0.12
# Of the galactic layout, whose sheets these are.
_CELL_MM = 12
_PX_PER_MM = 10


@dataclass(frozen=True)
class Scene:
    pen: pen.WritingTool
    habit: Habit
    pose: Pose
    exposure: Exposure
    light: Image
    table: Image
    ink: Ink = Ink.COLOUR
    edition: Edition = STANDARD
    # Sent through a messenger.
    shrunk: bool = False
    laminated: bool = False
    # Whose real ink the digits and circles are in.
    sitting: Sitting | None = None
    # Prints one of the sheets that are kept in format 1, in this format. Else a new sheet is dealt.
    kept_as: int | None = None
    # Whose pen strokes are used for all that is not in real ink.
    split: Split = Split.REPORTING
    on_a_pile: bool = False


@dataclass(frozen=True)
class Materials:
    writers: list[Writer]
    lights: Mapping[str, Image]
    tables: list[Image]
    folder: Path


@cache
def materials_in(data: Path) -> Materials:
    def pictures(folder: str) -> dict[str, Image]:
        paths = sorted((data / folder).glob("*.jpg"))
        return {path.stem: pixels(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)) for path in paths}  # type: ignore[arg-type]

    writers = load_writers(data / "strokes.jsonl.gz", UNSEEN_WRITERS)
    return Materials(writers, pictures("light"), list(pictures("tables").values()), data)


def everyday(materials: Materials, number: int, random: Generator) -> Scene:
    level, warmth = random.uniform(0.72, 0.98), random.uniform(0, 0.25)
    light = list(materials.lights.values())[random.integers(len(materials.lights))]
    return Scene(
        pen.pick_pen(pen.EVERYDAY_PENS[number % len(pen.EVERYDAY_PENS)], random),
        Habit(
            digs=(EVERYDAY_DIGS[number % len(EVERYDAY_DIGS)],),
            circles=str(random.choice(CIRCLE_STYLES, p=(0.7, 0.1, 0.1, 0.1))),
            letters=random.random() < 0.6,
            keeps_log=random.random() < 0.6,
            crosses_uranium=str(random.choice(("box", "circle", "both"))),
            size=random.uniform(0.45, 0.78),
            dot_mm=random.uniform(0.7, 1.8),
            sloppiness=random.uniform(0.04, 0.1),
        ),
        Pose(
            rotation_degrees=random.uniform(0, 360),
            tilt_degrees=random.uniform(0, 15),
            tilt_towards=random.uniform(0, 6.3),
            curl_towards=random.uniform(0, 6.3),
            curl_mm=random.uniform(0, 4),
            fill=random.uniform(0.8, 0.97),
            shift=(random.uniform(-0.8, 0.8), random.uniform(-0.8, 0.8)),
            distortion=random.uniform(-0.03, 0.03),
        ),
        Exposure(
            white=(level, level * (1 - 0.4 * warmth), level * (1 - warmth)),
            veil=random.uniform(0, 0.06),
            blur_px=random.uniform(0.8, 1.6),
            motion_px=random.uniform(2, 5) * (random.random() < 0.25),
            noise=random.uniform(2, 6),
            sharpening=random.uniform(0, 0.9),
            quality=int(random.integers(85, 96)),
        ),
        np.ascontiguousarray(np.rot90(light, int(random.integers(4)))),
        materials.tables[random.integers(len(materials.tables))],
    )


def at_3_megapixels(scene: Scene) -> Scene:
    """As the reader sees a 12 MP photo, which it halves. It is made in a third of the time."""
    was = scene.exposure
    exposure = replace(
        was, blur_px=was.blur_px / 2, motion_px=was.motion_px / 2, noise=was.noise / 2, quality=95
    )
    return replace(scene, pose=replace(scene.pose, size=(2016, 1512)), exposure=exposure)


def hard(materials: Materials, number: int, random: Generator) -> Scene:
    """An everyday photo with one thing worse."""
    scene = everyday(materials, number, random)
    match HARD_CONDITIONS[number % len(HARD_CONDITIONS)]:
        case "1600 px":
            return replace(scene, shrunk=True)
        case "38 degrees":
            return replace(scene, pose=replace(scene.pose, tilt_degrees=38))
        case "curl and fold":
            return replace(scene, pose=replace(scene.pose, curl_mm=9, fold_mm=random.uniform(3, 6)))
        case "shadow":
            return replace(scene, light=hard_shadow(0.6, random))
        case _:
            return replace(scene, ink=Ink.GREY)


def children(materials: Materials, number: int, random: Generator) -> Scene:
    scene = everyday(materials, number, random)
    habit = replace(
        scene.habit,
        digs=(CHILDREN_DIGS[number % len(CHILDREN_DIGS)],),
        circles=str(random.choice(CIRCLE_STYLES)),
        letters=False,
        keeps_log=False,
        size=random.uniform(0.65, 0.9),
        inset_mm=random.uniform(0, 2),
        sloppiness=random.uniform(0.08, 0.13),
    )
    return replace(
        scene, pen=pen.pick_pen(("crayon", "felt", "crayon", "pencil")[number % 4], random), habit=habit
    )


def dry_erase(materials: Materials, number: int, random: Generator) -> Scene:
    scene = everyday(materials, number, random)
    # Nobody writes small with such a pen.
    habit = replace(scene.habit, size=random.uniform(0.65, 0.85), dot_mm=random.uniform(1.2, 2))
    return replace(scene, pen=pen.pick_pen("dry_erase", random), habit=habit, laminated=True)


def real_ink(materials: Materials, number: int, random: Generator, split: Split = Split.REPORTING) -> Scene:
    """An everyday photo in one sitting's ink. Three in four have round numbers, of 4.5 to 8 mm."""
    scene = everyday(materials, number, random)
    digs = ("dots", "lines")[number // 4 % 2] if number % 4 == 3 else "numbers"
    sitting = pick_sitting(sittings_in(materials.folder, split), random)
    return in_ink_of(sitting, scene, digs, random.uniform(4.5, 8))


def in_ink_of(sitting: Sitting, scene: Scene, digs: str, digit_mm: float) -> Scene:
    habit = replace(scene.habit, digs=(digs,), size=digit_mm / _CELL_MM)
    return replace(scene, pen=sitting.matching_pen(digit_mm), habit=habit, sitting=sitting)


SceneMaker = Callable[[Materials, int, Generator], Scene]


def varied(
    make_scene: SceneMaker,
    format_: int | None,
    split: Split,
    materials: Materials,
    number: int,
    random: Generator,
) -> Scene:
    """With one seed, both formats get the same sheet, game, pen and pose."""
    return replace(make_scene(materials, number, random), kept_as=format_, split=split)


@cache
def _kept_blank(code: str, title: str) -> Image:
    page = from_text(code)
    assert isinstance(page, DigPage)
    return (
        format1.blank(page, _PX_PER_MM)
        if page.format == 1
        else render_page(DigPrint(page, title), _PX_PER_MM)
    )


# Writes a game onto the desk's sheet, and returns what the sheet then truly says.
Author = Callable[[Desk, DigPage, Game, Random], Markings]


def honestly(desk: Desk, page: DigPage, game: Game, random: Random) -> Markings:
    """Now and then with a wrong mark beside the digs, scribbled out."""
    markings = desk.play(game)
    beside = sorted(
        {near for cell in markings.marks for near in cell.beside()}
        & page.sheet.mine.diggable - markings.marks.keys()
    )
    # Among cells that are coloured in, a scribble would be one more dig.
    if beside and "shaded" not in desk.scribe.habit.digs and random.random() < _CORRECTED_SHARE:
        cell = random.choice(beside)
        desk.scribe.piece([cell], Mark.ROUND_5)
        desk.scribe.scribble_out(fields.cell(cell))
    return markings


def filled_in(
    data: Path, make_scene: SceneMaker, author: Author, seed: str, number: int
) -> tuple[Desk, SheetRecord, Scene, Generator]:
    """A sheet from a kit of its own, the record of what is written on it, and how to go on to its picture."""
    chance = Random(f"{seed} {number}")
    random = np.random.default_rng(chance.getrandbits(64))
    materials = materials_in(data)
    scene = make_scene(materials, number, random)
    layout = load_layout("galactic")
    assert isinstance(layout.source, Design)
    if scene.kept_as:
        kept = [page for page in format1.standard_pages() if page.ink.is_grey == scene.ink.is_grey]
        page = chance.choice([page for page in kept if page.ink.is_low == scene.ink.is_low] or kept)
        page = replace(page, format=scene.kept_as)
    else:
        page = next(deal(layout.source, f"{seed} {number}", matching=False))
        page = replace(page, paper=chance.choice(list(Paper)), ink=scene.ink)

    def play() -> Game:
        return Player(tries=chance.choice((2, 6, 12))).play(page.sheet, roll_dice(chance), chance)

    hand = hand_of(materials.writers[scene.split is Split.TUNING :: 2], random)
    is_kept = page.format == 1 or (scene.kept_as and scene.edition == STANDARD)
    desk = Desk(
        DigPrint(page, layout.name, edition=scene.edition),
        hand,
        scene.pen,
        scene.habit,
        random,
        _PX_PER_MM,
        darkness=random.uniform(0.8, 1.3),
        blank=_kept_blank(to_text(page), layout.name) if is_kept else None,
    )
    if scene.sitting:
        desk.scribe = InkScribe(desk.scribe, scene.sitting)
    if scene.laminated:
        ghost = pen.InkLayer(
            replace(scene.pen, opacity=random.uniform(0.04, 0.1)), size_of(desk.paper), desk.px_per_mm, random
        )
        last = play()
        Scribe(desk.geometry, ghost, hand, scene.habit, random).fill(
            [(s.cells, s.mark) for s in last.steps], last.markings()
        )
        ghost.lay_on(desk.paper)
    markings = author(desk, page, play(), chance)
    if scene.laminated:
        for _ in range(3):
            desk.scribe.ink.smear(
                desk.geometry.fields[fields.cell(chance.choice(sorted(markings.marks)))].centre
            )
    return desk, SheetRecord(page, markings), scene, random


def composite(
    data: Path, make_scene: SceneMaker, author: Author, seed: str, number: int
) -> tuple[bytes, SheetRecord]:
    """A JPEG, and the record of what is written on it."""
    desk, record, scene, random = filled_in(data, make_scene, author, seed, number)
    sheet = desk.finished()
    if scene.laminated or random.random() < 0.3:
        sheet = sheen(sheet, random.uniform(0.1, 0.35), random)
    if scene.pose.fold_mm or random.random() < 0.15:
        sheet = creased(sheet, random)
    table, pose = clutter(scene.table, random), scene.pose
    if scene.on_a_pile:
        pose = replace(pose, fill=0.75)
        for x, y in random.uniform(-1, 1, (2, 2)).tolist():
            lower = replace(pose, shift=(x, y), rotation_degrees=pose.rotation_degrees + random.normal(0, 5))
            table = stage(desk.paper, desk.geometry.size_mm, table, lower)
    view = stage(sheet, desk.geometry.size_mm, table, pose)
    photo = expose(view, scene.light, scene.exposure, random)
    return (through_a_messenger(photo) if scene.shrunk else photo), record


def composite_with_classes(
    data: Path, make_scene: SceneMaker, seed: str, number: int
) -> tuple[bytes, SheetRecord, Scene, dict[str, str]]:
    """An honest sheet with its scene, and the network's class for each field that is not blank."""
    scenes: list[Scene] = []
    classes: dict[str, str] = {}

    def keep_scene(materials: Materials, number: int, random: Generator) -> Scene:
        scenes.append(make_scene(materials, number, random))
        return scenes[0]

    def author(desk: Desk, page: DigPage, game: Game, random: Random) -> Markings:
        markings = honestly(desk, page, game, random)
        classes.update(desk.scribe.looks)
        return markings

    return *composite(data, keep_scene, author, seed, number), scenes[0], classes


def through_a_messenger(photo: bytes) -> bytes:
    image = cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR_RGB)
    assert image is not None
    return jpeg(pixels(cv2.resize(image, (1600, 1200), interpolation=cv2.INTER_AREA)), quality=70)
