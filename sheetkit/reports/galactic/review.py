"""A review as JSON, and the words and diagrams that all its reports share."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from sheetkit.coaching.reviews import CostlyRound, Review
from sheetkit.galactic.cells import Cell, cell_names
from sheetkit.galactic.pieces import ROUNDS
from sheetkit.galactic.play import Step
from sheetkit.language import counted, listed
from sheetkit.reports.as_json import SCHEMA, finding_to_json, step_to_json
from sheetkit.reports.galactic.diagrams import Diagram, squares
from sheetkit.reports.galactic.labels import Round
from sheetkit.reports.galactic.rule_texts import RULE_TEXTS
from sheetkit.scores import Verdict


class Advice(NamedTuple):
    title: str
    message: str
    # Each under its caption.
    diagrams: dict[str, Diagram]


def review_to_json(review: Review) -> dict[str, Any]:
    best = review.best
    return {
        "schema": SCHEMA,
        "name": review.name,
        "total": review.total,
        "par": review.par,
        "rank": review.rank,
        "verdict": str(review.verdict) if review.verdict else None,
        "best": best and {"total": best.total, "record": dict(best.record), "replay": _steps(best.replay)},
        "rounds": list(map(_round, review.rounds)),
        "hint": None if review.hint is None else _steps(review.hint),
        "hint_message": review.hint_message,
        "owed": list(review.owed),
        "replay": _steps(review.replay),
        "findings": list(map(finding_to_json, review.findings)),
        "notes": [asdict(note) for note in review.notes],
        "report": str(review.report) if review.report else None,
        "error": review.error,
    }


def headline(review: Review) -> str:
    points = counted(review.total or 0, "point")
    if review.par is None:
        return f"{points} so far{', and all is legal' if review.verdict is Verdict.LEGAL else ''}."
    return f"{f'{review.rank}: ' if review.rank else ''}{points}, where par is {review.par}."


def summary(review: Review) -> Iterator[str]:
    if review.par is not None:
        yield "Par is what the computer scores on this sheet, seeing each roll only as it falls."
    if review.best:
        yield f"The best game found, with all the dice known, scores {review.best.total}."
    if review.best and not review.rounds and not review.notes:
        yield "No round was clearly a mistake."
    if review.owed:
        yield f"Still to draw: {listed(review.owed)}."


def advice_in(review: Review) -> Iterator[Advice]:
    for finding in review.findings:
        if rule := RULE_TEXTS.get(finding.rule):
            title = f"Round {finding.round} breaks a rule" if finding.round else "The sheet breaks a rule"
            is_shown = finding.round or finding.cells
            yield Advice(
                title, rule, {"Your sheet": _as_marked(review, finding.round or 0)} if is_shown else {}
            )
    if review.hint is not None:
        number = review.hint[-1].round if review.hint else 0
        diagrams = {"A good dig": _diagram(review, number, review.hint)} if review.hint else {}
        message = review.hint_message or "" if review.hint else "Nothing fits, so pass."
        yield Advice(f"A hint for round {number}" if number else "A hint", message, diagrams)
    for each in review.rounds:
        steps = {"You played": each.played_steps, "Better": each.better_steps}
        diagrams = {caption: _diagram(review, each.round, own) for caption, own in steps.items()}
        yield Advice(
            f"Round {each.round} cost about {counted(round(each.loss), 'point')}", each.message, diagrams
        )


def games_in(review: Review) -> dict[str, list[Diagram]]:
    """Every round of the player's game and of the best one, by caption. Empty without a best one."""
    if not review.best:
        return {}
    yours, best = (_all_rounds(review, steps) for steps in (review.replay, review.best.replay))
    if review.verdict is not Verdict.LEGAL:
        reached = max((step.round for step in review.replay), default=0)
        yours[reached:] = [_as_marked(review, number) for number in range(reached + 1, ROUNDS + 1)]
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
    return Diagram(
        Round(number, review.rolls[number - 1], steps), squares(c for s in earlier for c in s.cells)
    )


def _round(each: CostlyRound) -> dict[str, Any]:
    return {
        "round": each.round,
        "played": list(each.played),
        "better": list(each.better),
        "loss": each.loss,
        "message": each.message,
        "played_steps": _steps(each.played_steps),
        "better_steps": _steps(each.better_steps),
    }


def _steps(steps: tuple[Step, ...]) -> list[dict[str, Any]]:
    return list(map(step_to_json, steps))
