"""What a program passes to a public function, and the words for what is wrong with it."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Real
from typing import Any, ParamSpec, TypeVar

from sheetkit.errors import SheetkitError
from sheetkit.messages import Message, Phrasebook, WayOut
from sheetkit.options import FilePath

# The command line's words. The Python functions share them, as their keywords are its options.
_WAYS_OUT = {
    WayOut.ACCEPT_SHEET: ' To let it count, put "accepted: true" in its record.',
    WayOut.ADD_CARD: ", or add it to the record and use `sheetkit score`",
    WayOut.CHANGE_ROLL_SHEET: "add its photo or give its code with --roll-sheet",
    WayOut.CHECK_FIELD: ', and correct the record or say yes under "checked"',
    WayOut.CHECK_LAYOUT: "# Check it:  sheetkit layout check FILE\n"
    "# See it:    sheetkit layout preview FILE --watch\n"
    "# Print it:  sheetkit print FILE\n",
    WayOut.COPY_CODE: ", from `sheetkit inspect`",
    WayOut.CORRECT_FIELD: "correct the record",
    WayOut.CORRECT_FIELDS: 'correct those that the record lists under "checked"',
    WayOut.COUNT_PIPS: ' Count them, put the number after "pips:" in the record, '
    "and score the records again.",
    WayOut.DROP_OLD_READING: ", so leave out any that is an old reading",
    WayOut.FIND_CODE: ": its kit and number with --kit, or the code that `sheetkit inspect` shows",
    WayOut.GIVE_DICE: " --rolls gives them.",
    WayOut.GIVE_KIT: " Give a PDF from `sheetkit print`.",
    WayOut.GIVE_POINTS: " Name the box's layout with --layout, or type them in the record.",
    WayOut.GIVE_ROLL_SHEET_CODE: " takes the code that `sheetkit inspect` shows: ",
    WayOut.JUDGE_AS_ONE_GAME: " If they all played one game, judge them with --one-game.",
    WayOut.MERGE_PLAYERS: "spell them alike in the records",
    WayOut.NAME_BOX: ", or name the box's layout with --layout",
    WayOut.NAME_EXPLOSIONS: " Ask the player which cells exploded, and mark only those X in the record.",
    WayOut.NAME_KIT: " Give its PDF with --kit.",
    WayOut.NAME_PLAYER: ' Give the printed kit with --kit, or put a "name:" in each record.',
    WayOut.NAME_PURCHASE: " Ask the player, and set gold_purchase in the record.",
    WayOut.ORDER_DICE: ", and give the dice with --rolls, blue first",
    WayOut.SCAN_PHOTO: " A photo goes to `sheetkit scan`.",
    WayOut.SCORE_RECORD: "; a typed record goes to `sheetkit score`",
    WayOut.SEARCH_LONGER: ", or raise --effort",
    WayOut.SETTLE_DICE: "; --rolls settles it",
    WayOut.SIMULATE_BOX: " A box has `sheetkit gempacked simulate`.",
    WayOut.START_FROM_CODE: " Make a file of it with `sheetkit layout new --from`.",
    WayOut.TYPE_TALLY: "type its counts as a tally for `sheetkit score`",
}
COMMAND_LINE = Phrasebook(_WAYS_OUT, "--{}")

Parameters = ParamSpec("Parameters")
Outcome = TypeVar("Outcome")
Taker = Callable[[Any], object]


def public(function: Callable[Parameters, Outcome]) -> Callable[Parameters, Outcome]:
    """Checks the arguments, takes None for any default, and puts errors in the command line's words."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Outcome:
        bound = signature.bind(*arguments, **keywords)
        for name, value in bound.arguments.items():
            parameter = signature.parameters[name]
            is_left_out = value is None and parameter.default is not parameter.empty
            bound.arguments[name] = parameter.default if is_left_out else _taken(parameter, value)
        try:
            return function(*bound.args, **bound.kwargs)
        except SheetkitError as error:
            error.message = Message(COMMAND_LINE.say(error.message))
            error.args = (str(error.message),)
            raise

    return checked


def with_home(path: str) -> str:
    """Only a shell turns ~/kit.pdf into a place, and not always."""
    return os.path.expanduser(path) if path[:2] in ("~", "~/", f"~{os.sep}") else path  # noqa: PTH111


def _taken(parameter: inspect.Parameter, value: object) -> object:
    # A command prints one layout, and may be told of several.
    is_layouts = parameter.name == "layout" and parameter.kind is parameter.KEYWORD_ONLY
    name = "layouts" if is_layouts else parameter.name
    take, wanted = _BY_NAME.get(name) or _BY_TYPE[parameter.annotation | None]
    try:
        return take(value)
    except (TypeError, ValueError, OverflowError):
        given = repr(value)[:40] if isinstance(value, str | Real | None) else f"this {type(value).__name__}"
        raise SheetkitError(f"`{parameter.name}` is {wanted}, not {given}.") from None


def _only(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _text(value: object) -> str:
    return str(_only(value, str))


def _number(value: Any) -> float:
    return float(_only(value, Real))


def _whole(value: Any) -> int:
    if int(_only(value, Real)) != value:
        raise ValueError
    return int(value)


def _path(value: object) -> str:
    text = os.fsdecode(_only(value, str | os.PathLike))
    if b"\0" in os.fsencode(text):
        raise ValueError
    return with_home(text)


def _each(values: Any, take: Taker) -> list[object]:
    # These can be gone through too, but hold one thing's content.
    if isinstance(values, bytes | bytearray) or hasattr(values, "read"):
        raise TypeError
    return list(map(take, _only(values, Iterable)))


def _layout(value: object) -> object:
    from sheetkit.documents.layouts import Layout

    return value if isinstance(value, Layout) else _path(value)


def _layouts(value: object) -> object:
    return _one_or_many(_layout)(value) if isinstance(value, Iterable) else _layout(value)


def _record(value: object) -> object:
    return value if isinstance(value, Mapping) else _path(value)


def _one_or_many(take: Taker, take_each: Taker | None = None) -> Taker:
    def taken(value: object) -> object:
        is_one = isinstance(value, str | os.PathLike | Mapping)
        return take(value) if is_one else _each(value, take_each or take)

    return taken


def _sheets(value: object) -> object:
    return _whole(value) if isinstance(value, Real) else _one_or_many(_text, _whole)(value)


def _roll(roll: Any) -> object:
    return roll if roll is None else _each(roll, lambda die: die if isinstance(die, str) else _whole(die))


# How a value is taken, and what to call it when it cannot be. An option of a plain type needs no entry.
_BY_TYPE: Mapping[object, tuple[Taker, str]] = {
    int | None: (_whole, "a whole number"),
    float | None: (_number, "a number"),
    bool | None: (bool, "True or False"),
    str | None: (_text, "text"),
    FilePath | None: (_path, "a path"),
}
_BY_NAME: Mapping[str, tuple[Taker, str]] = {
    "language": (_path, "a language's code or a path"),
    "seed": (str, "text"),
    "layout": (_layout, "a built-in name, a path, a code or a Layout"),
    "layouts": (_layouts, "a built-in name, a path, a code or a Layout, or a list of them"),
    "cards": (_one_or_many(_text), "names of cards, as text or a list"),
    "photos": (_one_or_many(_path), "the path of a saved file or a folder, or a list of them"),
    "game": (_record, "a path or a mapping"),
    "records": (_one_or_many(_record), "a path or a mapping, or a list of them"),
    "names": (_one_or_many(_path, lambda name: _text(name or "")), "a path, or a list of texts"),
    "name_column": (_one_or_many(_text), "a heading or a letter, or a list of them"),
    "rolls": (_one_or_many(_text, _roll), 'text such as "3-5 1-1", or a list of pairs'),
    "back_offset": (_one_or_many(_text, _number), "two numbers"),
    "sheets": (_sheets, 'a number, text such as "5-6", or a list of numbers'),
    **dict.fromkeys(("kit", "played"), (_one_or_many(_path), "a path, or a list of them")),
    "progress": (lambda value: _only(value, Callable), "a function"),
}
