"""Messages with gaps that each shell fills, plurals and lists, and users' text made safe to show."""

import base64
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self


class WayOut(Enum):
    """What the user can do next. Each shell has its own words for each."""

    ACCEPT_SHEET = auto()
    ADD_CARD = auto()
    CHANGE_ROLL_SHEET = auto()
    CHECK_FIELD = auto()
    CHECK_LAYOUT = auto()
    COPY_CODE = auto()
    CORRECT_FIELD = auto()
    CORRECT_FIELDS = auto()
    COUNT_PIPS = auto()
    DROP_OLD_READING = auto()
    FIND_CODE = auto()
    GIVE_DICE = auto()
    GIVE_KIT = auto()
    GIVE_POINTS = auto()
    GIVE_ROLL_SHEET_CODE = auto()
    JUDGE_AS_ONE_GAME = auto()
    MERGE_PLAYERS = auto()
    NAME_BOX = auto()
    NAME_EXPLOSIONS = auto()
    NAME_KIT = auto()
    NAME_PLAYER = auto()
    NAME_PURCHASE = auto()
    ORDER_DICE = auto()
    SCAN_PHOTO = auto()
    SCORE_RECORD = auto()
    SEARCH_LONGER = auto()
    SETTLE_DICE = auto()
    SIMULATE_BOX = auto()
    START_FROM_CODE = auto()
    TYPE_TALLY = auto()


@dataclass(frozen=True)
class Option:
    """A setting that the user gives, such as "players"."""

    name: str


@dataclass(frozen=True)
class Mention:
    """Another result, by its id."""

    id: str


Part = str | WayOut | Option | Mention


class Message(str):
    """Text with gaps for a `Phrasebook` to fill. Nest one in another: an f-string would lose its gaps."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Self:
        message = super().__new__(cls, "".join(map(_BARE.say, parts)))
        message.parts = parts
        return message


@dataclass(frozen=True)
class Phrasebook:
    """One shell's words."""

    ways_out: Mapping[WayOut, str]
    # How an option is written, with {} for its name.
    option: str = "{}"
    # What to call a result in place of its id.
    labels: Mapping[str, str] = field(default_factory=dict)
    # What to call an option in place of its name.
    option_labels: Mapping[str, str] = field(default_factory=dict)
    # Puts a layout's own names into our words. A mention or an option stays as it is.
    renamed: Callable[[str], str] = str

    def say(self, part: Part) -> str:
        match part:
            case Message():
                return "".join(map(self.say, part.parts))
            case WayOut():
                return self.renamed(self.ways_out[part])
            case Option(name):
                return self.option.format(self.option_labels.get(name, name))
            case Mention(id):
                return self.labels.get(id, id)
        return self.renamed(str(part))


_BARE = Phrasebook(dict.fromkeys(WayOut, ""))


def joined(separator: str, parts: Iterable[Part]) -> Message:
    return Message(*[each for part in parts for each in (separator, part)][1:])


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def listed(items: Sequence[str], joint: str = "and", most: int | None = None) -> str:
    if most and len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else items[0]


def kit_name(kit: int) -> str:
    """The first 20 of a kit id's 32 bits, as people see them."""
    return base64.b32encode(kit.to_bytes(4, "big")).decode()[:4]


# Control characters could steer a terminal, and a lone surrogate (a file name in another encoding)
# cannot be written at all.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("?", text)


def one_line(text: str) -> str:
    """A line break in a file's name could pass for a line of ours."""
    return printable(text).replace("\n", "?")
