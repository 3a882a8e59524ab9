"""`views`, `hidden` and `acting_for`, shown with Dark Space."""

import json

import pytest

from tests.darkspace.fight.cast import ADA, BO, END, HIT, MISS, ROUTE, attack, default, fields, go_on, opened, person
from tests.support.calls import refusal, reply, result
from tests.support.fights import combatant, offered

LURKER = person("lurker", "station", hidden=True)


def views(state, *events, of=("ada", "bo"), **dice):
    body = {"fight": state["fight"], "events": events, "views": of, "rng": {"dice": {}}}
    return result(ROUTE, body, **dice)["views"]


def texts(view):
    return [step["text"] for step in view["steps"]]


def test_each_side_sees_its_own_sheets_and_rolls_and_what_the_other_does():
    state = opened([ADA, BO])
    ada, bo = views(state, attack(), attack=HIT, protection=MISS)
    assert ada["combatants"][0].items() >= combatant(go_on(state, attack(outcome="failure")), "ada").items()
    assert ada["combatants"][1] == {
        "id": "bo",
        "name": "bo",
        "side": "station",
        "state": "hurt",
        "position": None,
        "at": None,
    }
    assert (ada["viewer"], ada["waiting_for"], ada["decision"]["actor"]) == ("ada", "ada", "ada")
    assert (bo["viewer"], bo["waiting_for"], bo["decision"], bo["order"]) == ("bo", "ada", None, ["ada", "bo"])
    assert texts(ada)[0] == texts(bo)[0] == "ada attacks bo (Baton)."
    assert ["9 and 8" in " ".join(texts(each)) for each in (ada, bo)] == [True, False]
    assert ["6 and 5" in " ".join(texts(each)) for each in (ada, bo)] == [False, True]
    assert "bo is hit." in texts(ada)


def test_there_are_no_views_unless_they_are_asked_for():
    assert "views" not in opened([ADA, BO])
    assert refusal(ROUTE, {"combatants": [ADA, BO], "views": ["ada", "cy"]}, "unknown_name")["pointer"] == "/views/1"


@pytest.mark.parametrize("place", range(3))
def test_the_track_is_the_same_to_an_enemy_with_and_without_the_hidden(place):
    def seen(cast):
        state = result(ROUTE, {"combatants": cast, "views": ["ada"]})
        for units in (3, 1, 2, 5, 1, 4, 2, 2):
            while state["decision"]["actor"] == "lurker":
                state = go_on(state, {"type": "wait", "action_units": 2}, END)
            body = {"fight": state["fight"], "events": [{"type": "wait", "action_units": units}, END], "views": ["ada"]}
            state = result(ROUTE, body)
            (view,) = state["views"]
            yield view["combatants"], view["order"], [text for text in texts(view) if "field" in text]

    cast = [ADA, BO]
    assert list(seen([*cast[:place], LURKER, *cast[place:]])) == list(seen(cast))


def test_the_hidden_keep_their_place_in_the_opening_and_may_come_out_on_a_shared_field():
    state = opened([ADA, LURKER, BO])
    assert (fields(state), state["effects"]["order"]) == ([1, 2, 2], ["ada", "lurker", "bo"])
    state = go_on(go_on(state, END), attack("ada", outcome="failure"))
    assert (fields(state), state["effects"]["order"]) == ([3, 2, 2], ["lurker", "bo", "ada"])
    # Four free fields on from 2, past Ada's.
    assert fields(go_on(state, END)) == [3, 7, 2]


def test_the_hidden_are_in_no_enemys_view_options_or_tactics():
    answer = result(ROUTE, {"combatants": [LURKER, ADA, BO], "views": ["ada", "bo"]})
    assert (answer["views"][0]["waiting_for"], answer["views"][1]["waiting_for"]) == (None, "lurker")
    assert "lurker" not in json.dumps(answer["views"][0])

    alone = opened([ADA, LURKER])
    assert not alone["effects"]["over"]
    assert default(alone) == {"type": "wait"}
    assert "lurker" not in json.dumps(offered(alone))
    assert (
        refusal(ROUTE, {"fight": alone["fight"], "events": [attack("lurker")]}, "not_allowed")["rule"] == "fight.hidden"
    )
    assert default(go_on(alone, {"type": "edit", "target": "lurker", "hidden": False}))["target"] == "lurker"


def test_an_attack_ends_the_hiding_but_does_not_tell_what_came_before():
    (ada,) = views(opened([LURKER, ADA]), {"type": "wait"}, attack("ada"), of=["ada"], attack=MISS)
    assert texts(ada) == ["lurker comes out of hiding.", "lurker attacks ada (Baton).", "The attack misses."]
    assert ada["order"] == ["lurker", "ada"]


def test_a_name_does_not_betray_a_hidden_namesake():
    guard = {"character": {"name": "Guard"}}
    state = opened([BO | guard, LURKER | guard, ADA])
    (ada,) = views(state, attack("ada"), END, of=["ada"], attack=MISS)
    assert (ada["combatants"][0]["name"], texts(ada)[0]) == ("Guard", "Guard attacks ada (Baton).")
    (ada,) = views(go_on(state, END), attack("ada"), of=["ada"], attack=MISS)
    assert [each["name"] for each in ada["combatants"]] == ["Guard (bo)", "Guard (lurker)", "ada"]


def test_nor_does_a_refusal():
    guard = {"character": {"name": "Guard"}, "position": 30}
    fight = opened([ADA | {"position": 0}, BO | guard, LURKER | guard])["fight"]
    player, game_master = (
        refusal(ROUTE, {"fight": fight, "events": [attack()], "acting_for": who}, "not_allowed")["detail"]
        for who in (["ada"], None)
    )
    assert "Guard (bo)" in game_master
    assert player == game_master.replace("Guard (bo)", "Guard")


def test_a_players_default_goes_by_looks_and_the_game_masters_by_the_sheets():
    numb = person("numb", "station", character={"conditions": ["pain_resistant"]})
    state = result(ROUTE, {"combatants": [ADA | {"tactics": {"target": "weakest"}}, numb, BO], "views": ["ada"]})
    assert (default(state)["target"], default(state["views"][0])["target"]) == ("bo", "numb")
    body = {"fight": state["fight"], "events": [{"type": "default"}]}
    struck = [result(ROUTE, body | {"acting_for": who})["events"][0]["target"] for who in (None, ["ada"])]
    assert struck == ["bo", "numb"]


@pytest.mark.parametrize(
    ("route", "character"),
    [
        ("/brp/fight", {"attributes": {"strength": 9, "agility": 9}}),
        ("/noir/fight", {"wound_threshold": 8, "endurance": 12, "will_to_live": 10}),
    ],
)
def test_a_view_is_the_same_with_and_without_a_hidden_namesake_who_goes_first(route, character):
    def view(*more):
        foe = {"side": "them", "character": character | {"name": "Foe"}}
        cast = [
            *(foe | each for each in more),
            {"id": "ada", "side": "us", "character": character, "initiative": 15},
            foe | {"id": "bo", "initiative": 10},
        ]
        events = [END] * len(more)
        return result(route, {"combatants": cast, "events": events, "views": ["ada"], "rng": {"dice": {}}})["views"]

    assert view({"id": "lurker", "hidden": True, "initiative": 20}) == view()


def test_someone_may_join_unseen():
    ada, bo = views(opened([ADA, BO]), {"type": "join", "combatant": LURKER})
    assert "lurker" not in json.dumps(ada)
    assert "lurker joins the fight (side: station)." in texts(bo)


@pytest.mark.parametrize(
    ("acting_for", "body", "pointer"),
    [
        ("bo", {"option": 0}, "/option"),
        ("bo", {"events": [END]}, "/events/0"),
        ("bo", {"events": [END | {"actor": "bo"}]}, "/events/0"),
        ("ada", {"events": [attack(), END | {"actor": "bo"}]}, "/events/1/actor"),
        ("ada", {"events": [attack(), {"type": "leave", "target": "bo"}]}, "/events/1/type"),
        ("ada", {"events": [attack(), attack(modifier=5)]}, "/events/1/modifier"),
        ("ada", {"events": [attack(outcome="critical")]}, "/events/0/outcome"),
        ("ada", {"events": [attack(distance=0)]}, "/events/0/distance"),
    ],
)
def test_a_player_may_make_only_their_own_decisions(acting_for, body, pointer):
    problem = refusal(ROUTE, {"fight": opened([ADA, BO])["fight"], "acting_for": [acting_for]} | body, "forbidden")
    assert (problem["status"], problem["pointer"], "rolls" in problem) == (403, pointer, False)


def test_a_player_may_send_any_option_and_then_the_monsters_play_on():
    state = opened([ADA, BO | {"control": "auto"}])
    for event in offered(state):
        reply(ROUTE, {"fight": state["fight"], "events": [event], "acting_for": ["ada"]})
    body = {"fight": state["fight"], "events": [{"type": "wait", "then_end": True}], "acting_for": ["ada"]}
    assert "bo" in [each["actor"] for each in result(ROUTE, body)["events"]]


def test_an_opening_for_a_player_names_its_actors():
    body = {"combatants": [BO, ADA], "events": [END], "acting_for": ["ada"]}
    assert refusal(ROUTE, body, "forbidden")["pointer"] == "/events/0/actor"


def test_a_player_cannot_find_the_hidden_by_guessing():
    def guess(fight, id):
        return refusal(ROUTE, {"fight": fight, "events": [attack(id)], "acting_for": ["ada"]}, "unknown_name")

    with_lurker, without = opened([ADA, BO, LURKER])["fight"], opened([ADA, BO])["fight"]
    assert [guess(with_lurker, id) for id in ("lurker", "lurke")] == [guess(without, id) for id in ("lurker", "lurke")]
