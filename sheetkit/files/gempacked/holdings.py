"""GemPacked records: the cards and Pips that one player ends with."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from sheetkit.files.gempacked.cards import items_in
from sheetkit.files.record_context import RecordContext
from sheetkit.files.syntax.document import as_yaml
from sheetkit.files.syntax.nodes import (
    Items,
    Node,
    Pairs,
    Text,
    flag_of,
    is_empty,
    is_null,
    keys_of,
    name_of,
    number_of,
)
from sheetkit.files.syntax.problems import Mistake, Problems
from sheetkit.gempacked.box import BoxDesign
from sheetkit.gempacked.cards import ITEMS, Card, Pip
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS, Hand
from sheetkit.messages import Message, WayOut
from sheetkit.records import Holding

HOLDING_KEYS = ("game", "name", "cards", "pips", "rounds", "accepted")
_ROUND_KEYS = ("cards", "pips")
_UNKNOWN = ("", "?", "unknown")


def read(document: Node, context: RecordContext, problems: Problems) -> Holding:
    # Imported here, so that scanning a sheet never loads the layout reader.
    from sheetkit.files.layouts import default_box

    box = context.box or default_box()
    keys = keys_of(document, "a GemPacked record", HOLDING_KEYS, problems)
    name, accepted, hands = None, False, []
    with problems.noting():
        name = name_of(keys["name"]) or None if "name" in keys else None
    if "accepted" in keys and not is_empty(keys["accepted"]):
        with problems.noting():
            accepted = flag_of(keys["accepted"], "accepted")
    advanced = "rounds" in keys and not is_empty(keys["rounds"])
    with problems.noting():
        hands = _rounds(keys, box, problems) if advanced else [_hand(document, keys, box, problems)]
    problems.raise_if_any()
    return Holding(tuple(hands), name, accepted, advanced)


def to_mapping(holding: Holding) -> dict[str, Any]:
    hands = [{"cards": [card.value for card in hand.cards], "pips": hand.pips} for hand in holding.rounds]
    rest = {"rounds": hands} if holding.advanced else hands[0]
    return {"game": holding.game.value, "name": holding.name, **rest}


def yaml_lines(holding: Holding) -> Iterator[str]:
    yield from (f"game: {holding.game}", f"name: {as_yaml(holding.name or None)}")
    yield from ["rounds:"] if holding.advanced else []
    first, second = ("  - ", "    ") if holding.advanced else ("", "")
    for hand in holding.rounds:
        yield f"{first}cards: [{', '.join(hand.cards)}]"
        yield f"{second}pips: {json.dumps(hand.pips)}  # how many are left; they only break a tie"


def _rounds(keys: Mapping[str, Node], box: BoxDesign, problems: Problems) -> list[Hand]:
    for key in _ROUND_KEYS:
        if key in keys and not is_empty(keys[key]):
            problems.add(keys[key].place, f'with "rounds", each round has its own "{key}". Move it there.')
    node = keys["rounds"]
    if not isinstance(node, Items) or not all(isinstance(entry, Pairs) for entry in node.items):
        raise Mistake(node.place, 'rounds must be a list, each round as in "- {cards: [nova], pips: 2}".')
    if len(node.items) > ADVANCED_ROUNDS:
        raise Mistake(node.place, f"Advanced Play has {ADVANCED_ROUNDS} rounds, not {len(node.items)}.")
    return [
        _hand(entry, keys_of(entry, "a round", _ROUND_KEYS, problems), box, problems) for entry in node.items
    ]


def _hand(parent: Node, keys: Mapping[str, Node], box: BoxDesign, problems: Problems) -> Hand:
    if "cards" not in keys:
        problems.add(parent.place, 'the cards are missing. Add "cards: [...]", or "cards: []" for none.')
    cards, pips = items_in(keys["cards"], "a card", ITEMS, problems) if "cards" in keys else [], None
    tokens = sum(isinstance(item, Pip) for item in cards)
    for card, count in Counter(item for item in cards if isinstance(item, Card)).items():
        if count > box.most(card):
            cause = f"{count} copies of {card} are more than the box has, which is {box.most(card)}."
            problems.add(keys["cards"].place, Message(f"{cause} Count again", WayOut.NAME_BOX, "."))
    with problems.noting():
        pips = _pips(keys["pips"], sum(map(box.most, Pip)), problems) if "pips" in keys else None
    if tokens and pips not in (None, tokens):
        problems.add(
            keys["pips"].place, f'"pips" is {pips}, but "cards" lists {tokens}. Take them out of "cards".'
        )
    return Hand(tuple(item for item in cards if isinstance(item, Card)), tokens or pips)


def _pips(node: Node, most: int, problems: Problems) -> int | None:
    """A number, or the Pips themselves."""
    if isinstance(node, Text) and (is_null(node) or node.text.strip().lower() in _UNKNOWN):
        return None
    if not isinstance(node, Text) or is_empty(node) or any(pip.colour in node.text.lower() for pip in Pip):
        node = Text(node.place, str(len(items_in(node, "a Pip", tuple(Pip), problems))))
    return number_of(node, "pips", range(most + 1))
