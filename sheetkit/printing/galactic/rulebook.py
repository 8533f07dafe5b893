"""The rulebook: three pages, whose examples are played on the sheet at hand."""

from collections.abc import Callable, Iterator, Sequence

from sheetkit.galactic.cells import cell_names
from sheetkit.galactic.elements import METALS, TRACK_VALUES, Element
from sheetkit.galactic.mine import Goal
from sheetkit.galactic.pieces import ROUNDS, Die
from sheetkit.galactic.play import Game, Step
from sheetkit.paper.pages import DigPage
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import HEADING, QUIET_TEXT, RULE, TEXT
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import line
from sheetkit.printing.drawing.pen import Align, Heading
from sheetkit.printing.galactic import figures, rules_text
from sheetkit.printing.galactic.aid import GAP_MM, draw_elements, draw_page, draw_panel
from sheetkit.printing.galactic.dice import draw_die
from sheetkit.printing.galactic.example_games import Example, goals_reached_by
from sheetkit.printing.galactic.roll_sheet import PIECE_COLOURS, draw_face
from sheetkit.printing.galactic.terms import elements_on, name_of, tell
from sheetkit.printing.galactic.theme import SheetPen, draw_icon
from sheetkit.printing.galactic.tracks import MULTIPLIED_BY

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
    text = (Heading(pen.say("The idea")), story, Heading(pen.say("What you need")), rules_text.set_up(pen))
    bottom = pen.prose(text, room._replace(height=68), _TEXT_MM)
    figures.draw_table(pen, page, example.game.rolls[0], _below(bottom + 2, room))
    room = draw_panel(pen, right)
    text_of_a_round = (
        *rules_text.a_round(pen, page.sheet),
        Heading(pen.say("Marking your sheet")),
        rules_text.marking(pen, page.sheet),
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
    figures.draw_mine(pen, page.sheet.mine, rest._replace(width=rest.width - 33), (), steps)
    collected = [element for step in steps for element in step.collected]
    for index, element in enumerate(list(dict.fromkeys(collected))[:_MOST_TRACKS]):
        written = list(map(str, game.getterite)) if element is Element.GETTERITE else [""] * len(collected)
        figures.draw_track(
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
    figures.draw_mine(pen, page.sheet.mine, _below(y, room), earlier, chain)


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
    draw_elements(pen, list(rules_text.element_rules(pen, page.sheet)), left)
    room = draw_panel(pen, upper := right._replace(height=right.height - 50))
    y = (
        pen.prose(
            (Heading(pen.say("The end")), rules_text.the_end(pen), pen.say("The same game ends like this:")),
            room._replace(height=27),
            _TEXT_MM,
        )
        + 2
    )
    rest = _below(y, room)
    figures.draw_mine(pen, page.sheet.mine, rest._replace(width=rest.width - 62), example.game.steps, ())
    _draw_score(pen, example.game, Rect(rest.right - 60, rest.y, 60, rest.height))
    room = draw_panel(pen, _below(upper.bottom + GAP_MM, right))
    figures.draw_photographing(pen, room._replace(width=40))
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
