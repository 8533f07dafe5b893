"""A layout's `colours`."""

from dataclasses import replace

from sheetkit.files.colours import colours_in
from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import Node
from sheetkit.files.syntax.problems import Problems

PALETTE_KEYS = {
    "sky": schemas.key("The space behind everything.", schemas.COLOUR),
    "rock": schemas.key("The crust around the mine.", schemas.COLOUR),
    "accent": schemas.key("The logo's last word and the sheet's number.", schemas.COLOUR),
}
PALETTE = schemas.section(
    "The colours around the fields. Lettering and arrows adapt, so that any choice stays legible.",
    PALETTE_KEYS,
    example={"sky": "#0b3d2e", "rock": "peru", "accent": "#ffe08a"},
)


def read_palette(draft: Draft, node: Node, problems: Problems) -> None:
    draft.palette = replace(draft.palette, **colours_in(node, PALETTE_KEYS, problems))
