import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from regelverk.cases.model import own_cases

GHOUL = """{
  "kind": "monster",
  "attributes": {"strength": 11},
  "skills": {"fight": 160},
  "mutations": [
    {"name": "Sonar"},
    {"name": "Insectiod"}
  ]
}"""
ENCOUNTER = """{"runs": 50, "seed": "ambush", "combatants": [
  {"id": "ghoul", "side": "zone", "count": 3, "character": {"$file": "monsters/ghoul.json"}},
  {"id": "krin", "side": "ark", "character": {"attributes": {"strength": 14},
    "talents": [{"name": "Sucker Pnuch"}]}},
  {"id": "new", "side": "ark", "create": {"skills": {"fight": 30, "move": 30, "shoot": 30, "heal": 10},
    "mutations": ["Sprintr"]}}
]}"""
ACTOR = """{"name": "Tuva", "type": "mutant", "system": {"attributes": {"strength": {"max": 3}}},
  "items": [
    {"name": "Loner", "type": "talent"},
    {"name": "Net", "type": "weapon",
     "system": {"damage": "some"}}]}"""


def write(**files):
    for name, text in files.items():
        path = Path(name.replace("__", "/") + ".json")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")


def found(run):
    """The place, level and code of each finding."""
    lines = [line for line in run.output.splitlines() if line.endswith("]")]
    return [" ".join([*line.split(": ")[:2], line.rpartition("[")[2][:-1]]) for line in lines]


def test_warnings_name_their_lines_and_fail_only_a_strict_run(regelverk):
    write(ghoul=GHOUL)
    run = regelverk("lint", "ghoul.json")
    assert found(run) == ["ghoul.json:4 warning above_monster_cap", "ghoul.json:7 warning near_name"]
    assert (run.exit_code, run.output.splitlines()[-1]) == (0, "1 file, 0 errors, 2 warnings")
    assert regelverk("lint", "--strict", "ghoul.json").exit_code == 1


@pytest.mark.parametrize("arguments", [["ambush.json"], ["."], ["ambush.json", "monsters"]])
def test_an_encounter_s_warnings_point_into_the_files_that_it_names_and_come_once(regelverk, arguments):
    write(ambush=ENCOUNTER, monsters__ghoul=GHOUL, cases='{"cases": []}', package='{"version": "1"}')
    assert found(regelverk("lint", *arguments)) == [
        "ambush.json:4 warning near_name",
        "ambush.json:6 warning near_name",
        "monsters/ghoul.json:4 warning above_monster_cap",
        "monsters/ghoul.json:7 warning near_name",
    ]


@pytest.mark.parametrize(("wanted", "warned"), [("zone", False), ("ghoul-2", False), ("ghoul", True), ("zoen", True)])
def test_a_preference_for_nobody_is_a_warning(regelverk, wanted, warned):
    sheet = {"attributes": {"strength": 11}}
    ghouls = {"id": "ghoul", "side": "zone", "count": 3, "character": sheet}
    krin = {"id": "krin", "side": "ark", "character": sheet, "tactics": {"prefer": [wanted]}}
    write(ambush=f'{{"combatants": [{json.dumps(ghouls)},\n{json.dumps(krin)}]}}')
    run = regelverk("lint", "ambush.json")
    assert found(run) == ["ambush.json:2 warning unknown_name"] * warned
    assert ("Did you mean" in run.output) == warned


def test_each_combatant_s_error_is_found_once(regelverk):
    encounter = ENCOUNTER.replace("Sprintr", "Sprinter").replace('"talents"', '"talent"')
    write(ambush=encounter, monsters__ghoul=GHOUL.replace("fight", "fihgt"))
    run = regelverk("lint", "ambush.json")
    assert found(run) == ["ambush.json:4 error invalid_request", "monsters/ghoul.json:4 error unknown_name"]
    assert run.exit_code == 1


@pytest.mark.parametrize("text", [ACTOR, f'{{"actor": {ACTOR}}}'])
def test_a_foundry_actor_is_imported(regelverk, text):
    write(tuva=text)
    assert found(regelverk("lint", "tuva.json")) == [
        "tuva.json:3 warning talent_removed",
        "tuva.json:5 warning item_unreadable",
    ]


@pytest.mark.parametrize("game", ["brp", "noir", "zustaende"])
def test_encounters_and_sheets_of_every_game_are_told_apart(regelverk, game):
    openings = (case.request for case in own_cases() if case.route == f"/{game}/fight" and case.status == 200)
    combatants = next(opening["combatants"] for opening in openings if "combatants" in opening)
    sheet = combatants[0]["character"] | ({"stagger": 1} if game == "zustaende" else {})
    write(good=json.dumps({"combatants": combatants}), sheet=json.dumps(sheet))
    write(twice=json.dumps({"combatants": [combatants[0]] * 2}), slip=json.dumps(sheet | {"nmae": "x"}))
    run = regelverk("lint", "good.json", "sheet.json", "twice.json", "slip.json")
    assert found(run) == ["twice.json:1 error conflicting_fields", "slip.json:1 error invalid_request"]


@pytest.mark.parametrize(("options", "failures"), [([], "0"), (["--strict"], "2")])
def test_junit_has_a_case_for_each_finding_and_each_clean_file(regelverk, options, failures):
    write(ghoul=GHOUL, krin='{"character": {"attributes": {"strength": 14}}}')
    regelverk("lint", "ghoul.json", "krin.json", "--junit", "out/lint.xml", *options)
    root = ElementTree.parse("out/lint.xml").getroot()
    places = [(case.get("file"), case.get("line")) for case in root.iter("testcase")]
    assert (places, root.get("failures")) == ([("ghoul.json", "4"), ("ghoul.json", "7"), ("krin.json", "1")], failures)


@pytest.mark.parametrize("text", ['{"kind": "monster",}', "[]", '{"combatants": [{"$file": "gone.json"}]}'])
def test_a_file_that_cannot_be_used_is_named_and_the_others_are_still_checked(regelverk, text):
    write(bad=text, ghoul=GHOUL)
    run = regelverk("lint", "bad.json", "ghoul.json", "--junit", "lint.xml")
    assert (run.exit_code, len(found(run)), "bad.json, line 1" in run.output) == (2, 2, True)
    assert ElementTree.parse("lint.xml").getroot().get("errors") == "1"


def test_a_run_that_checks_nothing_or_would_overwrite_a_sheet_is_stopped(regelverk):
    write(ghoul=GHOUL, other__cases='{"cases": []}')
    assert regelverk("lint", "other").exit_code == regelverk("lint", "--junit", "ghoul.json", ".").exit_code == 2
    assert Path("ghoul.json").read_text("utf-8") == GHOUL
