"""The room of the tracks that a sheet has no use for. It stays pale, as the reader still looks there."""

from collections.abc import Collection
from random import Random

from sheetkit.galactic.elements import METALS, Element
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.paths import blob, circle, rounded
from sheetkit.printing.galactic.background import CARD_CORNER_MM, draw_card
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
    for card in _joined(_joined(idle)) if pen.theme.solid else ():
        draw_card(pen, card)
        with pen.inside(rounded(card, CARD_CORNER_MM)):
            _draw_hills(pen, card)


def _draw_hills(pen: SheetPen, card: Rect) -> None:
    """Broad and pale, so that nothing looks like a mark."""
    random, sky = Random(3), pen.theme.sky.pale()
    pen.draw(rounded(card, CARD_CORNER_MM), sky.lighter(0.6))
    for share, across, radius in ((0.95, 0.8, 0.2), (0.85, 0.14, 0.09)):
        pen.draw(
            circle(card.x + across * card.width, card.y + 0.3 * card.height, radius * card.height),
            sky.lighter(share),
        )
    for level, colour in (
        (0.5, sky.lighter(0.35)),
        (0.68, pen.theme.rock.pale().lighter(0.35)),
        (0.86, pen.theme.rock.pale()),
    ):
        ridge = [
            (card.x + 22 * step, card.y + (level + random.uniform(-0.2, 0.2)) * card.height)
            for step in range(-2, 8)
        ]
        pen.draw(blob([*ridge, (ridge[-1][0], card.bottom + 40), (ridge[0][0], card.bottom + 40)]), colour)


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
