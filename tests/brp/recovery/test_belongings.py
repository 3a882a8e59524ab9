import pytest

from tests.support.calls import refusal
from tests.support.life import after, event, forbidden_by, sheet


def armed(name, ammunition, bullets=None, **weapon):
    return sheet(weapons=[{"name": name, "ammunition": ammunition} | weapon], supplies={"bullets": bullets})


@pytest.mark.parametrize(
    ("character", "loaded", "bullets"),
    [
        (armed("Scrap Pistol", 0, 5), 1, 4),
        (armed("Shotgun", 0), 1, None),
        (armed("Shotgun", 1, 1), 2, 0),
        (armed("Revolver", 2, 9, capacity=6), 6, 5),
        (armed("Revolver", 2, 3, capacity=6), 5, 0),
        (armed("Revolver", 1, 9), 10, 0),
        (armed("Nail gun", 0, damage="1d6", ranged=True, capacity=8), 8, None),
    ],
)
def test_a_reload_puts_in_a_round_or_fills_a_magazine(character, loaded, bullets):
    character = after(character, event("reload", weapon=0))
    assert (character["weapons"][0]["ammunition"], character["supplies"]["bullets"]) == (loaded, bullets)


@pytest.mark.parametrize(
    ("character", "rule"),
    [
        (armed("Scrap Pistol", 1), "brp.reload"),
        (armed("Bow", 0), "brp.reload"),
        (armed("Revolver", 0), "brp.reload"),
        (armed("Scrap Pistol", 0, 0), "brp.recovery.supplies"),
        (sheet(), "brp.belongings"),
    ],
)
def test_what_cannot_be_reloaded(character, rule):
    assert forbidden_by(character, event("reload", weapon=0)) == rule


def test_a_weapon_holds_no_more_than_its_capacity():
    body = {"character": armed("Revolver", 7, capacity=6), "events": []}
    assert refusal("/brp/transition", body, "conflicting_fields")["pointer"] == "/character/weapons/0/ammunition"


def test_things_are_gained_complete_and_lost_by_position():
    character = after(
        sheet(weapons=[{"name": "Katana"}]),
        event("gain_item", weapon={"name": "Huggare"}),
        event("gain_item", item={"name": "Rope", "quantity": 3}),
        event("gain_item", armor={"rating": 3}),
        event("lose_item", weapon=0),
        event("lose_item", item=0, quantity=2),
    )
    assert [(each["id"], each["damage"]) for each in character["weapons"]] == [("machete", "2d6+1")]
    assert (character["gear"][0]["quantity"], character["armor"]["max_rating"]) == (1, 3)
    assert forbidden_by(character, event("gain_item", armor={"rating": 6})) == "brp.belongings"
    assert forbidden_by(character, event("lose_item", item=0, quantity=2)) == "brp.belongings"
    bare = after(character, event("lose_item", item=0), event("lose_item", armor=True))
    assert (bare["gear"], bare["armor"]) == ([], None)


def test_supplies_are_gained_and_lost_but_never_below_nothing():
    gain, lose = (
        event("gain_supplies", supplies={"grub": 2, "bullets": 5}),
        event("lose_supplies", supplies={"grub": 3}),
    )
    character = after(sheet(supplies={"grub": 1}), gain, lose)
    assert character["supplies"] == {"grub": 0, "water": None, "booze": None, "bullets": 5}
    assert forbidden_by(character, lose) == "brp.recovery.supplies"


def test_an_unknown_weapon_in_a_later_event_refuses_the_request():
    events = [event("new_evening"), event("gain_item", weapon={"name": "Machette"})]
    problem = refusal("/brp/transition", {"character": sheet(), "events": events}, "unknown_name")
    assert problem["pointer"] == "/events/1/weapon/name"
