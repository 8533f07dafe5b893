"""Fixtures that many tests share. Hypothesis is seeded and quick, unless `--hypothesis-profile thorough`."""

import os
from collections.abc import Callable
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from sheetkit.errors import SheetkitError
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Design, deal_roll_sheet, deal_sheet
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.rules.play import Game
from sheetkit.games import load_layout

# The tests fill the cores already, so the libraries' own threads would only contend.
os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"))

settings.register_profile(
    "quick",
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=500, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def root() -> Path:
    """The top of the checkout."""
    return Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def standard_design() -> Design:
    return load_layout("galactic").source


@pytest.fixture(scope="session")
def deal_page(standard_design) -> Callable[..., DigPage]:
    """`deal_page(seed, paper=..., ink=...)` is a standard Dig Sheet."""

    def deal(seed: int = 0, number: int = 1, **options) -> DigPage:
        random = Random(seed)
        sheet = deal_sheet(standard_design, deal_roll_sheet(standard_design, random), random)
        return DigPage(sheet, random.getrandbits(32), number, **options)

    return deal


@pytest.fixture(scope="session")
def page(deal_page) -> DigPage:
    return deal_page(0)


@pytest.fixture(scope="session")
def game(page) -> Game:
    """A finished game on `page`. It is shared, so copy it before making a move."""
    random = Random(0)
    return Player().play(page.sheet, roll_dice(random), random)


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a file into the current folder, which is a fresh one, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def save(content, name="f.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@pytest.fixture
def refusal(save):
    """The message with which a loader refuses this content."""

    def refusal(load, content):
        with pytest.raises(SheetkitError) as refused:
            load(save(content))
        return str(refused.value)

    return refusal
