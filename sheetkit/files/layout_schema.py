"""The JSON Schema of a layout, put together from the tables that the reader takes its keys from."""

from sheetkit.files.colours import colour_schema
from sheetkit.files.galactic.patterns import face_schema
from sheetkit.files.games import GEMPACKED
from sheetkit.files.layouts import BOX_LAYOUT_KEYS, COMMON_KEYS, LAYOUT_KEYS
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import element_schema


def layout_schema() -> schemas.Schema:
    return {
        # The draft that editors support best.
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sheetkit layout",
        "description": "A mine for Gem Getter Galactic, or a box of GemPacked Cards.",
        "type": "object",
        "required": ["game"],
        "properties": dict(COMMON_KEYS),
        "if": {"properties": {"game": {"const": GEMPACKED}}, "required": ["game"]},
        "then": schemas.table(BOX_LAYOUT_KEYS),
        "else": schemas.table(LAYOUT_KEYS),
        "definitions": {"colour": colour_schema(), "element": element_schema(), "face": face_schema()},
    }
