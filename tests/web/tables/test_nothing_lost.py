"""Two hosts and three guests act at random, on stale views and across restarts.

Whatever the server has acknowledged is either there, or one restore away. No guest changes another's sheet.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.results.judge import judge
from sheetkit.scoreboard import Submission
from sheetkit.tables import live
from sheetkit.tables.entries import Role
from testkit.tables import judge_table
from tests.players import record
from tests.web.conftest import Device
from tests.web.standins import cards, photo, sheet

_STEPS = 70
_NAMES = ("Ada", "Ben", "Cy")
_ROLES = (Role.HOST, Role.HOST, Role.GUEST, Role.GUEST, Role.GUEST)


@cache
def as_played(number):
    return judge_table([Submission("", record(number))], JudgeOptions()).results[0]


def quick_judge(case):
    """Random dice and corrections fit no sheet, and the real one searches long for a reading that does."""
    sent = case.submission
    if not isinstance(sent.record, SheetRecord):
        return judge(case)
    return replace(as_played(sent.record.page.number), file=sent.file, record=sent.record, rank=None)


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
        # By sheet, the device that sent it. By guest, the name that the host has agreed to.
        self.senders, self.agreed = {}, {}
        for who, name in enumerate(_NAMES, _ROLES.index(Role.GUEST)):
            self.devices[who].put("/api/players/me", json={"name": name})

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
            self.meddle,
        ]
        if _ROLES[who] is Role.HOST:
            actions += [self.roll] * 4 + [self.rare, self.vouch, self.vouch]
        self.random.choice(actions)(self.devices[who], who)

    def look(self, device, who):
        self.views[who] = device.look()

    def send(self, device, who, **query):
        thing = self.random.choice([sheet(self.random.randint(1, 3)), cards("nova"), cards("sun", "nova")])
        table = f"/api/tables/{self.views[who]['id']}"
        query |= {} if query else {"name": self.random.choice(_NAMES)}
        content = photo(thing, take=self.random.random())
        if receipt := self.answer(device.post(f"{table}/photos", content=content, params=query)):
            self.senders.setdefault(receipt["sheets"][0]["id"], who)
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

    def vouch(self, device, who):
        named = self.random.choice(device.get("/api/players/devices").json())
        guest = _ROLES.index(Role.GUEST) + _NAMES.index(name := named["name"])
        consent = {"device": named["device"], "name": name, "agrees": not named["agreed"]}
        device.post("/api/players/consent", json=consent).raise_for_status()
        self.agreed[guest] = name if consent["agrees"] else None
        self.devices[guest].put("/api/players/me", json={"name": name})

    def meddle(self, device, who):
        """Tries a write that changes nothing on every sheet, whatever the page would offer."""
        for row in self.club.host.look()["ranking"]:
            name, sent = row["label"], self.senders[row["id"]] == who
            is_own = self.agreed.get(who) == name or (sent and name not in self.agreed.values())
            status = device.patch(f"/api/tables/current/sheets/{row['id']}", json={}).status_code
            assert status == (200 if is_own or _ROLES[who] is Role.HOST else 403)
            self.answers[status] += 1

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

    def collide(self):
        """Whatever chance has brought, the hosts roll on one view, and a guest tries a host's sheet."""
        for action in (self.look, self.roll):
            for who in (0, 1):
                action(self.devices[who], who)
        self.send(self.devices[0], 0, name="Di")
        for who, device in enumerate(self.devices):
            self.meddle(device, who)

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


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_was_acknowledged_is_lost_beyond_restoring(club, seed, monkeypatch):
    monkeypatch.setattr(live, "judge", quick_judge)
    evening = Evening(club, Random(seed))
    for _ in range(_STEPS):
        evening.step()
    evening.collide()
    assert evening.sheets and evening.rolls and evening.answers[409] and evening.answers[403]

    club.start()
    for table in club.host.get("/api/tables", params={"deleted": True}).json():
        club.host.post(f"/api/tables/{table['id']}/restore").raise_for_status()
    for (address, version), rolls in evening.rolls.items():
        assert club.host.post(f"{address}/restore", params={"to": version}).json()["rolls"] == rolls
    for (address, version), acknowledged in evening.sheets.items():
        club.host.post(f"{address}/restore", params={"to": version}).raise_for_status()
        assert essence(club.host.look(address)) == acknowledged
