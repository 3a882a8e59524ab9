"""What a fight leaves on the actors and their tokens, and what the next one takes from them."""

import json

import pytest

from tests.browser.foundry.actors import FIGHT, GHOUL, KRIN, MACHETE, RIFLE, at, combatant, item
from tests.browser.foundry.table import MODULE
from tests.support.pages import blocks

pytestmark = pytest.mark.browser
# Strength 5 becomes 17, and 2 becomes 8 (p. 183). So many are the hit points.


def damage(target, points):
    return {"type": "damage", "damage": str(points), "targets": [target]}


def events(target, *all):
    return {"type": "transition", "target": target, "events": all}


def names(things):
    return [each["name"] for each in things]


def test_a_players_character_takes_its_wounds_to_the_next_scene_and_the_actors_changes_too(at_krins_turn):
    table = at_krins_turn(GHOUL | {"id": "twin"})
    table.intervene(damage("krin", 4))
    table.macro(f"const token = {{ combatant: {{ id: 'ghoul' }} }}; {blocks(MODULE / 'README.md', 'js')[0]}", "gm")
    assert table.bars("krin") == [(13, 17), None]
    assert (
        4 <= table.bars("ghoul", "gm")[0][0] == table.sheet("ghoul")["hit_points"] < 8 == table.bars("twin", "gm")[0][0]
    )
    assert table.read("world.tokens.krin.displayBars") == 40
    skill = table.sheet("krin")["skills"]["fight"]

    table.do("world.nextScene", [KRIN | {"id": "krin2"}, GHOUL | {"id": "ghoul2"}])
    table.do("world.discard", "actor-krin", "Item", MACHETE["_id"])
    for each in (RIFLE, item("Rope", "gear"), item("Fight", "skill", skillKey="FIGHT", value=1)):
        table.do("world.embed", "actor-krin", "Item", each)
    table.press("gm", "Start the fight")
    krin = table.sheet("krin2")
    assert (krin["hit_points"], names(krin["weapons"]), names(krin["gear"])) == (13, ["Scrap Rifle"], ["Rope"])
    assert krin["skills"]["fight"] < skill
    assert table.sheet("ghoul2")["hit_points"] == 8
    assert table.errors("gm") == table.warnings() == []


def test_a_players_character_keeps_the_wounds_that_it_gets_while_the_player_is_away(at_krins_turn):
    table = at_krins_turn()
    table.intervene(damage("krin", 2), {"type": "end"})
    table.do("world.handOver", "actor-krin", None)
    table.do("world.nextScene", [KRIN | {"id": "krin2"} | at(0, 0, disposition=1), GHOUL | {"id": "ghoul2"}])
    table.start("krin2")
    table.intervene(damage("krin2", 5), {"type": "end"})
    table.do("world.handOver", "actor-krin", "ann")
    assert table.bars("krin2")[0] == (17 - 2 - 5, 17)


def test_hostile_tokens_of_a_former_players_character_each_have_their_own_sheet(at_krins_turn):
    table = at_krins_turn()
    table.intervene({"type": "end"})
    table.do("world.handOver", "actor-krin", None)
    pal = combatant("pal", "Pal", 2, 2, owner="ann")
    table.do("world.nextScene", [pal, KRIN | {"id": "one"}, KRIN | {"id": "other"}])
    table.start("pal")
    table.intervene(damage("one", 5))
    assert [table.bars(id, "gm")[0][0] for id in ("one", "other")] == [17 - 5, 17]


def test_two_tokens_of_one_actor_keep_their_own_wounds_when_a_player_is_given_it(at_krins_turn):
    pal = combatant("pal", "Pal", 2, 2, kind="mutant", **at(0, 1, disposition=1))
    table = at_krins_turn(pal, pal | {"id": "twin"})
    table.intervene(damage("pal", 1), damage("twin", 4))
    table.do("world.handOver", "actor-pal", "ann")
    table.press("gm", "End the fight")
    table.start()
    assert [table.sheet(id)["hit_points"] for id in ("pal", "twin")] == [8 - 1, 8 - 4]
    assert [table.bars(id)[0] for id in ("pal", "twin")] == [(7, 8), (4, 8)]


def test_a_broken_friend_is_in_the_next_fight_and_can_be_healed(at_krins_turn):
    pal = combatant("pal", "Pal", 2, 2, kind="mutant", owner="bo")
    table = at_krins_turn(pal, brp='{"critical_injuries": "none"}')
    table.intervene(damage("pal", 8))
    table.do("world.nextScene", [each | {"id": f"{each['id']}2"} for each in (KRIN, pal, GHOUL)])
    table.start("krin2")
    assert "Heal Pal" in table.buttons("ann")


@pytest.mark.parametrize("linked", [False, True])
def test_shots_spend_the_actors_bullets_and_an_empty_gun_stays_empty(at_krins_turn, linked):
    krin = combatant("krin", "Krin", 5, 5, RIFLE, kind="mutant", owner="ann", bullets=3, **at(5, 0, actorLink=linked))
    table = at_krins_turn(krin=krin, ghoul=combatant("ghoul", "Ghoul", 20, 2), monsters="turns")
    on_token = "actor-krin" if linked else "krin"

    def bullets(id):
        return table.actor(id)["system"]["resources"]["bullets"]["value"]

    assert table.bars("krin")[1] == (1, 1)
    # On an unlinked token, this parts its number from the actor's.
    table.do("world.updateActor", on_token, {"system.resources.bullets.value": 5}, {}, "ann")
    assert table.sheet("krin")["supplies"]["bullets"] == 4
    table.press("ann", "Attack Ghoul: Scrap Rifle")
    while table.state["decision"]["kind"] != "turn":
        table.press("gm", "")
    assert (bullets(on_token), bullets("actor-krin"), table.bars("krin")[1]) == (4, 4 if linked else 2, (0, 1))
    table.press("gm", "End the fight")
    table.press("gm", "Start the fight")
    assert (table.sheet("krin")["weapons"][0]["ammunition"], table.sheet("krin")["supplies"]["bullets"]) == (0, 4)


@pytest.mark.parametrize("generation", [13, 14])
def test_conditions_and_the_fallen_show_on_tokens_and_on_the_systems_sheet(at_krins_turn, generation):
    table = at_krins_turn(combatant("pal", "Pal", 2, 2, owner="bo"), generation=generation)
    table.intervene(
        events("krin", {"type": "gain", "condition": "starving"}),
        {"type": "damage", "rot": 1, "targets": ["krin"]},
        {"type": "edit", "target": "krin", "prone": True},
        {"type": "edit", "target": "pal", "character": table.sheet("pal") | {"hit_points": 0}},
    )
    system = table.actor("actor-krin")["system"]
    assert (system["conditions"]["starving"]["value"], system["rot"]["value"]) == (True, 1)
    assert table.statuses("krin") == {"regelverk-starving": False, "regelverk-prone": False}
    assert (table.statuses("pal"), table.marks("pal")) == ({"regelverk-broken": True}, {"defeated"})
    table.intervene({"type": "edit", "target": "pal", "character": table.sheet("pal") | {"dead": True}})
    assert table.statuses("pal") == {"dead": True}

    table.do("world.updateActor", "actor-krin", {"system.conditions.starving.value": False})
    assert table.sheet("krin")["conditions"] == []
    table.do("world.nextScene", [])
    assert table.statuses("actor-krin") == {}
    assert table.errors("gm") == table.warnings() == []


@pytest.fixture
def merged(foundry, http):
    """The importer, and the merging of its sheets with a kept one."""
    table = foundry(users=["gm"])

    def imported(*items, strength=5, bullets=0):
        actor = combatant("krin", "Krin", strength, 5, *items, bullets=bullets)["actor"]
        return http.post("/brp/convert/foundry", json={"actor": actor}).json()["result"]["character"]

    def merge(was, now, kept):
        script = "return (await import('/module/scripts/actor/merge.mjs')).merged"
        sheet = table.macro(f"{script}(...{json.dumps([was, now, kept])})", "gm")
        assert http.post("/brp/validate", json={"character": sheet}).status_code == 200
        return sheet

    return imported, merge


def test_a_talent_that_was_bought_outlasts_an_item_for_it(merged):
    imported, merge = merged
    without, with_item = imported(), imported(item("Pack Mule", "talent"))
    bought = [{"ref": None, "name": "pack_mule", "id": "pack_mule", "mechanics": None}]
    sheet = merge(without, with_item, without | {"talents": bought})
    assert sheet["talents"] == merge(with_item, without, sheet)["talents"] == bought


def test_what_play_has_added_outlasts_the_actors_changes(merged):
    imported, merge = merged
    rope, vest = item("Rope", "gear"), item("Vest", "armor", rating={"value": 3, "max": 3})
    was = imported(FIGHT, MACHETE, RIFLE, rope, vest, bullets=3)
    machete, rifle = was["weapons"]
    club = machete | {"ref": None, "name": "Club", "id": None}
    kept = was | {
        "hit_points": 12,
        "skills": was["skills"] | {"fight": was["skills"]["fight"] + 4},
        "weapons": [machete | {"bonus": 1}, rifle | {"ammunition": 0}, club],
        "gear": [],
        "armor": was["armor"] | {"rating": 2},
    }
    assert merge(was, was, kept) == kept | {"supplies": was["supplies"] | {"bullets": 3}}

    lesser = item("Fight", "skill", skillKey="FIGHT", value=4)
    mail = item("Mail", "armor", rating={"value": 6, "max": 6})
    now = imported(lesser, RIFLE, MACHETE, item("Shotgun", useBullets=True), rope, mail, strength=2, bullets=1)
    sheet = merge(was, now, kept)
    assert (sheet["hit_points"], sheet["max_hit_points"]) == (8 - 5, 8)
    assert sheet["skills"]["fight"] == now["skills"]["fight"] + 4
    assert names(sheet["weapons"]) == ["Machete", "Scrap Rifle", "Club", "Shotgun"]
    assert (sheet["weapons"][0]["bonus"], sheet["gear"], sheet["armor"]) == (1, [], now["armor"])
    assert sheet["supplies"]["bullets"] + sum(each["ammunition"] or 0 for each in sheet["weapons"]) == 1
    assert merge(imported(strength=2), imported(), imported(strength=2) | {"hit_points": 0})["hit_points"] == 0

    # The module's version 1 kept only the sheet.
    sheet = merge(None, imported(lesser, MACHETE, item("Bow"), vest), kept | {"rot": 2})
    assert (sheet["hit_points"], sheet["rot"], sheet["armor"]["rating"]) == (12, 2, 2)
    assert (names(sheet["weapons"]), sheet["weapons"][0]["bonus"]) == (["Machete", "Club", "Bow"], 1)
    assert sheet["skills"]["fight"] < was["skills"]["fight"]
