import hashlib
import time
from io import BytesIO

import pytest
import yaml
from PIL import Image

from sheetkit.api import layouts
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.kits import preview_png
from sheetkit.drawing.orders import PrintOrder
from sheetkit.web import sketches

PEBBLE = "game: galactic\nname: <b>Pebble</b>\nextends: pebble\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_opens_in_any_encoding(host, encoding):
    data = "game: galactic\r\nname: Café  # für Zoë\r\n".encode(encoding)
    answer = host.post("/api/design/decode", content=data)
    assert answer.json() == {"text": "game: galactic\nname: Café  # für Zoë\n"}
    assert ("save it as UTF-8" in answer.headers.get("Sheetkit-Note", "")) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\x00\x01", "not plain text"), (b"#" * 1_000_001, "over 1 MB")],
    ids=["picture", "too large"],
)
def test_a_file_that_is_no_layout_is_named(host, data, cause):
    error = host.post("/api/design/decode?name=holiday.png", content=data).json()["error"]
    assert error.startswith("holiday.png")
    assert cause in error


def test_check_gives_lines_and_cells(host):
    text = "game: galactic\nmine: |\n" + "  ## ## ?? ??\n" * 2 + "  ?? ?? ?? ??\n" * 3
    checked = host.post("/api/design/check", json={"text": text}).json()
    assert not checked["errors"]
    assert (3, ["A1"]) in [(warning["line"], warning["cells"]) for warning in checked["warnings"]]


def test_the_dealt_boulders_are_told_and_can_be_set(host):
    def boulders(text):
        return host.post("/api/design/check", json={"text": text}).json()["boulders"]

    too_many = host.post("/api/design/boulders", json={"text": PEBBLE, "count": 20}).json()["text"]
    assert (boulders(PEBBLE), boulders(too_many)) == (2, 20)
    none = host.post("/api/design/boulders", json={"text": too_many, "count": 0}).json()["text"]
    assert none == PEBBLE + "boulders: 0\n"


def test_the_preview_is_the_command_lines(host):
    answer = host.post("/api/design/preview", json={"text": PEBBLE, "seed": "7", "part": "roll"})
    width = Image.open(BytesIO(answer.content)).width
    layout = layouts.layout_from_text(PEBBLE)
    assert answer.content == preview_png(layout, PrintOrder(COMMAND_LINE, seed="7", only="roll"), width)


def test_nothing_reads_the_servers_files(host, tmp_path):
    (file := tmp_path / "private.yaml").write_text("game: galactic\nname: Hidden\n")
    text = {"text": f"game: galactic\nextends: {file}"}
    for route, body in (
        ("check", text),
        ("preview", text),
        ("balances", text),
        ("starter", {"origin": str(file)}),
    ):
        answer = host.post(f"/api/design/{route}", json=body)
        assert "is not a built-in layout" in answer.text
        assert "Hidden" not in answer.text


def test_every_design_route_is_the_hosts(host, as_guest):
    paths = {path: methods for path, methods in host.app.openapi()["paths"].items() if "/design/" in path}
    assert len(paths) == 17
    for path, methods in paths.items():
        for method in methods:
            assert host.request(method, path, json={"text": PEBBLE}, headers=as_guest).status_code == 403


def test_a_run_of_balance_takes_the_last_ones_place_and_ends_in_a_report(host):
    first, second = (
        "/api/design/balances/"
        + host.post("/api/design/balances", json={"text": PEBBLE, "games": games}).json()["id"]
        for games in (1000, 30)
    )
    assert host.get(first).status_code == 404
    while not (state := host.get(second).json())["finished"]:
        assert state["error"] is None
        time.sleep(0.1)
    assert state["done"] == state["total"] > 0
    report = host.get(f"{second}/report")
    assert "&lt;b&gt;Pebble" in report.text
    assert "default-src 'none'" in report.headers["content-security-policy"]
    assert host.delete(second).status_code == 204
    assert host.get(f"{second}/report").status_code == 404


def test_a_box_cannot_be_balanced(host):
    assert (
        "Only a mine" in host.post("/api/design/balances", json={"text": "game: gempacked"}).json()["error"]
    )


def test_a_design_has_only_the_pictures_that_were_uploaded(host, as_guest, tmp_path):
    Image.new("RGB", (20, 20), "red").save(secret := tmp_path / "logo.png")
    text = host.post(
        "/api/design/art", json={"text": "game: galactic\n", "place": ["logo"], "name": str(secret)}
    ).json()
    (error,) = host.post("/api/design/check", json=text).json()["errors"]
    assert (error["line"], "has not been uploaded" in error["message"]) == (3, True)
    assert host.post("/api/print/kits", json={"font": str(secret)}).status_code == 422
    upload = {"params": {"name": "logo.png"}, "content": secret.read_bytes()}
    assert host.put("/api/design/uploads", **upload, headers=as_guest).status_code == 403
    host.put("/api/design/uploads", **upload).raise_for_status()
    kit = host.post("/api/print/kits", json=text | {"language": "fr", "per_page": 2}).json()
    assert b"/Subtype /Image" in host.get(f"/api/print/kits/{kit['id']}/pdf").content and kit["leaves"] == 4


@pytest.mark.parametrize(
    "art",
    [
        "",
        "art:\n",
        "art: none\n",
        "art: {icons: {Gold: old.png}}\n",
        "art:\n  icons:\n    gold: a.png # mine\n",
    ],
)
def test_a_picture_is_put_into_any_art_that_is_there(art):
    text = sketches.with_art(f"game: galactic\n{art}boulders: 3\n", ["icons", "gold"], "my coin.svg")
    content = yaml.safe_load(text)
    assert (list(content["art"]["icons"].values()), content["boulders"]) == (["my coin.svg"], 3)


def png(colour):
    Image.new("RGB", (20, 20), colour).save(data := BytesIO(), "PNG")
    return data.getvalue()


def with_picture(host, draft, place, name, colour):
    upload = host.post("/api/design/uploads", content=png(colour)).json()["upload"]
    return host.post("/api/design/art", json=draft | {"place": place, "name": name, "upload": upload}).json()


def colours_of(host, draft):
    layout = layouts.layout_from_text(draft["text"], uploads=host.app.state.uploads.of(draft.get("files")))
    return {what: picture.image.getpixel((0, 0)) for what, picture in layout.art.items()}


RED, BLUE = (255, 0, 0), (0, 0, 255)
FRESH = {"text": "game: galactic\n", "files": {}}


def test_each_design_has_its_own_pictures(host):
    first = with_picture(host, FRESH, ["logo"], "logo.png", RED)
    (error,) = host.post("/api/design/check", json=first | {"files": {}}).json()["errors"]
    assert "logo.png has not been uploaded" in error["message"]
    second = with_picture(host, FRESH, ["logo"], "logo.png", BLUE)
    assert first["text"] == second["text"]
    assert (colours_of(host, first), colours_of(host, second)) == ({"logo": RED}, {"logo": BLUE})
    assert len({host.post("/api/design/preview", json=each).content for each in (first, second)}) == 2


def test_two_pictures_of_one_name_stay_apart_and_a_new_one_takes_its_own_place(host):
    draft = with_picture(host, FRESH, ["icons", "gold"], "icon.png", BLUE)
    draft = with_picture(host, draft, ["icons", "gold"], "icon.png", RED)
    draft = with_picture(host, draft, ["icons", "diamond"], "Icon.png", BLUE)
    draft = with_picture(host, draft, ["logo"], "icon.png", RED)
    assert colours_of(host, draft) == {"gold": RED, "diamond": BLUE, "logo": RED}
    assert yaml.safe_load(draft["text"])["art"] == {
        "icons": {"gold": "icon.png", "diamond": "diamond/Icon.png"},
        "logo": "icon.png",
    }


def test_uploads_by_name_keep_their_folders(host):
    for name, colour in (("gold/icon.png", RED), ("diamond/icon.png", BLUE)):
        host.put("/api/design/uploads", params={"name": name}, content=png(colour))
    text = "game: galactic\nart: {icons: {gold: gold/icon.png, diamond: diamond/icon.png}}"
    assert colours_of(host, {"text": text}) == {"gold": RED, "diamond": BLUE}


def test_a_design_of_the_first_release_keeps_its_pictures_when_it_gets_more(host):
    (folder := host.app.state.uploads.folder).mkdir(exist_ok=True)
    (folder / hashlib.sha256(b"logo.png").hexdigest()).write_bytes(png(RED))
    old = {"text": "game: galactic\nart: {logo: art/Logo.png}\n"}
    assert colours_of(host, old) == {"logo": RED}
    assert colours_of(host, with_picture(host, old, ["icons", "gold"], "logo.png", BLUE)) == {
        "logo": RED,
        "gold": BLUE,
    }
    assert colours_of(host, old) == {"logo": RED}


@pytest.mark.parametrize(
    ("line", "name", "content"),
    [("art: {logo: a.png}", "a.png", png(RED)), ("language: a.po", "a.po", b'msgid "Name"\nmsgstr "Navn"')],
    ids=["art", "translation"],
)
def test_an_inherited_mine_can_be_painted_whatever_files_the_design_has(host, line, name, content):
    draft = {"text": f"game: galactic\n{line}\n", "files": {}}
    assert host.post("/api/design/files", json=draft).json() == {name: None}
    draft["files"] = {name: host.post("/api/design/uploads", content=content).json()["upload"]}
    checked = host.post("/api/design/check", json=draft).json()
    assert (checked["errors"], checked["unpaintable"]) == ([], None)
    assert line in checked["sketch"]["before"]
