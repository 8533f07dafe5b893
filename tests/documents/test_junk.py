"""Whatever stands where a value should, a file loads or is refused with a message."""

import copy
import json
from random import Random

import pytest
import yaml

from sheetkit.errors import SheetkitError
from sheetkit.games import load_layout, load_record, record_to_mapping

JUNK = [
    None,
    "",
    " ",
    [],
    {},
    [[]],
    [None],
    {"": None},
    {"1": {"2": [3]}},
    True,
    -1,
    0,
    2.5,
    10**30,
    "²",
    "٣",
]
JUNK += ["none", "#", "+", "or", "/", "..", "??", "a\0b", "\ud800", "gold", "C1", "1" * 5000, ["#", []], "\n"]


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@pytest.mark.parametrize(
    "sample",
    [
        "layouts/galactic.yaml",
        "examples/ice-cave.yaml",
        "examples/pocket-box.yaml",
        "examples/record.yaml",
        "examples/tally.yaml",
    ],
)
def test_junk_in_any_place_never_gives_a_traceback(root, save, sample):
    if sample.endswith(("record.yaml", "tally.yaml")):
        load, sound = load_record, record_to_mapping(load_record(root / sample))
    else:
        load, sound = load_layout, yaml.safe_load((root / sample).read_text())
        sound["extends"] = sound["game"]
    random, refusals = Random(0), []
    for _ in range(60):
        spoilt = copy.deepcopy(sound)
        holder, key = random.choice(
            [random.choice(list(slots(spoilt))), (spoilt, random.choice(list(spoilt)))]
        )
        holder[key] = random.choice(JUNK)
        try:
            load(save(json.dumps(spoilt, indent=1)))
        except SheetkitError as error:
            refusals += str(error).splitlines()
    assert len(refusals) > 20
    assert all(line.startswith("f.yaml:") for line in refusals)
