"""The events that every game's fight has, and the bases of each game's own."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from msgspec import Meta

from regelverk.core import limits
from regelverk.core.model import Id, Request, State
from regelverk.fight.state import FightControl, Position, Tactics
from regelverk.geometry.maps import FightMapSource
from regelverk.geometry.model import Bulk, MapPoint


class Move(State, frozen=True, kw_only=True, tag_field="type"):
    """What someone does at a decision: an action, a reaction or a choice."""

    actor: Id | None = None
    """Who decides. Left out, it is whoever was to decide at the request's first event."""


class Action(Move, frozen=True, kw_only=True):
    """What someone does in their own turn."""

    then_end: bool = False
    """End the turn once this is settled."""


class FightDefaultEvent(Move, frozen=True, kw_only=True, tag="default"):
    """Takes the decision's default option."""


class FightEndTurnEvent(Move, frozen=True, kw_only=True, tag="end_turn"):
    """Ends the turn. A turn with nothing left to spend ends by itself."""


class Intervention(Request, frozen=True, kw_only=True, tag_field="type"):
    """What the game master does, at any `turn` decision."""


class Join(Intervention, frozen=True, kw_only=True, tag="join"):
    combatant: Any
    """Who joins, as in an opening."""


class FightLeaveEvent(Intervention, frozen=True, kw_only=True, tag="leave"):
    """The game master takes someone out of the fight. They count as fled."""

    target: Id
    """Who leaves."""


class Edit(Intervention, frozen=True, kw_only=True, tag="edit"):
    """Each field but `target` that is not null replaces the combatant's field of that name."""

    target: Id
    """Whom to change."""
    side: Id | None = None
    """A new side."""
    control: FightControl | None = None
    """Which decisions are the caller's from now on."""
    tactics: Tactics | None = None
    """New tactics, whole."""
    position: Position | None = None
    """A new place, in a fight on a line."""
    at: MapPoint | None = None
    """A new place, in a fight on a map. No wall is in its way."""
    bulk: Bulk | None = None
    """A new bulk, in a fight on a map."""
    hidden: bool | None = None
    """Whether the combatant is hidden from enemies."""
    fled: bool | None = None
    """False brings back someone who has fled or left."""


class FightEndEvent(Intervention, frozen=True, kw_only=True, tag="end"):
    """The game master ends the fight."""

    winner: Id | None = None
    """The side that has won. Left out, it is a draw."""


WallIds = Annotated[tuple[Id, ...], Meta(max_length=limits.WALL_SEGMENTS)]


class FightMapEvent(Intervention, frozen=True, kw_only=True, tag="map"):
    """The game master replaces the map, or opens and closes walls."""

    map: FightMapSource | None = None
    """A new map, whole."""
    open: WallIds = ()
    """Instead of `map`: the ids of walls to open."""
    close: WallIds = ()
    """Instead of `map`: the ids of walls to close."""


Event = Move | Intervention

ID_FIELDS = ("actor", "target", "ally", "toward", "away_from")


def type_of(event: Event) -> str:
    return _tag_of(type(event))


@cache
def _tag_of(kind: Any) -> str:
    return str(kind.__struct_config__.tag)


def ids_in(event: Event) -> Iterator[tuple[str, str]]:
    """Each combatant that an event names, after the pointer to it. Every game uses these names for such fields."""
    for field in ID_FIELDS:
        if isinstance(named := getattr(event, field, None), str):
            yield f"/{field}", named
    for position, named in enumerate(getattr(event, "targets", None) or ()):
        yield f"/targets/{position}", named
    for position, other in enumerate(getattr(event, "other_targets", ())):
        yield f"/other_targets/{position}/target", other.target
