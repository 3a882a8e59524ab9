"""What rules may ask about places, and the answers with no map and on a line. `plane.py` has those on a map."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from regelverk.core import limits

P = TypeVar("P")


class Route(Struct, Generic[P], frozen=True, gc=False):
    path: tuple[P, ...]
    """The start, each corner, and the end. It is only the start if the move gets nowhere."""
    metres: int
    """Its length, rounded up."""
    arrives: bool = True
    """False if the metres ran out first."""

    @property
    def end(self) -> P:
        return self.path[-1]


class Ration:
    """What one decision has searched. It counts anew, so that the decision is the same in any request.

    It holds in a `with`, which can be entered again.
    """

    __slots__ = ("_ground", "ways")

    def __init__(self, ground: "Ground[Any]") -> None:
        self._ground = ground
        self.ways: dict[object, int] = {}
        """The work, by start and goal."""

    def __enter__(self) -> None:
        self._ground.ration = self

    def __exit__(self, *_: object) -> None:
        self._ground.ration = None

    def allows(self, ends: object) -> bool:
        return ends in self.ways or sum(self.ways.values()) < limits.DECISION_WAY_WORK


class Ground(Generic[P]):
    """By itself it is no map: everyone is in reach and in sight, and there is nowhere to go.

    `bulk` is the metres that the two bodies take off the gap between their places. Only a map has any.
    """

    work = 0
    """How much searching the answers have needed. It depends on the questions alone, and not on any cache."""
    ration: Ration | None = None
    """Set while ways to many are weighed. Once it is spent, `walk` and `toward` find only straight ones."""

    def distance(self, a: P, b: P, bulk: float = 0) -> int | None:
        """In whole metres, and 0 at arm's length. None if there is no map."""
        return None

    def sees(self, a: P, b: P) -> bool:
        return True

    def cover(self, a: P, b: P) -> int:
        """The best among the walls between two places."""
        return 0

    def walk(self, a: P, b: P, bulk: float = 0) -> int | None:
        """The metres of the shortest way, which are never fewer than the distance. None if there is no way."""
        return self.distance(a, b) or 0

    def to(self, start: P, destination: P, metres: int) -> Route[P] | None:
        """The shortest way, as far as the metres go. None if there is no way."""
        return None

    def toward(
        self, start: P, goal: P, metres: int, within: int = 0, taken: Iterable[P] = (), bulk: float = 0
    ) -> Route[P] | None:
        """Likewise, until the goal is in sight and its distance is `within`. A map keeps off the places `taken`."""
        return None

    def away(self, start: P, threat: P, metres: int, taken: Iterable[P] = ()) -> Route[P] | None:
        """To the place that is farthest from the threat, of those that the metres reach."""
        return None

    def pushed(self, start: P, source: P, metres: int) -> Route[P] | None:
        """Straight away from the source, until a wall stops it."""
        return self.away(start, source, metres)


class Line(Ground[int]):
    def distance(self, a: int, b: int, bulk: float = 0) -> int:
        return abs(a - b)

    def to(self, start: int, destination: int, metres: int) -> Route[int]:
        end = max(start - metres, -limits.METRES, min(destination, start + metres, limits.METRES))
        return Route((start,) if end == start else (start, end), abs(end - start), end == destination)

    def toward(
        self, start: int, goal: int, metres: int, within: int = 0, taken: Iterable[int] = (), bulk: float = 0
    ) -> Route[int]:
        return self.to(start, max(goal - within, min(start, goal + within)), metres)

    def away(self, start: int, threat: int, metres: int, taken: Iterable[int] = ()) -> Route[int]:
        return self.to(start, start - metres if threat > start else start + metres, metres)
