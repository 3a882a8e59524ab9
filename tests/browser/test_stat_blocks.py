"""Making a combatant, and the cards that show how one stands."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def made(game, route, starter, name):
    """Makes an encounter of a new character and one more, and gives the row of that one."""
    game.turn_to("play", route)
    game.press("Empty")
    game.add("A new character")
    game.add(starter)
    game.page.keyboard.type(name)
    return game.row(name)


def pick(row, what, label):
    row.get_by_label(f"Add: {what}").select_option(label=label)


def test_a_combatant_of_each_game_is_made_from_its_stat_block_and_fights(table):
    def opened():
        return game.move("Start the fight")["result"]["fight"]["combatants"][1]

    game = table("/brp/fight")
    row = made(game, "/brp/fight", "A new character", "Old Åsa")
    row.get_by_label("Strength").fill("15")
    row.get_by_label("Armor", exact=True).fill("2")
    row.get_by_label("Armor", exact=True).fill("")
    pick(row, "Weapon", "Machete")
    pick(row, "Weapon", "Another…")
    pick(row, "Mutation", "Flame Breather")
    pick(row, "Skill", "Flame Breather")
    pick(row, "Skill", "Fight")
    row.get_by_label("Fight", exact=True).fill("61")
    row.get_by_text("Tactics and more").click()
    row.get_by_role("button", name=" fields").last.click()
    expect(row).to_contain_text("Critical injuries")
    for internal in ("Had turn", "Timed by", "Clocks"):
        expect(row).not_to_contain_text(internal)
    asa = opened()
    sheet = asa["character"]
    assert (asa["id"], asa["side"], sheet["hit_points"], sheet["armor"]) == ("old-åsa", "enemies", 15, None)
    assert (sheet["skills"]["fight"], sheet["skills"]["flame_breather"]) == (61, 50)
    assert [weapon["damage"] for weapon in sheet["weapons"]] == ["2d6+1", "1d6"]

    row = made(game, "/zustaende/fight", "A new machine", "Drone")
    pick(row, "Weapon", "Another…")
    pick(row, "Test", "Technique")
    drone = opened()
    assert (drone["machine"]["name"], drone["technique"]["pool"], len(drone["weapons"])) == ("Drone", 3, 1)

    row = made(game, "/noir/fight", "A new character", "Vera")
    pick(row, "Weapon", "Revolver")
    pick(row, "Weapon", "Another…")
    row.get_by_label("Endurance").fill("x")
    game.move("Start the fight")
    expect(row.get_by_label("Endurance")).to_have_attribute("aria-invalid", "true")
    row.get_by_label("Endurance").fill("12")
    assert [weapon["damage"] for weapon in opened()["weapons"]] == ["3d10-2", "2d10-1"]

    game.go("/noir/damage")
    dying = {"name": "Rolf", "wound_threshold": 8, "endurance": 90, "will_to_live": 90, "wounds": 3}
    game.write({"damage": "0", "character": dying | {"life": "dying", "dying_rounds": 1}})
    game.roll()
    expect(game.sheet("Rolf")).to_contain_text("wounds 3")
    expect(game.sheet("Rolf").locator(".fate")).to_have_text("dying")


def test_new_noir_characters_can_close_the_distance_on_a_map(table):
    game = table("/noir/fight")
    made(game, "/noir/fight", "A new character", "Vera")
    game.press("Add a map")
    options = game.move("Start the fight")["result"]["decision"]["options"]
    assert "strike" in [option["event"]["type"] for option in options]
