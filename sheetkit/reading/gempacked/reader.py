"""Reads one player's cards from a photo."""

import cv2
import numpy as np

from sheetkit.errors import SheetkitError
from sheetkit.paper.card_markers import MARKER_MM, face_of
from sheetkit.paper.spread import Outline, SeenCard, Spread, Suspect, Trouble
from sheetkit.reading.detections import CardsSeen, Detection, Unreadable
from sheetkit.reading.gempacked.blanks import blank_cards
from sheetkit.reading.gempacked.grouping import cards_of
from sheetkit.reading.gempacked.plane import Plane
from sheetkit.reading.gempacked.rings import find_rings, share_with_rings, stray_rings
from sheetkit.reading.gempacked.tags import Tag, find_tags, has_tags
from sheetkit.reading.photos import CLOSER_LOOK_PX, Photo
from sheetkit.reading.pixels import Image, Points, pixels, size_of

_PICTURE_PX = 1600
# No card fits in a picture narrower than this.
_SLIVER_PX = 32
# A mirrored marker passes for another about once in ten thousand, so a few of them prove nothing.
_SURELY_UNMIRRORED = 3
# With rings beside fewer of the markers than this, the rings of a covered card could be missed too.
_LEAST_RINGED = 0.7
_RING_MARGIN_MM = 3
_NEWER = "these cards were printed by a newer sheetkit. Upgrade sheetkit to scan them."


def shows_cards(image: Image) -> bool:
    """A quick look, which spares the photo of a sheet the full search."""
    return has_tags(pixels(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)))


def read_cards(photo: Photo) -> list[Detection]:
    """Empty if the photo shows no card's marker."""
    try:
        image = photo.load(CLOSER_LOOK_PX)
    except SheetkitError:
        return []
    if min(image.shape[:2]) < _SLIVER_PX:
        return []
    grey = pixels(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
    tags = find_tags(grey)
    if len(tags) < _SURELY_UNMIRRORED and len(mirrored := find_tags(grey[:, ::-1].copy())) > len(tags):
        image, grey, tags = image[:, ::-1].copy(), grey[:, ::-1].copy(), mirrored
    ours = [tag for tag in tags if face_of(tag.id)]
    if len(tags) - len(ours) >= _SURELY_UNMIRRORED:
        return [Unreadable(_NEWER)]
    if not ours:
        return []
    scale = min(1, _PICTURE_PX / max(grey.shape))
    picture = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return [CardsSeen(_spread(grey, ours), pixels(picture))]


def _spread(grey: Image, tags: list[Tag]) -> Spread:
    plane = Plane.under(tags, grey)
    cards = cards_of([Tag(tag.id, plane.to_table(tag.corners)) for tag in tags])
    table = plane.flatten(grey, float(np.median([tag.side for tag in tags])) / MARKER_MM)
    rings = find_rings(table)

    def outline(corners_mm: Points) -> Outline:
        return tuple((x, y) for x, y in (plane.to_photo(corners_mm) / size_of(grey)).tolist())

    suspects = [Suspect(Trouble.UNREAD, outline(_around(stray))) for stray in stray_rings(rings, cards)]
    suspects += [Suspect(Trouble.UNMARKED, outline(corners)) for corners in blank_cards(table, cards)]
    if share_with_rings(rings, cards) < _LEAST_RINGED:
        suspects.append(Suspect(Trouble.UNCLEAR, outline(_around(np.vstack([c.corners for c in cards])))))
    seen = [
        SeenCard(face, outline(card.corners), tuple(outline(tag.corners) for tag in card.tags))
        for card in cards
        if (face := face_of(card.tags[0].id))
    ]
    seen.sort(key=lambda card: min(card.markers))
    face_down = [Suspect(Trouble.FACE_DOWN, card.outline) for card in seen if not card.face.card]
    return Spread(tuple(card for card in seen if card.face.card), (*face_down, *suspects))


def _around(points_mm: Points) -> Points:
    middle, (width, height), degrees = cv2.minAreaRect(points_mm.astype(np.float32))
    size = width + 2 * _RING_MARGIN_MM, height + 2 * _RING_MARGIN_MM
    return np.asarray(cv2.boxPoints((middle, size, degrees)), float)
