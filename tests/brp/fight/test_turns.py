from tests.brp.combat.fighters import named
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
from tests.support.fights import combatant
from tests.support.life import lasting


def test_the_order_is_that_of_initiative_and_a_latecomer_has_no_opening_bonus():
    quick = {"attributes": {"agility": 10}, "mutations": named("Extreme Reflexes"), "initiative": None}
    state = opened(hero(**quick), foe(initiative=None), initiative=[2, 9])
    assert [each["initiative"] for each in state["fight"]["combatants"]] == [17, 9]
    state = go_on(state, act("join", combatant=foe(id="c", **quick)), initiative=[2])
    assert (combatant(state, "c")["initiative"], state["effects"]["order"]) == (12, ["a", "c", "b"])


def test_a_tie_is_rolled_off_by_those_who_are_tied():
    body = {"combatants": [hero(initiative=None), foe(initiative=None)]}
    answer = reply(ROUTE, body, initiative=[4, 4], tie_break=[2, 7])
    assert [roll["actor"] for roll in answer["rolls"]] == ["a", "b", "a", "b"]
    assert answer["result"]["effects"]["order"] == ["b", "a"]


def test_the_initiative_stunt_counts_from_the_next_round():
    state = go_on(
        opened(hero(initiative=11), foe()), *end("a"), strike("a", actor="b", choices=["initiative"]), check=[30]
    )
    assert state["effects"]["order"] == ["a", "b"]
    state = go_on(state, *end("b"))
    assert (state["fight"]["round"], state["effects"]["order"], deciding(state)) == (2, ["b", "a"], ("b", "turn"))


def test_a_turn_is_an_action_and_a_manoeuvre_or_two_manoeuvres():
    start = opened(hero(position=0), foe(position=10))
    assert deciding(go_on(start, act("move", to=-10), act("move", to=-20))) == ("b", "turn")
    assert deciding(go_on(start, act("move", toward="b"), strike(), check=[90])) == ("b", "turn")
    assert forbidden_by(start, act("move", to=11)) == "brp.fight.move"
    state = go_on(opened(hero(), foe()), strike(), check=[90])
    assert (forbidden_by(state, strike()), kinds(state)) == ("brp.fight.turn", {"take_cover", "end_turn"})


def test_a_sprinter_moves_20_m():
    state = go_on(opened(hero(position=0, mutations=named("Sprinter")), foe(position=50)), act("move", toward="b"))
    assert combatant(state, "a")["position"] == 20


def test_a_second_attack_goes_at_the_same_target_and_costs_the_manoeuvre():
    start = opened(hero("Revolver", mutations=named("Four-Armed")), foe(), foe(id="c", initiative=5))
    state = go_on(start, strike(), check=[90])
    assert forbidden_by(state, strike("c")) == "brp.fight.two_attacks"
    assert forbidden_by(state, strike(weapon=0)) == "brp.fight.turn"
    assert deciding(go_on(state, strike(), check=[90])) == ("b", "turn")
    quick = opened(hero("Revolver", mutations=named("Extreme Reflexes")), foe())
    assert deciding(go_on(quick, strike(weapon=0), strike(weapon=0), check=[90, 90])) == ("b", "turn")


def test_aim_holds_for_the_next_shot_of_the_same_turn():
    start = opened(hero("Revolver"), foe())
    assert target_of(go_on(start, act("aim"), strike(weapon=0), check=[90])) == 75
    assert target_of(go_on(start, strike(weapon=0, aim=True), check=[90])) == 75
    assert target_of(go_on(start, act("aim"), *end("a", "b"), strike(weapon=0), check=[90])) == 65


def test_a_scrap_pistol_holds_one_round_and_is_reloaded_from_the_supplies():
    state = opened(hero("Scrap Pistol", supplies={"bullets": 1}), foe())
    state = go_on(state, strike(weapon=0), *end("a", "b"), check=[90])
    assert sheet_of(state, "a")["weapons"][0]["ammunition"] is None
    assert forbidden_by(state, strike(weapon=0)) == "brp.ammunition"
    state = go_on(state, act("reload", weapon=0), strike(weapon=0), *end("b"), check=[90])
    assert sheet_of(state, "a")["supplies"]["bullets"] == 0
    assert forbidden_by(state, act("reload", weapon=0)) == "brp.recovery.supplies"


def test_a_shotgun_fires_twice_and_a_bow_without_end():
    rounds = [strike(weapon=0), *end("a", "b")] * 2
    assert (
        forbidden_by(go_on(opened(hero("Shotgun"), foe()), *rounds, check=[90, 90]), strike(weapon=0))
        == "brp.ammunition"
    )
    assert target_of(go_on(opened(hero("Bow"), foe()), *rounds, strike(weapon=0), check=[90] * 3)) == 55


def test_cover_counts_against_shots_until_its_taker_moves():
    state = go_on(opened(foe(initiative=30), hero("Revolver")), act("take_cover", cover=5, then_end=True))
    assert sheet_of(go_on(state, strike(weapon=0), check=[30], damage=[3, 3]), "b")["hit_points"] == 17
    assert sheet_of(go_on(state, strike(), check=[30], damage=[3]), "b")["hit_points"] == 17
    assert combatant(go_on(state, *end("a"), act("move", actor="b")), "b")["cover"] == 0


def test_fleeing_is_a_move_roll_by_the_nearest_enemys_distance():
    def flight(metres, **fields):
        start = opened(hero(position=0, skills={"move": 40} | fields.pop("skills", {}), **fields), foe(position=metres))
        state = go_on(start, act("flee"), check=[5] * (metres <= 100))
        assert (state["effects"]["fled"], state["effects"]["winner"]) == (["a"], "zone")
        return state["events"][0]["check"] and state["events"][0]["check"]["target"]

    assert [flight(metres) for metres in (0, 4, 5, 30, 31, 100, 101)] == [20, 30, 40, 40, 50, 50, None]
    assert flight(10, mutations=named("Frog Legs", "Sprinter")) == 70
    assert flight(10, talents=named("Barge Through"), skills={"intimidate": 60}) == 60


def test_an_effect_counts_down_at_its_causers_turn_even_if_the_causer_is_gone():
    start = opened(foe(initiative=30), hero(mutations=named("Insect Wings")), hero(id="c", initiative=5))
    state = go_on(start, *end("b"), act("power", actor="a", power="Insect Wings"), act("leave", target="a"), *end("c"))
    assert (state["fight"]["round"], lasting(sheet_of(state, "b"))) == (2, [("buzzed", 10)])
    state = go_on(state, *end("b"))
    assert (deciding(state), sheet_of(state, "b")["ongoing"], sheet_of(state, "c")["ongoing"]) == (
        ("c", "turn"),
        [],
        [],
    )


def test_the_blinded_lose_their_turn_and_are_not_asked_to_parry():
    start = opened(hero(mutations=named("Luminescence")), hero(id="c", initiative=15), foe(control="ask"))
    state = go_on(
        start, act("power", power="Luminescence", then_end=True), strike(actor="c", then_end=True), check=[90]
    )
    assert (state["fight"]["round"], deciding(state), sheet_of(state, "b")["ongoing"]) == (2, ("a", "turn"), [])


def test_acid_burns_as_its_victims_turn_begins_until_it_is_shed():
    start = opened(hero(mutations=named("Acid Spit")), foe(skills={"move": 40}))
    state = go_on(start, act("power", power="Acid Spit", target="b", then_end=True), check=[30], damage=[2], acid=[5])
    assert (sheet_of(state, "b")["hit_points"], state["events"][-1]["changes"][0]["hit_points"]) == (13, -5)
    state = go_on(state, act("shed_acid"), *end("b", "a"), check=[40])
    assert (sheet_of(state, "b")["hit_points"], sheet_of(state, "b")["ongoing"]) == (13, [])


def test_a_lethal_injury_kills_in_the_fight_unless_it_is_treated():
    bleeding = hero(
        id="c", initiative=5, hit_points=0, critical_injuries=[{"id": "neck_artery", "seconds_to_live": 20}]
    )
    start = opened(hero(skills={"heal": 60}), foe(), bleeding)
    assert go_on(start, *end("a", "b"))["effects"]["dead"] == []
    assert go_on(start, *end("a", "b", "a", "b"))["effects"]["dead"] == ["c"]
    state = go_on(
        start, act("treat", target="c"), *end("a", "b"), act("heal", target="c"), healer_check=[50, 60], healing=[4]
    )
    assert (sheet_of(state, "c")["hit_points"], state["effects"]["down"]) == (4, [])


def test_a_side_goes_on_while_someone_may_roll_to_get_up():
    state = opened(hero(), foe(hit_points=0, mutations=named("Manbeast"), skills={"endure": 40}))
    state = go_on(state, *end("a"))
    assert kinds(state) == {"get_up", "end_turn"}
    assert sheet_of(go_on(state, act("get_up"), check=[40], healing=[3]), "b")["hit_points"] == 3
    assert go_on(state, act("get_up"), check=[41])["effects"]["winner"] == "ark"


def test_a_frenzy_lasts_until_its_target_is_down():
    frenzied = hero(kind="animal", ongoing=[{"id": "frenzy", "seconds_left": 10, "amount": 2}])
    state = go_on(opened(frenzied, foe(most=3), foe(id="c", initiative=5)), *end("a", "b", "c"))
    assert forbidden_by(state, act("skill", skill="sneak")) == "brp.frenzy"
    state = go_on(state, strike(), check=[30], damage=[3], defender_critical_injury=[1, 1])
    assert [effect for effect, _ in lasting(sheet_of(state, "a"))] == ["speechless", "mindless"]


def test_a_perfect_sneak_helps_the_next_turns_attack():
    sneak = act("skill", skill="sneak", goal="sneak_attack", then_end=True)
    assert target_of(go_on(opened(hero(skills={"sneak": 40}), foe()), sneak, *end("b"), strike(), check=[22, 90])) == 70


def test_an_explosion_strikes_each_by_its_distance():
    blast = act("damage", targets=["a", "b"], explosion={"blast_power": 9}, position=0)
    state = go_on(opened(hero(position=2), foe(position=20)), blast, damage=[1, 2, 3, 4])
    assert [harm["damage"] for harm in state["events"][0]["harms"]] == [6, 4]


def test_a_dropped_weapon_is_followed_when_the_game_master_takes_another_away():
    state = go_on(
        opened(hero(), foe("Katana", "Machete")), *end("a"), strike("a", actor="b", weapon=1, then_end=True), check=[90]
    )
    state = go_on(state, strike(choices=["drop_item"], then_end=True), check=[30])
    state = go_on(state, act("transition", target="b", events=[act("lose_item", weapon=0)]))
    assert forbidden_by(state, strike("a", weapon=0)) == "brp.fight.dropped"


def test_a_created_combatant_is_checked_before_any_die_and_then_rolled():
    made = {"id": "n", "side": "ark", "initiative": 1, "count": 2, "create": {"kind": "human"}}
    state = opened(foe(), made, attributes=[6] * 15 + [2] * 15)
    assert [sheet_of(state, id)["hit_points"] for id in ("n-1", "n-2")] == [18, 6]
    assert "create" not in combatant(state, "n-1")
    problem = refusal(ROUTE, {"combatants": [made, made | {"id": "m", "create": {"role": "Bosss"}}]}, "unknown_name")
    assert (problem["pointer"], "rolls" in problem) == ("/combatants/1/create/role", False)


def test_a_sheet_without_hit_points_cannot_fight():
    problem = refusal(ROUTE, {"combatants": [hero(), {"id": "b", "side": "zone", "character": {}}]}, "not_allowed")
    assert (problem["rule"], problem["pointer"]) == ("brp.hit_points", "/combatants/1/character")


def test_the_blinded_lose_their_turn_even_if_the_order_changes():
    start = go_on(opened(foe(initiative=30), hero(mutations=named("Luminescence"))), *end("b"))
    state = go_on(start, act("power", power="Luminescence"), act("edit", target="a", initiative=40), *end("a", "a"))
    assert (state["fight"]["round"], deciding(state), sheet_of(state, "b")["ongoing"]) == (3, ("a", "turn"), [])


def test_four_armed_gives_no_second_attack_after_a_shot():
    state = go_on(opened(hero("Revolver", mutations=named("Four-Armed")), foe()), strike(weapon=0), check=[90])
    assert forbidden_by(state, strike()) == "brp.fight.turn"


def test_steps_name_each_target_and_the_sheets_keep_their_own_names():
    ghouls = foe(name="Ghoul") | {"count": 2}
    body = {"combatants": [hero(mutations=named("Spores")), ghouls], "events": [act("power", power="Spores")]}
    answer = reply(ROUTE, body, damage=[1, 2])
    assert [
        id
        for step in answer["steps"]
        for id in ("b-1", "b-2")
        if step["rule"] == "brp.power" and f"Ghoul ({id})" in step["text"]
    ] == ["b-1", "b-2"]
    assert [each["character"]["name"] for each in answer["result"]["fight"]["combatants"]] == [None, "Ghoul", "Ghoul"]


def test_the_game_master_throws_a_hazards_damage():
    body = {"combatants": [hero(armor={"rating": 1}), foe()], "events": [act("damage", targets=["a"], damage="1d6")]}
    assert [roll["actor"] for roll in reply(ROUTE, body, damage=[4], armor_wear=[2])["rolls"]] == [None, "a"]


def test_a_combatant_that_is_created_can_be_edited_at_once():
    made = {"id": "n", "side": "ark", "create": {}}
    body = {"combatants": [foe(), made], "events": [act("edit", target="n", character={"max_hit_points": 7})]}
    assert sheet_of(reply(ROUTE, body | {"rng": {"seed": 1}})["result"], "n")["hit_points"] == 7
