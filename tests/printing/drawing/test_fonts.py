from sheetkit.printing.drawing.fonts import Font, Fonts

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
