import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.formats.code import (
    CodeError,
    ForeignCodeError,
    decode,
    encode,
    from_text,
    looks_like_code,
    roll_sheet_name,
    to_text,
)
from sheetkit.galactic.formats.pages import DigPage, RollPage
from sheetkit.galactic.rules.pieces import RollSheet
from sheetkit.messages import kit_name
from tests.galactic.tiny import cells, pattern
from tests.strategies import dig_pages, roll_pages

# Format 1 is on paper. These must read the same for ever: never regenerate them.
DIG_CODE = (
    "SKAQMV7ALK6BBYKUEEMU5FP5V6GLVXZ34DAAEOQR4DYBEM6BUVCJVCJVCJIJFESKUJFCGGMEWVWQJBCD"
    "EIIUY26BF4EXA2PCRIWJESJEWJE2NEAUJGBP4"
)
ROLL_CODE = "SKARCV7ALK6AJBCDEIIUY26BF4EXA2PCRIWJESJEWJE2NEB5L6GP2"
BLUE = ["#", "##", "###", "####", "#####", "###/#.. or ##/##"]
WHITE = ["##/#.", ".##/##.", "## + ##", "# + # + # + #", "### + #", "##### + #####"]


def sealed(body):
    return body + zlib.crc32(body).to_bytes(4, "big")


def faces(die):
    return [" or ".join(" + ".join(map(str, option)) for option in face) for face in die]


def test_a_format_1_dig_sheet_reads_as_it_was_printed():
    page = from_text(DIG_CODE)
    sheet, mine = page.sheet, page.sheet.mine
    assert (page.kit, page.number, page.paper, page.ink) == (0x57E05ABC, 4321, Paper.LETTER, Ink.GREY)
    assert (mine.columns, mine.rows) == (5, 4)
    assert {str(cell): ground for cell, ground in mine.cells.items()} == {
        "B1": "rhodium", "C1": "titanium", "D1": "platinum", "E1": "gold",
        "A2": "diamond", "B2": "stellarite", "C2": "boulder", "D2": "getterite", "E2": "space_pearl",
        "A3": "nebulite", "B3": "crescentite", "C3": "empty", "D3": "linearite", "E3": "boulderite",
        "A4": "lithium", "B4": "explodium", "C4": "uranium",
    }  # fmt: skip
    assert mine.open == set(cells("B1 A4"))
    assert mine.row_bonus == {0: ("explodium",), 3: ("gold", "lithium")}
    assert mine.column_bonus == {1: ("uranium",)}
    assert mine.boulder_bonus == {(1, 2): ("diamond", "getterite")}
    assert list(sheet.capacity.values()) == [7, 7, 7, 8, 7, 6, 7, 4, 3, 5, 3, 3, 8, 3, 4]
    assert sheet.bonus_digs == {
        **{metal: {7: pattern("## + #")} for metal in ("rhodium", "titanium", "platinum")},
        "lithium": {2: pattern("#"), 5: pattern("# + #"), 7: pattern("## + #")},
        "explodium": {1: pattern("##"), 2: pattern("###"), 3: pattern("#")},
    }
    assert sheet.gold_shop == ("stellarite", "getterite", "explodium")
    assert (faces(sheet.roll_sheet.blue), faces(sheet.roll_sheet.white)) == (BLUE, WHITE)


def test_a_format_1_roll_sheet_reads_and_is_named_as_it_was_printed():
    page = from_text(ROLL_CODE)
    assert page == RollPage(from_text(DIG_CODE).sheet.roll_sheet, 0x57E05ABC, Paper.A4, Ink.LOW)
    assert (roll_sheet_name(page.roll_sheet), kit_name(page.kit)) == ("Atlas 54", "K7QF")


@given(dig_pages() | roll_pages())
def test_any_page_survives_its_code(page):
    text = to_text(page)
    assert decode(encode(page)) == page
    assert from_text(text) == page
    assert from_text(" " + " ".join(text.lower()) + "\n") == page
    assert looks_like_code(text.lower())
    assert set(text) <= set("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")


def test_every_flipped_bit_and_every_cut_is_noticed(page):
    data = encode(page)
    number = int.from_bytes(data, "big")
    flipped = [(number ^ 1 << bit).to_bytes(len(data), "big") for bit in range(8 * len(data))]
    for damaged in (*flipped, *(data[:length] for length in range(len(data))), data + b"\0"):
        with pytest.raises(CodeError):
            decode(damaged)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(DIG_CODE[:-1], "incomplete"), (DIG_CODE[:-7], "incomplete"), (DIG_CODE[:30] + "0", 'has "0"')],
    ids=["a letter short", "cut off", "a zero"],
)
def test_a_mistyped_code_says_so(text, cause):
    with pytest.raises(CodeError, match=cause):
        from_text(text)


@pytest.mark.parametrize("data", [b"", b"S", b"https://example.org/menu", sealed(b"SK but as text")])
def test_somebody_elses_symbol_is_foreign(data):
    with pytest.raises(ForeignCodeError):
        decode(data)


@pytest.mark.parametrize("length", [10, 900])
def test_a_newer_format_asks_for_a_newer_sheetkit(length):
    with pytest.raises(CodeError, match=r"format 3.*newer sheetkit"):
        decode(sealed(b"\x92\x83" + bytes(length)))


@pytest.mark.parametrize("extra", [1, 400])
def test_a_code_with_bytes_to_spare_is_not_ours(page, extra):
    with pytest.raises(CodeError, match="mistyped"):
        decode(sealed(encode(page)[:-4] + bytes(extra)))


@given(st.data())
def test_past_the_checksum_a_code_is_refused_or_is_a_sound_page(page, data):
    body = bytearray(encode(page)[:-4])
    body[data.draw(st.integers(2, len(body) - 1))] = data.draw(st.integers(0, 255))
    try:
        found = decode(sealed(bytes(body)))
    except CodeError:
        return
    assert isinstance(found, DigPage)
    assert found.sheet.problems() == []


def test_a_sheet_too_rich_for_its_code_says_what_to_simplify(page):
    die = ((pattern("/".join(["#####"] * 5)) * 4,) * 2,) * 6
    with pytest.raises(CodeError, match=r"the limit is 330\. The Roll Sheet takes 384"):
        encode(replace(page, sheet=replace(page.sheet, roll_sheet=RollSheet(die, die))))


def test_an_unplayable_sheet_gets_no_code(page):
    closed = replace(page.sheet.mine, open=frozenset())
    with pytest.raises(CodeError, match="nowhere to start"):
        encode(replace(page, sheet=replace(page.sheet, mine=closed)))


@pytest.mark.parametrize("text", ["galactic", "skyline", "skyline-mine-of-the-twin-moons.yaml"])
def test_a_name_does_not_look_like_a_code(text):
    assert not looks_like_code(text)
