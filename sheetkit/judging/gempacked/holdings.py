"""GemPacked holdings: each one's score, and their ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sheetkit.gempacked.cards import ACTION_CARDS, DIAMONDS, ROCKETS, SQUARES, STARS, Card
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS, ranks_of, standing_of
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Case
from sheetkit.language import counted
from sheetkit.messages import Message, WayOut
from sheetkit.records import Holding
from sheetkit.scores import Score, ScoreLine, Verdict

CARD_LINES: dict[str, tuple[Card, ...]] = {
    "squares": tuple(SQUARES.values()),
    "diamonds": tuple(DIAMONDS.values()),
    **{star.value: (star,) for star in STARS},
    "rockets": ROCKETS,
}
ROUND_LINES = tuple(f"round_{number}" for number in range(1, ADVANCED_ROUNDS + 1))


def judge_holding(case: Case) -> Result:
    result = case.submission.unjudged()
    holding, notes = holding_of(result), list(result.notes)
    if holding.advanced:
        lines = {name: _line(hand.cards) for name, hand in zip(ROUND_LINES, holding.rounds, strict=False)}
        if len(lines) < ADVANCED_ROUNDS:
            message = f"This is the score after {len(lines)} of Advanced Play's {ADVANCED_ROUNDS} rounds."
            notes.append(Note("rounds_missing", message))
    else:
        cards = holding.rounds[0].cards
        lines = {name: _line([card for card in cards if card in kind]) for name, kind in CARD_LINES.items()}
    if actions := [card.label for card in ACTION_CARDS if any(card in hand.cards for hand in holding.rounds)]:
        notes.append(Note("action_card", f"Action cards score nothing: {', '.join(actions)}."))
    return replace(result, score=Score(lines), verdict=Verdict.LEGAL, notes=tuple(notes))


def rank_holdings(results: Sequence[Result]) -> Scoreboard:
    firsts: dict[str, int] = {}
    for index, result in enumerate(results):
        firsts.setdefault(result.id, index)
    standings = {index: standing_of(holding_of(results[index]).rounds) for index in firsts.values()}
    ranks = dict(zip(standings, ranks_of(list(standings.values())), strict=True))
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


def _line(cards: Sequence[Card]) -> ScoreLine:
    held = Counter(cards)
    points = sum(card.points for card in cards)
    terms = [f"{held[card]} {card.label} x {card.points}" for card in Card if held[card] and card.points]
    return ScoreLine(points, f"{' + '.join(terms) or 'none'} = {points}")


def _with_tie(result: Result, rivals: int) -> Result:
    holding = holding_of(result)
    tie = f"Level at the top with {counted(rivals, 'other player')}, so the Pips left decide"
    tie += " (those of the last round)" * holding.advanced
    if holding.pips is not None:
        return replace(result, notes=(*result.notes, Note("tie", f"{tie}: {holding.pips} here.")))
    field = f"rounds.{len(holding.rounds)}.pips" if holding.advanced else "pips"
    message = Message(f"{tie}.", WayOut.COUNT_PIPS)
    return replace(result, doubts=(*result.doubts, Doubt(field, "unknown", (), message)))
