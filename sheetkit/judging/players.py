"""When two names are one player, and when they only look it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import combinations, product
from typing import TypeVar

Item = TypeVar("Item")

# One letter is too much of a shorter name.
_SHORTEST_MISSPELT = 3
# So many names that are all alike follow a pattern, and are no slips.
_MOST_ALIKE = 8


def player_key(name: str) -> str:
    """The same for names that differ only in case, in spacing, or in how their accents are coded."""
    return " ".join(unicodedata.normalize("NFC", unicodedata.normalize("NFKD", name).casefold()).split())


def namesakes(named: Iterable[tuple[str | None, Item]]) -> list[list[Item]]:
    """The groups of items that share one player's name."""
    groups = defaultdict(list)
    for name, item in named:
        if name:
            groups[player_key(name)].append(item)
    return [group for group in groups.values() if len(group) > 1]


def near_misses(games_of: Mapping[str, Set[str]]) -> list[tuple[str, str]]:
    """Pairs of names that may be one player's, from each name's games. Two who met are two players."""
    forms: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    longer: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in games_of:
        words = _words(name)
        for form in _close_forms(words):
            forms[form].append(name)
        for form in _short_forms(words):
            longer[form].append(name)
    pairs = [pair for names in forms.values() if len(names) <= _MOST_ALIKE for pair in combinations(names, 2)]
    for name in games_of:
        if len(names := longer.get(tuple(_words(name)), [])) <= _MOST_ALIKE:
            pairs += product([name], names)
    unmet = (pair for pair in pairs if games_of[pair[0]].isdisjoint(games_of[pair[1]]))
    return list({frozenset(pair): pair for pair in unmet}.values())


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"\w+", "".join(each for each in plain if not unicodedata.combining(each)))


def _close_forms(words: list[str]) -> set[tuple[str, ...]]:
    """Shared by names whose words are in another order, or that differ by a letter. Digits must agree."""
    joined = "".join(words)
    forms = {joined, "".join(sorted(words))} - {""}
    if len(joined) >= _SHORTEST_MISSPELT:
        # An initial tells two players apart on purpose.
        initial = len(words) > 1 and len(words[-1]) == 1
        slips = range(len(joined) - initial)
        forms |= {joined[:at] + joined[at + 1 :] for at in slips if not joined[at].isdigit()}
    return {(form,) for form in forms}


def _short_forms(words: list[str]) -> Iterator[tuple[str, ...]]:
    """The first name alone, and with the initial of the last."""
    if len(words) > 1 and not words[-1].isdigit():
        yield (words[0],)
        if len(words[-1]) > 1:
            yield words[0], words[-1][0]
