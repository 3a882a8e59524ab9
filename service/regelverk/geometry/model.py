"""Places and maps, as they cross the wire."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from regelverk.core import limits
from regelverk.core.model import Id, State
from regelverk.geometry.spots import METRE, Spot

Coordinate = Annotated[float, Meta(ge=-limits.METRES, le=limits.METRES)]
ArmsLength = Annotated[float, Meta(ge=0, le=100)]
Bulk = Annotated[float, Meta(ge=0, le=100)]


class MapPoint(State, frozen=True):
    """A place on a map. It is kept to the centimetre."""

    x: Coordinate
    """In metres."""
    y: Coordinate
    """In metres."""

    def __post_init__(self) -> None:
        force_setattr(self, "x", round(self.x * METRE) / METRE)
        force_setattr(self, "y", round(self.y * METRE) / METRE)

    def __str__(self) -> str:
        return f"({self.x:.9g}, {self.y:.9g})"


Place = int | MapPoint | None
"""Metres along a line, a point on a plane, or nowhere in particular."""


@lru_cache(maxsize=4096)
def spot_of(point: MapPoint) -> Spot:
    return round(point.x * METRE), round(point.y * METRE)


def point_of(spot: Spot) -> MapPoint:
    return MapPoint(spot[0] / METRE, spot[1] / METRE)


class MapWallBlocks(StrEnum):
    """What a wall stops: `all`, only `movement` (a fence), or only `sight` (smoke)."""

    ALL = "all"
    MOVEMENT = "movement"
    SIGHT = "sight"


class MapWall(State, frozen=True):
    """A wall, a door, a fence or the edge of a cloud of smoke."""

    points: Annotated[tuple[MapPoint, ...], Meta(min_length=2, max_length=limits.LISTED_POINTS)]
    """It runs straight from each to the next. Repeat the first to close a ring."""
    id: Id | None = None
    """What the event `map` opens and closes it by. It is unique."""
    blocks: MapWallBlocks = MapWallBlocks.ALL
    """What it stops."""
    open: bool = False
    """An open wall blocks nothing, and gives no cover."""
    cover: Annotated[int, Meta(ge=0, le=100)] = 0
    """The cover that it gives against an attack across it, on the game's own scale."""


Walls = Annotated[tuple[MapWall, ...], Meta(max_length=limits.LISTED_POINTS)]


class FightMap(State, frozen=True, kw_only=True):
    """The walls among which combatants with `at` stand."""

    arms_length: ArmsLength = 1.5
    """Within so many metres the distance is 0. With a grid, set it to a square's diagonal."""
    walls: Walls = ()
    """At most 1,500 segments in all."""
