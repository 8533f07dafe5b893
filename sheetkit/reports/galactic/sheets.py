"""A blank sheet's content as plain values, for `inspect`."""

from collections.abc import Iterable
from typing import Any

from sheetkit.galactic.cells import column_name
from sheetkit.galactic.elements import DIGGING_ELEMENTS, Element
from sheetkit.galactic.pieces import FACES, Die, RollSheet
from sheetkit.galactic.sheet import Sheet


def sheet_to_mapping(sheet: Sheet) -> dict[str, Any]:
    mine = sheet.mine
    return {
        "columns": mine.columns,
        "rows": mine.rows,
        "cells": {str(cell): str(ground) for cell, ground in sorted(mine.cells.items())},
        "open": _words(sorted(mine.open)),
        "row_bonus": {str(row + 1): _words(bonus) for row, bonus in sorted(mine.row_bonus.items())},
        "column_bonus": {column_name(at): _words(bonus) for at, bonus in sorted(mine.column_bonus.items())},
        "boulder_bonus": {str(cell): _words(bonus) for cell, bonus in sorted(mine.boulder_bonus.items())},
        "capacity": {str(element): sheet.capacity[element] for element in Element},
        "bonus_digs": {
            str(element): {str(circle): _words(pattern) for circle, pattern in sorted(patterns.items())}
            for element in DIGGING_ELEMENTS
            if (patterns := sheet.bonus_digs.get(element))
        },
        "gold_shop": _words(sheet.gold_shop),
        "roll_sheet": roll_sheet_to_mapping(sheet.roll_sheet),
    }


def roll_sheet_to_mapping(roll_sheet: RollSheet) -> dict[str, Any]:
    return {
        str(die): {
            str(number): [_words(option) for option in roll_sheet.face(die, number)] for number in FACES
        }
        for die in Die
    }


def _words(values: Iterable[object]) -> list[str]:
    return list(map(str, values))
