from dataclasses import replace

import pytest
from PIL import Image

from sheetkit import Doubt, Result
from sheetkit.scoreboard import Submission
from tests.players import judged, record, with_dug_boulder


@pytest.fixture(scope="session")
def board():
    """A legal sheet with a doubt, an illegal one and an unreadable file, with names that look like code."""
    doubt = Doubt("cell.E5", "4", ("9",), "Is it a 4 or a 9?")
    scored = judged(
        Submission("=a.jpg", record(1, name="<b>x</b> [red]Żaneta"), doubts=(doubt,)),
        Submission("b\x1b[2J.jpg", with_dug_boulder(record(2, name="=1+1"))),
    )
    return replace(scored, results=(*scored.results, Result("c.jpg", error="no sheet is in it.")))


@pytest.fixture
def paper():
    return Image.new("RGB", (297 * 5, 210 * 5), "white")
