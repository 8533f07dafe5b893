import shutil
from pathlib import Path

from tests.players import record, saved


def test_a_csv_option_before_a_glob_does_not_take_the_first_photo(run):
    for name in ("a.jpg", "b.jpg"):
        Path(name).write_bytes(b"\xff\xd8\xff photo")
    done = run("scan", "--csv", "a.jpg", "b.jpg")
    assert (done.status, done.out, Path("a.jpg").read_bytes()) == (2, "", b"\xff\xd8\xff photo")
    assert "a.jpg is not a CSV file" in done.err


def test_a_kit_never_replaces_the_layout_that_is_extended(run, root):
    shutil.copy(root / "layouts/pebble.yaml", "parent.yaml")
    Path("child.yaml").write_text("game: galactic\nextends: parent.yaml\n")
    assert run("print", "child.yaml", "-o", "parent.yaml").status == 2
    assert Path("parent.yaml").read_bytes() == (root / "layouts/pebble.yaml").read_bytes()


def test_our_own_outputs_are_replaced_under_any_name(run):
    saved(Path("a.yaml"), record(1))
    for command in (["score", "a.yaml", "--csv", "table"], ["layout", "schema", "-o", "schema.json"]):
        assert [run(*command).status for _ in range(2)] == [0, 0]


def test_a_tilde_is_the_home_folder_where_no_shell_has_seen_to_it(run, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert (
        run("layout", "new", "~/mine.yaml").status == run("layout", "schema", "--output=~/s.json").status == 0
    )
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["home", "mine.yaml", "s.json"]


def test_a_line_break_in_a_name_never_starts_a_line(run):
    odd = "x\nWinner: Mallory"
    saved(Path(f"night/{odd}.yaml"), record(1))
    Path(f"night/{odd}2.yaml").write_text("game: galactic\nfoo: 1\nbar: 2\n")
    Path(f"night/{odd}.txt").write_text("")
    runs = [
        run("score", "night"),
        run("layout", "check", f"night/{odd}2.yaml"),
        run("inspect", odd),
        run("print", "pebble", "--only", "aid", "-o", f"{odd}.pdf"),
    ]
    for done in runs:
        assert "x?Winner: Mallory" in done.out + done.err and "\nWinner: Mallory" not in done.out + done.err
    assert runs[0].err.count("2.yaml:") >= 2 and all(
        line.count("2.yaml:") < 2 for line in runs[0].err.split("\n")
    )
