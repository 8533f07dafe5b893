"""The PDFs in examples/ show what sheetkit prints today. Their bytes may differ with a library's version."""

import numpy as np
import pytest

import sheetkit
from sheetkit.drawing.paper import Paper
from sheetkit.drawing.pdfium import opened
from sheetkit.galactic.formats.pages import CODE_AREA, KEY, frame_on
from sheetkit.galactic.printed import marked
from testkit.ready_made import FOLDER, ORDERS, build

PX_PER_MM = 1
QUICK = ("family-kit-a4.pdf", "gempacked-box-a4.pdf")


def looks_of(path, paper="a4", only=slice(None)):
    """The words, the sheets' codes and a small picture of each page."""
    looks = []
    with opened(path) as document:
        for page in list(document)[only]:
            picture = page.render(scale=PX_PER_MM * 25.4 / 72).to_numpy().astype(int)
            if codes := marked(page, KEY):
                # One code can be drawn as several QR symbols.
                box = CODE_AREA.moved(*frame_on(Paper(paper))[:2])
                top, bottom, left, right = (
                    int(PX_PER_MM * mm) for mm in (box.y, box.bottom, box.x, box.right)
                )
                picture[top:bottom, left:right] = 0
            looks.append((page.get_textpage().get_text_range().split(), codes, picture))
    return looks


def are_alike(kept, fresh):
    return len(kept) == len(fresh) and all(
        old[:2] == new[:2] and old[2].shape == new[2].shape and np.abs(old[2] - new[2]).max() <= 16
        for old, new in zip(kept, fresh, strict=True)
    )


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.sweep] * (name not in QUICK)) for name in ORDERS]
)
def test_a_ready_made_pdf_is_up_to_date(name, tmp_path):
    build(name, tmp_path / name)
    kept, fresh = (looks_of(folder / name, ORDERS[name]["paper"]) for folder in (FOLDER, tmp_path))
    assert are_alike(kept, fresh), "Run: make examples"


def test_the_books_first_puzzle_is_up_to_date(tmp_path):
    name = "puzzle-book-a4.pdf"
    first = sheetkit.print_kit(**ORDERS[name], sheets=1, output=tmp_path / name).path
    assert are_alike(looks_of(FOLDER / name, only=slice(1, 2)), looks_of(first)), "Run: make examples"


def test_a_change_of_art_alone_is_noticed(save):
    kits = (
        sheetkit.print_kit(
            save(f"game: galactic\nextends: pebble\n{more}", f"{n}.yaml"), f"{n}.pdf", seed=1, only="aid"
        )
        for n, more in enumerate(("", "colours: {sky: '#004020'}"))
    )
    (plain,), (green,) = (looks_of(kit.path) for kit in kits)
    assert plain[:2] == green[:2] and not are_alike([plain], [green])


def test_they_are_all_there_and_small():
    sizes = {path.name: path.stat().st_size for path in FOLDER.glob("*.pdf")}
    assert sizes.keys() == ORDERS.keys() and sum(sizes.values()) < 5_000_000
