"""A file whose encoding had to be guessed is named, whichever command reads it."""

import re
from pathlib import Path

import pytest

_NOTE = r"read as Windows-125\d\. If any letters look wrong, save it as UTF-8\."


@pytest.mark.parametrize(("encoding", "count"), [("cp1252", 1), ("utf-8", 0)])
@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("print --names", "Ann\nJosé\n"),
        ("print --only roll", "game: galactic\nname: Müller"),
        ("layout check", "game: gempacked\nname: Müller"),
        ("score --json", "game: galactic\nname: Müller\nlines: 0"),
        ("gempacked trades", "name: Müller\nhand: [red_pip]"),
    ],
)
def test_a_guessed_encoding_is_named_once(run, command, text, encoding, count):
    Path("f.yaml").write_text(text, encoding)
    done = run(*command.split(), "f.yaml")
    assert done.status == 0
    assert len(re.findall(_NOTE, done.out + done.err)) == count
