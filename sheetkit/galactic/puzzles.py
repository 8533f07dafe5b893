"""Puzzles for one player: their dice, their best-known games and their medals."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
from babel.dates import get_month_names

from sheetkit.documents.languages import BUILT_IN
from sheetkit.drawing.orders import PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.galactic.coach.arrays import styles
from sheetkit.galactic.coach.engine import Search
from sheetkit.galactic.coach.players import Greedy, Player, roll_dice
from sheetkit.galactic.formats.pages import DigPage, Medals
from sheetkit.galactic.referee import rule_on
from sheetkit.galactic.rules.play import Game
from sheetkit.messages import Option, listed
from sheetkit.scores import Verdict
from sheetkit.workers import Workers, games_lost

# A puzzle may cost a third of a review, so the search is short and tries only the tuned style.
_EFFORT = 0.08
_SIMPLE_GAMES = 2
# Bronze, silver and gold, on a scale where 0 is the points of a player at random, 1 those of the greedy
# player, and 2 those of the best-known game.
_EASIEST, _HARDEST = np.array([0.3, 0.8, 1.25]), np.array([1.1, 1.6, 1.95])
# Of what is left of the way from the easiest to the hardest, each puzzle goes this share.
_RISE = 0.08


class Puzzle(NamedTuple):
    page: DigPage
    solution: Game


def puzzles_on(pages: Iterable[DigPage], order: PrintOrder) -> list[Puzzle]:
    """A puzzle depends on its kit and number alone, so a longer book starts with the shorter one."""
    rolled = [replace(it, rolls=roll_dice(Random(f"{it.kit} {it.number}"), it.sheet.rounds)) for it in pages]
    # A server's order is in a worker already.
    with Workers(1 if order.stream else None, len(rolled), order.progress) as workers:
        return list(workers.map("Solving", solved, rolled, games_lost))


def solved(page: DigPage) -> Puzzle:
    """Always the same game, so that the coach can find it again from a photo."""
    sheet, rolls, search = page.sheet, page.rolls, Search(page.sheet, _EFFORT, style=styles()[0])
    simple = (Player(tries=1).play, Greedy.play)
    players = [[play(sheet, rolls, Random(n)) for n in range(_SIMPLE_GAMES)] for play in simple]
    found = [search.best_found(rolls), *(game for games in players for game in games)]
    for best in sorted(found, key=lambda game: -game.score().total):
        if rule_on(sheet, best.markings(), explained=False).verdict is Verdict.LEGAL:
            means = (fmean(game.score().total for game in games) for games in players)
            return Puzzle(replace(page, medals=_medals(sorted(means), best.score().total, page.number)), best)
    raise SheetkitError(f"no game of puzzle {page.number} could be proved. Try another ", Option("seed"), ".")


def _medals(means: list[float], best: int, number: int) -> Medals:
    places = _HARDEST + (_EASIEST - _HARDEST) * (1 - _RISE) ** (number - 1)
    scale = np.minimum([*means, best], best)
    bronze, silver, gold = map(int, np.rint(np.interp(places, range(len(scale)), scale)))
    silver = min(silver, gold - 1)
    return Medals(min(bronze, silver - 1), silver, gold)


def one_spelling(seed: str) -> str:
    """A date as 2027-03-24, however it was typed. Any other seed stays as it is."""
    text = seed.strip().casefold()
    if text == "today":
        return date.today().isoformat()
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th|er)\b|\b(of|de)\b", "", text)
    months = {
        name.casefold().rstrip("."): f"m{number}"
        for language in BUILT_IN
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }
    words = " ".join(months.get(word, word) for word in re.findall(r"\d+|[^\W\d]+", text))
    forms = ["%Y %m %d", "%Y m%m %d", "%d m%m %Y", "m%m %d %Y", "%d %m %Y"]
    days = set()
    # Nobody who writes a date with dots puts the month first.
    for form in forms if "." in text else [*forms, "%m %d %Y"]:
        with suppress(ValueError):
            days.add(datetime.strptime(words, form).date().isoformat())
    if len(days) > 1:
        either = listed(sorted(days), "or")
        raise SheetkitError(Option("seed"), f' "{seed}" could be two days. Write {either}.')
    return days.pop() if days else seed
