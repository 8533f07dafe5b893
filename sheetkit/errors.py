"""The one exception that users see."""

from sheetkit.messages import Message, Part


class SheetkitError(Exception):
    """Input that cannot be used. The message names the cause and the way out."""

    def __init__(self, *parts: Part) -> None:
        self.message = Message(*parts)
        super().__init__(self.message)
