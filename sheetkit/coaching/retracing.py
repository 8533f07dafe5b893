"""Plays a round again through `Game`: from the search's log, the referee's replay or a sheet's marks."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sheetkit.coaching.arrays import COLUMN, Field, Games
from sheetkit.coaching.playing import single_code
from sheetkit.galactic.board import mask_of
from sheetkit.galactic.elements import PEARL_CHOICES, Element
from sheetkit.galactic.markings import BONUS_MARKS, Markings
from sheetkit.galactic.moves import Kind, Move, legal_moves, push
from sheetkit.galactic.pieces import SINGLE, Die, Pattern, Roll, shapes_of
from sheetkit.galactic.play import Dig, Game, Power, Step
from sheetkit.galactic.sheet import Sheet

# Numbered marks leave few ways, so this only ends the work on a sheet that is all faults.
_MOST_POSITIONS = 2000


def after_logged_round(field: Field, game: Game, rows: Games, row: int, roll: Roll | None = None) -> Game:
    """Without a roll, the rest of the round. Where the log has overlooked a move, any legal one is made."""
    game = game.copy()
    if roll:
        game.roll(*roll)
    logged = [(code, spot) for round, code, spot in rows.log[row, : rows.logged[row]] if round == game.round]
    while game.phase != "roll":
        if next(legal_moves(game)).kind not in (Kind.DIG, Kind.PASS):
            push(game, _choice_of(list(legal_moves(game)), game, rows, row))
            continue
        wanted = _logged_move(field, game, *logged.pop(0)) if logged else None
        push(game, wanted or min(legal_moves(game), key=lambda move: len(move.uranium)))
    return game


def _logged_move(field: Field, game: Game, code: int, spot: int) -> Move | None:
    """None if it is not legal. Of two that match, the first spends less Uranium."""
    bonus, pattern = _logged(field, code)
    piece, *rest = pattern[len(game.laid) :] or pattern
    masks = field.spots[piece].masks[spot : spot + 1]
    there = (move for move in legal_moves(game) if move.mask in masks)
    return next(
        (move for move in there if (shapes_of(move.rest), _bonus(move)) == (shapes_of(rest), bonus)), None
    )


def _logged(field: Field, code: int) -> tuple[Element | None, Pattern]:
    if code > single_code(field):
        element, piece = field.bonuses[code - single_code(field) - 1]
        return element, (piece,)
    return None, (SINGLE,) if code == single_code(field) else field.options[code % len(field.options)]


def _bonus(move: Move | Step) -> Element | None:
    return move.source if isinstance(move.source, Element) else None


def _choice_of(moves: Sequence[Move], game: Game, rows: Games, row: int) -> Move:
    if moves[0].kind is Kind.NUMBER:
        return next((move for move in moves if move.choice not in game.getterite), moves[-1])
    chosen = (rows.purchase if moves[0].kind is Kind.BUY else rows.pearl)[row]
    elements = ((move, move.choice) for move in moves if isinstance(move.choice, Element))
    return next((move for move, element in elements if COLUMN[element] == chosen), moves[0])


def replayed(sheet: Sheet, markings: Markings, steps: Sequence[Step], rolls: Sequence[Roll]) -> list[Game]:
    """The blank sheet, and the game after each round. A round that owes a bonus dig is left open."""
    games = [Game(sheet)]
    for roll in rolls:
        game = closed(games[-1])
        game.roll(*roll)
        own = [step for step in steps if step.round == game.round]
        digs = [Dig(step.cells, Power.FLY in step.uranium) for step in own]
        rolled = sum(not _bonus(step) for step in own)
        if not rolled:
            game.leave_out_pattern()
        elif isinstance(own[0].source, Die):
            game.dig_pattern(own[0].source, digs[:rolled], Power.ANY_PATTERN in own[0].uranium)
        else:
            game.dig_single(digs[0])
        _choose_as_written(game, markings)
        for step, dig in zip(own[rolled:], digs[rolled:], strict=True):
            assert isinstance(step.source, Element)
            game.dig_bonus(step.source, dig)
            _choose_as_written(game, markings)
        games.append(game if game.bonus_owed() else closed(game))
    return games


def closed(game: Game) -> Game:
    """A copy, without the bonus digs that its player has left out."""
    game = game.copy()
    if game.phase != "roll":
        game.leave_out_bonuses()
        game.end_round()
    return game


def _choose_as_written(game: Game, markings: Markings) -> None:
    if game.may_buy:
        game.buy(markings.gold_purchase if markings.gold_purchase in game.sheet.gold_shop else None)
    while game.numbers_owed:
        written, roll = markings.getterite[len(game.getterite) :], game.rolls[-1]
        game.enter_getterite(next((number for number in written if number in roll), roll.blue))
    if game.pearl_choice_owed:
        game.choose_pearl(markings.pearl_choice or PEARL_CHOICES[0])


def legal_start(sheet: Sheet, markings: Markings) -> list[Game]:
    """As `replayed`, for as many rounds as the dice and the numbered marks make a legal game."""
    return max(islice(_starts([Game(sheet)], markings), _MOST_POSITIONS), key=len)


def _starts(games: list[Game], markings: Markings) -> Iterator[list[Game]]:
    yield games
    game = games[-1].copy()
    if game.round < len(markings.rolls) and (roll := markings.rolls[game.round]):
        game.roll(*roll)
        numbered = mask_of(cell for cell, mark in markings.marks.items() if mark.round == game.round)
        for after in _rounds_as_marked(game, markings, set()):
            yield from _starts([*games, after], markings) if not numbered & ~after.filled else [games]


def _rounds_as_marked(game: Game, markings: Markings, seen: set[object]) -> Iterator[Game]:
    _choose_as_written(game, markings)
    if game.phase == "roll" or (game.phase == "collect" and not game.bonus_owed()):
        yield closed(game)
    for move in legal_moves(game):
        labels = (str(game.round), BONUS_MARKS[bonus] if (bonus := _bonus(move)) else "")
        if move.kind is Kind.DIG and all(markings.marks.get(cell, "-") in labels for cell in move.cells):
            push(after := game.copy(), move)
            laid = frozenset(cell for dig in after.laid for cell in dig.cells)
            position = (after.filled, laid, after.unlaid, after.waiting, after.uranium_used)
            if position not in seen and after.uranium_used <= markings.uranium_used:
                seen.add(position)
                yield from _rounds_as_marked(after, markings, seen)
