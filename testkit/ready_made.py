"""The ready-made PDFs in examples/. `make examples` builds them again."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sheetkit
from sheetkit.drawing.pdfium import opened

FOLDER = Path(__file__).parents[1] / "examples"
_KINDS: dict[str, dict[str, Any]] = {
    "family-kit": {"layout": "galactic", "seed": "family"},
    "gempacked-box": {"layout": "gempacked", "seed": "family"},
    "puzzle-book": {"layout": "galactic", "seed": "book", "puzzles": 12},
}
ORDERS: dict[str, dict[str, Any]] = {
    f"{kind}-{paper}.pdf": order | {"paper": paper}
    for kind, order in _KINDS.items()
    for paper in ("a4", "letter")
}


def build(name: str, path: Path) -> None:
    """With its rulebook at the end, as whoever takes it may have no sheetkit to print one."""
    with TemporaryDirectory() as folder:
        kit, rules = (
            sheetkit.print_kit(
                **ORDERS[name], only=only, output=Path(folder, f"{only}.pdf")
            ).path.read_bytes()
            for only in (None, "rules")
        )
    with opened(kit) as whole, opened(rules) as rulebook:
        whole.import_pages(rulebook)
        whole.save(path)


if __name__ == "__main__":
    for each in ORDERS:
        build(each, FOLDER / each)
        print(FOLDER / each)
