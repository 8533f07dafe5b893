"""Writes the options in docs/commands.md from the commands' own help: python -m testkit.option_reference"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from sheetkit.cli.commands import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
MARK = "<!-- The rest is written by: python -m testkit.option_reference -->\n"


def _names(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return f"`{parameter.metavar}`"
    names = [*sorted(parameter.opts, key=len), *parameter.secondary_opts]
    if parameter.metavar:
        names[-1] += f" {parameter.metavar}"
    return ", ".join(f"`{name}`" for name in names)


def _entry(parameter: Any) -> str:
    has_default = parameter.default is not None and parameter.default is not False
    default = f" Default: `{parameter.default}`." if has_default else ""
    return f"- {_names(parameter)}: {parameter.help}{default}"


def _sections(command: Any, path: list[str], explained_under: dict[str, str]) -> Iterator[str]:
    name = " ".join(path) or "sheetkit"
    yield f"{'#' * max(2, len(path) + 1)} `{name}`"
    yield command.help
    entries = []
    shared: dict[str, list[str]] = {}
    # An option that several commands share is explained once.
    for parameter in command.params:
        first = explained_under.setdefault(_entry(parameter), name)
        if first == name or parameter.param_type_name == "argument":
            entries.append(_entry(parameter))
        else:
            shared.setdefault(first, []).append(f"`{parameter.opts[0]}`")
            shared[first] += [f"`{other}`" for other in (*parameter.opts[1:], *parameter.secondary_opts)]
    entries += [f"- {', '.join(options)}: as for `{first}`." for first, options in shared.items()]
    if entries:
        yield "\n".join(entries)
    for word, part in getattr(command, "commands", {}).items():
        yield from _sections(part, [*path, word], explained_under)


def updated(page: str) -> str:
    """The page with all that follows the mark written anew."""
    sections = _sections(typer.main.get_command(app), [], {})
    return page[: page.index(MARK)] + MARK + "\n" + "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8")), "utf-8", newline="\n")
