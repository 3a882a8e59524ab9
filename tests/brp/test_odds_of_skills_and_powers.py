"""Worked out by hand from the d100: of the rolls 1 to n, those that are doubles are perfect."""

import pytest

from tests.support.calls import odds, refusal

PYRO = {"attributes": {"strength": 11}, "mutations": [{"name": "Pyrokinesis"}], "skills": {"Pyrokinesis": 50}}
SNEAK = {"character": {"skills": {"sneak": 50}}, "skill": "sneak"}


def test_a_check_succeeds_as_often_as_its_target():
    assert odds("/brp/check", {"skill": 57, "modifier": -20})["success"][True] == pytest.approx(0.37)


def test_a_skill_is_perfect_on_its_doubles():
    chances = odds("/brp/skill", SNEAK)
    assert (chances["success"][True], chances["perfect"][True]) == pytest.approx((0.5, 0.04))


def test_an_ally_gives_a_skill_a_second_chance():
    chances = odds("/brp/skill", SNEAK | {"ally": {"skill": 50}})
    assert (chances["success"][True], chances["perfect"][True]) == pytest.approx((0.75, 1 - 0.96**2))


def test_a_talent_without_a_roll_has_no_odds():
    body = {"character": {"talents": [{"name": "Butcher"}]}, "talent": "Butcher", "animal_strength": 9}
    assert refusal("/odds/brp/skill", body, "conflicting_fields")["pointer"] == "/talent"


def test_a_power_must_beat_its_target_and_then_does_its_dice():
    target = {"attributes": {"strength": 17}, "skills": {"sense_emotion": 20}, "armor": {"rating": 3}}
    chances = odds("/brp/power", {"character": PYRO, "power": "Pyrokinesis", "targets": [{"character": target}]})
    # The target fails, or succeeds with a lower roll. The 20 equal successes are rolled again.
    wins = (50 * 80 + sum(50 - roll for roll in range(1, 21))) / (10_000 - 20)
    assert chances["success"][True] == pytest.approx(wins)
    assert chances["damage"][18] == pytest.approx(wins / 216)
    assert chances["broken"][True] == pytest.approx(wins * 4 / 216)


def test_an_attack_hits_as_often_as_its_skill():
    body = {"attacker": {"skills": {"fight": 45}}, "defender": {"attributes": {"strength": 12}, "natural_armor": 9}}
    chances = odds("/brp/attack", body)
    assert (chances["hit"][True], chances["damage"][0]) == pytest.approx((0.45, 1))
