"""From the cards that a photo shows to a holding, with what is in doubt."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sheetkit.gempacked.cards import GOALS, ITEMS
from sheetkit.gempacked.scoring import Hand
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.judging.submissions import Submission
from sheetkit.messages import Message, WayOut
from sheetkit.paper.card_markers import Side
from sheetkit.paper.spread import Outline, Spread, Trouble
from sheetkit.records import Holding

if TYPE_CHECKING:
    from sheetkit.reading.detections import CardsSeen

# Without "top" or "left", which a phone's viewer may turn.
MIDDLE, EDGE = "near the middle of the photo", "towards the photo's edge"
_MESSAGES = {
    Trouble.FACE_DOWN: "A card {} lies face down, and is not counted. Turn it over and take the photo again",
    Trouble.UNREAD: "The edge of a card shows {}, but none of its markers can be read, so it is not counted. "
    "Uncover a corner of it and take the photo again",
    Trouble.UNMARKED: "Something {} looks like a card without markers, and is not counted. "
    "If it is the bare back of one, turn it over and take the photo again",
    Trouble.UNCLEAR: "The edges of the cards {} are too small, blurred or closely cut to show whether "
    "another card lies under them. Count the cards, or take a closer photo",
}


def submission_of_cards(file: str, seen: "CardsSeen") -> Submission:
    """There is one doubt for each of the spread's suspects, in their order."""
    spread = seen.spread
    cards = sorted((card.face.card for card in spread.cards if card.face.card), key=ITEMS.index)
    doubts = tuple(card_doubt(suspect.trouble, _where(suspect.outline)) for suspect in spread.suspects)
    return Submission(file, Holding((Hand(tuple(cards)),)), None, doubts, tuple(_notes(spread)))


def card_doubt(trouble: Trouble, place: str) -> Doubt:
    way_out = "" if trouble is Trouble.UNCLEAR else WayOut.ADD_CARD
    return Doubt("cards", str(trouble), (), Message(_MESSAGES[trouble].format(place), way_out, "."))


def _notes(spread: Spread) -> Iterator[Note]:
    faces = [card.face for card in spread.cards]
    unturned = (face.card for face in faces if face.card in GOALS and face.side is Side.FRONT)
    if labels := ", ".join(card.label for card in unturned if card):
        yield Note("price_side_up", f"Counted as bought, though lying price side up: {labels}.")
    for (card, copy), count in Counter((face.card, face.copy) for face in faces).items():
        if card and count > 1:
            message = (
                f"Copy {copy} of {card.label} is there {count} times, so it was printed again. Each counts."
            )
            yield Note("reprinted_card", message)


def _where(outline: Outline) -> str:
    x, y = (sum(axis) / len(axis) for axis in zip(*outline, strict=True))
    return MIDDLE if max(abs(x - 0.5), abs(y - 0.5)) < 0.2 else EDGE
