"""Painting changes the mine's rows and nothing else. `joined` is what the page does with a sketch."""

from dataclasses import replace

import pytest

from sheetkit.api.design import built_ins, layout_from_text
from sheetkit.errors import SheetkitError
from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element
from sheetkit.web.designing.checks import check
from sheetkit.web.designing.sketches import Sketch
from sheetkit.web.designing.splicing import renamed

PICTURE = """\
# My first mine 🙂
Game: galactic
name: 007
MINE: |   # drawn on a train
    ?? gold ??   # the surface
    # below the surface

   ??..##
    ?? — LI
capacity: {uranium: 6}  # more flights
"""
WRITTEN_OTHERWISE = {
    "list": 'game: galactic\nmine:  # keep 1\n  - "?? ## ??"  # keep 2\n  - ?? .. ??  # keep 3\nname: No\n',
    "flow list": 'game: galactic\nmine: ["?? ## ??",  # keep 1\n  "?? .. ??"]  # keep 2\nname: No',
    "quoted": 'name: No\ngame: galactic\nmine: "?? ## ??\\n?? .. ??" # keep 1\n',
    "json": '{\n\t// keep 1\n\t"game": "galactic", "mine": ["?? ## ??", "?? .. ??"],\n\t"name": "No"\n}\n',
    "inherited": "game: galactic\nextends: pebble\nname: No\n# keep 1\n",
    "inherited in json": '{"game": "galactic", "name": "No"}',
    "inherited, indented and ended": "---\n  game: galactic\n  name: No # keep 1\n...\n",
    "inherited in a fence": "```yaml\ngame: galactic\nname: No\n```\n",
}


def joined(sketch: Sketch) -> str:
    return sketch.before + "".join(row.lead + row.typed + row.tail for row in sketch.rows) + sketch.after


def with_gold_at(sketch: Sketch, cell: Cell) -> Sketch:
    rows = list(sketch.rows)
    signs = [spot.typed for spot in rows[cell.row].cells]
    signs[cell.column] = "Au"
    rows[cell.row] = replace(rows[cell.row], typed=" ".join(signs))
    return replace(sketch, rows=rows)


def test_a_picture_is_cut_up_without_loss():
    sketch = check(PICTURE).sketch
    assert joined(sketch) == PICTURE
    signs = [[spot.sign for spot in row.cells] for row in sketch.rows]
    assert signs == [["??", "Au", "??"], ["??", "..", "##"], ["??", "--", "Li"]]
    assert joined(with_gold_at(sketch, Cell(0, 2))) == PICTURE.replace("?? gold ??", "?? gold Au")


def test_every_built_in_mine_can_be_painted():
    for layout in built_ins():
        checked = check(layout.text)
        assert joined(checked.sketch) == layout.text if layout.game == "galactic" else checked.unpaintable


@pytest.mark.parametrize("text", WRITTEN_OTHERWISE.values(), ids=WRITTEN_OTHERWISE)
def test_a_mine_written_in_any_other_way_can_be_painted(text):
    painted = joined(with_gold_at(check(text).sketch, Cell(1, 2)))
    before, after = layout_from_text(text), layout_from_text(painted)
    assert after.source.cells == {**before.source.cells, Cell(1, 2): Element.GOLD}
    assert after.name == "No"
    assert painted.count("keep") == text.count("keep")


def test_a_mine_with_slips_can_be_painted_right():
    checked = check("game: galactic\nname: Slips\nmine: |\n  ?? Gd ??\n  ?? ??\n  ?? ?? ??\n")
    assert [error.line for error in checked.errors] == [4, 5]
    assert [[spot.sign for spot in row.cells] for row in checked.sketch.rows[:2]] == [
        ["??", None, "??"],
        ["??", "??"],
    ]
    assert checked.name == "Slips"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "just words",
        "{}",
        "game: [",
        "game: galactic\nmine:\n",
        "game: galactic\nmine: |\n",
        "game: galactic\nmine: {a: b}",
        "game: galactic\nname: &a [x]\nmine: *a",
        "game: galactic\nmine: |\n" + "  ??\n" * 27,
        "game: galactic\nname: \x00",
    ],
)
def test_what_cannot_be_painted_says_why(text):
    checked = check(text)
    assert checked.errors
    assert checked.sketch is None
    assert checked.unpaintable


def test_open_cells_follow_the_layout():
    mine = "game: galactic\nmine: |\n" + "  ?? ?? ??\n" * 3
    assert len(check(mine).open) == 8
    assert check(mine + "open: north").open == ["A1", "B1", "C1"]


@pytest.mark.parametrize("name", ["Deep Blue", "null", 'A: "b" #1 \\ <i>', "007", "Żółć, [x]"])
@pytest.mark.parametrize(
    "text",
    [
        PICTURE,
        WRITTEN_OTHERWISE["json"],
        "game: galactic\nname: Table #3 # keep",
        "game: galactic\nname:\nmine: |\n  ?? ??\n",
        "game: galactic\nname: |\n  Old # name\nboulders: 2\n",
        "game: galactic\nmine: |\n  ?? ??",
    ],
)
def test_renaming_changes_only_the_name(text, name):
    changed = renamed(text, name)
    assert layout_from_text(changed) == replace(layout_from_text(text), name=name)
    assert changed.count("keep") == text.count("keep")


def test_broken_yaml_is_not_renamed():
    with pytest.raises(SheetkitError, match="not valid YAML"):
        renamed("game: [", "New")
