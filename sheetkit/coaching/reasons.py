"""Why one round is better than another, in words that a child can follow."""

from collections.abc import Iterator

from sheetkit.coaching.arrays import COLUMN, Array
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Goal
from sheetkit.galactic.play import Game
from sheetkit.language import counted, listed

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MOST_FACTS = 3
# What a fact is worth telling, in points.
_GOAL, _CELL, _URANIUM = 12, 4, 15
_NO_FACT = "leaves more room for the shapes to come, near the gems that you still need"


def reason_for(better: Game, played: Game, worth: Array) -> str:
    """`worth` has the points that one more of each element should bring."""
    facts = sorted(_facts(better, played, worth), key=lambda fact: -fact[0])[:_MOST_FACTS]
    by_verb: dict[str, list[str]] = {}
    for _, verb, what in facts:
        by_verb.setdefault(verb, []).append(what)
    told = [f"{verb} {listed(things)}" for verb, things in by_verb.items()]
    told = told or [_NO_FACT]
    return f"The better dig {', and '.join(told) if len(facts) > len(told) else listed(told)}."


def gains_of(after: Game, before: Game) -> str:
    """What a round brings, for a hint."""
    goals = [_goal_name(goal) for goal in _goals_only_of(after, before)]
    more = after.counts - before.counts
    elements = [f"{more[element]} {element.label}" for element in Element if more[element]]
    told = [
        f"{verb} {listed(things)}" for verb, things in (("finishes", goals), ("earns", elements)) if things
    ]
    return f"This {', and '.join(told) or _NO_FACT}."


def _facts(better: Game, played: Game, worth: Array) -> Iterator[tuple[float, str, str]]:
    for goal in _goals_only_of(better, played):
        yield _GOAL, "finishes", _goal_name(goal)
    for element in better.counts - played.counts:
        circles = range(played.counts[element] + 1, better.counts[element] + 1)
        which = listed([_ORDINALS[circle - 1] for circle in circles])
        digs = any(better.sheet.bonus_dig(element, circle) for circle in circles)
        bonus = (" (an explosion)" if element is Element.EXPLODIUM else " (a bonus dig)") if digs else ""
        yield len(circles) * float(worth[COLUMN[element]]), "earns", f"your {which} {element.label}{bonus}"
    if (cells := better.filled.bit_count() - played.filled.bit_count()) > 0:
        yield _CELL * cells, "digs", counted(cells, "more cell")
    if better.uranium_used < played.uranium_used:
        yield _URANIUM, "keeps", "a Uranium for later"
    if len(better.getterite) == len(played.getterite) and len({*better.getterite}) > len({*played.getterite}):
        yield _GOAL, "gives", "your Getterite a new number"
    if better.pearl_choice and played.pearl_choice not in (None, better.pearl_choice):
        yield _CELL, "multiplies", f"your Space Pearls by {better.pearl_choice.label}"


def _goals_only_of(game: Game, other: Game) -> list[Goal]:
    return [goal for cells, goal in game.board.goals if not cells & ~game.filled and cells & ~other.filled]


def _goal_name(goal: Goal) -> str:
    return f"the ring round boulder {goal.name}" if goal.kind == "boulder" else f"{goal.kind} {goal.name}"
