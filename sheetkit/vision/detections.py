"""What a photo can turn out to show. A reader may also give a page that the whole table shares."""

from dataclasses import dataclass
from typing import ClassVar, Protocol, runtime_checkable

# The scale of a flattened page.
PX_PER_MM = 5


@runtime_checkable
class Seen(Protocol):
    """What one player hands in, as its game's reader saw it."""

    game: ClassVar[str]

    @property
    def picture(self) -> object: ...


@dataclass(frozen=True)
class Unreadable:
    """The cause and the way out, without the file's name."""

    message: str


@dataclass(frozen=True)
class EmptyPage(Unreadable):
    """No fault among a scan's other pages, where it is the back of a sheet."""
