"""One PNG a side, as print-on-demand services ask for them."""

from collections.abc import Iterator

from PIL import Image

from sheetkit.files.output import png_bytes
from sheetkit.gempacked.box import Box
from sheetkit.paper.card_markers import Side
from sheetkit.printing.gempacked.art import face_of
from sheetkit.printing.gempacked.pictures import Finish, render_pieces

DPI = 300
# An eighth of an inch.
BLEED_MM = 3.175
_MM_AN_INCH = 25.4


def png_files(
    box: Box, finish: Finish, sides: tuple[Side, ...], bleed_mm: float
) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. A front and its back have one name, in two folders."""
    for prefix, pieces in (("", box.cards), ("token-", box.tokens)):
        for side in sides:
            # Most backs and all tokens have twins, and are drawn once.
            twins: dict[object, list[int]] = {}
            for index, piece in enumerate(pieces):
                shows = face_of(piece, side) or (piece.item if side is Side.FRONT else None)
                twins.setdefault((shows, piece.deck, piece.recipe), []).append(index)
            firsts = [(pieces[indexes[0]], side) for indexes in twins.values()]
            pictures = render_pieces(firsts, box.look, finish, DPI / _MM_AN_INCH, bleed_mm)
            for indexes, picture in zip(twins.values(), pictures, strict=True):
                content = as_png(picture)
                yield from ((f"{prefix}{side}s/{i + 1:03}-{pieces[i].item}.png", content) for i in indexes)


def as_png(picture: Image.Image) -> bytes:
    # Harder compression takes three times as long, for a tenth of the size.
    return png_bytes(picture, dpi=(DPI, DPI), compress_level=3)
