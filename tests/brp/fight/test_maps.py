"""What is Mutant's own on a map and in a view: areas, explosions, the dog, dropped weapons and secrets."""

import json

from tests.brp.fight.cast import ROUTE, act, default, foe, forbidden_by, go_on, hero, sheet_of, strike
from tests.geometry.plain import at
from tests.support.calls import refusal, result
from tests.support.fights import combatant, offered

SCREEN = {"points": [at(2, -3), at(2, 3)]}
FENCE = {"points": [at(2, -30), at(2, 30)], "blocks": "movement", "cover": 3}
BOW, MACHETE = {"name": "Bow"}, {"name": "Machete"}


def placed(combatant, x, y=0, **fields):
    return combatant | {"at": at(x, y)} | fields


def on_a_map(walls, *combatants):
    return result(ROUTE, {"combatants": combatants, "map": {"walls": walls}, "rng": {"dice": {}}})


def seen(state, event, **dice):
    body = {"fight": state["fight"], "events": [event], "views": ["a", "b"], "rng": {"dice": {}}}
    return [[step["text"] for step in view["steps"]] for view in result(ROUTE, body, **dice)["views"]]


def test_an_archer_goes_no_farther_than_to_the_corner_and_shoots():
    state = on_a_map([SCREEN], placed(hero(BOW), 0, 1), placed(foe(), 9, 1))
    assert forbidden_by(state, strike(weapon=0)) == "fight.sight"
    assert default(state, "destination") == ("move", at(1.97, 3.03))
    assert default(go_on(state, act("default")), "weapon") == ("attack", 0)


def test_neither_a_blow_nor_a_dog_gets_through_a_fence():
    state = on_a_map(
        [FENCE],
        placed(hero(MACHETE, dog={"strength": 9, "agility": 9}, skills={"sic_a_dog": 90}), 1.5),
        placed(foe(), 2.5),
    )
    assert forbidden_by(state, strike(weapon=0)) == forbidden_by(state, strike(dog=True)) == "brp.range"
    assert default(state, "toward") == ("move", "b")


def test_an_explosion_takes_each_targets_own_distance_sight_and_cover():
    crate = {"points": [at(-1, 2), at(1, 2)], "blocks": "movement", "cover": 3}
    state = on_a_map([SCREEN, crate], placed(hero(), 0, 3), placed(foe(), 3), placed(foe(id="c", initiative=5), -6))
    blast = act("damage", targets=["a", "b", "c"], explosion={"blast_power": 9}, at=at(0, 0))
    state = go_on(state, blast, damage=[4, 4, 4, 5])
    assert [20 - sheet_of(state, id)["hit_points"] for id in "abc"] == [12 - 3, 0, 5]


def test_an_area_reaches_those_in_sight_and_the_hidden_among_them_stay_unseen():
    user = placed(hero(mutations=[{"name": "Spores"}]), 1)
    behind, lurker = placed(foe(id="c", initiative=5), 3), placed(foe(id="lurker", initiative=4), 1, 1, hidden=True)
    assert not any(
        each["type"] == "power" and each["use"] == "spray" for each in offered(on_a_map([SCREEN], user, behind, lurker))
    )
    state = on_a_map([SCREEN], user, lurker, placed(foe(), 0), behind)
    (event,) = (each for each in offered(state) if each["type"] == "power" and each["use"] == "spray")
    after = result(ROUTE, {"fight": state["fight"], "events": [event], "views": ["a"], "rng": {"seed": 1}})
    assert after["events"][0]["targets"] == ["b", "lurker"]
    assert "lurker" not in json.dumps(after["views"])
    assert [step["actor"] for step in after["views"][0]["steps"] if step["rule"] == "fight.harm"] == ["b"]


def test_a_dropped_weapon_lies_on_the_map():
    state = on_a_map([], placed(hero(), 0), placed(foe(MACHETE), 1))
    state = go_on(state, strike(choices=["drop_item"], then_end=True), check=[12])
    assert combatant(state, "b")["weapon_states"][0]["lies_at_point"] == at(1, 0)
    state = go_on(state, act("edit", target="b", at=at(5, 0)))
    assert forbidden_by(state, act("pick_up", weapon=0)) == "brp.fight.dropped"
    (back,) = (each for each in offered(state) if each.get("destination"))
    assert not go_on(state, back, act("pick_up", weapon=0))["fight"]["combatants"][1]["weapon_states"]


def test_a_view_tells_who_struck_whom_with_what_and_the_damage_taken_but_not_the_armour():
    state = on_a_map([], placed(hero(MACHETE), 0), placed(foe(natural_armor=3), 1))
    striker, struck = map(" ".join, seen(state, strike(weapon=0), check=[12], damage=[6, 5]))
    assert all(words in told for told in (striker, struck) for words in ("a attacks b", "Machete", "9 damage"))
    assert ("50%" in striker, "50%" in struck) == (True, False)
    assert [number in striker for number in ("from 12", " 3 ", "20")] == [False] * 3
    assert all(number in struck for number in ("from 12", " 3 ", "20"))


def test_a_label_in_a_view_has_its_chance_unless_the_targets_power_changes_it():
    small = foe(id="c", initiative=5, kind="animal", animal_powers=[{"name": "Small"}])
    (view,) = result(ROUTE, {"combatants": [hero(BOW), foe(), small], "views": ["a"]})["views"]
    labels = [each["label"] for each in view["decision"]["options"] if each["event"].get("weapon") == 0]
    assert ["%" in each for each in labels[:2]] == [True, False]


def test_a_player_may_not_judge_a_further_targets_cover():
    state = on_a_map(
        [], placed(hero({"name": "Assault Rifle"}), 0), placed(foe(), 9), placed(foe(id="c", initiative=5), 8)
    )
    event = strike(weapon=0, bursts=1, other_targets=[{"target": "c", "cover": 0}])
    problem = refusal(ROUTE, {"fight": state["fight"], "events": [event], "acting_for": ["a"]}, "forbidden")
    assert problem["pointer"] == "/events/0/other_targets/0/cover"


def test_a_player_may_not_spend_an_allys_action():
    ally = placed(hero(id="c", initiative=5, role="Chronicler", skills={"inspire": 50}), 0, 1)
    state = on_a_map([], placed(hero(), 0), placed(foe(), 1), ally)
    body = {"fight": state["fight"], "events": [strike(ally="c")]}
    assert refusal(ROUTE, body | {"acting_for": ["a"]}, "forbidden")["pointer"] == "/events/0/ally"
    assert result(ROUTE, body | {"acting_for": ["a", "c"]})["events"][0]["ally_check"]


def test_a_routine_keeps_its_name_where_a_view_leaves_out_its_chance():
    flurry = {"name": "Flurry", "mechanics": {"routine": ["Machete", "Machete"]}}
    cast = [hero("Machete", traits=[flurry]), foe(kind="animal", animal_powers=[{"name": "Small"}])]
    (view,) = result(ROUTE, {"combatants": cast, "views": ["a"]})["views"]
    assert [each["label"] for each in view["decision"]["options"] if each["event"].get("routine")] == [
        "Attack b: Flurry"
    ]
