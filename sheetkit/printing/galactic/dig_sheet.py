"""The Dig Sheet."""

from collections.abc import Hashable

from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.elements import GEMS, Element
from sheetkit.galactic.mine import Bonus, Mine, Rock
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper import fields
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.geometry import Geometry, geometry_of
from sheetkit.paper.pages import DigPage, kit_name
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import QUIET_TEXT, RULE, WHITE
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.own_art import draw_own_logo
from sheetkit.printing.drawing.paths import rectangle, rounded
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.galactic.asteroid import draw_arrow, draw_asteroid, draw_open_frame, inner_open_cells
from sheetkit.printing.galactic.background import draw_background, draw_card, draw_logo, draw_rocket
from sheetkit.printing.galactic.boulders import MOST_CRATERS, draw_boulder
from sheetkit.printing.galactic.fiducials import draw_code, draw_markers
from sheetkit.printing.galactic.manifest import Origin
from sheetkit.printing.galactic.terms import elements_on
from sheetkit.printing.galactic.theme import SheetPen, draw_icon
from sheetkit.printing.galactic.tracks import HINT_MM, draw_tracks

# As shares of a cell. The corners stay bare, for the reader to take the paper's white from.
_ICON_SHARE = 0.72
_BOULDER_SHARE = 0.88


def draw_dig_sheet(
    pen: SheetPen, page: DigPage, title: str, player: str, description: str, origin: Origin
) -> None:
    geometry = geometry_of(page)
    draw_without_code(pen, page, geometry, description)
    pen.stamp(("markers", page.paper), lambda: draw_markers(pen, geometry))
    title = pen.edition.name(title)
    title = pen.say("Game {number}: {title}", number=origin.game, title=title) if origin.game else title
    pen.stamp(
        (page.paper, page.kit, page.sheet.roll_sheet, title),
        lambda: _draw_heading(pen, page, title, geometry),
    )
    heading, name = geometry.panels["title"], geometry.fields[fields.NAME]
    pen.text(str(page.number), heading.x + 112, heading.y + 6.9, 5, pen.theme.accent, room_mm=12)
    pen.text(player, *name.centre, 5, align=Align.CENTRE, room_mm=name.width - 3)
    draw_code(pen, page, geometry.code)


def draw_without_code(pen: SheetPen, page: DigPage, geometry: Geometry, description: str = "") -> None:
    """With no markers or heading either, so that a picture of a sheet is never scanned as one."""
    mine = page.sheet.mine
    pen.stamp(
        (_blank_key(page, geometry), description), lambda: _draw_blank(pen, page.sheet, geometry, description)
    )
    for cell in sorted(mine.cells):
        draw_ground(pen, mine, cell, geometry.fields[fields.cell(cell)])
    _draw_bonuses(pen, mine, geometry)


def draw_ground(pen: SheetPen, mine: Mine, cell: Cell, box: Rect, pale: bool = True) -> None:
    if (ground := mine.cells[cell]) is Rock.BOULDER:
        draw_boulder(pen, _craters_of(mine, cell), *box.centre, _BOULDER_SHARE * box.width, pale)
    elif ground is not Rock.EMPTY:
        draw_icon(pen, ground, *box.centre, _ICON_SHARE * box.width, pale)


def _craters_of(mine: Mine, boulder: Cell) -> int:
    paying = sorted(mine.boulder_bonus)
    return paying.index(boulder) + 1 if boulder in paying and len(paying) <= MOST_CRATERS else 0


def _blank_key(page: DigPage, geometry: Geometry) -> Hashable:
    """What the sheets of a kit share, whatever was dealt to them."""
    sheet, mine = page.sheet, page.sheet.mine
    digs = frozenset((element, *dig) for element, digs in sheet.bonus_digs.items() for dig in digs.items())
    outline = mine.columns, mine.rows, frozenset(mine.cells), mine.open
    tracks = frozenset(sheet.capacity.items()), digs, sheet.gold_shop, elements_on(sheet)
    legends = bool(mine.row_bonus or mine.column_bonus), bool(mine.boulder_bonus), bool(mine.boulders)
    return page.paper, geometry.code, outline, tracks, legends


def _draw_blank(pen: SheetPen, sheet: Sheet, geometry: Geometry, description: str) -> None:
    mine, frame, used = sheet.mine, geometry.frame, elements_on(sheet)
    grid, card = geometry.panels["mine"], geometry.panels["boulders"]
    gems = Rect(frame.right - 11, frame.y + 106.3, 10, 77.9)
    spine = Rect(frame.right - 11, frame.y + 14, 10, 77)
    starless = (
        frame._replace(height=12),
        Rect(grid.x - 6.5, grid.y - 6.5, grid.width + 6.5, 6),
        Rect(grid.x - 6.5, grid.y, 6, grid.height),
        Rect(card.x, card.y - 14, 17, 14),
        Rect(card.right - 15, card.y - 14, 15, 14),
        # Stars in the gaps between cards would look like dirt.
        Rect(card.right, frame.y, gems.x - card.right, frame.height),
        Rect(frame.x, card.y, frame.width, frame.height),
        gems,
        spine,
    )
    draw_background(pen, frame, starless)
    draw_rocket(pen, frame.x + 5, frame.y + 23, 12, degrees=8)
    author = pen.edition.author and pen.say("Design: {author}.", author=pen.edition.author)
    _draw_spine(pen, " ".join(filter(None, (pen.edition.name(description), author))), spine)
    if Element.NEBULITE in used:
        _draw_gems(pen, gems, [gem for gem in GEMS if gem in used])
    cells = {cell: geometry.fields[fields.cell(cell)] for cell in sorted(mine.cells)}
    draw_asteroid(pen, mine, cells, grid)
    _draw_legend(pen, mine, geometry)
    draw_tracks(pen, sheet, geometry)
    if mine.boulder_bonus:
        draw_card(pen, card)
        pen.text(pen.say("Boulders"), card.x + 1.5, card.y + 2.8, 3, room_mm=16.5)
        pen.prose(
            pen.say("dig all around one to get"),
            Rect(card.x + 1.5, card.y + 4.6, 16.5, 6.4),
            HINT_MM,
            QUIET_TEXT,
        )


def _draw_spine(pen: SheetPen, text: str, box: Rect) -> None:
    """Down the right edge, as on a book."""
    with pen.at(*box.centre, degrees=90):
        room = Rect.around(0, 0, box.height, box.width - 1)
        pen.prose(text, room, 3.2, pen.theme.quiet_on_sky, Align.CENTRE, centred=True)


def _draw_gems(pen: SheetPen, box: Rect, gems: list[Element]) -> None:
    """Those that count for Nebulite."""
    draw_card(pen, box, pen.theme.colour_of(Element.NEBULITE))
    room = Rect(box.x + 0.4, box.y + 1, box.width - 0.8, 7)
    pen.prose(pen.say("GEM TYPES"), room, 2.5, align=Align.CENTRE, font=Font.DISPLAY, centred=True)
    for index, gem in enumerate(gems):
        draw_icon(pen, gem, box.centre[0], box.y + 12.3 + 8.6 * index, 5.6)


def _draw_legend(pen: SheetPen, mine: Mine, geometry: Geometry) -> None:
    """In the two corners below the mine, which no outline can reach."""
    card, colour = geometry.panels["boulders"], pen.theme.on_sky
    x, y = card.x + 7.8, card.y - 8.6
    inner = inner_open_cells(mine)
    draw_arrow(pen, x - (2.6 if inner else 0), y)
    if inner:
        sample = Rect.around(x + 3, y - 1, 4)
        pen.draw(rectangle(sample), WHITE)
        draw_open_frame(pen, sample)
    pen.prose(pen.say("Start at an open side"), Rect(x - 7, y + 1.2, 14, 6.8), HINT_MM, colour, Align.CENTRE)
    if mine.row_bonus or mine.column_bonus:
        room = Rect(card.right - 13, card.y - 13.4, 13.6, 12.8)
        pen.prose(
            pen.say("Fill a row or column for its bonus"), room, HINT_MM, colour, Align.CENTRE, centred=True
        )


def _draw_heading(pen: SheetPen, page: DigPage, title: str, geometry: Geometry) -> None:
    theme, box = pen.theme, geometry.panels["title"]
    if width := draw_own_logo(pen, Rect(box.x + 0.5, box.y + 0.8, 26, 9.6), theme.sky):
        pen.text(title, box.x + width + 3, box.y + 5.6, 7, theme.on_sky, Font.DISPLAY, room_mm=69 - width)
    else:
        draw_logo(pen, box.x + 0.5, box.y + 2.3, 3)
        pen.text(title, box.x + 0.3, box.y + 7.3, 6.6, theme.on_sky, Font.DISPLAY, room_mm=72)
    for label, value, left, room in (
        (pen.say("ROLL SHEET"), roll_sheet_name(page.sheet.roll_sheet), 75, 20),
        (pen.say("KIT"), kit_name(page.kit), 98, 12),
        (pen.say("SHEET"), "", 112, 12),
    ):
        pen.text(label, box.x + left, box.y + 2.6, HINT_MM, theme.quiet_on_sky, room_mm=room)
        pen.text(value, box.x + left, box.y + 6.9, 3.8, theme.on_sky, room_mm=room)


def _draw_bonuses(pen: SheetPen, mine: Mine, geometry: Geometry) -> None:
    lines = {f"row.{row + 1}": bonus for row, bonus in sorted(mine.row_bonus.items())}
    lines |= {f"column.{column_name(column)}": bonus for column, bonus in sorted(mine.column_bonus.items())}
    for name, bonus in lines.items():
        box = geometry.extras[f"bonus.{name}"]
        _draw_chip(pen, box, min(box.width, box.height) / 2 if len(bonus) == 1 else 2)
        draw_bonus(pen, bonus, box.grown(-0.5))
    for cell, bonus in sorted(mine.boulder_bonus.items()):
        box = geometry.extras[f"bonus.boulder.{cell}"]
        _draw_chip(pen, box, 1.2)
        label_mm, craters = 0.33 * box.width, _craters_of(mine, cell)
        (x, y), size = (box.x + label_mm / 2 + 0.4, box.centre[1]), min(3.8, 0.55 * box.height)
        if craters and box.height > 7:
            draw_boulder(pen, craters, x, y - 1.2, min(5.2, label_mm - 0.8))
            y, size = y + 3, HINT_MM
        elif craters:
            draw_boulder(pen, craters, box.x + 2.6, y, 3.7)
            x, label_mm = x + 4.2, label_mm + 4
        pen.text(str(cell), x, y, size, align=Align.CENTRE, room_mm=0.33 * box.width - 0.3)
        draw_bonus(pen, bonus, Rect(box.x + label_mm, box.y, box.width - label_mm, box.height).grown(-0.35))


def _draw_chip(pen: SheetPen, box: Rect, corner_mm: float) -> None:
    shape = Rect(0, 0, box.width, box.height)
    with pen.at(box.x, box.y):
        pen.stamp(
            (shape, corner_mm), lambda: pen.draw(rounded(shape.grown(-0.1), corner_mm - 0.1), WHITE, RULE)
        )


def draw_bonus(pen: SheetPen, bonus: Bonus, box: Rect) -> None:
    step = max(box.width, box.height) / len(bonus)
    size = min(0.9 * step, 0.9 * min(box.width, box.height), 6.6) * (0.85 if len(bonus) == 1 else 1)
    x, y = box.centre
    for index, element in enumerate(bonus):
        offset = (index - (len(bonus) - 1) / 2) * step
        draw_icon(pen, element, *((x + offset, y) if box.width >= box.height else (x, y + offset)), size)
