"""Records: a sheet with what was written on it, or a tally of counts."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from sheetkit.documents import yaml
from sheetkit.documents.layouts import RecordContext
from sheetkit.documents.problems import Mistake, Place, Problems, Value, quoted
from sheetkit.documents.yaml import Items, Node, Pairs, Text
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.files.blanks import dealt_parts, only_page
from sheetkit.galactic.files.mines import cell_of, element_of
from sheetkit.galactic.files.patterns import scoring_in
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import CodeError, from_text, looks_like_code, to_text
from sheetkit.galactic.formats.pages import DigPage, SheetRecord, Tally
from sheetkit.galactic.rules import sheets
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, PEARL_CHOICES, Cell, Element, Mine
from sheetkit.galactic.rules.pieces import FACES, Die, Roll
from sheetkit.galactic.rules.sheets import Factor, Haul, Mark, Markings, Rolls, Scoring, Sheet
from sheetkit.messages import Message, WayOut, counted, kit_name, listed

UNDUG = "-"
# What people and their word processors put for a cross, a dot and a cell that is not dug.
_LOOKALIKES = str.maketrans("×·•\u2013\u2014\u2212_#", "X..-----")
_PICTURE_LETTERS = frozenset("".join(Mark) + "0|: \t" + UNDUG)


def read_marks(node: Node, mine: Mine | None, problems: Problems) -> dict[Cell, Mark]:
    """Without a mine, because the code was unusable, only the spelling is checked."""
    if yaml.is_empty(node):
        return {}
    if isinstance(node, Pairs):
        typed = yaml.pairs_of(node, "marks", cell_of, problems)
    else:
        typed = _picture(node, mine, problems) if mine else {}
    marks = problems.each_pair(dict(sorted(typed.items())), lambda cell, value: _mark(value, cell, mine))
    return {cell: mark for cell, mark in marks.items() if mark}


def picture_lines(marks: Mapping[Cell, Mark], mine: Mine) -> Iterator[str]:
    yield f"# {' '.join(ascii_uppercase[: mine.columns])}\nmarks: |"
    for row in range(mine.rows):
        signs = " ".join(marks.get(Cell(row, column), UNDUG) for column in range(mine.columns))
        yield f"  {signs}  | {row + 1}"


def _mark(node: Node, cell: Cell, mine: Mine | None) -> Mark | None:
    text = yaml.text_of(node, f"the mark in {cell}")
    sign = re.sub(r"(?<=^\d)\.0$", "", text.strip("\u2018\u2019\u201c\u201d")).upper().translate(_LOOKALIKES)
    if sign in ("", UNDUG):
        return None
    if sign not in tuple(Mark):
        marks = "a bonus dig (L, R, T, P), X for an explosion, . for dug, or - for not dug"
        advice = f"Use a round (1-{sheets.MAX_ROUNDS}), {marks}."
        raise Mistake(node.place, f"{quoted(text)} in {cell} is not a mark. {advice}")
    if mine and cell not in mine.cells:
        raise Mistake(node.place, f"{cell} is outside this sheet's mine, so it cannot be marked.")
    return Mark(sign)


def _picture(node: Node, mine: Mine, problems: Problems) -> dict[Cell, Node]:
    lines = yaml.lines_of(node, "marks")
    rows = [(line.place, text) for line in lines if (text := _without_comment(line.text))]
    if rows and re.sub(r"[\s|]", "", rows[0][1]).upper() == ascii_uppercase[: mine.columns]:
        del rows[0]
    if len(rows) != mine.rows:
        cause = f"the picture has {counted(len(rows), 'row')}, and this sheet's mine has {mine.rows}."
        advice = 'Give every row on a line of its own under "marks: |", or give cells, as in {C1: 1, C2: 1}.'
        raise Mistake(node.place, f"{cause} {advice}")
    # Only if every row has its number: one that starts with a round may just be a mark too long.
    numbered = all(re.match(rf"{row}\b", text) for row, (_, text) in enumerate(rows, 1))
    typed: dict[Cell, Node] = {}
    for row, (place, text) in enumerate(rows):
        with problems.noting():
            signs = _signs(text, row + 1, mine.columns, numbered, place)
            typed.update({Cell(row, column): Text(place, sign) for column, sign in enumerate(signs)})
    return typed


def _without_comment(line: str) -> str:
    # A # may also stand for a boulder, so only one with words after it starts a comment.
    comment = re.search(r"(?:^|\s)#", line)
    if comment and set(line[comment.end() :].upper().translate(_LOOKALIKES)) - _PICTURE_LETTERS:
        return line[: comment.start()]
    return line


def _signs(text: str, number: int, columns: int, numbered: bool, place: Place) -> str:
    signs = "".join(text.replace("\u2026", "...").split())
    signs = re.sub(rf"^{number}[|:]|\|{number}$", "", signs).replace("|", "")
    if numbered and len(signs) == columns + len(str(number)):
        signs = signs.removeprefix(str(number))
    if len(signs) != columns:
        cause = f"row {number} of the picture has {len(signs)} cells, and the mine is {columns} wide."
        advice = "Write - for every place that is not dug, boulders and those outside the mine too."
        raise Mistake(place, f"{cause} {advice}")
    return signs


_UNKNOWN = ("?", "??", "-", "_", "x", "null", "none")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


def parse_rolls(text: str) -> Rolls:
    """From "3-5 1-1 ? 6-2": blue, then white, and ? for a round that is not known."""
    problems = Problems()
    rolls = read_rolls(Text(Place("the rolls"), text), problems)
    problems.raise_if_any()
    if not rolls:
        raise SheetkitError('the rolls are empty. Give blue, then white, for each round: "3-5 1-1 6-2".')
    return rolls


def read_rolls(node: Node, problems: Problems, most: int = sheets.MAX_ROUNDS) -> Rolls:
    with problems.noting():
        rounds = _rounds_in(node)
        if len(rounds) > sheets.MAX_ROUNDS or not all(map(_is_unknown, rounds[most:])):
            cause = f"{len(rounds)} rolls are given, and this game has no more than {most} rounds."
            raise Mistake(node.place, f"{cause} Each round is blue, then white, as in 3-5.")
        return tuple(problems.each(range(len(rounds)), lambda at: _roll(rounds[at], at + 1, problems)))
    return ()


def _rounds_in(node: Node) -> Sequence[Node]:
    if not isinstance(node, Text) or yaml.is_empty(node):
        return yaml.items_of(node, "rolls")
    text = " ".join(_DASHES.sub("-", node.text).split())
    text = re.sub(r"(?<=\d) ([-/:]) (?=\d\b(?![-/:]))", r"\1", text)
    # A comma parts the two dice in "3,5 1,1", and the rounds in "3-5, 1-1".
    text = re.sub(r"(?<![\d/:-])(\d), ?(\d)(?![\d/:-])", r"\1-\2", text)
    return [Text(node.place, part) for part in re.findall(r"[^\s,;()\[\]\u201c\u201d]+", text)]


def _roll(node: Node, number: int, problems: Problems) -> Roll | None:
    if _is_unknown(node):
        return None
    dice: list[Node]
    if isinstance(node, Pairs):
        keys = yaml.keys_of(node, "a roll", Die, problems)
        dice = [keys[die] for die in Die if die in keys]
    elif isinstance(node, Items):
        dice = list(node.items)
    else:
        text = _DASHES.sub("-", node.text).strip()
        parts = text if re.fullmatch(r"[\d?]{2}", text) else re.split(r"[-/:, ]+", text)
        dice = [Text(node.place, part) for part in parts]
    if len(dice) != len(Die) or (isinstance(node, Text) and not all(map(_text, dice))):
        given = f", not {quoted(node.text)}" if isinstance(node, Text) else ""
        raise Mistake(node.place, f"round {number} needs two dice, blue then white, as in 3-5{given}.")
    known = [
        yaml.number_of(value, f"the {die} die of round {number}", FACES)
        for die, value in zip(Die, dice, strict=True)
        if not _is_unknown(value)
    ]
    # One die alone says nothing for sure about which patterns were on offer.
    return Roll(*known) if len(known) == len(Die) else None


def _text(node: Node) -> str:
    return node.text.strip().lower() if isinstance(node, Text) else ""


def _is_unknown(node: Node) -> bool:
    return yaml.is_empty(node) or _text(node) in _UNKNOWN


_SHORT_NAME = re.compile(r"(?:KIT )?(\w{4})[\s,/#-]+(?:SHEET |NO\.? ?)?(\d{1,5})", re.ASCII)
# A kit's name has none of these digits, so they were copied for the letters that they look like.
_CODE_LOOKALIKES = str.maketrans("018", "OIB")


def page_of(node: Node, context: RecordContext) -> DigPage:
    """By its code, or by the kit and number that are printed on it."""
    text = yaml.text_of(node, "the sheet's code")
    if not looks_like_code(text) and (short := _SHORT_NAME.fullmatch(" ".join(text.upper().split()))):
        return _of_kit(node, short[1].translate(_CODE_LOOKALIKES), int(short[2]), context)
    try:
        page = from_text(text)
    except CodeError as error:
        raise Mistake(node.place, error.message) from None
    if not isinstance(page, DigPage):
        raise Mistake(node.place, "this is the code of a Roll Sheet. A record needs that of the Dig Sheet.")
    return page


def page_of_layout(node: Node, context: RecordContext) -> DigPage:
    try:
        design = context.load_layout(yaml.text_of(node, "layout"), context.folder).source
    except SheetkitError as error:
        raise Mistake(node.place, Message("this layout cannot be used: ", error.message)) from None
    if not isinstance(design, Design):
        raise Mistake(node.place, "this is a layout of GemPacked. Name the mine that was played.")
    if design.blank:
        return design.blank.page
    if dealt := list(dealt_parts(design)):
        advice = 'Type them in as they are on the paper, or give the "sheet" that sheetkit printed.'
        raise Mistake(node.place, f"this layout leaves its {listed(dealt)} to chance. {advice}")
    return only_page(design)


def _of_kit(node: Node, kit: str, number: int, context: RecordContext) -> DigPage:
    known: list[DigPage] = list(context.pages)
    pages = [page for page in known if kit_name(page.kit) == kit]
    if not known:
        cause = f"sheet {number} of kit {kit} needs its printed kit."
        raise Mistake(node.place, Message(cause, WayOut.NAME_KIT))
    if not pages:
        given = listed(list(dict.fromkeys(kit_name(page.kit) for page in known)))
        raise Mistake(node.place, f"kit {kit} is not among those given: {given}. Check the sheet's top line.")
    if page := next((page for page in pages if page.number == number), None):
        return page
    raise Mistake(node.place, f"the PDF of kit {kit} has no sheet {number}. Give the one that has it too.")


RECORD_KEYS = (
    "game", "sheet", "layout", "name", "marks", "rolls", "tracks", "getterite",
    "pearl_choice", "gold_purchase", "uranium_used", "lines", "boulders", "accepted", "checked", "read_as",
    "scoring",
)  # fmt: skip
# The fuel tracks and Getterite boxes of somebody else's sheet are not known, but are not longer than this.
LONGEST_TRACK = 20


def read(document: Node, context: RecordContext, problems: Problems) -> SheetRecord | Tally:
    keys = _Keys(document, problems)
    name = keys.read("name", yaml.name_of, "") or None
    accepted = keys.read("accepted", lambda node: yaml.flag_of(node, "accepted"), False)
    if not any(map(keys.has, ("sheet", "layout", "marks"))):
        scoring = keys.read("scoring", lambda node: scoring_in(node, sheets.STANDARD_SCORING, problems), None)
        haul = _haul(keys, document.place, scoring or _given_scoring(context, document.place, problems))
        problems.raise_if_any()
        return Tally(haul, name, accepted)

    page = keys.read("sheet", lambda node: page_of(node, context), None)
    if keys.has("sheet") and keys.has("layout"):
        problems.add(keys.nodes["layout"].place, '"layout" stands in place of "sheet". Take one of them out.')
    elif not page:
        page = keys.read("layout", lambda node: page_of_layout(node, context), None)
    markings = _markings(keys, page)
    if not keys.has("sheet") and not keys.has("layout"):
        problems.add(document.place, Message('marks need their "sheet"', WayOut.FIND_CODE, "."))
    if "marks" not in keys.nodes:
        problems.add(document.place, 'a sheet needs its "marks". For a tally of counts, leave "sheet" out.')
    for key in filter(keys.has, ("lines", "boulders")):
        problems.add(keys.nodes[key].place, f'"{key}" is for a tally; here the marks tell. Take it out.')
    if keys.has("scoring"):
        message = '"scoring" is for a tally; a sheet has its own. Take it out.'
        problems.add(keys.nodes["scoring"].place, message)
    checked = keys.read("checked", lambda node: _by_field(node, "checked", page, _is_yes, problems), None)
    read_as = keys.read("read_as", lambda node: _by_field(node, "read_as", page, _value, problems), None)
    problems.raise_if_any()
    assert page is not None
    is_typed = "checked" not in keys.nodes or yaml.is_null(keys.nodes["checked"])
    return SheetRecord(page, markings, name, accepted, None if is_typed else checked or {}, read_as or {})


def _given_scoring(context: RecordContext, place: Place, problems: Problems) -> Scoring:
    sources = (context.source, *(each.source for each in context.layouts))
    given = [each.scoring for each in sources if isinstance(each, Design | Sheet)]
    if any(each != given[0] for each in given):
        advice = 'Give only the one that was played, or copy its "scoring" into this file.'
        raise problems.fatal(place, f"the layouts differ in their points, and a tally names none. {advice}")
    return given[0] if given else sheets.STANDARD_SCORING


def to_mapping(record: SheetRecord | Tally) -> dict[str, Any]:
    if isinstance(record, Tally):
        haul = record.haul
        markings = Markings({}, (), haul.counts, haul.getterite, haul.pearl_choice, None, haul.uranium_used)
        head: dict[str, Any] = {"name": record.name}
        tail: dict[str, Any] = {"lines": haul.lines, "boulders": haul.boulders}
        # A saved tally keeps its house rules, so it scores the same without its layout.
        for name, line in haul.scoring.items():
            if line != sheets.STANDARD_SCORING[name]:
                tail.setdefault("scoring", {})[name] = {"points": list(line.points), "times": str(line.times)}
    else:
        markings, tail = record.markings, {}
        marks = {str(cell): mark.value for cell, mark in sorted(markings.marks.items())}
        head = {"sheet": to_text(record.page), "name": record.name, "marks": marks}
    tracks = {element.value: markings.tracks.get(element, 0) for element in CIRCLED_ELEMENTS}
    if markings.tracks.get(Element.GETTERITE, 0) > len(markings.getterite):
        tracks[Element.GETTERITE.value] = markings.tracks[Element.GETTERITE]
    checked, read_as = (record.checked, record.read_as) if isinstance(record, SheetRecord) else (None, {})
    return {
        "game": str(record.game),
        **head,
        "rolls": [roll and list(roll) for roll in markings.rolls],
        "tracks": tracks,
        "getterite": list(markings.getterite),
        "pearl_choice": markings.pearl_choice and markings.pearl_choice.value,
        "gold_purchase": markings.gold_purchase and markings.gold_purchase.value,
        "uranium_used": markings.uranium_used,
        **tail,
        "accepted": record.accepted,
        **({} if checked is None else {"checked": dict(checked)}),
        **({"read_as": dict(read_as)} if read_as else {}),
    }


def yaml_lines(record: SheetRecord | Tally) -> Iterator[str]:
    """The marks are a picture, and every key is there to be filled in."""
    for key, value in to_mapping(record).items():
        if key == "marks" and isinstance(record, SheetRecord):
            rounds = record.page.sheet.rounds
            yield f"\n# 1-{rounds} a round; L R T P a bonus dig; X an explosion; . dug; - not dug"
            yield from picture_lines(record.markings.marks, record.page.sheet.mine)
            yield ""
        elif key == "tracks":
            yield "tracks:  # circles outlined"
            yield from (f"  {name}: {count}" for name, count in value.items())
        elif key == "rolls":
            yield f"rolls: {json.dumps(value)}  # blue, white; null where not known"
        elif key == "checked":
            yield "\n# Read from a photo, so any character may be misread, and a doubt accuses nobody."
            yield "# For each doubt, look at the paper. Correct the record, or say yes here if it is right."
            yield "checked:" if value else "checked: {}"
            yield from (f"  {name}: {'yes' if done else 'no'}" for name, done in value.items())
        elif key == "name":
            yield f"name: {yaml.as_yaml(value)}"
        else:
            yield f"{key}: {value if isinstance(value, str) else json.dumps(value)}"


class _Keys:
    def __init__(self, document: Node, problems: Problems) -> None:
        self.nodes = yaml.keys_of(document, "a record", RECORD_KEYS, problems)
        self.problems = problems

    def has(self, key: str) -> bool:
        return key in self.nodes and not yaml.is_empty(self.nodes[key])

    def read(self, key: str, read: Callable[[Node], Value], default: Value) -> Value:
        """The default stands in for a key that is absent, empty or, once noted, wrong."""
        # "None" means nothing anywhere but in a name.
        if self.has(key) or (key == "name" and isinstance(self.nodes.get(key), Text)):
            with self.problems.noting():
                return read(self.nodes[key])
        return default

    def count(self, key: str, most: int) -> int:
        return self.read(key, lambda node: yaml.number_of(node, key, range(most + 1)), 0)


def _by_field(
    node: Node, key: str, page: DigPage | None, read: Callable[[Node, str], Value], problems: Problems
) -> dict[str, Value]:
    if page is None:
        return {}
    names = fields.checkable(page.sheet)
    pairs = yaml.pairs_of(node, key, lambda it: yaml.word_of(it, "a field of this sheet", names), problems)
    return problems.each_pair(pairs, lambda name, value: read(value, name))


def _is_yes(node: Node, name: str) -> bool:
    return not yaml.is_empty(node) and yaml.flag_of(node, name)


def _value(node: Node, name: str) -> str:
    return "" if yaml.is_empty(node) else yaml.text_of(node, name)


def _markings(keys: _Keys, page: DigPage | None, scoring: Scoring = sheets.STANDARD_SCORING) -> Markings:
    problems = keys.problems
    longest = dict.fromkeys(Element, LONGEST_TRACK) | sheets.track_lengths(scoring)
    capacity = page.sheet.capacity if page else longest
    rounds = page.sheet.rounds if page else sheets.MAX_ROUNDS
    mine, boxes = page.sheet.mine if page else None, capacity[Element.GETTERITE]
    numbers: tuple[int, ...] = keys.read("getterite", lambda node: _numbers(node, boxes), ())
    tracks: dict[Element, int] = keys.read("tracks", lambda node: _tracks(node, capacity, problems), {})
    if Element.GETTERITE in tracks:
        # A tally may count a Getterite whose number is missing; a sheet's mine does that by itself.
        if tracks[Element.GETTERITE] < len(numbers) or (page and tracks[Element.GETTERITE] > len(numbers)):
            advice = 'Take it out of "tracks", and list its numbers under "getterite".'
            problems.add(keys.nodes["tracks"].place, f"Getterite has no circles. {advice}")
        if page:
            del tracks[Element.GETTERITE]
    return Markings(
        marks=keys.read("marks", lambda node: read_marks(node, mine, problems), {}),
        rolls=keys.read("rolls", lambda node: read_rolls(node, problems, rounds), ()),
        tracks=tracks,
        getterite=numbers,
        pearl_choice=keys.read("pearl_choice", _pearl_choice, None),
        # Buying what is not for sale, like spending too much Uranium, is for the referee to report.
        gold_purchase=keys.read("gold_purchase", element_of, None),
        uranium_used=keys.count("uranium_used", LONGEST_TRACK),
    )


def _haul(keys: _Keys, place: Place, scoring: Scoring) -> Haul:
    markings = _markings(keys, None, scoring)
    counts = dict(markings.tracks)
    if markings.getterite:
        counts.setdefault(Element.GETTERITE, len(markings.getterite))
    if not any(key in keys.nodes for key in ("tracks", "getterite", "lines", "boulders")):
        advice = 'Give "sheet" and "marks", or a tally\'s "tracks".'
        keys.problems.add(place, f"there is nothing to score. {advice}")
    for element in counts:
        key = scoring[element].times if element in scoring else None
        if key in (Factor.LINES, Factor.BOULDERS) and key not in keys.nodes:
            cause = f'{element.label} scores by "{key}", which is missing.'
            keys.problems.add(place, f"{cause} Add it, even if 0.")
    return Haul(
        counts,
        lines=keys.count("lines", 2 * sheets.MAX_MINE_SIDE),
        boulders=keys.count("boulders", sheets.MAX_BOULDERS),
        getterite=markings.getterite,
        pearl_choice=markings.pearl_choice,
        uranium_used=markings.uranium_used,
        scoring=scoring,
    )


def _tracks(node: Node, capacity: Mapping[Element, int], problems: Problems) -> dict[Element, int]:
    def circles(element: Element, value: Node) -> int:
        what = f"{element.label}, with room for {capacity[element]},"
        return 0 if yaml.is_empty(value) else yaml.number_of(value, what, range(capacity[element] + 1))

    counts = problems.each_pair(yaml.pairs_of(node, "tracks", element_of, problems), circles)
    return {element: counts[element] for element in Element if counts.get(element)}


def _numbers(node: Node, boxes: int) -> tuple[int, ...]:
    items = [item for item in yaml.items_of(node, "getterite", r"[\s,;]") if not yaml.is_empty(item)]
    if len(items) > boxes:
        raise Mistake(node.place, f"{len(items)} Getterite numbers are given, and there is room for {boxes}.")
    return tuple(yaml.number_of(item, "a Getterite's number", FACES) for item in items)


def _pearl_choice(node: Node) -> Element | None:
    if (element := element_of(node)) not in PEARL_CHOICES:
        choices = ", ".join(PEARL_CHOICES)
        raise Mistake(node.place, f"{element.label} cannot multiply Space Pearls. Choose from {choices}.")
    return element
