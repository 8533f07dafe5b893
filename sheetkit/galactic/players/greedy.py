"""The yardstick: a player who takes the most elements with each dig, whichever they are."""

from dataclasses import replace
from random import Random

from sheetkit.galactic.board import STRIDE
from sheetkit.galactic.elements import PEARL_CHOICES, Element
from sheetkit.galactic.play import Game
from sheetkit.galactic.players.search import BITS, Prices
from sheetkit.galactic.players.turns import Strategy, freshest_number
from sheetkit.galactic.scoring import score_of
from sheetkit.galactic.sheet import Sheet

# Settles ties, and is too small to outweigh one element over any pattern.
_WHIM = 0.001
# So a Uranium is spent when that gains an element, and not otherwise.
_URANIUM = 0.5
# Of explosions that gain as much, the one that destroys least.
_RUIN = 0.02


class Greedy(Strategy):
    """It counts the bonuses that a dig completes, and not what a full track would lose."""

    width = 8

    def __init__(self, sheet: Sheet, random: Random) -> None:
        super().__init__(sheet, random)
        mine = sheet.mine
        self._cells = [
            (cell.row * STRIDE + cell.column, mine.element_at(cell), random.random() * _WHIM)
            for cell in sorted(mine.diggable)
        ]

    def prices(self, game: Game, exploding: bool) -> Prices:
        wanted = {element for element in Element if game.counts[element] < game.sheet.capacity[element]}
        cells = [0.0] * BITS
        for bit, element, whim in self._cells:
            if element not in wanted:
                cells[bit] = whim
            else:
                cells[bit] = whim + (-_RUIN if exploding and element is not Element.EXPLODIUM else 1)
        goals = [(needed, sum(paid in wanted for paid in goal.bonus)) for needed, goal in game.board.goals]
        return Prices(cells, goals, _URANIUM)

    def pearl_choice(self, game: Game) -> Element:
        """What it holds most of; of equals, the one with the longest track."""
        return max(PEARL_CHOICES, key=lambda element: (game.counts[element], game.sheet.capacity[element]))

    def purchase(self, game: Game, offered: list[Element]) -> Element:
        """What scores most at once."""
        haul = game.haul()

        def total_with(element: Element) -> int:
            number = (freshest_number(game),) * (element is Element.GETTERITE)
            more = replace(
                haul,
                counts={**haul.counts, element: haul[element] + 1},
                getterite=haul.getterite + number,
                pearl_choice=haul.pearl_choice or self.pearl_choice(game),
            )
            return score_of(more).total

        return max(offered, key=total_with)
