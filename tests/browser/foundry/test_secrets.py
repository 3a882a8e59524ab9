"""What the Foundry module keeps from the players' browsers, and how another game master's browser does without it."""

import json
import re

import pytest

from tests.browser.foundry.actors import GHOUL, at, combatant

pytestmark = pytest.mark.browser
MARKED = {"max_hit_points": 777, "hit_points": 770, "skills": {"fight": 731}, "notes": "classified"}


def finish_the_action(table):
    while table.state["decision"]["kind"] != "turn":
        table.press("gm", table.buttons("gm")[table.state["decision"]["default"]])


def test_the_encounter_and_the_chat_have_nothing_of_an_enemys_sheet(at_krins_turn):
    table = at_krins_turn()
    table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED})
    deciders = set()
    while (decision := table.state["decision"]) and table.state["fight"]["round"] < 3:
        deciders.add((decision["actor"], decision["kind"]))
        sent = table.read("JSON.stringify([world.combat, world.combatants, world.messages, world.settings])")
        assert not re.search(r"\b7[37]\d\b|classified", sent)
        table.press("gm", table.buttons("gm")[decision["default"]])
    assert ("ghoul", "choice") in deciders
    assert "731%" in " ".join(table.story)


@pytest.mark.parametrize("pressed", [[], ["Attack Ghoul"], ["End the turn"]])
def test_another_browser_goes_on_with_the_same_fight(at_krins_turn, log, pressed):
    table = at_krins_turn(GHOUL | {"id": "lurker", "hidden": True} | at(0, 1))
    table.intervene(
        {"type": "damage", "damage": "3", "targets": ["ghoul", "lurker"]},
        {"type": "edit", "target": "ghoul", "cover": 3},
    )
    for label in pressed:
        table.press("gm", label)
    before, buttons = table.state, table.buttons("gm")
    table.change_browser("gm")
    assert table.state["fight"] == before["fight"] | {"index": before["fight"]["index"] + 1}
    assert (table.buttons("gm"), table.errors("gm")) == (buttons, [])
    assert "resume" not in log()["unsealed"][-1]["request"]


def test_a_roll_that_waits_for_a_choice_is_not_on_the_encounter_and_outlasts_a_take_over(at_krins_turn):
    table = at_krins_turn()
    table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED})
    for label in ("Attack Ghoul", "Parry"):
        table.press("gm", label)
    before = table.state
    assert before["fight"]["under_way"]["parry_check"]["target"] == 731
    assert "731" not in re.findall(r"\d+", table.read("world.combat.flags.regelverk.state"))
    table.change_browser("gm")
    assert (table.state["fight"]["under_way"], table.state["decision"]) == (
        before["fight"]["under_way"],
        before["decision"],
    )


def test_a_take_over_that_fails_can_be_tried_again_and_a_players_press_does_it_too(at_krins_turn):
    table = at_krins_turn()
    url = table.read("world.settings.url")
    for user, label in (("gm", "Go on with the fight"), ("ann", "End the turn")):
        table.read("world.settings.url = ''")
        table.change_browser("gm")
        assert table.buttons("gm") == ["Go on with the fight in this browser"]
        table.read("(url) => world.settings.url = url", url)
        table.press(user, label)
        assert table.state["decision"]["actor"] == ("krin" if user == "gm" else "ghoul")


@pytest.mark.parametrize("pressed", [[], ["Attack Rat"], ["Attack Rat", "Do not"]])
def test_an_enemy_whose_token_is_gone_does_not_stop_a_take_over(at_krins_turn, pressed):
    table = at_krins_turn(combatant("x1", "Rat", 5, 2, **at(0, 1)))
    for label in pressed:
        table.press("gm", label)
    table.do("world.remove", "x1")
    table.change_browser("gm")
    assert (table.state["decision"]["kind"], table.errors("gm")) == ("turn", [])
    assert "Rat is gone." in table.panel("ann").inner_text()


def test_an_eye_that_was_opened_while_the_game_master_was_away_counts(at_krins_turn):
    table = at_krins_turn(GHOUL | {"id": "lurker", "hidden": True})
    table.read("world.offline.add('gm'); world.updateCombatant('lurker', { hidden: false }); world.offline.clear()")
    table.reload("gm")
    assert (table.fighter("lurker")["hidden"], table.read("world.tokens.lurker.hidden")) == (False, False)


def test_namesakes_are_numbered_as_they_come_into_sight(at_krins_turn):
    table = at_krins_turn(*(GHOUL | {"id": id, "hidden": True} | at(0, 1) for id in ("first", "second", "third")))
    table.do("world.add", GHOUL | {"id": "late"})
    table.do("world.updateCombatant", "third", {"hidden": False})
    while table.state["decision"]["actor"] != "second":
        table.press("gm", "End the turn")
    assert table.panel("gm").inner_text().startswith("Ghoul (hidden 2): your turn")
    table.press("gm", "Attack Krin")
    finish_the_action(table)
    rows = {each["id"]: each["name"] for each in table.read("world.combatants") if not each["hidden"]}
    assert rows == {"krin": "Krin", "ghoul": "Ghoul", "late": "Ghoul 2", "third": "Ghoul 3", "second": "Ghoul 4"}
    seen = json.dumps([table.seen_by("ann"), table.state["view"]])
    assert "Ghoul 4 attacks Krin" in seen
    assert not re.search(r"\(hidden|Ghoul 5", seen)
