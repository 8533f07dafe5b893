"""Open sides, deposits, pinned bonuses and colours, and what a new mine inherits."""

from collections import Counter

import pytest

from sheetkit.documents.layouts import Palette
from sheetkit.galactic.dealing.design import Deposit
from sheetkit.galactic.prints import deal
from sheetkit.galactic.reports import sheet_to_mapping
from sheetkit.galactic.rules.mines import Cell, Element, cell_names
from sheetkit.games import load_layout

# Lines 2 to 7. It has holes at B2 and E3, and a boulder at C4.
CAVES = """mine: |
  ?? ?? ?? ?? ?? --
  ?? -- ?? ?? ?? ??
  ?? ?? ?? ?? -- ??
  ?? ?? ## Au ?? ??
  -- ?? ?? ?? ?? ??
"""


def square(side):
    return "mine: |\n" + f"  {'?? ' * side}\n" * side


@pytest.fixture
def layout(save):
    return lambda keys: load_layout(save("game: galactic\n" + keys))


@pytest.fixture
def sheet(layout):
    return lambda keys: sheet_to_mapping(next(deal(layout(keys).source, "seed", False)).sheet)


@pytest.mark.parametrize(
    ("sides", "cells"),
    [
        ("north", "A1 B1 C1 D1 E1 F2"),
        ("Top", "A1 B1 C1 D1 E1 F2"),
        ("[west, f5]", "A1 A2 A3 A4 B5 F5"),
        ("south", "A4 B5 C5 D5 E5 F5"),
        ("east", "E1 F2 F3 F4 F5"),
        ("hole B2", "B1 A2 C2 B3"),
        ("holes", "B1 A2 C2 E2 B3 D3 F3 E4"),
        ("A1 C1", "A1 C1"),
        ("D5-B4", "B4 D4 B5 C5 D5"),
        ("C1 - D1, D3", "C1 D1 D3"),
    ],
)
def test_open_sides(sheet, sides, cells):
    assert cell_names(map(Cell.parse, sheet(f"{CAVES}open: {sides}")["open"])) == cells


def test_the_outer_edge_is_open_unless_the_layout_says_otherwise(layout, sheet):
    assert layout(CAVES) == layout(CAVES + "open: edge") == layout(CAVES + "open: [north, east, south, west]")
    assert {"C2", "D3"}.isdisjoint(sheet(CAVES)["open"])


def test_a_cell_within_a_wall_of_boulders_may_be_opened(sheet):
    assert sheet("mine: |\n ## ## ##\n ## Au ##\n ## ## ##\nopen: B2")["open"] == ["B2"]


@pytest.mark.parametrize(
    ("typed", "deposit"),
    [
        ("3", Deposit(3)),
        ("none", Deposit(0)),
        ("{vein: 3}", Deposit(vein=3)),
        ("{count: 2, depth: 2}", Deposit(2, depth=range(2, 3))),
        ('{Count: "2", depth: 2 to 3}', Deposit(2, depth=range(2, 4))),
        ("{depth: 2+}", Deposit(depth=range(2, 197))),
    ],
)
def test_a_deposit_is_a_count_or_its_parts(layout, typed, deposit):
    design = layout(f"{square(7)}elements: {{Space Pearls: {typed}}}").source
    assert design.deposits[Element.SPACE_PEARL] == deposit


def test_a_count_includes_what_is_pinned(sheet):
    dealt = sheet(CAVES + "elements: {gold: 2}\nbonuses: {row: {1: gold}}")
    assert Counter(dealt["cells"].values())["gold"] == 1
    assert str([dealt[f"{kind}_bonus"] for kind in ("row", "column", "boulder")]).count("gold") == 1


@pytest.mark.parametrize(
    "rows",
    [
        "{1: gold, 3: [space_pearl, lithium], others: 0}",
        '{"1": Au, 3: Space Pearl + Li, Others: none}',
        "[Au, none, Sp Li, [], ~]",
    ],
)
def test_bonuses_are_pinned_by_name_or_in_order(sheet, rows):
    assert sheet(f"{CAVES}bonuses:\n  rows: {rows}")["row_bonus"] == {
        "1": ["gold"],
        "3": ["space_pearl", "lithium"],
    }


def test_bonuses_that_are_not_pinned_are_still_dealt(sheet):
    dealt = sheet(CAVES + "bonuses: {column: {a: [Au, Au], B: none}, boulder: {c4: uranium}}")
    assert {name: len(bonus) for name, bonus in dealt["column_bonus"].items()} == {"A": 2} | dict.fromkeys(
        "CDEF", 1
    )
    assert dealt["boulder_bonus"] == {"C4": ["uranium"]}


def test_a_pattern_may_be_a_picture(sheet):
    face = "|\n      ###\n      .#.\n      +\n      #\n      or\n      ##\n      #.\n"
    assert sheet(f"roll_sheet:\n  blue:\n    1: {face}")["roll_sheet"]["blue"]["1"] == [
        ["###/.#.", "#"],
        ["##/#."],
    ]


def test_a_typed_sheet_is_printed_exactly_whatever_the_seed(root):
    design = load_layout(root / "examples/typed-sheet.yaml").source
    one, other = (next(deal(design, seed, False)).sheet for seed in "ab")
    assert one == other
    typed = sheet_to_mapping(one)
    assert typed["cells"] == {str(cell): ground for cell, ground in design.cells.items()}
    assert (typed["row_bonus"]["9"], typed["column_bonus"]["B"]) == (["linearite"], ["getterite"])
    assert typed["boulder_bonus"]["G4"] == ["rhodium", "nebulite"]
    assert typed["roll_sheet"]["blue"]["3"] == [["###/.#./.#."]]


@pytest.mark.parametrize(
    ("typed", "colour"),
    [("001100", "#001100"), ('"#F0a"', "#ff00aa"), ("1e3000", "#1e3000"), ("Dark Slate Gray", "#2f4f4f")],
)
def test_a_colour_is_taken_as_typed(layout, typed, colour):
    assert layout(f"colors: {{sky: {typed}}}").palette == Palette(sky=colour)
    assert layout(f"colour:\n  sky: {typed}\n  rock:  # not yet").palette == Palette(sky=colour)


PARENT = f"""game: galactic
name: Parent
description: Its own.
colours: {{sky: navy, rock: peru}}
{square(8).replace("??", "##", 1)}
open: [south, B1]
elements: {{gold: {{count: 8, vein: 2, depth: 5+}}, diamond: 0}}
bonuses: {{row: {{8: gold, others: 2}}, boulder: {{A1: gold}}}}
"""


def test_a_child_changes_only_what_it_names(save, layout):
    parent = load_layout(save(PARENT, "parent.yaml"))
    child = layout(
        "extends: parent\ncolours: {rock: tan}\nelements: {gold: {depth: any}}\nbonuses: {row: {1: Ur}}"
    )
    assert (child.name, child.description, child.palette) == (
        "Parent",
        "Its own.",
        Palette("#000080", "#d2b48c"),
    )
    assert child.source.deposits[Element.GOLD] == Deposit(8, 2)
    assert child.source.pinned_row_bonus == {7: ("gold",), 0: ("uranium",)}
    assert child.source.open == parent.source.open
    assert layout("extends: parent\nbonuses: {row: 0}").source.pinned_row_bonus == {}


@pytest.mark.parametrize(("side", "gold"), [(6, Deposit(4, 2, range(5, 197))), (4, Deposit(2, 2))])
def test_a_new_mine_keeps_what_still_makes_sense(save, layout, side, gold):
    save(PARENT, "parent.yaml")
    child = layout("extends: parent\n" + square(side))
    design = child.source
    assert (child.name, child.description, child.palette.sky) == ("Uncharted Rock", "", "#000080")
    assert design.open == {Cell(side - 1, column) for column in range(side)}
    assert (design.pinned_row_bonus, design.pinned_boulder_bonus, design.row_bonus) == ({}, {}, 2)
    assert design.deposits == {Element.GOLD: gold, Element.DIAMOND: Deposit(0)}


def test_a_new_mine_may_pin_what_its_parent_left_out(save, layout):
    save(PARENT, "parent.yaml")
    assert (
        Element.DIAMOND not in layout("extends: parent\n" + square(6).replace("??", "Di", 1)).source.deposits
    )


def test_explodium_that_a_child_brings_back_explodes(save, sheet):
    save("game: galactic\ncapacity: {explodium: 0}\nbonus_digs: {explodium: none}", "parent.yaml")
    assert sheet("extends: parent\ncapacity: {explodium: 2}")["bonus_digs"]["explodium"] == {
        "1": ["#"],
        "2": ["#"],
    }


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("open: nort", 'Did you mean "north"?'),
        ("open: 7", "not a side or a cell"),
        ("open: []", "nothing is open"),
        ("open: C4", "C4 is a boulder"),
        ("open: F1", "F1 is outside the mine"),
        ("open: H1-K1", "no cell that can be dug"),
        ("open: hole C3", 'Write "hole B2" or "hole E3"'),
        ("elements: {glod: 3}", 'Did you mean "gold"?'),
        ("elements: {gold: {vain: 3}}", 'Did you mean "vein"?'),
        ("elements: {gold: -1}", "0 to 196"),
        ("elements: {gold: {vein: 0}}", "1 to 196"),
        ("elements: {gold: {depth: 3-2}}", "low to high"),
        ("elements: {gold: 0}", "pin 1"),
        (
            "elements: {gold: 30, diamond: 12}",
            "room for 37: 24 in ?? cells and 13 in bonuses. Ask for 4 fewer.",
        ),
        ("elements: {diamond: {depth: 9+}}", "this mine is 3 deep"),
        (
            "elements: {diamond: {count: 9, depth: 2+}}",
            "9 of Diamond must lie at depth 2-3, which has 8 ?? cells",
        ),
        ("elements: {Di: {count: 5, depth: 2+}, Li: {count: 4, depth: 2}}", "9 of Diamond and Lithium"),
        ("bonuses: {row: {6: gold}}", "no row 6: its last is 5"),
        ("bonuses: {column: {G: gold}}", "no column G: its last is F"),
        ("bonuses: {column: {3: gold}}", "Write its letter"),
        ("bonuses: {boulder: {D4: gold}}", "Those drawn are C4"),
        ("bonuses: {row: {1: [Au, Au, Au]}}", "the limit is 2"),
        ("bonuses: {row: {1: gould}}", 'Did you mean "gold"?'),
        ("bonuses: {row: {othres: 1}}", 'Did you mean "others"?'),
        ("bonuses: {row: [Au, Li]}", "2 bonuses, and the mine has 5 rows"),
        ("bonuses: {row: gold}", "list one bonus for each row"),
        ("colours: {sky: #ff0000}", "in quotes"),
        ("colours: {sky: turqoise}", 'Did you mean "turquoise"?'),
        ("colours: {skye: red}", 'Did you mean "sky"?'),
        ("description: " + "x" * 201, "200 characters"),
        ('roll_sheet: {blue: {1: "## #"}}', "a space could part squares, rows or pieces"),
        (r'roll_sheet: {blue: {1: " #\n###"}}', "do not line up"),
        (r'roll_sheet: {blue: {1: "## or #\n#."}}', "not a pattern"),
        ("roll_sheet: {blue: {1: {pool: [" + '"#", ' * 201 + "]}}}", "the limit is 200"),
    ],
    ids=lambda value: value[:40],
)
def test_one_slip_gives_one_error_with_its_line(refusal, keys, cause):
    (message,) = refusal(load_layout, f"game: galactic\n{CAVES}{keys}").splitlines()
    assert message.startswith("f.yaml:8: ")
    assert cause in message


def test_a_colour_that_yaml_takes_for_a_comment_is_one_error(refusal):
    (message,) = refusal(load_layout, "game: galactic\ncolours:\n  sky: #ff0000").splitlines()
    assert message.startswith("f.yaml:3: YAML takes all after a bare # for a comment")


def test_a_depth_must_leave_room_for_the_dealt_boulders(refusal):
    keys = f"game: galactic\n{square(3)}elements: {{gold: {{count: 1, depth: 2}}}}"
    assert "too few to share with the dealt boulders" in refusal(load_layout, keys)


def test_a_mine_with_errors_does_not_hide_or_cause_others(refusal):
    keys = "open: [C1, nort]\nelements: {gold: 99, glod: 1}\nbonuses: {row: [Au, Gd], boulder: {A1: Au}}"
    message = refusal(load_layout, f"game: galactic\n{CAVES.replace('Au', 'Gd')}{keys}")
    assert [line.split(":")[1] for line in message.splitlines()] == ["6", "8", "9", "10"]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("roll_sheet:\n blue:\n  1:\n   ###\n   #..", 4),
        ("roll_sheet:\n blue:\n  1:\n   ###\n   .#.", 6),
        ("roll_sheet:\n blue:\n  1:\n   .#.\n   ###", 5),
        ("roll_sheet:\n blue:\n  1: .#.\n     ###", 4),
        ("roll_sheet:\n blue:\n  1:\n   ### or ##/##", 4),
        ("bonus_digs:\n lithium:\n  2:\n   ##", 4),
        ("mine:\n - Au Au ##\n - Au Au ##", 3),
        ("mine:\n ## ?? ??\n ?? ?? ??", 4),
        ("mine: Au ## Au", 2),
        ("colours:\n sky:\n  #ff0000", 3),
        ("colours: {sky: #ff0000}\n", 2),
        ('colours: {sky: "#001100", rock: #ff0000}\nname: x\nboulders: 3', 2),
    ],
)
def test_what_yaml_takes_for_a_comment_is_never_lost_in_silence(refusal, keys, line):
    assert refusal(load_layout, f"game: galactic\n{keys}").startswith(f"f.yaml:{line}: YAML takes all after")


def test_a_rule_of_hashes_and_a_setting_that_is_switched_off_stay_comments(save):
    plain = "game: galactic\nroll_sheet:\n blue:\n  1: .#./###\n  2:\n"
    ruled = plain.replace("  1:", "  ####\n  1:").replace("  2:", "  ####\n  2:") + '   #pool: ["#"]\n####'
    assert load_layout(save(ruled)).source == load_layout(save(plain)).source


def test_a_list_of_rows_is_not_taken_for_two_options(refusal):
    assert "lists rows" in refusal(load_layout, 'game: galactic\nroll_sheet: {blue: {1: ["###", ".#."]}}')
