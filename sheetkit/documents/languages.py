"""The languages of the printed pages: ours, and those of a user's .po file."""

import gettext
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from sheetkit.documents.layouts import ENGLISH, Language
from sheetkit.documents.problems import FileRemark
from sheetkit.documents.text import Attachments, decoded, read_attachment, refusal
from sheetkit.errors import SheetkitError
from sheetkit.messages import listed

if TYPE_CHECKING:
    from babel.messages import Message

FOLDER = Path(__file__).parents[1] / "drawing" / "translations"
# Each with the names that people type for it, its own first.
BUILT_IN = {
    "en": ("English",),
    "de": ("Deutsch", "German"),
    "fr": ("Français", "French", "Francais"),
    "es": ("Español", "Spanish", "Espanol"),
}
_KIND = "a translation"
_UNREADABLE = "this line cannot be read. Check its quotes, or use a .po editor."
_LINE = re.compile(r"(msg(?:ctxt|id_plural|id|str(?:\[\d+\])?)|)\s*(.*)")
# Quotes within it need no backslash if they come in pairs. A word processor curls the outer ones.
_STRING = r'"(?:[^"\\]|\\.)*"'
_QUOTED = re.compile(rf"""{_STRING}(?:\s*[^"\s][^"]*{_STRING})*|[“„'].*[”“']""")
# Babel takes only one way to write these, and nothing needs them.
_DATE = re.compile(r'(?i)(POT-Creation|PO-Revision)-Date:[^"\\]*(\\n)?')
_MOST_WARNINGS = 5


def names_a_file(language: str) -> bool:
    return language.lower().endswith((".po", ".pot"))


def language_named(name: str, attachments: Attachments | None) -> Language:
    """Without `attachments`, a file is not looked at."""
    if names_a_file(name):
        return _from_po(read_attachment(attachments, name, _KIND), name) if attachments else ENGLISH
    word = name.strip().replace("_", "-").partition("-")[0].casefold()
    for code, names in BUILT_IN.items():
        if word in (code, *map(str.casefold, names)):
            path = FOLDER / f"{code}.po"
            return ENGLISH if code == "en" else _from_po(path.read_bytes(), code, is_ours=True)
    raise SheetkitError(f'there is no language "{name}". Give {listed([*BUILT_IN, "a .po file"], "or")}.')


@lru_cache(maxsize=8)
def _from_po(data: bytes, name: str, is_ours: bool = False) -> Language:
    from babel.core import UnknownLocaleError
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    notes: list[FileRemark] = []
    lines = list(_checked_lines(data.decode() if is_ours else decoded(data, name, _KIND, notes), name))
    try:
        catalog = read_po(lines, abort_invalid=True)
        catalog.charset = "utf-8"
        write_mo(compiled := BytesIO(), catalog)
        gettext.GNUTranslations(BytesIO(compiled.getvalue())).ngettext("", "", 1)
    except PoFileError as error:
        raise refusal(name, _UNREADABLE, error.lineno + 1) from None
    except (ValueError, LookupError, ArithmeticError, UnknownLocaleError):
        raise refusal(name, "its header cannot be read. Check its Language and Plural-Forms.") from None
    texts: list[str] = []
    for message in (each for each in catalog if each.id and not each.fuzzy):
        ids, strings = (
            [each] if isinstance(each, str) else [*(each or ())] for each in (message.id, message.string)
        )
        texts += filter(None, strings)
        if not {gap for each in strings for gap in _gaps(each)} <= (known := {*_gaps(" ".join(ids))}):
            allowed = f"only {listed([f'{{{gap}}}' for gap in sorted(known)])}" if known else "none"
            cause = f"this translation has other braces than its original. It may have {allowed}."
            raise refusal(name, cause, message.lineno)
    if not texts:
        raise refusal(name, "this file translates nothing. Fill in its msgstr lines.")
    notes += () if is_ours else _left_out([*catalog], lines, name)
    warnings = [*map(str, notes[:_MOST_WARNINGS])]
    if more := notes[_MOST_WARNINGS:]:
        warnings.append(f"{name}: more translations are not printed, {len(more)} in all.")
    return Language(compiled.getvalue(), tuple(texts), tuple(warnings))


def _checked_lines(text: str, name: str) -> Iterator[str]:
    """Babel cuts the first and the last character off a text, whether they are quotes or not."""
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            keyword, quoted = _LINE.findall(line)[0]
            if quoted and not _QUOTED.fullmatch(quoted):
                raise refusal(name, _UNREADABLE, number)
            line = f"{keyword} {_DATE.sub('', quoted)}".strip()
        yield line


def _left_out(messages: "list[Message]", lines: list[str], name: str) -> Iterator[FileRemark]:
    """The translations that Babel or gettext would pass over."""
    translated = (each for each in messages if each.id and not each.fuzzy and any(each.string or ()))
    if stranded := [each for each in translated if each.context or each.id not in _originals()]:
        # All in one warning, as a new release may have reworded many.
        singulars = (each.id if isinstance(each.id, str) else each.id[0] for each in stranded)
        texts = listed([f'"{text[:40]}"' for text in singulars])
        cause = "are no texts of sheetkit's" if stranded[1:] else "is no text of sheetkit's"
        advice = "and so not printed in translation. Copy today's wording from template.pot."
        yield FileRemark(name, stranded[0].lineno, f"{texts} {cause}, {advice}")
    by_line = {message.lineno: message for message in messages}
    keywords = set[str]()
    for number, line in enumerate(lines, 1):
        keyword, message = line.partition(" ")[0], by_line.get(number)
        # Of two entries for one text, Babel keeps the first. It keeps no line for the header.
        is_header = line == 'msgid ""' and not lines[number].startswith('"')
        is_repeated = keyword == "msgid" and not message and not is_header
        if is_repeated or keyword in keywords:
            yield FileRemark(name, number, "this second translation of a text is not printed. Keep only one.")
        elif message and any(message.string or ()) and message.fuzzy:
            yield FileRemark(name, number, 'this translation is not printed until its "fuzzy" mark is off.')
        if keyword == "msgid":
            keywords.clear()
        elif keyword.startswith("msgstr"):
            keywords.add(keyword)


@cache
def _originals() -> frozenset[object]:
    from babel.messages.pofile import read_po

    return frozenset(each.id for each in read_po((FOLDER / "template.pot").read_text("utf-8").splitlines()))


def _gaps(text: str) -> Iterator[str]:
    try:
        for _, gap, spec, mode in Formatter().parse(text):
            if gap is not None:
                yield f"{gap}{spec}{mode or ''}"
    except ValueError:
        yield "{"
