"""The game's words in a print's language, and which elements a sheet has any use for."""

from sheetkit.galactic.elements import METALS, Element
from sheetkit.galactic.sheet import Sheet
from sheetkit.printing.galactic.theme import SheetPen


def name_of(pen: SheetPen, element: Element) -> str:
    return pen.edition.name(element.label)


def tell(pen: SheetPen, text: str, **values: object) -> str:
    """A gap such as {gold} takes that element's name, so that a translation renames it everywhere."""
    return pen.say(
        text, **{element: name_of(pen, element) for element in Element if element in text}, **values
    )


def elements_on(sheet: Sheet) -> frozenset[Element]:
    """Those that a player can come by. The metals share a card, so they count together."""
    mine = sheet.mine
    found = {ground for ground in mine.cells.values() if isinstance(ground, Element)}
    found.update(element for goal in mine.goals for element in goal.bonus)
    found.update(sheet.gold_shop if Element.GOLD in found else ())
    found.update(() if found.isdisjoint(METALS) else METALS)
    return frozenset(element for element in found if sheet.capacity[element])
