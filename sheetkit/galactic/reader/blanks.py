"""Reads sheets that sheetkit did not print, by comparing a photo with the blanks that layouts give."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from statistics import mode
from typing import NamedTuple

import cv2
import numpy as np

from sheetkit.drawing.paper import Paper, Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import (
    BLANK,
    HIDDEN,
    BlankSheet,
    DigPage,
    Guess,
    Obstacle,
    Reading,
    SheetSeen,
)
from sheetkit.galactic.reader import markers, pages
from sheetkit.galactic.reader.sheets import read_fields, read_sheets
from sheetkit.galactic.reader.tiles import Tiles
from sheetkit.galactic.rules.mines import Cell
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.messages import Message, WayOut, listed
from sheetkit.vision.comparing import Comparison, light_on, unlike_their_kind
from sheetkit.vision.files import PX_PER_MM, Unreadable
from sheetkit.vision.matching import Features, Reference, blank_in, features_of, flattened, scaled, within
from sheetkit.vision.photos import CLOSER_LOOK_PX, FIRST_LOOK_PX, Photo
from sheetkit.vision.pixels import Image, Points, cut_out, in_view, size_of
from sheetkit.vision.scanners import without_dither, without_streaks
from sheetkit.vision.surface import PAPER, Surface, evened, sides_of

# The long side at which features are looked for. The first finds a sheet that fills the frame.
_LOOKS_PX = (448, 700, 1400)
# With fewer pixels a cell than the first, a closer look is worth its time; than the second, nothing is read.
_GOOD_CELL_PX, _LEAST_CELL_PX = 26, 11
# A scanner leaves the sides of a page parallel, and skewed by less than this.
_PARALLEL, _MOST_SKEW = 0.003, 0.1
# The share of a field's lines that show: at most where it is hidden, and at least where it is in plain view.
_LOST, _PLAIN = 0.6, 0.8
# Of the blank's. A pale print has about half, and a fit to print that is not there next to none.
_LEAST_CONTRAST = 0.25
_NAMED, _VIEWED_MM = 6, 25
# Where the middle of a cell is printed this dark, a mark may not show, with that chance.
_DARK, _MAY_BE_HIDDEN = 60, 0.3
# What is left of a darker boulder is too like a mark to hold against a player.
_DARK_BOULDER = 150
# No field with anything on it is this pale on average.
_BARE = PAPER - 8


class _Found(NamedTuple):
    corners_px: Points
    detection: SheetSeen | Unreadable


def read_photo(photo: Photo, layouts: Sequence[object]) -> list[pages.Detection]:
    """Our own prints too. `layouts` are the sources of any game's."""
    if not (blanks := [each.blank for each in layouts if isinstance(each, Design) and each.blank]):
        return read_sheets(photo)
    try:
        found, has_ours = _look_for(blanks, photo)
    except SheetkitError as error:
        return [Unreadable(error.message)]
    if found and not has_ours:
        return found
    if (ours := read_sheets(photo)) != [Unreadable(pages.NOT_OURS)]:
        return [each for each in found if isinstance(each, SheetSeen)] + ours
    files = listed(list(dict.fromkeys(each.file for each in blanks)), "or", most=_NAMED)
    advice = 'Photograph all of it, or give a layout whose "blank" shows it, or '
    cause = f"this is another sheet than {files}, and sheetkit did not print it. "
    return [Unreadable(Message(cause, advice, WayOut.TYPE_TALLY, "."))]


def _look_for(blanks: Sequence[BlankSheet], photo: Photo) -> tuple[list[pages.Detection], bool]:
    """Also whether the markers of one of our own prints are in view."""
    grey, found, has_ours = pages.View(photo.load(FIRST_LOOK_PX)).grey, list[_Found](), False
    for look_px in _LOOKS_PX:
        features = features_of(grey, look_px)
        while sheet := _next_sheet(blanks, photo, grey, features, found):
            found.append(sheet)
        read = [each.corners_px for each in found if isinstance(each.detection, SheetSeen)]
        if any(_is_alone(each, grey) for each in read):
            break
        marked = [each.points_px.mean(axis=0) for each in markers.locate(grey) if each.is_enough]
        has_ours = not within(read, np.array(marked)).all()
        if has_ours or (found and look_px != _LOOKS_PX[0]):
            break
    # Part of a neighbour's sheet at the photo's edge is not what the photo is of.
    kept = [
        each
        for each in found
        if isinstance(each.detection, SheetSeen) or in_view(each.corners_px, grey).sum() > 2
    ]
    return [each.detection for each in kept or found[:1]], has_ours


def _is_alone(corners_px: Points, photo: Image) -> bool:
    """Whether a sheet leaves no room for another: it lies across the middle, or spans most of the photo."""
    size_px, inner_px = np.array(size_of(photo)), (5 * corners_px + corners_px.mean(axis=0)) / 6
    return bool(within([inner_px], size_px / 2).any() or (np.ptp(corners_px, axis=0) > 0.58 * size_px).all())


def _next_sheet(
    blanks: Sequence[BlankSheet], photo: Photo, grey: Image, features: Features, found: Sequence[_Found]
) -> _Found | None:
    """By the likeliest blank that it bears out, or else as the likeliest refuses it."""
    taken = [each.corners_px for each in found]
    kept = ~within(taken, features.points_px)
    features = features._replace(points_px=features.points_px[kept], looks=features.looks[kept])
    sightings = [(*each, blank) for blank in blanks for each in _reference(blank).sightings(features, grey)]
    refused = None
    for _, corners_px, blank in sorted(sightings, key=lambda each: -each[0]):
        if surface := _reference(blank).surface(grey, corners_px, blank.places.size_mm):
            corners_px = surface.to_photo(np.array(geometry_of(blank.page).frame.corners))
            if within(taken, corners_px.mean(axis=0)).any():
                continue
            sheet = _Found(corners_px, _read(photo, blank, surface))
            if isinstance(sheet.detection, SheetSeen):
                return sheet
            refused = refused or sheet
    return refused


def _reference(blank: BlankSheet) -> Reference:
    return blank_in(blank.content, blank.page_number, blank.file)


@lru_cache(maxsize=32)
def _tiles(blank: BlankSheet) -> Tiles:
    return Tiles(_reference(blank).picture, blank.places, blank.page.sheet.mine)


def _read(photo: Photo, blank: BlankSheet, surface: Surface) -> SheetSeen | Unreadable:
    image, tiles, frame = photo.load(FIRST_LOOK_PX), _tiles(blank), geometry_of(blank.page).frame
    boxes = [blank.places.fields[name] for name in tiles.boxes]
    cell_px = cv2.contourArea(surface.to_photo(np.array(boxes[0].corners)).astype(np.float32)) ** 0.5
    if cell_px < _GOOD_CELL_PX and photo.long_side_px > max(image.shape):
        factor = len(closer := photo.load(CLOSER_LOOK_PX)) / len(image)
        image, surface, cell_px = closer, scaled(surface, factor), cell_px * factor
    if cell_px < _LEAST_CELL_PX:
        return Unreadable(pages.TOO_SMALL)
    if _is_scan(surface.to_photo(np.array(blank.places.corners))):
        px_per_mm = max(image.shape) / max(Paper.A4.size_mm)
        image, _ = without_streaks(without_dither(image, px_per_mm), px_per_mm)
    comparison = tiles.compared(image, surface)
    if tiles.has_lost_its_greys(comparison.seen):
        return Unreadable(pages.NEEDS_GREYS)
    if tiles.contrast_of(comparison.expected) < _LEAST_CONTRAST:
        cause = f"this is another sheet than {blank.file}, or too blurred: its print does not match."
        return Unreadable(f"{cause} Give the layout of this very sheet, or take a sharper photo.")
    guesses, (shown, framed) = _guesses(blank.page, comparison, tiles), _lines_shown(comparison, tiles)
    covered = {name: Obstacle.COVERED for name, guess in guesses.items() if guess.get(HIDDEN, 0) > 0.3}
    unlike, others = _unlike_cells(blank.page, comparison, tiles, framed)
    if any(fields.cell(cell) not in covered for cell in others):
        where = listed(list(map(str, others)), most=_NAMED)
        cause = f"this sheet has another mine than {blank.file}: the print differs in {where}."
        return Unreadable(f"{cause} Give the layout of this very sheet.")
    is_lost = (shown < _LOST) | [name in unlike for name in tiles.boxes]
    causes = zip(tiles.boxes, is_lost, _causes(image, surface, boxes), strict=True)
    obstacles = {name: cause for name, lost, cause in causes if lost or cause is Obstacle.OUTSIDE}
    if np.mean([fields.cell(cell) in obstacles for cell in blank.page.sheet.mine.cells]) > pages.MOST_HIDDEN:
        return Unreadable(pages.MOSTLY_HIDDEN[mode(obstacles.values())])

    def picture() -> Image:
        flat = flattened(image, surface, frame, PX_PER_MM)
        return evened(flat, light_on(flat, _reference(blank).picture, frame[2:], _VIEWED_MM))

    obstacles |= {
        name: Obstacle.NO_FIELD for name in fields.markable(blank.page.sheet) if name not in guesses
    }
    guesses |= {name: {HIDDEN: 1.0} for name in obstacles}
    return SheetSeen(Reading(blank.page, guesses, covered | obstacles), picture)


def _is_scan(corners_px: Points) -> bool:
    (a, b, c, d), (lesser, greater) = corners_px, np.sort(np.abs(sides_of(corners_px)[0]))
    return bool(np.linalg.norm(a - b + c - d) < _PARALLEL * greater and lesser < _MOST_SKEW * greater)


def _lines_shown(comparison: Comparison, tiles: Tiles) -> tuple[Points, Points]:
    """The share of each tile's thin print that shows, and the same along its rim."""
    shown, printed = (tiles.split(each) for each in comparison.lines())
    whole = [each.sum(axis=(1, 2)) + PAPER for each in (shown, printed)]
    inner = [each[:, 5:-5, 5:-5].sum(axis=(1, 2)) for each in (shown, printed)]
    return whole[0] / whole[1], (whole[0] - inner[0]) / (whole[1] - inner[1])


def _unlike_cells(
    page: DigPage, comparison: Comparison, tiles: Tiles, framed: Points
) -> tuple[set[str], list[Cell]]:
    """Those that do not show their own figure; and those of them where glare or a thumb is not the cause."""
    cells = sorted(grounds := page.sheet.mine.cells)
    seen, expected = (tiles.split(each)[: len(cells)] for each in comparison)
    flags = unlike_their_kind(seen, expected, [grounds[cell] for cell in cells])
    unlike, explained, unclear = (list(compress(cells, each)) for each in (*flags, framed < _PLAIN))
    others = [cell for cell in unlike if {cell, *cell.beside()}.isdisjoint(unclear)]
    # A die may lie wholly within a large cell.
    may_be_dice = len(others) <= len(Die) and set(others).isdisjoint(explained)
    return set(map(fields.cell, unlike)), [] if may_be_dice else others


def _causes(image: Image, surface: Surface, boxes: Sequence[Rect]) -> Iterator[Obstacle]:
    """What hides each box, if anything does."""
    middles_px = surface.to_photo(np.vstack([box.grown(-min(box[2:]) / 5).corners for box in boxes]))
    x, y = middles_px.clip(0, np.subtract(size_of(image), 1)).astype(int).T
    in_photo = in_view(middles_px, image).reshape(-1, 4)
    brightest = image[y, x].min(axis=1).reshape(-1, 4).max(axis=1)
    for inside, level in zip(in_photo, brightest, strict=True):
        within = Obstacle.GLARE if level >= pages.BURNT_OUT else Obstacle.COVERED
        yield within if inside.all() else Obstacle.OUTSIDE


def _guesses(page: DigPage, comparison: Comparison, tiles: Tiles) -> dict[str, Guess]:
    ink = comparison.ink()
    guesses = read_fields(page, tiles.boxes, tiles.outlined(ink))
    for name, box in tiles.boxes.items():
        guess = guesses[name] = {BLANK: 0.0, **guesses[name]}
        # A box that is clean of all print looks like a white die.
        if HIDDEN in guess and cut_out(ink, box, PX_PER_MM).mean() > _BARE:
            guess[BLANK] += guess.pop(HIDDEN)
        if cell := fields.parse(name).cell:
            level = cut_out(comparison.expected, box.grown(-3), PX_PER_MM).mean()
            if cell in page.sheet.mine.boulders:
                guesses[name] = guess if level > _DARK_BOULDER else {BLANK: 1.0}
            elif level < _DARK:
                guess[Mark.DUG.value] = guess.get(Mark.DUG, 0) + _MAY_BE_HIDDEN * guess[BLANK]
                guess[BLANK] *= 1 - _MAY_BE_HIDDEN
    return guesses
