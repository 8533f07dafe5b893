"""The colours that a layout chooses."""

import re
from collections.abc import Iterable

from sheetkit.files.syntax import schemas, spelling
from sheetkit.files.syntax.nodes import QUOTE_HASH, Node, Text, is_null, keys_of, text_of
from sheetkit.files.syntax.problems import Mistake, Problems, quoted

_HEX = r"#?[0-9A-Fa-f]{6}|#[0-9A-Fa-f]{3}"


def colours_in(node: Node, keys: Iterable[spelling.Word], problems: Problems) -> dict[spelling.Word, str]:
    chosen = problems.each_pair(keys_of(node, "colours", keys, problems), lambda _, value: _colour_of(value))
    return {key: colour for key, colour in chosen.items() if colour}


def _colour_of(node: Node) -> str | None:
    """As "#rrggbb", from hex digits or a name of CSS. None where it was left out."""
    if is_null(node):
        if isinstance(node, Text) and re.match(r"#\S", node.comment):
            raise Mistake(node.place, QUOTE_HASH)
        return None
    text = text_of(node, "a colour").lower()
    if re.fullmatch(_HEX, text):
        digits = text.removeprefix("#")
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    named = _named_colours()
    if name := spelling.match(text, named):
        return named[name]
    near = spelling.nearest(text, named)
    advice = f'Did you mean "{near}"?' if near else 'Write a name, or hex digits as in "#e23d4b".'
    raise Mistake(node.place, f"{quoted(text)} is not a colour. {advice}")


def colour_schema() -> schemas.Schema:
    # YAML makes a number of 001100.
    return schemas.either(schemas.matching(_HEX), schemas.word(_named_colours()), {"type": "integer"})


def _named_colours() -> dict[str, str]:
    from PIL import ImageColor

    return {name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in ImageColor.colormap}
