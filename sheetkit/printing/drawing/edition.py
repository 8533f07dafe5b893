"""What makes a print its designer's and its players' own: language, font, pictures and credit."""

import gettext
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from itertools import islice

from sheetkit.files.values import ENGLISH, Language, Picture
from sheetkit.messages import Message, Option
from sheetkit.printing.drawing.fonts import Fonts


def words(text: str) -> str:
    """Marks a text for translation, where it is defined before it is said."""
    return text


# Compared by identity, as it is part of the key of all stored art.
@dataclass(frozen=True, eq=False)
class Edition:
    language: Language = ENGLISH
    fonts: Fonts = field(default_factory=Fonts)
    art: Mapping[str, Picture] = field(default_factory=dict)
    author: str = ""

    def say(self, text: str, **values: object) -> str:
        return self.name(text).format_map(values)

    def count(self, one: str, many: str, count: int, **values: object) -> str:
        return self._translations.ngettext(one, many, count).format(count=count, **values)

    def name(self, text: str) -> str:
        """Of ours, it is translated. A user's own stays as it is."""
        return text and self._translations.gettext(text)

    def credits(self, game: str) -> str:
        """`game` says whose game it is."""
        translated = self.name(credit := words("translator-credits"))
        parts = (
            game,
            self.author and self.say("Design: {author}.", author=self.author),
            self.say("An unofficial edition, made with sheetkit."),
            translated * (translated != credit),
        )
        return " ".join(filter(None, parts))

    def warnings(self, texts: Iterable[str]) -> Iterator[str]:
        """On what cannot be printed. A translation gets one for the font, as all its texts are alike."""
        yield from self.language.warnings
        for cause in (
            *self.fonts.shortfalls([*texts, self.author]),
            *islice(self.fonts.shortfalls(self.language.texts), 1),
        ):
            yield Message(cause, " Spell it another way, or give ", Option("font"), " a font that has it.")

    @cached_property
    def _translations(self) -> gettext.NullTranslations:
        catalogue = self.language.catalogue
        return gettext.GNUTranslations(BytesIO(catalogue)) if catalogue else gettext.NullTranslations()


STANDARD = Edition()
