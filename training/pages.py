"""Sheets filled in at random, in every habit and state, with what each field shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.drawing.paper import Ink, Rect
from sheetkit.galactic.art.document import DigPrint, render_page
from sheetkit.galactic.dealing.design import Design, deal_roll_sheet, deal_sheet
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.geometry import Geometry, geometry_of
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, DigPage
from sheetkit.galactic.reader import network
from sheetkit.galactic.reader.network import readable_fields
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.sheets import MAX_FUEL_CIRCLES, Mark
from sheetkit.games import load_layout
from sheetkit.vision.pixels import Image, cut_out, pixels, size_of
from testkit import format1
from testkit.real_ink import FILL, GLYPH_PX, InkScribe, Patch, Sitting, pick_sitting
from testkit.synthetic import stains
from testkit.synthetic.camera import clouds
from testkit.synthetic.photo import cover, printed
from testkit.synthetic.scribe import (
    CHILDREN_DIGS,
    EVERYDAY_DIGS,
    OTHER_DIGS,
    Habit,
    InkLayer,
    Scribe,
    WritingTool,
    pick_pen,
)
from testkit.synthetic.strokes import Glyph, Hand, drawn_glyph, glyph_from
from training.art import with_other_background, with_other_icons, with_strong_print, with_uneven_grid

PX_PER_MM = 7.5
_BLANK_PAGES, _FORMAT_1_PAGES = 40, 12
_REAL_INK, _FORMAT_1, _NOT_OURS = 0.2, 0.3, 0.13
_BARE_ONES = 0.4
_WET_PEN_MM = 1.4
_PENS = (*["pencil"] * 4, *["ballpoint"] * 3, "gel", "gel", "felt", "felt", "crayon", "dry_erase")
# More lines over these would look like more of the same.
_NO_STRIKES = (network.LINE, network.DOT, CROSSED_OFF)
_MARKS = (*Mark, *map(Mark, "123456789" * 2 + "111LRTP" + "X" * 8))


@dataclass(frozen=True)
class FilledPage:
    image: Image
    page: DigPage
    geometry: Geometry
    # A field that is partly hidden has no right answer, and is left out.
    looks: dict[str, str]
    places: dict[str, Rect]
    pen_weight: float
    # Of the writing, in radians.
    turn: float
    # Of a sheet that sheetkit did not print: the blank, which the reader takes away.
    blank: Image | None


def filled_page(hand: Hand, sittings: Sequence[Sitting], random: Generator) -> FilledPage:
    is_old = random.random() < _FORMAT_1
    page, blank = blank_page(
        int(random.integers(_FORMAT_1_PAGES if is_old else _BLANK_PAGES)) + is_old * _BLANK_PAGES
    )
    geometry, is_ours = geometry_of(page), random.random() > _NOT_OURS
    if not is_ours:
        blank = with_strong_print(blank, geometry, PX_PER_MM, random)
    elif random.random() < 0.3:
        blank = with_other_icons(blank, geometry, PX_PER_MM, random)
    if random.random() < 0.15:
        blank = with_other_background(blank, geometry, PX_PER_MM, random)
    if page.ink.is_grey or random.random() < 0.1:
        blank = pixels(cv2.cvtColor(cv2.cvtColor(blank, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB))
    if random.random() < 0.15:
        blank = with_uneven_grid(blank, geometry, PX_PER_MM, random)
    if random.random() < 0.15:
        # A layout chooses the colours around the fields.
        blank = np.ascontiguousarray(blank[..., random.permutation(3)])
    image = printed(blank, float(np.exp(random.normal(0, 0.25))), random)
    boxes = readable_fields(geometry)
    for _ in range(random.choice((0, 0, 0, 10))):
        stains.drop(image, PX_PER_MM, _near_a_field(boxes, random), random.uniform(0.4, 1.5), random)

    fills = [patch for other in sittings for patch in other.patches.get(FILL, ())]
    if random.random() < _REAL_INK:
        sitting, size = pick_sitting(sittings, random), random.uniform(0.28, 0.72)
        tool = sitting.matching_pen(size * 12)
        sitting = replace(sitting, patches={**sitting.patches, FILL: _in_colour_of(tool, fills, random)})
        scribe: Scribe = InkScribe(_scribe(image, geometry, tool, hand, size, random), sitting)
    else:
        kind, size = _PENS[random.integers(len(_PENS))], random.uniform(0.28, 0.9)
        if kind == "dry_erase" and random.random() < 0.7:
            ghost = replace(pick_pen(kind, random), opacity=random.uniform(0.03, 0.13))
            _write(image, page, _scribe(image, geometry, ghost, hand, size, random))
        tool = pick_pen(kind, random)
        faded = tool.opacity * random.uniform(0.65 if random.random() < 0.35 else 1, 1)
        # On a small print, a fine pen is that much broader.
        broader = random.uniform(0.7, 1.6 if tool.width_mm < 1 and random.random() < 0.3 else 1.2)
        broader *= 1 if is_ours or tool.width_mm > 0.8 else random.uniform(1, 2.4)
        tool = replace(tool, opacity=faded, width_mm=tool.width_mm * broader)
        # Nobody writes small with a thick pen.
        scribe = _scribe(image, geometry, tool, hand, max(size, 0.3 * tool.width_mm), random)
        if random.random() < 0.3:
            scribe = InkScribe(scribe, Sitting("", {FILL: _in_colour_of(tool, fills, random)}))
    _write(image, page, scribe)
    seen = {name: scribe.looks.get(name, BLANK) for name in boxes}
    _spoil(image, boxes, seen, random)
    taken_away = None if is_ours else blank
    return FilledPage(image, page, geometry, seen, scribe.places, tool.weight, scribe.habit.turn, taken_away)


def _spoil(image: Image, boxes: Mapping[str, Rect], seen: dict[str, str], random: Generator) -> None:
    """Stains change nothing in what a field shows. Paint, and things that lie on the sheet, do."""
    for name, box in boxes.items():
        if seen[name] != BLANK and random.random() < 0.015:
            stains.paint_over(image, PX_PER_MM, box, random)
            # On plain rock it leaves no trace.
            seen[name] = BLANK if kind_of(name) is Kind.CELL else network.SMUDGED
    for _ in range(random.choice((0, 0, 0, 2, 5))):
        stains.cup_ring(image, PX_PER_MM, _near_a_field(boxes, random), random)
    for _ in range(random.choice((0, 0, 0, 0, 6))):
        stains.drop(image, PX_PER_MM, _near_a_field(boxes, random), random.uniform(0.15, 0.45), random)
    for _ in range(random.choice((0, 0, 2, 3))):
        thing, place = str(random.choice(("thumb", "die", "glare", "paper"))), _near_a_field(boxes, random)
        if thing == "paper":
            leaf = Rect.around(*place, random.uniform(20, 70), random.uniform(16, 30))
            degrees = random.choice((0, 90, random.uniform(0, 180))) + random.normal(0, 3)
            hidden = stains.lay_paper(image, PX_PER_MM, leaf, degrees, random)
        else:
            hidden = cover(image, PX_PER_MM, thing, place, random)
        for name in list(seen):
            # A mark lies in the middle.
            share = cut_out(hidden, boxes[name].grown(-0.15 * boxes[name].width), PX_PER_MM).mean() / 255
            if share > (0.4 if seen[name] == BLANK else 0.55):
                seen[name] = network.COVERED
            elif share > 0.2:
                del seen[name]


def _near_a_field(boxes: Mapping[str, Rect], random: Generator) -> tuple[float, float]:
    x, y = list(boxes.values())[random.integers(len(boxes))].centre + random.normal(0, 3, 2)
    return float(x), float(y)


def _in_colour_of(tool: WritingTool, fills: Sequence[Patch], random: Generator) -> list[Patch]:
    """The few real fills, turned, mottled and paled, as this pen would make them. Some are square."""
    absorbed = (1 - np.array(tool.colour) / 255) * tool.opacity * random.uniform(0.65, 1.1)
    patches, is_square, hatching = [], random.random() < 0.5, random.uniform(0, 0.3)
    for index in random.integers(len(fills), size=12):
        ink = np.rot90(255.0 - fills[index].image.mean(axis=2), int(random.integers(4)))
        ink = (ink / np.percentile(ink, 85)).clip(0, 1)
        if is_square:
            ink = np.pad(np.ones((GLYPH_PX, GLYPH_PX)), (len(ink) - GLYPH_PX) // 2)
        ink *= (0.85 + hatching * _streaks(len(ink), random)).clip(0, 1.1)
        ink *= 1 - random.uniform(0, 0.2) * np.abs(clouds(ink.shape, random.uniform(2, 12), random))
        patches.append(Patch(pixels(255 * (1 - ink[..., None] * absorbed).clip(0, 1)), 1))
    return patches


def _streaks(side: int, random: Generator) -> np.ndarray:
    """Noise that is drawn out in one direction, as a pen leaves it that goes to and fro."""
    noise = cv2.resize(random.standard_normal((random.integers(20, 50), 4)), (2 * side, 2 * side))
    turn = cv2.getRotationMatrix2D((side, side), random.uniform(0, 180), 1) - [0, 0, side / 2]
    return np.asarray(cv2.warpAffine(noise, turn, (side, side)))


@cache
def blank_page(number: int) -> tuple[DigPage, Image]:
    if number >= _BLANK_PAGES:
        kept = format1.pages()[number - _BLANK_PAGES]
        assert isinstance(kept, DigPage)
        return kept, format1.blank(kept, PX_PER_MM)
    design = load_layout("galactic").source
    assert isinstance(design, Design)
    if number % 4 == 0:
        side = (14, 12, 7, 14)[number // 4 % 4]
        cells = {Cell(row, column): None for row in range(side) for column in range(side)}
        design = replace(design, columns=side, rows=side, cells=cells, dealt_boulders=side // 2)
    if number % 2:
        # Tick boxes are few, so half of the sheets have all that they can hold.
        design = replace(design, capacity={**design.capacity, Element.URANIUM: MAX_FUEL_CIRCLES})
    random = Random(f"training {number}")
    sheet = deal_sheet(design, deal_roll_sheet(design, random), random)
    if number % 8 == 3:
        # An open cell with no outer side has a frame, which is no mark.
        inland = random.sample(sorted(sheet.mine.diggable), 20)
        sheet = replace(sheet, mine=replace(sheet.mine, open=sheet.mine.open.union(inland)))
    page = DigPage(sheet, number, number + 1, ink=(*Ink, Ink.COLOUR, Ink.COLOUR, Ink.COLOUR)[number % 7])
    return page, render_page(DigPrint(page, "Training"), PX_PER_MM)


def _scribe(
    image: Image, geometry: Geometry, tool: WritingTool, hand: Hand, size: float, random: Generator
) -> Scribe:
    styles = (*EVERYDAY_DIGS, *["numbers"] * 5, "dots", "dots", "lines", "lines", *OTHER_DIGS, *CHILDREN_DIGS)
    habit = Habit(
        digs=tuple(map(str, random.choice(styles, 3))),
        size=size,
        dot_mm=float(np.exp(random.uniform(np.log(0.45), np.log(2.6)))),
        inset_mm=random.uniform(0.9, 2.2),
        sloppiness=random.uniform(0.02, 0.17),
        slant=random.normal(0, 0.25) * (random.random() < 0.15),
        turn=random.uniform(-0.8, 0.8) * (random.random() < 0.1),
    )
    ink = InkLayer(tool, size_of(image), PX_PER_MM, random)
    return Scribe(geometry, ink, partial(_with_bare_ones, hand), habit, random)


def _with_bare_ones(hand: Hand, label: str, random: Generator) -> Glyph:
    """With few of these, an upright stroke would always be taken for a line through a piece."""
    if label == "1" and random.random() < _BARE_ONES:
        return glyph_from("50,0 50,50 50,100", random, random.uniform(0.5, 3))
    return hand(label, random)


def _write(image: Image, page: DigPage, scribe: Scribe) -> None:
    geometry, random = scribe.geometry, scribe.random
    for cells in _random_pieces(page, random):
        scribe.piece(cells, _MARKS[random.integers(len(_MARKS))])
    for name in readable_fields(geometry):
        _fill_field(scribe, name, random)
    for name, box in geometry.extras.items():
        if random.random() < 0.5:
            continue
        if name.startswith("points"):
            scribe.text(box, str(random.integers(40)))
        elif name.startswith("getterite") or random.random() < 0.1:
            scribe.ink.draw(scribe.gestures.ring(scribe.hand("O", random), box, random.uniform(0.55, 0.9)))
        else:
            scribe.strike(name)
    names = list(readable_fields(geometry))
    for name in random.choice(names, random.choice((0, 0, 5))).tolist():
        scribe.slip(name)
    for name in random.choice(names, random.choice((0, 0, 24))).tolist():
        scribe.rest_pen(name)
    if scribe.ink.pen.width_mm > _WET_PEN_MM:
        for box in random.choice(list(readable_fields(geometry).values()), 6):
            scribe.ink.smear((box[0], box[1]))
    scribe.ink.lay_on(image)


def _random_pieces(page: DigPage, random: Generator) -> list[list[Cell]]:
    free = set(page.sheet.mine.diggable).union(
        cell for cell in page.sheet.mine.boulders if random.random() < 0.4
    )
    undug = len(free) * random.uniform(0.2, 0.45)
    pieces = []
    while len(free) > undug:
        piece = [sorted(free)[random.integers(len(free))]]
        free.remove(piece[0])
        for _ in range(random.integers(5)):
            if onward := sorted({near for cell in piece for near in cell.beside()} & free):
                piece.append(onward[random.integers(len(onward))])
                free.remove(piece[-1])
        pieces.append(piece)
    return pieces


def _fill_field(scribe: Scribe, name: str, random: Generator) -> None:
    kind, chance = kind_of(name), random.random()
    box, pen_mm = scribe.geometry.fields[name], scribe.ink.pen.width_mm
    if kind is Kind.DIGIT and chance < 0.8:
        scribe.digit(name, int(random.integers(1, 7)))
    elif kind is Kind.TICK and chance < 0.1:
        scribe.mark(name, network.SHADED, scribe.gestures.shade(box, random.uniform(0.9, 1.15), pen_mm))
    elif kind is Kind.TICK and chance < 0.6:
        scribe.circle(
            name,
            str(random.choice(("crossed", "crossed", "ticked", "filled", "solid", "stroked", "outlined"))),
        )
    elif kind is Kind.CIRCLE and chance < 0.55:
        style = str(
            random.choice(
                (*["outlined"] * 7, "crossed", "crossed", "ticked", *["filled", "solid"] * 2, "stroked")
            )
        )
        scribe.circle(name, style)
        if style == "outlined" and (how := random.random()) < 0.32:
            scribe.cross_off(name)
        elif style == "outlined" and how < 0.37:
            slash = scribe.gestures.stroke(box, random.choice((-0.8, -0.8, 0.8)), random.uniform(1.2, 1.7))
            scribe.mark(name, CROSSED_OFF, slash)
        elif style in ("filled", "solid") and random.random() < 0.08:
            # It shows only where it reaches beyond the fill.
            scribe.mark(name, CROSSED_OFF, scribe.gestures.write(drawn_glyph("X", random, 1), box, 1.4, 0.5))
    accident = random.random()
    if name in scribe.looks:
        if accident < (0.02 if kind is Kind.CELL else 0.05):
            for _ in range(random.choice((1, 1, 2))):
                scribe.scribble_out(name)
        elif accident > 0.99 and kind is Kind.CELL and scribe.looks[name] in network.LABELS:
            cross = scribe.gestures.write(drawn_glyph("X", random, 1), box, random.uniform(0.7, 0.95), 0.5)
            scribe.mark(name, network.STRUCK, cross)
        elif accident < (0.06 if kind is Kind.CELL else 0.08) and scribe.looks[name] not in _NO_STRIKES:
            scribe.strike_out(name, int(random.choice((1, 2, 2, 3, 3, 4)) + (kind is not Kind.CELL)))
    elif accident < 0.04:
        labels = "OOX" if kind is Kind.CIRCLE else network.CHARACTERS
        scribe.half_erase(name, str(random.choice(list(labels))))
