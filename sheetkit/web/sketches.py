"""Changing a layout's text in place, and cutting it around the rows of its mine for the page to paint."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count, groupby, pairwise
from typing import Any, TypeVar

import yaml

from sheetkit.api.layouts import layout_from_text
from sheetkit.documents import problems
from sheetkit.documents.languages import names_a_file
from sheetkit.documents.layouts import Layout, game_line
from sheetkit.documents.problems import Mistake, Problems
from sheetkit.documents.text import pasted
from sheetkit.documents.yaml import Node, Pairs, Text, is_empty, is_null, lines_of, parse_document, tidy_name
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.files.layouts import written_depth
from sheetkit.galactic.files.mines import element_named, sign_of, signs_in, without_comment
from sheetkit.galactic.rules.mines import Bonus, Cell, column_name
from sheetkit.games import GAMES

# A round-trip library will not do: ruamel.yaml refuses ragged pictures, and loses comments inside a list.

# What sheetkit's reader forgives, and YAML does not: JSON's comments, a README's fence, odd spaces.
_NOT_YAML = re.compile(r"^[\t \xa0]*//.*|^```\w*$|[\t\xa0]", re.MULTILINE)
_ALIAS = '"{}" is an alias. Write its value out, to change it here.'
_NULLS = ("", "~", "null")
_COMMENT = re.compile(r"(?<!\S)#.*")
_PLAIN_NAME = re.compile(r"[^\W\d_][\w '-]*")


@dataclass(frozen=True)
class Source:
    text: str
    document: Pairs

    @classmethod
    def of(cls, text: str, name: str = "layout.yaml") -> "Source":
        """Raises where the text is not YAML with keys."""
        text = pasted(text, name, "a layout")
        document = parse_document(text, name, "a layout", Problems(), game_line(GAMES))
        if not isinstance(document, Pairs):
            raise SheetkitError('A layout is lines of "key: value". Start it with "game: galactic".')
        return cls(text, document)

    def get(self, key: str) -> Node | None:
        return next((value for name, value in self.document.pairs if _is_named(name.text, key)), None)


@dataclass(frozen=True)
class Gap:
    """A text around the place of one value."""

    before: str
    after: str
    # That of the keys. None between braces, as in JSON.
    indent: str | None
    # Those that stood within the old value.
    comments: tuple[str, ...] = ()


def gap_for(source: Source, key: str) -> Gap:
    """The key is added if it is missing."""
    text, root = source.text, _composed(source)
    indent = None if root.flow_style else " " * root.value[0][0].start_mark.column
    for name, value in root.value:
        if not _is_named(name.value, key):
            continue
        if value.start_mark.index < name.end_mark.index:
            raise SheetkitError(_ALIAS.format(key))
        colon = text.index(":", name.end_mark.index) + 1
        end, comments = _extent(text, colon, value)
        if picture := _picture_lines(source.get(key)):
            end = len("\n".join(text.split("\n")[: picture.stop]))
        return Gap(text[:colon] + " ", text[end:], indent, comments)
    return gap_for(with_values(source, {key: 0}), key)


def _extent(text: str, begin: int, value: yaml.Node) -> tuple[int, tuple[str, ...]]:
    """Where a value ends, and the comments from `begin` to there."""
    spans = [(begin, begin), *_spans_in(value)]
    between = (text[start:stop] for (_, start), (stop, _) in pairwise(spans))
    return spans[-1][1], tuple(comment for part in between for comment in _COMMENT.findall(part))


def _spans_in(node: yaml.Node) -> Iterator[tuple[int, int]]:
    """Of its plain values and closing brackets. A block itself ends only where the next key starts."""
    if isinstance(node, yaml.ScalarNode):
        yield node.start_mark.index, node.end_mark.index
        return
    for part in chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value:
        yield from _spans_in(part)
    if getattr(node, "flow_style", False):
        yield node.end_mark.index, node.end_mark.index


def renamed(text: str, name: str) -> str:
    gap, name = gap_for(Source.of(text), "name"), tidy_name(name)
    is_plain = gap.indent is not None and _PLAIN_NAME.fullmatch(name) and name.lower() != "null"
    # In "Table #3", what YAML takes for a comment is the rest of the old name.
    after = re.sub(r"\A +#\d.*?(?= # |\n|\Z)", "", gap.after)
    return gap.before + (name if is_plain else _as_json(name)) + after


def with_number(text: str, key: str, number: int) -> str:
    gap = gap_for(Source.of(text), key)
    return f"{gap.before}{number}{gap.after}"


def with_rules(
    text: str, rounds: int | None, scoring: Mapping[str, Mapping[str, Any]], names: Mapping[str, list[str]]
) -> str:
    """A line has `points`, and may have `times`. No words bring the standard name back."""
    source, lines = Source.of(text), dict[str, object]()
    typed = node.pairs if isinstance(node := source.get("scoring"), Pairs) else ()
    for name, line in scoring.items():
        # A plain list reads best, but would take the place of a factor that is typed there.
        has_keys = any(_is_named(key.text, name) and isinstance(value, Pairs) for key, value in typed)
        lines[name] = line if has_keys or "times" in line else line["points"]
    words = {thing: each or "none" for thing, each in names.items()}
    return with_values(source, _pruned({"rounds": rounds, "scoring": lines, "names": words}), True).text


def with_art(text: str, place: Sequence[str], name: str) -> str:
    """`place` is the keys under `art`."""
    art: object = name
    for key in reversed(place):
        art = {key: art}
    return with_values(Source.of(text), {"art": art}, replacing=True).text


def with_values(source: Source, values: Mapping[str, object], replacing: bool = False) -> Source:
    """Adds each value, at any depth, that is not None or empty and that the text does not give.

    With `replacing`, it sets every one.
    """
    text, root = source.text, _composed(source)
    edits = _edits(text, root, values if replacing else _pruned(values), root, replacing)
    for start, end, added in sorted(edits, reverse=True):
        text = text[:start] + added + text[end:]
    return source if text == source.text else Source.of(text)


def _pruned(values: Mapping[Any, Any]) -> dict[Any, Any]:
    inner = {key: _pruned(value) if isinstance(value, dict) else value for key, value in values.items()}
    return {key: value for key, value in inner.items() if value not in (None, "", {})}


def _edits(
    text: str, node: yaml.MappingNode, values: Mapping[Any, Any], root: yaml.MappingNode, replacing: bool
) -> Iterator[tuple[int, int, str]]:
    """Each as the start and the end of what it replaces, and its text."""
    written = _as_json if root.flow_style else _as_yaml
    missing = dict(values)
    for name, old in node.value:
        key = next((key for key in missing if _is_named(name.value, str(key))), None)
        if (new := missing.pop(key, None)) is None:
            continue
        if old.start_mark.index < name.end_mark.index:
            if replacing:
                raise SheetkitError(_ALIAS.format(key))
        elif isinstance(old, yaml.MappingNode) and isinstance(new, dict):
            yield from _edits(text, old, new, root, replacing)
        elif replacing and old.start_mark.index < old.end_mark.index:
            end, comments = _extent(text, name.end_mark.index, old)
            above = "".join(f"{comment}\n{' ' * name.start_mark.column}" for comment in comments)
            yield name.start_mark.index, name.start_mark.index, above
            # Bare text could end a list or a table that it stands in.
            is_text = isinstance(new, str) and not new.isidentifier()
            yield name.end_mark.index, end, f": {_as_json(new) if is_text else written(new)}"
        elif isinstance(old, yaml.ScalarNode) and not old.style and old.value.lower() in _NULLS:
            yield name.end_mark.index, old.end_mark.index, f": {written(new)}"
    if not missing:
        return
    if node.flow_style:
        brace = text.index("{", node.start_mark.index) + 1
        yield brace, brace, written(missing)[1:-1] + ", " * bool(node.value)
        return
    first = node.value[0][0].start_mark
    newline = "\n" + " " * first.column
    if node is root:
        end = len(text[: root.end_mark.index].removesuffix("\n").removesuffix("```").rstrip())
        yield end, end, "".join(newline + line for line in _lines(missing))
    else:
        yield first.index, first.index, "".join(line + newline for line in _lines(missing))


def _is_named(typed: str, key: str) -> bool:
    # Any other key is the same in the plural.
    return problems.match(typed, [key, "names", "name"]) == key or element_named(typed) == key


def _lines(values: Mapping[Any, Any]) -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield f"{key}:"
            yield from (f"  {name}: {_as_yaml(part)}" for name, part in value.items())
        else:
            yield f"{key}: {_as_yaml(value)}"


def _as_yaml(value: object) -> str:
    text = yaml.safe_dump(value, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf)
    return text.removesuffix("...\n").strip()


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _picture_lines(node: Node | None) -> range:
    """The indexes of a `|` block's lines."""
    if not (isinstance(node, Text) and node.is_block):
        return range(0)
    return range(node.place.line, node.place.line + len(node.text.rstrip().split("\n")))


def _composed(source: Source) -> yaml.MappingNode:
    """With positions in the text, which is why whatever YAML would refuse is blanked, not taken out."""
    lines = _NOT_YAML.sub(lambda found: " " * len(found[0]), source.text).split("\n")
    for _, value in source.document.pairs:
        # The rows of a picture may be indented raggedly.
        for index in _picture_lines(value):
            lines[index : index + 1] = [" " * len(line) for line in lines[index : index + 1]]
    try:
        root = yaml.compose("\n".join(lines), yaml.BaseLoader)
    except yaml.YAMLError:
        root = None
    if not isinstance(root, yaml.MappingNode) or not root.value:
        raise SheetkitError("This layout is written in a way that can be changed only in its YAML.")
    return root


Key = TypeVar("Key")
# Past what a page holds, so that a mine that is too large can be cut down by painting. Columns end at Z.
MAX_SIDE = 26
_GROUNDS = ("??", "..", "##", "--")


@dataclass(frozen=True)
class Spot:
    typed: str
    # As a brush spells it. None for a slip.
    sign: str | None


@dataclass(frozen=True)
class MineRow:
    """Its text is `lead`, `typed` and `tail`."""

    lead: str
    typed: str
    tail: str
    cells: list[Spot]
    # What is left of it if it is taken away.
    comments: str = ""


@dataclass(frozen=True)
class Surround:
    before: str
    after: str


@dataclass(frozen=True)
class Sketch:
    # The page paints by changing rows, and joining the text again.
    before: str
    rows: list[MineRow]
    after: str
    # The `lead` of a row that is added.
    new_lead: str
    # For `before` and `after`, once a stroke adds or takes away a boulder or a cell. None if they will do.
    settled: Surround | None = None


def text_of(sketch: Sketch) -> str:
    return sketch.before + "".join(row.lead + row.typed + row.tail for row in sketch.rows) + sketch.after


def sketch_of(source: Source, layout: Layout | None) -> Sketch:
    """`layout` is None if the text has errors. Raises where there is nothing to paint."""
    design = layout.source if layout and isinstance(layout.source, Design) else None
    if (mine := source.get("mine")) is None or is_null(mine):
        if layout is None or design is None:
            raise SheetkitError("Fix the errors, and the mine can be painted.")
        return _inherited(source, layout, design)
    sketch = _drawn(source)
    with suppress(SheetkitError):
        # What is scaled to the mine keeps the value that it has now.
        if design and (other := with_values(source, _scaled(design))) is not source:
            cut = _drawn(other)
            return replace(sketch, settled=Surround(cut.before, cut.after))
    return sketch


def _inherited(source: Source, layout: Layout, design: Design) -> Sketch:
    rows = [
        " ".join(sign_of(design.cells, Cell(row, column)) for column in range(design.columns))
        for row in range(design.rows)
    ]
    with suppress(SheetkitError):
        redrawn = text_of(_written_anew(source, rows))
        sketch = _written_anew(_settled_heir(source, layout, design, redrawn), rows)
        # Both are read without their files, which painting leaves alone.
        if layout_from_text(text_of(sketch)) == layout_from_text(source.text):
            return sketch
    raise SheetkitError(
        "Painting would change more of this layout than its cells. Draw its mine in the YAML."
    )


def _drawn(source: Source) -> Sketch:
    mine = source.get("mine")
    assert mine is not None
    try:
        lines = [line for line in lines_of(mine, "mine") if signs_in(line.text)]
    except Mistake:
        lines = []
    if not lines:
        raise SheetkitError('Draw a row under "mine: |", and the mine can be painted.')
    if max(len(lines), *(len(signs_in(line.text)) for line in lines)) > MAX_SIDE:
        raise SheetkitError("This mine is too large to paint. Make it smaller in the YAML.")
    if isinstance(mine, Text) and mine.is_block:
        return _as_typed(source.text, [(line.place.line or 0) - 1 for line in lines])
    return _written_anew(source, [line.text for line in lines])


def _as_typed(text: str, indexes: Sequence[int]) -> Sketch:
    lines, rows, last = text.split("\n"), [], indexes[0] - 1
    for index in indexes:
        typed, tail = _parts_of(lines[index].lstrip())
        newline = "\n" + lines[index].removesuffix(typed + tail)
        skipped = "".join(f"\n{line}" for line in lines[last + 1 : index])
        comments = skipped + (newline + tail.strip() if tail else "")
        rows.append(MineRow(skipped + newline, typed, tail, _spots_in(typed), comments))
        last = index
    after = "".join(f"\n{line}" for line in lines[last + 1 :])
    return Sketch("\n".join(lines[: indexes[0]]), rows, after, newline)


def _written_anew(source: Source, lines: Sequence[str]) -> Sketch:
    """As a picture; between braces, where YAML has no pictures, as text in quotes."""
    gap, parts = gap_for(source, "mine"), list(map(_parts_of, lines))
    if gap.indent is None:
        if any(sign in line for line in lines for sign in '"\\'):
            raise SheetkitError("Take the quotes and backslashes out of the mine, and it can be painted.")
        rows = [
            MineRow("\\n" * (index > 0), typed, tail, _spots_in(typed))
            for index, (typed, tail) in enumerate(parts)
        ]
        comments = "".join(f" {comment}\n" for comment in gap.comments)
        return Sketch(gap.before + '"', rows, '"' + comments + gap.after, "\\n")
    newline = f"\n{gap.indent}  "
    rows = [MineRow(newline, typed, tail, _spots_in(typed)) for typed, tail in parts]
    rest_of_line, line_break, rest = gap.after.partition("\n")
    kept = "".join(f"\n{gap.indent}{text}" for text in (*gap.comments, rest_of_line.strip()) if text)
    return Sketch(gap.before + "|", rows, kept + line_break + rest, newline)


def _parts_of(line: str) -> tuple[str, str]:
    typed = without_comment(line).rstrip()
    return typed, line.removeprefix(typed)


def _spots_in(typed: str) -> list[Spot]:
    found = ((sign, element_named(sign)) for sign in signs_in(typed))
    return [Spot(sign, sign if sign in _GROUNDS else element and element.symbol) for sign, element in found]


def _settled_heir(source: Source, layout: Layout, design: Design, redrawn: str) -> Source:
    """A layout that draws a mine drops or scales much of what it inherits, so that is written out first.

    `redrawn` is its text with the mine written out. See "Extending" in docs/layouts.md.
    """
    unsettled = layout_from_text(redrawn).source
    assert isinstance(unsettled, Design)
    dropped = {
        "name": layout.name,
        "description": layout.description,
        # Sides are inherited as they are, and go on following the outline.
        "open": list(_spans(design.open)) if design.open and design.open != unsettled.open else None,
        "bonuses": pins_of(design),
    }
    return with_values(source, dropped | _scaled(design))


def _scaled(design: Design) -> dict[str, object]:
    # A count of 0 stays 0 at any scale.
    elements = {
        str(element): {"count": each.count or None, "depth": each.depth and written_depth(each.depth)}
        for element, each in design.deposits.items()
    }
    return {"boulders": design.dealt_boulders, "elements": elements}


def pins_of(design: Design) -> dict[str, object]:
    return {
        "row": _pins(design.pinned_row_bonus, lambda row: row + 1),
        "column": _pins(design.pinned_column_bonus, column_name),
        "boulder": _pins(design.pinned_boulder_bonus, str),
    }


def _pins(pins: Mapping[Key, Bonus], name_of: Callable[[Key], object]) -> dict[object, object]:
    return {name_of(key): list(map(str, bonus)) or "none" for key, bonus in pins.items()}


def _spans(cells: frozenset[Cell]) -> Iterator[str]:
    """Unlike a single cell, a span is still right once one of its cells is painted over."""
    for _, run in groupby(enumerate(sorted(cells)), lambda each: (each[1].row, each[1].column - each[0])):
        in_a_row = [cell for _, cell in run]
        yield f"{in_a_row[0]}-{in_a_row[-1]}"


# Which upload each file of a design is. The browser keeps that with the design's text.

# By the name in the text. None for a design whose uploads go by those names themselves.
Files = Mapping[str, str] | None


def uploads_of(text: str, files: Files) -> dict[str, str | None]:
    """For each file that the text names; None where it is yet to be uploaded."""
    source = Source.of(text)
    names = [*_names_in(source.get("art")), *filter(names_a_file, _names_in(source.get("language")))]
    if isinstance(blank := source.get("blank"), Pairs):
        names += _names_in(Source(text, blank).get("picture"))
    return {name: name if files is None else files.get(name) for name in names}


def with_picture(
    text: str, files: Files, place: Sequence[str], name: str, upload: str
) -> tuple[str, dict[str, str]]:
    """If another picture of the design has its name, it goes in a folder: "gold/icon.png"."""
    others = uploads_of(with_art(text, place, ""), files)
    # A saved layout finds its pictures on a disk, which may not tell capitals apart.
    taken = {other.casefold() for other, its_upload in others.items() if its_upload != upload}
    names = (f"{place[-1]}/" * depth + name.strip() for depth in count())
    free = next(each for each in names if each.casefold() not in taken)
    kept = {other: other for other in others} if files is None else files
    return with_art(text, place, free), {**kept, free: upload}


def _names_in(node: Node | None) -> Iterator[str]:
    if isinstance(node, Pairs):
        for _, value in node.pairs:
            yield from _names_in(value)
    elif isinstance(node, Text) and not is_empty(node):
        yield node.text.strip()
