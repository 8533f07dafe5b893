from importlib import import_module

import pytest

from sheetkit.scores import GameId

TABLES = (
    "games.JUDGES", "games.REPORTS", "results.pages.PICTURES", "tables.versions.ENTRIES", "games.TOOLS",
    "web.tables.views.VIEWS",
)  # fmt: skip


@pytest.mark.parametrize("table", TABLES)
def test_every_layer_has_its_part_of_every_game(table):
    module, _, name = table.rpartition(".")
    assert list(getattr(import_module(f"sheetkit.{module}"), name)) == list(GameId)
