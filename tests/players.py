"""A table of players who shared their dice, and ways to hand their sheets in."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import sheetkit
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.galactic.coach.players import Player, promise, roll_dice
from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.games import record_to_yaml
from sheetkit.scoreboard import Record, Result, Scoreboard, Submission, in_words
from testkit.tables import judge_table

ROLLS = roll_dice(Random(1))
_SEATS = 40
# It spends no Uranium, so every round shows its dice, and it likes Gold, so that some games have a purchase.
_PLAYER = Player(tries=4, uranium_chance=0, value=lambda game: promise(game) + 3 * game.counts[Element.GOLD])


@cache
def _kit(seed: str) -> list[DigPage]:
    return list(islice(deal(sheetkit.load_layout().source, seed, matching=False), _SEATS))


@cache
def seat(number: int, seed: str = "table") -> tuple[DigPage, Game]:
    page = _kit(seed)[number - 1]
    return page, _PLAYER.play(page.sheet, ROLLS, Random(number))


def first_seat(wanted: Callable[[Game], object]) -> int:
    return next(number for number in range(1, _SEATS + 1) if wanted(seat(number)[1]))


def record(number: int = 1, seed: str = "table", name: str | None = None, **changes) -> SheetRecord:
    page, game = seat(number, seed)
    return SheetRecord(page, replace(game.markings(), **changes), name)


def total(number: int) -> int:
    return seat(number)[1].score().total


def with_dug_boulder(honest: SheetRecord) -> SheetRecord:
    """Not a surrounded one, where a dot might only tick off its bonus."""
    goals, dug = honest.page.sheet.mine.goals, honest.markings.marks
    boulder = next(goal.name for goal in goals if goal.kind == "boulder" and not goal.cells <= dug.keys())
    marks = {**dug, Cell.parse(boulder): Mark.DUG}
    return replace(honest, markings=replace(honest.markings, marks=marks))


def with_boulder_in_round(number: int) -> tuple[SheetRecord, Cell]:
    """Seat 1's game, in which that round also digs the boulder that is nearest to it."""
    honest = record(1)
    dug = [cell for cell, mark in honest.markings.marks.items() if mark.round == number]
    boulder = min(
        honest.page.sheet.mine.boulders,
        key=lambda rock: min(abs(rock.row - cell.row) + abs(rock.column - cell.column) for cell in dug),
    )
    return record(1, marks={**honest.markings.marks, boulder: Mark(str(number))}), boulder


def judged(*records: Record | Submission, **table) -> Scoreboard:
    """The records are called a, b, c and so on."""
    items = [
        item if isinstance(item, Submission) else Submission(chr(ord("a") + index), item)
        for index, item in enumerate(records)
    ]
    return in_words(judge_table(items, JudgeOptions(**table)), COMMAND_LINE)


def alone(one: Record, **table) -> Result:
    return judged(one, **table).results[0]


def rules(result: Result) -> list[str]:
    return [finding.rule for finding in result.findings]


def kinds(result: Result | Scoreboard) -> list[str]:
    return [note.kind for note in result.notes]


def saved(path: Path, one: Record) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(record_to_yaml(one), encoding="utf-8")
    return str(path)
