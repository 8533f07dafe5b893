"""A game from its set-up, move by move."""

from collections import Counter, deque
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Literal

from sheetkit.errors import SheetkitError
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.box import Box, Deck, Needs, needs_of
from sheetkit.gempacked.rules.components import Card, Goal, Pip, Shape

STARTING_PIPS = 2
PIPS_A_TURN = 2


class ShortBoxError(SheetkitError):
    """The box has too little to set up with. `key` is the layout's key at fault."""

    def __init__(self, key: Literal["pips", "cards"], message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Opening:
    """The top of the deck and of the pile is at the end. Seats count from 0, clockwise."""

    needs: Needs
    points: components.Points
    # Of Advanced Play; None in the ordinary game.
    round: int | None
    first_seat: int
    goals: tuple[Goal, ...]
    # Row by row.
    grid: tuple[Card, ...]
    deck: tuple[Card, ...]
    pile: tuple[Pip, ...]
    hands: tuple[tuple[Pip, ...], ...]
    # The tokens that are in the game, by their backs.
    gold_pips: int
    blue_pips: int


def face_down(round: int | None, drawn: int) -> int:
    """How many of the Pips that a player draws at one time are hidden, from the first."""
    return drawn if round == components.ADVANCED_ROUNDS else min(drawn, 1) if round == 2 else 0


def set_up(box: Box, players: int, random: Random, round: int | None = None) -> Opening:
    needs, points = needs_of(players), box.look.points
    last = components.ADVANCED_ROUNDS
    if round is not None and not 1 <= round <= last:
        raise SheetkitError(f"Advanced Play has rounds 1 to {last}, and no round {round}.")
    decks = tuple(Deck) if needs.blue_deck else (Deck.GOLD,)
    cards = [Card(piece.item) for piece in box.cards if piece.deck in decks]
    rockets = [Goal(Card(each.item), each.recipe) for each in box.cards if each.item in components.ROCKETS]
    # A layout may leave goals out, and then the table has those that there are.
    stars = map(Goal, (Counter(needs.stars) & Counter(cards)).elements())
    goals = (*random.sample(rockets, min(needs.rockets, len(rockets))), *stars)
    grid, deck = _deal_grid([card for card in cards if card not in components.STARS], needs, random)

    gold, blue = ([Pip(piece.item) for piece in box.tokens if piece.deck is back] for back in Deck)
    if needs.blue_pips is not None:
        blue = random.sample(blue, min(needs.blue_pips, len(blue)))
    pile = gold + blue
    if len(pile) <= STARTING_PIPS * players:
        cause = f"{len(pile)} Pips are too few for {players} players."
        raise ShortBoxError("pips", f'{cause} Raise the layout\'s "pips".')
    random.shuffle(pile)
    first = (round - 1) % players if round else 0
    places = [(seat - first) % players for seat in range(players)]
    shares = [min(place, STARTING_PIPS) if round else STARTING_PIPS for place in places]
    hands = tuple(tuple(pile.pop() for _ in range(share)) for share in shares)
    return Opening(needs, points, round, first, goals, grid, deck, tuple(pile), hands, len(gold), len(blue))


def _deal_grid(cards: list[Card], needs: Needs, random: Random) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Action cards and Diamonds over the limit are passed over, and shuffled back into the deck."""
    random.shuffle(cards)
    grid: list[Card] = []
    deck, diamonds = [], 0
    for card in cards:
        is_surplus = card.shape is Shape.DIAMOND and diamonds >= needs.opening_diamonds
        if card.shape and not is_surplus and len(grid) < needs.grid_size:
            grid.append(card)
            diamonds += card.shape is Shape.DIAMOND
        else:
            deck.append(card)
    if len(grid) < needs.grid_size:
        grid_named = f"a grid of {needs.grid_size} with at most {needs.opening_diamonds} Diamonds"
        advice = 'Add Squares to the layout\'s "cards".'
        raise ShortBoxError("cards", f"these cards cannot fill {grid_named}. {advice}")
    random.shuffle(deck)
    return tuple(grid), tuple(deck)


class IllegalMove(ValueError):
    pass


class Phase(Enum):
    STARTING = auto()
    # The grid has been refreshed, which a turn allows once.
    DRAWING = auto()
    TRADING = auto()
    # The refill waits for `discard` from the first of `choosers`.
    CHOMET = auto()
    OVER = auto()


class Game:
    """A turn is: perhaps `refresh`, then `draw`, any number of `trade`, and `end_turn`."""

    def __init__(self, opening: Opening, random: Random) -> None:
        self.needs, self.points = opening.needs, opening.points
        self.goals = list(opening.goals)
        self.grid: list[Card | None] = list(opening.grid)
        self.deck = list(opening.deck)
        self.discards: list[Card] = []
        self.pile = list(opening.pile)
        self.pool: Counter[components.Item] = Counter()
        # What each player holds.
        self.seats = [Counter[components.Item](pips) for pips in opening.hands]
        self.active = opening.first_seat
        self.phase = Phase.STARTING
        self.turns = 0
        # The turns still to come after this one, once the pile is empty.
        self.turns_left: int | None = None
        # How often each card has come up.
        self.offered = Counter((*opening.grid, *(goal.card for goal in opening.goals)))
        self._random = random
        self.choosers: deque[int] = deque()
        # Action cards wait here until the grid is full, or a thin deck could turn one up for ever.
        self.spent: list[Card] = []

    @property
    def market(self) -> components.Market:
        return components.Market(
            tuple(self.seats[self.active].elements()),
            tuple(filter(None, self.grid)),
            tuple(map(Pip, self.pool.elements())),
            tuple(self.goals),
            self.points,
        )

    @property
    def hands(self) -> list[components.Hand]:
        cards = [tuple(item for item in seat.elements() if isinstance(item, Card)) for seat in self.seats]
        pips = [sum(seat[pip] for pip in Pip) for seat in self.seats]
        return list(map(components.Hand, cards, pips))

    @property
    def may_refresh(self) -> bool:
        diamonds = sum(card.shape is Shape.DIAMOND for card in self.grid if card)
        return self.phase is Phase.STARTING and diamonds >= self.needs.refresh_diamonds

    @property
    def beside_chomet(self) -> list[int]:
        """The places of the cards that touch it, at a side or a corner."""
        self._expect(Phase.CHOMET)
        row, column = divmod(self.grid.index(Card.CHOMET), self.needs.columns)
        places = {place: divmod(place, self.needs.columns) for place, card in enumerate(self.grid) if card}
        return [place for place, (y, x) in places.items() if max(abs(y - row), abs(x - column)) == 1]

    def refresh(self) -> None:
        if not self.may_refresh:
            diamonds = self.needs.refresh_diamonds
            raise IllegalMove(f"a refresh takes {diamonds} Diamonds at the start of a turn")
        self.discards += filter(None, self.grid)
        for place in range(len(self.grid)):
            while (card := self._next_card()) in components.ACTION_CARDS:
                assert card
                self.spent.append(card)
            self.grid[place] = card
        self._discard_spent()
        self.phase = Phase.DRAWING

    def draw(self) -> None:
        self._expect(Phase.STARTING, Phase.DRAWING)
        self._deal([self.active], PIPS_A_TURN, turns_after_last=len(self.seats) - 1)
        self.phase = Phase.TRADING

    def trade(self, trade: components.Trade) -> None:
        self._expect(Phase.TRADING)
        seat = self.seats[self.active]
        is_buy, goal = trade.action is components.Action.BUY, Goal(trade.card, trade.recipe)
        in_grid = trade.card in self.grid and not trade.recipe
        on_offer = goal in self.goals if trade.card in components.GOALS else in_grid
        if is_buy and not on_offer:
            raise IllegalMove(f"no such {trade.card} is on offer")
        ways = components.buys_of(trade.card, trade.recipe) if is_buy else components.sales_of(trade.card)
        if trade not in ways:
            raise IllegalMove(f"that is not the price of {trade.card}")
        if not (components.covers(seat, trade.given) and components.covers(self.pool, trade.receive)):
            raise IllegalMove("the hand or the Common Pool lacks a Gemino of this trade")

        seat.subtract(trade.given)
        seat.update(trade.taken)
        self.pool.subtract(trade.receive)
        self.pool.update(item for item in trade.given if isinstance(item, Pip))
        self.discards += (item for item in trade.given if isinstance(item, Card))
        if trade.card in components.GOALS:
            self.goals.remove(goal)
        elif is_buy:
            self.grid[self.grid.index(trade.card)] = None

    def end_turn(self) -> None:
        self._expect(Phase.TRADING)
        self.turns += 1
        if self.turns_left == 0:
            self.phase = Phase.OVER
        else:
            self._refill()

    def discard(self, place: int) -> None:
        """The chooser's answer to a Chomet."""
        if place not in self.beside_chomet:
            raise IllegalMove("that is no card beside the Chomet")
        card, self.grid[place] = self.grid[place], None
        assert card
        self.discards.append(card)
        self.choosers.popleft()
        if not self._chomet_waits():
            self._refill()

    def _refill(self) -> None:
        while None in self.grid and (card := self._next_card()):
            if card in components.ASTEROIDS:
                self._deal(self._from_next(), components.ASTEROIDS[card], turns_after_last=len(self.seats))
                self.spent.append(card)
                continue
            self.grid[self.grid.index(None)] = card
            if card is Card.CHOMET:
                self.phase, self.choosers = Phase.CHOMET, deque(self._from_next())
                if self._chomet_waits():
                    return
        self._discard_spent()
        if self.turns_left is not None:
            self.turns_left -= 1
        self.active, self.phase = self._from_next()[0], Phase.STARTING

    def _chomet_waits(self) -> bool:
        """If it has nobody or nothing to wait for, it leaves the grid."""
        if self.choosers and self.beside_chomet:
            return True
        self.grid[self.grid.index(Card.CHOMET)] = None
        self.spent.append(Card.CHOMET)
        return False

    def _deal(self, seats: list[int], each: int, turns_after_last: int) -> None:
        """One Pip at a time, round and round, while the pile lasts."""
        for seat in (seats * each)[: len(self.pile)]:
            self.seats[seat][self.pile.pop()] += 1
        if not self.pile and self.turns_left is None:
            self.turns_left = turns_after_last

    def _next_card(self) -> Card | None:
        if not self.deck:
            self.deck, self.discards = self.discards, []
            self._random.shuffle(self.deck)
        if not self.deck:
            return None
        self.offered[self.deck[-1]] += 1
        return self.deck.pop()

    def _discard_spent(self) -> None:
        self.discards += self.spent
        self.spent.clear()

    def _from_next(self) -> list[int]:
        return [(self.active + step) % len(self.seats) for step in range(1, len(self.seats) + 1)]

    def _expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise IllegalMove(f"this move has no place while the game is at {self.phase.name.lower()}")
