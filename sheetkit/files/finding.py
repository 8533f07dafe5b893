"""From what a user calls a layout to its file."""

import os
from pathlib import Path

from sheetkit.errors import SheetkitError
from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.problems import quoted

_SUFFIXES = (".yaml", ".yml", ".json")


def built_in_layouts() -> dict[str, Path]:
    package = Path(__file__).resolve().parents[1]
    # A wheel has them inside the package, and a checkout beside it.
    folder = package / "layouts" if (package / "layouts").is_dir() else package.parent / "layouts"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def find_layout(text: str, folder: Path | None) -> Path:
    """Without a folder, only among the built-ins. An error says what might have been meant."""
    built_in = built_in_layouts()
    if (name := spelling.match(text, built_in)) and "." not in text:
        return built_in[name]
    shown = f'"{text}"' if text.isprintable() and len(text) < 300 else quoted(text)
    if folder is None:
        advice = spelling.advice(text, built_in)
        raise SheetkitError(f"{shown} is not a built-in layout, and a file cannot be used here. {advice}")
    # Unlike Path.exists, this takes a name that is too long for no file at all.
    if found := next(filter(os.path.exists, spellings_of(text, folder)), None):
        return found
    wanted = folder / text
    try:
        beside = sorted(path.name for path in wanted.parent.iterdir() if path.suffix in _SUFFIXES)
    except (OSError, ValueError):
        beside = []
    near = spelling.nearest(wanted.name, [*built_in, *beside])
    advice = f'Did you mean "{near}"?' if near else f"Give a YAML file, or one of: {', '.join(built_in)}."
    raise SheetkitError(f"{shown} is neither a built-in layout nor a file. {advice}")


def spellings_of(text: str, folder: Path) -> list[Path]:
    # A layout that was written on Windows may part its folders with backslashes.
    names = dict.fromkeys((text, text.replace("\\", "/"))) if text else ()
    return [folder / (name + suffix) for name in names for suffix in ("", *_SUFFIXES)]
