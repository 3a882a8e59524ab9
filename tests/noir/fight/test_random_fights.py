"""What holds in every fight, tried on seeded random ones."""

from random import Random

import pytest

from regelverk.fight.table import FightTable
from tests.noir.fight.cast import BOTTLE, CLUB, KNIFE, PISTOL, ROUTE, TOMMY_GUN
from tests.noir.sheets import DAZED, DYING, UNCONSCIOUS, sheet
from tests.support import fights
from tests.support.calls import post, reply, result

SKILLS = "overview luck firearms melee throwing ranged_defense melee_defense movement strength determination medicine"
FIGHTER = ("character", "skills", "weapons", "damage_bonus", "surprised")
DEFENSES = ["defend", "trust_luck", "shoot_back", "strike_back"]


def any_weapon(random):
    return random.choice([PISTOL, PISTOL, TOMMY_GUN, TOMMY_GUN, KNIFE, CLUB, BOTTLE]) | {
        "ready": random.random() < 0.8,
        "scope": random.random() < 0.3,
        "malfunction": random.choice([0, 10]),
        "magazine": random.choice(["box", "loose"]),
        "short_range": random.choice([None, 5]),
    }


def anyone(random, id, side, mapped):
    state = random.choice([{}] * 9 + [DAZED, DYING, UNCONSCIOUS])
    return {
        "id": id,
        "side": side,
        "character": sheet(state, endurance=random.randint(12, 22), will_to_live=random.randint(10, 22), fate=1),
        "skills": {skill: random.randint(6, 15) for skill in SKILLS.split()},
        "weapons": [any_weapon(random) for _ in range(random.randint(0, 2))],
        "damage_bonus": random.randint(-1, 2),
        "surprised": random.random() < 0.15,
        "cover": random.choice([0, 0, 2]),
        "position": random.randint(-15, 15) if mapped else None,
        "tactics": {
            "target": random.choice(["nearest", "weakest", "strongest", "random"]),
            "flee_when": random.choice(["never"] * 6 + ["hurt", "outnumbered"]),
            "defense": random.choice(DEFENSES),
        },
    }


def any_opening(random):
    mapped = random.random() < 0.5
    sides = ["a", "b", *random.choices("abc", k=random.randint(0, 3))]
    return {"combatants": [anyone(random, f"n{at}", side, mapped) for at, side in enumerate(sides)], "max_rounds": 10}


def meddle(state, random):
    everyone = state["fight"]["combatants"]
    target = random.choice(everyone)["id"]
    new = anyone(random, f"n{len(everyone)}", random.choice("ab"), everyone[0]["position"] is not None)
    return random.choice(
        [
            {"type": "join", "combatant": new},
            {"type": "leave", "target": target},
            {"type": "edit", "target": target, "fled": False, "initiative": random.randint(1, 40)},
            {"type": "edit", "target": target} | {field: new[field] for field in ("character", "weapons", "position")},
            {"type": "damage", "targets": [target], "damage": "2T"},
            {"type": "transition", "target": target, "events": [{"type": "come_to"}, {"type": "end_round"}]},
        ]
    )


@pytest.mark.parametrize("seed", range(25))
def test_every_option_is_accepted_the_fight_ends_and_each_has_one_turn_a_round(seed):
    random, turns, before = Random(seed), set(), None
    for state in fights.play_at_random(ROUTE, any_opening(random), random, meddle):
        fight = state["fight"]
        if fight is before:
            continue
        for each in fight["combatants"]:
            assert each["character"]["initiative"] >= 1
            assert all((weapon["ammunition"] or 0) >= 0 for weapon in each["weapons"])
        for event in state["events"]:
            if event["actor"] and event["settled"] and event["type"] not in ("initiative", "act_anyway", *DEFENSES):
                assert (event["actor"], event["round"]) not in turns
                turns.add((event["actor"], event["round"]))
            if event["type"] == "end_round" and before and event["round"] == before["round"]:
                assert all((id, event["round"]) in turns for id in able(before) & able(fight))
        if state["decision"]:
            sent_back = result(ROUTE, {"fight": fight, "rng": {"seed": 1}})
            assert sent_back["fight"] == fight | {"index": fight["index"] + 1}
        before = fight


def able(fight):
    """Those who have been fit to act throughout, as far as one state shows."""
    return {
        each["id"]
        for each in fight["combatants"]
        if not (each["fled"] or each["character"]["daze"] or each["character"]["wounds"])
    }


@pytest.mark.parametrize("seed", range(6))
def test_all_options_of_a_decision_are_accepted_in_any_language(seed):
    random = Random(seed)
    states = [each for each in fights.play_at_random(ROUTE, any_opening(random), random, meddle) if each["decision"]]
    for state in states[:3]:
        for position in range(len(state["decision"]["options"])):
            language = random.choice(["en", "sv", "de"])
            status, answer = post(ROUTE, {"fight": state["fight"], "option": position, "rng": {"seed": 1}}, language)
            assert (status, answer["result"]["events"][0]["skipped"]) == (200, None)


@pytest.mark.parametrize("seed", range(15))
def test_a_fight_is_the_same_whole_or_a_decision_at_a_time(seed):
    fights.assert_same_whole_or_in_parts(ROUTE, any_opening(Random(seed)), seed)


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_that_was_edited_by_hand_is_played_or_refused(seed):
    random = Random(seed)
    states = list(fights.play_at_random(ROUTE, any_opening(random), random, meddle))
    waiting = [each for each in states if each["fight"]["attack"]]
    for state in (states[len(states) // 2], (waiting or states)[-1]):
        fights.assert_edits_by_hand_never_crash(ROUTE, state["fight"], random, 100)


def test_an_attack_or_a_deed_does_what_its_single_operation_does_with_the_same_dice():
    random, tried = Random(1), set()
    for seed in range(200):
        attacker = anyone(random, "ada", "a", False) | {"initiative": 40, "character": sheet(), "surprised": False}
        # The third one keeps the round from ending, and the fight too.
        cast = [attacker, anyone(random, "bo", "b", False) | {"initiative": 15}, attacker | {"id": "cy", "side": "b"}]
        state = result(ROUTE, {"combatants": cast, "rng": {"seed": seed}})
        attacks = [each for each in fights.offered(state) if each.get("target") == "bo" and not each.get("targets")]
        event = random.choice([each for each in attacks if each["type"] not in ("wake", "stabilize")])
        alone = {"weapon": event["weapon"], "rng": {"seed": seed, "index": 1}}
        for role, id in (("attacker", "ada"), ("defender", "bo")):
            alone[role] = {field: fights.combatant(state, id)[field] for field in FIGHTER}
        answer = reply(ROUTE, {"fight": state["fight"], "events": [event], "rng": alone["rng"]})
        route, mode = f"/noir/{event['type']}", event.get("mode", event["type"])
        if answer["result"]["decision"]["kind"] == "reaction":
            defense = random.choice(fights.offered(answer["result"]))
            answer = reply(ROUTE, {"fight": answer["result"]["fight"], "events": [defense], "rng": alone["rng"]})
            route = "/noir/attack"
            alone |= {"mode": mode, "cover": cast[1]["cover"], "target_weapon": event.get("target_weapon")}
            alone["defense"] = {"type": defense["type"], "weapon": defense.get("weapon")}
        single = reply(route, alone)
        assert [roll | {"actor": None} for roll in answer["rolls"]] == single["rolls"]
        for role, id in (("attacker", "ada"), ("defender", "bo")):
            assert single["result"][role].items() <= fights.combatant(answer["result"], id).items()
        assert answer["result"]["events"][-1]["check"] == single["result"]["check"]
        tried.add(mode)
    assert len(tried) >= 14


@pytest.mark.parametrize("seed", range(8))
def test_a_fight_goes_the_same_way_when_nobody_listens(seed, monkeypatch):
    cast = [each | {"control": "auto"} for each in any_opening(Random(seed))["combatants"]]
    body = {"combatants": cast, "max_rounds": 10, "rng": {"seed": seed}}
    told = result(ROUTE, body)
    monkeypatch.setattr(FightTable, "listens", False)
    assert result(ROUTE, body) == told | {"events": []}
