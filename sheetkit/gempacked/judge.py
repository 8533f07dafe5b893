"""From a photo's cards to a holding, each holding's score, and their ranking."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from sheetkit.gempacked.formats import CardsSeen, Outline, Side, Spread, Trouble
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.box import BoxDesign
from sheetkit.gempacked.rules.components import ADVANCED_ROUNDS, STANDARD_POINTS, Card, Hand, Holding, Points
from sheetkit.messages import Message, WayOut, counted
from sheetkit.scoreboard import Case, Result, Scoreboard, Submission
from sheetkit.scores import Doubt, Note, Score, ScoreLine, Verdict

CARD_LINES: dict[str, tuple[Card, ...]] = {
    "squares": tuple(components.SQUARES.values()),
    "diamonds": tuple(components.DIAMONDS.values()),
    **{star.value: (star,) for star in components.STARS},
    "rockets": components.ROCKETS,
}
ROUND_LINES = tuple(f"round_{number}" for number in range(1, ADVANCED_ROUNDS + 1))


def judge_holding(case: Case) -> Result:
    result = case.submission.unjudged()
    holding, notes = holding_of(result), list(result.notes)
    if holding.advanced:
        parts = {name: hand.cards for name, hand in zip(ROUND_LINES, holding.rounds, strict=False)}
        if len(parts) < ADVANCED_ROUNDS:
            message = f"This is the score after {len(parts)} of Advanced Play's {ADVANCED_ROUNDS} rounds."
            notes.append(Note("rounds_missing", message))
    else:
        cards = holding.rounds[0].cards
        parts = {name: tuple(card for card in cards if card in kind) for name, kind in CARD_LINES.items()}
    lines = {name: _line(part, holding.points) for name, part in parts.items()}
    if actions := [card.label for card in components.ACTION_CARDS if card in holding.cards]:
        notes.append(Note("action_card", f"Action cards score nothing: {', '.join(actions)}."))
    doubts = result.doubts
    for card in holding.unknown:
        cause = f"{card.label} has points of its own in this box, and is not counted until they are given."
        doubts += (Doubt(f"points.{card}", "unknown", (), Message(cause, WayOut.GIVE_POINTS)),)
    return replace(result, score=Score(lines), verdict=Verdict.LEGAL, notes=tuple(notes), doubts=doubts)


def with_layouts(holding: Holding, boxes: Sequence[BoxDesign], is_scanned: bool) -> Holding:
    """The boxes give the points that the holding does not. Where two disagree, those stay unknown."""
    offered: dict[Card, int | None] = {}
    for card, points in (pair for box in boxes for pair in box.look.points.changed.items()):
        offered[card] = points if offered.get(card, points) == points else None
    own = holding.points.own
    if is_scanned and not own:
        # A photo that shows only standard cards is scored by what they show.
        own = tuple((card, STANDARD_POINTS[card]) for card in holding.cards if card in offered)
    known = {card: points for card, points in own if points is not None}
    return replace(holding, points=holding.points.but(offered | known))


def rank_holdings(results: Sequence[Result]) -> Scoreboard:
    firsts: dict[str, int] = {}
    for index, result in enumerate(results):
        firsts.setdefault(result.id, index)
    standings = {index: holding_of(results[index]).standing for index in firsts.values()}
    ranks = dict(zip(standings, components.ranks_of(list(standings.values())), strict=True))
    top = max((standing.points for standing in standings.values()), default=0)
    tied = [index for index, standing in standings.items() if standing.points == top]

    ranked = []
    for index, result in enumerate(results):
        if index not in ranks:
            note = Note("duplicate", f"Given twice: {result.id} is ranked once.")
            result = replace(result, notes=(*result.notes, note))
        elif len(tied) > 1 and index in tied:
            result = _with_tie(result, len(tied) - 1)
        # A card in doubt may be worth any number of points.
        ranked.append(replace(result, rank=ranks.get(index), could_change_winner=bool(result.doubts)))
    return Scoreboard(tuple(ranked))


def holding_of(result: Result) -> Holding:
    assert isinstance(result.record, Holding)
    return result.record


def _line(cards: Sequence[Card], points: Points) -> ScoreLine:
    held, total = Counter(cards), points.of(cards)
    scoring = (card for card in components.SCORING_CARDS if held[card])
    terms = [f"{held[card]} {card.label} x {points[card]}" for card in scoring]
    return ScoreLine(total, f"{' + '.join(terms) or 'none'} = {total}")


def _with_tie(result: Result, rivals: int) -> Result:
    holding = holding_of(result)
    tie = f"Level at the top with {counted(rivals, 'other player')}, so the Pips left decide"
    tie += " (those of the last round)" * holding.advanced
    if holding.pips is not None:
        return replace(result, notes=(*result.notes, Note("tie", f"{tie}: {holding.pips} here.")))
    field = f"rounds.{len(holding.rounds)}.pips" if holding.advanced else "pips"
    message = Message(f"{tie}.", WayOut.COUNT_PIPS)
    return replace(result, doubts=(*result.doubts, Doubt(field, "unknown", (), message)))


# Without "top" or "left", which a phone's viewer may turn.
MIDDLE, EDGE = "near the middle of the photo", "towards the photo's edge"
_MESSAGES = {
    Trouble.FACE_DOWN: "A card {} lies face down, and is not counted. Turn it over and take the photo again",
    Trouble.UNREAD: "The edge of a card shows {}, but none of its markers can be read, so it is not counted. "
    "Uncover a corner of it and take the photo again",
    Trouble.UNMARKED: "Something {} looks like a card without markers, and is not counted. "
    "If it is the bare back of one, turn it over and take the photo again",
    Trouble.UNCLEAR: "The edges of the cards {} are too small, blurred or closely cut to show whether "
    "another card lies under them. Count the cards, or take a closer photo",
}


def submission_of_cards(file: str, seen: CardsSeen) -> Submission:
    """There is one doubt for each of the spread's suspects, in their order."""
    spread = seen.spread
    cards = sorted((card.face.card for card in spread.cards if card.face.card), key=components.ITEMS.index)
    doubts = []
    for suspect in spread.suspects:
        is_central = all(abs(share - 0.5) < 0.2 for share in middle_of(suspect.outline))
        doubts.append(card_doubt(suspect.trouble, MIDDLE if is_central else EDGE))
    own = {card.face.card for card in spread.cards if card.face.has_own_points}
    shown = {card: None if card in own else STANDARD_POINTS[card] for card in cards if own}
    holding = Holding((Hand(tuple(cards)),), points=STANDARD_POINTS.but(shown))
    return Submission(file, holding, None, tuple(doubts), tuple(_notes(spread)))


def card_doubt(trouble: Trouble, place: str) -> Doubt:
    way_out = "" if trouble is Trouble.UNCLEAR else WayOut.ADD_CARD
    return Doubt("cards", str(trouble), (), Message(_MESSAGES[trouble].format(place), way_out, "."))


def doubt_like(message: str) -> Doubt:
    """From the words that a shell, of any release, gave it."""
    known = [card_doubt(trouble, place) for trouble in Trouble for place in (MIDDLE, EDGE)]
    return max(known, key=lambda each: SequenceMatcher(None, each.message, message).ratio())


def _notes(spread: Spread) -> Iterator[Note]:
    faces = [card.face for card in spread.cards]
    unturned = (face.card for face in faces if face.card in components.GOALS and face.side is Side.FRONT)
    if labels := ", ".join(card.label for card in unturned if card):
        yield Note("price_side_up", f"Counted as bought, though lying price side up: {labels}.")
    # Cards with their own points may have more copies than numbers.
    numbered = Counter((face.card, face.copy) for face in faces if not face.has_own_points)
    for (card, copy), count in numbered.items():
        if card and count > 1:
            cause = f"Copy {copy} of {card.label} is there {count} times, so it was printed again."
            yield Note("reprinted_card", f"{cause} Each counts.")


def middle_of(outline: Outline) -> tuple[float, float]:
    x, y = (sum(axis) / len(axis) for axis in zip(*outline, strict=True))
    return x, y


COLUMNS = (*CARD_LINES, *ROUND_LINES, "pips")


def holding_label(result: Result) -> str:
    holding = holding_of(result)
    cards = counted(len(holding.cards), "card")
    return cards if holding.pips is None else f"{cards}, {counted(holding.pips, 'Pip')}"


def cells_of(result: Result) -> dict[str, int | None]:
    return {"pips": holding_of(result).pips}
