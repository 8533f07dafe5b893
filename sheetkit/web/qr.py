"""A link as a QR symbol, for a terminal or a page."""

from itertools import zip_longest

import numpy as np
import zxingcpp

# The light border that a camera needs, in modules.
_QUIET = 3
_HALVES = {"00": " ", "10": "▀", "01": "▄", "11": "█"}
# Black on white whatever the terminal's theme, as some cameras do not read the inverse.
_INKED, _PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[0m"


def modules_of(text: str) -> list[str]:
    """Rows of 1 for dark and 0 for light, with the border."""
    symbol = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="L")
    dark = np.asarray(symbol.to_image(scale=1, add_quiet_zones=False)) < 128
    return ["".join(map(str, row)) for row in np.pad(dark, _QUIET).astype(int)]


def in_blocks(text: str, colour: bool) -> str:
    """Two rows to a line, which makes the modules square."""
    rows = modules_of(text)
    lines = (
        "".join(_HALVES[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue="0" * len(rows))
    )
    return "\n".join(f"  {_INKED}{line}{_PLAIN}" if colour else f"  {line}" for line in lines)
