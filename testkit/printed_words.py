"""Every word that a page can have. `python -m testkit.printed_words` brings the translations up to date."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import sheetkit
from sheetkit.api.layouts import built_ins
from sheetkit.documents.languages import FOLDER
from sheetkit.documents.layouts import UNNAMED
from sheetkit.galactic.art import aid
from sheetkit.galactic.rules.mines import Element
from sheetkit.gempacked.art import rulebook
from sheetkit.gempacked.files.layouts import default_box

_SOURCES = [("**/art/*.py", "python"), ("drawing/pen.py", "python")]
_CALLS = {"say": None, "words": None, "tell": (2,), "count": (1, 2)}


def printed_words() -> Catalog:
    catalog = Catalog()
    for _, _, text, *_ in extract_from_dir(Path(sheetkit.__file__).parent, _SOURCES, keywords=_CALLS):
        catalog.add(text)
    for passage in (*aid.PASSAGES.values(), *rulebook.PASSAGES.values()):
        for paragraph in passage:
            catalog.add(paragraph.removeprefix(aid.HEADING_MARK))
    names = [
        *(element.label for element in Element),
        *default_box().look.titles.values(),
        *(text for layout in built_ins() for text in (layout.title, layout.summary)),
        UNNAMED,
    ]
    for name in filter(None, names):
        catalog.add(name)
    return catalog


def main() -> None:
    for path in FOLDER.glob("*.po*"):
        text = path.read_text("utf-8")
        catalog = read_po(text.splitlines())
        catalog.update(printed_words(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            # Babel's own header would have dates and placeholders for people.
            file.write(text.partition("\n\n")[0].encode() + b"\n\n")
            write_po(file, catalog, width=110, omit_header=True, ignore_obsolete=True)


if __name__ == "__main__":
    main()
