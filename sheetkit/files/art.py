"""A layout's `art`: its own pictures."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import Node, Pairs, Text, keys_of, pairs_of
from sheetkit.files.syntax.problems import Problems

LOGO, BACKGROUND = "logo", "background"
# Enough for 300 dpi, or for 200 across a whole page.
_LONGEST_PX = {LOGO: 900, BACKGROUND: 2100}


class Group(NamedTuple):
    """A key of `art` that has a picture for each of several things."""

    description: str
    things: tuple[str, ...]
    thing_of: Callable[[Text], str]
    longest_px: int
    # One picture may then stand for all.
    may_be_one: bool = False


class Wanted(NamedTuple):
    what: str
    node: Node
    longest_px: int


def art_schema(groups: Mapping[str, Group]) -> schemas.Schema:
    keys = {
        LOGO: schemas.key("In place of the game's name.", schemas.TEXT),
        BACKGROUND: schemas.key("In place of the night sky.", schemas.TEXT),
    }
    for key, group in groups.items():
        table = schemas.table({thing: schemas.key(f"For {thing}.", schemas.TEXT) for thing in group.things})
        keys[key] = schemas.key(group.description, table, *[schemas.TEXT] * group.may_be_one)
    return schemas.section("Your own pictures: PNG, JPEG or SVG files, relative to this one.", keys)


def places_in(groups: Mapping[str, Group]) -> list[str]:
    return [*_LONGEST_PX, *(f"{key}.{thing}" for key, group in groups.items() for thing in group.things)]


def pictures_wanted(node: Node, groups: Mapping[str, Group], problems: Problems) -> Iterator[Wanted]:
    for key, value in keys_of(node, "art", [*_LONGEST_PX, *groups], problems).items():
        if (group := groups.get(key)) is None:
            yield Wanted(key, value, _LONGEST_PX[key])
        elif group.may_be_one and not isinstance(value, Pairs):
            yield from (Wanted(thing, value, group.longest_px) for thing in group.things)
        else:
            with problems.noting():
                each = pairs_of(value, key, group.thing_of, problems)
                yield from (Wanted(str(thing), one, group.longest_px) for thing, one in each.items())
