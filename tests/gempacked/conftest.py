from random import Random

import pytest

from sheetkit.gempacked.files.layouts import default_box
from sheetkit.gempacked.rules.box import deal_box


@pytest.fixture(scope="session")
def box():
    return deal_box(default_box(), Random(1))
