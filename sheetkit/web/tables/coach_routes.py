"""The coach: a review of one's own sheet, or a hint. It has workers of its own, which give way to scans."""

import asyncio
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from sheetkit.errors import SheetkitError
from sheetkit.galactic.coach import review as words
from sheetkit.galactic.coach.review import Review, review_to_json
from sheetkit.tables.entries import ForbiddenError
from sheetkit.tables.live import ranking_of
from sheetkit.tables.store import note_hint
from sheetkit.web.guards import CurrentVisitor
from sheetkit.web.refusals import Kind, Refusal, sentence
from sheetkit.web.tables.dependencies import AS_SENTENCES, AtSheet, Wait
from sheetkit.web.tables.galactic import replay_view, round_view
from sheetkit.workers import CutShortError, Priority, in_the_background

if TYPE_CHECKING:
    from sheetkit.galactic.coach.lesson import Lesson

# Also the most that are under way at once.
_KEPT = 64

# By all that a lesson rests on: the lesson, and its tasks.
Lessons = dict[object, tuple["Lesson", list[asyncio.Task[Any]]]]


def stop(lessons: Lessons) -> None:
    for _, tasks in lessons.values():
        for task in tasks:
            task.cancel()


router = APIRouter(prefix="/api/tables/{table}/sheets/{sheet}", tags=["sheets"], dependencies=AS_SENTENCES)


class Coaching(BaseModel):
    done: int = Field(description="Of its searches.")
    searches: int
    review: dict[str, Any] | None = Field(
        default=None, description="As in `sheetkit coach --json`, once all are done."
    )
    view: dict[str, Any] = Field(
        default={}, description="What the app's page draws. Internal: it may change."
    )


@router.post("/review")
async def review_sheet(
    sheet: int, at: AtSheet, request: Request, visitor: CurrentVisitor, wait: Wait = False
) -> Coaching:
    """Ask again until it is done. A hint needs the table's `hints`, and shows in the ranking."""
    from sheetkit.galactic.coach.lesson import Lesson

    stored = at.own_sheet(sheet, visitor)
    await at.judge.judge_first({stored.entry.file})
    if (result := ranking_of(at)[sheet].result) is None:
        raise Refusal(Kind.BUSY, "This sheet is being checked. Try again in a moment.")
    lessons: Lessons = request.app.state.lessons
    key = (at.info.id, sheet, stored.stamp.version, repr(result.as_checked))
    lesson = lessons[key][0] if key in lessons else await asyncio.to_thread(Lesson, result)
    if lesson.gives_hint:
        if not at.hints.are_on:
            raise ForbiddenError(
                "This game is not over, and hints are off. The host can turn them on, under Table."
            )
        at.hints = await at.database.run(note_hint, at.info.id, stored)
    if key not in lessons:
        if len(lessons) >= _KEPT:
            finished = [other for other, (_, tasks) in lessons.items() if all(task.done() for task in tasks)]
            if not finished:
                raise Refusal(Kind.BUSY, "The coach is busy. Try again in a moment.")
            del lessons[finished[0]]
        # Somebody waits to play on, so a hint goes first.
        priority, pool = Priority.NOW if lesson.gives_hint else Priority.QUEUED, request.app.state.coach_pool
        tasks = [asyncio.create_task(pool.run(priority, in_the_background, each)) for each in lesson.tasks]
        lessons[key] = lesson, tasks
    _, tasks = lessons[key]
    if wait and tasks:
        await asyncio.wait(tasks)
    if (done := sum(task.done() for task in tasks)) < len(tasks):
        return Coaching(done=done, searches=len(tasks))
    try:
        review = lesson.review([task.result() for task in tasks])
    except CutShortError:
        lessons.pop(key, None)
        raise SheetkitError("The coach ran out of time or memory. Try again.") from None
    return Coaching(done=done, searches=done, review=review_to_json(review), view=_view(review))


def _view(review: Review) -> dict[str, Any]:
    assert review.sheet
    names = review.sheet.names
    return {
        "headline": words.headline(review),
        "summary": " ".join(words.summary(review)),
        "rank": review.rank,
        "ranks": words.rungs_of(review),
        "bonuses": list(words.bonus_icons(review.sheet.mine)),
        "legend": words.legend_of(review.sheet),
        "bonus_places": names.put_in(words.BONUS_PLACES),
        "findings": [names.put_in(sentence(finding.message)) for finding in review.findings],
        "notes": [sentence(note.message) for note in review.notes],
        "advice": [
            each._asdict()
            | {"diagrams": {caption: round_view(one, names) for caption, one in each.diagrams.items()}}
            for each in words.advice_in(review)
        ],
        "mine": replay_view((), review.sheet),
        "games": {
            caption: [round_view(one, names) for one in rounds]
            for caption, rounds in words.games_in(review).items()
        },
    }
