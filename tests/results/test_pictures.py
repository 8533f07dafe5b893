import io
from collections import Counter
from html.parser import HTMLParser

from PIL import ImageColor

from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.overlay import draw_overlay
from sheetkit.galactic.reports import outline
from sheetkit.galactic.rules.mines import Cell
from sheetkit.results.pages import write_report
from sheetkit.vision import overlay


def colours_in(image, box):
    crop = image.crop([round(5 * mm) for mm in (box.x, box.y, box.right, box.bottom)])
    return {colour for _, colour in crop.getcolors(100_000)}


def test_the_overlay_tags_exactly_the_marked_cells(board, paper):
    result = board.results[0]
    image, fields = draw_overlay(paper, result), geometry_of(result.record.page).fields
    tagged = {
        cell
        for cell in result.record.page.sheet.mine.cells
        if ImageColor.getrgb(overlay.READ) in colours_in(image, fields[f"cell.{cell}"].grown(-1))
    }
    assert tagged == result.record.markings.marks.keys()


def test_a_finding_has_a_solid_frame_and_a_doubt_a_dashed_one(board, paper):
    def right_edge(result, field, margin_mm):
        """Down to its middle, as the remark's tag lies below."""
        box = geometry_of(result.record.page).fields[field].grown(margin_mm)
        image = draw_overlay(paper, result)
        heights = range(round(5 * box.y) + 1, int(5 * box.centre[1]))
        return {image.getpixel((int(5 * box.right), y)) for y in heights}

    doubted, illegal, _ = board.results
    boulder = f"cell.{illegal.findings[0].cells[0]}"
    assert right_edge(illegal, boulder, 0) == {ImageColor.getrgb(overlay.FINDING)}
    assert right_edge(doubted, "cell.E5", 0) == {ImageColor.getrgb(overlay.DOUBT), (255, 255, 255)}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = Counter(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_keeps_names_as_text(board, paper):
    out = io.BytesIO()
    write_report(board, lambda index: paper if index < 2 else None, out)
    page = Page(out.getvalue().decode())
    assert all(link.startswith(("data:image/jpeg", "#")) for link in page.links)
    # Two name boxes twice over, two sheets and the doubted field.
    assert (page.tags["img"], page.tags["b"], page.tags["script"], page.tags["h4"]) == (7, 0, 0, 9)
    arithmetic = board.results[1].score.lines["metals"].arithmetic
    for text in ("<b>x</b> [red]Żaneta", "Is it a 4 or a 9?", "no sheet is in it.", arithmetic):
        assert text in page.text


def test_a_pieces_outline_leaves_out_its_inner_edges():
    assert outline([Cell(0, 0), Cell(0, 1)]) == "M0 0h1M0 1h1M0 0v1M1 0h1M1 1h1M2 0v1"
