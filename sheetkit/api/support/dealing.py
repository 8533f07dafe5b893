"""From a layout and a seed to the pages of one kit."""

import dataclasses
import hashlib
import json
import secrets
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count
from random import Random

from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.dealing.fairness import Dealer
from sheetkit.galactic.dealing.generator import deal_roll_sheet
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import Box, BoxDesign, deal_box
from sheetkit.paper.pages import DigPage

# No two of these look alike, so a seed can be copied from a screen by hand.
_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SEED_LENGTH = 8
_LAST_NUMBER = 2**16 - 1


def fresh_seed() -> str:
    return "".join(secrets.choice(_SEED_LETTERS) for _ in range(_SEED_LENGTH))


def deal(source: Design | Sheet, seed: str, matching: bool) -> Iterator[DigPage]:
    """Endless. Each number has a Random of its own, so a sheet does not depend on how many are printed."""
    content = json.dumps([_plain(source), unicodedata.normalize("NFC", seed)])
    digest = hashlib.sha256(content.encode()).hexdigest()
    kit = int(digest[:8], 16)
    if isinstance(source, Sheet):
        return copies(DigPage(source, kit, 1))
    roll_sheet = deal_roll_sheet(source, Random(f"{digest} roll sheet"))
    dealer = Dealer(source, roll_sheet, Random(f"{digest} reference"))
    pages = (DigPage(dealer.deal(number, Random(f"{digest} {number}")), kit, number) for number in count(1))
    return copies(next(pages)) if matching else pages


def deal_cards(design: BoxDesign, seed: str) -> Box:
    """For `print` and `gempacked setup` alike, so that one seed gives both the same Rockets."""
    return deal_box(design, Random(f"{unicodedata.normalize('NFC', seed)!a} box"))


def box_kit(box: Box) -> int:
    """From all the pieces, so that a print for fewer players is of the same kit."""
    return int(hashlib.sha256(json.dumps(_plain((box.cards, box.tokens))).encode()).hexdigest()[:8], 16)


def copies(page: DigPage) -> Iterator[DigPage]:
    """The page itself, then matching ones with the numbers that follow."""
    yield page
    for number in count(page.number):
        yield dataclasses.replace(page, number=number % _LAST_NUMBER + 1)


def _plain(value: object) -> object:
    """The same for equal values, in whatever order a layout's keys were written."""
    if dataclasses.is_dataclass(value):
        # A field at its default is left out, so that a release which adds one changes no kit.
        return {
            field.name: _plain(given)
            for field in sorted(dataclasses.fields(value), key=lambda field: field.name)
            if (given := getattr(value, field.name)) != _default_of(field)
        }
    if isinstance(value, Mapping):
        return [_plain(item) for item in sorted(value.items(), key=lambda item: item[0])]
    if isinstance(value, frozenset):
        return [_plain(item) for item in sorted(value)]
    if isinstance(value, tuple | range):
        return [_plain(item) for item in value]
    return value


def _default_of(field: "dataclasses.Field[object]") -> object:
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
