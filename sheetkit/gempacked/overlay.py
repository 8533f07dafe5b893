"""A photo of cards, with each card that was counted named, and each doubt framed."""

from PIL import Image, ImageDraw

from sheetkit.gempacked.formats import CardsSeen, Outline
from sheetkit.gempacked.judge import holding_label, middle_of
from sheetkit.gempacked.rules.components import ROCKETS, STANDARD_POINTS
from sheetkit.scoreboard import Result
from sheetkit.vision.overlay import DOUBT, PAPER, READ, Annotator, Figures, captioned, data_uri

# A photo is lettered as if it were this wide.
_WIDTH_MM = 297
_TAG_MM = 4.6
_HALO_MM = 1.3


def draw_overlay(picture: Image.Image, result: Result) -> Image.Image:
    key = "each card that was counted, and a blue frame each marker that was read"
    return captioned(picture, result, holding_label(result), _WIDTH_MM, key)


def figures_of(result: Result, picture: Image.Image | None, in_full: bool) -> Figures:
    photo = data_uri(picture) if picture and in_full else None
    return Figures(photo, "The photo, with each card that was counted")


def picture_of(seen: CardsSeen) -> Image.Image:
    """Marked at once, as a result does not say where its cards lie."""
    picture, spread = Image.fromarray(seen.picture), seen.spread
    draw, px_per_mm = ImageDraw.Draw(picture), picture.width / _WIDTH_MM
    pen, size_mm = Annotator(draw, px_per_mm), (_WIDTH_MM, picture.height / px_per_mm)

    def in_mm(outline: Outline) -> Outline:
        return tuple((x * size_mm[0], y * size_mm[1]) for x, y in outline)

    def halo(outline: Outline) -> None:
        points = [(x * picture.width, y * picture.height) for x, y in (*outline, outline[0])]
        draw.line(points, PAPER, round(_HALO_MM * px_per_mm), "curve")

    def label(outline: Outline, towards: Outline, text: str, colour: str) -> None:
        """Beside the outline, and within the picture."""
        (x, y), (to_x, to_y) = middle_of(in_mm(outline)), middle_of(in_mm(towards))
        reach = 0.26 * _TAG_MM * len(text) + 2
        x = min(max(x + (to_x - x) / 3, reach), size_mm[0] - reach)
        pen.tag(x, min(max(y + (to_y - y) / 3, _TAG_MM), size_mm[1] - _TAG_MM), text, colour, _TAG_MM)

    # Only markers are framed: whole outlines would cross the cards that lie on top.
    for marker in (marker for card in spread.cards for marker in card.markers):
        halo(marker)
        pen.outline(in_mm(marker), READ, dashed=False)
    for suspect in spread.suspects:
        halo(suspect.outline)
        pen.outline(in_mm(suspect.outline), DOUBT, dashed=True)
    for card in spread.cards:
        if kind := card.face.card:
            worth = "" if card.face.has_own_points else f" +{STANDARD_POINTS[kind]}"
            name = "Rocket" if kind in ROCKETS else kind.label
            label(min(card.markers), card.outline, name + worth, READ)
    for number, suspect in enumerate(spread.suspects, 1):
        label(suspect.outline, suspect.outline, f"?{number}", DOUBT)
    return picture
