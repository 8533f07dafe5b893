"""The referee, as one sheet's table has set it up, with a memory of what it has ruled."""

from dataclasses import dataclass, field, replace

from sheetkit.galactic.entries import Entries, Rolls
from sheetkit.galactic.referee import Ruling, Verdict, referee
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.dice import overruled

# Enough for a sheet with round numbers, and for all that counting shows.
_PROBE_EFFORT = 0.04


@dataclass(frozen=True)
class Court:
    """A copy made with `replace`, for another Roll Sheet or other dice, shares the memory."""

    sheet: Sheet
    # The table's dice, which overrule the sheet's own log.
    rolls: Rolls = ()
    effort: float = 1
    heard: dict[object, tuple[Ruling, bool]] = field(default_factory=dict)

    def rule(self, entries: Entries, probe: bool = False) -> Ruling:
        """A probe only tries out a reading, and gives up early."""
        entries = replace(entries, rolls=overruled(entries.rolls, self.rolls), tracks={})
        case = (self.sheet.roll_sheet, frozenset(entries.marks.items()), repr(replace(entries, marks={})))
        if case in self.heard:
            ruling, probed = self.heard[case]
            if probe or not probed or (ruling.verdict is Verdict.LEGAL and not ruling.faults):
                return ruling
        ruling = referee(self.sheet, entries, min(self.effort, _PROBE_EFFORT) if probe else self.effort)
        self.heard[case] = ruling, probe
        return ruling

    def objects(self, entries: Entries, probe: bool = True) -> bool:
        ruling = self.rule(entries, probe)
        return ruling.verdict is Verdict.ILLEGAL or bool(ruling.faults)
