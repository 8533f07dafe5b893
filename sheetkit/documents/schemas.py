"""Parts of a JSON Schema. A reader takes its keys from the same table that describes them to editors."""

from collections.abc import Iterable, Mapping
from typing import Any

Schema = dict[str, Any]
Keys = Mapping[Any, Schema]

# YAML makes a number of 007 and a flag of No, and the reader takes both as they were typed.
TEXT: Schema = {"type": ["string", "number", "boolean"]}
NONE: Schema = {"enum": ["none", None]}
# Defined in the whole schema, as the colours' names need a library that most commands never load.
COLOUR: Schema = {"$ref": "#/definitions/colour"}


def key(description: str, *forms: Schema, example: object = None) -> Schema:
    """A key without a value is as good as left out."""
    examples = {} if example is None else {"examples": [example]}
    return {"description": description, **either(*forms, {"type": "null"}), **examples}


def section(description: str, keys: Keys, example: object = None) -> Schema:
    return key(description, table(keys), example=example)


def either(*forms: Schema) -> Schema:
    return {"anyOf": list(forms)}


def whole(allowed: range) -> Schema:
    return {"type": "integer", "minimum": allowed[0], "maximum": allowed[-1]}


def word(choices: Iterable[str]) -> Schema:
    return {"enum": [str(choice) for choice in choices]}


def matching(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^(?:{pattern})$"}


def listing(item: Schema, most: int | None = None, least: int = 0) -> Schema:
    limits = {"minItems": least, "maxItems": most}
    return {"type": "array", "items": item, **{name: size for name, size in limits.items() if size}}


def table(keys: Keys) -> Schema:
    properties = {str(name): schema for name, schema in keys.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def numbered(numbers: range, value: Schema, named: Keys | None = None) -> Schema:
    """Editors see the key 3 as text, and YAML libraries as a number."""
    properties = {**dict.fromkeys(map(str, numbers), value), **(named or {})}
    names = either(word(properties), whole(numbers))
    return {"type": "object", "properties": properties, "propertyNames": names, "additionalProperties": value}
