"""The aids for playing GemPacked: set-up, trades and simulated games."""

import os
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from sheetkit.api.gempacked.printing import design_of
from sheetkit.api.support import options
from sheetkit.api.support.dealing import deal_cards
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.workers import Workers, games_lost, in_games
from sheetkit.errors import SheetkitError
from sheetkit.files.gempacked.markets import load_market, market_from_mapping
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.values import Layout
from sheetkit.gempacked.box import BoxDesign, deal_box
from sheetkit.gempacked.runs import BUDGET, Run, best_run
from sheetkit.gempacked.setup import Opening, set_up
from sheetkit.gempacked.simulation import Outcome, Summary, play_out, summarise
from sheetkit.gempacked.trades import Market, Trade, legal_trades
from sheetkit.messages import Option, Phrasebook

MAX_GAMES = 100_000
# The search keeps every position that it has seen, so memory sets this limit.
MAX_EFFORT = 20
# So many games take longer to play than to hand to a worker,
_GAMES_A_BATCH = 25
# and from so many on, starting the workers pays.
_GAMES_WORTH_A_POOL = 200


@dataclass(frozen=True)
class _Batch:
    design: BoxDesign
    players: int
    seed: str
    advanced: bool
    numbers: range


def deal_opening(layout: Layout, players: int, seed: str, round: int | None = None) -> Opening:
    """The box is the one that is printed from this layout and seed."""
    return set_up(deal_cards(design_of(layout), seed), players, _random(seed, f"table {round}"), round)


def find_trades(
    file: FilePath | None,
    given: Mapping[str, Sequence[str]],
    effort: float,
    phrasebook: Phrasebook,
    notes: list[FileRemark],
) -> tuple[tuple[Trade, ...], Run]:
    """What is `given`, by the keys of a table, replaces what the file says."""
    options.effort_within(effort, MAX_EFFORT)
    if file is None and not given:
        raise SheetkitError(
            "there is no table to look at. Name a file, or give ",
            Option("hand"),
            ' "red pip, blue pip" ',
            Option("grid"),
            ' "purple square".',
        )
    market = Market() if file is None else load_market(os.fspath(file), notes)
    for key, texts in given.items():
        typed = market_from_mapping({key: ", ".join(texts)}, phrasebook.say(Option(key)))
        market = replace(market, **{key: getattr(typed, key)})
    return legal_trades(market), best_run(market, int(BUDGET * effort))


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
    numbers = range(options.within("games", games, MAX_GAMES))
    # Played here, so that a layout that cannot be set up stops the run before any worker starts.
    outcomes = _play(_Batch(design, players, seed, advanced, numbers[:1]))
    batches = [
        _Batch(design, players, seed, advanced, numbers[start : start + _GAMES_A_BATCH])
        for start in numbers[1::_GAMES_A_BATCH]
    ]
    progress = in_games(progress, _GAMES_A_BATCH, games, played=1)
    with Workers(jobs, len(batches) if games >= _GAMES_WORTH_A_POOL else 1, progress) as workers:
        outcomes += [
            outcome for batch in workers.map("Playing", _play, batches, games_lost) for outcome in batch
        ]
    return summarise(outcomes)


def _random(seed: str, purpose: str) -> Random:
    return Random(f"{unicodedata.normalize('NFC', seed)!a} {purpose}")


def _play(batch: _Batch) -> list[Outcome]:
    randoms = (_random(batch.seed, f"game {number}") for number in batch.numbers)
    return [
        play_out(deal_box(batch.design, random), batch.players, random, batch.advanced) for random in randoms
    ]
