"""Loaded by schemathesis. Mends most valid bodies so that they reach the rules, and notes what each one got."""

import json
import os
import zlib
from pathlib import Path

import schemathesis

from regelverk.engine.local import ROUTES
from tests.support.mending import NOTATIONS, mended, with_few_runs

schemathesis.openapi.format("dice-notation", NOTATIONS)


def _is_generated_and_valid(case):
    meta = case.meta
    return meta and meta.phase.name == "fuzzing" and meta.generation.mode.is_positive and case.path in ROUTES


@schemathesis.hook
def before_load_schema(context, raw_schema):
    operations = (each for methods in raw_schema["paths"].values() for each in methods.values())
    for response in (each for operation in operations for each in operation["responses"].values()):
        for link in response.get("links", {}).values():
            if "x-requestBody" in link:
                link["requestBody"] = link.pop("x-requestBody")


@schemathesis.hook
def map_case(context, case):
    # One body in eight goes as it was generated.
    if _is_generated_and_valid(case) and zlib.crc32(json.dumps(case.body).encode()) % 8:
        case.body = mended(case.path, case.body)
    return case


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.path.startswith("/simulate") and isinstance(case.body, dict):
        case.body = with_few_runs(case.body)


@schemathesis.hook
def after_call(context, case, response):
    if _is_generated_and_valid(case):
        with Path(os.environ["FUZZ_STATUSES"]).open("a") as statuses:
            print(case.path, response.status_code, file=statuses)
