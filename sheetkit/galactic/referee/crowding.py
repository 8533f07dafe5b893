"""Proves from the final marks that a pattern had room at every moment of the game.

Suppose that at some moment a piece did not fit. Then no spot among the cells known to be undug touched
a dug cell, so the cells beside those spots were undug too. Starting from the cells that were never dug,
that argument spreads. If it reaches every marked cell on an open side, there was no such moment.
"""

from functools import lru_cache

from sheetkit.galactic.board import beside, cells_of
from sheetkit.galactic.cells import Cell
from sheetkit.galactic.pieces import Piece
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.shapes import Shape, Shapes, shape_of
from sheetkit.galactic.sheet import MAX_MINE_SIDE


def may_not_fit(puzzle: Puzzle, shapes: Shapes) -> bool:
    """False only if the pieces fitted, without flying, at every moment of any game with these marks."""
    board = puzzle.board
    shape = _joined(shapes)
    if shape is None or not shape.coverage(board.diggable) & board.open:
        return True
    undug = board.diggable & ~puzzle.marked
    while spread := beside(shape.coverage(undug)) & board.diggable & ~undug:
        puzzle.budget.spend(len(shape.orientations))
        undug |= spread
    return bool(board.open & ~undug)


@lru_cache(maxsize=256)
def _joined(shapes: Shapes) -> Shape | None:
    """The pieces pushed together into one. Where that fits, they do."""
    cells = list(shapes[0].piece.cells)
    for shape in shapes[1:]:
        layouts = (
            [*cells, *(Cell(cell.row + row, cell.column + column) for cell in cells_of(mask))]
            for mask, _ in shape.orientations
            for row in range(max(cell.row for cell in cells) + 2)
            for column in range(max(cell.column for cell in cells) + 2)
        )
        apart = (Piece.covering(layout) for layout in layouts if len(set(layout)) == len(layout))
        compact = sorted(
            apart, key=lambda piece: (piece.width + piece.height, abs(piece.width - piece.height))
        )
        joined = next((piece for piece in compact if piece.is_connected), None)
        if joined is None or max(joined.width, joined.height) > MAX_MINE_SIDE:
            return None
        cells = list(joined.cells)
    return shape_of(Piece.covering(cells))
