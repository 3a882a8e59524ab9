"""The Foundry module's fight in the combat tracker."""

import json

import pytest

from tests.browser.foundry.table import MODULE, lines
from tests.support.pages import blocks

pytestmark = pytest.mark.browser


def combatant(id, name, strength, agility, *items, kind="mutant", **more):
    values = {"strength": strength, "agility": agility, "wits": 2, "empathy": 2}
    system = {"attributes": {key: {"value": value, "max": value} for key, value in values.items()}}
    actor = {"_id": f"actor-{id}", "name": name, "type": kind, "system": system, "items": items}
    return {"id": id, "name": name, "actor": actor} | more


FIGHT = {"_id": "f", "name": "Fight", "type": "skill", "system": {"skillKey": "FIGHT", "value": 5}}
MACHETE = {"_id": "m", "name": "Machete", "type": "weapon", "system": {}}
KRIN = combatant("krin", "Krin", 5, 5, FIGHT, MACHETE, owner="ann")
GHOUL = combatant("ghoul", "Ghoul", 2, 2)


@pytest.fixture
def session(http):
    return http.post("/sessions", json={"seed": "tracker"}).json()


@pytest.fixture
def log(http, session):
    """With what the seals hide."""
    headers = {"X-Owner-Token": session["owner_token"]}
    return lambda: http.get(f"/sessions/{session['id']}/log", headers=headers).json()


def take_default(table):
    decision = table.state["decision"]
    user, label = "ann" if decision["actor"] == "krin" else "gm", decision["options"][decision["default"]]["label"]
    table.press(user, label)
    return user, label


def play_until(table, done):
    for _ in range(60):
        if done(table.state["decision"]):
            return
        take_default(table)
    pytest.fail("The fight does not get there.")


@pytest.fixture
def at_krins_turn(foundry, session):
    def begin(*others, **scene):
        table = foundry(combatants=[KRIN, GHOUL, *others], session=session["id"], **scene)
        table.press("gm", "Start the fight")
        play_until(table, lambda decision: (decision["actor"], decision["kind"]) == ("krin", "turn"))
        return table

    return begin


@pytest.mark.parametrize("generation", [13, 14])
def test_a_fight_is_played_by_its_buttons_through_the_game_masters_browser(foundry, session, log, generation):
    table = foundry(generation, users=["gm", "ann", "bo"], combatants=[KRIN, GHOUL], session=session["id"])
    for player in ("ann", "bo"):
        table.macro("window.fetch = () => { throw new Error('A player called the service.') }", player)
        assert table.buttons(player) == []
    table.press("gm", "Start the fight")
    pressed = [("gm", "")]
    while decision := (state := table.state)["decision"]:
        labels = [option["label"] for option in decision["options"]]
        assert table.buttons("gm")[: len(labels)] == labels
        assert table.buttons("ann") == (labels if decision["actor"] == "krin" else [])
        assert table.panel("bo").inner_text() == f"Waiting for {decision['actor'].title()}."
        assert table.read("world.turns.map((each) => each.id)") == state["effects"]["order"]
        shown = table.read("[world.combat.round, world.turns[world.combat.turn].id]")
        assert shown == [state["fight"]["round"], state["fight"]["turn"]]
        pressed.append(take_default(table))

    entries = [each for each in log()["entries"] if each["reply"]["steps"]]
    assert len(log()["entries"]) == len(pressed) > 2
    assert [lines(each) for each in table.messages] == [[s["text"] for s in e["reply"]["steps"]] for e in entries]
    assert [len(each["rolls"]) for each in table.messages] == [len(each["reply"]["rolls"]) for each in entries]
    assert [each["request"]["rng"]["by"] for each in log()["entries"]] == [user.upper() for user, _ in pressed]
    assert "attributes" not in json.dumps(log()["entries"])
    assert table.panel("bo").inner_text() == "The fight is over. Winner: Friendly."
    assert table.read("world.combatants.map((each) => each.defeated)") == [False, True]
    assert table.errors("gm") == table.errors("ann") == []


def test_the_tracker_decides_who_fights_and_on_which_side(foundry):
    others = [
        GHOUL | {"name": "<i>Ghoul"},
        GHOUL | {"name": "<i>Ghoul", "id": "twin"},
        combatant("dog", "Dog", 2, 2, disposition=1),
        combatant("child", "Child", 2, 2, disposition=0),
        combatant("lurker", "Lurker", 2, 2, hidden=True),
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
    assert table.messages[0]["whisper"] == ["gm"]
    assert lines(table.messages[0])[-1].startswith("Truck är inte med i striden. ")
    assert "<i>Ghoul" in table.panel("gm").text_content()


def test_one_side_is_no_fight(foundry):
    table = foundry(combatants=[KRIN, GHOUL | {"hidden": True}])
    table.press("gm", "Start the fight")
    assert "a friendly and a hostile" in table.errors("gm")[0]


def test_combatants_join_and_leave_with_the_tracker(at_krins_turn):
    table = at_krins_turn(combatant("lurker", "Lurker", 2, 2, hidden=True))
    for change in (
        "world.updateCombatant('lurker', {hidden: false})",
        f"world.add({json.dumps(GHOUL | {'id': 'late'})})",
        "world.remove('ghoul')",
    ):
        table.read(change)
        table.settle()
    state = table.state
    assert [(each["character"]["name"], each["fled"]) for each in state["fight"]["combatants"]] == [
        ("Krin", False),
        ("Ghoul", True),
        ("Lurker", False),
        ("Ghoul 2", False),
    ]
    assert table.read("world.turns[world.combat.turn].id") == state["decision"]["actor"] == "krin"


def test_figures_go_with_the_option_and_a_refusal_goes_to_whoever_pressed(at_krins_turn, log):
    table = at_krins_turn()
    modifier, before = table.panel("ann").get_by_label("Modifier"), table.state
    modifier.fill("99999")
    for _ in range(2):
        table.press("ann", "Attack")
        assert (table.messages[-1]["whisper"], table.state) == (["ann"], before)
        assert "modifier" in lines(table.messages[-1])[0]
    modifier.fill("-20")
    table.read("users.ann.render()")
    table.press("ann", "Attack")
    assert log()["unsealed"][-1]["request"]["events"][0]["modifier"] == -20


@pytest.mark.parametrize(("mode", "whisper"), [("gm", ["gm"]), ("self", ["ann"])])
def test_a_choice_is_rolled_in_the_mode_of_whoever_made_it(at_krins_turn, log, mode, whisper):
    table = at_krins_turn(monsters="turns")
    table.set_mode("ann", mode)
    table.press("ann", "Attack")
    assert (table.messages[-1]["author"], table.messages[-1]["whisper"]) == ("ann", whisper)
    *earlier, last = (entry["request"]["rng"]["visibility"] for entry in log()["entries"])
    assert (set(earlier), last) == ({"narrated"}, "secret")


def test_a_double_click_or_a_choice_for_another_combatant_does_nothing(at_krins_turn, log):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, owner="bo"), users=["gm", "ann", "bo"])
    before = len(log()["entries"])
    choice = json.dumps({"stamp": table.state["stamp"], "option": 0, "figures": {}, "mode": "public"})
    table.macro(f"await game.combat.combatants.get('pal').setFlag('regelverk', 'choice', '{choice}')", "bo")
    table.settle()
    assert len(log()["entries"]) == before
    table.answered(lambda: table.panel("ann").locator(".suggested").evaluate("(it) => { it.click(); it.click() }"))
    table.settle()
    assert len(log()["entries"]) == before + 1


def test_a_player_is_told_when_no_game_master_is_there(at_krins_turn):
    table = at_krins_turn()
    table.read("world.offline.add('gm')")
    table.press("ann", "Attack")
    assert "no game master is connected" in table.errors("ann")[0]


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


def test_the_readmes_macro_hurts_and_wounds_last_until_the_actors_are_imported_anew(at_krins_turn):
    table = at_krins_turn()

    def ghoul():
        return table.state["fight"]["combatants"][1]["character"]

    table.macro(f"const token = {{ combatant: {{ id: 'ghoul' }} }}; {blocks(MODULE / 'README.md', 'js')[0]}", "gm")
    hurt = ghoul()
    assert 0 < hurt["hit_points"] < hurt["max_hit_points"]
    table.press("gm", "End the fight")
    assert table.panel("ann").inner_text() == "The fight is over, and nobody has won."
    table.press("gm", "Start the fight")
    assert ghoul()["hit_points"] == hurt["hit_points"]
    table.press("gm", "End the fight")
    table.press("gm", "Start, with all actors imported anew")
    assert ghoul()["hit_points"] == hurt["max_hit_points"]
