"""Sheets on which the player clearly broke a rule or miscounted."""

from dataclasses import replace
from random import Random

from numpy.random import Generator

from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.galactic.referee import rule_on
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, Element
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Markings, haul_of
from sheetkit.scoreboard import Submission
from sheetkit.scores import Verdict
from testkit.composites import Materials, Scene, real_ink
from testkit.real_ink import Split
from testkit.refereeing.spoilers import SPOILERS
from testkit.synthetic.photo import Desk
from testkit.tables import judge_table

_MISCOUNTED_SHARE = 0.4
_TRIES = 50


def in_real_ink(
    materials: Materials, number: int, random: Generator, split: Split = Split.REPORTING
) -> Scene:
    """With round numbers and a log, by which a fault can be told."""
    scene = real_ink(materials, number, random, split)
    return replace(
        scene, habit=replace(scene.habit, digs=("numbers",), keeps_log=True, crosses_uranium="box")
    )


def with_a_fault(desk: Desk, page: DigPage, game: Game, random: Random) -> Markings:
    makers = (_miscounted if random.random() < _MISCOUNTED_SHARE else _illegal for _ in range(_TRIES))
    # Some changes turn out harmless, as an extra circle that can be a purchase does.
    markings = next(
        markings
        for make in makers
        if (markings := make(page, game, random))
        and judge_table([Submission("", SheetRecord(page, markings))], JudgeOptions()).results[0].findings
    )
    desk.scribe.fill([([cell], mark) for cell, mark in markings.marks.items()], markings)
    desk.keep_books(game)
    return markings


def _illegal(page: DigPage, game: Game, random: Random) -> Markings | None:
    """With circles that agree with the mine, so that only the referee can tell."""
    sheet = page.sheet
    for _ in range(_TRIES):
        markings = random.choice(list(SPOILERS.values()))(game, random)
        if (
            markings
            and markings.marks.keys() <= sheet.mine.cells.keys()
            and markings.uranium_used <= sheet.capacity[Element.URANIUM]
            and rule_on(sheet, markings).verdict is Verdict.ILLEGAL
        ):
            haul = haul_of(sheet, markings)
            return replace(markings, tracks={element: haul[element] for element in CIRCLED_ELEMENTS})
    return None


def _miscounted(page: DigPage, game: Game, random: Random) -> Markings:
    markings = game.markings()
    # One circle too many on an element of the shop could be a purchase.
    element = random.choice([item for item in CIRCLED_ELEMENTS if item not in page.sheet.gold_shop])
    count = game.counts[element]
    # A used Uranium keeps its circle.
    least = markings.uranium_used if element is Element.URANIUM else 0
    counts = [other for other in (count - 1, count + 1) if least <= other <= page.sheet.capacity[element]]
    return replace(markings, tracks={**markings.tracks, element: random.choice(counts or [count - 1])})
