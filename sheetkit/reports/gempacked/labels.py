"""What reports call a holding, and its columns in a spreadsheet."""

from sheetkit.judging.gempacked.holdings import CARD_LINES, ROUND_LINES, holding_of
from sheetkit.judging.results import Result
from sheetkit.language import counted

COLUMNS = ("game", *CARD_LINES, *ROUND_LINES, "pips")


def holding_label(result: Result) -> str:
    holding = holding_of(result)
    cards = counted(sum(len(hand.cards) for hand in holding.rounds), "card")
    return cards if holding.pips is None else f"{cards}, {counted(holding.pips, 'Pip')}"


def cells_of(result: Result) -> dict[str, int | None]:
    return {"pips": holding_of(result).pips}
