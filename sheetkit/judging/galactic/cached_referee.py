"""The referee, as one sheet's table has set it up, with a memory of what it has ruled."""

from dataclasses import dataclass, field, replace

from sheetkit.galactic.markings import Markings, Rolls
from sheetkit.galactic.referee import Ruling, rule_on
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.galactic.dice import overruled
from sheetkit.scores import Verdict


@dataclass(frozen=True)
class CachedReferee:
    """A copy made with `replace`, for another Roll Sheet or other dice, shares the memory."""

    sheet: Sheet
    # The table's dice, which overrule the sheet's own log.
    rolls: Rolls = ()
    effort: float = 1
    heard: dict[object, Ruling] = field(default_factory=dict)

    def rule(self, markings: Markings) -> Ruling:
        """The full ruling, with its faults in words."""
        return self._ruling(markings, self.effort, explained=True)

    def try_out(self, markings: Markings) -> Ruling:
        """The verdict without its reasons."""
        return self._ruling(markings, self.effort, explained=False)

    def counted_faults(self, markings: Markings) -> int:
        return len(self._ruling(markings, 0, explained=False).faults)

    def objects(self, markings: Markings) -> bool:
        ruling = self.try_out(markings)
        return ruling.verdict is Verdict.ILLEGAL or bool(ruling.faults)

    def _ruling(self, markings: Markings, effort: float, explained: bool) -> Ruling:
        markings = replace(markings, rolls=overruled(markings.rolls, self.rolls), tracks={})
        case = (self.sheet.roll_sheet, frozenset(markings.marks.items()), repr(replace(markings, marks={})))
        for key in ((case, effort, explained), (case, effort), case):
            if key in self.heard:
                return self.heard[key]
        ruling = rule_on(self.sheet, markings, effort, explained)
        # More effort cannot better a clean game, and only an illegal ruling has more to explain.
        if ruling.verdict is Verdict.LEGAL and not ruling.faults:
            self.heard[case] = ruling
        else:
            self.heard[(case, effort, explained) if ruling.verdict is Verdict.ILLEGAL else (case, effort)] = (
                ruling
            )
        return ruling
