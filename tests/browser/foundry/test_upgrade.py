"""Worlds as earlier versions of the Foundry module left them."""

import json

import pytest

from tests.browser.foundry.actors import MARKED, at, combatant
from tests.browser.foundry.table import PASSPHRASE

pytestmark = pytest.mark.browser
STORY = ["<ol><li>Second</li></ol>", "<ol><li>First</li></ol>"]


def imported(table, id):
    module = "(await import('/module/scripts/actor/sheet.mjs'))"
    return table.macro(f"return {module}.lastImport(game.combat.combatants.get('{id}').actor)", "gm")


def store_as(table, version, in_this_browser=False):
    """Rewrites the world as that version had it, while the game master is away."""
    state = table.state | {"view": table.view}
    enemies = [each for each in state["fight"]["combatants"] if each["side"] == "Hostile"]
    on_actors = {each["id"]: {"brp": each["character"], "imported": imported(table, each["id"])} for each in enemies}
    browser = {"fights": json.dumps({"combat": state | {"story": STORY}, "elsewhere": {}})} if in_this_browser else {}
    if version == "2.1":
        if (state["fight"]["under_way"] or {}).get("check"):
            on_actors[enemies[0]["id"]]["waiting"], state["fight"]["under_way"] = state["fight"]["under_way"], None
        state["decision"] = state["decision"] and {name: state["decision"][name] for name in ("actor", "kind")}
        state["effects"] = {name: state["effects"][name] for name in ("winner", "down")}
        for each in enemies:
            each["character"] = None
    else:
        del state["names"]
    if version == "1.0":
        del state["view"]
        for each in state["fight"]["combatants"]:
            del each["hidden"], each["at"]
    table.read(
        """([state, onActors, browser]) => {
            world.combat.flags.regelverk = { state: JSON.stringify(state) };
            for (const [id, values] of Object.entries(onActors)) {
                const texts = Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]);
                world.tokens[id].delta.flags.regelverk = Object.fromEntries(texts);
            }
            Object.assign(world, { messages: [], browsers: { gm: browser } });
        }""",
        [state, on_actors, browser],
    )


def upgrade(table):
    table.reload("gm")
    table.passphrase("unlock", PASSPHRASE)


@pytest.fixture
def marked(at_krins_turn):
    def begin(*others, **scene):
        table = at_krins_turn(*others, **scene)
        table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED})
        return table

    return begin


@pytest.mark.parametrize(
    ("version", "pressed"),
    [("1.0", []), ("2.0", []), ("2.1", []), ("2.1", ["Attack Ghoul"]), ("2.1", ["Attack Ghoul", "Parry"])],
)
def test_a_running_fight_goes_on_and_is_sealed(marked, log, version, pressed):
    table = marked(scene=version != "1.0")
    for label in pressed:
        table.press("gm", label)
    before, buttons, entries = table.state["fight"], table.buttons("gm"), len(log()["entries"])
    store_as(table, version)
    assert table.has_sent_marks
    upgrade(table)
    assert table.state["fight"] | {"index": before["index"]} == before
    assert (table.buttons("gm"), table.errors("gm"), table.has_sent_marks) == (buttons, [], False)
    assert "resume" not in log()["unsealed"][entries]["request"]


@pytest.mark.parametrize("version", ["1.0", "2.0", "2.1"])
def test_an_npc_keeps_its_wounds_from_a_fight_that_is_over(marked, version):
    table = marked()
    table.intervene({"type": "end", "winner": "Friendly"})
    store_as(table, version)
    upgrade(table)
    assert (table.bars("ghoul", "gm")[0], table.has_sent_marks) == ((770, 777), False)
    assert table.panel("ann").inner_text() == "The fight is over. Winner: Friendly."


def test_the_story_that_a_browser_kept_is_whispered_once(marked):
    table = marked()
    store_as(table, "2.1", in_this_browser=True)
    upgrade(table)
    table.reload("gm")
    assert (table.story(), table.read("world.browsers.gm.fights")) == (["First", "Second"], '{"elsewhere":{}}')


def test_a_fight_that_cannot_be_taken_up_at_once_is_not_started_anew(marked):
    table = marked()
    before, url = table.state["fight"], table.read("world.settings.url")
    store_as(table, "2.1")
    table.read("world.settings.url = ''")
    upgrade(table)
    table.read("(url) => world.settings.url = url", url)
    table.press("gm", "Start the fight")
    assert table.state["fight"] == before | {"index": before["index"] + 1}


@pytest.mark.parametrize("pressed", [[], ["Attack Rat"], ["Attack Rat", "Do not"]])
def test_an_enemy_whose_token_is_gone_has_left(marked, pressed):
    table = marked(combatant("x1", "Rat", 5, 2, **at(0, 1)))
    for label in pressed:
        table.press("gm", label)
    store_as(table, "2.1")
    table.read("world.combatants.pop()")
    upgrade(table)
    assert (table.state["decision"]["kind"], table.errors("gm")) == ("turn", [])
    assert "Rat is gone." in table.panel("ann").inner_text()
