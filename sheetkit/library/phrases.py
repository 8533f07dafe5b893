"""The command line's words. The Python functions share them, as their keywords are its options."""

from collections.abc import Iterator
from contextlib import contextmanager

from sheetkit.errors import SheetkitError
from sheetkit.messages import Message, Phrasebook, WayOut

_WAYS_OUT = {
    WayOut.ACCEPT_SHEET: ' To let it count, put "accepted: true" in its record.',
    WayOut.ADD_CARD: ", or add it to the record and use `sheetkit score`",
    WayOut.CHANGE_ROLL_SHEET: "add its photo or give its code with --roll-sheet",
    WayOut.CHECK_FIELD: ', and correct the record or say yes under "checked"',
    WayOut.CHECK_LAYOUT: "# Check it:  sheetkit layout check FILE\n"
    "# See it:    sheetkit layout preview FILE --watch\n"
    "# Print it:  sheetkit print FILE\n",
    WayOut.COPY_CODE: ", from `sheetkit inspect`",
    WayOut.CORRECT_FIELD: "correct the record",
    WayOut.CORRECT_FIELDS: 'correct those that the record lists under "checked"',
    WayOut.COUNT_PIPS: ' Count them, put the number after "pips:" in the record, '
    "and score the records again.",
    WayOut.DROP_OLD_READING: ", so leave out any that is an old reading",
    WayOut.FIND_CODE: ": its kit and number with --kit, or the code that `sheetkit inspect` shows",
    WayOut.GIVE_DICE: " --rolls gives them.",
    WayOut.GIVE_KIT: " Give a PDF from `sheetkit print`.",
    WayOut.GIVE_ROLL_SHEET_CODE: " takes the code that `sheetkit inspect` shows: ",
    WayOut.JUDGE_AS_ONE_GAME: " If they all played one game, judge them with --one-game.",
    WayOut.MERGE_PLAYERS: "spell them alike in the records",
    WayOut.NAME_BOX: ", or name the box's layout with --layout",
    WayOut.NAME_EXPLOSIONS: " Ask the player which cells exploded, and mark only those X in the record.",
    WayOut.NAME_KIT: " Give its PDF with --kit.",
    WayOut.NAME_PLAYER: ' Give the printed kit with --kit, or put a "name:" in each record.',
    WayOut.NAME_PURCHASE: " Ask the player, and set gold_purchase in the record.",
    WayOut.ORDER_DICE: ", and give the dice with --rolls, blue first",
    WayOut.SCAN_PHOTO: " A photo goes to `sheetkit scan`.",
    WayOut.SCORE_RECORD: "; a typed record goes to `sheetkit score`",
    WayOut.SEARCH_LONGER: ", or raise --effort",
    WayOut.SETTLE_DICE: "; --rolls settles it",
    WayOut.SIMULATE_BOX: " A box has `sheetkit gempacked simulate`.",
    WayOut.START_FROM_CODE: " Make a file of it with `sheetkit layout new --from`.",
    WayOut.TYPE_TALLY: "type its counts as a tally for `sheetkit score`",
}
COMMAND_LINE = Phrasebook(_WAYS_OUT, "--{}")


@contextmanager
def errors_in_words() -> Iterator[None]:
    try:
        yield
    except SheetkitError as error:
        error.message = Message(COMMAND_LINE.say(error.message))
        error.args = (str(error.message),)
        raise
