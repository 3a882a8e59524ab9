"""A client with only buttons can do each kind of thing."""

from tests.support.calls import result
from tests.support.fights import offered


def opened(route, *combatants):
    sides = [{"id": id, "side": side} | each for id, side, each in zip("abc", "xyy", combatants, strict=False)]
    return result(route, {"combatants": sides, "rng": {"dice": {}}})


def test_noir_offers_each_of_the_books_covers():
    someone = {"character": {"wound_threshold": 8, "endurance": 12, "will_to_live": 10}, "initiative": 10}
    moves = [each for each in offered(opened("/noir/fight", someone, someone)) if each["type"] == "move"]
    assert [each["cover"] for each in moves if each["cover"]] == [1, 2, 5, 10]


def test_dark_space_offers_aimed_attacks_on_a_character_behind_a_machine():
    armed = {"protection": {"pool": 2}, "weapons": [{"name": "Fist", "test": {"pool": 2}}]}
    state = opened("/zustaende/fight", armed, armed | {"machine": {}}, armed)
    assert {each["target"] for each in offered(state) if each.get("aimed_at")} == {"c"}
