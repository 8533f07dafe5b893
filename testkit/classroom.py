"""A class that plays the sheets of a printed kit, and the scanner's PDF of the stack."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

import sheetkit
from sheetkit.galactic.art.document import DigPrint
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.formats.code import from_text
from sheetkit.galactic.formats.pages import DigPage
from testkit import composites, office
from testkit.synthetic.photo import Desk
from testkit.synthetic.scribe import Habit, pick_pen
from testkit.synthetic.strokes import drawn_hand
from testkit.writers import hand_of

_SCANNER = office.Scanner(dpi=200, tones="grey", suffix=".pdf", skew_degrees=0.7)


def games_of(kit: Path) -> list[list[DigPrint]]:
    games: dict[int, list[DigPrint]] = {}
    for info in sheetkit.inspect(kit):
        if info.code and isinstance(page := from_text(info.code), DigPage):
            games.setdefault(page.kit, []).append(DigPrint(page, "Class", player=info.name or ""))
    return list(games.values())


def played_and_scanned(
    sheets: Sequence[DigPrint], seed: str, data: Path | None = None
) -> tuple[bytes, dict[str, int]]:
    """The PDF, in any order, and each player's true total. Without `data`, the strokes are drawn in code."""
    chance = Random(seed)
    random, rolls = np.random.default_rng(chance.getrandbits(64)), roll_dice(chance)
    sides, totals = [], {}
    for sheet in chance.sample(sheets, len(sheets)):
        game = Player(tries=2).play(sheet.page.sheet, rolls, chance)
        hand = hand_of(composites.materials_in(data).writers, random) if data else drawn_hand(random)
        desk = Desk(sheet, hand, pick_pen("ballpoint", random), Habit(), random)
        desk.play(game)
        sides.append(office.scanned_side(desk.finished(), desk.px_per_mm, _SCANNER, random))
        totals[sheet.player] = game.score().total
    return office.stack_of(sides, _SCANNER), totals
