"""A layout's trial games as one JSON document, which the terminal summary and the HTML report both show."""

from dataclasses import asdict, dataclass
from statistics import fmean, pstdev
from typing import Any

from sheetkit.galactic.analysis.advice import advise, lines_in_play, percent
from sheetkit.galactic.analysis.trials import FaceName, Trials, share
from sheetkit.galactic.elements import PEARL_CHOICES, Element
from sheetkit.galactic.pieces import FACES, Die
from sheetkit.galactic.sheet import Sheet
from sheetkit.printable import printable

SCHEMA = 1
_DIGITS = 4


@dataclass(frozen=True)
class Balance:
    name: str
    seed: str
    # Any one of the layout's sheets, for what they all share.
    sheet: Sheet
    trials: Trials


def balance_json(balance: Balance) -> dict[str, Any]:
    """Shares run from 0 to 1. Other figures are the planner's means for one game."""
    trials, sheet = balance.trials, balance.sheet
    gain = trials.planning_gain

    def a_game(total: float) -> float:
        return _share(total, trials.games)

    return {
        "schema": SCHEMA,
        "name": balance.name,
        "seed": balance.seed,
        "games": trials.games,
        "scores": {"planner": _spread(trials.scores), "greedy": _spread(trials.greedy_scores)},
        "planning_gain": None if gain is None else round(gain, _DIGITS),
        "points": {
            line: {
                "planner": a_game(trials.points[line]),
                "greedy": a_game(trials.greedy_points[line]),
                "pays": a_game(trials.paid[line]),
            }
            for line in lines_in_play(trials)
        },
        "elements": {
            str(element): {
                "supply": trials.held[element] // trials.games,
                "collected": a_game(trials.collected[element]),
                "filled": a_game(trials.tracks_filled[element]),
            }
            for element in Element
            if trials.held[element] or trials.collected[element]
        },
        "dug": round(trials.share_dug, _DIGITS),
        "cells": {
            str(cell): _share(trials.filled[cell], times) for cell, times in sorted(trials.diggable.items())
        },
        "rows": _goals(trials, "row"),
        "columns": _goals(trials, "column"),
        "boulders": a_game(sum(n for (kind, _), n in trials.goals_reached.items() if kind == "boulder")),
        "faces": {str(die): {str(n): _taken(trials, (die, n)) for n in FACES} for die in Die},
        "bonus_digs": {
            str(element): {str(n): a_game(trials.bonus_digs[element, n]) for n in sorted(digs)}
            for element, digs in sorted(sheet.bonus_digs.items())
        },
        "gold_purchase": {str(element): a_game(trials.purchases[element]) for element in sheet.gold_shop},
        "pearl_choice": {str(element): a_game(trials.pearl_choices[element]) for element in PEARL_CHOICES},
        "uranium": {power: a_game(trials.events[power]) for power in ("fly", "any_pattern")},
        "fallback": {kind: a_game(trials.events[kind]) for kind in ("single", "pass")},
        "advice": [asdict(advice) for advice in advise(trials, sheet)],
        "error": None,
    }


def balance_text(balance: Balance) -> str:
    figures = balance_json(balance)
    lines = [f"{balance.name}: {figures['games']:,} {'game' if figures['games'] == 1 else 'games'}"]
    for player, label in (("planner", "Planner"), ("greedy", "Greedy player")):
        spread = figures["scores"][player]
        lines.append(f"  {label:14}{spread['mean']:4.0f} points, mostly {spread['p10']} to {spread['p90']}")
    lines += [f"  The planner digs {percent(figures['dug'])} of the mine.", ""]
    lines += [f"{advice['headline']}. {advice['detail']}" for advice in figures["advice"]] or [
        "Nothing stands out: no element is pointless or dominant, and every face gets used."
    ]
    return printable("\n".join([*lines, ""]))


def _share(part: float, whole: float) -> float:
    return round(share(part, whole), _DIGITS)


def _taken(trials: Trials, face: FaceName) -> dict[str, float] | None:
    if not (rolled := trials.rolled[face]):
        return None
    return {
        "planner": _share(trials.taken[face], rolled),
        "greedy": _share(trials.greedy_taken[face], rolled),
    }


def _goals(trials: Trials, wanted: str) -> dict[str, float]:
    goals = trials.goals.items()
    return {name: _share(trials.goals_reached[kind, name], n) for (kind, name), n in goals if kind == wanted}


def _spread(scores: list[int]) -> dict[str, float]:
    ranked = sorted(scores)
    marks = {"min": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "max": 1}
    return {
        "mean": round(fmean(ranked), _DIGITS),
        "deviation": round(pstdev(ranked), _DIGITS),
        **{name: ranked[round(place * (len(ranked) - 1))] for name, place in marks.items()},
    }
