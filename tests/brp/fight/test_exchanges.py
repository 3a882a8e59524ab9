"""Parries, choices and stunts."""

from tests.brp.combat.fighters import named, rifle
from tests.brp.fight.cast import (
    ROUTE,
    act,
    deciding,
    end,
    foe,
    forbidden_by,
    go_on,
    hero,
    kinds,
    opened,
    sheet_of,
    strike,
    target_of,
)
from tests.support.calls import refusal, reply
from tests.support.fights import combatant, offered

MISSES = {"check": [90], "defender_check": [90]}


def parry(actor="b", **fields):
    return act("parry", actor=actor, **fields)


def test_an_attack_waits_for_the_reaction_and_is_reported_again_when_settled():
    state = go_on(opened(hero(), foe("Machete", "Revolver", control="ask")), strike())
    assert [(each["type"], each["settled"]) for each in state["events"]] == [("attack", False)]
    assert [(each["type"], each.get("weapon")) for each in offered(state)] == [
        ("parry", None),
        ("parry", 0),
        ("no_reaction", None),
    ]
    assert forbidden_by(state, act("end_turn")) == forbidden_by(state, act("choose")) == "fight.decision"
    assert forbidden_by(state, act("leave", target="a")) == "fight.game_master"
    state = go_on(state, act("no_reaction"), check=[30], damage=[4])
    assert [(each["type"], each["actor"], each["damage"]) for each in state["events"]] == [
        ("no_reaction", "b", None),
        ("attack", "a", 4),
    ]


def test_a_parry_costs_this_rounds_action_and_there_is_one_a_round():
    state = go_on(
        opened(hero(), hero(id="c", initiative=15), foe(control="ask")), strike(then_end=True), parry(), **MISSES
    )
    state = go_on(state, strike(then_end=True), check=[90])
    assert (deciding(state), forbidden_by(state, strike("a"))) == (("b", "turn"), "brp.fight.turn")
    assert "attack" in kinds(go_on(state, *end("b", "a", "c")))


def test_a_parry_after_ones_action_costs_the_next_rounds():
    state = go_on(opened(foe(initiative=30, control="ask"), hero()), strike("a", then_end=True), check=[90])
    state = go_on(state, strike(then_end=True), parry(), **MISSES)
    assert (state["fight"]["round"], forbidden_by(state, strike("a"))) == (2, "brp.fight.turn")


def test_four_armed_has_two_attacks_and_parries_in_all():
    start = opened(hero(), foe(control="ask", mutations=named("Four-Armed")), hero(id="c", initiative=5))
    state = go_on(start, strike(then_end=True), parry(), **MISSES)
    attacked = go_on(state, strike("a"), strike(actor="c"), check=[90, 90])
    assert deciding(attacked) == ("c", "turn")
    twice = go_on(state, *end("b"), strike(actor="c"), parry(), **MISSES)
    assert not combatant(twice, "b")["action_owed"]


def test_nobody_is_asked_to_parry_a_shot_without_a_power_for_it():
    assert deciding(go_on(opened(hero("Revolver"), foe(control="ask")), strike(weapon=0), check=[90])) == ("a", "turn")
    magnet = foe(control="ask", mutations=named("Human Magnet"))
    state = go_on(opened(hero("Revolver"), magnet), strike(weapon=0))
    assert [each.get("power") for each in offered(state)] == ["human_magnet", None]


def test_a_defender_who_wins_chooses_and_throws_the_counterattack():
    state = go_on(
        opened(hero("Machete"), foe(control="ask")), strike(weapon=0), parry(), check=[20], defender_check=[45]
    )
    assert deciding(state) == ("b", "choice")
    assert [each["choices"] for each in offered(state)] == [["miss"], ["disarm"], ["counterattack"]]
    body = {"fight": state["fight"], "events": [act("choose", choices=["counterattack"])]}
    answer = reply(ROUTE, body, counterattack=[3], damage=[1, 1])
    assert [(roll["purpose"], roll["actor"]) for roll in answer["rolls"]] == [("counterattack", "b"), ("damage", "a")]
    assert [sheet_of(answer["result"], id)["hit_points"] for id in "ab"] == [17, 17]


def test_an_automatic_parry_is_taken_between_the_events_and_stops_the_blow():
    start = opened(hero(), foe(tactics={"parry": "always"}))
    state = go_on(start, strike(), act("end_turn"), check=[20], defender_check=[45])
    assert [each["type"] for each in state["events"]] == ["attack", "parry", "end_turn"]
    assert (state["events"][0]["settled"], state["events"][0]["hit"]) == (True, False)


def test_a_disarmed_weapon_is_unusable_until_it_is_picked_up():
    start = opened(hero("Machete"), foe(control="ask"))
    state = go_on(start, strike(weapon=0), parry(choices=["disarm"]), *end("a", "b"), check=[90], defender_check=[45])
    assert forbidden_by(state, strike(weapon=0)) == "brp.fight.dropped"
    assert (
        target_of(go_on(state, act("pick_up", weapon=0), strike(weapon=0), act("no_reaction", actor="b"), check=[90]))
        == 60
    )


def test_a_perfect_hit_does_extra_damage_for_every_grade_by_default():
    assert (
        go_on(opened(hero(), foe()), strike(), check=[22], damage=[1], extra_damage=[2, 3])["events"][0]["damage"] == 6
    )


def test_the_knocked_down_fight_worse_are_easier_to_hit_and_cannot_move():
    state = go_on(opened(hero("Revolver"), foe()), strike(choices=["knock_down"], then_end=True), check=[30])
    assert forbidden_by(state, act("move")) == forbidden_by(state, act("flee")) == "brp.fight.prone"
    assert target_of(go_on(state, strike("a"), check=[90])) == 30
    assert target_of(go_on(state, act("stand_up"), strike("a"), check=[90])) == 50
    assert target_of(go_on(state, *end("b"), strike(actor="a"), check=[90])) == 70
    assert target_of(go_on(state, *end("b"), strike(actor="a", weapon=0), check=[90])) == 65


def test_the_held_can_only_break_free_and_the_grappler_only_strike_them():
    start = opened(hero("Machete"), foe(), foe(id="c", initiative=5))
    state = go_on(start, strike(choices=["grapple"], then_end=True), check=[30])
    assert kinds(state) == {"break_free", "end_turn"}
    assert combatant(go_on(state, act("break_free"), check=[40], defender_check=[30]), "b")["held_by"] is None
    state = go_on(state, act("break_free"), *end("c"), check=[30], defender_check=[40])
    assert [(each["target"], each["weapon"]) for each in offered(state) if each["type"] == "attack"] == [("b", None)]
    state = go_on(state, act("damage", targets=["a"], damage=20, kind="mental"))
    assert combatant(state, "b")["held_by"] is None


def test_bursts_at_two_targets_stop_at_each_choice():
    start = opened(hero(rifle(12), control="ask"), foe(), foe(id="c", initiative=5))
    state = go_on(start, strike(weapon=0, bursts=1, other_targets=[{"target": "c"}]), check=[30])
    state = go_on(state, act("choose", choices=["damage"]), burst=[4], damage=[1, 1], check=[31])
    assert (deciding(state), sheet_of(state, "b")["hit_points"]) == (("a", "choice"), 11)
    state = go_on(state, act("choose", choices=["knock_down"]), burst=[5])
    assert (combatant(state, "c")["prone"], sheet_of(state, "a")["weapons"][0]["ammunition"]) == (True, 3)


def test_a_touch_is_parried_and_its_choice_outlives_a_misfire():
    start = opened(hero(mutations=named("Electric")), foe(control="ask"))
    state = go_on(
        start, act("power", power="Electric", target="b"), parry(), check=[99], defender_check=[45], mishap=[4]
    )
    state = go_on(state, act("choose", choices=["counterattack"]), counterattack=[6])
    assert (sheet_of(state, "a")["hit_points"], state["events"][-1]["success"]) == (14, False)


def test_an_ally_who_inspires_spends_an_action_and_throws_their_own_die():
    start = opened(hero(), foe(), hero(id="c", initiative=5, skills={"inspire": 60}))
    answer = reply(
        ROUTE, {"fight": start["fight"], "events": [strike(ally="c")]}, check=[90], ally_check=[60], damage=[2]
    )
    assert [roll["actor"] for roll in answer["rolls"]] == ["a", "c", "a"]
    assert (answer["result"]["events"][0]["damage"], combatant(answer["result"], "c")["action_spent"]) == (2, True)


def test_a_dog_bites_within_10_m_of_its_handler():
    handler = hero(position=0, skills={"sic_a_dog": 60}, dog={"strength": 11, "agility": 14})
    start = opened(handler, foe(position=10), foe(id="c", position=11))
    assert go_on(start, strike(dog=True), check=[60], damage=[3, 4])["events"][0]["damage"] == 7
    assert forbidden_by(start, strike("c", dog=True)) == "brp.range"


def test_a_refusal_points_into_the_event():
    fight = opened(hero({"name": "Machete", "bonus": 0}), foe())["fight"]
    problem = refusal(ROUTE, {"fight": fight, "events": [strike(weapon=0)]}, "not_allowed")
    assert (problem["rule"], problem["pointer"]) == ("brp.gear_broken", "/events/0/weapon")
    assert (
        refusal(ROUTE, {"fight": fight, "events": [strike(weapon=3)]}, "conflicting_fields")["pointer"]
        == "/events/0/weapon"
    )
