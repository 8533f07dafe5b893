"""The cards and tokens of the game, and what each is worth."""

from collections.abc import Mapping
from enum import StrEnum


class Colour(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    BLUE = "blue"
    ORANGE = "orange"
    GREEN = "green"
    PURPLE = "purple"
    WILD = "wild"


class Shape(StrEnum):
    """A Gemino's level: two of one make one of the next."""

    PIP = "pip"
    SQUARE = "square"
    DIAMOND = "diamond"


class Pip(StrEnum):
    RED = "red_pip"
    YELLOW = "yellow_pip"
    BLUE = "blue_pip"
    ORANGE = "orange_pip"
    GREEN = "green_pip"
    PURPLE = "purple_pip"
    WILD = "wild_pip"

    @property
    def colour(self) -> Colour:
        return _GEMINOS[self][0]

    @property
    def shape(self) -> Shape:
        return Shape.PIP

    @property
    def label(self) -> str:
        return _label(self)

    @property
    def points(self) -> int:
        return 0


class Card(StrEnum):
    RED_SQUARE = "red_square"
    YELLOW_SQUARE = "yellow_square"
    BLUE_SQUARE = "blue_square"
    ORANGE_SQUARE = "orange_square"
    GREEN_SQUARE = "green_square"
    PURPLE_SQUARE = "purple_square"
    WILD_SQUARE = "wild_square"
    RED_DIAMOND = "red_diamond"
    YELLOW_DIAMOND = "yellow_diamond"
    BLUE_DIAMOND = "blue_diamond"
    ORANGE_DIAMOND = "orange_diamond"
    GREEN_DIAMOND = "green_diamond"
    PURPLE_DIAMOND = "purple_diamond"
    WILD_DIAMOND = "wild_diamond"
    SUN = "sun"
    RED_DWARF = "red_dwarf"
    NOVA = "nova"
    ROCKET_9 = "rocket_9"
    ROCKET_11 = "rocket_11"
    CHOMET = "chomet"
    SMALL_ASTEROID = "small_asteroid"
    MEDIUM_ASTEROID = "medium_asteroid"
    LARGE_ASTEROID = "large_asteroid"

    @property
    def colour(self) -> Colour | None:
        """Only a Square or a Diamond has one."""
        return _GEMINOS[self][0] if self in _GEMINOS else None

    @property
    def shape(self) -> Shape | None:
        return _GEMINOS[self][1] if self in _GEMINOS else None

    @property
    def label(self) -> str:
        return _label(self)

    @property
    def points(self) -> int:
        return _POINTS.get(self, 0)


Item = Card | Pip
# The Geminos that a Rocket asks for.
Recipe = tuple[Item, ...]

PRIMARIES = (Colour.RED, Colour.YELLOW, Colour.BLUE)
MIXES: Mapping[Colour, tuple[Colour, Colour]] = {
    Colour.ORANGE: (Colour.RED, Colour.YELLOW),
    Colour.GREEN: (Colour.YELLOW, Colour.BLUE),
    Colour.PURPLE: (Colour.RED, Colour.BLUE),
}
NORMAL_COLOURS = (*PRIMARIES, *MIXES)

PIPS: Mapping[Colour, Pip] = {colour: Pip(f"{colour}_pip") for colour in Colour}
SQUARES: Mapping[Colour, Card] = {colour: Card(f"{colour}_square") for colour in Colour}
DIAMONDS: Mapping[Colour, Card] = {colour: Card(f"{colour}_diamond") for colour in Colour}
GEMINOS: Mapping[Shape, Mapping[Colour, Item]] = {
    Shape.PIP: PIPS,
    Shape.SQUARE: SQUARES,
    Shape.DIAMOND: DIAMONDS,
}
# What a Square or a Diamond is paid in.
MADE_OF: Mapping[Shape, Shape] = {Shape.SQUARE: Shape.PIP, Shape.DIAMOND: Shape.SQUARE}
WORTH_IN_PIPS: Mapping[Shape, int] = {Shape.PIP: 1, Shape.SQUARE: 2, Shape.DIAMOND: 4}

# So many Geminos of one shape, in any colours.
STAR_PRICES: Mapping[Card, tuple[int, Shape]] = {
    Card.SUN: (3, Shape.PIP),
    Card.RED_DWARF: (5, Shape.PIP),
    Card.NOVA: (3, Shape.SQUARE),
}
STARS = tuple(STAR_PRICES)
ROCKETS = (Card.ROCKET_9, Card.ROCKET_11)
# The cards that are turned over when bought: the front shows the price, and the back the points.
GOALS = (*STARS, *ROCKETS)
# The Pips that each player draws.
ASTEROIDS: Mapping[Card, int] = {Card.SMALL_ASTEROID: 1, Card.MEDIUM_ASTEROID: 2, Card.LARGE_ASTEROID: 3}
ACTION_CARDS = (Card.CHOMET, *ASTEROIDS)

ITEMS: tuple[Item, ...] = (*Pip, *Card)

_GEMINOS = {item: (colour, shape) for shape, items in GEMINOS.items() for colour, item in items.items()}
_POINTS = {
    **dict.fromkeys(SQUARES.values(), 1),
    **{DIAMONDS[colour]: 5 for colour in PRIMARIES},
    **{DIAMONDS[colour]: 3 for colour in MIXES},
    Card.WILD_DIAMOND: 8,
    Card.SUN: 1,
    Card.RED_DWARF: 2,
    Card.NOVA: 6,
    Card.ROCKET_9: 9,
    Card.ROCKET_11: 11,
}


def _label(item: Item) -> str:
    return item.value.replace("_", " ").title()
