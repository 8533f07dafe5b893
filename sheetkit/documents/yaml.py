"""YAML, JSON or Python values as nodes with their lines. `No` and `007` stay the text that was typed."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from sheetkit.documents.problems import Key, Mistake, Place, Problems, Word, advice, match, quoted
from sheetkit.documents.text import MAX_BYTES, read_text

# Far more than a sheet has room for; it only keeps a wrong file out of the reports.
MAX_NAME_LENGTH = 200
QUOTE_HASH = (
    'YAML takes all after a bare # for a comment. Put the value in quotes, as in "#", '
    "or start a picture with | after its key."
)


@dataclass(frozen=True)
class Text:
    place: Place
    # Empty for null.
    text: str
    # A `|` block: its lines are the file's lines, from the one after `place`.
    is_block: bool = False
    # Typed on several lines without a `|`, which YAML has joined into one.
    is_folded: bool = False
    # What followed on the line, from its #; or else a row of the value that YAML took for a comment.
    comment: str = ""


@dataclass(frozen=True)
class Items:
    place: Place
    items: tuple["Node", ...]


@dataclass(frozen=True)
class Pairs:
    place: Place
    pairs: tuple[tuple[Text, "Node"], ...]


Node = Text | Items | Pairs


def is_null(node: Node) -> bool:
    return isinstance(node, Text) and not node.text.strip()


def is_empty(node: Node) -> bool:
    if isinstance(node, Text):
        return node.text.strip().lower() in ("", "none")
    return not (node.items if isinstance(node, Items) else node.pairs)


def text_of(node: Node, what: str) -> str:
    if not isinstance(node, Text):
        raise Mistake(node.place, f"{what} must be one value, not a list. If it is text, put it in quotes.")
    return node.text.strip()


def tidy_name(name: str) -> str:
    """On one line, with plain spaces, and without the codes that would steer a terminal."""
    spaced = " ".join(re.sub(r"\x1b\[[\d;]*m", "", name).split())
    return re.sub("[\x00-\x1f\x7f-\x9f]", "", spaced).strip()


def name_of(node: Node, what: str = "the name") -> str:
    name = text_of(node, what)
    # "Table #3" is a name, though YAML sees a comment.
    if isinstance(node, Text) and re.match(r"#\d", node.comment):
        name += " " + re.split(r"\s#\s", node.comment)[0]
    name = tidy_name(name)
    if len(name) > MAX_NAME_LENGTH:
        raise Mistake(node.place, f"{what} is too long: the limit is {MAX_NAME_LENGTH} characters.")
    if re.search("[\ud800-\udfff]", name):
        raise Mistake(node.place, f"{what} has a broken character. Type it again.")
    return name


def number_of(node: Node, what: str, allowed: range) -> int:
    text = text_of(node, what)
    # A spreadsheet writes 3 as 3.0, and a word processor curls the quotes and lengthens the minus.
    plain = re.sub("[\u2013\u2212]", "-", text.strip("\u2018\u2019\u201c\u201d"))
    digits = re.fullmatch(r"([+-]?\d{1,9})(?:\.0*)?", plain)
    if not digits or int(digits[1]) not in allowed:
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        raise Mistake(node.place, f"{what} must be {wanted}, not {quoted(text) if text else 'empty'}.")
    return int(digits[1])


def span_of(node: Node, what: str, allowed: range) -> range:
    if isinstance(node, Items):
        ends = list(node.items)
    elif isinstance(node, Pairs):
        raise Mistake(node.place, f"{what} must be a number, or a range such as 3-5.")
    else:
        parts = re.split(r"(?<=[\d ])(?:[-\u2010-\u2015]|\.\.|to)", node.text, maxsplit=2)
        ends = [Text(node.place, part) for part in parts]
    numbers = [number_of(end, what, allowed) for end in ends]
    if len(numbers) not in (1, 2) or numbers[0] > numbers[-1]:
        raise Mistake(node.place, f"{what} must be a number, or a range from low to high, such as 3-5.")
    return range(numbers[0], numbers[-1] + 1)


def flag_of(node: Node, what: str) -> bool:
    text = text_of(node, what).lower()
    if text not in ("true", "yes", "on", "y", "1", "false", "no", "off", "n", "0"):
        raise Mistake(node.place, f"{what} must be true or false, not {quoted(text)}.")
    return text in ("true", "yes", "on", "y", "1")


def word_of(node: Node, what: str, choices: Iterable[Word]) -> Word:
    text, choices = text_of(node, what), tuple(choices)
    if word := match(text, choices):
        return word
    raise Mistake(node.place, f"{quoted(text)} is not {what}. {advice(text, choices)}")


def items_of(node: Node, what: str, separator: str = r"[,;]") -> Sequence[Node]:
    """A list may also be typed without its brackets."""
    if is_empty(node):
        return ()
    if isinstance(node, Pairs):
        raise Mistake(node.place, f"{what} must be a list, as in [a, b], without keys.")
    if isinstance(node, Items):
        return node.items
    return [Text(node.place, part) for part in re.split(separator, node.text) if part.strip()]


def pairs_of(node: Node, what: str, key_of: Callable[[Text], Key], problems: Problems) -> dict[Key, Node]:
    """Keys that mean the same count as given twice, however they are spelt."""
    if is_empty(node):
        return {}
    if not isinstance(node, Pairs):
        raise Mistake(node.place, f'{what} must be pairs of "key: value", with a space after each colon.')
    values: dict[Key, Node] = {}
    places: dict[Key, Place] = {}
    for name, value in node.pairs:
        with problems.noting():
            key = key_of(name)
            if key in places:
                first = f", first on line {places[key].line}" if places[key].line else ""
                raise Mistake(name.place, f"{quoted(name.text)} is given twice{first}. Keep only one.")
            values[key], places[key] = value, name.place
    return values


def keys_of(node: Node, what: str, keys: Iterable[Word], problems: Problems) -> dict[Word, Node]:
    keys = tuple(keys)
    return pairs_of(node, what, lambda name: word_of(name, f"a key of {what}", keys), problems)


def filled(values: Mapping[Key, Node]) -> dict[Key, Node]:
    """A key without a value is as good as left out."""
    return {key: node for key, node in values.items() if not is_null(node)}


def lines_of(node: Node, key: str) -> list[Text]:
    """The rows of a picture, from a block of text or a list, without the blank ones."""
    if isinstance(node, Text) and not node.is_folded:
        source, first = node.place.source, node.place.line + 1
        return [
            Text(Place(source, first + index) if node.is_block else node.place, line.strip())
            for index, line in enumerate(node.text.split("\n"))
            if line.strip()
        ]
    rows = [item for item in node.items if isinstance(item, Text)] if isinstance(node, Items) else []
    if not isinstance(node, Items) or len(rows) < len(node.items):
        how = f'as in "{key}: |", then one row a line'
        raise Mistake(node.place, f"a picture needs a | after its key, {how}.")
    return rows


MAX_DEPTH = 20
# A megabyte can hold half a million words, which would take seconds to refuse. A full layout has 1,000.
MAX_WORDS = 20_000
_WORD_BREAK = re.compile(r"[\s,;+]+")
_NULLS = ("", "~", "null", "Null", "NULL")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TOO_DEEP = f"this is nested too deeply: the limit is {MAX_DEPTH} levels."
_TOO_LARGE = f"this is too large: with any aliases expanded, the limit is 1 MB and {MAX_WORDS:,} words."
_TAB = "a tab indents this line, and YAML allows only spaces. Replace it."
# The fence that comes along with text copied from a chat or a README.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_BLOCK_START = re.compile(r"^( *[\w\"'][^:\n]*: +)[|>][+-]?(?= +#|$)", re.MULTILINE)
# A comment line that was surely meant as a pattern's row, a mine's row or a colour.
_LOST_VALUE = re.compile(r"#[#./+ ]*(or [#./+ ]+)?|##( +\S\S)+|#[\da-fA-F]{6}")
_LONGEST_ROW = 200
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_SURROGATE_PAIR = re.compile(r"\\\\|(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")


def load_document(path: str | Path, kind: str, problems: Problems, first_line: str) -> Node:
    return parse_document(read_text(path, kind, problems.notes), str(path), kind, problems, first_line)


def parse_document(text: str, source: str, kind: str, problems: Problems, first_line: str) -> Node:
    """Raises at once where the structure is lost, as whatever came after would be guesswork."""
    text = _FENCE.sub("", text)
    text = _json_as_yaml(text) or _tidy_yaml(text, source, problems)
    with problems.noting():
        return _Composer(text, source, problems).document(kind, first_line)
    raise problems.error()


def document_of(value: object, source: str, problems: Problems) -> Node:
    place, size, words = Place(source), 0, 0

    def node_of(value: object, depth: int) -> Node:
        nonlocal size, words
        size += 2 + (len(value) if isinstance(value, str) else 0)
        words += _words_in(value) if isinstance(value, str) else 1
        if size > MAX_BYTES or words > MAX_WORDS:
            raise Mistake(place, _TOO_LARGE)
        if not isinstance(value, Mapping | list | tuple):
            return Text(place, "" if value is None else str(value))
        if depth > MAX_DEPTH:
            raise Mistake(place, _TOO_DEEP)
        if isinstance(value, Mapping):
            pairs = ((Text(place, str(key)), node_of(value[key], depth + 1)) for key in value)
            return Pairs(place, tuple(pairs))
        return Items(place, tuple(node_of(item, depth + 1) for item in value))

    with problems.noting():
        return node_of(value, 1)
    raise problems.error()


def as_yaml(text: str | None) -> str:
    """In quotes, so that it is read back as it is."""
    if text is None:
        return "null"
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'


def _words_in(text: str) -> int:
    return len(_WORD_BREAK.split(text, MAX_WORDS))


def _indent_of(line: str) -> int:
    start = line[:_LONGEST_ROW]
    return len(start) - len(start.lstrip())


def _hides_a_bracket(line: str) -> bool:
    """Whether a bare # has made a comment of the bracket that closes this line's list."""
    code, _, comment = _QUOTED.sub("", line[:_LONGEST_ROW]).partition(" #")
    is_open = sum(map(code.count, "[{")) > sum(map(code.count, "]}"))
    return is_open and "#" not in code and comment.rstrip().endswith(("]", "}"))


def _json_as_yaml(text: str) -> str | None:
    """JSON is YAML, but for its tabs, an editor's comments and the way it escapes an emoji."""
    if "//" in text:
        text = re.sub(r"(?m)^[\t \xa0]*//.*", "", text)
    if not text.lstrip().startswith("{"):
        return None
    text = re.sub(r"(?m)^[\t \xa0]+", " ", text)
    return _SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[1]}"') if pair[1] else pair[0], text)


def _tidy_yaml(text: str, source: str, problems: Problems) -> str:
    if "\t" in text:
        known = len(problems)
        for tab in re.finditer(r"(?m)^\t(?![\t ]*# )", text):
            problems.add(Place(source, text.count("\n", 0, tab.start()) + 1), _TAB)
        if len(problems) > known:
            raise problems.error()
        text = re.sub(r"(?m)^\t", " ", text)
    # Text that was pasted from a web page is indented with no-break spaces.
    if "\xa0" in text:
        text = re.sub(r"(?m)(?:^|(?<=[:,-]))[ \xa0]+", lambda gap: " " * len(gap[0]), text)
    # YAML takes a block's indentation from its first line, but the rows of a picture may be ragged.
    return _BLOCK_START.sub(r"\1|1", text)


class _Composer:
    """Builds nodes from the parser's events, and so can stop as soon as a limit is passed."""

    def __init__(self, text: str, source: str, problems: Problems) -> None:
        self._lines = text.split("\n")
        self._source = source
        self._problems = problems
        self._events: Iterator[yaml.Event] = iter(yaml.parse(text, _LOADER))
        # Each with the size, the words and the depth that a use of it adds.
        self._anchors: dict[str, tuple[Node, int, int, int]] = {}
        self._size = 0
        self._words = 0
        self._deepest = 0

    def document(self, kind: str, first_line: str) -> Node:
        try:
            found = [
                node
                for event in self._events
                if isinstance(event, yaml.DocumentStartEvent)
                and not (isinstance(node := self._node(next(self._events), 1), Text) and not node.text)
            ]
        except yaml.YAMLError as error:
            raise self._syntax_mistake(error) from None
        if not found:
            raise Mistake(Place(self._source, 1), f"this file is empty. Start {kind} with {first_line}.")
        if len(found) > 1:
            raise Mistake(found[1].place, "a second document starts here. Give each a file of its own.")
        return found[0]

    def _node(self, event: yaml.Event, depth: int) -> Node:
        place = Place(self._source, event.start_mark.line + 1 if event.start_mark else 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                name = quoted(f"*{event.anchor}")
                raise Mistake(place, f"{name} is an alias of nothing above. If it is text, put it in quotes.")
            node, size, words, levels = self._anchors[event.anchor]
            self._words += words
            self._grow(size, depth + levels - 1, place)
            return node
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if (event.tag and not event.tag.startswith("tag:yaml.org,2002:")) or "python" in (event.tag or ""):
            raise Mistake(place, "a value cannot start with a bare !. If it is text, put it in quotes.")
        words_before, self._words = self._words, self._words + 1
        size_before, deepest_before, self._deepest = self._size, self._deepest, 0
        if isinstance(event, yaml.ScalarEvent):
            # A file that is one long text is not YAML at all, which is the better thing to say.
            self._words += _words_in(event.value) - 1 if depth > 1 else 0
            self._grow(len(event.value) + 1, depth - 1, place)
            node = self._text(event, place)
        else:
            self._grow(1, depth, place)
            node = self._collection(event, place, depth)
        if event.anchor:
            size, words = self._size - size_before, self._words - words_before
            self._anchors[event.anchor] = node, size, words, self._deepest - depth + 1
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _grow(self, size: int, depth: int, place: Place) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise Mistake(place, _TOO_DEEP)
        if self._size > MAX_BYTES or self._words > MAX_WORDS:
            raise Mistake(place, _TOO_LARGE)

    def _text(self, event: yaml.ScalarEvent, place: Place) -> Text:
        if event.style == "|":
            return Text(place, event.value, is_block=True)
        comment, end = "", event.end_mark
        is_folded = end is not None and end.line >= place.line and "\n" not in event.value
        if event.style or is_folded:
            return Text(place, event.value, is_folded=is_folded)
        if end and end.line < len(self._lines):
            after = re.compile(r"[ \t]+(#.*)").match(self._lines[end.line], end.column)
            comment = after[1] if after else ""
        if not event.value and re.match(r"#\S", comment):
            self._problems.add(place, QUOTE_HASH)
        comment = comment or self._lost_value(place.line - 1, event.value)
        return Text(place, "" if event.value in _NULLS else event.value, comment=comment)

    def _lost_value(self, index: int, value: str) -> str:
        """The row above or below a bare value that YAML dropped, because it starts with a #."""
        if index >= len(self._lines):
            return ""
        line = self._lines[index]
        starts_line = bool(value) and line.startswith(value, _indent_of(line))
        near = self._lines[max(index - 1, 0) if starts_line else index : index + 2]
        least = _indent_of(line) + (not starts_line)
        lost = (row for row in near if _indent_of(row) >= least and len(row) <= _LONGEST_ROW)
        return next(filter(_LOST_VALUE.fullmatch, map(str.strip, lost)), "")

    def _collection(self, start: yaml.CollectionStartEvent, place: Place, depth: int) -> Node:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        if isinstance(start, yaml.SequenceStartEvent):
            return Items(place, tuple(children))
        pairs = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text):
                raise Mistake(key.place, "a key must be a word, not a list.")
            pairs.append((key, value))
        return Pairs(place, tuple(pairs))

    def _syntax_mistake(self, error: yaml.YAMLError) -> Mistake:
        if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
            return Mistake(Place(self._source, 1), "this is not plain text. Save it as UTF-8.")
        context, mark = error.context or "", error.problem_mark
        # An open bracket or quote, or a missing colon, is noticed only further down.
        if error.context_mark and re.search("flow (seq|map)|quoted|simple key", context):
            mark = error.context_mark
        index = min(mark.line, len(self._lines) - 1)
        if "flow" in context:
            for number, earlier in enumerate(self._lines[: index + 1], 1):
                if " #" in earlier and _hides_a_bracket(earlier):
                    return Mistake(Place(self._source, number), QUOTE_HASH)
        line = self._lines[index]
        before = next((earlier for earlier in reversed(self._lines[:index]) if earlier), "")
        if "nesting" in str(error.problem):
            cause = _TOO_DEEP
        elif re.search(r"[\[{,:] *#", line) and "flow" in context:
            cause = QUOTE_HASH
        elif re.match(r" *\t", line):
            cause = _TAB
        elif re.search("flow (seq|map)", context):
            cause = "a bracket that opens here is not closed, or a comma is missing inside it."
        elif "quoted" in context:
            cause = "a quote that opens here is not closed, or has a lone backslash in it."
        elif re.match(r"[\w-]+:[^\s/]", line.strip()) or re.fullmatch(r"[\w-]+:\S[^:]*", before.strip()):
            cause = "a key needs a space after its colon, here or just above."
        elif "simple key" in context:
            cause = 'this line is not "key: value". Add the colon, or indent it under its key.'
        else:
            cause = (
                f"this is not valid YAML ({error.problem}). Check the indentation, put text with signs "
                'such as : or @ in quotes, and start a picture with "|" after its key.'
            )
        return Mistake(Place(self._source, index + 1), cause)
