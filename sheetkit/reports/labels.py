"""Words that every report uses alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sheetkit.files.games import GALACTIC, GEMPACKED
from sheetkit.galactic.elements import Element
from sheetkit.galactic.pieces import Roll
from sheetkit.galactic.play import Power, Step
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.language import counted
from sheetkit.records import Holding, Tally
from sheetkit.scores import Verdict

GAME_TITLES = {GALACTIC: "Gem Getter Galactic", GEMPACKED: "GemPacked Cards"}
_POWERS = {Power.FLY: "flown by Uranium", Power.ANY_PATTERN: "any pattern by Uranium"}


@dataclass(frozen=True)
class Round:
    number: int
    roll: Roll | None
    steps: tuple[Step, ...]


def sheet_label(result: Result) -> str:
    if isinstance(result.record, Tally):
        return "tally"
    if isinstance(holding := result.record, Holding):
        cards = counted(sum(len(hand.cards) for hand in holding.rounds), "card")
        return cards if holding.pips is None else f"{cards}, {counted(holding.pips, 'Pip')}"
    return f"{result.kit} no. {result.number}" if result.kit else ""


def player_label(result: Result) -> str:
    return result.name or (f"sheet {result.number} ({result.id})" if result.number else result.id)


def line_label(line: str) -> str:
    return line.replace("_", " ").title()


def verdict_label(result: Result) -> str:
    if result.record is None or result.verdict is None:
        return "unreadable"
    accepted = result.record.accepted and result.verdict is Verdict.ILLEGAL
    return f"{result.verdict}, accepted" if accepted else str(result.verdict)


def remark_counts(result: Result) -> str:
    counts = ((len(result.findings), "finding"), (len(result.doubts), "doubt"))
    parts = [counted(count, word) for count, word in counts if count]
    return ", ".join(parts + ["given twice" for note in result.notes if note.kind == "duplicate"])


def title(board: Scoreboard) -> str:
    return " and ".join(GAME_TITLES[game] for game in board.games) or "sheetkit"


def headlines(board: Scoreboard) -> list[str]:
    """One for each game."""
    if len(board.games) < 2:
        return [_headline(board.results)]
    return [
        f"{GAME_TITLES[game]}. {_headline([result for result in board.results if result.game == game])}"
        for game in board.games
    ]


def _headline(results: Sequence[Result]) -> str:
    winners = [result for result in results if result.rank == 1]
    if not winners:
        scored = any(result.score for result in results)
        return "No winner: every sheet is illegal." if scored else "No sheet was scored."
    names = ", ".join(map(player_label, winners))
    points = counted(winners[0].total or 0, "point")
    if any(other.rank and other.rank > 1 and other.total == winners[0].total for other in results):
        points += " and the most Pips"
    return f"Winner: {names}, with {points}." if len(winners) == 1 else f"Shared win: {names}, with {points}."


def caveats(board: Scoreboard) -> list[str]:
    lines = []
    if board.provisional:
        lines.append("Provisional: a doubt or an unproven verdict could change who wins.")
    unread = sum(result.score is None for result in board.results)
    if 0 < unread < len(board.results):
        lines.append(f"{unread} of {len(board.results)} could not be read, and so cannot be ranked.")
    return lines


def rounds_of(result: Result) -> list[Round]:
    rolls = dict(enumerate(result.replay_rolls, 1))
    return [
        Round(number, rolls.get(number), tuple(steps))
        for number, steps in groupby(result.replay, key=lambda step: step.round)
    ]


def source_label(step: Step) -> str:
    if step.source is Element.EXPLODIUM:
        return "explosion"
    if isinstance(step.source, Element):
        return f"{step.source.label} bonus"
    return "single square" if step.source == "single" else f"{step.source} die"


def step_outcome(step: Step) -> str:
    powers = ", ".join(_POWERS[power] for power in step.uranium)
    collected = ", ".join(element.label for element in step.collected)
    return "; ".join(filter(None, (powers, collected and f"collects {collected}")))
