"""A layout's rules: its dig patterns, die faces, rounds, scoring, tracks and Gold shop."""

import re
from collections.abc import Mapping
from functools import partial

from sheetkit.documents import schemas, yaml
from sheetkit.documents.problems import FileRemark, Mistake, Problems, match, quoted
from sheetkit.documents.yaml import Items, Node, Pairs, Text
from sheetkit.galactic.dealing.design import Design, FacePool
from sheetkit.galactic.files.mines import ELEMENT, Draft, element_named, element_of, elements_in
from sheetkit.galactic.rules import mines, sheets
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import FACES, SINGLE, Die, Pattern, Piece
from sheetkit.galactic.rules.sheets import Factor, Line, Scoring
from sheetkit.messages import listed

# Four pieces of 5 x 5 with generous spacing are far shorter.
_LONGEST_PATTERN = 400
# There are 164 shapes of up to seven squares.
MAX_POOL = 200
_OPTIONS = range(1, sheets.MAX_OPTIONS + 1)
_HOW = 'Draw it with # and ., with / between rows and + between pieces: "##/#. + #".'

_ROW = rf"[#.]{{1,{sheets.MAX_PIECE_SIDE}}}"
_PIECE = rf"{_ROW}(\s*[/\n]\s*{_ROW}){{0,{sheets.MAX_PIECE_SIDE - 1}}}"
_PATTERN = rf"\s*{_PIECE}(\s*\+\s*{_PIECE}){{0,{sheets.MAX_PIECES - 1}}}\s*"
PATTERN = {"description": f"A pattern, in quotes. {_HOW}", **schemas.matching(_PATTERN)}
POOL_KEYS = {
    "pool": {"description": "The patterns to deal this face from.", **schemas.listing(PATTERN, MAX_POOL, 1)},
    "options": schemas.key("How many of them to deal, as a choice. Default: 1.", schemas.whole(_OPTIONS)),
}
_DIE = schemas.numbered(FACES, {"$ref": "#/definitions/face"})
DIE_KEYS = {die: schemas.key(f"The faces of the {die} die, 1 to 6.", _DIE) for die in Die}
ROLL_SHEET = schemas.section(
    "What each face of each die offers. Faces that are not named stay as they are.",
    DIE_KEYS,
    example={"blue": {"1": "###/.#. or ####"}, "white": {"2": {"pool": ["##/##", "## + #"]}}},
)
FACE = schemas.key(
    f'A pattern, a choice of two with "or" between them, or a pool to deal from. {_HOW}',
    schemas.matching(f"{_PATTERN}(or{_PATTERN}){{0,{sheets.MAX_OPTIONS - 1}}}"),
    schemas.listing(PATTERN, sheets.MAX_OPTIONS, 1),
    schemas.table(POOL_KEYS) | {"required": ["pool"]},
)


def read_roll_sheet(draft: Draft, node: Node, problems: Problems) -> None:
    pools = {Die.BLUE: list(draft.design.blue), Die.WHITE: list(draft.design.white)}
    number_of = partial(yaml.number_of, what="a face", allowed=FACES)
    for die, side in yaml.keys_of(node, "roll_sheet", DIE_KEYS, problems).items():
        with problems.noting():
            faces = yaml.pairs_of(side, f"the {die} die", number_of, problems)
            for number, face in faces.items():
                # A bare # is an empty value with a comment, and needs its error.
                if not yaml.is_null(face) or (isinstance(face, Text) and face.comment):
                    draft.places[f"{die} {number}"] = face.place
                    with problems.noting():
                        pools[die][number - 1] = read_face(face, f"{die} {number}", problems)
    draft.change(blue=tuple(pools[Die.BLUE]), white=tuple(pools[Die.WHITE]))


def read_pattern(node: Node, what: str) -> Pattern:
    text = yaml.text_of(node, what)
    assert isinstance(node, Text)
    # YAML takes all or part of an unquoted pattern for a comment.
    if node.comment and (not text or text.endswith(("+", "/")) or not node.comment.strip("#./+ ")):
        raise Mistake(node.place, yaml.QUOTE_HASH)
    if "\n" in text:
        text = _on_one_line(node, what)
    pieces = "".join(text.split()).split("+")
    if len(text) > _LONGEST_PATTERN or not all("#" in piece and set(piece) <= set("#./") for piece in pieces):
        raise Mistake(node.place, f"{what} is {quoted(text)}, which is not a pattern. {_HOW}")
    if re.search(r"[#.]\s+[#.]", text):
        cause = f"{what} is {quoted(text)}, where a space could part squares, rows or pieces."
        raise Mistake(node.place, f"{cause} {_HOW}")
    pattern = tuple(map(Piece.parse, pieces))
    if problem := next(sheets.pattern_problems(pattern, what), None):
        raise Mistake(node.place, problem)
    return pattern


def _on_one_line(node: Text, what: str) -> str:
    """From a picture with one row a line."""
    lines = [line for line in node.text.split("\n") if line.strip()]
    rows = [line for line in lines if line.strip() != "+"]
    if len({len(row) - len(row.lstrip()) for row in rows}) > 1 or any(set(row) & set("+/") for row in rows):
        advice = 'Write . for a gap, and put "+" and "or" on their own lines.'
        raise Mistake(node.place, f"the rows of {what} do not line up. {advice}")
    return "/".join(line.strip() for line in lines).replace("/+/", "+")


def read_face(node: Node, what: str, problems: Problems) -> FacePool:
    """One pattern, two with "or" between them or in a list, or a pool to deal from."""
    read = partial(read_pattern, what=what)
    if not isinstance(node, Pairs):
        choices = _choices(node)
        rows = [item.text for item in node.items if isinstance(item, Text)] if isinstance(node, Items) else []
        # A pattern of one row has no use for a dot.
        if len(rows) > 1 and all(re.fullmatch(_ROW, row) for row in rows) and "." in "".join(rows):
            raise Mistake(node.place, f"{what} lists rows, but a list holds a face's options. {_HOW}")
        if not 1 <= len(choices) <= sheets.MAX_OPTIONS:
            cause = f"{what} has {len(choices)} options, and a face has 1 to {sheets.MAX_OPTIONS}."
            raise Mistake(node.place, cause + " To deal from more, write {pool: [...]}.")
        return FacePool(tuple(problems.each(choices, read)), len(choices))
    keys = yaml.keys_of(node, "a dealt face", POOL_KEYS, problems)
    if "pool" not in keys or not (choices := _choices(keys["pool"])):
        raise Mistake(node.place, f'{what} needs a "pool" of patterns to deal from.')
    if len(choices) > MAX_POOL:
        raise Mistake(node.place, f"the pool of {what} has {len(choices)} patterns; the limit is {MAX_POOL}.")
    patterns = tuple(problems.each(choices, read))
    if "options" not in keys or yaml.is_null(keys["options"]):
        return FacePool(patterns)
    options = yaml.number_of(keys["options"], f"the options of {what}", _OPTIONS)
    if options > len(choices):
        raise Mistake(node.place, f"{what} has {options} options, but only one pattern in its pool.")
    return FacePool(patterns, options)


def _choices(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Items):
        return node.items
    if isinstance(node, Text):
        # In a picture, an "or" beside a row would leave open which option the other rows belong to.
        separator = r"(?im)^ *or$" if re.search(r"[#.]\n\s*[#.]", node.text) else r"(?i)\bor\b"
        parts = re.split(separator, node.text, maxsplit=MAX_POOL)
        return tuple(Text(node.place, part, comment=node.comment) for part in parts)
    return (node,)


ROUNDS_KEY = schemas.key(
    f"How many rounds a game has. Default: {sheets.STANDARD_ROUNDS}.",
    schemas.whole(sheets.ROUND_COUNTS),
    example=6,
)
_FACTORS = (*(factor for factor in Factor if factor is not Factor.CHOICE), *Element)
_COUNTED_BY: Mapping[str, str] = {
    sheets.METAL_LINE: "sets of all three",
    Element.GETTERITE: "different numbers",
}


def _line_schema(name: str) -> schemas.Schema:
    forms = [schemas.listing(schemas.whole(sheets.POINTS), sheets.point_counts(name)[-1], least=1)]
    meaning = f"The points for 1, 2, 3 and more {_COUNTED_BY.get(name, 'of them')}. Below 0, it is a hazard."
    if name == Element.URANIUM:
        forms, meaning = [schemas.whole(sheets.POINTS), *forms], "The points for each one unused."
    factors = _FACTORS if name in sheets.MULTIPLIED_LINES else [sheets.STANDARD_SCORING[name].times]
    times = schemas.key("What the points are multiplied by.", schemas.word(factors))
    in_full = schemas.table({"points": schemas.key(meaning, *forms), "times": times})
    return schemas.key(meaning, *forms, in_full)


SCORING = schemas.section(
    "What each line scores. A track has one circle for each value. A line that is not named stays as it is.",
    {name: _line_schema(name) for name in sheets.STANDARD_SCORING},
    example={"stellarite": [-1, -3, -6], "nebulite": {"points": [2, 3], "times": "lines"}, "uranium": 2},
)


def read_rounds(draft: Draft, node: Node, problems: Problems) -> None:
    draft.change(rounds=yaml.number_of(node, "rounds", sheets.ROUND_COUNTS))


def read_scoring(draft: Draft, node: Node, problems: Problems) -> None:
    scoring = scoring_in(node, draft.design.scoring, problems)
    capacity = {**draft.design.capacity, **sheets.track_lengths(scoring)}
    digs = {
        element: {
            capacity[element] if element in mines.METALS else circle: dig for circle, dig in track.items()
        }
        for element, track in draft.design.bonus_digs.items()
    }
    draft.change(scoring=scoring, capacity=capacity, bonus_digs=digs)


def scoring_in(node: Node, base: Scoring, problems: Problems) -> Scoring:
    given = yaml.filled(yaml.pairs_of(node, "scoring", _line_name, problems))
    return {**base, **problems.each_pair(given, lambda name, each: _line(name, each, base[name], problems))}


def _line_name(key: Text) -> str:
    if (element := element_named(key.text)) is None:
        return yaml.word_of(key, "a score line", sheets.STANDARD_SCORING)
    if element in mines.METALS:
        raise Mistake(key.place, f'the three metals score together, in sets. Write "{sheets.METAL_LINE}".')
    if sheets.line_of(element) not in sheets.STANDARD_SCORING:
        raise Mistake(key.place, f'{element.label} scores no points. Its circles are set by "capacity".')
    return sheets.line_of(element)


def _line(name: str, node: Node, line: Line, problems: Problems) -> Line:
    keys = {"points": node}
    if isinstance(node, Pairs):
        keys = yaml.filled(yaml.keys_of(node, "a score line", Line._fields, problems))
    if times := keys.get("times"):
        if name in sheets.MULTIPLIED_LINES:
            element = element_named(yaml.text_of(times, "a factor"))
            line = line._replace(times=element or yaml.word_of(times, "a factor", _FACTORS))
        elif not match(yaml.text_of(times, "a factor"), [line.times]):
            raise Mistake(times.place, f'{name} takes no "times". Only {listed(sheets.MULTIPLIED_LINES)} do.')
    return line._replace(points=_points(name, keys["points"])) if "points" in keys else line


def _points(name: str, node: Node) -> tuple[int, ...]:
    items, most = yaml.items_of(node, f"the points of {name}", r"[\s,;]"), sheets.point_counts(name)[-1]
    if most == 1 and len(items) != 1:
        raise Mistake(node.place, f"{name} takes one number, the points for each one unused, as in 2.")
    if len(items) > most:
        by_numbers = name == Element.GETTERITE
        why = f"a die has {most} numbers" if by_numbers else f"a track has {most} circles at most"
        raise Mistake(node.place, f"{name} has {len(items)} values, and {why}. Take {len(items) - most} out.")
    if not items:
        raise Mistake(node.place, f'{name} needs its points, as in [2, 5, 8]. To deal none, use "elements".')
    points = tuple(yaml.number_of(item, f"each value of {name}", sheets.POINTS) for item in items)
    # A bare number might mean that much for each piece.
    if isinstance(node, Text) and len(points) == 1 < most:
        example = [points[0] * count for count in (1, 2, 3)]
        raise Mistake(node.place, f"{name} needs a list of its points for 1, 2, 3 and more, as in {example}.")
    return points


def _sizes(element: Element) -> range:
    if element not in mines.SIZED_ELEMENTS:
        return sheets.point_counts(sheets.line_of(element))
    return range(sheets.MAX_FUEL_CIRCLES + 1) if element in mines.FUELS else sheets.GETTERITE_BOXES


CAPACITY = schemas.section(
    "The circles of the three fuel tracks, and Getterite's boxes. The other tracks follow the scoring.",
    {
        element: schemas.key(f"The length of the {element.label} track.", schemas.whole(_sizes(element)))
        for element in Element
    },
    example={"uranium": 6, "explodium": 3},
)
BONUS_DIGS = schemas.section(
    "The pattern that a circle earns; for a metal, its last. Naming an element replaces all its digs.",
    {
        element: schemas.key(
            f"The patterns that {element.label} earns, by circle; or none.",
            schemas.numbered(range(1, _sizes(element).stop), PATTERN),
            schemas.NONE,
        )
        for element in mines.DIGGING_ELEMENTS
    },
    example={"lithium": {"2": "#", "4": "## + #"}, "rhodium": "none"},
)
_FOR_SALE = ELEMENT | {"not": schemas.word([Element.GOLD, Element.GOLD.symbol])}
GOLD_SHOP = schemas.key(
    f"Up to {sheets.MAX_SHOP_ELEMENTS} elements, of which the 5th Gold buys one.",
    schemas.listing(_FOR_SALE, sheets.MAX_SHOP_ELEMENTS) | {"uniqueItems": True},
    schemas.NONE,
    example=["uranium", "diamond"],
)


def read_capacity(draft: Draft, node: Node, problems: Problems) -> None:
    def size(element: Element, value: Node) -> int:
        if element in mines.SIZED_ELEMENTS:
            return yaml.number_of(value, f"the capacity of {element.label}", _sizes(element))
        circles = draft.design.capacity[element]
        what = f'the capacity of {element.label}, which "scoring" sets,'
        return yaml.number_of(value, what, range(circles, circles + 1))

    sizes = problems.each_pair(yaml.filled(yaml.pairs_of(node, "capacity", element_of, problems)), size)
    draft.change(capacity={**draft.design.capacity, **sizes})


def read_bonus_digs(draft: Draft, node: Node, problems: Problems) -> None:
    tracks = yaml.filled(yaml.pairs_of(node, "bonus_digs", _digging_element, problems))
    digs = problems.each_pair(tracks, lambda element, track: _track_digs(draft, track, element, problems))
    draft.change(bonus_digs={**draft.design.bonus_digs, **digs})


def read_gold_shop(draft: Draft, node: Node, problems: Problems) -> None:
    draft.change(gold_shop=elements_in(yaml.items_of(node, "gold_shop"), problems))
    for problem in sheets.shop_problems(draft.design.gold_shop):
        problems.add(node.place, problem)


def close_shop(draft: Draft, problems: Problems) -> None:
    """Only once the last layout is read, as one that extends this may lengthen the track again."""
    if draft.design.gold_shop and draft.design.capacity[Element.GOLD] < mines.GOLD_FOR_PURCHASE:
        draft.change(gold_shop=())
        if place := draft.place_of("gold_shop"):
            message = f"there is no shop, as the Gold track has fewer than {mines.GOLD_FOR_PURCHASE} circles."
            problems.notes.append(FileRemark.at(place, message))


def digs_on_tracks(design: Design) -> dict[Element, dict[int, Pattern]]:
    """Without inherited digs that lie off a shortened track, and with an explosion for every Explodium."""
    on_tracks: dict[Element, dict[int, Pattern]] = {}
    for element in mines.DIGGING_ELEMENTS:
        given = design.bonus_digs.get(element, {})
        for circle in range(1, design.capacity[element] + 1):
            if circle in given:
                on_tracks.setdefault(element, {})[circle] = given[circle]
            elif element is Element.EXPLODIUM:
                # A layout that had no Explodium may have left no pattern at all to repeat.
                digs = on_tracks.setdefault(element, {})
                digs[circle] = digs.get(circle - 1, (SINGLE,))
    return on_tracks


def _digging_element(name: Text) -> Element:
    if (element := element_of(name)) not in mines.DIGGING_ELEMENTS:
        cause = "only the metals, Lithium and Explodium do"
        raise Mistake(name.place, f"{element.label} earns no digs: {cause}.")
    return element


def _track_digs(draft: Draft, node: Node, element: Element, problems: Problems) -> dict[int, Pattern]:
    capacity = draft.design.capacity[element]

    def circle_of(name: Text) -> int:
        if not capacity:
            raise Mistake(name.place, f"{element.label} has no circles, and so no bonus digs.")
        # A metal's dig moves to its last circle, also in a copy of the standard layout.
        standard = sheets.track_lengths(sheets.STANDARD_SCORING)
        if element in mines.METALS and name.text.strip() == str(standard[element]):
            return capacity
        circles = range(capacity if element in mines.METALS else 1, capacity + 1)
        return yaml.number_of(name, f"the circle of a bonus dig of {element.label}", circles)

    given = yaml.pairs_of(node, f"the bonus digs of {element.label}", circle_of, problems)
    if element is Element.EXPLODIUM and capacity and 1 not in given:
        problems.add(node.place, 'every Explodium explodes, so the first needs a pattern, as in {1: "##"}.')
    names = {circle: f"{element.label} {circle}" for circle in given}
    draft.places |= {names[circle]: pattern.place for circle, pattern in given.items()}
    return problems.each_pair(given, lambda at, node: read_pattern(node, f"the bonus dig of {names[at]}"))
