"""The one exception that users see."""


class SheetkitError(Exception):
    """Input that cannot be used. The message names the cause and the way out."""
