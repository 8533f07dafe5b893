"""What layouts and records have in common: encodings, YAML's traps and the limits."""

import codecs
import json

import pytest

from sheetkit.documents.class_lists import load_names
from sheetkit.errors import SheetkitError
from sheetkit.games import load_layout, load_record, record_from_mapping

TALLY = "game: galactic\nname: Café “Süd”\ntracks:\n  gold: 3\n"
LAYOUT = "game: galactic\nname: Café “Süd”\nmine: |\n  ?? Au\n  .. ??\n"
both = pytest.mark.parametrize("load", [load_layout, load_record])

WAYS_TO_SAVE = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last line break": str.rstrip,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "decomposed accents": lambda text: text.replace("é", "e\u0301"),
    "ctrl-z": lambda text: text + "\x1a",
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize(
    ("load", "text"),
    [(load_layout, LAYOUT), (load_record, TALLY), (load_names, "Café “Süd”\nNorth seat\n")],
    ids=["layout", "record", "names"],
)
def test_the_way_a_file_was_saved_changes_nothing(save, load, text, way):
    loaded = load(save(WAYS_TO_SAVE[way](text)))
    assert loaded == load(save(text))
    assert (loaded[0] if load is load_names else loaded.name) == "Café “Süd”"


@pytest.mark.parametrize("wrapping", ["```yaml\n{}```\n", "---\n{}...\n", "# a remark\n{}---\n"])
def test_fences_and_document_marks_are_ignored(save, wrapping):
    assert load_record(save(wrapping.format(TALLY))) == load_record(save(TALLY))


@pytest.mark.parametrize(
    "name",
    [
        "No",
        "007",
        "1:30",
        "001100",
        "1e3",
        "2024-01-02",
        "None",
        "=1+1",
        "<b>x</b>",
        "Table #3",
        "Łódź Ωμέγα Жук",
    ],
)
def test_a_name_stays_as_it_was_typed(save, name):
    assert load_layout(save(f"game: galactic\nname: {name}")).name == name
    assert load_record(save(f"game: galactic\nlines: 0\nname: {name}  # a remark")).name == name


def test_a_name_loses_what_would_steer_a_terminal():
    record = record_from_mapping({"game": "galactic", "lines": 0, "name": "\x1b[32mNorth\nseat\x1b[0m\0"})
    assert record.name == "North seat"


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_is_read_however_it_is_indented(save, indent):
    mapping = {"game": "galactic", "name": "Rocket 🚀 \\ud83d / é", "tracks": {"gold": 3}}
    text = "// a remark\n" + json.dumps(mapping, indent=indent, separators=(",", ":")) + "\n// a remark"
    assert load_record(save(text, "r.json")) == record_from_mapping(mapping)
    assert record_from_mapping(mapping).name == mapping["name"]


@both
@pytest.mark.parametrize(
    ("text", "start", "cause"),
    [
        ("", "f.yaml:1:", "empty"),
        ("# only a remark\n", "f.yaml:1:", "empty"),
        ("Dear all,\nsee you at eight", "f.yaml:1:", "this is not a"),
        ("name: x", "f.yaml:1:", 'Add "game: galactic"'),
        ("game: galatic", "f.yaml:1:", 'Did you mean "galactic"?'),
        ("game: galactic\nname: #ff0000", "f.yaml:2:", "in quotes"),
        ("game: galactic\nname: [#ff0000]", "f.yaml:2:", "in quotes"),
        ("game: galactic\nx:\n\ty: 1", "f.yaml:3:", "a tab"),
        ("game: galactic\nname: a\nName: b", "f.yaml:3:", "given twice, first on line 2"),
        ('{"game": "galactic",\n"name": "a",\n"name": "b"}', "f.yaml:3:", "given twice"),
        ("game: galactic\nnmae: a", "f.yaml:2:", 'Did you mean "name"?'),
        ("game: galactic\nname: [a, b\nx: 1", "f.yaml:2:", "not closed"),
        ('game: galactic\nname: "a\nx: 1', "f.yaml:2:", "not closed"),
        ("game: galactic\nname:a\nx: 1", "f.yaml:2:", "a space after its colon"),
        ("game: galactic\nname: Round 1: North", "f.yaml:2:", "in quotes"),
        ("game: galactic\nname: *star", "f.yaml:2:", "in quotes"),
        ("game: galactic\nname: &a [*a]", "f.yaml:2:", "alias"),
        ("game: galactic\nname: !!python/name:os.getcwd", "f.yaml:2:", "in quotes"),
        ("game: galactic\nname: " + "x" * 201, "f.yaml:2:", "200 characters"),
        ("game: galactic\n[a]: 1", "f.yaml:2:", "a key must be a word"),
        ("game: galactic\n---\ngame: galactic", "f.yaml:3:", "a second document"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01", "f.yaml:1:", "not plain text"),
    ],
)
def test_a_broken_file_is_refused_with_its_line_and_cause(refusal, load, text, start, cause):
    assert any(line.startswith(start) and cause in line for line in refusal(load, text).splitlines())


@both
def test_a_folder_or_a_missing_file_is_named(tmp_path, load):
    with pytest.raises(SheetkitError, match="folder"):
        load(tmp_path)
    with pytest.raises(SheetkitError, match=r"gone\.yaml"):
        load(tmp_path / "gone.yaml")


def test_a_file_may_have_one_megabyte_and_no_more(save, refusal):
    text = (TALLY + "#").encode().ljust(1_000_000, b"x")
    assert load_record(save(text)).name == "Café “Süd”"
    assert "1 MB" in refusal(load_record, text + b"x")


@both
def test_twenty_levels_are_the_limit(refusal, load):
    assert "20 levels" not in refusal(load, "game: galactic\nname: " + "[" * 19 + "]" * 19)
    assert "20 levels" in refusal(load, "game: galactic\nname: " + "[" * 20 + "]" * 20)
    assert "20 levels" in refusal(load, "[" * 500_000)


@both
def test_the_limits_hold_after_aliases_are_expanded(refusal, load):
    wide = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert "1 MB" in refusal(load, wide)
    deep = ["a0: &a0 [x]\n", *(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(19))]
    assert "f.yaml:20: this is nested too deeply" in refusal(load, "".join(deep))
    assert "too deeply" not in refusal(load, "".join(deep[:-1]))


def test_the_limits_hold_for_python_values():
    loop = {"game": "galactic"}
    loop["tracks"] = loop
    with pytest.raises(SheetkitError, match="20 levels"):
        record_from_mapping(loop)
    with pytest.raises(SheetkitError, match="1 MB"):
        record_from_mapping({"rolls": [[["x" * 1000] * 1000] * 1000]})


def test_a_flood_of_errors_is_cut_short(refusal):
    lines = refusal(load_record, "game: galactic\n" + "".join(f"k{n}: 1\n" for n in range(999))).splitlines()
    assert len(lines) == 51
    assert "more errors" in lines[-1]


@pytest.mark.parametrize(
    "flood",
    ["x: [" + "a," * 400_000 + "]", "a: 1\n" * 150_000, "---\n" * 200_000, "name: " + "Au," * 300_000],
    ids=["list", "keys", "documents", "one value"],
)
def test_a_flood_of_words_is_refused_at_the_limit(refusal, flood):
    assert "20,000 words" in refusal(load_layout, "game: galactic\n" + flood)


def test_a_heap_of_accents_is_thinned_before_it_is_sorted(save):
    name = load_layout(save("game: galactic\nname: x" + "\u0301\u0316" * 200_000)).name
    assert name == "x" + "\u0316" * 15 + "\u0301" * 15
