"""The referee, as one sheet's table has set it up."""

from dataclasses import dataclass, field, replace

from sheetkit.galactic.entries import Entries, Rolls
from sheetkit.galactic.pieces import ROUNDS
from sheetkit.galactic.referee import Ruling, Verdict, referee
from sheetkit.galactic.sheet import Sheet

# Enough for any sheet with round numbers, and for all that counting shows.
_PROBE_EFFORT = 0.04


@dataclass(frozen=True)
class Court:
    sheet: Sheet
    # The table's dice, which overrule the sheet's own log.
    rolls: Rolls = ()
    effort: float = 1
    _heard: dict[object, Ruling] = field(default_factory=dict)

    def rule(self, entries: Entries, probe: bool = False) -> Ruling:
        """A probe only tries out a reading, and gives up early."""
        table, own = ((*rolls, *[None] * ROUNDS)[:ROUNDS] for rolls in (self.rolls, entries.rolls))
        entries = replace(entries, rolls=tuple(a or b for a, b in zip(table, own, strict=True)), tracks={})
        case = (frozenset(entries.marks.items()), repr(replace(entries, marks={})))
        for key in ((case, False), (case, True)):
            if key in self._heard and (key[1] <= probe or self._heard[key].verdict is Verdict.LEGAL):
                return self._heard[key]
        effort = min(self.effort, _PROBE_EFFORT) if probe else self.effort
        ruling = self._heard[case, probe] = referee(self.sheet, entries, effort)
        return ruling

    def objects(self, entries: Entries, probe: bool = True) -> bool:
        ruling = self.rule(entries, probe)
        return ruling.verdict is Verdict.ILLEGAL or bool(ruling.faults)
