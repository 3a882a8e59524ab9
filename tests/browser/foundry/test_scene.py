"""The Foundry module's fight on a scene."""

import math

import pytest

from tests.browser.foundry.actors import GHOUL, KRIN, RIFLE, at, combatant

pytestmark = pytest.mark.browser

WALL = {"id": "wall", "c": [200, -300, 200, 0]}
DOOR = {"id": "door", "c": [200, 0, 200, 100], "door": 1}
SOUTH = {"id": "south", "c": [200, 100, 200, 200]}
BEYOND = GHOUL | at(4, 0)


def corner(table, id):
    return tuple(table.read(f"[world.tokens.{id}.x, world.tokens.{id}.y]"))


def point(x, y):
    return {"x": x, "y": y}


@pytest.mark.parametrize("generation", [13, 14])
def test_places_scale_and_walls_go_to_the_fight_in_metres(foundry, generation):
    walls = [
        {"id": "plain", "c": [0, 500, 100, 500]},
        {"id": "gate", "c": [100, 500, 200, 500], "door": 1, "ds": 1},
        {"id": "locked", "c": [200, 500, 300, 500], "door": 2, "ds": 2},
        {"id": "window", "c": [300, 500, 400, 500], "sight": 30, "flags": {"regelverk": {"cover": 3}}},
        {"id": "curtain", "c": [400, 500, 500, 500], "move": 0},
        {"id": "nothing", "c": [500, 500, 600, 500], "move": 0, "sight": 0},
        {"id": "dot", "c": [9, 9, 9, 9]},
        *([{"id": "upstairs", "c": [0, 0, 900, 900], "levels": ["roof"]}] if generation == 14 else []),
    ]
    giant = combatant("giant", "Giant", 5, 2, **at(9, 0, width=2, height=2))
    grid = {"distance": 5, "units": "Ft."}
    table = foundry(generation, combatants=[KRIN, GHOUL | at(1, 1), giant], walls=walls, grid=grid)
    table.start()
    fight = table.state["fight"]
    # A square of 5 feet is 1.524 m.
    assert [each["at"] for each in fight["combatants"]] == [point(0.76, 0.76), point(2.29, 2.29), point(15.24, 1.52)]
    assert fight["map"]["walls"][0]["points"] == [point(0, 7.62), point(1.52, 7.62)]
    assert [(each["id"], each["blocks"], each["open"], each["cover"]) for each in fight["map"]["walls"]] == [
        (None, "all", False, 0),
        ("gate", "all", True, 0),
        ("locked", "all", False, 0),
        (None, "movement", False, 3),
        (None, "sight", False, 0),
    ]
    assert any(label.startswith("Attack Ghoul") for label in table.buttons("ann"))
    assert not any(label.startswith("Attack Giant") for label in table.buttons("ann"))
    assert table.read("world.moves") == []


@pytest.mark.parametrize(
    ("squares", "beside", "apart"), [(2, (2, 2), (3, 1)), (3, (3, 3), (4, 1)), (3, (-1, 0), (1, -2))]
)
def test_a_large_token_is_within_reach_from_the_squares_around_it_and_no_others(at_krins_turn, squares, beside, apart):
    table = at_krins_turn(krin=KRIN | at(*beside), ghoul=GHOUL | at(0, 0, width=squares, height=squares))

    def reaches():
        return any(label.startswith("Attack Ghoul") for label in table.buttons("ann"))

    assert reaches()
    table.do("world.moveToken", "krin", [point(*(100 * each for each in apart))], "gm")
    assert not reaches()
    table.do("world.updateToken", "ghoul", {"x": -100, "y": -100, "width": squares + 2, "height": squares + 2})
    assert (reaches(), table.read("world.moves.length")) == (True, 1)


def test_a_small_token_is_within_reach_from_the_far_corner_of_its_square(at_krins_turn):
    table = at_krins_turn(krin=KRIN | at(1, 1), ghoul=GHOUL | at(0, 0, width=0.5, height=0.5))
    assert table.buttons("ann")[0].startswith("Attack Ghoul")


def test_a_move_takes_the_token_round_the_wall_or_through_the_door_once_it_is_open(at_krins_turn, log):
    table = at_krins_turn(ghoul=BEYOND, walls=[WALL, DOOR, SOUTH])
    table.do("world.updateWall", "door", {"ds": 1})
    assert log()["unsealed"][-1]["request"]["events"] == [{"type": "map", "open": ["door"], "close": []}]
    table.do("world.updateWall", "door", {"ds": 0})
    table.do("world.addWall", {"id": "new", "c": [200, 200, 200, 300]})
    table.intervene({"type": "move", "actor": "krin", "toward": "ghoul"})
    ((_, waypoints),) = table.read("world.moves")
    # The wall now ends at (200, 300), and a token's corner is 50 pixels from its middle.
    assert math.dist((waypoints[0]["x"], waypoints[0]["y"]), (150, 250)) < 30
    place = table.fighter("krin")["at"]
    assert corner(table, "krin") == (round(100 * place["x"]) - 50, round(100 * place["y"]) - 50)
    assert math.dist(corner(table, "krin"), corner(table, "ghoul")) <= 145


def test_a_players_drag_is_a_move_and_the_game_masters_is_free(at_krins_turn):
    table = at_krins_turn(ghoul=BEYOND)
    table.do("world.moveToken", "ghoul", [point(5_000, 0)], "gm")
    assert table.fighter("ghoul")["at"] == point(50.5, 0.5)
    table.do("world.moveToken", "krin", [point(100, 0)], "ann", "keyboard")
    assert (corner(table, "krin"), "Drag the token" in table.errors()[0]) == ((0, 0), True)
    # One manoeuvre is 10 m, with whatever stops the player makes on the way.
    table.do("world.moveToken", "krin", [point(300, 0) | {"checkpoint": True}, point(2_500, 0)], "ann")
    assert (table.fighter("krin")["at"], corner(table, "krin")) == (point(10.5, 0.5), (1_000, 0))
    table.press("ann", "End the turn")
    table.do("world.moveToken", "krin", [point(1_100, 0)], "ann")
    assert (corner(table, "krin"), "on your turn" in table.errors()[1]) == ((1_000, 0), True)


def test_whoever_is_out_of_the_fight_can_be_carried_off_and_does_not_stay_prone(at_krins_turn):
    table = at_krins_turn(BEYOND | {"id": "twin"}, users=["gm"])
    table.do("users.gm.toggleDefeated", "ghoul")
    table.do("world.moveToken", "ghoul", [point(900, 900)], "gm")
    table.intervene({"type": "edit", "target": "krin", "prone": True})
    table.do("users.gm.toggleDefeated", "ghoul")
    assert (corner(table, "ghoul"), table.fighter("ghoul")["at"]) == ((900, 900), point(9.5, 9.5))
    assert table.statuses("actor-krin") == {"regelverk-prone": False}
    table.do("world.remove", "krin")
    assert table.statuses("actor-krin") == {}


def test_a_reload_loses_nothing_that_was_waiting_for_a_turn(at_krins_turn, log):
    table = at_krins_turn(BEYOND | {"id": "twin"}, users=["gm"])
    before = len(log()["entries"]), table.buttons("gm")
    table.reload("gm")
    assert (len(log()["entries"]), table.buttons("gm")) == before

    table.press("gm", "Attack Ghoul")
    assert table.state["decision"]["kind"] == "reaction"
    table.do("world.moveToken", "twin", [point(900, 900)], "gm")
    table.do("world.embed", "actor-krin", "Item", RIFLE)
    table.reload("gm")
    while table.state["decision"]["kind"] != "turn":
        table.press("gm", "")
    assert (corner(table, "twin"), table.fighter("twin")["at"]) == ((900, 900), point(9.5, 9.5))
    assert table.sheet("krin")["weapons"][-1]["name"] == "Scrap Rifle"


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        ({"scene": False}, None),
        ({"grid": {"units": "sectors"}}, "sectors"),
        ({"walls": [{"id": f"w{x}", "c": [x * 9, 500, x * 9, 600]} for x in range(1_501)]}, "500"),
    ],
)
def test_without_a_usable_scene_everyone_is_in_reach(at_krins_turn, scene, reason):
    table = at_krins_turn(ghoul=BEYOND, **scene)
    assert (table.fighter("krin")["at"], table.buttons("ann")[0][:12]) == (None, "Attack Ghoul")
    assert [reason in each for each in table.warnings()] == ([True] if reason else [])
