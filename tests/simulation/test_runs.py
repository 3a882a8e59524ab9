import json
from collections import Counter

import pytest

from regelverk.cases.model import own_cases
from regelverk.core import limits
from regelverk.engine import simulating
from regelverk.engine.registry import SIMULATION_ENDPOINTS
from regelverk.simulation.interval import wilson
from tests.simulation.encounters import AIRLOCK, EXAMPLES, ROUTE
from tests.support.calls import refusal, reply

OPENINGS = [
    case
    for case in own_cases()
    if f"/simulate{case.route}" in SIMULATION_ENDPOINTS and case.example and "combatants" in case.request
]


def played(route, combatants, index):
    combatants = [each | {"control": "auto"} for each in combatants]
    return reply(route, {"combatants": combatants, "rng": {"seed": 5, "index": index}})["result"]


@pytest.mark.parametrize("case", OPENINGS, ids=lambda case: f"{case.route} {case.example}")
def test_each_run_is_the_fight_with_that_seed_and_index(case):
    combatants, seen = case.request["combatants"], {}
    for index in range(40, 46):
        result = played(case.route, combatants, index)
        effects, sides = result["effects"], {each["id"]: each["side"] for each in result["fight"]["combatants"]}
        outcomes = {("winner", effects["winner"]), ("rounds", result["fight"]["round"])}
        for fate in ("down", "dead"):
            outcomes |= {(fate, id) for id in effects[fate]} | {(f"any_{fate}", sides[id]) for id in effects[fate]}
        for outcome in outcomes:
            seen.setdefault(outcome, []).append(index)
    answer = reply(f"/simulate{case.route}", {"combatants": combatants, "runs": 6, "seed": 5, "index": 40})
    assert (answer["runs"], answer["complete"], answer["unfinished"], answer["seed"]) == (6, True, 0, "5")
    listed = {(name, each["value"]): each for name, values in answer["odds"].items() for each in values}
    assert {key: (each["count"], each["example"]) for key, each in listed.items() if each["count"]} == {
        key: (len(indexes), indexes[0]) for key, indexes in seen.items()
    }
    assert {("dead", id) for id in sides} | {("winner", side) for side in sides.values()} <= listed.keys()


def test_the_means_are_those_of_the_fights_reports():
    fights = [played("/zustaende/fight", AIRLOCK["combatants"], index) for index in range(4)]
    mean = reply(ROUTE, AIRLOCK | {"runs": 4, "seed": 5})["mean"]
    assert mean["attacks"] == Counter(event["type"] for each in fights for event in each["events"])["attack"] / 4
    assert mean["rounds"] == sum(each["fight"]["round"] for each in fights) / 4
    assert sum(mean["damage_dealt"].values()) == sum(mean["damage_taken"].values()) > 0


def test_a_run_that_would_stop_is_unfinished_and_counts_nowhere_else(monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_WORK", 120)
    over = [played("/zustaende/fight", AIRLOCK["combatants"], index)["effects"]["over"] for index in range(12)]
    answer = reply(ROUTE, AIRLOCK | {"runs": 12, "seed": 5})
    assert 0 < answer["unfinished"] == over.count(False) < 12
    assert sum(each["count"] for each in answer["odds"]["winner"]) == over.count(True)
    assert sum(each["probability"] for each in answer["odds"]["rounds"]) == pytest.approx(1)


def test_with_no_finished_run_nothing_is_known(monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_WORK", 0)
    crew = reply(ROUTE, AIRLOCK | {"runs": 2})["odds"]["winner"][0]
    assert (crew["count"], crew["low"], crew["high"], crew["example"]) == (0, 0, 1, None)


def test_a_server_stops_at_the_same_run_whatever_its_slices(monkeypatch):
    def served(slice):
        monkeypatch.setattr(simulating, "_SLICE_WORK", slice)
        progress = simulating.next_slice(ROUTE, json.dumps(AIRLOCK).encode(), None)
        while isinstance(progress, simulating.UnderWay):
            progress = simulating.next_slice(ROUTE, json.dumps(AIRLOCK).encode(), progress)
        return progress

    monkeypatch.setattr(limits, "SIMULATION_WORK", 20_000)
    answer = served(1)
    assert (answer.complete, 1 < answer.runs < AIRLOCK["runs"]) == (False, True)
    assert answer == served(7_000) == served(10**9)
    assert reply(ROUTE, AIRLOCK | {"runs": answer.runs + 1})["complete"]


def test_a_fresh_seed_is_shown_and_gives_the_same_again():
    first = reply(ROUTE, AIRLOCK | {"runs": 3, "seed": None})
    assert first == reply(ROUTE, AIRLOCK | {"runs": 3, "seed": first["seed"]})


@pytest.mark.parametrize("route", EXAMPLES)
@pytest.mark.parametrize(
    ("change", "code", "pointer"),
    [
        ({"rng": {"seed": 1}}, "invalid_request", "/rng"),
        ({"events": []}, "invalid_request", "/events"),
        ({"runs": limits.RUNS + 1}, "invalid_request", "/runs"),
        ({"runs": 2, "index": limits.INDEX}, "limit_exceeded", "/index"),
    ],
)
def test_a_refusal_names_the_field(route, change, code, pointer):
    assert refusal(route, EXAMPLES[route] | change, code)["pointer"] == pointer


def test_the_interval_is_wilsons():
    """Its ends are the probabilities from which the share lies 1.96 standard errors away."""
    for count, runs in [(712, 1_000), (1, 29), (0, 20), (20, 20)]:
        low, high = wilson(count, runs)
        assert low <= count / runs <= high > low
        for end in (low, high):
            assert (count / runs - end) ** 2 == pytest.approx(1.959964**2 * end * (1 - end) / runs)


@pytest.mark.parametrize(("damage", "bonus"), [("2d6", 10), ("1d6", 1), ("1d3", 30), ("4", 0)])
def test_one_good_weapon_is_picked_as_if_all_means_were_weighed(monkeypatch, damage, bonus):
    weapon = {"name": "Pipe", "damage": damage, "bonus": bonus}
    sheet = {"max_hit_points": 9, "skills": {"fight": 40}, "weapons": [weapon], "armor": {"rating": 4}}
    tactics = {"choices": ["drop_item", "extra_damage"]}
    combatants = [
        {"id": "a", "side": "a", "position": 0, "count": 2, "character": sheet},
        {"id": "b", "side": "b", "position": 15, "character": sheet, "tactics": tactics},
    ]
    request = {"combatants": combatants, "runs": 10, "seed": 1}
    quick = reply("/simulate/brp/fight", request)
    monkeypatch.setattr("regelverk.brp.fight.tactics.has_one_good_weapon", lambda *_: False)
    assert reply("/simulate/brp/fight", request) == quick
