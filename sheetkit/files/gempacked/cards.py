"""GemPacked's cards and Pips as people type them: `Red Diamond`, `red-diamond`, `2 x nova`."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.nodes import Items, Node, Pairs, Text, is_empty, number_of, text_of
from sheetkit.files.syntax.problems import Mistake, Problems, quoted
from sheetkit.gempacked.box import MAX_RECIPE
from sheetkit.gempacked.cards import GEMINOS, ITEMS, Card, Colour, Item, Recipe

Wanted = TypeVar("Wanted", bound=Item)

# More of one piece than any box holds.
MAX_COUNT = 200
_ANY_GEMINO = tuple(item for items in GEMINOS.values() for item in items.values())
_SEPARATOR = r"[,;+\n]"
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})\s*(?:[x×*]\s*|\s)(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)\s*\(?[x×*]\s*(?P<count>\d{1,9})\)?", re.IGNORECASE)
_FILLERS = (
    "a",
    "an",
    "the",
    "card",
    "cards",
    "token",
    "tokens",
    "gemino",
    "pt",
    "pts",
    "point",
    "points",
    "vp",
)
_LONGEST_NAME = 80


def item_of(node: Node, what: str, wanted: Sequence[Wanted]) -> Wanted:
    """A bare colour will do where only one shape has a place, as in the Common Pool."""
    text = text_of(node, what)
    item, colour = _named(text), spelling.match(text, Colour)
    found = [each for each in wanted if each is item or (colour and each.colour is colour)]
    if len(found) == 1:
        return found[0]
    if item:
        raise Mistake(node.place, f"{item.label} is not {what}. Take it out.")
    if spelling.match(text, ["rocket"]) and Card.ROCKET_9 in wanted:
        raise Mistake(node.place, 'a Rocket needs its points. Write "rocket_9" or "rocket_11".')
    advice = f"Add its shape: {' or '.join(found)}." if found else spelling.advice(text, wanted)
    raise Mistake(node.place, f"{quoted(text)} is not {what}. {advice}")


def items_in(node: Node, what: str, wanted: Sequence[Wanted], problems: Problems) -> list[Wanted]:
    """A list, a line with commas, or pairs of a name and a count."""
    items: list[Wanted] = []
    for entry in entries_of(node):
        for name, count in entry.pairs if isinstance(entry, Pairs) else [counted(entry)]:
            with problems.noting():
                item = item_of(name, what, wanted)
                if not is_empty(count):
                    items += [item] * number_of(count, f"the count of {item.label}", range(MAX_COUNT + 1))
    return items


def entries_of(node: Node, separator: str = _SEPARATOR) -> list[Node]:
    """Lists within the list, such as the rows of a grid, are opened too."""
    if isinstance(node, Items):
        return [entry for item in node.items for entry in entries_of(item, separator)]
    if isinstance(node, Pairs):
        return [node] if node.pairs else []
    text = node.text.strip()
    text = text[1:-1] if text.startswith("[") and text.endswith("]") else text
    parts = (Text(node.place, part) for part in re.split(separator, text) if part.strip() != "-")
    return [entry for part in parts if not is_empty(part) for entry in _parted(part)]


def counted(node: Node) -> tuple[Node, Node]:
    """The name and the count, which is 1 where none is given."""
    if isinstance(node, Text) and len(text := node.text.strip()) <= _LONGEST_NAME and not _named(text):
        parts = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
        if parts:
            return Text(node.place, parts["name"]), Text(node.place, parts["count"])
    return node, Text(node.place, "1")


def recipe_of(node: Node, problems: Problems) -> Recipe:
    before = len(problems)
    recipe = items_in(node, "a Gemino", _ANY_GEMINO, problems)
    if len(problems) == before and not recipe:
        raise Mistake(node.place, "this recipe is empty. List its Geminos, as in [red_square, blue_pip].")
    return tuple(recipe)


def printable_recipe_of(node: Node, problems: Problems) -> Recipe:
    if len(recipe := recipe_of(node, problems)) > MAX_RECIPE:
        raise Mistake(node.place, f"a Rocket has room for {MAX_RECIPE} Geminos, not {len(recipe)}.")
    return recipe


def _parted(entry: Node) -> Sequence[Node]:
    """Names with only spaces between them, when each word is a whole name."""
    if isinstance(entry, Text) and len(parts := entry.text.split()) > 1 and all(map(_named, parts)):
        return [Text(entry.place, part) for part in parts]
    return [entry]


def _key(text: str) -> tuple[str, ...]:
    parts = re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", text).casefold())
    return tuple(sorted(spelling.folded(part) for part in parts if part not in _FILLERS))


_BY_KEY = {_key(item): item for item in ITEMS}


def _named(text: str) -> Item | None:
    """In any order of its words, so that `Rocket Card (11)` and `11-point rocket` are one."""
    if len(text) > _LONGEST_NAME:
        return None
    # A sign that is no mere spacing, as in "nova?", may mean something, so it is not passed over.
    plain = not re.search(r"[^\w\s()'\"\u2010-\u201d.-]", text)
    return spelling.match(text, ITEMS) or (_BY_KEY.get(_key(text)) if plain else None)
