from importlib import import_module

import pytest

from sheetkit.scores import GameId

TABLES = (
    "judging.games.JUDGES", "reports.games.REPORTS", "reports.pictures.PICTURES", "tables.games.ENTRIES",
    "api.support.games.TOOLS", "web.tables.games.VIEWS",
)  # fmt: skip


@pytest.mark.parametrize("table", TABLES)
def test_every_layer_has_its_part_of_every_game(table):
    module, _, name = table.rpartition(".")
    assert list(getattr(import_module(f"sheetkit.{module}"), name)) == list(GameId)
