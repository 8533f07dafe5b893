import pickle
import re

import pytest

import sheetkit
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.errors import SheetkitError
from sheetkit.messages import Mention, Message, Option, Phrasebook, WayOut, joined
from sheetkit.web.refusals import SCREEN

FLAG_OR_COMMAND = re.compile(r"(?<![\w-])--[a-z{]|`sheetkit [a-z]")
SHELLS = ("cli", "web", "api")


def test_no_code_below_the_shells_names_a_flag_or_a_command(root):
    naming = {
        path.relative_to(root / "sheetkit").parts[0]
        for path in (root / "sheetkit").rglob("*.py")
        if FLAG_OR_COMMAND.search(path.read_text("utf-8"))
    }
    assert naming == set(SHELLS)


@pytest.mark.parametrize("way_out", WayOut)
def test_each_shell_has_words_for_every_way_out_and_a_screen_gives_no_flag(way_out):
    assert COMMAND_LINE.say(way_out)
    # These never reach a screen.
    for_files = (WayOut.CHECK_LAYOUT, WayOut.START_FROM_CODE)
    assert way_out in for_files or "--" not in SCREEN.say(way_out)


def test_gaps_survive_nesting_and_the_way_to_another_process():
    inner = joined(", ", [Mention("a.jpg"), Mention("b.jpg")])
    error = pickle.loads(pickle.dumps(SheetkitError("See ", inner, ", or lower ", Option("jobs"), ".")))
    assert COMMAND_LINE.say(error.message) == "See a.jpg, b.jpg, or lower --jobs."
    assert Phrasebook({}, labels={"a.jpg": "Ada"}).say(error.message) == "See Ada, b.jpg, or lower jobs."


def test_a_users_text_is_never_taken_for_a_gap():
    assert SCREEN.say(Message("{} --rolls gives them", WayOut.SEARCH_LONGER)) == "{} --rolls gives them"


def test_programs_get_finished_plain_text():
    with pytest.raises(sheetkit.SheetkitError, match=r"^--players is 0") as caught:
        sheetkit.print_kit(players=0)
    (result,) = sheetkit.score({"game": "gempacked", "cards": "9 x nova"}).results
    assert type(caught.value.args[0]) is type(result.error) is str and result.error.endswith("--layout.")
