"""Players over many games: points, wins and a rating. It needs only each game's totals and ranks."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

from sheetkit.games import FIRST_GAME, GAMES
from sheetkit.messages import Message, WayOut, counted, listed
from sheetkit.scoreboard import Scoreboard, namesakes, played_in, player_key, ranks_by, unsettled_in
from sheetkit.scores import Note

# Of a player who beats as many as beat them, and of one who has had no opponent yet.
EVEN_RATING = 50.0
# Enough to tell half a place apart among 5,000 players.
_RATING_DIGITS = 4
# Beyond this, a note counts the rest.
_MOST_NAMED = 10
# One letter is too much of a shorter name.
_SHORTEST_MISSPELT = 3
# So many names that are all alike follow a pattern, and are no slips.
_MOST_ALIKE = 8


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
    game: str
    outcomes: tuple[Outcome, ...]
    # What could still change them.
    pending: tuple[Note, ...] = ()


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
    """One player, in one kind of game."""

    name: str
    game: str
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
        """The percentage of a game's opponents that they beat, on average. A tie counts half."""
        return self.results[-1].rating


@dataclass(frozen=True)
class Standings:
    """All players over all the games that were given."""

    # Game by game, and best first.
    standings: tuple[Standing, ...] = ()
    by: Measure = Measure.POINTS
    played: tuple[PlayedGame, ...] = field(default=(), repr=False)
    # What could still change the standings.
    pending: tuple[Note, ...] = ()
    notes: tuple[Note, ...] = ()
    # The page, when one was written.
    report: Path | None = None
    # What could not be read or written, one a line.
    error: str | None = None

    @property
    def provisional(self) -> bool:
        return bool(self.pending)

    @property
    def games(self) -> tuple[str, ...]:
        """Those that count, in the order given."""
        return tuple(dict.fromkeys(each.id for each in self.played))


def games_in(id: str, board: Scoreboard, labels: Mapping[str, str] | None = None) -> list[PlayedGame]:
    """One for each game on the board. If nothing on it counts yet, one with no outcomes says why."""
    labels = labels or {}
    outcomes: defaultdict[str, list[Outcome]] = defaultdict(list)
    for result in played_in(board):
        assert result.record and result.total is not None
        provisional = bool(result.doubts) or result.could_change_winner
        outcomes[result.record.game].append(
            Outcome(result.name, result.total, result.rank, provisional, labels.get(result.id, result.id))
        )
    games = [PlayedGame(id, game, _closed_up(found)) for game, found in outcomes.items()]
    if pending := tuple(unsettled_in(board, labels, every_doubt=True)):
        first, *others = games or [PlayedGame(id, FIRST_GAME, ())]
        games = [replace(first, pending=pending), *others]
    return games


def standings_of(games: Iterable[PlayedGame], by: Measure = Measure.POINTS) -> Standings:
    """From the games in the order in which they were played."""
    played: list[PlayedGame] = []
    notes, pending = list[Note](), list[Note]()
    for each in games:
        notes += _notes_on(each)
        pending += (replace(note, message=f"{each.id}: {note.message}") for note in each.pending)
        pending += (Note("same_name", f"{_same_name(each, group)}.") for group in _namesakes(each))
        if each.outcomes:
            played.append(_without_namesakes(each))
    rows: list[Standing] = []
    for game in GAMES:
        players = _players(game, [each for each in played if each.game == game])
        rows += _ranked(players, by)
        notes += _near_miss_notes(players)
    return Standings(tuple(rows), by, tuple(played), tuple(pending), tuple(notes))


def _closed_up(outcomes: list[Outcome]) -> tuple[Outcome, ...]:
    """Ranked again without the blank sheets, which beat a total below 0."""
    ranks = iter(ranks_by([-outcome.rank for outcome in outcomes if outcome.rank]))
    return tuple(replace(outcome, rank=outcome.rank and next(ranks)) for outcome in outcomes)


def _namesakes(game: PlayedGame) -> list[list[Outcome]]:
    return namesakes((outcome.name, outcome) for outcome in game.outcomes)


def _same_name(game: PlayedGame, group: Sequence[Outcome]) -> str:
    return f'{game.id}: {len(group)} results{_labels(group)} have the name "{group[0].name}"'


def _without_namesakes(game: PlayedGame) -> PlayedGame:
    """Nothing tells which of two Annas is the Anna of the other games."""
    shared = {outcome for group in _namesakes(game) for outcome in group}
    outcomes = (replace(each, name=None) if each in shared else each for each in game.outcomes)
    return replace(game, outcomes=tuple(outcomes))


def _notes_on(game: PlayedGame) -> Iterator[Note]:
    if unnamed := [outcome for outcome in game.outcomes if not outcome.name]:
        verb = "has no name, and counts" if len(unnamed) == 1 else "have no name, and count"
        cause = f"{game.id}: {counted(len(unnamed), 'result')}{_labels(unnamed)} {verb} for nobody."
        yield Note("unnamed", Message(cause, WayOut.NAME_PLAYER))
    for group in _namesakes(game):
        advice = "If they are different players, give each a name of their own. If one is old, remove it."
        yield Note("same_name", f"{_same_name(game, group)}, so they count for nobody yet. {advice}")
    for outcome in game.outcomes:
        if outcome.name and outcome.rank is None:
            cause = f"{game.id}: the sheet of {outcome.name} is illegal, so it counts as last, with 0 points."
            yield Note("illegal", Message(cause, WayOut.ACCEPT_SHEET))


def _labels(outcomes: Sequence[Outcome]) -> str:
    labels = [outcome.label for outcome in outcomes if outcome.label]
    return f" ({listed(labels, most=_MOST_NAMED)})" if labels else ""


def _players(game: str, played: Sequence[PlayedGame]) -> list[Standing]:
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    results: defaultdict[str, list[GameResult]] = defaultdict(list)
    # Of each player's shares of opponents beaten. Exact, so that equal ratings tie in any order of games.
    sums, contests = defaultdict[str, Fraction](Fraction), Counter[str]()
    for each in played:
        size = len(each.outcomes)
        places = sorted(outcome.rank or size + 1 for outcome in each.outcomes)
        for outcome in each.outcomes:
            if not outcome.name:
                continue
            key = player_key(outcome.name)
            if size > 1:
                sums[key] += _share_beaten(outcome.rank or size + 1, places)
                contests[key] += 1
            rating = round(100 * sums[key] / contests[key], _RATING_DIGITS) if contests[key] else EVEN_RATING
            spellings[key][outcome.name] += 1
            results[key].append(
                GameResult(each.id, outcome.total, outcome.rank, size, float(rating), outcome.provisional)
            )
    return [Standing(_best_spelling(spellings[key]), game, tuple(results[key])) for key in results]


def _share_beaten(place: int, places: Sequence[int]) -> Fraction:
    """`places` are in order, and include this player's. A tie counts half."""
    ahead, behind = bisect_left(places, place), len(places) - bisect_right(places, place)
    tied = len(places) - 1 - ahead - behind
    return Fraction(2 * behind + tied, 2 * (len(places) - 1))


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


def near_misses(games_of: Mapping[str, Set[str]]) -> list[tuple[str, str]]:
    """Pairs of names that may be one player's, from each name's games. Two who met are two players."""
    forms: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    longer: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in games_of:
        words = _words(name)
        for form in _close_forms(words):
            forms[form].append(name)
        for form in _short_forms(words):
            longer[form].append(name)
    pairs = [pair for names in forms.values() if len(names) <= _MOST_ALIKE for pair in combinations(names, 2)]
    for name in games_of:
        if len(names := longer.get(tuple(_words(name)), [])) <= _MOST_ALIKE:
            pairs += product([name], names)
    unmet = (pair for pair in pairs if games_of[pair[0]].isdisjoint(games_of[pair[1]]))
    return list({frozenset(pair): pair for pair in unmet}.values())


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"\w+", "".join(each for each in plain if not unicodedata.combining(each)))


def _close_forms(words: list[str]) -> set[tuple[str, ...]]:
    """Shared by names whose words are in another order, or that differ by a letter. Digits must agree."""
    joined = "".join(words)
    forms = {joined, "".join(sorted(words))} - {""}
    if len(joined) >= _SHORTEST_MISSPELT:
        # An initial tells two players apart on purpose.
        initial = len(words) > 1 and len(words[-1]) == 1
        slips = range(len(joined) - initial)
        forms |= {joined[:at] + joined[at + 1 :] for at in slips if not joined[at].isdigit()}
    return {(form,) for form in forms}


def _short_forms(words: list[str]) -> Iterator[tuple[str, ...]]:
    """The first name alone, and with the initial of the last."""
    if len(words) > 1 and not words[-1].isdigit():
        yield (words[0],)
        if len(words[-1]) > 1:
            yield words[0], words[-1][0]
