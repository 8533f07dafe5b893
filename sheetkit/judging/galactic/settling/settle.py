"""A reading to markings, with the doubts that are left and notes of what was settled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sheetkit.galactic.markings import Mark, Markings
from sheetkit.galactic.pieces import FACES
from sheetkit.judging.galactic.bookkeeping import with_purchase
from sheetkit.judging.galactic.cached_referee import CachedReferee
from sheetkit.judging.galactic.settling import doubt_messages, habits, odds
from sheetkit.judging.galactic.settling.choices import Interpretation
from sheetkit.judging.galactic.settling.labels import is_numbered
from sheetkit.judging.galactic.settling.reading_search import Candidate, ReadingSearch
from sheetkit.judging.galactic.settling.relabelling import relabel
from sheetkit.judging.galactic.settling.transcript import Transcript
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.paper import fields
from sheetkit.paper.fields import Group, Kind, kind_of, parse
from sheetkit.paper.reading import BLANK, HIDDEN, MARKED, Reading

# With this many unsure cells, they may be wrong together, which the weighing does not try.
_MANY_CELLS = 3
_MOST_SUSPECTS = 3


@dataclass(frozen=True)
class Settled:
    markings: Markings
    # Worst first.
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    # Findings would rest on what is in doubt, so they are not held against the player.
    too_uncertain: bool = False


def first_reading(reading: Reading) -> Markings:
    """By looks alone, and with only the clear labels: what the other sheets of a table may rely on."""
    transcript = Transcript(reading)
    return transcript.markings(transcript.as_read, vague_below=odds.DOUBT_MARGIN)


def settle(reading: Reading, referee: CachedReferee) -> Settled:
    transcript = Transcript(reading)
    sheet = transcript.sheet
    as_read = transcript.markings(transcript.as_read)
    if habits.crosses_mean_dug(sheet, as_read):
        doubts = (habits.ALL_CROSSES, *_hidden_doubts(transcript, transcript.as_read))
        return Settled(habits.without_crosses(as_read), doubts, too_uncertain=True)

    best, rivals = ReadingSearch(transcript, referee).likeliest()
    written = transcript.markings(best.interpretation)
    labelled = relabel(with_purchase(sheet, written), transcript.labels(best.interpretation), referee)
    markings = replace(labelled.markings, gold_purchase=written.gold_purchase)
    hidden = list(_hidden_doubts(transcript, best.interpretation))
    blind = any(kind_of(doubt.field) is Kind.CELL for doubt in hidden)
    covered = {doubt.field for doubt in hidden}
    unclear = [
        doubt
        for doubt in _unclear_doubts(transcript, best, rivals)
        if covered.isdisjoint(transcript.choices[doubt.field].fields)
    ]
    if not blind and habits.may_hide_explosions(sheet, labelled.markings, referee):
        # The mine and its circles are in doubt as a whole, but the player's choices are not.
        choices = [doubt for doubt in unclear if parse(doubt.field).group not in (Group.CELL, Group.TRACK)]
        return Settled(markings, (habits.NO_CROSSES, *hidden, *choices), too_uncertain=True)

    shaky = [] if blind else list(_shaky_grounds(transcript, best, labelled.markings, referee))
    for doubt in (*shaky, *habits.crossed_boulders(reading)):
        if all(doubt.field != other.field for other in unclear):
            unclear.append(doubt)
    asked = covered.union(doubt.field for doubt in unclear)
    return Settled(
        markings,
        (*hidden, *unclear, *(doubt_messages.label_doubt(*change) for change in labelled.doubted.items())),
        (
            *_notes(transcript, best.interpretation, asked),
            *(doubt_messages.label_note(*change) for change in labelled.settled.items()),
        ),
        too_uncertain=blind or bool(shaky) or labelled.shaky,
    )


def _unclear_doubts(transcript: Transcript, best: Candidate, rivals: Sequence[Candidate]) -> list[Doubt]:
    """One for each choice that a close rival with another score, verdict or findings reads otherwise."""
    found: dict[str, dict[str, Candidate]] = {}
    changes = [
        (rival, [n for n, value in rival.interpretation.items() if value != best.interpretation[n]])
        for rival in rivals
    ]
    for rival, names in sorted(changes, key=lambda change: len(change[1])):
        # A pair of changes says nothing new when one of them is a doubt by itself.
        if len(names) == 1 or found.keys().isdisjoint(names):
            name = min(names, key=lambda name: parse(name).group is Group.TRACK)
            found.setdefault(name, {}).setdefault(rival.interpretation[name], rival)

    def points_at_stake(name: str) -> int:
        return max(abs(rival.points[-1] - best.points[-1]) for rival in found[name].values())

    def stake(name: str) -> str:
        totals = dict.fromkeys(str(rival.points[-1]) for rival in found[name].values())
        changed = f"The total would be {' or '.join(totals)}."
        return changed if points_at_stake(name) else "The total stays, but not what is found on the sheet."

    return [
        doubt_messages.unclear_doubt(
            name, _written(transcript, best.interpretation, name), list(found[name]), stake(name)
        )
        for name in sorted(found, key=points_at_stake, reverse=True)
    ]


def _shaky_grounds(
    transcript: Transcript, best: Candidate, markings: Markings, referee: CachedReferee
) -> Iterator[Doubt]:
    """Unclear marks that a finding may rest on, though the weighing found no reading that mends it."""
    objected = referee.objects(markings, probe=False)
    if not objected and best.books_cost < odds.MISCOUNT_COST:
        return
    unclear = sorted(
        (cost, name, value)
        for name, choice in transcript.choices.items()
        for value, cost in choice.costs.items()
        if value != best.interpretation[name]
        and cost < odds.DOUBT_MARGIN
        and parse(name).group is not Group.TRACK
    )
    blurred = {name for cost, name, _ in unclear if 0 < cost < odds.UNSURE_COST and parse(name).cell}
    suspects = blurred if len(blurred) >= _MANY_CELLS else set()
    if objected:
        suspects |= {fields.cell(cell) for fault in referee.rule(markings).faults for cell in fault.cells}
        for _, name, value in unclear[:_MOST_SUSPECTS]:
            other = transcript.markings({**best.interpretation, name: value}, vague_below=odds.UNCLEAR_COST)
            other = with_purchase(transcript.sheet, other)
            if name not in suspects and not referee.objects(other, probe=is_numbered(markings)):
                suspects.add(name)
    for name in dict.fromkeys(name for _, name, _ in unclear if name in suspects):
        others = [value for _, other, value in unclear if other == name]
        read = _written(transcript, best.interpretation, name)
        yield doubt_messages.unclear_doubt(name, read, others, "The sheet does not add up as it is read.")


def _written(transcript: Transcript, interpretation: Interpretation, name: str) -> str:
    """A choice's value as the record shows it: a dug cell has its label."""
    marks = transcript.markings(interpretation).marks if interpretation[name] == Mark.DUG else {}
    return next(
        (str(mark) for cell, mark in marks.items() if name == fields.cell(cell)), interpretation[name]
    )


def _hidden_doubts(transcript: Transcript, interpretation: Interpretation) -> Iterator[Doubt]:
    boulders = {fields.cell(cell) for cell in transcript.sheet.mine.boulders}
    for choice in transcript.choices.values():
        value = interpretation[choice.name]
        for number, field in enumerate(choice.fields, 1):
            if transcript.reading.guesses[field].get(HIDDEN, 0) < 0.5 or field in boulders:
                continue
            if field == choice.name:
                is_cell = kind_of(field) is Kind.CELL
                read, values = value, (BLANK, *((Mark.DUG, Mark.EXPLOSION) if is_cell else FACES))
            else:
                marked = number <= int(value) if value.isdigit() else parse(field).element == value
                read, values = MARKED if marked else BLANK, (BLANK, MARKED)
            yield doubt_messages.hidden_doubt(
                field, read, [str(other) for other in values if str(other) != read]
            )


def _notes(transcript: Transcript, interpretation: Interpretation, asked: set[str]) -> Iterator[Note]:
    for name, choice in transcript.choices.items():
        if name in asked or not asked.isdisjoint(choice.fields):
            continue
        other = next((value for value in choice.costs if value != interpretation[name]), None)
        if other is not None and choice.costs[other] < odds.NOTE_MARGIN:
            yield doubt_messages.settled_note(name, interpretation[name], other, "the rest of the sheet")
