from random import Random

import pytest

from sheetkit.files.layouts import default_box
from sheetkit.gempacked.box import deal_box


@pytest.fixture(scope="session")
def box():
    return deal_box(default_box(), Random(1))
