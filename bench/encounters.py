"""The fights that the benchmark plays."""

from regelverk.brp.catalog import MUTATIONS
from regelverk.core import limits

BRAWLER = {
    "attributes": {"strength": 12, "agility": 12, "wits": 10, "empathy": 10},
    "skills": {"fight": 50},
    "weapons": [{"name": "Machete"}],
    "armor": {"rating": 3},
}
DETECTIVE = {
    "character": {"wound_threshold": 8, "endurance": 12, "will_to_live": 12},
    "skills": {"overview": 11, "firearms": 12, "melee": 10, "ranged_defense": 10, "melee_defense": 10},
    "weapons": [{"name": "Pistol", "kind": "firearm", "damage": "2T-1", "recoil": 2, "precision": 1, "capacity": 9}],
}
GUARD = {"character": {}, "protection": {"pool": 3, "bonus": 1}, "weapons": [{"name": "Baton", "test": {"pool": 3}}]}

USUAL = {"/brp/fight": {"character": BRAWLER}, "/noir/fight": DETECTIVE, "/zustaende/fight": GUARD}


def opening(combatant, each_side, control="auto"):
    return {
        "combatants": [combatant | {"id": side, "side": side, "count": each_side, "control": control} for side in "ab"]
    }


def heaviest(route):
    """As many as may join, with much to choose among, and too tough to fall. The body is under 8 KiB."""
    if route == "/brp/fight":
        arsenal = {"weapons": [{"name": "Machete"}] * 8, "mutations": [{"name": each.id} for each in MUTATIONS]}
        combatant = {"character": BRAWLER | arsenal | {"max_hit_points": 999, "natural_armor": 100}}
    elif route == "/noir/fight":
        gun = DETECTIVE["weapons"][0] | {"automatic": True, "capacity": 900}
        combatant = DETECTIVE | {"character": DETECTIVE["character"] | {"armor": 100}, "weapons": [gun] * 8}
    else:
        combatant = GUARD | {
            "protection": {"pool": 1, "bonus": 100},
            "weapons": [{"name": "B", "test": {"pool": 1}}] * 20,
        }
    return opening(combatant, limits.COMBATANTS // 2) | {"max_rounds": limits.ROUNDS}
