"""The `print` and `inspect` commands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sheetkit
from sheetkit.cli import CLEAN
from sheetkit.cli.streams import Json, Language, Streams, as_typed
from sheetkit.galactic.rules.mine import SIZED_ELEMENTS, Cell, Element, column_name
from sheetkit.messages import counted, one_line, printable

if TYPE_CHECKING:
    from sheetkit import Kit, PageInfo


_SYMBOLS = {"empty": "..", "boulder": "##"} | {str(element): element.symbol for element in Element}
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


def pages_document(pages: Sequence["PageInfo"]) -> dict[str, Any]:
    return {"schema": 1, "pages": [vars(page) for page in pages], "error": None}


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
            lines += _sheet_lines(page.sheet)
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


def _sheet_lines(sheet: Mapping[str, Any]) -> Iterator[str]:
    def symbols(elements: Sequence[str]) -> str:
        return "+".join(_SYMBOLS[element] for element in elements)

    def bonuses(kind: str) -> str:
        return ", ".join(f"{place} {symbols(bonus)}" for place, bonus in sheet[kind].items()) or "none"

    columns = range(sheet["columns"])
    yield "      " + "  ".join(map(column_name, columns))
    for row in range(sheet["rows"]):
        grounds = (sheet["cells"].get(str(Cell(row, column))) for column in columns)
        yield f"  {row + 1:>3} " + " ".join(_SYMBOLS.get(ground, "--") for ground in grounds)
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


def _roll_sheet_lines(roll_sheet: Mapping[str, Any]) -> Iterator[str]:
    for die, faces in roll_sheet.items():
        for number, face in faces.items():
            yield f"  {die:>5} {number}: " + "  or  ".join(" + ".join(pieces) for pieces in face)


def print_(
    context: typer.Context,
    layout: Annotated[
        str, typer.Argument(metavar="LAYOUT", help="A built-in name, a YAML file or a sheet's code.")
    ] = "galactic",
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many Dig Sheets, up to 5000 (default: 4); or the cards for 2 to 5 (default: all).",
        ),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The same seed gives the same kit. Default: a fresh one."),
    ] = None,
    matching: Annotated[bool, typer.Option("--matching", help="Give every player the same mine.")] = False,
    paper: Annotated[str | None, typer.Option(metavar="a4|letter", help="Default: a4.")] = None,
    ink: Annotated[str | None, typer.Option(metavar="colour|low|grey|toner", help="Default: colour.")] = None,
    language: Language = None,
    font: Annotated[
        str | None, typer.Option(metavar="FILE", help="A font for the characters that ours lacks.")
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A sheet for each name: one a line, or a class list as CSV or xlsx."
        ),
    ] = None,
    name_column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="The heading or letter of the names. Give it twice for first and last name.",
        ),
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="A kit for each of N games, in one PDF.")
    ] = None,
    sheets: Annotated[
        str | None, typer.Option(metavar="5|5-6", help="Only these Dig Sheets of the kit with that seed.")
    ] = None,
    tables: Annotated[int, typer.Option(metavar="N", help="How many Roll Sheets and rules aids.")] = 1,
    only: Annotated[
        str | None,
        typer.Option(
            metavar="KIND",
            help="Print one kind: dig, roll, aid or rules; for GemPacked also cards, tokens or calibration.",
        ),
    ] = None,
    duplex: Annotated[
        str | None,
        typer.Option(
            metavar="long|short|fold", help="Cards: the edge to flip on, or fold-over. Default: long."
        ),
    ] = None,
    sides: Annotated[
        str | None, typer.Option(metavar="both|fronts|backs", help="Cards: default both.")
    ] = None,
    bleed: Annotated[
        float | None,
        typer.Option(metavar="MM", help="Cards: bleed round each. Default: they share their cuts."),
    ] = None,
    back_offset: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Cards: move the backs right and down, in millimetres.")
    ] = None,
    per_page: Annotated[
        int | None,
        typer.Option(metavar="N", help="2 Dig Sheets a leaf; or so many cards a page, such as 9."),
    ] = None,
    no_markers: Annotated[
        bool, typer.Option("--no-markers", help="Cards: plain, and not for scanning.")
    ] = False,
    format_: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="pdf|png|tts",
            help="Cards: a PDF, or a folder of PNGs or for Tabletop Simulator.",
        ),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Default: a new file in output/.")
    ] = None,
) -> int:
    """Make one PDF with all that a table needs."""
    streams: Streams = context.obj
    kit = sheetkit.print_kit(
        as_typed(layout),
        output,
        players=players,
        seed=seed,
        matching=matching,
        paper=paper,
        ink=ink,
        names=names,
        name_column=name_column or None,
        tables=tables,
        only=only,
        duplex=duplex,
        sides=sides,
        bleed=bleed,
        back_offset=back_offset,
        per_page=per_page,
        format=format_,
        games=games,
        sheets=sheets,
        language=language,
        font=font,
        markers=not no_markers,
        progress=streams.progress,
    )

    for warning in kit.warnings:
        streams.message(warning)
    if seed is not None and kit.seed is None:
        streams.message("--seed has no effect here: a code describes its sheet in full.")
    streams.result(kit_summary(kit))
    return CLEAN


def inspect(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="PDF|CODE", help="A printed kit, or one page's code.")],
    json: Json = False,
) -> int:
    """Show what a printed page holds, and where."""
    streams: Streams = context.obj
    pages = sheetkit.inspect(as_typed(source), progress=streams.progress)

    if json:
        streams.document(pages_document(pages))
    else:
        streams.result("\n".join(page_summary(page, with_places=len(pages) == 1) for page in pages))
    return CLEAN
