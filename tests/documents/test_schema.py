"""The JSON Schema and the reader agree."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.layouts import check_text, layout_schema, starter
from sheetkit.galactic.formats.code import to_text
from tests.random_layouts import random_layout

SCHEMA = json.loads(json.dumps(layout_schema()))
VALIDATOR = Draft7Validator(SCHEMA)
GAMES = {"galactic": SCHEMA["else"], "gempacked": SCHEMA["then"]}


def complaints(text):
    """As a YAML library loads it, and as an editor does, whose keys are all text."""
    loaded = yaml.safe_load(text)
    found = [
        [error.message for error in VALIDATOR.iter_errors(each)]
        for each in (loaded, json.loads(json.dumps(loaded)))
    ]
    assert bool(found[0]) == bool(found[1])
    return found[0]


def forms(schema, path=()):
    """Every part of the schema, with the keys that lead to it."""
    if "$ref" in schema:
        schema = SCHEMA["definitions"][schema["$ref"].rpartition("/")[2]]
    yield path, schema
    for form in schema.get("anyOf", ()):
        yield from forms(form, path)
    for key, part in schema.get("properties", {}).items():
        yield from forms(part, (*path, key))


def nested(game, path, value):
    for key in reversed(path):
        value = {key: value}
    return json.dumps({"game": game, **value})


def test_it_is_a_schema():
    Draft7Validator.check_schema(SCHEMA)


def test_every_built_in_example_and_starter_validates(root, page):
    files = [*root.glob("layouts/*.yaml"), *root.glob("examples/*.yaml")]
    texts = [path.read_text("utf-8") for path in files if check_text(path.read_text("utf-8")).layout]
    assert len(texts) >= len(list(root.glob("layouts/*.yaml"))) + 4
    texts += re.findall(r"```yaml\n(game:.*?)```", (root / "docs/layouts.md").read_text("utf-8"), re.DOTALL)
    for text in (*texts, starter(COMMAND_LINE, to_text(page)), random_layout(1), random_layout(2)):
        assert complaints(text) == [], text


@pytest.mark.parametrize("game", GAMES)
def test_a_starter_is_clean_as_it_is_and_with_every_setting_switched_on(game):
    everything = re.sub(r"(?m)^#(?=\w|  +[\w-])", "", starter(COMMAND_LINE, game))
    assert yaml.safe_load(everything).keys() == GAMES[game]["properties"].keys() - {"extends", "seed"}
    for text in (starter(COMMAND_LINE, game), everything):
        check = check_text(text)
        assert (check.errors, check.warnings, complaints(text)) == ((), (), [])


@pytest.mark.parametrize("game", GAMES)
def test_every_key_is_described_and_every_example_loads(game):
    described = {path for path, form in forms(GAMES[game]) if form.get("description")}
    assert {path for path, _ in forms(GAMES[game])} - described == {()}
    examples = [(path, example) for path, form in forms(GAMES[game]) for example in form.get("examples", ())]
    assert len(examples) >= 8
    for path, example in examples:
        text = nested(game, path, example)
        assert (check_text(text).errors, complaints(text)) == ((), [])


@pytest.mark.parametrize("game", GAMES)
def test_the_reader_refuses_whatever_lies_past_a_bound_of_the_schema(game):
    # The elements, cards and faces are alike, so one of each size will do.
    bounds = {
        (path[0], len(path), path[-1] if len(path) > 2 else "", form["maximum"]): (path, form)
        for path, form in forms(GAMES[game])
        if "maximum" in form
    }
    assert len(bounds) >= 10
    for path, form in list(bounds.values())[:25]:
        for value in (form["minimum"] - 1, form["maximum"] + 1):
            assert check_text(nested(game, path, value)).errors, (path, value)


@pytest.mark.parametrize(
    "text",
    [
        "name: No game",
        "game: chess",
        "game: galactic\nnmae: x",
        "game: galactic\ncard_size: poker",
        "game: galactic\nmine: 3",
        "game: galactic\nopen: [up]",
        "game: galactic\nboulders: 21",
        "game: galactic\nelements: {glod: 1}",
        "game: galactic\nelements: {gold: {depth: deep}}",
        "game: galactic\nbonuses: {row: {15: gold}}",
        "game: galactic\nbonuses: {column: {A: [gold, gold, gold]}}",
        "game: galactic\ncapacity: {gold: 9}",
        "game: galactic\nrounds: 2",
        "game: galactic\nscoring: {gold: [100]}",
        "game: galactic\nscoring: {metals: {times: lines}}",
        "game: galactic\nnames: {gold: [A, B, C]}",
        "game: galactic\nbonus_digs: {rhodium: {9: '#'}}",
        "game: galactic\ngold_shop: [gold]",
        "game: galactic\nroll_sheet: {blue: {7: '#'}}",
        "game: galactic\nroll_sheet: {blue: {1: '######'}}",
        "game: galactic\nroll_sheet: {blue: {1: '# or # or #'}}",
        "game: galactic\nroll_sheet: {blue: {1: {options: 1}}}",
        "game: galactic\ncolours: {sky: '#12'}",
        "game: gempacked\nmine: '??'",
        "game: gempacked\ncards: {nova: 17}",
        "game: gempacked\nrockets: {rocket_9: {recipes: [[nova]]}}",
        "game: gempacked\ncard_size: huge",
    ],
)
def test_a_wrong_layout_is_refused_by_both(text):
    assert complaints(text)
    assert check_text(text).errors
