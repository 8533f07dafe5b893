"""What a kit's id and its deal are hashed from. Prints depend on the keys here, so they never change."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from sheetkit.galactic import pieces
from sheetkit.galactic.dealing.design import Deposit, Design, FacePool
from sheetkit.galactic.mine import Mine
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import Piece


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=_plain, sort_keys=True).encode()).hexdigest()


def kit_of(digest: str) -> int:
    return int(digest[:8], 16)


def _plain(it: object) -> object:
    """For what JSON has no form of. Give a new field a default in `_unless`, so that it changes no kit."""
    match it:
        case Design():
            return (
                {"columns": it.columns, "rows": it.rows, "cells": _pairs(it.cells), **_tracks(it)}
                | {"dealt_boulders": it.dealt_boulders, "blue": it.blue, "white": it.white}
                | {"row_bonus": it.row_bonus, "column_bonus": it.column_bonus}
                | {"boulder_bonus": it.boulder_bonus, **_unless(None, open=it.open)}
                | _unless([], deposits=_pairs(it.deposits), pinned_row_bonus=_pairs(it.pinned_row_bonus))
                | _unless([], pinned_column_bonus=_pairs(it.pinned_column_bonus))
                | _unless([], pinned_boulder_bonus=_pairs(it.pinned_boulder_bonus))
            )
        case Sheet():
            return {"mine": it.mine, "roll_sheet": it.roll_sheet, **_tracks(it)}
        case Mine():
            return (
                {"columns": it.columns, "rows": it.rows, "cells": _pairs(it.cells), "open": it.open}
                | _unless([], row_bonus=_pairs(it.row_bonus), column_bonus=_pairs(it.column_bonus))
                | _unless([], boulder_bonus=_pairs(it.boulder_bonus))
            )
        case Deposit():
            return _unless(None, count=it.count, depth=it.depth) | _unless(1, vein=it.vein)
        case FacePool():
            return {"patterns": it.patterns} | _unless(1, options=it.options)
        case pieces.RollSheet():
            return {"blue": it.blue, "white": it.white}
        case pieces.Piece():
            return {"cells": it.cells}
        case Piece():
            return {"item": it.item, "deck": it.deck, "copy": it.copy} | _unless((), recipe=it.recipe)
        case frozenset() | range():
            return sorted(it)
    raise TypeError(f"{type(it).__name__} has no place in a kit's id")


def _tracks(it: Design | Sheet) -> dict[str, object]:
    digs = {element: _pairs(patterns) for element, patterns in it.bonus_digs.items()}
    return {"capacity": _pairs(it.capacity), "bonus_digs": _pairs(digs), "gold_shop": it.gold_shop}


def _pairs(mapping: Mapping[Any, object]) -> list[object]:
    """The same in whatever order a layout's keys were written."""
    return [(key, mapping[key]) for key in sorted(mapping)]


def _unless(default: object, **fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value != default}
