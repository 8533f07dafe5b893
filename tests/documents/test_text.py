"""Bytes to text: what is guessed, and what is said about the guess."""

# ruff: noqa: RUF001
import subprocess
import sys
from random import Random

import pytest

from sheetkit.documents.class_lists import load_names
from sheetkit.documents.text import MAX_BYTES, decoded
from sheetkit.errors import SheetkitError
from sheetkit.games import load_layout


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("Windows-1250", ["Paweł Wiśniewski", "Grażyna Zając", "Tomáš Černý"]),
        ("Windows-1251", ["Ольга Смирнова", "Дмитрий"]),
        ("Windows-1252", ["Ann", "José", "Zoë O’Brien"]),
        ("CP932", ["山田花子", "さくら"]),
    ],
)
def test_a_spreadsheets_code_page_is_read_and_named(save, encoding, names):
    notes = []
    assert load_names(save("\r\n".join(names).encode(encoding)), notes) == names
    (note,) = notes
    assert f"read as {encoding}" in note.message
    assert "save it as UTF-8" in note.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text", ["Ann\nBob\n", "Ann\r\nBob\r\n", "Łukasz\nМария\n", "OTTO\n", "BMX Ann+AOk-\n"]
)
def test_unicode_needs_no_note(text, encoding):
    notes = []
    assert decoded(text.encode(encoding), "f", "a list", notes).split() == text.split()
    assert not notes


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("sign", ["??", "--", "..", "##"])
def test_a_drawing_in_utf_16_needs_no_mark(sign, encoding):
    text = "game: galactic\nmine: |\n" + f"  {' '.join([sign] * 14)}\n" * 14
    assert decoded(text.encode(encoding), "f", "a layout") == text


@pytest.mark.parametrize("name", ["José", "Sam’s", "“Ace”", "Team €5", "Müller"])
def test_one_sign_of_windows_1252_is_enough(save, name):
    layout = load_layout(save(f"game: galactic\nname: {name}".encode("cp1252")))
    assert layout.name == name
    assert len(layout.notes) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_letter_at_the_far_end_of_a_large_file_counts(encoding):
    text = "# a remark\n" * (MAX_BYTES // 11 - 2) + "name: Renée\n"
    assert decoded(text.encode(encoding), "f", "a layout") == text


@pytest.mark.parametrize(
    "data", [Random(0).randbytes(500), b"BM6\0\0\0\0\0\0\0006\0\0\0(\0", b"\xff\xfeA\0n"]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(SheetkitError, match="not plain text"):
        decoded(data, "f", "a layout")


def test_a_built_in_layout_does_not_load_the_detector():
    code = (
        "from sheetkit.games import load_layout; import sys; load_layout(); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("name", ["Begoña", "Hélène", "Luca Macrì", "Jørgen"])
def test_a_short_western_file_is_not_taken_for_a_central_european_one(name):
    text = f"game: galactic\nname: {name}\ntracks:\n  gold: 3\n"
    assert decoded(text.encode("cp1252"), "tally.yaml", "a record") == text


@pytest.mark.parametrize("content", [b"Ida\r\nZo\xeb\r\n\x1a", b"\xef\xbb\xbfIda\nZo\xeb\n"])
def test_marks_that_old_tools_leave_around_a_text_are_dropped(content):
    assert decoded(content, "f", "a list").split() == ["Ida", "Zoë"]
