"""Finds a key's value in a layout's text, so that it can be changed and all else stay as it was typed.

A round-trip library will not do: ruamel.yaml refuses ragged pictures, and loses comments inside a list.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import yaml

from sheetkit.errors import SheetkitError
from sheetkit.files.galactic.terms import element_named
from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.document import parse_document
from sheetkit.files.syntax.nodes import Node, Pairs, Text, tidy_name
from sheetkit.files.syntax.problems import Problems
from sheetkit.files.syntax.text import pasted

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
        document = parse_document(text, name, "a layout", Problems())
        if not isinstance(document, Pairs):
            raise SheetkitError('A layout is lines of "key: value". Start it with "game: galactic".')
        return cls(text, document)

    def get(self, key: str) -> Node | None:
        return next((value for name, value in self.document.pairs if spelling.match(name.text, [key])), None)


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
        if not spelling.match(name.value, [key]):
            continue
        if value.start_mark.index < name.end_mark.index:
            raise SheetkitError(_ALIAS.format(key))
        colon = text.index(":", name.end_mark.index) + 1
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        spans = [(colon, colon), *((item.start_mark.index, item.end_mark.index) for item in items)]
        end = value.end_mark.index if getattr(value, "flow_style", False) else spans[-1][1]
        between = (text[start:stop] for (_, start), (stop, _) in pairwise([*spans, (end, end)]))
        comments = tuple(comment for part in between for comment in _COMMENT.findall(part))
        if picture := _picture_lines(source.get(key)):
            end = len("\n".join(text.split("\n")[: picture.stop]))
        return Gap(text[:colon] + " ", text[end:], indent, comments)
    return gap_for(with_values(source, {key: 0}), key)


def renamed(text: str, name: str) -> str:
    gap, name = gap_for(Source.of(text), "name"), tidy_name(name)
    is_plain = gap.indent is not None and _PLAIN_NAME.fullmatch(name) and name.lower() != "null"
    # In "Table #3", what YAML takes for a comment is the rest of the old name.
    after = re.sub(r"\A +#\d.*?(?= # |\n|\Z)", "", gap.after)
    return gap.before + (name if is_plain else _as_json(name)) + after


def with_number(text: str, key: str, number: int) -> str:
    gap = gap_for(Source.of(text), key)
    return f"{gap.before}{number}{gap.after}"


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
            yield old.start_mark.index, old.end_mark.index, _as_json(new)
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
    return bool(spelling.match(typed, [key])) or element_named(typed) == key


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
