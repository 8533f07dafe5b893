"""The same picture, in every kind of file that phones and scanners make."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from PIL import Image, ImageOps
from PIL.ExifTags import Base

import sheetkit
from sheetkit.errors import SheetkitError
from sheetkit.results.reader import read_file
from sheetkit.vision import photos
from sheetkit.vision.files import Unreadable
from tests.galactic.reader.small_photos import (
    GAME,
    assert_read_exactly,
    assert_scored,
    decoded,
    photo_of,
    scan,
)


@pytest.fixture(scope="module")
def picture():
    return Image.fromarray(decoded(photo_of(size=(1600, 1200))))


def saved(picture, format_, **options):
    out = io.BytesIO()
    picture.save(out, format_, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("format_", "mode"),
    [
        ("JPEG", "L"),
        ("JPEG", "CMYK"),
        ("PNG", "P"),
        ("PNG", "RGBA"),
        ("PNG", "I;16"),
        ("WEBP", "RGB"),
        ("TIFF", "RGB"),
        ("PDF", "RGB"),
    ],
)
def test_content_decides_the_format_not_the_name(tmp_path, picture, format_, mode):
    if mode == "I;16":
        converted = Image.fromarray(np.asarray(picture.convert("L")).astype(np.uint16) * 257)
    else:
        converted = (
            picture.quantize(method=Image.Quantize.FASTOCTREE) if mode == "P" else picture.convert(mode)
        )
    options = {"PNG": {"compress_level": 1}, "WEBP": {"method": 0, "quality": 90}}.get(format_, {})
    assert_scored(scan(tmp_path, saved(converted, format_, **options), name="photo.dat"))


def test_transparent_paper_is_white(tmp_path):
    path = tmp_path / "clear.png"
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(path)
    assert next(photos.photos_in(path)).load(100).min() == 255


@pytest.mark.parametrize("format_", ["TIFF", "PDF"])
def test_each_page_is_a_result(tmp_path, picture, format_):
    path = tmp_path / "stack"
    path.write_bytes(
        saved(picture, format_, save_all=True, append_images=[Image.new("RGB", (900, 700), "grey")])
    )
    first, second = sheetkit.scan(path).results
    assert [(first.id, first.page), (second.id, second.page)] == [(f"{path}#1", 1), (f"{path}#2", 2)]
    assert first.total == GAME.score().total
    assert second.status == "unreadable"


def test_an_exif_rotation_changes_nothing(tmp_path, picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert_read_exactly(scan(tmp_path, saved(picture.rotate(90, expand=True), "JPEG", exif=exif, quality=90)))


def test_a_mirrored_photo_reads_the_same(tmp_path, picture):
    assert_read_exactly(scan(tmp_path, saved(ImageOps.mirror(picture), "JPEG", quality=90)))


def test_fifty_megapixels_read_the_same(tmp_path, picture):
    assert_scored(scan(tmp_path, saved(picture.resize((8160, 6120), Image.Resampling.BILINEAR), "JPEG")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"game: galactic\n", "not a photo"),
        (b"\0\0\0\x18ftypmp42" + bytes(64), "not a photo"),
        (b"%PDF-1.7\nnothing more", "PDF file is cut off or damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "PNG file is cut off or damaged"),
        (b"\0\0\0\x18ftypheic" + bytes(64), "HEIF file is cut off or damaged"),
    ],
)
def test_a_file_that_is_no_picture_says_so(tmp_path, content, cause):
    result = scan(tmp_path, content)
    assert (result.status, result.score) == ("unreadable", None)
    assert cause in result.error


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_may_lack_its_end_marker_but_nothing_more(picture, options):
    whole = saved(picture.reduce(4), "JPEG", **options)

    def load(content):
        return next(photos.photos_in(content)).load(400)

    assert np.array_equal(load(whole[:-2]), load(whole))
    for size in (*range(700, len(whole) - 100, 997), len(whole) - 40):
        for content in (whole[:size], whole[:size].ljust(len(whole), b"\0")):
            with pytest.raises(SheetkitError, match="cut off"):
                load(content)


def test_a_heic_is_read_with_its_transparency():
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGBA", (67, 65), (0, 0, 0, 0))).save(file)
    loaded = next(photos.photos_in(file.getvalue())).load(100)
    assert (loaded.shape, loaded.min()) == ((65, 67, 3), 255)


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_what_is_not_read_is_refused_by_name_in_a_folder_too(tmp_path, picture):
    preview, pdf = picture.reduce(8), saved(picture.reduce(8), "PDF")
    named = {
        "DNG": saved(preview, "TIFF", tiffinfo={Base.DNGVersion: b"\1\4\0\0", Base.NewSubfileType: 1}),
        "NEF": saved(preview, "TIFF", tiffinfo={Base.SubIFDs: 8, Base.NewSubfileType: 1}),
        "CR3": b"\0\0\0\x18ftypcrx " + bytes(64),
        "JPEG XL": b"\xff\x0a" + bytes(64),
        "zip": zipped("scan.pdf", pdf),
    }
    for name, content in {**named, "minutes": zipped("[Content_Types].xml", pdf)}.items():
        (tmp_path / name).write_bytes(content)
    board = sheetkit.scan(tmp_path, jobs=1)
    assert {
        Path(each.file).name for each in board.results if Path(each.file).name in each.error
    } == named.keys()
    assert [note.message.endswith(": minutes.") for note in board.notes] == [True]


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (2, 3000)])
def test_a_sliver_of_a_picture_is_unreadable(tmp_path, size):
    Image.new("RGB", size).save(tmp_path / "sliver.png")
    assert [type(detection) for detection in read_file(tmp_path / "sliver.png")] == [Unreadable]


def test_too_many_pages_are_refused(tmp_path):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(1001):
            document.new_page(100, 100)
        document.save(tmp_path / "long.pdf")
    dot = Image.new("1", (1, 1))
    dot.save(tmp_path / "long.tif", save_all=True, append_images=[dot] * 1000)
    for result in sheetkit.scan([tmp_path / "long.pdf", tmp_path / "long.tif"], jobs=1).results:
        assert "more than 1,000 pages" in result.error
