import pytest

from tests.noir.fight.cast import BOTTLE, CLUB, HIT, KNIFE, MISS, PISTOL, TOMMY_GUN, fighter
from tests.noir.sheets import DAZED, DEAD, DYING, UNCONSCIOUS, sheet
from tests.support.calls import post, refusal, reply, result

ROUTE = "/noir/attack"
RIFLE = PISTOL | {"scope": True, "precision": 3, "short_range": 30, "effective_range": 50}
WALL = {"character": sheet(armor=1_000)}


def body(attacker, defender=None, **fields):
    weapon = {"weapon": 0} if attacker["weapons"] else {}
    return {"attacker": attacker, "defender": defender or fighter()} | weapon | fields


@pytest.mark.parametrize(
    ("mode", "weapons", "modifier", "left", "damage", "initiative"),
    [
        ("directed", [PISTOL], 0, [9], "2d10-1", 30),
        ("snap", [PISTOL], -2, [7], "3d10-1", 30),
        ("aimed", [PISTOL], 1, [11], "2d10-1", 25),
        ("sniping", [RIFLE], 6, [11], "2d10-1", 20),
        ("two_guns", [PISTOL, TOMMY_GUN], -5, [4, 42], "5d10-1", 25),
        ("burst", [TOMMY_GUN], -3, [42], "4d10", 30),
        ("sweep", [TOMMY_GUN], -3, [34], "3d10", 25),
        ("two_guns_burst", [TOMMY_GUN, TOMMY_GUN], -6, [34, 34], "9d10", 25),
        ("blind", [PISTOL], -10 + 4, [0], "2d10-1", 25),
        ("throw", [BOTTLE], 0, [1], "1d10", 30),
        ("hurt", [KNIFE], 0, [None], "1d10+4", 30),
        ("hurt", [], 0, [], "1d10+2", 30),
        ("rage", [KNIFE], 5, [None], "1d10+5", 25),
        ("hold", [], 0, [], None, 30),
        ("shove", [], 0, [], None, 30),
        ("disarm", [], -10, [], None, 30),
    ],
)
def test_each_mode_with_3_and_5_on_the_dice(mode, weapons, modifier, left, damage, initiative):
    attacker = fighter(*weapons, initiative=30, firearms=20, melee=21, throwing=22, luck=4) | {"damage_bonus": 2}
    rng = {"dice": {"check": [3, 5], "defender_check": [1, 2]}, "missing": "roll", "seed": 1}
    answer = reply(ROUTE, body(attacker, WALL | {"weapons": [KNIFE]}, mode=mode, rng=rng))
    after = answer["result"]["attacker"]
    value = {"firearm": 20, "melee": 21, "thrown": 22}[weapons[0]["kind"] if weapons else "melee"]
    assert answer["result"]["check"] == {"total": 8 + value + modifier, "outcome": "success"}
    assert [weapon["ammunition"] for weapon in after["weapons"]] == left
    assert [roll["notation"] for roll in answer["rolls"][2:]] == ([damage] if damage else [])
    assert after["character"]["initiative"] == initiative


@pytest.mark.parametrize(("dice", "more"), list(zip(range(1, 7), [2, 3, 4, 6, 7, 9], strict=True)))
def test_half_more_is_a_die_for_each_two_and_at_least_one(dice, more):
    request = body(fighter(PISTOL | {"damage": f"{dice}T"}), mode="snap")
    assert refusal(ROUTE, request, "dice_needed", **HIT)["needed"]["count"] == more


@pytest.mark.parametrize(
    ("mode", "changes"), [("directed", [5, 0, 0, -10]), ("aimed", [5, -5, -5, -10]), ("sniping", [5, -10, -10, -20])]
)
def test_initiative_changes_by_the_attackers_own_dice(mode, changes):
    throws = [([8, 8], [1, 2]), ([8, 7], [1, 1]), ([1, 2], [9, 9]), ([2, 2], [9, 8])]
    for (check, defense), change in zip(throws, changes, strict=True):
        rng = {"dice": {"check": check, "defender_check": defense}, "missing": "roll", "seed": 1}
        after = result(ROUTE, body(fighter(RIFLE, initiative=30), WALL, mode=mode, rng=rng))
        assert after["attacker"]["character"]["initiative"] == 30 + change


@pytest.mark.parametrize(
    ("melee", "modifier", "check", "defense", "success"),
    [
        (11, 0, [3, 4], [6, 2], True),
        (9, 2, [6, 1], [5, 3], False),
        (10, 0, [6, 2], [5, 3], True),
        (10, 0, [5, 3], [6, 2], False),
        (10, 0, [5, 3, 4, 7], [3, 5, 4, 6], True),
        (10, 0, [5, 3, 9], [3, 5, 10], False),
    ],
)
def test_a_tie_goes_to_the_value_then_the_highest_die_then_a_die_each(melee, modifier, check, defense, success):
    request = body(fighter(melee=melee), fighter(melee_defense=10), mode="shove", modifier=modifier)
    after = result(ROUTE, request, check=check, defender_check=defense)
    assert after["check"]["total"] == after["exchange"]["check"]["total"]
    assert after["success"] is success


@pytest.mark.parametrize(("metres", "modifier"), [(30, 0), (31, -2), (50, -2), (51, -5), (100, -5), (101, -10)])
def test_range(metres, modifier):
    assert result(ROUTE, body(fighter(RIFLE), distance=metres), **MISS)["check"]["total"] == 3 + modifier


@pytest.mark.parametrize(("initiative", "penalty"), [(6, 0), (5, -2), (2, -2), (1, -5), (None, 0)])
def test_low_initiative_and_injuries_hinder_both_sides(initiative, penalty):
    hurt = fighter(state={"daze": 25, "wounds": 1}, initiative=initiative)
    after = result(ROUTE, body(hurt, hurt), **MISS)
    assert (after["check"]["total"], after["exchange"]["check"]["total"]) == (3 - 4 + penalty, 17 - 4 + penalty)


@pytest.mark.parametrize(
    ("check", "defense", "jammed", "left"),
    [([3, 3], [9, 8], True, 11), ([4, 4], [9, 8], False, 8), ([2, 3], [9, 8], False, 10)],
)
def test_a_lost_double_up_to_the_malfunction_jams_and_costs_one_round(check, defense, jammed, left):
    after = result(ROUTE, body(fighter(PISTOL | {"malfunction": 3})), check=check, defender_check=defense)
    (weapon,) = after["attacker"]["weapons"]
    assert (after["jammed"], weapon["jammed"], weapon["ammunition"]) == (jammed, jammed, left)


@pytest.mark.parametrize(
    ("mode", "defense", "bonus", "initiative"),
    [
        ("directed", "defend", 11 + 5, 25),
        ("directed", "trust_luck", 7 + 5, 30),
        ("blind", "defend", 11 + 5 + 7, 25),
        ("hurt", "defend", 12, 25),
        ("hurt", "trust_luck", 7, 30),
        ("break_hold", "defend", 15, 25),
    ],
)
def test_defences_and_cover(mode, defense, bonus, initiative):
    defender = fighter(initiative=30, ranged_defense=11, melee_defense=12, luck=7, melee=13, strength=15)
    attacker = fighter(PISTOL if mode in ("directed", "blind") else KNIFE)
    after = result(ROUTE, body(attacker, defender, mode=mode, cover=5, defense={"type": defense}), **MISS)
    assert after["exchange"]["check"]["total"] == 17 + bonus
    assert after["defender"]["character"]["initiative"] == initiative


def test_shooting_back_spends_the_sum_and_a_win_hits_the_attacker():
    defender = fighter(KNIFE, TOMMY_GUN, initiative=30, firearms=14)
    request = body(fighter(PISTOL), defender, cover=5, defense={"type": "shoot_back"})
    after = result(ROUTE, request, **MISS, damage=[1, 2, 3], endurance=[9, 8])
    assert after["exchange"]["check"]["total"] == 17 + 14 - 9
    assert (after["exchange"]["counter"]["damage"], after["attacker"]["character"]["daze"]) == (6, 6)
    assert after["defender"]["weapons"][1]["ammunition"] == 50 - 17
    assert after["defender"]["character"]["initiative"] == 20


def test_the_dazed_trust_to_luck_and_stay_at_initiative_1():
    defender = fighter(luck=9, melee_defense=30) | {"character": sheet(DAZED)}
    after = result(ROUTE, body(fighter(), defender), check=[1, 2], defender_check=[9, 9])
    assert (after["exchange"]["defense"], after["exchange"]["check"]["total"]) == ("trust_luck", 18 + 9 - 1 - 5)
    assert after["defender"]["character"]["initiative"] == 1


@pytest.mark.parametrize("weapon", [KNIFE, CLUB])
def test_a_hit_is_the_damage_operation(weapon):
    for seed in range(20):
        rng = {"seed": seed}
        after = result(ROUTE, body(fighter(weapon, melee=200), rng=rng))
        hit = {"damage": weapon["damage"], "stunning": weapon is CLUB, "character": sheet(), "rng": rng}
        alone = result("/noir/damage", hit)
        assert after["defender"]["character"] == alone["character"]
        assert after["exchange"]["harm"].items() <= alone.items()


@pytest.mark.parametrize(
    ("request_", "rule", "pointer"),
    [
        (body(fighter(PISTOL, initiative=9), mode="aimed"), "noir.upper_hand", "/mode"),
        (body(fighter(initiative=9), mode="rage"), "noir.upper_hand", "/mode"),
        (body(fighter(PISTOL), mode="sniping"), "noir.mode", "/mode"),
        (body(fighter(RIFLE), mode="sniping", distance=19), "noir.mode", "/mode"),
        (body(fighter(PISTOL), mode="burst"), "noir.mode", "/weapon"),
        (body(fighter(PISTOL | {"ammunition": 1}), mode="snap"), "noir.ammunition", "/weapon"),
        (body(fighter(TOMMY_GUN | {"ammunition": 3}), mode="sweep"), "noir.ammunition", "/weapon"),
        (body(fighter(PISTOL), mode="two_guns"), "noir.weapon", "/second_weapon"),
        (body(fighter(PISTOL | {"jammed": True})), "noir.jam", "/weapon"),
        (body(fighter(PISTOL | {"ready": False})), "noir.weapon", "/weapon"),
        (body(fighter(PISTOL), mode="hurt"), "noir.weapon", "/weapon"),
        (body(fighter(PISTOL), weapon=1), "noir.weapon", "/weapon"),
        (body(fighter(movement=8), distance=9), "noir.reach", "/distance"),
        (body(fighter(), mode="disarm"), "noir.disarm", "/target_weapon"),
        (body(fighter(state=DAZED)), "noir.cannot_act", "/attacker/character"),
        (body(fighter(), fighter(state=DEAD)), "noir.dead", "/defender/character/life"),
        (body(fighter(), fighter(state=DYING), defense={"type": "defend"}), "noir.only_luck", "/defense"),
        (body(fighter(), fighter(PISTOL), defense={"type": "shoot_back"}), "noir.counter", "/defense"),
        (body(fighter(), fighter(initiative=9), defense={"type": "strike_back"}), "noir.upper_hand", "/defense"),
        (body(fighter(KNIFE | {"damage": "5"})), "noir.fixed_damage", "/attacker/weapons/0/damage"),
    ],
)
def test_what_is_forbidden_is_refused_before_any_die(request_, rule, pointer):
    problem = refusal(ROUTE, request_, "not_allowed")
    assert (problem["rule"], problem["pointer"], problem.get("rolls")) == (rule, pointer, None)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"damage": "2d6"}, "bad_notation"),
        ({"damage": "51T"}, "limit_exceeded"),
        ({"ammunition": 13}, "conflicting_fields"),
        ({"short_range": 9, "effective_range": 8}, "conflicting_fields"),
    ],
)
def test_a_weapon_that_makes_no_sense_is_refused_at_its_field(fields, code):
    problem = refusal(ROUTE, body(fighter(), fighter(PISTOL | fields)), code)
    assert problem["pointer"] == f"/defender/weapons/0/{next(iter(fields))}"


@pytest.mark.parametrize(("check", "daze"), [([8, 7], 150), ([1, 2], 20), ([2, 2], 2)])
def test_knocking_out_gives_daze_through_armour_and_then_an_endurance_check(check, daze):
    request = body(fighter(CLUB, melee=3, strength=6, initiative=4), {"character": sheet(DAZED, armor=5)})
    after = result("/noir/knock_out", request, check=check, endurance=[1, 2])
    assert after["check"]["total"] == sum(check) + 6 + 5
    assert after["defender"]["character"].items() >= {"daze": 18 + daze, "wounds": 0, "consciousness": "dazed"}.items()
    assert after["attacker"]["character"]["initiative"] == 1


def test_an_exceptional_knock_out_needs_no_endurance_check():
    after = result("/noir/knock_out", body(fighter(melee=10), fighter(state=DAZED)), check=[6, 6])
    assert (after["damage"], after["effects"]["defender"]["unconscious_minutes"]) == (120, 138)


@pytest.mark.parametrize(("check", "wounds"), [([10, 10, 2, 3], 10), ([7, 9], 7), ([1, 2], 1), ([2, 2], 0)])
def test_executing_gives_wounds_and_no_daze(check, wounds):
    request = body(fighter(PISTOL, determination=6), fighter(state=UNCONSCIOUS))
    after = result("/noir/execute", request, check=check, **({"will_to_live": [1, 2]} if wounds else {}))
    assert after["check"]["total"] == sum(check) + 6 + 5
    assert after["defender"]["character"].items() >= {"daze": 10, "wounds": wounds}.items()
    assert after["defender"]["character"]["life"] == ("dying" if wounds else "alive")
    assert after["attacker"]["weapons"][0]["ammunition"] == 11


def test_any_wound_from_an_execution_kills_the_dying():
    after = result("/noir/execute", body(fighter(), fighter(state=DYING)), check=[1, 2])
    assert after["defender"]["character"]["life"] == "dead"


@pytest.mark.parametrize("route", ["/noir/knock_out", "/noir/execute"])
def test_only_the_defenceless_are_open_to_the_two_deeds(route):
    assert refusal(route, body(fighter()), "not_allowed")["rule"] == "noir.defenseless"


@pytest.mark.parametrize(("language", "nameless"), [("en", "The character"), ("sv", "Personen"), ("de", "Die Figur")])
def test_steps_use_a_characters_name(language, nameless):
    rng = {"dice": {"damage": [3], "endurance": [1, 2]}}
    for name in (None, "Lyna {x}"):
        _, answer = post("/noir/damage", {"damage": "1T", "character": sheet(name=name), "rng": rng}, language)
        assert answer["steps"][-1]["text"].startswith(f"{name or nameless} ")
        assert answer["result"]["character"]["name"] == name
