"""The Design screen's routes for a sheet that sheetkit did not print: its picture, set-up and test photo."""

import re
from base64 import b64encode
from pathlib import PureWindowsPath
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from PIL import Image
from pydantic import Base64Bytes

from sheetkit.api.layouts import layout_from_text
from sheetkit.documents.text import Uploads, read_attachment
from sheetkit.documents.yaml import Items, Node, Text
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.files import blanks, mines
from sheetkit.galactic.formats import fields
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.galactic.reports import roll_sheet_to_mapping
from sheetkit.galactic.rules.pieces import NO_ROLL_SHEET
from sheetkit.results.judge import FilePart, judge, plan_cases, take_in
from sheetkit.scoreboard import Result, result_in_words
from sheetkit.tables.all_tables import zipped
from sheetkit.tables.entries import jpeg_of
from sheetkit.tables.galactic import SHEET, own_page
from sheetkit.tables.own_sheets import layout_with_blank
from sheetkit.tables.uploads import upload_of
from sheetkit.vision.photos import page_count
from sheetkit.web import sketches
from sheetkit.web.designs import Draft, LayoutText
from sheetkit.web.facts import gives, rules_of
from sheetkit.web.refusals import SCREEN, run_work
from sheetkit.web.tables.dependencies import HOST_ONLY, Name
from sheetkit.web.tables.galactic import reading_view

router = APIRouter(prefix="/design", tags=["design"], dependencies=HOST_ONLY)


class Archive(Draft):
    name: Name = "layout.yaml"


class Trial(Draft):
    photo: Base64Bytes


@router.get("/blank")
async def show_blank(
    request: Request, upload: str, name: Name = "the file", page: Annotated[int, Query(ge=1)] = 1
) -> dict[str, Any]:
    """An upload's `pages`, and one's `picture` as the reader sees it, or the `error` that makes it unfit."""
    return await run_work(request, _blank, request.app.state.uploads.of({name: upload}), name, page)


def _blank(uploads: Uploads, name: str, page: int) -> dict[str, Any]:
    # Only a worker loads OpenCV.
    from sheetkit.vision.matching import blank_in

    content = read_attachment(uploads, name, "a picture")
    try:
        picture = jpeg_of(Image.fromarray(blank_in(content, page, name).picture))
    except SheetkitError as error:
        return {"pages": page_count(content), "error": SCREEN.say(error.message)}
    return {"pages": page_count(content), "picture": _address_of(picture)}


@router.post("/own")
async def read_set_up(body: LayoutText, request: Request) -> dict[str, Any]:
    """What the page needs to change the mine, `open`, `bonuses` and `blank`. Internal: it may change."""
    return await run_work(request, _set_up, body.text)


def _set_up(text: str) -> dict[str, Any]:
    source = sketches.Source.of(text)
    bare = layout_from_text(sketches.with_values(source, {"blank": "none"}, replacing=True).text)
    if not isinstance(design := bare.source, Design) or not source.get("mine"):
        raise SheetkitError('this layout draws no "mine". Start from a new one, under New.')
    sheet, blank = blanks.only_page(design).sheet, _plain(source.get("blank"))
    # A Roll Sheet that is partly typed and partly dealt stays as it is.
    unknown: dict[str, Any] | None = None if _plain(source.get("roll_sheet")) else {}
    faces = unknown if sheet.roll_sheet == NO_ROLL_SHEET else roll_sheet_to_mapping(sheet.roll_sheet)
    keys = ["open", "bonuses", *["roll_sheet"] * (faces is not None), "blank"]
    gaps = {"boulders": 0, **{key: f"GAP_{key}" for key in keys}}
    return {
        "setup": {
            "sketch": sketches.sketch_of(sketches.with_values(source, gaps, replacing=True), None),
            "blank": blank if isinstance(blank, dict) else {},
            "bonuses": sketches.pins_of(design),
            "open": mines.written(sheet.mine),
            "faces": faces,
        },
        "open_cells": list(map(str, sheet.mine.open)),
        "boxes": [*fields.markable(sheet), fields.NAME],
        "rules": rules_of(bare.name, design),
    }


def _plain(node: Node | None) -> object:
    """As it is typed, right or wrong."""
    if isinstance(node, Text):
        return float(number[1]) if (number := re.fullmatch(r"(\d{1,9}\.?\d*) ?%?", node.text)) else node.text
    if isinstance(node, Items):
        return list(map(_plain, node.items))
    return node and {key.text.lower(): _plain(value) for key, value in node.pairs}


@router.post("/trial")
async def try_photo(body: Trial, request: Request) -> dict[str, Any]:
    """What is read on a photo of a layout's blank. Nothing is kept. Internal: it may change."""
    return await run_work(request, _trial, body, request.app.state.uploads.of(body.files))


def _trial(body: Trial, uploads: Uploads) -> dict[str, Any]:
    layout = layout_with_blank(body.text, uploads)
    found, *_ = take_in(FilePart("photo", body.photo, slice(1), upload_of, [layout.source]))
    if not ((upload := found.kept) and own_page(upload.entry)):
        cause = found.item.error if isinstance(found.item, Result) else None
        raise SheetkitError(
            cause or f"this photo shows something other than {layout.name}. Take one of that."
        )
    (case,) = plan_cases([upload.entry.submission], JudgeOptions())
    result = result_in_words(judge(case), SCREEN)
    view = reading_view(upload.entry, result, _address_of(upload.pictures[SHEET]), False, True)
    return {**view, "total": result.total, "verdict": result.verdict}


def _address_of(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


@router.post("/archive", response_class=Response, responses=gives("application/zip"))
async def archive_layout(body: Archive, request: Request) -> Response:
    """The layout under its `name`, and beside it the files that it names."""
    content = await run_work(request, _archive, body, request.app.state.uploads.of(body.files))
    return Response(content, media_type="application/zip")


def _archive(body: Archive, uploads: Uploads) -> bytes:
    paths = {name: PureWindowsPath(name) for name in (body.name, *sketches.uploads_of(body.text, None))}
    if far := next((name for name, path in paths.items() if path.anchor or ".." in path.parts), None):
        raise SheetkitError(f"{far} is outside the layout's folder. In the YAML, give only the file's name.")
    files = {paths[name].as_posix(): read_attachment(uploads, name, "a picture") for name in list(paths)[1:]}
    return zipped({body.name: body.text.encode(errors="replace"), **files})
