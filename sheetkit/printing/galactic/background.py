"""The sky behind every page, the game's name, and the cards that lie on it."""

from collections.abc import Sequence
from random import Random

from sheetkit.files.art import BACKGROUND
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import RULE, TEXT, WHITE, Rgb
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.own_art import draw_own_background, draw_own_logo
from sheetkit.printing.drawing.paths import circle, ellipse, outline, polygon, rounded, star
from sheetkit.printing.galactic.theme import MULTIPLIER, SheetPen

CARD_CORNER_MM = 1.6
_STARS = 900
# Where each lies as a share of the frame, and its radius.
_NEBULAE = ((0.04, 0.12, 75), (0.55, 0.72, 70), (0.56, 0.08, 48), (0.02, 0.78, 45), (0.98, 0.6, 60))
# So many that no step between two of them shows.
_NEBULA_LAYERS = 48


def draw_background(pen: SheetPen, frame: Rect, starless: Sequence[Rect]) -> None:
    """`starless` is where words will stand."""
    if not pen.theme.solid:
        return
    random = Random(1)
    with pen.inside(rounded(frame, 2)):
        pen.draw(rounded(frame, 2), pen.theme.sky)
        if draw_own_background(pen, frame, pen.theme.on_sky):
            return
        for layer in range(1, _NEBULA_LAYERS + 1):
            depth = layer / _NEBULA_LAYERS
            for (across, down, radius), colour in zip(_NEBULAE, pen.theme.nebulae, strict=True):
                centre = frame.x + across * frame.width, frame.y + down * frame.height
                glow = pen.theme.sky.mixed(colour, depth * depth * (3 - 2 * depth))
                pen.draw(circle(*centre, radius * (1.3 - 1.2 * depth)), glow)
        for index in range(_STARS):
            x, y = random.uniform(frame.x, frame.right), random.uniform(frame.y, frame.bottom)
            if any(box.holds(x, y) for box in starless):
                continue
            if index % 14:
                glow = pen.theme.sky.lighter(random.uniform(0.35, 0.9))
                pen.draw(star([random.uniform(0.1, 0.28)], 6, (x, y)), glow)
            else:
                size = random.uniform(0.7, 1.3)
                pen.draw(star([size, size / 4], 8, (x, y)), pen.theme.quiet_on_sky)


def draw_planet(pen: SheetPen, x: float, y: float, radius_mm: float, colour: Rgb) -> None:
    if BACKGROUND in pen.edition.art or pen.ink is Ink.TONER:
        return
    if not pen.theme.solid:
        colour = colour.lighter(0.6)
    ring, ball = ellipse(Rect.around(0, 0, 3.3, 0.8)), circle(0, 0, 1)
    with pen.at(x, y, radius_mm, degrees=-24):
        pen.draw(ring, stroke=colour.lighter(0.55), width_mm=0.13)
        with pen.inside(ball):
            pen.draw(ball, colour.darker(0.25))
            pen.draw(circle(-0.2, -0.25, 1), colour)
            for level in (-1.05, -0.62):
                pen.draw(ellipse(Rect.around(0, level, 3, 0.8)), stroke=colour.lighter(0.3), width_mm=0.14)
            with pen.inside(rounded(Rect(-2, 0, 4, 2), 0)):
                pen.draw(ring, stroke=colour.lighter(0.55), width_mm=0.13)


def draw_rocket(pen: SheetPen, x: float, y: float, length_mm: float, degrees: float) -> None:
    if BACKGROUND in pen.edition.art or pen.ink is Ink.TONER:
        return
    red, edge = Rgb.of("ef4b4b"), TEXT
    hull = outline("M0 -50 C22 -30 20 5 12 25 L-12 25 C-20 5 -22 -30 0 -50 Z")
    with pen.at(x, y, length_mm / 100, degrees):
        pen.draw(outline("M-9 25 C-14 40 -4 50 0 66 C4 50 14 40 9 25 Z"), Rgb.of("ff8a2b"))
        pen.draw(outline("M-5 25 C-7 34 -2 40 0 49 C2 40 7 34 5 25 Z"), MULTIPLIER)
        for side in (-1, 1):
            pen.draw(
                polygon([(14 * side, -2), (28 * side, 16), (27 * side, 36), (10 * side, 22)]), red, edge, 2
            )
        with pen.outlined(hull, WHITE, edge, 2):
            pen.draw(polygon([(6, -50), (30, -50), (30, 30), (6, 30)]), RULE.lighter(0.5))
            pen.draw(circle(0, -58, 28), red)
        pen.draw(circle(0, -12, 8), Rgb.of("5fd0f5"), edge, 2.5)


def draw_logo(pen: SheetPen, x: float, y: float, size_mm: float) -> float:
    """Gives its width."""
    if width := draw_own_logo(pen, Rect(x, y - 0.62 * size_mm, 10 * size_mm, 1.24 * size_mm), pen.theme.sky):
        return width
    first = pen.text("GEM GETTER", x, y, size_mm, pen.theme.on_sky, Font.DISPLAY) + size_mm / 4
    return first + pen.text("GALACTIC", x + first, y, size_mm, pen.theme.accent, Font.DISPLAY)


def draw_card(pen: SheetPen, box: Rect, colour: Rgb = RULE, corner_mm: float = CARD_CORNER_MM) -> None:
    """Pale enough for fields to lie on."""
    if pen.theme.solid:
        pen.draw(rounded(box, corner_mm), colour.lighter(0.93))
    else:
        pen.draw(
            rounded(box.grown(-0.1), corner_mm),
            WHITE,
            (RULE if pen.ink.is_grey else colour.lighter(0.3)).pale(),
            0.2,
        )
