"""Legal games in several manners of play, and the ways that people write them down."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from random import Random

from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Design, deal_roll_sheet, deal_sheet
from sheetkit.galactic.rules.mines import Cell
from sheetkit.galactic.rules.pieces import Piece
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Mark, Markings
from sheetkit.games import load_layout

SMALL_SIDE = 7
_BLOCK = Piece.parse("##/##")


def _crampedness(game: Game) -> float:
    return game.filled.bit_count() - len(game.board.spots(_BLOCK, game.filled))


PLAYERS = {
    "strong": Player(),
    "random": Player(tries=1, uranium_chance=0.3),
    # Digs much and leaves little room.
    "cramped": Player(tries=6, uranium_chance=0.3, value=_crampedness),
    # On a mine that fills up, so that fallbacks, passes and lost bonuses are common.
    "small mine": Player(tries=2, uranium_chance=0.3),
}


@cache
def standard_design() -> Design:
    design = load_layout("galactic").source
    assert isinstance(design, Design)
    return design


@cache
def small_design() -> Design:
    cells = {Cell(row, column): None for row in range(SMALL_SIDE) for column in range(SMALL_SIDE)}
    return replace(standard_design(), columns=SMALL_SIDE, rows=SMALL_SIDE, cells=cells, dealt_boulders=3)


def play(manner: str, seed: str) -> Game:
    random = Random(seed)
    design = small_design() if manner == "small mine" else standard_design()
    sheet = deal_sheet(design, deal_roll_sheet(design, random), random)
    return PLAYERS[manner].play(sheet, roll_dice(random), random)


def games(count: int, seed: str) -> Iterator[tuple[str, Game]]:
    """Each on a sheet of its own, taking the manners in turn."""
    for index in range(count):
        manner = list(PLAYERS)[index % len(PLAYERS)]
        yield manner, play(manner, f"{seed}/{index}")


def with_labels(game: Game, random: Random) -> Markings:
    return game.markings()


def with_numbers_only(game: Game, random: Random) -> Markings:
    marks = {cell: Mark(str(step.round)) for step in game.steps for cell in step.cells}
    return _written(game, marks)


def with_dots(game: Game, random: Random) -> Markings:
    return _written(game, {})


def with_one_label_a_piece(game: Game, random: Random) -> Markings:
    return _written(game, {random.choice(step.cells): step.mark for step in game.steps})


def with_a_mix(game: Game, random: Random) -> Markings:
    """Each piece in a way of its own: its label, its round's number, dots, or a label among dots."""
    marks = {}
    for step in game.steps:
        labelled = random.choice((step.cells, step.cells, (), random.sample(step.cells, 1)))
        marks.update(dict.fromkeys(labelled, random.choice((step.mark, Mark(str(step.round))))))
    return _written(game, marks)


def _written(game: Game, labels: dict[Cell, Mark]) -> Markings:
    markings = game.markings()
    marks = {
        cell: mark if mark is Mark.EXPLOSION else labels.get(cell, Mark.DUG)
        for cell, mark in markings.marks.items()
    }
    return replace(markings, marks=marks)


Style = Callable[[Game, Random], Markings]


def without_dice(style: Style) -> Style:
    return lambda game, random: replace(style(game, random), rolls=())


def with_some_dice(style: Style) -> Style:
    return lambda game, random: replace(
        style(game, random), rolls=tuple(random.choice((roll, None)) for roll in game.rolls)
    )


STYLES: dict[str, Style] = {
    "labels": with_labels,
    "labels, no dice": without_dice(with_labels),
    "numbers on bonus digs": with_numbers_only,
    "mixed, half the dice": with_some_dice(with_a_mix),
    "one label a piece": with_one_label_a_piece,
    "dots": with_dots,
    "dots, no dice": without_dice(with_dots),
}
