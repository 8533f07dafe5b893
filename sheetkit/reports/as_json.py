"""A scoreboard in the JSON shape that docs/results.md promises."""

from dataclasses import asdict
from typing import Any

from sheetkit.files.records import record_to_mapping
from sheetkit.galactic.play import Step
from sheetkit.judging.remarks import Finding
from sheetkit.judging.results import Result, Scoreboard

SCHEMA = 1


def to_json(board: Scoreboard) -> dict[str, Any]:
    """The document that the command line prints, as plain values for `json.dumps`."""
    return {
        "schema": SCHEMA,
        "winners": list(board.winners),
        "provisional": board.provisional,
        "pending": [asdict(note) for note in board.pending],
        "results": [_result(result) for result in board.results],
        "notes": [asdict(note) for note in board.notes],
        "report": str(board.report) if board.report else None,
        "error": board.error,
    }


def _result(result: Result) -> dict[str, Any]:
    score = result.score
    return {
        "id": result.id,
        "file": result.file,
        "page": result.page,
        "status": str(result.status),
        "game": result.game,
        "kit": result.kit,
        "number": result.number,
        "name": result.name,
        "rank": result.rank,
        "record": record_to_mapping(result.record) if result.record else None,
        "score": score.points if score else None,
        "arithmetic": {name: line.arithmetic for name, line in score.lines.items()} if score else None,
        "verdict": str(result.verdict) if result.verdict else None,
        "findings": list(map(finding_to_json, result.findings)),
        "doubts": [
            asdict(doubt) | {"alternatives": list(doubt.alternatives), "fields": list(doubt.fields)}
            for doubt in result.doubts
        ],
        "notes": [asdict(note) for note in result.notes],
        "replay": [step_to_json(step) for step in result.replay],
        "replay_rolls": [list(roll) if roll else None for roll in result.replay_rolls],
        "error": result.error,
    }


def step_to_json(step: Step) -> dict[str, Any]:
    return {
        "round": step.round,
        "source": str(step.source),
        "cells": list(map(str, step.cells)),
        "uranium": list(map(str, step.uranium)),
        "collected": list(map(str, step.collected)),
    }


def finding_to_json(finding: Finding) -> dict[str, Any]:
    return asdict(finding) | {"cells": list(finding.cells)}
