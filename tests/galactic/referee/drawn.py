"""A small sheet and games on it, drawn as text."""

from dataclasses import replace

from sheetkit.galactic.referee import rule_on
from sheetkit.galactic.rules.mines import Cell, Element, Mine, Rock, outer_edge
from sheetkit.galactic.rules.pieces import Piece, Roll, RollSheet
from sheetkit.galactic.rules.sheets import STANDARD_SCORING, Mark, Markings, Sheet, track_lengths

_GROUND = {element.symbol: element for element in Element} | {"..": Rock.EMPTY, "##": Rock.BOULDER}
SIDE = 8


def _pattern(text):
    return tuple(Piece.parse(piece) for piece in text.split(" + "))


def _die(*faces):
    return tuple((_pattern(face),) for face in faces)


ROLL_SHEET = RollSheet(
    blue=_die("##", "###/.#.", "###", "##/##", "###/#..", "####"),
    white=_die("##/#.", "#####", "###/###", "# + # + # + #", "## + ##", "###/#.#"),
)


def sheet(drawing="", side=SIDE, **changes):
    """The drawing is the top left of a square of plain rock. Rows are joined by `/`."""
    cells = {Cell(row, column): Rock.EMPTY for row in range(side) for column in range(side)}
    for row, line in enumerate(drawing.split("/")):
        cells.update({Cell(row, column): _GROUND[word] for column, word in enumerate(line.split())})
    fuels = {Element.LITHIUM: 2, Element.EXPLODIUM: 2, Element.URANIUM: 2}
    plain = Sheet(
        Mine(side, side, cells, outer_edge(cells)),
        {**track_lengths(STANDARD_SCORING), Element.GETTERITE: 6, **fuels},
        {
            Element.LITHIUM: {1: _pattern("#"), 2: _pattern("##")},
            Element.EXPLODIUM: {1: _pattern("##"), 2: _pattern("###")},
        },
        (Element.DIAMOND, Element.GETTERITE, Element.LITHIUM, Element.EXPLODIUM, Element.URANIUM),
        ROLL_SHEET,
    )
    return replace(plain, **changes)


def markings(marks, rolls="", **choices):
    """`marks` is rows joined by `/`, with `-` for undug. `rolls` is like "12 ?? 35", then 1-2 to the end."""
    log = [None if roll == "??" else Roll(*map(int, roll)) for roll in (rolls.split() + ["12"] * 9)[:9]]
    marked = {
        Cell(row, column): Mark(mark)
        for row, line in enumerate(marks.split("/"))
        for column, mark in enumerate(line)
        if mark != "-"
    }
    return Markings(marked, tuple(log), **choices)


def judge(drawing, marks, rolls="", effort=1, **choices):
    return rule_on(sheet(drawing), markings(marks, rolls, **choices), effort)


def summary(ruling):
    """The verdict, and each fault's rule, round and cells."""
    return ruling.verdict, *(
        (fault.rule, fault.round, " ".join(map(str, fault.cells))) for fault in ruling.faults
    )
