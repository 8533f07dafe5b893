"""The `print` and `inspect` commands."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sheetkit
from sheetkit.cli import CLEAN
from sheetkit.cli.streams import Json, Streams
from sheetkit.messages import counted, one_line, printable
from sheetkit.options import PrintOptions
from sheetkit.scores import SCHEMA, line_label

if TYPE_CHECKING:
    from sheetkit import Kit, PageInfo


_KINDS = {
    "dig_sheet": "Dig Sheet",
    "roll_sheet": "Roll Sheet",
    "cards": "cards",
    "tokens": "tokens",
    "other": "no sheetkit code",
}


def kit_summary(kit: "Kit") -> str:
    counts = {"Dig Sheet": kit.dig_sheets, "card": kit.cards, "token": kit.tokens}
    things = " and ".join(counted(count, thing) for thing, count in counts.items() if count)
    content = ", with ".join(filter(None, (counted(kit.pages, "page") if kit.pages else "", things)))
    content += f". It takes {counted(kit.leaves, 'leaf', 'leaves')} of paper" * bool(kit.leaves)
    roll_sheet = f", Roll Sheet {kit.roll_sheet}" if kit.roll_sheet else ""
    lines = [one_line(str(kit.path)), f"Kit {kit.name}{roll_sheet}: {content}. {kit.advice}"]
    lines += [f"Game {number}: kit {name}" for number, name in enumerate(kit.games, 1) if len(kit.games) > 1]
    if kit.names:
        # All of them, to show a wrong column, row or encoding before any paper is spent.
        lines.append(f"Names: {'; '.join(map(one_line, kit.names))}")
    if kit.seed is not None:
        lines.append(f"Seed: {kit.seed}")
    return printable("\n".join(lines)) + "\n"


def pages_document(pages: Sequence["PageInfo"], error: str | None = None) -> dict[str, Any]:
    return {"schema": SCHEMA, "pages": [vars(page) for page in pages], "error": error}


def page_summary(page: "PageInfo", with_places: bool) -> str:
    width, height = page.size_mm
    number = f" no. {page.number}" if page.number else ""
    lines = [f"Page {page.page}: {_KINDS[page.kind]}{number}, {width:g} x {height:g} mm"]
    if page.roll_sheet:
        lines.append(f"  Kit {page.kit}, Roll Sheet {page.roll_sheet_name}, {page.paper}, {page.ink} ink")
        lines += [
            f"  {key}: {one_line(value)}"
            for key, value in (("Name", page.name), ("Seed", page.seed))
            if value
        ]
        lines.append(f"  Code: {page.code}")
        if page.sheet:
            lines += _dig_sheet_lines(page, page.sheet)
        if with_places or not page.sheet:
            lines += _roll_sheet_lines(page.roll_sheet)
    if page.pieces:
        lines.append(f"  Kit {page.kit}, {page.paper}, {page.ink} ink. Each box: x, y, width, height in mm.")
        lines += map(_piece_line, page.pieces)
    if page.fields and with_places:
        lines.append("  Fields (x, y, width and height in mm from the top left):")
        lines += [f"    {name:<26}{''.join(f'{mm:8.2f}' for mm in box)}" for name, box in page.fields.items()]
    elif page.fields:
        lines.append(f"  {len(page.fields)} fields are read. Inspect the code, or add --json, to see where.")
    return printable("\n".join(lines)) + "\n"


def _piece_line(piece: Mapping[str, Any]) -> str:
    box = "".join(f"{mm:8.2f}" for mm in piece["box"])
    recipe = " + ".join(piece["recipe"])
    return f"  {piece['id']:>4} {piece['card']:<16}{piece['side']:<6}{box}  {recipe}".rstrip()


def _dig_sheet_lines(page: "PageInfo", sheet: Mapping[str, Any]) -> Iterator[str]:
    from sheetkit.galactic.rules.mine import Names

    names = Names(tuple((key, one, many) for key, (one, many) in page.names.items()))
    yield from map(names.put_in, _sheet_lines(sheet))
    if names:
        yield "  Names: " + ", ".join(f"{one} for {key}" for key, one, _ in names.entries)
    if page.rolls:
        yield "  Rolls (blue-white): " + " ".join(f"{blue}-{white}" for blue, white in page.rolls)
    if page.medals:
        yield "  Medals: " + ", ".join(f"{medal} {points}" for medal, points in page.medals.items())


def _sheet_lines(sheet: Mapping[str, Any]) -> Iterator[str]:
    from sheetkit.galactic.rules.mine import SIZED_ELEMENTS, Cell, Element, column_name

    signs = {"empty": "..", "boulder": "##"} | {str(element): element.symbol for element in Element}

    def symbols(elements: Sequence[str]) -> str:
        return "+".join(signs[element] for element in elements)

    def bonuses(kind: str) -> str:
        return ", ".join(f"{place} {symbols(bonus)}" for place, bonus in sheet[kind].items()) or "none"

    columns = range(sheet["columns"])
    yield "      " + "  ".join(map(column_name, columns))
    for row in range(sheet["rows"]):
        grounds = (sheet["cells"].get(str(Cell(row, column))) for column in columns)
        yield f"  {row + 1:>3} " + " ".join(signs.get(ground, "--") for ground in grounds)
    yield f"  Row bonuses: {bonuses('row_bonus')}"
    yield f"  Column bonuses: {bonuses('column_bonus')}"
    yield f"  Boulder bonuses: {bonuses('boulder_bonus')}"
    yield "  Tracks: " + ", ".join(
        f"{element.label} {sheet['capacity'][element]}" for element in SIZED_ELEMENTS
    )
    for element, digs in sheet["bonus_digs"].items():
        patterns = ", ".join(f"{circle}: {' + '.join(pieces)}" for circle, pieces in digs.items())
        yield f"  {Element(element).label} bonus digs: {patterns}"
    yield "  Gold shop: " + (", ".join(Element(element).label for element in sheet["gold_shop"]) or "empty")
    yield f"  Rounds: {sheet['rounds']}"
    for name, line in sheet["scoring"].items():
        times = "" if line["times"] == "none" else f", times {line['times']}"
        yield f"  {line_label(name)} points: {' '.join(map(str, line['points']))}{times}"


def _roll_sheet_lines(roll_sheet: Mapping[str, Any]) -> Iterator[str]:
    for die, faces in roll_sheet.items():
        for number, face in faces.items():
            yield f"  {die:>5} {number}: " + "  or  ".join(" + ".join(pieces) for pieces in face)


def print_(
    streams: Streams,
    layout: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="A built-in name, a YAML file or a sheet's code.")
    ] = "galactic",
    *,
    options: PrintOptions,
) -> int:
    """Make one PDF with all that a table needs."""
    kit = sheetkit.print_kit(layout, **vars(options), progress=streams.progress)
    for warning in kit.warnings:
        streams.message(warning)
    if options.seed is not None and kit.seed is None:
        streams.message("--seed has no effect here: a code describes its sheet in full.")
    streams.result(kit_summary(kit))
    if options.only is None and options.sheets is None:
        alike = {"--paper": options.paper, "--ink": options.ink, "--language": options.language}
        given = (str(word) for pair in alike.items() if pair[1] for word in pair)
        command = shlex.join(["sheetkit", "print", layout, "--only", "rules", *given])
        streams.result(f"New to the game? Print its rulebook: {printable(one_line(command))}\n")
    return CLEAN


def inspect(
    streams: Streams,
    source: Annotated[str, typer.Argument(metavar="PDF|CODE", help="A printed kit, or one page's code.")],
    json: Json = False,
) -> int:
    """Show what a printed page holds, and where."""
    pages = sheetkit.inspect(source, progress=streams.progress)
    if json:
        streams.document(pages_document(pages))
    else:
        streams.result("\n".join(page_summary(page, with_places=len(pages) == 1) for page in pages))
    return CLEAN
