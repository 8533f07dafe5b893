from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import deal_roll_sheet, deal_sheet
from sheetkit.galactic.formats.code import decode, encode, to_text
from sheetkit.galactic.formats.pages import DigPage, RollPage
from sheetkit.galactic.rules.mines import Cell, Element, Rock
from sheetkit.games import load_layout
from tests.strategies import mines

MOONS = """mine: |
  -- ?? ?? ?? ?? --
  ?? Au ?? ?? .. ??
  ?? ?? ## ?? ?? ??
  ?? ?? ?? ?? Li ??
  -- ?? ?? ?? ?? --
"""


@pytest.fixture
def design(save):
    return lambda keys: load_layout(save("game: galactic\n" + keys)).source


def block(columns, rows, sign="??"):
    return "mine: |\n" + f"  {' '.join([sign] * columns)}\n" * rows


def deal(design, seed=0):
    random = Random(seed)
    return deal_sheet(design, deal_roll_sheet(design, random), random)


def drawn(pattern):
    return " + ".join(map(str, pattern))


def digs(design, element):
    return {circle: drawn(pattern) for circle, pattern in design.bonus_digs.get(element, {}).items()}


@pytest.mark.parametrize("name", ["galactic", "Galactic", "GALACTIC"])
def test_a_built_in_layout_is_found_by_name(name):
    assert load_layout(name).name == "The Old Rock"


def test_a_layout_with_only_its_game_is_the_standard_one(save):
    assert load_layout(save("game: galactic")) == load_layout("galactic")


def test_a_copy_of_the_standard_layout_is_the_standard_one(save, root):
    assert load_layout(save((root / "layouts/galactic.yaml").read_bytes())) == load_layout("galactic")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("galatic", 'Did you mean "galactic"'),
        ("moon.yaml", 'Did you mean "moons.yaml"'),
        ("", "neither"),
        ("x" * 5000, "neither"),
        ("a\0b", "neither"),
        ("SK" + "A" * 300, "mistyped"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_an_unknown_layout_is_refused_with_the_nearest(save, name, cause):
    save("game: galactic", "moons.yaml")
    with pytest.raises(SheetkitError, match=cause):
        load_layout(name)


def test_a_code_is_the_layout_of_its_sheet(page):
    code = to_text(page)
    assert load_layout(code).source == page.sheet
    assert load_layout(f"{code[:50].lower()} {code[50:]}").source == page.sheet


def test_a_roll_sheets_code_is_no_layout(page):
    with pytest.raises(SheetkitError, match="Roll Sheet, which has no mine"):
        load_layout(to_text(RollPage(page.sheet.roll_sheet, page.kit)))


def test_a_drawn_mine_is_a_whole_layout(design, standard_design):
    sheet = deal(design(MOONS))
    cells = {str(cell): ground for cell, ground in sheet.mine.cells.items()}
    assert (sheet.mine.columns, sheet.mine.rows, len(cells)) == (6, 5, 26)
    assert (cells["B2"], cells["E2"], cells["E4"]) == ("gold", "empty", "lithium")
    assert sheet.mine.boulders == (Cell.parse("C3"),)
    assert sheet.capacity == standard_design.capacity


def test_the_symbols_pin_the_elements_in_the_order_of_the_sheet(design):
    cells = design("mine: |\n  Rh Ti Pt Au Di\n  St Ge Sp Ne Cr\n  Ln Bo Li Ex Ur").cells
    assert list(cells.values()) == list(Element)


@pytest.mark.parametrize(
    "retyped",
    [
        MOONS.lower(),
        MOONS.replace("Au", "gold"),
        MOONS.replace("  --", "     --", 1),
        MOONS.replace("|", ">"),
        MOONS.replace("|", "|-  # drawn by hand"),
        MOONS.replace("Li ??", "Li ??  # the fuel\n  # a line of remarks"),
        MOONS.replace("? ?", "?\t?"),
        MOONS.replace("--", "\u2013"),
        MOONS.replace(" ", "").replace("\n", "\n ").replace(":|", ": |"),
        f"mine: {[row.strip() for row in MOONS.splitlines()[1:]]}",
    ],
)
def test_a_mine_may_be_typed_loosely(design, retyped):
    assert design(retyped) == design(MOONS)


def test_a_row_may_start_with_a_boulder(design):
    assert design("mine: |\n  ## ?? ??\n  ## Au ##").cells[Cell(1, 2)] is Rock.BOULDER


@pytest.mark.parametrize(("side", "boulders"), [(1, 0), (2, 0), (3, 1), (6, 2), (9, 5), (14, 12)])
def test_a_mine_without_boulders_is_dealt_some_to_suit_its_size(design, side, boulders):
    assert len(deal(design(block(side, side))).mine.boulders) == boulders


def test_a_mine_too_narrow_for_boulders_gets_none(design):
    assert deal(design(block(14, 2))).mine.boulders == ()


def test_boulders_are_dealt_besides_those_drawn(design):
    assert len(deal(design(block(7, 7).replace("??", "##", 1) + "boulders: 2")).mine.boulders) == 3


def test_inherited_digs_off_a_shorter_track_are_dropped(design):
    shorter = design("capacity: {lithium: 4, explodium: 0}")
    assert digs(shorter, Element.LITHIUM) == {2: "#", 4: "##"}
    assert Element.EXPLODIUM not in shorter.bonus_digs


def test_further_explodium_repeats_the_last_explosion(design):
    longer = digs(design("capacity: {explodium: 7}"), Element.EXPLODIUM)
    assert [longer[circle] for circle in (4, 5, 6, 7)] == ["###", "##/##", "##/##", "##/##"]


def test_own_bonus_digs_replace_those_of_that_element_only(design, standard_design):
    own = design('bonus_digs: {Lithium: {"3": "#/# + #"}, rhodium: none}')
    assert digs(own, Element.LITHIUM) == {3: "#/# + #"}
    assert digs(own, Element.RHODIUM) == {}
    assert own.bonus_digs[Element.TITANIUM] == standard_design.bonus_digs[Element.TITANIUM]


@pytest.mark.parametrize("face", ['"## or # + #"', '["##", "#+#"]', '{options: 2, pool: ["##", "# + #"]}'])
def test_a_face_may_offer_a_choice(design, standard_design, face):
    own = design(f"roll_sheet: {{white: {{6: {face}}}}}")
    assert [drawn(pattern) for pattern in deal(own).roll_sheet.white[5]] == ["##", "# + #"]
    assert (own.blue, own.white[:5]) == (standard_design.blue, standard_design.white[:5])


@pytest.mark.parametrize("name", ["Space Pearl", "space-pearls", "SPACE_PEARL", "pearls", "Sp"])
def test_names_are_forgiving(design, name):
    assert design(f"Gold Shop: [{name}]").gold_shop == (Element.SPACE_PEARL,)


def test_bonuses_and_the_shop_can_be_switched_off(design):
    sheet = deal(design("bonuses: {rows: 0, boulder: 0}\ngold_shop: []"))
    assert (sheet.mine.row_bonus, sheet.mine.boulder_bonus, sheet.gold_shop) == ({}, {}, ())
    assert Counter(map(len, sheet.mine.column_bonus.values())) == {1: 10}


def test_a_layout_extends_a_file_beside_it(save):
    save(f"game: galactic\nname: Moons\n{MOONS}capacity: {{lithium: 1, uranium: 2}}", "mines/base.yaml")
    layout = load_layout(save("game: galactic\nextends: base.yaml\ncapacity: {lithium: 2}", "mines/top.yaml"))
    assert (layout.name, layout.source.rows, layout.source.capacity[Element.URANIUM]) == ("Moons", 5, 2)
    assert digs(layout.source, Element.LITHIUM) == {2: "#"}


def test_a_new_mine_does_not_inherit_the_old_ones_name(save):
    assert load_layout(save("game: galactic\n" + MOONS)).name == "Uncharted Rock"


def test_an_extends_loop_is_named(save, refusal):
    save("game: galactic\n\nextends: ./f.yaml", "g.yaml")
    message = refusal(load_layout, "game: galactic\nextends: g.yaml")
    assert message.startswith(
        'g.yaml:3: "extends" goes round in a loop: f.yaml extends g.yaml extends f.yaml'
    )


def test_an_endless_chain_of_extends_is_refused(save, refusal):
    for number in range(25):
        save(f"game: galactic\nextends: {number + 1}.yaml", f"{number}.yaml")
    assert "the limit is 20" in refusal(load_layout, "game: galactic\nextends: 0.yaml")


@pytest.mark.parametrize(
    ("keys", "line", "cause"),
    [
        ("extends: galactik", 2, 'Did you mean "galactic"?'),
        ("extends: f.yaml", 2, "loop"),
        ("extends: ..", 2, "not a file"),
        ("mine:", 2, "the mine is empty"),
        ("mine: |\nname: x", 2, "the mine is empty"),
        ("mine:\n  ?? ??\n  ?? ??", 3, '"mine: |"'),
        (MOONS.replace("Au", "Gd"), 4, '"Gd" is not an element. Did you mean "Au" (gold)?'),
        (MOONS.replace("Au", "Pl"), 4, '"Pt" (platinum)'),
        (MOONS.replace("Au", "?"), 4, 'Did you mean "??"'),
        (MOONS.replace("Au", "42"), 4, "Choose from"),
        (MOONS.replace(" Li", ""), 6, "row 4 of the mine is too short: it has 5 cells, not 6"),
        (MOONS.replace("-- ", "", 1), 3, "row 1 of the mine is too short"),
        (block(16, 15), 2, "is 16 x 15, and the page holds 14 x 14 at most. Take away 2 columns and 1 row."),
        (block(3, 3, "--"), 2, "no cell to dig"),
        (block(3, 3, "##"), 2, "no cell to dig"),
        ("mine: |\n ## ## ## ##\n ## ?? Au ##\n ## ## ## ##", 2, "wall in every cell (B2 C2)"),
        (block(7, 3, "##") + "  ??" * 7, 2, "21 boulders, and the limit is 20"),
        (block(3, 3) + "boulders: 2", 6, "room to deal 1"),
        ("boulders: 21", 2, "0 to 20"),
        ("bonuses: {row: 3}", 2, "0 to 2"),
        ("bonuses: 2", 2, "key: value"),
        ("capacity: {lithium: 9}", 2, "0 to 8"),
        ("capacity: {getterite: 5}", 2, "6 to 9"),
        ("capacity: {gold: 9}", 2, 'which "scoring" sets, must be 8'),
        ("capacity: {litium: 3}", 2, 'Did you mean "lithium"?'),
        ('bonus_digs: {gold: {1: "#"}}', 2, "Gold earns no digs"),
        ('bonus_digs: {rhodium: {3: "#"}}', 2, "must be 7"),
        ('capacity: {lithium: 3}\nbonus_digs: {lithium: {4: "#"}}', 3, "1 to 3"),
        ('bonus_digs: {explodium: {2: "#"}}', 2, "every Explodium explodes"),
        ("bonus_digs:\n  lithium:\n    2: #", 4, "in quotes"),
        ("gold_shop: [gold]", 2, "cannot sell Gold"),
        ("gold_shop: [diamond, Diamonds]", 2, "twice"),
        ('roll_sheet: {red: {1: "#"}}', 2, "blue, white"),
        ('roll_sheet: {blue: {7: "#"}}', 2, "1 to 6"),
        ('roll_sheet: {blue: {1: ["#", "##", "###"]}}', 2, "3 options"),
        ('roll_sheet: {blue: {1: "#+#+#+#+#"}}', 2, "5 pieces"),
        ('roll_sheet: {blue: {1: "######"}}', 2, "5 x 5"),
        ('roll_sheet: {blue: {1: "#./.#"}}', 2, "do not all join"),
        ("roll_sheet: {blue: {1: xx}}", 2, "not a pattern"),
        ("roll_sheet: {blue: {1: {pool: []}}}", 2, "pool"),
        ('roll_sheet: {blue: {1: {pool: ["#"], options: 2}}}', 2, "only one pattern"),
        ("roll_sheet:\n  blue:\n    1: .#/## + #", 4, "in quotes"),
    ],
)
def test_one_slip_gives_one_error_with_its_line(refusal, keys, line, cause):
    (message,) = refusal(load_layout, "game: galactic\n" + keys).splitlines()
    assert message.startswith(f"f.yaml:{line}: ")
    assert cause in message


def test_all_errors_come_in_one_go(refusal):
    text = (
        "game: galactic\nnmae: x\nextends: nowhere\nmine: |\n  ?? Gd\n\n  ?? ??\n  ??\ncapacity: {uranium: 9}"
    )
    assert [line.split(":")[1] for line in refusal(load_layout, text).splitlines()] == [
        "2",
        "3",
        "5",
        "8",
        "9",
    ]


def test_a_layout_is_refused_if_any_deal_would_overflow_the_code(refusal):
    huge = " + ".join(["/".join(["#####"] * 5)] * 4)
    faces = {number: {"options": 2, "pool": [huge, huge, *["#"] * 30]} for number in range(1, 7)}
    message = refusal(load_layout, f"game: galactic\nroll_sheet: {{blue: {faces}, white: {faces}}}")
    assert "the limit is 330" in message
    assert "fewer or smaller pieces" in message


def test_the_largest_and_richest_mine_fits_the_code(design):
    richest = design(block(14, 14, "Au").replace("Au", "##", 20) + "bonuses: {row: 2, column: 2}")
    assert len(encode(DigPage(deal(richest), 0, 1))) <= 330


@given(mines(), st.sampled_from([0, 0.5, 1]), st.integers(0, 8), st.randoms(use_true_random=True))
def test_any_drawn_mine_deals_sheets_that_print(tmp_path_factory, mine, dealt, fuel, random):
    def sign(cell):
        ground = mine.cells.get(cell)
        if ground is None or (ground is Rock.BOULDER and dealt < 1):
            return "##" if ground else "--"
        return "??" if random.random() < dealt else getattr(ground, "symbol", "..")

    rows = [" ".join(sign(Cell(row, column)) for column in range(mine.columns)) for row in range(mine.rows)]
    path = tmp_path_factory.mktemp("layout") / "mine.yaml"
    path.write_text(f"game: galactic\ncapacity: {{lithium: {fuel}, explodium: {8 - fuel}}}\nmine: {rows}")
    try:
        design = load_layout(path).source
    except SheetkitError as error:
        assert "wall in every cell" in str(error)
        return
    for seed in range(3):
        page = DigPage(deal(design, seed), seed, 1)
        assert page.sheet.mine.cells.keys() == mine.cells.keys()
        assert decode(encode(page)) == page


def test_a_title_that_was_saved_under_names_still_opens(save):
    assert load_layout(save("game: galactic\nnames: My Mine\n")).name == "My Mine"
