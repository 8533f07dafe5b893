"""Reads a blank print back, to see whether a designer's art could be taken for marks."""

from collections.abc import Iterator

from sheetkit.api.galactic.printing import preview_sheet, sheets_of
from sheetkit.api.support.concerns import Concern
from sheetkit.api.support.orders import PrintOrder
from sheetkit.files.art import BACKGROUND, LOGO
from sheetkit.files.values import Layout
from sheetkit.galactic.elements import Element
from sheetkit.messages import Phrasebook
from sheetkit.paper import fields
from sheetkit.paper.fields import Group
from sheetkit.paper.pages import Ink
from sheetkit.paper.reading import BLANK

_SEED = "art"
_WIDTH_PX = 2100
# A printer makes pale tones darker than a screen does. So a field must still look blank when darkened.
_PRINTERS_GAMMA, _SURELY_BLANK = 1.5, 0.7
_AS_IT_SHOWS = "Make it a broad, filled shape, without thin dark lines, rings, digits or crosses."


def art_concerns(layout: Layout) -> Iterator[Concern]:
    from io import BytesIO

    from sheetkit.reading.detections import SheetSeen
    from sheetkit.reading.reader import read_file

    mine, suspects = next(sheets_of(layout, _SEED, False)).sheet.mine, set[str]()
    for ink in (Ink.COLOUR, Ink.GREY):
        picture = preview_sheet(layout, PrintOrder(Phrasebook({}), seed=_SEED, ink=ink), _WIDTH_PX)
        darker = picture.point(lambda level: round(255 * (level / 255) ** _PRINTERS_GAMMA))
        darker.save(scan := BytesIO(), "JPEG", quality=92)
        if not isinstance(seen := next(read_file(scan.getvalue())), SheetSeen):
            message = "a blank print with this art cannot be read. Try a calmer background or logo."
            yield Concern("warning", message, [f"art {BACKGROUND}", f"art {LOGO}"])
            return
        for name in (
            fields.parse(name)
            for name, guess in seen.reading.guesses.items()
            if guess.get(BLANK, 0) < _SURELY_BLANK
        ):
            if name.group is not Group.TRACK and (
                shown := mine.cells[name.cell] if name.cell else name.element
            ):
                suspects.add(shown)
    for what in sorted(each for each in suspects if each in layout.art):
        label = what.label if isinstance(what, Element) else f"the {what}"
        yield Concern(
            "warning", f"the icon of {label} looks like a player's mark. {_AS_IT_SHOWS}", [f"art {what}"]
        )
