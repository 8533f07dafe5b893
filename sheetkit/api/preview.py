"""A layout as a picture."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from sheetkit.api.gempacked.printing import BoxPart
from sheetkit.api.print_kit import Part, first_page
from sheetkit.api.support import dealing, options
from sheetkit.api.support.options import FilePath
from sheetkit.errors import SheetkitError
from sheetkit.files.output import atomic_write, fresh_path
from sheetkit.files.values import Layout
from sheetkit.gempacked.box import BoxDesign
from sheetkit.paper.code import looks_like_code
from sheetkit.paper.pages import Ink, Paper, RollPage

# About 150 dpi on A4.
WIDTH_PX = 1750
WIDTHS_PX = range(100, 5001)
_BOX_PARTS = (BoxPart.CARDS, BoxPart.TOKENS)


def preview_png(
    layout: Layout,
    *,
    seed: str | int = "preview",
    paper: str | None = None,
    ink: str | None = None,
    width_px: int = WIDTH_PX,
    part: str | None = None,
) -> bytes:
    """The first Dig Sheet that this seed prints, or its `roll` or `aid`; or a box's `cards` or `tokens`."""
    if width_px not in WIDTHS_PX:
        raise SheetkitError(f"--width is {width_px}, and must be from {WIDTHS_PX[0]} to {WIDTHS_PX[-1]:,}.")
    from PIL import Image

    if isinstance(layout.source, BoxDesign):
        from sheetkit.printing.gempacked.contact_sheet import contact_sheet

        options.choice("--paper", paper or Paper.A4, Paper)
        if (kind := (part or BoxPart.CARDS).lower()) not in _BOX_PARTS:
            raise SheetkitError(f'--only is cards or tokens, not "{part}".')
        box = dealing.deal_cards(layout.source, str(seed))
        if not (pieces := box.cards if kind == BoxPart.CARDS else box.tokens):
            raise SheetkitError(f"this layout has no {kind}, so there is nothing to show.")
        picture = contact_sheet(pieces, box.look, options.choice("--ink", ink or Ink.COLOUR, Ink), width_px)
    else:
        from sheetkit.printing.galactic.document import AidPrint, DigPrint, Printable, RollPrint
        from sheetkit.printing.raster import render_page

        chosen = options.choice("--only", part or Part.DIG, Part)
        page, palette = first_page(layout, str(seed), paper, ink), layout.palette
        prints: dict[Part, Printable] = {
            Part.DIG: DigPrint(page, layout.name, "", layout.description, palette),
            Part.ROLL: RollPrint(RollPage(page.sheet.roll_sheet, page.kit, page.paper, page.ink), palette),
            Part.AID: AidPrint(page.sheet, page.paper, page.ink, palette),
        }
        picture = Image.fromarray(render_page(prints[chosen], width_px / page.paper.size_mm[0]))
    png = BytesIO()
    # A preview is made at every save, so speed counts for more than size.
    picture.save(png, "PNG", compress_level=2)
    return png.getvalue()


def preview_path(layout: str, output: FilePath | None) -> Path:
    if output is None:
        name = "sheet" if looks_like_code(layout) else Path(layout).stem
        return fresh_path(options.OUTPUT / f"{name}.png")
    if Path(output).suffix.lower() not in (".png", ""):
        raise SheetkitError(f"a preview is a PNG, so {output} would be misnamed. End the name in .png.")
    return Path(output)


def save_preview(png: bytes, path: Path, inputs: Iterable[Path]) -> None:
    options.refuse_to_overwrite(path, inputs)
    with atomic_write(path) as file:
        file.write(png)
