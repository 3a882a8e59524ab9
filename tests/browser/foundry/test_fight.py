"""The Foundry module's fight in the combat tracker."""

import json

import pytest

from tests.browser.foundry.actors import GHOUL, KRIN, at, combatant
from tests.browser.foundry.table import lines

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("generation", [13, 14])
def test_a_fight_is_played_by_its_buttons_through_the_game_masters_browser(foundry, session, log, generation):
    table = foundry(generation, users=["gm", "ann", "bo"], combatants=[KRIN, GHOUL], session=session["id"])
    for player in ("ann", "bo"):
        table.macro("window.fetch = () => { throw new Error('A player called the service.') }", player)
        assert table.buttons(player) == []
    table.press("gm", "Start the fight")
    pressed = ["gm"]
    while decision := (state := table.state)["decision"]:
        labels = [option["label"] for option in decision["options"]]
        assert table.buttons("gm")[: len(labels)] == labels
        user = "ann" if decision["actor"] == "krin" else "gm"
        assert len(table.buttons("ann")) == (len(labels) if user == "ann" else 0)
        assert table.panel("bo").inner_text().startswith(f"Waiting for {decision['actor'].title()}.")
        assert table.read("world.turns.map((each) => each.id)") == state["effects"]["order"]
        shown = table.read("[world.combat.round, world.turns[world.combat.turn].id]")
        assert shown == [state["fight"]["round"], state["fight"]["turn"]]
        table.press(user, table.buttons(user)[decision["default"]])
        pressed.append(user)

    page = log()
    assert [each["request"]["rng"]["by"] for each in page["entries"]] == [user.upper() for user in pressed]
    assert [each["request"].get("acting_for") for each in page["unsealed"]] == [
        ["krin"] if user == "ann" else None for user in pressed
    ]
    replies = [each["reply"] for each in page["unsealed"]]
    seen = table.seen_by("bo")
    told = [step["text"] for reply in replies for step in reply["result"]["views"][0]["steps"]]
    assert [line for each in seen for line in lines(each)] == told
    own = [roll for reply in replies for roll in reply["rolls"] if roll["actor"] == "krin"]
    checks = [roll["total"] for roll in own if roll["notation"] == "1d100"]
    assert [roll["total"] for each in seen for roll in each["rolls"]] == checks != []
    whole = {step["text"] for reply in replies for step in reply["steps"]}
    assert set(told) != whole <= {line.replace("\u2060", "") for line in table.story()}
    assert "Ghoul" not in json.dumps(page["entries"])

    assert table.panel("bo").inner_text() == "The fight is over. Winner: Friendly."
    assert (table.marks("krin"), table.marks("ghoul")) == (set(), {"defeated"})
    assert True in table.statuses("ghoul").values()
    assert table.errors("gm") == table.errors("ann") == []


def test_the_tracker_decides_who_fights_and_on_which_side(foundry):
    others = [
        GHOUL | {"name": "<i>Ghoul"},
        GHOUL | {"name": "<i>Ghoul", "id": "twin"},
        combatant("dog", "Dog", 2, 2, **at(0, 1, disposition=1)),
        combatant("child", "Child", 2, 2, **at(0, 2, disposition=0)),
        combatant("corpse", "Corpse", 2, 2, defeated=True),
        combatant("truck", "Truck", 2, 2, kind="vehicle"),
    ]
    table = foundry(language="se", combatants=[KRIN, *others], monsters="turns")
    table.press("gm", "Börja striden")
    assert [
        (each["character"]["name"], each["side"], each["control"]) for each in table.state["fight"]["combatants"]
    ] == [
        ("Krin", "Vänner", "ask"),
        ("<i>Ghoul", "Fiender", "turns"),
        ("<i>Ghoul 2", "Fiender", "turns"),
        ("Dog", "Vänner", "turns"),
    ]
    assert table.read("world.combatants[2].name") == "<i>Ghoul 2"
    (warning,) = table.warnings()
    assert warning.startswith("Truck är inte med i striden. ")
    assert "<i>Ghoul" in table.panel("gm").text_content()


def test_a_tokens_disposition_and_its_side_follow_each_other(at_krins_turn):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, **at(0, 1, disposition=1)))
    for disposition, side, is_out in ((-1, "Hostile", False), (0, "Hostile", True), (1, "Friendly", False)):
        table.do("world.updateToken", "pal", {"disposition": disposition})
        assert (table.fighter("pal")["side"], table.fighter("pal")["fled"], table.marks("pal")) == (side, is_out, set())
    table.intervene({"type": "edit", "target": "pal", "side": "Raiders"})
    table.reload("gm")
    assert (table.fighter("pal")["side"], table.read("world.tokens.pal.disposition")) == ("Raiders", -1)


def test_a_character_stays_friendly_without_its_player_and_an_enemy_becomes_so_with_one(at_krins_turn):
    table = at_krins_turn(combatant("rat", "Rat", 2, 2, **at(0, 1)), monsters="turns")
    table.do("world.handOver", "actor-krin", None)
    table.do("world.handOver", "actor-rat", "ann")
    assert [(each["side"], each["control"]) for each in table.state["fight"]["combatants"]] == [
        ("Friendly", "ask"),
        ("Hostile", "turns"),
        ("Friendly", "ask"),
    ]
    while table.state["decision"]["actor"] != "rat":
        table.press("gm", "End the turn")
    assert table.buttons("ann")[0].startswith("Attack Ghoul")


def test_an_enemy_that_was_given_to_a_player_while_the_game_master_was_away_is_that_players(at_krins_turn):
    table = at_krins_turn(combatant("rat", "Rat", 2, 2, **at(0, 1)), monsters="turns")
    table.intervene({"type": "edit", "target": "krin", "control": "turns"})
    table.read("world.offline.add('gm'); world.handOver('actor-rat', 'ann')")
    table.reload("gm")
    assert [(table.fighter(id)["side"], table.fighter(id)["control"]) for id in ("krin", "rat")] == [
        ("Friendly", "turns"),
        ("Friendly", "ask"),
    ]


def test_the_game_master_is_told_of_a_players_character_with_the_skull(at_krins_turn):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, owner="bo", defeated=True))
    assert table.warnings() == ["Pal is left out of the fight. It is marked as defeated."]


def test_one_side_is_no_fight(foundry):
    table = foundry(combatants=[KRIN, combatant("blank", "Blank", 0, 0)])
    table.press("gm", "Start the fight")
    assert "a friendly and a hostile" in table.errors("gm")[0]
    assert table.warnings()[-1].startswith("Blank is left out")


def test_a_misspelt_house_rule_is_blamed_on_the_setting_and_not_on_the_actors(foundry):
    table = foundry(users=["gm"], combatants=[KRIN, GHOUL], brp='{"armour_wear": false}')
    table.press("gm", "Start the fight")
    (error,) = table.errors("gm")
    assert ("House rules of Mutant" in error, "armor_wear" in error, table.warnings()) == (True, True, [])


def test_an_actor_without_strength_is_left_out_until_it_has_some_and_blocks_nobody(at_krins_turn):
    table = at_krins_turn(combatant("blank", "Blank", 0, 0))
    late = [combatant("empty", "Empty", 0, 0), GHOUL | {"id": "late"}]
    table.do("((all) => all.forEach((each) => world.add(each)))", late)
    table.do("world.remove", "ghoul")
    left_out = [each for each in table.warnings() if "left out" in each]
    assert [each.split()[0] for each in left_out] == ["Blank", "Empty"]
    assert all("hit points" in each for each in left_out), left_out
    table.do("world.updateActor", "actor-blank", {"system.attributes.strength.max": 3})
    assert [(each["character"]["name"], each["fled"]) for each in table.state["fight"]["combatants"]] == [
        ("Krin", False),
        ("Ghoul", True),
        ("Ghoul 2", False),
        ("Blank", False),
    ]
    assert table.read("world.turns[world.combat.turn].id") == table.state["decision"]["actor"] == "krin"


def test_the_skull_takes_someone_out_and_back_in_also_while_a_reaction_is_waited_for(at_krins_turn):
    table = at_krins_turn(combatant("rat", "Rat", 5, 2, **at(0, 1)))
    table.do("users.gm.toggleDefeated", "ghoul")
    assert "ghoul" not in table.state["effects"]["order"]
    assert not any("Ghoul" in label for label in table.buttons("ann"))
    table.do("users.gm.toggleDefeated", "ghoul")
    assert "ghoul" in table.state["effects"]["order"]

    table.press("ann", "Attack Rat")
    assert table.state["decision"]["kind"] == "reaction"
    table.do("users.gm.toggleDefeated", "ghoul")
    while table.state["decision"]["kind"] != "turn":
        table.press("gm", "")
    assert (table.fighter("ghoul")["fled"], table.marks("ghoul")) == (True, {"defeated"})


def test_the_hidden_are_named_to_no_player_until_they_attack(at_krins_turn):
    table = at_krins_turn(combatant("lurker", "Lurker", 2, 2, hidden=True, **at(0, 1)))
    shown = table.read("world.turns.filter((each) => !each.hidden).map((each) => each.initiative)")
    assert shown == [2, 1]
    table.do("world.updateCombatant", "ghoul", {"hidden": True})
    assert not any("Ghoul" in label for label in table.buttons("ann"))
    table.do("world.updateCombatant", "ghoul", {"hidden": False})
    assert any("Ghoul" in label for label in table.buttons("ann"))
    while table.state["decision"]["actor"] != "lurker":
        assert "Lurker" not in table.panel("ann").text_content()
        table.press("gm", "End the turn")
    assert table.panel("ann").inner_text() == "Waiting for the game master."
    assert "Lurker" not in json.dumps(table.seen_by("ann"))

    table.press("gm", "Attack Krin")
    while table.state["decision"]["kind"] != "turn":
        table.press("gm", "")
    assert (table.marks("lurker"), table.read("world.tokens.lurker.hidden")) == (set(), False)
    assert "Lurker" in json.dumps(table.seen_by("ann"))


def test_the_hidden_show_in_no_number_and_the_eye_or_the_token_reveals_them(foundry):
    lurkers = [GHOUL | {"id": id, "hidden": True} for id in ("first", "second")]
    ally = combatant("ally", "Ally", 2, 2, hidden=True, **at(0, 1, disposition=1))
    table = foundry(users=["gm"], combatants=[KRIN, *lurkers, GHOUL, ally])
    table.press("gm", "Start the fight")
    assert table.sheet("ghoul")["name"] == "Ghoul"
    assert "Ally" not in json.dumps([table.seen_by("ann"), table.view])
    for id in ("first", "ally"):
        table.do("world.updateCombatant", id, {"hidden": False})
    table.do("world.updateToken", "second", {"hidden": False})
    for id in ("first", "second", "ally"):
        assert not any([table.fighter(id)["hidden"], table.marks(id), table.read(f"world.tokens.{id}.hidden")])


def test_two_tokens_with_one_sheet_do_not_both_fight(at_krins_turn):
    linked = GHOUL | at(1, 0, actorLink=True)
    table = at_krins_turn(linked | {"id": "twin"}, ghoul=linked, users=["gm"])
    table.do("world.add", KRIN | {"id": "double"})
    assert [each["id"] for each in table.state["fight"]["combatants"]] == ["krin", "ghoul"]
    assert ["in a fight already" in each for each in table.warnings()] == [True, True]


def test_only_the_game_master_sets_figures(at_krins_turn, log):
    table = at_krins_turn()
    assert table.panel("ann").locator("input").count() == 0
    before = table.state
    choice = {"stamp": before["stamp"], "option": 0, "figures": {"modifier": 50}, "mode": "public"}
    table.do("world.updateCombatant", "krin", {"flags.regelverk.choice": json.dumps(choice)}, "ann")
    assert (table.messages[-1]["whisper"], table.state) == (["ann"], before)
    assert "game master" in lines(table.messages[-1])[0]
    table.panel("gm").get_by_label("Modifier").fill("-20")
    table.read("users.gm.render()")
    table.press("gm", "Attack")
    assert log()["unsealed"][-1]["request"]["events"][0]["modifier"] == -20


@pytest.mark.parametrize(("mode", "whisper"), [("gm", ["gm"]), ("self", ["ann"])])
def test_a_choice_is_rolled_in_the_mode_of_whoever_made_it(at_krins_turn, mode, whisper):
    table = at_krins_turn(monsters="turns")
    table.set_mode("ann", mode)
    table.press("ann", "Attack")
    assert [each["whisper"] for each in table.messages if each["author"] == "ann"] == [whisper]


def test_a_double_click_or_a_choice_for_another_combatant_does_nothing(at_krins_turn, log):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, owner="bo"))
    before = len(log()["entries"])
    choice = json.dumps({"stamp": table.state["stamp"], "option": 0, "figures": {}, "mode": "public"})
    table.do("world.updateCombatant", "pal", {"flags.regelverk.choice": choice}, "bo")
    assert len(log()["entries"]) == before
    table.panel("ann").locator(".suggested").evaluate("(it) => { it.click(); it.click() }")
    table.settle()
    assert len(log()["entries"]) == before + 1


def test_a_player_is_told_when_no_game_master_is_there(at_krins_turn):
    table = at_krins_turn()
    table.read("world.offline.add('gm')")
    table.press("ann", "Attack")
    assert "no game master is connected" in table.errors("ann")[0]


def test_a_player_is_told_when_changes_that_cannot_be_sent_hold_up_a_choice(at_krins_turn):
    table = at_krins_turn()
    table.read("world.settings.url = ''")
    table.do("world.moveToken", "ghoul", [{"x": 900, "y": 0}], "gm")
    table.press("ann", "End the turn")
    assert lines(table.seen_by("ann")[-1]) == ["Your choice did not get through. Try again."]


def test_a_lost_reply_is_fetched_again_and_a_stranded_fight_is_resumed(at_krins_turn, log):
    table = at_krins_turn()
    before = len(log()["entries"])
    losing = """const real = window.real ??= fetch; let left = %d;
        window.fetch = async (...all) => { const reply = await real(...all); if (left-- > 0) throw 0; return reply }"""
    table.macro(losing % 3, "gm")
    table.press("ann", "Attack")
    assert lines(table.messages[-1])[0].startswith("No answer from")
    assert len(log()["entries"]) == before + 1
    table.macro(losing % 1, "gm")
    table.press("ann", "Attack")
    assert [each["request"].get("resume") for each in log()["unsealed"][before:]] == [None, True]
    assert table.state["fight"]["index"] == before + 1
