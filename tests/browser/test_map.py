"""The map, in the encounter and in the fight."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tables import ILKA, WARDEN
from tests.browser.visits import PHONE

pytestmark = pytest.mark.browser


def points(*numbers):
    return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


class Board:
    """Ilka starts at 0, 0 and the warden at 12, 0, which tells where on the screen each place is."""

    def __init__(self, game):
        self.page, self.map = game.page, game.page.get_by_role("application", name="The map")
        self.map.evaluate("(map) => map.scrollIntoView({block: 'center'})")
        corner = self.map.bounding_box()
        ilka, warden = (self.token(name).bounding_box() for name in ("Ilka", "warden"))
        self.scale = (warden["x"] - ilka["x"]) / 12
        self.origin = [ilka[axis] + ilka["width"] / 2 - corner[axis] for axis in "xy"]

    def token(self, name):
        return self.map.get_by_role("button", name=f"{name} at ")

    def pixels(self, x, y):
        corner = self.map.bounding_box()
        return corner["x"] + self.origin[0] + x * self.scale, corner["y"] + self.origin[1] + y * self.scale

    def tool(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def click(self, x, y):
        self.page.mouse.click(*self.pixels(x, y))

    def drag(self, start, end):
        self.page.mouse.move(*self.pixels(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixels(*end))
        self.page.mouse.up()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


def test_a_large_creature_is_drawn_to_scale_and_fights_on_without_the_map(table):
    game = table("/zustaende/fight")
    game.set_up(ILKA | {"at": {"x": 0, "y": 0}}, WARDEN | {"at": {"x": 12, "y": 0}, "bulk": 2})
    board = Board(game)
    beyond = board.token("warden").evaluate("(it) => -parseFloat(getComputedStyle(it, '::before').left)")
    assert beyond == pytest.approx(2 * board.scale, abs=1)
    game.press("Remove the map")
    assert game.move("Start the fight")["result"]["fight"]["combatants"][1]["bulk"] == 0


def test_a_map_is_drawn_and_fought_on_with_the_mouse_and_the_keys(table):
    game = table("/zustaende/fight")
    game.set_up(ILKA | {"position": 0}, WARDEN | {"position": 12})
    game.press("Add a map")
    board = Board(game)
    board.tool("Wall")
    for corner in (6, 4), (6, -2), (9, -2), (9, -2):
        board.click(*corner)
    board.tool("Door")
    board.drag((6, 3), (6, 2))
    board.tool("Erase")
    board.click(8, -2)
    assert game.file()["map"]["walls"] == [
        {"points": points(6, 4, 6, 3)},
        {"points": points(6, 2, 6, -2)},
        {"points": points(6, 3, 6, 2), "id": "door"},
    ]
    game.undo()
    assert len(game.file()["map"]["walls"]) == 4

    # The map holds still up to its edge. A door takes the place of a slanting wall, or of the ends of two.
    board = Board(game)
    board.tool("Wall")
    for corner in (0, -4), (3, -5), (3, -5), (6, -5), (8, -5), (10, -5), (10, -5):
        board.click(*corner)
    board.tool("Door")
    board.drag((1, -4.3), (2, -4.7))
    board.drag((7, -5), (9, -5))
    assert [wall["points"] for wall in game.file()["map"]["walls"][4:]] == [
        points(0, -4, 1.05, -4.35),
        points(1.95, -4.65, 3, -5),
        points(6, -5, 7, -5),
        points(9, -5, 10, -5),
        points(1.05, -4.35, 1.95, -4.65),
        points(7, -5, 9, -5),
    ]
    for _ in range(5):
        game.undo()

    game.move("Start the fight")
    board = Board(game)
    assert game.move("Open door")["result"]["fight"]["map"]["walls"][-1]["open"]
    game.move(lambda: board.drag((12, 0), (10, 3)))
    board.token("warden").focus()
    game.move(lambda: board.keys("ArrowRight", "Enter"))
    expect(board.token("warden")).to_have_accessible_name("warden at 10.5, 3")
    board.map.focus()
    game.move(lambda: board.keys("Shift+ArrowDown", "Enter"))
    expect(board.token("Ilka")).to_have_accessible_name("Ilka at 0, 2")
    game.press("Undo")
    # Through the door, which is nearer than the wall's end.
    [move] = game.move(lambda: board.click(7, 1))["result"]["events"]
    assert [(round(each["x"]), round(each["y"])) for each in move["path"]] in (
        [(0, 0), (6, 2), (7, 1)],
        [(0, 0), (6, 2), (6, 2), (7, 1)],
    )
    expect(board.map.locator(".path:not(.old)")).to_have_count(1)

    # What is arranged while a request is under way waits for it, and builds on it.
    held = []
    game.page.route("**/fight?*", lambda route: route.continue_() if held else held.append(route))
    board.tool("Wall")
    board.drag((2, -2), (2, 3))
    board.drag((3, -2), (3, 3))
    board.tool("Erase")
    board.click(8, -2)
    board.click(8, -2)
    board.tool("Place")
    board.drag((10.5, 3), (11, 1))
    with game.page.expect_response(lambda response: '"edit"' in (response.request.post_data or "")) as last:
        held[0].continue_()
    assert [wall["points"] for wall in last.value.json()["result"]["fight"]["map"]["walls"]] == [
        points(6, 4, 6, 3),
        points(6, 2, 6, -2),
        points(6, 3, 6, 2),
        points(2, -2, 2, 3),
        points(3, -2, 3, 3),
    ]
    expect(board.token("warden")).to_have_accessible_name("warden at 11, 1")


def test_a_universal_vtt_file_is_dropped_and_fought_on_with_a_finger(table):
    file = {
        "resolution": {"map_origin": {"x": 10, "y": 10}, "pixels_per_grid": 70},
        "line_of_sight": [points(10, 12, 18, 12, 18, 8)],
        "portals": [{"bounds": points(10, 12, 10, 11), "closed": True}],
        "image": "AAAA",
    }
    game = table("/zustaende/fight", **PHONE)
    game.set_up(ILKA | {"at": {"x": 0, "y": 0}}, WARDEN | {"at": {"x": 12, "y": 0}})

    def drop(content):
        game.encounter.evaluate(
            """(panel, text) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([text], "hall.dd2vtt"));
              panel.dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
            }""",
            json.dumps(content),
        )

    drop(file | {"line_of_sight": "none"})
    expect(game.encounter.get_by_role("alert")).to_contain_text("hall.dd2vtt: ")
    # Ilka would be off this one, so the warden's place is not meant for it either. Its middle is at 9, 0.
    drop(file | {"line_of_sight": [points(12, 12, 20, 12, 20, 8)], "portals": []})
    expect(game.page.get_by_role("button", name="warden at ")).to_have_accessible_name("warden at 13, 0")
    game.undo()
    drop(file)
    game.page.get_by_role("button", name="Open portal-1").wait_for()
    assert game.file()["map"]["universal_vtt"].keys() == {"resolution", "line_of_sight", "portals"}
    assert game.is_narrow_enough()
    walls = game.move("Start the fight")["result"]["fight"]["map"]["walls"]
    assert walls[0]["points"] == points(0, 3, 12, 3, 12, -3)

    board = Board(game)
    fingers = game.page.context.new_cdp_session(game.page)

    def swipe():
        for kind, places in ("touchStart", [(12, 0)]), ("touchMove", [(10, -1), (8, -2)]), ("touchEnd", []):
            for touched in [[dict(zip("xy", board.pixels(*each), strict=True))] for each in places] or [[]]:
                fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touched})

    game.move(swipe)
    expect(board.token("warden")).to_have_accessible_name("warden at 8, -2")
    game.move(lambda: game.page.touchscreen.tap(*board.pixels(4, 0)))
    expect(board.token("Ilka")).to_have_accessible_name("Ilka at 4, 0")
    assert game.is_narrow_enough()
