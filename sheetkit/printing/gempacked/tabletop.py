"""Sheets for Tabletop Simulator, and the saved object that makes decks of them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

from sheetkit.gempacked.box import Box, Deck, Look, Piece
from sheetkit.gempacked.cards import ROCKETS, STARS, Card
from sheetkit.paper.card_markers import POKER_MM, Side
from sheetkit.printing.gempacked.art import size_of
from sheetkit.printing.gempacked.exports import as_png
from sheetkit.printing.gempacked.pictures import Finish, render_pieces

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
            face, back = (_address_of(folder / name) for name in names.values())
            sheets[key] = {
                "FaceURL": face,
                "BackURL": back,
                "NumWidth": COLUMNS,
                "NumHeight": ROWS,
                "BackIsHidden": False,
                "UniqueBack": True,
                "Type": outline,
            }
    piles = [
        _pile(name, pieces, index, _translated(box.look, finish), slots, sheets)
        for index, (name, pieces) in enumerate(_piles(box))
    ]
    yield SAVED_OBJECT, json.dumps({"SaveName": title, "ObjectStates": piles}, indent=1).encode()


def _translated(look: Look, finish: Finish) -> Look:
    return replace(look, titles={card: finish.edition.name(title) for card, title in look.titles.items()})


def _address_of(path: Path) -> str:
    """As the game saves it: the path as it is, with its spaces and backslashes."""
    return "file:///" + str(path.absolute()).removeprefix("/")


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


def _piles(box: Box) -> list[tuple[str, list[Piece]]]:
    """As set-up wants them: a star's back would show in a deck."""
    piles: dict[str, list[Piece]] = {}
    for piece in box.cards:
        name = (
            "Rockets" if piece.item in ROCKETS else "Stars" if piece.item in STARS else f"{piece.deck} deck"
        )
        piles.setdefault(name.capitalize(), []).append(piece)
    for piece in box.tokens:
        piles.setdefault(f"{str(piece.deck).capitalize()} Pips", []).append(piece)
    return list(piles.items())


def _pile(
    name: str,
    pieces: Sequence[Piece],
    index: int,
    look: Look,
    slots: dict[Piece, tuple[int, int]],
    sheets: dict[int, dict[str, Any]],
) -> dict[str, Any]:
    scale = round(size_of(pieces[0], look)[1] / POKER_MM[1], 3)
    face_down = pieces[0].item not in (*STARS, *ROCKETS)
    transform = {"posX": _PILE_STEP * index, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180}
    transform |= {"rotZ": 180 * face_down}
    placed = {"Transform": transform | {"scaleX": scale, "scaleY": 1, "scaleZ": scale}}
    cards = []
    for piece in pieces:
        key, slot = slots[piece]
        title = look.titles[piece.item] if isinstance(piece.item, Card) else piece.item.label
        card = {
            "Name": "Card",
            "Nickname": title,
            "CardID": _IDS_A_SHEET * key + slot,
            "HideWhenFaceDown": True,
        }
        cards.append(card | placed | {"CustomDeck": {str(key): sheets[key]}})
    if len(cards) == 1:
        return cards[0]
    return placed | {
        "Name": "DeckCustom",
        "Nickname": name,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {str(key): sheets[key] for key in sorted({slots[piece][0] for piece in pieces})},
        "ContainedObjects": cards,
    }
