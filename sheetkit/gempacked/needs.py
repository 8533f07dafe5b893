"""What a table of so many players takes from the box."""

from dataclasses import dataclass

from sheetkit.errors import SheetkitError
from sheetkit.gempacked.cards import Card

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
