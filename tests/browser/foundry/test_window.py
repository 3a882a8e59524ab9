"""An actor's window in the Foundry module."""

import re

import pytest

from tests.browser.foundry.actors import GHOUL, KRIN, MARKED, combatant, item

pytestmark = pytest.mark.browser


class Window:
    def __init__(self, table, user, token="krin"):
        self.table = table
        table.read(f"users.{user}.headerControls('{token}')[0].onClick()")
        assert table.errors(user) == []
        self.element = table.frame(user).locator(".regelverk-sheet")

    def shows(self, text):
        self.element.filter(has_text=text).wait_for()

    def press(self, label):
        """Twice, which counts once."""
        button = self.element.locator("button", has_text=re.compile(f"^{label}")).first
        button.evaluate(
            """async (it) => {
                it.click(); it.click();
                const [window] = foundry.applications.instances.values();
                while (window.isBusy) await new Promise((resolve) => setTimeout(resolve, 5));
            }"""
        )


def test_a_player_eats_and_advances_on_the_actors_own_fields(foundry, session, log):
    table = foundry(users=["ann", "bo"], combatants=[KRIN], session=session["id"], brp='{"experience_cost": 3}')
    assert table.read("users.bo.headerControls('krin')") == []
    window = Window(table, "ann")
    window.shows("Hit points: 17 of 17")
    change = {"xp": {"value": "4"}, "resources": {"grub": {"value": 2.5}}, "conditions": {"starving": {"value": True}}}
    table.read("(system) => world.updateActor('actor-krin', { system })", change)
    table.read("(item) => world.embed('actor-krin', 'Item', item)", item("<b>Rope", "gear"))
    window.shows("<b>Rope")
    window.press("Eat")
    window.press("Raise Fight")

    system = table.actor("actor-krin")["system"]
    assert (system["resources"]["grub"]["value"], system["xp"]["value"]) == (1.5, "1")
    _, raised = log()["unsealed"]
    before, after = (each["character"]["skills"]["fight"] for each in (raised["request"], raised["reply"]["result"]))
    assert after > before
    window.shows(f"Fight {after}%")
    assert [(each["author"], each["speaker"]["alias"]) for each in table.messages] == [("ann", "Krin")] * 2
    assert table.errors() == []


def test_a_learnt_talent_has_its_name_and_is_listed_once_when_its_item_is_added(foundry):
    table = foundry(users=["ann"], combatants=[KRIN])
    table.read("world.updateActor('actor-krin', { 'system.xp.value': 5 })")
    window = Window(table, "ann")
    window.press("Learn the talent Pack Mule")
    assert "Pack Mule" in window.element.locator("dd").all_text_contents()
    for each in (item("Pack Mule", "talent"), item("Rope", "gear")):
        table.read("(item) => world.embed('actor-krin', 'Item', item)", each)
    window.shows("Rope")
    assert "Pack Mule" in window.element.locator("dd").all_text_contents()


def test_wounds_heal_between_fights_and_not_during_one(at_krins_turn):
    medic = combatant("medic", "Medic", 2, 2, item("Heal", "skill", skillKey="HEAL", value=5), owner="bo")
    table = at_krins_turn(medic | {"defeated": True}, brp='{"critical_injuries": "none"}')
    assert table.state["fight"]["house_rules"]["critical_injuries"] == "none"
    table.intervene({"type": "damage", "damage": "10", "targets": ["krin"]})
    window = Window(table, "gm")
    window.shows("Hit points: 7 of 17")
    assert window.element.locator("button").count() == 0

    table.intervene({"type": "damage", "damage": "7", "targets": ["krin"]})
    assert (table.state["decision"], table.statuses("krin")) == (None, {"regelverk-broken": True})
    window.element.get_by_label("Helper").select_option(label="Medic")
    for _ in range(10):
        if table.statuses("krin"):
            window.press("Be healed")
    assert 0 < table.bars("krin")[0][0] < 17
    assert table.marks("krin") == set()
    table.intervene()
    assert table.bars("krin")[0][0] > 0
    assert "while a fight is going on" in table.read("users.gm.errors.pop()")
    window.press("Forget")
    assert table.bars("krin")[0] == (17, 17)
    assert table.errors("gm") == []


def test_a_window_that_is_open_when_the_first_fight_starts_gives_up_its_buttons(foundry):
    table = foundry(combatants=[KRIN, GHOUL])
    window = Window(table, "ann")
    window.shows("Let time pass")
    table.press("gm", "Start the fight")
    window.shows("below the combat tracker")
    assert table.errors() == []


def test_what_is_done_in_an_npcs_window_is_told_to_the_game_master_alone(at_krins_turn, log):
    table = at_krins_turn()
    table.intervene({"type": "edit", "target": "ghoul", "character": table.sheet("ghoul") | MARKED}, {"type": "end"})
    window = Window(table, "gm", "ghoul")
    window.shows("Hit points: 770 of 777")
    told = len(table.story())
    window.press("Roll for Fight")
    assert "731" in " ".join(table.story()[told:])
    assert not table.has_sent_marks
    assert log()["entries"][-1]["request"]["rng"]["visibility"] == "secret"
