"""`{"$file": ...}`."""

import json
from pathlib import Path

import pytest

from regelverk.cli.files import Document
from regelverk.cli.terminal import Unusable


def save(files):
    for name, value in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(json.dumps(value, indent=1))


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("path", ["../monsters/ghoul.json", "..\\monsters\\ghoul.json", "./../monsters/ghoul.json "])
def test_a_path_counts_from_the_file_that_names_it(path):
    save({"fights/a.json": {"foes": [{"$file": path}] * 2}, "monsters/claw.json": 7})
    save({"monsters/ghoul.json": {"name": "Ghoul", "claw": {"$file": "claw.json"}}})
    document = Document("fights/a.json")
    assert document.value == {"foes": [{"name": "Ghoul", "claw": 7}] * 2}
    assert document.places("/foes", "/foes/1/name", "/foes/0/claw", "/foes/0/absent") == [
        ("fights/a.json", 2),
        ("monsters/ghoul.json", 2),
        ("monsters/claw.json", 1),
        ("monsters/ghoul.json", 1),
    ]


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"$file": "Ghoul.jsn"}, r"b.json, line 3: There is no file Ghoul.jsn\..* Did you mean ghoul.json\?"),
        ({"$file": "a.json"}, "b.json, line 3: These files name each other in a cycle: a.json -> b.json -> a.json"),
        ({"$file": "b.json"}, "cycle: b.json -> b.json"),
        ({"$file": "ghoul.json", "count": 2}, '"count" cannot stand beside it'),
        ({"$file": 5}, "must be a path"),
        ({"$file": "."}, "There is no file"),
        ({"$file": "-"}, "There is no file"),
        ({"$file": "a\0/b"}, "There is no file"),
    ],
)
def test_a_bad_link_is_reported_where_it_is_written(link, message):
    save({"a.json": {"$file": "b.json"}, "b.json": [link], "ghoul.json": {}})
    with pytest.raises(Unusable, match=message):
        Document("a.json")


def test_links_are_bounded(monkeypatch):
    monkeypatch.setattr("regelverk.cli.files._LINKS", 50)
    save({f"{n}.json": [{"$file": f"{n + 1}.json"}] * 4 for n in range(3)} | {"3.json": 0})
    with pytest.raises(Unusable, match="50 times"):
        Document("0.json")
    deep = json.loads("[" * 150 + '{"$file": "deeper.json"}' + "]" * 150)
    save({"deep.json": deep, "deeper.json": json.loads("[" * 150 + "]" * 150)})
    with pytest.raises(Unusable, match="nested deeper"):
        Document("deep.json")


def test_check_takes_a_folder_with_its_parts_and_run_names_the_file_at_fault(regelverk):
    case = {"name": "One", "route": "/dice/roll", "request": {"$file": "roll.json"}, "expect": {"result": {"total": 1}}}
    save({"p/cases.json": {"cases": [case]}, "p/roll.json": {"notation": "1d2", "rng": {"dice": {"roll": [1]}}}})
    assert regelverk("check", "p").output == "1 passed, 0 failed\n"
    save({"p/roll.json": {"notation": "fire"}})
    assert "/notation (p/roll.json, line 2)" in regelverk("run", "/dice/roll", given={"$file": "p/roll.json"}).stderr
