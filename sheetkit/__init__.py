"""Print, photograph and score Gem Getter Galactic and GemPacked Cards.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sheetkit.api.inspect import PageInfo
    from sheetkit.api.support.orders import Kit
    from sheetkit.coaching.reviews import Review
    from sheetkit.errors import SheetkitError
    from sheetkit.files.values import Layout
    from sheetkit.galactic.moves import Move
    from sheetkit.galactic.play import Step
    from sheetkit.judging.remarks import Doubt, Finding, Note
    from sheetkit.judging.results import Result, Scoreboard, Status
    from sheetkit.judging.standings import Standing, Standings
    from sheetkit.library.designing import balance
    from sheetkit.library.documents import to_json
    from sheetkit.library.judging import scan, score, standings
    from sheetkit.library.playing import Game, coach, deal
    from sheetkit.library.printing import inspect, load_layout, print_kit
    from sheetkit.scores import Score, Verdict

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
    "library.judging": ("scan", "score", "standings", "Standings"),
    "library.playing": ("Game", "Move", "Review", "coach", "deal"),
    "library.designing": ("balance",),
    "judging.standings": ("Standing",),
    "library.printing": ("Kit", "PageInfo", "inspect", "load_layout", "print_kit"),
    "errors": ("SheetkitError",),
    "files.values": ("Layout",),
    "galactic.play": ("Step",),
    "scores": ("Score", "Verdict"),
    "judging.remarks": ("Doubt", "Finding", "Note"),
    "judging.results": ("Result", "Scoreboard", "Status"),
    "library.documents": ("to_json",),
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
