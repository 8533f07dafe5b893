"""The rulebook and its pictures, whose examples are played on the sheet at hand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import (
    BLACK,
    HEADING,
    QUIET_TEXT,
    RULE,
    TEXT,
    WHITE,
    Point,
    Rgb,
    circle,
    line,
    merged,
    polar,
    polygon,
    rectangle,
    rounded,
)
from sheetkit.drawing.pen import Align, Heading
from sheetkit.galactic.art import aid
from sheetkit.galactic.art.aid import GAP_MM, draw_elements, draw_page, draw_panel
from sheetkit.galactic.art.dig_sheet import draw_bonus, draw_ground, draw_without_code
from sheetkit.galactic.art.parts import draw_die
from sheetkit.galactic.art.roll_sheet import PIECE_COLOURS, draw_face, draw_roll_sheet_without_code
from sheetkit.galactic.art.theme import (
    BLUE_DIE,
    MULTIPLIER,
    SheetPen,
    draw_icon,
    elements_on,
    name_of,
    tell,
    tint,
)
from sheetkit.galactic.art.tracks import MULTIPLIED_BY
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import UNKNOWN, DigPage, RollPage
from sheetkit.galactic.rules.mine import (
    METALS,
    TRACK_VALUES,
    Cell,
    Element,
    Goal,
    Mine,
    cell_names,
    column_name,
)
from sheetkit.galactic.rules.pieces import FACES, ROUNDS, Die, Roll, mask_of
from sheetkit.galactic.rules.play import Game, Step
from sheetkit.galactic.rules.sheet import Sheet

_GAMES = 10
# More would not be followed by a beginner, or fit on the page.
LONGEST_CHAIN = 4


class Example(NamedTuple):
    game: Game
    # The steps of its round that shows best how one thing leads to another.
    chain: tuple[Step, ...]


def example_on(sheet: Sheet) -> Example:
    player, examples = replace(Player(tries=6), uranium_chance=0), []
    for random in map(Random, range(_GAMES)):
        # In the first round, a die that showed 1 could be taken for the round's number.
        game = player.play(sheet, (Roll(*random.sample(FACES[1:], 2)), *roll_dice(random)[1:]), random)
        rounds = (tuple(step for step in game.steps if step.round == each.round) for each in game.steps)
        fitting = [
            steps
            for steps in rounds
            if len(steps) <= LONGEST_CHAIN and not any(step.uranium for step in steps)
        ]
        examples.append(Example(game, max(fitting, key=lambda steps: _interest(game, steps), default=())))
    return max(examples, key=lambda each: (_opens_plainly(each.game), _interest(*each)))


def goals_reached_by(game: Game, step: Step) -> list[Goal]:
    """Those that pay."""
    before = mask_of(cell for earlier in game.steps[: game.steps.index(step)] for cell in earlier.cells)
    after = before | mask_of(step.cells)
    return [goal for cells, goal in game.board.goals if goal.bonus and cells & ~before and not cells & ~after]


def _opens_plainly(game: Game) -> bool:
    first = [step for step in game.steps if step.round == 1]
    return len(first) == 1 and bool(first[0].collected)


def _interest(game: Game, steps: tuple[Step, ...]) -> tuple[bool, int, bool, int]:
    bonuses = [step.source for step in steps if isinstance(step.source, Element)]
    has_goal = any(goals_reached_by(game, step) for step in steps)
    return (
        bool(bonuses),
        len(set(bonuses)) + len(bonuses) + has_goal,
        len(steps) == len(bonuses) + 1,
        -len(steps),
    )


PEN = BLUE_DIE.darker(0.35)
_CELL = 10
_ARROW_DEGREES = (0, -90, 90, 180)


def draw_mine(pen: SheetPen, mine: Mine, room: Rect, earlier: Sequence[Step], fresh: Sequence[Step]) -> None:
    """The `fresh` steps stand out."""
    bonus = _CELL * (1.1 if mine.row_bonus or mine.column_bonus else 0.3)
    width, height = ((count + 0.7) * _CELL + bonus for count in (mine.columns, mine.rows))
    scale = min(room.width / width, room.height / height)
    with pen.at(
        room.centre[0] + (0.7 * _CELL - width / 2) * scale,
        room.centre[1] + (0.7 * _CELL - height / 2) * scale,
        scale,
    ):
        for step in (*earlier, *fresh):
            colour = tint(pen, MULTIPLIER, 0.45) if step in fresh else tint(pen, RULE, 0.8)
            pen.draw(merged(rectangle(_box_of(cell)) for cell in step.cells), colour)
        dug = {cell for step in (*earlier, *fresh) for cell in step.cells}
        pen.draw(merged(rectangle(_box_of(cell)) for cell in sorted(mine.cells.keys() - dug)), WHITE)
        for cell in sorted(mine.cells):
            draw_ground(pen, mine, cell, _box_of(cell))
        pen.draw(merged(rectangle(_box_of(cell)) for cell in sorted(mine.cells)), stroke=RULE, width_mm=0.3)
        _draw_margins(pen, mine)
        for step in (*earlier, *fresh):
            is_fresh = step in fresh
            pen.draw(
                merged(line(*ends) for ends in _edges(step.cells)),
                stroke=PEN if is_fresh else QUIET_TEXT,
                width_mm=1 if is_fresh else 0.45,
            )
            for cell in step.cells:
                font, colour = (Font.BOLD, PEN) if is_fresh else (Font.PLAIN, QUIET_TEXT)
                pen.text(step.mark, *_box_of(cell).centre, 6.5, colour, font, Align.CENTRE)


def _box_of(cell: Cell) -> Rect:
    return Rect(_CELL * cell.column, _CELL * cell.row, _CELL, _CELL)


def _edges(cells: Sequence[Cell]) -> list[tuple[Point, Point]]:
    sides = [
        (corners[index - 1], corners[index])
        for cell in cells
        for corners in [_box_of(cell).corners]
        for index in range(4)
    ]
    return [(start, end) for start, end in sides if (end, start) not in sides]


def _draw_margins(pen: SheetPen, mine: Mine) -> None:
    for cell in sorted(mine.open):
        for other, degrees in zip(cell.beside(), _ARROW_DEGREES, strict=True):
            if other not in mine.cells:
                with pen.at(*polar(_CELL / 2 + 0.4, degrees, _box_of(cell).centre), degrees=degrees):
                    pen.draw(polygon([(0, 0), (-1.5, -1.6), (1.5, -1.6)]), Rgb.of("0b9464"))
    for column in range(mine.columns):
        pen.text(column_name(column), _CELL * (column + 0.5), -4.6, 4, QUIET_TEXT, align=Align.CENTRE)
        if bonus := mine.column_bonus.get(column):
            draw_bonus(pen, bonus, Rect(_CELL * column + 1, _CELL * mine.rows + 2.6, 8, 8.4))
    for row in range(mine.rows):
        pen.text(str(row + 1), -4.8, _CELL * (row + 0.5), 4, QUIET_TEXT, align=Align.CENTRE)
        if bonus := mine.row_bonus.get(row):
            draw_bonus(pen, bonus, Rect(_CELL * mine.columns + 2.6, _CELL * row + 1, 8.4, 8))


def draw_track(
    pen: SheetPen, element: Element, written: Sequence[str], count: int, x: float, y: float
) -> None:
    """Its first `count` places. `written` has an entry for each that is filled."""
    draw_icon(pen, element, x + 3, y, 6)
    for index in range(count):
        middle = x + 11.5 + 7 * index
        if element is Element.GETTERITE:
            pen.draw(rounded(Rect.around(middle, y, 5.6), 0.6), WHITE, RULE)
            pen.text("".join(written[index : index + 1]), middle, y, 4.6, PEN, align=Align.CENTRE)
        else:
            is_filled = index < len(written)
            pen.draw(circle(middle, y, 2.6), WHITE, PEN if is_filled else RULE, 0.8 if is_filled else 0.25)


def draw_table(pen: SheetPen, page: DigPage, roll: Roll, room: Rect) -> None:
    """For two players. The sheets have no markers, so that this page is never scanned as one."""
    frame = geometry_of(page).frame
    scale = min(room.width / 2.3 / frame.width, room.height / 2.3 / frame.height)
    (x, y), width, height = room.centre, scale * frame.width, scale * frame.height
    with pen.at(x, y - 0.56 * height, scale), pen.at(-frame.centre[0], -frame.centre[1]):
        _draw_paper(pen, frame)
        rolled = RollPage(page.sheet.roll_sheet, page.kit, page.paper, page.ink)
        draw_roll_sheet_without_code(pen, rolled, UNKNOWN, Element.URANIUM in elements_on(page.sheet))
    for side, die in zip((-1, 1), Die, strict=True):
        with pen.at(x + 0.76 * side * width, y - 0.6 * height, degrees=14 * side):
            draw_die(pen, die, roll.of(die), Rect.around(0, 0, 0.2 * width))
        with pen.at(x + 0.58 * side * width, y + 0.59 * height, scale, -3 * side):
            with pen.at(-frame.centre[0], -frame.centre[1]):
                _draw_paper(pen, frame)
                draw_without_code(pen, page, geometry_of(page))
            with pen.at(95, 30, degrees=25):
                pen.draw(
                    polygon([(-5, -80), (5, -80), (5, 50), (0, 68), (-5, 50)]),
                    tint(pen, MULTIPLIER, 0),
                    TEXT,
                    1.5,
                )


def draw_photographing(pen: SheetPen, room: Rect) -> None:
    """A phone that has the whole sheet in view."""
    with pen.at(*room.centre, min(room.width / 104, room.height / 60)):
        pen.draw(rounded(Rect.around(0, 0, 102, 58), 8), TEXT if pen.theme.solid else WHITE, TEXT, 1)
        pen.draw(rounded(Rect(-46, -25, 78, 50), 2), tint(pen, RULE, 0.6), TEXT, 0.5)
        pen.draw(circle(41, 0, 5), WHITE, TEXT, 0.6)
        pen.draw(rectangle(sheet := Rect.around(-7, 0, 60, 42)), WHITE, QUIET_TEXT, 0.4)
        places = [
            (across, down) for across in (-26, 2, 26) for down in (-17, 0, 17) if (across, down) != (2, 0)
        ]
        pen.draw(merged(circle(sheet.centre[0] + across, down, 1.8) for across, down in places), BLACK)
        pen.draw(
            merged(rectangle(Rect(-28 + 4 * (n % 5), -10 + 4 * (n // 5), 4, 4)) for n in range(25)),
            stroke=RULE,
            width_mm=0.4,
        )
        pen.draw(
            merged(circle(0 + 3.5 * (n % 5), -8 + 4.5 * (n // 5), 1.2) for n in range(25)),
            stroke=RULE,
            width_mm=0.4,
        )


def _draw_paper(pen: SheetPen, frame: Rect) -> None:
    pen.draw(rectangle(frame.grown(6)), WHITE, RULE, 1)


_TEXT_MM = 3.9
_MOST_TRACKS = 4


def draw_rulebook_page(pen: SheetPen, page: DigPage, example: Example, number: int) -> None:
    room = draw_page(pen, page.paper, pen.say("RULEBOOK {page}/{pages}", page=number, pages=len(PAGES)))
    left = room._replace(width=(room.width - GAP_MM) / 2)
    PAGES[number - 1](pen, page, example, left, left.moved(left.width + GAP_MM, 0))


def _draw_basics(pen: SheetPen, page: DigPage, example: Example, left: Rect, right: Rect) -> None:
    room = draw_panel(pen, left)
    story = pen.say(
        "You each dig your own mine. Every round, two dice offer shapes. You draw one of them into your "
        "mine, and collect the treasure under it. After {rounds} rounds, the most points win.",
        rounds=ROUNDS,
    )
    text = (Heading(pen.say("The idea")), story, Heading(pen.say("What you need")), aid.set_up(pen))
    bottom = pen.prose(text, room._replace(height=68), _TEXT_MM)
    draw_table(pen, page, example.game.rolls[0], _below(bottom + 2, room))
    room = draw_panel(pen, right)
    text_of_a_round = (
        *aid.a_round(pen, page.sheet),
        Heading(pen.say("Marking your sheet")),
        aid.marking(pen, page.sheet),
    )
    pen.prose(text_of_a_round, room, _TEXT_MM + 0.4)


def _draw_examples(pen: SheetPen, page: DigPage, example: Example, left: Rect, right: Rect) -> None:
    game, room = example.game, draw_panel(pen, left)
    roll, steps = game.rolls[0], [step for step in game.steps if step.round == 1]
    rolled = pen.say(
        "The dice show blue {blue} and white {white}. On the Roll Sheet, that offers these shapes:",
        blue=roll.blue,
        white=roll.white,
    )
    y = pen.prose((Heading(pen.say("A first round")), rolled), room._replace(height=19), _TEXT_MM) + 2
    for index, die in enumerate(Die):
        x = room.x + 2 + index * room.width / 2
        draw_die(pen, die, roll.of(die), Rect(x, y + 12, 14, 14))
        draw_face(
            pen, page.sheet.roll_sheet.face(die, roll.of(die)), Rect(x + 18, y, 34, 38), PIECE_COLOURS[die]
        )
    told = [pen.say("The first piece must cover a cell with an arrow."), *_told(pen, game, steps)]
    y = pen.prose(" ".join(told), Rect(room.x, y + 41, room.width, 22), _TEXT_MM) + 2
    rest = _below(y, room)
    draw_mine(pen, page.sheet.mine, rest._replace(width=rest.width - 33), (), steps)
    collected = [element for step in steps for element in step.collected]
    for index, element in enumerate(list(dict.fromkeys(collected))[:_MOST_TRACKS]):
        written = list(map(str, game.getterite)) if element is Element.GETTERITE else [""] * len(collected)
        draw_track(
            pen, element, written[: collected.count(element)], 3, rest.right - 30, rest.y + 22 + 11 * index
        )

    room, chain = draw_panel(pen, right), example.chain
    has_bonus = any(isinstance(step.source, Element) for step in chain)
    title = pen.say("A bonus chain") if has_bonus else pen.say("A later round")
    intro = pen.say(
        "Round {number} of the same game. Every new piece shares an edge with one that is already there.",
        number=chain[0].round if chain else 1,
    )
    numbered = (f"{number}. {text}" for number, text in enumerate(_told(pen, game, chain), 1))
    y = pen.prose((Heading(title), intro, *numbered), room._replace(height=72), _TEXT_MM) + 3
    earlier = game.steps[: game.steps.index(chain[0])] if chain else ()
    draw_mine(pen, page.sheet.mine, _below(y, room), earlier, chain)


def _told(pen: SheetPen, game: Game, steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        cells, mark = cell_names(step.cells), step.mark
        if step.source is Element.EXPLODIUM:
            told = [tell(pen, "{explodium} explodes: mark {cells} with X.", cells=cells)]
        elif isinstance(step.source, Element):
            element = name_of(pen, step.source)
            told = [
                pen.say(
                    "{element} has earned a bonus dig: mark {cells} with {mark}.",
                    element=element,
                    cells=cells,
                    mark=mark,
                )
            ]
        elif step.source is Die.BLUE:
            told = [pen.say("For the blue die, mark {cells} with {mark}.", cells=cells, mark=mark)]
        elif step.source is Die.WHITE:
            told = [pen.say("For the white die, mark {cells} with {mark}.", cells=cells, mark=mark)]
        else:
            told = [pen.say("No shape fits, so mark {cells} alone with {mark}.", cells=cells, mark=mark)]
        told += (_goal_told(pen, goal) for goal in goals_reached_by(game, step))
        if names := ", ".join(name_of(pen, element) for element in step.collected):
            told.append(pen.say("You collect: {elements}.", elements=names))
        yield " ".join(told)


def _goal_told(pen: SheetPen, goal: Goal) -> str:
    if goal.kind == "row":
        return pen.say("Row {name} is full, and pays its bonus.", name=goal.name)
    if goal.kind == "column":
        return pen.say("Column {name} is full, and pays its bonus.", name=goal.name)
    return pen.say("Boulder {name} is surrounded, and pays its bonus.", name=goal.name)


def _draw_scoring(pen: SheetPen, page: DigPage, example: Example, left: Rect, right: Rect) -> None:
    draw_elements(pen, list(aid.element_rules(pen, page.sheet)), left)
    room = draw_panel(pen, upper := right._replace(height=right.height - 50))
    y = (
        pen.prose(
            (Heading(pen.say("The end")), aid.the_end(pen), pen.say("The same game ends like this:")),
            room._replace(height=27),
            _TEXT_MM,
        )
        + 2
    )
    rest = _below(y, room)
    draw_mine(pen, page.sheet.mine, rest._replace(width=rest.width - 62), example.game.steps, ())
    _draw_score(pen, example.game, Rect(rest.right - 60, rest.y, 60, rest.height))
    room = draw_panel(pen, _below(upper.bottom + GAP_MM, right))
    draw_photographing(pen, room._replace(width=40))
    photo = pen.say(
        "Lay the sheet flat, and photograph all of it, with its black squares. Send the photo from the "
        "Score screen of sheetkit's web app, or give it to "
        "“sheetkit scan”. You get the points, and every dig is checked."
    )
    pen.prose(
        (Heading(pen.say("Or let a photo count")), photo),
        Rect(room.x + 44, room.y, room.width - 44, room.height),
        _TEXT_MM,
        centred=True,
    )


def _draw_score(pen: SheetPen, game: Game, room: Rect) -> None:
    used, points = elements_on(game.sheet), game.score().points
    lines = [(METALS if name == "metals" else (Element(name),), name) for name in points if name != "total"]
    lines = [(elements, name) for elements, name in lines if elements[0] in used]
    pitch = min(11, room.height / (len(lines) + 1))
    y = room.centre[1] - pitch * len(lines) / 2
    for elements, name in lines:
        x = room.x
        for element in elements:
            x += pen.text(str(game.counts[element]), x, y, 3.6) + 2.9
            draw_icon(pen, element, x, y, 4.6)
            x += 3.6
        pen.text(
            _working(pen, game, elements[0], points[name]),
            x,
            y,
            3,
            QUIET_TEXT,
            Font.PLAIN,
            room_mm=room.right - 8 - x,
        )
        pen.text(str(points[name]), room.right, y, 3.8, align=Align.RIGHT)
        pen.draw(
            line((room.x, y + pitch / 2), (room.right, y + pitch / 2)), stroke=RULE.lighter(0.5), width_mm=0.2
        )
        y += pitch
    pen.text(pen.say("TOTAL"), room.x, y, 4, TEXT, Font.DISPLAY, room_mm=40)
    pen.text(str(points["total"]), room.right, y, 5, HEADING, Font.DISPLAY, Align.RIGHT)


def _working(pen: SheetPen, game: Game, element: Element, points: int) -> str:
    count = game.counts[element]
    if element is Element.GETTERITE and count:
        different = pen.say("{count} diff.", count=len(set(game.getterite)))
        return f"{' '.join(map(str, game.getterite))}: {different}"
    if element is Element.URANIUM and count:
        return f"{points} {pen.say('unused')}"
    if count and (element in MULTIPLIED_BY or (game.pearl_choice and element is Element.SPACE_PEARL)):
        value = TRACK_VALUES[element][count - 1]
        what = (
            pen.say(MULTIPLIED_BY[element]).lstrip("× ")
            if element in MULTIPLIED_BY
            else name_of(pen, game.pearl_choice or element)
        )
        return f"{value} × {points // value} ({what})"
    return ""


def _below(y: float, room: Rect) -> Rect:
    return Rect(room.x, y, room.width, room.bottom - y)


PAGES: Sequence[Callable[[SheetPen, DigPage, Example, Rect, Rect], None]] = (
    _draw_basics,
    _draw_examples,
    _draw_scoring,
)
