"""A search's allowance, counted in steps so that its answer is the same on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, steps: float) -> None:
        self.limit = steps
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise OutOfBudget

    @contextmanager
    def portion(self, steps: int) -> Iterator[None]:
        """Allow no more than this many of the steps that are left."""
        limit, self.limit = self.limit, min(self.limit, self.spent + steps)
        try:
            yield
        finally:
            self.limit = limit

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """For the little work that puts a result into words, which must not be lost at the last step."""
        limit, self.limit = self.limit, inf
        try:
            yield
        finally:
            self.limit = limit
