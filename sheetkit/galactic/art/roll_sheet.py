"""The Roll Sheet: a place for each face of each die, and the patterns that it offers."""

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import RULE, TEXT, WHITE, Rgb, line, rounded
from sheetkit.drawing.pen import Align
from sheetkit.galactic.art import parts
from sheetkit.galactic.art.theme import BLUE_DIE, SheetPen, draw_icon, tell
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import Origin, RollPage
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import FACES, Die, Face, Pattern
from sheetkit.messages import kit_name

# An ordinary 16 mm die fits on its place.
_DIE_MM = 17
_SQUARE_MM = 7
_TAB_MM = 12
_WORD_MM = 3.8
_OR_MM = 6
PIECE_COLOURS = {Die.BLUE: BLUE_DIE, Die.WHITE: Rgb.of("a9afc6")}


def draw_roll_sheet(
    pen: SheetPen, page: RollPage, origin: Origin, has_uranium: bool, is_picture: bool = False
) -> None:
    geometry = geometry_of(page)
    frame, colour = geometry.frame, pen.theme.on_sky
    heading = Rect(frame.x + 13, frame.y, geometry.code.x - frame.x - 17, max(38, geometry.code.height))
    parts.draw_background(pen, frame, (heading._replace(width=160), frame.moved(0, frame.height - 10)))
    _draw_heading(pen, page, origin, heading)
    parts.draw_markers(pen, geometry, is_picture)
    parts.draw_code(pen, page, geometry.code, is_picture)
    top = heading.bottom + 2
    height = (frame.bottom - 12.5 - top - 2) / 2
    for index, die in enumerate(Die):
        _draw_side(pen, page, die, Rect(frame.x + 3, top + index * (height + 2), frame.width - 6, height))
    hint = pen.say("Turn or flip any piece. If neither die fits, dig a single cell or pass.")
    y = frame.bottom - 5.5
    pen.text(hint, frame.x + 75, y, 3.5, colour, align=Align.CENTRE, room_mm=122)
    if has_uranium:
        draw_icon(pen, Element.URANIUM, frame.x + 160, y, 6)
        hint = tell(pen, "Spend 1 {uranium} to dig any pattern here.")
        pen.text(hint, frame.x + 165, y, 3.5, colour, room_mm=87)


def _draw_heading(pen: SheetPen, page: RollPage, origin: Origin, box: Rect) -> None:
    theme = pen.theme
    parts.draw_logo(pen, box.x, box.y + 6.5, 9.6)
    y = box.centre[1]
    pen.text(pen.say("ROLL SHEET"), box.x, y - 3.6, 3.2, theme.quiet_on_sky, room_mm=70)
    pen.text(roll_sheet_name(page.roll_sheet), box.x, y + 4, 12, theme.on_sky, Font.DISPLAY, room_mm=70)
    pen.text(pen.say("KIT"), box.x + 76, y - 3.6, 3.2, theme.quiet_on_sky, room_mm=32)
    pen.text(kit_name(page.kit), box.x + 76, y + 1.6, 6, theme.accent, room_mm=32)
    game = pen.say("Game {number}", number=origin.game) if origin.game else ""
    facts = " · ".join(filter(None, (game, origin.seed and pen.say("Seed: {seed}", seed=origin.seed))))
    pen.text(facts, box.x + 76, y + 7.2, 3.4, theme.accent, room_mm=box.width - 116)
    advice = pen.say("Roll both dice and put each on its place. Each player picks one die to dig.")
    pen.text(advice, box.x, box.bottom - 4, 3.8, theme.on_sky, Font.PLAIN, room_mm=box.width - 40)
    parts.draw_scenery(pen, "planet", box.right - 19, y + 3, 10)
    parts.draw_scenery(pen, "rocket", box.right - 44, box.y + 11, 0.16, degrees=58)


def _draw_side(pen: SheetPen, page: RollPage, die: Die, box: Rect) -> None:
    colour = BLUE_DIE if die is Die.BLUE else RULE
    if pen.theme.solid:
        pen.draw(rounded(box, 3), BLUE_DIE if die is Die.BLUE else Rgb.of("d5d9e8"))
        lettering = WHITE if die is Die.BLUE else TEXT
    else:
        pen.draw(rounded(box, 3), stroke=colour, width_mm=0.5)
        lettering = BLUE_DIE if die is Die.BLUE else TEXT
    with pen.at(box.x + _TAB_MM / 2, box.centre[1], degrees=-90):
        name = pen.say("BLUE DIE") if die is Die.BLUE else pen.say("WHITE DIE")
        pen.text(name, 0, 0, 7, lettering, Font.DISPLAY, Align.CENTRE, box.height - 8)
    pitch = (box.width - _TAB_MM) / len(FACES)
    for number in FACES:
        card = Rect(box.x + _TAB_MM + (number - 1) * pitch, box.y + 1.3, pitch - 1.3, box.height - 2.6)
        parts.draw_card(pen, card, colour, corner_mm=2)
        parts.draw_die(pen, die, number, Rect.around(card.centre[0], card.y + 2 + _DIE_MM / 2, _DIE_MM))
        pen.text(str(number), card.x + 4.6, card.y + 4.6, 5, font=Font.DISPLAY, align=Align.CENTRE)
        room = Rect(card.x + 2, card.y + _DIE_MM + 4.2, card.width - 4, card.height - _DIE_MM - 6.2)
        draw_face(pen, page.roll_sheet.face(die, number), room, PIECE_COLOURS[die])


def draw_face(pen: SheetPen, face: Face, room: Rect, colour: Rgb) -> None:
    if len(face) == 1:
        _draw_option(pen, face[0], room, _SQUARE_MM, colour)
        return

    def split(share: float) -> tuple[Rect, Rect]:
        upper = room._replace(height=(room.height - _OR_MM) * share)
        return upper, Rect(room.x, upper.bottom + _OR_MM, room.width, room.height - _OR_MM - upper.height)

    def square(boxes: tuple[Rect, Rect]) -> float:
        options = zip(face, boxes, strict=True)
        sizes = (parts.largest_square(pattern, _under_word(pattern, box)) for pattern, box in options)
        return min(_SQUARE_MM, *sizes)

    # The most even split among those that give the largest squares.
    boxes = max(map(split, (0.5, 0.4, 0.6, 0.3, 0.7)), key=square)
    for pattern, box in zip(face, boxes, strict=True):
        _draw_option(pen, pattern, box, square(boxes), colour)
    x, y = room.centre[0], boxes[0].bottom + _OR_MM / 2
    pen.draw(line((room.x, y), (room.right, y)), stroke=RULE)
    ground, lettering = (TEXT, WHITE) if pen.theme.solid else (WHITE, TEXT)
    pen.draw(rounded(Rect.around(x, y, 10, 4), 2), ground, TEXT)
    pen.text(pen.say("or"), x, y - 0.3, 3.4, lettering, align=Align.CENTRE, room_mm=8)


def _draw_option(pen: SheetPen, pattern: Pattern, box: Rect, square_mm: float, colour: Rgb) -> None:
    drawn = parts.draw_pattern(pen, pattern, _under_word(pattern, box), square_mm, colour)
    if len(pattern) > 1:
        word = pen.say("both") if len(pattern) == 2 else pen.say("all")
        y = max(box.y + 1.3, drawn.y - 4)
        pen.text(word, box.centre[0], y, 4, TEXT, Font.DISPLAY, Align.CENTRE, box.width)


def _under_word(pattern: Pattern, box: Rect) -> Rect:
    return box if len(pattern) == 1 else Rect(box.x, box.y + _WORD_MM, box.width, box.height - _WORD_MM)
