"""Matches names as people type them, and finds the nearest right word for a misspelt one."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

Word = TypeVar("Word", bound=str)

# Below this likeness, a suggestion misleads more than it helps.
_NEAR = 0.6
_LONGEST_WORD = 60
_OTHER_NAMES = {
    "pearl": "spacepearl",
    "color": "colour",
    "gray": "grey",
    "gemgettergalactic": "galactic",
    "gempackedcard": "gempacked",
}


def folded(text: str) -> str:
    """The same for every spelling of a name: any case, any separator, singular or plural."""
    if len(text) > _LONGEST_WORD:
        return text
    plain = unicodedata.normalize("NFKC", text).casefold()
    letters = re.sub(r"[\s_.\-\u2010-\u2015\u2018\u2019\u201c\u201d]", "", plain)
    singular = re.sub(r"(?<=bonus)es$|(?<=[^u\d])s$", "", letters)
    return _OTHER_NAMES.get(singular, singular)


def match(text: str, words: Iterable[Word]) -> Word | None:
    return _by_folded(tuple(words)).get(folded(text))


def nearest(text: str, words: Iterable[Word]) -> Word | None:
    known = _by_folded(tuple(words))
    near = difflib.get_close_matches(folded(text[:_LONGEST_WORD]), known, n=1, cutoff=_NEAR)
    return known[near[0]] if near else None


def advice(text: str, words: Iterable[str]) -> str:
    """The nearest right word, or all of them when none is near."""
    words = tuple(words)
    return f'Did you mean "{near}"?' if (near := nearest(text, words)) else f"Choose from {', '.join(words)}."


def _by_folded(words: tuple[Word, ...]) -> dict[str, Word]:
    return {_folded_word(word): word for word in words}


_folded_word = lru_cache(maxsize=256)(folded)
