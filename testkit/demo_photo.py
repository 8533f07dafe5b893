"""Composites the photo that `sheetkit demo` scans. Run it after a change to the sheet's art or the deal."""

from io import BytesIO

from PIL import Image

from sheetkit import load_layout
from sheetkit.api.demo import PHOTO, demo_game
from sheetkit.galactic.art.document import DigPrint
from testkit.synthetic.photo import photo_of_game

_LONG_SIDE_PX = 2400

if __name__ == "__main__":
    page, game = demo_game()
    photo = Image.open(BytesIO(photo_of_game(DigPrint(page, load_layout().name), game, seed=1)))
    photo.thumbnail((_LONG_SIDE_PX, _LONG_SIDE_PX))
    photo.save(PHOTO, quality=80)
