import pytest

from tests.darkspace.fight.cast import ADA, BO, HIT, MISS, default, go_on, machine, opened, person, weapon

DEFAULT = {"type": "default"}
ATTACK = {"type": "attack", "target": "bo"}
ALLY = person("cy", "crew")
JAMMED = {"machine": {"conditions": ["offline"]}}


@pytest.mark.parametrize(
    ("actor", "wanted"),
    [
        (person("ada", "crew", "struck"), ATTACK),
        (person("ada", "crew", "struck", tactics={"rally_when_struck": True}), {"type": "rally"}),
        (ADA | {"tactics": {"rally_when_struck": True}}, ATTACK),
        (person("ada", "crew", "knocked_out"), {"type": "rally"}),
        (person("ada", "crew", "knocked_out", "wounded"), {"type": "wait"}),
        (machine("ada", "crew", "offline", ai=True), {"type": "restart"}),
        (ADA | JAMMED, {"type": "restart"}),
        (ADA | JAMMED | {"weapons": [weapon(), weapon(with_machine=False)]}, ATTACK | {"weapon": 1}),
        (ADA | {"weapons": [weapon(), weapon(penetration=20)]}, ATTACK | {"weapon": 1}),
        (ADA | {"weapons": [weapon(), weapon(test={"pool": 5})]}, ATTACK | {"weapon": 1}),
        (ADA | {"weapons": [weapon(), weapon(penetration=20, action_units=12)]}, ATTACK),
        (ADA | {"weapons": [weapon(penetration=20), weapon()], "tactics": {"weapon": 1}}, ATTACK | {"weapon": 1}),
    ],
)
def test_the_default(actor, wanted):
    assert default(opened([actor, BO, ALLY])) == wanted


def test_a_phase_has_one_attack():
    assert default(opened([ADA, BO], DEFAULT, attack=MISS)) == {"type": "end_turn"}


@pytest.mark.parametrize(("dice", "then"), [(HIT, ATTACK), (MISS, {"type": "end_turn"})])
def test_a_phase_has_one_rally_and_an_attack_follows_a_success(dice, then):
    assert default(opened([person("ada", "crew", "knocked_out"), BO, ALLY], DEFAULT, rally=dice)) == then


@pytest.mark.parametrize(("reach", "stop"), [(None, 12), (10, 4)])
def test_one_closes_in_no_further_than_the_weapon_needs_and_then_attacks(reach, stop):
    result = opened([ADA | {"position": 0, "weapons": [weapon(range=reach)]}, BO | {"position": 14}], DEFAULT)
    assert (result["fight"]["combatants"][0]["position"], default(result)) == (stop, ATTACK)


def test_a_long_way_takes_several_phases():
    result = opened([ADA | {"position": 0, "weapons": [weapon(range=10)]}, BO | {"position": 100}], DEFAULT)
    assert (result["fight"]["combatants"][0]["position"], result["decision"]["actor"]) == (24, "bo")


def test_those_who_are_down_are_left_alone():
    result = opened([ADA, person("bo", "station", "knocked_out")])
    assert default(result) == {"type": "wait"}
    assert go_on(result, DEFAULT, {"type": "end_turn"})["decision"]["actor"] == "bo"
