"""What the coach says of a game, as values, as JSON and in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from sheetkit.galactic.reports import RULE_TEXTS, Diagram, Round, squares, step_to_json
from sheetkit.galactic.rules.mines import NO_NAMES, Cell, Element, Mine, cell_names
from sheetkit.galactic.rules.play import Step
from sheetkit.galactic.rules.sheets import Mark, Rolls, Sheet
from sheetkit.messages import counted, listed
from sheetkit.scores import SCHEMA, Finding, Note, Verdict, plain

LOWEST_RANK = "Apprentice"
# From the lowest up, each with what it takes.
RANKS = {
    "Digger": "you did as well as a beginner who digs at random",
    "Prospector": "you are over halfway from a beginner to a greedy player, who takes the most each round",
    "Crew chief": "you did as well as a greedy player, who takes the most each round",
    "Master miner": "you are over halfway from a greedy player, who takes the most each round, to the coach",
    "Star miner": "you did as well as the coach",
}
BONUS_PLACES = "What a row or a column pays is shown at its end, and what a boulder pays is on it."


class Mistake(StrEnum):
    """A kind of thing that shows in the pictures of a costly round."""

    BLAST = "blast"
    HAZARD = "hazard"
    GOAL = "goal"
    BONUS_DIG = "bonus_dig"
    ELEMENT = "element"
    CELLS = "cells"
    URANIUM = "uranium"
    NUMBER = "number"
    PEARL = "pearl"


@dataclass(frozen=True)
class BestGame:
    """The best that was found with all the dice known. A better one may exist."""

    total: int
    record: Mapping[str, Any]
    replay: tuple[Step, ...]


@dataclass(frozen=True)
class CostlyRound:
    round: int
    played_steps: tuple[Step, ...]
    better_steps: tuple[Step, ...]
    # The points that it gave away on average, judged without the later dice.
    loss: float
    # Empty where the pictures show no reason.
    message: str
    mistakes: tuple[Mistake, ...] = ()
    # Those that the message points at.
    cells: tuple[Cell, ...] = ()

    @property
    def played(self) -> tuple[str, ...]:
        return tuple(str(cell) for step in self.played_steps for cell in step.cells)

    @property
    def better(self) -> tuple[str, ...]:
        return tuple(str(cell) for step in self.better_steps for cell in step.cells)


@dataclass(frozen=True)
class Review:
    """Of a finished game; or a hint for an unfinished one. `notes` say why a part is missing."""

    total: int | None = None
    par: int | None = None
    best: BestGame | None = None
    # The worst first.
    rounds: tuple[CostlyRound, ...] = ()
    hint: tuple[Step, ...] | None = None
    hint_message: str | None = None
    # The bonus digs of the last round that are not drawn yet.
    owed: tuple[str, ...] = ()
    name: str | None = None
    verdict: Verdict | None = None
    findings: tuple[Finding, ...] = ()
    notes: tuple[Note, ...] = ()
    # The player's game, as far as it is known to be legal, and the dice that are known.
    replay: tuple[Step, ...] = ()
    rolls: Rolls = ()
    sheet: Sheet | None = field(default=None, repr=False)
    # The page, when one was written.
    report: Path | None = None
    error: str | None = None
    # All that is on the sheet, also past the end of `replay`.
    marks: Mapping[Cell, Mark] = field(default_factory=dict, repr=False)
    # The points at which each of RANKS starts. Empty without a par.
    ranks: dict[str, int] = field(default_factory=dict)

    @property
    def rank(self) -> str | None:
        """In words. An illegal sheet has none."""
        if self.total is None or self.par is None or self.verdict is Verdict.ILLEGAL:
            return None
        return next((rank for rank in reversed(self.ranks) if self.total >= self.ranks[rank]), LOWEST_RANK)


class Advice(NamedTuple):
    title: str
    message: str
    # Each under its caption.
    diagrams: dict[str, Diagram]
    ringed: tuple[Cell, ...] = ()


def review_to_json(review: Review) -> dict[str, Any]:
    best = review.best
    return {
        "schema": SCHEMA,
        "name": review.name,
        "total": review.total,
        "par": review.par,
        "rank": review.rank,
        "ranks": dict(review.ranks),
        "verdict": plain(review.verdict),
        "best": best and {"total": best.total, "record": dict(best.record), "replay": _steps(best.replay)},
        "rounds": list(map(_round, review.rounds)),
        "hint": None if review.hint is None else _steps(review.hint),
        "hint_message": review.hint_message,
        "owed": list(review.owed),
        "replay": _steps(review.replay),
        "findings": plain(review.findings),
        "notes": plain(review.notes),
        "report": plain(review.report),
        "error": review.error,
    }


def headline(review: Review) -> str:
    points = counted(review.total or 0, "point")
    if review.par is None:
        return f"{points} so far{', and all is legal' if review.verdict is Verdict.LEGAL else ''}."
    return f"{f'{review.rank}: ' if review.rank else ''}{points}, where par is {review.par}."


def summary(review: Review) -> Iterator[str]:
    if review.rank in RANKS:
        yield f"{review.rank} means that on this sheet {RANKS[review.rank]}."
    above = [rank for rank, least in review.ranks.items() if least > (review.total or 0)]
    if review.rank and above:
        yield f"{above[0]} starts at {review.ranks[above[0]]}."
    if review.par is not None:
        yield "Par is what the coach scores, seeing each roll only as it falls."
    if review.best:
        yield f"The best game found, with all the dice known, scores {review.best.total}."
    if review.best and review.rounds and review.verdict is Verdict.LEGAL:
        gap, cost = review.best.total - (review.total or 0), sum(round(each.loss) for each in review.rounds)
        rest = " The rest went on smaller slips, and on not knowing the dice." * (cost < gap)
        yield f"That is {gap} more than yours, and the rounds below cost about {min(cost, gap)}.{rest}"
    if review.best and not review.rounds and not review.notes:
        yield "No round was clearly a mistake."
    if review.owed:
        yield f"Still to draw: {listed(review.owed)}."


def advice_in(review: Review) -> Iterator[Advice]:
    names = review.sheet.names if review.sheet else NO_NAMES
    for finding in review.findings:
        if rule := RULE_TEXTS.get(finding.rule):
            title = f"Round {finding.round} breaks a rule" if finding.round else "The sheet breaks a rule"
            is_shown = finding.round or finding.cells
            diagrams = {"Your sheet": _as_marked(review, finding.round or 0)} if is_shown else {}
            yield Advice(title, names.put_in(rule), diagrams)
    if review.hint is not None:
        number = review.hint[-1].round if review.hint else 0
        diagrams = {"A good dig": _diagram(review, number, review.hint)} if review.hint else {}
        message = review.hint_message or "" if review.hint else "Nothing fits, so pass."
        yield Advice(f"A hint for round {number}" if number else "A hint", message, diagrams)
    for each in review.rounds:
        steps = {"You played": each.played_steps, "Better": each.better_steps}
        diagrams = {caption: _diagram(review, each.round, own) for caption, own in steps.items()}
        title = f"Round {each.round} cost about {counted(round(each.loss), 'point')}"
        yield Advice(title, each.message, diagrams, each.cells)


class Icon(NamedTuple):
    """In a picture of the mine, where a cell is one unit wide."""

    element: Element
    x: float
    y: float
    size: float


def bonus_icons(mine: Mine) -> Iterator[Icon]:
    """To the right of a row, under a column, and on a boulder."""
    for row, bonus in mine.row_bonus.items():
        for at, each in enumerate(bonus):
            yield Icon(each, mine.columns + 0.2 + 0.7 * at, row + 0.17, 0.66)
    for column, bonus in mine.column_bonus.items():
        for at, each in enumerate(bonus):
            yield Icon(each, column + 0.17, mine.rows + 0.2 + 0.7 * at, 0.66)
    for (row, column), bonus in mine.boulder_bonus.items():
        for at, each in enumerate(bonus):
            yield Icon(each, column + 0.5 - 0.23 * len(bonus) + 0.46 * at, row + 0.27, 0.46)


def rungs_of(review: Review) -> dict[str, str]:
    """Each rank and where it starts. Empty for a game that has none."""
    starts = {rank: f"from {least}" for rank, least in review.ranks.items()}
    return {LOWEST_RANK: "to begin with", **starts} if review.rank else {}


def legend_of(sheet: Sheet) -> dict[str, str]:
    """The words for each kind of square in the pictures, and then for each element."""
    kinds = {"before": "Dug before", "blue": "This round's pattern", "bonus": "Bonus dig"}
    kinds |= {"explosion": "Explosion"} if Element.EXPLODIUM in sheet.elements else {}
    shown = (each for each in Element if each in sheet.elements)
    return kinds | {"ring": "Look here"} | {each.value: sheet.names.of(each) or each.label for each in shown}


def games_in(review: Review) -> dict[str, list[Diagram]]:
    """Every round of the player's game and of the best one, by caption. Empty without a best one."""
    if not review.best:
        return {}
    yours, best = (_all_rounds(review, steps) for steps in (review.replay, review.best.replay))
    if review.verdict is not Verdict.LEGAL:
        reached = max((step.round for step in review.replay), default=0)
        yours[reached:] = [_as_marked(review, number) for number in range(reached + 1, len(review.rolls) + 1)]
    return {"Yours": yours, "Best found": best}


def _all_rounds(review: Review, replay: tuple[Step, ...]) -> list[Diagram]:
    diagrams = []
    for number, roll in enumerate(review.rolls, 1):
        steps = tuple(step for step in replay if step.round == number)
        before = squares(cell for step in replay if step.round < number for cell in step.cells)
        diagrams.append(Diagram(Round(number, roll, steps), before, "" if steps else "No dig."))
    return diagrams


def _as_marked(review: Review, number: int) -> Diagram:
    """A round that no legal game reaches. Round 0 stands for the whole sheet."""
    own = tuple(sorted(cell for cell, mark in review.marks.items() if mark.round == number))
    before = {cell for step in review.replay if step.round < number for cell in step.cells}
    before |= {cell for cell, mark in review.marks.items() if not number or (mark.round or number) < number}
    findings = (each for each in review.findings if each.rule in RULE_TEXTS and (each.round or 0) == number)
    faulty = tuple(Cell.parse(name) for each in findings for name in each.cells)
    remark = f"Marked {cell_names(own)}." if own else f"No cell has a {number}." if number else ""
    remark += f" The rule is broken at {cell_names(faulty)}." if faulty else " Not reviewed."
    roll = review.rolls[number - 1] if number else None
    sound = tuple(cell for cell in own if cell not in faulty)
    return Diagram(Round(number, roll, ()), squares(before), remark.strip(), sound, faulty)


def _diagram(review: Review, number: int, steps: tuple[Step, ...]) -> Diagram:
    earlier = (step for step in review.replay if step.round < number or steps is review.hint)
    before = squares(cell for step in earlier for cell in step.cells)
    return Diagram(Round(number, review.rolls[number - 1], steps), before)


def _round(each: CostlyRound) -> dict[str, Any]:
    return {
        "round": each.round,
        "played": list(each.played),
        "better": list(each.better),
        "loss": each.loss,
        "message": each.message,
        "mistakes": plain(each.mistakes),
        "played_steps": _steps(each.played_steps),
        "better_steps": _steps(each.better_steps),
    }


def _steps(steps: tuple[Step, ...]) -> list[dict[str, Any]]:
    return list(map(step_to_json, steps))
