"""A whole game in one module: each player rolls some dice, and scores their pips."""

import json
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import ClassVar

from reportlab.pdfgen.canvas import Canvas

from sheetkit.documents import schemas
from sheetkit.documents.layouts import COMMON_KEYS, LayoutDraft, LayoutFormat
from sheetkit.documents.yaml import items_of, keys_of, name_of, number_of
from sheetkit.drawing.orders import Kit
from sheetkit.games import Game, Printer, Scorer
from sheetkit.scoreboard import Scoreboard, ranks_by
from sheetkit.scores import Score, ScoreLine, Verdict

GAME = "pips"
DICE = range(1, 10)


@dataclass(frozen=True)
class Cup:
    game: ClassVar[str] = GAME
    dice: int


@dataclass
class Draft(LayoutDraft):
    game = GAME
    dice: int = 3


@dataclass(frozen=True)
class Throw:
    game: ClassVar[str] = GAME
    faces: tuple[int, ...]
    name: str | None = None
    accepted: bool = False


def extend(draft, keys, problems):
    if "dice" in keys:
        with problems.noting():
            draft.dice = number_of(keys["dice"], "the dice", DICE)


def print_pads(layout, order):
    path, players = order.path("pips.pdf"), order.players or 2
    with order.writing(path) as file:
        canvas = Canvas(file)
        for _ in range(players):
            canvas.drawString(72, 720, f"{layout.name}: roll {layout.source.dice} dice")
            canvas.showPage()
        canvas.save()
    return Kit(path=path, name=layout.name, roll_sheet=None, seed=None, dig_sheets=0, pages=players)


def read(document, context, problems):
    keys = keys_of(document, "a throw", ("game", "name", "faces"), problems)
    with problems.noting():
        faces = tuple(number_of(face, "a face", range(1, 7)) for face in items_of(keys["faces"], "faces"))
    problems.raise_if_any()
    return Throw(faces, name_of(keys["name"]))


def to_mapping(throw):
    return {"game": GAME, "name": throw.name, "faces": list(throw.faces)}


def yaml_lines(throw):
    return (f"{key}: {json.dumps(value)}" for key, value in to_mapping(throw).items())


def judge(case):
    faces = case.submission.record.faces
    line = ScoreLine(sum(faces), " + ".join(map(str, faces)))
    return replace(case.submission.unjudged(), score=Score({"dice": line}), verdict=Verdict.LEGAL)


def rank(results):
    ranks = ranks_by([result.total for result in results])
    return Scoreboard(tuple(replace(result, rank=at) for result, at in zip(results, ranks, strict=True)))


class Pips(Game):
    title, noun, telling_keys = "Pips", "Throw", ("faces", "dice")
    layouts = LayoutFormat(
        COMMON_KEYS | {"dice": schemas.key("How many.", schemas.whole(DICE))},
        Draft,
        extend,
        lambda draft, *_: Cup(draft.dice),
        art_groups={},
    )
    scorer = Scorer(
        SimpleNamespace(read=read, to_mapping=to_mapping, yaml_lines=yaml_lines),
        judge,
        rank,
        label=lambda result: f"{len(result.record.faces)} dice",
        columns=("dice",),
    )
    printer = Printer(print_pads, preview=None, concerns=lambda layout, places: ())
