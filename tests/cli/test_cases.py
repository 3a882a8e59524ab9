import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from regelverk.cases.model import own_cases
from regelverk.cases.reading import cases_in

SCHEMA = (Path(__file__).parents[2] / "openapi/cases.schema.json").read_text("utf-8")
VALIDATOR = Draft202012Validator(json.loads(SCHEMA))


def test_the_published_schema_is_current(regelverk):
    assert regelverk("cases", "--schema").stdout == SCHEMA, "Run: regelverk cases --schema > openapi/cases.schema.json"
    Draft202012Validator.check_schema(VALIDATOR.schema)


def test_all_our_cases_are_printed_whole_and_fit_the_schema(regelverk):
    document = json.loads(regelverk("cases").stdout)
    VALIDATOR.validate(document)
    assert cases_in(document) == list(own_cases())


def test_routes_pick_cases_by_whole_segments(regelverk):
    document = json.loads(regelverk("cases", "/dice", "batch").stdout)
    assert {case["route"] for case in document["cases"]} == {"/dice/roll", "/batch"}
    assert regelverk("cases", "/dic").exit_code == 2


@pytest.mark.parametrize(
    ("bound", "valid"),
    [
        ({"value": 2, "below": 0.5}, True),
        ({"value": 2.0, "values": None, "below": 1}, True),
        ({"min_value": 2, "max_value": 3, "above": 0}, True),
        ({"field": None, "mean": "total", "below": 4}, True),
        ({"mean": "total", "value": 2, "below": 1}, False),
        ({"value": None, "below": 0.5}, False),
        ({"value": 2}, False),
        ({"value": 2, "below": None}, False),
        ({"below": 0.5}, False),
        ({"value": 2, "max_value": 3, "below": 0.5}, False),
        ({"values": [], "below": 0.5}, False),
        ({"value": 2, "below": 5}, False),
        ({"value": 2, "belov": 0.5, "above": 0}, False),
    ],
)
def test_the_schema_and_the_program_agree_on_a_bound(regelverk, bound, valid):
    case = {"name": "", "route": "/odds/dice/roll", "request": {"notation": "d6"}}
    document = {"cases": [case | {"bounds": [{"field": "total"} | bound]}]}
    assert VALIDATOR.is_valid(document) == valid
    assert regelverk("check", "-", given=document).exit_code == (0 if valid else 2)
