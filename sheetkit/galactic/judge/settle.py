"""From what a sheet may say to its markings, with the doubts that are left and notes of what was settled."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from sheetkit.galactic.formats.fields import Group, parse
from sheetkit.galactic.formats.pages import Reading
from sheetkit.galactic.judge import doubts, transcripts
from sheetkit.galactic.judge.bookkeeping import with_purchase
from sheetkit.galactic.judge.dice import CachedReferee
from sheetkit.galactic.judge.search import Account, ReadingSearch, account_of
from sheetkit.galactic.judge.transcripts import Interpretation, Transcript
from sheetkit.galactic.rules.sheets import Markings
from sheetkit.scores import Doubt, Note

# Another die excuses a wrong shape far more easily than another label does, so it must be likelier.
_SETTLED_DIE_COST = transcripts.cost_of(0.12)
# A mark with another reading this likely is kept from the other sheets of a table.
_SHARED_COST = transcripts.cost_of(0.05)
# A reading this likely was a real contender, so the notes say that the rules decided.
_NOTED_COST = transcripts.cost_of(0.15)
# While a record has doubts, it lists the fields that have another value this likely.
_LISTED_COST = transcripts.cost_of(0.0001)
# With this many unsure cells, they may be wrong together, which the search does not try.
_MANY_CELLS = 3
# With a broken rule and this many miscounts, marks were more likely missed.
_MANY_SLIPS = 3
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
    # The fields that the photo leaves unsure, which a record must not state as facts.
    guessed: tuple[str, ...] = ()


def first_reading(reading: Reading) -> Markings:
    """By looks alone, and with only the clear labels: what the other sheets of a table may rely on."""
    transcript = Transcript.of_photo(reading)
    unsure = transcript.guesses_in(transcript.as_read, _SHARED_COST)
    return transcripts.without(transcript.markings(transcript.as_read), unsure)


def settle(
    transcript: Transcript, unchecked: Collection[str], referee: CachedReferee, thorough: bool = True
) -> Settled:
    """A record holds the `unchecked` fields in doubt. Unless `thorough`, a fault may be a misreading."""
    settled = _settled(transcript, unchecked, referee, thorough)
    return _with_doubts(transcript, settled) if settled.doubts else settled


def with_unsure_marks_asked(transcript: Transcript) -> Settled:
    """For a sheet that does not add up, and has too many unsure marks to tell why."""
    values = transcript.as_read
    others = {name: _others(transcript, values, name, transcripts.SETTLED_COST) for name in values}
    asked = tuple(doubts.shaky_doubt(name, values[name], each) for name, each in others.items() if each)
    return _with_doubts(transcript, Settled(transcript.markings(values), asked, too_uncertain=True))


def _with_doubts(transcript: Transcript, settled: Settled) -> Settled:
    """The answers may show that any other unsure field matters too, so the record lists them all."""
    changes = transcript.changes()
    unsure = {name for _, name, value in changes if transcript.look(name, value) < _LISTED_COST}
    guessed = tuple(sorted(unsure.union(settled.guessed, transcript.guesses_in(transcript.as_read))))
    return replace(settled, doubts=doubts.one_for_each_cause(transcript, settled.doubts), guessed=guessed)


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
        account = account_of(transcript, transcript.as_read)
        return Settled(
            as_read, tuple(unseen), too_uncertain=account.slips > 0 or referee.objects(account.game)
        )

    blind = any(parse(doubt.field).group in _OF_THE_DIGS for doubt in unseen)
    thorough = thorough and not unseen and not any(doubts.not_on_the_sheet(transcript, as_read))
    search = ReadingSearch(transcript, referee, thorough)
    best = search.best
    unseen = [_likeliest_first(transcript, best, each) for each in doubts.unseen(transcript, best.values, ())]
    unseen += (unread := list(doubts.not_on_the_sheet(transcript, best.game)))
    hidden = {name for doubt in unseen for name in doubt.fields}
    changed = [name for name, value in best.values.items() if value != transcript.as_read[name]]
    asked = [name for name in changed if name not in hidden and not _is_settled(transcript, best, name)]
    # A value that the mark looks nothing like is asked about, and never taken.
    unlike = (name for name in asked if transcript.look(name, best.values[name]) > transcripts.SETTLED_COST)
    values = {**best.values, **{name: transcript.as_read[name] for name in unlike}}
    markings = transcript.markings(values)
    game = with_purchase(sheet, markings)
    if unread and any(parse(name).group is Group.TRACK for name in transcript.unread):
        # The tracks that were not read were counted in the mine, and an answer may change that count.
        markings = replace(markings, tracks={})
    unclear = _unclear_doubts(best, search.rivals, {*hidden, *asked})

    needs_crosses = any(best.values[name] == transcripts.EXPLODED for name in asked)
    crossless = with_purchase(sheet, as_read) if needs_crosses else game
    if asks_habit and not blind and doubts.may_hide_explosions(sheet, crossless, referee):
        # The mine and its circles are in doubt as a whole, but the player's choices are not.
        unasked = {**values, **{name: transcript.as_read[name] for name in asked}}
        markings = doubts.without_crosses(transcript.markings(unasked))
        choices = [doubt for doubt in unclear if parse(doubt.field).group not in (Group.CELL, Group.TRACK)]
        return Settled(markings, (doubts.NO_CROSSES, *unseen, *choices), too_uncertain=True)

    is_faulty = best.is_faulty or (not asked and referee.objects(game))
    has_findings = is_faulty or bool(best.slips)
    # With a part of the mine unseen, the rest is not expected to add up.
    clearing = [
        doubts.clearing_doubt(name, values[name], transcript.as_read[name], best.values[name])
        for name in (() if blind else asked)
    ]
    if has_findings and not (clearing or unseen):
        markings, clearing = _on_firm_ground(transcript, search, referee, is_faulty)
    by_field = {doubt.field: doubt for doubt in (*doubts.crossed_boulders(reading), *unclear, *clearing)}
    dice = [name for name in asked if parse(name).group is Group.ROLL]
    return Settled(
        markings,
        (*unseen, *by_field.values()),
        tuple(_notes(transcript, values, {*hidden, *by_field, *asked})),
        too_uncertain=blind or bool(clearing or unread) or (has_findings and bool(unseen)),
        far_fetched=not unseen and (is_faulty or len(dice) > 1),
        guessed=() if has_findings else tuple(transcript.guesses_in(values)),
    )


def _unlikeness(transcript: Transcript, best: Account, name: str) -> float:
    """The cost of its value by looks. A label that the hand elsewhere writes like that one costs as there."""
    read, value = transcript.as_read[name], best.values[name]
    alike = [
        cell for cell in transcript.cells if (transcript.as_read[cell], best.values[cell]) == (read, value)
    ]
    are_labels = name in alike and transcripts.is_label(name, read) and transcripts.is_label(name, value)
    return min(transcript.look(each, value) for each in (alike if are_labels else [name]))


def _is_settled(transcript: Transcript, best: Account, name: str) -> bool:
    """Whether the best account may read the field otherwise than it looks, with no question."""
    cost, group = _unlikeness(transcript, best, name), parse(name).group
    if cost > transcripts.SETTLED_COST or (group is Group.GOLD_PURCHASE and not best.values[name]):
        return False
    if group is Group.ROLL:
        return cost <= _SETTLED_DIE_COST
    if cost <= transcripts.UNSURE_COST:
        return True
    as_read = account_of(transcript, {**best.values, name: transcript.as_read[name]})
    # Never change the score just to make the game legal, unless the player's circles or dice bear that out.
    return as_read.points == best.points or as_read.slips > best.slips or group is Group.GETTERITE


def _likeliest_first(transcript: Transcript, best: Account, doubt: Doubt) -> Doubt:
    def cost(value: str) -> float:
        return account_of(transcript, {**best.values, doubt.field: value}).cost

    is_choice = doubt.field in transcript.choices
    return replace(doubt, alternatives=tuple(sorted(doubt.alternatives, key=cost))) if is_choice else doubt


def _unclear_doubts(best: Account, rivals: Iterable[Account], doubted: Collection[str]) -> list[Doubt]:
    """One for each choice that a rival reads otherwise."""
    found: dict[str, dict[str, int]] = {}
    for rival in rivals:
        names = _scoring_changes(best.values, rival.values)
        # A pair of changes says nothing new when one of them is a doubt by itself.
        is_new = len(names) == 1 or found.keys().isdisjoint(names)
        if is_new and not any(name in doubted for name in names):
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
        and not (group is Group.CELL and other in transcripts.LABELS and values[name] in transcripts.LABELS)
    ]


def _on_firm_ground(
    transcript: Transcript, search: ReadingSearch, referee: CachedReferee, is_faulty: bool
) -> tuple[Markings, list[Doubt]]:
    """For findings that no reading mends: the markings to judge, or the doubts that the findings rest on."""
    values, game = search.best.values, search.best.game
    markings = transcript.markings(values)
    lacks_marks = search.best.slips >= _MANY_SLIPS and Group.MARKS not in transcript.reading.confirmed
    if doubt := doubts.on_the_whole(transcript.reading, is_faulty and (search.is_cut_short or lacks_marks)):
        return markings, [doubt]

    unsure = [
        name
        for name in transcript.cells
        if any(_scoring_changes(values, {name: other}) for other in _others(transcript, values, name)[:1])
    ]
    unsure = unsure if len(unsure) >= _MANY_CELLS else []
    if is_faulty and (guesses := transcript.guesses_in(values)):
        plain = transcripts.without(game, guesses)
        if not referee.objects(plain):
            unsure += guesses
        elif not _faults(referee, plain) >= _faults(referee, game):
            # The fault is told without the unsure labels if they would add to it.
            markings = transcripts.without(markings, guesses)
    return markings, [
        doubts.shaky_doubt(name, values[name], _others(transcript, values, name)) for name in unsure
    ]


def _others(
    transcript: Transcript, values: Interpretation, name: str, most: float = transcripts.UNSURE_COST
) -> list[str]:
    costs = transcript.choices[name].costs
    return [
        value
        for value in sorted(costs, key=costs.__getitem__)
        if value != values[name] and costs[value] < most
    ]


def _faults(referee: CachedReferee, game: Markings) -> set[tuple[str, int | None]]:
    return {(fault.rule, fault.round) for fault in referee.rule(game).faults}


def _notes(transcript: Transcript, values: Interpretation, doubted: Collection[str]) -> Iterator[Note]:
    for name, choice in transcript.choices.items():
        value = values[name]
        other = next((other for other in choice.costs if other != value), None)
        if other is None or name in doubted or choice.costs[other] >= _NOTED_COST:
            continue
        # That a label is as it looks is no news.
        if other == choice.best or _scoring_changes(values, {name: other}):
            yield doubts.settled_note(name, value, other)
