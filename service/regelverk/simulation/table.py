"""The table of a run: the fight's own dice, with nothing recorded."""

from collections.abc import Callable
from typing import Any

from regelverk.core.dice import Dice, Sum, Tally
from regelverk.core.record import Roll
from regelverk.core.stream import Stream
from regelverk.core.table import Args, R, V
from regelverk.fight.table import FightTable


class SilentTable(FightTable):
    __slots__ = ("listens",)

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream, lambda key, _: key)
        self.listens = False

    def say(self, key: str, /, **values: object) -> None:
        pass

    def record(self, roll: Roll) -> None:
        pass

    def read(self, purpose: str, dice: Dice[Any]) -> Any:
        """Most rolls are plain sums or counts, whose record need not be made only to be forgotten."""
        if type(dice) is Sum:
            total = dice.notation.modifier
            for term in dice.notation.terms:
                self._count(term.count)
                if term.count == 1:
                    total += self._stream.face(purpose, term.sides)
                else:
                    total += sum(self._stream.faces(purpose, term.sides, term.count))
            return total
        if type(dice) is Tally:
            self._count(dice.count)
            return self._stream.faces(purpose, dice.sides, dice.count).count(dice.face)
        return dice.throw(self, purpose)

    show = read

    def roll(self, purpose: str, dice: Dice[R], judge: Callable[[R, *Args], V], *args: *Args) -> tuple[V, R]:
        reading = self.read(purpose, dice)
        return judge(reading, *args), reading
