"""The passphrase with which a game master's browser opens what the Foundry module has sealed."""

import json
import unicodedata

import pytest

from tests.browser.foundry.actors import GHOUL, KRIN, combatant
from tests.browser.foundry.table import PASSPHRASE, lines

pytestmark = pytest.mark.browser
NEW = "mörkret under Arken"


def is_asked(table, user="gm"):
    return table.frame(user).locator(".regelverk-passphrase").count() == 1


def test_the_first_fight_waits_for_a_passphrase_which_then_opens_another_browser(foundry):
    table = foundry(combatants=[KRIN, GHOUL], lock="")
    assert (is_asked(table), table.buttons("gm")) == (False, ["Passphrase"])
    table.press("gm", "Passphrase")
    table.passphrase("choose", "short", "short")
    table.passphrase("choose", NEW, NEW.upper())
    assert table.errors("gm") == [
        "Regelverk: The passphrase needs at least 12 characters.",
        "Regelverk: The two passphrases differ.",
    ]
    table.passphrase("choose", NEW, NEW)
    table.start()
    stored = json.loads(table.read("world.browsers.gm.keys"))
    assert len(stored) == 2, "Another world's key stays."
    assert not any(each in table.sent for each in (NEW, *stored.values()))
    assert json.loads(table.read("world.settings.lock"))["cost"]["N"] >= 2**16

    table.change_browser("gm")
    table.passphrase("unlock", unicodedata.normalize("NFD", NEW) + " ")
    assert (table.state["decision"]["actor"], is_asked(table), is_asked(table, "ann")) == ("krin", False, False)


@pytest.mark.parametrize("pressed", [[], ["Attack Ghoul"], ["Attack Ghoul", "Parry"]])
def test_another_browser_has_the_same_fight_and_story_once_it_has_the_passphrase(at_krins_turn, log, pressed):
    table = at_krins_turn(GHOUL | {"id": "lurker", "hidden": True})
    table.intervene({"type": "damage", "damage": "3", "targets": ["ghoul", "lurker"]})
    for label in pressed:
        table.press("gm", label)
    before = table.state, table.buttons("gm"), table.story(), len(log()["entries"])
    table.change_browser("gm")
    table.passphrase("unlock", "ghouls in the attic")
    assert "not this world" in table.read("users.gm.errors.pop()")
    assert (table.state, table.buttons("gm"), table.story()) == (None, ["Passphrase"], [])
    table.passphrase("unlock", PASSPHRASE)
    assert (table.state, table.buttons("gm"), table.story(), len(log()["entries"])) == before
    assert (table.bars("lurker", "gm")[0], table.errors("gm")) == ((5, 8), [])


def test_a_browser_without_the_key_changes_nothing_and_tells_a_player_why(at_krins_turn):
    table = at_krins_turn()
    table.change_browser("gm")
    before = table.read("JSON.stringify([world.combat, world.tokens, world.actors])")
    table.press("ann", "Attack")
    assert lines(table.messages[-1]) == ["The game master must enter the passphrase first."]
    table.intervene({"type": "end"})
    table.macro("await game.modules.get('regelverk').api.openSheet(game.combat.combatants.get('ghoul').actor)", "gm")
    assert table.frame("gm").locator(".regelverk-sheet").count() == 0
    assert table.read("JSON.stringify([world.combat, world.tokens, world.actors])") == before
    table.passphrase("unlock", PASSPHRASE)
    table.press("ann", "Attack")
    assert table.state["decision"]["kind"] == "reaction"


def test_a_player_who_is_given_a_sealed_sheet_waits_for_the_passphrase_and_loses_no_wound(at_krins_turn):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, kind="mutant"))
    table.intervene({"type": "damage", "damage": "3", "targets": ["pal"]}, {"type": "end"})
    table.change_browser("gm")
    table.do("world.handOver", "actor-pal", "ann")
    opening = "await game.modules.get('regelverk').api.openSheet(game.combat.combatants.get('pal').actor)"
    table.macro(opening)
    assert table.errors("ann") == ["Regelverk: The game master must enter the passphrase first."]
    table.passphrase("unlock", PASSPHRASE)
    table.macro(opening)
    assert "Hit points: 5 of 8" in table.frame("ann").locator(".regelverk-sheet").text_content()


def test_a_browser_that_has_the_key_changes_the_passphrase_and_nothing_is_lost(at_krins_turn):
    table = at_krins_turn()
    before = table.state
    table.read("new users.gm.menus[0].type().render({ force: true }).then(() => null)")
    table.passphrase("choose", NEW, NEW)
    table.change_browser("gm")
    table.passphrase("unlock", NEW)
    assert (table.state, table.errors("gm")) == (before, [])


def test_a_forgotten_passphrase_costs_the_fight_and_the_npcs_wounds_and_says_so(at_krins_turn):
    table = at_krins_turn()
    table.intervene(
        {"type": "damage", "damage": "3", "targets": ["ghoul", "krin"]},
        {"type": "edit", "target": "krin", "prone": True},
    )
    table.change_browser("gm")
    assert "NPCs lose their wounds" in table.frame("gm").locator(".regelverk-passphrase details").text_content()
    table.passphrase("choose", NEW, NEW)
    assert (table.buttons("ann"), table.statuses("krin")) == ([], {})
    table.start()
    assert (table.sheet("krin")["hit_points"], table.sheet("ghoul")["hit_points"]) == (17 - 3, 8)
    assert [each.startswith("Ghoul: Its wounds were sealed") for each in table.warnings()] == [True]
