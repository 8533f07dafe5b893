"""The routes behind setting up a sheet that sheetkit did not print."""

import base64
import io
import json
import zipfile

import pytest
from PIL import Image

import sheetkit
from sheetkit.api.layouts import layout_from_text
from testkit.foreign_sheets import foreign_sheet
from tests.web.standins import own_sheet, photo, sheet
from tests.web.tables.test_own_sheets import game, layout


def filled_in(setup) -> str:
    """As the page writes it."""
    sketch = setup["sketch"]
    text = sketch["before"] + "".join(row["lead"] + row["typed"] + row["tail"] for row in sketch["rows"])
    dice = {
        die: {face: " or ".join(map(" + ".join, options)) for face, options in faces.items()}
        for die, faces in (setup["faces"] or {}).items()
    }
    text += sketch["after"]
    for key in ("open", "bonuses", "blank", "roll_sheet"):
        text = text.replace(f"GAP_{key}", json.dumps(setup.get(key, dice)))
    return text


def test_a_set_up_holds_all_that_it_cuts_out_of_the_text(club):
    text = foreign_sheet("upright").layout("blank.pdf").replace("  column:\n", "  # Beneath.\n  column:\n")
    text = text.replace("\nrounds:", "\n# Short.\nrounds:") + "author: Me\n"
    setup = club.host.post("/api/design/own", json={"text": text}).json()["setup"]
    assert setup["blank"]["corners"] == foreign_sheet("upright").corners
    again = filled_in(setup)
    assert layout_from_text(again) == layout_from_text(text)
    assert "# Beneath." in again and "# Short.\nrounds:" in again


def test_a_roll_sheet_that_is_partly_typed_stays_as_it_is(club):
    text = 'game: galactic\nmine: |\n  Au ..\n  .. Di\nroll_sheet: {blue: {1: "##"}}\nblank: [1, nan]\n'
    setup = club.host.post("/api/design/own", json={"text": text}).json()["setup"]
    assert (setup["faces"], setup["blank"]) == (None, {})
    assert '{blue: {1: "##"}}' in filled_in(setup)


@pytest.mark.parametrize("text", ["game: galactic", "game: gempacked"])
def test_a_layout_with_no_mine_cannot_be_set_up(club, text):
    assert "error" in club.host.post("/api/design/own", json={"text": text}).json()


def test_a_blank_is_shown_or_says_why_not(club):
    def shown(content, **query):
        upload = club.host.post("/api/design/uploads", content=content).json()["upload"]
        return club.host.get("/api/design/blank", params={"upload": upload, "name": "a.pdf", **query}).json()

    picture = Image.open(io.BytesIO(base64.b64decode(shown(foreign_sheet("upright").pdf)["picture"][23:])))
    assert picture.width / picture.height == pytest.approx(210 / 297, abs=0.002)
    assert shown(foreign_sheet("upright").pdf, page=2) == {"pages": 1, "error": "a.pdf has no page 2."}
    assert "is no PDF, PNG or JPEG" in shown(b"words")["error"]
    assert club.device().get("/api/design/blank?upload=x").status_code == 403


def test_a_test_photo_is_read_and_not_kept(club):
    def tried(thing):
        json = {**layout(club), "photo": base64.b64encode(photo(thing)).decode()}
        return club.host.post("/api/design/trial", json=json).json()

    trial = tried(own_sheet(game(1)))
    assert trial["verdict"] == "legal" and trial["paper"]["picture"].startswith("data:image/jpeg")
    assert "something other than Lantern Hill" in tried(sheet(1))["error"]
    assert tried(["nothing", "it is dark."])["error"] == "it is dark."
    assert not club.host.column("id") and len(list((club.folder / "uploads").iterdir())) == 1


def test_the_archive_has_the_layout_with_its_picture(club, tmp_path):
    design = layout(club)
    answer = club.host.post("/api/design/archive", json={**design, "name": "hill.yaml"})
    zipfile.ZipFile(io.BytesIO(answer.content)).extractall(tmp_path / "saved")
    assert (
        sheetkit.load_layout(tmp_path / "saved/hill.yaml").source.blank.content
        == foreign_sheet("upright").pdf
    )
    far = {**design, "text": design["text"].replace("blank.pdf", "../blank.pdf")}
    assert "outside the layout's folder" in club.host.post("/api/design/archive", json=far).json()["error"]
