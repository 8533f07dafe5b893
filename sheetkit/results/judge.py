"""From photos and records to a scoreboard. `scan` and an upload both come this way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sheetkit.games import GAMES, Scorer
from sheetkit.messages import listed
from sheetkit.scoreboard import Case, Result, Scoreboard, Submission
from sheetkit.scores import Note
from sheetkit.vision.files import EmptyPage, Seen, Unreadable

if TYPE_CHECKING:
    from sheetkit.vision.files import Source


Item = TypeVar("Item", Submission, Result)
Made = TypeVar("Made")


def _by_game(
    items: Sequence[Item], work: Callable[[Scorer, list[Item]], Iterable[Made]]
) -> list[Item | Made]:
    """Each game works on its own items, and all keep their order. One without a record stays as it is."""
    groups = defaultdict(list)
    for item in items:
        if item.record:
            groups[item.record.game].append(item)
    made = {game: iter(work(GAMES[game].scorer, group)) for game, group in groups.items()}
    return [next(made[item.record.game]) if item.record else item for item in items]


def rank(results: Sequence[Result]) -> Scoreboard:
    return Scoreboard(tuple(_by_game(results, lambda scorer, own: scorer.rank(own).results)))


def judge(case: Case) -> Result:
    return GAMES[case.submission.record.game].scorer.judge(case)


def plan_cases(submissions: Sequence[Submission], options: object) -> list[Case]:
    """`options` are what the host has said. A game passes over those that are not its own."""
    set_ups = _by_game(submissions, lambda scorer, own: scorer.set_ups(own, options))
    return list(map(Case, submissions, set_ups))


Kept = TypeVar("Kept")

_NAMED_PAGES = 12
_CUT_SHORT = "reading this file was cut short, perhaps for lack of memory. Save it again as a smaller JPEG."


@dataclass(frozen=True)
class Found(Generic[Kept]):
    # A result is that of a page which could not be read. Anything else is a page that the whole table shares.
    item: Submission | Result | Any
    kept: Kept | None = None
    is_empty: bool = False

    @property
    def is_handed_in(self) -> bool:
        return isinstance(self.item, Submission | Result)


@dataclass(frozen=True)
class FilePart(Generic[Kept]):
    """Some pages of one file: a worker's task."""

    file: str
    source: "Source"
    pages: slice
    # Makes what is kept of a picture, as the picture itself is too large to leave the worker.
    keep: Callable[[Seen, Submission], Kept] | None
    # The `source` of each layout that was given.
    layouts: Sequence[object] = ()


def page_slices(pages: int, at_a_time: int) -> list[slice]:
    """A scanner's stack is shared out, so that it uses all cores and holds nobody up."""
    return [slice(first, first + at_a_time) for first in range(0, pages, at_a_time)]


def take_in(part: FilePart[Kept]) -> list[Found[Kept]]:
    found: list[Found[Kept]] = []
    try:
        # Imported here, so that a process which only hands out the photos never loads OpenCV.
        from sheetkit.results.reader import read_file

        for seen in read_file(part.source, part.pages, part.layouts):
            if isinstance(seen, Unreadable):
                unread = Result(part.file, error=seen.message)
                found.append(Found(unread, is_empty=isinstance(seen, EmptyPage)))
            elif isinstance(seen, Seen):
                submission = GAMES[seen.game].reader.submission_of(part.file, seen)
                found.append(Found(submission, part.keep(seen, submission) if part.keep else None))
            else:
                found.append(Found(seen))
    except Exception as error:  # Whatever one odd picture sets off, the rest is still done.
        found.append(Found(Result(part.file, error=failure_message(error))))
    return found


def failure_message(error: Exception) -> str:
    if isinstance(error, ImportError):
        return f"the file is not at fault: a part of sheetkit does not load ({error}). Install it again."
    if isinstance(error, MemoryError):
        return "memory ran out while this file was read. Close other programs, or save the picture smaller."
    return f"sheetkit failed on this file ({type(error).__name__}). Another photo of it may do better."


def cut_short(part: FilePart[Kept]) -> list[Found[Kept]]:
    """Stands in for a part that killed its worker."""
    return [Found(Result(part.file, error=_CUT_SHORT))]


def contents_of(file: str, parts: Iterable[list[Found[Kept]]]) -> tuple[list[Found[Kept]], list[Note]]:
    """One file's contents, without the empty backs of its sheets. With several, each gets its page."""
    found = [each for part in parts for each in part]
    if all(each.is_empty for each in found):
        return found[:1], []
    if sum(each.is_handed_in for each in found) > 1:
        found = [
            replace(each, item=replace(each.item, page=page)) if each.is_handed_in else each
            for page, each in enumerate(found, 1)
        ]
    empty = [str(page) for page, each in enumerate(found, 1) if each.is_empty]
    if not empty:
        return found, []
    pages = f"page{'s' * (len(empty) > 1)} {listed(empty, most=_NAMED_PAGES)}"
    note = Note("skipped", f"Skipped in {file}, as empty: {pages}.")
    return [each for each in found if not each.is_empty], [note]
