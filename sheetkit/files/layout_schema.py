"""The JSON Schema of a layout, put together from the tables that the reader takes its keys from."""

from sheetkit.files.colours import colour_schema
from sheetkit.files.galactic.patterns import FACE
from sheetkit.files.galactic.terms import ELEMENT_WORDS
from sheetkit.files.layout_format import COMMON_KEYS
from sheetkit.files.layouts import FORMATS
from sheetkit.files.syntax import schemas
from sheetkit.scores import GameId


def layout_schema() -> schemas.Schema:
    return {
        # The draft that editors support best.
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sheetkit layout",
        "description": "A mine for Gem Getter Galactic, or a box of GemPacked Cards.",
        "type": "object",
        "required": ["game"],
        "properties": dict(COMMON_KEYS),
        "if": {"properties": {"game": {"const": GameId.GEMPACKED.value}}, "required": ["game"]},
        "then": schemas.table(FORMATS[GameId.GEMPACKED].keys),
        "else": schemas.table(FORMATS[GameId.GALACTIC].keys),
        "definitions": {"colour": colour_schema(), "element": ELEMENT_WORDS, "face": FACE},
    }
