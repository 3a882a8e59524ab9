"""What holds for any attack."""

from hypothesis import given, settings
from hypothesis import strategies as st

from regelverk.brp.catalog import ANIMAL_POWERS, MUTATIONS, WEAPONS
from tests.brp.combat.fighters import named
from tests.support.calls import post, result


def some(names):
    return st.lists(st.sampled_from(list(names)), max_size=3, unique=True).map(lambda picked: named(*picked))


SHEETS = st.fixed_dictionaries(
    {
        "max_hit_points": st.integers(1, 20),
        "skills": st.fixed_dictionaries({name: st.integers(20, 90) for name in ("fight", "shoot", "shake_it_off")}),
        "weapons": st.sampled_from(list(WEAPONS.by_id)).map(lambda name: [{"name": name, "ammunition": 9}]),
        "armor": st.builds(dict, rating=st.integers(0, 6)),
        "mutations": some(MUTATIONS.by_id),
        "animal_powers": some(ANIMAL_POWERS.by_id),
        "talents": some(["Rebel", "Sucker Punch"]),
        "critical_injuries": st.sampled_from([[], [{"id": "groin"}]]),
    }
)
MEANS = st.sampled_from([{}, {"weapon": 0}, {"parry": {}}, {"weapon": 0, "parry": {"weapon": 0}}])
ORDERS = st.builds(dict, MEANS, ally=st.sampled_from([None, {"skill": 50}]))


@settings(max_examples=150)
@given(SHEETS, SHEETS, ORDERS, st.integers(0, 10**6), st.randoms(use_true_random=False))
def test_any_open_choice_can_be_settled_and_the_sheets_feed_back_in(attacker, defender, orders, seed, random):
    rng = {"rng": {"seed": seed}}
    status, answer = post("/brp/attack", {"attacker": attacker, "defender": defender, "ask": True} | orders | rng)
    if status != 200:
        assert (answer["code"], answer.get("rolls", [])) == ("not_allowed", [])
        return
    ended = answer["result"]
    if pending := ended["pending"]:
        choices = random.sample(pending["options"], min(pending["picks"], len(pending["options"])))
        ended = result("/brp/attack/resolve", {"pending": pending, "choices": choices} | rng)
    assert ended["pending"] is None
    for sheet in ended["attacker"], ended["defender"]:
        assert 0 <= sheet["hit_points"] <= sheet["max_hit_points"]
        if not sheet["dead"]:
            assert result("/brp/damage", {"character": sheet, "damage": 0})["character"] == sheet
