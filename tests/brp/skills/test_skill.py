import pytest

from regelverk.brp.catalog import SKILLS, TALENTS
from tests.support.calls import post, refusal, reply, result, rules_in

ROUTE, RESOLVE = "/brp/skill", "/brp/skill/resolve"
SHEET = {
    "attributes": {"strength": 12},
    "skills": {skill.id: 60 for skill in SKILLS},
    "supplies": {"grub": 1, "water": 1, "bullets": 1},
    "dog": {"strength": 11, "agility": 14},
}


def skill(name, sheet=None, **more):
    return {"character": SHEET | (sheet or {}), "skill": name} | more


def talent(name, **more):
    return {"character": SHEET | {"talents": [{"name": name}]}, "talent": name} | more


def gains(used):
    return {name: value for name, value in used["gains"].items() if value is not None}


def brew(doses, healing=None, damage=None):
    return {"brew": {"doses": doses, "healing": healing, "damage": damage}}


@pytest.mark.parametrize(
    ("body", "roll", "dice", "expected"),
    [
        (skill("endure"), 30, {}, {}),
        (skill("endure"), 33, {}, {"companions": 1}),
        (skill("move"), 55, {}, {"companions": 1}),
        (skill("sneak"), 22, {}, {}),
        (skill("sneak", goal="sneak_attack"), 21, {}, {}),
        (skill("sneak", goal="sneak_attack"), 55, {}, {"attack_bonus": 50}),
        (skill("heal"), 30, {"healing": [5]}, {"healing": 5}),
        (skill("heal"), 33, {"healing": [5]}, {"healing": 5}),
        (skill("heal", goal="plain"), 30, {}, {}),
        (skill("sic_a_dog"), 30, {}, {"damage": "2d6"}),
        (skill("sic_a_dog", goal="track"), 30, {}, {}),
        (skill("shake_it_off"), 30, {"damage_reduction": [4]}, {"damage_reduction": 4}),
        (skill("shake_it_off"), 33, {"damage_reduction": [4, 5]}, {"damage_reduction": 9}),
        (skill("brew_potion"), 30, {"doses": [3]}, brew(3, healing="2d6")),
        (skill("brew_potion", goal="deadly_potion"), 22, {"doses": [1]}, brew(1, damage="4d6")),
        (skill("brew_potion", goal="other_potion"), 30, {"doses": [2]}, brew(2)),
        (skill("hunt"), 33, {"grub": [4]}, {"grub": 4}),
        (skill("hunt", goal="water"), 30, {"water": [2]}, {"water": 2}),
        (skill("make_a_deal"), 30, {"bullets": [3]}, {"bullets": 3}),
        (skill("make_a_deal", picks=["booze", "grub"]), 30, {"booze": [3, 4]}, {"booze": 7}),
        (
            skill("command", picks=["grub", "water", "grub"]),
            33,
            {"grub": [1, 2], "water": [6, 6]},
            {"grub": 3, "water": 12},
        ),
        (skill("find_the_path"), 30, {}, {}),
        (
            skill("find_the_path", picks=["water", "tainted_grub"]),
            22,
            {"water": [2], "grub": [5]},
            {"water": 2, "tainted_grub": 5},
        ),
        (skill("measure_enemy"), 30, {}, {}),
        (
            skill("measure_enemy", picks=["weakness", "initiative", "weakness"]),
            44,
            {},
            {"attack_bonus": 20, "initiative_bonus": 1},
        ),
        (talent("Performer", goal="grub"), 30, {"grub": [2]}, {"grub": 2}),
        (talent("Performer"), 33, {"bullets": [1, 2, 3, 4]}, {"bullets": 10}),
        (talent("Trapper"), 30, {}, {"damage": "2d6"}),
        (talent("Zone Cook"), 30, {"cleaned": [4]}, {"cleaned": 4}),
        (talent("Zone Cook", goal="water", rations=5), 33, {"cleaned": [4, 4]}, {"cleaned": 5, "water": 5}),
        (talent("Barge Through"), 33, {}, {"companions": 1}),
    ],
)
def test_a_success_gives_what_the_text_says_and_a_failure_nothing(body, roll, dice, expected):
    used = result(ROUTE, body, check=[roll], **dice)
    assert gains(used) == expected
    stock = {what: 1 + expected.get(what, 0) for what in ("grub", "water", "bullets")}
    assert used["character"]["supplies"] == stock | {"booze": None}
    failed = result(ROUTE, body, check=[66])
    assert (failed["success"], gains(failed), failed["picks"]) == (False, {}, None)


@pytest.mark.parametrize("name", ["force", "scout", "comprehend", "know_the_zone", "know_nature"])
def test_some_skills_have_no_stunts(name):
    answer = reply(ROUTE, skill(name), check=[55])
    assert (gains(answer["result"]), answer["result"]["picks"]) == ({}, None)
    assert "brp.skill.no_stunts" in rules_in(answer)


@pytest.mark.parametrize(
    ("name", "goal", "plain", "perfect"),
    [
        ("sense_emotion", None, 0, 1),
        ("jury_rig", None, 0, 4),
        ("find_the_path", None, 1, 4),
        ("make_a_deal", None, 1, 4),
        ("command", None, 1, 4),
        ("measure_enemy", None, 0, 4),
        ("scavenge", None, 0, 4),
        ("hunt", "track", 0, 4),
    ],
)
def test_the_roll_decides_the_number_of_picks(name, goal, plain, perfect):
    for roll, count in ((40, plain), (44, perfect)):
        picks = result(ROUTE, skill(name, goal=goal, picks=[]), check=[roll])["picks"]
        assert picks == ({"count": count, "taken": [], "left": count} if count else None)


@pytest.mark.parametrize(("strength", "count"), [(1, 1), (3, 1), (4, 2), (32, 11)])
def test_an_animal_gives_a_third_of_its_strength_rounded_up(strength, count):
    assert gains(result(ROUTE, talent("Skinner", animal_strength=strength))) == {"pelts": count}
    butchered = reply(ROUTE, talent("Slaktare", animal_strength=strength))
    assert (butchered["result"]["character"]["supplies"]["grub"], butchered["rolls"]) == (1 + count, [])


def test_supplies_stop_at_their_bound():
    used = result(ROUTE, skill("hunt", {"supplies": {"grub": 9_998}}), check=[30], grub=[6])
    assert used["character"]["supplies"]["grub"] == 9_999


def test_a_sneak_attack_helps_the_next_attack_only():
    sheet = result(ROUTE, skill("sneak", goal="sneak_attack"), check=[22])["character"]
    targets = []
    for name in ("move", "shoot", "fight"):
        used = result(ROUTE, {"character": sheet, "skill": name})
        sheet = used["character"]
        targets.append(used["check"]["target"])
    assert targets == [60, 80, 60]


def test_a_new_enemy_takes_the_place_of_the_one_measured_before():
    sheet = result(ROUTE, skill("measure_enemy"), check=[33])["character"]
    assert result(ROUTE, skill("fight", sheet))["check"]["target"] == 90
    assert result(ROUTE, skill("measure_enemy", sheet), check=[30])["character"]["ongoing"] == []


def test_a_rebel_who_shakes_it_off_gains_on_the_next_action():
    rebel = skill("shake_it_off", {"talents": [{"name": "Rebel"}]})
    sheet = result(ROUTE, rebel, check=[30], damage_reduction=[1])["character"]
    assert result(ROUTE, skill("scout", sheet))["check"]["target"] == 70


def test_all_modifiers_add_up_and_a_fumble_wears_the_tool():
    sheet = {
        "animal_powers": [{"name": "Tail"}],
        "gear": [{"name": "Rope", "bonus": 5}],
        "critical_injuries": [{"id": "thigh"}],
    }
    body = skill("move", sheet, modifier=3, base_modifier=-1, situations=["climbing"], tool=0)
    used = result(ROUTE, body, check=[66], gear_damage=[2], mishap=[6], mishap_effect=[1])
    assert (used["check"]["target"], used["character"]["gear"][0]["bonus"]) == (60 + 20 - 20 + 3 - 10 + 5, 3)


@pytest.mark.parametrize(
    ("body", "roll", "bonus", "damage"),
    [
        (skill("jury_rig", make_weapon={"name": "Scrap Axe"}, picks=["damage"]), 30, 5, "3d6"),
        (skill("jury_rig", make_weapon={"name": "Machete"}, picks=["damage", "bonus"]), 22, 15, "3d6+1"),
        (talent("Bowyer"), 33, 5, "1d6+2"),
        (talent("Weapon Maker", make_weapon={"name": "Scrap Spear"}), 30, 5, "2d6"),
    ],
)
def test_a_plain_success_puts_a_durable_weapon_on_the_sheet(body, roll, bonus, damage):
    used = result(ROUTE, body, check=[roll])
    (weapon,) = used["character"]["weapons"]
    assert (weapon["bonus"], weapon["max_bonus"], weapon["damage"]) == (bonus, bonus, damage)
    assert (used["gains"]["made"]["durable"], used["gains"]["made"]["weapon"]) == (True, weapon)


def test_stunts_that_a_sheet_has_no_field_for_come_back_with_their_numbers():
    picks = ["blast_power", "blast_power", "shrapnel", "barrel", "raft_capacity"]
    made = result(ROUTE, skill("jury_rig", picks=picks), check=[55])["gains"]["made"]
    assert (made["extra_blast_power"], made["shrapnel"], made["extra_barrels"], made["larger_raft"]) == (
        6,
        True,
        1,
        True,
    )


@pytest.mark.parametrize(("roll", "bonus"), [(30, 5), (55, 10)])
def test_a_totem_has_5_or_on_a_perfect_10(roll, bonus):
    (totem,) = result(ROUTE, talent("Totem Maker"), check=[roll])["character"]["gear"]
    assert (totem["name"], totem["bonus"], totem["max_bonus"]) == ("Totem", bonus, bonus)


@pytest.mark.parametrize("helping", ["inspire", "scry"])
@pytest.mark.parametrize(
    ("own", "other", "success", "grade"),
    [
        (70, 70, False, None),
        (70, 30, True, None),
        (30, 70, True, None),
        (77, 22, True, 2),
        (11, 30, True, 1),
        (55, 22, True, 5),
    ],
)
def test_with_inspire_or_scry_the_better_roll_counts(helping, own, other, success, grade):
    helped = skill("endure", ally={"character": {"skills": {helping: 60}}})
    for body in (helped, skill(helping, ally={"skill": 60}), skill(helping, ally=skill("fight"))):
        used = result(ROUTE, body, check=[own], ally_check=[other])
        assert (used["success"], used["grade"]) == (success, grade)


def test_a_perfect_sneak_that_is_spotted_gives_nothing():
    used = result(
        ROUTE, skill("sneak", goal="sneak_attack", defender={"character": SHEET}), check=[22], defender_check=[23]
    )
    assert (used["defender"]["skill"], used["success"], used["grade"], gains(used)) == ("scout", False, None, {})


def test_an_allys_success_carries_a_lost_contest():
    body = skill("manipulate", defender={"skill": 50}, ally={"skill": 50})
    used = result(ROUTE, body, check=[10], defender_check=[20], ally_check=[30])
    assert (used["winner"], used["success"]) == ("defender", True)


@pytest.mark.parametrize(
    ("body", "picks"),
    [
        (skill("make_a_deal"), ["water", "dirt", "water"]),
        (skill("jury_rig", make_weapon={"name": "Derringer"}), ["bonus", "barrel"]),
        (skill("sense_emotion"), ["hostile"]),
    ],
)
def test_picks_that_are_asked_for_give_the_same_as_picks_sent_beforehand(body, picks):
    rng = {"rng": {"seed": "picks", "dice": {"check": [33]}, "missing": "roll"}}
    asked = result(ROUTE, body | {"ask": True} | rng)
    settled = result(RESOLVE, {"pending": asked["pending"], "picks": picks, "rng": {"seed": "picks"}})
    direct = result(ROUTE, body | {"picks": picks} | rng)
    assert gains(asked) == {}
    assert settled == {key: direct[key] for key in settled}


def test_asking_does_not_stop_when_there_is_nothing_to_pick():
    used = result(ROUTE, skill("jury_rig", ask=True, make_item={"name": "Lamp"}), check=[30])
    assert (used["pending"], used["character"]["gear"][0]["name"]) == (None, "Lamp")


@pytest.mark.parametrize(
    ("edit", "picks", "pointer"),
    [
        ({"skill": "fight"}, [], "/pending/skill"),
        ({"count": 2}, [], "/pending/count"),
        ({"make_item": {"name": "Lamp"}}, [], "/pending/make_item"),
        ({"options": ["bullets"]}, ["bullets"], "/picks/0"),
        ({}, ["hostile", "truthful"], "/picks/1"),
    ],
)
def test_an_edited_pending_is_checked(edit, picks, pointer):
    pending = result(ROUTE, skill("sense_emotion", ask=True), check=[33])["pending"]
    status, problem = post(RESOLVE, {"pending": pending | edit, "picks": picks})
    assert (status, problem["pointer"]) == (422, pointer)


@pytest.mark.parametrize(
    ("body", "code", "pointer"),
    [
        (skill("manipulate"), "not_allowed", "/defender"),
        (skill("inspire"), "not_allowed", "/ally"),
        (skill("move", ally=skill("fight")), "not_allowed", "/ally/skill"),
        (skill("move", ally={"character": {}}), "not_allowed", "/ally/character/skills"),
        (skill("move", {"hit_points": 0}), "not_allowed", "/character"),
        (skill("move", power_used="Sprinter"), "not_allowed", "/power_used"),
        (skill("sic_a_dog", {"dog": None}), "not_allowed", "/character/dog"),
        (skill("brew_potion", goal="calming_potion"), "not_allowed", "/goal"),
        (skill("command", picks=["dirt"]), "not_allowed", "/picks/0"),
        (skill("find_the_path", picks=["water", "water"]), "not_allowed", "/picks/1"),
        (skill("find_the_path", picks=["dash_through", "artifact"]), "not_allowed", "/picks/1"),
        (skill("jury_rig", make_weapon={"name": "Katana"}), "not_allowed", "/make_weapon"),
        (skill("jury_rig", {"ongoing": [{"id": "mindless"}]}), "not_allowed", "/character"),
        (talent("Bowyer", make_weapon={"name": "Machete"}), "not_allowed", "/make_weapon"),
        (talent("Barge Through", situations=["acrobatics"]), "not_allowed", "/situations"),
        (talent("Cynic"), "not_allowed", "/talent"),
        (talent("Loner"), "not_allowed", "/talent"),
        ({"character": SHEET, "talent": "Trapper"}, "not_allowed", "/talent"),
        (talent("Skinner"), "conflicting_fields", "/animal_strength"),
        (talent("Skinner", animal_strength=3, ally={"skill": 5}), "conflicting_fields", "/ally"),
        (skill("move", goal="income"), "conflicting_fields", "/goal"),
        (skill("move", rations=0), "conflicting_fields", "/rations"),
        (skill("command", picks=["grub"], ask=True), "conflicting_fields", "/ask"),
        (skill("jury_rig", make_weapon={"name": "Big", "damage": "200d6"}), "limit_exceeded", "/make_weapon/damage"),
        (
            skill("jury_rig", {"gear": [{"name": "x"}] * 100}, make_item={"name": "y"}),
            "limit_exceeded",
            "/character/gear",
        ),
        (skill("Juggle"), "unknown_name", "/skill"),
    ],
)
def test_a_use_that_cannot_be_made_is_refused_before_any_die(body, code, pointer):
    problem = refusal(ROUTE, body, code)
    assert (problem["pointer"], problem.get("rolls", [])) == (pointer, [])


EVERY_USE = [skill(each.id, defender={"skill": 5}, ally={"skill": 50}) for each in SKILLS] + [
    talent(each.id) for each in TALENTS if each.skill
]


@pytest.mark.parametrize("body", EVERY_USE, ids=lambda body: body.get("skill") or body["talent"])
def test_every_use_is_worded_and_gives_a_sheet_that_feeds_back_in(body):
    for roll, language in ((100, "en"), (11, "sv"), (12, "de")):
        status, answer = post(
            ROUTE, body | {"modifier": 40, "rng": {"seed": 1, "dice": {"check": [roll]}, "missing": "roll"}}, language
        )
        assert status == 200, answer
        sheet = answer["result"]["character"]
        assert result(ROUTE, {"character": sheet, "skill": "scout"})["character"] == sheet


HELPLESS = [{"hit_points": 0}, {"critical_injuries": [{"id": "non_typical_damage"}]}]


@pytest.mark.parametrize("state", HELPLESS)
@pytest.mark.parametrize(("roll", "success"), [(60, True), (61, False)])
def test_a_broken_or_unconscious_defender_does_not_resist(state, roll, success):
    answer = reply(ROUTE, skill("intimidate", defender={"character": SHEET | state}), check=[roll])
    used = answer["result"]
    assert (used["success"], used["defender"], used["winner"]) == (success, None, None)
    assert "brp.skill.unresisted" in rules_in(answer)


@pytest.mark.parametrize("state", HELPLESS)
def test_an_opposed_roll_needs_a_defender_who_can_resist(state):
    body = {"attacker": {"skill": 50}, "defender": {"character": SHEET | state, "skill": "scout"}}
    assert refusal("/brp/opposed", body, "not_allowed")["rule"] == "brp.skill.unresisted"


@pytest.mark.parametrize("effect", ["asleep", "disoriented"])
@pytest.mark.parametrize("name", ["sneak", "manipulate"])
def test_the_asleep_and_the_disoriented_still_notice_but_take_no_action(effect, name):
    guard = {"character": SHEET | {"ongoing": [{"id": effect}]}}
    used = result(ROUTE, skill(name, defender=guard), check=[20], defender_check=[30])
    assert (used["winner"], used["defender"]["character"]["ongoing"][0]["id"]) == ("defender", effect)
    assert refusal(ROUTE, skill(name, defender=guard | {"skill": "force"}), "not_allowed")["rule"] == "brp.unable"


@pytest.mark.parametrize(("inspiring", "success"), [(10, True), (61, False)])
def test_a_defender_resists_the_one_who_is_inspired_and_not_the_chronicler(inspiring, success):
    ally = {"character": SHEET | {"talents": [{"name": "Vicious Creep"}]}, "skill": "manipulate"}
    body = skill("inspire", ally=ally, defender={"character": SHEET})
    used = result(ROUTE, body, check=[inspiring], ally_check=[20], defender_check=[30])
    assert (used["success"], used["winner"], used["defender"]["check"]["target"]) == (success, "defender", 40)


@pytest.mark.parametrize(
    ("name", "mutation", "effect"), [("sneak", "Reptilian", "camouflaged"), ("move", "Spores", "spore_cloud")]
)
def test_a_roll_that_an_activated_mutation_helps_can_misfire(name, mutation, effect):
    mutant = {"mutations": [{"name": mutation}]}
    helped = mutant | {"ongoing": [{"id": effect, "modifier": 20, "skills": [name]}]}
    assert result(ROUTE, skill(name, helped, situations=["fleeing"]), check=[99], mishap=[4])["character"]["mutations"][
        0
    ]["locked"]
    assert result(ROUTE, skill(name, mutant), check=[99])["check"]["outcome"] == "failure"
    assert result(ROUTE, skill("force", helped), check=[99])["check"]["outcome"] == "failure"


@pytest.mark.parametrize("body", [skill("sneak", goal="sneak_attack"), skill("measure_enemy")])
def test_a_bonus_that_the_sheet_has_no_room_for_is_refused_before_the_roll(body):
    full = body | {"character": SHEET | {"ongoing": [{"id": "own"}] * 100}}
    assert refusal(ROUTE, full, "limit_exceeded")["pointer"] == "/character/ongoing"


@pytest.mark.parametrize(("kind", "target"), [("monster", 70), ("mutant", 76)])
def test_a_monsters_base_chance_stops_at_70(kind, target):
    body = {"character": {"kind": kind, "attributes": {"strength": 38}}, "skill": "force"}
    assert result(ROUTE, body, check=[1])["check"]["target"] == target
