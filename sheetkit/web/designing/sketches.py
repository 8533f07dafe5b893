"""A layout's text, cut around the rows of its mine. The page paints by changing rows and joining it again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from sheetkit.api.design import layout_from_text
from sheetkit.errors import SheetkitError
from sheetkit.files.galactic.deposits import written_depth
from sheetkit.files.galactic.drawing import sign_of, signs_in, without_comment
from sheetkit.files.galactic.terms import element_named
from sheetkit.files.syntax.nodes import Text, is_null, lines_of
from sheetkit.files.syntax.problems import Mistake
from sheetkit.files.values import Layout
from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.dealing.design import Deposit, Design
from sheetkit.galactic.mine import Bonus
from sheetkit.web.designing.splicing import Source, gap_for, with_values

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
class Row:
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
    before: str
    rows: list[Row]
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
    rows = _rows_of(design)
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
        rows.append(Row(skipped + newline, typed, tail, _spots_in(typed), comments))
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
            Row("\\n" * (index > 0), typed, tail, _spots_in(typed))
            for index, (typed, tail) in enumerate(parts)
        ]
        comments = "".join(f" {comment}\n" for comment in gap.comments)
        return Sketch(gap.before + '"', rows, '"' + comments + gap.after, "\\n")
    newline = f"\n{gap.indent}  "
    rows = [Row(newline, typed, tail, _spots_in(typed)) for typed, tail in parts]
    rest_of_line, line_break, rest = gap.after.partition("\n")
    kept = "".join(f"\n{gap.indent}{text}" for text in (*gap.comments, rest_of_line.strip()) if text)
    return Sketch(gap.before + "|", rows, kept + line_break + rest, newline)


def _parts_of(line: str) -> tuple[str, str]:
    typed = without_comment(line).rstrip()
    return typed, line.removeprefix(typed)


def _spots_in(typed: str) -> list[Spot]:
    return [Spot(sign, sign if sign in _GROUNDS else _symbol_for(sign)) for sign in signs_in(typed)]


def _symbol_for(sign: str) -> str | None:
    element = element_named(sign)
    return element.symbol if element else None


def _rows_of(design: Design) -> list[str]:
    return [
        " ".join(sign_of(design.cells, Cell(row, column)) for column in range(design.columns))
        for row in range(design.rows)
    ]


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
        "bonuses": {
            "row": _pins(design.pinned_row_bonus, lambda row: row + 1),
            "column": _pins(design.pinned_column_bonus, column_name),
            "boulder": _pins(design.pinned_boulder_bonus, str),
        },
    }
    return with_values(source, dropped | _scaled(design))


def _scaled(design: Design) -> dict[str, object]:
    elements = {str(element): _deposit(deposit) for element, deposit in design.deposits.items()}
    return {"boulders": design.dealt_boulders, "elements": elements}


def _deposit(deposit: Deposit) -> dict[str, object]:
    # A count of 0 stays 0 at any scale.
    return {"count": deposit.count or None, "depth": deposit.depth and written_depth(deposit.depth)}


def _pins(pins: Mapping[Key, Bonus], name_of: Callable[[Key], object]) -> dict[object, object]:
    return {name_of(key): list(map(str, bonus)) or "none" for key, bonus in pins.items()}


def _spans(cells: frozenset[Cell]) -> Iterator[str]:
    """Unlike a single cell, a span is still right once one of its cells is painted over."""
    for _, run in groupby(enumerate(sorted(cells)), lambda each: (each[1].row, each[1].column - each[0])):
        in_a_row = [cell for _, cell in run]
        yield f"{in_a_row[0]}-{in_a_row[-1]}"
