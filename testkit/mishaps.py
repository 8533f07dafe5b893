"""Honest sheets, each with one thing that happens to real paper."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
from numpy.random import Generator

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, PEARL_CHOICES, Cell
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Mark, Markings
from testkit.composites import Materials, Scene, real_ink
from testkit.real_ink import Split
from testkit.synthetic import stains
from testkit.synthetic.photo import Desk, cover

# Happens to a sheet on which these markings are written.
Mishap = Callable[[Desk, DigPage, Markings, Generator], None]


def cells_struck_out(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    cells, lines = _wrong_piece(desk, page, markings, random), int(random.integers(4))
    for name in map(fields.cell, cells):
        desk.scribe.strike_out(name, lines + 1) if lines else desk.scribe.scribble_out(name)


def circle_scribbled_out(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    """One too many on a track, or a Pearl choice that was thought better of."""
    names = [fields.track(element, markings.tracks.get(element, 0) + 1) for element in CIRCLED_ELEMENTS]
    if markings.pearl_choice and random.random() < 0.3:
        names = [fields.pearl_choice(other) for other in PEARL_CHOICES if other is not markings.pearl_choice]
    name = str(random.choice([name for name in names if name in desk.geometry.fields]))
    desk.scribe.circle(name)
    desk.scribe.scribble_out(name)


def painted_over(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    for cell in _wrong_piece(desk, page, markings, random):
        box = desk.geometry.fields[fields.cell(cell)]
        desk.afterwards.append(partial(stains.paint_over, px_per_mm=desk.px_per_mm, box=box, random=random))


def half_erased(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    label = str(random.integers(1, 10))
    for cell in _undug_piece(page, markings, random):
        desk.scribe.half_erase(fields.cell(cell), label)


def pen_rests(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    for name in random.permutation(_undug(page, markings))[: random.integers(2, 7)]:
        desk.scribe.rest_pen(str(name))


def pen_slip(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    desk.scribe.slip(str(random.choice(_undug(page, markings))))


def coffee_rings(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    for kind in (Kind.CELL, Kind.CIRCLE):
        place = _any_field(desk, kind, random).centre
        desk.afterwards.append(
            partial(stains.cup_ring, px_per_mm=desk.px_per_mm, through_mm=place, random=random)
        )


def drops(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    """An inkjet's print runs. Pencil and ballpoint do not."""
    for kind in (Kind.CELL, Kind.CELL, Kind.CELL, Kind.CIRCLE, Kind.CIRCLE, Kind.DIGIT):
        x, y = _any_field(desk, kind, random).centre + random.normal(0, 3, 2)
        stains.drop(desk.paper, desk.px_per_mm, (x, y), random.uniform(0.5, 1.4), random)


def thumb(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    place = _any_field(desk, Kind.CELL, random).centre
    desk.afterwards.append(lambda sheet: cover(sheet, desk.px_per_mm, "thumb", place, random))


def under_a_leaf(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> None:
    """Over a part of the lower edge. It may reach only a marker, or the lowest fields too."""
    frame = desk.geometry.frame
    leaf = Rect(frame.x + random.uniform(-60, 120), frame.bottom - random.uniform(4, 16), 105, 74)
    desk.afterwards.append(
        lambda sheet: stains.lay_paper(sheet, desk.px_per_mm, leaf, random.normal(0, 2), random)
    )


# The others are in how the sheet is written on, or in where it lies.
ON_THE_PAPER: Mapping[str, Mishap] = {
    each.__name__.replace("_", " "): each
    for each in (
        cells_struck_out, circle_scribbled_out, painted_over, half_erased, pen_rests, pen_slip, coffee_rings,
        drops, thumb, under_a_leaf,
    )
}  # fmt: skip
KINDS = (*ON_THE_PAPER, "at a slant", "sideways", "on a pile")


def scene_with_mishap(materials: Materials, number: int, random: Generator, split: Split) -> Scene:
    """In real ink, with round numbers."""
    scene = real_ink(materials, 4 * (number // len(KINDS)), random, split)
    side = int(random.choice((-1, 1)))
    match KINDS[number % len(KINDS)]:
        case "at a slant":
            lean = {"slant": 0.45} if random.random() < 0.4 else {"turn": side * random.uniform(0.3, 0.7)}
            return replace(scene, habit=replace(scene.habit, **lean))  # type: ignore[arg-type]
        case "sideways":
            return replace(scene, habit=replace(scene.habit, turn=side * np.pi / 2))
        case "on a pile":
            return replace(scene, on_a_pile=True)
    return scene


def with_mishap(number: int, desk: Desk, page: DigPage, game: Game, random: Random) -> Markings:
    markings = desk.play(game)
    if mishap := ON_THE_PAPER.get(KINDS[number % len(KINDS)]):
        mishap(desk, page, markings, desk.scribe.random)
    return markings


def _undug(page: DigPage, markings: Markings) -> list[str]:
    return [fields.cell(cell) for cell in sorted(page.sheet.mine.diggable - markings.marks.keys())]


def _undug_piece(page: DigPage, markings: Markings, random: Generator) -> list[Cell]:
    """Up to three cells beside the digs, where a piece could have gone."""
    free = page.sheet.mine.diggable - markings.marks.keys()
    starts = sorted(cell for cell in free if not markings.marks.keys().isdisjoint(cell.beside()))
    start = starts[random.integers(len(starts))]
    return [start, *sorted(free.intersection(start.beside()))[:2]]


def _wrong_piece(desk: Desk, page: DigPage, markings: Markings, random: Generator) -> list[Cell]:
    desk.scribe.piece(cells := _undug_piece(page, markings, random), Mark(str(random.integers(1, 10))))
    return cells


def _any_field(desk: Desk, kind: Kind, random: Generator) -> Rect:
    boxes = [box for name, box in desk.geometry.fields.items() if kind_of(name) is kind]
    return boxes[random.integers(len(boxes))]
