"""Shots and bursts, and the rounds that they spend (p. 180)."""

from regelverk.brp.combat.arms import Arms
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.core.dice import d
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table

MOST_BURSTS = 4
FEWEST_ROUNDS, MOST_ROUNDS = 3, 6
"""What must be left for a burst, and what one can spend."""


def ammunition_of(shooter: BrpCharacter, arms: Arms) -> int | None:
    return shooter.weapons[arms.position].ammunition if arms.position is not None and arms.ranged else None


def require_loaded(shooter: BrpCharacter, arms: Arms, burst: bool, at: str) -> None:
    left, needed = ammunition_of(shooter, arms), FEWEST_ROUNDS if burst else 1
    if left is not None and left < needed:
        detail = f"The weapon has {left} rounds left, and this takes at least {needed}. Reload it first."
        raise NotAllowed("brp.burst" if burst else "brp.ammunition", detail, f"{at}/weapons/{arms.position}/ammunition")


def roll_burst(table: Table, left: int | None, number: int, hit: bool) -> int:
    """The rounds that it spends, which is also the damage that it adds."""
    roll = table.read("burst", d(MOST_ROUNDS))
    rounds = roll if left is None else min(roll, left)
    key = "brp.burst_rounds" if rounds < roll else "brp.burst:rounds" if hit else "brp.burst_rounds:miss"
    table.say(key, number=number + 1, roll=roll, rounds=rounds)
    return rounds


def spend(table: Table, shooter: BrpCharacter, arms: Arms, rounds: int) -> BrpCharacter:
    before = ammunition_of(shooter, arms)
    if before is None or arms.position is None:
        return shooter
    table.say("brp.ammunition", left=before - rounds)
    return shooter.with_item("weapons", arms.position, ammunition=before - rounds)
