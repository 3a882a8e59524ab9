"""The OpenAPI document in the few shapes of which openapi-generator makes working Java and Kotlin.

It describes the same JSON under the same names, but less exactly, so it is for generating and not for validating.
"""

import json
from collections.abc import Iterator
from typing import Any

from regelverk.api.openapi.route import Json
from regelverk.api.openapi.schemas import REFERENCE

_NULL = {"type": "null"}
_LARGEST_INT = 2**31 - 1
_SHAPE = ("$ref", "type", "format", "items", "additionalProperties")


def for_the_jvm(document: bytes) -> bytes:
    whole = json.loads(document)
    paths = {
        path: {method: _operation(operation) for method, operation in methods.items()}
        for path, methods in whole["paths"].items()
        if not any(map(_is_a_stream, methods.values()))
    }
    plain = {name: _plain(schema) for name, schema in whole["components"]["schemas"].items()}
    merged = {name: _one_class(schema, plain) if "oneOf" in schema else schema for name, schema in plain.items()}
    components = whole["components"] | {"schemas": _reached(paths, merged)}
    return json.dumps(whole | {"paths": paths, "components": components}, ensure_ascii=False, indent=1).encode() + b"\n"


def _is_a_stream(operation: Json) -> bool:
    """A generated method reads a reply to its end, so it would never return."""
    return any("text/event-stream" in response.get("content", ()) for response in operation["responses"].values())


def _operation(operation: Json) -> Json:
    parameters = [each | {"schema": _plain(each["schema"])} for each in operation.get("parameters", ())]
    return operation | {"parameters": parameters}


def _plain(schema: Json) -> Json:
    """Without what the generator gets wrong: alternatives, constants, defaults, and times, which it would respell."""
    plain = {key: value for key, value in schema.items() if key not in ("anyOf", "const", "default", "format")}
    if "default" in schema and "const" not in schema:
        plain["description"] = (
            f"{schema.get('description', '')} Left out, it is {json.dumps(schema['default'])}.".strip()
        )
    if "$ref" in schema:
        return {key: plain[key] for key in ("$ref", "description") if key in plain}
    if "anyOf" in schema:
        kinds = [each for each in schema["anyOf"] if each != _NULL]
        return (_plain(kinds[0]) if len(kinds) == 1 else {}) | plain
    if "const" in schema:
        plain["enum"] = [schema["const"]]
    if schema.get("type") == "number":
        plain["format"] = "double"
    if schema.get("type") == "integer" and schema.get("maximum", 0) > _LARGEST_INT:
        plain["format"] = "int64"
    plain.pop("propertyNames", None)
    plain |= {
        key: _plain(schema[key]) for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict)
    }
    return plain | _fields(schema) if "properties" in schema else plain


def _fields(schema: Json) -> Json:
    """A field that can be null becomes optional, which is how both languages get a nullable type."""
    fields = schema["properties"]
    plain = {name: _plain(field) for name, field in fields.items()}
    if "anyOf" in fields.get("seed", ()):
        plain["seed"]["type"] = "string"  # An integer seed means its decimal text.
    required = [name for name in schema["required"] if _NULL not in fields[name].get("anyOf", ())]
    return {"properties": plain, "required": required}


def _one_class(union: Json, schemas: dict[str, Json]) -> Json:
    """A tagged union as one object with the fields of all its kinds."""
    tag = union["discriminator"]["propertyName"]
    kinds = {value: schemas[path.removeprefix(REFERENCE)] for value, path in union["discriminator"]["mapping"].items()}
    uses: dict[str, dict[str, Json]] = {}
    for value, kind in kinds.items():
        for name, field in kind["properties"].items():
            uses.setdefault(name, {})[value] = field
    meanings = " ".join(f"`{value}`: {kind.get('description', '')}" for value, kind in kinds.items())
    fields = {name: _shared_field(by_kind, schemas) for name, by_kind in uses.items()}
    return {
        "title": union["title"],
        "description": f"{union['description']} Set only the fields of that kind.",
        "type": "object",
        "properties": fields | {tag: {"type": "string", "enum": list(kinds), "description": meanings}},
        "required": [name for name in fields if all(name in kind["required"] for kind in kinds.values())],
    }


def _shared_field(by_kind: dict[str, Json], schemas: dict[str, Json]) -> Json:
    """It has the type that all its kinds agree on, if there is one."""
    kinds_by_text: dict[str, list[str]] = {}
    for value, field in by_kind.items():
        kinds_by_text.setdefault(field.get("description", ""), []).append(f"`{value}`")
    described = {"description": " ".join(f"In {', '.join(kinds)}: {text}" for text, kinds in kinds_by_text.items())}
    first, *others = map(_shape, by_kind.values())
    if all(other == first for other in others):
        return first | described
    followed = (schemas.get(field.get("$ref", "").removeprefix(REFERENCE), field) for field in by_kind.values())
    return {"type": "string"} | described if all(each.get("type") == "string" for each in followed) else described


def _shape(field: Json) -> Json:
    """Its type, without bounds and prose."""
    return {key: _shape(value) if isinstance(value, dict) else value for key, value in field.items() if key in _SHAPE}


def _reached(paths: Json, schemas: dict[str, Json]) -> dict[str, Json]:
    reached: set[str] = set()
    waiting = set(_references(paths))
    while waiting:
        reached |= waiting
        waiting = {name for each in waiting for name in _references(schemas[each])} - reached
    return {name: schema for name, schema in schemas.items() if name in reached}


def _references(node: Any) -> Iterator[str]:
    if isinstance(node, str) and node.startswith(REFERENCE):
        yield node.removeprefix(REFERENCE)
    elif isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from _references(inner)
