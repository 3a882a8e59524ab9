"""The case file's JSON Schema."""

import json
from typing import Any

from regelverk.api.openapi.schemas import REFERENCE, components
from regelverk.cases.bounds import LIMITS
from regelverk.cases.model import CaseFile


def case_schema() -> str:
    schemas = components([CaseFile], [])
    schemas["Bound"]["anyOf"] = _any_of(*LIMITS)
    draw = {"required": ["value"], "properties": {"field": {"const": "winner"}, "values": {"type": "null"}}}
    picks = [{"anyOf": [*_any_of("value"), draw]}, *_any_of("values"), {"anyOf": _any_of("min_value", "max_value")}]
    schemas["Bound"]["oneOf"] = _any_of("field", "mean")
    schemas["Bound"]["if"] = _any_of("field")[0]
    schemas["Bound"]["then"] = {"oneOf": picks, "properties": {limit: {"minimum": 0, "maximum": 1} for limit in LIMITS}}
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schemas.pop("CaseFile"), "$defs": schemas}
    return json.dumps(schema, ensure_ascii=False, indent=2).replace(REFERENCE, "#/$defs/")


def _any_of(*fields: str) -> list[dict[str, Any]]:
    return [{"required": [field], "properties": {field: {"not": {"type": "null"}}}} for field in fields]
