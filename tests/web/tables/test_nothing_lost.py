"""Two hosts and three guests act at random, on stale views and across restarts.

Whatever the server has acknowledged is either there, or one restore away.
"""

from collections import Counter
from random import Random

import pytest

from sheetkit.tables.visitors import Role
from tests.web.conftest import Device
from tests.web.standins import cards, photo, sheet

_STEPS = 70
_ROLES = (Role.HOST, Role.HOST, Role.GUEST, Role.GUEST, Role.GUEST)


def essence(state):
    return state["label"], state["game"], state["corrections"], state["result"]["record"].get("sheet")


class Evening:
    def __init__(self, club, random):
        self.club, self.random = club, random
        self.devices = [club.device(role) for role in _ROLES]
        self.views = [device.look() for device in self.devices]
        # By address and version, as the server acknowledged them.
        self.sheets, self.rolls = {}, {}
        self.answers = Counter()

    def step(self):
        who = self.random.randrange(len(_ROLES))
        actions = [
            self.look,
            self.look,
            self.send,
            self.send,
            self.correct,
            self.correct,
            self.retake,
            self.withdraw,
        ]
        if _ROLES[who] is Role.HOST:
            actions += [self.roll] * 4 + [self.rare]
        self.random.choice(actions)(self.devices[who], who)

    def look(self, device, who):
        self.views[who] = device.look()

    def send(self, device, who, **query):
        thing = self.random.choice([sheet(self.random.randint(1, 3)), cards("nova"), cards("sun", "nova")])
        table = f"/api/tables/{self.views[who]['id']}"
        content = photo(thing, take=self.random.random())
        if receipt := self.answer(device.post(f"{table}/photos", content=content, params=query)):
            self.note_sheet(f"{table}/sheets/{receipt['sheets'][0]['id']}")

    def retake(self, device, who):
        if row := self.some_row(who):
            self.send(device, who, replaces=row["id"], version=row["version"])

    def correct(self, device, who):
        if row := self.some_row(who):
            field = self.random.choice(("track.gold", "track.diamond"))
            change = {"corrections": {field: str(self.random.randint(0, 4))}}
            change = change if row["game"] == "galactic" else {"name": f"P{self.random.randrange(99)}"}
            before = self.club.host.get(address := self.address(who, row)).json()
            if self.answer(device.patch(address, json=change, params={"version": row["version"]})):
                after = self.note_sheet(address)
                others = {name: value for name, value in before["corrections"].items() if name != field}
                assert others.items() <= after["corrections"].items()

    def withdraw(self, device, who):
        if row := self.some_row(who):
            self.answer(device.delete(self.address(who, row), params={"version": row["version"]}))

    def roll(self, device, who):
        view = self.views[who]
        table, rolls = (
            f"/api/tables/{view['id']}",
            [*view["rolls"][:8], self.random.choices(range(1, 7), k=2)],
        )
        before = self.club.host.get(table).json().get("rolls")
        if state := self.answer(
            device.patch(table, json={"rolls": rolls}, params={"version": view["version"]})
        ):
            assert before in (view["rolls"], rolls), "it overwrote dice that it had not seen"
            self.views[who], self.rolls[table, state["version"]] = state, rolls

    def rare(self, device, who):
        view = self.views[who]
        match self.random.randrange(3):
            case 0:
                self.answer(device.post("/api/tables", json={}))
            case 1:
                self.answer(device.delete(f"/api/tables/{view['id']}", params={"version": view["version"]}))
            case _:
                self.club.start()
                self.devices = list(map(self.rejoined, self.devices))

    def rejoined(self, old: Device) -> Device:
        device = self.club.device(None)
        device.cookies = old.cookies
        return device

    def some_row(self, who):
        rows = [row for row in self.views[who]["ranking"] if row["editable"]]
        return self.random.choice(rows) if rows else None

    def address(self, who, row):
        return f"/api/tables/{self.views[who]['id']}/sheets/{row['id']}"

    def answer(self, response):
        self.answers[response.status_code] += 1
        assert response.status_code < 500
        return response.is_success and response.content and response.json()

    def note_sheet(self, address):
        state = self.club.host.look(address)
        self.sheets[address, state["version"]] = essence(state)
        return state


@pytest.mark.parametrize("seed", (1, 2))
def test_nothing_that_was_acknowledged_is_lost_beyond_restoring(club, seed):
    evening = Evening(club, Random(seed))
    for _ in range(_STEPS):
        evening.step()
    assert evening.sheets and evening.rolls and evening.answers[409]

    club.start()
    for table in club.host.get("/api/tables", params={"deleted": True}).json():
        club.host.post(f"/api/tables/{table['id']}/restore").raise_for_status()
    for (address, version), rolls in evening.rolls.items():
        assert club.host.post(f"{address}/restore", params={"to": version}).json()["rolls"] == rolls
    for (address, version), acknowledged in evening.sheets.items():
        club.host.post(f"{address}/restore", params={"to": version}).raise_for_status()
        assert essence(club.host.look(address)) == acknowledged
