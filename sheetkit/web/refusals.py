"""The one shape in which every route says no."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sheetkit.errors import SheetkitError
from sheetkit.tables.refusals import (
    ConflictError,
    ForbiddenError,
    NotFoundError,
    NotStoredError,
    QuestionError,
    StaleError,
    TooLargeError,
    UnreadableError,
)
from sheetkit.web.phrases import SCREEN
from sheetkit.web.validation_messages import in_plain_words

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
    NotFoundError: Kind.NOT_FOUND,
    ForbiddenError: Kind.FORBIDDEN,
    ConflictError: Kind.CONFLICT,
    StaleError: Kind.STALE,
    QuestionError: Kind.QUESTION,
    TooLargeError: Kind.TOO_LARGE,
    UnreadableError: Kind.UNREADABLE,
    NotStoredError: Kind.NOT_STORED,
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
            return Refusal(Kind.INVALID, in_plain_words(error.errors()))
        case ClientDisconnect():
            return Refusal(Kind.TOO_SLOW, "The request was cut off. Send it again.")
        case HTTPException(status_code=404):
            return Refusal(Kind.NOT_FOUND, "There is nothing at this address.")
        case HTTPException(status_code=405):
            return Refusal(Kind.WRONG_METHOD, "This address does not take that method.", error.headers)
        case HTTPException():
            return Refusal(Kind.FORBIDDEN if error.status_code == 403 else Kind.INVALID, str(error.detail))
    return Refusal(Kind.FAILED, "sheetkit failed at this. The terminal that it runs in shows why.")
