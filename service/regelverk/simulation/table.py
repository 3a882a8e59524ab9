"""The table of a run: the fight's own dice, with nothing recorded."""

from regelverk.core.record import Die, Roll
from regelverk.core.stream import Stream
from regelverk.fight.table import FightTable


class SilentTable(FightTable):
    __slots__ = ()

    listens = False

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream, lambda key, _: key)

    def say(self, key: str, /, **values: object) -> None:
        pass

    def record(self, roll: Roll) -> None:
        pass

    def draw(self, purpose: str, sides: int, count: int, extra: bool = False) -> list[Die]:
        self._count(count)
        return self._from_stream(purpose, sides, count, extra)
