"""What a printed page says about itself, the markers around it, and what a player hands in."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from sheetkit.drawing.paper import Ink, Paper, Rect, framed_bits
from sheetkit.galactic import GAME
from sheetkit.galactic.rules.mines import NO_NAMES, Names
from sheetkit.galactic.rules.pieces import Roll, RollSheet
from sheetkit.galactic.rules.sheets import Haul, Markings, Sheet
from sheetkit.messages import kit_name

if TYPE_CHECKING:
    from sheetkit.vision.pixels import Image

# The only one that is printed. Older ones are read for ever.
FORMAT = 2


class Medals(NamedTuple):
    """The points that each needs."""

    bronze: int
    silver: int
    gold: int


class Places(NamedTuple):
    """On a sheet that sheetkit did not print, in the millimetres of its flat picture."""

    size_mm: tuple[float, float]
    # Of the grid, clockwise from A1.
    corners: tuple[tuple[float, float], ...]
    fields: Mapping[str, Rect]


@dataclass(frozen=True)
class DigPage:
    sheet: Sheet
    kit: int
    number: int
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR
    # Only a puzzle has these: a printed roll for each round, and its medals.
    rolls: tuple[Roll, ...] = ()
    medals: Medals | None = None
    # It decides the code and where the fields lie, but a reprint is the same sheet as its original.
    format: int = field(default=FORMAT, compare=False)
    # Only a page that was read by its blank has these. All who play on it then have the very same page.
    places: Places | None = field(default=None, compare=False, repr=False)

    def reprint(self) -> Self:
        return replace(self, format=FORMAT, places=None)

    def with_names(self, names: Names) -> Self:
        return replace(self, sheet=replace(self.sheet, names=names)) if names else self


@dataclass(frozen=True)
class RollPage:
    roll_sheet: RollSheet
    kit: int
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR
    format: int = field(default=FORMAT, compare=False)

    def reprint(self) -> Self:
        return replace(self, format=FORMAT)


Page = DigPage | RollPage


@dataclass(frozen=True)
class BlankSheet:
    """A layout's `blank`: the file of its picture, which page of that, and what it shows."""

    file: str
    content: bytes
    page_number: int
    page: DigPage = field(hash=False)
    # A page's own are not compared.
    places: Places = field(hash=False)


# The same frame is centred on A4 and on Letter, so a reader need not know the paper to find the code.
FRAME = Rect(0, 0, 266, 197)
# By format. With markers under 8.4 mm, a release that knows only format 1 would find no sheet at all,
# where it now asks for an upgrade.
MARKER_MM = {1: 10, 2: 8.4}
# Bare paper on every side of a marker.
MARKER_QUIET_MM = 1.4
# Clockwise from the top left, in the frame. A marker's place is its id modulo 8.
_MARKER_CENTRES = ((5, 5), (145, 5), (261, 5), (261, 98.5), (261, 192), (145, 192), (5, 192), (5, 98.5))
# By format. That release ignores 18 and 26, beside the code. Taken for 10 mm, they would warp its symbol.
DIG_SHEET_IDS = {1: (0, 1, 2, 3, 4, 5, 6, 7), 2: (0, 1, 18, 4, 5, 6)}
ROLL_SHEET_IDS = {1: (8, 9, 10, 11, 12, 13, 14, 15), 2: (8, 9, 26, 12, 13, 14)}
# The code's symbol and its quiet zone lie within this box of the frame, at its top right.
CODE_AREA = Rect(194, 0, 61.4, 60)
CODE_QUIET_MODULES = 3

# OpenCV's DICT_4X4_50: the inner 4 x 4 squares in reading order, 1 for white.
_PATTERNS = {
    0: 0xB532, 1: 0x0F9A, 2: 0x332D, 3: 0x9946, 4: 0x549E, 5: 0x79CD, 6: 0x9E2E, 7: 0xC4F2, 18: 0x6C5E,
    8: 0xFEDA, 9: 0xCF56, 10: 0xF991, 11: 0x11A7, 12: 0x0EB7, 13: 0x2A0F, 14: 0x24B1, 15: 0x263E, 26: 0xACE4,
}  # fmt: skip


def frame_on(paper: Paper) -> Rect:
    width, height = paper.size_mm
    return Rect.around(width / 2, height / 2, FRAME.width, FRAME.height).rounded()


def marker_boxes(marker_id: int, format_: int) -> dict[int, Rect]:
    """By id and in the frame, all the markers of a page that has this one. Empty if the format has none."""
    ids = next((each[format_] for each in (DIG_SHEET_IDS, ROLL_SHEET_IDS) if marker_id in each[format_]), ())
    centres = {id_: _MARKER_CENTRES[id_ % len(_MARKER_CENTRES)] for id_ in ids}
    return {id_: Rect.around(x, y, MARKER_MM[format_]) for id_, (x, y) in centres.items()}


def marker_squares(marker_id: int) -> tuple[tuple[bool, ...], ...]:
    """Six rows of six squares, True for black."""
    return tuple(tuple(not white for white in row) for row in framed_bits(_PATTERNS[marker_id], 4))


# With two Dig Sheets on a leaf. Handwriting in smaller cells is too hard to read.
SMALLEST_CELL_MM = 8
# No home printer reaches nearer to the paper's edge.
_MARGIN_MM = 6.4
_TO_THE_CUT_MM = 1.8


class Half(NamedTuple):
    """Where the top left of a sheet's page lies on an upright leaf of two. It is the whole page, smaller."""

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


# A cell's values are those of `Mark` and a digit box's are "1" to "6". Any field may also be:
BLANK = ""
# Scribbled out or half erased.
UNCLEAR = "?"
# Under a thumb, a die or glare, or outside the photo.
HIDDEN = "hidden"
# A circle or a tick box that is marked; a circle that is both outlined and crossed.
MARKED = "marked"
CROSSED_OFF = "crossed_off"

# The probability of each value that a field may hold. They add up to 1.
Guess = Mapping[str, float]


class Obstacle(StrEnum):
    """What keeps a field from being seen well. Saved tables hold these values."""

    GLARE = auto()
    # By a thumb or a die.
    COVERED = auto()
    # Of the photo.
    OUTSIDE = auto()
    # A scanner's, wide enough to hide a mark.
    STREAK = auto()
    BLUR = auto()
    # A picture with no greys, in which pale strokes vanish.
    BLACK_AND_WHITE = auto()
    # The sheet is not ours, and its layout has no box for this.
    NO_FIELD = auto()


@dataclass(frozen=True)
class Reading:
    page: DigPage
    guesses: Mapping[str, Guess]
    # By field: why it is hidden, or why it may have been misread.
    obstacles: Mapping[str, Obstacle] = field(default_factory=dict)
    # What a person has looked at and answered for, by the names that doubts use.
    confirmed: frozenset[str] = frozenset()


@dataclass(frozen=True)
class SheetSeen:
    game: ClassVar[str] = GAME
    reading: Reading
    # Makes the whole paper, flat and evenly lit: RGB, at PX_PER_MM, so the geometry's boxes apply to it.
    picture: Callable[[], "Image"]


# Of the marked content in which a PDF page lists its sheets.
KEY = "Sheets"


class Origin(NamedTuple):
    """Where a kit comes from."""

    seed: str | None = None
    # From 1, where an evening has several.
    game: int | None = None


UNKNOWN = Origin()


class SheetInfo(NamedTuple):
    code: str
    # As it was given, though the paper may have it cut short, or not at all.
    name: str | None = None
    seed: str | None = None
    # The code has no room for them.
    names: Names = NO_NAMES


def names_to_json(names: Names) -> dict[str, object]:
    """A key to add to what is stored of a sheet, if it has names."""
    return {"names": names.entries} if names else {}


def names_from_json(stored: Mapping[str, Any]) -> Names:
    return Names(tuple((str(key), str(one), str(many)) for key, one, many in stored.get("names", ()) if one))


def places_from_json(stored: Mapping[str, Any]) -> Places | None:
    if "places" not in stored:
        return None
    (width, height), corners, boxes = stored["places"]
    return Places((width, height), tuple(map(tuple, corners)), {name: Rect(*boxes[name]) for name in boxes})


def to_text(sheets: Sequence[SheetInfo]) -> str:
    stored = [
        {"code": code, "name": name, "seed": seed, **names_to_json(names)}
        for code, name, seed, names in sheets
    ]
    return json.dumps(stored, separators=(",", ":"))


def from_text(text: bytes) -> list[SheetInfo]:
    """Empty for a text that is damaged, or not ours."""
    try:
        return [
            SheetInfo(str(each["code"]), _text(each["name"]), _text(each["seed"]), names_from_json(each))
            for each in json.loads(text)
        ]
    except (ValueError, TypeError, LookupError, RecursionError):
        return []


def _text(value: object) -> str | None:
    return None if value is None else str(value)


@dataclass(frozen=True)
class SheetRecord:
    game: ClassVar[str] = GAME
    page: DigPage
    markings: Markings
    name: str | None = None
    accepted: bool = False
    # Where it was read from a photo: the fields that were in doubt, and whether a person has checked each.
    checked: Mapping[str, bool] | None = None
    # What the unchecked ones and the unsure labels were read as. Whoever changes one has checked it.
    read_as: Mapping[str, str] = field(default_factory=dict)

    @property
    def kit(self) -> str:
        return kit_name(self.page.kit)

    @property
    def number(self) -> int | None:
        return None if self.page.places else self.page.number

    @property
    def medals(self) -> dict[str, int]:
        return self.page.medals._asdict() if self.page.medals else {}

    @property
    def names(self) -> Names:
        return self.page.sheet.names

    def with_names(self, names: Names) -> Self:
        return replace(self, page=self.page.with_names(names))

    def with_places(self, places: Places | None) -> Self:
        return replace(self, page=replace(self.page, places=places)) if places else self


@dataclass(frozen=True)
class Tally:
    """The counts from a sheet that sheetkit did not print."""

    game: ClassVar[str] = GAME
    haul: Haul
    name: str | None = None
    accepted: bool = False
    names: Names = field(default=NO_NAMES, compare=False)

    def with_names(self, names: Names) -> Self:
        return replace(self, names=names or self.names)
