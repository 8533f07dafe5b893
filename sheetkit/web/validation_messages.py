"""What is wrong with a request's shape, in plain words."""

from collections.abc import Mapping, Sequence
from typing import Any

from sheetkit.files.syntax.problems import quoted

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


def in_plain_words(errors: Sequence[Mapping[str, Any]]) -> str:
    return " ".join(dict.fromkeys(map(_sentence, errors[:_MOST_CAUSES])))


def _sentence(error: Mapping[str, Any]) -> str:
    kind = error["type"]
    cause = _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0], "cannot be used")
    # The first part is only "body" or "query". In broken JSON, the second is an offset.
    parts = () if kind == "json_invalid" else error["loc"][1:]
    names = (f"item {part + 1}" if isinstance(part, int) else quoted(part) for part in reversed(parts))
    subject = " of ".join(names) or "what was sent"
    return f"{subject[:1].upper()}{subject[1:]} {cause.format_map(error.get('ctx', {})).rstrip('.')}."
