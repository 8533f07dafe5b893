"""From what a sheet may say to its markings, with the doubts that are left and notes of what was settled."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from sheetkit.galactic.formats.fields import Group, parse
from sheetkit.galactic.formats.pages import BLANK, Reading
from sheetkit.galactic.judge import doubts, odds
from sheetkit.galactic.judge.bookkeeping import with_purchase
from sheetkit.galactic.judge.dice import CachedReferee
from sheetkit.galactic.judge.search import Account, Accounts, Play, ReadingSearch
from sheetkit.galactic.judge.transcript import LABELS, Interpretation, Transcript, without
from sheetkit.galactic.rules.sheet import Markings
from sheetkit.scores import Doubt, Note

# With this many unsure cells, they may be wrong together, which the search does not try.
_MANY_CELLS = 3
# A doubt about one of these leaves the digs themselves open.
_OF_THE_DIGS = (Group.CELL, Group.ROLL, Group.MARKS, Group.PHOTO)


@dataclass(frozen=True)
class Settled:
    markings: Markings
    # Worst first.
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    # The verdict or a finding would rest on what is in doubt, so nothing is held against the player.
    too_uncertain: bool = False
    # It does not add up, or only with so many misreadings that the set-up may be the cause.
    far_fetched: bool = False
    # Labels and dice that the game bears out, but that the photo leaves unsure.
    guessed: tuple[str, ...] = ()


def first_reading(reading: Reading) -> Markings:
    """By looks alone, and with only the clear labels: what the other sheets of a table may rely on."""
    transcript = Transcript.of_photo(reading)
    unsure = transcript.guesses_in(transcript.as_read, odds.SHARED_COST)
    return without(transcript.markings(transcript.as_read), unsure)


def settle(
    transcript: Transcript, unchecked: Collection[str], referee: CachedReferee, thorough: bool = True
) -> Settled:
    """A record holds the `unchecked` fields in doubt. Unless `thorough`, a fault may be a misreading."""
    settled = _settled(transcript, unchecked, referee, thorough)
    return replace(settled, doubts=doubts.one_for_each_cause(transcript, settled.doubts))


def _settled(
    transcript: Transcript, unchecked: Collection[str], referee: CachedReferee, thorough: bool
) -> Settled:
    sheet, reading, as_read = transcript.sheet, transcript.reading, transcript.markings(transcript.as_read)
    asks_habit = Group.MARKS not in reading.confirmed
    unseen = list(doubts.unseen(transcript, transcript.as_read, unchecked))
    if asks_habit and doubts.crosses_mean_dug(sheet, as_read):
        return Settled(doubts.without_crosses(as_read), (doubts.ALL_CROSSES, *unseen), too_uncertain=True)
    if unchecked:
        # What else would be asked depends on the answers.
        game = with_purchase(sheet, as_read)
        is_open = referee.objects(game) or Accounts(transcript, referee).of(transcript.as_read).slips > 0
        return Settled(as_read, tuple(unseen), too_uncertain=is_open)

    blind = any(parse(doubt.field).group in _OF_THE_DIGS for doubt in unseen)
    search = ReadingSearch(transcript, referee, thorough and not unseen)
    best = search.best
    unseen = list(doubts.unseen(transcript, best.values, ()))
    hidden = {name for doubt in unseen for name in doubt.fields}
    changed = [name for name, value in best.values.items() if value != transcript.as_read[name]]
    asked = [name for name in changed if name not in hidden and not _is_settled(transcript, search, name)]
    # A value that the mark looks nothing like is asked about, and never taken.
    values = {
        **best.values,
        **{n: transcript.as_read[n] for n in asked if not _looks_possible(transcript, best, n)},
    }
    markings = transcript.markings(values)
    unclear = _unclear_doubts(transcript, best, search.rivals(odds.DOUBT_MARGIN), {*hidden, *asked})

    if (
        asks_habit
        and not blind
        and doubts.may_hide_explosions(sheet, with_purchase(sheet, markings), referee)
    ):
        # The mine and its circles are in doubt as a whole, but the player's choices are not.
        markings = transcript.markings({**values, **{name: transcript.as_read[name] for name in asked}})
        choices = [doubt for doubt in unclear if parse(doubt.field).group not in (Group.CELL, Group.TRACK)]
        return Settled(markings, (doubts.NO_CROSSES, *unseen, *choices), too_uncertain=True)

    is_faulty = best.play is Play.FAULTY or (not asked and referee.objects(with_purchase(sheet, markings)))
    has_findings = is_faulty or bool(best.slips)
    # With a part of the mine unseen, the rest is not expected to add up.
    clearing = [] if blind else list(_clearing_doubts(transcript, search, values, asked))
    if has_findings and not (clearing or unseen):
        markings, clearing = _on_firm_ground(transcript, search, referee, is_faulty)
    by_field = {doubt.field: doubt for doubt in (*doubts.crossed_boulders(reading), *unclear, *clearing)}
    if clearing:
        # The answers may bear out a circle that this reading has to overlook, so the record keeps it.
        markings = replace(markings, tracks=dict(Counter(markings.tracks) | Counter(as_read.tracks)))
    too_uncertain = blind or bool(clearing) or (has_findings and bool(unseen))
    doubted = {*hidden, *by_field, *asked}
    return Settled(
        markings,
        (*unseen, *by_field.values()),
        tuple(_notes(transcript, values, doubted)),
        too_uncertain,
        far_fetched=not unseen and (is_faulty or len(asked) > odds.MISREADINGS),
        guessed=() if too_uncertain or has_findings else tuple(transcript.guesses_in(values)),
    )


def _looks_possible(transcript: Transcript, account: Account, name: str) -> bool:
    return transcript.choices[name].costs.get(account.values[name], odds.MISREAD_COST) <= odds.SETTLED_COST


def _is_settled(transcript: Transcript, search: ReadingSearch, name: str) -> bool:
    """Whether the best account may read the field otherwise than it looks, with no question."""
    best, group = search.best, parse(name).group
    if not _looks_possible(transcript, best, name):
        return False
    if group is Group.ROLL:
        return transcript.choices[name].costs[best.values[name]] <= odds.SETTLED_DIE_COST
    if group is Group.GOLD_PURCHASE and not best.values[name]:
        return transcript.choices[name].costs[BLANK] <= odds.UNSURE_COST
    as_read = search.accounts.of({**best.values, name: transcript.as_read[name]})
    # Never change the score just to make the game legal, unless the player's circles or dice bear that out.
    return as_read.points == best.points or as_read.slips > best.slips or group is Group.GETTERITE


def _unclear_doubts(
    transcript: Transcript, best: Account, rivals: Iterable[Account], doubted: Collection[str]
) -> list[Doubt]:
    """One for each choice that a close rival with another score reads otherwise."""
    found: dict[str, dict[str, int]] = {}
    changes = [(rival, _scoring_changes(best.values, rival.values)) for rival in rivals]
    for rival, names in sorted(changes, key=lambda change: len(change[1])):
        # A pair of changes says nothing new when one of them is a doubt by itself.
        is_new = len(names) == 1 or found.keys().isdisjoint(names)
        if rival.points != best.points and is_new and not any(name in doubted for name in names):
            name = min(names, key=lambda name: parse(name).group is Group.TRACK)
            found.setdefault(name, {}).setdefault(rival.values[name], rival.points[-1])

    def points_at_stake(name: str) -> int:
        return max(abs(total - best.points[-1]) for total in found[name].values())

    return [
        doubts.unclear_doubt(name, best.values[name], found[name])
        for name in sorted(found, key=points_at_stake, reverse=True)
    ]


def _scoring_changes(values: Interpretation, others: Interpretation) -> list[str]:
    return [
        name
        for name, other in others.items()
        if other != values[name]
        and (group := parse(name).group) is not Group.ROLL
        and not (group is Group.CELL and other in LABELS and values[name] in LABELS)
    ]


def _clearing_doubts(
    transcript: Transcript, search: ReadingSearch, values: Interpretation, asked: Collection[str]
) -> Iterator[Doubt]:
    """On the fields that would clear the player."""
    needed = {name: search.best.values[name] for name in asked}
    # A record forgets how unclear a mark was, so those that could clear the player instead are asked now.
    for other in search.other_clearings() if asked else ():
        if any(other.values[name] != search.best.values[name] for name in asked):
            names = [
                name
                for name in _scoring_changes(values, other.values)
                if parse(name).group is not Group.TRACK
            ]
            needed = {name: other.values[name] for name in names if name not in asked} | needed
    for name in (*asked, *(name for name in needed if name not in asked)):
        looks = transcript.as_read[name]
        if needed[name] == looks:
            yield doubts.shaky_doubt(name, values[name], [looks])
        else:
            yield doubts.clearing_doubt(name, values[name], looks, needed[name])


def _on_firm_ground(
    transcript: Transcript, search: ReadingSearch, referee: CachedReferee, is_faulty: bool
) -> tuple[Markings, list[Doubt]]:
    """For findings that no reading mends: the markings to judge, or the doubts that the findings rest on."""
    values, game = search.best.values, search.accounts.game_of(search.best)
    markings = transcript.markings(values)
    if doubt := doubts.on_the_whole(transcript.reading, is_faulty and search.is_cut_short):
        return markings, [doubt]

    def others(name: str) -> list[str]:
        costs = transcript.choices[name].costs
        return [value for value in costs if value != values[name] and costs[value] < odds.UNSURE_COST]

    unsure = [n for n in transcript.cells if others(n) and _scoring_changes(values, {n: others(n)[0]})]
    unsure = unsure if len(unsure) >= _MANY_CELLS else []
    if is_faulty and (guesses := transcript.guesses_in(values)):
        plain = without(game, guesses)
        if not referee.objects(plain):
            unsure += guesses
        elif not _faults(referee, plain) >= _faults(referee, game):
            # The fault is told without the unsure labels if they would add to it.
            markings = without(markings, guesses)
    return markings, [doubts.shaky_doubt(name, values[name], others(name)) for name in unsure]


def _faults(referee: CachedReferee, game: Markings) -> set[tuple[str, int | None]]:
    return {(fault.rule, fault.round) for fault in referee.rule(game).faults}


def _notes(transcript: Transcript, values: Interpretation, doubted: Collection[str]) -> Iterator[Note]:
    for name, choice in transcript.choices.items():
        value = values[name]
        other = next((other for other in choice.costs if other != value), None)
        if other is None or name in doubted or choice.costs[other] >= odds.NOTE_MARGIN:
            continue
        # That a label is as it looks is no news.
        if other == choice.best or _scoring_changes(values, {name: other}):
            yield doubts.settled_note(name, value, other)
