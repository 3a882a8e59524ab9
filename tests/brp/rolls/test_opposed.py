from collections import Counter
from itertools import product

import icepool
import pytest

from tests.support.calls import odds, refusal, result
from tests.support.odds import assert_close, assert_matches_seeded_runs

ROUTE = "/brp/opposed"


def values(attacker, defender):
    return {"attacker": {"skill": attacker}, "defender": {"skill": defender}}


def sheet(*talents, **skills):
    return {"skills": skills, "talents": [{"name": name} for name in talents]}


def winner_of(first, second, attacker, defender):
    if first <= attacker and second <= defender:
        return None if first == second else "attacker" if first > second else "defender"
    return "attacker" if first <= attacker else "defender" if second <= defender else "neither"


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [(12, 26, "defender"), (57, 30, "attacker"), (58, 29, "defender"), (58, 30, "neither"), (23, 22, "attacker")],
)
def test_sixter_must_succeed_and_roll_higher_than_a_successful_krin(first, second, winner):
    rolled = result(ROUTE, values(57, 29), check=[first], defender_check=[second])
    assert (rolled["winner"], rolled["success"]) == (winner, winner == "attacker")


def test_equal_rolls_stand_if_only_one_succeeds():
    assert result(ROUTE, values(57, 29), check=[40], defender_check=[40])["winner"] == "attacker"


@pytest.mark.parametrize(
    ("skill", "attackers", "defenders", "target"),
    [
        ("manipulate", ["Elak jävel"], [], 30),
        ("manipulate", ["Mean Streak"], [], 50),
        ("manipulate", [], ["Cynic"], 70),
        ("manipulate", ["Vicious Creep"], ["Cynic"], 50),
        ("intimidate", ["Mean Streak"], ["Cynic"], 30),
        ("intimidate", ["Vicious Creep"], [], 50),
        ("dominate", ["Vicious Creep"], ["Cynic"], 50),
        ("sneak", ["Vicious Creep"], ["Cynic"], 41),
    ],
)
def test_social_talents_change_sense_emotion(skill, attackers, defenders, target):
    attacker = {"character": sheet(*attackers, **{skill: 60}), "skill": skill}
    defender = {"character": sheet(*defenders, sense_emotion=50, scout=41)}
    assert result(ROUTE, {"attacker": attacker, "defender": defender})["defender"]["check"]["target"] == target


def test_a_bare_side_takes_all_that_a_check_does():
    defender = {"skill": 30, "modifier": 3, "base_modifier": -1, "gear": {"bonus": 10}, "power": "mutation"}
    dice = {"check": [10], "defender_check": [77], "defender_gear_damage": [4], "defender_mishap": [6]}
    check = result(ROUTE, {"attacker": {"skill": 50}, "defender": defender}, **dice)["defender"]["check"]
    assert (check["target"], check["gear"]["bonus"], check["mishap"]["id"]) == (33, 6, "changed_looks")


def test_a_fumble_wears_the_weapon_on_the_sheet():
    attacker = {"character": sheet(intimidate=30) | {"weapons": [{"name": "Machete"}]}, "skill": "Mucka", "weapon": 0}
    body = {"attacker": attacker, "defender": {"skill": 20}}
    after = result(ROUTE, body, check=[55], defender_check=[90], gear_damage=[3])["attacker"]["character"]
    assert after["weapons"][0]["bonus"] == 7


def test_a_mutations_own_skill_can_misfire():
    attacker = {"character": {"mutations": [{"name": "Telepathy"}]}, "skill": "telepathy"}
    body = {"attacker": attacker, "defender": {"skill": 20}}
    after = result(ROUTE, body, check=[99], defender_check=[90], mishap=[4])["attacker"]["character"]
    assert after["mutations"][0]["locked"]
    assert (
        refusal(ROUTE, body | {"attacker": attacker | {"character": after}}, "not_allowed")["rule"] == "brp.skill.power"
    )


@pytest.mark.parametrize(
    ("defender", "code", "pointer"),
    [
        ({}, "conflicting_fields", "/defender/skill"),
        ({"skill": "29"}, "conflicting_fields", "/defender/skill"),
        ({"skill": 29, "character": {}}, "conflicting_fields", "/defender/skill"),
        ({"character": {}}, "conflicting_fields", "/defender/skill"),
        ({"skill": 29, "tool": 0}, "conflicting_fields", "/defender/tool"),
        ({"skill": "move", "character": {}, "tool": 0}, "conflicting_fields", "/defender/tool"),
        ({"skill": "move", "character": {}, "power": "mutation"}, "conflicting_fields", "/defender/power"),
        ({"skill": "move", "character": {"dead": True}}, "not_allowed", "/defender/character"),
        ({"skill": 29, "gear": {"bonus": 0, "max_bonus": 5}}, "not_allowed", "/defender/gear"),
    ],
)
def test_a_side_that_cannot_roll_is_refused(defender, code, pointer):
    assert refusal(ROUTE, {"attacker": {"skill": 50}, "defender": defender}, code)["pointer"] == pointer


@pytest.mark.parametrize(("attacker", "defender"), [(57, 29), (0, 0), (1, 1), (100, 100), (150, 40), (0, 100)])
def test_the_odds_are_those_of_all_pairs_that_are_no_tie(attacker, defender):
    pairs = Counter(winner_of(*pair, attacker, defender) for pair in product(range(1, 101), repeat=2))
    settled = 10_000 - pairs.pop(None, 0)
    assert_close(odds(ROUTE, values(attacker, defender))["winner"], {who: n / settled for who, n in pairs.items()})


def test_the_odds_agree_with_icepool_whatever_fumbles_lead_to():
    die = icepool.map(lambda a, b: winner_of(a, b, 60, 35) or icepool.Reroll, icepool.d100, icepool.d100)
    armed = {"gear": {"bonus": 10}, "power_used": "Sprinter", "skill": "move"}
    sides = {
        side: armed | {"character": sheet(move=skill) | {"mutations": [{"name": "Sprinter"}]}}
        for side, skill in (("attacker", 50), ("defender", 25))
    }
    calculated = odds(ROUTE, sides)["winner"]
    assert_close(calculated, {who: float(die.probability(who)) for who in die.outcomes()})
    assert_matches_seeded_runs(ROUTE, sides, lambda rolled: rolled["winner"], calculated, runs=1500)
