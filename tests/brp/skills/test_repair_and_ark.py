from collections import Counter
from itertools import product

import pytest

from regelverk.brp.skills.ark_battle import Pool
from tests.support.calls import refusal, result
from tests.support.odds import assert_close

GEARHEAD = {
    "skills": {"jury_rig": 50},
    "weapons": [{"name": "Unarmed"}, {"name": "Revolver", "bonus": 2}],
    "gear": [{"name": "Wrench", "bonus": 10}, {"name": "Lamp", "bonus": 0, "max_bonus": 5}],
}


def test_a_repaired_weapon_is_put_back_on_the_sheet_and_a_perfect_adds_nothing():
    repaired = result("/brp/repair", {"character": GEARHEAD, "weapon": 1}, check=[44], repair=[2, 3])
    assert (repaired["character"]["weapons"][1]["bonus"], repaired["restored"], repaired["bonus"]) == (7, 5, 7)


def test_an_item_is_repaired_up_to_its_first_bonus_with_the_help_of_a_tool():
    repaired = result("/brp/repair", {"character": GEARHEAD, "item": 1, "tool": 0}, check=[60], repair=[6, 6])
    assert [item["bonus"] for item in repaired["character"]["gear"]] == [10, 5]


def test_an_ally_saves_a_fumbled_repair_but_not_the_tool():
    body = {"character": GEARHEAD, "item": 1, "tool": 0, "ally": {"skill": 40}}
    repaired = result("/brp/repair", body, check=[66], gear_damage=[3], ally_check=[40], repair=[1, 1])
    assert [item["bonus"] for item in repaired["character"]["gear"]] == [7, 2]


@pytest.mark.parametrize(
    ("body", "code", "pointer"),
    [
        ({}, "conflicting_fields", "/weapon"),
        ({"weapon": 1, "item": 1}, "conflicting_fields", "/item"),
        ({"weapon": 2}, "conflicting_fields", "/weapon"),
        ({"item": 1, "tool": 1}, "conflicting_fields", "/tool"),
        ({"weapon": 1, "tool": 1}, "not_allowed", "/tool"),
        ({"vehicle": {"name": "Bus"}}, "not_allowed", "/vehicle"),
        ({"character": {}, "gear": {"bonus": 1, "max_bonus": 5}}, "not_allowed", "/character/skills"),
    ],
)
def test_a_repair_that_cannot_be_made_is_refused(body, code, pointer):
    assert refusal("/brp/repair", {"character": GEARHEAD} | body, code)["pointer"] == pointer


@pytest.mark.parametrize(
    ("points", "roll", "done"), [(5, 51, 0), (5, 55, 0), (5, 50, 1), (5, 11, 2), (2, 44, 2), (1, 44, 1)]
)
def test_work_takes_off_one_point_or_on_a_perfect_two(points, roll, done):
    worked = result("/brp/ark/work", {"character": GEARHEAD, "skill": "Mecka", "work_points": points}, check=[roll])
    assert (worked["work_done"], worked["work_points"], worked["finished"]) == (done, points - done, points == done)


def test_a_finished_project_takes_no_more_work():
    body = {"character": GEARHEAD, "skill": "Mecka", "work_points": 0}
    assert refusal("/brp/ark/work", body, "not_allowed")["rule"] == "brp.ark.work"


def test_rerolls_stop_when_every_die_shows_one_or_six():
    body = {"attacker": {"rating": 3, "rerolls": 9}, "defender": {"rating": 0}}
    fought = result("/brp/ark/battle", body, attacker=[6, 2, 5, 1, 3, 6])
    assert (fought["attacker"], fought["margin"]) == ({"sixes": 2, "ones": 1, "rerolls": 2, "dice_left": 0}, 2)


def test_a_battle_goes_on_from_the_sixes_and_ones_of_an_earlier_reply():
    body = {"attacker": {"rating": 1, "sixes": 1}, "defender": {"rating": 5, "sixes": 2, "ones": 1}}
    fought = result("/brp/ark/battle", body, defender=[6, 1])
    assert (fought["defender"]["sixes"], fought["defender"]["ones"], fought["margin"]) == (3, 2, -2)


def test_a_side_cannot_keep_more_dice_than_it_has():
    body = {"attacker": {"rating": 1}, "defender": {"rating": 2, "sixes": 2, "ones": 1}}
    assert refusal("/brp/ark/battle", body, "conflicting_fields")["pointer"] == "/defender/rating"


def test_the_readings_of_a_pool_are_those_of_every_throw():
    throws = Counter((faces.count(6), faces.count(1)) for faces in product(range(1, 7), repeat=3))
    assert_close(Pool(3).readings(), {reading: count / 216 for reading, count in throws.items()})
