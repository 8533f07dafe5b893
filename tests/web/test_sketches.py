"""Painting changes the cells that were painted, and nothing else."""

from dataclasses import replace

import pytest

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.layouts import built_ins, layout_from_text, starter
from sheetkit.errors import SheetkitError
from sheetkit.galactic.rules.mines import Cell, Element, Rock
from sheetkit.galactic.rules.sheets import Factor, Line
from sheetkit.web.designs import check
from sheetkit.web.sketches import Sketch, renamed, text_of, with_art, with_rules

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


MINES = {layout.name: layout.text for layout in built_ins() if layout.game == "galactic"}
SQUARE = "mine: |\n" + "  ?? ?? ?? ?? ?? ?? ?? ??\n" * 8
HEIRS = {
    **MINES,
    **{f"extends {name}": f"game: galactic\nextends: {name}\n" for name in MINES},
    "fresh": starter(COMMAND_LINE, "galactic"),
    "scaled": f"game: galactic\nextends: giant\n{SQUARE}",
    "in part": "game: galactic\nextends: giant\nbonuses:\n  Row: # keep\n    2: gold\n    1: none\n"
    "  column: 1\nelements:\n  Au:\n    vein: 2  # keep\n  diamond: 5\n  lithium:",
    "in part, in braces": "game: galactic\nextends: giant\nbonuses: {column: {n: Ur}}\nelements: {}\n",
    "without values": "game: galactic\nextends: shaft\nname:\nopen: ~\nboulders:  # keep\nelements: null\n",
    "in json": '{"game": "galactic", "extends": "giant", "elements": {"gold": {"vein": 2}}}',
    "with its own sides": "game: galactic\nextends: shaft\nname: Mine\nopen: A1-D1\n",
}


def painted(sketch: Sketch, cell: Cell, sign: str = "Au") -> str:
    """What the page does."""
    if sketch.settled and {sign, sketch.rows[cell.row].cells[cell.column].sign} & {"##", "--"}:
        sketch = replace(sketch, **vars(sketch.settled))
    rows = list(sketch.rows)
    signs = [spot.typed for spot in rows[cell.row].cells]
    signs[cell.column] = sign
    rows[cell.row] = replace(rows[cell.row], typed=" ".join(signs))
    return text_of(replace(sketch, rows=rows))


def test_a_picture_is_cut_up_without_loss():
    sketch = check(PICTURE).sketch
    assert text_of(sketch) == PICTURE
    signs = [[spot.sign for spot in row.cells] for row in sketch.rows]
    assert signs == [["??", "Au", "??"], ["??", "..", "##"], ["??", "--", "Li"]]
    assert painted(sketch, Cell(0, 2)) == PICTURE.replace("?? gold ??", "?? gold Au")


def test_every_built_in_mine_can_be_painted():
    for layout in built_ins():
        checked = check(layout.text)
        if layout.game != "galactic":
            assert checked.unpaintable
        elif "\nmine:" in layout.text:
            assert text_of(checked.sketch) == layout.text
        else:
            assert layout_from_text(text_of(checked.sketch)) == layout_from_text(layout.text)


@pytest.mark.parametrize("text", WRITTEN_OTHERWISE.values(), ids=WRITTEN_OTHERWISE)
def test_a_mine_written_in_any_other_way_can_be_painted(text):
    changed = painted(check(text).sketch, Cell(1, 2))
    before, after = layout_from_text(text), layout_from_text(changed)
    assert after.source.cells == {**before.source.cells, Cell(1, 2): Element.GOLD}
    assert after.name == "No"
    assert changed.count("keep") == text.count("keep")


@pytest.mark.parametrize("text", HEIRS.values(), ids=HEIRS)
def test_a_stroke_changes_only_the_cells_that_were_painted(text):
    before, sketch = layout_from_text(text), check(text).sketch
    cells = before.source.cells
    inland = before.source.boulder_sites[len(before.source.boulder_sites) // 2]
    beyond = min(
        {Cell(row, column) for row in range(3) for column in range(3)} - cells.keys(), default=inland
    )
    for cell, sign, changed in (
        (inland, "Au", {**cells, inland: Element.GOLD}),
        (inland, "##", {**cells, inland: Rock.BOULDER}),
        (inland, "--", {cell: ground for cell, ground in cells.items() if cell != inland}),
        (beyond, "??", {**cells, beyond: None}),
    ):
        after = layout_from_text(new_text := painted(sketch, cell, sign))
        # The rim of "holes" follows the outline, as the edge does.
        opened = after.source.open if "extends: ring" in text or "[holes]" in text else before.source.open
        assert after == replace(before, source=replace(before.source, cells=changed, open=opened))
        assert new_text.count("keep") == text.count("keep")


def test_what_a_stroke_keeps_is_written_as_a_designer_would():
    text = painted(check("game: galactic\nextends: shaft\n").sketch, Cell(0, 0), "--")
    for line in ("name: The Deep Shaft", "open: [A1-I1]", "boulders: 4", "  diamond: {count: 7, depth: 8+}"):
        assert line in text.split("\n")
    assert check(text).open == [f"{column}1" for column in "BCDEFGHI"]
    assert "open" not in painted(check("game: galactic\nextends: ring\n").sketch, Cell(0, 4))


def test_every_boulder_can_be_painted_away():
    text = "game: galactic\n" + SQUARE.replace("??", "##", 1)
    assert layout_from_text(painted(check(text).sketch, Cell(0, 0))).source.dealt_boulders == 0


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
        "game: galactic\nnames: {gold: Coin} # keep\nname: Old",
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


def test_a_picture_is_not_set_through_an_alias():
    with pytest.raises(SheetkitError, match='"gold" is an alias'):
        with_art("game: galactic\nart: {logo: &a a.png, icons: {gold: *a}}", ["icons", "gold"], "b.png")


@pytest.mark.parametrize(
    "text",
    [
        PICTURE,
        WRITTEN_OTHERWISE["json"],
        starter(COMMAND_LINE, "galactic"),
        "game: galactic\nextends: cinder\nName: Ash",
        "game: galactic\nrounds: # keep\nscoring: # keep\nnames: ~ # keep\n",
        "game: galactic\nscoring:\n  Au:\n  - 1 # keep\n  # keep\n  - 2 # keep\n  # keep\nrounds: 3 # keep\n",
        "game: galactic\nscoring: {gold: [1, # keep\n  2], nebulite: {times: none}, uranium: 3}\n"
        "names: {gold: X}",
        "game: galactic\nscoring:\n  nebulite: # keep\n    points: 1 2 # keep\n"
        "names:\n  boulder: Reef # keep\n",
    ],
)
def test_new_rules_change_only_what_they_name(text):
    scoring = {
        "gold": {"points": [3, -4]},
        "nebulite": {"points": [5], "times": "lines"},
        "uranium": {"points": [4]},
    }
    names = {"gold": ['A, "b" #1', "null: [x]"], "boulder": []}
    changed = with_rules(text, 6, scoring, names)
    old, new = layout_from_text(text), layout_from_text(changed)
    lines = {"gold": Line((3, -4)), "nebulite": Line((5,), Factor.LINES), "uranium": Line((4,))}
    assert (new.name, new.source.rounds, new.source.scoring) == (old.name, 6, old.source.scoring | lines)
    others = [entry for entry in old.source.names.entries if entry[0] not in names]
    assert list(new.source.names.entries) == [("gold", *names["gold"]), *others]
    assert changed.count("keep") == text.count("keep")
    assert with_rules(changed, 6, scoring, names).replace('"', "") == changed.replace('"', "")


def test_new_points_keep_a_factor_that_is_typed():
    text = "game: galactic\nscoring:\n  gold: {points: [1], times: lines}\n"
    assert with_rules(text, None, {"gold": {"points": [7, 8]}}, {}) == text.replace("[1]", "[7, 8]")
