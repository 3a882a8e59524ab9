import pytest

from regelverk.darkspace.characters.state import DarkSpaceCondition
from regelverk.darkspace.fight.interventions import DarkSpaceAnyCondition
from regelverk.darkspace.machines.state import DarkSpaceMachineCondition
from tests.darkspace.fight.cast import (
    ADA,
    BO,
    BOTCH,
    END,
    HIT,
    MISS,
    ROUTE,
    attack,
    conditions,
    go_on,
    machine,
    opened,
    person,
    refused,
    weapon,
)
from tests.support.calls import odds, post
from tests.support.fights import combatant

RALLY = {"type": "rally"}


def test_a_miss_calls_for_no_protection_test():
    (report,) = opened([ADA, BO], attack(), attack=MISS)["events"]
    assert (report["outcome"], report["total"], report["changes"]) == ("failure", 11, [])


@pytest.mark.parametrize(("cover", "after"), [(2, ["struck"]), (3, [])])
def test_protection_is_against_the_penetration_and_cover_adds_to_it(cover, after):
    cast = [ADA | {"weapons": [weapon(penetration=20)]}, BO]
    assert conditions(opened(cast, attack(cover=cover), attack=HIT, protection=HIT), "bo") == after


def test_an_aimed_attack_is_hindered_and_a_botch_against_it_cripples():
    aimed = attack(aimed_at="left_arm", test={"pool": 3}, modifier=1)
    result = opened([ADA, BO], aimed, attack=[9, 8, 7], protection=BOTCH)
    assert (result["events"][0]["total"], combatant(result, "bo")["character"]["crippled"]) == (16, ["left_arm"])


def test_both_tests_may_be_settled_at_the_table():
    result = opened([ADA, BO], attack(outcome="success", protection_outcome="botch", first_botch="wounded"))
    assert conditions(result, "bo") == ["wounded"]


@pytest.mark.parametrize(("with_machine", "total"), [(True, 9), (False, 17)])
def test_a_character_attacks_with_the_machine_unless_the_weapon_says_otherwise(with_machine, total):
    ada = ADA | {"machine": {"conditions": ["unstable"]}, "weapons": [weapon(with_machine=with_machine)]}
    assert opened([ada, BO], attack(protection_outcome="success"), attack=HIT)["events"][0]["total"] == total


def test_a_machine_that_overloads_itself_and_botches_is_out():
    result = opened([machine("rig", "crew"), BO], {"type": "overload"}, attack(), attack=BOTCH)
    assert result["events"][1]["shutdown"]
    assert (result["effects"]["winner"], result["effects"]["down"]) == ("station", ["rig"])


def test_two_failed_protection_tests_destroy_a_machine():
    result = opened([ADA, machine("bo", "station")], attack(), attack(), attack=HIT * 2, protection=MISS * 2)
    assert (conditions(result, "bo", "machine"), result["effects"]["dead"]) == (["defective", "destroyed"], ["bo"])


def test_first_aid_and_repairs_use_the_helper_s_own_pools():
    ada = ADA | {"medicine": {"pool": 2, "bonus": 5}, "technique": {"pool": 1, "bonus": 10}}
    cast = [ada, BO, person("cy", "crew", "knocked_out"), machine("rig", "crew", "defective")]
    events = [{"type": "first_aid", "target": "cy"}, {"type": "repair", "target": "rig"}]
    result = opened(cast, *events, first_aid=MISS, repair=[6])
    assert (conditions(result, "cy"), conditions(result, "rig", "machine")) == (["struck"], [])
    assert result["fight"]["spent"] == 8


def test_a_side_goes_on_until_its_last_one_down_has_failed_to_rally():
    result = opened([ADA, person("bo", "station", "struck")], attack(), END, attack=HIT, protection=MISS)
    assert (result["effects"]["over"], result["effects"]["down"]) == (False, ["bo"])
    assert go_on(result, RALLY, rally=HIT)["effects"]["down"] == []
    lost = go_on(result, RALLY, rally=MISS, end_combat=MISS)
    assert (lost["effects"]["winner"], lost["effects"]["down"]) == ("crew", ["bo"])
    assert conditions(lost, "bo") == ["wounded"]


def test_a_failed_rally_is_forgotten_once_back_up():
    cast = [person("ada", "crew", "knocked_out"), BO, person("cy", "crew")]
    felled = {"type": "damage", "targets": ["ada"], "outcome": "failure"}
    result = opened(cast, RALLY, RALLY, felled, {"type": "leave", "target": "cy"}, rally=MISS + HIT)
    assert (result["effects"]["over"], result["effects"]["down"]) == (False, ["ada"])


@pytest.mark.parametrize(
    ("loser", "dice"),
    [
        (BO | {"character": {"conditions": ["knocked_out"], "minor": True}}, {"end_combat": HIT}),
        (person("bo", "station", "knocked_out", "wounded"), {}),
        (machine("bo", "station", "offline"), {}),
    ],
)
def test_one_with_no_way_back_does_not_keep_a_side_in_the_fight(loser, dice):
    result = opened([ADA | {"character": {"conditions": ["struck"], "stagger": 2}}, loser], **dice)
    assert (result["effects"]["winner"], result["effects"]["down"]) == ("crew", ["bo"])
    assert (conditions(result, "ada"), combatant(result, "ada")["character"]["stagger"]) == ([], 0)


@pytest.mark.parametrize(
    ("actor", "event", "rule"),
    [
        (person("ada", "crew", "knocked_out"), attack(), "darkspace.knocked_out"),
        (ADA, attack(weapon=1), "darkspace.fight.attack"),
        (ADA, attack("ada"), "darkspace.fight.attack"),
        (ADA, attack("late"), "darkspace.dead"),
        (ADA, attack(distance=3), "darkspace.fight.range"),
        (ADA, attack("rig", aimed_at="head"), "darkspace.fight.aimed"),
        (ADA | {"character": {"crippled": ["left_arm"]}, "weapons": [weapon(hands=2)]}, attack(), "darkspace.crippled"),
        (ADA | {"machine": {"conditions": ["offline"]}}, attack(), "darkspace.offline"),
        (machine("ada", "crew", "offline", ai=True), {"type": "flee"}, "darkspace.offline"),
        (ADA, RALLY, "darkspace.recovery"),
        (person("ada", "crew", "struck", "wounded"), RALLY, "darkspace.wounded"),
        (machine("ada", "crew"), RALLY, "darkspace.fight.sheets"),
        (person("ada", "crew", "struck"), {"type": "first_aid", "target": "ada"}, "darkspace.fight.first_aid"),
        (ADA, {"type": "restart"}, "darkspace.fight.sheets"),
        (ADA, {"type": "restart", "target": "rig"}, "darkspace.restart"),
        (ADA, {"type": "repair", "target": "rig"}, "darkspace.repair"),
        (ADA, {"type": "overload", "target": "rig"}, "darkspace.fight.work"),
    ],
)
def test_what_is_forbidden_names_its_rule(actor, event, rule):
    assert refused([actor, BO, machine("rig", "station"), person("late", "station", "dead")], event)["rule"] == rule


@pytest.mark.parametrize(
    ("event", "pointer"),
    [
        (attack(test={"pool": 2}, outcome="success"), "/events/1/outcome"),
        ({"type": "restart", "test": {"pool": 2, "difficulty": 12}}, "/events/1/test/difficulty"),
        ({"type": "transition", "target": "bo", "events": [{"type": "gain"}]}, "/events/1/events/0/condition"),
    ],
)
def test_fields_in_conflict_are_refused_before_any_die(event, pointer):
    assert refused([ADA, BO], attack(), event, code="conflicting_fields")["pointer"] == pointer


def test_a_transition_knows_every_condition_of_both_kinds():
    assert list(DarkSpaceAnyCondition) == [*DarkSpaceCondition, *DarkSpaceMachineCondition]


def test_a_transition_gives_each_event_to_the_sheet_that_it_is_for():
    events = [
        {"type": "gain", "condition": "defective"},
        {"type": "protection", "outcome": "failure"},
        {"type": "restart", "outcome": "success"},
        {"type": "gain", "part": "left_leg"},
    ]
    result = opened([ADA | {"machine": {}}, BO], {"type": "transition", "target": "ada", "events": events})
    assert (conditions(result, "ada"), conditions(result, "ada", "machine")) == (["struck"], ["defective"])
    reports = [each["character"] or each["machine"] for each in result["events"][0]["changes"]]
    assert [each["skipped"] for each in reports] == [None, None, "darkspace.restart", None]
    forbidden = refused([ADA, BO], {"type": "transition", "target": "ada", "events": events})
    assert (forbidden["rule"], forbidden["pointer"]) == ("darkspace.fight.sheets", "/events/0/events/0")


@pytest.mark.parametrize(
    ("language", "label"),
    [
        ("en", "Attack Warden: Baton ({}%, 4 units)"),
        ("sv", "Anfall Warden: Baton ({}\xa0%, 4 enheter)"),
        ("de", "Angreifen: Warden – Baton ({}\xa0%, 4 AE)"),
    ],
)
def test_a_label_has_the_name_the_exact_chance_and_the_cost(language, label):
    test = {"pool": 4, "bonus": 2, "difficulty": 18}
    chances = odds("/zustaende/test", {"test": test})["outcome"]
    cast = [ADA | {"weapons": [weapon(test=test)]}, BO | {"character": {"name": "Warden"}}]
    decision = post(ROUTE, {"combatants": cast}, language)[1]["result"]["decision"]
    assert decision["options"][0]["label"] == label.format(round(100 * (chances["success"] + chances["critical"])))
