"""Dig patterns and die faces, as a layout writes them."""

import re

from sheetkit.files.nodes import QUOTE_HASH, Items, Node, Pairs, Text, is_null, keys_of, number_of, text_of
from sheetkit.files.problems import Mistake, Problems, quoted
from sheetkit.galactic.design import FacePool
from sheetkit.galactic.pieces import Pattern, Piece
from sheetkit.galactic.sheet import MAX_OPTIONS, pattern_problems

POOL_KEYS = ("pool", "options")
# Four pieces of 5 x 5 with generous spacing are far shorter.
_LONGEST_PATTERN = 400


def read_pattern(node: Node, what: str) -> Pattern:
    text = text_of(node, what)
    if isinstance(node, Text) and node.comment and (not text or text.endswith("+")):
        raise Mistake(node.place, QUOTE_HASH)
    pieces = "".join(text.split()).split("+")
    if len(text) > _LONGEST_PATTERN or not all("#" in piece and set(piece) <= set("#./") for piece in pieces):
        raise Mistake(
            node.place,
            f"{what} is {quoted(text)}, which is not a pattern. Draw it with # and ., with / between rows "
            'and + between pieces: "##/#. + #".',
        )
    pattern = tuple(map(Piece.parse, pieces))
    if problem := next(pattern_problems(pattern, what), None):
        raise Mistake(node.place, problem)
    return pattern


def read_face(node: Node, what: str, problems: Problems) -> FacePool:
    """One pattern, two with "or" between them or in a list, or a pool to deal from."""
    if not isinstance(node, Pairs):
        choices = _choices(node)
        if not 1 <= len(choices) <= MAX_OPTIONS:
            raise Mistake(
                node.place,
                f"{what} has {len(choices)} options, and a face has 1 to {MAX_OPTIONS}. "
                "To deal from more, write {pool: [...]}.",
            )
        return FacePool(_patterns(choices, what, problems), len(choices))
    keys = keys_of(node, "a dealt face", POOL_KEYS, problems)
    if "pool" not in keys or not (choices := _choices(keys["pool"])):
        raise Mistake(node.place, f'{what} needs a "pool" of patterns to deal from.')
    patterns = _patterns(choices, what, problems)
    if "options" not in keys or is_null(keys["options"]):
        return FacePool(patterns)
    options = number_of(keys["options"], f"the options of {what}", range(1, MAX_OPTIONS + 1))
    if options > len(choices):
        raise Mistake(node.place, f"{what} has {options} options, but only one pattern in its pool.")
    return FacePool(patterns, options)


def _choices(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Items):
        return node.items
    if isinstance(node, Text) and len(parts := re.split(r"\bor\b", node.text, flags=re.IGNORECASE)) > 1:
        return tuple(Text(node.place, part, comment=node.comment) for part in parts)
    return (node,)


def _patterns(choices: tuple[Node, ...], what: str, problems: Problems) -> tuple[Pattern, ...]:
    patterns = []
    for choice in choices:
        with problems.noting():
            patterns.append(read_pattern(choice, what))
    return tuple(patterns)
