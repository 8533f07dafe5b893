"""Set-up, trades and simulated games, as JSON and for people to read."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sheetkit import options
from sheetkit.documents.layouts import Layout
from sheetkit.documents.problems import FileRemark
from sheetkit.documents.templating import template
from sheetkit.errors import SheetkitError
from sheetkit.gempacked.coach.player import UNWANTED_BELOW, Outcome, Summary, play_out, summarise
from sheetkit.gempacked.coach.runs import BUDGET, Run, best_run
from sheetkit.gempacked.files.layouts import design_of
from sheetkit.gempacked.files.records import load_market, market_from_mapping
from sheetkit.gempacked.rules.box import BoxDesign, deal_box, deal_cards, random_for
from sheetkit.gempacked.rules.components import Item, Market, Shape, Trade, legal_trades
from sheetkit.gempacked.rules.play import Opening, face_down, set_up
from sheetkit.messages import Option, Phrasebook, printable
from sheetkit.options import FilePath, Progress
from sheetkit.scores import SCHEMA, plain
from sheetkit.workers import Workers, games_lost, in_games

MAX_GAMES = 100_000
# The search keeps every position that it has seen, so memory sets this limit.
MAX_EFFORT = 20
# So many games take longer to play than to hand to a worker,
_GAMES_A_BATCH = 25
# and from so many on, starting the workers pays.
_GAMES_WORTH_A_POOL = 200
_DIGITS = 4


def deal_opening(layout: Layout, players: int, seed: str, round: int | None = None) -> Opening:
    """The box is the one that is printed from this layout and seed."""
    return set_up(deal_cards(design_of(layout), seed), players, random_for(seed, f"table {round}"), round)


def find_trades(
    file: FilePath | None,
    given: Mapping[str, Sequence[str]],
    effort: float,
    phrasebook: Phrasebook,
    notes: list[FileRemark],
) -> tuple[Market, Run]:
    """What is `given`, by the keys of a table, replaces what the file says."""
    options.effort_within(effort, MAX_EFFORT)
    if file is None and not given:
        example = Option("hand"), ' "red pip, blue pip" ', Option("grid"), ' "purple square".'
        raise SheetkitError("there is no table to look at. Name a file, or give ", *example)
    market = Market() if file is None else load_market(os.fspath(file), notes)
    for key, texts in given.items():
        typed = market_from_mapping({key: ", ".join(texts)}, phrasebook.say(Option(key)))
        market = replace(market, **{key: getattr(typed, key)})
    return market, best_run(market, int(BUDGET * effort))


def simulate(
    layout: Layout,
    players: int,
    games: int,
    seed: str,
    advanced: bool = False,
    jobs: int | None = None,
    progress: Progress = options.quietly,
) -> Summary:
    """Each game has a box of its own, so the figures are the layout's, and not one printing's."""
    design = design_of(layout)
    play = partial(_play, design, players, seed, advanced)
    numbers = range(options.within("games", games, MAX_GAMES))
    # Played here, so that a layout that cannot be set up stops the run before any worker starts.
    outcomes = play(numbers[:1])
    batches = [numbers[start : start + _GAMES_A_BATCH] for start in numbers[1::_GAMES_A_BATCH]]
    progress = in_games(progress, _GAMES_A_BATCH, games, played=1)
    with Workers(jobs, len(batches) if games >= _GAMES_WORTH_A_POOL else 1, progress) as workers:
        for batch in workers.map("Playing", play, batches, games_lost):
            outcomes += batch
    return summarise(outcomes, design)


def _play(design: BoxDesign, players: int, seed: str, advanced: bool, numbers: range) -> list[Outcome]:
    randoms = (random_for(seed, f"game {number}") for number in numbers)
    return [play_out(deal_box(design, random), players, random, advanced) for random in randoms]


def opening_document(opening: Opening, seed: str) -> dict[str, Any]:
    """Its `grid`, `pool`, `goals` and `points` are in the shape that `trades` reads."""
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
        "goals": [plain(goal if goal.recipe else goal.card) for goal in opening.goals],
        "columns": needs.columns,
        "rows": len(opening.grid) // needs.columns,
        "grid": plain(opening.grid),
        "pool": [],
        **({"points": plain(opening.points.changed)} if opening.points.changed else {}),
        "hands": plain(opening.hands),
        "face_down": [face_down(opening.round, len(hand)) for hand in opening.hands],
        "draw_deck": len(opening.deck),
        "pip_pile": len(opening.pile),
        "refresh_diamonds": needs.refresh_diamonds,
        "error": None,
    }


def trades_document(market: Market, best: Run) -> dict[str, Any]:
    def without_recipe(trade: Trade) -> dict[str, Any]:
        return {key: value for key, value in plain(trade).items() if key != "recipe"}

    steps = [plain(step) if step.recipe else without_recipe(step) for step in best.steps]
    run = {"gain": best.gain, "steps": steps, "proven": best.proven}
    actions = list(map(without_recipe, legal_trades(market)))
    return {"schema": SCHEMA, "actions": actions, "best": run, "error": None}


def summary_document(summary: Summary, seed: str, advanced: bool) -> dict[str, Any]:
    heading = {"schema": SCHEMA, "seed": seed, "players": len(summary.wins_by_seat), "advanced": advanced}
    figures = json.loads(json.dumps(plain(summary)), parse_float=lambda text: round(float(text), _DIGITS))
    return {**heading, **figures, "error": None}


def opening_text(opening: Opening, seed: str) -> str:
    return template("opening.txt").render(opening=opening, seed=printable(seed), listed=_listed)


def trades_text(market: Market, best: Run, phrasebook: Phrasebook) -> str:
    if not (trades := legal_trades(market)):
        return "No trade is legal with this hand.\n"
    text, effort = template("trades.txt"), phrasebook.say(Option("effort"))
    return text.render(market=market, trades=trades, best=best, effort=effort, listed=_listed)


def summary_text(summary: Summary, seed: str, advanced: bool) -> str:
    return template("simulation.txt").render(
        summary=summary,
        seed=printable(seed),
        advanced=advanced,
        unwanted_below=UNWANTED_BELOW,
        listed=_listed,
    )


def _listed(items: Iterable[Item | Shape]) -> str:
    names = Counter(item.title() if isinstance(item, Shape) else item.label for item in items)
    return " + ".join(f"{count} {name}s" if count > 1 else name for name, count in names.items()) or "none"
