import pytest

from tests.support.calls import odds, refusal, reply, result
from tests.support.odds import assert_close, assert_matches_seeded_runs, brute_force

CHECK = "/brp/check"
GRADES = {11: 1, 22: 2, 33: 3, 44: 4, 55: 5, 66: 6, 77: 7, 88: 8, 99: 9, 100: 10}


@pytest.mark.parametrize("aid", [{}, {"gear": {"bonus": 0}}, {"power": "mutation"}], ids=["bare", "gear", "power"])
def test_every_face_against_every_target(aid):
    for target in range(-2, 104):
        for face in range(1, 101):
            rng = {"dice": {"check": [face], "mishap": [6]}}
            rolled = result(CHECK, {"skill": 50, "modifier": target - 50, "rng": rng} | aid)
            if face <= target:
                expected = ("perfect", True, GRADES[face]) if face in GRADES else ("success", True, None)
            else:
                expected = ("fumble" if aid and face in GRADES else "failure", False, None)
            assert (rolled["outcome"], rolled["success"], rolled["grade"]) == expected, (target, face)
            assert (rolled["target"], rolled["roll"]) == (target, face)
            assert (rolled["mishap"] is not None) == (expected[0] == "fumble" and "power" in aid)


def test_the_steps_tell_how_the_target_and_the_outcome_follow():
    answer = reply(CHECK, {"skill": 57, "modifier": -20}, check=[33])
    assert answer["steps"] == [
        {"rule": "brp.target", "text": "Skill 57% with -20% gives a target of 37%.", "actor": None},
        {"rule": "brp.perfect", "text": "33 succeeds and is a double: a perfect roll of grade 3.", "actor": None},
    ]


def test_modifiers_steps_and_gear_all_add_to_the_target():
    body = {"skill": 40, "modifier": 3, "base_modifier": -2, "gear": {"bonus": 7, "max_bonus": 15}}
    assert result(CHECK, body)["target"] == 40 + 3 - 20 + 7


@pytest.mark.parametrize(("bonus", "wear", "left"), [(10, 4, 6), (4, 4, 0), (2, 6, 0)])
def test_a_fumble_wears_gear_down_to_no_less_than_0(bonus, wear, left):
    gear = {"ref": "item-7", "bonus": bonus, "max_bonus": 10}
    rolled = result(CHECK, {"skill": 10, "gear": gear}, check=[99], gear_damage=[wear])
    assert (rolled["gear"], rolled["gear_broken"]) == (gear | {"bonus": left}, left == 0)


def test_gear_without_a_bonus_takes_no_damage():
    rolled = result(CHECK, {"skill": 10, "gear": {"bonus": 0}}, check=[99])
    assert (rolled["outcome"], rolled["gear_broken"]) == ("fumble", False)


def test_gear_cannot_have_more_than_its_full_bonus():
    assert (
        refusal(CHECK, {"skill": 5, "gear": {"bonus": 6, "max_bonus": 5}}, "conflicting_fields")["pointer"]
        == "/gear/bonus"
    )


@pytest.mark.parametrize(
    ("power", "roll", "effect", "expected"),
    [
        ("mutation", 1, [3], {"id": "amok", "attribute_loss": 3}),
        ("mutation", 2, [], {"id": "backlash"}),
        ("mutation", 3, [], {"id": "backlash"}),
        ("mutation", 4, [], {"id": "locked"}),
        ("mutation", 5, [], {"id": "locked"}),
        ("mutation", 6, [], {"id": "changed_looks"}),
        ("animal_power", 1, [5, 2], {"id": "beast", "hours": 5, "days": 2}),
        ("animal_power", 2, [4], {"id": "frenzy", "days": 4}),
        ("animal_power", 3, [6], {"id": "mindless", "days": 6}),
        ("animal_power", 4, [1], {"id": "mindless", "days": 1}),
        ("animal_power", 5, [2], {"id": "speechless", "days": 2}),
        ("animal_power", 6, [3], {"id": "speechless", "days": 3}),
    ],
)
def test_each_row_of_the_two_tables(power, roll, effect, expected):
    mishap = result(CHECK, {"skill": 10, "power": power}, check=[22], mishap=[roll], mishap_effect=effect)["mishap"]
    table = "misfire" if power == "mutation" else "feral"
    assert {name: value for name, value in mishap.items() if value} == {"table": table, "roll": roll} | expected


def test_the_attribute_loss_is_a_d3():
    refusal(CHECK, {"skill": 10, "power": "mutation"}, "bad_die", check=[22], mishap=[1], mishap_effect=[4])


@pytest.mark.parametrize(
    "body", [{"skill": 0}, {"skill": 100}, {"skill": 45, "gear": {"bonus": 5}, "power": "mutation"}]
)
def test_the_odds_are_those_of_trying_every_die_and_of_seeded_runs(body):
    calculated = odds(CHECK, body)["outcome"]
    tried, _ = brute_force(CHECK, body, lambda rolled: rolled["outcome"])
    assert set(calculated) == set(tried)
    assert_close(calculated, tried)
    assert_matches_seeded_runs(CHECK, body, lambda rolled: rolled["outcome"], calculated)
