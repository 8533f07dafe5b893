"""What lies behind the characters."""

from collections.abc import Sequence
from random import Random

from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import WHITE, Rgb
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.own_art import draw_own_background, draw_own_logo
from sheetkit.printing.drawing.paths import Point, circle, merged, polar, polygon, rectangle, star
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.gempacked.theme import GOLD, NIGHT, CardPen

_RAYS = 12
_GLOW_LAYERS = 8


def draw_rays(
    pen: CardPen, card: Rect, middle: Point, ground: Rgb, rays: Sequence[Rgb], glow: Rgb = WHITE
) -> None:
    """A sunburst that takes on the glow towards its middle."""
    reach = max(card.width, card.height)
    wedges = [
        polygon([middle, *(polar(2 * reach, (index + half) * 360 / _RAYS, middle) for half in (-0.25, 0.25))])
        for index in range(_RAYS)
    ]
    for radius, light in ((2 * reach, 0), (33, 0.13), (27, 0.28), (21, 0.45)):
        disc = circle(*middle, radius)
        with pen.inside(disc):
            pen.draw(disc, ground.mixed(glow, light))
            for index, ray in enumerate(rays):
                pen.draw(merged(wedges[index :: len(rays)]), ray.mixed(glow, light))


def draw_night(pen: CardPen, card: Rect, middle: Point, glow: Rgb) -> None:
    if draw_own_background(pen, card, WHITE):
        return
    pen.draw(rectangle(card), NIGHT.mixed(glow, 0.14))
    for layer in range(1, _GLOW_LAYERS + 1):
        depth = layer / _GLOW_LAYERS
        pen.draw(circle(*middle, 48 - 30 * depth), NIGHT.mixed(glow, 0.14 + 0.5 * depth**1.5))

    def stars() -> None:
        random = Random(2)
        places = ((random.uniform(0, card.width), random.uniform(0, card.height)) for _ in range(70))
        pen.draw(merged(star([random.uniform(0.12, 0.3)], 6, place) for place in places), WHITE)

    pen.stamp("stars", stars)


def draw_sparkles(pen: CardPen, middle: Point, colour: Rgb = WHITE) -> None:
    places = (
        (-21.5, -15, 2.6),
        (22, -12, 1.9),
        (-23, 3, 1.3),
        (22.5, 13, 2.3),
        (-19.5, 15, 1.7),
        (17, -19.5, 1.1),
    )
    path = merged(star([size, size / 3.6], 8, (middle[0] + x, middle[1] + y)) for x, y, size in places)
    pen.draw(path, colour)


def draw_logo(pen: CardPen, x: float, y: float, size_mm: float, colour: Rgb) -> None:
    """Two lines, centred."""
    if draw_own_logo(
        pen,
        Rect.around(x, y, 3.6 * size_mm, 2.4 * size_mm),
        NIGHT if pen.theme.solid else WHITE,
        Align.CENTRE,
    ):
        return
    for word, down, tint in (("GEM", -0.42, GOLD if pen.theme.solid else colour), ("PACKED", 0.42, colour)):
        pen.text(word, x, y + down * size_mm, size_mm, tint, Font.DISPLAY, Align.CENTRE)
