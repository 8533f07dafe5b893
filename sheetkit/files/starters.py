"""Commented layouts for a designer to start from. Each keeps its own title unless a name is given."""

import json
import re

from sheetkit.files.galactic.starters import BLANK_MINE, sheet_lines
from sheetkit.files.gempacked.starters import BLANK_BOX
from sheetkit.galactic.sheet import Sheet
from sheetkit.scores import GameId

_BLANKS = {GameId.GALACTIC: BLANK_MINE, GameId.GEMPACKED: BLANK_BOX}


def blank_starter(game: GameId, name: str | None) -> str:
    return copy_starter(_BLANKS[game], name or None)


def sheet_starter(sheet: Sheet, name: str | None) -> str:
    return copy_starter("\n".join(sheet_lines(sheet)) + "\n", name or None)


def copy_starter(text: str, name: str | None) -> str:
    if name is None:
        return text
    is_plain = re.fullmatch(r"[^\W\d_][\w ]*", name) and name.lower() != "null"
    line = f"name: {name if is_plain else json.dumps(name, ensure_ascii=False)}"
    return re.sub("(?m)^name:.*$", lambda _: line, text, count=1)
