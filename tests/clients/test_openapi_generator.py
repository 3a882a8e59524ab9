"""What openapi-generator makes of the schema. `make check-java` and `make check-kotlin` also compile and run it."""

import json
import re

from click.testing import CliRunner

from regelverk.api.openapi.jvm import for_the_jvm
from regelverk.api.routes.schema import document
from regelverk.cli.commands.openapi import command
from tests.support.java import EXAMPLE, generator

WHOLE = json.loads(document())
FOR_THE_JVM = json.loads(for_the_jvm(document()))


def test_it_accepts_the_served_schema(tmp_path):
    (tmp_path / "openapi.json").write_bytes(document())
    assert "No validation issues" in generator("validate", "--input-spec", tmp_path / "openapi.json")


def test_no_kotlin_model_is_empty_lacks_a_field_or_has_an_invented_name(tmp_path):
    (tmp_path / "jvm.json").write_bytes(CliRunner().invoke(command, ["--jvm"]).stdout_bytes)
    options = ["--config", EXAMPLE / "kotlin.yaml", "--global-property", "models", "--output", tmp_path]
    generator("generate", "--input-spec", tmp_path / "jvm.json", *options)
    models = {file.stem: file.read_text("utf-8") for file in tmp_path.glob("src/main/**/models/*.kt")}
    schemas = FOR_THE_JVM["components"]["schemas"]
    assert set(models) == {name for name, schema in schemas.items() if "enum" in schema or schema.get("properties")}
    for name, source in models.items():
        fields = re.findall(r'@get:JsonProperty\("(\w+)"', source)
        assert set(fields) == set(schemas[name].get("properties", ())), name
        assert f"{'data' if fields else 'enum'} class {name}" in source
    assert "val seed: kotlin.String? = null" in models["BrpFightRng"]
    assert "val index: kotlin.Long? = null" in models["BrpFightRng"]
    assert "val damage: kotlin.Any? = null" in models["BrpDamageRequest"]
    assert "val decision: BrpFightDecision? = null" in models["BrpFightResult"]


def test_the_schema_for_the_jvm_has_every_route_but_the_stream():
    assert set(WHOLE["paths"]) - set(FOR_THE_JVM["paths"]) == {"/sessions/{id}/events"}


def test_a_union_is_one_class_that_can_be_each_of_its_kinds_and_sends_nothing_unasked():
    schemas = WHOLE["components"]["schemas"]
    unions = {name: schema["discriminator"] for name, schema in schemas.items() if "discriminator" in schema}
    assert "BrpFightEvent" in unions
    for name, union in unions.items():
        merged = FOR_THE_JVM["components"]["schemas"][name]
        assert merged["properties"][union["propertyName"]]["enum"] == list(union["mapping"])
        assert not any("default" in field for field in merged["properties"].values())
        for kind in (schemas[path.rpartition("/")[2]] for path in union["mapping"].values()):
            assert set(kind["properties"]) <= set(merged["properties"])
            assert set(merged["required"]) <= set(kind["required"])
