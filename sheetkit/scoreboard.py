"""What is handed in for judging, the result of each, and the scoreboard of a table."""

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from sheetkit.messages import Phrasebook, listed
from sheetkit.scores import Doubt, Finding, Note, Score, Verdict, line_label

Item = TypeVar("Item")


def player_key(name: str) -> str:
    """The same for names that differ only in case, in spacing, or in how their accents are coded."""
    return " ".join(unicodedata.normalize("NFC", unicodedata.normalize("NFKD", name).casefold()).split())


def namesakes(named: Iterable[tuple[str | None, Item]]) -> list[list[Item]]:
    """The groups of items that share one player's name."""
    groups = defaultdict(list)
    for name, item in named:
        if name:
            groups[player_key(name)].append(item)
    return [group for group in groups.values() if len(group) > 1]


Remark = TypeVar("Remark", Finding, Doubt, Note)
_PENDING = {
    "unread": "Not read",
    "skipped": "Skipped",
    "waiting": "Waiting for the host to check the dice and the Roll Sheet",
    "doubts": "Open doubts",
    "unproven": "Leading, but neither proved legal nor accepted",
}


# A dataclass, so that `replace` takes any record.
@dataclass(frozen=True, match_args=False)
class Record(Protocol):
    """What one player hands in. That of a printed sheet also has its `kit` and `number`."""

    game: ClassVar[str]
    name: str | None
    # By the host, whatever the verdict.
    accepted: bool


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
    # One legal game that gives these marks, in its game's own steps.
    replay: tuple[Any, ...] = ()
    # The dice that the replay was played with.
    replay_rolls: tuple[Any, ...] = ()
    # From 1, shared by ties. None for a sheet that does not compete.
    rank: int | None = None
    error: str | None = None
    # The record's labels and dice that the photo left unsure.
    guessed: tuple[str, ...] = ()
    # The sheet and its marks, with the dice and all else that they were judged by.
    as_checked: tuple[Any, Any] | None = field(default=None, repr=False, compare=False)
    # It does not fit the host's dice. Until the host has checked them, it is neither accused nor ranked.
    waits: bool = False
    # Its doubts, or its unproven verdict, could change who wins.
    could_change_winner: bool = False

    @property
    def id(self) -> str:
        return self.file if self.page is None else f"{self.file}#{self.page}"

    @property
    def game(self) -> str | None:
        return self.record.game if self.record else None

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
        return getattr(self.record, "kit", None)

    @property
    def number(self) -> int | None:
        return getattr(self.record, "number", None)

    @property
    def medal(self) -> str | None:
        """The best that a legal game of a puzzle earned. A blank sheet is no game."""
        medals = getattr(self.record, "medals", {}) if self.verdict is Verdict.LEGAL and self.replay else {}
        return next((medal for medal in reversed(medals) if self.total >= medals[medal]), None)

    def renamed(self, text: str) -> str:
        """With its layout's own names for things. For our own words only, and only once."""
        names = getattr(self.record, "names", None)
        return names.put_in(text) if names else text

    def line_label(self, line: str) -> str:
        return self.renamed(line_label(line))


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

        def place(result: Result) -> tuple[bool, str, bool, int, int]:
            is_unread, is_unranked = result.score is None, result.rank is None
            return is_unread, result.game or "", is_unranked, result.rank or 0, -(result.total or 0)

        return tuple(sorted(self.results, key=place))


def verdict_label(result: Result) -> str:
    if result.record is None or result.verdict is None:
        return "unreadable"
    if result.medal:
        return f"{result.verdict}, {result.medal} medal"
    accepted = result.record.accepted and result.verdict is Verdict.ILLEGAL
    return f"{result.verdict}, accepted" if accepted else str(result.verdict)


def ranks_by(values: Sequence[float]) -> list[int]:
    """From 1 for the highest, shared by ties."""
    ordered = sorted(values)
    return [1 + len(ordered) - bisect_right(ordered, value) for value in values]


def played_in(board: Scoreboard) -> Iterator[Result]:
    """The results that count. A blank sheet was not played, and a copy of a sheet counts once."""
    illegal_sheets = set()
    for result in board.results:
        is_blank = any(note.kind == "blank" for note in result.notes) and not result.doubts
        if result.record is None or result.total is None or is_blank:
            continue
        if result.rank is None:
            # Sheets that sheetkit did not print have no number to tell them apart.
            sheet = result.kit, result.number or (result.kit and result.id), result.name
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
    results = tuple(result_in_words(result, phrasebook) for result in board.results)
    error = board.error and phrasebook.say(board.error)
    return replace(board, results=results, notes=said(board.notes, phrasebook), error=error)


def result_in_words(result: Result, phrasebook: Phrasebook) -> Result:
    """This is the one step that puts a layout's own names into remarks and arithmetic."""
    own, lines = replace(phrasebook, renamed=result.renamed), result.score.lines if result.score else {}
    lines = {name: replace(line, arithmetic=result.renamed(line.arithmetic)) for name, line in lines.items()}
    return replace(
        result,
        score=result.score and Score(lines),
        findings=said(result.findings, own),
        doubts=said(result.doubts, own),
        notes=said(result.notes, own),
        error=result.error and phrasebook.say(result.error),
    )


def said(remarks: Iterable[Remark], phrasebook: Phrasebook) -> tuple[Remark, ...]:
    return tuple(replace(remark, message=phrasebook.say(remark.message)) for remark in remarks)


@dataclass(frozen=True)
class Submission:
    """A record, typed or read from a photo, with what the reading left to say."""

    file: str
    record: Record
    page: int | None = None
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    # What the photo showed. The record is then a first reading, which the judge settles.
    reading: Any = None

    def unjudged(self) -> Result:
        return Result(self.file, self.page, self.record, doubts=self.doubts, notes=self.notes)


@dataclass(frozen=True)
class Case:
    """A submission with all that the rest of the table has to say about it."""

    submission: Submission
    # Its game's own, and hashable: with the submission, it decides the result.
    set_up: Any = None
