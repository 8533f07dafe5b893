"""Sheets as another program might draw them, their layouts, and photos of games played on them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np
from numpy.random import Generator
from reportlab.lib.colors import Color, HexColor, black, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sheetkit.drawing.paper import Rect
from sheetkit.drawing.pdfium import render_pdf
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Design, deal_roll_sheet, deal_sheet
from sheetkit.galactic.files.layouts import sheet_lines
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import own_kit
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.rules.mines import Cell, Element, Rock
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Mark, Sheet, line_of
from sheetkit.games import load_layout
from sheetkit.vision.pixels import Image, size_of
from testkit import composites
from testkit.real_ink import InkScribe, Split, pick_sitting, sittings_in
from testkit.synthetic.camera import Exposure, Pose, creased, expose, plain_table, soft_light, stage
from testkit.synthetic.photo import clutter, printed, sheen
from testkit.synthetic.scribe import Habit, InkLayer, Scribe, WritingTool, pick_pen
from testkit.synthetic.strokes import Hand, drawn_hand
from testkit.writers import hand_of

PX_PER_MM = 10
_HUES = dict(zip(Element, (
    "#c2185b", "#546e7a", "#7b1fa2", "#f9a825", "#039be5", "#ef6c00", "#2e7d32", "#ab47bc",
    "#3949ab", "#00897b", "#8d6e63", "#9e9d24", "#d81b60", "#e53935", "#43a047",
), strict=True))  # fmt: skip
# What a player chooses, and so what the score needs besides the mine.
CHOICES = ("getterite", "pearl_choice", "gold_purchase", "uranium_used")


@dataclass(frozen=True)
class Style:
    title: str
    size_mm: tuple[float, float]
    # The grid's top left and its cells, and the top left and width of the room for tracks.
    grid: tuple[float, float, float]
    tracks: tuple[float, float, float]
    font: str
    ink: str
    # What a cell shows: "letters", "tints", "icons" or "figures".
    cells: str
    circle_mm: float = 6
    digit_mm: tuple[float, float] = (8, 8)
    is_busy: bool = False
    is_grey: bool = False


STYLES = {
    "upright": Style(
        "Lantern Hill", (210, 297), (38, 34, 13), (14, 184, 184), "Times-Bold", "#5d4037", "letters"
    ),
    "tinted": Style(
        "Coral Quarry", (279.4, 215.9), (16, 40, 11), (150, 34, 120), "Helvetica-Bold", "#00695c", "tints",
        digit_mm=(10, 7),
    ),
    "icons": Style(
        "Big Dig", (297, 210), (14, 34, 15), (184, 24, 104), "Helvetica-Bold", "#111111", "icons", 5.5
    ),
    "busy": Style(
        "Jungle Shaft", (215.9, 279.4), (52, 36, 10), (16, 158, 184), "Courier-Bold", "#1b5e20", "figures",
        is_busy=True,
    ),
    "grey": Style(
        "Pocket Pit", (148, 210), (36, 26, 7), (8, 112, 134), "Helvetica", "#333333", "figures", 4.4, (6, 6),
        is_grey=True,
    ),
    # The smallest cells that are read. Players shade them.
    "tiny": Style("Ant Farm", (210, 297), (80, 70, 4), (14, 150, 184), "Times-Bold", "#283593", "figures"),
}  # fmt: skip
FIVE_STYLES = tuple(STYLES)[:5]


@dataclass(frozen=True, eq=False)
class ForeignSheet:
    style: Style
    sheet: Sheet
    pdf: bytes
    # In the paper's own millimetres.
    boxes: Mapping[str, Rect]

    @property
    def page(self) -> DigPage:
        return DigPage(self.sheet, own_kit(self.sheet), 1)

    @property
    def corners(self) -> list[list[float]]:
        """In percent."""
        (x, y, cell), mine = self.style.grid, self.sheet.mine
        corners = np.array(Rect(x, y, cell * mine.columns, cell * mine.rows).corners)
        return [corner.round(2).tolist() for corner in 100 * corners / self.style.size_mm]

    def layout(self, picture: str, groups: tuple[str, ...] | None = None) -> str:
        """With the fields whose names start with one of `groups`, or with all."""
        lines = [line for line in sheet_lines(self.sheet) if not line.startswith(("#", "name:"))]
        lines[1:1] = [f"name: {self.style.title}"]
        lines += ["", "blank:", f"  picture: {picture}", f"  corners: {self.corners}", "  fields:"]
        for name, box in self.boxes.items():
            if kind_of(name) is not Kind.CELL and (groups is None or name.startswith(groups)):
                lines.append(
                    f"    {name}: {(100 * np.array(box) / (self.style.size_mm * 2)).round(2).tolist()}"
                )
        return "\n".join(lines) + "\n"

    def write(self, folder: Path, stem: str = "sheet", groups: tuple[str, ...] | None = None) -> Path:
        """Its PDF, and the layout whose path this returns."""
        (folder / f"{stem}.pdf").write_bytes(self.pdf)
        (path := folder / f"{stem}.yaml").write_text(self.layout(f"{stem}.pdf", groups), encoding="utf-8")
        return path


@cache
def foreign_sheet(style: str, swaps: int = 0) -> ForeignSheet:
    """With `swaps`, so many pairs of unlike cells have changed places: the same art with another mine."""
    design, random = load_layout("galactic").source, Random(style)
    assert isinstance(design, Design)
    sheet = deal_sheet(design, deal_roll_sheet(design, random), random)
    cells, free, random = dict(sheet.mine.cells), sorted(sheet.mine.diggable), Random(swaps)
    for _ in range(swaps):
        one = free.pop(random.randrange(len(free)))
        free.remove(other := random.choice([cell for cell in free if cells[cell] != cells[one]]))
        cells[one], cells[other] = cells[other], cells[one]
    return drawn(STYLES[style], replace(sheet, mine=replace(sheet.mine, cells=cells)))


def drawn(style: Style, sheet: Sheet) -> ForeignSheet:
    artist = _Artist(style, sheet)
    artist.background()
    artist.mine()
    artist.tracks()
    artist.canvas.save()
    return ForeignSheet(style, sheet, artist.file.getvalue(), artist.boxes)


class _Artist:
    """Draws in millimetres from the top left, with nothing of sheetkit's own art."""

    def __init__(self, style: Style, sheet: Sheet) -> None:
        self.style, self.sheet, self.file = style, sheet, BytesIO()
        self.canvas = Canvas(self.file, (style.size_mm[0] * mm, style.size_mm[1] * mm), invariant=True)
        self.canvas.setTitle(style.title)
        self.canvas.transform(mm, 0, 0, -mm, 0, style.size_mm[1] * mm)
        self.ink = self.colour(style.ink)
        self.boxes: dict[str, Rect] = {}

    def colour(self, code: str, strength: float = 1) -> Color:
        levels = 1 - strength * (1 - np.array(HexColor(code).rgb()))
        return Color(*([levels @ (0.3, 0.59, 0.11)] * 3 if self.style.is_grey else levels))

    def text(self, x: float, y: float, words: str, size: float, colour: Color, centred: bool = True) -> None:
        self.canvas.saveState()
        self.canvas.transform(1, 0, 0, -1, x, y + 0.34 * size)
        self.canvas.setFont(self.style.font, size)
        self.canvas.setFillColor(colour)
        (self.canvas.drawCentredString if centred else self.canvas.drawString)(0, 0, words)
        self.canvas.restoreState()

    def box(self, box: Rect, fill: Color, line_mm: float = 0.3, corner_mm: float = 0.01) -> None:
        self.canvas.setFillColor(fill)
        self.canvas.setStrokeColor(self.ink)
        self.canvas.setLineWidth(line_mm)
        self.canvas.roundRect(*box, corner_mm, stroke=bool(line_mm), fill=True)

    def shape(self, box: Rect, points: int, fill: Color, spiky: bool = False, line_mm: float = 0) -> None:
        count = points * (1 + spiky)
        angles, radii = np.arange(count) * 2 * np.pi / count, 1 - 0.4 * spiky * (np.arange(count) % 2)
        corners = box.centre + box.width / 2 * radii[:, None] * np.column_stack(
            [np.sin(angles), -np.cos(angles)]
        )
        path = self.canvas.beginPath()
        path.moveTo(*corners[0])
        for corner in corners[1:]:
            path.lineTo(*corner)
        path.close()
        self.canvas.setFillColor(fill)
        self.canvas.setStrokeColor(self.ink)
        self.canvas.setLineWidth(line_mm)
        self.canvas.drawPath(path, stroke=bool(line_mm), fill=True)

    def background(self) -> None:
        (width, height), random = self.style.size_mm, Random(self.style.title)
        for _ in range(900 * self.style.is_busy):
            leaf = Rect.around(
                random.uniform(8, width - 8), random.uniform(8, height - 8), random.uniform(5, 16)
            )
            colour = self.colour(random.choice(list(_HUES.values())), random.uniform(0.12, 0.4))
            self.shape(leaf, random.randint(3, 7), colour, random.random() < 0.5)
        self.text(14, 14, self.style.title, 11, self.ink, centred=False)
        self.text(width - 72, 14, "Name", 4, self.ink)
        self.boxes[fields.NAME] = Rect(width - 64, 9, 54, 9)
        self.box(self.boxes[fields.NAME], white, corner_mm=2)
        advice = "Roll two dice, dig one pattern, and collect what it covers. Nine rounds make a game."
        self.text(width / 2, height - 8, advice, min(3.2, width / 55), self.ink)

    def figure(self, box: Rect, element: Element) -> None:
        hue, index, size = _HUES[element], list(Element).index(element), box.width
        if self.style.cells == "icons":
            self.shape(box.grown(-0.14 * size), 3 + index % 5, self.colour(hue, 0.8), index % 2 == 1, 0.35)
            self.text(*box.centre, element.symbol, 0.24 * size, white)
        elif self.style.cells == "figures":
            self.shape(box.grown(-0.12 * size), 3 + index % 5, self.colour(hue, 0.4), index % 2 == 1)
            self.text(box.x + 0.72 * size, box.y + 0.76 * size, str(index + 1), 0.36 * size, self.ink)
        elif self.style.cells == "tints":
            self.box(box, self.colour(hue, 0.35))
            self.text(box.x + 0.3 * size, box.y + 0.2 * size, element.symbol, 0.3 * size, self.ink)
        else:
            self.text(*box.centre, element.symbol, 0.5 * size, self.colour(hue, 0.75))

    def mine(self) -> None:
        (left, top, size), mine = self.style.grid, self.sheet.mine

        def box_of(row: int, column: int) -> Rect:
            return Rect(left + column * size, top + row * size, size, size)

        for cell, ground in sorted(mine.cells.items()):
            box = self.boxes[fields.cell(cell)] = box_of(*cell)
            # A busy background shows through the cells.
            self.box(box, Color(1, 1, 1, 0.45 if self.style.is_busy else 1), 0.5 if size > 12 else 0.25)
            if isinstance(ground, Element):
                self.figure(box, ground)
            elif ground is Rock.BOULDER:
                self.shape(box.grown(-0.08 * size), 9, self.colour("#424242", 0.85))
        ends = {Cell(row, mine.columns): bonus for row, bonus in mine.row_bonus.items()}
        ends |= {Cell(mine.rows, column): bonus for column, bonus in mine.column_bonus.items()}
        for cell, bonus in ends.items():
            self.figure(box_of(*cell).grown(-0.17 * size), bonus[0])
        for cell, bonus in mine.boulder_bonus.items():
            self.text(*box_of(*cell).centre, " ".join(each.symbol for each in bonus), 0.24 * size, white)

    def tracks(self) -> None:
        """A labelled row of boxes for each group of fields, flowing down the room for them."""
        (left, y, width), x, style = self.style.tracks, self.style.tracks[0], self.style
        names = [name for name in fields.markable(self.sheet) if kind_of(name) is not Kind.CELL]
        step = max(style.circle_mm, style.digit_mm[1]) + 0.95 * style.circle_mm

        def row_of(name: str) -> str:
            part = fields.parse(name)
            return str(
                (part.die and f"{part.die} die") or (part.group == "track" and part.element) or part.group
            )

        for label, row in groupby(
            sorted(names, key=lambda name: (name.startswith("roll"), row_of(name))), row_of
        ):
            members = list(row)
            size = style.digit_mm if kind_of(members[0]) is Kind.DIGIT else (style.circle_mm,) * 2
            pitch = size[0] + 0.25 * style.circle_mm
            room = max(len(members), 3) * pitch + 3
            if x + room > left + width:
                x, y = left, y + step
            self.text(x, y, label.replace("_", " ").title(), 0.48 * style.circle_mm, self.ink, centred=False)
            for index, name in enumerate(members):
                self.field(name, Rect(x + index * pitch, y + 0.42 * style.circle_mm, *size))
            x += room

    def field(self, name: str, box: Rect) -> None:
        self.boxes[name], part, pale = box, fields.parse(name), self.colour(self.style.ink, 0.55)
        if kind_of(name) is not Kind.CIRCLE:
            self.box(box, white, corner_mm=0.8)
            return
        self.shape(box, 6 if self.style.cells == "tints" else 40, white, line_mm=0.2)
        line = part.element and self.sheet.scoring.get(line_of(part.element))
        if part.element and not part.number:
            self.text(*box.centre, part.element.symbol, 0.45 * box.width, black)
        elif line and part.number and len(line.points) > 1:
            self.text(*box.centre, str(line.value(part.number)), 0.45 * box.width, pale)


def played(foreign: ForeignSheet, scribe: Scribe, game: Game) -> SheetRecord:
    """Writes the game, and returns what the sheet then says."""
    markings = game.markings() if scribe.habit.keeps_log else replace(game.markings(), rolls=())
    scribe.fill([(step.cells, step.mark) for step in game.steps], markings)
    scribe.text(foreign.boxes[fields.NAME], "R2TO")
    seen = {cell: scribe.looks[fields.cell(cell)] for cell in markings.marks}
    marks = {cell: mark if seen[cell] == mark else Mark.DUG for cell, mark in markings.marks.items()}
    return SheetRecord(foreign.page, replace(markings, marks=marks))


def _scribe_on(
    foreign: ForeignSheet, paper: Image, pen: WritingTool, hand: Hand, habit: Habit, random: Generator
) -> Scribe:
    size_mm = foreign.style.size_mm
    geometry = Geometry(size_mm, Rect(0, 0, *size_mm), {}, Rect(0, 0, 0, 0), foreign.boxes, {}, {})
    return Scribe(geometry, InkLayer(pen, size_of(paper), PX_PER_MM, random), hand, habit, random)


def filled_in(foreign: ForeignSheet, seed: int = 0, habit: Habit | None = None) -> tuple[Image, SheetRecord]:
    """The page after a game, in strokes that are drawn in code."""
    random, chance = np.random.default_rng(seed), Random(seed)
    paper = printed(render_pdf(foreign.pdf, PX_PER_MM), 1, random)
    pen = replace(pick_pen("gel", random), colour=(25, 45, 150), width_mm=0.5)
    scribe = _scribe_on(foreign, paper, pen, drawn_hand(random), habit or Habit(), random)
    record = played(foreign, scribe, Player(tries=2).play(foreign.sheet, roll_dice(chance), chance))
    scribe.ink.lay_on(paper)
    return paper, record


def photo_of(page: Image, seed: int = 0, **pose: object) -> bytes:
    """A JPEG of 3 MP on a plain table. `pose` has keys of `Pose`."""
    random, size_mm = np.random.default_rng(seed), (page.shape[1] / PX_PER_MM, page.shape[0] / PX_PER_MM)
    usual = Pose((2016, 1512), 4 + 90 * (size_mm[1] > size_mm[0]), tilt_degrees=12, curl_mm=3, fill=0.93)
    scene = stage(page, size_mm, plain_table(random), replace(usual, **pose))  # type: ignore[arg-type]
    return expose(scene, soft_light(random), Exposure(blur_px=0.7), random)


def composite(
    data: Path, foreign: ForeignSheet, make_scene: composites.SceneMaker, split: Split, seed: str, number: int
) -> tuple[bytes, SheetRecord]:
    """A 12 MP JPEG in one sitting's real ink, and the record of what is written on it."""
    chance = Random(f"{seed} {number}")
    random, materials = np.random.default_rng(chance.getrandbits(64)), composites.materials_in(data)
    scene, cell_mm = make_scene(materials, number, random), foreign.style.grid[2]
    sitting, size = pick_sitting(sittings_in(data, split), random), random.uniform(0.45, 0.7)
    digs = "shaded" if cell_mm < 6 else ("dots", "lines")[number // 4 % 2] if number % 4 == 3 else "numbers"
    habit = replace(scene.habit, digs=(digs,), size=size, dot_mm=scene.habit.dot_mm * min(1, cell_mm / 11))
    pen = sitting.matching_pen(max(4.5, size * cell_mm))
    page = render_pdf(foreign.pdf, PX_PER_MM)
    if scene.ink.is_grey:
        page = np.repeat((page @ (0.3, 0.59, 0.11)).astype(np.uint8)[..., None], 3, axis=2)
    paper = printed(page, random.uniform(0.8, 1.3), random)
    scribe = InkScribe(
        _scribe_on(foreign, paper, pen, hand_of(materials.writers, random), habit, random), sitting
    )
    game = Player(tries=chance.choice((2, 6, 12))).play(foreign.sheet, roll_dice(chance), chance)
    record = played(foreign, scribe, game)
    scribe.ink.lay_on(paper)
    if random.random() < 0.3:
        paper = sheen(paper, random.uniform(0.1, 0.35), random)
    if scene.pose.fold_mm or random.random() < 0.15:
        paper = creased(paper, random)
    view = stage(paper, foreign.style.size_mm, clutter(scene.table, random), scene.pose)
    photo = expose(view, scene.light, scene.exposure, random)
    return (composites.through_a_messenger(photo) if scene.shrunk else photo), record
