"""All that the Design screen shows of a layout's text. It runs in a worker."""

from contextlib import suppress
from dataclasses import dataclass

from sheetkit.api.check import check_text
from sheetkit.errors import SheetkitError
from sheetkit.files.attachments import Uploads
from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.nodes import Text, name_of, number_of
from sheetkit.files.syntax.problems import FileRemark, Mistake
from sheetkit.files.values import Layout
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.mine import Rock, outer_edge
from sheetkit.galactic.sheet import MAX_BOULDERS
from sheetkit.scores import GameId
from sheetkit.web.designing.sketches import Sketch, sketch_of
from sheetkit.web.designing.splicing import Source

FILE = "layout.yaml"
_BROKEN = "Fix the YAML, and the mine can be painted."
_NO_MINE = {GameId.GEMPACKED: "A GemPacked box has no mine to paint. Change its cards in the YAML."}


@dataclass(frozen=True)
class Message:
    message: str
    # None where no line of this text is at fault.
    line: int | None
    cells: list[str]


@dataclass(frozen=True)
class Checked:
    errors: list[Message]
    warnings: list[Message]
    notes: list[Message]
    # Each None if errors hide it.
    name: str | None
    game: str | None
    seed: str | None
    # The cells on an open side.
    open: list[str]
    # How many are dealt, besides those drawn.
    boulders: int | None
    sketch: Sketch | None
    # Why there is no sketch.
    unpaintable: str | None


def check(text: str, uploads: Uploads | None = None) -> Checked:
    found = check_text(text, FILE, uploads)
    design = found.layout.source if found.layout and isinstance(found.layout.source, Design) else None
    name, game, sketch, unpaintable = found.layout.name if found.layout else None, None, None, _BROKEN
    boulders = design.dealt_boulders if design else None
    with suppress(SheetkitError, Mistake):
        source = Source.of(text)
        if isinstance(typed := source.get("game"), Text):
            game = spelling.match(typed.text, GameId)
        sketch, unpaintable = (
            (None, _NO_MINE[game]) if game in _NO_MINE else _sketch_or_excuse(source, found.layout)
        )
        if not name and (title := source.get("name")):
            name = name_of(title) or None
        if boulders is None and (count := source.get("boulders")):
            boulders = number_of(count, "boulders", range(MAX_BOULDERS + 1))
    return Checked(
        _messages(found.errors),
        _messages(found.warnings),
        _messages(found.notes),
        name,
        game,
        found.layout.seed if found.layout else None,
        _open_cells(design) if design else [],
        boulders,
        sketch,
        None if sketch else unpaintable,
    )


def _sketch_or_excuse(source: Source, layout: Layout | None) -> tuple[Sketch | None, str]:
    try:
        return sketch_of(source, layout), ""
    except SheetkitError as error:
        return None, str(error)


def _messages(remarks: tuple[FileRemark, ...]) -> list[Message]:
    return [
        Message(remark.message, remark.line if remark.file == FILE else None, list(map(str, remark.cells)))
        for remark in remarks
    ]


def _open_cells(design: Design) -> list[str]:
    cells = {cell: ground or Rock.EMPTY for cell, ground in design.cells.items()}
    return list(map(str, sorted(outer_edge(cells) if design.open is None else design.open)))
