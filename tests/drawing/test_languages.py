"""Every printed word is translated, and none overflows."""

import math
import re
from contextlib import contextmanager
from io import BytesIO
from itertools import combinations

import pypdfium2
import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

import sheetkit
from sheetkit.documents.languages import FOLDER, language_named
from sheetkit.documents.text import Folder
from sheetkit.drawing.fonts import CAP_HEIGHT
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.pdf import PdfPen
from testkit.printed_words import printed_words

PRINTS = [
    ("galactic", {"players": 1, "games": 2}),
    ("giant", {"players": 1, "paper": "letter"}),
    ("galactic", {"only": "rules"}),
    ("pebble", {"only": "rules"}),
    ("cinder", {"players": 1}),
    ("gempacked", {"players": 3}),
    ("gempacked", {"only": "rules"}),
    ("gempacked", {"only": "calibration", "back_offset": (1, 1)}),
]
# Letters that name things, a layout's own names, and the name of the game.
SAME_EVERYWHERE = re.compile(
    r"\b(Flare|Ember|GEM|GETTER|GALACTIC|PACKED|mm|[A-Z2-7]{4}|[A-Z][a-z]+ \d+|[A-Z]\d*)\b"
)


@pytest.fixture(scope="module")
def words():
    return printed_words()


@pytest.fixture(scope="module")
def longer(words, tmp_path_factory):
    """A language whose every text is 40 % longer, and has an ß."""

    def stretched(text):
        more = f"ß{re.sub('{.*?}', '', text)}"[: math.ceil(0.4 * len(text))]
        return f"{text}{' ' * (' ' in text)}{more}"

    catalog = Catalog()
    for message in filter(lambda each: each.id, words):
        catalog.add(
            message.id, tuple(map(stretched, message.id)) if message.pluralizable else stretched(message.id)
        )
    with (path := tmp_path_factory.mktemp("po") / "long.po").open("wb") as file:
        write_po(file, catalog)
    return path


@pytest.fixture
def written(monkeypatch):
    """By the page or card, each text with its size and its box there."""
    found, frames = {}, [(0, 0, 0, 1)]
    at, write = PdfPen.at, PdfPen.write

    @contextmanager
    def placed(pen, x, y, scale=1, degrees=0):
        space, left, top, size = frames[-1]
        # What is turned or much shrunk is compared only with what is turned with it.
        is_apart = degrees or not 0.6 < scale < 1.5
        frames.append(
            (object(), 0, 0, 1) if is_apart else (space, left + size * x, top + size * y, size * scale)
        )
        with at(pen, x, y, scale, degrees):
            yield
        frames.pop()

    def noted(pen, text, start, size_mm, colour, font):
        space, left, top, size = frames[-1]
        width, height = pen.edition.fonts.width_of(text, font, size_mm), CAP_HEIGHT * size_mm
        box = Rect(left + size * start[0], top + size * (start[1] - height), size * width, size * height)
        found.setdefault((pen, space), []).append((text, size_mm, box))
        write(pen, text, start, size_mm, colour, font)

    monkeypatch.setattr(PdfPen, "at", placed)
    monkeypatch.setattr(PdfPen, "write", noted)
    return found


@pytest.mark.parametrize("code", ["de", "fr", "es"])
def test_a_language_has_every_word_and_says_that_a_model_translated_it(words, code):
    text = (FOLDER / f"{code}.po").read_text("utf-8")
    translated = {
        each.id for each in read_po(text.splitlines()) if each.id and each.string and all(each.string)
    }
    assert translated == {each.id for each in words if each.id} and "Model-translated" in text


def test_the_template_is_up_to_date(words):
    template = read_po((FOLDER / "template.pot").read_text("utf-8").splitlines())
    assert [each.id for each in template] == [each.id for each in words]


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["longer", "de", "fr", "es"])
def test_no_text_is_cut_tiny_or_on_top_of_another(language, longer, written, tmp_path):
    for layout, options in PRINTS:
        chosen = longer if language == "longer" else language
        sheetkit.print_kit(layout, tmp_path / "kit.pdf", seed="words", language=chosen, **options)
    for texts in written.values():
        assert [(text, size) for text, size, _ in texts if text.endswith("…") or size < 1.37] == []
        assert [
            (one, other)
            for (one, _, a), (other, _, b) in combinations(texts, 2)
            if min(a.right, b.right) - max(a.x, b.x) > 0.1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 0.1
        ] == []


@pytest.mark.sweep
def test_no_word_is_printed_past_the_translations(words, written, tmp_path):
    catalog = Catalog()
    for each in filter(lambda each: each.id, words):
        catalog.add(each.id, ("ж", "ж") if each.pluralizable else "ж")
    with (tmp_path / "one.po").open("wb") as file:
        write_po(file, catalog)
    for layout, options in PRINTS:
        sheetkit.print_kit(layout, tmp_path / "kit.pdf", seed="1", language=tmp_path / "one.po", **options)
    texts = {text for texts in written.values() for text, *_ in texts}
    assert {text for text in texts if re.search("[A-Za-z]", SAME_EVERYWHERE.sub("", text))} == set()


def text_of(path):
    return " ".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(BytesIO(path.read_bytes()))
    )


def test_a_layouts_language_gives_way_to_the_option_and_a_users_title_stays_text(tmp_path):
    (layout := tmp_path / "a.yaml").write_text(
        'game: galactic\nname: "{gold} 100%"\nlanguage: German\nauthor: "{x}"'
    )
    german, spanish = (
        text_of(sheetkit.print_kit(layout, tmp_path / "a.pdf", players=1, language=code).path)
        for code in (None, "es_MX")
    )
    assert "RUNDENLISTE" in german and "{gold} 100%" in german and "Gestaltung: {x}" in german
    assert "RONDAS" in spanish


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (
            'msgid "Name"\nmsgstr "Navn"\n\nmsgid "Seed: {seed}"\nmsgstr "{seed.__class__}"',
            "my.po:4: .* only {seed}",
        ),
        ('msgid "Name"\nmsgstr "{"', "my.po:1: .* braces"),
        ('msgid "Name"\nNavn', "my.po:2: this line cannot be read"),
        ('msgid "Name"\nmsgstr ""', "translates nothing"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=x;\\n"\n\nmsgid "a"\nmsgstr "b"', "header"),
    ],
)
def test_a_faulty_po_file_is_refused_with_its_line(tmp_path, content, error):
    (tmp_path / "my.po").write_text(content)
    with pytest.raises(sheetkit.SheetkitError, match=error):
        sheetkit.print_kit("pebble", tmp_path / "a.pdf", language=tmp_path / "my.po")


def test_a_users_font_prints_what_ours_lacks(tmp_path):
    outline = TTGlyphPen(None)
    outline.moveTo((100, 0))
    outline.qCurveTo((100, 700), (900, 700))
    outline.lineTo((900, 0))
    outline.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "li"])
    font.setupCharacterMap({ord("李"): "li"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "li": outline.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "li": (1000, 100)})
    font.setupHorizontalHeader()
    font.save(tmp_path / "own.ttf")

    def ink_in_the_name_box(**options):
        kit = sheetkit.print_kit("pebble", tmp_path / "a.pdf", names=["李"], only="dig", **options)
        box = Rect(*sheetkit.inspect(kit.path)[0].fields["name"]).grown(-1)
        page = pypdfium2.PdfDocument(kit.path.read_bytes())[0].render(scale=4 * 25.4 / 72).to_pil()
        return kit.warnings, page.convert("L").crop(
            [4 * mm for mm in (box.x, box.y, box.right, box.bottom)]
        ).getextrema()[0] < 99

    assert ink_in_the_name_box(font=tmp_path / "own.ttf") == ((), True)
    (warning,), has_ink = ink_in_the_name_box()
    assert "--font" in warning and not has_ink
    with pytest.raises(sheetkit.SheetkitError, match="is no font"):
        ink_in_the_name_box(font=__file__)


@pytest.mark.parametrize(
    "line",
    [
        "msgstr Navn",
        'msgstr "Navn',
        'msgstr Navn"',
        'msgstr "Navn" # ok',
        'msgstr "Na" "vn"',
        r'msgstr "Navn\"',
    ],
)
def test_a_slip_in_a_po_files_quotes_is_refused_with_its_line(tmp_path, line):
    (tmp_path / "my.po").write_text(f'msgid "Name"\n{line}\n')
    with pytest.raises(sheetkit.SheetkitError, match=r"my\.po:2: .* quotes"):
        language_named("my.po", Folder(tmp_path))


@pytest.mark.parametrize(
    "content",
    [
        'msgid ""\nmsgstr "PO-Revision-Date: 2025-03-01 12:30:59+01:00\\n"\n\nmsgid "Name"\nmsgstr "Navn"',
        'msgid ""\nmsgstr ""\n"POT-Creation-Date: 1. marts"\n\nmsgid "Name"\nmsgstr "Navn"',
        'msgid\t"Name"\n  msgstr"Navn"',
        'msgid "Name"\nmsgstr “Navn”',
    ],
)
def test_a_po_file_opens_whatever_its_dates_and_spaces(tmp_path, content):
    (tmp_path / "my.po").write_text(content, "utf-8")
    language = language_named("my.po", Folder(tmp_path))
    assert (language.texts, language.warnings) == (("Navn",), ())


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ('msgid "Nmae"\nmsgstr "Navn"', 'my.po:4: "Nmae" is no text of'),
        ('msgid "Name"\nmsgstr "Spiller"', "my.po:4: .* second translation"),
        ('msgid ""\n"Name"\nmsgstr "Spiller"', "my.po:4: .* second translation"),
        ('msgstr "Spiller"', "my.po:4: .* second translation"),
        ('#, fuzzy\nmsgid "Seed: {seed}"\nmsgstr "Kim: {seed}"', "my.po:5: .*fuzzy"),
    ],
)
def test_a_translation_that_is_not_printed_is_named(tmp_path, more, warning):
    (tmp_path / "my.po").write_text(f'msgid "Name"\nmsgstr "Navn"\n\n{more}\n')
    kit = sheetkit.print_kit("pebble", tmp_path / "a.pdf", players=1, only="dig", language=tmp_path / "my.po")
    (found,) = kit.warnings
    assert re.search(warning, found)


def test_every_entry_for_a_reworded_caption_is_named_in_one_warning(tmp_path):
    old = ["write a die", "{count} diff.", "5th: buy one", "GEM TYPES", "SETS OF 3", "Boulders", "bonus dig"]
    (tmp_path / "my.po").write_text("".join(f'msgid "{text}"\nmsgstr "x"\n\n' for text in ["Name", *old]))
    (warning,) = language_named("my.po", Folder(tmp_path)).warnings
    assert warning.startswith("my.po:4: ") and re.findall('"(.*?)"', warning) == old


@pytest.mark.parametrize("code", ["de", "fr", "es"])
def test_a_copy_of_our_own_translation_has_no_warning(code):
    assert language_named(f"{code}.po", Folder(FOLDER)).warnings == ()
