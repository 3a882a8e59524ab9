import pytest

from tests.darkspace.fight.cast import (
    ADA,
    BO,
    END,
    HIT,
    MISS,
    attack,
    conditions,
    fields,
    go_on,
    machine,
    opened,
    person,
    refused,
    weapon,
)


def wait(units):
    return {"type": "wait", "action_units": units}


def test_opening_rolls_come_first_by_total_and_the_others_follow_by_the_list():
    rolling = [person(id, "station", opening={"pool": 2, "bonus": bonus}) for id, bonus in [("cy", 0), ("di", 3)]]
    result = opened([ADA, *rolling, BO], opening=[7, 7, 6, 6])
    assert result["effects"]["order"] == ["di", "cy", "ada", "bo"]
    assert fields(result) == [3, 2, 1, 4]


def test_the_text_s_example_two_attacks_and_three_of_stagger_are_eleven_free_fields():
    fame = person("fame", "crew", character={"stagger": 3})
    result = opened([fame, BO], attack(), attack(), END, attack=MISS * 2)
    report = result["events"][-1]
    assert (report["type"], report["action_units"], report["advance"], report["to_field"]) == ("end_phase", 8, 11, 13)
    assert result["fight"]["combatants"][0]["character"]["stagger"] == 0


def test_a_phase_costs_at_least_one_unit():
    assert fields(opened([ADA, BO], END)) == [3, 2]


def test_a_phase_ends_by_itself_at_twelve_units():
    result = opened([ADA, BO], *[attack()] * 3, attack=MISS * 3)
    assert (fields(result), result["decision"]["actor"]) == ([14, 2], "bo")


def test_an_action_that_does_not_fit_is_passed_over_unless_it_is_the_phase_s_first():
    cannon = ADA | {"weapons": [weapon(action_units=15)]}
    assert opened([cannon, BO], wait(1), attack())["events"][1]["skipped"] == "darkspace.fight.phase"
    assert fields(opened([cannon, BO], attack(), attack=MISS)) == [17, 2]


@pytest.mark.parametrize(("units", "field", "round"), [(8, 10, 1), (9, 11, 2), (29, 31, 4)])
def test_the_round_is_that_of_the_rearmost_marker(units, field, round):
    result = opened([ADA, BO], wait(units) | {"then_end": True})
    result = go_on(result, wait(100))
    assert (fields(result)[0], result["fight"]["round"]) == (field, round)


def test_a_machine_that_is_restarted_acts_next_and_the_round_does_not_fall():
    result = opened([ADA, BO, machine("rig", "crew", "offline")], wait(9) | {"then_end": True})
    assert fields(result) == [11, 2, None]
    result = go_on(go_on(result, wait(20)), {"type": "restart", "target": "rig", "then_end": True}, restart=HIT)
    assert (fields(result), result["decision"]["actor"], result["fight"]["round"]) == ([15, 23, 10], "rig", 2)


@pytest.mark.parametrize("then_end", [False, True])
def test_a_machine_that_restarts_itself_has_a_whole_new_phase(then_end):
    result = opened(
        [machine("rig", "crew", "offline", ai=True), BO], {"type": "restart", "then_end": then_end}, restart=HIT
    )
    assert (result["decision"]["actor"], result["fight"]["spent"], fields(result)) == ("rig", 0, [0, 2])


def test_a_machine_that_is_carried_restarts_without_moving_a_marker():
    result = opened([ADA | {"machine": {"conditions": ["offline"]}}, BO], {"type": "restart"}, END, restart=HIT)
    assert (conditions(result, "ada", "machine"), fields(result)) == ([], [6, 2])


def test_who_can_do_nothing_has_no_marker_until_that_changes():
    sleeper = person("cy", "crew", character={"crippled": ["head"]})
    result = opened([ADA, sleeper, BO])
    assert (fields(result), result["effects"]["order"]) == ([1, None, 2], ["ada", "bo", "cy"])
    healed = {"type": "transition", "target": "cy", "events": [{"type": "lose", "part": "head"}]}
    assert fields(go_on(result, healed)) == [1, 3, 2]


@pytest.mark.parametrize(
    ("character", "metres", "cost"),
    [({}, 5, 3), ({"crippled": ["left_leg"]}, 6, 6), ({"conditions": ["knocked_out"], "crippled": ["left_leg"]}, 2, 4)],
)
def test_moving_costs_a_unit_for_two_metres_times_the_multiplier(character, metres, cost):
    cast = [ADA | {"character": character, "position": 0}, BO | {"position": 50}]
    report = opened(cast, {"type": "move", "to": -metres})["events"][0]
    assert (report["action_units"], report["position"]) == (cost, -metres)
    unmapped = opened([ADA | {"character": character}, BO], {"type": "move", "metres": metres})
    assert unmapped["fight"]["spent"] == cost


@pytest.mark.parametrize(
    ("there", "move", "end"),
    [
        (10, {"toward": "bo"}, 8),
        (-50, {"toward": "bo"}, -24),
        (10, {"toward": "bo", "metres": 30}, 10),
        (10, {"away_from": "bo"}, -24),
        (-1, {"away_from": "bo", "metres": 3}, 3),
    ],
)
def test_where_a_move_ends(there, move, end):
    result = opened([ADA | {"position": 0}, BO | {"position": there}], {"type": "move"} | move)
    assert result["fight"]["combatants"][0]["position"] == end


def test_a_move_must_say_where_in_one_way_and_fit_the_map():
    for move in [{}, {"to": 1, "toward": "bo"}, {"to": 1, "metres": 1}]:
        refused([ADA, BO], {"type": "move"} | move, code="conflicting_fields")
    assert refused([ADA, BO], {"type": "move", "to": 4})["rule"] == "darkspace.fight.move"
    mapped = [ADA | {"position": 0}, BO | {"position": 2}]
    for move in [{"metres": 4}, {"toward": "bo"}]:
        assert refused(mapped, {"type": "move"} | move)["rule"] == "darkspace.fight.move"


def test_stagger_does_not_leave_the_fight():
    cast = [person("ada", "crew"), person("bo", "station", character={"stagger": 2}), person("cy", "station")]
    state = go_on(opened(cast), {"type": "leave", "target": "bo"})
    assert state["fight"]["combatants"][1]["character"]["stagger"] == 0
