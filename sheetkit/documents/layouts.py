"""What a layout holds, and the keys that the layouts of every game share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from sheetkit.documents import schemas, yaml
from sheetkit.documents.problems import FileRemark, Mistake, Place, Problems, Word, match, nearest, quoted
from sheetkit.documents.yaml import Node, Pairs, Text

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Palette:
    """A layout's colours, as "#rrggbb". None is the standard one."""

    sky: str | None = None
    rock: str | None = None
    accent: str | None = None


# Compared by identity, which is how a PDF knows that it has one already.
@dataclass(frozen=True, eq=False)
class Picture:
    # RGBA where it has transparent parts, and else RGB.
    image: "Image"
    # On what its file has that it lacks.
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Language:
    """English, unless it has translations."""

    # A compiled gettext catalogue, and all the texts in it.
    catalogue: bytes = field(default=b"", repr=False)
    texts: tuple[str, ...] = field(default=(), repr=False)
    # On how its file was read, and on translations that are not printed.
    warnings: tuple[str, ...] = field(default=(), repr=False)


STANDARD_PALETTE = Palette()
ENGLISH = Language()


class Source(Protocol):
    """What a game deals from, such as the design of a mine or of a box."""

    game: ClassVar[str]


class LayoutFile(NamedTuple):
    text: str
    # Its pictures and its language, by the names that it gives them.
    attachments: Mapping[str, Path]


@dataclass(frozen=True)
class Layout:
    """What a kit is printed from. Get one from `load_layout`."""

    name: str
    source: Source
    _: KW_ONLY
    description: str = ""
    # What is dealt from when no other seed is given.
    seed: str | None = None
    palette: Palette = STANDARD_PALETTE
    author: str = ""
    language: Language = ENGLISH
    # By "logo", "background", or what it stands in for: an element, a card, or a deck for its backs.
    art: Mapping[str, Picture] = field(default_factory=dict, hash=False)
    # On how its files were read.
    notes: tuple[FileRemark, ...] = field(default=(), compare=False, repr=False)
    # What it extends, and then itself: enough to read it again. A code has none.
    files: tuple[LayoutFile, ...] = field(default=(), compare=False, repr=False)

    @property
    def game(self) -> str:
        return self.source.game


LOGO, BACKGROUND = "logo", "background"
# Enough for 300 dpi, or for 200 across a whole page.
_LONGEST_PX = {LOGO: 900, BACKGROUND: 2100}


class Group(NamedTuple):
    """A key of `art` that has a picture for each of several things."""

    description: str
    things: tuple[str, ...]
    thing_of: Callable[[Text], str]
    longest_px: int
    # One picture may then stand for all.
    may_be_one: bool = False


class Wanted(NamedTuple):
    what: str
    node: Node
    longest_px: int


def art_schema(groups: Mapping[str, Group]) -> schemas.Schema:
    keys = {
        LOGO: schemas.key("In place of the game's name.", schemas.TEXT),
        BACKGROUND: schemas.key("In place of the night sky.", schemas.TEXT),
    }
    for key, group in groups.items():
        table = schemas.table({thing: schemas.key(f"For {thing}.", schemas.TEXT) for thing in group.things})
        keys[key] = schemas.key(group.description, table, *[schemas.TEXT] * group.may_be_one)
    return schemas.section("Your own pictures: PNG, JPEG or SVG files, relative to this one.", keys)


def places_in(groups: Mapping[str, Group]) -> list[str]:
    return [*_LONGEST_PX, *(f"{key}.{thing}" for key, group in groups.items() for thing in group.things)]


def pictures_wanted(node: Node, groups: Mapping[str, Group], problems: Problems) -> Iterator[Wanted]:
    for key, value in yaml.keys_of(node, "art", [*_LONGEST_PX, *groups], problems).items():
        if (group := groups.get(key)) is None:
            yield Wanted(key, value, _LONGEST_PX[key])
        elif group.may_be_one and not isinstance(value, Pairs):
            yield from (Wanted(thing, value, group.longest_px) for thing in group.things)
        else:
            with problems.noting():
                each = yaml.pairs_of(value, key, group.thing_of, problems)
                yield from (Wanted(str(thing), one, group.longest_px) for thing, one in each.items())


_HEX = r"#?[0-9A-Fa-f]{6}|#[0-9A-Fa-f]{3}"


def colours_in(node: Node, keys: Iterable[Word], problems: Problems) -> dict[Word, str]:
    chosen = problems.each_pair(
        yaml.keys_of(node, "colours", keys, problems), lambda _, value: _colour_of(value)
    )
    return {key: colour for key, colour in chosen.items() if colour}


def _colour_of(node: Node) -> str | None:
    """As "#rrggbb", from hex digits or a name of CSS. None where it was left out."""
    if yaml.is_null(node):
        if isinstance(node, Text) and re.match(r"#\S", node.comment):
            raise Mistake(node.place, yaml.QUOTE_HASH)
        return None
    text = yaml.text_of(node, "a colour").lower()
    if re.fullmatch(_HEX, text):
        digits = text.removeprefix("#")
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    named = _named_colours()
    if name := match(text, named):
        return named[name]
    near = nearest(text, named)
    advice = f'Did you mean "{near}"?' if near else 'Write a name, or hex digits as in "#e23d4b".'
    raise Mistake(node.place, f"{quoted(text)} is not a colour. {advice}")


def colour_schema() -> schemas.Schema:
    # YAML makes a number of 001100.
    return schemas.either(schemas.matching(_HEX), schemas.word(_named_colours()), {"type": "integer"})


def _named_colours() -> dict[str, str]:
    from PIL import ImageColor

    return {name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in ImageColor.colormap}


class KnownGame(Protocol):
    """As much of a game as its files need."""

    @property
    def telling_keys(self) -> Sequence[str]: ...
    @property
    def layouts(self) -> "LayoutFormat[Any]": ...


def game_line(games: Iterable[str]) -> str:
    return " or ".join(f'"game: {game}"' for game in games)


def game_of(document: Node, kind: str, games: Mapping[str, KnownGame], problems: Problems) -> str:
    """Where the game is missing or misspelt, the other keys tell which to check them against."""
    if not isinstance(document, Pairs):
        line = game_line(list(games)[:1])
        raise problems.fatal(document.place, f"this is not {kind}, which has lines such as {line}.")
    keys = [key.text for key, _ in document.pairs]
    likely = max(games, key=lambda game: any(match(key, games[game].telling_keys) for key in keys))
    game = next((value for key, value in document.pairs if match(key.text, ["game"])), None)
    with problems.noting():
        if game is None or yaml.is_null(game):
            raise Mistake((game or document).place, f'the game is missing. Add "game: {likely}".')
        return yaml.word_of(game, "a game", games)
    return likely


# The title of a mine that its designer did not name; the name of the one that it replaces would mislead.
UNNAMED = "Uncharted Rock"
_LINE = schemas.TEXT | {"maxLength": yaml.MAX_NAME_LENGTH}

COMMON_KEYS = {
    "game": {"description": "Which game this is a layout of."},
    "name": schemas.key("The title that is printed.", _LINE, example="Pebble"),
    "description": schemas.key("One line on how it plays.", _LINE, example="Small and quick."),
    "seed": schemas.key("Any text. It prints the same kit each time, unless another seed is given.", _LINE),
    "author": schemas.key("Printed as a credit.", _LINE, example="North Table"),
    "language": schemas.key(
        "Of the printed words: en, de, fr, es, or a .po file.", schemas.TEXT, example="de"
    ),
    "extends": schemas.key(
        "A built-in layout, or a file relative to this one, that gives all that is left out here.",
        schemas.TEXT,
    ),
}


def with_games(keys: schemas.Keys, games: Iterable[str]) -> schemas.Keys:
    """For a schema, which lists the choices of "game"."""
    return {**keys, "game": keys["game"] | schemas.word(games)}


@dataclass
class LayoutDraft:
    """What a layout and those that it extends have said so far. Each game adds its design."""

    game: ClassVar[str]
    name: str = UNNAMED
    description: str = ""
    seed: str | None = None
    palette: Palette = STANDARD_PALETTE
    author: str = ""
    language: Language = ENGLISH
    art: dict[str, Picture] = field(default_factory=dict)
    # Where each part of the design was last given, as in "cards", "mine", "row 3", "blue 1" or "gold".
    places: dict[str, Place] = field(default_factory=dict)
    # The content of a picture that the layout being read names. None where that came without its files.
    attachment: Callable[[Node], bytes | None] = NotImplemented


Draft = TypeVar("Draft", bound=LayoutDraft)


@dataclass(frozen=True)
class LayoutFormat(Generic[Draft]):
    keys: schemas.Keys
    # What the game's standard layout is laid over.
    blank: Callable[[], Draft]
    extend: Callable[[Draft, Mapping[str, Node], Problems], None]
    # Checks what only the last layout of a chain can settle.
    finished: Callable[[Draft, Place, Problems], Source]
    art_groups: Mapping[str, Group]
    # With one of these, a layout does not inherit its name and description.
    renaming_keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class RecordContext:
    # Of the last layout of this game among `layouts`.
    source: Source | None = None
    # Those of the printed kits that were given.
    pages: Iterable[Any] = ()
    # Where a layout's file is looked for. With none, no file is.
    folder: Path | None = None
    # Of any game, by its name within a folder. Whoever knows the games fills this in.
    load_layout: Callable[[str, Path | None], Layout] = NotImplemented
    layouts: Sequence[Layout] = ()


NO_CONTEXT = RecordContext()
