"""GemPacked's trades by exhaustion, in plain strings. It shares no code with sheetkit, which it checks."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations
from random import Random
from typing import Any

Names = tuple[str, ...]
# The hand, the grid, the Common Pool, and each goal's card followed by its recipe.
Table = tuple[Names, Names, Names, tuple[Names, ...]]
# The action, the card, what is paid and what is received.
Move = tuple[str, str, Names, Names]

COLOURS = ("red", "yellow", "blue", "orange", "green", "purple", "wild")
_BLENDS = {"orange": {"red", "yellow"}, "green": {"blue", "yellow"}, "purple": {"red", "blue"}}
_GOAL_POINTS = {"sun": 1, "red_dwarf": 2, "nova": 6, "rocket_9": 9, "rocket_11": 11}
_ANY_COLOURS = {"sun": ["pip"] * 3, "red_dwarf": ["pip"] * 5, "nova": ["square"] * 3}


def points(name: str) -> int:
    colour, _, shape = name.partition("_")
    if shape == "diamond":
        return 8 if colour == "wild" else 3 if colour in _BLENDS else 5
    return 1 if shape == "square" else _GOAL_POINTS.get(name, 0)


def _makes(colour: str, parts: list[str], wilds_stand_in: bool) -> bool:
    plain = [part for part in parts if part != "wild"]
    if colour == "wild":
        return len(set(plain)) == len(plain) and (len(parts), len(plain)) in ((2, 0), (3, 2), (4, 4))
    if len(parts) != 2 or (len(plain) < 2 and not wilds_stand_in):
        return False
    return set(plain) <= {colour} or (
        len(set(plain)) == len(plain) and set(plain) <= _BLENDS.get(colour, set())
    )


@cache
def _pays_for(offer: Names, payment: Names) -> bool:
    card, recipe = offer[0], offer[1:]
    colours, shapes = ([name.split("_")[part] for name in payment] for part in (0, 1))
    if card in _ANY_COLOURS:
        return shapes == _ANY_COLOURS[card]
    if recipe:
        return len(payment) == len(recipe) and any(
            all(
                paid == asked
                or (paid in ("wild_pip", "wild_square") and paid.split("_")[1] == asked.split("_")[1])
                for paid, asked in zip(order, recipe, strict=True)
            )
            for order in permutations(payment)
        )
    colour, shape = card.split("_")
    return set(shapes) == {"pip" if shape == "square" else "square"} and _makes(colour, colours, True)


@cache
def _handfuls(names: Names) -> frozenset[Names]:
    return frozenset(handful for size in range(1, 7) for handful in combinations(names, size))


def _changed(names: tuple[Any, ...], less: tuple[Any, ...], more: Names = ()) -> tuple[Any, ...]:
    left = [*names, *more]
    for name in less:
        left.remove(name)
    return tuple(sorted(left))


def moves(table: Table) -> Iterator[tuple[Move, Table]]:
    hand, grid, pool, goals = table
    geminos = tuple(name for name in hand if name not in _GOAL_POINTS)
    for offer in {*((card,) for card in grid), *goals}:
        for paid in _handfuls(geminos):
            if _pays_for(offer, paid):
                pips = tuple(name for name in paid if name.endswith("_pip"))
                yield (
                    ("buy", offer[0], paid, ()),
                    (
                        _changed(hand, paid, offer[:1]),
                        grid if offer in goals else _changed(grid, offer),
                        _changed(pool, (), pips),
                        _changed(goals, (offer,)) if offer in goals else goals,
                    ),
                )
    for card in {name for name in hand if name.endswith("_square")}:
        for pips in {handful for size in (2, 3, 4) for handful in combinations(pool, size)}:
            if _makes(card.split("_")[0], [pip.split("_")[0] for pip in pips], False):
                yield (
                    ("sell", card, (), pips),
                    (_changed(hand, (card,), pips), grid, _changed(pool, pips), goals),
                )


def best_gain(table: Table) -> int:
    seen, waiting = {table}, [table]
    while waiting:
        fresh = {after for _, after in moves(waiting.pop())} - seen
        seen |= fresh
        waiting += fresh
    return max(sum(map(points, hand)) for hand, *_ in seen) - sum(map(points, table[0]))


def random_table(random: Random) -> dict[str, Any]:
    """In the shape that `trades` reads. Few colours make long runs likely."""
    colours = random.sample(COLOURS, random.randint(2, 7))

    def some(shape: str, most: int, least: int = 0) -> list[str]:
        return [f"{random.choice(colours)}_{shape}" for _ in range(random.randint(least, most))]

    recipes = [some("pip", 2) + some("square", 2) + some("diamond", 1) for _ in range(random.randint(0, 2))]
    rockets = [{"card": random.choice(["rocket_9", "rocket_11"]), "recipe": each} for each in recipes if each]
    return {
        "hand": some("pip", 6, 2) + some("square", 3) + some("diamond", 1),
        "grid": some("square", 4, 1) + some("diamond", 3),
        "pool": some("pip", 6),
        "goals": [*random.sample(list(_ANY_COLOURS), random.randint(0, 3)), *rockets],
    }


def disagreement(given: dict[str, Any], answer: dict[str, Any]) -> str | None:
    """What is wrong with the JSON that `trades` gave for this table."""
    goals = ((goal,) if isinstance(goal, str) else (goal["card"], *goal["recipe"]) for goal in given["goals"])
    hand, grid, pool = (tuple(sorted(given[key])) for key in ("hand", "grid", "pool"))
    table: Table = (hand, grid, pool, tuple(sorted(goals)))

    def move_of(entry: dict[str, Any]) -> Move:
        return entry["action"], entry["card"], tuple(sorted(entry["pay"])), tuple(sorted(entry["receive"]))

    if sorted(map(move_of, answer["actions"])) != sorted({move for move, _ in moves(table)}):
        return "the legal trades differ"
    if answer["best"]["gain"] != best_gain(table):
        return "the best gain differs"
    reached = {table}
    for step in map(move_of, answer["best"]["steps"]):
        reached = {after for before in reached for move, after in moves(before) if move == step}
    gains = {sum(map(points, after[0])) - sum(map(points, hand)) for after in reached}
    return None if gains == {answer["best"]["gain"]} else "the steps are not a legal run to that gain"
