"""The words for somebody who has a screen to tap and no options to type."""

from sheetkit.library.phrases import COMMAND_LINE
from sheetkit.messages import Phrasebook, WayOut

_NO_USE_HERE = (
    WayOut.CHECK_FIELD, WayOut.JUDGE_AS_ONE_GAME, WayOut.NAME_BOX, WayOut.ORDER_DICE, WayOut.SCORE_RECORD,
    WayOut.SEARCH_LONGER,
)  # fmt: skip
_WAYS_OUT = {
    # Where a screen has no way of its own.
    **COMMAND_LINE.ways_out,
    **dict.fromkeys(_NO_USE_HERE, ""),
    WayOut.ACCEPT_SHEET: " To let it count, open the sheet and accept it.",
    WayOut.ADD_CARD: ", or add it with Edit",
    WayOut.CHANGE_ROLL_SHEET: "the host can change it, under Dice",
    WayOut.CORRECT_FIELD: "say what it is",
    WayOut.CORRECT_FIELDS: "say what each one is",
    WayOut.COUNT_PIPS: " How many are left?",
    WayOut.DROP_OLD_READING: ", so the host should delete any that is an old reading",
    WayOut.GIVE_DICE: " The host can log them.",
    WayOut.MERGE_PLAYERS: "merge them",
    WayOut.NAME_EXPLOSIONS: " If any did explode, tap them on the sheet.",
    WayOut.FIND_CODE: ": its code, or the kit and number of a sheet that was printed here",
    WayOut.NAME_KIT: " Only kits that were printed here are known.",
    WayOut.NAME_PLAYER: " Open the sheet and give it a name.",
    WayOut.NAME_PURCHASE: " Which was bought?",
    WayOut.SETTLE_DICE: "; the host's dice log settles it",
    WayOut.TYPE_TALLY: "enter its counts as a tally",
}
# As on the Print screen's form.
_OPTION_LABELS = {
    "back-offset": "Offset of the backs",
    "duplex": "Printing",
    "font": "Font",
    "language": "Language",
    "per-page": "Sheets a leaf",
    "games": "Games",
    "ink": "Ink",
    "layout": "Layout",
    "matching": "The same mine for everyone",
    "names": "Names",
    "only": "Pages",
    "paper": "Paper",
    "players": "Players",
    "seed": "Seed",
    "sheets": "Only these Dig Sheets",
    "tables": "Tables",
}
SCREEN = Phrasebook(_WAYS_OUT, '"{}"', option_labels=_OPTION_LABELS)


def sentence(message: str, phrasebook: Phrasebook = SCREEN) -> str:
    """On a screen, no file's name stands before it."""
    text = phrasebook.say(message)
    return text[:1].upper() + text[1:]
