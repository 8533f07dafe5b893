"""One self-contained page for a whole table. It is written sheet by sheet, so it is never all in memory."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from PIL import Image

from sheetkit.galactic.cells import cell_names
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.paper.reading import BLANK, CROSSED_OFF, UNCLEAR
from sheetkit.reports import labels
from sheetkit.reports.figures import Figures
from sheetkit.reports.galactic import diagrams
from sheetkit.reports.galactic import labels as galactic_labels
from sheetkit.reports.games import REPORTS
from sheetkit.reports.pictures import PICTURES
from sheetkit.reports.templating import template

# Opens the flattened photo of the result at this index, if it has one.
Pictures = Callable[[int], Image.Image | None]

_VALUE_LABELS = {BLANK: "blank", UNCLEAR: "unclear", CROSSED_OFF: "crossed off", ".": "dug", "-": "blank"}


def write_report(board: Scoreboard, pictures: Pictures, out: BinaryIO) -> None:
    indexes = {id(result): index for index, result in enumerate(board.results)}

    def sheets(in_full: bool) -> Iterator[tuple[int, Result, Figures]]:
        for result in board.ranking:
            index, game = indexes[id(result)], result.game
            yield (
                index,
                result,
                PICTURES[game].figures_of(result, pictures(index), in_full) if game else Figures(),
            )

    chunks = template("report.html").generate(
        board=board,
        sheets=sheets,
        labels=labels,
        reports=REPORTS,
        steps=galactic_labels,
        diagrams=diagrams,
        cell_names=cell_names,
        value_label=lambda value: _VALUE_LABELS.get(value, value.replace("_", " ")),
    )
    for chunk in chunks:
        out.write(chunk.encode("utf-8", "replace"))
