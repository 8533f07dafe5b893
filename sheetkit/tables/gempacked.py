"""A holding at a table: what is kept of its photos, its rounds, and how it is corrected."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.games import record_from_mapping
from sheetkit.gempacked import GAME
from sheetkit.gempacked.formats import CardsSeen, Outline
from sheetkit.gempacked.overlay import picture_of
from sheetkit.gempacked.rules.components import ADVANCED_ROUNDS, Card, Hand, Holding, Points
from sheetkit.messages import counted, listed
from sheetkit.results.saved_games import CardDoubt, Entry
from sheetkit.scoreboard import Record, Submission
from sheetkit.tables.entries import Upload, jpeg_of

# The answer that clears a doubt about a photo of cards.
CHECKED = "checked"
# Around the cards, as a share of the photo. The rest of the room is not kept.
_CARDS_MARGIN = 0.04


def cards_picture(round_number: int) -> str:
    return f"cards-{round_number}"


def upload_of(seen: CardsSeen, submission: Submission) -> Upload:
    spread = seen.spread
    kept = _around([*(card.outline for card in spread.cards), *(item.outline for item in spread.suspects)])
    marked = picture_of(seen)
    width, height = marked.size
    picture = marked.crop((kept.x * width, kept.y * height, kept.right * width, kept.bottom * height))

    def within_kept(box: Rect) -> Rect:
        x, y = (box.x - kept.x) / kept.width, (box.y - kept.y) / kept.height
        return Rect(x, y, box.width / kept.width, box.height / kept.height)

    doubts = tuple(
        CardDoubt(1, number, doubt, within_kept(_around([suspect.outline])))
        for number, (doubt, suspect) in enumerate(zip(submission.doubts, spread.suspects, strict=True), 1)
    )
    entry = Entry("", submission.record, card_doubts=doubts, notes=submission.notes)
    return Upload(entry, {cards_picture(1): jpeg_of(picture)})


def _around(outlines: Iterable[Outline]) -> Rect:
    points = np.clip([point for outline in outlines for point in outline] or [(0, 0), (1, 1)], 0, 1)
    left, top = np.maximum(points.min(axis=0) - _CARDS_MARGIN, 0).tolist()
    right, bottom = np.minimum(points.max(axis=0) + _CARDS_MARGIN, 1).tolist()
    return Rect(left, top, right - left, bottom - top)


def corrected(entry: Entry, name: str, value: str) -> Entry | None:
    if name.endswith("pips"):
        return replace(entry, record=_with_pips(_holding(entry), name, value))
    if card := next((card for card in _holding(entry).points.changed if name == f"points.{card}"), None):
        if not re.fullmatch("[0-9]{1,2}", value):
            raise SheetkitError(f"the points of {card.label} are the number that it shows, from 0 to 99.")
        return retyped(entry, replace(_holding(entry), points=_holding(entry).points.but({card: int(value)})))
    if value != CHECKED or name not in {doubt.field for doubt in entry.card_doubts}:
        return None
    return replace(entry, corrections={**entry.corrections, name: value})


def retyped(entry: Entry, record: Holding) -> Entry:
    """Whoever changes a round's cards has counted them, so its doubts end."""
    pairs = zip_longest(*([sorted(hand.cards) for hand in each.rounds] for each in (_holding(entry), record)))
    changed = {number for number, (before, now) in enumerate(pairs, 1) if before != now}
    doubts = tuple(doubt for doubt in entry.card_doubts if doubt.round not in changed)
    is_edited = entry.edited or bool(changed) or record.points != _holding(entry).points
    return replace(entry, record=record, card_doubts=doubts, edited=is_edited)


def retaken(entry: Entry, photo: Entry) -> Entry:
    before, after = _holding(entry), _holding(photo)
    if len(before.rounds) > 1 or len(after.rounds) > 1:
        return photo
    hand = _with_pips_of(before.rounds[0], after.rounds[0])
    return replace(photo, record=replace(after, rounds=(hand,), points=_with_points_of(before, after)))


def _with_points_of(earlier: Holding, photo: Holding) -> Points:
    """A new photo does not ask again for the points that were given."""
    return photo.points.but({card: earlier.points.changed.get(card) for card in photo.unknown})


def _with_pips_of(earlier: Hand, hand: Hand) -> Hand:
    """No photo shows them, so a new one leaves them as they were."""
    return replace(hand, pips=earlier.pips) if hand.pips is None else hand


def says_nothing_new(old: Entry, new: Entry, shown: Record | None) -> bool:
    """The answer to a doubt only confirms the count."""
    return True


def retake_question(entry: Entry, photo: Entry) -> str | None:
    rounds = len(_holding(entry).rounds)
    return f"This photo would take the place of all {rounds} rounds." if rounds > 1 else None


def title_of(entry: Entry) -> str:
    return "GemPacked cards"


def parts_of(entry: Entry) -> Mapping[str, object]:
    holding = _holding(entry)
    return {
        **{f"round {number}": sorted(hand.cards) for number, hand in enumerate(holding.rounds, 1)},
        **{f"pips {number}": hand.pips for number, hand in enumerate(holding.rounds, 1)},
        "advanced": holding.advanced,
        "points": holding.points,
    }


def changes_between(old: Entry, new: Entry) -> Iterator[str]:
    before, after = _holding(old), _holding(new)
    for number, (was, now) in enumerate(zip_longest(before.rounds, after.rounds), 1):
        if was and now:
            held, holds = Counter(was.cards), Counter(now.cards)
            ways = {"in": holds - held, "out": held - holds}
            if swapped := ", ".join(f"{_card_names(cards)} {way}" for way, cards in ways.items() if cards):
                yield f"changed {f'round {number}' if after.advanced else 'the cards'} ({swapped})"
            if was.pips != now.pips:
                pips = "the Pips" + f" of round {number}" * after.advanced
                yield f"took back {pips}" if now.pips is None else f"set {pips} to {now.pips}"
        else:
            cards = _card_names(Counter((was or now).cards)) or "no cards"
            yield f"{'added' if now else 'dropped'} round {number} ({cards})"
    for card in dict((*before.points.own, *after.points.own)):
        if card in after.cards and before.points[card] != after.points[card] and card not in after.unknown:
            yield f"set {card.label} to {counted(after.points[card], 'point')}"
    for doubt in new.card_doubts:
        if (is_checked := doubt.field in new.corrections) != (doubt.field in old.corrections):
            count = "the count" + f" of round {doubt.round}" * after.advanced
            yield f"{'confirmed' if is_checked else 'no longer confirmed'} {count} (doubt {doubt.number})"


def _card_names(cards: Counter[Card]) -> str:
    names = (f"{copies} × " * (copies > 1) + card.label for card, copies in cards.items())
    return listed(list(names)) if cards else ""


def pictures_of(entry: Entry) -> set[str]:
    return {cards_picture(number) for number in range(1, len(_holding(entry).rounds) + 1)}


def with_round(entry: Entry, number: int, photo: Entry) -> Entry:
    """One hand as a round of Advanced Play: the next, or an earlier one again."""
    holding = entry.record
    if not isinstance(holding, Holding) or not isinstance(photo.record, Holding):
        raise SheetkitError("only GemPacked cards are played in rounds. Photograph that round's cards.")
    if number > (most := min(len(holding.rounds) + 1, ADVANCED_ROUNDS)):
        raise SheetkitError(f"round {number} cannot come yet. Send round {most} first.")
    if len(photo.record.rounds) > 1:
        raise SheetkitError("that result has several rounds, so it cannot become one. Edit one of the two.")
    hand = photo.record.rounds[0]
    hand = _with_pips_of(holding.rounds[number - 1], hand) if number <= len(holding.rounds) else hand
    rounds = (*holding.rounds[: number - 1], hand, *holding.rounds[number:])
    doubts = {
        **{doubt: doubt.field in entry.corrections for doubt in entry.card_doubts if doubt.round != number},
        **{replace(doubt, round=number): doubt.field in photo.corrections for doubt in photo.card_doubts},
    }
    points = holding.points.but(dict(_with_points_of(holding, photo.record).own))
    return replace(
        entry,
        record=replace(holding, rounds=rounds, advanced=holding.advanced or number > 1, points=points),
        corrections={doubt.field: CHECKED for doubt, is_checked in doubts.items() if is_checked},
        card_doubts=tuple(doubts),
        notes=tuple(dict.fromkeys((*entry.notes, *photo.notes))),
        edited=(entry.edited and len(rounds) > 1) or photo.edited or (photo.typed and not entry.typed),
    ).named(holding.name or photo.record.name)


def receipts_in_use(receipts: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    """There is one for each round, and the first stands in for a round with no photo of its own."""
    if not isinstance(entry.record, Holding):
        return receipts
    rounds = zip(receipts, entry.record.rounds, strict=False)
    return tuple(receipt if hand.cards else receipts[0] for receipt, hand in rounds)


def _holding(entry: Entry) -> Holding:
    assert isinstance(entry.record, Holding)
    return entry.record


def _with_pips(holding: Holding, name: str, value: str) -> Holding:
    """Only the last round's Pips break a tie. No photo shows them, so to give them corrects nothing."""
    if name not in ("pips", f"rounds.{len(holding.rounds)}.pips") or not re.fullmatch("[0-9]{1,3}", value):
        raise SheetkitError('the Pips are those of the last round, as a number: {"pips": "3"}.')
    # Within a record's limit, or the exported one could not be scored.
    record_from_mapping({"game": GAME, "cards": [], "pips": int(value)})
    return replace(holding, rounds=(*holding.rounds[:-1], replace(holding.rounds[-1], pips=int(value))))
