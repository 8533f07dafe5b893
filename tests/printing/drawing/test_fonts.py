from sheetkit.printing.drawing.fonts import Font, fitted, missing_characters, printable, width_of, wrapped


def test_european_scripts_are_complete():
    assert (
        missing_characters("Zażółć gęślą jaźń, příliš žluťoučký kůň, Ξεσκεπάζω, Съешь ещё, Ґї, Nguyễn") == ""
    )


def test_missing_characters_are_named_once_and_their_words_left_out():
    assert missing_characters("Li 李李 🚀") == "李🚀"
    assert printable("Li 李") == "Li"


def test_loose_accents_and_invisible_characters_are_tidied():
    assert printable("\ufeffZoe\u0308\t\u200bA\nB\x00") == "Zoë A B"
    assert missing_characters("\ufeffZoe\u0308\t\u200b") == ""


def test_text_shrinks_before_it_is_cut():
    width = width_of("Alexandra", Font.BOLD, 4)
    assert fitted("Alexandra", Font.BOLD, 4, width) == ("Alexandra", 4)
    assert fitted("Alexandra", Font.BOLD, 4, width * 0.75) == ("Alexandra", 3)
    text, size = fitted("Alexandra", Font.BOLD, 4, width * 0.4)
    assert text == "Alexa…"
    assert width_of(text, Font.BOLD, size) <= width * 0.4


def test_lines_break_between_words():
    room = width_of("dig all", Font.PLAIN, 3)
    assert wrapped("dig all around", Font.PLAIN, 3, room) == ["dig all", "around"]
