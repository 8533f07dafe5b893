import errno
import os
from pathlib import Path
from unittest.mock import Mock

import pytest

from sheetkit.documents.output import CSV, HTML, LAYOUT, PDF, PNG, SCHEMA, atomic_write, fresh_path
from sheetkit.errors import SheetkitError
from sheetkit.results.exports import csv_of


def write(path, data=b"new", kind=None):
    with atomic_write(path, kind) as file:
        file.write(data)


@pytest.fixture
def old(tmp_path):
    (tmp_path / "kit.pdf").write_bytes(b"old")
    return tmp_path / "kit.pdf"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def failing(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_missing_folder_is_made(tmp_path):
    write(tmp_path / "a/b/kit.pdf")
    assert contents(tmp_path / "a/b") == {"kit.pdf": b"new"}


def test_an_old_file_is_replaced_only_at_the_end(old):
    with atomic_write(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert contents(old.parent) == {"kit.pdf": b"new"}


def test_ctrl_c_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(KeyboardInterrupt), atomic_write(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert contents(old.parent) == {"kit.pdf": b"old"}


def test_a_full_disk_leaves_the_old_file_and_nothing_else(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(SheetkitError, match=r"kit\.pdf cannot be written: the disk is full"):
        write(old)
    assert contents(old.parent) == {"kit.pdf": b"old"}


def test_a_read_only_folder_is_named(old, monkeypatch):
    # Real permissions would not stop root, who runs the tests in a container.
    with monkeypatch.context() as patch, pytest.raises(SheetkitError, match="not allowed"):
        patch.setattr(Path, "open", failing(errno.EACCES))
        write(old)
    assert contents(old.parent) == {"kit.pdf": b"old"}


def test_a_file_or_folder_in_the_way_is_named(old):
    with pytest.raises(SheetkitError, match="a file is in the way"):
        write(old / "kit.pdf")
    with pytest.raises(SheetkitError, match="folder"):
        write(old.parent)


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither by default")
def test_a_link_and_the_old_permissions_are_kept(old):
    old.chmod(0o600)
    link = old.with_name("link.pdf")
    link.symlink_to(old)
    write(link)
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_a_fresh_path_is_never_taken(old):
    assert fresh_path(old.with_name("free.pdf")).name == "free.pdf"
    assert fresh_path(old).name == "kit-2.pdf"
    write(fresh_path(old))
    assert fresh_path(old).name == "kit-3.pdf"


@pytest.mark.parametrize(
    ("name", "content"),
    [("north.jpg", b"\xff\xd8\xff"), ("mine.yaml", b"game: galactic"), ("notes", b"Hello")],
)
@pytest.mark.parametrize("kind", [CSV, HTML, PDF, PNG, SCHEMA])
def test_a_file_of_another_kind_is_never_replaced(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SheetkitError, match="would be lost"), atomic_write(tmp_path / name, kind):
        pass
    assert contents(tmp_path) == {name: content}


@pytest.mark.parametrize("content", [b"", b"new"])
def test_an_empty_or_equal_file_is_simply_replaced(tmp_path, content):
    (tmp_path / "kit.pdf").write_bytes(content)
    write(tmp_path / "kit.pdf", kind=PDF)
    assert contents(tmp_path) == {"kit.pdf": b"new"}


@pytest.mark.parametrize(
    ("name", "kept", "content", "kind"),
    [
        ("KIT.PDF", "KIT-old.PDF", b"cut off", PDF),
        ("scans", "scans-old", b"%PDF-1.4", PDF),
        ("class.csv", "class-old.csv", b"name,rank\r\nAda,1\r\n", CSV),
        ("marks.csv", "marks-old.csv", b"\xef\xbb\xbfid,file,provisional,pending,grade\r\n", CSV),
        ("index.html", "index-old.html", b"<!doctype html>\n<title>Our club</title>", HTML),
        ("logo.png", "logo-old.png", b"\x89PNG\r\n", PNG),
        ("mine.yaml", "mine-old.yaml", b"game: galactic", LAYOUT),
    ],
)
def test_a_file_that_sheetkit_did_not_write_is_kept_and_named(tmp_path, caplog, name, kept, content, kind):
    (tmp_path / name).write_bytes(content)
    write(tmp_path / name, kind=kind)
    assert contents(tmp_path) == {name: b"new", kept: content} and kept in caplog.text


def test_a_kept_file_takes_no_others_place(old):
    write(old, b"second", PDF), write(old, b"third", PDF)
    assert contents(old.parent) == {"kit.pdf": b"third", "kit-old.pdf": b"old", "kit-old-2.pdf": b"second"}


def test_two_runs_that_chose_one_name_lose_nothing(tmp_path):
    first, second = (csv_of(["id", "file"], [{"id": id}], ()) for id in "ab")
    with atomic_write(tmp_path / "r.csv", CSV) as file:
        write(tmp_path / "r.csv", first, CSV)
        file.write(second)
    assert contents(tmp_path) == {"r.csv": second, "r-old.csv": first}


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, ""), KeyboardInterrupt()])
def test_an_old_file_that_cannot_be_kept_is_not_replaced(old, monkeypatch, failure):
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None, failure]))
    with pytest.raises((SheetkitError, KeyboardInterrupt)):
        write(old, kind=PDF)
    assert contents(old.parent) == {"kit.pdf": b"old"}


def test_a_read_only_file_is_left_as_it_is(old):
    old.chmod(0o444)
    with pytest.raises(SheetkitError, match="read-only"):
        write(old)
    assert contents(old.parent) == {"kit.pdf": b"old"}
