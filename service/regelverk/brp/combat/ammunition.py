"""Shots and bursts, the rounds that they spend, and reloading (p. 180)."""

from regelverk.brp.catalog import WEAPONS
from regelverk.brp.combat.arms import Arms
from regelverk.brp.rolls.gear import require_wits
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpWeapon
from regelverk.brp.vocabulary import MAX_POINTS
from regelverk.core.dice import d
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table

_MOST_BARRELS = 2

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


def capacity_of(weapon: BrpWeapon) -> int | None:
    """None for a bow, which needs no reloading, and for a magazine whose size is not on the sheet."""
    listed = WEAPONS.by_id.get(weapon.id or "")
    if weapon.capacity or not (listed and listed.firearm) or listed.magazine:
        return weapon.capacity
    return listed.barrels or 1


def load(table: Table, shooter: BrpCharacter, position: int, loaded: int) -> tuple[BrpCharacter, int]:
    """One manoeuvre of reloading a weapon that has `loaded` rounds in it. Gives the rounds put in too."""
    weapon, bullets = shooter.weapons[position], shooter.supplies.bullets
    capacity, listed = capacity_of(weapon), WEAPONS.by_id.get(weapon.id or "")
    if capacity is None and listed and listed.magazine and bullets is not None and weapon.ammunition is not None:
        capacity = min(MAX_POINTS, loaded + (bullets or 1))
    if capacity is None or not weapon.ranged:
        raise NotAllowed(
            "brp.reload",
            "Only a firearm is reloaded, and a magazine needs its capacity, or counted rounds and bullets.",
            "/weapon",
        )
    if loaded >= capacity:
        raise NotAllowed("brp.reload", "The weapon is full.", "/weapon")
    if bullets == 0:
        raise NotAllowed("brp.recovery.supplies", "The character has no bullets left.", "/weapon")
    require_wits(shooter, "/weapon")
    magazine = listed.magazine if listed else capacity > _MOST_BARRELS
    rounds = min(capacity - loaded if magazine else 1, bullets or capacity)
    table.say("brp.reload", weapon=weapon.title(), rounds=rounds, loaded=loaded + rounds)
    if bullets:
        shooter = shooter.with_supply("bullets", bullets - rounds)
    if weapon.ammunition is not None:
        shooter = shooter.with_item("weapons", position, ammunition=loaded + rounds)
    return shooter, rounds
