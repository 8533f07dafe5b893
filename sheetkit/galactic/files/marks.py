"""A record's marks and dice."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase

from sheetkit.documents.problems import Mistake, Place, Problems, quoted
from sheetkit.documents.yaml import (
    Items,
    Node,
    Pairs,
    Text,
    is_empty,
    items_of,
    keys_of,
    lines_of,
    number_of,
    pairs_of,
    text_of,
)
from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.mines import cell_of
from sheetkit.galactic.rules.mine import Cell, Mine
from sheetkit.galactic.rules.pieces import FACES, Die, Roll
from sheetkit.galactic.rules.sheet import MAX_ROUNDS, Mark, Rolls
from sheetkit.messages import counted

UNDUG = "-"
# What people and their word processors put for a cross, a dot and a cell that is not dug.
_LOOKALIKES = str.maketrans("×·•\u2013\u2014\u2212_#", "X..-----")
_PICTURE_LETTERS = frozenset("".join(Mark) + "0|: \t" + UNDUG)


def read_marks(node: Node, mine: Mine | None, problems: Problems) -> dict[Cell, Mark]:
    """Without a mine, because the code was unusable, only the spelling is checked."""
    if is_empty(node):
        return {}
    if isinstance(node, Pairs):
        typed = pairs_of(node, "marks", cell_of, problems)
    else:
        typed = _picture(node, mine, problems) if mine else {}
    marks = problems.each_pair(dict(sorted(typed.items())), lambda cell, value: _mark(value, cell, mine))
    return {cell: mark for cell, mark in marks.items() if mark}


def picture_lines(marks: Mapping[Cell, Mark], mine: Mine) -> Iterator[str]:
    yield f"# {' '.join(ascii_uppercase[: mine.columns])}\nmarks: |"
    for row in range(mine.rows):
        signs = " ".join(marks.get(Cell(row, column), UNDUG) for column in range(mine.columns))
        yield f"  {signs}  | {row + 1}"


def _mark(node: Node, cell: Cell, mine: Mine | None) -> Mark | None:
    text = text_of(node, f"the mark in {cell}")
    sign = re.sub(r"(?<=^\d)\.0$", "", text.strip("\u2018\u2019\u201c\u201d")).upper().translate(_LOOKALIKES)
    if sign in ("", UNDUG):
        return None
    if sign not in tuple(Mark):
        raise Mistake(
            node.place,
            f"{quoted(text)} in {cell} is not a mark. Use a round (1-{MAX_ROUNDS}), "
            "a bonus dig (L, R, T, P), X for an explosion, . for dug, or - for not dug.",
        )
    if mine and cell not in mine.cells:
        raise Mistake(node.place, f"{cell} is outside this sheet's mine, so it cannot be marked.")
    return Mark(sign)


def _picture(node: Node, mine: Mine, problems: Problems) -> dict[Cell, Node]:
    rows = [(line.place, text) for line in lines_of(node, "marks") if (text := _without_comment(line.text))]
    if rows and re.sub(r"[\s|]", "", rows[0][1]).upper() == ascii_uppercase[: mine.columns]:
        del rows[0]
    if len(rows) != mine.rows:
        raise Mistake(
            node.place,
            f"the picture has {counted(len(rows), 'row')}, and this sheet's mine has {mine.rows}. "
            'Give every row on a line of its own under "marks: |", or give cells, as in {C1: 1, C2: 1}.',
        )
    # Only if every row has its number: one that starts with a round may just be a mark too long.
    numbered = all(re.match(rf"{row}\b", text) for row, (_, text) in enumerate(rows, 1))
    typed: dict[Cell, Node] = {}
    for row, (place, text) in enumerate(rows):
        with problems.noting():
            signs = _signs(text, row + 1, mine.columns, numbered, place)
            typed.update({Cell(row, column): Text(place, sign) for column, sign in enumerate(signs)})
    return typed


def _without_comment(line: str) -> str:
    # A # may also stand for a boulder, so only one with words after it starts a comment.
    comment = re.search(r"(?:^|\s)#", line)
    if comment and set(line[comment.end() :].upper().translate(_LOOKALIKES)) - _PICTURE_LETTERS:
        return line[: comment.start()]
    return line


def _signs(text: str, number: int, columns: int, numbered: bool, place: Place) -> str:
    signs = "".join(text.replace("\u2026", "...").split())
    signs = re.sub(rf"^{number}[|:]|\|{number}$", "", signs).replace("|", "")
    if numbered and len(signs) == columns + len(str(number)):
        signs = signs.removeprefix(str(number))
    if len(signs) != columns:
        raise Mistake(
            place,
            f"row {number} of the picture has {len(signs)} cells, and the mine is {columns} wide. "
            "Write - for every place that is not dug, boulders and those outside the mine too.",
        )
    return signs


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


def read_rolls(node: Node, problems: Problems, most: int = MAX_ROUNDS) -> Rolls:
    with problems.noting():
        rounds = _split(node) if isinstance(node, Text) and not is_empty(node) else items_of(node, "rolls")
        if len(rounds) > MAX_ROUNDS or not all(map(_is_unknown, rounds[most:])):
            raise Mistake(
                node.place,
                f"{len(rounds)} rolls are given, and this game has no more than {most} rounds. "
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
