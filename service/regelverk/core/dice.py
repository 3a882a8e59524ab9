"""Kinds of dice. Each can be thrown, and can say how likely each of its readings is."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import accumulate, product
from math import comb
from operator import sub
from typing import Protocol, TypeVar

from msgspec import Struct

from regelverk.core.notation import Notation, Term
from regelverk.core.record import Die, Roll, RollReading

R = TypeVar("R", bound=Hashable)


class Hand(Protocol):
    """What dice are thrown with."""

    def draw(self, purpose: str, sides: int, count: int, extra: bool = False) -> list[Die]: ...

    def record(self, roll: Roll) -> None: ...


class Dice(Protocol[R]):
    """A hashable recipe for a roll. Its reading `R` is what the game looks at: a sum, or the three highest dice."""

    def throw(self, hand: Hand, purpose: str) -> R:
        """Draw the dice, record every one of them in the order drawn, and read them."""

    def work(self) -> int:
        """About how many simple steps `readings` takes. It is asked first, so that too much can be refused at once."""

    def readings(self) -> Mapping[R, float]:
        """The probability of each reading. Dice that explode may leave out 1e-13 of it."""


class Sum(Struct, frozen=True, cache_hash=True):
    """Dice that are added up."""

    notation: Notation
    text: str

    @property
    def mean(self) -> float:
        return self.notation.modifier + sum([term.count * (term.sides + 1) / 2 for term in self.notation.terms])

    def throw(self, hand: Hand, purpose: str) -> int:
        notation = self.notation
        dice: list[Die] = []
        for term in notation.terms:
            dice += hand.draw(purpose, term.sides, term.count)
        total = notation.modifier
        for die in dice:
            total += die.value
        if dice:
            hand.record(Roll(purpose, self.text, RollReading.SUM, notation.modifier, total, dice))
        return total

    def work(self) -> int:
        return sum_work(self.notation)

    def readings(self) -> Mapping[int, float]:
        return sum_readings(self.notation)


@lru_cache(maxsize=256)
def sum_of(notation: Notation) -> Sum:
    return Sum(notation, str(notation))


@lru_cache(maxsize=256)
def d(sides: int, count: int = 1, modifier: int = 0) -> Sum:
    """`d(6, 2, 1)` is 2d6+1. No dice at all read as the modifier, and record nothing."""
    return sum_of(Notation((Term(count, sides),) if count else (), modifier))


def sum_work(notation: Notation) -> int:
    totals = 1 + sum(abs(term.count) * (term.sides - 1) for term in notation.terms)
    return totals * (notation.dice + 8) // 8


def sum_readings(notation: Notation) -> dict[int, float]:
    """Counts the ways to each total in whole numbers, so that the far tails are as exact as the middle."""
    ways, lowest, outcomes = [1], notation.modifier, 1
    for term in notation.terms:
        for _ in range(abs(term.count)):
            running = list(accumulate(ways + [0] * (term.sides - 1)))
            ways = list(map(sub, running, [0] * term.sides + running))
            lowest += 1 if term.count > 0 else -term.sides
            outcomes *= term.sides
    return {lowest + offset: count / outcomes for offset, count in enumerate(ways)}


class Tally(Struct, frozen=True):
    """Dice of which those that show `face` are counted."""

    count: int
    sides: int
    face: int

    def throw(self, hand: Hand, purpose: str) -> int:
        dice = hand.draw(purpose, self.sides, self.count)
        total = sum(die.value == self.face for die in dice)
        if dice:
            hand.record(Roll(purpose, f"{self.count}d{self.sides}", RollReading.COUNT, 0, total, dice, self.face))
        return total

    def work(self) -> int:
        return (self.count + 1) * (1 + self.count // 20)

    def readings(self) -> Mapping[int, float]:
        count, outcomes = self.count, self.sides**self.count
        return {hits: comb(count, hits) * (self.sides - 1) ** (count - hits) / outcomes for hits in range(count + 1)}


class Digits(Struct, frozen=True):
    """Two dice read as tens and units, as a D66 is."""

    sides: int

    def throw(self, hand: Hand, purpose: str) -> int:
        tens, units = dice = hand.draw(purpose, self.sides, 2)
        total = 10 * tens.value + units.value
        hand.record(Roll(purpose, f"2d{self.sides}", RollReading.DIGITS, 0, total, dice))
        return total

    def work(self) -> int:
        return self.sides * self.sides

    def readings(self) -> Mapping[int, float]:
        faces = range(1, self.sides + 1)
        return {10 * tens + units: 1 / self.sides**2 for tens, units in product(faces, faces)}
