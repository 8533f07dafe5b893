"""What the layouts of every game have in common, and what each game adds to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from sheetkit.files.art import Group
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH, Node
from sheetkit.files.syntax.problems import Place, Problems
from sheetkit.files.values import ENGLISH, STANDARD_PALETTE, Language, Palette, Picture, Source
from sheetkit.scores import GameId

# The title of a mine that its designer did not name; the name of the one that it replaces would mislead.
UNNAMED = "Uncharted Rock"
_LINE = schemas.TEXT | {"maxLength": MAX_NAME_LENGTH}

COMMON_KEYS = {
    "game": {"description": "Which game this is a layout of.", **schemas.word(GameId)},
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


@dataclass
class LayoutDraft:
    """What a layout and those that it extends have said so far. Each game adds its design."""

    game: ClassVar[GameId]
    name: str = UNNAMED
    description: str = ""
    seed: str | None = None
    palette: Palette = STANDARD_PALETTE
    author: str = ""
    language: Language = ENGLISH
    art: dict[str, Picture] = field(default_factory=dict)
    # Where each part of the design was last given, as in "cards", "mine", "row 3", "blue 1" or "gold".
    places: dict[str, Place] = field(default_factory=dict)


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
