"""A played game as a photo of its sheet, with the wear that sheets get."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from sheetkit.galactic.art.document import DigPrint, render_page
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.rules.pieces import Die, mask_of
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Mark, Markings
from sheetkit.vision.pixels import Image, pixels, size_of
from testkit.synthetic.camera import Exposure, Pose, clouds, expose, grain, plain_table, soft_light, stage
from testkit.synthetic.scribe import Habit, InkLayer, Scribe, WritingTool, pick_pen
from testkit.synthetic.strokes import Hand, drawn_hand

_SKINS = ((236, 190, 165), (205, 150, 115), (150, 100, 70), (95, 62, 45))
_DICE = ((245, 245, 240), (40, 80, 190), (200, 40, 40), (30, 30, 35))
_PIPS = ((0, 0), (-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))


def printed(page: Image, darkness: float, random: Generator) -> Image:
    """As a home printer makes it: ink spreads, toner is grainy, and black is not quite black.

    `darkness` is 1 for a true print, more for a dark one and less for a pale one.
    """
    tone = (np.arange(256) / 255) ** darkness
    black = random.uniform(0.06, 0.16) + max(0, 1 - darkness) * 0.45
    page = pixels(cv2.LUT(page, np.round(255 * (black + (1 - black) * tone)).astype(np.uint8)))
    spread = cv2.erode(page, np.ones((2, 2), np.uint8))
    share = random.uniform(0, 0.35)
    page = pixels(cv2.addWeighted(page, 1 - share, spread, share, 0))
    toner = cv2.convertScaleAbs(grain(size_of(page), random), alpha=random.uniform(8, 45))
    speckle = cv2.multiply(cv2.bitwise_not(page), cv2.cvtColor(toner, cv2.COLOR_GRAY2RGB), scale=1 / 512)
    return pixels(cv2.subtract(page, speckle))


def sheen(page: Image, strength: float, random: Generator) -> Image:
    """A lamp mirrored in graphite or film: over part of the page, dark marks turn pale."""
    shine = np.clip(clouds((64, 48), 22, random) * 0.7 + 0.2, 0, 1) * strength * 255
    veil = cv2.resize(cv2.cvtColor(shine.astype(np.uint8), cv2.COLOR_GRAY2RGB), size_of(page))
    return pixels(cv2.add(page, cv2.multiply(cv2.bitwise_not(page), veil, scale=1 / 255)))


def clutter(table: Image, random: Generator) -> Image:
    """Pens, mugs, scraps of paper and dark squares that are no markers."""
    table = table.copy()
    for _ in range(random.integers(9)):
        x, y = (random.uniform(0, 1, 2) * size_of(table)).tolist()
        width, height = ((260, 12), (45, 45), (200, 140), (30, 30))[random.integers(4)]
        colour = ((245, 245, 240), (20, 20, 20), random.integers(0, 256, 3).tolist())[random.integers(3)]
        corners = cv2.boxPoints(((x, y), (width, height), random.uniform(0, 180))).astype(np.int32)
        cv2.fillConvexPoly(table, corners, colour, cv2.LINE_AA)
        if random.random() < 0.3:
            cv2.circle(table, (int(x), int(y)), 70, colour, -1, cv2.LINE_AA)
    return table


def cover(page: Image, px_per_mm: float, thing: str, at_mm: tuple[float, float], random: Generator) -> Image:
    """Put a "thumb", a "die" or "glare" on the page. Returns how much it hides of each pixel, up to 255."""
    hidden = np.zeros(page.shape[:2], np.uint8)
    reach = int(24 * px_per_mm)
    x, y = (round(value * px_per_mm) for value in at_mm)
    window = np.s_[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
    rows, columns = np.mgrid[: hidden[window].shape[0], : hidden[window].shape[1]].astype(np.float32)
    right, down = (columns - min(x, reach)) / px_per_mm, (rows - min(y, reach)) / px_per_mm
    angle = random.uniform(0, np.pi)
    u, v = right * np.cos(angle) + down * np.sin(angle), down * np.cos(angle) - right * np.sin(angle)
    if thing == "glare":
        distance = np.hypot(u / random.uniform(7, 17), v / random.uniform(6, 12))
        alpha, paint = np.clip((1.3 - distance) * 2.2, 0, 1), np.full((*u.shape, 3), 255.0)
    else:
        if thing == "thumb":
            distance = np.hypot(u / random.uniform(9, 19), v / random.uniform(6.5, 10))
            colour = _SKINS[random.integers(len(_SKINS))]
            paint = np.array(colour) * (1 - random.uniform(0, 0.3) * distance[..., None] ** 2)
        else:
            half = random.uniform(5.5, 8.5)
            distance = ((u / half) ** 8 + (v / half) ** 8) ** (1 / 8)
            colour = _DICE[random.integers(len(_DICE))]
            paint = np.full((*u.shape, 3), colour, np.float64)
            number = int(random.integers(1, 7))
            for across, along in _PIPS[1 - number % 2 :][:number]:
                pip = np.hypot(u - across * half / 2, v - along * half / 2) < half / 5.5
                paint[pip] = 20 if colour[1] > 200 else 245
        alpha = np.clip((1 - distance) * 30, 0, 1)
        shadow = 1 - random.uniform(0, 0.45) * np.clip((1.25 - distance) * 4, 0, 1)
        page[window] = page[window] * shadow[..., None]
    page[window] = np.clip(page[window] * (1 - alpha[..., None]) + paint * alpha[..., None], 0, 255)
    hidden[window] = alpha * 255
    return hidden


class Desk:
    """A printed sheet with a player before it. Write through `scribe`, then take the `finished` page."""

    def __init__(
        self,
        page: DigPrint,
        hand: Hand,
        pen: WritingTool,
        habit: Habit,
        random: Generator,
        px_per_mm: float = 10,
        darkness: float = 1,
        blank: Image | None = None,
    ) -> None:
        """`blank` is a picture of the page, for a format that is no longer drawn."""
        self.geometry = geometry_of(page.page.reprint() if blank is None else page.page)
        self.px_per_mm = px_per_mm
        self.paper = printed(render_page(page, px_per_mm) if blank is None else blank, darkness, random)
        ink = InkLayer(pen, size_of(self.paper), px_per_mm, random)
        self.scribe = Scribe(self.geometry, ink, hand, habit, random)
        # What happens to the page once it is written on.
        self.afterwards: list[Callable[[Image], object]] = []

    def play(self, game: Game) -> Markings:
        """Returns what the sheet then says, which is less than the game where the habit leaves things out."""
        markings, printed_fields = game.markings(), self.geometry.fields
        if markings.pearl_choice and fields.pearl_choice(markings.pearl_choice) not in printed_fields:
            markings = replace(markings, pearl_choice=None)
        # A puzzle's rolls are printed.
        if not self.scribe.habit.keeps_log or fields.roll(1, Die.BLUE) not in printed_fields:
            markings = replace(markings, rolls=())
        self.scribe.fill([(step.cells, step.mark) for step in game.steps], markings)
        self.keep_books(game)
        seen = {cell: self.scribe.looks[fields.cell(cell)] for cell in markings.marks}
        return replace(
            markings,
            marks={cell: mark if seen[cell] == mark else Mark.DUG for cell, mark in markings.marks.items()},
        )

    def keep_books(self, game: Game) -> None:
        """All that the reader only tolerates: rounds and bonuses crossed off, points and a name."""
        done = [f"round.{number}" for number in range(1, game.round + 1)]
        done += [
            f"bonus.{goal.kind}.{goal.name}"
            for goal in game.sheet.mine.goals
            if not mask_of(goal.cells) & ~game.filled
        ]
        done += [
            f"bonus.{element}.{n}" for element, count in game.counts.items() for n in range(1, count + 1)
        ]
        for extra in done:
            if extra in self.geometry.extras:
                self.scribe.strike(extra)
        for line, points in game.score().points.items():
            if box := self.geometry.extras.get(f"points.{line}"):
                # The hands have no minus sign.
                self.scribe.text(box, str(abs(points)))
        self.scribe.text(self.geometry.fields[fields.NAME], "R2TO")

    def finished(self) -> Image:
        page = self.paper.copy()
        self.scribe.ink.lay_on(page)
        for happen in self.afterwards:
            happen(page)
        return page


def photo_of_game(page: DigPrint, game: Game, seed: int) -> bytes:
    """A 12 MP JPEG of the sheet, filled in with strokes that are drawn in code."""
    random = np.random.default_rng(seed)
    desk = Desk(page, drawn_hand(random), pick_pen("ballpoint", random), Habit(), random)
    desk.play(game)
    pose = Pose(rotation_degrees=random.uniform(-9, 9), tilt_degrees=12, curl_mm=3, fill=0.93)
    scene = stage(desk.finished(), desk.geometry.size_mm, plain_table(random), pose)
    return expose(scene, soft_light(random), Exposure(), random)
