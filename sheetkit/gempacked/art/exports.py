"""Pieces as pictures: for print-on-demand, as a contact sheet, and for Tabletop Simulator."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from reportlab.lib.units import mm

from sheetkit.documents.output import png_bytes
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import QUIET_TEXT, rounded
from sheetkit.drawing.pdf import Pdf
from sheetkit.drawing.pdfium import map_pages, render_pdf
from sheetkit.drawing.pen import STANDARD, Align, Edition
from sheetkit.gempacked.art.cards import draw_ground, draw_piece, face_of, size_of
from sheetkit.gempacked.art.theme import CardTheme
from sheetkit.gempacked.formats import POKER_MM, Side
from sheetkit.gempacked.rules.box import Box, Deck, Look, Piece
from sheetkit.gempacked.rules.components import GOALS, ROCKETS, STARS, Card, Item


class Finish(NamedTuple):
    """What a picture of a piece depends on, besides its box."""

    ink: Ink = Ink.COLOUR
    has_markers: bool = True
    edition: Edition = STANDARD


def render_pieces(
    sides: Sequence[tuple[Piece, Side]], look: Look, finish: Finish, px_per_mm: float, bleed_mm: float = 0
) -> Iterator[Image.Image]:
    """RGB, each with its sides rounded to whole pixels."""
    if not sides:
        return
    pdf, theme = Pdf(), CardTheme(look, finish.ink, finish.has_markers)
    for piece, side in sides:
        width, height = (round((mm_ + 2 * bleed_mm) * px_per_mm) / px_per_mm for mm_ in size_of(piece, look))
        with pdf.page((width, height), finish.ink, theme, finish.edition) as pen:
            draw_ground(pen, Rect(0, 0, width, height).grown(1))
            with pen.at(width / 2, height / 2):
                draw_piece(pen, piece, side)
    # pypdfium2 rounds sizes up, so 825.0001 pixels would become 826.
    scale = px_per_mm / mm * (1 - 1e-5)
    yield from map_pages(pdf.to_bytes(), lambda page: page.render(scale=scale).to_pil().convert("RGB"))


DPI = 300
# An eighth of an inch.
BLEED_MM = 3.175
_MM_AN_INCH = 25.4


def png_files(
    box: Box, finish: Finish, sides: tuple[Side, ...], bleed_mm: float
) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. A front and its back have one name, in two folders."""
    for prefix, pieces in (("", box.cards), ("token-", box.tokens)):
        for side in sides:
            # Most backs and all tokens have twins, and are drawn once.
            twins: dict[object, list[int]] = {}
            for index, piece in enumerate(pieces):
                shows = face_of(piece, side, box.look) or (piece.item if side is Side.FRONT else None)
                twins.setdefault((shows, piece.deck, piece.recipe), []).append(index)
            firsts = [(pieces[indexes[0]], side) for indexes in twins.values()]
            pictures = render_pieces(firsts, box.look, finish, DPI / _MM_AN_INCH, bleed_mm)
            for indexes, picture in zip(twins.values(), pictures, strict=True):
                content = as_png(picture)
                yield from ((f"{prefix}{side}s/{i + 1:03}-{pieces[i].item}.png", content) for i in indexes)


def as_png(picture: Image.Image) -> bytes:
    # Harder compression takes three times as long, for a tenth of the size.
    return png_bytes(picture, dpi=(DPI, DPI), compress_level=3)


# About that of a page on its side.
_ASPECT = 1.5
# As shares of a piece's width.
_GAP, _CAPTION = 0.08, 0.2


def contact_sheet(pieces: Sequence[Piece], look: Look, finish: Finish, width_px: int) -> Image.Image:
    """The fronts, each over its number of copies, then a back from each deck."""
    copies = Counter((piece.item, piece.recipe) for piece in pieces)
    fronts = {(piece.item, piece.recipe): piece for piece in pieces}
    backs = {piece.deck: piece for piece in pieces[::-1] if piece.deck}
    shown = [(piece, Side.FRONT, f"× {copies[kind]}") for kind, piece in fronts.items()]
    shown += [(piece, Side.BACK, f"{deck} back") for deck, piece in reversed(backs.items())]

    width, height = size_of(pieces[0], look)
    gap, caption = _GAP * width, _CAPTION * width
    across, down = width + gap, height + caption + gap
    columns = max(3, math.ceil(math.sqrt(len(shown) * _ASPECT * down / across)))
    size_mm = gap + columns * across, gap + math.ceil(len(shown) / columns) * down
    pdf, theme = Pdf(), CardTheme(look, finish.ink, finish.has_markers)
    with pdf.page(size_mm, finish.ink, theme, finish.edition) as pen:
        for index, (piece, side, words) in enumerate(shown):
            box = Rect(gap + index % columns * across, gap + index // columns * down, width, height)
            with pen.inside(rounded(box, gap / 2)):
                draw_ground(pen, box)
                with pen.at(*box.centre):
                    draw_piece(pen, piece, side)
            y = box.bottom + 0.6 * caption
            pen.text(words, box.centre[0], y, 0.6 * caption, QUIET_TEXT, align=Align.CENTRE)
    return Image.fromarray(render_pdf(pdf.to_bytes(), width_px / size_mm[0]))


SAVED_OBJECT = "gempacked.json"
COLUMNS, ROWS = 10, 7
# The last slot is the face that others see of a card in a hand.
_A_SHEET = COLUMNS * ROWS - 1
_MOST_PX = 4096
_MOST_PX_PER_MM = 10
_IDS_A_SHEET = 100
_PILE_STEP = 3
_ROUNDED, _ROUND = 0, 4


def tabletop_files(box: Box, finish: Finish, title: str, folder: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. The saved object finds the sheets in `folder`."""
    slots: dict[Piece, tuple[int, int]] = {}
    sheets: dict[int, dict[str, Any]] = {}
    for what, pieces, outline in (("cards", box.cards, _ROUNDED), ("tokens", box.tokens, _ROUND)):
        for number, start in enumerate(range(0, len(pieces), _A_SHEET), 1):
            batch, key = pieces[start : start + _A_SHEET], len(sheets) + 1
            slots |= {piece: (key, slot) for slot, piece in enumerate(batch)}
            names = {side: f"{what}-{number}-{side}s.png" for side in Side}
            yield from ((name, as_png(_sheet(batch, side, box.look, finish))) for side, name in names.items())
            # As the game saves it: the path as it is, with its spaces and backslashes.
            paths = (str((folder / name).absolute()) for name in names.values())
            face, back = ("file:///" + path.removeprefix("/") for path in paths)
            sheets[key] = {
                "FaceURL": face,
                "BackURL": back,
                "NumWidth": COLUMNS,
                "NumHeight": ROWS,
                "BackIsHidden": False,
                "UniqueBack": True,
                "Type": outline,
            }
    titles: dict[Item, str] = {card: finish.edition.name(title) for card, title in box.look.titles.items()}

    def card_of(piece: Piece, placed: dict[str, Any]) -> dict[str, Any]:
        key, slot = slots[piece]
        name = {"Name": "Card", "Nickname": titles.get(piece.item, piece.item.label)}
        card = {"CardID": _IDS_A_SHEET * key + slot, "HideWhenFaceDown": True}
        return name | card | placed | {"CustomDeck": {str(key): sheets[key]}}

    piles = []
    for index, (name, pile) in enumerate(_piles(box).items()):
        placed = _placed(pile[0], box.look, index)
        cards = [card_of(piece, placed) for piece in pile]
        deck = {
            "Name": "DeckCustom",
            "Nickname": name,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
            "ContainedObjects": cards,
        }
        piles.append(placed | deck if len(cards) > 1 else cards[0])
    yield SAVED_OBJECT, json.dumps({"SaveName": title, "ObjectStates": piles}, indent=1).encode()


def _sheet(pieces: Sequence[Piece], side: Side, look: Look, finish: Finish) -> Image.Image:
    width, height = size_of(pieces[0], look)
    px_per_mm = min(_MOST_PX // COLUMNS / width, _MOST_PX // ROWS / height, _MOST_PX_PER_MM)
    hidden = Piece(Card.RED_SQUARE if isinstance(pieces[0].item, Card) else pieces[0].item, Deck.GOLD, 1)
    sides = [*((piece, side) for piece in pieces), (hidden, Side.BACK)]
    across, down = round(width * px_per_mm), round(height * px_per_mm)
    sheet = Image.new("RGB", (COLUMNS * across, ROWS * down))
    pictures = render_pieces(sides, look, finish, px_per_mm)
    for slot, picture in zip((*range(len(pieces)), _A_SHEET), pictures, strict=True):
        sheet.paste(picture, (slot % COLUMNS * across, slot // COLUMNS * down))
    return sheet


def _piles(box: Box) -> dict[str, list[Piece]]:
    """As set-up wants them: a star's back would show in a deck."""
    piles: dict[str, list[Piece]] = {}
    for piece in box.cards:
        name = "Rockets" if piece.item in ROCKETS else f"{piece.deck} deck".capitalize()
        piles.setdefault("Stars" if piece.item in STARS else name, []).append(piece)
    for piece in box.tokens:
        piles.setdefault(f"{str(piece.deck).capitalize()} Pips", []).append(piece)
    return piles


def _placed(top: Piece, look: Look, index: int) -> dict[str, Any]:
    scale = round(size_of(top, look)[1] / POKER_MM[1], 3)
    turn = {"rotX": 0, "rotY": 180, "rotZ": 0 if top.item in GOALS else 180}
    size = {"scaleX": scale, "scaleY": 1, "scaleZ": scale}
    return {"Transform": {"posX": _PILE_STEP * index, "posY": 1, "posZ": 0, **turn, **size}}
