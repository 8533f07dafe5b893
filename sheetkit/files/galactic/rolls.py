"""A dice log, typed on one line or in a record."""

import re

from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.nodes import Items, Node, Pairs, Text, is_empty, items_of, keys_of, number_of
from sheetkit.files.syntax.problems import Mistake, Place, Problems, quoted
from sheetkit.galactic.markings import Rolls
from sheetkit.galactic.pieces import FACES, ROUNDS, Die, Roll

_UNKNOWN = ("?", "??", "-", "_", "x", "null", "none")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


def parse_rolls(text: str) -> Rolls:
    """From "3-5 1-1 ? 6-2": blue, then white, and ? for a round that is not known."""
    problems = Problems()
    rolls = read_rolls(Text(Place("the rolls"), text), problems)
    problems.raise_if_any()
    if not rolls:
        raise SheetkitError('the rolls are empty. Give blue, then white, for each round: "3-5 1-1 6-2".')
    return rolls


def read_rolls(node: Node, problems: Problems) -> Rolls:
    with problems.noting():
        rounds = _split(node) if isinstance(node, Text) and not is_empty(node) else items_of(node, "rolls")
        if len(rounds) > ROUNDS:
            raise Mistake(
                node.place,
                f"{len(rounds)} rolls are given, and a game has {ROUNDS} rounds. "
                "Each round is blue, then white, as in 3-5.",
            )
        return tuple(problems.each(range(len(rounds)), lambda at: _roll(rounds[at], at + 1, problems)))
    return ()


def _split(node: Text) -> list[Node]:
    text = " ".join(_DASHES.sub("-", node.text).split())
    text = re.sub(r"(?<=\d) ([-/:]) (?=\d\b(?![-/:]))", r"\1", text)
    # A comma parts the two dice in "3,5 1,1", and the rounds in "3-5, 1-1".
    text = re.sub(r"(?<![\d/:-])(\d), ?(\d)(?![\d/:-])", r"\1-\2", text)
    return [Text(node.place, part) for part in re.findall(r"[^\s,;()\[\]\u201c\u201d]+", text)]


def _roll(node: Node, number: int, problems: Problems) -> Roll | None:
    if _is_unknown(node):
        return None
    dice: list[Node]
    if isinstance(node, Pairs):
        keys = keys_of(node, "a roll", Die, problems)
        dice = [keys[die] for die in Die if die in keys]
    elif isinstance(node, Items):
        dice = list(node.items)
    else:
        text = _DASHES.sub("-", node.text).strip()
        parts = text if re.fullmatch(r"[\d?]{2}", text) else re.split(r"[-/:, ]+", text)
        dice = [Text(node.place, part) for part in parts]
    if len(dice) != len(Die) or (isinstance(node, Text) and not all(map(_text, dice))):
        given = f", not {quoted(node.text)}" if isinstance(node, Text) else ""
        raise Mistake(node.place, f"round {number} needs two dice, blue then white, as in 3-5{given}.")
    known = [
        number_of(value, f"the {die} die of round {number}", FACES)
        for die, value in zip(Die, dice, strict=True)
        if not _is_unknown(value)
    ]
    # One die alone says nothing for sure about which patterns were on offer.
    return Roll(*known) if len(known) == len(Die) else None


def _text(node: Node) -> str:
    return node.text.strip().lower() if isinstance(node, Text) else ""


def _is_unknown(node: Node) -> bool:
    return is_empty(node) or _text(node) in _UNKNOWN
