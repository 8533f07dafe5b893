"""Doubts about what could not be seen. One cause gives one message."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sheetkit.galactic.elements import Element
from sheetkit.judging.galactic.settling import doubt_messages
from sheetkit.judging.galactic.settling.choices import DIGITS, DUG, EXPLODED, URANIUM_USED, Interpretation
from sheetkit.judging.galactic.settling.transcript import Transcript
from sheetkit.judging.remarks import Doubt
from sheetkit.paper.fields import Group, Kind, kind_of, parse
from sheetkit.paper.reading import BLANK, CROSSED_OFF, HIDDEN, MARKED, Obstacle, Reading

# This many doubts with one cause are one doubt. With no known cause, it takes more.
_MANY, _MANY_UNCLEAR = 3, 6
# An obstacle on this share of the fields is one of the whole photo.
_WIDESPREAD = 0.3


def unseen(transcript: Transcript, values: Interpretation, unchecked: Collection[str]) -> Iterator[Doubt]:
    """On each field that is hidden in the photo, or that the record holds in doubt."""
    for name in unchecked:
        yield doubt_messages.unchecked_doubt(name, values.get(name))
    reading = transcript.reading
    for name, choice in transcript.choices.items():
        place, value = parse(name), values[name]
        if place.group is Group.ROLL or place.cell in transcript.sheet.mine.boulders:
            continue
        for number, field in enumerate(choice.fields, 1):
            if reading.guesses[field].get(HIDDEN, 0) < 0.5:
                continue
            # A cross on its circle uses a Uranium.
            spendable = place.element is Element.URANIUM
            if field == name:
                read, options = value, (DUG, EXPLODED) if kind_of(field) is Kind.CELL else DIGITS
            else:
                marked = number <= int(value) if value.isdigit() else parse(field).element == value
                read, options = MARKED if marked else BLANK, (MARKED, *[CROSSED_OFF] * spendable)
            others = [other for other in (BLANK, *options) if other != read]
            doubt = doubt_messages.hidden_doubt(field, read, others, reading.obstacles.get(field))
            yield replace(doubt, fields=(name, *[URANIUM_USED] * spendable))


def on_the_whole(reading: Reading, is_cut_short: bool) -> Doubt | None:
    """For a sheet that does not add up, where any part of it may have been misread."""
    if Group.PHOTO in reading.confirmed:
        return None
    for obstacle, count in Counter(reading.obstacles.values()).most_common(1):
        if count >= _WIDESPREAD * len(reading.guesses):
            return doubt_messages.photo_doubt(obstacle)
    return doubt_messages.photo_doubt(None) if is_cut_short else None


def one_for_each_cause(transcript: Transcript, doubts: Sequence[Doubt]) -> tuple[Doubt, ...]:
    causes: defaultdict[Obstacle | None, list[Doubt]] = defaultdict(list)
    for doubt in filter(lambda doubt: doubt.fields, doubts):
        choice = transcript.choices.get(doubt.field)
        found = map(transcript.reading.obstacles.get, choice.fields if choice else [doubt.field])
        causes[next(filter(None, found), None)].append(doubt)
    kept = list(doubts)
    for obstacle, group in causes.items():
        if len(group) >= (_MANY if obstacle else _MANY_UNCLEAR):
            kept[kept.index(group[0])] = doubt_messages.many_doubts(group, obstacle)
            kept = [doubt for doubt in kept if doubt not in group]
    return tuple(kept)
