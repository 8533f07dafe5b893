"""Makes users' text safe to show."""

import re

# Control characters could steer a terminal, and a lone surrogate (a file name in another encoding)
# cannot be written at all.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("?", text)


def one_line(text: str) -> str:
    """A line break in a file's name could pass for a line of ours."""
    return printable(text).replace("\n", "?")
