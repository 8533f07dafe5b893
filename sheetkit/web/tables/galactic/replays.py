"""Rounds of a game as the Score screen draws them: paths in which a cell is one unit wide."""

from collections.abc import Iterable
from typing import Any

from sheetkit.galactic.mine import Rock
from sheetkit.galactic.sheet import Sheet
from sheetkit.reports.galactic import diagrams
from sheetkit.reports.galactic.diagrams import Diagram
from sheetkit.reports.galactic.labels import Round, source_label, step_outcome


def replay_view(rounds: Iterable[Round], sheet: Sheet) -> dict[str, Any]:
    ground = diagrams.ground_of(sheet.mine)
    return {
        "columns": ground.columns,
        "rows": ground.rows,
        "rock": diagrams.squares(sheet.mine.cells),
        "things": [(*cell, thing) for cell, thing in sheet.mine.cells.items() if thing is not Rock.EMPTY],
        "rounds": list(map(round_view, diagrams.diagrams_of(rounds))),
    }


def round_view(diagram: Diagram) -> dict[str, Any]:
    return {
        "number": diagram.round.number,
        "roll": diagram.round.roll,
        "before": diagram.dug_before,
        "remark": diagram.remark,
        "marked": [
            {
                "kind": kind,
                "cells": {},
                "squares": diagrams.squares(cells),
                "outline": diagrams.outline(cells),
            }
            for kind, cells in (("marked", diagram.marked), ("faulty", diagram.faulty))
            if cells
        ],
        "steps": [
            {
                "kind": diagrams.piece_kind(step),
                "source": source_label(step),
                "outcome": step_outcome(step),
                "mark": step.mark,
                "cells": {str(cell): cell for cell in step.cells},
                "squares": diagrams.squares(step.cells),
                "outline": diagrams.outline(step.cells),
            }
            for step in diagram.round.steps
        ],
    }
