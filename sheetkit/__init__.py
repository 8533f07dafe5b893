"""Print, photograph and score Gem Getter Galactic and GemPacked Cards.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sheetkit.api.coach import Game, coach, deal
    from sheetkit.api.kits import PageInfo, balance, inspect, load_layout, print_kit
    from sheetkit.api.scans import scan, standings
    from sheetkit.api.scores import score, to_json
    from sheetkit.documents.layouts import Layout
    from sheetkit.drawing.orders import Kit
    from sheetkit.errors import SheetkitError
    from sheetkit.galactic.coach.review import Review
    from sheetkit.galactic.rules.play import Move, Step
    from sheetkit.results.standings import Standing, Standings
    from sheetkit.scoreboard import Result, Scoreboard, Status
    from sheetkit.scores import Doubt, Finding, Note, Score, Verdict

__all__ = [
    "Doubt",
    "Finding",
    "Game",
    "Kit",
    "Layout",
    "Move",
    "Note",
    "PageInfo",
    "Result",
    "Review",
    "Score",
    "Scoreboard",
    "SheetkitError",
    "Standing",
    "Standings",
    "Status",
    "Step",
    "Verdict",
    "balance",
    "coach",
    "deal",
    "inspect",
    "load_layout",
    "print_kit",
    "scan",
    "score",
    "standings",
    "to_json",
]

# A name is imported when it is first used, so that scoring never pays for OpenCV or reportlab.
_HOMES = {
    "api.coach": ("Game", "coach", "deal"),
    "api.kits": ("PageInfo", "inspect", "balance", "load_layout", "print_kit"),
    "api.scans": ("scan", "standings"),
    "api.scores": ("score", "to_json"),
    "documents.layouts": ("Layout",),
    "drawing.orders": ("Kit",),
    "errors": ("SheetkitError",),
    "galactic.coach.review": ("Review",),
    "galactic.rules.play": ("Move", "Step"),
    "results.standings": ("Standing", "Standings"),
    "scoreboard": ("Result", "Scoreboard", "Status"),
    "scores": ("Doubt", "Finding", "Note", "Score", "Verdict"),
}


def _load(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    __getattr__ = _load


def __dir__() -> list[str]:
    return list(__all__)
