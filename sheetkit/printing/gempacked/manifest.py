"""What each page of pieces says about itself, as marked content that a viewer does not show."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

KEY = "Pieces"


@dataclass(frozen=True)
class PieceInfo:
    """One side of a card or token, under the names of `inspect`."""

    # The same for its front and its back.
    id: int
    card: str
    side: str
    # Trimmed: x, y, width and height in millimetres.
    box: tuple[float, float, float, float]
    # Degrees clockwise.
    turn: int
    copy: int
    deck: str | None
    recipe: tuple[str, ...]
    # At the top left and bottom right, then at the other corners. A token or a plain card has none.
    markers: tuple[int, ...]


@dataclass(frozen=True)
class Manifest:
    kit: str
    paper: str
    ink: str
    pieces: Sequence[PieceInfo]

    def to_text(self) -> str:
        pieces = [vars(piece) for piece in self.pieces]
        return json.dumps(vars(self) | {"pieces": pieces}, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: bytes) -> "Manifest | None":
        """None for a text that is damaged, or not ours."""
        try:
            page = json.loads(text)
            lists = ("box", "recipe", "markers")
            pieces = [PieceInfo(**one | {key: tuple(one[key]) for key in lists}) for one in page["pieces"]]
            return cls(**page | {"pieces": pieces}) if pieces else None
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return None
