"""The files in examples/ and the samples in the docs, and that the docs leave no key out."""

import re
from random import Random

import pytest

import sheetkit
from sheetkit.documents.class_lists import load_names
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import deal_roll_sheet, deal_sheet
from sheetkit.galactic.files.layouts import BONUS_KEYS, DEPOSIT_KEYS, LAYOUT_KEYS, PALETTE_KEYS
from sheetkit.galactic.files.patterns import POOL_KEYS
from sheetkit.galactic.files.records import RECORD_KEYS
from sheetkit.galactic.rules.mines import Cell
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import haul_of
from sheetkit.games import load_layout, load_record


def test_the_example_layout_deals_a_playable_sheet(root):
    layout, random = load_layout(root / "examples/twin-moons.yaml"), Random(1)
    sheet = deal_sheet(layout.source, deal_roll_sheet(layout.source, random), random)
    assert layout.name == "Twin Moons"
    assert (sheet.mine.cells[Cell.parse("F4")], sheet.capacity["uranium"]) == ("gold", 6)
    assert sheet.problems() == []
    assert Player(tries=1).play(sheet, roll_dice(random), random).is_over


def test_the_example_record_has_its_circles_right(root):
    record = load_record(root / "examples/record.yaml")
    haul = haul_of(record.page.sheet, record.markings)
    assert {element: haul[element] for element in record.markings.tracks} == record.markings.tracks
    assert score_of(haul).total == 94


def test_the_example_tally_scores_every_line(root):
    score = score_of(load_record(root / "examples/tally.yaml").haul)
    assert list(score.points.values()) == [5, 10, 12, 5, 17, 10, 6, 14, 8, 4, 1, 92]


def test_the_example_blank_reads_as_an_unplayed_sheet(root):
    layout = root / "examples/own-sheet/coral-quarry.yaml"
    (result,) = sheetkit.scan(layout.with_suffix(".pdf"), layout=layout).results
    assert (result.total, result.doubts, [note.kind for note in result.notes]) == (0, (), ["blank"])


def test_the_example_names(root):
    assert load_names(root / "examples/names.txt")[::4] == ["North seat", "Café table"]


@pytest.mark.parametrize(
    ("page", "keys"),
    [
        ("layouts.md", (*LAYOUT_KEYS, *BONUS_KEYS, *POOL_KEYS, *DEPOSIT_KEYS, *PALETTE_KEYS)),
        ("records.md", RECORD_KEYS),
    ],
)
def test_every_key_has_a_row_in_the_docs(root, page, keys):
    rows = re.findall(r"^\| `([\w.]+)` \|", (root / "docs" / page).read_text("utf-8"), re.MULTILINE)
    assert set(keys) <= {row.split(".")[-1] for row in rows}


@pytest.mark.parametrize(("page", "load"), [("layouts.md", load_layout), ("records.md", load_record)])
def test_the_whole_files_in_the_docs_load(root, save, page, load):
    samples = re.findall(r"```yaml\n(game:.*?)```", (root / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert len(samples) >= 2
    for sample in samples:
        assert f"name: {load(save(sample)).name}\n" in sample
