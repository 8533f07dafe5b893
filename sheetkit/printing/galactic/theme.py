"""How a Galactic page looks: its icons, and a layout's colours with lettering that shows on them."""

import colorsys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from sheetkit.files.values import STANDARD_PALETTE, Palette
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Ground
from sheetkit.paper.fields import ART_STRENGTH
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, HEADING, QUIET_TEXT, RULE, TEXT, WHITE, Rgb
from sheetkit.printing.drawing.pen import Pen
from sheetkit.printing.galactic.icons import ICON_UNITS, ICONS, Icon

MULTIPLIER = Rgb.of("ffd84a")
BLUE_DIE = Rgb.of("1f66d0")
# The contrasts that WCAG asks of text, and of large text and symbols.
TEXT_CONTRAST = 4.5
SYMBOL_CONTRAST = 3.0
# Rock that is whiter than this could be taken for cells.
_ROCK_CONTRAST = 1.25
_STEPS = 20
# A designer's icon may have black lines, which at full strength would pass for pencil.
_OWN_ICON_STRENGTH = 0.9 * ART_STRENGTH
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

    def colour_of(self, element: Element) -> Rgb:
        return self.icons[element].colour


SheetPen = Pen[SheetTheme]


_SKY = Rgb.of("171a45")
_NIGHT = SheetTheme(
    solid=True,
    sky=_SKY,
    on_sky=WHITE,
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
    sky=WHITE,
    on_sky=TEXT,
    quiet_on_sky=QUIET_TEXT,
    accent=HEADING,
    rock=Rgb.of("faf6f2"),
    entry=Rgb.of("0b9464"),
    icons=ICONS,
)

_TONER = replace(_DAY, rock=WHITE, entry=TEXT, accent=TEXT, quiet_on_sky=TEXT)


@lru_cache(maxsize=16)
def theme_of(ink: Ink, palette: Palette = STANDARD_PALETTE) -> SheetTheme:
    theme = _TONER if ink is Ink.TONER else _DAY if ink.is_low else _NIGHT
    if ink is Ink.TONER:
        return theme
    if palette.sky and theme.solid:
        theme = _under(theme, Rgb.of(palette.sky))
    if palette.rock:
        rock = Rgb.of(palette.rock)
        rock = _moved(rock, RULE, (WHITE,), _ROCK_CONTRAST) if theme.solid else rock.lighter(0.9)
        theme = replace(theme, rock=rock)
    accent = Rgb.of(palette.accent) if palette.accent else theme.accent
    return replace(theme, accent=_showing(accent, (theme.sky, *theme.nebulae), SYMBOL_CONTRAST))


def draw_icon(pen: SheetPen, what: Ground, x: float, y: float, size_mm: float, pale: bool = False) -> None:
    if own := pen.edition.art.get(what):
        # In a circle, an icon is as small as a mark, so it is paler still.
        strength = _OWN_ICON_STRENGTH * (0.6 if size_mm < _SMALL_ICON_MM else 1)
        pen.picture(own, Rect.around(x, y, size_mm), strength if pale else 1)
        return
    with pen.at(x, y, size_mm / ICON_UNITS):
        pen.stamp((what, pale), lambda: pen.theme.icons[what].paint(pen, pale))


def tint(pen: SheetPen, colour: Rgb, lightness: float) -> Rgb:
    """For a ground under words. A laser would make dots of it, so toner has none."""
    return WHITE if pen.ink is Ink.TONER else colour.lighter(lightness)


def contrast(one: Rgb, other: Rgb) -> float:
    """WCAG's ratio, in colour or on a black-and-white printer, whichever is worse."""
    pairs = (sorted(map(_luminance, pair)) for pair in ((one, other), (one.grey(), other.grey())))
    return min((light + 0.05) / (dark + 0.05) for dark, light in pairs)


def _under(theme: SheetTheme, sky: Rgb) -> SheetTheme:
    """A middling sky, on which neither white nor dark text would show, is deepened or paled a little."""
    lettering = max(WHITE, TEXT, key=lambda each: contrast(each, sky))
    away = BLACK if lettering == WHITE else WHITE
    sky = _moved(sky, away, (lettering,), TEXT_CONTRAST)
    nebulae = tuple(_moved(_glow(sky, turn), away, (lettering,), TEXT_CONTRAST) for turn in _NEBULA_TURNS)
    return replace(
        theme,
        sky=sky,
        on_sky=lettering,
        quiet_on_sky=_moved(lettering.mixed(sky, 0.25), lettering, (sky, *nebulae), TEXT_CONTRAST),
        accent=theme.accent if lettering == WHITE else _DAY.accent,
        nebulae=nebulae,
    )


def _glow(sky: Rgb, turn: float) -> Rgb:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in sky))
    lightness += _NEBULA_GLOW if lightness < 0.5 else -_NEBULA_GLOW / 3
    return Rgb(*(255 * channel for channel in colorsys.hls_to_rgb(hue + turn, lightness, 0.85 * saturation)))


def _showing(colour: Rgb, grounds: tuple[Rgb, ...], least: float) -> Rgb:
    towards = max(WHITE, BLACK, key=lambda each: min(contrast(each, ground) for ground in grounds))
    return _moved(colour, towards, grounds, least)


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
