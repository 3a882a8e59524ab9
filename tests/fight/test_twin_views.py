"""Two fights that differ only in the enemies' secrets look the same to a player. `FIGHTS=200` plays more."""

import os
from itertools import product
from random import Random

import pytest

from tests.fight.casts import GAMES
from tests.geometry.plain import random_map, random_point
from tests.support.calls import post, result

SEEDS = range(int(os.environ.get("FIGHTS", 4)))
HEROES = ("ada", "bo")


def opening(game, random):
    def one(id, shoots, **fields):
        fighter = game.fighter(shoots)
        tactics = random.choice([{}, {}, {"target": "weakest"}, {"target": "strongest"}])
        return fighter | {"id": id, "tactics": tactics, "character": fighter["character"] | {"name": id[0]}} | fields

    cast = [one(id, id == "ada", side="heroes") for id in HEROES]
    cast += [one(id, id == "gunner", side="foes", control="auto") for id in ("gunner", "thug", "mugger")]
    if random.random() < 0.5:
        return {"combatants": cast}
    return {"map": random_map(random, 3), "combatants": [each | {"at": random_point(random)} for each in cast]}


def twin(game, random, state):
    """With other secrets, and with a namesake hidden where a foe stands."""
    (view, _), fight = state["views"], state["fight"]
    looks = {each["id"]: each["state"] for each in view["combatants"]}
    cast = [
        game.with_other_secrets(random, it, looks[it["id"]]) if it["side"] == "foes" else it
        for it in fight["combatants"]
    ]
    lurker = random.choice(cast[2:]) | {**game.after_everyone} | {"id": "lurker", "hidden": True}
    return fight | {"combatants": [*cast, lurker]}


def mistaken(random, event):
    """As a player might send it."""
    others = {"target": [*HEROES, "gunner", "thug", "mugger"], "weapon": [0, 1], "target_weapon": [0, 1, 2]}
    return event | {field: random.choice(values) for field, values in others.items() if field in event}


@pytest.mark.parametrize(("game", "seed"), list(product(GAMES, SEEDS)))
def test_a_view_and_a_refusal_do_not_depend_on_what_they_hide(game, seed):
    random, asked = Random(seed), {"views": HEROES, "rng": {"seed": seed}}
    state = result(game.route, opening(game, random) | asked)
    for _ in range(12):
        if (decision := state["decision"]) is None:
            break
        fights = state["fight"], twin(game, random, state)
        one, other = (result(game.route, {"fight": each} | asked) for each in fights)
        assert one["views"] == other["views"]

        (own,) = [view["decision"] for view in one["views"] if view["decision"]]
        events = [each["event"] for each in own["options"]]
        for whole in (one, other):
            assert [each["event"] for each in whole["decision"]["options"]][: len(events)] == events

        move = {
            "events": [mistaken(random, random.choice(events))],
            "acting_for": [decision["actor"]],
            "play_on": False,
        }
        answers = [post(game.route, {"fight": each} | move | asked) for each in fights]
        assert answers[0] == answers[1] or answers[0][0] == answers[1][0] == 200
        option = random.choice([own["default"], random.randrange(len(events))])
        state = result(game.route, {"fight": state["fight"], "option": option} | asked)
