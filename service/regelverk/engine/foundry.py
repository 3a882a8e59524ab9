"""A recorded roll in Foundry VTT's form. It needs nothing but the roll, so it also works on one from a log."""

from itertools import groupby

from regelverk.core.foundry import (
    FoundryDie,
    FoundryNumber,
    FoundryOperator,
    FoundryOptions,
    FoundryResult,
    FoundryRoll,
)
from regelverk.core.record import DIGITS, Die, Roll

_Term = FoundryDie | FoundryOperator | FoundryNumber
_PLAIN = FoundryOptions()


def to_foundry(roll: Roll) -> FoundryRoll:
    """Foundry adds up the rolls of a message, so one that is subtracted is taken from 0."""
    sign = _operator("-" if roll.subtracted else "+")
    terms: list[_Term] = [_number(0)]
    if roll.reading is DIGITS:
        for position, die in enumerate(roll.dice, 1):
            place = 10 ** (len(roll.dice) - position)
            terms += [sign, _dice(roll, [die])]
            if place > 1:
                terms += [_operator("*"), _number(place)]
    else:
        for _, run in groupby(roll.dice, lambda die: die.sides):
            terms += [sign, _dice(roll, list(run))]
    if not roll.subtracted:
        del terms[:2]
    if roll.modifier:
        terms += [_operator("+" if roll.modifier > 0 else "-"), _number(abs(roll.modifier))]
    total = -roll.total if roll.subtracted else roll.total
    return FoundryRoll(_PLAIN, True, [], " ".join(map(_formula, terms)), total, terms)


def _number(number: int) -> FoundryNumber:
    return FoundryNumber(_PLAIN, True, number)


def _operator(sign: str) -> FoundryOperator:
    return FoundryOperator(_PLAIN, True, sign)


def _formula(term: _Term) -> str:
    if isinstance(term, FoundryDie):
        return f"{term.number}d{term.faces}{''.join(term.modifiers)}"
    return term.operator if isinstance(term, FoundryOperator) else str(term.number)


def _dice(roll: Roll, dice: list[Die]) -> FoundryDie:
    if roll.counted is not None:
        modifiers = [f"cs={roll.counted}"]
        hits = [die.value == roll.counted for die in dice]
        results = [FoundryResult(d.value, True, success=hit, count=int(hit)) for d, hit in zip(dice, hits, strict=True)]
    else:
        exploded = _exploded(dice)
        modifiers = _exploding(dice, len(exploded)) + _keeping(dice)
        results = [FoundryResult(die.value, die.kept, not die.kept, at in exploded) for at, die in enumerate(dice)]
    called_for = sum(not die.extra for die in dice)
    return FoundryDie(FoundryOptions(roll.purpose), True, called_for, dice[0].sides, modifiers, results)


def _exploded(dice: list[Die]) -> set[int]:
    """The positions of the top faces that added a die."""
    tops = [at for at, die in enumerate(dice) if die.value == die.sides]
    added = sum(die.extra for die in dice)
    if added in (0, len(tops)):
        return set(tops[:added])
    # Fewer dice were added than there are top faces, so in each wave the ones cancelled some of them.
    exploded: set[int] = set()
    start, end = 0, len(dice) - added
    while start < end:
        in_wave = [at for at in range(start, end) if dice[at].value == dice[at].sides]
        uncancelled = in_wave[sum(die.value == 1 for die in dice[start:end]) :]
        exploded.update(uncancelled)
        start, end = end, end + len(uncancelled)
    return exploded


def _exploding(dice: list[Die], added: int) -> list[str]:
    """Foundry's modifier for added dice, with a cap if some were cancelled.

    It names the face, because Foundry reads `xkh2` as `x` and `kh`, and keeps one die.
    """
    if not added:
        return []
    top = dice[0].sides
    return [f"x{top}" if added == sum(die.value == top for die in dice) else f"x{added}={top}"]


def _keeping(dice: list[Die]) -> list[str]:
    """Foundry's modifiers for keeping a run of the dice. Of equal dice, the one thrown first ranks highest."""
    kept = [die.kept for die in sorted(dice, key=lambda die: die.value, reverse=True)]
    above = kept.index(True) if any(kept) else len(kept)
    return ([f"dh{above}"] if above else []) + ([] if all(kept[above:]) else [f"kh{sum(kept)}"])
