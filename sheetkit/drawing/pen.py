"""What art is drawn with, in millimetres from the top left, and the pen that draws it as SVG."""

import gettext
import math
from base64 import b64encode
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from html import escape
from importlib.resources.abc import Traversable
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

import yaml

from sheetkit.documents.layouts import BACKGROUND, ENGLISH, LOGO, Language, Picture
from sheetkit.drawing.fonts import CAP_HEIGHT, Font, Fonts
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import HEADING, TEXT, WHITE, Path, Point, Rgb, numbers, rectangle, rounded
from sheetkit.messages import Message, Option


def words(text: str) -> str:
    """Marks a text for translation, where it is defined before it is said."""
    return text


def passages_in(file: Traversable) -> dict[str, list[str]]:
    """The paragraphs of each passage in a YAML file, by its name. They are translated when they are said."""
    return {name: text.splitlines() for name, text in yaml.safe_load(file.read_text("utf-8")).items()}


# Compared by identity, as it is part of the key of all stored art.
@dataclass(frozen=True, eq=False)
class Edition:
    language: Language = ENGLISH
    fonts: Fonts = field(default_factory=Fonts)
    art: Mapping[str, Picture] = field(default_factory=dict)
    author: str = ""

    def say(self, text: str, **values: object) -> str:
        return self.name(text).format_map(values)

    def count(self, one: str, many: str, count: int, **values: object) -> str:
        return self._translations.ngettext(one, many, count).format(count=count, **values)

    def name(self, text: str) -> str:
        """Of ours, it is translated. A user's own stays as it is."""
        return text and self._translations.gettext(text)

    def credits(self, game: str) -> str:
        """`game` says whose game it is."""
        translated = self.name(credit := words("translator-credits"))
        parts = (
            game,
            self.author and self.say("Design: {author}.", author=self.author),
            self.say("An unofficial edition, made with sheetkit."),
            translated * (translated != credit),
        )
        return " ".join(filter(None, parts))

    def warnings(self, texts: Iterable[str]) -> Iterator[str]:
        """On what cannot be printed. A translation gets one for the font, as all its texts are alike."""
        yield from self.language.warnings
        for cause in (
            *self.fonts.shortfalls([*texts, self.author]),
            *islice(self.fonts.shortfalls(self.language.texts), 1),
        ):
            yield Message(cause, " Spell it another way, or give ", Option("font"), " a font that has it.")

    @cached_property
    def _translations(self) -> gettext.NullTranslations:
        catalogue = self.language.catalogue
        return gettext.GNUTranslations(BytesIO(catalogue)) if catalogue else gettext.NullTranslations()


STANDARD = Edition()


# A game's colours and pictures. A pen only carries them to the art.
Theme = TypeVar("Theme")
# As shares of the text's size.
_LINE, _GAP, _HEADING = 1.22, 0.4, 1.35


class Align(Enum):
    """The share of a text's width that lies left of its place."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Heading(NamedTuple):
    """Among the paragraphs of `prose`."""

    text: str


class Pen(Protocol[Theme]):
    ink: Ink
    theme: Theme
    edition: Edition

    def draw(
        self, path: Path, fill: Rgb | None = None, stroke: Rgb | None = None, width_mm: float = 0.25
    ) -> None: ...

    def write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        """Text as it is, from the start of its baseline."""

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        """Draws art that a file may store once. The key holds all that it depends on, but the pen."""

    def picture(self, picture: Picture, box: Rect, opacity: float = 1, covering: bool = False) -> None:
        """In the middle of the box: as large as fits, or `covering` it, to be clipped by the caller."""

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> AbstractContextManager[None]:
        """Moves the origin, then scales and turns clockwise."""

    def inside(self, path: Path) -> AbstractContextManager[None]: ...

    @contextmanager
    def outlined(self, path: Path, fill: Rgb, stroke: Rgb, width_mm: float) -> Iterator[None]:
        """A shape, with all that is drawn meanwhile inside it and under its edge."""
        self.draw(path, fill)
        with self.inside(path):
            yield
        self.draw(path, stroke=stroke, width_mm=width_mm)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size_mm: float,
        colour: Rgb = TEXT,
        font: Font = Font.BOLD,
        align: Align = Align.LEFT,
        room_mm: float = math.inf,
    ) -> float:
        """Writes one line with the middle of its capitals at `y`, and gives its width."""
        # A laser prints thin black type most sharply, and with least toner.
        font = Font.PLAIN if self.ink is Ink.TONER and font is Font.BOLD else font
        fonts = self.edition.fonts
        text, size_mm = fonts.fitted(fonts.printable(text), font, size_mm, room_mm)
        width = fonts.width_of(text, font, size_mm)
        if text:
            self.write(text, (x - width * align.value, y + size_mm * CAP_HEIGHT / 2), size_mm, colour, font)
        return width

    def say(self, text: str, **values: object) -> str:
        """In the edition's language."""
        return self.edition.say(text, **values)

    def prose(
        self,
        paragraphs: str | Sequence[str | Heading],
        box: Rect,
        size_mm: float,
        colour: Rgb = TEXT,
        align: Align = Align.LEFT,
        font: Font = Font.PLAIN,
        centred: bool = False,
    ) -> float:
        """As large as fits the box, up to `size_mm`. Gives the `y` at which it ends."""
        fonts, parts = self.edition.fonts, [paragraphs] if isinstance(paragraphs, str) else paragraphs
        while True:
            lines: list[tuple[str, float, float, bool]] = []
            y = 0.0
            for part in parts:
                is_heading = isinstance(part, Heading)
                size = size_mm * (_HEADING if is_heading else 1)
                y += _GAP * size * bool(lines) * (1 + is_heading)
                texts = (
                    [part.text] if isinstance(part, Heading) else fonts.wrapped(part, font, size, box.width)
                )
                for line in texts:
                    lines.append((line, y + _LINE * size / 2, size, is_heading))
                    y += _LINE * size
            if y <= box.height:
                break
            size_mm *= 0.97
        x, top = box.x + box.width * align.value, box.y + centred * (box.height - y) / 2
        for line, down, size, is_heading in lines:
            style = (HEADING, Font.DISPLAY) if is_heading else (colour, font)
            self.text(line, x, top + down, size, *style, align, box.width)
        return top + y


# Of grey: a background's brightest under white words, and its darkest under dark ones.
_BRIGHTEST, _DARKEST = 112, 165
# A logo that is nearer than this to its ground's grey gets a plate.
_LEAST_DIFFERENCE = 50


def draw_own_background(pen: Pen[Any], box: Rect, lettering: Rgb) -> bool:
    """Says whether there is one. The low inks leave it out."""
    if pen.ink.is_low or (picture := pen.edition.art.get(BACKGROUND)) is None:
        return False
    with pen.inside(rectangle(box)):
        pen.picture(_behind_words(picture, lettering == WHITE), box, covering=True)
    return True


def draw_own_logo(pen: Pen[Any], room: Rect, ground: Rgb, align: Align = Align.LEFT) -> float:
    """Gives its width, which is 0 where there is none."""
    if (logo := pen.edition.art.get(LOGO)) is None:
        return 0
    width = min(room.width, room.height * logo.image.width / logo.image.height)
    box = room._replace(x=room.x + align.value * (room.width - width), width=width)
    if logo.image.mode == "RGBA" and abs(_mean_grey(logo) - ground.grey().red) < _LEAST_DIFFERENCE:
        pen.draw(rounded(box, 1.2), WHITE if ground.grey().red < 128 else TEXT)
        box = box.grown(-0.06 * min(box.width, box.height))
    pen.picture(logo, box)
    return width


@lru_cache(maxsize=4)
def _behind_words(picture: Picture, is_white: bool) -> Picture:
    from PIL import Image, ImageFilter

    image = Image.new("RGBA", picture.image.size, "black" if is_white else "white")
    image.alpha_composite(picture.image.convert("RGBA"))
    # Specks, such as stars, do not count.
    smooth = image.convert("L").resize((200, 150)).filter(ImageFilter.MedianFilter(3))
    darkest, brightest = smooth.getextrema()
    assert isinstance(darkest, int) and isinstance(brightest, int)
    if is_white:
        share = _BRIGHTEST / max(brightest, _BRIGHTEST)
    else:
        share = (255 - _DARKEST) / (255 - min(darkest, _DARKEST))
    lift = 0 if is_white else (1 - share) * 255
    return Picture(image.convert("RGB").point(lambda level: round(level * share + lift)))


@lru_cache(maxsize=4)
def _mean_grey(logo: Picture) -> float:
    from PIL import ImageStat

    return ImageStat.Stat(logo.image.convert("L"), logo.image.getchannel("A")).mean[0]


class SvgPen(Pen[Theme]):
    def __init__(self, theme: Theme) -> None:
        self.ink, self.theme, self.edition = Ink.COLOUR, theme, STANDARD
        self._parts: list[str] = []

    def document(self, side: float) -> str:
        """A square around the origin."""
        box = numbers(-side / 2, -side / 2, side, side)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" '
            f'stroke-linecap="round" stroke-linejoin="round">{"".join(self._parts)}</svg>'
        )

    def draw(
        self, path: Path, fill: Rgb | None = None, stroke: Rgb | None = None, width_mm: float = 0.25
    ) -> None:
        self._parts.append(
            f'<path d="{_outline(path)}" fill="{css_colour(fill)}" stroke="{css_colour(stroke)}" '
            f'stroke-width="{width_mm:g}"/>'
        )

    def write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        style = f'font-family="{font}" font-size="{size_mm:g}" fill="{css_colour(colour)}"'
        self._parts.append(f'<text x="{start[0]:g}" y="{start[1]:g}" {style}>{escape(text)}</text>')

    def picture(self, picture: Picture, box: Rect, opacity: float = 1, covering: bool = False) -> None:
        picture.image.save(png := BytesIO(), "PNG")
        self._parts.append(
            f'<image x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}" '
            f'opacity="{opacity:g}" '
            f'preserveAspectRatio="xMidYMid {"slice" if covering else "meet"}" '
            f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
        )

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        art()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        self._parts.append(f'<g transform="translate({x:g} {y:g}) scale({scale:g}) rotate({degrees:g})">')
        yield
        self._parts.append("</g>")

    @contextmanager
    def inside(self, path: Path) -> Iterator[None]:
        clip = f"c{len(self._parts)}"
        self._parts.append(
            f'<clipPath id="{clip}"><path d="{_outline(path)}"/></clipPath><g clip-path="url(#{clip})">'
        )
        yield
        self._parts.append("</g>")


def css_colour(colour: Rgb | None) -> str:
    return "none" if colour is None else "#" + bytes(map(round, colour)).hex()


def _outline(path: Path) -> str:
    return "".join(
        f"M{numbers(*values[:2])}h{numbers(values[2])}v{numbers(values[3])}h{numbers(-values[2])}Z"
        if command == "R"
        else command + numbers(*values)
        for command, values in path
    )
