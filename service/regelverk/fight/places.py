"""Going somewhere, and what is in sight. Each game says how far, and what it costs."""

from collections.abc import Iterator
from typing import Any

from regelverk.core.fields import at_most_one
from regelverk.core.refusal import NotAllowed
from regelverk.fight.arena import Arena, C
from regelverk.fight.events import Move
from regelverk.fight.state import Combatant
from regelverk.geometry.ground import Route
from regelverk.geometry.model import MapPoint, Place

GOALS = ("to", "destination", "toward", "away_from")
"""The fields that say where a move goes, in every game."""


def route_of(arena: Arena[Any, C], me: C, move: Move, metres: int, within: int = 0) -> Route[Any] | None:
    """Where a move leads with so many metres, or None if it names no goal. `within` is where `toward` stops."""
    field = at_most_one(move, *GOALS)
    if field is None:
        return None
    goal, pointer = getattr(move, field), f"/{field}"
    if me.where is None:
        raise NotAllowed("fight.way:no_map", pointer)
    if field == "toward":
        route = toward(arena, me, arena.present(goal, pointer), metres, within)
    elif field == "away_from":
        route = arena.ground.away(me.where, arena.present(goal, pointer).where, metres, _taken(arena, me))
    else:
        require_on_the_ground(me, goal, pointer)
        route = arena.ground.to(me.where, goal, metres)
    if route is None:
        raise NotAllowed("fight.way:none", pointer, name=arena.name(me))
    return route


def toward(arena: Arena[Any, C], me: C, other: Combatant, metres: int, within: int = 0) -> Route[Any] | None:
    """None if there is no map, or no way."""
    return arena.ground.toward(me.where, other.where, metres, within, _taken(arena, me), me.bulk + other.bulk)


def _taken(arena: Arena[Any, C], me: C) -> Iterator[Place]:
    """Keeping off the place of someone hidden would give them away."""
    return (each.where for each in arena.combatants if not (each is me or each.fled or each.hides_from(me)))


def go(arena: Arena[Any, C], me: C, route: Route[Any]) -> None:
    me.where = route.end
    if me.at is not None:
        arena.note(path=route.path)


def fields_for(place: Place) -> dict[str, Any]:
    """Those of a move that goes to a place, if there is one."""
    return {"destination": place} if isinstance(place, MapPoint) else {"to": place}


def require_on_the_ground(someone: Combatant, place: Place, pointer: str) -> None:
    if type(place) is not type(someone.where):
        raise NotAllowed("fight.way:other_kind", pointer, place=str(place))


def require_unhidden(arena: Arena[Any, C], me: C, other: Combatant, pointer: str) -> None:
    if other.hides_from(me):
        raise NotAllowed("fight.hidden:target", pointer, name=arena.name(me), target=arena.name(other))


def require_sight(arena: Arena[Any, C], place: Place, target: Combatant, pointer: str = "/target") -> None:
    if not arena.ground.sees(place, target.where):
        raise NotAllowed("fight.sight:blocked", pointer, target=arena.name(target))
