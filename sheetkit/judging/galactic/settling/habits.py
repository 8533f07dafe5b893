"""Ways of marking that leave the explosions in doubt. Each is one doubt, not one for every cell."""

from collections.abc import Iterator
from dataclasses import replace

from sheetkit.galactic.elements import Element
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.markings import Mark, Markings
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.galactic.bookkeeping import track_mismatches
from sheetkit.judging.galactic.cached_referee import CachedReferee
from sheetkit.judging.galactic.settling.choices import surrounded_boulders
from sheetkit.judging.galactic.settling.doubt_messages import boulder_doubt
from sheetkit.judging.remarks import Doubt
from sheetkit.messages import Message, WayOut
from sheetkit.paper.reading import Reading
from sheetkit.scores import Verdict

# Explosions can be half of a short game's marks, but never this share and more than all of them cover.
_MOSTLY = 0.7

ALL_CROSSES = Doubt(
    "marks",
    "crosses mean dug",
    ("some crosses are explosions",),
    Message(
        "Nearly every dug cell has a cross, so explosions cannot be told apart. All count as dug.",
        WayOut.NAME_EXPLOSIONS,
    ),
)
NO_CROSSES = Doubt(
    "marks",
    "no explosions",
    ("some marks are explosions",),
    Message(
        "Explodium was collected, but no cell has a cross. All marks count as dug.", WayOut.NAME_EXPLOSIONS
    ),
)


def crosses_mean_dug(sheet: Sheet, markings: Markings) -> bool:
    crosses = sum(mark is Mark.EXPLOSION for mark in markings.marks.values())
    collected = haul_of(sheet, markings)[Element.EXPLODIUM]
    earned = sum(
        len(piece) for n in range(1, collected + 1) for piece in sheet.bonus_dig(Element.EXPLODIUM, n)
    )
    return crosses > max(earned + 2, _MOSTLY * len(markings.marks))


def crossed_boulders(reading: Reading) -> Iterator[Doubt]:
    """A cross on a surrounded boulder ticks off its bonus, if a habit. A lone one may be an explosion."""
    names = surrounded_boulders(reading)
    crossed = [name for name in names if reading.guesses[name].get(Mark.EXPLOSION, 0) > 0.5]
    if len(crossed) == 1:
        yield boulder_doubt(crossed[0])


def without_crosses(markings: Markings) -> Markings:
    return replace(
        markings, marks={c: Mark.DUG if m is Mark.EXPLOSION else m for c, m in markings.marks.items()}
    )


def may_hide_explosions(sheet: Sheet, markings: Markings, referee: CachedReferee) -> bool:
    """Explodium with no cross is the player's own loss only if the rest of the sheet bears that out."""
    if Mark.EXPLOSION in markings.marks.values() or not haul_of(sheet, markings)[Element.EXPLODIUM]:
        return False
    if any(track_mismatches(sheet, markings)):
        return True
    ruling = referee.try_out(markings)
    # Dots fit many games, so one that leaves the explosions out proves little.
    only_dots = not any(mark.round for mark in markings.marks.values())
    return ruling.verdict is not Verdict.LEGAL or (only_dots and bool(ruling.faults))
