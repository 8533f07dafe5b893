"""The mine after each round of a replay, as paths for a small SVG picture. A cell is one unit wide."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Mine
from sheetkit.galactic.play import Step
from sheetkit.reports.galactic.labels import Round


@dataclass(frozen=True)
class Ground:
    """What all of a sheet's diagrams share."""

    columns: tuple[str, ...]
    rows: int
    rock: str
    boulders: tuple[Cell, ...]


@dataclass(frozen=True)
class Diagram:
    round: Round
    dug_before: str
    # For a round with no steps: why, the cells that have its number, and those that break a rule.
    remark: str = ""
    marked: tuple[Cell, ...] = ()
    faulty: tuple[Cell, ...] = ()


def ground_of(mine: Mine) -> Ground:
    return Ground(
        tuple(map(column_name, range(mine.columns))), mine.rows, squares(mine.diggable), mine.boulders
    )


def diagrams_of(rounds: Iterable[Round]) -> Iterator[Diagram]:
    dug: list[Cell] = []
    for played in rounds:
        yield Diagram(played, squares(dug))
        dug += [cell for step in played.steps for cell in step.cells]


def squares(cells: Iterable[Cell]) -> str:
    return "".join(f"M{cell.column} {cell.row}h1v1h-1z" for cell in sorted(cells))


def outline(cells: Iterable[Cell]) -> str:
    """The edges that no two of the cells share."""
    inside = set(cells)
    return "".join(
        edge
        for row, column in sorted(inside)
        for neighbour, edge in (
            ((row - 1, column), f"M{column} {row}h1"),
            ((row + 1, column), f"M{column} {row + 1}h1"),
            ((row, column - 1), f"M{column} {row}v1"),
            ((row, column + 1), f"M{column + 1} {row}v1"),
        )
        if neighbour not in inside
    )


def piece_kind(step: Step) -> str:
    if isinstance(step.source, Element):
        return "explosion" if step.source is Element.EXPLODIUM else "bonus"
    return str(step.source)
