"""Commented layouts for a designer to start from."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping

from sheetkit.files.galactic import openings, patterns
from sheetkit.files.galactic.drawing import SIGNS, sign_of
from sheetkit.files.games import GALACTIC, GEMPACKED
from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.elements import DIGGING_ELEMENTS, SIZED_ELEMENTS
from sheetkit.galactic.mine import Bonus, Mine
from sheetkit.galactic.pieces import FACES, Die
from sheetkit.galactic.sheet import Sheet

_WIDTH = 100
_HEADING = """\
# Check it:  sheetkit layout check FILE
# See it:    sheetkit layout preview FILE --watch
# Print it:  sheetkit print FILE
"""
_LEGEND = textwrap.fill(SIGNS, _WIDTH, initial_indent="# ", subsequent_indent="# ")

# Each line that starts with "#" and no space is a setting, ready to be switched on.
_MINE = f"""\
game: galactic
name: NAME
description: A mine of my own.

{_LEGEND}
# Up to 14 x 14. Cells are named from A1 at the top left.
mine: |
  -- -- ?? ?? ?? ?? ?? ?? -- --
  -- ?? ?? ?? ?? ?? ?? ?? ?? --
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? Di Di ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  -- ?? ?? ?? ?? ?? ?? ?? ?? --
  -- -- ?? ?? ?? ?? ?? ?? -- --

# All that follows is optional. Take the # off a setting to use it.

# Where digging may start: north, east, south, west, edge (all four), holes, or cells.
#open: [north, A5, J4-J6]

# Boulders to deal, besides any that you draw.
#boulders: 4

# How many of an element a sheet holds, in runs of how many cells, and how far from an open side.
#elements:
#  gold: {{count: 9, vein: 3}}
#  stellarite: {{depth: 3+}}
#  uranium: 5

# For full rows and columns and surrounded boulders: how many elements to deal, or which ones.
#bonuses:
#  row: 1
#  column: {{A: gold, J: [diamond, lithium], others: 1}}
#  boulder: 2

# Circles of fuel, 0 to 8, and Getterite's boxes, 6 to 9.
#capacity: {{lithium: 8, explodium: 3, uranium: 5}}

# A piece is its rows joined by /, and + joins the pieces of one pattern. Keep the quotes.
#bonus_digs:
#  lithium: {{2: "#", 5: "## + #", 8: "##/##"}}

# What the 5th Gold can buy.
#gold_shop: [diamond, getterite, uranium]

# A face is a pattern, a choice of two, or a pool to deal from.
#roll_sheet:
#  blue:
#    1: "###/.#. or ####"
#  white:
#    2: {{pool: ["##/##", "### + #", "###/#.."]}}

# A name, or hex digits in quotes.
#colours: {{sky: "#0b3d2e", rock: peru, accent: "#ffe08a"}}
"""

_BOX = """\
game: gempacked
name: NAME
description: A box of my own.

# poker, bridge, mini, tarot, or a width and a height as in "57 x 89 mm".
card_size: poker

# All that follows is optional. Take the # off a setting to use it.

# Counts for each deck, or under gold or blue for that one. The seed deals from a range.
#cards:
#  wild_square: 2-3
#  blue: {chomet: 0}

#pips:
#  gold: {wild: 6}

# The first Rockets get the listed recipes. The rest are dealt: so many Geminos, worth so many Pips.
#rockets:
#  rocket_9:
#    count: 6
#    price: 7
#    geminos: 3-4
#    recipes:
#      - [red_square, yellow_square, blue_square, green_pip]

# A name, or hex digits in quotes.
#colours: {red: "#d81b60", green: seagreen}

#titles: {nova: Supernova}
"""


def blank_starter(game: str, name: str) -> str:
    return _HEADING + {GALACTIC: _MINE, GEMPACKED: _BOX}[game].replace("NAME", _scalar(name), 1)


def copy_starter(built_in: str, name: str | None) -> str:
    """A built-in layout's own text, under another name if there is one."""
    if name is None:
        return _HEADING + built_in
    return _HEADING + re.sub("(?m)^name:.*$", lambda _: f"name: {_scalar(name)}", built_in, count=1)


def sheet_starter(sheet: Sheet, name: str) -> str:
    """It gives every key that a sheet depends on, so no later change to the standard layout reaches it."""
    return _HEADING + "\n".join(_sheet_lines(sheet, name)) + "\n"


def _sheet_lines(sheet: Sheet, name: str) -> Iterator[str]:
    mine = sheet.mine
    yield "# Nothing here is left to the deal, so every seed prints the same mine and Roll Sheet."
    yield from (f"game: {GALACTIC}", f"name: {_scalar(name)}", "", _LEGEND, "mine: |")
    for row in range(mine.rows):
        yield "  " + " ".join(sign_of(mine.cells, Cell(row, column)) for column in range(mine.columns))
    yield from ("", "# Where digging may start.", f"open: [{', '.join(openings.written(mine))}]")
    yield from ("", "# What full rows and columns and surrounded boulders pay.", "bonuses:")
    for kind, bonuses in _bonuses(mine).items():
        if bonuses:
            yield f"  {kind}:"
            yield from (f"    {key}: {_bonus(bonus)}" for key, bonus in bonuses.items())
    sizes = ", ".join(f"{element}: {sheet.capacity[element]}" for element in SIZED_ELEMENTS)
    yield from ("", f"capacity: {{{sizes}}}", f"gold_shop: [{', '.join(sheet.gold_shop)}]", "")
    yield "# By circle. A piece is its rows joined by /, and + joins the pieces of one pattern."
    yield "bonus_digs:"
    for element in DIGGING_ELEMENTS:
        digs = sorted(sheet.bonus_digs.get(element, {}).items())
        listed = ", ".join(f'{circle}: "{patterns.written(pattern)}"' for circle, pattern in digs)
        yield f"  {element}: {{{listed}}}" if digs else f"  {element}: none"
    yield from ("", "roll_sheet:")
    for die in Die:
        yield f"  {die}:"
        for number in FACES:
            yield f'    {number}: "{" or ".join(map(patterns.written, sheet.roll_sheet.face(die, number)))}"'


def _bonuses(mine: Mine) -> Mapping[str, Mapping[str, Bonus]]:
    return {
        "row": {str(row + 1): mine.row_bonus.get(row, ()) for row in range(mine.rows)},
        "column": {column_name(column): mine.column_bonus.get(column, ()) for column in range(mine.columns)},
        "boulder": {str(cell): mine.boulder_bonus.get(cell, ()) for cell in mine.boulders},
    }


def _bonus(bonus: Bonus) -> str:
    return f"[{', '.join(bonus)}]" if len(bonus) > 1 else bonus[0] if bonus else "none"


def _scalar(text: str) -> str:
    """In quotes, unless it is plain words."""
    is_plain = re.fullmatch(r"[^\W\d_][\w ]*", text) and text.lower() != "null"
    return text if is_plain else json.dumps(text, ensure_ascii=False)
