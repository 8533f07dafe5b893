from io import BytesIO

import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection

from sheetkit.drawing.fonts import Font, Fonts
from sheetkit.drawing.own_font import OwnFont

OURS = Fonts()


def test_european_scripts_are_complete():
    assert (
        OURS.missing_characters("Zażółć gęślą jaźń, příliš žluťoučký kůň, Ξεσκεπάζω, Съешь ещё, Ґї, Nguyễn")
        == ""
    )


def test_missing_characters_are_named_once_and_their_words_left_out():
    assert OURS.missing_characters("Li 李李 🚀") == "李🚀"
    assert OURS.printable("Li 李") == "Li"


def test_loose_accents_and_invisible_characters_are_tidied():
    assert OURS.printable("\ufeffZoe\u0308\t\u200bA\nB\x00") == "Zoë A B"
    assert OURS.missing_characters("\ufeffZoe\u0308\t\u200b") == ""


def test_text_shrinks_before_it_is_cut():
    width = OURS.width_of("Alexandra", Font.BOLD, 4)
    assert OURS.fitted("Alexandra", Font.BOLD, 4, width) == ("Alexandra", 4)
    assert OURS.fitted("Alexandra", Font.BOLD, 4, width * 0.75) == ("Alexandra", 3)
    text, size = OURS.fitted("Alexandra", Font.BOLD, 4, width * 0.4)
    assert text == "Alexa…"
    assert OURS.width_of(text, Font.BOLD, size) <= width * 0.4


def test_lines_break_between_words():
    room = OURS.width_of("dig all", Font.PLAIN, 3)
    assert OURS.wrapped("dig all around", Font.PLAIN, 3, room) == ["dig all", "around"]


def font_of(drawn, empty=""):
    """With a triangle for each of `drawn`. A font of colour bitmaps has only `empty` ones."""
    triangle = TTGlyphPen(None)
    triangle.moveTo((0, 0))
    triangle.lineTo((400, 700))
    triangle.lineTo((800, 0))
    triangle.closePath()
    font, blank = FontBuilder(1000), TTGlyphPen(None).glyph()
    font.setupGlyphOrder([".notdef", "empty", "drawn"])
    font.setupCharacterMap({ord(each): "drawn" if each in drawn else "empty" for each in drawn + empty})
    font.setupGlyf({".notdef": blank, "empty": blank, "drawn": triangle.glyph()})
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "empty", "drawn"], (900, 0)))
    font.setupHorizontalHeader()
    return font.font


def fonts_with(font):
    font.save(data := BytesIO())
    return Fonts(OwnFont(data.getvalue(), "own.ttf"))


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("דוד כהן", ["כהן", " ", "דוד"]),
        ("דוד Levi כהן", ["כהן", " ", "Levi", " ", "דוד"]),
        ("Dana בת כהן", ["Dana ", "כהן", " ", "בת"]),
        ("علي 12", ["12", " ", "علي"]),
        ("علي١٢", ["١٢", "علي"]),
        ("בת-כהן", ["כהן", "-", "בת"]),
        ("דוד (4b)", ["(", "4b", ") ", "דוד"]),
        ("Levi דוד (בת)", ["Levi ", "(", "בת", ") ", "דוד"]),
        ("דוד Levi (Jr)", ["Levi (Jr)", " ", "דוד"]),
        ("דוד 1.5%", ["1.5%", " ", "דוד"]),
    ],
)
def test_right_to_left_words_stand_in_their_order_among_latin_ones_and_digits(text, from_the_left):
    fonts = fonts_with(font_of("דוכהןבתعلي١٢"))
    assert [run.text for run in fonts.runs(text)] == from_the_left


def test_arabic_letters_join_and_its_digits_run_from_the_left():
    font = font_of("علي١", empty="٢")
    addOpenTypeFeaturesFromString(font, "languagesystem arab dflt; feature medi {sub drawn by empty;} medi;")
    font.save(data := BytesIO())
    face = OwnFont(data.getvalue(), "own.ttf").face_for("علي")

    def starts(text, is_backward):
        return [round(values[0], 1) for step, values in face.outline_of(text, is_backward)[0] if step == "M"]

    assert starts("علي", True) == [0, 1.8]
    assert starts("١٢", False) == [0]


def test_every_face_of_a_collection_prints():
    collection = TTCollection()
    collection.fonts = [font_of("李"), font_of("김")]
    fonts = fonts_with(collection)
    assert fonts.printable("李 김 李김") == "李 김 李김"
    assert all(run.face.outline_of(run.text, False)[0] for run in fonts.runs("李김"))


def test_an_emoji_that_a_font_has_only_in_colour_is_named():
    fonts = fonts_with(font_of("❤", empty="🚀"))
    (warning,) = fonts.shortfalls(["Zoe 🚀", "Ida ❤\ufe0f"])
    assert "ROCKET" in warning and "colour" in warning and 'only "Zoe"' in warning


def test_a_name_is_left_empty_rather_than_cut_down_to_its_digits():
    assert OURS.printable("علي (2)") == ""
    assert "left empty to write in" in next(OURS.shortfalls(["علي (2)"]))
