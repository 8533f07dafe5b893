"""The one shape in which every route says no, in words for somebody who has a screen to tap."""

import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.documents.problems import quoted
from sheetkit.errors import SheetkitError
from sheetkit.messages import Phrasebook, WayOut
from sheetkit.tables import entries
from sheetkit.workers import CutShortError, Outcome, Pool, Priority

_NO_USE_HERE = (
    WayOut.CHECK_FIELD, WayOut.JUDGE_AS_ONE_GAME, WayOut.NAME_BOX, WayOut.ORDER_DICE, WayOut.SCORE_RECORD,
    WayOut.SEARCH_LONGER,
)  # fmt: skip
_WAYS_OUT = {
    # Where a screen has no way of its own.
    **COMMAND_LINE.ways_out,
    **dict.fromkeys(_NO_USE_HERE, ""),
    WayOut.ACCEPT_SHEET: " To let it count, open the sheet and accept it.",
    WayOut.ADD_CARD: ", or add it with Edit",
    WayOut.CHANGE_ROLL_SHEET: "the host can change it, under Dice",
    WayOut.CORRECT_FIELD: "say what it is",
    WayOut.CORRECT_FIELDS: "say what each one is",
    WayOut.COUNT_PIPS: " How many are left?",
    WayOut.DROP_OLD_READING: ", so the host should delete any that is an old reading",
    WayOut.GIVE_DICE: " The host can log them.",
    WayOut.GIVE_POINTS: " How many does it show?",
    WayOut.MERGE_PLAYERS: "merge them",
    WayOut.NAME_EXPLOSIONS: " If any did explode, tap them on the sheet.",
    WayOut.FIND_CODE: ": its code, or the kit and number of a sheet that was printed here",
    WayOut.NAME_KIT: " Only kits that were printed here are known.",
    WayOut.NAME_PLAYER: " Open the sheet and give it a name.",
    WayOut.NAME_PURCHASE: " Which was bought?",
    WayOut.SETTLE_DICE: "; the host's dice log settles it",
    WayOut.TYPE_TALLY: "enter its counts as a tally",
}
# As on the Print screen's form.
_OPTION_LABELS = {
    "back-offset": "Offset of the backs",
    "duplex": "Printing",
    "font": "Font",
    "language": "Language",
    "per-page": "Sheets a leaf",
    "games": "Games",
    "ink": "Ink",
    "layout": "Layout",
    "matching": "The same mine for everyone",
    "names": "Names",
    "only": "Pages",
    "paper": "Paper",
    "players": "Players",
    "seed": "Seed",
    "sheets": "Only these Dig Sheets",
    "tables": "Tables",
}
SCREEN = Phrasebook(_WAYS_OUT, '"{}"', option_labels=_OPTION_LABELS)


def sentence(message: str, phrasebook: Phrasebook = SCREEN) -> str:
    """On a screen, no file's name stands before it."""
    text = phrasebook.say(message)
    return text[:1].upper() + text[1:]


_MOST_CAUSES = 5
# By pydantic's type of error, or by the first word of it.
_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not known here, so leave it out",
    "json_invalid": "is not valid JSON",
    "string_too_long": "is too long: the limit is {max_length} characters",
    "string_too_short": "is too short: the least is {min_length} characters",
    "string_pattern_mismatch": "is not written in a way that is known here",
    "too_long": "has {actual_length} items, and the limit is {max_length}",
    "too_short": "has {actual_length} items, and needs at least {min_length}",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "value_error": "cannot be used: {error}",
    "string": "must be text",
    "int": "must be a whole number",
    "float": "must be a number",
    "finite": "must be a number",
    "bool": "must be true or false",
    **dict.fromkeys(("list", "tuple", "set"), "must be a list"),
    **dict.fromkeys(("dict", "model"), "must be a JSON object"),
}


def _sentence(error: Mapping[str, Any]) -> str:
    kind = error["type"]
    cause = _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0], "cannot be used")
    # The first part is only "body" or "query". In broken JSON, the second is an offset.
    parts = () if kind == "json_invalid" else error["loc"][1:]
    names = (f"item {part + 1}" if isinstance(part, int) else quoted(part) for part in reversed(parts))
    subject = " of ".join(names) or "what was sent"
    return f"{subject[:1].upper()}{subject[1:]} {cause.format_map(error.get('ctx', {})).rstrip('.')}."


RETRY_S = 2


class Kind(StrEnum):
    INVALID = "invalid"
    NO_SECRET = "no_secret"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    WRONG_METHOD = "wrong_method"
    TOO_SLOW = "too_slow"
    CONFLICT = "conflict"
    STALE = "stale"
    QUESTION = "question"
    TOO_LARGE = "too_large"
    UNREADABLE = "unreadable"
    FAILED = "failed"
    BUSY = "busy"
    NOT_STORED = "not_stored"


STATUSES = dict(
    zip(Kind, (422, 401, 403, 404, 405, 408, 409, 409, 409, 413, 422, 500, 503, 507), strict=True)
)
_KINDS = {
    entries.NotFoundError: Kind.NOT_FOUND,
    entries.ForbiddenError: Kind.FORBIDDEN,
    entries.ConflictError: Kind.CONFLICT,
    entries.StaleError: Kind.STALE,
    entries.QuestionError: Kind.QUESTION,
    entries.TooLargeError: Kind.TOO_LARGE,
    entries.UnreadableError: Kind.UNREADABLE,
    entries.NotStoredError: Kind.NOT_STORED,
}
_HEADERS = {Kind.BUSY: {"Retry-After": str(RETRY_S)}, Kind.NO_SECRET: {"WWW-Authenticate": "Bearer"}}


class Problem(BaseModel):
    error: str = Field(description="The cause and the way out, for a person to read.")
    kind: Kind


class Refusal(HTTPException):
    """An HTTPException, as FastAPI hides any other that is raised while a body is read."""

    def __init__(self, kind: Kind, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(STATUSES[kind], message, headers or _HEADERS.get(kind))
        self.kind = kind

    def response(self) -> Response:
        # In ASCII, as a message may quote half of a surrogate pair.
        body = json.dumps({"error": self.detail, "kind": self.kind})
        return Response(body, self.status_code, self.headers, "application/json")


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request is refused."},
    "5XX": {"model": Problem, "description": "The server is busy (503), or its disk is full (507)."},
}


def answer_errors(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        return _refusal_for(error).response()

    for kind in (HTTPException, RequestValidationError, SheetkitError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, answer)


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case SheetkitError():
            return Refusal(_KINDS.get(type(error), Kind.INVALID), SCREEN.say(error.message))
        case RequestValidationError():
            causes = dict.fromkeys(map(_sentence, error.errors()[:_MOST_CAUSES]))
            return Refusal(Kind.INVALID, " ".join(causes))
        case ClientDisconnect():
            return Refusal(Kind.TOO_SLOW, "The request was cut off. Send it again.")
        case HTTPException(status_code=404):
            return Refusal(Kind.NOT_FOUND, "There is nothing at this address.")
        case HTTPException(status_code=405):
            return Refusal(Kind.WRONG_METHOD, "This address does not take that method.", error.headers)
        case HTTPException():
            return Refusal(Kind.FORBIDDEN if error.status_code == 403 else Kind.INVALID, str(error.detail))
    return Refusal(Kind.FAILED, "sheetkit failed at this. The terminal that it runs in shows why.")


# For printing and designing, which only the host and the odd guest ask for.
_MOST_WAITING_JOBS = 16


async def run_work(request: Request, work: Callable[..., Outcome], *arguments: object) -> Outcome:
    """For printing and designing, which have workers of their own, so that they never hold up a score."""
    pool: Pool = request.app.state.work_pool
    if pool.waiting >= _MOST_WAITING_JOBS:
        raise Refusal(Kind.BUSY, "sheetkit is busy. Try again in a moment.")
    try:
        return await pool.run(Priority.QUEUED, work, *arguments)
    except CutShortError:
        raise Refusal(Kind.INVALID, "This ran out of time or memory. Ask for less at a time.") from None
