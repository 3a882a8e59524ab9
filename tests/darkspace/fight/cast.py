"""Combatants whose every pool is two dice, and fights between them with entered dice."""

from tests.support import fights
from tests.support.calls import refusal, reply

ROUTE = "/zustaende/fight"
HIT, MISS, BOTCH = [9, 8], [6, 5], [2, 1]
"""Totals of 17, 11 and 3."""


def weapon(**fields):
    return {"name": "Baton", "test": {"pool": 2}} | fields


def person(id, side, *conditions, **fields):
    usual = {"character": {"conditions": list(conditions)}, "protection": {"pool": 2}, "weapons": [weapon()]}
    return {"id": id, "side": side} | usual | fields


def machine(id, side, *conditions, ai=False, **fields):
    return person(id, side, character=None, machine={"conditions": list(conditions), "ai": ai}, **fields)


ADA, BO = person("ada", "crew"), person("bo", "station")
END = {"type": "end_turn"}


def attack(target="bo", **fields):
    return {"type": "attack", "target": target} | fields


def opened(combatants, *events, **dice):
    return reply(ROUTE, {"combatants": combatants, "events": list(events), "rng": {"dice": {}}}, **dice)["result"]


def go_on(result, *events, **dice):
    return fights.go_on(ROUTE, result, *events, **dice)


def refused(combatants, *events, code="not_allowed"):
    return refusal(ROUTE, {"combatants": combatants, "events": list(events), "rng": {"dice": {}}}, code)


def fields(result):
    return [each["field"] for each in result["fight"]["combatants"]]


def conditions(result, id, sheet="character"):
    return fights.combatant(result, id)[sheet]["conditions"]


def default(result):
    """The default option's event, less the fields that say nothing."""
    event = result["decision"]["options"][result["decision"]["default"]]["event"]
    return {field: event[field] for field in ("type", "target", "weapon", "toward", "metres") if event.get(field)}
