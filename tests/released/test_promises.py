"""All that a release offered is still there. More may be offered, and nothing more may be demanded."""

from pathlib import Path

import pytest

from tests.released.surface import PARTS, REQUIRED, read

PINS = sorted(Path(__file__).parent.glob("pins-*"))


def breaks(then, now, path=""):
    for name, branch in then.items():
        if name == REQUIRED:
            yield from (f"{path}{new} is now required" for new in now.get(name, {}) if new not in branch)
        elif name in now:
            yield from breaks(branch, now[name], f"{path}{name} > ")
        else:
            yield f"{path}{name} is gone"


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_is_renamed_or_dropped(part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    now = PARTS[part]()
    assert PINS
    for release in PINS:
        assert list(breaks(read((release / f"{part}.yaml").read_text(encoding="utf-8")), now)) == []


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ("{scan: [photos, jobs, colour, {(required): []}], deal: []}", []),
        ("scan: [photos, cores, {(required): [photos]}]", ["scan > jobs is gone"]),
        ("scan: [photos, jobs, {(required): [photos, jobs]}]", ["scan > jobs is now required"]),
        ("read: [photos, jobs]", ["scan is gone"]),
    ],
)
def test_only_growth_passes(now, expected):
    assert list(breaks(read("scan: [photos, jobs, {(required): [photos]}]"), read(now))) == expected
