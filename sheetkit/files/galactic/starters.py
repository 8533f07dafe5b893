"""Commented Galactic layouts: a blank one, and one that prints a given sheet."""

import textwrap
from collections.abc import Iterator, Mapping

from sheetkit.files.galactic import openings, patterns
from sheetkit.files.galactic.drawing import SIGNS, sign_of
from sheetkit.files.layout_format import UNNAMED
from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.elements import DIGGING_ELEMENTS, SIZED_ELEMENTS
from sheetkit.galactic.mine import Bonus, Mine
from sheetkit.galactic.pieces import FACES, Die
from sheetkit.galactic.sheet import Sheet

_WIDTH = 100
_LEGEND = textwrap.fill(SIGNS, _WIDTH, initial_indent="# ", subsequent_indent="# ")

# Each line that starts with "#" and no space is a setting, ready to be switched on.
BLANK_MINE = f"""\
game: galactic
name: My Mine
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

# A credit on the pages, and their language: en, de, fr, es or a .po file.
#author: Me
#language: en

# Your own pictures, as in art: {{logo: logo.png, background: sky.jpg, icons: {{gold: coin.svg}}}}
#art: {{}}
"""


def sheet_lines(sheet: Sheet) -> Iterator[str]:
    """It gives every key that a sheet depends on, so no later change to the standard layout reaches it."""
    mine = sheet.mine
    yield "# Nothing here is left to the deal, so every seed prints the same mine and Roll Sheet."
    yield from ("game: galactic", f"name: {UNNAMED}", "", _LEGEND, "mine: |")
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
