from pathlib import Path

import pytest
from PIL import Image

import sheetkit
from sheetkit.api import layouts as watch
from sheetkit.galactic.formats.code import from_text, to_text


def test_list_shows_every_built_in(run, root):
    names = sorted(path.stem for path in root.glob("layouts/*.yaml"))
    assert sorted(line.split()[0] for line in run("layout", "list").out.splitlines()) == names
    assert run("layout", "list", "--json").json["layouts"][0]["name"] == "galactic"


def test_new_names_a_layout_after_its_file_and_never_overwrites_unasked(run):
    assert run("layout", "new", "mines/red-dwarf").out.strip() == str(Path("mines/red-dwarf.yaml"))
    assert run("layout", "check", "mines/red-dwarf.yaml").out == "Red Dwarf is ready to print.\n"
    Path("mines/red-dwarf.yaml").write_text("my work")
    refused = run("layout", "new", "mines/red-dwarf.yaml")
    assert (refused.status, Path("mines/red-dwarf.yaml").read_text()) == (2, "my work")
    assert "--force" in refused.err
    assert run("layout", "new", "mines/red-dwarf.yaml", "--force", "--from", "gempacked").status == 0
    assert "game: gempacked" in Path("mines/red-dwarf.yaml").read_text("utf-8")


def test_the_layout_of_a_code_prints_that_very_sheet(run, page):
    assert run("layout", "new", "again.yaml", "--from", to_text(page)).status == 0
    assert run("print", "again.yaml", "--players", 2, "--only", "dig", "-o", "again.pdf").status == 0
    assert [from_text(each.code).sheet for each in sheetkit.inspect("again.pdf")] == [page.sheet] * 2


@pytest.mark.parametrize(
    ("keys", "status", "lines", "start"),
    [
        ("name: <b>x</b>", 0, [], "<b>x</b> is ready"),
        ("elements: {gold: 1}", 0, [2], "m.yaml:2: warning: the track of Gold"),
        (
            "nmae: x\nboulders: many",
            2,
            [2, 3],
            'm.yaml:2: "nmae" is not a key of a layout. Did you mean "name"?\nm.yaml:3:',
        ),
    ],
)
def test_check_tells_clean_from_poor_from_wrong(run, keys, status, lines, start):
    Path("m.yaml").write_text("game: galactic\n" + keys)
    text, document = run("layout", "check", "m.yaml"), run("layout", "check", "m.yaml", "--json")
    assert (text.status, document.status) == (status, status)
    assert text.out.startswith(start)
    remarks = document.json["errors"] + document.json["warnings"]
    assert [(each["file"], each["line"]) for each in remarks] == [("m.yaml", line) for line in lines]


def test_check_of_a_missing_file_still_gives_its_document(run):
    done = run("layout", "check", "gone.yaml", "--json")
    assert (done.status, done.json["errors"], "gone.yaml" in done.json["error"]) == (2, [], True)


@pytest.mark.parametrize(("layout", "only"), [("galactic", "roll"), ("gempacked", "cards")])
def test_preview_writes_a_png_and_keeps_an_earlier_one(run, layout, only):
    (earlier := Path("output", f"{layout}.png")).parent.mkdir()
    earlier.write_text("mine")
    done = run("layout", "preview", layout, "--width", 300, "--only", only)
    with Image.open(done.out.strip()) as picture:
        assert (done.status, picture.format, picture.width, earlier.read_text()) == (0, "PNG", 300, "mine")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (["new", "a.json"], "comments"),
        (["new", "."], "folder"),
        (["new", "a.yaml", "--from", "rign"], 'Did you mean "ring"?'),
        (["new", "SK" + "A" * 99], "--from"),
        (["preview", "galactic", "-o", "a.pdf"], ".png"),
        (["preview", "galactic", "--only", "cards"], "dig, roll, aid or rules"),
        (["preview", "galactic", "--width", "9", "--watch"], "100 to 5,000"),
        (["preview", "gone.yaml", "--watch"], "gone.yaml"),
    ],
)
def test_a_wrong_call_writes_nothing(run, call, cause):
    done = run("layout", *call)
    assert (done.status, cause in done.err, list(Path().iterdir())) == (2, True, [])


def test_schema_goes_to_standard_output_or_a_file(run):
    assert run("layout", "schema").json["title"] == "sheetkit layout"
    assert "$schema=file:" in run("layout", "schema", "-o", "s.json").err
    assert Path("s.json").read_text() == run("layout", "schema").out


def test_watch_outlasts_errors_and_renames_and_follows_what_is_extended(run, monkeypatch):
    child, parent, pictures = Path("child.yaml"), Path("parent.yaml"), []
    child.write_text("game: galactic\nmine: |\n  ?? Gd")
    saves = iter(
        [
            lambda: child.write_text("game: galactic\nextends: parent.yaml"),
            lambda: parent.write_text("game: galactic\nname: First"),
            lambda: child.rename("child.yaml~"),
            lambda: Path("child.yaml~").rename(child),
            lambda: parent.write_text("game: galactic\nname: Second\ncolours: {sky: red}"),
        ]
    )
    polls = []

    def sleep(_):
        """A save takes two polls to settle, and the third finds nothing new."""
        polls.append(None)
        if len(polls) % 3 == 1:
            pictures.append(Path("p.png").exists() and Path("p.png").read_bytes())
        if len(polls) % 3 == 2:
            next(saves, stop)()

    def stop():
        raise KeyboardInterrupt

    monkeypatch.setattr(watch.time, "sleep", sleep)
    done = run("layout", "preview", "child.yaml", "--watch", "--width", 200, "-o", "p.png")
    verdicts = [line[9:] for line in done.err.splitlines() if line[:2].isdigit()]
    first, second = "First is ready to print.", "Second is ready to print."
    assert verdicts == ["1 error.", "1 error.", first, "1 error.", first, second]
    assert pictures[:2] == [False, False]
    assert pictures[2] == pictures[3] == pictures[4] != pictures[5]
    assert done.status == 130
