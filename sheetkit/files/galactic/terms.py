"""Elements and cells as people type them."""

import re
from collections.abc import Iterable

from sheetkit.files.syntax import schemas, spelling
from sheetkit.files.syntax.nodes import Node, Text, text_of, word_of
from sheetkit.files.syntax.problems import Mistake, Problems, quoted
from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element

ELEMENT: schemas.Schema = {"allOf": [{"$ref": "#/definitions/element"}]}
_BY_SYMBOL = {element.symbol: element for element in Element}
ELEMENT_WORDS = schemas.word([*Element, *_BY_SYMBOL])


def element_named(text: str) -> Element | None:
    """By its name or its two letters."""
    return spelling.match(text, Element) or _BY_SYMBOL.get(text.strip().title())


def element_of(node: Node) -> Element:
    return element_named(text_of(node, "an element")) or word_of(node, "an element", Element)


def elements_in(items: Iterable[Node], problems: Problems) -> tuple[Element, ...]:
    return tuple(problems.each((name for item in items for name in _parted(item)), element_of))


def _parted(node: Node) -> list[Node]:
    """Elements with only spaces between them, as in "Au Li"."""
    parts = node.text.split(maxsplit=len(Element)) if isinstance(node, Text) else []
    is_list = len(parts) > 1 and all(map(element_named, parts))
    return [Text(node.place, part) for part in parts] if is_list else [node]


def cell_of(name: Text) -> Cell:
    try:
        return Cell.parse(re.sub(r"^([A-Za-z]) ?0?", r"\1", name.text.strip()))
    except ValueError:
        raise Mistake(
            name.place,
            f"{quoted(name.text)} is not a cell. Write its column letter and row number, as in C1.",
        ) from None
