"""The templates of web pages, which escape whatever is put into them, and those of plain text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from sheetkit.messages import counted, one_line


@cache
def template(name: str) -> Template:
    is_text = name.endswith(".txt")
    environment = Environment(
        loader=PackageLoader("sheetkit.documents"),
        autoescape=not is_text,
        keep_trailing_newline=is_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "one_line": one_line, "columns": _columns, "shown": format}
    return environment.get_template(name)


def _columns(text: str) -> str:
    """Lines up the cells of a table, which | parts."""
    rows = [[cell.strip() for cell in line.split("|")] for line in text.splitlines()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join(f"  {'   '.join(map(str.ljust, row, widths)).rstrip()}\n" for row in rows)
