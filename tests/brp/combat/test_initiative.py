import pytest

from tests.brp.combat.fighters import named
from tests.support.calls import result

INITIATIVE = "/brp/initiative"


def combatant(agility=10, **sheet):
    return {"character": {"attributes": {"agility": agility}} | sheet}


@pytest.mark.parametrize(
    ("one", "opening", "initiative"),
    [
        (combatant(), True, 14),
        (combatant(mutations=named("Extreme Reflexes")), True, 19),
        (combatant(mutations=named("Extreme Reflexes")), False, 14),
        (combatant(mutations=[{"name": "Extreme Reflexes", "locked": True}]), True, 14),
        (combatant(animal_powers=named("Fast Reflexes")), False, 19),
        (combatant(ongoing=[{"id": "measured_enemy", "amount": 3}]), True, 17),
        (combatant() | {"surprise": True, "bonus": 1}, True, 17),
    ],
)
def test_initiative_is_agility_and_a_d10_with_what_helps(one, opening, initiative):
    (turn,) = result(INITIATIVE, {"combatants": [one], "opening": opening}, initiative=[4])["order"]
    assert turn["initiative"] == initiative


def test_only_those_who_tie_again_roll_again():
    order = result(INITIATIVE, {"combatants": [combatant()] * 3}, initiative=[5] * 3, tie_break=[7, 2, 7, 1, 3])[
        "order"
    ]
    assert [(turn["position"], turn["initiative"]) for turn in order] == [(2, 15), (0, 15), (1, 15)]


def test_the_broken_keep_a_place():
    broken = combatant(ref="b", max_hit_points=5, hit_points=0)
    (turn,) = result(INITIATIVE, {"combatants": [broken]}, initiative=[0])["order"]
    assert (turn["ref"], turn["initiative"], turn["can_act"]) == ("b", 20, False)


def test_the_largest_group_of_equals_gets_a_whole_order():
    order = result(INITIATIVE, {"combatants": [combatant()] * 200, "rng": {"seed": "horde"}})["order"]
    assert sorted(turn["position"] for turn in order) == list(range(200))
    assert [turn["initiative"] for turn in order] == sorted((turn["initiative"] for turn in order), reverse=True)


def test_a_missing_agility_counts_as_0_and_loses_a_tie():
    combatants = [{"character": {}}, {"character": {"attributes": {"agility": 5}}}]
    order = result(INITIATIVE, {"combatants": combatants}, initiative=[8, 3])["order"]
    assert [(turn["position"], turn["initiative"]) for turn in order] == [(1, 8), (0, 8)]
