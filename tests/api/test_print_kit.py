from itertools import islice

import pypdfium2
import pytest

import sheetkit
from sheetkit import SheetkitError
from sheetkit.galactic.prints import deal


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dealt(seed="s", layout="galactic", matching=False):
    return list(islice(deal(sheetkit.load_layout(layout).source, seed, matching), 3))


def printed(*layout, **options):
    return sheetkit.inspect(sheetkit.print_kit(*layout, **options).path)


def test_a_kit_has_a_roll_sheet_dig_sheets_and_an_aid():
    roll, first, second, aid = printed(players=2, seed="s", paper="Letter", ink="Gray")
    assert [page.kind for page in (roll, first, second, aid)] == [
        "roll_sheet",
        "dig_sheet",
        "dig_sheet",
        "other",
    ]
    assert (first.number, second.number, first.size_mm, first.ink) == (1, 2, (279.4, 215.9), "grey")
    assert roll.kit == first.kit == second.kit
    assert roll.roll_sheet == first.sheet["roll_sheet"] == second.sheet["roll_sheet"]
    assert first.sheet["cells"] != second.sheet["cells"]


def test_the_fresh_seed_gives_the_same_bytes_again_under_a_new_name():
    first = sheetkit.print_kit(players=1, only="dig")
    again = sheetkit.print_kit(players=1, only="dig", seed=first.seed)
    assert first.path != again.path
    assert first.path.parent.name == "output"
    assert first.path.read_bytes() == again.path.read_bytes()
    assert sheetkit.print_kit(only="roll").seed != first.seed


def test_more_players_get_the_same_kit_with_more_sheets():
    one, two = ([page.code for page in printed(players=count, seed="s", only="dig")] for count in (1, 2))
    assert two[:1] == one


def test_the_kit_follows_from_the_seed_and_the_layouts_content(tmp_path):
    layouts = {
        "a.yaml": "name: A\ncapacity: {uranium: 3, getterite: 6}",
        "b.yaml": "name: B\n# The same, in other words.\ncapacity: {Getterite: 6, Uranium: 3}",
    }
    for name, text in layouts.items():
        (tmp_path / name).write_text(f"game: galactic\n{text}\n")
    assert dealt(layout="a.yaml") == dealt(layout="b.yaml")
    assert len({pages[0].kit for pages in (dealt(), dealt("t"), dealt(""), dealt(layout="a.yaml"))}) == 4


def test_matching_sheets_differ_only_in_their_number():
    assert [(page.number, page.sheet) for page in dealt(matching=True)] == [
        (number, dealt()[0].sheet) for number in (1, 2, 3)
    ]


def test_a_code_prints_that_very_sheet_and_its_roll_sheet():
    roll, _, second, _ = printed(players=2, seed="s", paper="letter", ink="low")
    assert [page.code for page in printed(sheetkit.load_layout(second.code))] == [
        roll.code,
        second.code,
        None,
    ]


def test_tables_repeat_the_roll_sheet_and_the_aid():
    kinds = [page.kind for page in printed(players=1, tables=2)]
    assert kinds == ["roll_sheet", "roll_sheet", "dig_sheet", "other", "other"]


def test_names_get_a_sheet_each_and_what_the_font_lacks_is_named(tmp_path):
    (tmp_path / "names.txt").write_text("Żaneta\n\n<b>x</b> 李\n", encoding="utf-8")
    (tmp_path / "moon.yaml").write_text("game: galactic\nname: Moon 月\n", encoding="utf-8")
    kit = sheetkit.print_kit("moon.yaml", names="names.txt", only="dig")
    first, second = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(kit.path))
    assert "Żaneta" in first
    assert "<b>x</b>" in second
    title, name = kit.warnings
    assert "U+6708" in title
    assert "U+674E" in name


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 0}, "5,000"),
        ({"players": 5001}, "5,000"),
        ({"tables": 0}, "--tables"),
        ({"paper": "a3"}, "a4 or letter"),
        ({"only": "cards"}, "dig, roll, aid or rules"),
        ({"names": ["A", "B"], "players": 1}, "2 names"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_is_written(tmp_path, options, cause):
    with pytest.raises(SheetkitError, match=cause):
        sheetkit.print_kit(**options)
    assert not list(tmp_path.iterdir())


def test_the_pdf_never_replaces_its_own_input(tmp_path):
    (tmp_path / "names.txt").write_text("A\n")
    with pytest.raises(SheetkitError, match="would be lost"):
        sheetkit.print_kit(output="./names.txt", names="names.txt")
