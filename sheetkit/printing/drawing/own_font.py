"""A user's font, for the characters that ours lacks. HarfBuzz joins them and puts them in order."""

from typing import Any

from sheetkit.errors import SheetkitError
from sheetkit.printing.drawing.paths import CLOSE, Path, Point, Step

# They have no shape, but some scripts and emoji are spelt with them.
JOINERS = "\u200c\u200d\ufe0e\ufe0f"


class OwnFont:
    """A .ttc file has several faces."""

    def __init__(self, data: bytes, name: str) -> None:
        import uharfbuzz

        blob = uharfbuzz.Blob(data)
        self._faces = [Face(uharfbuzz.Face(blob, index)) for index in range(uharfbuzz.Face(blob).count)]
        self.characters = frozenset[int]().union(*(face.characters for face in self._faces))
        if not self.characters:
            raise SheetkitError(f"{name} is damaged, or is no font. Give a .ttf, .otf or .ttc file.")

    def face_for(self, text: str) -> "Face | None":
        """The first that can draw all of it."""
        return next((face for face in self._faces if all(map(face.draws, text))), None)


class Face:
    def __init__(self, face: Any) -> None:
        import uharfbuzz

        self.characters = frozenset(face.unicodes)
        self._font, self._unit = uharfbuzz.Font(face), 1 / face.upem

    def draws(self, character: str) -> bool:
        """A colour emoji is a bitmap or a pile of layers, and has no outline."""
        if character in JOINERS or ord(character) not in self.characters:
            return character in JOINERS
        outline, width = self.outline_of(character, False)
        return bool(outline) or not width or character.isspace()

    def outline_of(self, text: str, is_backward: bool) -> tuple[Path, float]:
        """At a size of 1 and from the start of its baseline, with its width."""
        import uharfbuzz

        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if is_backward else "ltr"
        uharfbuzz.shape(self._font, buffer)
        tracer, x = _Tracer(self._unit), 0
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            tracer.origin = x + place.x_offset, place.y_offset
            self._font.draw_glyph_with_pen(glyph.codepoint, tracer)
            x += place.x_advance
        return tuple(tracer.steps), x * self._unit


class _Tracer:
    """The names of its methods are those that HarfBuzz calls."""

    def __init__(self, unit: float) -> None:
        self._unit, self._last = unit, (0.0, 0.0)
        self.origin, self.steps = (0, 0), list[Step]()

    def moveTo(self, point: Point) -> None:
        self._add("M", point)

    def lineTo(self, point: Point) -> None:
        self._add("L", point)

    def curveTo(self, *points: Point) -> None:
        self._add("C", *points)

    def qCurveTo(self, handle: Point, end: Point) -> None:
        self._add(
            "C", *(((x + 2 * handle[0]) / 3, (y + 2 * handle[1]) / 3) for x, y in (self._last, end)), end
        )

    def closePath(self) -> None:
        self.steps += CLOSE

    def _add(self, command: str, *points: Point) -> None:
        (left, up), unit, self._last = self.origin, self._unit, points[-1]
        self.steps.append(
            (command, tuple(mm for x, y in points for mm in ((left + x) * unit, -(up + y) * unit)))
        )
