"""From photos and records to a scoreboard. `scan` and an upload both come this way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from sheetkit.galactic.formats.pages import RollPage
from sheetkit.games import JUDGES
from sheetkit.messages import listed
from sheetkit.scoreboard import Case, JudgeOptions, Result, Scoreboard, Submission
from sheetkit.scores import Note
from sheetkit.vision.detections import EmptyPage, Seen, Unreadable
from sheetkit.vision.files import Source


def rank(results: Sequence[Result]) -> Scoreboard:
    """The results keep their order."""
    boards = {
        game: each.rank([result for result in results if result.game == game])
        for game, each in JUDGES.items()
    }
    ranked = {game: iter(board.results) for game, board in boards.items()}
    merged = tuple(next(ranked[result.record.game]) if result.record else result for result in results)
    return Scoreboard(merged)


JudgeAll = Callable[[Sequence[Case]], Iterable[Result]]


def judge(case: Case) -> Result:
    return JUDGES[case.submission.record.game].judge(case)


def plan_cases(submissions: Sequence[Submission], options: JudgeOptions) -> list[Case]:
    set_ups = {
        game: iter(each.set_ups([one for one in submissions if one.record.game == game], options))
        for game, each in JUDGES.items()
    }
    return [Case(submission, next(set_ups[submission.record.game])) for submission in submissions]


def judge_table(
    items: Sequence[Submission | Result],
    options: JudgeOptions,
    judge_all: JudgeAll = lambda cases: map(judge, cases),
) -> Scoreboard:
    """An item that is a result already, as for a file that could not be read, keeps its place."""
    submissions = [item for item in items if isinstance(item, Submission)]
    judged = iter(judge_all(plan_cases(submissions, options)))
    return rank([next(judged) if isinstance(item, Submission) else item for item in items])


# From a file of photos to what is judged. `scan` and an upload both come this way.

Kept = TypeVar("Kept")

_NAMED_PAGES = 12
_CUT_SHORT = "reading this file was cut short, perhaps for lack of memory. Save it again as a smaller JPEG."


@dataclass(frozen=True)
class Found(Generic[Kept]):
    # A result is that of a page which could not be read.
    item: Submission | Result | RollPage
    kept: Kept | None = None
    is_empty: bool = False


@dataclass(frozen=True)
class FilePart(Generic[Kept]):
    """Some pages of one file: a worker's task."""

    file: str
    source: Source
    pages: slice
    # Makes what is kept of a picture, as the picture itself is too large to leave the worker.
    keep: Callable[[Seen, Submission], Kept] | None


def page_slices(pages: int, at_a_time: int) -> list[slice]:
    """A scanner's stack is shared out, so that it uses all cores and holds nobody up."""
    return [slice(first, first + at_a_time) for first in range(0, pages, at_a_time)]


def take_in(part: FilePart[Kept]) -> list[Found[Kept]]:
    found: list[Found[Kept]] = []
    try:
        # Imported here, so that a process which only hands out the photos never loads OpenCV.
        from sheetkit.results.reader import read_file

        for seen in read_file(part.source, part.pages):
            if isinstance(seen, RollPage):
                found.append(Found(seen))
            elif isinstance(seen, Unreadable):
                found.append(
                    Found(Result(part.file, error=seen.message), is_empty=isinstance(seen, EmptyPage))
                )
            else:
                submission = JUDGES[seen.game].submission_of(part.file, seen)
                found.append(Found(submission, part.keep(seen, submission) if part.keep else None))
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
    if sum(not isinstance(each.item, RollPage) for each in found) > 1:
        found = [
            each if isinstance(each.item, RollPage) else replace(each, item=replace(each.item, page=page))
            for page, each in enumerate(found, 1)
        ]
    empty = [str(page) for page, each in enumerate(found, 1) if each.is_empty]
    if not empty:
        return found, []
    pages = (
        f"page{'s' * (len(empty) > 1)} {listed(empty)}"
        if len(empty) <= _NAMED_PAGES
        else f"{len(empty)} pages"
    )
    return [each for each in found if not each.is_empty], [
        Note("skipped", f"Skipped in {file}, as empty: {pages}.")
    ]
