from dataclasses import replace

from sheetkit.galactic.formats.pages import Medals
from sheetkit.games import record_to_mapping
from tests.players import ROLLS, alone, record
from tests.web.conftest import TABLE


def test_a_puzzle_earns_its_medal_whatever_the_hosts_dice(club):
    played = record(1, rolls=())
    total = alone(played).total
    page = replace(played.page, rolls=tuple(ROLLS), medals=Medals(total - 1, total, total + 1))
    club.host.change(TABLE, rolls=ROLLS[::-1])
    club.device().enter(record_to_mapping(replace(played, page=page)))
    (row,) = club.host.look()["ranking"]
    assert (row["verdict"], row["waits"], row["medal"]) == ("legal", False, "silver")
