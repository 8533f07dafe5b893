"""Which upload each file of a design is. The browser keeps that with the design's text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from sheetkit.files.languages import names_a_file
from sheetkit.files.syntax.nodes import Node, Pairs, Text, is_empty
from sheetkit.web.designing.splicing import Source, with_art

# By the name in the text. None for a design whose uploads go by those names themselves.
Files = Mapping[str, str] | None


def uploads_of(text: str, files: Files) -> dict[str, str | None]:
    """For each file that the text names; None where it is yet to be uploaded."""
    source = Source.of(text)
    names = [*_names_in(source.get("art")), *filter(names_a_file, _names_in(source.get("language")))]
    return {name: name if files is None else files.get(name) for name in names}


def with_picture(
    text: str, files: Files, place: Sequence[str], name: str, upload: str
) -> tuple[str, dict[str, str]]:
    """If another picture of the design has its name, it goes in a folder: "gold/icon.png"."""
    others = uploads_of(with_art(text, place, ""), files)
    # A saved layout finds its pictures on a disk, which may not tell capitals apart.
    taken = {other.casefold() for other, its_upload in others.items() if its_upload != upload}
    names = (f"{place[-1]}/" * depth + name.strip() for depth in count())
    free = next(each for each in names if each.casefold() not in taken)
    kept = {other: other for other in others} if files is None else files
    return with_art(text, place, free), {**kept, free: upload}


def _names_in(node: Node | None) -> Iterator[str]:
    if isinstance(node, Pairs):
        for _, value in node.pairs:
            yield from _names_in(value)
    elif isinstance(node, Text) and not is_empty(node):
        yield node.text.strip()
