"""People, weapons and requests that the tests of attacks and fights share."""

from tests.noir.sheets import sheet
from tests.support import fights
from tests.support.calls import refusal, result

ROUTE = "/noir/fight"

PISTOL = {"name": "Pistol", "kind": "firearm", "damage": "2T-1", "recoil": 2, "precision": 1, "capacity": 12}
TOMMY_GUN = PISTOL | {"name": "Tommy gun", "damage": "3T", "recoil": 3, "automatic": True, "capacity": 50}
KNIFE = {"name": "Knife", "kind": "melee", "damage": "1T+2"}
CLUB = {"name": "Club", "kind": "melee", "damage": "2T", "stunning": True}
BOTTLE = {"name": "Bottle", "kind": "thrown", "damage": "1T", "ammunition": 2}

WAIT = {"type": "end_turn"}
HIT = {"check": [9, 8], "defender_check": [1, 2]}
MISS = {"check": [1, 2], "defender_check": [9, 8]}


def fighter(*weapons, state=None, initiative=None, **skills):
    return {"character": sheet(state or {}, initiative=initiative), "weapons": list(weapons), "skills": skills}


def ada(*weapons, **fields):
    return person("ada", "law", 20, *weapons, **fields)


def bo(*weapons, **fields):
    return person("bo", "gang", 15, *weapons, **fields)


def cy(*weapons, **fields):
    return person("cy", "gang", 12, *weapons, **fields)


def person(id, side, usual_initiative, /, *weapons, state=None, **fields):
    own = {"id": id, "side": side, "initiative": usual_initiative, "control": "turns", "weapons": list(weapons)}
    return own | {"character": sheet(state or {})} | fields


def fight(combatants, *events, **dice):
    """Opens a fight, with exactly these dice."""
    return result(ROUTE, {"combatants": combatants, "events": list(events), "rng": {"dice": {}}}, **dice)


def go_on(state, *events, **dice):
    return fights.go_on(ROUTE, state, *events, **dice)


def forbidden(state, event):
    return refusal(ROUTE, {"fight": state["fight"], "events": [event]}, "not_allowed")["rule"]


def by(actor, event):
    return event | {"actor": actor}


def shoot(mode="directed", target="bo", **fields):
    return {"type": "shoot", "mode": mode, "target": target, "weapon": 0} | fields


def strike(mode="hurt", target="bo", **fields):
    return {"type": "strike", "mode": mode, "target": target} | fields


def character(state, id):
    return fights.combatant(state, id)["character"]


def default(state):
    return fights.offered(state)[state["decision"]["default"]]
