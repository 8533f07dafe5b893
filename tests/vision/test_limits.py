"""Huge files and long stacks."""

import io
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image, TiffImagePlugin

from sheetkit.errors import SheetkitError
from sheetkit.results.reader import read_file
from sheetkit.vision import files as limits
from sheetkit.vision import files as tiff
from sheetkit.vision.photos import page_count, photos_in

_PEAK = """
import pathlib, re, sys
from sheetkit.vision.photos import photos_in
def peak(): return int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) * 1024
before = peak()
next(photos_in(pathlib.Path(sys.argv[1]))).load(500)
print(peak() - before)
"""


def png_claiming(width, height):
    file = io.BytesIO()
    Image.new("RGBA", (1, 1)).save(file, "PNG")
    png = file.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def refusal_of(content):
    (detection,) = read_file(content)
    return detection.message


@pytest.mark.parametrize(
    ("size", "refusal"),
    [
        ((20_000, 11_000), "220 megapixels, and the limit is 210"),
        ((20_000, 10_501), "210.1 megapixels, and the limit is 210"),
        ((1, 200_000_000), "200,000,000 pixels long"),
    ],
)
def test_too_many_pixels_are_refused_from_the_header(size, refusal):
    assert refusal in refusal_of(png_claiming(*size))


@pytest.mark.parametrize(("size", "shown"), [(101 * 10**6, "101"), (100 * 10**6 + 1, "100.1")])
def test_too_many_bytes_are_refused(tmp_path, size, shown):
    path = tmp_path / "huge.jpg"
    with path.open("wb") as file:
        file.write(b"\xff\xd8\xff")
        file.truncate(size)
    assert f"{shown} MB, and the limit is 100 MB" in refusal_of(path)


@pytest.mark.skipif(sys.platform != "linux", reason="reads its peak memory from /proc")
@pytest.mark.parametrize("mode", ["RGBA", "I;16"])
def test_a_picture_is_in_memory_only_once(tmp_path, mode):
    Image.new(mode, (4000, 3000)).save(tmp_path / "large.png", compress_level=1)
    peak = subprocess.run(
        [sys.executable, "-c", _PEAK, tmp_path / "large.png"], capture_output=True, check=True
    )
    assert int(peak.stdout) < 6 * 4000 * 3000


def test_a_format_that_takes_more_memory_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(limits, "_DECODER_BYTES", 20e6)
    for format_, options, refusal in (
        ("WEBP", {"method": 0}, "so much memory that the limit is 1."),
        ("JPEG", {"progressive": True, "subsampling": 0}, "so much memory"),
        ("PNG", {}, "it is empty"),
    ):
        file = io.BytesIO()
        Image.new("RGB", (2000, 1500), "white").save(file, format_, **options)
        assert refusal in refusal_of(file.getvalue())


@pytest.mark.parametrize("place", ["PIL.Image.Image.crop", "cv2.cvtColor"])
def test_running_out_of_memory_is_not_called_damage(monkeypatch, place):
    def fail(*arguments):
        raise MemoryError

    png = png_claiming(1, 1)
    monkeypatch.setattr(place, fail)
    assert refusal_of(png) == limits.NO_MEMORY


@pytest.mark.parametrize("options", [{}, {"compression": "tiff_lzw"}, {"big_tiff": True}])
def test_a_tiffs_page_is_read_without_those_before_it(tmp_path, monkeypatch, options):
    first, *rest = (Image.new("L", (4, 4), level) for level in range(40))
    first.save(path := tmp_path / "stack.tif", save_all=True, append_images=rest, **options)
    assert page_count(path) == 40
    monkeypatch.delattr(tiff, "_directories")
    monkeypatch.delattr(TiffImagePlugin.TiffImageFile, "n_frames")
    monkeypatch.setattr(TiffImagePlugin.TiffImageFile, "seek", None)
    assert [photo.load(4)[0, 0, 0] for photo in photos_in(path, slice(37, 39))] == [37, 38]


def test_one_page_over_the_limit_leaves_the_others(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SIDE_PX", 10)
    file = io.BytesIO()
    Image.new("L", (11, 4)).save(file, "TIFF", save_all=True, append_images=[Image.new("L", (4, 4), 7)])
    large, small = photos_in(file.getvalue())
    with pytest.raises(SheetkitError, match="11 pixels long"):
        large.load(4)
    assert small.load(4)[0, 0, 0] == 7
