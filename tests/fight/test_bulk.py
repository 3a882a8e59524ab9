"""Large bodies on a map, in all games."""

import math

import pytest

from tests.fight.casts import GAMES, DarkSpace, Mutant, Noir
from tests.fight.test_random_maps import assert_all_walked, each_game, opening
from tests.geometry.plain import at, cm
from tests.support.calls import refusal, result
from tests.support.fights import combatant

OPEN_GROUND = {"walls": []}


def duel(game, metres, bulks=(0, 0), shoots=False, map=OPEN_GROUND):
    """`a` is to decide, and `b` stands so many metres away."""
    combatants = [
        game.fighter(shoots) | {"id": id, "side": id, "at": at(x, 0), "bulk": bulk}
        for id, x, bulk in zip("ab", (0, metres), bulks, strict=True)
    ]
    state = result(game.route, {"combatants": combatants, "map": map, "rng": {"seed": 1}})
    while state["decision"]["actor"] != "a":
        state = go_on(game, state, {"type": "end_turn"})
    return state


def go_on(game, state, *events):
    return result(game.route, {"fight": state["fight"], "events": events, "rng": {"seed": 1}})


def attacks(game, state):
    return [each["label"] for each in state["decision"]["options"] if each["event"]["type"] in game.attacks]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("shoots", [False, True])
@pytest.mark.parametrize("bulks", [(4, 0), (0, 4), (1.5, 2.5)])
def test_two_are_as_near_as_if_they_stood_nearer_by_their_bulk(game, shoots, bulks):
    offered = [attacks(game, duel(game, gap, shoots=shoots)) for gap in (1.5, 2.5, 6, 11)]
    assert [attacks(game, duel(game, gap + 4, bulks, shoots)) for gap in (1.5, 2.5, 6, 11)] == offered
    assert offered[0] != offered[-1] or (game is DarkSpace and shoots)


@pytest.mark.parametrize("game", GAMES)
def test_a_move_toward_someone_large_stops_at_arms_length_from_the_body(game):
    state = go_on(game, duel(game, 9, (0.5, 2)), {"type": "move", "toward": "b"})
    # Dark Space's reach is 2 m.
    gap = 2 if game is DarkSpace else 1.5
    assert combatant(state, "a")["at"] == at(9 - 2 - 0.5 - gap, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_view_shows_how_large_an_enemy_is(game):
    fight = duel(game, 9, (0, 3))["fight"]
    ones, others = result(game.route, {"fight": fight, "views": ["a", "b"]})["views"]
    assert (ones["combatants"][1]["bulk"], "bulk" in others["combatants"][0]) == (3, False)


def test_no_bulk_reaches_through_a_fence():
    fence = {"walls": [{"points": [at(1, -50), at(1, 50)], "blocks": "movement"}]}
    assert attacks(Mutant, duel(Mutant, 3, (0, 5), map=fence)) == attacks(Mutant, duel(Mutant, 1.5, map=fence))
    assert attacks(Noir, duel(Noir, 3, (0, 5), map=fence)) == [] != attacks(Noir, duel(Noir, 3, (0, 5)))


def test_an_explosion_reaches_the_near_side_of_a_body():
    blast = {"type": "damage", "targets": ["b"], "explosion": {"blast_power": 9}, "at": at(0, 0)}
    large, near, far = (go_on(Mutant, duel(Mutant, *each), blast)["events"] for each in ((40, (0, 39)), (1,), (40,)))
    assert large == near != far


@pytest.mark.parametrize("game", GAMES)
def test_an_edit_changes_it_and_it_needs_a_map(game):
    grown = go_on(game, duel(game, 21), {"type": "edit", "target": "b", "bulk": 20})
    assert attacks(game, grown) == attacks(game, duel(game, 1)) != []
    combatants = [game.fighter(False) | {"id": id, "side": id, "bulk": 1} for id in "ab"]
    assert refusal(game.route, {"combatants": combatants}, "conflicting_fields")["pointer"] == "/combatants/0/bulk"


@each_game
def test_large_fighters_who_can_reach_each_other_do_and_cross_no_wall(game, seed):
    random, plan, body = opening(game, seed, control="auto")
    for each in body["combatants"]:
        each["bulk"] = random.choice([0, 0.71, 2.12, 5])
    end = result(game.route, body | {"max_rounds": 40})
    assert_all_walked(game, plan, body["combatants"], end)
    is_draw = end["effects"]["over"] and end["effects"]["winner"] is None
    if is_draw and not any(each["type"] in (*game.attacks, "come_to") and each["round"] > 25 for each in end["events"]):
        standing = [each for each in end["fight"]["combatants"] if each["id"] not in end["effects"]["down"]]
        ones, others = ([cm(each["at"]) for each in standing if each["side"] == side] for side in "ab")
        assert all(plan.roomy_way(one, other) == math.inf for one in ones for other in others)
