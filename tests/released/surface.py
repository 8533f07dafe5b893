"""Describes what a program can rely on, through the public names, the command line and the app alone.

Each description is a tree of names: a mapping whose values are trees again. To pin a later release, run
`python surface.py pins-VERSION` with that release installed, and strike out what its manual does not show.
The files in stored/ never change.
"""

import csv
import enum
import inspect
import io
import json
import re
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from fastapi.testclient import TestClient

import sheetkit
from sheetkit.cli import main
from sheetkit.web.app import create_app

STORED = Path(__file__).resolve().parent / "stored"
PHOTO = STORED.parents[1] / "galactic" / "reader" / "format1" / "letter-grey-dots.jpg"
# What a caller must give. Unlike everything else, it may shrink and may not grow.
REQUIRED = "(required)"


def names(words):
    return {str(word): {} for word in words}


def merged(trees):
    whole = {}
    for tree in trees:
        for name, branch in tree.items():
            whole[name] = merged([whole.get(name, {}), branch])
    return whole


def run(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()), suppress(SystemExit):
        main(list(map(str, arguments)))
    return out.getvalue()


def python():
    public = {name: getattr(sheetkit, name) for name in sheetkit.__all__}
    line = sheetkit.score(STORED / "tally.yaml").results[0].score.lines["gold"]
    return {name: _value(value) for name, value in (public | {"a line of a Score": type(line)}).items()}


def _value(value):
    if not isinstance(value, type):
        return _signature(value)
    if issubclass(value, enum.Enum):
        members = {name: names([member.value]) for name, member in value.__members__.items()}
        return members | names(["(text)"] * issubclass(value, str))
    if issubclass(value, Exception):
        return names(["(exception)"])
    # A field may become a property: both are read alike.
    fields = list(getattr(value, "__dataclass_fields__", ()))
    return names(name for name in (*fields, *dir(value)) if not name.startswith("_"))


def _signature(function):
    tree, required = {}, []
    for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items(), 1):
        ways = [] if parameter.kind is parameter.KEYWORD_ONLY else [f"place {place}"]
        ways += [] if parameter.kind is parameter.POSITIONAL_ONLY else ["keyword"]
        if parameter.default is parameter.empty:
            required.append(name)
        elif not callable(parameter.default):
            ways.append(f"default {parameter.default!r}")
        tree[name] = names(ways)
    return tree | {REQUIRED: names(required)}


def commands(*words):
    sections = dict(re.findall(r"^(\w+):\n((?: .*\n)+)", run(*words, "--help"), re.MULTILINE))
    tree, required = {}, []
    for entry in re.findall(r"^  (-.*(?:\n   .*)*)", sections["Options"], re.MULTILINE):
        spelling = re.split(r"\s{2,}", entry)[0].replace(",", " ").replace(" / ", " ").split()
        flags = [word for word in spelling if word.startswith("-")]
        tree |= names(flag if flags == spelling else f"{flag} VALUE" for flag in flags)
        required += flags * ("required]" in entry)
    for place, entry in enumerate(
        re.findall(r"^  (\S.*(?:\n   .*)*)", sections.get("Arguments", ""), re.M), 1
    ):
        tree[f"argument {place}"] = names(["(many)"] * ("..." in entry.split()[0]))
        required += [f"argument {place}"] * ("required]" in entry)
    for name in re.findall(r"^  (\S+)", sections.get("Commands", ""), re.MULTILINE):
        tree[name] = commands(*words, name)
    return tree | {REQUIRED: names(required)}


def routes():
    with TestClient(create_app(Path("data"))) as client:
        document = client.app.openapi()
    schemas = document["components"]["schemas"]
    return {
        f"{method.upper()} {path}": _operation(operation, schemas)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }


def _operation(operation, schemas):
    def bodies(part, sent):
        return {
            kind: _schema(body.get("schema", {}), schemas, sent)
            for kind, body in part.get("content", {}).items()
        }

    tree, required = {}, []
    for parameter in operation.get("parameters", []):
        name = f"{parameter['in']} {parameter['name']}"
        tree[name] = _schema(parameter["schema"], schemas, sent=True)
        required += [name] * parameter.get("required", False)
    if body := operation.get("requestBody"):
        tree["body"] = bodies(body, sent=True)
        required += ["body"] * body.get("required", False)
    for status, response in operation["responses"].items():
        tree[status] = bodies(response, sent=False)
    return tree | {REQUIRED: names(required)}


def _schema(schema, schemas, sent):
    """Keys and choices. A schema's own name is not on the wire, so it is left out."""
    if not isinstance(schema, dict):
        return {}
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return _schema(schemas[name], schemas | {name: {}}, sent)
    tree = {key: _schema(value, schemas, sent) for key, value in schema.get("properties", {}).items()}
    if sent and tree:
        tree[REQUIRED] = names(schema.get("required", []))
    choices = schema.get("enum", [schema["const"]] if "const" in schema else [])
    inner = [schema.get("items"), schema.get("additionalProperties")]
    inner += [part for key in ("anyOf", "oneOf", "allOf", "prefixItems") for part in schema.get(key, [])]
    return merged(
        [tree, names(f"={choice}" for choice in choices), *(_schema(part, schemas, sent) for part in inner)]
    )


def documents():
    record = (STORED / "record.yaml").read_text(encoding="utf-8")
    Path("miscounted.yaml").write_text(record.replace("diamond: 4", "diamond: 7"), encoding="utf-8")
    Path("no-dice.yaml").write_text(re.sub(r"rolls:.*", "", record), encoding="utf-8")
    Path("wrong.yaml").write_text("game: galactic\nmien: 3\n", encoding="utf-8")
    mine = (STORED / "typed-sheet.yaml").read_text(encoding="utf-8")
    Path("odd.yaml").write_text(mine.replace("Typed by Hand", "李"), encoding="utf-8")
    for name in ("tied-1.yaml", "tied-2.yaml"):
        Path(name).write_text("game: gempacked\ncards: [nova]\n", encoding="utf-8")
    run("print", "galactic", "--players", 1, "--seed", 1, "-o", "kit.pdf")
    run("print", "gempacked", "--players", 2, "--seed", 1, "-o", "box.pdf")
    records = [STORED / name for name in ("record.yaml", "tally.yaml", "holding.yaml")]
    few_games = ["--seed", 1, "--jobs", 1, "--games"]
    calls = {
        "score": [
            [*records, "miscounted.yaml", "no-dice.yaml", "wrong.yaml", "--jobs", 1, "--csv", "a.csv"],
            ["tied-1.yaml", "tied-2.yaml", "--jobs", 1],
        ],
        "scan": [[PHOTO]],
        "inspect": [["kit.pdf"], ["box.pdf"]],
        "layout list": [[]],
        "layout check": [["wrong.yaml"], ["odd.yaml"]],
        "layout balance": [["pebble", *few_games, 20]],
        "gempacked setup": [["--players", 2, "--seed", 1], ["--players", 2, "--seed", 1, "--round", 2]],
        "gempacked trades": [[STORED / "trades.yaml"]],
        "gempacked simulate": [["--players", 2, *few_games, 2]],
    }
    tree = {}
    for command, cases in calls.items():
        tree[command] = merged(_keys(json.loads(run(*command.split(), *case, "--json"))) for case in cases)
        tree[f"{command}, misused"] = _keys(json.loads(run(*command.split(), "--no-such-option", "--json")))
    with Path("a.csv").open(encoding="utf-8-sig", newline="") as table:
        tree["CSV"] = names(f"{place} {name}" for place, name in enumerate(next(csv.reader(table)), 1))
    return tree


def _keys(value):
    if isinstance(value, dict):
        # Which cells and numbers occur is up to the deal.
        general = {key: re.sub(r"\b[A-Z]\d*\b", "CELL", re.sub(r"\b\d+\b", "N", key)) for key in value}
        return merged({general[key]: _keys(inner)} for key, inner in value.items())
    return merged(map(_keys, value)) if isinstance(value, list) else {}


def stored():
    """What the files that users wrote come to: a record's score, and the id of a layout's kit."""
    tree = {}
    for name in ("record.yaml", "tally.yaml", "holding.yaml"):
        (result,) = sheetkit.score(STORED / name).results
        tree[name] = names([result.name, result.verdict, f"total {result.total}"])
    files = [STORED / f"{name}.yaml" for name in ("typed-sheet", "twin-moons", "ice-cave", "pocket-box")]
    for layout in map(Path, ("galactic", "pebble", "ring", "gempacked", *files)):
        ids = {
            seed: sheetkit.print_kit(str(layout), "a.pdf", players=2, seed=seed, only="aid").name
            for seed in ("1", "friday")
        }
        tree[layout.name] = names(
            [
                sheetkit.load_layout(str(layout)).name,
                *(f"seed {seed} is kit {kit}" for seed, kit in ids.items()),
            ]
        )
    return tree


PARTS = {part.__name__: part for part in (python, commands, routes, documents, stored)}


def written(tree):
    """As YAML: a list of names, each alone or with the list of what it holds. A long list stands once."""
    seen = {}

    def listed(tree):
        items = [
            {name: listed(branch)} if branch or name == REQUIRED else name for name, branch in tree.items()
        ]
        return seen.setdefault(repr(items), items) if len(repr(items)) > 100 else items

    lists = {name: listed(branch) for name, branch in tree.items()}
    return yaml.dump(lists, Dumper=_Compact, sort_keys=False, width=110)


class _Compact(yaml.SafeDumper):
    def represent_sequence(self, tag, sequence, flow_style=None):
        return super().represent_sequence(
            tag,
            sequence,
            flow_style=len(repr(sequence)) < 90 or all(isinstance(item, str) for item in sequence),
        )

    def represent_mapping(self, tag, mapping, flow_style=None):
        return super().represent_mapping(tag, mapping, flow_style=False)


def read(text):
    def tree(items):
        return merged(
            {name: tree(inner) for name, inner in item.items()} if isinstance(item, dict) else {item: {}}
            for item in items
        )

    return tree([yaml.safe_load(text)])


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir()
    for title, describe in PARTS.items():
        with TemporaryDirectory() as scratch, chdir(scratch):
            (folder / f"{title}.yaml").write_text(written(describe()), encoding="utf-8")
