"""The ways in which a table says no, besides wrong input."""

from sheetkit.errors import SheetkitError


class NotFoundError(SheetkitError): ...


class ForbiddenError(SheetkitError): ...


class ConflictError(SheetkitError): ...


class TooLargeError(SheetkitError): ...


class UnreadableError(SheetkitError): ...


class NotStoredError(SheetkitError): ...
