"""The languages of the printed pages: ours, and those of a user's .po file."""

import gettext
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from string import Formatter

from sheetkit.errors import SheetkitError
from sheetkit.files.attachments import Attachments, read_attachment
from sheetkit.files.syntax.text import decoded, refusal
from sheetkit.files.values import ENGLISH, Language
from sheetkit.language import listed

FOLDER = Path(__file__).parent.parent / "translations"
# Each with the names that people type for it, its own first.
BUILT_IN = {
    "en": ("English",),
    "de": ("Deutsch", "German"),
    "fr": ("Français", "French", "Francais"),
    "es": ("Español", "Spanish", "Espanol"),
}
_KIND = "a translation"


def language_named(name: str, attachments: Attachments | None) -> Language:
    """Without `attachments`, a file is not looked at."""
    if name.lower().endswith((".po", ".pot")):
        return _from_po(read_attachment(attachments, name, _KIND), name) if attachments else ENGLISH
    word = name.strip().replace("_", "-").partition("-")[0].casefold()
    for code, names in BUILT_IN.items():
        if word in (code, *map(str.casefold, names)):
            return (
                ENGLISH
                if code == "en"
                else _from_po((FOLDER / f"{code}.po").read_bytes(), code, is_ours=True)
            )
    raise SheetkitError(f'there is no language "{name}". Give {listed([*BUILT_IN, "a .po file"], "or")}.')


@lru_cache(maxsize=8)
def _from_po(data: bytes, name: str, is_ours: bool = False) -> Language:
    from babel.core import UnknownLocaleError
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    text = data.decode() if is_ours else decoded(data, name, _KIND)
    try:
        catalog = read_po(text.splitlines(), abort_invalid=True)
        catalog.charset = "utf-8"
        write_mo(compiled := BytesIO(), catalog)
        gettext.GNUTranslations(BytesIO(compiled.getvalue())).ngettext("", "", 1)
    except PoFileError as error:
        raise refusal(
            name, "this line cannot be read. Check its quotes, or use a .po editor.", error.lineno + 1
        ) from None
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
            raise refusal(
                name,
                f"this translation has other braces than its original. It may have {allowed}.",
                message.lineno,
            )
    if not texts:
        raise refusal(name, "this file translates nothing. Fill in its msgstr lines.")
    return Language(compiled.getvalue(), tuple(texts))


def _gaps(text: str) -> Iterator[str]:
    try:
        yield from (
            f"{gap}{spec}{mode or ''}" for _, gap, spec, mode in Formatter().parse(text) if gap is not None
        )
    except ValueError:
        yield "{"
