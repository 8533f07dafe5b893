"""A played game as a photo of its sheet."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sheetkit.galactic.board import mask_of
from sheetkit.galactic.markings import Mark, Markings
from sheetkit.galactic.play import Game
from sheetkit.paper import fields
from sheetkit.paper.geometry import geometry_of
from sheetkit.printing.galactic.document import DigPrint
from sheetkit.printing.raster import render_page
from sheetkit.reading.pixels import Image, size_of
from sheetkit.synthetic.camera import Pose, plain_table, stage
from sheetkit.synthetic.glyphs import Hand, drawn_hand
from sheetkit.synthetic.optics import Exposure, expose, soft_light
from sheetkit.synthetic.pen import InkLayer, WritingTool, pick_pen
from sheetkit.synthetic.scribe import Habit, Scribe
from sheetkit.synthetic.wear import printed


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
    ) -> None:
        self.geometry = geometry_of(page.page)
        self.px_per_mm = px_per_mm
        self.paper = printed(render_page(page, px_per_mm), darkness, random)
        ink = InkLayer(pen, size_of(self.paper), px_per_mm, random)
        self.scribe = Scribe(self.geometry, ink, hand, habit, random)

    def play(self, game: Game) -> Markings:
        """Returns what the sheet then says, which is less than the game where the habit leaves things out."""
        markings = game.markings()
        self.scribe.fill([(step.cells, step.mark) for step in game.steps], markings)
        self.keep_books(game)
        seen = {cell: self.scribe.looks[fields.cell(cell)] for cell in markings.marks}
        return replace(
            markings,
            marks={cell: mark if seen[cell] == mark else Mark.DUG for cell, mark in markings.marks.items()},
            rolls=markings.rolls if self.scribe.habit.keeps_log else (),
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
            self.scribe.text(self.geometry.extras[f"points.{line}"], str(points))
        self.scribe.text(self.geometry.fields[fields.NAME], "R2TO")

    def finished(self) -> Image:
        page = self.paper.copy()
        self.scribe.ink.lay_on(page)
        return page


def photo_of_game(page: DigPrint, game: Game, seed: int) -> bytes:
    """A 12 MP JPEG of the sheet, filled in with strokes that are drawn in code."""
    random = np.random.default_rng(seed)
    desk = Desk(page, drawn_hand(random), pick_pen("ballpoint", random), Habit(), random)
    desk.play(game)
    pose = Pose(rotation_degrees=random.uniform(-9, 9), tilt_degrees=12, curl_mm=3, fill=0.93)
    scene = stage(desk.finished(), desk.geometry.size_mm, plain_table(random), pose)
    return expose(scene, soft_light(random), Exposure(), random)
