"""The frame that every page shares, and the eight ArUco markers around it."""

from collections.abc import Mapping

from sheetkit.paper.pages import Paper
from sheetkit.paper.rect import Rect

# The same frame is centred on A4 and on Letter, so a reader need not know the paper to find the code.
FRAME = Rect(0, 0, 266, 197)
MARKER_MM = 10
# Bare paper on every side of a marker.
MARKER_QUIET_MM = 1.5
# Clockwise from the top left, in the frame. A Dig Sheet has ids 0 to 7 there, a Roll Sheet 8 to 15.
MARKER_BOXES = tuple(
    Rect(x, y, MARKER_MM, MARKER_MM)
    for x, y in ((0, 0), (140, 0), (256, 0), (256, 93.5), (256, 187), (140, 187), (0, 187), (0, 93.5))
)
DIG_SHEET_IDS = range(8)
ROLL_SHEET_IDS = range(8, 16)
# The code's symbol and its quiet zone lie within this box of the frame, at its top right.
CODE_AREA = Rect(194, 0, 60, 60)
CODE_QUIET_MODULES = 3

# OpenCV's DICT_4X4_50: the inner 4 x 4 squares in reading order, 1 for white.
_PATTERNS = (
    0xB532, 0x0F9A, 0x332D, 0x9946, 0x549E, 0x79CD, 0x9E2E, 0xC4F2,
    0xFEDA, 0xCF56, 0xF991, 0x11A7, 0x0EB7, 0x2A0F, 0x24B1, 0x263E,
)  # fmt: skip


def frame_on(paper: Paper) -> Rect:
    width, height = paper.size_mm
    return Rect.around(width / 2, height / 2, FRAME.width, FRAME.height).rounded()


def markers_on(paper: Paper, ids: range) -> Mapping[int, Rect]:
    frame = frame_on(paper)
    return {id_: box.moved(frame.x, frame.y) for id_, box in zip(ids, MARKER_BOXES, strict=True)}


def marker_squares(marker_id: int) -> tuple[tuple[bool, ...], ...]:
    """Six rows of six squares, True for black."""
    return tuple(tuple(not white for white in row) for row in framed_bits(_PATTERNS[marker_id], 4))


def framed_bits(pattern: int, side: int) -> tuple[tuple[bool, ...], ...]:
    """A square of bits in reading order, within a frame of False."""
    inner, lines = range(1, side + 1), range(side + 2)
    return tuple(
        tuple(y in inner and x in inner and bool(pattern >> side * (side + 1 - y) - x & 1) for x in lines)
        for y in lines
    )
