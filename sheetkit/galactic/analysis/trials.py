"""Counts what happens in many games on one layout."""

from collections import Counter
from dataclasses import dataclass, field, fields
from statistics import fmean
from typing import Self

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element
from sheetkit.galactic.pieces import ROUNDS, Die, Pattern
from sheetkit.galactic.play import Game, Power

FaceName = tuple[Die, int]
# A kind, and the name of the row, column or boulder.
GoalName = tuple[str, str]


@dataclass
class Trials:
    """Sums over the planner's games, or the greedy player's on the same sheets and dice."""

    scores: list[int] = field(default_factory=list)
    greedy_scores: list[int] = field(default_factory=list)
    # By score line.
    points: Counter[str] = field(default_factory=Counter)
    greedy_points: Counter[str] = field(default_factory=Counter)
    paid: Counter[str] = field(default_factory=Counter)

    held: Counter[Element] = field(default_factory=Counter)
    collected: Counter[Element] = field(default_factory=Counter)
    tracks_filled: Counter[Element] = field(default_factory=Counter)
    bonus_digs: Counter[tuple[Element, int]] = field(default_factory=Counter)
    purchases: Counter[Element] = field(default_factory=Counter)
    pearl_choices: Counter[Element] = field(default_factory=Counter)

    diggable: Counter[Cell] = field(default_factory=Counter)
    filled: Counter[Cell] = field(default_factory=Counter)
    goals: Counter[GoalName] = field(default_factory=Counter)
    goals_paying: Counter[GoalName] = field(default_factory=Counter)
    goals_reached: Counter[GoalName] = field(default_factory=Counter)

    patterns: Counter[tuple[FaceName, Pattern]] = field(default_factory=Counter)
    rolled: Counter[FaceName] = field(default_factory=Counter)
    taken: Counter[FaceName] = field(default_factory=Counter)
    greedy_taken: Counter[FaceName] = field(default_factory=Counter)
    # any_pattern, fly, single, pass and cleared.
    events: Counter[str] = field(default_factory=Counter)

    def __iadd__(self, other: Self) -> Self:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))
        return self

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def rounds(self) -> int:
        return self.games * ROUNDS

    @property
    def planning_gain(self) -> float | None:
        """The planner's mean score over the greedy player's."""
        return sum(self.scores) / sum(self.greedy_scores) if any(self.greedy_scores) else None

    @property
    def share_dug(self) -> float:
        return share(self.filled.total(), self.diggable.total())

    def line_share(self, line: str) -> float:
        return share(self.points[line] / self.games, fmean(self.scores))

    def add(self, planned: Game, greedy: Game) -> None:
        for game, totals, points in (
            (planned, self.scores, self.points),
            (greedy, self.greedy_scores, self.greedy_points),
        ):
            score = game.score()
            totals.append(score.total)
            points.update({name: line.points for name, line in score.lines.items()})
        self.paid.update(name for name, line in planned.score().lines.items() if line.points)
        self._add_elements(planned)
        self._add_digging(planned)
        self._add_rounds(planned)
        self.taken.update(_faces_taken(planned))
        self.greedy_taken.update(_faces_taken(greedy))

    def _add_elements(self, game: Game) -> None:
        sheet, counts = game.sheet, game.counts
        self.held.update(filter(None, map(sheet.mine.element_at, sheet.mine.cells)))
        self.held.update(element for goal in sheet.mine.goals for element in goal.bonus)
        self.collected.update(counts)
        self.tracks_filled.update(each for each in Element if 0 < counts[each] == sheet.capacity[each])
        for element, digs in sheet.bonus_digs.items():
            self.bonus_digs.update((element, circle) for circle in digs if circle <= counts[element])
        self.purchases.update(filter(None, [game.gold_purchase]))
        self.pearl_choices.update(filter(None, [game.pearl_choice]))

    def _add_digging(self, game: Game) -> None:
        self.diggable.update(game.sheet.mine.diggable)
        self.filled.update(cell for step in game.steps for cell in step.cells)
        self.events["cleared"] += game.filled == game.board.diggable
        for needed, goal in game.board.goals:
            self.goals[goal.kind, goal.name] += 1
            self.goals_paying[goal.kind, goal.name] += bool(goal.bonus)
            self.goals_reached[goal.kind, goal.name] += not needed & ~game.filled

    def _add_rounds(self, game: Game) -> None:
        self.events.update(str(power) for step in game.steps for power in step.uranium)
        for number, roll in enumerate(game.rolls, 1):
            for die in Die:
                face = die, roll.of(die)
                self.rolled[face] += 1
                self.patterns.update((face, pattern) for pattern in game.sheet.roll_sheet.face(*face))
            first = next((step for step in game.steps if step.round == number), None)
            if first is None or not isinstance(first.source, Die):
                self.events["single" if first else "pass"] += 1


def _faces_taken(game: Game) -> list[FaceName]:
    picked = {step.round for step in game.steps if Power.ANY_PATTERN in step.uranium}
    dice = {step.round: step.source for step in game.steps if isinstance(step.source, Die)}
    return [(die, game.rolls[number - 1].of(die)) for number, die in dice.items() if number not in picked]


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
