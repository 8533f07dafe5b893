"""Every command replaces its own earlier output, and keeps any other file."""

from pathlib import Path

import pytest

from tests.players import record, saved

# Each is run twice, with the number of the run for {}.
COMMANDS = {
    "a.csv": "score game-{} --csv a.csv",
    "b.csv": "standings game-{} --csv b.csv",
    "a.html": "standings game-{} -o a.html",
    "b.html": "layout balance pebble --games 10 --seed {} -j 1 -o b.html",
    "a.pdf": "print pebble --only roll --seed {} -o a.pdf",
    "a.png": "layout preview pebble --seed {} --width 100 -o a.png",
}


def files():
    return {path.name for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("name", COMMANDS)
def test_only_a_file_that_sheetkit_did_not_write_is_kept(run, name):
    for number in (1, 2):
        saved(Path(f"game-{number}/a.yaml"), record(number, name="Ada"))
    Path(name).write_text("Ada\nBen\n")
    kept = name.replace(".", "-old.")
    first, second = (run(*COMMANDS[name].format(number).split()) for number in (1, 2))
    assert (first.status, second.status, first.err.count(kept), second.err.count("-old")) == (0, 0, 1, 0)
    assert files() == {name, kept} and Path(kept).read_text() == "Ada\nBen\n"


def test_a_kit_that_was_written_on_is_kept(run):
    run(*COMMANDS["a.pdf"].format(1).split())
    Path("a.pdf").write_bytes(marked := Path("a.pdf").read_bytes() + b"9 0 obj\n<<>>\nendobj\n%%EOF\n")
    run(*COMMANDS["a.pdf"].format(1).split())
    assert Path("a-old.pdf").read_bytes() == marked


def test_a_kit_with_other_names_is_kept(run):
    def printed(names, seed="1"):
        Path("class.txt").write_text(names)
        return run("print", "pebble", "--names", "class.txt", "--only", "dig", "--seed", seed, "-o", "k.pdf")

    printed("Ada")
    assert "-old" not in printed("Ada\nBen").err
    first = Path("k.pdf").read_bytes()
    assert "k-old.pdf" in printed("Cy\nDi").err and Path("k-old.pdf").read_bytes() == first
    assert "k-old-2.pdf" in printed("Cy\nDi", seed="2").err


def test_an_export_keeps_a_picture_that_it_did_not_make(run):
    export = "print gempacked --only tokens --format png --sides fronts -o cards --ink"
    run(*export.split(), "low")
    first, *others = sorted(Path("cards").rglob("*.png"))
    first.write_bytes(b"\x89PNG, retouched")
    assert run(*export.split(), "colour").err.count("-old.png") == 1
    assert len(list(Path("cards").rglob("*.png"))) == len(others) + 2
