"""The room of the tracks that a sheet has no use for. Format 1 keeps their bare circles, and no more."""

from collections.abc import Collection

from sheetkit.galactic.elements import METALS, Element
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import QUIET_TEXT
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import rounded
from sheetkit.printing.galactic.background import CARD_CORNER_MM
from sheetkit.printing.galactic.theme import SheetPen

# The element that a box is for, by a word in its name.
_OWNERS = {
    "metals": METALS[0],
    "gold_purchase": Element.GOLD,
    "pearl_choice": Element.SPACE_PEARL,
    "uranium_used": Element.URANIUM,
    **{element.value: element for element in Element},
}


def is_in_use(name: str, used: Collection[Element]) -> bool:
    """Of a field, a box for points or a card."""
    return next((_OWNERS[word] in used for word in name.split(".") if word in _OWNERS), True)


def draw_idle_tracks(pen: SheetPen, used: Collection[Element], geometry: Geometry) -> None:
    """Neighbouring cards become one."""
    idle = [
        card
        for name, card in geometry.panels.items()
        if not is_in_use(name, used) and any(card.holds(*box.centre) for box in geometry.fields.values())
    ]
    for card in _joined(_joined(idle)):
        if pen.theme.solid:
            pen.draw(rounded(card, CARD_CORNER_MM), pen.theme.sky.lighter(0.93))
        pen.text(pen.say("unused"), card.x + 1.6, card.y + 2.3, 2.5, QUIET_TEXT, Font.PLAIN, room_mm=12)


def _joined(cards: list[Rect]) -> list[Rect]:
    joined: list[Rect] = []
    for card in cards:
        last = joined[-1] if joined else None
        is_beside = (
            last and abs(last.y - card.y) + abs(last.height - card.height) < 0.1 and card.x - last.right < 2
        )
        is_below = (
            last and abs(last.x - card.x) + abs(last.width - card.width) < 0.1 and card.y - last.bottom < 2
        )
        if last and (is_beside or is_below):
            joined[-1] = Rect(last.x, last.y, card.right - last.x, card.bottom - last.y)
        else:
            joined.append(card)
    return joined
