"""The rulebook and its pictures, whose examples are played on the sheet at hand."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import NamedTuple

from sheetkit.drawing import paths
from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import QUIET_TEXT, RULE, TEXT, WHITE, Point, Rgb, circle, line, merged, rectangle
from sheetkit.drawing.pen import Align, Heading, words
from sheetkit.galactic.art import aid, theme
from sheetkit.galactic.art.aid import GAP_MM, draw_elements, draw_page, draw_panel, paragraph, passage
from sheetkit.galactic.art.dig_sheet import draw_bonus, draw_dig_sheet, draw_ground
from sheetkit.galactic.art.parts import draw_die
from sheetkit.galactic.art.roll_sheet import PIECE_COLOURS, draw_face, draw_roll_sheet
from sheetkit.galactic.art.theme import SheetPen
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import UNKNOWN, DigPage, RollPage, frame_on
from sheetkit.galactic.rules.mines import FUELS, METALS, Cell, Element, Goal, Mine, Rock, outer_edge
from sheetkit.galactic.rules.pieces import FACES, Die, Roll, mask_of
from sheetkit.galactic.rules.play import SHOP, Game, Source, Step
from sheetkit.galactic.rules.scoring import factor_of
from sheetkit.galactic.rules.sheets import METAL_LINE, Factor, Sheet

_GAMES = 10
# More would not be followed by a beginner, or fit on the page.
LONGEST_CHAIN = 4
# What is placed before anything is collected: all the pieces of a pattern, or one piece of a bonus.
Stage = tuple[Step, ...]


class Example(NamedTuple):
    game: Game
    # The steps of its round that shows best how one thing leads to another.
    chain: tuple[Step, ...]


def example_on(sheet: Sheet) -> Example:
    player, examples = replace(Player(tries=6), uranium_chance=0), []
    for random in map(Random, range(_GAMES)):
        # In the first round, a die that showed 1 could be taken for the round's number.
        rolls = tuple(Roll(*random.sample(FACES[not index :], 2)) for index in range(sheet.rounds))
        game = player.play(sheet, rolls, random)
        rounds = (tuple(own) for number, own in groupby(game.steps, lambda step: step.round) if number > 1)
        plain = (steps for steps in rounds if not any(it.uranium or SHOP in it.origins for it in steps))
        fitting = [steps for steps in plain if len(stages_of(steps)) <= LONGEST_CHAIN]
        examples.append(Example(game, max(fitting, key=lambda steps: _interest(game, steps), default=())))
    return max(examples, key=lambda each: (_opens_plainly(each.game), _interest(*each)))


def stages_of(steps: Sequence[Step]) -> list[Stage]:
    """Of one round."""
    pattern = tuple(step for step in steps if not isinstance(step.source, Element))
    return [pattern] * bool(pattern) + [(step,) for step in steps[len(pattern) :]]


def goals_reached_by(game: Game, step: Step) -> list[Goal]:
    """Those that pay."""
    before = mask_of(cell for earlier in game.steps[: game.steps.index(step)] for cell in earlier.cells)
    after = before | mask_of(step.cells)
    return [goal for cells, goal in game.board.goals if goal.bonus and cells & ~before and not cells & ~after]


def _opens_plainly(game: Game) -> bool:
    first = [step for step in game.steps if step.round == 1]
    return len(first) == 1 and bool(first[0].collected)


def _interest(game: Game, steps: tuple[Step, ...]) -> tuple[bool, int, int]:
    bonuses = [step.source for step in steps if isinstance(step.source, Element)]
    has_goal, pieces = any(goals_reached_by(game, step) for step in steps), len(steps) - len(bonuses)
    variety = 2 * len(set(bonuses)) + (Element.EXPLODIUM in bonuses) + has_goal + (pieces > 1)
    return bool(bonuses), variety, -len(steps)


PEN = theme.BLUE_DIE.darker(0.35)
_ALLOWED = Rgb.of("0b9464")
_CELL = 10
_ARROW_DEGREES = (0, -90, 90, 180)


def draw_mine(pen: SheetPen, mine: Mine, room: Rect, earlier: Sequence[Step], fresh: Sequence[Step]) -> None:
    """The `fresh` steps stand out, and the elements under the others are then left out."""
    bonus = _CELL * (1.1 if mine.row_bonus or mine.column_bonus else 0.3)
    width, height = ((count + 0.3) * _CELL + bonus for count in (mine.columns, mine.rows))
    scale = min(room.width / width, room.height / height)
    x, y = room.centre
    with pen.at(x + (0.3 * _CELL - width / 2) * scale, y + (0.3 * _CELL - height / 2) * scale, scale):
        for step in (*earlier, *fresh):
            colour = theme.tint(pen, theme.MULTIPLIER, 0.45) if step in fresh else theme.tint(pen, RULE, 0.8)
            pen.draw(merged(rectangle(_box_of(cell)) for cell in step.cells), colour)
        dug = {cell for step in (*earlier, *fresh) for cell in step.cells}
        pen.draw(merged(rectangle(_box_of(cell)) for cell in sorted(mine.cells.keys() - dug)), WHITE)
        collected = {cell for step in earlier for cell in step.cells} if fresh else set()
        for cell in sorted(mine.cells.keys() - collected):
            draw_ground(pen, mine, cell, _box_of(cell))
        pen.draw(merged(rectangle(_box_of(cell)) for cell in sorted(mine.cells)), stroke=RULE, width_mm=0.3)
        _draw_margins(pen, mine)
        for step in (*earlier, *fresh):
            font, colour, width_mm = (Font.BOLD, PEN, 1) if step in fresh else (Font.PLAIN, QUIET_TEXT, 0.45)
            pen.draw(merged(line(*ends) for ends in _edges(step.cells)), stroke=colour, width_mm=width_mm)
            for cell in step.cells:
                pen.text(step.mark, *_box_of(cell).centre, 6.5, colour, font, Align.CENTRE)


def _box_of(cell: Cell) -> Rect:
    return Rect(_CELL * cell.column, _CELL * cell.row, _CELL, _CELL)


def _edges(cells: Sequence[Cell]) -> list[tuple[Point, Point]]:
    squares = (_box_of(cell).corners for cell in cells)
    sides = [(corners[index - 1], corners[index]) for corners in squares for index in range(4)]
    return [(start, end) for start, end in sides if (end, start) not in sides]


def _draw_margins(pen: SheetPen, mine: Mine) -> None:
    for cell in sorted(mine.open):
        for other, degrees in zip(cell.beside(), _ARROW_DEGREES, strict=True):
            if other not in mine.cells:
                with pen.at(*paths.polar(_CELL / 2 + 0.4, degrees, _box_of(cell).centre), degrees=degrees):
                    pen.draw(paths.polygon([(0, 0), (-1.5, -1.6), (1.5, -1.6)]), _ALLOWED)
    for column, bonus in mine.column_bonus.items():
        draw_bonus(pen, bonus, Rect(_CELL * column + 1, _CELL * mine.rows + 2.6, 8, 8.4))
    for row, bonus in mine.row_bonus.items():
        draw_bonus(pen, bonus, Rect(_CELL * mine.columns + 2.6, _CELL * row + 1, 8.4, 8))


def draw_track(
    pen: SheetPen, element: Element, written: Sequence[str], count: int, x: float, y: float
) -> None:
    """Its first `count` places. `written` has an entry for each that is filled."""
    theme.draw_icon(pen, element, x + 3, y, 6)
    for index in range(count):
        middle = x + 11.5 + 7 * index
        if element is Element.GETTERITE:
            pen.draw(paths.rounded(Rect.around(middle, y, 5.6), 0.6), WHITE, RULE)
            pen.text("".join(written[index : index + 1]), middle, y, 4.6, PEN, align=Align.CENTRE)
        else:
            is_filled = index < len(written)
            pen.draw(circle(middle, y, 2.6), WHITE, PEN if is_filled else RULE, 0.8 if is_filled else 0.25)


def draw_table(pen: SheetPen, page: DigPage, roll: Roll, room: Rect) -> None:
    """What the players share: the Roll Sheet and the dice."""
    rolled = RollPage(page.sheet.roll_sheet, page.kit, page.paper, page.ink)
    with _pictured(pen, page, room._replace(height=room.height - 15)):
        draw_roll_sheet(pen, rolled, UNKNOWN, Element.URANIUM in page.sheet.elements, is_picture=True)
    for side, die in zip((-1, 1), Die, strict=True):
        with pen.at(room.centre[0] + 9 * side, room.bottom - 8, degrees=14 * side):
            draw_die(pen, die, roll.of(die), Rect.around(0, 0, 11))


@contextmanager
def _pictured(pen: SheetPen, page: DigPage, room: Rect) -> Iterator[None]:
    """A whole page is then drawn small, in the middle of the room."""
    paper = frame_on(page.paper).grown(2)
    scale = min(room.width / paper.width, room.height / paper.height)
    with pen.at(*room.centre, scale), pen.at(-paper.centre[0], -paper.centre[1]):
        pen.draw(paths.rounded(paper, 3), WHITE, RULE, 0.6)
        yield


def draw_photographing(pen: SheetPen, page: DigPage, room: Rect) -> None:
    """A phone that has the whole sheet in view."""
    phone = Rect.around(*room.centre, room.width, 0.6 * room.width)
    pen.draw(paths.rounded(phone, 3), TEXT if pen.theme.solid else WHITE, TEXT, 0.4)
    pen.draw(circle(phone.right - 4, phone.centre[1], 2), WHITE, TEXT)
    with _pictured(pen, page, phone._replace(width=phone.width - 6).grown(-1.5)):
        draw_dig_sheet(pen, page, "", is_picture=True)


_TEXT_MM = 3.9
_MOST_TRACKS = 4


def draw_rulebook_page(pen: SheetPen, page: DigPage, example: Example, number: int) -> None:
    room = draw_page(pen, page.paper, pen.say("RULEBOOK {page}/{pages}", page=number, pages=len(PAGES)))
    draw, share = PAGES[number - 1]
    left = room._replace(width=share * room.width)
    draw(pen, page, example, left, room.right_of(left.right + GAP_MM))


def _draw_basics(pen: SheetPen, page: DigPage, example: Example, left: Rect, right: Rect) -> None:
    room, rounds = draw_panel(pen, left), page.sheet.rounds
    text = *passage(pen, "idea", rounds=rounds), paragraph(pen, "set_up", rounds=rounds)
    bottom = pen.prose(text, room._replace(height=96), _TEXT_MM)
    draw_table(pen, page, example.game.rolls[0], room.below(bottom + 2))
    room, labels = draw_panel(pen, right), list(_labels(page))
    with _pictured(pen, page, room._replace(height=room.height - 40)):
        draw_dig_sheet(pen, page, pen.say("Your Dig Sheet"), is_picture=True)
        for number, (place, _) in enumerate(labels, 1):
            _draw_badge(pen, str(number), *place, 10)
    lines = -(-len(labels) // 2)
    for index, (_, label) in enumerate(labels):
        x, y = room.x + index // lines * room.width / 2, room.bottom - 38 + index % lines * 39 / lines
        _draw_badge(pen, str(index + 1), x + 3, y + 4.5, 5.6)
        pen.prose(paragraph(pen, label), Rect(x + 7.5, y, room.width / 2 - 9, 9), 3.4, centred=True)


def _labels(page: DigPage) -> Iterator[tuple[Point, str]]:
    """The parts of a Dig Sheet, each as a place on it and the passage that tells of it."""
    geometry, mine = geometry_of(page), page.sheet.mine
    panels, extras = geometry.panels, geometry.extras
    start = geometry.fields[fields.cell(min(mine.open, key=lambda cell: cell.column))]
    yield panels["mine"].centre, "label_mine"
    yield (start.x - 10, start.y), "label_arrows"
    if ends := [box for name, box in extras.items() if name.startswith(("bonus.row", "bonus.column"))]:
        yield (ends[0].centre[0], ends[0].bottom + 3), "label_bonus"
    if box := panels.get("boulders"):
        yield (box.x - 4.5, box.centre[1]), "label_boulders"
    if fuels := [panels[fuel] for fuel in FUELS if fuel in panels]:
        yield (fuels[0].x - 4.5, fuels[0].centre[1]), "label_fuel"
    yield panels["rounds"].centre, "label_rounds"
    if points := [box for name, box in extras.items() if name.startswith("points.")][:-1]:
        yield (points[0].x - 55, points[0].bottom), "label_tracks"
    yield extras["points.total"].centre, "label_total"


def _draw_badge(pen: SheetPen, text: str, x: float, y: float, size_mm: float) -> None:
    pen.draw(circle(x, y, size_mm / 2), theme.tint(pen, theme.MULTIPLIER, 0), TEXT, size_mm / 14)
    pen.text(text, x, y, 0.72 * size_mm, align=Align.CENTRE)


# What is allowed, and what is not. A picture has 1 for an earlier dig, # for a boulder, and new pieces a, b.
DIGS = (
    (
        words("The first piece covers a cell with an arrow."),
        "..... aaa.. ..a.. .....",
        "..... .aaa. ..a.. .....",
    ),
    (
        words("Later pieces share an edge with a filled cell. A corner is not enough."),
        "11... 11aaa ...a. .....",
        "11... 11... ..aaa ...a.",
    ),
    (
        words("Each piece of a pattern needs such an edge, but they may lie apart."),
        "11aa. 11... b.... .....",
        "11aa. 11... ..... ...b.",
    ),
    (words("Dig around {boulders}, never over them."), "11aaa 11#a. ..... .....", "11... 11Aaa ...a. ....."),
)
RING = (
    words("To surround one, fill the diagonal cells too."),
    "111.. 1#1.. 1aa.. .....",
    "111.. 1#1.. .aa.. .....",
)


def dig_pictured(picture: str) -> tuple[Mine, list[Step], list[Step]]:
    """Its mine, the earlier steps and the new ones. A capital is a piece's square on a boulder."""
    rows = enumerate(picture.split())
    signs = {Cell(row, column): sign for row, text in rows for column, sign in enumerate(text)}
    cells = {cell: Rock.BOULDER if sign in "#A" else Rock.EMPTY for cell, sign in signs.items()}
    earlier, *fresh = (tuple(cell for cell in signs if signs[cell].lower() == sign) for sign in "1ab")
    mine = Mine(5, 4, cells, frozenset() if earlier else outer_edge(cells))
    new_steps = [Step(1 + bool(earlier), Die.BLUE, piece) for piece in fresh if piece]
    return mine, [Step(1, Die.BLUE, earlier)], new_steps


def _draw_round(pen: SheetPen, page: DigPage, example: Example, left: Rect, right: Rect) -> None:
    text = *aid.a_round(pen, page.sheet), *aid.marking(pen, page.sheet)
    pen.prose(text, draw_panel(pen, left), _TEXT_MM + 0.4)
    room = draw_panel(pen, right)
    room = room.below(pen.prose([Heading(pen.say("Right and wrong"))], room, _TEXT_MM + 0.4) + 1)
    rows = (*DIGS, RING) if page.sheet.mine.boulders else DIGS[:-1]
    for index, (caption, *pictures) in enumerate(rows):
        row = Rect(room.x, room.y + index * room.height / len(rows), room.width, room.height / len(rows))
        pen.prose(theme.tell(pen, caption), row._replace(width=37), _TEXT_MM, centred=True)
        for is_wrong, picture in enumerate(pictures):
            box = Rect.around(row.x + 60 + 41 * is_wrong, row.centre[1], 38, 31)
            mine, earlier, fresh = dig_pictured(picture)
            draw_mine(pen, mine, box, earlier, fresh)
            badge = TEXT if pen.ink.is_grey else theme.HAZARD if is_wrong else _ALLOWED
            with pen.at(box.right - 3, box.bottom - 4):
                theme.FIGURES.draw(pen, "wrong" if is_wrong else "right", badge=badge)


def _draw_examples(pen: SheetPen, page: DigPage, example: Example, left: Rect, right: Rect) -> None:
    game, room = example.game, draw_panel(pen, left)
    roll, (steps, *_) = game.rolls[0], stages_of([step for step in game.steps if step.round == 1]) or [()]
    rolled = list(passage(pen, "first_round", blue=roll.blue, white=roll.white))
    y = pen.prose(rolled, room._replace(height=22), _TEXT_MM) + 2
    for index, die in enumerate(Die):
        x = room.x + index * room.width / 2
        draw_die(pen, die, roll.of(die), Rect(x, y + 11, 11, 11))
        face = page.sheet.roll_sheet.face(die, roll.of(die))
        draw_face(pen, face, Rect(x + 14, y, 28, 33), PIECE_COLOURS[die])
    y = pen.prose(_told(pen, game, steps), Rect(room.x, y + 35, room.width, 16), _TEXT_MM) + 1
    rest = room.below(y)
    draw_mine(pen, page.sheet.mine, rest._replace(height=rest.height - 17), (), steps)
    collected = [element for step in steps for element in step.collected]
    for index, element in enumerate(list(dict.fromkeys(collected))[:_MOST_TRACKS]):
        written = list(map(str, game.getterite)) if element is Element.GETTERITE else [""] * len(collected)
        x, y = rest.x + index % 2 * rest.width / 2, rest.bottom - 12 + 8 * (index // 2)
        draw_track(pen, element, written[: collected.count(element)], 5, x, y)

    room, stages = draw_panel(pen, right), stages_of(example.chain)
    title = pen.say("A bonus chain") if len(stages) > 1 else pen.say("A later round")
    intro = paragraph(pen, "later_round", number=stages[0][0].round if stages else 1)
    room = room.below(pen.prose((Heading(title), intro), room._replace(height=14), _TEXT_MM) + 2)
    columns = 1 + (len(stages) > 2)
    width, height = room.width / columns, room.height / 2
    for index, stage in enumerate(stages):
        row, column = divmod(index, columns)
        box = Rect(room.x + column * width, room.y + row * height, width - 2, height - 1)
        # A stage with a whole row has its words beside its picture.
        text = Rect(box.x + 7.5, box.y + 1, *((box.width - 7.5, 16) if columns > 1 else (52, 70)))
        picture = box.below(text.bottom) if columns > 1 else box._replace(x=text.right, width=width - 60)
        _draw_badge(pen, str(index + 1), box.x + 3, box.y + 3.5, 5.6)
        pen.prose(_told(pen, game, stage), text, 3.3 if columns > 1 else _TEXT_MM)
        draw_mine(pen, page.sheet.mine, picture, game.steps[: game.steps.index(stage[0])], stage)


def _told(pen: SheetPen, game: Game, stage: Stage) -> str:
    source: Source = stage[0].source if stage else "single"
    name, mark = (theme.name_of(pen, source), stage[0].mark) if isinstance(source, Element) else ("", "")
    dug = f"dug_{source}" if f"dug_{source}" in aid.PASSAGES else "dug_bonus"
    told = [paragraph(pen, dug, element=name, mark=mark)]
    told += [pen.say("All its pieces go down before you collect.")] * (len(stage) > 1)
    kinds = dict.fromkeys(goal.kind for step in stage for goal in goals_reached_by(game, step))
    told += [paragraph(pen, f"paid_{kind}") for kind in kinds]
    if names := ", ".join(theme.name_of(pen, element) for step in stage for element in step.collected):
        told.append(pen.say("You collect: {elements}.", elements=names))
    return " ".join(told)


def _draw_scoring(pen: SheetPen, page: DigPage, example: Example, left: Rect, right: Rect) -> None:
    draw_elements(pen, list(aid.element_rules(pen, page.sheet)), left)
    room = draw_panel(pen, upper := right._replace(height=right.height - 50))
    ending = *passage(pen, "end", rounds=page.sheet.rounds), pen.say("The same game ends like this:")
    rest = room.below(pen.prose(ending, room._replace(height=30), _TEXT_MM) + 2)
    draw_mine(pen, page.sheet.mine, rest._replace(width=rest.width - 62), example.game.steps, ())
    _draw_score(pen, example.game, rest.right_of(rest.right - 60))
    room = draw_panel(pen, right.below(upper.bottom + GAP_MM))
    draw_photographing(pen, page, room._replace(width=40))
    pen.prose(list(passage(pen, "rulebook_photo")), room.right_of(room.x + 44), _TEXT_MM, centred=True)


def _draw_score(pen: SheetPen, game: Game, room: Rect) -> None:
    used, points = game.sheet.elements, game.score().points
    lines = [(METALS if name == METAL_LINE else (Element(name),), name) for name in game.sheet.scoring]
    lines = [(elements, name) for elements, name in lines if not used.isdisjoint(elements)]
    pitch = min(11, room.height / (len(lines) + 1))
    y = room.centre[1] - pitch * len(lines) / 2
    for elements, name in lines:
        x = room.x
        for element in elements:
            x += pen.text(str(game.counts[element]), x, y, 3.6) + 2.9
            theme.draw_icon(pen, element, x, y, 4.6)
            x += 3.6
        pen.text(_working(pen, game, name), x, y, 3, QUIET_TEXT, Font.PLAIN, room_mm=room.right - 8 - x)
        pen.text(theme.signed(points[name]), room.right, y, 3.8, align=Align.RIGHT)
        rule = line((room.x, y + pitch / 2), (room.right, y + pitch / 2))
        pen.draw(rule, stroke=RULE.lighter(0.5), width_mm=0.2)
        y += pitch
    pen.text(pen.say("TOTAL"), room.x, y, 4, TEXT, Font.DISPLAY, room_mm=40)
    pen.text(theme.signed(points["total"]), room.right, y, 5, paths.HEADING, Font.DISPLAY, Align.RIGHT)


def _working(pen: SheetPen, game: Game, name: str) -> str:
    line, haul = game.sheet.scoring[name], game.haul()
    if name == METAL_LINE:
        return pen.edition.count("{count} set", "{count} sets", factor_of(Factor.METAL_SETS, haul))
    if not (count := haul[Element(name)]):
        return ""
    if name == Element.GETTERITE:
        different = len(set(game.getterite))
        return pen.edition.count("{count} different number", "{count} different numbers", different)
    if name == Element.URANIUM:
        return f"{theme.signed(line.value(1))} × {game.uranium_held} ({pen.say('unused')})"
    counted = game.pearl_choice if line.times is Factor.CHOICE else line.times
    if counted in (None, Factor.NONE):
        return ""
    thing = counted if isinstance(counted, Element) else Rock.BOULDER
    what = pen.say(_UNITS[counted]) if counted in _UNITS else theme.name_of(pen, thing, 2)
    return f"{theme.signed(line.value(count))} × {factor_of(line.times, haul)} ({what})"


_UNITS: dict[object, str] = {
    Factor.LINES: words("rows and columns"),
    Factor.GEM_TYPES: words("kinds of gem"),
    Factor.FUEL_SETS: words("sets of fuel"),
    Factor.METAL_SETS: words("sets of metal"),
}


# Each with the share of its width that the left panel takes.
PAGES: Sequence[tuple[Callable[[SheetPen, DigPage, Example, Rect, Rect], None], float]] = (
    (_draw_basics, 0.28),
    (_draw_round, 0.495),
    (_draw_examples, 0.38),
    (_draw_scoring, 0.52),
)
