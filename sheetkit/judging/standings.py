"""Players over many games: points, wins and a rating. It needs only each game's totals and ranks."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from sheetkit.judging.players import near_misses, player_key
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Scoreboard
from sheetkit.language import counted, listed
from sheetkit.messages import Message, WayOut
from sheetkit.scores import GameId, Verdict

FIRST_RATING = 25.0
# Beyond this, a note counts the rest.
_MOST_NAMED = 10


class Measure(StrEnum):
    POINTS = "points"
    WINS = "wins"
    RATING = "rating"


@dataclass(frozen=True)
class Outcome:
    """What one sheet or holding came to."""

    # With none, it keeps its place in the game and counts for nobody.
    name: str | None
    total: int
    # Within its game. None for an illegal sheet.
    rank: int | None
    provisional: bool = False
    # What a note calls the sheet.
    label: str = ""


@dataclass(frozen=True)
class PlayedGame:
    # Unique among the games of its kind, and shown as it is.
    id: str
    game: GameId
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True)
class GameResult:
    """One player's part in one game."""

    id: str
    total: int
    # None for an illegal sheet, whose total gives no points.
    rank: int | None
    players: int
    # After this game.
    rating: float
    provisional: bool

    @property
    def points(self) -> int:
        return self.total if self.rank else 0


@dataclass(frozen=True)
class Standing:
    """One player, in Galactic or in GemPacked."""

    name: str
    game: GameId
    results: tuple[GameResult, ...]
    # From 1, shared by ties.
    rank: int = 0

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(result.rank == 1 for result in self.results)

    @property
    def points(self) -> int:
        return sum(result.points for result in self.results)

    @property
    def rating(self) -> float:
        return self.results[-1].rating


@dataclass(frozen=True)
class Standings:
    """All players over all the games that were given."""

    # Galactic's players, then GemPacked's: each best first.
    standings: tuple[Standing, ...] = ()
    by: Measure = Measure.POINTS
    played: tuple[PlayedGame, ...] = field(default=(), repr=False)
    provisional: bool = False
    notes: tuple[Note, ...] = ()
    # The page, when one was written.
    report: Path | None = None
    # What could not be read or written, one a line.
    error: str | None = None

    @property
    def games(self) -> tuple[str, ...]:
        """Those that count, in the order given."""
        return tuple(dict.fromkeys(each.id for each in self.played))


def games_in(id: str, board: Scoreboard, labels: Mapping[str, str] | None = None) -> list[PlayedGame]:
    """One for each game on the board. A blank sheet was not played, and a copy of a sheet counts once."""
    outcomes: defaultdict[GameId, list[Outcome]] = defaultdict(list)
    illegal_sheets = set()
    for result in board.results:
        kinds = {note.kind for note in result.notes}
        if result.record is None or result.total is None or ("blank" in kinds and not result.doubts):
            continue
        if result.rank is None:
            sheet = result.kit, result.number, result.name
            if result.verdict is not Verdict.ILLEGAL or result.record.accepted or sheet in illegal_sheets:
                continue
            illegal_sheets.add(sheet)
        provisional = bool(result.doubts) or (board.provisional and result.rank == 1)
        outcome = Outcome(
            result.name, result.total, result.rank, provisional, (labels or {}).get(result.id, result.id)
        )
        outcomes[result.record.game].append(outcome)
    return [PlayedGame(id, game, _closed_up(found)) for game, found in outcomes.items()]


def standings_of(games: Iterable[PlayedGame], by: Measure = Measure.POINTS) -> Standings:
    """From the games in the order in which they were played."""
    played: list[PlayedGame] = []
    notes: list[Note] = []
    for each in games:
        notes += _notes_on(each)
        played.append(_without_namesakes(each))
    rows: list[Standing] = []
    for game in GameId:
        players = _players(game, [each for each in played if each.game is game])
        rows += _ranked(players, by)
        notes += _near_miss_notes(players)
    provisional = any(outcome.provisional for each in played for outcome in each.outcomes)
    return Standings(tuple(rows), by, tuple(played), provisional, tuple(notes))


def ranks_by(values: Sequence[float]) -> list[int]:
    """From 1 for the highest, shared by ties."""
    ordered = sorted(values)
    return [1 + len(ordered) - bisect_right(ordered, value) for value in values]


def _closed_up(outcomes: list[Outcome]) -> tuple[Outcome, ...]:
    """Ranked again without the blank sheets, which beat a total below 0."""
    ranks = iter(ranks_by([-outcome.rank for outcome in outcomes if outcome.rank]))
    return tuple(replace(outcome, rank=outcome.rank and next(ranks)) for outcome in outcomes)


def _namesakes(game: PlayedGame) -> dict[str, list[Outcome]]:
    named = defaultdict(list)
    for outcome in game.outcomes:
        if outcome.name:
            named[player_key(outcome.name)].append(outcome)
    return {key: outcomes for key, outcomes in named.items() if len(outcomes) > 1}


def _without_namesakes(game: PlayedGame) -> PlayedGame:
    """Nothing tells which of two Annas is the Anna of the other games."""
    shared = _namesakes(game)
    outcomes = (
        replace(outcome, name=None) if outcome.name and player_key(outcome.name) in shared else outcome
        for outcome in game.outcomes
    )
    return replace(game, outcomes=tuple(outcomes))


def _notes_on(game: PlayedGame) -> Iterator[Note]:
    if unnamed := [outcome for outcome in game.outcomes if not outcome.name]:
        verb = "has no name, and counts" if len(unnamed) == 1 else "have no name, and count"
        cause = f"{game.id}: {counted(len(unnamed), 'result')}{_labels(unnamed)} {verb} for nobody."
        yield Note("unnamed", Message(cause, WayOut.NAME_PLAYER))
    for outcomes in _namesakes(game).values():
        cause = f'{game.id}: {len(outcomes)} results{_labels(outcomes)} have the name "{outcomes[0].name}"'
        advice = "Give each player a name of their own, or leave out a result that is an old one."
        yield Note("same_name", f"{cause}, so they count for nobody. {advice}")
    for outcome in game.outcomes:
        if outcome.name and outcome.rank is None:
            cause = f"{game.id}: the sheet of {outcome.name} is illegal, so it counts as last, with 0 points."
            yield Note("illegal", Message(cause, WayOut.ACCEPT_SHEET))


def _labels(outcomes: Sequence[Outcome]) -> str:
    labels = [outcome.label for outcome in outcomes if outcome.label]
    if len(labels) > _MOST_NAMED:
        labels[_MOST_NAMED:] = [f"{len(labels) - _MOST_NAMED} more"]
    return f" ({listed(labels)})" if labels else ""


def _players(game: GameId, played: Sequence[PlayedGame]) -> list[Standing]:
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce(mu=FIRST_RATING)
    ratings: dict[str | None, PlackettLuceRating] = {}
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    results: defaultdict[str, list[GameResult]] = defaultdict(list)
    for each in played:
        keys = [player_key(outcome.name) if outcome.name else None for outcome in each.outcomes]
        teams = [[ratings.get(key) or model.rating()] for key in keys]
        if len(teams) > 1:
            teams = model.rate(teams, ranks=[outcome.rank or len(teams) + 1 for outcome in each.outcomes])
        for outcome, key, (rating,) in zip(each.outcomes, keys, teams, strict=True):
            if outcome.name and key:
                ratings[key] = rating
                spellings[key][outcome.name] += 1
                # The estimate itself. Less its uncertainty, as is usual, it would reward mere attendance.
                skill = round(rating.mu, 1)
                results[key].append(
                    GameResult(each.id, outcome.total, outcome.rank, len(teams), skill, outcome.provisional)
                )
    return [Standing(_best_spelling(spellings[key]), game, tuple(results[key])) for key in results]


def _best_spelling(spellings: Counter[str]) -> str:
    return max(spellings, key=lambda name: (not (name.islower() or name.isupper()), spellings[name]))


def _ranked(players: Sequence[Standing], by: Measure) -> list[Standing]:
    ranks = ranks_by([getattr(player, by) for player in players])
    ranked = (replace(player, rank=rank) for player, rank in zip(players, ranks, strict=True))
    return sorted(ranked, key=lambda row: (row.rank, -row.points, -row.wins, player_key(row.name)))


def _near_miss_notes(players: Sequence[Standing]) -> Iterator[Note]:
    for one, other in near_misses({row.name: {result.id for result in row.results} for row in players}):
        cause = f'"{one}" and "{other}" are counted as two players. If they are one, '
        yield Note("similar_names", Message(cause, WayOut.MERGE_PLAYERS, "."))
