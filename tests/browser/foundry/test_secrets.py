"""What the Foundry module keeps from the players' browsers, to which Foundry sends the whole world."""

import json
import re

import pytest

from tests.browser.foundry.actors import GHOUL, KRIN, MARKED, at, combatant
from tests.browser.foundry.table import lines

pytestmark = pytest.mark.browser


def test_nothing_that_foundry_sends_has_anything_of_an_enemys_sheet(at_krins_turn):
    table = at_krins_turn()
    table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED})
    deciders = set()
    while (decision := table.state["decision"]) and table.state["fight"]["round"] < 3:
        deciders.add((decision["actor"], decision["kind"]))
        assert not table.has_sent_marks
        table.press("gm", table.buttons("gm")[decision["default"]])
    assert ("ghoul", "choice") in deciders
    assert "731%" in " ".join(table.story())
    sheet_of = "return game.modules.get('regelverk').api.sheetOf(game.combat.combatants.get('ghoul').actor)"
    assert (table.macro(sheet_of, "gm")["max_hit_points"], table.macro(sheet_of, "ann")) == (777, None)


def test_the_module_writes_nothing_open_of_someone_hidden(at_krins_turn):
    lurker = combatant("lurker", "Lurker", 2, 2, hidden=True, **at(0, 1))
    table = at_krins_turn(lurker, combatant("blank", "Blank", 0, 0, hidden=True))
    assert table.warnings()[-1].startswith("Blank is left out")
    while table.state["decision"]["actor"] != "lurker":
        table.press("gm", "End the turn")
    written = table.read("JSON.stringify([world.combat.flags, world.messages, world.combatants.map((it) => it.flags)])")
    assert not re.search("lurker|blank", re.sub(r"sealed:[\w+/=]+", "", written), re.IGNORECASE)


@pytest.mark.parametrize("in_a_session", [True, False])
def test_whoever_is_hidden_during_anothers_reaction_is_not_named_again(at_krins_turn, in_a_session):
    table = at_krins_turn(combatant("rat", "Rat", 9, 2, **at(0, 1)))
    if not in_a_session:
        table.read("world.settings.session = ''")
    table.press("ann", "Attack Rat")
    asked, told = table.state["decision"], len(table.seen_by("ann"))
    assert asked["kind"] == "reaction"
    table.do("world.updateCombatant", "ghoul", {"hidden": True})
    assert table.state["decision"] == asked
    while table.state["decision"] and table.state["fight"]["round"] < 3:
        assert "ghoul" not in json.dumps([table.seen_by("ann")[told:], table.view]).lower()
        table.press("gm", "End the turn" if table.state["decision"]["kind"] == "turn" else "")
    assert table.errors("gm") == []


@pytest.mark.parametrize("attacker", ["krin", "rat"])
def test_an_attack_is_told_to_its_end_although_someone_in_it_is_hidden_meanwhile(at_krins_turn, attacker):
    table = at_krins_turn(combatant("rat", "Rat", 9, 2, **at(0, 1)))
    while table.state["decision"]["actor"] != attacker:
        table.press("gm", "End the turn")
    table.press("gm", "Attack Rat" if attacker == "krin" else "Attack Krin")
    told = len(table.seen_by("ann"))
    table.do("world.updateCombatant", "rat", {"hidden": True})
    table.press("gm", "Do not")
    while table.state["decision"]["kind"] != "turn":
        table.press("gm", "")
    struck = table.sheet("rat" if attacker == "krin" else "krin")
    harm = f"{struck['name']} takes {struck['max_hit_points'] - struck['hit_points']} damage"
    assert harm in json.dumps([lines(each) for each in table.seen_by("ann")[told:]])
    assert table.fighter("rat")["hidden"]
    assert "rat" not in [each["id"] for each in table.view["combatants"]]


def test_an_ally_who_is_hidden_stands_aside_until_shown(at_krins_turn):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, **at(0, 1, disposition=1)))
    table.do("world.updateCombatant", "pal", {"hidden": True})
    table.do("world.moveToken", "pal", [{"x": 900, "y": 900}], "gm")
    assert ("pal" in table.view["order"], table.marks("pal")) == (False, {"hidden"})
    assert "9.5" not in json.dumps(table.view)
    table.do("world.updateCombatant", "pal", {"hidden": False})
    assert ("pal" in table.view["order"], table.fighter("pal")["at"]) == (True, {"x": 9.5, "y": 9.5})
    assert "Pal is back in the fight." in lines(table.seen_by("ann")[-1])


def test_an_eye_that_was_opened_while_the_game_master_was_away_counts(at_krins_turn):
    table = at_krins_turn(GHOUL | {"id": "lurker", "hidden": True})
    table.read("world.offline.add('gm'); world.updateCombatant('lurker', { hidden: false })")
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
    while table.state["decision"]["kind"] != "turn":
        table.press("gm", table.buttons("gm")[table.state["decision"]["default"]])
    rows = {each["id"]: each["name"] for each in table.read("world.combatants") if not each["hidden"]}
    assert rows == {"krin": "Krin", "ghoul": "Ghoul", "late": "Ghoul 2", "third": "Ghoul 3", "second": "Ghoul 4"}
    seen = json.dumps([table.seen_by("ann"), table.view])
    assert "Ghoul 4 attacks Krin" in seen
    assert not re.search(r"\(hidden|Ghoul 5", seen)


def test_a_players_character_who_changes_sides_shows_the_table_nothing_of_that_side(at_krins_turn):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, owner="bo"), combatant("rat", "Rat", 2, 2))
    table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED})
    table.intervene({"type": "edit", "target": "rat", "side": "Vermin"})
    for id in ("krin", "pal"):
        table.intervene({"type": "edit", "target": id, "side": "Hostile"})
        assert not table.has_sent_marks
    table.press("gm", "End the turn")
    assert (table.panel("ann").inner_text(), table.errors("gm")) == ("Waiting for the game master.", [])


def test_players_see_an_npcs_bars_only_while_its_token_shows_them_to_all(at_krins_turn):
    table = at_krins_turn()
    table.intervene({"type": "damage", "damage": "3", "targets": ["ghoul"]})
    assert (table.bars("ghoul", "gm")[0], table.bars("ghoul", "ann")[0]) == ((5, 8), None)
    table.do("world.updateToken", "ghoul", {"displayBars": 50})
    assert table.bars("ghoul", "ann")[0] == (5, 8)
    table.intervene({"type": "damage", "damage": "1", "targets": ["ghoul"]})
    assert table.bars("ghoul", "ann")[0] == (4, 8)
    table.do("world.updateToken", "ghoul", {"hidden": True})
    assert table.bars("ghoul", "ann")[0] is None


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("linked", [False, True])
def test_a_sheet_is_opened_for_a_player_who_is_given_the_actor_and_sealed_again(at_krins_turn, generation, linked):
    table = at_krins_turn(ghoul=GHOUL | at(1, 0, actorLink=linked), generation=generation)
    table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED}, {"type": "end"})
    table.do("world.handOver", "actor-ghoul", "ann")
    assert table.bars("ghoul", "ann")[0] == (770, 777)
    table.do("world.handOver", "actor-ghoul", None)
    assert (table.bars("ghoul", "gm")[0], table.has_sent_marks) == ((770, 777), False)


def test_a_copy_of_an_npc_can_be_given_to_a_player_with_its_wounds(at_krins_turn):
    table = at_krins_turn(ghoul=GHOUL | at(1, 0, actorLink=True))
    table.intervene({"type": "damage", "damage": "3", "targets": ["ghoul"]}, {"type": "end"})
    table.do("world.duplicate", "actor-ghoul", "copy")
    table.do("world.handOver", "copy", "ann")
    assert table.macro("return game.modules.get('regelverk').api.sheetOf(game.actors.get('copy')).hit_points") == 8 - 3


def test_what_a_player_writes_is_not_taken_for_the_game_masters(at_krins_turn):
    table = at_krins_turn()
    table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED}, {"type": "end"})
    copied = table.actor("ghoul")["flags"]["regelverk"]["brp"]
    table.do("world.updateActor", "actor-krin", {"flags.regelverk.brp": copied}, {}, "ann")
    content, flags = '<div class="regelverk-sealed"></div>', {"regelverk": {"secret": '{"html": "<b>Forged"}'}}
    table.macro(f"await ChatMessage.create({json.dumps({'content': content, 'flags': flags})})")
    table.reload("gm")
    assert not table.has_sent_marks
    assert "Forged" not in table.frame("gm").locator("#chat").text_content()


def test_a_second_game_master_has_the_buttons_and_the_story_and_plays_on_alone(foundry, session, log):
    table = foundry(users=["gm", "assistant", "ann"], combatants=[KRIN, GHOUL], session=session["id"])
    table.press("assistant", "Start the fight")
    while table.state["decision"]["actor"] != "ghoul":
        table.press("assistant", "End the turn")
    assert table.buttons("assistant") == table.buttons("gm")
    table.panel("assistant").get_by_label("Modifier").fill("-731")
    table.press("assistant", "Attack Krin")
    assert (log()["unsealed"][-1]["request"]["events"][0]["modifier"], table.has_sent_marks) == (-731, False)
    table.leave("gm")
    table.press("ann", "Do not")
    assert table.state["decision"]["kind"] == "turn"
    assert table.story("assistant")[: len(table.story("gm")) + 1][:-1] == table.story("gm") != []
    table.press("assistant", "End the fight")
    assert table.panel("ann").inner_text() == "The fight is over, and nobody has won."
    assert "resume" not in json.dumps([each["request"] for each in log()["unsealed"]])
    assert [lines(each) for each in table.messages if each["whisper"] == ["ann"]] == table.errors("assistant") == []
