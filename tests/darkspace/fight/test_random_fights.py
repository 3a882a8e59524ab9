"""What holds in every fight, tried on seeded random ones."""

from random import Random

import pytest

from tests.darkspace.fight.cast import ROUTE, attack, machine, person, weapon
from tests.support import fights
from tests.support.calls import reply, result

OF_CHARACTERS = ["struck", "knocked_out", "wounded", "pain_resistant"]
OF_MACHINES = ["offline", "unstable", "defective", "overloaded", "manipulated"]
PARTS = ["head", "left_arm", "right_arm", "left_leg", "right_leg"]


def some(random, values, chance=0.15):
    return [each for each in values if random.random() < chance]


def pool(random):
    return {"pool": random.randint(2, 5), "bonus": random.randint(0, 3)}


def anyone(random, id, side, mapped):
    character = {"conditions": some(random, OF_CHARACTERS), "crippled": some(random, PARTS, 0.05)}
    character["minor"] = random.random() < 0.4
    device = {"conditions": some(random, OF_MACHINES), "ai": random.random() < 0.6}
    sheets = random.choice([{"character": character}, {"machine": device}, {"character": character, "machine": device}])
    weapons = [
        weapon(
            test=pool(random),
            action_units=random.choice([2, 4, 4, 6, 13]),
            penetration=random.randint(16, 22),
            range=random.choice([None, 10, 50]),
            with_machine=random.random() < 0.7,
        )
        for _ in range(random.randint(1, 2))
    ]
    tactics = {
        "target": random.choice(["nearest", "weakest", "strongest", "random"]),
        "flee_when": random.choice(["never"] * 6 + ["hurt", "outnumbered"]),
        "rally_when_struck": random.random() < 0.3,
    }
    return sheets | {
        "id": id,
        "side": side,
        "protection": pool(random),
        "opening": random.choice([None, pool(random)]),
        "weapons": weapons,
        "tactics": tactics,
        "position": random.randint(-8, 8) if mapped else None,
    }


def any_opening(random):
    mapped = random.random() < 0.5
    sides = ["a", "b", *random.choices("abc", k=random.randint(0, 4))]
    return {"combatants": [anyone(random, f"n{at}", side, mapped) for at, side in enumerate(sides)], "max_rounds": 12}


def meddle(state, random):
    everyone = state["fight"]["combatants"]
    target = random.choice(everyone)["id"]
    new = anyone(random, f"n{len(everyone)}", random.choice("ab"), everyone[0]["position"] is not None)
    change = {"type": random.choice(["gain", "lose"]), "condition": random.choice(OF_CHARACTERS + OF_MACHINES)}
    return random.choice(
        [
            {"type": "join", "combatant": new},
            {"type": "leave", "target": target},
            {"type": "edit", "target": target, "fled": False, "side": random.choice("ab")},
            {"type": "edit", "target": target, "character": new.get("character"), "machine": new.get("machine")},
            {"type": "damage", "targets": [target, everyone[0]["id"]]},
            {"type": "transition", "target": target, "events": [change, {"type": "restart", "test": pool(random)}]},
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_every_option_is_accepted_the_fight_ends_and_turns_follow_the_track(seed):
    random, before = Random(seed), None
    for state in fights.play_at_random(ROUTE, any_opening(random), random, meddle):
        fight = state["fight"]
        placed = {each["id"]: each["field"] for each in fight["combatants"] if each["field"] is not None}
        assert len(set(placed.values())) == len(placed)
        assert fight["spent"] >= 0
        assert all(each["character"]["stagger"] >= 0 for each in fight["combatants"] if each["character"])
        if before is not None and before is not fight:
            assert fight["round"] >= before["round"]
            assert_markers_move_only_for_a_reason(before, placed, state["events"])
        if state["decision"] and not fight["done"] and not any(event["actor"] is None for event in state["events"]):
            assert state["decision"]["actor"] == min(placed, key=placed.get)
            assert placed[state["decision"]["actor"]] <= 10 * fight["round"]
        assert result(ROUTE, {"fight": fight, "rng": {"seed": 1}})["fight"] == fight | {"index": fight["index"] + 1}
        before = fight


def assert_markers_move_only_for_a_reason(before, placed, events):
    """Nobody gains or loses a turn: a marker stays until its own phase ends, or its machine restarts."""
    fields = {each["id"]: each["field"] for each in before["combatants"] if each["field"] is not None}
    for event in events:
        for change in event["changes"]:
            if change["machine"] and change["machine"]["acts_next"]:
                fields.pop(change["target"], None)
        if event["type"] == "end_phase":
            assert (event["actor"], event["from_field"]) == (before["turn"], fields[event["actor"]])
            assert event["to_field"] > event["from_field"]
            fields[event["actor"]] = event["to_field"]
    assert all(placed.get(id, field) == field for id, field in fields.items())


@pytest.mark.parametrize("seed", range(15))
def test_a_fight_is_the_same_whole_or_a_decision_at_a_time(seed):
    fights.assert_same_whole_or_in_parts(ROUTE, any_opening(Random(seed)), seed)


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_that_was_edited_by_hand_is_played_or_refused(seed):
    random = Random(seed)
    states = list(fights.play_at_random(ROUTE, any_opening(random), random, meddle))
    for state in (states[len(states) // 2], states[-1]):
        fights.assert_edits_by_hand_never_crash(ROUTE, state["fight"], random, 120)


def test_an_attack_does_what_the_single_operations_do_with_the_same_dice():
    random, hits = Random(1), 0
    for seed in range(150):
        test, protection = pool(random) | {"difficulty": random.randint(10, 17)}, pool(random)
        gun = {"conditions": some(random, OF_MACHINES[1:], 0.3)}
        attacker = person("ada", "crew", machine=gun, weapons=[weapon(test=test, penetration=18)])
        if seed % 2:
            route, sheet, aim = "/zustaende/transition", "character", {"aimed_at": random.choice([None, *PARTS])}
            target = person("bo", "station", *some(random, OF_CHARACTERS, 0.3), protection=protection)
        else:
            route, sheet, aim = "/machines/transition", "machine", {}
            target = machine("bo", "station", *some(random, OF_MACHINES, 0.3), protection=protection)
        cast = [attacker, target, person("cy", "station")]
        answer = reply(ROUTE, {"combatants": cast, "events": [attack(**aim)], "rng": {"seed": seed}})
        (report,), (ada, bo, _) = answer["result"]["events"], answer["result"]["fight"]["combatants"]

        shot = {"machine": gun, "events": [{"type": "test", "test": test | {"hindered": bool(aim.get("aimed_at"))}}]}
        alone = result("/machines/transition", shot, test=[die["value"] for die in answer["rolls"][0]["dice"]])
        assert ada["machine"] == alone["machine"]
        assert all(report[field] == alone["events"][0][field] for field in ("total", "outcome", "shutdown"))
        if report["outcome"] in ("success", "critical"):
            hits += 1
            event = {"type": "protection", "test": protection | {"difficulty": 18}} | aim
            alone = result(route, {sheet: target[sheet], "events": [event], "rng": {"seed": seed}})
            assert (bo[sheet], report["changes"][0][sheet]) == (alone[sheet], alone["events"][0])
    assert hits > 50
