"""Where a move among walls ends: at arm's length, beside whoever is there, or as far from a threat as can be."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from regelverk.geometry.spots import METRE, Path, Spot, ahead, apart, around, cut, entry, length_of, whole_metres
from regelverk.geometry.walls import Walls
from regelverk.geometry.ways import LONGEST_STEP_OFF_A_WALL, Way

Move = tuple[Path, bool]
"""The path, which is empty if there is no way, and whether it arrives."""

_MOST_ELBOW_ROOM = 150
_PUSHED_IN_STEPS_OF = 10
# Someone who runs from a threat weighs the ways past so many of the nearest corners.
_CORNERS_TO_RUN_PAST = 8
_WORK_FOR_AN_OUTLOOK = 100


def distance(walls: Walls, arms_length: int, a: Spot, b: Spot, bulk: int) -> int:
    length = apart(a, b)
    if length - bulk <= arms_length and not walls.between[a, b].bar:
        return 0
    return gap(length, bulk)


def gap(length: float, bulk: int) -> int:
    """The whole metres between two who are not at arm's length. No bulk closes it, as through a wall."""
    return max(1, whole_metres(length - bulk)) if bulk else whole_metres(length)


def elbow_room(arms_length: int) -> int:
    """How far from others a move ends, if it can."""
    return min(arms_length * 2 // 3, _MOST_ELBOW_ROOM)


def is_free(spot: Spot, others: Sequence[Spot], room: int) -> bool:
    x, y = spot
    return not any(abs(x - ox) < room and (x - ox) ** 2 + (y - oy) ** 2 < room * room for ox, oy in others)


class Mover:
    """Works out one move. Lengths are in centimetres, and `within` is a distance in metres.

    `bulk` is that of the mover and of whoever is at the goal.
    """

    def __init__(self, walls: Walls, arms_length: int, bulk: int) -> None:
        self._walls, self._arms_length, self._bulk = walls, arms_length, bulk
        room = elbow_room(arms_length)
        self._elbow_rooms = room, room // 2, room // 8
        self.work = 0

    def to(self, start: Spot, destination: Spot, most: int) -> Move:
        way = self._way(start, destination).path
        path = cut(way, most)
        return path, path == way

    def toward(self, start: Spot, goal: Spot, most: int, within: int, taken: Sequence[Spot]) -> Move:
        if self._is_near(start, goal, within):
            return (start,), True
        if not (way := self._way(start, goal).path):
            return (), False
        others = [goal, *taken]
        for path in self._stops(way, goal, within):
            if length_of(path) > most:
                break
            if self._is_near(path[-1], goal, within) and (free := self._free_arrival(path, goal, within, most, others)):
                return free, True
        path = self._free_stop(cut(way, most), others)
        return path, self._is_near(path[-1], goal, within)

    def away(self, start: Spot, threat: Spot, most: int, taken: Sequence[Spot]) -> Move:
        path = self._free_stop(self._escape(start, threat, most), taken)
        return path if apart(path[-1], threat) > apart(start, threat) else (start,), True

    def pushed(self, start: Spot, source: Spot, most: int) -> Move:
        for length in range(most, 0, -_PUSHED_IN_STEPS_OF):
            end = ahead(start, _opposite(start, source), length)
            if self._walls.ways.is_straight(start, end):
                return (start, end), True
        return (start,), True

    def _way(self, start: Spot, goal: Spot) -> Way:
        way = self._walls.ways.shortest[start, goal]
        self.work += way.work
        return way

    def _is_near(self, spot: Spot, goal: Spot, within: int) -> bool:
        walls = self._walls
        return (
            distance(walls, self._arms_length, spot, goal, self._bulk) <= within and not walls.between[spot, goal].hide
        )

    def _stops(self, way: Path, goal: Spot, within: int) -> Iterator[Path]:
        """The parts of a way after which its goal may first be near enough and in sight, shortest first."""
        reach = max(within * METRE, self._arms_length)
        for passed, (a, b) in enumerate(pairwise(way), 1):
            radii = [reach] if b != way[-1] else [reach, *(self._arms_length >> halved for halved in range(4))]
            for radius in dict.fromkeys(radii) if apart(a, b) > LONGEST_STEP_OFF_A_WALL else ():
                if (spot := entry(a, b, goal, radius + self._bulk)) and spot != a:
                    yield *way[:passed], spot
            yield way[: passed + 1]

    def _free_arrival(self, path: Path, goal: Spot, within: int, most: int, others: Sequence[Spot]) -> Path | None:
        """The path itself or, if someone stands at its end, the way to a place that is as good."""
        for room in self._elbow_rooms:
            if is_free(path[-1], others, room):
                return path
            places = {*around(path[-1], room), *(() if within else around(goal, self._arms_length + self._bulk))}
            for _, spot in sorted((apart(path[-2], spot), spot) for spot in places):
                if apart(path[0], spot) <= most and is_free(spot, others, room) and self._is_near(spot, goal, within):
                    way = self._way(path[0], spot)
                    if way.length <= most and way.path[-1] == spot:
                        return way.path
        return None

    def _free_stop(self, path: Path, others: Sequence[Spot]) -> Path:
        """The path or, if someone stands at its end, as much of it as is free."""
        for room in self._elbow_rooms:
            shorter = path
            while (length := length_of(shorter)) > LONGEST_STEP_OFF_A_WALL:
                if is_free(shorter[-1], others, room):
                    return shorter
                shorter = cut(shorter, max(0, length - room // 2 - 1))
        return path[:1]

    def _escape(self, start: Spot, threat: Spot, most: int) -> Path:
        """Straight away or, where a wall forbids that, along the walls and round the corners."""
        ways = self._walls.ways
        best: Path = (start,)
        for footing in ways.footings(start)[:1]:
            for way in islice(ways.corners_within(footing, most), 1 + _CORNERS_TO_RUN_PAST):
                path, corner = way if footing == start else (start, *way), way[-1]
                left = most - length_of(path)
                if left > 0 and apart(corner, threat) + left > apart(best[-1], threat) + 2:
                    end = self._farthest(corner, threat, left)
                    if apart(end, threat) > apart(best[-1], threat):
                        best = path if end == corner else (*path, end)
        return best

    def _farthest(self, start: Spot, threat: Spot, most: float) -> Spot:
        """Of the spots that a straight line leads to."""
        ways, onward = self._walls.ways, ahead(start, _opposite(start, threat), most)
        if ways.is_straight(start, onward):
            return onward
        self.work += _WORK_FOR_AN_OUTLOOK
        (x, y), away_x, away_y = start, start[0] - threat[0], start[1] - threat[1]

        def gain(heading: tuple[Spot, float]) -> float:
            """By the law of cosines, in the square of the distance."""
            (to_x, to_y), length = heading
            run = length if length < most else most
            return run * (run + 2 * ((to_x - x) * away_x + (to_y - y) * away_y) / length)

        heading, length = max(ways.outlook[start], key=gain)
        return ahead(start, heading, min(length, most))


def _opposite(spot: Spot, other: Spot) -> Spot:
    """A spot in the direction away from the other."""
    return (spot[0] + 1, spot[1]) if spot == other else (2 * spot[0] - other[0], 2 * spot[1] - other[1])
