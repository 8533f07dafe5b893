"""A designer's logo and background, placed so that the words around them still show."""

from functools import lru_cache
from typing import Any

from sheetkit.files.art import BACKGROUND, LOGO
from sheetkit.files.values import Picture
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import TEXT, WHITE, Rgb
from sheetkit.printing.drawing.paths import rectangle, rounded
from sheetkit.printing.drawing.pen import Align, Pen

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
    darkest, brightest = (
        image.convert("L").resize((200, 150)).filter(ImageFilter.MedianFilter(3)).getextrema()
    )
    assert isinstance(darkest, int) and isinstance(brightest, int)
    share = (
        _BRIGHTEST / max(brightest, _BRIGHTEST)
        if is_white
        else (255 - _DARKEST) / (255 - min(darkest, _DARKEST))
    )
    return Picture(
        image.convert("RGB").point(lambda level: round(level * share + (1 - share) * 255 * (not is_white)))
    )


@lru_cache(maxsize=4)
def _mean_grey(logo: Picture) -> float:
    from PIL import ImageStat

    return ImageStat.Stat(logo.image.convert("L"), logo.image.getchannel("A")).mean[0]
