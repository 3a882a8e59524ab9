import pytest

from tests.darkspace.fight.cast import (
    ADA,
    BO,
    END,
    HIT,
    MISS,
    ROUTE,
    attack,
    conditions,
    fields,
    go_on,
    opened,
    person,
    refused,
    weapon,
)
from tests.support.calls import result
from tests.support.fights import combatant

CY = person("cy", "crew")


def test_a_newcomer_can_be_named_by_the_next_event_and_costs_nobody_a_turn():
    state = opened([ADA, BO], {"type": "join", "combatant": CY | {"count": 2}}, attack("cy-2"), attack=MISS)
    assert (state["effects"]["order"], state["decision"]["actor"]) == (["ada", "bo", "cy-1", "cy-2"], "ada")
    assert [(event["actor"], event["skipped"]) for event in state["events"]] == [(None, None), ("ada", None)]


def test_one_who_leaves_in_their_own_turn_stays_in_the_list_and_can_be_brought_back():
    state = opened([ADA, BO, CY], attack(), {"type": "leave", "target": "ada"}, attack=MISS)
    assert (fields(state), state["effects"]["fled"], state["decision"]["actor"]) == ([None, 2, 3], ["ada"], "bo")
    assert state["fight"]["spent"] == 0
    assert go_on(state, END, attack("ada", actor="cy"))["events"][-1]["skipped"] == "fight.present"
    assert go_on(state, {"type": "edit", "target": "ada", "fled": False})["effects"]["order"] == ["bo", "cy", "ada"]


def test_an_edit_replaces_the_fields_that_it_has_and_completes_the_sheet():
    before = opened([ADA, BO])
    edit = {"type": "edit", "target": "bo", "character": {"conditions": ["knocked_out"]}, "control": "turns"}
    old, new = combatant(before, "bo"), combatant(go_on(before, edit), "bo")
    assert new == old | {"control": "turns", "character": old["character"] | {"conditions": ["struck", "knocked_out"]}}


def test_an_edit_of_the_one_in_turn_counts_at_once():
    edit = {"type": "edit", "target": "ada", "weapons": [weapon(test={"pool": 1, "bonus": 3})]}
    assert opened([ADA, BO], edit, attack(), attack=[7])["events"][1]["total"] == 10
    handed_over = {"combatants": [ADA, BO], "events": [{"type": "edit", "target": "ada", "control": "auto"}]}
    assert result(ROUTE, handed_over)["decision"]["actor"] == "bo"


def test_a_change_of_sides_can_end_the_fight():
    assert opened([ADA, BO], {"type": "edit", "target": "bo", "side": "crew"})["effects"]["winner"] == "crew"


def test_damage_hits_each_target_in_order():
    state = opened([ADA, BO], {"type": "damage", "targets": ["bo", "ada"], "penetration": 17}, protection=MISS + HIT)
    assert (conditions(state, "bo"), combatant(state, "ada")["character"]["stagger"]) == (["struck"], 1)
    assert [change["target"] for change in state["events"][0]["changes"]] == ["bo", "ada"]


def test_a_death_in_one_s_own_turn_passes_the_turn_on():
    death = {"type": "transition", "target": "ada", "events": [{"type": "gain", "condition": "dead"}]}
    state = opened([ADA, BO, CY], death)
    assert (state["effects"]["dead"], state["effects"]["down"], state["decision"]["actor"]) == (["ada"], ["ada"], "bo")


@pytest.mark.parametrize("winner", [None, "station"])
def test_the_game_master_ends_the_fight(winner):
    state = opened([ADA, BO], {"type": "end", "winner": winner}, END)
    assert (state["effects"]["over"], state["effects"]["winner"], state["decision"]) == (True, winner, None)
    assert state["events"][-1]["skipped"] == "fight.over"


@pytest.mark.parametrize(
    ("event", "code", "pointer"),
    [
        ({"type": "join", "combatant": BO}, "conflicting_fields", "/combatant/id"),
        ({"type": "join", "combatant": CY | {"position": 1}}, "conflicting_fields", "/combatant/position"),
        ({"type": "edit", "target": "bo", "position": 1}, "conflicting_fields", "/position"),
        ({"type": "leave", "target": "cy"}, "unknown_name", "/target"),
        ({"type": "damage", "targets": ["bo", "cy"]}, "unknown_name", "/targets/1"),
        ({"type": "end", "winner": "pirates"}, "unknown_name", "/winner"),
    ],
)
def test_what_the_game_master_cannot_do(event, code, pointer):
    assert refused([ADA, BO], event, code=code)["pointer"] == f"/events/0{pointer}"
