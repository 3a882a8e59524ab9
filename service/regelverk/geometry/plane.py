"""The answers on a map, in metres.

A decision asks for the same move several times, and a simulation again in each run, so moves are kept with the walls.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from regelverk.geometry.ground import Ground, Route
from regelverk.geometry.model import MapPoint, point_of, spot_of
from regelverk.geometry.moves import Move, Mover, distance, elbow_room, gap, is_free
from regelverk.geometry.spots import METRE, Segment, length_of, whole_metres
from regelverk.geometry.walls import Walls


class _Answer(NamedTuple):
    route: Route[MapPoint] | None
    work: int


class Plane(Ground[MapPoint]):
    def __init__(self, walls: Walls, arms_length: float) -> None:
        self._walls = walls
        self._arms_length = round(arms_length * METRE)
        self._asked: set[object] = set()

    def distance(self, a: MapPoint, b: MapPoint, bulk: float = 0) -> int:
        return distance(self._walls, self._arms_length, spot_of(a), spot_of(b), round(bulk * METRE))

    def sees(self, a: MapPoint, b: MapPoint) -> bool:
        return not self._walls.between[spot_of(a), spot_of(b)].hide

    def cover(self, a: MapPoint, b: MapPoint) -> int:
        return self._walls.between[spot_of(a), spot_of(b)].cover

    def walk(self, a: MapPoint, b: MapPoint, bulk: float = 0) -> int | None:
        ends = spot_of(a), spot_of(b)
        if self.distance(a, b, bulk) == 0:
            return 0
        if not self._may_seek(ends):
            return None
        way = self._walls.ways.shortest[ends]
        self._count(ends, way.work)
        return gap(way.length, round(bulk * METRE)) if way.path else None

    def to(self, start: MapPoint, destination: MapPoint, metres: int) -> Route[MapPoint] | None:
        return self._route(Mover.to, spot_of(start), spot_of(destination), metres * METRE)

    def toward(
        self,
        start: MapPoint,
        goal: MapPoint,
        metres: int,
        within: int = 0,
        taken: Iterable[MapPoint] = (),
        bulk: float = 0,
    ) -> Route[MapPoint] | None:
        ends = spot_of(start), spot_of(goal)
        is_there = self.distance(start, goal, bulk) <= within and self.sees(start, goal)
        if not (is_there or self._may_seek(ends)):
            return None
        return self._keeping_off(taken, Mover.toward, *ends, metres * METRE, within, bulk=bulk)

    def away(
        self, start: MapPoint, threat: MapPoint, metres: int, taken: Iterable[MapPoint] = ()
    ) -> Route[MapPoint] | None:
        return self._keeping_off(taken, Mover.away, spot_of(start), spot_of(threat), metres * METRE)

    def pushed(self, start: MapPoint, source: MapPoint, metres: int) -> Route[MapPoint] | None:
        return self._route(Mover.pushed, spot_of(start), spot_of(source), metres * METRE)

    def _may_seek(self, ends: Segment) -> bool:
        ration, ways = self.ration, self._walls.ways
        if ration is None:
            return True
        if not ration.allows(ends):
            return ways.is_straight(*ends)
        ration.ways[ends] = ways.shortest[ends].work
        return True

    def _keeping_off(self, taken: Iterable[MapPoint], *question: Any, bulk: float = 0) -> Route[MapPoint] | None:
        """Where the others stand matters only if the move would end beside one of them."""
        alone = self._route(*question, (), bulk=bulk)
        if alone is None or not alone.metres:
            return alone
        others = tuple(map(spot_of, taken))
        if is_free(spot_of(alone.end), others, elbow_room(self._arms_length)):
            return alone
        return self._route(*question, others, bulk=bulk)

    def _route(self, *move: Any, bulk: float = 0) -> Route[MapPoint] | None:
        """`move` is a method of `Mover`, and its arguments."""
        question = (_answer, self._arms_length, round(bulk * METRE), *move)
        answer: _Answer = self._walls.answers[question]
        self._count(question, answer.work)
        return answer.route

    def _count(self, question: object, work: int) -> None:
        if question not in self._asked:
            self._asked.add(question)
            self.work += work


def _answer(walls: Walls, arms_length: int, bulk: int, move: Callable[..., Move], *arguments: object) -> _Answer:
    mover = Mover(walls, arms_length, bulk)
    path, arrives = move(mover, *arguments)
    route = Route(tuple(map(point_of, path)), whole_metres(length_of(path)), arrives) if path else None
    return _Answer(route, mover.work)
