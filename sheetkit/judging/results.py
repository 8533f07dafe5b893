"""What judging gives: a result for each sheet, and a scoreboard for the table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from sheetkit.galactic.markings import Markings, Rolls
from sheetkit.galactic.play import Step
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.players import namesakes
from sheetkit.judging.remarks import Doubt, Finding, Note
from sheetkit.language import listed
from sheetkit.messages import Phrasebook
from sheetkit.paper.pages import kit_name
from sheetkit.records import Record, SheetRecord
from sheetkit.scores import Score, Verdict

Remark = TypeVar("Remark", Finding, Doubt, Note)
_PENDING = {
    "unread": "Not read",
    "skipped": "Skipped",
    "waiting": "Waiting for the host to check the dice and the Roll Sheet",
    "doubts": "Open doubts",
    "unproven": "Leading, but neither proved legal nor accepted",
}


class Status(StrEnum):
    SCORED = "scored"
    REVIEW = "review"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Result:
    """One sheet or holding. An unreadable one has an `error`, and no record, score or verdict."""

    file: str
    # From 1, when the file holds several sheets.
    page: int | None = None
    record: Record | None = None
    score: Score | None = None
    verdict: Verdict | None = None
    findings: tuple[Finding, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    replay: tuple[Step, ...] = ()
    # The dice that the replay was played with.
    replay_rolls: Rolls = ()
    # From 1, shared by ties. None for a sheet that does not compete.
    rank: int | None = None
    error: str | None = None
    # The record's labels and dice that the photo left unsure.
    guessed: tuple[str, ...] = ()
    # With the Roll Sheet and the dice that it was judged by.
    as_checked: tuple[Sheet, Markings] | None = field(default=None, repr=False, compare=False)
    # It does not fit the host's dice. Until the host has checked them, it is neither accused nor ranked.
    waits: bool = False
    # Its doubts, or its unproven verdict, could change who wins.
    could_change_winner: bool = False

    @property
    def id(self) -> str:
        return self.file if self.page is None else f"{self.file}#{self.page}"

    @property
    def game(self) -> str | None:
        return self.record.game.value if self.record else None

    @property
    def status(self) -> Status:
        if self.score is None:
            return Status.UNREADABLE
        return Status.REVIEW if self.doubts else Status.SCORED

    @property
    def total(self) -> int | None:
        return self.score.total if self.score else None

    @property
    def name(self) -> str | None:
        return self.record.name if self.record else None

    @property
    def kit(self) -> str | None:
        return kit_name(self.record.page.kit) if isinstance(self.record, SheetRecord) else None

    @property
    def number(self) -> int | None:
        return self.record.page.number if isinstance(self.record, SheetRecord) else None


@dataclass(frozen=True)
class Scoreboard:
    """All the sheets that were given together, in the order given."""

    results: tuple[Result, ...] = ()
    # About the batch as a whole: files that were skipped, a Roll Sheet that was used.
    notes: tuple[Note, ...] = ()
    # The HTML report, when the scan was kept.
    report: Path | None = None
    # What went wrong apart from any one sheet, such as a full disk.
    error: str | None = None
    # Files that were passed over, and may hold a result.
    skipped: tuple[str, ...] = ()

    @property
    def pending(self) -> tuple[Note, ...]:
        """What could still change the ranking."""
        return pending_in(self, {})

    @property
    def provisional(self) -> bool:
        return bool(self.pending)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(result.id for result in self.results if result.rank == 1)

    @property
    def games(self) -> tuple[str, ...]:
        """Those that have a result. Each has its own ranking and winners."""
        return tuple(sorted({result.game for result in self.results if result.game}))

    @property
    def ranking(self) -> tuple[Result, ...]:
        """Game by game: best first, then the sheets that do not compete, then the unreadable."""
        return tuple(
            sorted(
                self.results,
                key=lambda result: (
                    result.score is None,
                    result.game or "",
                    result.rank is None,
                    result.rank or 0,
                    -(result.total or 0),
                ),
            )
        )


def played_in(board: Scoreboard) -> Iterator[Result]:
    """The results that count. A blank sheet was not played, and a copy of a sheet counts once."""
    illegal_sheets = set()
    for result in board.results:
        is_blank = any(note.kind == "blank" for note in result.notes) and not result.doubts
        if result.record is None or result.total is None or is_blank:
            continue
        if result.rank is None:
            sheet = result.kit, result.number, result.name
            if result.verdict is not Verdict.ILLEGAL or result.record.accepted or sheet in illegal_sheets:
                continue
            illegal_sheets.add(sheet)
        yield result


def pending_in(board: Scoreboard, labels: Mapping[str, str]) -> tuple[Note, ...]:
    """All that makes a ranking provisional. `labels` stand in for the results' ids."""
    if not board.games:
        return ()
    notes, played = list(unsettled_in(board, labels)), list(played_in(board))
    for game in board.games:
        for group in namesakes((result.name, result) for result in played if result.game == game):
            ids = listed([labels.get(result.id, result.id) for result in group])
            question = "Are they different players, or is one an old result? Rename or remove one."
            message = f'{len(group)} results have the name "{group[0].name}" ({ids}). {question}'
            notes.append(Note("same_name", message))
    return tuple(notes)


def unsettled_in(board: Scoreboard, labels: Mapping[str, str], every_doubt: bool = False) -> Iterator[Note]:
    """A note for each cause, which names its sheets. With `every_doubt`, not only the winner matters."""
    named: defaultdict[str, list[str]] = defaultdict(list, skipped=list(board.skipped))
    for result in board.results:
        label = labels.get(result.id) or (f"{result.name} ({result.id})" if result.name else result.id)
        counts = result.rank is not None or result.verdict is Verdict.ILLEGAL
        if result.score is None:
            named["unread"].append(label)
        elif result.waits:
            named["waiting"].append(label)
        elif result.could_change_winner or (every_doubt and counts and result.doubts):
            named["doubts" if result.doubts else "unproven"].append(label)
    return (Note(kind, f"{cause}: {listed(named[kind])}.") for kind, cause in _PENDING.items() if named[kind])


def in_words(board: Scoreboard, phrasebook: Phrasebook) -> Scoreboard:
    """With every message finished, as plain text."""

    def said(remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
        return tuple(replace(remark, message=phrasebook.say(remark.message)) for remark in remarks)

    results = tuple(
        replace(
            result,
            findings=said(result.findings),
            doubts=said(result.doubts),
            notes=said(result.notes),
            error=result.error and phrasebook.say(result.error),
        )
        for result in board.results
    )
    error = board.error and phrasebook.say(board.error)
    return replace(board, results=results, notes=said(board.notes), error=error)
