"""The Dig Sheet."""

from collections.abc import Hashable

from sheetkit.galactic.cells import column_name
from sheetkit.galactic.elements import GEMS, Element
from sheetkit.galactic.mine import Bonus, Mine, Rock
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper import fields
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.geometry import Geometry, geometry_of
from sheetkit.paper.pages import DigPage, kit_name
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import QUIET_TEXT, RULE, WHITE
from sheetkit.printing.drawing.fonts import Font, evenly_wrapped, printable, wrapped
from sheetkit.printing.drawing.paths import rectangle, rounded
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.galactic.asteroid import draw_arrow, draw_asteroid, draw_open_frame, inner_open_cells
from sheetkit.printing.galactic.background import draw_background, draw_card, draw_logo, draw_rocket
from sheetkit.printing.galactic.fiducials import draw_code, draw_markers
from sheetkit.printing.galactic.manifest import Origin
from sheetkit.printing.galactic.theme import SheetPen, draw_icon
from sheetkit.printing.galactic.tracks import draw_tracks

# As shares of a cell. The corners stay bare, for the reader to take the paper's white from.
_ICON_SHARE = 0.7
_BOULDER_SHARE = 0.86
# Millimetres, and the lines that the edge has room for.
_DESCRIPTION_SIZES = ((3.2, 2), (2.7, 2), (2.3, 3))


def draw_dig_sheet(
    pen: SheetPen, page: DigPage, title: str, player: str, description: str, origin: Origin
) -> None:
    geometry, mine = geometry_of(page), page.sheet.mine
    pen.stamp(
        (_blank_key(page, geometry), description), lambda: _draw_blank(pen, page.sheet, geometry, description)
    )
    for cell, ground in sorted(mine.cells.items()):
        if ground is not Rock.EMPTY:
            box = geometry.fields[fields.cell(cell)]
            share = _BOULDER_SHARE if ground is Rock.BOULDER else _ICON_SHARE
            draw_icon(pen, ground, *box.centre, share * box.width, pale=True)
    _draw_bonuses(pen, mine, geometry)
    _draw_heading(
        pen, page, f"Game {origin.game}: {title}" if origin.game else title, geometry.panels["title"]
    )
    name = geometry.fields[fields.NAME]
    pen.text(
        player,
        *name.centre,
        5,
        align=Align.CENTRE,
        room_mm=name.width - 3,
    )
    draw_code(pen, page, geometry.code)


def _blank_key(page: DigPage, geometry: Geometry) -> Hashable:
    """What the sheets of a kit share, whatever was dealt to them."""
    sheet, mine = page.sheet, page.sheet.mine
    digs = frozenset((element, *dig) for element, digs in sheet.bonus_digs.items() for dig in digs.items())
    outline = mine.columns, mine.rows, frozenset(mine.cells), mine.open
    tracks = frozenset(sheet.capacity.items()), digs, sheet.gold_shop
    legends = bool(mine.row_bonus or mine.column_bonus), bool(mine.boulder_bonus)
    return page.paper, geometry.code, outline, tracks, legends


def _draw_blank(pen: SheetPen, sheet: Sheet, geometry: Geometry, description: str) -> None:
    mine, frame = sheet.mine, geometry.frame
    grid, card = geometry.panels["mine"], geometry.panels["boulders"]
    gems = Rect(frame.right - 11, frame.y + 106.3, 10, 77.9)
    spine = Rect(frame.right - 11, frame.y + 14, 10, 77)
    starless = (
        frame._replace(height=12),
        Rect(grid.x - 6.5, grid.y - 6.5, grid.width + 6.5, 6),
        Rect(grid.x - 6.5, grid.y, 6, grid.height),
        Rect(card.x, card.y - 12, 14, 12),
        Rect(card.right - 14, card.y - 12, 14, 12),
        # Stars in the gaps between cards would look like dirt.
        Rect(card.right, frame.y, gems.x - card.right, frame.height),
        Rect(frame.x, card.y, frame.width, frame.height),
        gems,
        *([spine] if description else []),
    )
    draw_background(pen, frame, starless)
    draw_rocket(pen, frame.x + 5.8, frame.y + 23, 13, degrees=14)
    _draw_description(pen, description, spine)
    _draw_gems(pen, gems)
    cells = {cell: geometry.fields[fields.cell(cell)] for cell in sorted(mine.cells)}
    draw_asteroid(pen, mine, cells, grid)
    _draw_legend(pen, mine, geometry)
    draw_tracks(pen, sheet, geometry)
    draw_card(pen, card)
    draw_icon(pen, Rock.BOULDER, card.x + 4, card.centre[1], 5.8)
    pen.text("Boulders", card.x + 7.6, card.y + 3.2, 2.4)
    pen.paragraph("dig all around", card.x + 7.6, card.y + 6, 2.1, 9, QUIET_TEXT)
    if not mine.boulder_bonus:
        pen.text("No boulder pays a bonus in this mine.", card.x + 20, card.centre[1], 2.8, QUIET_TEXT)
    heading = geometry.panels["title"]
    draw_logo(pen, heading.x + 0.5, heading.y + 3.7, 5.7)
    draw_markers(pen, geometry)


def _draw_description(pen: SheetPen, description: str, box: Rect) -> None:
    """Down the right edge, as on the spine of a book."""
    for size, most in _DESCRIPTION_SIZES:
        if len(wrapped(printable(description), Font.PLAIN, size, box.height)) <= most:
            break
    lines = evenly_wrapped(printable(description), Font.PLAIN, size, box.height)
    if len(lines) > most:
        lines = [*lines[: most - 1], " ".join(lines[most - 1 :])]
    with pen.at(*box.centre, degrees=90):
        for index, line in enumerate(lines):
            y = (index - (len(lines) - 1) / 2) * 1.25 * size
            pen.text(line, 0, y, size, pen.theme.quiet_on_sky, Font.PLAIN, Align.CENTRE, box.height)


def _draw_gems(pen: SheetPen, box: Rect) -> None:
    """Those that count for Nebulite."""
    draw_card(pen, box, pen.theme.colour_of(Element.NEBULITE))
    x = box.centre[0]
    for word, down in (("GEM", 3), ("TYPES", 5.9)):
        pen.text(word, x, box.y + down, 2.5, font=Font.DISPLAY, align=Align.CENTRE)
    for index, gem in enumerate(GEMS):
        y = box.y + 12.3 + 8.6 * index
        draw_icon(pen, gem, x, y, 5.6)


def _draw_legend(pen: SheetPen, mine: Mine, geometry: Geometry) -> None:
    """In the two corners below the mine, which no outline can reach."""
    card, colour = geometry.panels["boulders"], pen.theme.on_sky
    x, y = card.x + 6.5, card.y - 8.6
    inner = inner_open_cells(mine)
    for side in (-1.6, 1.6):
        draw_arrow(pen, x + side - (2.6 if inner else 0), y)
    if inner:
        sample = Rect.around(x + 3, y - 1, 4)
        pen.draw(rectangle(sample), WHITE)
        draw_open_frame(pen, sample)
    pen.paragraph("Start at an open side", x, y + 2.7, 2.3, 12, colour, Align.CENTRE)
    if mine.row_bonus or mine.column_bonus:
        pen.paragraph(
            "Fill a row or column for its bonus", card.right - 6, y + 0.4, 2.2, 12, colour, Align.CENTRE
        )


def _draw_heading(pen: SheetPen, page: DigPage, title: str, box: Rect) -> None:
    theme = pen.theme
    pen.text(title, box.x + 0.5, box.y + 8.7, 3.7, theme.quiet_on_sky, room_mm=62)
    for label, value, left, room, size, colour in (
        ("ROLL SHEET", roll_sheet_name(page.sheet.roll_sheet), 68, 19, 4.2, theme.on_sky),
        ("KIT", kit_name(page.kit), 90, 18, 7, theme.on_sky),
        ("SHEET", str(page.number), 111, 14, 7, theme.accent),
    ):
        pen.text(label, box.x + left, box.y + 2.3, 2.1, theme.quiet_on_sky)
        pen.text(value, box.x + left, box.y + 6.7, size, colour, room_mm=room)


def _draw_bonuses(pen: SheetPen, mine: Mine, geometry: Geometry) -> None:
    lines = {f"row.{row + 1}": bonus for row, bonus in sorted(mine.row_bonus.items())}
    lines |= {f"column.{column_name(column)}": bonus for column, bonus in sorted(mine.column_bonus.items())}
    for name, bonus in lines.items():
        box = geometry.extras[f"bonus.{name}"]
        _draw_chip(pen, box, min(box.width, box.height) / 2 if len(bonus) == 1 else 2)
        _draw_bonus(pen, bonus, box.grown(-0.5))
    for cell, bonus in sorted(mine.boulder_bonus.items()):
        box = geometry.extras[f"bonus.boulder.{cell}"]
        _draw_chip(pen, box, 1.2)
        label_mm = 0.33 * box.width
        size = min(3.8, 0.55 * box.height)
        x = box.x + label_mm / 2 + 0.4
        pen.text(str(cell), x, box.centre[1], size, align=Align.CENTRE, room_mm=label_mm - 0.3)
        _draw_bonus(pen, bonus, Rect(box.x + label_mm, box.y, box.width - label_mm, box.height).grown(-0.35))


def _draw_chip(pen: SheetPen, box: Rect, corner_mm: float) -> None:
    shape = Rect(0, 0, box.width, box.height)
    with pen.at(box.x, box.y):
        pen.stamp(
            (shape, corner_mm), lambda: pen.draw(rounded(shape.grown(-0.1), corner_mm - 0.1), WHITE, RULE)
        )


def _draw_bonus(pen: SheetPen, bonus: Bonus, box: Rect) -> None:
    step = max(box.width, box.height) / len(bonus)
    size = min(0.9 * step, 0.9 * min(box.width, box.height), 6.6) * (0.85 if len(bonus) == 1 else 1)
    x, y = box.centre
    for index, element in enumerate(bonus):
        offset = (index - (len(bonus) - 1) / 2) * step
        draw_icon(pen, element, *((x + offset, y) if box.width >= box.height else (x, y + offset)), size)
