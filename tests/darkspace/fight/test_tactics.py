import pytest

from tests.darkspace.fight.cast import ADA, BO, HIT, MISS, default, machine, opened, person, weapon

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


@pytest.mark.parametrize(("fill", "then"), [(True, ATTACK), (False, {"type": "end_turn"})])
def test_a_phase_is_filled_with_attacks_unless_tactics_say_otherwise(fill, then):
    assert default(opened([ADA | {"tactics": {"fill_phase": fill}}, BO], DEFAULT, attack=MISS)) == then


def test_the_end_of_a_phase_goes_to_a_weapon_that_still_fits():
    ada = ADA | {"weapons": [weapon(test={"pool": 9}, action_units=8), weapon()]}
    assert default(opened([ada, BO], DEFAULT, attack=[1] * 9)) == ATTACK | {"weapon": 1}


@pytest.mark.parametrize(("dice", "then"), [(HIT, ATTACK), (MISS, {"type": "rally"})])
def test_a_rally_is_tried_again_and_an_attack_follows_a_success(dice, then):
    assert default(opened([person("ada", "crew", "knocked_out"), BO, ALLY], DEFAULT, rally=dice)) == then


@pytest.mark.parametrize(("reach", "stop"), [(None, 12), (10, 4)])
def test_one_closes_in_no_further_than_the_weapon_needs_and_then_attacks(reach, stop):
    result = opened([ADA | {"position": 0, "weapons": [weapon(range=reach)]}, BO | {"position": 14}], DEFAULT)
    assert (result["fight"]["combatants"][0]["position"], default(result)) == (stop, ATTACK)


def test_a_long_way_takes_several_phases():
    result = opened([ADA | {"position": 0, "weapons": [weapon(range=10)]}, BO | {"position": 100}], DEFAULT)
    assert (result["fight"]["combatants"][0]["position"], result["decision"]["actor"]) == (24, "bo")


@pytest.mark.parametrize(
    ("finish", "downed", "stands", "target"),
    [
        ("when_it_pays", person("di", "station", "knocked_out", protection={"pool": 5}), False, "di"),
        ("when_it_pays", person("di", "station", "knocked_out", protection={"pool": 5}), True, "bo"),
        ("when_it_pays", person("di", "station", "knocked_out", protection={"pool": 1}), True, "di"),
        ("when_it_pays", person("di", "station", "knocked_out", "wounded", protection={"pool": 1}), True, "bo"),
        ("when_it_pays", machine("di", "station", "offline", ai=True), True, "di"),
        ("first", person("di", "station", "knocked_out", protection={"pool": 5}), True, "di"),
        ("never", machine("di", "station", "offline", ai=True), False, None),
    ],
)
def test_the_downed_who_may_get_up_are_finished_when_that_pays(finish, downed, stands, target):
    cast = [ADA | {"tactics": {"finish": finish}}, downed, *[BO] * stands]
    assert default(opened(cast)).get("target") == target


@pytest.mark.parametrize(
    ("ally", "aid"), [(person("cy", "crew", "knocked_out"), "first_aid"), (machine("cy", "crew", "offline"), "restart")]
)
def test_with_help_a_downed_ally_comes_first(ally, aid):
    assert default(opened([ADA | {"tactics": {"help": True}}, BO, ally])) == {"type": aid, "target": "cy"}


def test_a_whole_phase_of_closing_in_is_offered_once():
    state = opened([ADA | {"position": 0, "weapons": [weapon(range=10)]}, BO | {"position": 100}])
    assert [each["event"].get("toward") for each in state["decision"]["options"]].count("bo") == 1
    assert default(state)["toward"] == "bo"
