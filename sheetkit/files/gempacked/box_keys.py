"""The keys of a GemPacked layout and their limits, for its reader and its schema alike."""

from collections.abc import Mapping

from sheetkit.files.gempacked.cards import MAX_COUNT
from sheetkit.files.syntax import schemas
from sheetkit.gempacked.box import MAX_COPIES, MAX_RECIPE, Deck
from sheetkit.gempacked.cards import GEMINOS, ROCKETS, WORTH_IN_PIPS, Card, Colour, Pip, Shape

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
DECK_CARDS = tuple(card for card in Card if card not in ROCKETS)
ROCKET_LIMITS = {
    "count": range(MAX_COPIES + 1),
    "price": range(1, MAX_RECIPE * WORTH_IN_PIPS[Shape.DIAMOND] + 1),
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


_RECIPE = schemas.listing(
    schemas.word(item for items in GEMINOS.values() for item in items.values()), MAX_RECIPE, least=1
)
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
        _stock({str(name): pip.label for pip in Pip for name in (pip.colour, pip)}, range(MAX_COUNT + 1)),
        example={"gold": {"wild": 6}},
    ),
    "rockets": schemas.section(
        "The Rockets and their recipes.",
        {
            rocket: _span(
                f"The Rockets worth {rocket.points} points: a count, or more.",
                ROCKET_LIMITS["count"],
                schemas.table(ROCKET_KEYS),
            )
            for rocket in ROCKETS
        },
        example={"rocket_9": {"count": 7, "recipes": [["red_diamond", "blue_square", "green_pip"]]}},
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
