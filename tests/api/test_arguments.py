import io
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import sheetkit

TALLY = {"game": "galactic", "tracks": {"diamond": 3}}


@pytest.mark.parametrize(
    "thing", [io.BytesIO(b"a"), b"a.jpg", np.zeros((9, 9, 3), np.uint8), None, 3, "a\0b"]
)
@pytest.mark.parametrize("function", ["scan", "score", "inspect", "load_layout"])
def test_what_is_not_a_path_is_refused_in_words(function, thing):
    if function == "load_layout" and thing is None:
        assert sheetkit.load_layout(None) == sheetkit.load_layout()
        return
    with pytest.raises(sheetkit.SheetkitError, match=r"^`\w+` is .*path.*, not "):
        getattr(sheetkit, function)(thing)


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": 2.5},
        {"players": "2"},
        {"players": float("nan")},
        {"paper": 4},
        {"names": [1]},
        {"output": io.BytesIO()},
        {"progress": 1},
        {"back_offset": 1},
    ],
)
def test_a_wrong_keyword_is_named(wrong):
    with pytest.raises(sheetkit.SheetkitError, match=f"`{next(iter(wrong))}` is"):
        sheetkit.print_kit(**wrong)


def test_what_can_only_mean_one_thing_is_taken(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    kit = sheetkit.print_kit("pebble", "~/k.pdf", players=2.0, tables=np.int64(1), progress=None)
    assert (kit.path, kit.dig_sheets, len(sheetkit.inspect(Path("~/k.pdf")))) == (tmp_path / "k.pdf", 2, 4)
    assert sheetkit.score(TALLY, rolls=np.array([[3, 5]]), jobs=1.0, effort=None).results[0].total == 12


def test_threads_print_the_same_bytes(tmp_path):
    def printed(number):
        return sheetkit.print_kit("pebble", tmp_path / f"{number}.pdf", players=1, seed="a").path.read_bytes()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(printed, range(12))) == {printed(12)}
