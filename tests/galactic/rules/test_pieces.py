import pytest
from hypothesis import given

from sheetkit.galactic.rules.mines import Cell
from sheetkit.galactic.rules.pieces import Board, Piece, cells_of, placements
from tests.strategies import mines, roll_sheets


@pytest.mark.parametrize(
    ("text", "count"), [("#", 1), ("##", 2), ("##/##", 1), ("###/.#.", 4), (".##/##.", 4), ("###/#..", 8)]
)
def test_a_piece_has_all_its_turns_and_flips(text, count):
    piece = Piece.parse(text)
    assert str(piece) == text
    assert len(piece.orientations) == count
    assert {turned.shape for turned in piece.orientations} == {piece.shape}


def test_a_cell_is_its_column_letter_and_row_number():
    assert Cell.parse("c12") == Cell(row=11, column=2)
    assert str(Cell(row=0, column=13)) == "N1"


@given(mines(), roll_sheets())
def test_bit_masks_find_the_same_places_as_trying_every_cell(mine, roll_sheet):
    piece = roll_sheet.blue[0][0][0]
    laid = (
        tuple(Cell(cell.row + down, cell.column + right) for cell in turned.cells)
        for turned in piece.orientations
        for down in range(mine.rows)
        for right in range(mine.columns)
    )
    expected = sorted(cells for cells in laid if mine.diggable.issuperset(cells))
    assert sorted(map(cells_of, placements(piece, Board(mine).diggable))) == expected
