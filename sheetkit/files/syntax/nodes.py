"""A document's values as they were typed, each with its line, and how to take them as what is wanted."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.problems import Key, Mistake, Place, Problems, quoted

# Far more than a sheet has room for; it only keeps a wrong file out of the reports.
MAX_NAME_LENGTH = 200
QUOTE_HASH = (
    'YAML takes all after a bare # for a comment. Put the value in quotes, as in "#", '
    "or start a picture with | after its key."
)


@dataclass(frozen=True)
class Text:
    place: Place
    # Empty for null.
    text: str
    # A `|` block: its lines are the file's lines, from the one after `place`.
    is_block: bool = False
    # Typed on several lines without a `|`, which YAML has joined into one.
    is_folded: bool = False
    # What followed on the line, from its #; or else a row of the value that YAML took for a comment.
    comment: str = ""


@dataclass(frozen=True)
class Items:
    place: Place
    items: tuple["Node", ...]


@dataclass(frozen=True)
class Pairs:
    place: Place
    pairs: tuple[tuple[Text, "Node"], ...]


Node = Text | Items | Pairs


def is_null(node: Node) -> bool:
    return isinstance(node, Text) and not node.text.strip()


def is_empty(node: Node) -> bool:
    if isinstance(node, Text):
        return node.text.strip().lower() in ("", "none")
    return not (node.items if isinstance(node, Items) else node.pairs)


def text_of(node: Node, what: str) -> str:
    if not isinstance(node, Text):
        raise Mistake(node.place, f"{what} must be one value, not a list. If it is text, put it in quotes.")
    return node.text.strip()


def tidy_name(name: str) -> str:
    """On one line, with plain spaces, and without the codes that would steer a terminal."""
    spaced = " ".join(re.sub(r"\x1b\[[\d;]*m", "", name).split())
    return re.sub("[\x00-\x1f\x7f-\x9f]", "", spaced).strip()


def name_of(node: Node, what: str = "the name") -> str:
    name = text_of(node, what)
    # "Table #3" is a name, though YAML sees a comment.
    if isinstance(node, Text) and re.match(r"#\d", node.comment):
        name += " " + re.split(r"\s#\s", node.comment)[0]
    name = tidy_name(name)
    if len(name) > MAX_NAME_LENGTH:
        raise Mistake(node.place, f"{what} is too long: the limit is {MAX_NAME_LENGTH} characters.")
    if re.search("[\ud800-\udfff]", name):
        raise Mistake(node.place, f"{what} has a broken character. Type it again.")
    return name


def number_of(node: Node, what: str, allowed: range) -> int:
    text = text_of(node, what)
    # A spreadsheet writes 3 as 3.0, and a word processor curls the quotes.
    digits = re.fullmatch(r"\+?(\d{1,9})(?:\.0*)?", text.strip("\u2018\u2019\u201c\u201d"))
    if not digits or int(digits[1]) not in allowed:
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        raise Mistake(node.place, f"{what} must be {wanted}, not {quoted(text) if text else 'empty'}.")
    return int(digits[1])


def span_of(node: Node, what: str, allowed: range) -> range:
    if isinstance(node, Items):
        ends = list(node.items)
    elif isinstance(node, Pairs):
        raise Mistake(node.place, f"{what} must be a number, or a range such as 3-5.")
    else:
        parts = re.split(r"(?<=[\d ])(?:[-\u2010-\u2015]|\.\.|to)", node.text, maxsplit=2)
        ends = [Text(node.place, part) for part in parts]
    numbers = [number_of(end, what, allowed) for end in ends]
    if len(numbers) not in (1, 2) or numbers[0] > numbers[-1]:
        raise Mistake(node.place, f"{what} must be a number, or a range from low to high, such as 3-5.")
    return range(numbers[0], numbers[-1] + 1)


def flag_of(node: Node, what: str) -> bool:
    text = text_of(node, what).lower()
    if text not in ("true", "yes", "on", "y", "1", "false", "no", "off", "n", "0"):
        raise Mistake(node.place, f"{what} must be true or false, not {quoted(text)}.")
    return text in ("true", "yes", "on", "y", "1")


def word_of(node: Node, what: str, choices: Iterable[spelling.Word]) -> spelling.Word:
    text, choices = text_of(node, what), tuple(choices)
    if word := spelling.match(text, choices):
        return word
    raise Mistake(node.place, f"{quoted(text)} is not {what}. {spelling.advice(text, choices)}")


def items_of(node: Node, what: str, separator: str = r"[,;]") -> Sequence[Node]:
    """A list may also be typed without its brackets."""
    if is_empty(node):
        return ()
    if isinstance(node, Pairs):
        raise Mistake(node.place, f"{what} must be a list, as in [a, b], without keys.")
    if isinstance(node, Items):
        return node.items
    return [Text(node.place, part) for part in re.split(separator, node.text) if part.strip()]


def pairs_of(node: Node, what: str, key_of: Callable[[Text], Key], problems: Problems) -> dict[Key, Node]:
    """Keys that mean the same count as given twice, however they are spelt."""
    if is_empty(node):
        return {}
    if not isinstance(node, Pairs):
        raise Mistake(node.place, f'{what} must be pairs of "key: value", with a space after each colon.')
    values: dict[Key, Node] = {}
    places: dict[Key, Place] = {}
    for name, value in node.pairs:
        with problems.noting():
            key = key_of(name)
            if key in places:
                first = f", first on line {places[key].line}" if places[key].line else ""
                raise Mistake(name.place, f"{quoted(name.text)} is given twice{first}. Keep only one.")
            values[key], places[key] = value, name.place
    return values


def keys_of(
    node: Node, what: str, keys: Iterable[spelling.Word], problems: Problems
) -> dict[spelling.Word, Node]:
    keys = tuple(keys)
    return pairs_of(node, what, lambda name: word_of(name, f"a key of {what}", keys), problems)


def filled(values: Mapping[Key, Node]) -> dict[Key, Node]:
    """A key without a value is as good as left out."""
    return {key: node for key, node in values.items() if not is_null(node)}


def lines_of(node: Node, key: str) -> list[Text]:
    """The rows of a picture, from a block of text or a list, without the blank ones."""
    if isinstance(node, Text) and not node.is_folded:
        source, first = node.place.source, node.place.line + 1
        return [
            Text(Place(source, first + index) if node.is_block else node.place, line.strip())
            for index, line in enumerate(node.text.split("\n"))
            if line.strip()
        ]
    rows = [item for item in node.items if isinstance(item, Text)] if isinstance(node, Items) else []
    if not isinstance(node, Items) or len(rows) < len(node.items):
        raise Mistake(
            node.place, f'a picture needs a | after its key, as in "{key}: |", then one row a line.'
        )
    return rows
