"""When effects begin, bite and end."""

from random import Random

import pytest

from tests.brp.combat.fighters import named
from tests.brp.fight.cast import ROUTE, act, deciding, default, end, foe, go_on, hero, kinds, opened, sheet_of, strike
from tests.fight.games import Mutant
from tests.fight.test_clocks import pass_a_turn
from tests.support.calls import reply, result

SONAR = {"mutations": named("Sonar")}


def power(name, actor="a", **fields):
    return act("power", actor=actor, power=name, targets=["b"], then_end=True) | fields


def effects_on(state, id):
    return [each["id"] for each in sheet_of(state, id)["ongoing"]]


def test_a_shorter_effect_from_someone_slower_does_not_stretch_the_first():
    state = opened(hero(**SONAR), foe(), hero(id="c", initiative=5, **SONAR))
    state = go_on(state, power("Sonar"), *end("b"), power("Sonar", "c"), *end("a"), duration=[2, 1])
    assert effects_on(state, "b")
    state = go_on(state, *end("b", "c", "a"))
    assert (state["fight"]["round"], deciding(state), effects_on(state, "b")) == (3, ("b", "turn"), [])


def test_a_misfire_in_a_parry_before_ones_turn_costs_the_next_round_too():
    state = opened(hero("Revolver"), foe(control="ask", mutations=named("Extreme Reflexes")))
    events = strike(weapon=0, then_end=True), act("parry", actor="b"), *end("a")
    state = go_on(state, *events, check=[95], defender_check=[88], defender_mishap=[2])
    assert (state["fight"]["round"], deciding(state)) == (3, ("a", "turn"))


def test_whoever_enters_blinded_loses_the_first_turn():
    state = opened(hero(ongoing=[{"id": "blinded", "seconds_left": 10}]), foe())
    assert (state["fight"]["round"], deciding(state)) == (1, ("b", "turn"))


def afflicted(state, id, /, **effect):
    return go_on(state, act("edit", target=id, character=sheet_of(state, id) | {"ongoing": [effect]}))


def test_a_round_of_blindness_from_the_game_master_costs_the_turn_under_way_and_no_more():
    state = afflicted(opened(hero(), foe()), "a", id="blinded", seconds_left=10)
    assert deciding(state) == ("b", "turn")
    state = go_on(state, *end("b"))
    assert (state["fight"]["round"], deciding(state)) == (2, ("a", "turn"))


def test_after_the_action_it_costs_the_next_turn():
    state = afflicted(go_on(opened(hero(), foe()), strike(), check=[95]), "a", id="blinded", seconds_left=10)
    state = go_on(state, *end("b"))
    assert (state["fight"]["round"], deciding(state)) == (2, ("b", "turn"))


def test_two_rounds_of_damage_from_the_game_master_strike_twice():
    state = opened(hero(), foe())
    unhurt = sheet_of(state, "a")["hit_points"]
    state = afflicted(state, "a", id="embers", seconds_left=20, mechanics={"damage": "1"})
    assert sheet_of(go_on(state, *end("a", "b") * 4), "a")["hit_points"] == unhurt - 2


BURNING = {"damage": "1", "ignores_armor": True}
BURN = {"id": "burning", "modifier": -10, "mechanics": BURNING}


def toll(state, id="a"):
    """The hit points that an effect takes in all, and the actions that are chosen under it."""
    turns = 0
    while state["fight"]["round"] < 7:
        acts = deciding(state)[0] == id and "attack" in kinds(state)
        turns += acts and bool(effects_on(state, id))
        state = go_on(state, act("end_turn"))
    return 20 - sheet_of(state, id)["hit_points"], turns


@pytest.mark.parametrize("rounds", [1, 2, 3])
@pytest.mark.parametrize("earlier", [[], [act("skill", skill="move")], end("a")])
def test_damage_and_a_modifier_from_the_game_master_last_equally_long(earlier, rounds):
    state = go_on(opened(hero(), foe()), *earlier, **({"check": [95]} if earlier and earlier != end("a") else {}))
    state = afflicted(state, "a", id="burning", seconds_left=10 * rounds, modifier=-10, mechanics=BURNING)
    assert toll(state) == (rounds, rounds)


def test_damage_that_stops_actions_costs_as_many_turns_as_hit_points():
    state = afflicted(
        opened(hero(), foe()), "a", id="fit", seconds_left=20, mechanics=BURNING | {"stops_actions": True}
    )
    state = go_on(state, *end("b", "b"))
    assert (state["fight"]["round"], deciding(state), sheet_of(state, "a")["hit_points"]) == (3, ("a", "turn"), 18)


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_rage_that_costs_its_user_hit_points_costs_them_in_its_first_round_too(rounds):
    lasting = BURNING | {"id": "rage", "modifier": 20, "duration": str(rounds)}
    rage = {
        "name": "Rage",
        "mechanics": {"uses": [{"id": "rage", "action": False, "targets": 0, "effects": [{"lasting": lasting}]}]},
    }
    state = go_on(opened(hero(traits=[rage]), foe()), act("power", power="Rage"))
    assert toll(state) == (rounds, rounds)


def test_what_shaking_off_the_game_masters_damage_gives_counts_the_turn_under_way():
    grit = {"name": "Grit", "mechanics": {"when_shaken_off": {"id": "grit", "modifier": 10, "duration": "2"}}}
    state = opened(hero(talents=[grit], skills={"shake_it_off": 50}), foe())
    state = go_on(state, act("damage", damage=3, targets=["a"]), shake_it_off=[41], damage_reduction=[3])
    assert toll(state) == (0, 2)


@pytest.mark.parametrize("victim", ["a", "b"])
def test_venom_from_the_game_master_strikes_in_the_next_round(victim):
    state = go_on(afflicted(opened(hero(), foe()), victim, id="venom"), *end("a"))
    assert sheet_of(go_on(state, *end("b", "a"), venom=[4]), victim)["hit_points"] == 16


def test_a_second_dose_of_venom_does_not_put_off_the_first():
    fang = {"name": "Fang", "damage": "1", "mechanics": {"attack": {"effects": [{"lasting": {"id": "venom"}}]}}}
    state = go_on(opened(hero(weapons=[fang]), foe()), strike(weapon=0, then_end=True), *end("b"), check=[41])
    before = sheet_of(state, "b")["hit_points"]
    state = go_on(state, strike(weapon=0, then_end=True), check=[41], venom=[4])
    assert sheet_of(state, "b")["hit_points"] == before - 1 - 4


@pytest.mark.parametrize(("rounds", "turns"), [(1, 0), (1, 1), (3, 1), (3, 2)])
def test_an_effect_leaves_the_fight_with_the_rounds_that_it_has_not_cost(rounds, turns):
    state = afflicted(opened(hero(), foe()), "b", id="burning", seconds_left=10 * rounds, mechanics=BURNING)
    sheet = sheet_of(go_on(state, *end("a", "b", "a")[: max(0, 2 * turns - 1)], act("end")), "b")
    left = sum(each["seconds_left"] for each in sheet["ongoing"])
    assert (20 - sheet["hit_points"], left) == (turns, 10 * (rounds - turns))


def burning_for(rounds):
    """The victim's first turn under it has begun."""
    state = afflicted(opened(hero(), foe(), foe(id="c", initiative=5)), "b", **BURN | {"seconds_left": 10 * rounds})
    return go_on(state, *end("a"))


@pytest.mark.parametrize(("rounds", "passed"), [(1, 1), (2, 1), (2, 5), (4, 2)])
def test_time_that_the_game_master_passes_does_not_repeat_a_round(rounds, passed):
    time = act("transition", target="b", events=[act("pass_time", amount=passed, unit="rounds")])
    assert toll(go_on(burning_for(rounds), time), "b")[0] == rounds


def test_an_effect_that_is_edited_but_for_its_time_runs_on():
    assert toll(afflicted(burning_for(2), "b", **BURN | {"seconds_left": 20, "modifier": -20}), "b") == (2, 2)


def test_whoever_leaves_has_only_the_rounds_that_are_to_come():
    def rounds_and_damage(state):
        return sheet_of(state, "b")["ongoing"][0]["seconds_left"] // 10, 20 - sheet_of(state, "b")["hit_points"]

    state = go_on(burning_for(3), act("leave", target="b"))
    assert rounds_and_damage(state) == (2, 1)
    assert rounds_and_damage(go_on(state, *end("c", "a", "c"))) == (1, 2)


def test_a_turn_that_an_edit_takes_is_told():
    state = opened(hero(), foe())
    blind = act(
        "edit", target="a", character=sheet_of(state, "a") | {"ongoing": [{"id": "blinded", "seconds_left": 10}]}
    )
    steps = reply(ROUTE, {"fight": state["fight"], "events": [blind]})["steps"]
    assert "a loses the turn to the effect “Blinded”." in [step["text"] for step in steps]


def test_the_dead_have_no_place_in_the_order_that_is_told():
    state = opened(hero(), foe(), foe(id="c", initiative=5, dead=True, hit_points=0))
    joining = {"fight": state["fight"], "events": [act("join", combatant=foe(id="d", initiative=1))]}
    assert "The order is a, b and d." in [step["text"] for step in reply(ROUTE, joining)["steps"]]


def test_venom_waits_for_the_round_after_the_bite():
    state = opened(hero(kind="animal", animal_powers=named("Venomous")), foe())
    state = go_on(state, strike(then_end=True), check=[41], damage=[3])
    assert (deciding(state), sheet_of(state, "b")["hit_points"]) == (("b", "turn"), 17)
    assert sheet_of(go_on(state, *end("b", "a"), venom=[4]), "b")["hit_points"] == 13


def test_venom_counts_for_the_biter():
    biter = hero(kind="animal", animal_powers=named("Venomous"), skills={"fight": 100})
    cast = [biter, foe(most=30, skills={"fight": 0})]
    mean = reply(f"/simulate{ROUTE}", {"combatants": cast, "runs": 10, "seed": "venom"})["mean"]
    assert mean["damage_dealt"]["a"] == mean["damage_taken"]["b"] == 30


def test_time_goes_on_for_a_victim_who_has_left():
    state = opened(hero(mutations=named("Luminescence")), foe(), foe(id="c", initiative=15))
    state = go_on(state, power("Luminescence", use="blind"), act("leave", target="b"))
    assert effects_on(state, "b") == ["blinded"]
    assert effects_on(go_on(state, *end("c", "a", "c")), "b") == []


def test_a_causer_who_comes_back_has_a_turn_in_that_round():
    state = opened(hero(mutations=named("Insect Wings")), foe(), hero(id="c", initiative=5))
    state = go_on(state, power("Insect Wings"), act("leave", target="a"), *end("b", "c"))
    state = go_on(state, act("edit", target="a", fled=False), *end("b"))
    assert (state["fight"]["round"], deciding(state)) == (2, ("a", "turn"))


def test_measure_enemy_moves_its_user_up_from_the_next_round():
    state = opened(hero(kind="animal", skills={"measure_enemy": 60}), foe(initiative=21))
    measure = act("skill", actor="a", skill="measure_enemy", picks=["initiative"] * 2, then_end=True)
    state = go_on(state, *end("b"), measure, check=[22])
    assert (state["fight"]["round"], state["effects"]["order"]) == (2, ["a", "b"])


def test_nobody_parries_in_a_frenzy():
    raging = foe(control="ask", kind="animal", ongoing=[{"id": "frenzy", "seconds_left": 10, "amount": 2}])
    assert deciding(go_on(opened(hero(), raging), strike(then_end=True), check=[95])) == ("b", "turn")


def test_an_animal_that_the_beast_takes_over_flees():
    state = opened(hero(kind="animal", animal_powers=named("Predator")), foe())
    state = go_on(state, strike(then_end=True), *end("b"), check=[88], mishap=[1], mishap_effect=[2, 2])
    assert default(state) == "flee"


def test_two_days_of_being_fed_heal_as_two_rations():
    days = act("pass_time", amount=2, unit="days", fed=True, watered=True)
    body = {"character": {"attributes": {"strength": 12}, "hit_points": 1}, "events": [days]}
    assert result("/brp/transition", body, healing=[3, 4])["character"]["hit_points"] == 8


@pytest.mark.parametrize("seed", range(20))
def test_a_power_of_n_rounds_costs_n_turns_wherever_its_user_stands_or_goes(seed):
    random = Random(seed)
    sides = {"pillar-a": "a", "pillar-b": "b", "b": "a", "extra": "b"}
    cast = [hero(id=id, side=side, initiative=random.randint(1, 30), **SONAR) for id, side in sides.items()]
    state, n = opened(*cast), random.randint(1, 3)
    while deciding(state)[0] != "extra":
        state = go_on(state, act("end_turn"))
    states = [go_on(state, power("Sonar", "extra", then_end=False), duration=[n])]
    while (cost := Mutant.cost("b", states)) is None:
        states.append(pass_a_turn(Mutant, states[-1], random))
    assert cost == n


def test_the_end_of_a_hold_is_not_told_as_the_step_of_someone_who_has_left():
    def tellers(**sheet):
        state = go_on(opened(hero(), foe(), foe(id="c", initiative=5, **sheet)), act("leave", target="c"))
        state["fight"]["combatants"][1]["held_by"] = "a"
        body = {"fight": state["fight"], "events": [act("edit", target="b", side="ark")]}
        return [step["actor"] for step in reply(ROUTE, body)["steps"] if step["rule"] == "brp.fight.grapple"]

    assert tellers(ongoing=[{"id": "shaken", "modifier": -10}]) == tellers() == [None]
