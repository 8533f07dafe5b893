import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import assume, example, given

from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.formats import code, format1
from sheetkit.galactic.formats.code import CodeError, decode, encode, from_text, own_kit, to_text
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.rules import mines as elements
from sheetkit.galactic.rules import pieces
from tests.galactic.art.samples import EXTREME, ORDINARY
from tests.galactic.formats.test_code import DIG_CODE, ROLL_CODE
from tests.strategies import dig_pages

# In a process of its own, as the tables must change before anything imports them.
READ_UNDER_OTHER_RULES = """
import sys
from sheetkit.galactic.rules import mines
mines.Element._member_names_.reverse()
mines.METALS, mines.SIZED_ELEMENTS = mines.METALS[::-1], mines.SIZED_ELEMENTS[::-1]
mines.PEARL_CHOICES = (mines.Element.DIAMOND,)
from sheetkit.galactic.rules import sheets
sheets.STANDARD_ROUNDS = 5
sheets.STANDARD_SCORING = {key: line._replace(points=(7,)) for key, line in sheets.STANDARD_SCORING.items()}
from sheetkit.drawing import paper
paper.Paper._member_names_.reverse()
paper.Ink._member_names_.reverse()
from sheetkit.galactic.formats.code import from_text
from sheetkit.galactic.formats.geometry import geometry_of
old, new = map(from_text, sys.argv[1:])
print(old, geometry_of(old), new)
"""


def test_a_print_reads_the_same_when_the_rules_tables_change(root, page):
    command = [sys.executable, "-c", READ_UNDER_OTHER_RULES, DIG_CODE, to_text(page)]
    read = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    old, new = from_text(DIG_CODE), from_text(to_text(page))
    assert (read.stderr, read.stdout.strip()) == ("", f"{old} {geometry_of(old)} {new}")


def test_the_formats_can_print_all_that_the_rules_have():
    """If this fails, add a format: the tables on paper never change."""
    assert [set(format1.ELEMENTS), set(format1.PAPERS), set(format1.INKS)] == [
        set(each) for each in (elements.Element, Paper, set(Ink) - {Ink.TONER})
    ]
    for name in ("METALS", "DIGGING_ELEMENTS", "PEARL_CHOICES", "SIZED_ELEMENTS"):
        assert getattr(format1, name) == getattr(elements, name)
    assert pieces.FACES == format1.FACES


@pytest.mark.parametrize("text", [DIG_CODE, ROLL_CODE])
def test_an_old_code_is_kept_as_it_is_and_prints_again_as_the_same_sheet(text):
    page = from_text(text)
    again = from_text(to_text(page.reprint()))
    assert (page.format, to_text(page)) == (1, text)
    assert (again.format, again) == (2, page)


@given(dig_pages())
@example(EXTREME)
def test_a_sheet_prints_again_however_close_to_the_limit_its_old_code_was(page):
    try:
        old_length = len(encode(replace(page, format=1)))
    except CodeError:
        assume(False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(code, "MAX_CODE_BYTES", old_length)
        assert decode(encode(page)) == page


def test_format_1_takes_no_house_rules():
    with pytest.raises(CodeError, match="no house rules"):
        encode(replace(ORDINARY, sheet=replace(ORDINARY.sheet, rounds=6), format=1))


def test_a_typed_sheet_keeps_the_kit_id_that_it_was_stored_under():
    assert own_kit(ORDINARY.sheet) == 0xD9777A4B
