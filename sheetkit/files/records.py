"""Records: what a player hands in, typed by hand or saved from a scan."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from sheetkit.files.galactic import records as galactic
from sheetkit.files.games import game_of
from sheetkit.files.gempacked import holdings as gempacked
from sheetkit.files.record_context import NO_CONTEXT, RecordContext
from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.document import document_of, load_document, parse_document
from sheetkit.files.syntax.nodes import Node, Pairs
from sheetkit.files.syntax.problems import FileRemark, Problems
from sheetkit.files.syntax.text import decoded
from sheetkit.records import Record
from sheetkit.scores import GameId


class _RecordFormat(Protocol):
    def read(self, document: Node, context: RecordContext, problems: Problems) -> Record: ...
    def to_mapping(self, record: Any, /) -> dict[str, Any]: ...
    def yaml_lines(self, record: Any, /) -> Iterator[str]: ...


_FORMATS: Mapping[GameId, _RecordFormat] = {GameId.GALACTIC: galactic, GameId.GEMPACKED: gempacked}


def load_record(
    path: str | Path, context: RecordContext = NO_CONTEXT, notes: list[FileRemark] | None = None
) -> Record:
    """From YAML or JSON. Raises a SheetkitError that lists every error in the file, one a line."""
    problems = Problems(notes)
    return _read(
        load_document(path, "a record", problems), replace(context, folder=Path(path).parent), problems
    )


def record_from_bytes(data: bytes, source: str, context: RecordContext) -> Record:
    problems = Problems()
    return _read(
        parse_document(decoded(data, source, "a record"), source, "a record", problems), context, problems
    )


def record_from_mapping(mapping: Mapping[str, object], context: RecordContext = NO_CONTEXT) -> Record:
    problems = Problems()
    return _read(document_of(mapping, "record", problems), context, problems)


def record_to_mapping(record: Record) -> dict[str, Any]:
    """The JSON shape, with every key present."""
    return _FORMATS[record.game].to_mapping(record)


def record_to_yaml(record: Record) -> str:
    """For a person to correct."""
    return "\n".join(_FORMATS[record.game].yaml_lines(record)) + "\n"


def _read(document: Node, context: RecordContext, problems: Problems) -> Record:
    names = {spelling.folded(key.text) for key, _ in document.pairs} if isinstance(document, Pairs) else set()
    if {"schema", "result"} <= names:
        raise problems.fatal(
            document.place, 'these are results, not a record. Save one result\'s "record" by itself.'
        )
    return _FORMATS[game_of(document, "a record", problems)].read(document, context, problems)
