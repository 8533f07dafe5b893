"""The keys of a layout, cards as people type them, and a commented layout to start from."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from sheetkit.documents import layouts, schemas, yaml
from sheetkit.documents import problems as spelling
from sheetkit.documents.layout_files import standard_layout
from sheetkit.documents.layouts import Group, Layout, LayoutDraft, LayoutFormat
from sheetkit.documents.problems import Mistake, Place, Problems, folded, match, quoted
from sheetkit.documents.yaml import Items, Node, Pairs, Text
from sheetkit.errors import SheetkitError
from sheetkit.gempacked import GAME
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.box import MAX_COPIES, MAX_RECIPE, BoxDesign, Deck, Look, RocketDesign
from sheetkit.gempacked.rules.components import Card, Colour, Item, Pip, Points, Recipe, Shape
from sheetkit.messages import Option

Wanted = TypeVar("Wanted", bound=Item)

# Up to more of one piece than any box holds.
COUNTS = range(201)
_ANY_GEMINO = tuple(item for items in components.GEMINOS.values() for item in items.values())
# A card has room for two digits.
POINTS = range(100)
_KINDS: Mapping[str, Sequence[Card]] = {
    "square": tuple(components.SQUARES.values()),
    "diamond": tuple(components.DIAMONDS.values()),
    "rocket": components.ROCKETS,
}
_SEPARATOR = r"[,;+\n]"
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})\s*(?:[x×*]\s*|\s)(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)\s*\(?[x×*]\s*(?P<count>\d{1,9})\)?", re.IGNORECASE)
_FILLERS = re.compile("an?|the|cards?|tokens?|gemino|pts?|points?|vp")
_LONGEST_NAME = 80


def item_of(node: Node, what: str, wanted: Sequence[Wanted]) -> Wanted:
    """A bare colour will do where only one shape has a place, as in the Common Pool."""
    text = yaml.text_of(node, what)
    item, colour = _named(text), match(text, Colour)
    found = [each for each in wanted if each is item or (colour and each.colour is colour)]
    if len(found) == 1:
        return found[0]
    if item:
        raise Mistake(node.place, f"{item.label} is not {what}. Take it out.")
    if match(text, ["rocket"]) and Card.ROCKET_9 in wanted:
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
                if not yaml.is_empty(count):
                    items += [item] * yaml.number_of(count, f"the count of {item.label}", COUNTS)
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
    return [entry for part in parts if not yaml.is_empty(part) for entry in _parted(part)]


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


def _printable_recipe(node: Node, problems: Problems) -> Recipe:
    if len(recipe := recipe_of(node, problems)) > MAX_RECIPE:
        raise Mistake(node.place, f"a Rocket has room for {MAX_RECIPE} Geminos, not {len(recipe)}.")
    return recipe


def _card_or_kind(name: Node, what: str, wanted: Sequence[Card]) -> str:
    text = yaml.text_of(name, what)
    if not match(text, _KINDS) and (near := spelling.nearest(text, [*_KINDS, *components.ITEMS])) in _KINDS:
        raise Mistake(name.place, f'{quoted(text)} is not {what}. Did you mean "{near}"?')
    return match(text, _KINDS) or item_of(name, what, wanted)


def cards_in(texts: Sequence[str], source: str) -> list[list[Card]]:
    """For each name, its card or all of its kind."""
    problems = Problems()
    names = entries_of(Text(Place(source), ",".join(texts)))
    found = problems.each(names, lambda name: _card_or_kind(name, "a card", tuple(Card)))
    problems.raise_if_any()
    return [list(_KINDS.get(name) or [Card(name)]) for name in found]


def points_in(node: Node, parent: Points, problems: Problems, unknown: Sequence[str] = ()) -> Points:
    """A card's own name overrides its kind."""
    points: dict[Card, int | None] = {}
    key_of = partial(_card_or_kind, what="a card with points", wanted=components.SCORING_CARDS)
    given = yaml.filled(yaml.pairs_of(node, "points", key_of, problems))
    for name in sorted(given, key=lambda name: name not in _KINDS):
        with problems.noting():
            is_unknown = yaml.text_of(given[name], f"the points of {name}").lower() in unknown
            number = None if is_unknown else yaml.number_of(given[name], f"the points of {name}", POINTS)
            points |= dict.fromkeys(_KINDS.get(name) or [Card(name)], number)
    return parent.but(points)


def _parted(entry: Text) -> Sequence[Node]:
    """Names with only spaces between them, when each word is a whole name."""
    if len(parts := entry.text.split()) > 1 and all(map(_named, parts)):
        return [Text(entry.place, part) for part in parts]
    return [entry]


def _key(text: str) -> tuple[str, ...]:
    parts = re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", text).casefold())
    return tuple(sorted(folded(part) for part in parts if not _FILLERS.fullmatch(part)))


_BY_KEY = {_key(item): item for item in components.ITEMS}


def _named(text: str) -> Item | None:
    """In any order of its words, so that `Rocket Card (11)` and `11-point rocket` are one."""
    if len(text) > _LONGEST_NAME:
        return None
    # A sign that is no mere spacing, as in "nova?", may mean something, so it is not passed over.
    plain = not re.search(r"[^\w\s()'\"\u2010-\u201d.-]", text)
    return match(text, components.ITEMS) or (_BY_KEY.get(_key(text)) if plain else None)


CARD_SIZES_MM = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (69.85, 120.65),
}
# On a smaller card, the price and the markers cannot be made out.
MIN_CARD_MM = (40.0, 56.0)
MAX_CARD_MM = 1000.0
MAX_TITLE_LENGTH = 40
DECK_CARDS = tuple(card for card in Card if card not in components.ROCKETS)
ROCKET_LIMITS = {
    "count": range(MAX_COPIES + 1),
    "price": range(1, MAX_RECIPE * components.WORTH_IN_PIPS[Shape.DIAMOND] + 1),
    "geminos": range(1, MAX_RECIPE + 1),
}


def _span(description: str, allowed: range, *other_forms: schemas.Schema) -> schemas.Schema:
    return schemas.key(description, schemas.whole(allowed), schemas.matching(r"\d+ ?- ?\d+"), *other_forms)


def _stock(labels: Mapping[str, str], allowed: range) -> schemas.Schema:
    """Counts for both decks, or under the name of one. "blue" may be either a deck or a Pip."""
    counts = {
        name: _span(f"How many of {label}: a number, or a range such as 3-5.", allowed)
        for name, label in labels.items()
    }
    decks = {
        deck.value: schemas.key(
            f"The counts for the {deck} deck or pack alone.",
            schemas.table(counts),
            *([counts[deck]] if deck in counts else []),
        )
        for deck in Deck
    }
    return schemas.table(counts | decks)


_RECIPE = schemas.listing(schemas.word(_ANY_GEMINO), MAX_RECIPE, least=1)
ROCKET_KEYS = {
    "count": _span("How many cards of this Rocket.", ROCKET_LIMITS["count"]),
    "price": _span(
        "What a dealt recipe is worth in Pips: a Square is 2, a Diamond 4.", ROCKET_LIMITS["price"]
    ),
    "geminos": _span("How many Geminos a dealt recipe asks for.", ROCKET_LIMITS["geminos"]),
    "recipes": schemas.key(
        "The recipes of the first Rockets; the rest are dealt.", schemas.listing(_RECIPE, MAX_COPIES)
    ),
}
BOX_KEYS = {
    "cards": schemas.key(
        "How many of each card, in each deck or in the one that is named.",
        _stock({card.value: card.label for card in DECK_CARDS}, range(MAX_COPIES + 1)),
        example={"wild_square": "2-3", "blue": {"chomet": 0}},
    ),
    "pips": schemas.key(
        "How many Pips of each colour, in each pack or in the one that is named.",
        _stock({str(name): pip.label for pip in Pip for name in (pip.colour, pip)}, COUNTS),
        example={"gold": {"wild": 6}},
    ),
    "rockets": schemas.section(
        "The Rockets and their recipes.",
        {
            rocket: _span(
                f"The Rockets worth {components.STANDARD_POINTS[rocket]} points: a count, or more.",
                ROCKET_LIMITS["count"],
                schemas.table(ROCKET_KEYS),
            )
            for rocket in components.ROCKETS
        },
        example={"rocket_9": {"count": 7, "recipes": [["red_diamond", "blue_square", "green_pip"]]}},
    ),
    "points": schemas.section(
        "What cards are worth. A card's own name overrides its kind.",
        {
            name: schemas.key(f"For each {name}.", schemas.whole(POINTS))
            for name in (*_KINDS, *components.SCORING_CARDS)
        },
        example={"diamond": 7, "wild_diamond": 10, "nova": 9},
    ),
    "colours": schemas.section(
        "The colours of the Geminos.",
        {colour: schemas.key(f"How {colour} is printed.", schemas.COLOUR) for colour in Colour},
        example={"red": "#d81b60"},
    ),
    "titles": schemas.section(
        "The titles that are printed on the cards.",
        {
            card: schemas.key(f"In place of {card.label}.", schemas.TEXT | {"maxLength": MAX_TITLE_LENGTH})
            for card in Card
        },
        example={"nova": "Supernova"},
    ),
    "card_size": schemas.key(
        'A name, or a width and a height as in "57 x 89 mm".',
        schemas.word(CARD_SIZES_MM),
        schemas.matching(r"[\d.,]+ ?(mm|cm|in)? ?x ?[\d.,]+ ?(mm|cm|in)?"),
        example="bridge",
    ),
}


_NO_BOX = BoxDesign(
    cards={deck: {} for deck in Deck},
    pips={deck: {} for deck in Deck},
    rockets=dict.fromkeys(components.ROCKETS, RocketDesign(range(1), range(1), range(1))),
    look=Look({}, {card: card.label for card in Card}, CARD_SIZES_MM["poker"]),
)

_MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_LENGTH = r'(\d{1,9}(?:[.,]\d{1,9})?)\s*(mm|cm|inches|inch|in|")?'


@dataclass
class _Draft(LayoutDraft):
    game = GAME
    design: BoxDesign = _NO_BOX


def _extend(draft: _Draft, keys: Mapping[str, Node], problems: Problems) -> None:
    """Each key changes only what it names in the layout that is extended."""
    design, look = draft.design, draft.design.look
    for key, node in keys.items():
        draft.places[key] = node.place
        if yaml.is_empty(node):
            continue
        with problems.noting():
            if key == "cards":
                cards = _counts(node, key, "a card of a deck", DECK_CARDS, design.cards, problems)
                design = replace(design, cards=cards)
                _check_copies(design, node.place)
            elif key == "pips":
                design = replace(design, pips=_counts(node, key, "a Pip", tuple(Pip), design.pips, problems))
            elif key == "rockets":
                design = replace(design, rockets=_rockets(node, design.rockets, problems))
            elif key == "points":
                look = replace(look, points=points_in(node, look.points, problems))
            elif key == "colours":
                look = replace(look, colours={**look.colours, **layouts.colours_in(node, Colour, problems)})
            elif key == "titles":
                titles = yaml.pairs_of(node, key, _card_of, problems)
                look = replace(look, titles={**look.titles, **problems.each_pair(titles, _title)})
            elif key == "card_size":
                look = replace(look, card_size_mm=_card_size(node))
    draft.design = replace(design, look=look)
    if changed := next((keys[key] for key in ("rockets", "cards", "pips", "points") if key in keys), None):
        with problems.noting():
            _check_recipes(draft.design, changed.place)


def _counts(
    node: Node,
    key: str,
    what: str,
    wanted: Sequence[Wanted],
    parent: Mapping[Deck, Mapping[Wanted, range]],
    problems: Problems,
) -> dict[Deck, dict[Wanted, range]]:
    """A count outside `gold` and `blue` is for each of the two."""

    def read(node: Node) -> dict[Wanted, range]:
        counts = yaml.pairs_of(node, key, lambda name: item_of(name, what, wanted), problems)
        return problems.each_pair(
            counts, lambda item, it: yaml.span_of(it, f"the count of {item.label}", COUNTS)
        )

    def is_deck(pair: tuple[Text, Node]) -> bool:
        # "blue: 9" counts blue Pips, while "blue: {red: 9}" is the blue pack.
        name, value = pair
        return bool(match(name.text, Deck)) and (isinstance(value, Pairs) or yaml.is_empty(value))

    by_deck = []
    if isinstance(node, Pairs):
        by_deck = list(filter(is_deck, node.pairs))
        node = Pairs(node.place, tuple(pair for pair in node.pairs if not is_deck(pair)))
    both, decks = read(node), yaml.keys_of(Pairs(node.place, tuple(by_deck)), key, Deck, problems)
    return {deck: {**parent[deck], **both, **(read(decks[deck]) if deck in decks else {})} for deck in Deck}


def _check_copies(design: BoxDesign, place: Place) -> None:
    if over := [f"{design.most(card)} of {card.label}" for card in Card if design.most(card) > MAX_COPIES]:
        cause = f"the two decks together may have {MAX_COPIES} copies of a card, not {' and '.join(over)}."
        raise Mistake(place, f"{cause} Lower the count.")


def _rockets(node: Node, parent: Mapping[Card, RocketDesign], problems: Problems) -> dict[Card, RocketDesign]:
    def rocket_of(name: Text) -> Card:
        in_full = Text(name.place, f"rocket_{name.text}") if name.text.isdigit() else name
        return item_of(in_full, "a Rocket", components.ROCKETS)

    given = yaml.pairs_of(node, "rockets", rocket_of, problems)
    return {**parent, **problems.each_pair(given, lambda card, it: _rocket(it, card, parent[card], problems))}


def _rocket(node: Node, rocket: Card, design: RocketDesign, problems: Problems) -> RocketDesign:
    keys = {"count": node}
    if isinstance(node, Pairs):
        keys = yaml.keys_of(node, rocket.value, ROCKET_KEYS, problems)
    spans = {key: getattr(design, key) for key in ROCKET_LIMITS}
    for key in ROCKET_LIMITS:
        if key in keys and not yaml.is_empty(keys[key]):
            with problems.noting():
                spans[key] = yaml.span_of(keys[key], f'"{key}" of {rocket}', ROCKET_LIMITS[key])
    recipes = design.recipes
    if listed := keys.get("recipes"):
        if not isinstance(listed, Items) and not yaml.is_empty(listed):
            raise Mistake(listed.place, "recipes must be a list of lists, as in [[red_square, blue_pip]].")
        entries = listed.items if isinstance(listed, Items) else ()
        recipes = tuple(_printable_recipe(entry, problems) for entry in entries)
        is_flat = not any(isinstance(entry, Items) for entry in entries)
        if is_flat and len(recipes) > 1 and all(len(recipe) == 1 for recipe in recipes):
            advice = "give each recipe brackets of its own, as in [[red_square, blue_pip]]."
            raise Mistake(listed.place, advice)
    if len(recipes) > spans["count"][0]:
        cause = f"{rocket} has {len(recipes)} recipes for {spans['count'][0]} cards."
        raise Mistake(node.place, f'{cause} Raise "count", or list fewer.')
    return RocketDesign(spans["count"], spans["price"], spans["geminos"], recipes)


def _check_recipes(design: BoxDesign, place: Place) -> None:
    for card, rocket in design.rockets.items():
        is_dealt = rocket.count[-1] > len(rocket.recipes)
        if is_dealt and not design.dealt_recipes(card, design.certain):
            raise Mistake(
                place,
                f"no recipe for {card} has that price in that many Geminos of the gold deck, and is worth "
                'fewer points than the Rocket. Change "price" or "geminos", or list its "recipes".',
            )


def _card_of(name: Node) -> Card:
    return item_of(name, "a card", tuple(Card))


def _title(card: Card, node: Node) -> str:
    if len(title := yaml.name_of(node)) > MAX_TITLE_LENGTH:
        raise Mistake(node.place, f"this title is too long: the limit is {MAX_TITLE_LENGTH} characters.")
    return title or card.label


def _card_size(node: Node) -> tuple[float, float]:
    parts = node.items if isinstance(node, Items) else [node]
    text = " x ".join(yaml.text_of(part, "card_size") for part in parts)
    if named := match(text, CARD_SIZES_MM):
        return CARD_SIZES_MM[named]
    if not (size := re.fullmatch(rf"{_LENGTH}\s*(?:[x×*]|by|, )\s*{_LENGTH}", text.lower())):
        advice = f'Write {", ".join(CARD_SIZES_MM)} or, say, "57 x 89 mm".'
        raise Mistake(node.place, f"{quoted(text)} is not a card size. {advice}")
    width, height = (
        round(float(number.replace(",", ".")) * _MM_PER_UNIT[unit or size[4] or size[2] or "mm"], 2)
        for number, unit in (size.group(1, 2), size.group(3, 4))
    )
    if width > height:
        turned = f"{height:g} x {width:g} mm"
        raise Mistake(node.place, f"a card stands upright, so its width comes first: {turned}.")
    if width < MIN_CARD_MM[0] or height < MIN_CARD_MM[1]:
        cause = f"a card of {width:g} x {height:g} mm is too small to read"
        least = f"{MIN_CARD_MM[0]:g} x {MIN_CARD_MM[1]:g} mm"
        raise Mistake(node.place, f'{cause}: the least is {least}. For inches, write "2.5 x 3.5 in".')
    if height > MAX_CARD_MM:
        raise Mistake(node.place, f"a card of {width:g} x {height:g} mm is too large for any paper.")
    return width, height


_ART = {
    "cards": Group("A picture for each kind of card.", tuple(Card), _card_of, 1100),
    "backs": Group(
        "One for all backs, or one for each deck.",
        tuple(Deck),
        lambda name: yaml.word_of(name, "a deck", Deck),
        1100,
        may_be_one=True,
    ),
}
_KEYS = layouts.COMMON_KEYS | BOX_KEYS | {"art": layouts.art_schema(_ART)}
BOX_FORMAT = LayoutFormat(_KEYS, _Draft, _extend, lambda draft, *_: draft.design, _ART)


def design_of(layout: Layout) -> BoxDesign:
    if not isinstance(layout.source, BoxDesign):
        advice = 'Give one that starts with "game: gempacked".'
        raise SheetkitError(Option("layout"), f" names a {layout.game.title()} layout. {advice}")
    return layout.source


@cache
def default_box() -> BoxDesign:
    return design_of(standard_layout(BOX_FORMAT))


BLANK_BOX = Path(__file__).with_name("starter.yaml").read_text("utf-8")
