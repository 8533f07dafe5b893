"""The ways in which a table says no, besides wrong input."""

from sheetkit.errors import SheetkitError


class NotFoundError(SheetkitError): ...


class ForbiddenError(SheetkitError): ...


class ConflictError(SheetkitError): ...


class StaleError(SheetkitError):
    """The write collides with one that its writer had not seen."""


class QuestionError(SheetkitError):
    """The write looks like a mistake. It can be sent again without asking."""


class TooLargeError(SheetkitError): ...


class UnreadableError(SheetkitError): ...


class NotStoredError(SheetkitError): ...
