"""A number that was printed keeps its name."""

import pytest

import sheetkit


def seats(path, names, **options):
    kit = sheetkit.print_kit("pebble", path, names=names, seed="autumn", only="dig", **options)
    return [(page.number, page.name) for page in sheetkit.inspect(kit.path)]


def test_a_latecomer_in_the_middle_of_the_list_gets_a_new_number(tmp_path):
    (tmp_path / "other.pdf").write_text("no PDF")
    seats(tmp_path / "kit.pdf", ["Ann", "Cy", "Cy"])
    late = ["Ann", "Ben", "Cy", "Cy"]
    assert seats(tmp_path / "spare.pdf", late, sheets=2) == [(2, "Cy")]
    assert seats(tmp_path / "kit.pdf", late) == [(1, "Ann"), (4, "Ben"), (2, "Cy"), (3, "Cy")]


def test_a_second_class_with_the_same_seed_shares_no_number(tmp_path):
    seats(tmp_path / "5a.pdf", ["Ann", "Ben"], games=2)
    assert seats(tmp_path / "5b.pdf", ["Cy"], players=2, games=2) == [(3, "Cy"), (4, None)] * 2


def test_kits_that_disagree_are_refused(tmp_path):
    paths = [tmp_path / name / "kit.pdf" for name in ("Ann", "Cy")]
    for path in paths:
        seats(path, [path.parent.name])
    tally = {"game": "galactic", "tracks": {"gold": 1}, "lines": 0, "boulders": 0}
    with pytest.raises(sheetkit.SheetkitError, match=r"Ann.*Cy"):
        sheetkit.score(tally, kit=paths)


def test_an_unclear_list_names_the_option_that_settles_it(tmp_path):
    (path := tmp_path / "class.csv").write_text("Kid,Surname\nIda,Berg\n")
    with pytest.raises(sheetkit.SheetkitError, match="--name-column"):
        seats(tmp_path / "kit.pdf", path)
    assert seats(tmp_path / "kit.pdf", path, name_column=["Kid", "B"]) == [(1, "Ida Berg")]
    with pytest.raises(sheetkit.SheetkitError, match="needs a class list"):
        seats(tmp_path / "kit.pdf", ["Ida"], name_column="A")
