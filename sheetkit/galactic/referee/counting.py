"""Faults that counting alone shows. Each is a proof, with dots too, and none uses the budget."""

from collections.abc import Iterator

from sheetkit.galactic.board import cells_of, mask_of
from sheetkit.galactic.cells import cell_names
from sheetkit.galactic.elements import (
    DIGGING_ELEMENTS,
    FUELS,
    GOLD_FOR_PURCHASE,
    METALS,
    PEARL_CHOICES,
    Element,
)
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.markings import BONUS_MARKS
from sheetkit.galactic.pieces import FACES, ROUNDS
from sheetkit.galactic.referee.dice import ANY_NUMBER
from sheetkit.galactic.referee.fault_messages import PIECE_BY_PIECE
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.ruling import Fault, Rule
from sheetkit.galactic.referee.shape_names import names_of
from sheetkit.galactic.referee.shapes import groups_of
from sheetkit.language import counted, listed


class CountedFaults:
    """The faults by kind, as a search can often pin those of `digs` and `numbers` to their round."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.markings = puzzle.markings
        self.haul = haul_of(puzzle.sheet, puzzle.markings)
        purchase = list(self._purchase())
        # All that the player did with such a purchase would be blamed a second time.
        self.rests_on_bad_purchase = bool(purchase) and self.markings.gold_purchase in (*METALS, *FUELS)
        self.blocked = list(self._blocked())
        self.choices = [*purchase, *self._pearl_choice()]
        self.numbers = dict(self._never_rolled())
        self.digs: list[Fault] = []
        if not self.rests_on_bad_purchase:
            self.choices += self._overspent()
            self.digs = [*self._sites(), *self._unearned()] or list(self._too_many_cells())

    @property
    def faults(self) -> list[Fault]:
        return [*self.blocked, *self.digs, *self.numbers.values(), *self.choices]

    def _blocked(self) -> Iterator[Fault]:
        mine, marks = self.puzzle.sheet.mine, self.markings.marks
        for cell in sorted(marks.keys() & mine.boulders):
            round = marks[cell].round
            dig = f"Round {round} digs" if round else "A dig covers"
            yield Fault(Rule.BOULDER_DUG, f"{dig} {cell}, but that is a boulder.", (cell,), round)
        if outside := tuple(sorted(marks.keys() - mine.cells.keys())):
            rounds = {marks[cell].round for cell in outside}
            message = f"A dig covers {cell_names(outside)}, past the edge of the mine."
            yield Fault(Rule.OUTSIDE_MINE, message, outside, rounds.pop() if len(rounds) == 1 else None)

    def _purchase(self) -> Iterator[Fault]:
        purchase, gold = self.markings.gold_purchase, self.haul[Element.GOLD]
        if purchase is None:
            return
        if purchase not in self.puzzle.sheet.gold_shop:
            yield Fault(
                Rule.GOLD_PURCHASE, f"{purchase.label} is bought, but the Gold shop does not sell it."
            )
        elif gold < GOLD_FOR_PURCHASE:
            yield Fault(
                Rule.GOLD_PURCHASE,
                f"{purchase.label} is bought, but a purchase takes {GOLD_FOR_PURCHASE} Gold "
                f"and the digs collect {gold or 'none'}.",
            )

    def _pearl_choice(self) -> Iterator[Fault]:
        choice = self.markings.pearl_choice
        if choice is None:
            return
        if choice not in PEARL_CHOICES:
            choices = listed([element.label for element in PEARL_CHOICES], "or")
            yield Fault(Rule.PEARL_CHOICE, f"Space Pearls multiply {choices}, not {choice.label}.")
        elif not self.haul[Element.SPACE_PEARL] and self.markings.gold_purchase is not Element.SPACE_PEARL:
            yield Fault(
                Rule.PEARL_CHOICE,
                f"{choice.label} is chosen for the Space Pearls, but that choice comes with the first "
                "Space Pearl and the digs collect none.",
            )

    def _overspent(self) -> Iterator[Fault]:
        used, collected = self.markings.uranium_used, self.haul[Element.URANIUM]
        if used > collected:
            yield Fault(
                Rule.URANIUM_OVERSPENT,
                f"{counted(used, 'Uranium is', 'Uranium are')} crossed off, "
                f"but the digs collect {collected or 'none'}.",
            )

    def _never_rolled(self) -> Iterator[tuple[int, Fault]]:
        rolled = {number for roll in self.puzzle.rolls.values() for number in roll or FACES}
        for index, number in enumerate(self.markings.getterite):
            if number not in rolled and number != ANY_NUMBER:
                message = f"Getterite box {index + 1} holds a {number}, but no die showed a {number}."
                yield index, Fault(Rule.GETTERITE_NUMBER, message)

    def _sites(self) -> Iterator[Fault]:
        puzzle, flights = self.puzzle, self.markings.uranium_used
        # Whatever hangs on a dug boulder is part of that fault.
        blocked = mask_of(self.markings.marks.keys() & puzzle.sheet.mine.boulders)
        sites = sorted(groups_of(puzzle.marked | blocked), key=int.bit_count, reverse=True)
        sites = [site for site in sites if site & ~blocked]
        started = [site for site in sites if site & (puzzle.board.open | blocked)]
        inland = [site for site in sites if site not in started]
        if inland and not started:
            cells = inland.pop(0)
            message = "No dig touches an open side of the mine, where the first one must start."
            yield Fault(Rule.OPEN_SIDE, message, cells_of(cells))
        for site in inland:
            message = f"The dig at {names_of(site)} shares no edge with the others, and touches no open side."
            yield Fault(Rule.NOT_CONNECTED, message, cells_of(site))
        if extra := sum(started[flights + 1 :]):
            message = (
                f"The digs form {len(started)} separate sites, the smallest at {names_of(extra)}. That takes "
                f"{counted(len(started) - 1, 'flight')}, "
                f"but the Uranium crossed off pays for {flights or 'none'}."
            )
            if flights or any(len(shapes) > 1 for shapes in puzzle.offered(1)):
                message += f" {PIECE_BY_PIECE}"
            yield Fault(Rule.NOT_CONNECTED, message, cells_of(extra))

    def _unearned(self) -> Iterator[Fault]:
        for element in DIGGING_ELEMENTS:
            mark = BONUS_MARKS[element]
            cells, earned = self.puzzle.cells[mark], self.puzzle.bonus_area(element)
            if cells.bit_count() > earned:
                exploded = element is Element.EXPLODIUM
                yield Fault(
                    Rule.EXPLOSION_NOT_EARNED if exploded else Rule.BONUS_NOT_EARNED,
                    f"{mark} marks {counted(cells.bit_count(), 'cell')} ({names_of(cells)}), but with "
                    f"{self.haul[element]} {element.label} collected, "
                    f"{'explosions' if exploded else 'its bonus digs'} cover {earned or 'none'}.",
                    cells_of(cells),
                )

    def _too_many_cells(self) -> Iterator[Fault]:
        puzzle = self.puzzle
        areas = sorted(
            max(option.area for option in puzzle.options if option.dice & dice)
            for dice in puzzle.dice.values()
        )
        # At best, each Uranium swapped one of the smallest patterns for the largest.
        swaps = min(self.markings.uranium_used, ROUNDS)
        most = sum(areas[swaps:]) + swaps * max(option.area for option in puzzle.options)
        most += sum(puzzle.bonus_area(element) for element in (*METALS, Element.LITHIUM))
        if (dug := (puzzle.marked & ~puzzle.exploded).bit_count()) > most:
            yield Fault(
                Rule.TOO_MANY_CELLS,
                f"{dug} cells are dug, but {ROUNDS} rounds and the bonus digs earned cover {most} at most.",
            )
