"""Small sheets made for one rule, and a short way to play them."""

from sheetkit.galactic.rules.mines import METALS, Cell, Element, Mine, Rock, outer_edge
from sheetkit.galactic.rules.pieces import Die, Piece, RollSheet
from sheetkit.galactic.rules.play import Dig, Game
from sheetkit.galactic.rules.sheets import STANDARD_SCORING, Sheet, track_lengths

GROUNDS = {"..": Rock.EMPTY, "##": Rock.BOULDER, **{element.symbol: element for element in Element}}


def pattern(text):
    return tuple(Piece.parse(piece) for piece in text.split(" + "))


def _faces(*faces):
    return tuple(tuple(map(pattern, face.split(" or "))) for face in faces)


# Blue n is a bar of n squares, up to 5.
ROLL_SHEET = RollSheet(
    blue=_faces("#", "##", "###", "####", "#####", "###/#.. or ##/##"),
    white=_faces("##/#.", ".##/##.", "## + ##", "# + # + # + #", "### + #", "##### + #####"),
)
BONUS_DIGS = {
    **{metal: {7: pattern("## + #")} for metal in METALS},
    Element.LITHIUM: {2: pattern("#"), 5: pattern("# + #"), 7: pattern("## + #")},
    Element.EXPLODIUM: {1: pattern("##"), 2: pattern("###"), 3: pattern("#")},
}
SIZES = {Element.GETTERITE: 7, Element.LITHIUM: 8, Element.EXPLODIUM: 3, Element.URANIUM: 4}
SHOP = (Element.STELLARITE, Element.GETTERITE, Element.EXPLODIUM)


def cells(names):
    return [Cell.parse(name) for name in names.split()]


def tiny_sheet(*rows, bonuses=None):
    """Rows as in a layout. `bonuses` maps a row "2", a column "B" or a boulder "B2" to symbols."""
    grid = [row.split() for row in rows]
    grounds = {
        Cell(row, column): GROUNDS[sign]
        for row, signs in enumerate(grid)
        for column, sign in enumerate(signs)
        if sign != "--"
    }
    paid = {key: tuple(GROUNDS[sign] for sign in signs.split()) for key, signs in (bonuses or {}).items()}
    mine = Mine(
        len(grid[0]),
        len(grid),
        grounds,
        outer_edge(grounds),
        {int(key) - 1: bonus for key, bonus in paid.items() if key.isdigit()},
        {ord(key) - ord("A"): bonus for key, bonus in paid.items() if key.isalpha()},
        {Cell.parse(key): bonus for key, bonus in paid.items() if not (key.isdigit() or key.isalpha())},
    )
    capacity = {element: (track_lengths(STANDARD_SCORING) | SIZES)[element] for element in Element}
    return Sheet(mine, capacity, BONUS_DIGS, SHOP, ROLL_SHEET)


def new_game(*rows, bonuses=None):
    return Game(tiny_sheet(*rows, bonuses=bonuses))


def at(names, fly=False):
    return Dig(cells(names), fly)


def dig(game, names, white=1, fly=False):
    """Ends the last round, rolls the blue bar that is as long as `names`, and digs it there."""
    start_round(game, len(names.split()), white)
    game.dig_pattern(Die.BLUE, [at(names, fly)])


def start_round(game, blue, white):
    if game.round:
        game.end_round()
    game.roll(blue, white)


def held(game):
    return dict(+game.counts)


def waiting(game):
    return sorted(f"{element} {piece}" for element, piece in game.waiting)
