import errno
import os
from pathlib import Path

import pytest

from sheetkit.errors import SheetkitError
from sheetkit.files.output import CSV, HTML, PDF, PNG, SCHEMA, atomic_write, fresh_path


def write(path, data=b"new"):
    with atomic_write(path) as file:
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


@pytest.mark.parametrize(("name", "content"), [("KIT.PDF", b"cut off"), ("kit", b"%PDF-1.4"), ("tmp1", b"")])
def test_an_earlier_output_or_an_empty_file_is_replaced(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with atomic_write(tmp_path / name, PDF) as file:
        file.write(b"new")
    assert contents(tmp_path) == {name: b"new"}


def test_a_read_only_file_is_left_as_it_is(old):
    old.chmod(0o444)
    with pytest.raises(SheetkitError, match="read-only"):
        write(old)
    assert contents(old.parent) == {"kit.pdf": b"old"}
