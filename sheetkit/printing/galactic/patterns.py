"""Dig patterns, as large as their place allows."""

from dataclasses import dataclass

from sheetkit.galactic.pieces import Pattern, Piece
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import WHITE, Rgb
from sheetkit.printing.drawing.paths import line, merged, rectangle
from sheetkit.printing.galactic.theme import SheetPen


@dataclass(frozen=True)
class _Arrangement:
    """Pieces in centred lines, measured in squares."""

    lines: tuple[Pattern, ...]

    @property
    def gap(self) -> float:
        """Wide enough that two pieces never look like one, also where large pieces make squares small."""
        return max(0.6, *(max(piece.width, piece.height) / 4 for pieces in self.lines for piece in pieces))

    @property
    def width(self) -> float:
        return max(map(self.width_of, self.lines))

    @property
    def height(self) -> float:
        return sum(_height(pieces) + self.gap for pieces in self.lines) - self.gap

    def width_of(self, pieces: Pattern) -> float:
        return sum(piece.width + self.gap for piece in pieces) - self.gap

    def square_in(self, box: Rect) -> float:
        return min(box.width / self.width, box.height / self.height)


def largest_square(pattern: Pattern, box: Rect) -> float:
    return max(arrangement.square_in(box) for arrangement in _arrangements(pattern))


def draw_pattern(
    pen: SheetPen, pattern: Pattern, box: Rect, square_mm: float, colour: Rgb, crossed: bool = False
) -> Rect:
    """In the middle of the box, with squares of `square_mm` or as near as fits. Gives the room it took."""
    square_mm = min(square_mm, largest_square(pattern, box))
    arrangement = next(each for each in _arrangements(pattern) if each.square_in(box) >= square_mm)
    with pen.at(*box.centre, square_mm):
        top = -arrangement.height / 2
        for pieces in arrangement.lines:
            left = -arrangement.width_of(pieces) / 2
            for piece in pieces:
                _draw_piece(pen, piece, left, top + (_height(pieces) - piece.height) / 2, colour, crossed)
                left += piece.width + arrangement.gap
            top += _height(pieces) + arrangement.gap
    return Rect.around(*box.centre, arrangement.width * square_mm, arrangement.height * square_mm)


def _draw_piece(pen: SheetPen, piece: Piece, left: float, top: float, colour: Rgb, crossed: bool) -> None:
    squares = [Rect(left + cell.column, top + cell.row, 1, 1) for cell in piece.cells]
    edge = colour.darker(0.5)
    colour = WHITE.darker(0.2) if pen.ink is Ink.TONER else colour
    pen.draw(
        merged(map(rectangle, squares)),
        colour.lighter(0.4 if pen.theme.solid else 0.75),
        edge,
        0.05 if pen.ink is Ink.TONER else 0.08,
    )
    for square in squares:
        if crossed:
            corners = square.grown(-0.28).corners
            pen.draw(line(*corners[::2]) + line(*corners[1::2]), stroke=edge, width_mm=0.1)
        else:
            pen.draw(rectangle(square.grown(-0.2)), colour.lighter(0.62 if pen.theme.solid else 0.92))


def _arrangements(pattern: Pattern) -> list[_Arrangement]:
    """From one line of pieces to one piece a line."""
    # Four pieces go two by two, never three and one.
    return [
        _Arrangement(tuple(pattern[start : start + count] for start in range(0, len(pattern), count)))
        for count in range(len(pattern), 0, -1)
        if (count, len(pattern)) != (3, 4)
    ]


def _height(pieces: Pattern) -> float:
    return max(piece.height for piece in pieces)
