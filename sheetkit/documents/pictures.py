"""A designer's picture, from PNG, JPEG or SVG."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from PIL import ExifTags, Image, ImageOps

from sheetkit.documents.layouts import Picture
from sheetkit.errors import SheetkitError

MAX_MEGAPIXELS = 50
_TYPEFACE = Path(__file__).parents[1] / "drawing" / "typeface"
_FACES = _TYPEFACE / "Roboto.ttf", _TYPEFACE / "RobotoBold.ttf"
_SVG = "{http://www.w3.org/2000/svg}"
# A link within the file, or a bitmap that the file holds.
_OWN = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])")
_TO_PATHS = "Turn its text into paths, or save it as a PNG."


# A preview reads the same pictures again at every keystroke.
@lru_cache(maxsize=48)
def picture_from(data: bytes, name: str, longest_px: int) -> Picture:
    """No larger than `longest_px`, and without its transparent margins."""
    is_svg = b"<svg" in data[:4096].replace(b"\0", b"") and not data.startswith((b"\x89PNG", b"\xff\xd8"))
    image = bitmap_of(_drawn(data, name, longest_px) if is_svg else data, name, longest_px)
    lost = tuple(_lost_text(ElementTree.fromstring(data), name)) if is_svg else ()
    if (shown := image.getchannel("A").getbbox()) is None:
        raise SheetkitError(" ".join(lost) or f"{name} shows nothing, as all of it is transparent.")
    image = image.crop(shown)
    is_opaque = image.getchannel("A").getextrema() == (255, 255)
    return Picture(image.convert("RGB") if is_opaque else image, lost)


def bitmap_of(data: bytes, name: str, longest_px: int, kinds: str = "PNG, JPEG or SVG") -> Image.Image:
    too_large = f"{name} has over {MAX_MEGAPIXELS} million pixels, which is the limit. Save a smaller copy."
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=("PNG", "JPEG")) as file,
        ):
            if file.width * file.height > MAX_MEGAPIXELS * 1e6:
                raise SheetkitError(too_large)
            file.draft(None, (longest_px, longest_px))
            image = ImageOps.exif_transpose(file)
            # Pillow would cut 16 bits off at 255.
            image = image.point(lambda level: level / 257) if image.mode == "I;16" else image
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise SheetkitError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise SheetkitError(f"{name} is damaged, or is no {kinds}. Save it again as one of those.") from None
    image.thumbnail((longest_px, longest_px), Image.Resampling.LANCZOS)
    return image


def without_camera_data(data: bytes) -> bytes:
    """A JPEG or PNG keeps only which way up it is. Any other file stays as it is."""
    exif, file, turn = Image.Exif(), BytesIO(), ExifTags.Base.Orientation
    with suppress(OSError, Image.DecompressionBombError):
        image = Image.open(BytesIO(data), formats=("JPEG", "PNG"))
        if image.getexif().keys() - {turn} or image.info.get("xmp"):
            exif[turn] = image.getexif().get(turn, 1)
            image.save(file, "PNG" if image.format == "PNG" else "JPEG", exif=exif, quality=95, xmp=b"")
            return file.getvalue()
    return data


def _drawn(data: bytes, name: str, longest_px: int) -> bytes:
    """resvg runs no script and has no network, but it would read the files that an SVG names."""
    import resvg_py

    try:
        root = ElementTree.fromstring(data)
        for element in root.iter():
            links = (link for key, link in element.items() if key.rpartition("}")[2] == "href")
            outside = next((each for each in links if not _OWN.match(each)), None)
            if outside and element.tag != f"{_SVG}a":
                raise SheetkitError(
                    f'{name} links to "{outside[:60]}". Embed that picture in it, or save it as a PNG.'
                )
            if not element.tag.startswith("{"):
                element.tag = _SVG + element.tag
        return resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            width=longest_px,
            height=longest_px,
            dpi=96,
            skip_system_fonts=True,
            font_files=list(map(str, _FACES)),
            **dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), "Roboto"),  # type: ignore[arg-type]
        )
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise SheetkitError(f"{name} is a damaged SVG ({error}). Save it again, or as a PNG.") from None


def _lost_text(root: ElementTree.Element, name: str) -> Iterator[str]:
    """resvg draws only plain text, and only in our font."""
    import uharfbuzz

    plain = "".join(_words_in(root, "text"))
    # Some editors add a plain copy for programs such as resvg.
    copies = "".join(plain.split())
    boxes = _words_in(root, "foreignObject", "flowRoot")
    if lost := [words for words in boxes if words.replace(" ", "") not in copies]:
        yield f'{name} has flowed or HTML text, which cannot be drawn: "{"; ".join(lost)[:80]}". {_TO_PATHS}'
    known = set(uharfbuzz.Face(_FACES[0].read_bytes()).unicodes)
    if missing := [each for each in dict.fromkeys(plain) if ord(each) not in known and each.isprintable()]:
        yield f'{name} has characters that cannot be drawn: "{"".join(missing)[:80]}". {_TO_PATHS}'


def _words_in(root: ElementTree.Element, *tags: str) -> list[str]:
    found = (element for element in root.iter() if element.tag.removeprefix(_SVG) in tags)
    return [" ".join(" ".join(element.itertext()).split()) for element in found]
