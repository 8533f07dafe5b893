"""Books of puzzles, and the medals of their games. The photo is composited."""

from dataclasses import replace
from datetime import date
from functools import cache
from random import Random

import pypdfium2
import pytest

import sheetkit
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.formats.code import from_text, to_text
from sheetkit.galactic.formats.pages import Medals, RollPage, SheetRecord
from sheetkit.galactic.puzzles import one_spelling, solved
from sheetkit.galactic.rules.play import Game
from sheetkit.games import record_to_mapping
from sheetkit.results.exports import scoreboard_to_csv
from sheetkit.results.terminal import scoreboard_text
from tests.galactic.reader.small_photos import GAME, PAGE, desk_with, photo_of, scan


def pages_of(kit):
    return [from_text(page.code) for page in sheetkit.inspect(kit.path) if page.kind == "dig_sheet"]


@cache
def solution_of_code(code):
    return solved(from_text(code)).solution


def solution_of(page):
    return solution_of_code(to_text(page))


def record_of(page, game, **changes):
    """As on paper, where a puzzle has no dice log."""
    return record_to_mapping(SheetRecord(page, replace(game.markings(), **{"rolls": ()} | changes)))


def assert_gold_is_proved(page, book):
    """By the game that is printed at the back, found again from the page's code. Gives its points."""
    (result,) = sheetkit.score(record_of(page, solution_of(page))).results
    assert (result.verdict, result.findings, result.medal) == ("legal", (), "gold")
    assert result.replay_rolls == page.rolls
    assert page.medals.bronze < page.medals.silver < page.medals.gold <= result.total
    texts = (each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(book.path))
    assert f"Puzzle {page.number} {result.total} points" in " ".join(" ".join(texts).split())
    return result.total


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return sheetkit.print_kit("comet", tmp_path_factory.mktemp("book") / "b.pdf", puzzles=2, seed="24.3.2027")


def test_every_puzzle_has_a_proved_gold_game_at_the_back(book):
    pages = pages_of(book)
    assert [(page.number, len(page.rolls)) for page in pages] == [(1, 5), (2, 5)]
    for page in pages:
        assert_gold_is_proved(page, book)


@pytest.mark.sweep
@pytest.mark.parametrize(("layout", "count"), [("galactic", 30), ("cinder", 3), ("pebble", 3), ("twins", 2)])
def test_a_whole_book_is_proved_and_starts_easy(tmp_path, layout, count):
    pages = pages_of(book := sheetkit.print_kit(layout, tmp_path / "book.pdf", puzzles=count, seed="sweep"))
    assert len({page.rolls for page in pages}) == count
    bests = [assert_gold_is_proved(page, book) for page in pages]
    for medal in range(3) if count == 30 else ():
        shares = [page.medals[medal] / best for page, best in zip(pages, bests, strict=True)]
        assert sum(shares[:10]) < sum(shares[10:20]) < sum(shares[20:])


def test_the_days_puzzle_is_the_same_for_everyone(book, tmp_path):
    steps = []
    other = sheetkit.print_kit(
        "comet", tmp_path / "day.pdf", puzzles=1, seed=date(2027, 3, 24), paper="letter", ink="toner",
        language="fr", per_page=2, progress=lambda *step: steps.append(step),
    )  # fmt: skip
    (page,), first = pages_of(other), pages_of(book)[0]
    assert replace(page, paper=first.paper, ink=first.ink) == first
    assert (book.seed, other.seed, steps[0]) == ("2027-03-24", "2027-03-24", ("Solving", 1, 1))
    assert book.name != sheetkit.print_kit("comet", tmp_path / "kit.pdf", seed=book.seed, only="roll").name


@pytest.mark.parametrize(
    "typed",
    ["2027-3-24", " 2027/03/24", "20270324", "24.03.2027", "3/24/2027", "24/3/2027", "March 24th, 2027",
     "24 mar 2027", "24. März 2027", "24 mars 2027", "24 de marzo de 2027"],
)  # fmt: skip
def test_a_date_is_one_seed_however_it_is_typed(typed):
    assert one_spelling(typed) == "2027-03-24"


def test_other_seeds_stay_and_a_doubtful_date_is_refused():
    others = ["Club night", "12345678", "2027-13-40", "2027-03-24 b", "7"]
    assert list(map(one_spelling, others)) == others
    assert (one_spelling("3.4.2027"), one_spelling("4/4/2027")) == ("2027-04-03", "2027-04-04")
    with pytest.raises(sheetkit.SheetkitError, match="Write 2027-03-04 or 2027-04-03"):
        sheetkit.print_kit(puzzles=1, seed="3/4/2027")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"puzzles": 0}, "from 1 to 100"),
        ({"players": 2}, "--players is not for a book"),
        ({"games": 2}, "--games is not for a book"),
        ({"layout": "gempacked"}, "only for Dig Sheets"),
        ({"layout": to_text(PAGE)}, "a code is one sheet"),
    ],
)
def test_options_that_make_no_book_are_refused(tmp_path, options, cause):
    with pytest.raises(sheetkit.SheetkitError, match=cause):
        sheetkit.print_kit(**{"puzzles": 2, "output": tmp_path / "book.pdf"} | options)


def test_a_photo_alone_gives_the_medal(book, tmp_path):
    page = pages_of(book)[1]
    desk = desk_with(page)
    desk.play(solution_of(page))
    result = scan(tmp_path, photo_of(desk.finished()))
    assert (result.verdict, result.medal, result.doubts) == ("legal", "gold", ())
    assert result.replay_rolls == page.rolls


def test_the_coachs_best_is_never_below_gold(book):
    page = pages_of(book)[0]
    page = replace(page, medals=page.medals._replace(gold=solution_of(page).score().total))
    record = record_of(page, Player(tries=1).play(page.sheet, page.rolls, Random(0)))
    assert sheetkit.coach(record, effort=0.01, jobs=1).best.total >= page.medals.gold


def puzzle_with(*above):
    return replace(PAGE, rolls=GAME.rolls, medals=Medals(*(GAME.score().total + more for more in above)))


@pytest.mark.parametrize(
    ("above", "medal"),
    [((1, 2, 3), None), ((0, 1, 2), "bronze"), ((-1, 0, 1), "silver"), ((-2, -1, 0), "gold")],
)
def test_a_medal_needs_its_points(above, medal):
    board = sheetkit.score(record_of(puzzle_with(*above), GAME))
    assert sheetkit.to_json(board)["results"][0]["medal"] == medal
    assert (f"{medal} medal" in scoreboard_text(board)) == bool(medal)
    assert (f",{medal}," in scoreboard_to_csv(board).decode()) == bool(medal)


def test_only_a_legal_game_of_a_puzzle_has_a_medal():
    puzzle = puzzle_with(-1002, -1001, -1000)
    other_dice = replace(puzzle, rolls=GAME.rolls[::-1])
    records = [record_of(other_dice, GAME, rolls=GAME.rolls) | {"accepted": True}]
    records += [record_of(puzzle, Game(PAGE.sheet)), record_of(PAGE, GAME)]
    results = sheetkit.score(records, jobs=1).results
    assert [(each.verdict, each.medal) for each in results] == [("illegal", None), *[("legal", None)] * 2]


def test_printed_dice_win_and_are_not_lent(book):
    puzzle, others = puzzle_with(-2, -1, 0), GAME.rolls[::-1]
    roll_sheet = to_text(RollPage(pages_of(book)[0].sheet.roll_sheet, 1))
    for given in ({"rolls": others}, {"roll_sheet": roll_sheet}):
        (result,) = sheetkit.score(record_of(puzzle, GAME), **given).results
        assert (result.medal, [note.kind for note in result.notes]) == ("gold", ["as_printed"])

    game = Player(tries=1).play(PAGE.sheet, others, Random(0))
    table = [record_of(replace(PAGE, number=number), game, rolls=others) for number in (2, 3)]
    results = sheetkit.score([record_of(puzzle, GAME), *table], one_game=True, jobs=1).results
    assert [(each.verdict, each.replay_rolls) for each in results] == [
        ("legal", rolls) for rolls in (GAME.rolls, others, others)
    ]
