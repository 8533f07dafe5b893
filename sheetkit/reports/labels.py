"""Words that every report uses alike."""

from collections.abc import Sequence

from sheetkit.judging.results import Result, Scoreboard
from sheetkit.language import counted
from sheetkit.reports.games import REPORTS
from sheetkit.scores import Verdict


def sheet_label(result: Result) -> str:
    return REPORTS[result.game].label(result) if result.game else ""


def sheet_heading(board: Scoreboard) -> str:
    return next((REPORTS[game].noun for game in board.games), "Sheet")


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
    return " and ".join(REPORTS[game].title for game in board.games) or "sheetkit"


def headlines(board: Scoreboard) -> list[str]:
    """One for each game."""
    if len(board.games) < 2:
        return [_headline(board.results)]
    return [
        f"{REPORTS[game].title}. {_headline([result for result in board.results if result.game == game])}"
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
    return [f"Provisional. {note.message}" for note in board.pending]
