"""Sheets that are fixed for ever: one like the standard, and those at the limits of format 1."""

from dataclasses import replace
from itertools import cycle

from sheetkit.galactic.formats.pages import DigPage, Medals
from sheetkit.galactic.rules.mines import FUELS, METALS, Cell, Element, Mine, Rock, outer_edge
from sheetkit.galactic.rules.pieces import Piece, Roll, RollSheet
from sheetkit.galactic.rules.sheets import STANDARD_SCORING, Factor, Line, Sheet, track_lengths


def pattern(text):
    return tuple(Piece.parse(piece) for piece in text.split())


def mine_of(picture, bonus_size=1, boulder_bonus_size=2):
    """`o` holds an element, `.` is plain rock, `#` a boulder and `-` outside."""
    lines, elements = picture.split(), cycle(Element)
    cells = {
        Cell(row, column): {".": Rock.EMPTY, "#": Rock.BOULDER}.get(sign) or next(elements)
        for row, line in enumerate(lines)
        for column, sign in enumerate(line)
        if sign != "-"
    }

    def bonuses(keys, size):
        return {key: tuple(next(elements) for _ in range(size)) for key in keys if size}

    columns, rows = len(lines[0]), len(lines)
    return Mine(
        columns,
        rows,
        cells,
        outer_edge(cells),
        bonuses(range(rows), bonus_size),
        bonuses(range(columns), bonus_size),
        bonuses([cell for cell in cells if cells[cell] is Rock.BOULDER], boulder_bonus_size),
    )


def _capacity(getterite, *fuels):
    sizes = {
        **track_lengths(STANDARD_SCORING),
        Element.GETTERITE: getterite,
        **dict(zip(FUELS, fuels, strict=True)),
    }
    return {element: sizes[element] for element in Element}


def _faces(*faces):
    return tuple(tuple(map(pattern, face.split(" or "))) for face in faces)


_HUGE = "#####/#...#/#...#/#...#/##.## ..#../..#../#####/..#../..#.. " * 2
ROLL_SHEET = RollSheet(
    _faces("#### or ##/##", "###/.#.", "###/##.", "###/#.#", "#####", "###/#.."),
    _faces("###", "###/###", "## ##", "# # # #", "### ##", "## ## #"),
)
CROWDED_ROLL_SHEET = RollSheet(
    _faces(f"{_HUGE} or {_HUGE}", "#/#/#/#/# or #", "#", "## #", "# or # # #", "#"),
    _faces("#", "#", "##### #/#/#/#/#", "#", "#", _HUGE),
)

ORDINARY = DigPage(
    Sheet(
        mine_of(
            "--.oooo--- -.o.#.oo.- -.oo.o...o o.ooo.o#oo .#.oooo.oo "
            "ooooo.oo.. oooo#ooo.o ooo.oo.#o- -oooo..o.- ---o.o.o--"
        ),
        _capacity(7, 8, 5, 4),
        {
            **{metal: {7: pattern("## #")} for metal in METALS},
            Element.LITHIUM: {2: pattern("#"), 5: pattern("# #"), 7: pattern("## #")},
            Element.EXPLODIUM: {circle: pattern("##") for circle in range(1, 6)},
        },
        (Element.DIAMOND, Element.STELLARITE, Element.GETTERITE, Element.SPACE_PEARL),
        ROLL_SHEET,
    ),
    kit=0x57E0_5123,
    number=12,
)

# Every limit at once, in a code of exactly 330 bytes.
EXTREME = DigPage(
    Sheet(
        mine_of(
            " ".join("oo#oo#oo#.o#oo" if row % 3 == 1 else "oooo.ooooooooo" for row in range(14)),
            bonus_size=2,
        ),
        _capacity(9, 8, 8, 8),
        {
            **{metal: {7: pattern(_HUGE if metal is Element.RHODIUM else "## # #")} for metal in METALS},
            Element.LITHIUM: {circle: pattern(_HUGE if circle == 8 else "#") for circle in range(1, 9)},
            Element.EXPLODIUM: {circle: pattern(_HUGE if circle == 8 else "##") for circle in range(1, 9)},
        },
        (Element.TITANIUM, Element.DIAMOND, Element.GETTERITE, Element.CRESCENTITE, *FUELS[1:]),
        CROWDED_ROLL_SHEET,
    ),
    kit=0xB5AD_6B5A,
    number=5000,
)


def _with_mine(mine, **changes):
    return replace(ORDINARY, sheet=replace(ORDINARY.sheet, mine=mine, **changes))


_BARE = {"capacity": _capacity(6, 0, 0, 0), "bonus_digs": {}, "gold_shop": ()}
ONE_CELL = _with_mine(mine_of("o", bonus_size=0), **_BARE)
ONE_ROW = _with_mine(mine_of("oo.oo#ooo.oooo", bonus_size=2))
# Two parts, a hole, and only three open cells: on the edge, beside the hole and inland.
ISLANDS = _with_mine(
    replace(
        mine_of("ooooo------ oo.oo---oo- oo-oo--oooo o.ooo--o#oo ooooo--oooo -o#o.---oo- -oooo------"),
        open=frozenset(map(Cell.parse, ("A1", "C2", "I3"))),
    )
)


_SCORING = {
    **STANDARD_SCORING,
    "metals": Line((3, 8, 15, 24, 35, 48, 63, 80)),
    "diamond": Line((2, 3), Element.GOLD),
    "stellarite": Line((-1, -3, -6, -99)),
    "getterite": Line((2, 4, 8, 16)),
    "space_pearl": Line((1, 2, 3, 4, 5, 6, 7, 8), Factor.CHOICE),
    "nebulite": Line((-11, 2, 3, 4, 5, 6, 7, 99), Factor.METAL_SETS),
    "linearite": Line((4, 9)),
    "uranium": Line((3,)),
}
HOUSE_RULES = _with_mine(
    ORDINARY.sheet.mine,
    rounds=6,
    scoring=_SCORING,
    capacity={**ORDINARY.sheet.capacity, **track_lengths(_SCORING)},
    bonus_digs={**ORDINARY.sheet.bonus_digs, **{metal: {8: pattern("## #")} for metal in METALS}},
)
PUZZLE = replace(
    ORDINARY, rolls=tuple(Roll(1 + n % 6, 6 - n % 5) for n in range(9)), medals=Medals(143, 187, 231)
)
