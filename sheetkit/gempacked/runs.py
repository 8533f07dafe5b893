"""The run of trades that gains most points in one turn."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.gempacked.positions import PackedTrade, Positions
from sheetkit.gempacked.trades import Market, Trade
from sheetkit.gempacked.upper_bound import UpperBound

BUDGET = 10_000_000
_NEW_POSITION_WORK = 10
_UPPER_BOUND_WORK = 60
# Once the gain is known, finding a shorter run to it is only a nicety.
_SHARE_FOR_SHORTENING = 20


@dataclass(frozen=True)
class Run:
    steps: tuple[Trade, ...]
    # False if the budget ran out, so that a better run may exist.
    proven: bool = True

    @property
    def gain(self) -> int:
        return sum(step.gain for step in self.steps)


def best_run(market: Market, budget: int = BUDGET) -> Run:
    search = _Search(market)
    try:
        search.improve(budget)
    except OutOfBudget:
        return Run(max(search.best, search.greedy(), key=lambda path: path.gain).steps, proven=False)
    with suppress(OutOfBudget):
        search.shorten(budget // _SHARE_FOR_SHORTENING)
    return Run(search.best.steps)


class _Path(NamedTuple):
    position: int
    gain: int = 0
    steps: tuple[Trade, ...] = ()

    def then(self, move: PackedTrade) -> "_Path":
        position = self.position - move.takes + move.gives
        return _Path(position, self.gain + move.gain, (*self.steps, move.trade))


class _Search:
    """A position fixes the points gained on the way to it, so each is looked at once."""

    def __init__(self, market: Market) -> None:
        self._budget = Budget(0)
        self._positions = Positions(market, self._budget.spend)
        self._upper_bound = UpperBound(self._budget.spend)
        self._start = _Path(self._positions.start)
        self.best = self._start

    def improve(self, budget: int) -> None:
        """From the path that would gain most if it ended now."""
        self._budget.limit = self._budget.spent + budget
        paths, seen = [(-self._try_ending(self._start), 0, self._start)], {self._start.position}
        most = self._most_after(self._start)
        while paths and self.best.gain < most:
            *_, path = heappop(paths)
            if self._most_after(path) > self.best.gain:
                for onward in self._onward(path, seen):
                    heappush(paths, (-self._try_ending(onward), len(onward.steps), onward))

    def shorten(self, budget: int) -> None:
        self._budget.limit = self._budget.spent + budget
        paths, seen = deque([self._start]), {self._start.position}
        while paths and len((path := paths.popleft()).steps) + 1 < len(self.best.steps):
            if self._most_after(path) >= self.best.gain:
                for onward in self._onward(path, seen):
                    self._try_ending(onward)
                    paths.append(onward)

    def greedy(self) -> _Path:
        """So that even a table too large to search gets a fair answer."""
        path = self._start
        while gaining := [move for move in self._positions.buys(path.position) if move.gain > 0]:
            path = path.then(max(gaining, key=lambda move: move.gain / len(move.trade.pay)))
        return path

    def _try_ending(self, path: _Path) -> int:
        ending = self._positions.ending(path.position)
        gain, length = path.gain + ending.gain, len(path.steps) + len(ending.steps)
        if (gain, -length) > (self.best.gain, -len(self.best.steps)):
            self.best = _Path(path.position, gain, path.steps + ending.steps)
        return gain

    def _onward(self, path: _Path, seen: set[int]) -> Iterator[_Path]:
        for move in self._positions.moves(path.position):
            is_new = (position := path.position - move.takes + move.gives) not in seen
            self._budget.spend(_NEW_POSITION_WORK if is_new else 1)
            if is_new:
                seen.add(position)
                yield path.then(move)

    def _most_after(self, path: _Path) -> int:
        self._budget.spend(_UPPER_BOUND_WORK)
        return path.gain + self._upper_bound.gain(*self._positions.counts(path.position))
