"""Reads every field of a flat page."""

from collections.abc import Iterable

import numpy as np

from sheetkit.galactic.entries import Mark
from sheetkit.paper import fields
from sheetkit.paper.fields import kind_of
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.pages import DigPage
from sheetkit.paper.reading import BLANK, HIDDEN, Guess, Reading
from sheetkit.reading import looks
from sheetkit.reading.crops import crops_of, readable_fields
from sheetkit.reading.fences import fenced_cells
from sheetkit.reading.habits import interpret
from sheetkit.reading.light import evened, glaring
from sheetkit.reading.network import classify
from sheetkit.reading.pixels import Image
from sheetkit.reading.sightings import PX_PER_MM

# A sheet with this many cells coloured in has ink along their sides without being fenced.
_SHADED_CELLS = 6


def read_marks(
    page: DigPage, geometry: Geometry, flat: Image, white: Image, lost: Iterable[str], outside: Iterable[str]
) -> Reading:
    """`white` is the paper's colour in `flat`; Some fields' outlines were `lost`, and some lie `outside`."""
    boxes = readable_fields(geometry)
    even = evened(flat, white)
    chances, weights = classify(crops_of(even, PX_PER_MM, boxes), [kind_of(name) for name in boxes])
    guesses = interpret(list(boxes), chances, weights)

    is_cell = np.array([kind_of(name) is fields.Kind.CELL for name in boxes])
    if chances[is_cell, looks.LOOKS.index(looks.SHADED)].sum() < _SHADED_CELLS:
        for cell, chance in fenced_cells(even, PX_PER_MM, page.sheet, boxes).items():
            guesses[fields.cell(cell)] = _dug_unless_marked(guesses[fields.cell(cell)], chance)

    # A mark that can be seen is not hidden, and one that fills its circle hides the outline itself.
    blank = {name for name in boxes if guesses[name].get(BLANK, 0) > 0.5}
    hidden = (*outside, *blank.intersection(lost), *glaring(white, geometry, blank))
    guesses.update({name: {HIDDEN: 1.0} for name in hidden})
    return Reading(page, guesses)


def _dug_unless_marked(guess: Guess, chance: float) -> Guess:
    blank = guess.get(BLANK, 0)
    return {**guess, BLANK: blank * (1 - chance), Mark.DUG.value: guess.get(Mark.DUG, 0) + blank * chance}
