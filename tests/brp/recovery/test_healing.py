import pytest

from tests.support.calls import refusal, result
from tests.support.life import DAY, HOUR, after, event, forbidden_by, lasting, named, sheet, transition, wait

LUNG = {"id": "lung", "seconds_to_live": 3 * DAY, "seconds_to_heal": 8 * DAY}
ARTERY = {"id": "neck_artery", "seconds_to_live": 30, "seconds_to_heal": 2 * DAY}
DOG = {"strength": 10, "agility": 13}


@pytest.mark.parametrize(("roll", "healing", "hit_points"), [(40, [5], 5), (41, [], 0)])
def test_heal_gives_the_broken_a_d6(roll, healing, hit_points):
    healed = after(sheet(hit_points=0), event("heal", skill=40), healer_check=[roll], healing=healing)
    assert healed["hit_points"] == hit_points


def test_a_healers_sheet_and_gear_count_and_come_back():
    healer = sheet(skills={"Vårda": 50}, ongoing=[{"id": "rebel", "modifier": 10, "once": True}])
    events = [event("heal", gear={"bonus": 10}, base_modifier=-1)]
    body = {"character": sheet(hit_points=0), "healer": healer, "events": events}
    answer = result("/brp/transition", body, healer_check=[77], healer_gear_damage=[3])
    check = answer["events"][0]["check"]
    assert (check["target"], check["gear"]["bonus"], answer["healer"]["ongoing"]) == (60, 7, [])


def test_a_broken_healer_cannot_roll():
    body = {"character": sheet(hit_points=0), "healer": sheet(hit_points=0), "events": [event("heal")]}
    assert "healer" in refusal("/brp/transition", body, "not_allowed")["detail"]


@pytest.mark.parametrize(
    ("bad", "code", "pointer"),
    [
        (event("heal"), "conflicting_fields", "/events/1"),
        (event("care", skill=5, success=True), "conflicting_fields", "/events/1/success"),
        (event("treat", skill=5, gear={"bonus": 9, "max_bonus": 5}), "conflicting_fields", "/events/1/gear/bonus"),
        (event("get_up", using="Insectiod"), "unknown_name", "/events/1/using"),
    ],
)
def test_a_malformed_later_event_refuses_before_any_die(bad, code, pointer):
    problem = refusal("/brp/transition", {"character": sheet(hit_points=1), "events": [event("eat"), bad]}, code)
    assert problem["pointer"] == pointer
    assert not problem.get("rolls")


def test_a_forbidden_later_event_is_passed_over():
    mend = event("heal", success=True)
    answer = transition(sheet(hit_points=0), mend, mend, event("eat"), healing=[2, 3])
    reports = [(each["skipped"], each["hit_points"]) for each in answer["events"]]
    assert reports == [(None, 2), ("brp.recovery.broken_only", 0), (None, 3)]


def test_treatment_takes_the_most_urgent_injury_with_its_modifier():
    answer = transition(sheet(critical_injuries=[LUNG, ARTERY]), event("treat", skill=50), healer_check=[40])
    assert answer["events"][0]["check"]["target"] == 40
    injuries = answer["character"]["critical_injuries"]
    assert [(each["treated"], each["seconds_to_live"]) for each in injuries] == [(False, 3 * DAY), (True, None)]


def test_treatment_wakes_the_unconscious():
    character = sheet(hit_points=1, critical_injuries=[{"id": "non_typical_damage", "seconds_to_live": DAY}])
    answer = transition(character, event("treat", success=True))
    assert answer["effects"]["can_act"]
    assert answer["events"][0]["injuries_healed"] == ["non_typical_damage"]


def test_care_halves_the_time_left_once_and_only_after_treatment():
    character, care = sheet(critical_injuries=[LUNG]), event("care", success=True)
    assert forbidden_by(character, care) == "brp.recovery.care"
    character = after(character, event("treat", success=True), wait(2, "days"), care)
    assert character["critical_injuries"][0]["seconds_to_heal"] == 3 * DAY
    assert forbidden_by(character, care) == "brp.recovery.care"


def test_an_injury_that_is_not_there_cannot_be_treated():
    treat = event("treat", success=True, injury=1)
    assert forbidden_by(sheet(critical_injuries=[LUNG]), treat) == "brp.recovery.treatment"


def test_each_ration_heals_a_d6_up_to_the_maximum():
    fed = after(sheet(hit_points=4, supplies={"grub": 5}), event("eat", rations=3), healing=[3, 6])
    assert (fed["hit_points"], fed["supplies"]["grub"]) == (12, 2)


def test_no_more_is_eaten_than_the_sheet_has_unless_it_is_a_gift():
    character = sheet(supplies={"grub": 0})
    assert forbidden_by(character, event("eat")) == "brp.recovery.supplies"
    assert after(character, event("eat", from_supplies=False))["supplies"]["grub"] == 0


def test_grub_ends_starving_but_heals_nothing_until_the_thirst_is_gone():
    character = after(sheet(hit_points=5, conditions=["starving", "dehydrated"]), event("eat"))
    assert (character["hit_points"], character["conditions"]) == (5, ["dehydrated"])
    character = after(character, event("drink_water"), event("eat"), healing=[2])
    assert (character["hit_points"], character["conditions"]) == (7, [])


def test_grub_does_not_get_the_broken_up():
    assert after(sheet(hit_points=0), event("eat"))["hit_points"] == 0


def test_tainted_water_gives_rot():
    character = after(sheet(rot=1), event("drink_water", tainted=True), rot=[6, 2], rot_damage=[4])
    assert (character["rot"], character["hit_points"]) == (2, 8)


def test_booze_takes_back_what_it_really_healed():
    drunk = after(sheet(hit_points=10, supplies={"booze": 1}), event("drink_booze"), healing=[5], duration=[2])
    assert (drunk["hit_points"], drunk["supplies"]["booze"], drunk["ongoing"][0]["modifier"]) == (12, 0, -10)
    assert after(drunk, wait(119, "minutes"))["hit_points"] == 12
    assert after(drunk, wait(2, "hours"))["hit_points"] == 10
    assert after(drunk, event("end_effect", effect="booze"))["hit_points"] == 10


def test_sobering_up_can_break_but_gives_no_injury():
    character = after(sheet(hit_points=0), event("drink_booze"), wait(1, "hours"), healing=[4], duration=[1])
    assert (character["hit_points"], character["critical_injuries"]) == (0, [])


def test_a_perfect_brew_adds_a_d6_for_each_grade():
    potion = event("drink_potion", potion="healing", grade=2)
    assert after(sheet(hit_points=1), potion, healing=[1, 2, 3, 4])["hit_points"] == 11


def test_a_deadly_potion_is_poison_and_ignores_armour():
    potion = event("drink_potion", potion="deadly")
    character = after(sheet(armor={"rating": 6}), potion, damage=[6, 6], injury_time=[2])
    assert [each["id"] for each in character["critical_injuries"]] == ["non_typical_damage"]


@pytest.mark.parametrize("mutation", ["insectoid", "manbeast"])
def test_a_mutation_gets_the_broken_up_once_a_day(mutation):
    assert after(sheet(mutation, hit_points=0), event("get_up"), check=[24], healing=[3])["hit_points"] == 3
    failed = after(sheet(mutation, hit_points=0), event("get_up"), check=[25])
    assert lasting(failed) == [(f"{mutation}_spent", 24 * HOUR)]
    assert forbidden_by(failed, event("get_up")) == "brp.recovery.get_up"


def test_getting_up_with_a_mutation_can_misfire():
    character = after(sheet("Insektoid", hit_points=0), event("get_up"), check=[55], mishap=[4])
    assert character["mutations"][0]["locked"]


def test_never_surrender_is_at_minus_twenty_and_once_for_each_fall():
    character = sheet(hit_points=0, talents=named("Reser sig på nio"), skills={"endure": 50})
    failed = after(character, event("get_up"), check=[31])
    assert forbidden_by(failed, event("get_up")) == "brp.recovery.one_try"
    broken_again = after(failed, event("heal", success=True), healing=[1]) | {"hit_points": 0}
    assert after(broken_again, event("get_up"), check=[30], healing=[6])["hit_points"] == 6


def test_the_dog_is_healed_and_fed_like_its_handler():
    character = sheet(dog=DOG | {"hit_points": 0}, supplies={"grub": 2})
    events = event("heal", success=True, dog=True), event("eat", dog=True, rations=2)
    character = after(character, *events, healing=[2, 3, 6])
    assert (character["dog"]["hit_points"], character["supplies"]["grub"]) == (10, 0)
    assert forbidden_by(sheet(), event("eat", dog=True)) == "brp.recovery.dog"


def test_experience_stops_at_its_bound():
    assert after(sheet(experience=9_998), event("gain_experience", points=5))["experience"] == 9_999


def test_a_new_evening_unlocks_mutations():
    character = after(sheet(mutations=[{"name": "Sonar", "locked": True}]), event("new_evening"))
    assert not character["mutations"][0]["locked"]


@pytest.mark.parametrize(("attribute", "most"), [("strength", 9), ("wits", 12)])
def test_a_misfires_loss_comes_off_the_chosen_attribute(attribute, most):
    lose = event("lose_attribute", attribute=attribute)
    character = after(sheet(ongoing=[{"id": "attribute_loss", "amount": 3}]), lose)
    assert (character["attributes"][attribute], character["hit_points"], character["max_hit_points"]) == (9, most, most)
    assert forbidden_by(character, lose) == "brp.misfire"


def test_the_new_animal_power_comes_when_the_beast_lets_go():
    character = sheet(ongoing=[{"id": "beast", "seconds_left": HOUR}, {"id": "new_animal_power"}])
    choose = event("choose_animal_power", power="Stor")
    assert forbidden_by(character, choose) == "brp.new_animal_power"
    character = after(character, wait(1, "hours"), choose)
    assert (character["animal_powers"][0]["id"], character["max_hit_points"], character["ongoing"]) == ("huge", 17, [])


def test_nothing_happens_to_the_dead():
    assert forbidden_by(sheet(dead=True), wait(1, "days")) == "brp.dead"
