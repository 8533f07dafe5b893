"""The pictures and the typeface of the printed sheets and cards."""

from functools import cache
from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from sheetkit.files.layouts import default_box
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Rock
from sheetkit.gempacked.cards import Card
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.svg import SvgPen
from sheetkit.printing.galactic.icon_pictures import icon_svg
from sheetkit.printing.gempacked.geminos import draw_gemino
from sheetkit.printing.gempacked.sky_folk import draw_sky_folk
from sheetkit.printing.gempacked.theme import CardTheme
from sheetkit.typeface import face_path

router = APIRouter(prefix="/art", tags=["art"])

_SVG = "image/svg+xml"
_TTF = "font/ttf"
# Art changes only with a release, and a painted mine shows each icon many times.
_KEEP = {"Cache-Control": "private, max-age=86400"}
# Around art that is 100 wide: room for a character's hat and arms.
_CHARACTER_SIDE = 160


def gives(media_type: str) -> dict[int | str, dict[str, Any]]:
    """For OpenAPI, where a route's answer is not JSON."""
    return {200: {"content": {media_type: {}}}}


@router.get("/elements/{name}.svg", response_class=Response, responses=gives(_SVG))
def element_icon(name: Element | Literal["boulder"]) -> Response:
    """An element's icon, or a boulder's."""
    return Response(icon_svg(Rock.BOULDER if name == "boulder" else name), media_type=_SVG, headers=_KEEP)


@router.get("/cards/{card}.svg", response_class=Response, responses=gives(_SVG))
def card_character(card: Card) -> Response:
    """The character on a GemPacked card, as it looks in a player's hand."""
    return Response(_character(card), media_type=_SVG, headers=_KEEP)


@router.get("/fonts/{font}.ttf", response_class=Response, responses=gives(_TTF))
def typeface(font: Font) -> Response:
    """A typeface of the sheets."""
    return FileResponse(face_path(font), media_type=_TTF, headers=_KEEP)


@cache
def _character(card: Card) -> str:
    pen = SvgPen(CardTheme(default_box().look))
    if card.colour and card.shape:
        draw_gemino(pen, card.colour, card.shape, 0, 8, 100)
    else:
        draw_sky_folk(pen, card, True, 0, 0, 108)
    return pen.document(_CHARACTER_SIDE)
