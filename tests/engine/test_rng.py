"""Seeds and entered dice."""

import pytest

from tests.support.calls import refusal, reply

ROLL = "/dice/roll"


def faces(rng, notation="8d100"):
    return [die["value"] for die in reply(ROLL, {"notation": notation, "rng": rng})["rolls"][0]["dice"]]


def test_the_seed_index_and_salt_all_choose_the_dice():
    origins = [{"seed": "a"}, {"seed": "b"}, {"seed": "a", "index": 1}, {"seed": "a", "salt": "x"}]
    assert len({tuple(faces(rng)) for rng in origins}) == 4
    assert faces({"seed": "a"}) == faces({"seed": "a", "index": 0, "salt": ""})


def test_an_integer_seed_is_its_decimal_text():
    assert faces({"seed": 42}) == faces({"seed": "42"}) == faces({"seed": 42.0})
    assert reply(ROLL, {"notation": "d6", "rng": {"seed": 0}})["rng"]["seed"] == "0"


def test_a_roll_without_a_seed_can_be_replayed():
    first = reply(ROLL, {"notation": "8d100"})
    assert reply(ROLL, {"notation": "8d100", "rng": {"seed": first["rng"]["seed"]}}) == first
    nothing = dict.fromkeys(["seed", "session", "salt", "hash"])
    assert first["rng"] | {"seed": None} == {"algorithm": "hmac-sha256-v1", "index": 0, "unused": {}} | nothing


def test_entered_dice_take_no_words_from_the_stream():
    assert faces({"seed": "a", "dice": {"roll": [7, 9]}, "missing": "roll"}) == [7, 9, *faces({"seed": "a"})[:6]]


def test_zero_is_the_top_face_of_a_d10_and_a_d100_only():
    assert faces({"dice": {"roll": [0, 0]}}, "d10+d100") == [10, 100]
    assert refusal(ROLL, {"notation": "d10+d6"}, "bad_die", roll=[0, 0])["pointer"] == "/rng/dice/roll/1"


@pytest.mark.parametrize(
    ("rng", "count"),
    [({"dice": {}}, 3), ({"missing": "ask"}, 3), ({"dice": {"roll": [2]}}, 2), ({"dice": {"roll": None}}, 3)],
)
def test_dice_that_are_lacking_are_asked_for(rng, count):
    problem = refusal(ROLL, {"notation": "3d6", "rng": rng}, "dice_needed")
    assert (problem["needed"], problem["rolls"]) == ({"purpose": "roll", "sides": 6, "count": count, "actor": None}, [])


def test_asking_for_dice_shows_the_rolls_so_far():
    problem = refusal("/brp/check", {"skill": 5, "gear": {"bonus": 5}}, "dice_needed", check=[66])
    assert [(roll["purpose"], roll["total"]) for roll in problem["rolls"]] == [("check", 66)]


def test_dice_that_were_not_needed_come_back():
    answer = reply("/brp/check", {"skill": 50, "rng": {"dice": {"check": [5, 0], "gear_damage": [3], "mishap": []}}})
    assert answer["rng"]["unused"] == {"check": [0], "gear_damage": [3]}


@pytest.mark.parametrize(
    ("rng", "pointer"),
    [
        ({"index": 0}, "/rng/index"),
        ({"session": "s", "seed": "a"}, "/rng/session"),
        ({"session": "s", "index": 0}, "/rng/session"),
        ({"session": "s", "dice": {}, "missing": "roll"}, "/rng/missing"),
    ],
)
def test_sources_that_conflict_are_refused(rng, pointer):
    assert refusal(ROLL, {"notation": "d6", "rng": rng}, "conflicting_fields")["pointer"] == pointer


def test_an_operation_may_use_2000_dice_entered_or_rolled():
    assert reply("/brp/check", {"skill": 5, "rng": {"dice": {"check": [1] * 1000, "mishap": [1] * 1000}}})
    problem = refusal("/brp/check", {"skill": 5}, "limit_exceeded", check=[1] * 1001, mishap=[1] * 1000)
    assert "2,000" in problem["detail"]
    events = [{"type": "protection", "test": {"pool": 50, "bonus": 20}}] * 41
    assert "2,000" in refusal("/zustaende/transition", {"events": events}, "limit_exceeded")["detail"]
