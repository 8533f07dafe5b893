"""GemPacked's set-up, trades and simulations for people to read."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sheetkit.gempacked.cards import Item
from sheetkit.gempacked.runs import Run
from sheetkit.gempacked.setup import Opening
from sheetkit.gempacked.simulation import UNWANTED_BELOW, Distribution, Summary
from sheetkit.gempacked.trades import Action, Trade
from sheetkit.language import counted
from sheetkit.messages import Option, Phrasebook
from sheetkit.printable import printable

_ROUND_RULES = {
    1: "All cards and Pips lie face up.",
    2: "Whenever you draw Pips, starting Pips too, the first lies face down and the rest face up.",
    3: "All Pips that you draw, starting Pips too, and all cards that you buy from the grid lie face down.",
}


def opening_text(opening: Opening, seed: str) -> str:
    needs = opening.needs
    rockets = [goal for goal in opening.goals if goal.recipe]
    stars = _listed(goal.card for goal in opening.goals if not goal.recipe).replace(" +", ",")
    rows = [
        opening.grid[start : start + needs.columns] for start in range(0, len(opening.grid), needs.columns)
    ]
    blue = "all" if needs.blue_pips is None else "a random"
    advanced = f", round {opening.round} of Advanced Play" if opening.round else ""
    return _text(
        f"GemPacked for {needs.players} players{advanced}. Seed: {printable(seed)}",
        "",
        "Take from the box",
        f"  {'The gold and the blue deck, shuffled together' if needs.blue_deck else 'The gold deck'}",
        f"  Out of the cards, to lie face up: {stars}. Any others like them stay in the box",
        f"  {counted(len(rockets), 'Rocket')}",
        f"  All {opening.gold_pips} gold-backed Pips"
        + f" and {blue} {opening.blue_pips} blue-backed" * bool(opening.blue_pips)
        + ", face down in a pile",
        "",
        "Rockets",
        *_columns([goal.card.label, _listed(goal.recipe)] for goal in rockets),
        "",
        "Grid",
        *_columns([card.label for card in row] for row in rows),
        "",
        "Starting Pips",
        *_columns(
            [f"Player {seat + 1}{', who starts' * (seat == opening.first_seat)}", _listed(hand)]
            for seat, hand in enumerate(opening.hands)
        ),
        "",
        f"That leaves {len(opening.deck)} cards in the Draw Deck and {len(opening.pile)} Pips in the pile. "
        "The Common Pool starts empty.",
        f"With {needs.refresh_diamonds} or more Diamonds in the grid, a player may start by refreshing it.",
        *([_ROUND_RULES[opening.round]] if opening.round else []),
    )


def trades_text(trades: Sequence[Trade], best: Run, phrasebook: Phrasebook) -> str:
    if not trades:
        return "No trade is legal with this hand.\n"
    lines = [f"{counted(len(trades), 'legal trade')} now", *_columns(map(_trade_row, trades)), ""]
    if best.steps:
        lines.append(f"The best run{'' if best.proven else ' found'} gains {counted(best.gain, 'point')}")
        lines += _columns([f"{number}.", *_trade_row(step)] for number, step in enumerate(best.steps, 1))
    else:
        lines.append(f"No run {'gains' if best.proven else 'was found to gain'} a point this turn.")
    if not best.proven:
        effort = phrasebook.say(Option("effort"))
        lines.append(f"The search was cut short, so a better run may exist. Raise {effort} to look further.")
    return _text(*lines)


def summary_text(summary: Summary, seed: str, advanced: bool) -> str:
    players = len(summary.wins_by_seat)
    seats = zip(summary.points_by_seat, summary.wins_by_seat, strict=True)
    unwanted = ", ".join(card.label for card in summary.unwanted) or "none"
    return _text(
        f"{counted(summary.games, 'game')}{' of Advanced Play' * advanced} between {players} computer "
        f"players. Seed: {printable(seed)}",
        "",
        *_columns(
            [
                ["", "mean", "deviation", "range"],
                _spread_row("Turns in all", summary.turns),
                _spread_row("Score", summary.scores),
                _spread_row("Winner's score", summary.winning_scores),
            ]
        ),
        "",
        *_columns(
            [["Seat", "points", "wins"]]
            + [[str(seat), f"{points:.1f}", f"{wins:.1%}"] for seat, (points, wins) in enumerate(seats, 1)]
        ),
        "",
        *_columns(
            [["In a game", "comes up", "is bought", "share"]]
            + [
                [card.label, f"{demand.offered:.1f}", f"{demand.bought:.1f}", f"{demand.share:.0%}"]
                for card, demand in summary.demand.items()
            ]
        ),
        "",
        f"The first player's edge: {summary.first_player_edge:+.1%} of all games over a fair "
        f"{1 / players:.0%}, give or take {summary.edge_margin:.1%}.",
        f"Shared wins: {summary.shared_wins:.1%}.",
        f"Cards that nobody buys (under {UNWANTED_BELOW:.0%} of those that come up): {unwanted}.",
    )


def _trade_row(trade: Trade) -> list[str]:
    price = _listed(trade.pay if trade.action is Action.BUY else trade.receive)
    return [f"{trade.action.title()} {trade.card.label}", f"for {price}", f"{trade.gain:+}"]


def _spread_row(label: str, spread: Distribution) -> list[str]:
    return [label, f"{spread.mean:.1f}", f"{spread.deviation:.1f}", f"{spread.least} to {spread.most}"]


def _listed(items: Iterable[Item]) -> str:
    parts = (f"{count} {item.label}s" if count > 1 else item.label for item, count in Counter(items).items())
    return " + ".join(parts) or "none"


def _columns(rows: Iterable[Sequence[str]]) -> list[str]:
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def _text(*lines: str) -> str:
    return "\n".join(lines) + "\n"
