"""Reads every field of a flat page."""

from collections.abc import Iterable

import numpy as np

from sheetkit.galactic.entries import Mark
from sheetkit.paper import fields
from sheetkit.paper.box import Box
from sheetkit.paper.fields import kind_of
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.pages import DigPage
from sheetkit.paper.reading import BLANK, HIDDEN, Guess, Reading
from sheetkit.reading import looks
from sheetkit.reading.crops import crops_of, readable_fields
from sheetkit.reading.fences import fenced_cells
from sheetkit.reading.habits import Chances, interpret
from sheetkit.reading.light import evened, glaring
from sheetkit.reading.network import classify
from sheetkit.reading.pixels import Image
from sheetkit.reading.sightings import PX_PER_MM

# Whoever shades, dots or numbers this many cells does not fence them, whatever ink lies along their sides.
_OTHER_HABITS = [looks.LOOKS.index(look) for look in (looks.SHADED, looks.DOT, *"23456789")]
_OTHERWISE_MARKED = 18
# A blank look says little about a cell whose fence runs on the grid; a line well inside it says more.
_OWN_LOOK = (0.4, 0.995)
_SURE_NUMBER = 0.999


def read_marks(
    page: DigPage, geometry: Geometry, flat: Image, white: Image, lost: Iterable[str], outside: Iterable[str]
) -> Reading:
    """`white` is the paper's colour in `flat`. Some fields' outlines were `lost`, and some lie `outside`."""
    boxes = readable_fields(geometry)
    even = evened(flat, white)
    chances, weights = classify(crops_of(even, PX_PER_MM, boxes), [kind_of(name) for name in boxes])
    for index, (name, box) in enumerate(boxes.items()):
        if name.startswith("getterite.") and chances[index].max() < _SURE_NUMBER:
            chances[index] = _second_look(even, name, box, chances[index])
    guesses = interpret(list(boxes), chances, weights)

    is_cell = np.array([kind_of(name) is fields.Kind.CELL for name in boxes])
    if chances[is_cell][:, _OTHER_HABITS].sum() < _OTHERWISE_MARKED:
        fenced = fenced_cells(even, PX_PER_MM, page.sheet, boxes)
        # The fences around a boulder are its neighbours'.
        for cell, chance in (fenced | dict.fromkeys(page.sheet.mine.boulders if fenced else (), 0)).items():
            guesses[fields.cell(cell)] = _with_fences(guesses[fields.cell(cell)], chance)

    # A mark that can be seen is not hidden, and one that fills its circle hides the outline itself.
    blank = {name for name in boxes if guesses[name].get(BLANK, 0) > 0.5}
    hidden = (*outside, *blank.intersection(lost), *glaring(white, geometry, blank))
    guesses.update({name: {HIDDEN: 1.0} for name in hidden})
    return Reading(page, guesses)


def _second_look(even: Image, name: str, box: Box, first: Chances) -> Chances:
    """A Getterite number often has nothing else to vouch for it, so it is read again, closer and shifted."""
    views = (box.grown(-0.3), box.grown(-0.15).moved(0.4, 0.2), box.grown(-0.15).moved(-0.4, -0.2))
    crops = np.concatenate([crops_of(even, PX_PER_MM, {name: view}) for view in views])
    agreed = np.vstack([first, classify(crops, [kind_of(name)] * len(views))[0]]).prod(axis=0) ** (1 / 4)
    return np.asarray(agreed / agreed.sum())


def _with_fences(guess: Guess, chance: float) -> Guess:
    """Blank or dug, by the cell's own look and by its fences. Neither alone is allowed to be sure."""
    plain = guess.get(BLANK, 0) + guess.get(Mark.DUG, 0)
    own = min(max(guess.get(Mark.DUG, 0) / max(plain, 1e-9), _OWN_LOOK[0]), _OWN_LOOK[1])
    dug = own * chance / (own * chance + (1 - own) * (1 - chance))
    return {**guess, BLANK: plain * (1 - dug), Mark.DUG.value: plain * dug}
