"""Scenes on prints other than the usual: toner, two to a leaf, in other languages, with harsh art."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from sheetkit.documents.languages import BUILT_IN, language_named
from sheetkit.documents.layouts import BACKGROUND, LOGO, Picture
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.drawing.pen import Edition
from sheetkit.galactic.formats.pages import halves_of
from sheetkit.galactic.rules.mines import Element, Rock
from testkit.composites import Materials, Scene, everyday

KINDS = ("toner", "two a leaf", "language", "harsh art")


def other_print(materials: Materials, number: int, random: Generator) -> Scene:
    scene = everyday(materials, number // len(KINDS), random)
    language = language_named(str(random.choice(list(BUILT_IN)[1:])), None)
    match KINDS[number % len(KINDS)]:
        case "toner":
            return replace(scene, ink=Ink.TONER)
        case "two a leaf":
            # The sheet is smaller, and the pen is not.
            scale = halves_of(Paper.A4)[0].scale
            return replace(
                scene,
                pen=replace(scene.pen, width_mm=scene.pen.width_mm / scale),
                habit=replace(scene.habit, dot_mm=scene.habit.dot_mm / scale),
                ink=list(Ink)[random.integers(len(Ink))],
            )
        case "language":
            return replace(scene, edition=Edition(language))
        case _:
            art = {str(what): _icon(random) for what in (*Element, Rock.BOULDER, LOGO)}
            return replace(scene, edition=Edition(art=art | {BACKGROUND: _background(random)}))


def _colour(random: Generator) -> tuple[int, ...]:
    return tuple(random.choice((0, 128, 255), 3).tolist())


def _icon(random: Generator) -> Picture:
    """Jagged shapes in full colours, with black edges."""
    image = Image.new("RGBA", (200, 200))
    for radius in (95, 60, 30)[: random.integers(1, 4)]:
        turns = np.sort(random.uniform(0, 2 * np.pi, random.integers(6, 14)))
        corners = 100 + radius * random.uniform(0.6, 1, len(turns)) * np.array([np.cos(turns), np.sin(turns)])
        ImageDraw.Draw(image).polygon(corners.T.ravel().tolist(), _colour(random), "black", 5)
    return Picture(image)


def _background(random: Generator) -> Picture:
    """Blocks of noise, with lines across."""
    blocks = int(random.choice((12, 60, 300)))
    noise = Image.fromarray(random.integers(0, 256, (blocks * 3 // 4, blocks, 3), np.uint8))
    image = noise.resize((1200, 900), Image.Resampling.NEAREST)
    for ends in random.uniform(0, 1200, (60, 4)).tolist():
        ImageDraw.Draw(image).line(ends, _colour(random), int(random.integers(1, 12)))
    return Picture(image)
