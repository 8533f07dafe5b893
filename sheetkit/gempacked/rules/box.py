"""What is in the box, and what a table of so many players takes from it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from random import Random
from typing import ClassVar

from sheetkit.errors import SheetkitError
from sheetkit.gempacked import GAME
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.components import Card, Colour, Item, Pip, Points, Recipe, Shape

PLAYERS = range(2, 6)
GRID_ROWS = 3


@dataclass(frozen=True)
class Needs:
    players: int
    blue_deck: bool
    # Drawn at random, on top of all the gold ones. None takes the whole pack.
    blue_pips: int | None
    stars: tuple[Card, ...]

    @property
    def rockets(self) -> int:
        return self.players + 2

    @property
    def columns(self) -> int:
        return 4 if self.blue_deck else 3

    @property
    def grid_size(self) -> int:
        return self.columns * GRID_ROWS

    @property
    def opening_diamonds(self) -> int:
        """The most that the first grid may show."""
        return 4 if self.blue_deck else 3

    @property
    def refresh_diamonds(self) -> int:
        """From so many in the grid, a player may have it dealt anew."""
        return 9 if self.blue_deck else 7


_NEEDS = (
    Needs(2, False, 0, (Card.SUN, Card.NOVA)),
    Needs(3, False, 10, (Card.SUN, Card.RED_DWARF, Card.NOVA)),
    Needs(4, True, 30, (Card.SUN, Card.SUN, Card.RED_DWARF, Card.NOVA, Card.NOVA)),
    Needs(5, True, None, (Card.SUN, Card.SUN, Card.RED_DWARF, Card.RED_DWARF, Card.NOVA, Card.NOVA)),
)


def needs_of(players: int) -> Needs:
    for needs in _NEEDS:
        if needs.players == players:
            return needs
    raise SheetkitError(
        f"GemPacked Cards is for {PLAYERS[0]} to {PLAYERS[-1]} players, not {players}. "
        "A larger group plays at several tables, with a box for each."
    )


# Of one card in the whole box. A card's markers number every one of them.
MAX_COPIES = 16
# A Rocket's face has room for no more Geminos.
MAX_RECIPE = 6
# A dealt recipe that asked for more of one Gemino could need more than a small table has.
_MOST_ALIKE = 2


class Deck(StrEnum):
    """Told by the back. Rockets belong to neither."""

    GOLD = "gold"
    BLUE = "blue"


@dataclass(frozen=True)
class RocketDesign:
    count: range
    # Of a dealt recipe: its worth in Pips, and the number of its Geminos.
    price: range
    geminos: range
    # The first Rockets get these, and the rest are dealt.
    recipes: tuple[Recipe, ...] = ()


@dataclass(frozen=True)
class Look:
    """What is printed on the cards."""

    # As "#rrggbb", for every colour.
    colours: Mapping[Colour, str]
    # For every card.
    titles: Mapping[Card, str]
    card_size_mm: tuple[float, float]
    points: Points = components.STANDARD_POINTS


@dataclass(frozen=True)
class BoxDesign:
    """A fixed count is a range of one number."""

    game: ClassVar[str] = GAME
    cards: Mapping[Deck, Mapping[Card, range]]
    pips: Mapping[Deck, Mapping[Pip, range]]
    rockets: Mapping[Card, RocketDesign]
    look: Look

    def most(self, item: Item) -> int:
        """The copies that a box of this design can have, whatever the seed."""
        if isinstance(item, Pip):
            return sum(pack[item][-1] for pack in self.pips.values() if item in pack)
        if item in self.rockets:
            return self.rockets[item].count[-1]
        return sum(deck[item][-1] for deck in self.cards.values() if item in deck)

    def dealt_recipes(self, card: Card, at_hand: frozenset[Item]) -> tuple[tuple[Recipe, ...], ...]:
        """Where the box's own points leave none that gains, those of the standard game are dealt."""
        within = partial(_recipes_within, card, self.rockets[card].price, self.rockets[card].geminos, at_hand)
        return within(self.look.points) or within(components.STANDARD_POINTS)

    @property
    def certain(self) -> frozenset[Item]:
        """What the gold deck and pack have, whatever the seed."""
        gold: tuple[tuple[Item, range], ...] = (*self.cards[Deck.GOLD].items(), *self.pips[Deck.GOLD].items())
        return frozenset(item for item, count in gold if count[0])


@dataclass(frozen=True)
class Piece:
    item: Item
    # None for a Rocket.
    deck: Deck | None
    # From 1, among the whole box's pieces of this item, the gold ones first.
    copy: int
    recipe: Recipe = ()


@dataclass(frozen=True)
class Box:
    # The gold deck, the blue deck, then the Rockets.
    cards: tuple[Piece, ...]
    tokens: tuple[Piece, ...]
    look: Look

    def for_players(self, players: int) -> "Box":
        """Without what a small table never touches. Rockets and blue Pips are drawn from all there are."""
        needs = needs_of(players)
        if needs.blue_deck:
            return self
        unused = set(components.STARS) - set(needs.stars)
        cards = (piece for piece in self.cards if piece.deck is not Deck.BLUE and piece.item not in unused)
        tokens = (piece for piece in self.tokens if piece.deck is Deck.GOLD or needs.blue_pips != 0)
        return Box(tuple(cards), tuple(tokens), self.look)


def random_for(seed: str, purpose: str) -> Random:
    return Random(f"{unicodedata.normalize('NFC', seed)!a} {purpose}")


def deal_cards(design: BoxDesign, seed: str) -> Box:
    """For `print` and `gempacked setup` alike, so that one seed gives both the same Rockets."""
    return deal_box(design, random_for(seed, "box"))


def deal_box(design: BoxDesign, random: Random) -> Box:
    copies: Counter[Item] = Counter()

    def piece(item: Item, deck: Deck | None, recipe: Recipe = ()) -> Piece:
        copies[item] += 1
        return Piece(item, deck, copies[item], recipe)

    def pieces(counts: Mapping[Deck, Mapping[Card, range] | Mapping[Pip, range]]) -> Iterator[Piece]:
        for deck in Deck:
            # In the game's order, so that the order of a layout's keys changes nothing.
            stock: list[tuple[Item, range]] = list(counts[deck].items())
            for item, count in sorted(stock, key=lambda pair: components.ITEMS.index(pair[0])):
                yield from (piece(item, deck) for _ in range(random.choice(count)))

    cards, tokens = list(pieces(design.cards)), tuple(pieces(design.pips))
    in_gold = frozenset(piece.item for piece in (*cards, *tokens) if piece.deck is Deck.GOLD)
    for rocket in components.ROCKETS:
        recipes = _deal_recipes(rocket, design, in_gold, random)
        cards += [piece(rocket, None, recipe) for recipe in recipes]
    return Box(tuple(cards), tokens, design.look)


def _deal_recipes(card: Card, design: BoxDesign, at_hand: frozenset[Item], random: Random) -> list[Recipe]:
    rocket = design.rockets[card]
    recipes, groups = list(rocket.recipes), design.dealt_recipes(card, at_hand)
    for _ in range(random.choice(rocket.count) - len(recipes)):
        # The shapes are drawn first, or long recipes, of which there are far more, would crowd out the rest.
        group = random.choice(groups)
        drawn = random.sample(group, min(len(group), len(recipes) + 1))
        recipes.append(next((recipe for recipe in drawn if recipe not in recipes), drawn[0]))
    return recipes


@lru_cache(maxsize=64)
def _recipes_within(
    rocket: Card, price: range, geminos: range, at_hand: frozenset[Item], points: Points
) -> tuple[tuple[Recipe, ...], ...]:
    """Every recipe that is worth fewer points than its Rocket, grouped by the shapes that it asks for."""
    groups = []
    for size in geminos:
        for shapes in combinations_with_replacement(reversed(Shape), size):
            if sum(components.WORTH_IN_PIPS[shape] for shape in shapes) not in price:
                continue
            recipes: list[Recipe] = [()]
            for shape, count in Counter(shapes).items():
                plain = (components.GEMINOS[shape][colour] for colour in components.NORMAL_COLOURS)
                picks = combinations_with_replacement([item for item in plain if item in at_hand], count)
                parts = [part for part in picks if max(map(part.count, part)) <= _MOST_ALIKE]
                recipes = [recipe + part for recipe in recipes for part in parts]
            groups.append(tuple(recipe for recipe in recipes if points.of(recipe) < points[rocket]))
    return tuple(group for group in groups if group)
