"""Two Dig Sheets on one upright leaf. Each is a whole page of format 1, only smaller."""

from typing import NamedTuple

from sheetkit.paper.markers import FRAME
from sheetkit.paper.pages import Paper
from sheetkit.paper.rect import Rect

# Handwriting in smaller cells is too hard to read.
SMALLEST_CELL_MM = 8
# No home printer reaches nearer to the paper's edge.
_MARGIN_MM = 6.4
_TO_THE_CUT_MM = 1.8


class Half(NamedTuple):
    """Where the top left of a sheet's page lies on the leaf."""

    x: float
    y: float
    scale: float

    def placed(self, box: Rect) -> Rect:
        return Rect(*(self.scale * mm for mm in box)).moved(self.x, self.y).rounded()


def leaf_size_mm(paper: Paper) -> tuple[float, float]:
    height, width = paper.size_mm
    return width, height


def halves_of(paper: Paper) -> tuple[Half, Half]:
    (width, height), (page_width, page_height) = leaf_size_mm(paper), paper.size_mm
    scale = (height / 2 - _MARGIN_MM - _TO_THE_CUT_MM) / FRAME.height
    upper, lower = (
        Half((width - scale * page_width) / 2, top - scale * (page_height - FRAME.height) / 2, scale)
        for top in (_MARGIN_MM, height / 2 + _TO_THE_CUT_MM)
    )
    return upper, lower
