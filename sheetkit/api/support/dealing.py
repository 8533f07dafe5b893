"""From a layout and a seed to the pages of one kit."""

import dataclasses
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from random import Random

from sheetkit.api.support.kit_ids import digest_of, kit_of
from sheetkit.files.values import Layout
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.dealing.fairness import Dealer
from sheetkit.galactic.dealing.generator import deal_roll_sheet
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import Box, BoxDesign, deal_box
from sheetkit.paper.pages import DigPage, RollPage

# No two of these look alike, so a seed can be copied from a screen by hand.
_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SEED_LENGTH = 8
_LAST_NUMBER = 2**16 - 1


def fresh_seed() -> str:
    return "".join(secrets.choice(_SEED_LETTERS) for _ in range(_SEED_LENGTH))


def deal(
    source: Design | Sheet, seed: str, matching: bool, numbers: Iterable[int] | None = None
) -> Iterator[DigPage]:
    """Endless, without `numbers`. Each has a Random of its own, so no sheet depends on the others."""
    digest = digest_of(source, unicodedata.normalize("NFC", seed))
    kit, numbers = kit_of(digest), numbers or count(1)
    if isinstance(source, Sheet):
        return (DigPage(source, kit, number) for number in numbers)
    dealer = Dealer(source, roll_page(source, seed).roll_sheet, Random(f"{digest} reference"))
    sheet = lru_cache(1)(lambda number: dealer.deal(number, Random(f"{digest} {number}")))
    return (DigPage(sheet(1 if matching else number), kit, number) for number in numbers)


def sheet_kit(source: object, seed: str) -> int:
    """The kit that `deal` gives, without the cost of dealing."""
    return kit_of(digest_of(source, unicodedata.normalize("NFC", seed)))


def seed_of_game(seed: str, game: int) -> str:
    """For the games of one evening, from 1. Each can be printed again by itself."""
    return f"{seed}/{game}" if game > 1 else seed


def roll_page(source: Design | Sheet, seed: str) -> RollPage:
    """The kit's Roll Sheet, without the cost of dealing a mine."""
    digest = digest_of(source, unicodedata.normalize("NFC", seed))
    if isinstance(source, Sheet):
        return RollPage(source.roll_sheet, kit_of(digest))
    return RollPage(deal_roll_sheet(source, Random(f"{digest} roll sheet")), kit_of(digest))


def deal_cards(design: BoxDesign, seed: str) -> Box:
    """For `print` and `gempacked setup` alike, so that one seed gives both the same Rockets."""
    return deal_box(design, Random(f"{unicodedata.normalize('NFC', seed)!a} box"))


def box_kit(box: Box) -> int:
    """From all the pieces, so that a print for fewer players is of the same kit."""
    return kit_of(digest_of(box.cards, box.tokens))


def copies(page: DigPage) -> Iterator[DigPage]:
    """The page itself, then matching ones with the numbers that follow."""
    yield page
    for number in count(page.number):
        yield dataclasses.replace(page, number=number % _LAST_NUMBER + 1)


def seed_of(given: str | int | None, layout: Layout) -> str:
    """The one given, else the layout's own, else a fresh one."""
    seed = layout.seed if given is None else given
    return fresh_seed() if seed is None else str(seed)
