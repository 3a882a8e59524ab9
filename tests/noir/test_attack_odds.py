from collections import defaultdict
from functools import cache
from itertools import product

import pytest

from tests.noir.fight.cast import KNIFE, PISTOL, fighter
from tests.noir.sheets import sheet
from tests.noir.test_odds import wave_by_wave
from tests.support.calls import odds
from tests.support.odds import assert_close, assert_matches_seeded_runs

ROUTE = "/noir/attack"


@cache
def throws():
    """(sum, highest die, the doubled face or 0), from every pair of first dice."""
    chances = defaultdict(float)
    for pair in product(range(1, 11), repeat=2):
        added = max(0, pair.count(10) - pair.count(1))
        for (more, _, highest), p in wave_by_wave(added).items() if added else [((0, 0, 0), 1)]:
            chances[sum(pair) + more, max(*pair, highest), pair[0] * (pair[0] == pair[1])] += p / 100
    return chances


def every_pair_of_throws(value, modifier, defense, defense_modifier):
    """The probability of each (whether the attacker wins, the attacker's doubled face)."""
    chances = defaultdict(float)
    for ((total, highest, double), p), ((other, other_highest, _), q) in product(throws().items(), repeat=2):
        mine, theirs = (
            (total + value + modifier, value, highest),
            (other + defense + defense_modifier, defense, other_highest),
        )
        share = 0.5 if mine == theirs else mine > theirs
        chances[True, double] += p * q * share
        chances[False, double] += p * q * (1 - share)
    return chances


@pytest.mark.parametrize(("value", "modifier", "defense", "cover"), [(12, 0, 12, 0), (14, -3, 9, 2), (3, 0, 16, 10)])
def test_the_opposed_roll_equals_trying_every_pair_of_throws(value, modifier, defense, cover):
    attacker, defender = fighter(PISTOL | {"malfunction": 3}, firearms=value), fighter(ranged_defense=defense)
    found = odds(ROUTE, {"attacker": attacker, "defender": defender, "weapon": 0, "modifier": modifier, "cover": cover})
    outcomes, jammed = defaultdict(float), defaultdict(float)
    for (won, double), p in every_pair_of_throws(value, modifier, defense, cover).items():
        outcomes["exceptional_" * bool(double) + ("success" if won else "failure")] += p
        jammed[not won and 1 <= double <= 3] += p
    assert_close(found["outcome"], outcomes)
    assert_close(found["jammed"], jammed)

    hits = outcomes["success"] + outcomes["exceptional_success"]
    of_a_hit = odds("/noir/damage", {"damage": "2T-1", "character": sheet()})
    for field, unhurt in {"damage": 0, "new_wounds": 0, "consciousness": "alert", "life": "alive"}.items():
        expected = {value: hits * p for value, p in of_a_hit[field].items()}
        assert_close(found[field], expected | {unhurt: expected.get(unhurt, 0) + 1 - hits})


def test_the_odds_of_striking_back_match_play():
    body = {"attacker": fighter(melee=6), "defender": fighter(KNIFE, melee=15)}
    body["defense"] = {"type": "strike_back", "weapon": 0}

    def countered(result):
        return (result["exchange"]["counter"] or {"damage": 0})["damage"]

    assert_matches_seeded_runs(ROUTE, body, countered, odds(ROUTE, body)["counter_damage"], runs=1000)
