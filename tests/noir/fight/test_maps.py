"""What is Noir's own on a map: blind fire, sweeps, charges, shoves, and labels in a view."""

from tests.geometry.plain import at
from tests.noir.fight.cast import (
    HIT,
    KNIFE,
    MISS,
    PISTOL,
    ROUTE,
    TOMMY_GUN,
    ada,
    bo,
    cy,
    default,
    forbidden,
    go_on,
    shoot,
    strike,
)
from tests.noir.sheets import DYING
from tests.support.calls import refusal, result
from tests.support.fights import combatant, offered

SCREEN = {"points": [at(5, -3), at(5, 3)]}
RUNNER = {"movement": 8, "melee": 10, "firearms": 10}


def on_a_map(walls, *combatants, **fields):
    return result(ROUTE, {"combatants": combatants, "map": {"walls": walls}, "rng": {"dice": {}}} | fields)


def test_only_blind_fire_needs_no_sight_and_nobody_shoots_back_at_it():
    state = on_a_map([SCREEN], ada(PISTOL, at=at(0, 0)), bo(PISTOL, at=at(9, 0), control="ask"))
    assert {each["mode"] for each in offered(state) if each["type"] == "shoot"} == {"blind"}
    assert forbidden(state, shoot()) == "fight.sight"
    assert {each["type"] for each in offered(go_on(state, shoot("blind")))} == {"defend", "trust_luck"}


def test_a_shooter_steps_round_the_corner_and_fires():
    state = on_a_map([SCREEN], ada(PISTOL, at=at(0, 1), skills=RUNNER), bo(at=at(9, 1)))
    shot = default(state)
    assert (shot["type"], shot["destination"]) == ("shoot", at(4.97, 3.03))
    assert go_on(state, shot, **MISS)["events"][0]["path"] == [at(0, 1), at(4.97, 3.03)]


def test_a_blow_needs_a_way_within_the_metres():
    far = on_a_map([SCREEN], ada(KNIFE, at=at(1, 0), skills=RUNNER), bo(at=at(9, 0)))
    assert forbidden(far, strike()) == "noir.reach"
    assert default(far)["toward"] == "bo"
    near = on_a_map([], ada(KNIFE, at=at(1, 0), skills=RUNNER), bo(at=at(9, 0)))
    assert combatant(go_on(near, strike(), **MISS), "ada")["at"] == at(7.5, 0)


def test_a_sweep_takes_each_targets_own_range_cover_and_sight():
    gun = TOMMY_GUN | {"recoil": 0, "short_range": 10, "effective_range": 30}
    crate = {"points": [at(-1, 15), at(1, 15)], "blocks": "movement", "cover": 5}
    state = on_a_map([crate], ada(gun, at=at(0, 0)), bo(at=at(8, 0)), cy(at=at(0, 20)))
    (report, *_) = go_on(state, shoot("sweep", targets=["cy"]), check=[1, 2], defender_check=[5, 6, 5, 6])["events"]
    margins = [report["check"]["total"] - each["check"]["total"] for each in report["exchanges"]]
    assert margins == [3 - 11, (3 - 2) - (11 + 5)]
    walled = go_on(state, {"type": "map", "map": {"walls": [SCREEN]}})
    assert forbidden(walled, shoot("sweep", target="cy", targets=["bo"])) == "fight.sight"


def test_a_shove_ends_at_a_wall():
    state = go_on(on_a_map([SCREEN], ada(at=at(3, 0)), bo(at=at(4, 0), cover=2)), strike("shove"), **HIT)
    assert [(each["type"], each["path"]) for each in state["events"][:3] if each["actor"] == "bo"][-1] == (
        "shoved",
        [at(4, 0), at(4.9, 0)],
    )
    assert state["events"][0]["settled"]


def test_a_wall_that_comes_between_ends_a_hold():
    door = SCREEN | {"id": "door", "open": True}
    state = go_on(on_a_map([door], ada(at=at(4.5, 0)), bo(at=at(5.5, 0))), strike("hold"), **HIT)
    assert combatant(state, "bo")["held_by"] == "ada"
    assert combatant(go_on(state, {"type": "map", "close": ["door"]}), "bo")["held_by"] is None


def test_a_view_has_no_chance_against_an_enemys_defence():
    state = on_a_map([], ada(PISTOL, at=at(0, 0)), bo(at=at(9, 0)), views=["ada"])
    whole, seen = state["decision"]["options"][0], state["views"][0]["decision"]["options"][0]
    assert whole["event"] == seen["event"]
    assert whole["label"].startswith(seen["label"].removesuffix(")") + ", ")
    assert not any("%" in each["label"] for each in state["views"][0]["decision"]["options"])


def test_a_player_may_take_the_cover_that_is_offered_and_no_other():
    body = {"fight": on_a_map([], ada(at=at(0, 0)), bo(at=at(9, 0)))["fight"], "acting_for": ["ada"]}
    assert result(ROUTE, body | {"events": [{"type": "move", "cover": 5}]})
    assert (
        refusal(ROUTE, body | {"events": [{"type": "move", "cover": 7}]}, "forbidden")["pointer"] == "/events/0/cover"
    )
    assert refusal(ROUTE, body | {"events": [strike(cover=5)]}, "forbidden")


def test_a_check_to_stabilise_an_enemy_is_the_helpers_to_see():
    cast = [ada(skills={"medicine": 17}), bo(state=DYING), cy()]
    body = {"combatants": cast, "events": [{"type": "stabilize", "target": "bo"}], "views": ["ada", "bo"]}
    told = [" ".join(step["text"] for step in view["steps"]) for view in result(ROUTE, body)["views"]]
    assert [("medicine 17" in each, "Stabilised wounds" in each) for each in told] == [(True, False), (False, True)]
