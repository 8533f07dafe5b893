"""Plays a layout many times, to show its designer how it behaves."""

import unicodedata
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from sheetkit.api.support import dealing, options
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.workers import Workers, games_lost, in_games
from sheetkit.coaching.searching import planners_game
from sheetkit.errors import SheetkitError
from sheetkit.files.output import HTML, atomic_write
from sheetkit.files.values import Layout
from sheetkit.galactic.analysis.trials import Trials
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.players.greedy import Greedy
from sheetkit.galactic.players.sampler import roll_dice
from sheetkit.galactic.sheet import Sheet
from sheetkit.messages import WayOut
from sheetkit.reports.galactic.balance import Balance
from sheetkit.reports.galactic.balance_page import balance_html

DEFAULT_GAMES = 300
# About half an hour on one core.
MAX_GAMES = 20_000
# Each kit has its own Roll Sheet and reference mine, so the figures are the layout's and not one printing's.
_GAMES_A_KIT = 5
# From so many on, starting the workers pays.
_GAMES_WORTH_A_POOL = 30


@dataclass(frozen=True)
class _Kit:
    source: Design | Sheet
    seed: str
    games: int


def balance(
    layout: Layout,
    *,
    games: int = DEFAULT_GAMES,
    seed: str | None = None,
    jobs: int | None = None,
    progress: Progress = options.quietly,
) -> Balance:
    """The same layout, games and seed give the same result, for any number of jobs."""
    source = mine_of(layout)
    options.within("games", games, MAX_GAMES)
    seed = dealing.fresh_seed() if seed is None else unicodedata.normalize("NFC", seed)
    kits = [
        _Kit(source, f"{seed} {start}", min(_GAMES_A_KIT, games - start))
        for start in range(0, games, _GAMES_A_KIT)
    ]
    trials = Trials()
    with Workers(
        jobs, len(kits) if games >= _GAMES_WORTH_A_POOL else 1, in_games(progress, _GAMES_A_KIT, games)
    ) as workers:
        for played in workers.map("Playing", _play, kits, games_lost):
            trials += played
    return Balance(layout.name, seed, next(dealing.deal(source, seed, False)).sheet, trials)


def mine_of(layout: Layout) -> Design | Sheet:
    if not isinstance(layout.source, Design | Sheet):
        raise SheetkitError("Only a mine can be balanced.", WayOut.SIMULATE_BOX)
    return layout.source


def report_path(layout: str, output: FilePath | None) -> Path:
    """Settled before the games, so that a wrong name costs no wait."""
    if output is not None:
        options.refuse_to_overwrite(output, [layout])
    return options.output_path(layout, output, "-balance.html", "the report", HTML)


def write_balance(
    layout: Layout, path: Path, games: int, seed: str | None, jobs: int | None, progress: Progress
) -> Balance:
    """The file is opened first, so that a folder that cannot be written costs no wait either."""
    with atomic_write(path, HTML) as file:
        found = balance(layout, games=games, seed=seed, jobs=jobs, progress=progress)
        file.write(balance_html(found).encode("utf-8", "replace"))
    return found


def _play(kit: _Kit) -> Trials:
    trials, random = Trials(), Random(f"{kit.seed!a} games")
    for page in islice(dealing.deal(kit.source, kit.seed, matching=False), kit.games):
        rolls = roll_dice(random)
        trials.add(planners_game(page.sheet, rolls), Greedy.play(page.sheet, rolls, random))
    return trials
