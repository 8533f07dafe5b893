"""The keys of a GemPacked layout. Each changes only what it names in the layout that it extends."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sheetkit.files.art import Group, art_schema
from sheetkit.files.colours import colours_in
from sheetkit.files.gempacked.box_keys import (
    BOX_KEYS,
    CARD_SIZES_MM,
    DECK_CARDS,
    MAX_CARD_MM,
    MAX_TITLE_LENGTH,
    MIN_CARD_MM,
    ROCKET_KEYS,
    ROCKET_LIMITS,
)
from sheetkit.files.gempacked.cards import MAX_COUNT, Wanted, item_of, printable_recipe_of
from sheetkit.files.layout_format import COMMON_KEYS, LayoutDraft, LayoutFormat
from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.nodes import (
    Items,
    Node,
    Pairs,
    Text,
    is_empty,
    keys_of,
    name_of,
    pairs_of,
    span_of,
    text_of,
    word_of,
)
from sheetkit.files.syntax.problems import Mistake, Place, Problems, quoted
from sheetkit.gempacked.box import MAX_COPIES, BoxDesign, Deck, Look, RocketDesign, recipes_within
from sheetkit.gempacked.cards import ROCKETS, Card, Colour, Pip
from sheetkit.scores import GameId

_NO_BOX = BoxDesign(
    cards={deck: {} for deck in Deck},
    pips={deck: {} for deck in Deck},
    rockets=dict.fromkeys(ROCKETS, RocketDesign(range(1), range(1), range(1))),
    look=Look({}, {card: card.label for card in Card}, CARD_SIZES_MM["poker"]),
)

_MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_LENGTH = r'(\d{1,9}(?:[.,]\d{1,9})?)\s*(mm|cm|inches|inch|in|")?'


@dataclass
class _Draft(LayoutDraft):
    game = GameId.GEMPACKED
    design: BoxDesign = _NO_BOX


def _extend(draft: _Draft, keys: Mapping[str, Node], problems: Problems) -> None:
    design, look = draft.design, draft.design.look
    for key, node in keys.items():
        draft.places[key] = node.place
        if is_empty(node):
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
            elif key == "colours":
                look = replace(look, colours={**look.colours, **colours_in(node, Colour, problems)})
            elif key == "titles":
                titles = pairs_of(node, key, lambda name: item_of(name, "a card", tuple(Card)), problems)
                look = replace(look, titles={**look.titles, **problems.each_pair(titles, _title)})
            elif key == "card_size":
                look = replace(look, card_size_mm=_card_size(node))
    if changed := next((keys[key] for key in ("rockets", "cards", "pips") if key in keys), None):
        with problems.noting():
            _check_recipes(design, changed.place)
    draft.design = replace(design, look=look)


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
        counts = pairs_of(node, key, lambda name: item_of(name, what, wanted), problems)
        allowed = range(MAX_COUNT + 1)
        return problems.each_pair(counts, lambda item, it: span_of(it, f"the count of {item.label}", allowed))

    def is_deck(pair: tuple[Text, Node]) -> bool:
        # "blue: 9" counts blue Pips, while "blue: {red: 9}" is the blue pack.
        name, value = pair
        return bool(spelling.match(name.text, Deck)) and (isinstance(value, Pairs) or is_empty(value))

    by_deck = []
    if isinstance(node, Pairs):
        by_deck = list(filter(is_deck, node.pairs))
        node = Pairs(node.place, tuple(pair for pair in node.pairs if not is_deck(pair)))
    both, decks = read(node), keys_of(Pairs(node.place, tuple(by_deck)), key, Deck, problems)
    return {deck: {**parent[deck], **both, **(read(decks[deck]) if deck in decks else {})} for deck in Deck}


def _check_copies(design: BoxDesign, place: Place) -> None:
    if over := [f"{design.most(card)} of {card.label}" for card in Card if design.most(card) > MAX_COPIES]:
        raise Mistake(
            place,
            f"the two decks together may have {MAX_COPIES} copies of a card, not {' and '.join(over)}. "
            "Lower the count.",
        )


def _rockets(node: Node, parent: Mapping[Card, RocketDesign], problems: Problems) -> dict[Card, RocketDesign]:
    def rocket_of(name: Text) -> Card:
        return item_of(
            Text(name.place, f"rocket_{name.text}") if name.text.isdigit() else name, "a Rocket", ROCKETS
        )

    given = pairs_of(node, "rockets", rocket_of, problems)
    return {**parent, **problems.each_pair(given, lambda card, it: _rocket(it, card, parent[card], problems))}


def _rocket(node: Node, rocket: Card, design: RocketDesign, problems: Problems) -> RocketDesign:
    keys = keys_of(node, rocket.value, ROCKET_KEYS, problems) if isinstance(node, Pairs) else {"count": node}
    spans = {"count": design.count, "price": design.price, "geminos": design.geminos}
    for key in ROCKET_LIMITS:
        if key in keys and not is_empty(keys[key]):
            with problems.noting():
                spans[key] = span_of(keys[key], f'"{key}" of {rocket}', ROCKET_LIMITS[key])
    recipes = design.recipes
    if listed := keys.get("recipes"):
        if not isinstance(listed, Items) and not is_empty(listed):
            raise Mistake(listed.place, "recipes must be a list of lists, as in [[red_square, blue_pip]].")
        markings = listed.items if isinstance(listed, Items) else ()
        recipes = tuple(printable_recipe_of(entry, problems) for entry in markings)
        if (
            len(recipes) > 1
            and all(len(recipe) == 1 for recipe in recipes)
            and not any(isinstance(entry, Items) for entry in markings)
        ):
            raise Mistake(
                listed.place, "give each recipe brackets of its own, as in [[red_square, blue_pip]]."
            )
    if len(recipes) > spans["count"][0]:
        raise Mistake(
            node.place,
            f"{rocket} has {len(recipes)} recipes for {spans['count'][0]} cards. "
            'Raise "count", or list fewer.',
        )
    return RocketDesign(spans["count"], spans["price"], spans["geminos"], recipes)


def _check_recipes(design: BoxDesign, place: Place) -> None:
    gold = (*design.cards[Deck.GOLD].items(), *design.pips[Deck.GOLD].items())
    certain = frozenset(item for item, count in gold if count[0])
    for card, rocket in design.rockets.items():
        is_dealt = rocket.count[-1] > len(rocket.recipes)
        if is_dealt and not recipes_within(card, rocket.price, rocket.geminos, certain):
            raise Mistake(
                place,
                f"no recipe for {card} has that price in that many Geminos of the gold deck, and is worth "
                'fewer points than the Rocket. Change "price" or "geminos", or list its "recipes".',
            )


def _title(card: Card, node: Node) -> str:
    if len(title := name_of(node)) > MAX_TITLE_LENGTH:
        raise Mistake(node.place, f"this title is too long: the limit is {MAX_TITLE_LENGTH} characters.")
    return title or card.label


def _card_size(node: Node) -> tuple[float, float]:
    parts = node.items if isinstance(node, Items) else [node]
    text = " x ".join(text_of(part, "card_size") for part in parts)
    if named := spelling.match(text, CARD_SIZES_MM):
        return CARD_SIZES_MM[named]
    if not (size := re.fullmatch(rf"{_LENGTH}\s*(?:[x×*]|by|, )\s*{_LENGTH}", text.lower())):
        raise Mistake(
            node.place,
            f'{quoted(text)} is not a card size. Write {", ".join(CARD_SIZES_MM)} or, say, "57 x 89 mm".',
        )
    width, height = (
        round(float(number.replace(",", ".")) * _MM_PER_UNIT[unit or size[4] or size[2] or "mm"], 2)
        for number, unit in (size.group(1, 2), size.group(3, 4))
    )
    if width > height:
        raise Mistake(
            node.place, f"a card stands upright, so its width comes first: {height:g} x {width:g} mm."
        )
    if width < MIN_CARD_MM[0] or height < MIN_CARD_MM[1]:
        raise Mistake(
            node.place,
            f"a card of {width:g} x {height:g} mm is too small to read: the least is "
            f'{MIN_CARD_MM[0]:g} x {MIN_CARD_MM[1]:g} mm. For inches, write "2.5 x 3.5 in".',
        )
    if height > MAX_CARD_MM:
        raise Mistake(node.place, f"a card of {width:g} x {height:g} mm is too large for any paper.")
    return width, height


_ART = {
    "cards": Group(
        "A picture for each kind of card.",
        tuple(Card),
        lambda name: item_of(name, "a card", tuple(Card)),
        1100,
    ),
    "backs": Group(
        "One for all backs, or one for each deck.",
        tuple(Deck),
        lambda name: word_of(name, "a deck", Deck),
        1100,
        may_be_one=True,
    ),
}
_KEYS = COMMON_KEYS | BOX_KEYS | {"art": art_schema(_ART)}
BOX_FORMAT = LayoutFormat(_KEYS, _Draft, _extend, lambda draft, *_: draft.design, _ART)
