"""GemPacked's set-up, trades and simulations as JSON values."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from sheetkit.gempacked.runs import Run
from sheetkit.gempacked.setup import Opening, face_down
from sheetkit.gempacked.simulation import Summary
from sheetkit.gempacked.trades import Goal, Trade
from sheetkit.reports.as_json import SCHEMA

_DIGITS = 4


def opening_document(opening: Opening, seed: str) -> dict[str, Any]:
    """Its `grid`, `pool` and `goals` are in the shape that `trades` reads."""
    needs = opening.needs
    return {
        "schema": SCHEMA,
        "seed": seed,
        "players": needs.players,
        "advanced": opening.round is not None,
        "round": opening.round,
        "first_player": opening.first_seat + 1,
        "decks": ["gold", "blue"] if needs.blue_deck else ["gold"],
        "tokens": {"gold": opening.gold_pips, "blue": opening.blue_pips},
        "goals": list(map(_goal, opening.goals)),
        "columns": needs.columns,
        "rows": len(opening.grid) // needs.columns,
        "grid": _words(opening.grid),
        "pool": [],
        "hands": list(map(_words, opening.hands)),
        "face_down": [face_down(opening.round, len(hand)) for hand in opening.hands],
        "draw_deck": len(opening.deck),
        "pip_pile": len(opening.pile),
        "refresh_diamonds": needs.refresh_diamonds,
        "error": None,
    }


def trades_document(trades: Iterable[Trade], best: Run) -> dict[str, Any]:
    steps = [_trade(step) | ({"recipe": _words(step.recipe)} if step.recipe else {}) for step in best.steps]
    return {
        "schema": SCHEMA,
        "actions": list(map(_trade, trades)),
        "best": {"gain": best.gain, "steps": steps, "proven": best.proven},
        "error": None,
    }


def summary_document(summary: Summary, seed: str, advanced: bool) -> dict[str, Any]:
    cards = {str(card): asdict(demand) | {"share": demand.share} for card, demand in summary.demand.items()}
    figures = {
        "turns": asdict(summary.turns),
        "scores": asdict(summary.scores),
        "winning_scores": asdict(summary.winning_scores),
        "points_by_seat": summary.points_by_seat,
        "wins_by_seat": summary.wins_by_seat,
        "first_player_edge": summary.first_player_edge,
        "edge_margin": summary.edge_margin,
        "shared_wins": summary.shared_wins,
        "cards": cards,
    }
    return {
        "schema": SCHEMA,
        "seed": seed,
        "players": len(summary.wins_by_seat),
        "advanced": advanced,
        "games": summary.games,
        **_rounded(figures),
        "unwanted": _words(summary.unwanted),
        "error": None,
    }


def _goal(goal: Goal) -> str | dict[str, Any]:
    return {"card": str(goal.card), "recipe": _words(goal.recipe)} if goal.recipe else str(goal.card)


def _trade(trade: Trade) -> dict[str, Any]:
    return {
        "action": str(trade.action),
        "card": str(trade.card),
        "pay": _words(trade.pay),
        "receive": _words(trade.receive),
    }


def _words(values: Iterable[object]) -> list[str]:
    return list(map(str, values))


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return list(map(_rounded, value)) if isinstance(value, tuple) else round(value, _DIGITS)
