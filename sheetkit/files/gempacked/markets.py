"""The table in which trades are sought: a hand, the grid, the Common Pool and the goals."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sheetkit.files.gempacked.cards import MAX_COUNT, counted, entries_of, item_of, items_in, recipe_of
from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.document import document_of, load_document
from sheetkit.files.syntax.nodes import Node, Pairs, Text, is_empty, keys_of, number_of, word_of
from sheetkit.files.syntax.problems import FileRemark, Mistake, Problems
from sheetkit.gempacked.cards import GOALS, ITEMS, ROCKETS, Card, Item, Pip, Recipe
from sheetkit.gempacked.trades import Goal, Market
from sheetkit.scores import GameId

# Two whole boxes. It only keeps a wrong file from a deep search.
MAX_PIECES = 420
_PIECES: Mapping[str, tuple[str, Sequence[Item]]] = {
    "hand": ("a card or a Pip", ITEMS),
    "grid": ("a card of the grid", [card for card in Card if card not in GOALS]),
    "pool": ("a Pip", tuple(Pip)),
}
_OUTSIDE_BRACKETS = r"[,;\n](?![^()\[\]]{0,300}[)\]])"
_EXAMPLE = '"hand: [red_pip, blue_pip]" and "grid: [purple_square]"'


def load_market(path: str | Path, notes: list[FileRemark] | None = None) -> Market:
    problems = Problems(notes)
    return _read(load_document(path, "a table", problems, _EXAMPLE), problems)


def market_from_mapping(mapping: Mapping[str, object], source: str = "table") -> Market:
    problems = Problems()
    return _read(document_of(mapping, source, problems), problems)


def _read(document: Node, problems: Problems) -> Market:
    if not isinstance(document, Pairs):
        raise problems.fatal(document.place, f"this is not a table, which has lines such as {_EXAMPLE}.")
    keys = keys_of(document, "a table", ("game", "name", *_PIECES, "goals"), problems)
    pieces: dict[str, tuple[Any, ...]] = {}
    for key, node in keys.items():
        with problems.noting():
            if key == "game":
                word_of(node, "the game with trades", [GameId.GEMPACKED])
            elif key in _PIECES:
                pieces[key] = tuple(items_in(node, *_PIECES[key], problems))
            elif key == "goals":
                pieces[key] = tuple(_goals(node, problems))
    if sum(map(len, pieces.values())) > MAX_PIECES:
        problems.add(document.place, f"this table is too large: the limit is {MAX_PIECES} pieces.")
    problems.raise_if_any()
    return Market(**pieces)


def _goals(node: Node, problems: Problems) -> list[Goal]:
    goals = []
    for entry in entries_of(node, _OUTSIDE_BRACKETS):
        with problems.noting():
            if not isinstance(entry, Pairs):
                goals += _goal(*_split(entry), problems)
            elif any(spelling.match(key.text, ["card", "recipe"]) for key, _ in entry.pairs):
                keys = keys_of(entry, "a goal", ("card", "recipe"), problems)
                if "card" not in keys:
                    raise Mistake(entry.place, 'this goal needs its "card", such as rocket_9.')
                goals += _goal(keys["card"], keys.get("recipe"), problems)
            else:
                goals += [goal for name, value in entry.pairs for goal in _goal(name, value, problems)]
    return goals


def _split(node: Node) -> tuple[Node, Node | None]:
    """On one line, a Rocket is `rocket_9: red_square + blue_pip`, or has its recipe in brackets."""
    if isinstance(node, Text):
        for sign in ":=[(":
            name, found, recipe = node.text.partition(sign)
            if found and not recipe.strip(" )").isdigit():
                return Text(node.place, name), Text(node.place, recipe.strip(" []()"))
    return node, None


def _goal(name: Node, detail: Node | None, problems: Problems) -> list[Goal]:
    """The detail is a Rocket's recipe, or how many there are of another goal."""
    name, count = counted(name)
    card = item_of(name, "a goal", GOALS)
    recipe: Recipe = ()
    if card in ROCKETS:
        if detail is None or is_empty(detail):
            example = f"{{card: {card}, recipe: [red_square, blue_pip]}}"
            raise Mistake(
                name.place, f'a Rocket needs its recipe: {example}, or "{card}: red_square + blue_pip".'
            )
        recipe = recipe_of(detail, problems)
    elif isinstance(detail, Text) and detail.text.strip().isdigit():
        count = detail
    elif detail is not None and not is_empty(detail):
        raise Mistake(detail.place, f"{card.label} has a fixed price, and no recipe. Take it out.")
    return [Goal(card, recipe)] * number_of(count, f"the count of {card.label}", range(MAX_COUNT + 1))
