import subprocess
import sys

from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.formats import format1
from sheetkit.galactic.formats.code import from_text
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.rules import mine as elements
from sheetkit.galactic.rules import pieces
from tests.galactic.formats.test_code import DIG_CODE

# In a process of its own, as the tables must change before anything imports them.
READ_UNDER_OTHER_RULES = """
import sys
from sheetkit.galactic import elements, pieces
elements.Element._member_names_.reverse()
elements.FIXED_CAPACITY = {element: circles + 1 for element, circles in elements.FIXED_CAPACITY.items()}
elements.METALS, elements.SIZED_ELEMENTS = elements.METALS[::-1], elements.SIZED_ELEMENTS[::-1]
elements.DIGGING_ELEMENTS = elements.PEARL_CHOICES = (elements.Element.DIAMOND,)
elements.GETTERITE_VALUES, pieces.ROUNDS = (1, 2), 12
from sheetkit.paper import pages
pages.Paper._member_names_.reverse()
pages.Ink._member_names_.reverse()
from sheetkit.paper.code import from_text
from sheetkit.paper.geometry import geometry_of
page = from_text(sys.argv[1])
print(page, geometry_of(page))
"""


def test_a_print_reads_the_same_when_the_rules_tables_change(root):
    command = [sys.executable, "-c", READ_UNDER_OTHER_RULES, DIG_CODE]
    read = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    page = from_text(DIG_CODE)
    assert (read.stderr, read.stdout.strip()) == ("", f"{page} {geometry_of(page)}")


def test_format_1_can_print_all_that_the_rules_have():
    """If this fails, add a format: the tables of format 1 never change."""
    assert [set(format1.ELEMENTS), set(format1.PAPERS), set(format1.INKS)] == [
        set(each) for each in (elements.Element, Paper, set(Ink) - {Ink.TONER})
    ]
    for name in ("METALS", "DIGGING_ELEMENTS", "PEARL_CHOICES", "SIZED_ELEMENTS", "FIXED_CAPACITY"):
        assert getattr(format1, name) == getattr(elements, name)
    assert len(elements.GETTERITE_VALUES) == format1.GETTERITE_POINT_BOXES
    assert (pieces.ROUNDS, pieces.FACES) == (format1.ROUNDS, format1.FACES)
