import pytest

from tests.brp.combat.fighters import named, rifle
from tests.brp.fight.cast import act, default, foe, go_on, hero, opened, strike

EMPTY_PISTOL = {"name": "Scrap Pistol", "ammunition": 0}


@pytest.mark.parametrize(
    ("me", "metres", "expected"),
    [
        (hero("Scrap Knife", "Scrap Axe"), 0, ("attack", 1)),
        (hero("Scrap Knife", "Scrap Axe", tactics={"weapon": 0}), 0, ("attack", 0)),
        (hero("Scrap Knife", {"name": "Scrap Axe", "bonus": 0}), 0, ("attack", 0)),
        (hero("Revolver", "Scrap Knife"), 0, ("attack", 1)),
        (hero("Bow", "Scrap Axe"), 10, ("move", None)),
        (hero("Bow", "Scrap Axe"), 11, ("aim", None)),
        (hero("Revolver"), 31, ("move", None)),
        (hero(EMPTY_PISTOL), 20, ("reload", 0)),
        (hero(EMPTY_PISTOL, supplies={"bullets": 0}), 20, ("move", None)),
        (hero(prone=True), 0, ("stand_up", None)),
        (hero(hit_points=10, tactics={"flee_when": "hurt"}), 0, ("move", None)),
        (hero(mutations=named("Electric")), 0, ("power", None)),
        (hero(mutations=named("Electric"), tactics={"powers": False}), 0, ("attack", None)),
    ],
)
def test_the_default_is_the_best_means_or_what_it_needs_first(me, metres, expected):
    assert default(opened(me | {"position": 0}, foe(position=metres)), "weapon") == expected


def test_a_shot_follows_the_aim_with_as_many_bursts_as_the_tactics_say():
    state = go_on(opened(hero(rifle(30), tactics={"bursts": 3}), foe()), act("aim"))
    assert default(state, "bursts") == ("attack", 3)


def test_spores_are_not_sprayed_over_an_ally():
    sprayer = hero(position=0, mutations=named("Spores"))
    assert default(opened(sprayer, foe(position=3), hero(id="c", initiative=1, position=9))) == "power"
    assert default(opened(sprayer, foe(position=3), hero(id="c", initiative=1, position=4))) == "move"


def test_a_helper_heals_a_broken_ally_first():
    fallen = hero(id="c", initiative=1, hit_points=0)
    assert default(opened(hero(skills={"heal": 30}, tactics={"help": True}), foe(), fallen), "target") == ("heal", "c")
    assert default(opened(hero(skills={"heal": 30}), foe(), fallen)) == "attack"


@pytest.mark.parametrize(
    ("when", "hit_points", "expected"),
    [("never", 1, "no_reaction"), ("hurt", 11, "no_reaction"), ("hurt", 10, "parry")],
)
def test_when_to_parry(when, hit_points, expected):
    start = opened(hero(), foe(control="ask", hit_points=hit_points, tactics={"parry": when}))
    assert default(go_on(start, strike())) == expected


def test_the_tactics_choices_are_the_default_of_one_who_is_asked():
    start = opened(hero(control="ask", tactics={"choices": ["miss", "knock_down"]}), foe())
    assert default(go_on(start, strike(), check=[30]), "choices") == ("choose", ["knock_down"])
    assert default(go_on(start, strike(), check=[22]), "choices") == ("choose", ["knock_down", "extra_damage"])
