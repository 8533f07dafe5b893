"""How a page looks and speaks: its icons, its colours and the game's words."""

import colorsys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from sheetkit.documents.layouts import STANDARD_PALETTE, Palette, Picture
from sheetkit.drawing import paths
from sheetkit.drawing.figures import Figures
from sheetkit.drawing.paper import ART_STRENGTH, Ink, Rect
from sheetkit.drawing.paths import Rgb
from sheetkit.drawing.pen import Pen, SvgPen, words
from sheetkit.galactic.rules.mines import NO_NAMES, Element, Ground, Names, Rock

FIGURES = Figures(Path(__file__).with_name("figures.svg"))
# Icons are drawn around the origin, in a square this wide.
ICON_UNITS = 100
_EDGE_UNITS = 6
# The limits of an icon's colour in a cell. The reader fades bright colour, and a pen's marks stay darker.
DARKEST_CHANNEL, DARKEST_GREY = 102, 185


@dataclass(frozen=True)
class Icon:
    """A silhouette, with the facets that face the light and those that face away. No two are alike."""

    colour: Rgb
    body: paths.Path
    lit: paths.Path = ()
    shaded: paths.Path = ()
    gleam: paths.Path = ()

    def paint(self, pen: Pen[Any], pale: bool, bright: bool = False) -> None:
        """A pale icon is as strong as any field allows, and a bright one as a cell does."""
        colour = self.colour.grey() if pen.ink.is_grey else self.colour
        body, shaded, edge, lit = colour, colour.darker(0.22), colour.darker(0.55), colour.lighter(0.58)
        # A grey has no hue to strengthen.
        if bright and max(colour) - min(colour) > 40:
            body = _brightened(colour)
            shaded, edge, lit = body.darker(0.04), body.darker(0.06), body.lighter(0.55)
        elif pale:
            body, shaded, edge = (colour.darker(share).pale() for share in (0, 0.2, 0.4))
            # The edge is as strong as it may be, so only a lighter body can make it stand out.
            body = body.lighter(0.8 if pen.ink is Ink.TONER else 0.3 if pen.ink.is_grey else 0.1)
            shaded, lit = (body if pen.ink is Ink.TONER else shaded), body.lighter(0.7)
        elif pen.ink is Ink.TONER:
            body, shaded, edge, lit = paths.WHITE, colour.lighter(0.75), paths.BLACK, paths.WHITE
        is_thin = pen.ink is Ink.TONER and not pale
        with pen.outlined(self.body, body, edge, _EDGE_UNITS * (0.6 if is_thin else 0.8 if bright else 1)):
            pen.draw(self.shaded, shaded)
            pen.draw(self.lit, lit)
            pen.draw(self.gleam, paths.WHITE)


def _brightened(colour: Rgb) -> Rgb:
    """Its hue, as strong as a cell allows."""
    hue = Rgb(*(channel * max(1, 235 / max(colour)) for channel in colour))
    shares = (255 - DARKEST_CHANNEL) / (255 - min(hue)), (255 - DARKEST_GREY) / (255 - hue.grey().red)
    return paths.WHITE.mixed(hue, min(1, *shares))


@lru_cache(maxsize=32)
def _brightened_picture(picture: Picture) -> Picture:
    """A designer's icon for a cell: its colours stay, and its black, which would pass for pencil, fades."""
    from PIL import Image

    pixels = np.array(picture.image, float)
    brightest = pixels[..., :3].max(axis=2, keepdims=True)
    hue = brightest - pixels[..., :3]
    # A dull colour would be read as a smudge, so a colour keeps only half as much black as a grey does.
    greyness = np.interp(hue.max(axis=2, keepdims=True), (0, 60), (1, 0.5))
    black = (255 - brightest) * _OWN_ICON_STRENGTH * greyness
    grey = (hue @ paths.LUMA)[..., None]
    share = np.minimum(_OWN_ICON_COLOUR, (255 - DARKEST_GREY - black) / grey.clip(1))
    pixels[..., :3] = 255 - black - share * hue
    return Picture(Image.fromarray(pixels.astype(np.uint8)))


def _icon(name: str) -> Icon:
    parts = (f"{name}-{part}" for part in ("lit", "shaded", "gleam"))
    outlines = (FIGURES.outline(part) if part in FIGURES.elements else () for part in parts)
    return Icon(Rgb.of(FIGURES.elements[name].attrib["fill"]), FIGURES.outline(name), *outlines)


ICONS: Mapping[Ground, Icon] = {what: _icon(what) for what in (*Element, Rock.BOULDER)}
MULTIPLIER = Rgb.of("ffd84a")
HAZARD = Rgb.of("c81e2b")
BLUE_DIE = Rgb.of("1f66d0")
# The contrasts that WCAG asks of text, and of large text and symbols.
TEXT_CONTRAST = 4.5
SYMBOL_CONTRAST = 3.0
# Rock that is whiter than this could be taken for cells.
_ROCK_CONTRAST = 1.25
_STEPS = 20
# A designer's icon may have black lines, which at full strength would pass for pencil.
_OWN_ICON_STRENGTH = 0.9 * ART_STRENGTH
# It may also have stripes, which the reader does not fade, so it keeps less colour than ours.
_OWN_ICON_COLOUR = 0.33
_SMALL_ICON_MM = 5
# Each nebula's turn from the sky's hue, as a share of the colour wheel.
_NEBULA_TURNS = (0.04, -0.05, -0.09, 0.02, -0.03)
_NEBULA_GLOW = 0.13


# Compared by identity, as it is part of the key of all stored art.
@dataclass(frozen=True, eq=False)
class SheetTheme:
    """Without `solid`, large areas are left as paper."""

    solid: bool
    sky: Rgb
    on_sky: Rgb
    quiet_on_sky: Rgb
    accent: Rgb
    rock: Rgb
    # The arrows on the open sides.
    entry: Rgb
    icons: Mapping[Ground, Icon]
    # The colour at the heart of each.
    nebulae: tuple[Rgb, ...] = ()
    names: Names = NO_NAMES

    def colour_of(self, element: Element) -> Rgb:
        return self.icons[element].colour


SheetPen = Pen[SheetTheme]


_SKY = Rgb.of("171a45")
_NIGHT = SheetTheme(
    solid=True,
    sky=_SKY,
    on_sky=paths.WHITE,
    quiet_on_sky=Rgb.of("b9c4f5"),
    accent=Rgb.of("ffcf3f"),
    rock=Rgb.of("7d6660"),
    entry=Rgb.of("8dffd0"),
    icons=ICONS,
    nebulae=tuple(
        _SKY.mixed(Rgb.of(digits), 0.6) for digits in ("7a2f9e", "14689e", "a8327f", "3441b5", "5b2fa8")
    ),
)
_DAY = SheetTheme(
    solid=False,
    sky=paths.WHITE,
    on_sky=paths.TEXT,
    quiet_on_sky=paths.QUIET_TEXT,
    accent=paths.HEADING,
    rock=Rgb.of("faf6f2"),
    entry=Rgb.of("0b9464"),
    icons=ICONS,
)

_TONER = replace(_DAY, rock=paths.WHITE, entry=paths.TEXT, accent=paths.TEXT, quiet_on_sky=paths.TEXT)


@lru_cache(maxsize=16)
def theme_of(ink: Ink, palette: Palette = STANDARD_PALETTE, names: Names = NO_NAMES) -> SheetTheme:
    theme = replace(_TONER if ink is Ink.TONER else _DAY if ink.is_low else _NIGHT, names=names)
    if ink is Ink.TONER:
        return theme
    if palette.sky and theme.solid:
        theme = _under(theme, Rgb.of(palette.sky))
    if palette.rock:
        rock = Rgb.of(palette.rock)
        rock = _moved(rock, paths.RULE, (paths.WHITE,), _ROCK_CONTRAST) if theme.solid else rock.lighter(0.9)
        theme = replace(theme, rock=rock)
    accent = Rgb.of(palette.accent) if palette.accent else theme.accent
    grounds = theme.sky, *theme.nebulae
    towards = max(paths.WHITE, paths.BLACK, key=lambda it: min(contrast(it, ground) for ground in grounds))
    return replace(theme, accent=_moved(accent, towards, grounds, SYMBOL_CONTRAST))


def draw_icon(pen: SheetPen, what: Ground, x: float, y: float, size_mm: float, pale: bool = False) -> None:
    # In a circle, an icon is as small as a mark, so it is paler than in a cell.
    is_small = size_mm < _SMALL_ICON_MM
    bright = pale and not is_small and not pen.ink.is_grey
    if own := pen.edition.art.get(what):
        strength = _OWN_ICON_STRENGTH * (0.6 if is_small else 1) if pale and not bright else 1
        pen.picture(_brightened_picture(own) if bright else own, Rect.around(x, y, size_mm), strength)
        return
    with pen.at(x, y, size_mm / ICON_UNITS):
        pen.stamp((what, pale, bright), lambda: pen.theme.icons[what].paint(pen, pale, bright))


def tint(pen: SheetPen, colour: Rgb, lightness: float) -> Rgb:
    """For a ground under words. A laser would make dots of it, so toner has none."""
    return paths.WHITE if pen.ink is Ink.TONER else colour.lighter(lightness)


def contrast(one: Rgb, other: Rgb) -> float:
    """WCAG's ratio, in colour or on a black-and-white printer, whichever is worse."""
    pairs = (sorted(map(_luminance, pair)) for pair in ((one, other), (one.grey(), other.grey())))
    return min((light + 0.05) / (dark + 0.05) for dark, light in pairs)


def _under(theme: SheetTheme, sky: Rgb) -> SheetTheme:
    """A middling sky, on which neither white nor dark text would show, is deepened or paled a little."""
    lettering = max(paths.WHITE, paths.TEXT, key=lambda each: contrast(each, sky))
    away = paths.BLACK if lettering == paths.WHITE else paths.WHITE
    sky = _moved(sky, away, (lettering,), TEXT_CONTRAST)
    nebulae = tuple(_moved(_glow(sky, turn), away, (lettering,), TEXT_CONTRAST) for turn in _NEBULA_TURNS)
    return replace(
        theme,
        sky=sky,
        on_sky=lettering,
        quiet_on_sky=_moved(lettering.mixed(sky, 0.25), lettering, (sky, *nebulae), TEXT_CONTRAST),
        accent=theme.accent if lettering == paths.WHITE else _DAY.accent,
        nebulae=nebulae,
    )


def _glow(sky: Rgb, turn: float) -> Rgb:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in sky))
    lightness += _NEBULA_GLOW if lightness < 0.5 else -_NEBULA_GLOW / 3
    return Rgb(*(255 * channel for channel in colorsys.hls_to_rgb(hue + turn, lightness, 0.85 * saturation)))


def _moved(colour: Rgb, towards: Rgb, others: tuple[Rgb, ...], least: float) -> Rgb:
    """As little as it takes to stand out from all the others."""
    steps = (colour.mixed(towards, step / _STEPS) for step in range(_STEPS))
    return next((each for each in steps if all(contrast(each, other) >= least for other in others)), towards)


def _luminance(colour: Rgb) -> float:
    red, green, blue = (
        channel / 3294.6 if channel <= 10.3 else float(((channel / 255 + 0.055) / 1.055) ** 2.4)
        for channel in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def name_of(pen: SheetPen, what: Ground, count: int = 1) -> str:
    """The layout's own word, or else ours in the page's language. Ours for a boulder is the plural."""
    standard = what.label if isinstance(what, Element) else words("boulders")
    return pen.theme.names.of(what, count) or pen.edition.name(standard)


def tell(pen: SheetPen, text: str, **values: object) -> str:
    """A gap such as {gold} or {boulders} takes that name, so that renaming a thing holds everywhere."""
    names = {element.value: name_of(pen, element) for element in Element if element in text}
    return capital(pen.say(text, boulders=name_of(pen, Rock.BOULDER, 2), **names, **values))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(points: int) -> str:
    return str(points).replace("-", "\N{MINUS SIGN}")


# Around art that is 100 wide: room for its outline.
_SIDE = 110


@cache
def icon_svg(what: Element | Rock) -> str:
    pen = SvgPen(theme_of(Ink.COLOUR))
    draw_icon(pen, what, 0, 0, 100)
    return pen.document(_SIDE)
