"""A player's holding, and the table in which trades are sought."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sheetkit.documents import yaml
from sheetkit.documents.layouts import RecordContext
from sheetkit.documents.problems import FileRemark, Mistake, Problems, match
from sheetkit.documents.yaml import Items, Node, Pairs, Text
from sheetkit.gempacked import GAME
from sheetkit.gempacked.files import layouts
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.box import BoxDesign
from sheetkit.gempacked.rules.components import ADVANCED_ROUNDS, Card, Goal, Hand, Holding, Market, Pip
from sheetkit.messages import Message, WayOut

HOLDING_KEYS = ("game", "name", "cards", "pips", "rounds", "points", "accepted")
_ROUND_KEYS = ("cards", "pips")
_UNKNOWN = ("", "?", "unknown")


def read(document: Node, context: RecordContext, problems: Problems) -> Holding:
    box = context.source if isinstance(context.source, BoxDesign) else layouts.default_box()
    keys = yaml.keys_of(document, "a GemPacked record", HOLDING_KEYS, problems)
    name, accepted, hands = None, False, []
    with problems.noting():
        name = yaml.name_of(keys["name"]) or None if "name" in keys else None
    if "accepted" in keys and not yaml.is_empty(keys["accepted"]):
        with problems.noting():
            accepted = yaml.flag_of(keys["accepted"], "accepted")
    advanced = "rounds" in keys and not yaml.is_empty(keys["rounds"])
    with problems.noting():
        hands = _rounds(keys, box, problems) if advanced else [_hand(document, keys, box, problems)]
    points = components.STANDARD_POINTS
    if "points" in keys:
        with problems.noting():
            points = layouts.points_in(keys["points"], points, problems, _UNKNOWN)
    problems.raise_if_any()
    return Holding(tuple(hands), name, accepted, advanced, points)


def to_mapping(holding: Holding) -> dict[str, Any]:
    hands = [{"cards": [card.value for card in hand.cards], "pips": hand.pips} for hand in holding.rounds]
    rest = {"rounds": hands} if holding.advanced else hands[0]
    own = {str(card): "unknown" if points is None else points for card, points in holding.points.own}
    return {"game": holding.game, "name": holding.name, **rest, **({"points": own} if own else {})}


def yaml_lines(holding: Holding) -> Iterator[str]:
    yield from (f"game: {holding.game}", f"name: {yaml.as_yaml(holding.name or None)}")
    yield from ["rounds:"] if holding.advanced else []
    first, second = ("  - ", "    ") if holding.advanced else ("", "")
    for hand in holding.rounds:
        yield f"{first}cards: [{', '.join(hand.cards)}]"
        yield f"{second}pips: {json.dumps(hand.pips)}  # how many are left; they only break a tie"
    if own := to_mapping(holding).get("points"):
        yield "points:  # what these cards show, in this box"
        yield from (f"  {card}: {points}" for card, points in own.items())


def _rounds(keys: Mapping[str, Node], box: BoxDesign, problems: Problems) -> list[Hand]:
    for key in _ROUND_KEYS:
        if key in keys and not yaml.is_empty(keys[key]):
            problems.add(keys[key].place, f'with "rounds", each round has its own "{key}". Move it there.')
    node = keys["rounds"]
    if not isinstance(node, Items) or not all(isinstance(entry, Pairs) for entry in node.items):
        raise Mistake(node.place, 'rounds must be a list, each round as in "- {cards: [nova], pips: 2}".')
    if len(node.items) > ADVANCED_ROUNDS:
        raise Mistake(node.place, f"Advanced Play has {ADVANCED_ROUNDS} rounds, not {len(node.items)}.")
    return [_hand(it, yaml.keys_of(it, "a round", _ROUND_KEYS, problems), box, problems) for it in node.items]


def _hand(parent: Node, keys: Mapping[str, Node], box: BoxDesign, problems: Problems) -> Hand:
    if "cards" not in keys:
        problems.add(parent.place, 'the cards are missing. Add "cards: [...]", or "cards: []" for none.')
    cards = layouts.items_in(keys["cards"], "a card", components.ITEMS, problems) if "cards" in keys else []
    pips = None
    tokens = sum(isinstance(item, Pip) for item in cards)
    for card, count in Counter(item for item in cards if isinstance(item, Card)).items():
        if count > box.most(card):
            cause = f"{count} copies of {card} are more than the box has, which is {box.most(card)}."
            problems.add(keys["cards"].place, Message(f"{cause} Count again", WayOut.NAME_BOX, "."))
    with problems.noting():
        pips = _pips(keys["pips"], sum(map(box.most, Pip)), problems) if "pips" in keys else None
    if tokens and pips not in (None, tokens):
        cause = f'"pips" is {pips}, but "cards" lists {tokens}.'
        problems.add(keys["pips"].place, f'{cause} Take them out of "cards".')
    return Hand(tuple(item for item in cards if isinstance(item, Card)), tokens or pips)


def _pips(node: Node, most: int, problems: Problems) -> int | None:
    """A number, or the Pips themselves."""
    if isinstance(node, Text) and (yaml.is_null(node) or node.text.strip().lower() in _UNKNOWN):
        return None
    names_colours = isinstance(node, Text) and any(pip.colour in node.text.lower() for pip in Pip)
    if names_colours or not isinstance(node, Text) or yaml.is_empty(node):
        node = Text(node.place, str(len(layouts.items_in(node, "a Pip", tuple(Pip), problems))))
    return yaml.number_of(node, "pips", range(most + 1))


# Two whole boxes. It only keeps a wrong file from a deep search.
MAX_PIECES = 420
_PIECES: Mapping[str, tuple[str, Sequence[components.Item]]] = {
    "hand": ("a card or a Pip", components.ITEMS),
    "grid": ("a card of the grid", [card for card in Card if card not in components.GOALS]),
    "pool": ("a Pip", tuple(Pip)),
}
_OUTSIDE_BRACKETS = r"[,;\n](?![^()\[\]]{0,300}[)\]])"
_EXAMPLE = '"hand: [red_pip, blue_pip]" and "grid: [purple_square]"'


def load_market(path: str | Path, notes: list[FileRemark] | None = None) -> Market:
    problems = Problems(notes)
    return _read(yaml.load_document(path, "a table", problems, _EXAMPLE), problems)


def market_from_mapping(mapping: Mapping[str, object], source: str = "table") -> Market:
    problems = Problems()
    return _read(yaml.document_of(mapping, source, problems), problems)


def _read(document: Node, problems: Problems) -> Market:
    if not isinstance(document, Pairs):
        raise problems.fatal(document.place, f"this is not a table, which has lines such as {_EXAMPLE}.")
    keys = yaml.keys_of(document, "a table", ("game", "name", *_PIECES, "goals", "points"), problems)
    pieces: dict[str, tuple[Any, ...]] = {}
    points = components.STANDARD_POINTS
    for key, node in keys.items():
        with problems.noting():
            if key == "game":
                yaml.word_of(node, "the game with trades", [GAME])
            elif key in _PIECES:
                pieces[key] = tuple(layouts.items_in(node, *_PIECES[key], problems))
            elif key == "points":
                points = layouts.points_in(node, points, problems)
            elif key == "goals":
                pieces[key] = tuple(_goals(node, problems))
    if sum(map(len, pieces.values())) > MAX_PIECES:
        problems.add(document.place, f"this table is too large: the limit is {MAX_PIECES} pieces.")
    problems.raise_if_any()
    return Market(**pieces, points=points)


def _goals(node: Node, problems: Problems) -> list[Goal]:
    goals = []
    for entry in layouts.entries_of(node, _OUTSIDE_BRACKETS):
        with problems.noting():
            if not isinstance(entry, Pairs):
                goals += _goal(*_split(entry), problems)
            elif any(match(key.text, ["card", "recipe"]) for key, _ in entry.pairs):
                keys = yaml.keys_of(entry, "a goal", ("card", "recipe"), problems)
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
    name, count = layouts.counted(name)
    card = layouts.item_of(name, "a goal", components.GOALS)
    recipe: components.Recipe = ()
    if card in components.ROCKETS:
        if detail is None or yaml.is_empty(detail):
            examples = f'{{card: {card}, recipe: [red_square, blue_pip]}}, or "{card}: red_square + blue_pip"'
            raise Mistake(name.place, f"a Rocket needs its recipe: {examples}.")
        recipe = layouts.recipe_of(detail, problems)
    elif isinstance(detail, Text) and detail.text.strip().isdigit():
        count = detail
    elif detail is not None and not yaml.is_empty(detail):
        raise Mistake(detail.place, f"{card.label} has a fixed price, and no recipe. Take it out.")
    copies = yaml.number_of(count, f"the count of {card.label}", layouts.COUNTS)
    return [Goal(card, recipe)] * copies
