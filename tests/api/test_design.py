"""Checks, previews and starters."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import sheetkit
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.kits import preview_png
from sheetkit.api.layouts import built_ins, check_layout, check_text, layout_from_text, starter
from sheetkit.drawing.orders import PrintOrder
from sheetkit.drawing.pdfium import render_pdf
from sheetkit.galactic import prints
from sheetkit.galactic.rules.mines import cell_names

POCKET = (
    "mine: |\n  .. ## ?? ?? ?? ?? ?? ?? ?? ?? ??\n  ##"
    + " ??" * 10
    + ("\n " + " ??" * 11) * 7
    + "\nopen: south\n"
)


def warnings_of(keys, game="galactic"):
    check = check_text(f"game: {game}\n{keys}")
    assert check.errors == ()
    return check.warnings


@pytest.mark.parametrize("built_in", built_ins(), ids=lambda each: each.name)
def test_a_built_in_has_a_description_and_no_warning_and_can_be_copied(built_in):
    check = check_layout(built_in.name)
    assert (check.errors, check.warnings, bool(built_in.summary)) == ((), (), True)
    if built_in.name != built_in.game:
        copy = layout_from_text(starter(COMMAND_LINE, built_in.name, "Mine: #2"))
        assert (copy.name, copy.source) == ("Mine: #2", check.layout.source)


def test_a_pocket_and_the_boulders_around_it_are_warned_of():
    found = [(each.line, cell_names(each.cells), each.message.split(":")[0]) for each in warnings_of(POCKET)]
    assert found == [
        (3, "A1", "A1 cannot be reached"),
        (3, "B1", "the boulder at B1 cannot be surrounded, as A1 cannot be reached. It will never pay."),
        (4, "A2", "the boulder at A2 cannot be surrounded, as A1 cannot be reached. It will never pay."),
    ]
    assert warnings_of(POCKET.replace("south", "[south, A1]")) == ()


def test_print_also_warns_of_a_pocket(tmp_path):
    kit = sheetkit.print_kit(
        layout_from_text("game: galactic\n" + POCKET), tmp_path / "k.pdf", players=1, only="dig"
    )
    assert [warning.split(":")[0] for warning in kit.warnings] == ["A1 cannot be reached"]


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ("mine: |\n ?? -- ??\ncapacity: {uranium: 0}", 2, "C1 cannot be reached from the rest"),
        ("mine: |\n ?? ??\n -- --\n ## --", 5, "A3 cannot be surrounded, as it has no cell to dig"),
        ("mine: |\n" + " ?? ?? ?? ??\n" * 4, 2, "nowhere in this mine"),
        ('mine: |\n ?? ??\nroll_sheet:\n white:\n  2: "# or ###"', 6, '"###" (white 2) fits nowhere'),
        ('mine: |\n ?? ??\nbonus_digs:\n lithium: {1: "## + #"}', 5, '"## + #" (Lithium 1) fits nowhere'),
        ("elements:\n  gold: 7", 3, "the track of Gold (7 of 8) cannot be filled"),
        ("elements: {gold: 80}", 2, "Crescentite (2 of 5)"),
        ("mine: |\n" + " ?? ?? ?? ?? ??\n" * 5, 2, "Gold (3 of 8)"),
        ("capacity: {uranium: 0}\nelements:\n uranium: 3", 4, "Uranium cannot be collected: a sheet holds 3"),
        ("capacity: {lithium: 0}\ngold_shop: [lithium]", 2, "the Gold shop sells it"),
        ("name: Rock 岩", 2, "U+5CA9"),
    ],
)
def test_what_is_poor_is_warned_of_on_its_line(keys, line, words):
    assert [each.line for each in warnings_of(keys) if words in each.message] == [line]


def test_the_gold_shop_can_fill_a_track():
    assert warnings_of("elements: {diamond: 6}\ngold_shop: [diamond]") == ()
    assert len(warnings_of("elements: {diamond: 6}\ngold_shop: []")) == 1


def test_a_small_mine_with_chosen_counts_gets_only_a_note():
    check = check_text("game: galactic\nextends: pebble\nelements: {diamond: 3}")
    assert check.warnings == ()
    assert any("Diamond (3 of 7)" in note.message for note in check.notes)


def test_an_element_that_is_left_out_gets_only_a_note():
    check = check_text("game: galactic\nelements:\n  linearite: 0")
    assert check.warnings == ()
    assert [(note.line, note.message) for note in check.notes] == [(3, "a count of 0 leaves out Linearite.")]


def test_a_box_that_cannot_be_printed_or_set_up():
    (error,) = check_text("game: gempacked\ncard_size: 200 x 280 mm").errors
    assert (error.line, "by 2.7 mm" in error.message) == (2, True)
    (warning,) = warnings_of("card_size: 150 x 280 mm", "gempacked")
    assert "too large for Letter" in warning.message
    few = dict.fromkeys(["red", "yellow", "blue", "orange", "green", "purple", "wild"], "0-9")
    (warning,) = warnings_of(f"rockets: {{9: 0, 11: 0}}\npips: {few}", "gempacked")
    assert (warning.line, warning.message[:23]) == (3, "2 players cannot set up")


def test_errors_name_their_cells():
    (error,) = check_text("game: galactic\nmine: |\n  ?? Gd Gd").errors
    assert (error.file, error.line, cell_names(error.cells)) == ("layout.yaml", 3, "B1 C1")


def test_a_text_never_reaches_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (parent := tmp_path / "private.yaml").write_text("game: galactic")
    for name in (parent, "private.yaml", "privat"):
        check = check_text(f"game: galactic\nextends: {name}", str(tmp_path / "child.yaml"))
        assert "not a built-in layout" in check.errors[0].message
        assert 'mean "private' not in check.errors[0].message
        assert parent not in [path.resolve() for path in check.files]
        with pytest.raises(sheetkit.SheetkitError, match="not a built-in"):
            starter(COMMAND_LINE, str(name))


def test_a_preview_is_the_first_sheet_that_its_seed_prints(root, tmp_path):
    layout = sheetkit.load_layout(root / "examples/ice-cave.yaml")
    kit = sheetkit.print_kit(layout, tmp_path / "k.pdf", players=1, seed="7", only="dig", paper="letter")
    shown = Image.open(BytesIO(preview_png(layout, PrintOrder(COMMAND_LINE, seed="7", paper="letter"), 600)))
    assert shown.width == 600
    assert np.array_equal(np.array(shown), render_pdf(kit.path.read_bytes(), 600 / 279.4))


def test_a_box_is_previewed_in_its_colours():
    def reds(colour):
        layout = layout_from_text(f"game: gempacked\ncolours: {{red: '{colour}'}}")
        pixels = np.array(
            Image.open(
                BytesIO(preview_png(layout, PrintOrder(COMMAND_LINE, seed="preview", only="tokens"), 500))
            )
        )
        return (pixels == (1, 254, 253)).all(axis=2).sum()

    assert reds("#01fefd") > 50 > reds("#ff0000")


@pytest.mark.parametrize("seed", ["1:30", "007", "No"])
def test_a_layouts_seed_is_text_and_yields_to_the_option(tmp_path, seed):
    layout = layout_from_text(f"game: galactic\nseed: {seed}")
    own, other = (
        sheetkit.print_kit(layout, tmp_path / "k.pdf", only="roll", seed=each) for each in (None, "x")
    )
    assert (own.seed, other.seed) == (seed, "x")


def test_the_kit_of_a_layout_is_pinned_and_does_not_follow_its_looks(root):
    text = (root / "examples/typed-sheet.yaml").read_text("utf-8")
    for each in (text, text.replace("The way", "A way") + "colours: {sky: red}"):
        assert next(prints.deal(layout_from_text(each).source, "7", False)).kit == 0x9B0DC820
